/* gfx: fonts, and UTF-8 text drawn into the open frame or target. */
#ifndef DIORAMA_TEXT_H
#define DIORAMA_TEXT_H

#include <diorama/draw.h>

/* A font belongs to the renderer that it was made for, and must be destroyed before it. It keeps
 * the glyphs in use in textures of its own, 16 MB at most however many sizes are drawn. */
typedef struct dio_font dio_font;

/* Each returns NULL and fills err on failure. */

/* The built-in font, DejaVu Sans. An app has one ready: see dio_app_font. */
dio_font *dio_font_default(dio_gfx *gfx, dio_error *err);
/* A TrueType or OpenType file. */
dio_font *dio_font_load(dio_gfx *gfx, const char *path, dio_error *err);
/* The same from memory, which is copied. name stands for the file in errors. */
dio_font *dio_font_decode(dio_gfx *gfx, const void *bytes, size_t size, const char *name,
                          dio_error *err);
void dio_font_destroy(dio_font *font);

typedef enum dio_align { DIO_ALIGN_LEFT, DIO_ALIGN_CENTER, DIO_ALIGN_RIGHT } dio_align;

/* Lines make up a block as wide as the widest of them, which is placed as a sprite is. Text centred
 * on a point has pivot (0.5, 0.5) and DIO_ALIGN_CENTER. */
typedef struct dio_text {
    const char *string; /* "\n" or "\r\n" ends a line. Bytes that are not UTF-8 show as U+FFFD. */
    dio_vec2 position;  /* where the pivot goes */
    dio_vec2 pivot;     /* a fraction of the block: (0, 0) is the top left */
    float size;         /* the em, in units; 0 means 20 */
    dio_color color;    /* zero: white */
    dio_align align;    /* of each line within the block */
    float wrap_width;   /* longer lines break between words, or else inside one; 0 never breaks */
    float line_spacing; /* times the font's own; 0 means 1 */
    dio_vec2 scale;     /* about the pivot; negative mirrors. Zero: (1, 1). */
    float angle;
    float z;
    uint32_t id;     /* for dio_gfx_pick */
    dio_paint paint; /* the filter is ignored: glyphs are made for the pixels that they cover */
} dio_text;

void dio_draw_text(dio_font *font, const dio_text *text);
/* The block's size in units, before scale and angle. It is the same on every display. */
dio_vec2 dio_text_measure(dio_font *font, const dio_text *text);

#endif
