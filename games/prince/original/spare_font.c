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
    "11111he",  "hikokih",   "ggggggu", "hrllhhh",   "hppljjh",   "ehhhhhe",   "uhhuggg",
    "ehhhlid",  "uhhukih",   "fgge11u", "v444444",   "hhhhhhe",   "hhhhaa4",   "hhhllrh",
    "hha4ahh",  "hha4444",   "v1248gv", "sgggggs",   "gg84211",   "s44444s",   "4ah",
    "0000000v", "g8",        "00e1fhf", "gguhhhu",   "00fgggf",   "11fhhhf",   "00ehvgf",
    "68s8888",  "00fhhhf1e", "gguhhhh", "g0ggggg",   "40444444o", "ggikoki",   "ggggggg",
    "00ullll",  "00uhhhh",   "00ehhhe", "00uhhhugg", "00fhhhf11", "00moggg",   "00fge1u",
    "88u8886",  "00hhhhf",   "00hhha4", "00hllla",   "00ha4ah",   "00hhhhf1e", "00v248v",
    "488g884",  "ggggggg",   "g88488g", "08l2",
};

static unsigned row_of(char digit)
{
    return (unsigned)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
}

/* As the high bits of a byte. */
static unsigned thickened(unsigned row, bool three_stems)
{
    if (three_stems)
        return (row & 16 ? 0xc0 : 0) | (row & 8 ? 0x20 : 0) | (row & 4 ? 0x18 : 0) |
               (row & 2 ? 0x04 : 0) | (row & 1 ? 0x03 : 0);
    /* A gap of one pixel stays open. */
    return (row << 3 | (row << 2 & ~(row << 4))) & 0xff;
}

bool pr_make_spare_font(pr_album *font)
{
    enum { SPACE_WIDTH = 3 };
    for (int character = ' '; character <= '~'; character++) {
        const char *rows = glyphs[character - ' '];
        bool three_stems = strchr("MWmw#*@", character) != NULL;
        int height = (int)strlen(rows), width = character == ' ' ? SPACE_WIDTH : 8;
        unsigned used = 0;
        for (int y = 0; y < height; y++) used |= thickened(row_of(rows[y]), three_stems);
        for (; used && !(used & 1); used >>= 1) width--;

        uint8_t *pixels = calloc(height, width);
        if (!pixels) return false;
        font->pictures[character] = (pr_picture){width, height, pixels};
        for (int i = 0; i < width * height; i++)
            pixels[i] = thickened(row_of(rows[i / width]), three_stems) >> (7 - i % width) & 1;
    }
    return true;
}
