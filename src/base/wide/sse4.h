/* The operations of wide.h in SSE4.1. */
#ifndef DIO_BASE_WIDE_SSE4_H
#define DIO_BASE_WIDE_SSE4_H

#include <immintrin.h>

#define KERNEL(name) name##_sse4

WIDE_INLINE uint32_t wide_bits(wide mask)
{
    return (uint32_t)_mm_movemask_ps((__m128)mask);
}

WIDE_INLINE uint32_t wide_nonzero(wide value)
{
    return wide_bits(value == 0) ^ WIDE_ALL;
}

WIDE_INLINE wide wide_min(wide a, wide b)
{
    return (wide)_mm_min_epi32((__m128i)a, (__m128i)b);
}

WIDE_INLINE wide wide_max(wide a, wide b)
{
    return (wide)_mm_max_epi32((__m128i)a, (__m128i)b);
}

WIDE_INLINE wide_f wide_minf(wide_f a, wide_f b)
{
    return _mm_min_ps(a, b);
}

WIDE_INLINE wide_f wide_maxf(wide_f a, wide_f b)
{
    return _mm_max_ps(a, b);
}

WIDE_INLINE wide_f wide_floor(wide_f value)
{
    return _mm_floor_ps(value);
}

WIDE_INLINE wide_f wide_sqrt(wide_f value)
{
    return _mm_sqrt_ps(value);
}

WIDE_INLINE wide wide_permute(wide value, wide lanes)
{
    return (wide)_mm_shuffle_epi8((__m128i)value, (__m128i)(lanes * 0x04040404 + 0x03020100));
}

WIDE_INLINE wide wide_gather(const uint32_t *base, wide index)
{
    return (wide)(wide_u){base[index[0]], base[index[1]], base[index[2]], base[index[3]]};
}

WIDE_INLINE wide wide_gather2(const uint32_t *base, wide index, wide *next)
{
    __m128 low = (__m128)_mm_unpacklo_epi64(_mm_loadu_si64(base + index[0]),
                                            _mm_loadu_si64(base + index[1]));
    __m128 high = (__m128)_mm_unpacklo_epi64(_mm_loadu_si64(base + index[2]),
                                             _mm_loadu_si64(base + index[3]));
    *next = (wide)_mm_shuffle_ps(low, high, _MM_SHUFFLE(3, 1, 3, 1));
    return (wide)_mm_shuffle_ps(low, high, _MM_SHUFFLE(2, 0, 2, 0));
}

WIDE_INLINE wide wide_mul15(wide a, wide b)
{
    return (wide)_mm_mulhrs_epi16((__m128i)a, (__m128i)b);
}

WIDE_INLINE wide wide_dot_halves(wide a, wide b)
{
    return (wide)_mm_madd_epi16((__m128i)a, (__m128i)b);
}

WIDE_INLINE wide wide_min_halves(wide a, wide b)
{
    return (wide)_mm_min_epi16((__m128i)a, (__m128i)b);
}

WIDE_INLINE wide wide_max_halves(wide a, wide b)
{
    return (wide)_mm_max_epi16((__m128i)a, (__m128i)b);
}

WIDE_INLINE wide wide_add_halves(wide a, wide b)
{
    return (wide)_mm_adds_epi16((__m128i)a, (__m128i)b);
}

WIDE_INLINE wide wide_select_sign(wide sign, wide if_negative, wide otherwise)
{
    return (wide)_mm_blendv_ps((__m128)otherwise, (__m128)if_negative, (__m128)sign);
}

WIDE_INLINE void wide_gather_quads(const uint32_t *base, const uint32_t *pairs, wide out[4])
{
    const double *from = (const double *)base;
    __m128 quads[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) quads[i] = (__m128)_mm_loadu_pd(from + pairs[i]);
    __m128 low01 = _mm_unpacklo_ps(quads[0], quads[1]), low23 = _mm_unpacklo_ps(quads[2], quads[3]);
    __m128 high01 = _mm_unpackhi_ps(quads[0], quads[1]),
           high23 = _mm_unpackhi_ps(quads[2], quads[3]);
    out[0] = (wide)_mm_shuffle_ps(low01, low23, _MM_SHUFFLE(1, 0, 1, 0));
    out[1] = (wide)_mm_shuffle_ps(low01, low23, _MM_SHUFFLE(3, 2, 3, 2));
    out[2] = (wide)_mm_shuffle_ps(high01, high23, _MM_SHUFFLE(1, 0, 1, 0));
    out[3] = (wide)_mm_shuffle_ps(high01, high23, _MM_SHUFFLE(3, 2, 3, 2));
}

WIDE_INLINE wide wide_add_bytes(wide a, wide b)
{
    return (wide)_mm_adds_epu8((__m128i)a, (__m128i)b);
}

WIDE_INLINE wide wide_pick_bytes(wide value, int32_t bytes)
{
    wide places = (wide_iota() & 3) * 0x04040404 + bytes;
    return (wide)_mm_shuffle_epi8((__m128i)value, (__m128i)places);
}

#endif
