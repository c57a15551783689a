/* Four numbers at once, for the commonest draw calls. */
#ifndef DIO_GFX_FOUR_H
#define DIO_GFX_FOUR_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* They may lie anywhere that a float may. */
typedef float dio_floats __attribute__((vector_size(16), aligned(4)));
typedef int32_t dio_ints __attribute__((vector_size(16), aligned(4)));

#define DIO_SHUFFLE __builtin_shufflevector

/* One at a time: a caller has often just written them so, and a wider load would wait for that. */
static inline dio_floats dio_load_four(const volatile float *first, const volatile float *third)
{
    return (dio_floats){first[0], first[1], third[0], third[1]};
}

static inline bool dio_all_hold(dio_ints masks)
{
#ifdef __SSE__
    return __builtin_ia32_movmskps((dio_floats)masks) == 15;
#else
    return (masks[0] & masks[1] & masks[2] & masks[3]) != 0;
#endif
}

static inline dio_floats dio_choose(dio_ints mask, dio_floats if_set, dio_floats if_clear)
{
    return (dio_floats)(((dio_ints)if_set & mask) | ((dio_ints)if_clear & ~mask));
}

/* Neither may hold a NaN. */
static inline dio_floats dio_least(dio_floats a, dio_floats b)
{
#ifdef __SSE__
    return __builtin_ia32_minps(a, b);
#else
    return dio_choose(a < b, a, b);
#endif
}

/* Stores eight numbers, which must fit, in 16 bits each. */
static inline void dio_store_shorts(void *to, dio_ints first, dio_ints second)
{
#ifdef __SSE2__
    _mm_storeu_si128(to, _mm_packs_epi32((__m128i)first, (__m128i)second));
#else
    int16_t shorts[8];
    for (int i = 0; i < 4; i++) shorts[i] = (int16_t)first[i], shorts[4 + i] = (int16_t)second[i];
    memcpy(to, shorts, sizeof shorts);
#endif
}

/* Both have a left, a top, a right and a bottom; those of the clip are under 2^15. Gives the box's
 * left, right, top and bottom, each kept inside the clip, in 16 bits and from the lowest. */
static inline uint64_t dio_clip_box(dio_ints box, dio_ints clip)
{
#ifdef __SSE2__
    const __m128i limits = _mm_packs_epi32((__m128i)clip, (__m128i)clip);
    __m128i edges = _mm_packs_epi32((__m128i)box, (__m128i)box);
    edges = _mm_max_epi16(edges, _mm_shuffle_epi32(limits, 0));
    edges = _mm_min_epi16(edges, _mm_shuffle_epi32(limits, 0x55));
    uint64_t kept;
    _mm_storel_epi64((__m128i *)&kept, _mm_shufflelo_epi16(edges, _MM_SHUFFLE(3, 1, 2, 0)));
#else
    uint64_t kept = 0;
    for (int i = 0; i < 4; i++) {
        int edge = box[i] < clip[i % 2] ? clip[i % 2] : box[i];
        kept |= (uint64_t)(edge < clip[2 + i % 2] ? edge : clip[2 + i % 2])
                << (i % 2 * 32 + i / 2 * 16);
    }
#endif
    return kept;
}

static inline uint32_t dio_bits_of(float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

/* These two are false for -0. */
static inline bool dio_are_zero(float a, float b)
{
    return !(dio_bits_of(a) | dio_bits_of(b));
}

static inline bool dio_is_depth(float z)
{
    return dio_bits_of(z) <= dio_bits_of(1);
}

static inline dio_ints dio_is_near(dio_floats pixels)
{
    return pixels * pixels < 16000.0F * 16000;
}

/* In steps of 1/256, rounded as dio_to_subpixels does, since the sum has those steps. Whatever is
 * not near gives a number that is 2^22 or more from 0. */
static inline dio_ints dio_subpixels_of(dio_floats pixels)
{
    typedef uint32_t wrapping __attribute__((vector_size(16)));
    return (dio_ints)((wrapping)(pixels + 0x1.8p15F) - 0x47400000);
}

/* The first pixels whose centres are at or past some near edges. */
static inline dio_ints dio_pixels_after(dio_ints subpixels)
{
    return (subpixels + 127) >> 8;
}

/* Whether a corner is near, and a size is near and positive. All four are in subpixels. */
static inline dio_ints dio_is_near_box(dio_ints box)
{
    return (box > (dio_ints){-4000000, -4000000, 0, 0}) & (box < 4000000);
}

/* From a position and a size, a corner and that size. */
static inline dio_floats dio_box_about(dio_floats place, const volatile float *pivot)
{
    return place - DIO_SHUFFLE(place, place, 2, 3, 2, 3) * (dio_floats){pivot[0], pivot[1]};
}

#endif
