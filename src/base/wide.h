/* Vectors of LANES 32-bit values, for kernels that dio_add_kernels compiles once for each
 * instruction set. Arithmetic, shifts and comparisons use C's operators; a comparison gives -1 or
 * 0 in each lane. Every operation here gives the same bits at every level.
 *
 * Each instruction set's header defines LANES, KERNEL(name), and:
 *   wide_bits(mask)                  the lanes' top bits, lane 0 lowest
 *   wide_nonzero(v)                  a bit for each lane that is not 0
 *   wide_mask(bits)                  the reverse of wide_bits; bits above LANES are ignored
 *   wide_min, _max, _minf, _maxf     never to be given a NaN
 *   wide_floor, wide_sqrt
 *   wide_permute(v, lanes)           v[lanes], each from 0 to LANES - 1
 *   wide_gather(base, index)         base[index]
 *   wide_gather2(base, index, next)  the same, and base[index + 1] in *next
 *   wide_mul15(a, b)                 (a * b + 0x4000) >> 15 in each signed half; a is not -32768
 *   wide_dot_halves(a, b)            the products of the signed halves, added modulo 2^32
 *   wide_min_halves, _max_halves     the lesser or the greater of each signed half
 *   wide_add_halves(a, b)            each half's sum, stopping at 32767; none is above that
 *   wide_select_sign(sign, a, b)     a where sign is negative, else b
 *   wide_gather_quads(base, at, out) out[k] is base[2 * at[lane] + k], for k from 0 to 3
 *   wide_add_bytes(a, b)             each byte's sum, stopping at 255
 *   wide_pick_bytes(v, bytes)        only with 4 lanes or more: in each, the bytes of those numbers
 *   wide_compress(out, v, bits)      stores the chosen lanes side by side, spoiling up to LANES
 *                                    values at out, and returns how many were chosen
 * and only with 8 lanes or more:
 *   wide_expand(from, bits)          the reverse of that, with 0 in the rest
 *   wide_min_bytes(a, b)             the lesser of each byte
 *   wide_weigh_bytes(v, weights)     in each half, its two bytes times those of the weights, added
 *   wide_join_saturated(low, high)   in each half, a byte from each, stopping at 0 and 255 */
#ifndef DIO_BASE_WIDE_H
#define DIO_BASE_WIDE_H

#include <stddef.h>
#include <stdint.h>

#if defined(DIO_ISA_AVX512)
#define LANES 16
#elif defined(DIO_ISA_AVX2)
#define LANES 8
#elif defined(DIO_ISA_SSE4) || defined(DIO_ISA_NEON) || defined(DIO_ISA_WASM)
#define LANES 4
#else
#define LANES 1
#endif

#define WIDE_INLINE static inline __attribute__((always_inline))
#define WIDE_ALL ((1U << LANES) - 1)

typedef int32_t wide __attribute__((vector_size(LANES * 4)));
typedef uint32_t wide_u __attribute__((vector_size(LANES * 4)));
typedef float wide_f __attribute__((vector_size(LANES * 4)));
typedef int16_t wide_i16 __attribute__((vector_size(LANES * 4)));
typedef uint16_t wide_u16 __attribute__((vector_size(LANES * 4)));
typedef int32_t wide_unaligned __attribute__((vector_size(LANES * 4), aligned(1), may_alias));

WIDE_INLINE wide wide_load(const void *from)
{
    return *(const wide_unaligned *)from;
}

WIDE_INLINE void wide_store(void *to, wide value)
{
    *(wide_unaligned *)to = value;
}

WIDE_INLINE wide wide_splat(int32_t value)
{
    return (wide){0} + value;
}

WIDE_INLINE wide_f wide_splatf(float value)
{
    return value - (wide_f){0};
}

