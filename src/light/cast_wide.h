/* What the kernels of cast.h share. */
#ifndef DIO_LIGHT_CAST_WIDE_H
#define DIO_LIGHT_CAST_WIDE_H

#include "base/wide.h"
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

/* Levels are from 0 to 1. */
WIDE_INLINE wide gains_for(const dio_curve *curve, const wide_f levels[3])
{
    wide gains = {0};
#pragma GCC unroll 3
    for (int c = 0; c < 3; c++) {
        wide_f low = wide_at_most(levels[c], curve->sight);
        wide_f gain = low * (low * curve->chill[c] + curve->slope[c]) +
                      ((levels[c] - low) * curve->heat[c] + 0.5F);
        gains |= wide_to_int(gain) << 10 * c;
    }
    return gains;
}

/* edge_kernels.c. */
size_t KERNEL(dio_find_edges)(const dio_edge_pack *packs, size_t count, dio_vec2 place,
                              float radius, bool casting, uint32_t *found);
uint32_t KERNEL(dio_ready_edges)(dio_edge_pack *packs, uint32_t count, const dio_lattice *lattice,
                                 dio_vec2 source, float softness, dio_edge_group *groups);

/* face_kernels.c. */
void KERNEL(dio_fill_face)(const dio_face_job *job, dio_gain *strips);

#endif
