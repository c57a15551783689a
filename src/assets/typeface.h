/* A font file: its characters' measures, and their outlines as coverage. Lengths are in ems. */
#ifndef DIO_ASSETS_TYPEFACE_H
#define DIO_ASSETS_TYPEFACE_H

#include <diorama/base.h>

typedef struct dio_typeface dio_typeface;

/* Copies the bytes. Each returns NULL and fills err on failure. */
dio_typeface *dio_typeface_decode(const void *bytes, size_t size, const char *name, dio_error *err);
dio_typeface *dio_typeface_default(dio_error *err);
void dio_typeface_destroy(dio_typeface *face);

/* From the top of a line to its baseline, and to the top of the next. */
float dio_typeface_ascent(const dio_typeface *face);
float dio_typeface_line_height(const dio_typeface *face);

typedef struct dio_glyph {
    uint32_t index; /* below 65536; 0 is the font's mark for a character that it lacks */
    float advance;
} dio_glyph;

dio_glyph dio_typeface_glyph(dio_typeface *face, uint32_t character);
/* What to add to the left glyph's advance before the right one. */
float dio_typeface_kerning(dio_typeface *face, uint32_t left, uint32_t right);

typedef struct dio_coverage {
    int left, top; /* pixels from the pen to the first sample, y down */
    int width, height, pitch;
    const uint8_t *samples; /* last until the next call on the typeface */
} dio_coverage;

/* Draws a glyph with the pen `shift` pixels right of a pixel's edge. It is empty if the glyph is
 * blank or damaged, or has a side longer than max_side. */
dio_coverage dio_typeface_render(dio_typeface *face, uint32_t index, float em_pixels, float shift,
                                 int max_side);

#endif
