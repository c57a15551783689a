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

/* band_stamps.c. Draws the flat stamps or the narrow copies from `entry` on, with no call for each,
 * while they are of one kind. Returns the entry after them, which may be that one. */
int KERNEL(dio_draw_stamps)(const band *b, int entry);

#endif
