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

static inline dio_irect part_in(const band *b, uint32_t columns, uint32_t rows)
{
    return (dio_irect){DIO_MAX((int)(columns & 0xffff), b->whole.left),
                       DIO_MAX((int)(rows & 0xffff) - b->tile_y, b->whole.top),
                       DIO_MIN((int)(columns >> 16), b->whole.right),
                       DIO_MIN((int)(rows >> 16) - b->tile_y, b->whole.bottom)};
}

static inline dio_irect area_of(const band *b, int entry)
{
    return part_in(b, b->bin.columns[entry], b->bin.rows[entry]);
}

static inline soft_piece piece_at(const band *b, int entry, dio_quad *spare)
{
    return piece_in_bin(b->list, &b->bin, entry, 0, b->tile_y, spare);
}

/* band_clear.c. Returns the first entry that is still to be drawn. */
int KERNEL(dio_clear_band)(band *b, dio_band_size size);

/* band_stamps.c. Draws the flat stamps or the narrow copies from `entry` on, with no call for each,
 * while they are of one kind. Returns the entry after them, which may be that one. */
int KERNEL(dio_draw_stamps)(const band *b, int entry);

#endif
