/* What the kernels of cast.h share. */
#ifndef DIO_LIGHT_CAST_WIDE_H
#define DIO_LIGHT_CAST_WIDE_H

#include "base/halves.h"
#include "light/cast.h"

#include <diorama/math.h>

#define HALF_WIDTH ((DIO_BLOCK_WIDTH - 1) / 2.0F)
#define HALF_HEIGHT ((DIO_BLOCK_HEIGHT - 1) / 2.0F)

WIDE_INLINE wide_f load(const float *from)
{
    return (wide_f)wide_load(from);
}

WIDE_INLINE wide_f saturate(wide_f value)
{
    return wide_clampf(value, 0, 1);
}

/* A channel of some shades, from 0 to 1. */
WIDE_INLINE wide_f level_in(wide shades, int channel)
{
    return wide_to_float(shades >> 10 * channel & 0x3ff) * (1.0F / DIO_SHADE_FULL);
}

/* From a channel of a dio_shade in each half to that of its dio_gain. */
WIDE_INLINE wide gains_for(const dio_curve *curve, int channel, wide levels)
{
    wide low = wide_min_halves(levels, wide_splat(curve->sight));
    wide high = multiply_halves(subtract_halves(levels, low), wide_splat(curve->per_high));
    low = multiply_halves(low, wide_splat(curve->per_low));
    wide slope = add_halves(wide_mul15(low, wide_splat(curve->chill[channel])),
                            wide_splat(curve->slope[channel]));
    wide gain =
        add_halves(wide_mul15(low, slope), wide_mul15(high, wide_splat(curve->heat[channel])));
    return wide_mul15(gain, splat_halves(32768 / 16));
}

/* edge_kernels.c. */
size_t KERNEL(dio_find_edges)(const dio_edge_pack *packs, size_t count, dio_vec2 place,
                              float radius, bool casting, uint32_t *found);
uint32_t KERNEL(dio_ready_edges)(dio_edge_pack *packs, uint32_t count, const dio_lattice *lattice,
                                 dio_vec2 source, float softness, dio_edge_group *groups);

/* face_kernels.c. */
void KERNEL(dio_fill_face)(const dio_face_job *job, dio_gain *strips);

#endif
