#include "original/art.h"

#include <stdlib.h>
#include <string.h>

/* From the space on. A glyph is its rows from the top, each a digit in base 32 whose five bits are
 * pixels; every stroke is then thickened to the right. */
static const char *const glyphs['~' - ' ' + 1] = {
    "0",        "ggggg0g",   "ii",      "aavavaa",   "4fke5u4",   "op248j3",   "8kk8lid",
    "gg",       "48ggg84",   "g84448g", "04lel4",    "044v44",    "0000088g",  "000s",
    "000000g",  "11248gg",   "ehjlphe", "4c4444e",   "eh1248v",   "u11e11u",   "26aiv22",
    "vgu11he",  "egguhhe",   "v124888", "ehhehhe",   "ehhf11e",   "00g00g",    "0080088g",
    "248g842",  "00u0u",     "g84248g", "eh12404",   "ehnlngf",   "ehhvhhh",   "uhhuhhu",
    "ehggghe",  "uhhhhhu",   "uggsggu", "uggsggg",   "ehgjhhf",   "hhhvhhh",   "s88888s",
    "11111he",  "hikokih",   "ggggggu", "hrllhhh",   "hpljhhh",   "ehhhhhe",   "uhhuggg",
    "ehhhlid",  "uhhukih",   "fgge11u", "v444444",   "hhhhhhe",   "hhhhaa4",   "hhhllrh",
    "hha4ahh",  "hha4444",   "v1248gv", "sgggggs",   "gg84211",   "s44444s",   "4ah",
    "0000000v", "g8",        "00e1fhf", "gguhhhu",   "00fgggf",   "11fhhhf",   "00ehvgf",
    "68s8888",  "00fhhhf1e", "gguhhhh", "g0ggggg",   "40444444o", "ggikoki",   "ggggggg",
    "00qllll",  "00uhhhh",   "00ehhhe", "00uhhhugg", "00fhhhf11", "00moggg",   "00fge1u",
    "88u8886",  "00hhhhf",   "00hhha4", "00hllla",   "00ha4ah",   "00hhhhf1e", "00v248v",
    "488g884",  "ggggggg",   "g88488g", "08l2",
};

static unsigned row_of(char digit)
{
    return (unsigned)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
}

bool pr_make_spare_font(pr_album *font)
{
    enum { COLUMNS = 6, SPACE_WIDTH = 3 };
    for (int character = ' '; character <= '~'; character++) {
        const char *rows = glyphs[character - ' '];
        int height = (int)strlen(rows), width = character == ' ' ? SPACE_WIDTH : COLUMNS;
        unsigned used = 0;
        for (int y = 0; y < height; y++) used |= row_of(rows[y]);
        for (; used && !(used & 1); used >>= 1) width--;

        uint8_t *pixels = calloc(height, width);
        if (!pixels) return false;
        font->pictures[character] = (pr_picture){width, height, pixels};
        for (int y = 0; y < height; y++) {
            unsigned thin = row_of(rows[y]) << 1;
            /* A gap of one pixel stays open. */
            unsigned thick = thin | (thin >> 1 & ~(thin << 1));
            for (int x = 0; x < width; x++) pixels[y * width + x] = thick >> (COLUMNS - 1 - x) & 1;
        }
    }
    return true;
}
