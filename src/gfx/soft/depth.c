/* Testing and writing a tile's depth and stencil. */
#include "gfx/soft/plane.h"

/* Keeps the lanes of a spot that passed, and the spot itself if any did. */
WIDE_INLINE int keep(uint32_t *spots, int kept, uint32_t spot, wide passed)
{
    spots[kept] = spot & (wide_bits(passed) << 16 | 0xffff);
    return kept + (spot_bits(spots[kept]) != 0);
}

WIDE_INLINE void store_where(void *to, wide mask, wide value)
{
    wide_store(to, wide_select(mask, value, wide_load(to)));
}

int KERNEL(dio_test_depth)(const soft_piece *piece, uint32_t *spots, int count, float *depth,
                           bool write)
{
    soft_axes axes = axes_of(piece);
    soft_plane plane = depth_plane(piece, &axes);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        uint32_t spot = spots[i];
        float *stored = depth + spot_offset(spot);
        wide_f z = plane_at(plane, places_of(&axes, spot));
        wide passed = z <= (wide_f)wide_load(stored);
        if (write) store_where(stored, passed & wide_mask(spot_bits(spot)), (wide)z);
        kept = keep(spots, kept, spot, passed);
    }
    return kept;
}

void KERNEL(dio_write_depth)(const soft_piece *piece, const uint32_t *spots, int count,
                             const wide *pixels, float *depth)
{
    soft_axes axes = axes_of(piece);
    soft_plane plane = depth_plane(piece, &axes);
    for (int i = 0; i < count; i++) {
        wide mask = pixels ? pixels[i] != 0 : wide_mask(spot_bits(spots[i]));
        store_where(depth + spot_offset(spots[i]), mask,
                    (wide)plane_at(plane, places_of(&axes, spots[i])));
    }
}

int KERNEL(dio_test_stencil)(uint32_t *spots, int count, const int32_t *stencil, bool inside)
{
    int kept = 0;
    for (int i = 0; i < count; i++)
        kept =
            keep(spots, kept, spots[i], wide_load(stencil + spot_offset(spots[i])) ^ (inside - 1));
    return kept;
}

void KERNEL(dio_write_stencil)(const uint32_t *spots, int count, const wide *pixels,
                               int32_t *stencil, bool set)
{
    /* Alpha's top bit is the sign. */
    for (int i = 0; i < count; i++)
        store_where(stencil + spot_offset(spots[i]), pixels[i] < 0, wide_splat(-(int32_t)set));
}
