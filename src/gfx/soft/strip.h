/* The texels under a vector's width of columns of an upright quad, which are the same in each row.
 */
#ifndef DIO_GFX_SOFT_STRIP_H
#define DIO_GFX_SOFT_STRIP_H

#include "gfx/soft/piece.h"

typedef struct strip {
    const uint32_t *texels;
    int stride;
    wide columns, across; /* across is the weight of the next texel */
    int reach;            /* from its first texel to its last */
} strip;

WIDE_INLINE strip strip_of(const dio_surface *surface, wide columns, wide fraction)
{
    int first = DIO_MIN(columns[0], columns[LANES - 1]);
    int reach = DIO_MAX(columns[0], columns[LANES - 1]) - first;
    return (strip){surface->pixels + first, surface->stride, columns - first, both_halves(fraction),
                   reach};
}

/* Up to here, loading every texel of a shrunk row beats gathering those that are needed. */
enum { LOADED_REACH = LANES >= 8 ? LANES * LANES / 2 : LANES };

WIDE_INLINE wide pick_texels(const strip *from, const uint32_t *row)
{
    if (from->reach < LANES) return wide_permute(wide_load(row), from->columns);
    const wide lanes = from->columns & (LANES - 1);
    wide texels = wide_permute(wide_load(row), lanes);
    for (int first = LANES; first <= from->reach; first += LANES)
        texels = wide_select_sign(from->columns - first, texels,
                                  wide_permute(wide_load(row + first), lanes));
    return texels;
}

WIDE_INLINE wide nearest_row(const strip *from, int v)
{
    const uint32_t *row = from->texels + v * from->stride;
    return from->reach < LOADED_REACH ? pick_texels(from, row) : wide_gather(row, from->columns);
}

WIDE_INLINE channels filtered_row(const strip *from, int v)
{
    const uint32_t *row = from->texels + v * from->stride;
    wide left, right;
    if (from->reach < LOADED_REACH) {
        left = pick_texels(from, row);
        right = pick_texels(from, row + 1);
    } else {
        left = wide_gather2(row, from->columns, &right);
    }
    return mix(split(left), split(right), from->across);
}

#endif
