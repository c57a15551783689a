/* Bilinear sampling of located blocks. */
#ifndef DIO_REAL2D_SAMPLE_H
#define DIO_REAL2D_SAMPLE_H

#include "real2d/locate.h"

typedef enum fetch { FETCH_EACH, FETCH_WINDOW, FETCH_FLAT } fetch;

/* Asks for the blocks' linear texels, or else for the atlas's own. */
WIDE_INLINE void prefetch_blocks(const sampler *from, const located *where, uint64_t blocks,
                                 bool linear)
{
    linear &= from->texels != NULL;
    const uint32_t *base = linear ? from->texels : from->atlas;
    const ptrdiff_t words = linear ? 2 : 1, first = linear ? 0 : from->first;
    const ptrdiff_t stride = words * from->stride;
    for (uint64_t left = blocks & where->windowed; left;) {
        const uint32_t *corner = base + words * (where->texel[take_lowest(&left)] - first + 3);
        for (int row = 1; row < 4; row++) __builtin_prefetch(corner + row * stride);
    }
    for (uint64_t left = blocks & ~where->windowed; left;) {
        const uint32_t *texels = where->sheet->blocks[take_lowest(&left)].first;
        for (int at = 0; at < R2D_BLOCK_PIXELS; at += R2D_BLOCK + 1) {
            __builtin_prefetch(base + words * (texels[at] - first));
            __builtin_prefetch(base + words * (texels[at] - first) + stride);
        }
    }
}

/* corners are in reading order. */
WIDE_INLINE wide filter_halves(const wide corners[4], wide fractions)
{
    wide down = wide_spread_high(fractions);
    return mix_halves(mix_halves(corners[0], corners[2], down),
                      mix_halves(corners[1], corners[3], down), wide_spread_low(fractions));
}

WIDE_INLINE colors sample(const sampler *from, const located *where, const r2d_sheet *sheet,
                          fetch how, size_t block, int at)
{
    const uint32_t *corner = from->texels + 2 * (size_t)where->texel[block];
    if (how == FETCH_FLAT)
        return (colors){wide_splat((int32_t)corner[0]), wide_splat((int32_t)corner[1])};
    const uint32_t *texels = sheet->blocks[block].first + at;
    wide red_green[4], blue_alpha[4];
#pragma GCC unroll 2
    for (int side = 0; side < 2; side++) {
#if HAS_WINDOWS
        if (how == FETCH_WINDOW) {
            if (!side) prefetch_window(corner + 2 * (where->ahead + 3), 2 * (size_t)from->stride);
            window rows = load_window(corner + 2 * side, 2 * (size_t)from->stride);
            wide places = wide_load(texels) + (wide_load(texels) & 3); /* two words a texel */
            red_green[side] = pick(&rows, places, 0), blue_alpha[side] = pick(&rows, places + 1, 0);
            red_green[side + 2] = pick(&rows, places, 1);
            blue_alpha[side + 2] = pick(&rows, places + 1, 1);
            continue;
        }
#endif
        wide pair[4];
        __asm__(""
                : "+r"(texels)); /* or the compiler keeps all the lanes' numbers for the next row */
        wide_gather_quads(from->texels + 2 * side * from->stride, texels, pair);
        red_green[2 * side] = pair[0], blue_alpha[2 * side] = pair[1];
        red_green[2 * side + 1] = pair[2], blue_alpha[2 * side + 1] = pair[3];
    }
    wide fractions = wide_load(sheet->blocks[block].second + at);
    return (colors){filter_halves(red_green, fractions), filter_halves(blue_alpha, fractions)};
}

/* The four texels of the atlas round each sample. */
WIDE_INLINE void fetch_corners(const sampler *from, const located *where, const r2d_sheet *sheet,
                               fetch how, size_t block, int at, wide corners[4])
{
    wide texels = wide_load(sheet->blocks[block].first + at);
    if (how == FETCH_EACH)
        wide_gather_squares(from->atlas, from->stride, texels - from->first, corners);
#if HAS_WINDOWS
    if (how == FETCH_WINDOW) {
        const dio_color *corner = from->atlas + (where->texel[block] - from->first);
        prefetch_window(corner + where->ahead + 4, (size_t)from->stride);
        window rows = load_window(corner, (size_t)from->stride);
        for (int i = 0; i < 4; i++) corners[i] = pick(&rows, texels + i % 2, i / 2);
    }
#else
    (void)where;
#endif
}

