/* The texels under a vector's width of columns of an upright quad, which are the same in each row.
 */
#ifndef DIO_GFX_SOFT_STRIP_H
#define DIO_GFX_SOFT_STRIP_H

#include "gfx/soft/piece.h"

typedef struct strip {
    const uint32_t *texels;
    int stride;
    wide columns, across; /* across is the weight of the next texel */
    bool is_run;          /* its texels lie in one vector */
} strip;

WIDE_INLINE strip strip_of(const dio_surface *surface, wide columns, wide fraction)
{
    int first = DIO_MIN(columns[0], columns[LANES - 1]);
    bool is_run = DIO_MAX(columns[0], columns[LANES - 1]) - first < LANES;
    return (strip){surface->pixels + first, surface->stride, columns - first, both_halves(fraction),
                   is_run};
}

WIDE_INLINE wide nearest_row(const strip *from, int v)
{
    const uint32_t *row = from->texels + v * from->stride;
    return from->is_run ? wide_permute(wide_load(row), from->columns)
                        : wide_gather(row, from->columns);
}

WIDE_INLINE channels filtered_row(const strip *from, int v)
{
    const uint32_t *row = from->texels + v * from->stride;
    wide left, right;
    if (from->is_run) {
        left = wide_permute(wide_load(row), from->columns);
        right = wide_permute(wide_load(row + 1), from->columns);
    } else {
        left = wide_gather2(row, from->columns, &right);
    }
    return mix(split(left), split(right), from->across);
}

#endif
