/* Choosing a tile's primitives, and finding which of them need the depth test. */
#ifndef DIO_GFX_SOFT_BIN_H
#define DIO_GFX_SOFT_BIN_H

#include "gfx/soft/piece.h"

/* Flags on a primitive's number in a tile's list. */
enum { TESTS_DEPTH = 1 << 30, BEFORE_A_TEST = 1 << 29, PRIMITIVE_BITS = BEFORE_A_TEST - 1 };

/* A bit for each of the next `left` spans that meets first...end. */
WIDE_INLINE uint32_t spans_meeting(wide spans, int first, int end, size_t left)
{
    return wide_bits(((spans & 0xffff) < end) & (spans >> 16 > first) & (wide_iota() < (int)left));
}

static void choose_band(dio_soft_worker *worker, const dio_list *list, int row)
{
    uint32_t *primitives = worker->band_primitives.items, *columns = worker->band_columns.items;
    const uint32_t *all_rows = list->rows.items, *all_columns = list->columns.items;
    int top = row * DIO_TILE_HEIGHT;
    size_t count = 0, total = list->rows.count;
    for (size_t i = 0; i < total; i += LANES) {
        uint32_t chosen =
            spans_meeting(wide_load(all_rows + i), top, top + DIO_TILE_HEIGHT, total - i);
        wide_compress(columns + count, wide_load(all_columns + i), chosen);
        count += (size_t)wide_compress(primitives + count, wide_iota() + (int)i, chosen);
    }
    worker->band_primitives.count = count;
    worker->band = row;
}

/* Fills worker->tile_primitives, in drawing order, and returns their count. */
static int choose_primitives(dio_soft_worker *worker, const dio_list *list, int column, int row)
{
    if (worker->band != row) choose_band(worker, list, row);
    const uint32_t *primitives = worker->band_primitives.items,
                   *columns = worker->band_columns.items;
    uint32_t *out = worker->tile_primitives.items;
    int left = column * DIO_TILE_WIDTH, count = 0;
    for (size_t i = 0, total = worker->band_primitives.count; i < total; i += LANES) {
        uint32_t chosen =
            spans_meeting(wide_load(columns + i), left, left + DIO_TILE_WIDTH, total - i);
        count += wide_compress(out + count, wide_load(primitives + i), chosen);
    }
    return count;
}

/* How many primitives ahead to ask for one, so that it has come from a distant cache in time. */
enum { LOOK_AHEAD = 8 };

WIDE_INLINE void prefetch_primitive(const dio_list *list, uint32_t primitive)
{
    soft_piece p = piece_of(list, primitive, 0, 0);
    const char *first = p.quad ? (const char *)p.quad : (const char *)p.corner;
    __builtin_prefetch(first);
    __builtin_prefetch(first + (p.quad ? sizeof *p.quad : 3 * sizeof *p.corner) - 1);
}

/* A primitive no farther than everything before it always passes, and depth matters only up to
 * the last one that may not. Sets the flags, and returns false if none needs the test. */
static bool flag_depth(const dio_list *list, uint32_t *primitives, int count)
{
    float nearest = 1;
    int last_test = -1;
    for (int i = 0; i < count; i++) {
        prefetch_primitive(list, primitives[DIO_MIN(i + LOOK_AHEAD, count - 1)]);
        soft_piece p = piece_of(list, primitives[i], 0, 0);
        if (p.batch->depth == DIO_DEPTH_IGNORE) continue;
        float near_z = p.quad ? p.quad->z : p.corner[0].z, far_z = near_z;
        for (int corner = 1; !p.quad && corner < 3; corner++) {
            near_z = DIO_MIN(near_z, p.corner[corner].z);
            far_z = DIO_MAX(far_z, p.corner[corner].z);
        }
        if (far_z > nearest) {
            primitives[i] |= TESTS_DEPTH;
            last_test = i;
        }
        if (p.batch->depth == DIO_DEPTH_WRITE) nearest = DIO_MIN(nearest, near_z);
    }
    for (int i = 0; i < last_test; i++) primitives[i] |= BEFORE_A_TEST;
    return last_test >= 0;
}

#endif
