/* A dynamic body during its turn in a step: what body_move.c and body_escape.c share. */
#ifndef DIO_WORLD_MOVER_H
#define DIO_WORLD_MOVER_H

#include "world/physics.h"

typedef struct mover {
    dio_world *world;
    dio_body_state *body;
    dio_probe probe;
    dio_point velocity, down;
    double fall;    /* the speed that gravity adds in this step */
    double elapsed; /* the share of the step that is behind it */
    /* The part of its box that no way out of a wall may take through another: what it was before it
     * grew, if it has, and otherwise its centre. */
    bool has_core;
    dio_point core_offset, core_half;
} mover;

static inline dio_point without(dio_point way, dio_point direction)
{
    return dio_point_along(way, direction, -dio_point_dot(way, direction));
}

static inline bool is_zero(dio_point way)
{
    return way.x == 0 && way.y == 0;
}

/* Takes it out of what it overlaps. False if it is still in a wall. */
bool dio_mover_get_clear(mover *job);
/* Until it has room, it moves as its core, and never against what crushes it. Gives its way. */
dio_point dio_mover_wedge(mover *job, dio_point way);

#endif
