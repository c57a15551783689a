/* Testing and writing a tile's depth and stencil. */
#include "gfx/soft/plane.h"

WIDE_INLINE void store_where(void *to, wide mask, wide value)
{
    wide_store(to, wide_select(mask, value, wide_load(to)));
}

WIDE_INLINE uint32_t narrowed(uint32_t spot, wide passed)
{
    return spot & (wide_bits(passed) << 16 | 0xffff);
}

/* A loop of its own: done along with a test, each store's address would wait for that test. */
WIDE_INLINE int drop_empty(uint32_t *spots, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i += LANES) {
        wide some = wide_load(spots + i);
        uint32_t used = wide_bits(((wide_u)some > 0xffff) & (wide_iota() < count - i));
        kept += wide_compress(spots + kept, some, used);
    }
    return kept;
}

int KERNEL(dio_test_depth)(const soft_piece *piece, uint32_t *spots, int count, float *depth,
                           bool write)
{
    soft_axes axes = axes_of(piece);
    soft_plane plane = depth_plane(piece, &axes);
    for (int i = 0; i < count; i++) {
        uint32_t spot = spots[i];
        float *stored = depth + spot_offset(spot);
        wide_f z = plane_at(plane, places_of_spot(&axes, spot));
        wide_f before = (wide_f)wide_load(stored);
        if (write)
            wide_store(stored, wide_select(wide_mask(spot_bits(spot)), (wide)wide_minf(z, before),
                                           (wide)before));
        spots[i] = spot & (wide_bits_at_most(z, before) << 16 | 0xffff);
    }
    return drop_empty(spots, count);
}

void KERNEL(dio_write_depth)(const soft_piece *piece, const uint32_t *spots, int count,
                             const wide *pixels, float *depth)
{
    soft_axes axes = axes_of(piece);
    soft_plane plane = depth_plane(piece, &axes);
    for (int i = 0; i < count; i++) {
        wide mask = pixels ? pixels[i] != 0 : wide_mask(spot_bits(spots[i]));
        store_where(depth + spot_offset(spots[i]), mask,
                    (wide)plane_at(plane, places_of_spot(&axes, spots[i])));
    }
}

int KERNEL(dio_test_stencil)(uint32_t *spots, int count, const int32_t *stencil, bool inside)
{
    for (int i = 0; i < count; i++)
        spots[i] = narrowed(spots[i], wide_load(stencil + spot_offset(spots[i])) ^ (inside - 1));
    return drop_empty(spots, count);
}

void KERNEL(dio_write_stencil)(const uint32_t *spots, int count, const wide *pixels,
                               int32_t *stencil, bool set)
{
    /* Alpha's top bit is the sign. */
    for (int i = 0; i < count; i++)
        store_where(stencil + spot_offset(spots[i]), pixels[i] < 0, wide_splat(-(int32_t)set));
}
