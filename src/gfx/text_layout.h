/* Breaking text into lines and placing glyphs along them. Lengths are in ems. */
#ifndef DIO_GFX_TEXT_LAYOUT_H
#define DIO_GFX_TEXT_LAYOUT_H

#include "assets/typeface.h"

/* Walks along a line. Start it with face and next, and the rest zero. */
typedef struct dio_pen {
    dio_typeface *face;
    const char *next;
    uint32_t glyph;     /* the last one placed; 0 after what is not kerned */
    float start, reach; /* where that glyph starts, and where its advance ends */
} dio_pen;

/* Moves past one character. True if that placed a glyph which may show something. */
bool dio_pen_step(dio_pen *pen);

typedef struct dio_line {
    const char *end;
    const char *next; /* the start of the following line, or NULL */
    float width;
} dio_line;

/* The line that begins at start. It exceeds max_width only if its first character does. */
dio_line dio_line_break(dio_typeface *face, const char *start, float max_width);

#endif
