/* Matches all the views of a turn at once, for art whose views agree as renders do. */
#ifndef BAKER_SWEEP_H
#define BAKER_SWEEP_H

#include "baker/picture.h"
#include "base/pool.h"

/* As a rigid thing turns, each point of its picture goes round a flat ellipse about the axis. Where
 * it starts, and the speed at which it sets off to the right, settle the whole path. */
typedef struct bake_orbit {
    float axis_x;
    float flatness; /* the ellipse's height to its width: the sine of the camera's pitch */
} bake_orbit;

/* Where a point is after a turn by the angle of a unit vector. Its speed, in pixels for each
 * radian, becomes that which it has there. Of two points in one place, the faster is in front. */
static inline dio_vec2 bake_go_round(bake_orbit orbit, dio_vec2 turn, dio_vec2 point, float *speed)
{
    float aside = point.x - orbit.axis_x, before = *speed;
    *speed = before * turn.x - aside * turn.y;
    return (dio_vec2){orbit.axis_x + aside * turn.x + before * turn.y,
                      point.y + (*speed - before) * orbit.flatness};
}

/* What is known of a view's speeds beforehand. */
typedef struct bake_hints {
    bake_sketch lattice; /* it has no pixels */
    /* For each point, as many as the lattice is wide, of speeds that fall by its spacing, evenly
     * about 0. The likeliest has UINT8_MAX. */
    uint8_t *odds;
} bake_hints;

typedef struct bake_swept_view {
    bake_sketch sketch; /* all have one spacing */
    double yaw;         /* ascending */
    float *speeds;      /* for each point of the sketch, in canvas pixels; filled in near the ink */
    float strayed; /* filled in: the share of its ink that no speed keeps inside all outlines */
    /* Only where the views are so few that colours tell little: */
    bake_hints hints;
    bake_sketch halfway; /* a forecast of the picture halfway to the next view */
} bake_swept_view;

typedef struct bake_sweep_desc {
    bake_swept_view *views;
    int count;
    bake_orbit orbit;
    /* Only the agreement is wanted, to compare orbits by. So no shape is favoured, and nothing is
     * charged for being hidden, which would favour the view from above. */
    bool surveys;
} bake_sweep_desc;

/* Returns how badly the views agree, for each point, or a negative number if memory ran out. */
float bake_sweep(const bake_sweep_desc *desc, dio_pool *pool);

#endif
