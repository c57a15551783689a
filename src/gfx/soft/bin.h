/* Choosing a tile's primitives, and finding which of them need the depth test. */
#ifndef DIO_GFX_SOFT_BIN_H
#define DIO_GFX_SOFT_BIN_H

#include "gfx/soft/piece.h"

/* Flags on a primitive's number in a tile's list. */
enum { TESTS_DEPTH = 1 << 30, BEFORE_A_TEST = 1 << 29, PRIMITIVE_BITS = BEFORE_A_TEST - 1 };

/* Keeps the primitives whose span meets first...end. Those of a list are numbered by their place.
 */
WIDE_INLINE void filter_bin(dio_bin from, const uint32_t *extents, int first, int end, int skipped,
                            dio_bin *to)
{
    dio_bin out = *to;
    if (!out.primitive) __builtin_unreachable();
    int count = 0;
    for (int i = skipped; i < from.count; i += LANES) {
        wide span = wide_load(extents + i), place = wide_iota() + i;
        uint32_t kept =
            wide_bits(((span & 0xffff) < end) & (span >> 16 > first) & (place < from.count));
        if (LANES == 1 && !kept) continue;
        /* Every load comes before the stores, whose places are known late. */
        wide batch = wide_load(from.batch + i), columns = wide_load(from.columns + i);
        wide rows = wide_load(from.rows + i),
             primitive = from.primitive ? wide_load(from.primitive + i) : place;
        wide_compress(out.batch + count, batch, kept);
        wide_compress(out.columns + count, columns, kept);
        wide_compress(out.rows + count, rows, kept);
        count += wide_compress(out.primitive + count, primitive, kept);
    }
    to->count = count;
}

static inline void fill_band(dio_soft_worker *worker, const dio_list *list, int top, int bottom)
{
    dio_bin all = {NULL, list->batch_of.items, list->columns.items, list->rows.items,
                   (int)list->rows.count};
    filter_bin(all, all.rows, top, bottom, (int)list->rendered, &worker->band);
}

static inline void fill_bin(dio_soft_worker *worker, const dio_list *list, int column, int row)
{
    int left = column * DIO_TILE_WIDTH, top = row * DIO_TILE_HEIGHT;
    if (worker->band_row != row) fill_band(worker, list, top, top + DIO_TILE_HEIGHT);
    worker->band_row = row;
    filter_bin(worker->band, worker->band.columns, left, left + DIO_TILE_WIDTH, 0, &worker->bin);
}

static inline soft_piece piece_in_bin(const dio_list *list, const dio_bin *bin, int i, int x, int y,
                                      dio_quad *spare)
{
    return piece_of(list, bin->batch[i], bin->primitive[i] & PRIMITIVE_BITS, x, y, spare);
}

/* How many primitives ahead to ask for one, so that it has come from a distant cache in time. */
enum { LOOK_AHEAD = 8 };

WIDE_INLINE void prefetch_primitive(const dio_list *list, const dio_bin *bin, int i)
{
    const dio_batch *batch = &list->batches.items[bin->batch[i]];
    size_t index = index_in(batch, bin->primitive[i] & PRIMITIVE_BITS);
    size_t size = batch->triangles    ? sizeof(dio_vertex[3])
                  : batch->has_stamps ? sizeof(dio_stamp)
                                      : sizeof(dio_quad);
    const char *items = batch->triangles    ? (const char *)list->vertices.items
                        : batch->has_stamps ? (const char *)list->stamps.items
                                            : (const char *)list->quads.items;
    __builtin_prefetch(items + index * size);
    __builtin_prefetch(items + index * size + size - 1);
}

typedef struct depth_range {
    float near_z, far_z;
} depth_range;

static inline depth_range depths_of(const soft_piece *p)
{
    float near_z = p->quad ? p->quad->z : p->corner[0].z, far_z = near_z;
    if (p->quad && p->quad->z_per_x != 0)
        *(p->quad->z_per_x < 0 ? &near_z : &far_z) = dio_quad_right_z(p->quad);
    for (int corner = 1; !p->quad && corner < 3; corner++) {
        near_z = DIO_MIN(near_z, p->corner[corner].z);
        far_z = DIO_MAX(far_z, p->corner[corner].z);
    }
    return (depth_range){near_z, far_z};
}

/* A primitive no farther than everything before it always passes, and depth matters only up to
 * the last one that may not, and from the first that is nearer than one of those. Sets the flags,
 * and returns false if none needs the test. */
static inline bool flag_depth(const dio_list *list, const dio_bin *bin)
{
    uint32_t *primitives = bin->primitive;
    int count = bin->count;
    float nearest = 1, farthest_tested = 0;
    int first = 0, last_test = -1;
    dio_quad spare;
    for (int i = 0; i < count; i++) {
        prefetch_primitive(list, bin, DIO_MIN(i + LOOK_AHEAD, count - 1));
        soft_piece p = piece_in_bin(list, bin, i, 0, 0, &spare);
        if (p.batch->depth == DIO_DEPTH_IGNORE) continue;
        depth_range z = depths_of(&p);
        bool tests = z.far_z > nearest && dio_tests_depth(p.batch->depth);
        primitives[i] |= tests ? TESTS_DEPTH : 0;
        last_test = tests ? i : last_test;
        farthest_tested = DIO_MAX(farthest_tested, tests ? z.far_z : 0);
        if (dio_writes_depth(p.batch->depth)) nearest = DIO_MIN(nearest, z.near_z);
    }
    for (; first < last_test; first++) {
        soft_piece p = piece_in_bin(list, bin, first, 0, 0, &spare);
        if (dio_writes_depth(p.batch->depth) && depths_of(&p).near_z <= farthest_tested) break;
    }
    for (int i = first; i < last_test; i++) primitives[i] |= BEFORE_A_TEST;
    return last_test >= 0;
}

#endif
