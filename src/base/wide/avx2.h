/* The operations of wide.h in AVX2. */
#ifndef DIO_BASE_WIDE_AVX2_H
#define DIO_BASE_WIDE_AVX2_H

#include <immintrin.h>

#define KERNEL(name) name##_avx2

/* For each byte, the positions of its set bits, a byte each, lowest first. */
extern const uint64_t dio_wide_set_bits[256];
/* For each byte, a byte for each bit: how many set bits are below it, or negative if it is clear.
 */
extern const uint64_t dio_wide_bit_ranks[256];

WIDE_INLINE uint32_t wide_bits(wide mask)
{
    return (uint32_t)_mm256_movemask_ps((__m256)mask);
}

WIDE_INLINE uint32_t wide_nonzero(wide value)
{
    return wide_bits(value == 0) ^ WIDE_ALL;
}

WIDE_INLINE wide wide_mask(uint32_t bits)
{
    const wide lane = {1, 2, 4, 8, 16, 32, 64, 128};
    return (wide_splat((int32_t)bits) & lane) == lane;
}

WIDE_INLINE wide wide_min(wide a, wide b)
{
    return (wide)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

WIDE_INLINE wide wide_max(wide a, wide b)
{
    return (wide)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

WIDE_INLINE wide_f wide_minf(wide_f a, wide_f b)
{
    return _mm256_min_ps(a, b);
}

WIDE_INLINE wide_f wide_maxf(wide_f a, wide_f b)
{
    return _mm256_max_ps(a, b);
}

WIDE_INLINE wide_f wide_floor(wide_f value)
{
    return _mm256_floor_ps(value);
}

WIDE_INLINE wide_f wide_sqrt(wide_f value)
{
    return _mm256_sqrt_ps(value);
}

WIDE_INLINE wide wide_permute(wide value, wide lanes)
{
    return (wide)_mm256_permutevar8x32_epi32((__m256i)value, (__m256i)lanes);
}

WIDE_INLINE wide wide_gather(const uint32_t *base, wide index)
{
    WIDE_SPILL(at, index);
    __m256i two[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        two[i] = _mm256_blend_epi32(_mm256_set1_epi32((int)base[at[2 * i]]),
                                    _mm256_set1_epi32((int)base[at[2 * i + 1]]), 0xaa);
    return (wide)_mm256_blend_epi32(_mm256_blend_epi32(two[0], two[1], 0x0c),
                                    _mm256_blend_epi32(two[2], two[3], 0xc0), 0xf0);
}

/* The pairs of values at indices 0, 1, 4 and 5. */
WIDE_INLINE __m256 wide_load_pairs(const uint32_t *base, const int32_t *at)
{
    __m256i pair[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        pair[i] = _mm256_broadcastq_epi64(_mm_loadu_si64(base + at[i + (i & 2)]));
    return (__m256)_mm256_blend_epi32(_mm256_blend_epi32(pair[0], pair[1], 0x0c),
                                      _mm256_blend_epi32(pair[2], pair[3], 0xc0), 0xf0);
}

WIDE_INLINE wide wide_gather_spilled(const uint32_t *base, const int32_t *at, wide *next)
{
    __m256 low = wide_load_pairs(base, at), high = wide_load_pairs(base, at + 2);
    *next = (wide)_mm256_shuffle_ps(low, high, _MM_SHUFFLE(3, 1, 3, 1));
    return (wide)_mm256_shuffle_ps(low, high, _MM_SHUFFLE(2, 0, 2, 0));
}

WIDE_INLINE wide wide_gather2(const uint32_t *base, wide index, wide *next)
{
    WIDE_SPILL(at, index);
    return wide_gather_spilled(base, at, next);
}

WIDE_INLINE void wide_gather_squares(const uint32_t *base, int stride, wide index, wide out[4])
{
    WIDE_SPILL(at, index);
    out[0] = wide_gather_spilled(base, at, &out[1]);
    out[2] = wide_gather_spilled(base + stride, at, &out[3]);
}

WIDE_INLINE wide wide_mul15(wide a, wide b)
{
    return (wide)_mm256_mulhrs_epi16((__m256i)a, (__m256i)b);
}

WIDE_INLINE wide wide_dot_halves(wide a, wide b)
{
    return (wide)_mm256_madd_epi16((__m256i)a, (__m256i)b);
}

WIDE_INLINE wide wide_min_halves(wide a, wide b)
{
    return (wide)_mm256_min_epi16((__m256i)a, (__m256i)b);
}

WIDE_INLINE wide wide_max_halves(wide a, wide b)
{
    return (wide)_mm256_max_epi16((__m256i)a, (__m256i)b);
}

WIDE_INLINE wide wide_add_halves(wide a, wide b)
{
    return (wide)_mm256_adds_epi16((__m256i)a, (__m256i)b);
}

WIDE_INLINE wide wide_select_sign(wide sign, wide if_negative, wide otherwise)
{
    return (wide)_mm256_blendv_ps((__m256)otherwise, (__m256)if_negative, (__m256)sign);
}

WIDE_INLINE void wide_gather_quads(const uint32_t *base, const uint32_t *pairs, wide out[4])
{
    const double *from = (const double *)base;
    __m256 quads[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        quads[i] = (__m256)_mm256_loadu2_m128d(from + pairs[i + 4], from + pairs[i]);
    __m256 low01 = _mm256_unpacklo_ps(quads[0], quads[1]),
           low23 = _mm256_unpacklo_ps(quads[2], quads[3]);
    __m256 high01 = _mm256_unpackhi_ps(quads[0], quads[1]),
           high23 = _mm256_unpackhi_ps(quads[2], quads[3]);
    out[0] = (wide)_mm256_shuffle_ps(low01, low23, _MM_SHUFFLE(1, 0, 1, 0));
    out[1] = (wide)_mm256_shuffle_ps(low01, low23, _MM_SHUFFLE(3, 2, 3, 2));
    out[2] = (wide)_mm256_shuffle_ps(high01, high23, _MM_SHUFFLE(1, 0, 1, 0));
    out[3] = (wide)_mm256_shuffle_ps(high01, high23, _MM_SHUFFLE(3, 2, 3, 2));
}

WIDE_INLINE wide wide_add_bytes(wide a, wide b)
{
    return (wide)_mm256_adds_epu8((__m256i)a, (__m256i)b);
}

WIDE_INLINE wide wide_min_bytes(wide a, wide b)
{
    return (wide)_mm256_min_epu8((__m256i)a, (__m256i)b);
}

WIDE_INLINE wide wide_weigh_bytes(wide value, int16_t weights)
{
    return (wide)_mm256_maddubs_epi16((__m256i)value, _mm256_set1_epi16(weights));
}

WIDE_INLINE wide wide_join_saturated(wide low, wide high)
{
    const wide places = (wide_iota() & 3) * 0x02020202 + 0x09010800;
    return (wide)_mm256_shuffle_epi8(_mm256_packus_epi16((__m256i)low, (__m256i)high),
                                     (__m256i)places);
}

WIDE_INLINE wide wide_pick_bytes(wide value, int32_t bytes)
{
    wide places = (wide_iota() & 3) * 0x04040404 + bytes;
    return (wide)_mm256_shuffle_epi8((__m256i)value, (__m256i)places);
}

WIDE_INLINE int wide_compress(uint32_t *out, wide value, uint32_t bits)
{
    __m256i order = _mm256_cvtepu8_epi32(_mm_loadu_si64(&dio_wide_set_bits[bits]));
    wide_store(out, (wide)_mm256_permutevar8x32_epi32((__m256i)value, order));
    return __builtin_popcount(bits);
}

WIDE_INLINE wide wide_expand(const uint32_t *from, uint32_t bits)
{
    __m256i order = _mm256_cvtepi8_epi32(_mm_loadu_si64(&dio_wide_bit_ranks[bits]));
    return (wide)_mm256_permutevar8x32_epi32((__m256i)wide_load(from), order) & ((wide)order >= 0);
}

#endif
