/* Plane geometry, made only of operations that round the same way on every machine. */
#ifndef SQUAD_SIM_VEC_H
#define SQUAD_SIM_VEC_H

#include <diorama/math.h>

#include <math.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define TURN ((float)(2 * DIO_PI))

static inline dio_vec2 vec_add(dio_vec2 a, dio_vec2 b)
{
    return (dio_vec2){a.x + b.x, a.y + b.y};
}

static inline dio_vec2 vec_sub(dio_vec2 a, dio_vec2 b)
{
    return (dio_vec2){a.x - b.x, a.y - b.y};
}

static inline dio_vec2 vec_scale(dio_vec2 a, float factor)
{
    return (dio_vec2){a.x * factor, a.y * factor};
}

/* from + direction * distance */
static inline dio_vec2 vec_along(dio_vec2 from, dio_vec2 direction, float distance)
{
    return vec_add(from, vec_scale(direction, distance));
}

static inline float vec_dot(dio_vec2 a, dio_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float vec_cross(dio_vec2 a, dio_vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/* Turns a by the angle of the unit vector `by`. */
static inline dio_vec2 vec_turn(dio_vec2 a, dio_vec2 by)
{
    return (dio_vec2){a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x};
}

static inline float vec_length(dio_vec2 a)
{
    return sqrtf(vec_dot(a, a));
}

static inline float vec_distance(dio_vec2 a, dio_vec2 b)
{
    return vec_length(vec_sub(a, b));
}

static inline bool vec_within(dio_vec2 a, dio_vec2 b, float distance)
{
    dio_vec2 gap = vec_sub(a, b);
    return vec_dot(gap, gap) < distance * distance;
}

/* The unit vector from one point to another; (1, 0) if they coincide. */
static inline dio_vec2 vec_toward(dio_vec2 from, dio_vec2 to)
{
    dio_vec2 gap = vec_sub(to, from);
    float length = vec_length(gap);
    return length > 1e-6F ? vec_scale(gap, 1 / length) : (dio_vec2){1, 0};
}

static inline dio_vec2 vec_limit(dio_vec2 a, float most)
{
    return vec_dot(a, a) > most * most ? vec_scale(a, most / vec_length(a)) : a;
}

/* Whether a disc touches the segment that runs `length` from `from` along a unit direction. */
static inline bool segment_touches(dio_vec2 from, dio_vec2 direction, float length, dio_vec2 centre,
                                   float radius)
{
    float along = dio_clamp(vec_dot(vec_sub(centre, from), direction), 0, length);
    return vec_within(vec_along(from, direction, along), centre, radius);
}

#endif
