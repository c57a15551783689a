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

/* Finished pixels, block by block. */
typedef struct tile_pixels {
    _Alignas(64) uint32_t blocks[R2D_TILE_BLOCKS][R2D_BLOCK_PIXELS];
} tile_pixels;

/* A tile asks for its share of the next row of tiles in the target, a line for each block as that
 * is finished. Asked for all at once, the lines would stall everything else. */
WIDE_INLINE void prefetch_share(const uint32_t *share, size_t block)
{
    __builtin_prefetch(share + block * R2D_BLOCK_PIXELS, 0, 2);
}

/* picture[n] is block n, if it is among the inked. */
static void encode_tile(const r2d_block *const *picture, uint64_t inked, uint64_t opaque,
                        bool premultiplied, const uint32_t *share, tile_pixels *out)
{
    for (uint64_t left = inked & opaque; left;) {
        size_t block = take_lowest(&left);
        prefetch_share(share, block);
        EACH_VECTOR(at)
        wide_store(out->blocks[block] + at, encode_opaque(load_colors(picture[block], at)));
    }
    for (uint64_t left = inked & ~opaque; left;) {
        size_t block = take_lowest(&left);
        prefetch_share(share, block);
        EACH_VECTOR(at)
        wide_store(out->blocks[block] + at,
                   encode_translucent(load_colors(picture[block], at), premultiplied));
    }
}

/* Writes four blocks side by side, as rows. */
WIDE_INLINE void write_blocks(const uint32_t *const blocks[4], uint32_t *out, size_t stride)
{
#if defined(DIO_ISA_AVX512)
    __m512i in[4];
    for (int i = 0; i < 4; i++) in[i] = (__m512i)wide_load(blocks[i]);
    __m512i upper[2] = {_mm512_shuffle_i32x4(in[0], in[1], 0x44),
                        _mm512_shuffle_i32x4(in[2], in[3], 0x44)};
    __m512i lower[2] = {_mm512_shuffle_i32x4(in[0], in[1], 0xee),
                        _mm512_shuffle_i32x4(in[2], in[3], 0xee)};
    wide_store(out, (wide)_mm512_shuffle_i32x4(upper[0], upper[1], 0x88));
    wide_store(out + stride, (wide)_mm512_shuffle_i32x4(upper[0], upper[1], 0xdd));
    wide_store(out + 2 * stride, (wide)_mm512_shuffle_i32x4(lower[0], lower[1], 0x88));
    wide_store(out + 3 * stride, (wide)_mm512_shuffle_i32x4(lower[0], lower[1], 0xdd));
#elif defined(DIO_ISA_AVX2)
    for (int at = 0; at < R2D_BLOCK_PIXELS; at += LANES, out += 2 * stride)
        for (int i = 0; i < 4; i += 2) {
            __m256i left = (__m256i)wide_load(blocks[i] + at),
                    right = (__m256i)wide_load(blocks[i + 1] + at);
            wide_store(out + i * R2D_BLOCK, (wide)_mm256_permute2x128_si256(left, right, 0x20));
            wide_store(out + stride + i * R2D_BLOCK,
                       (wide)_mm256_permute2x128_si256(left, right, 0x31));
        }
#else
    for (int row = 0; row < R2D_BLOCK; row++, out += stride)
        for (int i = 0; i < 4; i++)
            memcpy(out + i * R2D_BLOCK, blocks[i] + row * R2D_BLOCK, R2D_BLOCK * sizeof *out);
#endif
}

/* Writes a whole tile as rows. Blocks that are not `filled` are transparent. */
static void write_tile(const tile_pixels *from, uint64_t filled, uint32_t *out, size_t stride)
{
    static const _Alignas(64) uint32_t clear[R2D_BLOCK_PIXELS];
    if (!filled) {
        for (int row = 0; row < R2D_TILE; row++, out += stride)
            for (int at = 0; at < R2D_TILE; at += LANES) wide_store(out + at, wide_splat(0));
        return;
    }
    for (int first = 0; first < R2D_TILE_BLOCKS; first += 4, filled >>= 4) {
        const uint32_t *blocks[4];
        for (int i = 0; i < 4; i++) blocks[i] = filled >> i & 1 ? from->blocks[first + i] : clear;
        write_blocks(blocks,
                     out +
                         (first / TILE_SIDE_BLOCKS * stride + first % TILE_SIDE_BLOCKS) * R2D_BLOCK,
                     stride);
    }
}

#endif
