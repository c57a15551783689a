/* The operations of wide.h in AVX-512. */
#ifndef DIO_BASE_WIDE_AVX512_H
#define DIO_BASE_WIDE_AVX512_H

#include <immintrin.h>

#define KERNEL(name) name##_avx512

WIDE_INLINE uint32_t wide_bits(wide mask)
{
    return _mm512_movepi32_mask((__m512i)mask);
}

WIDE_INLINE uint32_t wide_nonzero(wide value)
{
    return _mm512_test_epi32_mask((__m512i)value, (__m512i)value);
}

WIDE_INLINE wide wide_mask(uint32_t bits)
{
    return (wide)_mm512_movm_epi32((__mmask16)bits);
}

WIDE_INLINE wide wide_min(wide a, wide b)
{
    return (wide)_mm512_min_epi32((__m512i)a, (__m512i)b);
}

WIDE_INLINE wide wide_max(wide a, wide b)
{
    return (wide)_mm512_max_epi32((__m512i)a, (__m512i)b);
}

WIDE_INLINE wide_f wide_minf(wide_f a, wide_f b)
{
    return _mm512_min_ps(a, b);
}

WIDE_INLINE wide_f wide_maxf(wide_f a, wide_f b)
{
    return _mm512_max_ps(a, b);
}

