/* The options of beams and lamps, which $.light and the roles of nodes share. */
#ifndef DIO_SCRIPT_LIGHT_H
#define DIO_SCRIPT_LIGHT_H

#include "script/binding.h"

#include <diorama/lighting.h>

#define RADIUS DIO_RANGE(0, DIO_LIGHT_MAX_RADIUS)

/* The C API takes 0 for its default. */
static inline float not_zero(double value)
{
    return value > 0 ? (float)value : 1e-6F;
}

static inline dio_vec2 facing_of(int has, double radians)
{
    return has == DIO_GIVEN ? dio_direction((float)radians) : (dio_vec2){0, 0};
}

/* Takes an option into a field, if it was given. */
#define TAKE(options, name, field)                                                                 \
    ((field) = (options).has.name ? (__typeof__(field))(options).name : (field))

#define BEAM_FIELDS                                                                                \
    (number, facing, DIO_NULLABLE), (number, radius, RADIUS), (number, cone, DIO_RANGE(0, 360))
#define LAMP_FIELDS                                                                                \
    BEAM_FIELDS, (color, color), (number, strength, DIO_RANGE(0, 100)),                            \
        (number, flicker, DIO_RANGE(0, 1))
#define TAKE_SIZE(options, name, field)                                                            \
    ((field) = (options).has.name ? not_zero((options).name) : (field))
#define TAKE_BEAM(options, beam)                                                                   \
    ((beam).facing =                                                                               \
         (options).has.facing ? facing_of((options).has.facing, (options).facing) : (beam).facing, \
     TAKE_SIZE(options, radius, (beam).radius), TAKE_SIZE(options, cone, (beam).cone_degrees))
#define TAKE_LAMP(options, lamp)                                                                   \
    (TAKE_BEAM(options, lamp), TAKE_SIZE(options, strength, (lamp).strength),                      \
     TAKE(options, flicker, (lamp).flicker),                                                       \
     (lamp).color = (options).has.color ? (options).color | DIO_BLACK : (lamp).color)

#endif
