/* base: maths, hashing and random numbers that give the same bits on every machine. */
#ifndef DIORAMA_MATH_H
#define DIORAMA_MATH_H

#include <diorama/base.h>

#define DIO_PI 3.14159265358979323846

/* The unit vector (cos, sin), within 1e-7; (1, 0) for an angle that is not finite or is beyond
 * 1e9. Unlike the C library's, the result is the same on every system. */
dio_vec2 dio_direction(float radians);
/* The angle of (x, y) in [-pi, pi], within 1e-6, the same on every system; 0 for (0, 0). */
float dio_atan2(float y, float x);

/* NaN gives low. */
static inline float dio_clamp(float value, float low, float high)
{
    value = value > low ? value : low;
    return value < high ? value : high;
}

/* 64-bit FNV-1a. Start from DIO_HASH_START, and pass the result back in to hash more. */
#define DIO_HASH_START UINT64_C(0xcbf29ce484222325)
uint64_t dio_hash(uint64_t hash, const void *bytes, size_t size);

/* Stateless noise: 32 well-mixed bits for a position and a seed or frame number. */
uint32_t dio_noise(uint32_t x, uint32_t y, uint32_t seed);

/* A seeded generator. Any state is a good seed, and a copy continues the same sequence. */
typedef struct dio_random {
    uint64_t state;
} dio_random;

uint32_t dio_random_next(dio_random *random);
/* In [0, limit). */
uint32_t dio_random_below(dio_random *random, uint32_t limit);
/* From low to high. */
float dio_random_range(dio_random *random, float low, float high);

#endif