/* From sRGB levels in both halves to linear light: a line up to level 10, and then a quartic. It is
 * within 0.07 of a level. */
WIDE_INLINE wide decode_halves(wide_u16 levels)
{
    static const int16_t terms[] = {17150, 18424, 919, 35};
    wide x = (wide)(levels << 7 | levels >> 1), curve = (wide)((wide_i16){0} - 3773);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) curve = (wide)((wide_i16)wide_mul15(curve, x) + terms[i]);
    return wide_select((wide)((wide_i16)levels > 10), curve, (wide)(levels * 10));
}

/* Two texels side by side, as r2d_to_texel would give them. They share the vectors of green and of
 * alpha, the left one in the low half. */
typedef struct texel_pair {
    wide red_blue[2], greens, alphas;
} texel_pair;

WIDE_INLINE texel_pair decode_pair(const wide texels[2])
{
    texel_pair out;
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++)
        out.red_blue[i] = wide_mul15(decode_halves((wide_u16)(texels[i] & 0xff00ff)),
                                     (wide)((wide_u16)wide_alpha16(texels[i]) >> 1));
    wide_u16 alphas = (wide_u16)high_halves(texels[0], texels[1]) >> 8;
    out.alphas = (wide)(alphas << 7 | alphas >> 1);
    out.greens =
        wide_mul15(decode_halves((wide_u16)low_halves(texels[0], texels[1]) >> 8), out.alphas);
    return out;
}

/* As `sample`, for a level that keeps no linear texels. */
WIDE_INLINE colors sample_atlas(const sampler *from, const located *where, const r2d_sheet *sheet,
                                fetch how, size_t block, int at)
{
    wide corners[4] = {0}, red_blue, green_alpha;
    if (how == FETCH_FLAT) { /* and so opaque */
        wide color = wide_splat((int32_t)from->atlas[where->texel[block] - from->first]);
        red_blue = decode_halves((wide_u16)(color & 0xff00ff));
        green_alpha = low_halves(decode_halves((wide_u16)color >> 8), wide_splat(R2D_ONE));
    } else {
        fetch_corners(from, where, sheet, how, block, at, corners);
        texel_pair upper = decode_pair(corners), lower = decode_pair(corners + 2);
        wide fractions = wide_load(sheet->blocks[block].second + at),
             down = wide_spread_high(fractions);
        red_blue = filter_halves(
            (wide[]){upper.red_blue[0], upper.red_blue[1], lower.red_blue[0], lower.red_blue[1]},
            fractions);
        wide greens = mix_halves(upper.greens, lower.greens, down),
             alphas = mix_halves(upper.alphas, lower.alphas, down);
        green_alpha = mix_halves(low_halves(greens, alphas), high_halves(greens, alphas),
                                 wide_spread_low(fractions));
    }
    return (colors){low_halves(red_blue, green_alpha), high_halves(red_blue, green_alpha)};
}

/* Finished pixels for a smooth block. Each of the two steps rounds to a whole level. */
WIDE_INLINE wide sample_smooth(const sampler *from, const located *where, const r2d_sheet *sheet,
                               fetch how, size_t block, int at)
{
    if (how == FETCH_FLAT)
        return wide_splat((int32_t)from->atlas[where->texel[block] - from->first]);
    wide corners[4] = {0}, red_blue[4], green_alpha[4];
    fetch_corners(from, where, sheet, how, block, at, corners);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        red_blue[i] = corners[i] & 0xff00ff;
        green_alpha[i] = (wide)((wide_u16)corners[i] >> 8);
    }
    wide fractions = wide_load(sheet->blocks[block].second + at);
    return filter_halves(red_blue, fractions) |
           (wide)((wide_u16)filter_halves(green_alpha, fractions) << 8);
}

#endif
