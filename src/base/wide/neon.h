/* The operations of wide.h in NEON. */
#ifndef DIO_BASE_WIDE_NEON_H
#define DIO_BASE_WIDE_NEON_H

#include <arm_neon.h>

#define KERNEL(name) name##_neon

WIDE_INLINE uint32_t wide_bits(wide mask)
{
    const wide lane = {1, 2, 4, 8};
    return (uint32_t)vaddvq_s32((int32x4_t)((mask >> 31) & lane));
}

WIDE_INLINE uint32_t wide_nonzero(wide value)
{
    return wide_bits(value != 0);
}

WIDE_INLINE wide wide_min(wide a, wide b)
{
    return (wide)vminq_s32((int32x4_t)a, (int32x4_t)b);
}

WIDE_INLINE wide wide_max(wide a, wide b)
{
    return (wide)vmaxq_s32((int32x4_t)a, (int32x4_t)b);
}

WIDE_INLINE wide_f wide_minf(wide_f a, wide_f b)
{
    return (wide_f)wide_select(a < b, (wide)a, (wide)b); /* fmin differs on signed zeros */
}

WIDE_INLINE wide_f wide_maxf(wide_f a, wide_f b)
{
    return (wide_f)wide_select(a > b, (wide)a, (wide)b);
}

WIDE_INLINE wide_f wide_floor(wide_f value)
{
    return (wide_f)vrndmq_f32((float32x4_t)value);
}

WIDE_INLINE wide_f wide_sqrt(wide_f value)
{
    return (wide_f)vsqrtq_f32((float32x4_t)value);
}

WIDE_INLINE wide wide_permute(wide value, wide lanes)
{
    return (wide)vqtbl1q_u8((uint8x16_t)value, (uint8x16_t)(lanes * 0x04040404 + 0x03020100));
}

WIDE_INLINE wide wide_gather(const uint32_t *base, wide index)
{
    return (wide)(wide_u){base[index[0]], base[index[1]], base[index[2]], base[index[3]]};
}

WIDE_INLINE wide wide_gather2(const uint32_t *base, wide index, wide *next)
{
    uint32x4_t low = vcombine_u32(vld1_u32(base + index[0]), vld1_u32(base + index[1]));
    uint32x4_t high = vcombine_u32(vld1_u32(base + index[2]), vld1_u32(base + index[3]));
    *next = (wide)vuzp2q_u32(low, high);
    return (wide)vuzp1q_u32(low, high);
}

WIDE_INLINE wide wide_mul15(wide a, wide b)
{
    return (wide)vqrdmulhq_s16((int16x8_t)a, (int16x8_t)b);
}

WIDE_INLINE wide wide_dot_halves(wide a, wide b)
{
    int16x8_t x = (int16x8_t)a, y = (int16x8_t)b;
    return (wide)vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y));
}

WIDE_INLINE wide wide_min_halves(wide a, wide b)
{
    return (wide)vminq_s16((int16x8_t)a, (int16x8_t)b);
}

WIDE_INLINE wide wide_max_halves(wide a, wide b)
{
    return (wide)vmaxq_s16((int16x8_t)a, (int16x8_t)b);
}

WIDE_INLINE wide wide_add_halves(wide a, wide b)
{
    return (wide)vqaddq_s16((int16x8_t)a, (int16x8_t)b);
}

WIDE_INLINE wide wide_select_sign(wide sign, wide if_negative, wide otherwise)
{
    return wide_select(sign >> 31, if_negative, otherwise);
}

WIDE_INLINE void wide_gather_quads(const uint32_t *base, const uint32_t *pairs, wide out[4])
{
    uint32x4_t quads[4];
    for (int i = 0; i < 4; i++) quads[i] = vld1q_u32(base + 2 * (uint64_t)pairs[i]);
    uint32x4x2_t even = vzipq_u32(quads[0], quads[2]), odd = vzipq_u32(quads[1], quads[3]);
    out[0] = (wide)vzip1q_u32(even.val[0], odd.val[0]);
    out[1] = (wide)vzip2q_u32(even.val[0], odd.val[0]);
    out[2] = (wide)vzip1q_u32(even.val[1], odd.val[1]);
    out[3] = (wide)vzip2q_u32(even.val[1], odd.val[1]);
}

WIDE_INLINE wide wide_add_bytes(wide a, wide b)
{
    return (wide)vqaddq_u8((uint8x16_t)a, (uint8x16_t)b);
}

WIDE_INLINE wide wide_pick_bytes(wide value, int32_t bytes)
{
    wide places = wide_iota() * 0x04040404 + bytes;
    return (wide)vqtbl1q_u8((uint8x16_t)value, (uint8x16_t)places);
}

#endif
