/* Putting pixels onto a tile. */
#include "gfx/soft/direct.h"

WIDE_INLINE void blend_all(dio_blend blend, const uint32_t *spots, int count, const wide *pixels,
                           soft_canvas canvas)
{
    for (int i = 0; i < count; i++)
        put(blend, spot_in(canvas, spots[i]), pixels[i], wide_mask(spot_bits(spots[i])));
}

void KERNEL(dio_blend_spots)(dio_blend blend, const uint32_t *spots, int count, const wide *pixels,
                             soft_canvas canvas)
{
    if (dio_blend_mixes(blend))
        KERNEL(dio_mix_spots)(blend, spots, count, pixels, canvas);
    else
        FOR_BLEND(blend, blend_all, spots, count, pixels, canvas);
}

/* It may be in another texture. */
WIDE_INLINE const void *texel_at(const uint32_t *texels, uint32_t source)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return (const void *)((uintptr_t)texels + (uintptr_t)(int32_t)source * sizeof *texels);
}

void KERNEL(dio_blend_copies)(const uint32_t *spots, const uint32_t *sources, int count,
                              const uint32_t *texels, uint32_t *color)
{
#pragma GCC unroll 2
    for (int i = count - 1; i >= 0; i--) {
        const uint16_t __attribute__((may_alias)) *halves = (const void *)(spots + i);
        put(DIO_BLEND_ALPHA, color + halves[0],
            wide_load_some(texel_at(texels, sources[i]), halves[1]), wide_splat(-1));
    }
}
