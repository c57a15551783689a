/* What the steps of the tile kernel share. They are headers so that they inline into tile.c. */
#ifndef DIO_REAL2D_BLOCKS_H
#define DIO_REAL2D_BLOCKS_H

#include "base/halves.h"
#include "real2d/tile.h"

enum { TILE_SIDE_BLOCKS = R2D_TILE / R2D_BLOCK };

#define ALL_BLOCKS UINT64_MAX

/* `at` is the first pixel of each vector of a block in turn. */
#define EACH_VECTOR(at) /* NOLINTNEXTLINE(bugprone-macro-parentheses): a declarator */             \
    _Pragma("GCC unroll 4") for (int at = 0; at < R2D_BLOCK_PIXELS; at += LANES)

/* Removes the lowest member of a set that is not empty, and returns it. */
WIDE_INLINE size_t take_lowest(uint64_t *set)
{
#if defined(__BMI__)
    size_t lowest = _tzcnt_u64(*set); /* as a whole word, which needs no widening */
#else
    size_t lowest = (size_t)__builtin_ctzll(*set);
#endif
    *set &= *set - 1;
    return lowest;
}

/* A vector of pixels, in 16-bit halves. */
typedef struct colors {
    wide red_green, blue_alpha;
} colors;

WIDE_INLINE colors load_colors(const r2d_block *block, int at)
{
    return (colors){wide_load(block->first + at), wide_load(block->second + at)};
}

WIDE_INLINE void store_colors(r2d_block *block, int at, colors value)
{
    wide_store(block->first + at, value.red_green);
    wide_store(block->second + at, value.blue_alpha);
}

WIDE_INLINE colors scale_colors(colors value, wide factor)
{
    return (colors){wide_mul15(value.red_green, factor), wide_mul15(value.blue_alpha, factor)};
}

/* Stops at R2D_ONE. */
WIDE_INLINE colors add_colors(colors a, colors b)
{
    return (colors){wide_add_halves(a.red_green, b.red_green),
                    wide_add_halves(a.blue_alpha, b.blue_alpha)};
}

#endif