/* 0, 1, 2... */
WIDE_INLINE wide wide_iota(void)
{
    static const int32_t counting[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return wide_load(counting);
}

WIDE_INLINE wide_f wide_to_float(wide value)
{
    return __builtin_convertvector(value, wide_f);
}

/* Rounds towards zero. The value must fit: CPUs differ on those that do not. */
WIDE_INLINE wide wide_to_int(wide_f value)
{
#if defined(DIO_ISA_WASM)
    return __builtin_wasm_relaxed_trunc_s_i32x4_f32x4(value);
#else
    return __builtin_convertvector(value, wide);
#endif
}

WIDE_INLINE wide wide_select(wide mask, wide if_set, wide if_clear)
{
    return (if_set & mask) | (if_clear & ~mask);
}

/* A vector's lanes, in memory. Gather instructions are microcoded on many CPUs, and plain loads
 * beat them, but only if the compiler is kept from picking each index out of the register. */
#define WIDE_SPILL(lanes, value)                                                                   \
    int32_t lanes[LANES];                                                                          \
    wide_store(lanes, value);                                                                      \
    __asm__("" : "+m"(lanes))

#if defined(DIO_ISA_AVX512)
#include "base/wide/avx512.h"
#elif defined(DIO_ISA_AVX2)
#include "base/wide/avx2.h"
#elif defined(DIO_ISA_SSE4)
#include "base/wide/sse4.h"
#elif defined(DIO_ISA_NEON)
#include "base/wide/neon.h"
#elif defined(DIO_ISA_WASM)
#include "base/wide/wasm.h"
#else
#include "base/wide/scalar.h"
#endif

#if LANES == 4
WIDE_INLINE wide wide_mask(uint32_t bits)
{
    static const wide masks[16] = {
        {0, 0, 0, 0},   {-1, 0, 0, 0},   {0, -1, 0, 0},   {-1, -1, 0, 0},
        {0, 0, -1, 0},  {-1, 0, -1, 0},  {0, -1, -1, 0},  {-1, -1, -1, 0},
        {0, 0, 0, -1},  {-1, 0, 0, -1},  {0, -1, 0, -1},  {-1, -1, 0, -1},
        {0, 0, -1, -1}, {-1, 0, -1, -1}, {0, -1, -1, -1}, {-1, -1, -1, -1}};
    return masks[bits & 15];
}

WIDE_INLINE int wide_compress(uint32_t *out, wide value, uint32_t bits)
{
    static const wide chosen[16] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                    {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                    {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    wide_store(out, wide_permute(value, chosen[bits & 15]));
    return (int)(UINT64_C(0x4332322132212110) >> (bits & 15) * 4 & 15);
}
#endif

/* These three copy a part of each lane over all of it: its top byte, or one of its halves. */
#if LANES > 1
#define WIDE_SPREAD(value, bytes, part, copies) wide_pick_bytes(value, bytes)
#else
#define WIDE_SPREAD(value, bytes, part, copies) ((wide)((part) * (copies)))
#endif

WIDE_INLINE wide wide_alpha16(wide pixels)
{
    return WIDE_SPREAD(pixels, 0x03030303, (wide_u)pixels >> 24, 0x01010101);
}

WIDE_INLINE wide wide_spread_high(wide halves)
{
    return WIDE_SPREAD(halves, 0x03020302, (wide_u)halves >> 16, 0x10001);
}

WIDE_INLINE wide wide_spread_low(wide halves)
{
    return WIDE_SPREAD(halves, 0x01000100, (wide_u)halves & 0xffff, 0x10001);
}

#if LANES < 8
/* The two by two values from base[index], row by row. */
WIDE_INLINE void wide_gather_squares(const uint32_t *base, int stride, wide index, wide out[4])
{
    out[0] = wide_gather2(base, index, &out[1]);
    out[2] = wide_gather2(base + stride, index, &out[3]);
}
#endif

/* For a value that is used twice. Compilers would load it twice, across two cache lines each time.
 */
WIDE_INLINE wide wide_load_once(const void *from)
{
    wide value = wide_load(from);
#if LANES >= 8
    __asm__("" : "+v"(value));
#endif
    return value;
}

/* wide_load(from) & wide_mask(bits). */
WIDE_INLINE wide wide_load_some(const void *from, uint32_t bits)
{
#if defined(DIO_ISA_AVX512)
    return (wide)_mm512_maskz_loadu_epi32((__mmask16)bits, from);
#else
    return wide_load(from) & wide_mask(bits);
#endif
}

/* Each shifts by up to 32. */
WIDE_INLINE wide_u wide_shift_up(wide_u bits, unsigned shift)
{
#if defined(DIO_ISA_AVX512)
    return (wide_u)_mm512_sllv_epi32((__m512i)bits, _mm512_set1_epi32((int)shift));
#elif defined(DIO_ISA_AVX2)
    return (wide_u)_mm256_sllv_epi32((__m256i)bits, _mm256_set1_epi32((int)shift));
#else
    return bits << shift / 2 << (shift + 1) / 2;
#endif
}

WIDE_INLINE wide_u wide_shift_down(wide_u bits, unsigned shift)
{
#if defined(DIO_ISA_AVX512)
    return (wide_u)_mm512_srlv_epi32((__m512i)bits, _mm512_set1_epi32((int)shift));
#elif defined(DIO_ISA_AVX2)
    return (wide_u)_mm256_srlv_epi32((__m256i)bits, _mm256_set1_epi32((int)shift));
#else
    return bits >> shift / 2 >> (shift + 1) / 2;
#endif
}

/* The 32 bits from bit `shift` on, which is under 32, of each lane of high << 32 | low. */
WIDE_INLINE wide_u wide_funnel(wide_u low, wide_u high, unsigned shift)
{
    return (LANES < 8 ? low >> shift : wide_shift_down(low, shift)) |
           wide_shift_up(high, 32 - shift);
}

/* 1 << places, which are from 0 to 31. Vectors that cannot shift each lane by its own count can
 * still raise 2 to it. */
WIDE_INLINE wide wide_bit(wide places)
{
#if LANES == 4
    return (wide) - (wide_u)wide_to_int(-(wide_f)((places + 127) << 23));
#else
    return (wide)((wide_u)wide_splat(1) << (wide_u)places);
#endif
}

/* The bits that are set in any lane. */
WIDE_INLINE uint32_t wide_union(wide bits)
{
#if defined(DIO_ISA_AVX512)
    return (uint32_t)_mm512_reduce_or_epi32((__m512i)bits);
#else
    int32_t any = 0;
    for (int i = 0; i < LANES; i++) any |= bits[i];
    return (uint32_t)any;
#endif
}

/* wide_bits(a <= b), which AVX-512 has in one instruction that compilers do not find. */
WIDE_INLINE uint32_t wide_bits_at_most(wide_f a, wide_f b)
{
#if defined(DIO_ISA_AVX512)
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
#else
    return wide_bits(a <= b);
#endif
}

/* Stores past the caches, to an aligned address, and so need not fetch the line first. Other
 * threads may read it only after wide_stream_end. */
WIDE_INLINE void wide_stream(void *to, wide value)
{
#if defined(DIO_ISA_AVX512)
    _mm512_stream_si512(to, (__m512i)value);
#elif defined(DIO_ISA_AVX2)
    _mm256_stream_si256(to, (__m256i)value);
#else
    wide_store(to, value);
#endif
}

/* For thousands of values, which x86 can then write without fetching their lines. */
WIDE_INLINE void wide_fill_many(uint32_t *to, uint32_t value, size_t count)
{
#if LANES >= 8
    __asm__ volatile("rep stosl" : "+D"(to), "+c"(count) : "a"(value) : "memory");
#else
    for (size_t i = 0; i < count; i++) to[i] = value;
#endif
}

WIDE_INLINE void wide_stream_end(void)
{
#if LANES >= 8
    _mm_sfence();
#endif
}

/* Against a limit that is not negative, floats compare as integers do. AMD's CPUs do that in any of
 * four pipes, where floats wait for the two that also add. */
WIDE_INLINE wide_f wide_at_least(wide_f value, float limit)
{
    return (wide_f)wide_max((wide)value, (wide)wide_splatf(limit));
}

WIDE_INLINE wide_f wide_at_most(wide_f value, float limit)
{
    return (wide_f)wide_min((wide)value, (wide)wide_splatf(limit));
}

WIDE_INLINE wide_f wide_clampf(wide_f value, float low, float high)
{
    if (__builtin_constant_p(low) && low >= 0) return wide_at_most(wide_at_least(value, low), high);
    return wide_minf(wide_maxf(value, wide_splatf(low)), wide_splatf(high));
}

/* wide_clampf(value, -limit, limit). */
WIDE_INLINE wide_f wide_withinf(wide_f value, float limit)
{
#if defined(DIO_ISA_AVX512)
    return _mm512_range_ps(value, wide_splatf(limit), 2);
#else
    return wide_clampf(value, -limit, limit);
#endif
}

WIDE_INLINE wide_f wide_absf(wide_f value)
{
    return (wide_f)((wide)value & INT32_MAX);
}

#endif
