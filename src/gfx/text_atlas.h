/* Glyphs packed into textures as they are first drawn. When it is full, it starts again empty. */
#ifndef DIO_GFX_TEXT_ATLAS_H
#define DIO_GFX_TEXT_ATLAS_H

#include "assets/typeface.h"

#include <diorama/gfx.h>

#define DIO_ATLAS_MAX_EM 512 /* pixels */
#define DIO_ATLAS_PHASES 4   /* places of the pen within a pixel */

typedef struct dio_text_atlas dio_text_atlas;

typedef struct dio_text_atlas_glyph {
    dio_texture texture; /* zero: there is nothing to draw */
    dio_rect source;     /* with a transparent border of one texel */
    dio_vec2 offset;     /* from the pen to the source's corner */
} dio_text_atlas_glyph;

/* gfx and face must outlive it. NULL if memory ran out. */
dio_text_atlas *dio_text_atlas_create(dio_gfx *gfx, dio_typeface *face);
void dio_text_atlas_destroy(dio_text_atlas *atlas);

/* The nearest size that glyphs are made at: within 1% from 1 to DIO_ATLAS_MAX_EM. */
float dio_text_atlas_round_em(float em_pixels);
/* em_pixels has been rounded. Draw the glyph before asking for another. */
dio_text_atlas_glyph dio_text_atlas_find(dio_text_atlas *atlas, uint32_t index, float em_pixels,
                                         int phase);

#endif
