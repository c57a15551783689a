/* Four numbers at once, for the commonest draw calls. */
#ifndef DIO_GFX_FOUR_H
#define DIO_GFX_FOUR_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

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

/* The first pixels whose centres are at or past some near edges, once those are on the list's
 * grid. The sum has steps of 1/256, so it rounds them as dio_to_subpixels does. */
static inline dio_ints dio_pixels_after(dio_floats edges)
{
    return ((dio_ints)(edges + 0x1.8p15F) - (0x47400000 - 127)) >> 8;
}

#endif
