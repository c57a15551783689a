/* The operations of wide.h in WebAssembly's SIMD. A relaxed instruction differs between CPUs only
 * on values that wide.h rules out. */
#ifndef DIO_BASE_WIDE_WASM_H
#define DIO_BASE_WIDE_WASM_H

#include <wasm_simd128.h>

#define KERNEL(name) name##_wasm

WIDE_INLINE uint32_t wide_bits(wide mask)
{
    return wasm_i32x4_bitmask(mask);
}

WIDE_INLINE uint32_t wide_nonzero(wide value)
{
    return wide_bits(value == 0) ^ WIDE_ALL;
}

WIDE_INLINE wide wide_min(wide a, wide b)
{
    return wasm_i32x4_min(a, b);
}

WIDE_INLINE wide wide_max(wide a, wide b)
{
    return wasm_i32x4_max(a, b);
}

/* With the operands in this order, these two are one instruction on x86. */
WIDE_INLINE wide_f wide_minf(wide_f a, wide_f b)
{
    return (wide_f)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
}

WIDE_INLINE wide_f wide_maxf(wide_f a, wide_f b)
{
    return (wide_f)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
}

WIDE_INLINE wide_f wide_floor(wide_f value)
{
    return (wide_f)wasm_f32x4_floor((v128_t)value);
}

WIDE_INLINE wide_f wide_sqrt(wide_f value)
{
    return (wide_f)wasm_f32x4_sqrt((v128_t)value);
}

WIDE_INLINE wide wide_permute(wide value, wide lanes)
{
    return wasm_i8x16_relaxed_swizzle(value, lanes * 0x04040404 + 0x03020100);
}

WIDE_INLINE wide wide_gather(const uint32_t *base, wide index)
{
    wide out = wasm_v128_load32_zero(base + index[0]);
    out = wasm_v128_load32_lane(base + index[1], out, 1);
    out = wasm_v128_load32_lane(base + index[2], out, 2);
    return wasm_v128_load32_lane(base + index[3], out, 3);
}

WIDE_INLINE wide wide_gather2(const uint32_t *base, wide index, wide *next)
{
    wide low = wasm_v128_load64_lane(base + index[1], wasm_v128_load64_zero(base + index[0]), 1);
    wide high = wasm_v128_load64_lane(base + index[3], wasm_v128_load64_zero(base + index[2]), 1);
    *next = wasm_i32x4_shuffle(low, high, 1, 3, 5, 7);
    return wasm_i32x4_shuffle(low, high, 0, 2, 4, 6);
}

WIDE_INLINE wide wide_mul15(wide a, wide b)
{
    return wasm_i16x8_relaxed_q15mulr(a, b);
}

WIDE_INLINE wide wide_dot_halves(wide a, wide b)
{
    return wasm_i32x4_dot_i16x8(a, b);
}

WIDE_INLINE wide wide_min_halves(wide a, wide b)
{
    return wasm_i16x8_min(a, b);
}

WIDE_INLINE wide wide_max_halves(wide a, wide b)
{
    return wasm_i16x8_max(a, b);
}

WIDE_INLINE wide wide_add_halves(wide a, wide b)
{
    return wasm_i16x8_add_sat(a, b);
}

WIDE_INLINE wide wide_select_sign(wide sign, wide if_negative, wide otherwise)
{
    return wasm_i32x4_relaxed_laneselect(if_negative, otherwise, sign >> 31);
}

WIDE_INLINE void wide_gather_quads(const uint32_t *base, const uint32_t *pairs, wide out[4])
{
    wide quads[4];
    for (int i = 0; i < 4; i++) quads[i] = wide_load(base + 2 * pairs[i]);
    wide low01 = wasm_i32x4_shuffle(quads[0], quads[1], 0, 4, 1, 5);
    wide low23 = wasm_i32x4_shuffle(quads[2], quads[3], 0, 4, 1, 5);
    wide high01 = wasm_i32x4_shuffle(quads[0], quads[1], 2, 6, 3, 7);
    wide high23 = wasm_i32x4_shuffle(quads[2], quads[3], 2, 6, 3, 7);
    out[0] = wasm_i64x2_shuffle(low01, low23, 0, 2);
    out[1] = wasm_i64x2_shuffle(low01, low23, 1, 3);
    out[2] = wasm_i64x2_shuffle(high01, high23, 0, 2);
    out[3] = wasm_i64x2_shuffle(high01, high23, 1, 3);
}

WIDE_INLINE wide wide_add_bytes(wide a, wide b)
{
    return wasm_u8x16_add_sat(a, b);
}

WIDE_INLINE wide wide_pick_bytes(wide value, int32_t bytes)
{
    return wasm_i8x16_relaxed_swizzle(value, (wide){0, 0x04040404, 0x08080808, 0x0c0c0c0c} + bytes);
}

#endif
