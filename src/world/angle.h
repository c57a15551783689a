/* Angles, as rigs give them. */
#ifndef DIO_WORLD_ANGLE_H
#define DIO_WORLD_ANGLE_H

#include <diorama/math.h>

#include <math.h>

/* Into (-pi, pi]. */
static inline double dio_wrap_angle(double radians)
{
    double wrapped = remainder(radians, 2 * DIO_PI);
    return wrapped <= -DIO_PI ? DIO_PI : wrapped;
}

#endif
