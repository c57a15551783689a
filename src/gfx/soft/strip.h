/* The texels under a vector's width of columns of an upright quad, which are the same in each row.
 */
#ifndef DIO_GFX_SOFT_STRIP_H
#define DIO_GFX_SOFT_STRIP_H

#include "gfx/soft/lookup.h"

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

/* How a strip's texels lie, which its loop is compiled for. */
typedef enum spacing { IN_STEP, WITHIN_A_VECTOR, APART } spacing;

WIDE_INLINE wide pick_texels(const strip *from, spacing how, const uint32_t *row)
{
    if (how == IN_STEP) return wide_load_once(row);
    if (how == WITHIN_A_VECTOR) return wide_permute(wide_load(row), from->columns);
    const wide lanes = from->columns & (LANES - 1);
    wide texels = wide_permute(wide_load(row), lanes);
    for (int first = LANES; first <= from->reach; first += LANES)
        texels = wide_select_sign(from->columns - first, texels,
                                  wide_permute(wide_load(row + first), lanes));
    return texels;
}

WIDE_INLINE channels filtered_row(const strip *from, spacing how, int v)
{
    const uint32_t *row = from->texels + v * from->stride;
    /* The rows of an atlas lie pages apart, which the CPU cannot foresee. */
    __builtin_prefetch(row + 32);
    wide left, right;
    if (how != APART || from->reach < LOADED_REACH) {
        left = pick_texels(from, how, row);
        right = pick_texels(from, how, row + 1);
    } else {
        left = wide_gather2(row, from->columns, &right);
    }
    return mix(split(left), split(right), from->across);
}

/* For each row of a tile: its row of texels, and the weight of the next. */
typedef struct texel_rows {
    int32_t rows[DIO_TILE_HEIGHT + LANES], weights[DIO_TILE_HEIGHT + LANES];
} texel_rows;

WIDE_INLINE void find_texel_rows(texel_rows *found, soft_lookup v, const soft_axes *axes,
                                 int fraction_bits, int y, int bottom)
{
    do {
        wide down = look_up(v, (places){.y = wide_to_float(wide_iota() + y) + axes->y});
        wide_store(found->rows + y, down >> fraction_bits);
        wide_store(found->weights + y, both_halves(down & 0x7fff));
    } while ((y += LANES) < bottom);
}

/* Some of those rows. */
typedef struct column {
    const int32_t *rows, *weights;
    int length;
    bool is_enlarged;
} column;

WIDE_INLINE column column_of(const texel_rows *all, const dio_quad *q, int top, int length)
{
    return (column){all->rows + top, all->weights + top, length,
                    fabsf(q->v1 - q->v0) < fabsf(q->by) * 0.97F};
}

/* Takes the colours of a column's row i. */
typedef void column_sink(const void *context, int i, channels color);

/* For a column in which nearly every pixel has a new row of texels. */
WIDE_INLINE void filter_down(const strip from, spacing how, const column at, column_sink *sink,
                             const void *context)
{
    for (int i = 0; i < at.length;) {
        int row = at.rows[i];
        channels above = filtered_row(&from, how, row);
        do {
            channels below = filtered_row(&from, how, ++row);
            sink(context, i, mix(above, below, wide_splat(at.weights[i])));
            above = below;
        } while (++i < at.length && at.rows[i] == row);
    }
}

/* For one in which several pixels share a row, which is filtered once. */
WIDE_INLINE void filter_enlarged(const strip from, const column at, column_sink *sink,
                                 const void *context)
{
    struct {
        channels at, change;
    } filtered[DIO_TILE_HEIGHT + 1];
    const int first = DIO_MIN(at.rows[0], at.rows[at.length - 1]);
    const int count = abs(at.rows[0] - at.rows[at.length - 1]) + 1;
    channels above = filtered_row(&from, WITHIN_A_VECTOR, first);
    for (int i = 0; i < count; i++) {
        channels below = filtered_row(&from, WITHIN_A_VECTOR, first + i + 1);
        filtered[i].at = above;
        filtered[i].change = difference(above, below);
        above = below;
    }
    for (int i = 0; i < at.length; i++)
        sink(context, i,
             move_by(filtered[at.rows[i] - first].at, filtered[at.rows[i] - first].change,
                     wide_splat(at.weights[i])));
}

/* What filter_square would give for each of its pixels. */
WIDE_INLINE void filter_column(const strip from, const column at, column_sink *sink,
                               const void *context)
{
    if (from.reach >= LANES)
        filter_down(from, APART, at, sink, context);
    else if (at.is_enlarged)
        filter_enlarged(from, at, sink, context);
    else if (wide_nonzero(from.columns ^ wide_iota()))
        filter_down(from, WITHIN_A_VECTOR, at, sink, context);
    else
        filter_down(from, IN_STEP, at, sink, context);
}

#endif
