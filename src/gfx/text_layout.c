#include "gfx/text_layout.h"

#include <SDL3/SDL_stdinc.h>
#include <math.h>

#define TAB_EMS 2

/* Control codes, the soft hyphen, joiners, direction marks and the byte order mark. */
static bool is_invisible(uint32_t character)
{
    return character < ' ' || (character >= 0x7f && character < 0xa0) || character == 0xad ||
           (character >= 0x200b && character <= 0x200f) || character == 0xfeff;
}

bool dio_pen_step(dio_pen *pen)
{
    uint32_t character = SDL_StepUTF8(&pen->next, NULL);
    if (character == '\t') {
        pen->reach = (floorf(pen->reach / TAB_EMS) + 1) * TAB_EMS;
        pen->glyph = 0;
    }
    if (is_invisible(character)) return false;

    dio_glyph glyph = dio_typeface_glyph(pen->face, character);
    pen->start = pen->reach;
    if (pen->glyph) pen->start += dio_typeface_kerning(pen->face, pen->glyph, glyph.index);
    pen->reach = pen->start + glyph.advance;
    pen->glyph = glyph.index;
    return character != ' ';
}

dio_line dio_line_break(dio_typeface *face, const char *start, float max_width)
{
    dio_pen pen = {.face = face, .next = start};
    dio_line inked = {.end = start}; /* the line up to its last glyph that is not a space */
    dio_line words = {0};            /* up to the last place where it may break */
    while (*pen.next && *pen.next != '\n') {
        const char *at = pen.next;
        if (!dio_pen_step(&pen)) continue;
        if (pen.start > 0) {
            inked.next = at;
            bool after_hyphen = at[-1] == '-' && at - 1 > start && at[-2] != ' ';
            if (at[-1] == ' ' || at[-1] == '\t' || after_hyphen) words = inked;
            if (pen.reach > max_width) return words.next ? words : inked;
        }
        inked = (dio_line){.end = pen.next, .width = pen.reach};
    }
    /* Closing spaces count if they fit, so that a caret can be placed after them. */
    return (dio_line){pen.next, *pen.next ? pen.next + 1 : NULL,
                      pen.reach > max_width ? inked.width : pen.reach};
}
