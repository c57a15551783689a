/* Textures that are made from a rectangle of another, and kept while they are in use: smaller
 * copies, outlines and other palettes. Each holds that rectangle alone, so nothing of its
 * neighbours in an atlas can bleed in, and both renderers draw it as any texture. */
#ifndef DIO_GFX_DERIVED_H
#define DIO_GFX_DERIVED_H

#include "gfx/list.h"

#include <diorama/effects.h>

typedef struct dio_derived {
    uint64_t key; /* 0: the place is free */
    dio_texture texture;
    uint32_t version; /* of the original */
    uint64_t frame;   /* of its last use */
} dio_derived;

typedef DIO_ARRAY(uint8_t) dio_scratch_bytes;

/* A hash table that is at most half full. */
typedef struct dio_derived_cache {
    dio_derived *items;
    size_t count, capacity, texels;
} dio_derived_cache;

/* Each gives the zero handle if memory ran out. `cell` lies inside the texture. */
dio_texture dio_derive_resized(dio_gfx *gfx, dio_texture texture, dio_irect cell, int width,
                               int height);
dio_texture dio_derive_swapped(dio_gfx *gfx, dio_texture texture, dio_irect cell,
                               const dio_color_swap *swaps, size_t count);
/* White, and larger than the cell by dio_outline_margin all round. */
dio_texture dio_derive_outline(dio_gfx *gfx, dio_texture texture, dio_irect cell, float radius,
                               bool smooth);

static inline int dio_outline_margin(float radius)
{
    return (int)radius + 2;
}

/* After a frame: destroys those that have not been used for a while. */
void dio_derived_collect(dio_gfx *gfx);

/* recolor.c. For a shape or a vertex, whose colour is all that it has. */
dio_color dio_swap_color(dio_color color, const dio_color_swap *swaps, size_t count);

/* recolor.c and resize.c fill the whole of `to` from the cell. False if memory ran out. */
bool dio_resize_cell(const dio_surface *from, dio_irect cell, dio_surface *to,
                     dio_scratch_bytes *scratch);
void dio_swap_colors(const dio_surface *from, dio_irect cell, const dio_color_swap *swaps,
                     size_t count, dio_surface *to);
bool dio_trace_outline(const dio_surface *from, dio_irect cell, float radius, bool smooth,
                       dio_surface *to, dio_scratch_bytes *scratch);

#endif
