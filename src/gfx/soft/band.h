/* A band: some whole rows of the target, or a block of them, drawn in place. */
#ifndef DIO_GFX_SOFT_BAND_H
#define DIO_GFX_SOFT_BAND_H

#include "gfx/soft/bin.h"
#include "gfx/soft/rows.h"

typedef struct band {
    const dio_list *list;
    dio_bin bin;
    soft_canvas canvas;
    int tile_y; /* of the row of tiles that it is in, from which its areas count */
    dio_irect whole;
} band;

/* Whether a copy has no texel that is not opaque. Few others have an opaque corner. */
WIDE_INLINE bool is_opaque_stamp(const dio_stamp *stamp, const dio_surface *surface)
{
    const dio_texel_maps *maps = surface->rendition;
    return maps->all_opaque ||
           (surface->pixels[stamp->v * surface->stride + stamp->u] >> 24 == 255 &&
            are_opaque(maps, (dio_irect){stamp->u, stamp->v, stamp->u + stamp->width,
                                         stamp->v + stamp->height}));
}

/* band_stamps.c. Draws the flat stamps or the narrow copies from `entry` on, with no call for each,
 * while they are of one kind. Returns the entry after them, which may be that one. */
int KERNEL(dio_draw_stamps)(const band *b, int entry);

#endif