WIDE_INLINE wide_f wide_floor(wide_f value)
{
    return _mm512_roundscale_ps(value, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
}

WIDE_INLINE wide_f wide_sqrt(wide_f value)
{
    return _mm512_sqrt_ps(value);
}

WIDE_INLINE wide wide_permute(wide value, wide lanes)
{
    return (wide)_mm512_permutexvar_epi32((__m512i)lanes, (__m512i)value);
}

WIDE_INLINE wide wide_gather(const uint32_t *base, wide index)
{
    return (wide)_mm512_i32gather_epi32((__m512i)index, base, 4);
}

WIDE_INLINE wide wide_gather2(const uint32_t *base, wide index, wide *next)
{
    __m512i low = _mm512_i32gather_epi64(_mm512_castsi512_si256((__m512i)index), base, 4);
    __m512i high = _mm512_i32gather_epi64(_mm512_extracti64x4_epi64((__m512i)index, 1), base, 4);
    *next = (wide)_mm512_permutex2var_epi32(low, (__m512i)(wide_iota() * 2 + 1), high);
    return (wide)_mm512_permutex2var_epi32(low, (__m512i)(wide_iota() * 2), high);
}

WIDE_INLINE wide wide_mul15(wide a, wide b)
{
    return (wide)_mm512_mulhrs_epi16((__m512i)a, (__m512i)b);
}

WIDE_INLINE wide wide_dot_halves(wide a, wide b)
{
    return (wide)_mm512_madd_epi16((__m512i)a, (__m512i)b);
}

WIDE_INLINE wide wide_min_halves(wide a, wide b)
{
    return (wide)_mm512_min_epi16((__m512i)a, (__m512i)b);
}

WIDE_INLINE wide wide_max_halves(wide a, wide b)
{
    return (wide)_mm512_max_epi16((__m512i)a, (__m512i)b);
}

WIDE_INLINE wide wide_add_halves(wide a, wide b)
{
    return (wide)_mm512_adds_epi16((__m512i)a, (__m512i)b);
}

WIDE_INLINE wide wide_select_sign(wide sign, wide if_negative, wide otherwise)
{
    return (wide)_mm512_mask_blend_epi32(_mm512_movepi32_mask((__m512i)sign), (__m512i)otherwise,
                                         (__m512i)if_negative);
}

/* quads[i] holds the four values of lanes i, i + 4, i + 8 and i + 12. */
WIDE_INLINE void wide_transpose(const __m512 quads[4], wide out[4])
{
    __m512 low01 = _mm512_unpacklo_ps(quads[0], quads[1]),
           low23 = _mm512_unpacklo_ps(quads[2], quads[3]);
    __m512 high01 = _mm512_unpackhi_ps(quads[0], quads[1]),
           high23 = _mm512_unpackhi_ps(quads[2], quads[3]);
    out[0] = (wide)_mm512_shuffle_ps(low01, low23, _MM_SHUFFLE(1, 0, 1, 0));
    out[1] = (wide)_mm512_shuffle_ps(low01, low23, _MM_SHUFFLE(3, 2, 3, 2));
    out[2] = (wide)_mm512_shuffle_ps(high01, high23, _MM_SHUFFLE(1, 0, 1, 0));
    out[3] = (wide)_mm512_shuffle_ps(high01, high23, _MM_SHUFFLE(3, 2, 3, 2));
}

WIDE_INLINE __m128 wide_load_square(const uint32_t *top, const uint32_t *bottom, int32_t at)
{
    return _mm_loadh_pi((__m128)_mm_loadu_si64(top + at), (const __m64 *)(bottom + at));
}

WIDE_INLINE void wide_gather_squares(const uint32_t *base, int stride, wide index, wide out[4])
{
    WIDE_SPILL(at, index);
    const uint32_t *below = base + stride;
    __m512 quads[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        __m256 low = _mm256_set_m128(wide_load_square(base, below, at[i + 4]),
                                     wide_load_square(base, below, at[i]));
        __m256 high = _mm256_set_m128(wide_load_square(base, below, at[i + 12]),
                                      wide_load_square(base, below, at[i + 8]));
        quads[i] = _mm512_insertf32x8(_mm512_castps256_ps512(low), high, 1);
    }
    wide_transpose(quads, out);
}

WIDE_INLINE void wide_gather_quads(const uint32_t *base, const uint32_t *pairs, wide out[4])
{
    const double *from = (const double *)base;
    __m512 quads[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        __m512d four =
            _mm512_castpd256_pd512(_mm256_loadu2_m128d(from + pairs[i + 4], from + pairs[i]));
        four = _mm512_insertf64x2(four, _mm_loadu_pd(from + pairs[i + 8]), 2);
        quads[i] = (__m512)_mm512_insertf64x2(four, _mm_loadu_pd(from + pairs[i + 12]), 3);
    }
    wide_transpose(quads, out);
}

WIDE_INLINE wide wide_add_bytes(wide a, wide b)
{
    return (wide)_mm512_adds_epu8((__m512i)a, (__m512i)b);
}

WIDE_INLINE wide wide_min_bytes(wide a, wide b)
{
    return (wide)_mm512_min_epu8((__m512i)a, (__m512i)b);
}

WIDE_INLINE wide wide_weigh_bytes(wide value, int16_t weights)
{
    return (wide)_mm512_maddubs_epi16((__m512i)value, _mm512_set1_epi16(weights));
}

WIDE_INLINE wide wide_join_saturated(wide low, wide high)
{
    const wide places = (wide_iota() & 3) * 0x02020202 + 0x09010800;
    return (wide)_mm512_shuffle_epi8(_mm512_packus_epi16((__m512i)low, (__m512i)high),
                                     (__m512i)places);
}

WIDE_INLINE wide wide_pick_bytes(wide value, int32_t bytes)
{
    wide places = (wide_iota() & 3) * 0x04040404 + bytes;
    return (wide)_mm512_shuffle_epi8((__m512i)value, (__m512i)places);
}

WIDE_INLINE int wide_compress(uint32_t *out, wide value, uint32_t bits)
{
    /* On AMD's CPUs, compressing straight to memory is microcoded, and the form that zeroes the
     * other lanes waits for its register's last value. */
    wide_store(out,
               (wide)_mm512_mask_compress_epi32((__m512i)value, (__mmask16)bits, (__m512i)value));
    return __builtin_popcount(bits);
}

WIDE_INLINE wide wide_expand(const uint32_t *from, uint32_t bits)
{
    __m512i zero = _mm512_setzero_si512();
    __asm__("" : "+v"(zero)); /* likewise */
    return (wide)_mm512_mask_expand_epi32(zero, (__mmask16)bits, (__m512i)wide_load(from));
}

#endif
