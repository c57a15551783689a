/* The tile kernel's last step: from linear light to 8-bit sRGB. */
#ifndef DIO_REAL2D_ENCODE_H
#define DIO_REAL2D_ENCODE_H

#include "real2d/blocks.h"

#include <string.h>

/* From 0...R2D_ONE to 0...255, plus `rounding`. The curve is a minimax quartic in the square root,
 * within 0.2 of the true one: close enough that every 8-bit colour comes back as it went in. */
WIDE_INLINE wide_f to_srgb(wide_f linear, float rounding)
{
    wide_f root = wide_sqrt(linear);
    wide_f even = (linear * -7.35346947e-8F - 7.35428522e-3F) * linear + (rounding - 9.43754102F);
    wide_f curve = even + (linear * 3.62395510e-5F + 2.03974660F) * root;
    wide_f toe = linear * (12.92F * 255 / R2D_ONE) + rounding;
    return (wide_f)wide_select_sign((wide)(linear - 0.0031308F * R2D_ONE), (wide)toe, (wide)curve);
}

WIDE_INLINE wide encode_opaque(colors in)
{
    wide red = wide_to_int(to_srgb(wide_to_float(in.red_green & 0xffff), 0.5F));
    wide green = wide_to_int(to_srgb(wide_to_float(in.red_green >> 16), 0.5F));
    wide blue = wide_to_int(to_srgb(wide_to_float(in.blue_alpha & 0xffff), 0.5F));
    return red | green << 8 | blue << 16 | -0x1000000;
}

WIDE_INLINE wide encode_channel(wide linear, wide_f unmultiply, wide_f remultiply)
{
    wide_f straight = wide_minf(wide_to_float(linear) * unmultiply, wide_splatf(R2D_ONE));
    return wide_to_int(to_srgb(straight, 0) * remultiply + 0.5F);
}

WIDE_INLINE wide encode_translucent(colors in, bool premultiplied)
{
    wide_f alpha = wide_to_float(in.blue_alpha >> 16);
    wide level = wide_to_int(alpha * (255.0F / R2D_ONE) + 0.5F);
    wide_f unmultiply = (float)R2D_ONE / wide_maxf(alpha, wide_splatf(1));
    wide_f remultiply = premultiplied ? wide_to_float(level) * (1.0F / 255)
                                      : wide_to_float(wide_min(level, wide_splat(1)));
    return encode_channel(in.red_green & 0xffff, unmultiply, remultiply) |
           encode_channel(in.red_green >> 16, unmultiply, remultiply) << 8 |
           encode_channel(in.blue_alpha & 0xffff, unmultiply, remultiply) << 16 |
           (wide)((wide_u)level << 24);
}

/* Stores a vector of a block's pixels into the rows of a tile. */
WIDE_INLINE void store_rows(uint32_t *tile, int block, int at, wide pixels)
{
    enum { RUN = LANES < R2D_BLOCK ? LANES : R2D_BLOCK };
    typedef uint32_t pixel_run __attribute__((vector_size(RUN * 4)));
    uint32_t *corner =
        tile + (block / TILE_SIDE_BLOCKS * R2D_TILE + block % TILE_SIDE_BLOCKS) * R2D_BLOCK;
    union {
        wide whole;
        pixel_run run[LANES / RUN];
    } split = {pixels};
#pragma GCC unroll 4
    for (int i = 0; i < LANES; i += RUN)
        memcpy(corner + (at + i) / R2D_BLOCK * R2D_TILE + (at + i) % R2D_BLOCK, &split.run[i / RUN],
               RUN * sizeof *tile);
}

/* picture[n] is block n, if it is among the inked. Blocks neither inked nor empty are left. */
static void encode_tile(const r2d_block *const *picture, uint64_t inked, uint64_t opaque,
                        uint64_t empty, bool premultiplied, uint32_t *tile)
{
    if (empty == ALL_BLOCKS) {
        for (int at = 0; at < R2D_TILE * R2D_TILE; at += LANES)
            wide_store(tile + at, wide_splat(0));
        return;
    }
    while (empty) {
        int block = take_lowest(&empty);
        EACH_VECTOR(at) store_rows(tile, block, at, wide_splat(0));
    }
    for (uint64_t left = inked & opaque; left;) {
        int block = take_lowest(&left);
        EACH_VECTOR(at)
        store_rows(tile, block, at, encode_opaque(load_colors(picture[block], at)));
    }
    for (uint64_t left = inked & ~opaque; left;) {
        int block = take_lowest(&left);
        EACH_VECTOR(at)
        store_rows(tile, block, at,
                   encode_translucent(load_colors(picture[block], at), premultiplied));
    }
}

#endif
