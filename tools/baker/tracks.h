/* Follows a point of a drawing through the two views on each side, in yaw and in pitch, to
 * find it at the stops of its routes. Two neighbouring drawings follow the same matches, so between
 * their views they land on each other. */
#ifndef BAKER_TRACKS_H
#define BAKER_TRACKS_H

#include "baker/picture.h"
#include "baker/route.h"

typedef struct bake_tracker {
    const bake_turnaround *turnaround;
    const bake_series *series;
    const bake_sketch *sketches; /* by view */
    const bake_drawing *drawing;
    bake_route routes[2];
    int stops; /* the product of the routes' counts */
    /* By axis, and then to the side below or above: */
    bake_leg legs[2][2]
                 [BAKE_STOPS]; /* at each step on the other axis; pitch has only the middle one */
    dio_vec2 carried[2][2];    /* the shift of a nearby part, for a drawing that has no match */
} bake_tracker;

/* The number of the stop that is so many half steps along one axis. */
static inline int bake_stop(const bake_tracker *self, bake_axis axis, int steps)
{
    return BAKE_REACH - BAKE_STOPS * self->routes[BAKE_PITCH].first +
           steps * (axis == BAKE_YAW ? 1 : BAKE_STOPS);
}

/* The drawing's windows are set, and the series' flows found. */
void bake_start_tracker(bake_tracker *self, const bake_turnaround *turnaround,
                        const bake_series *series, const bake_sketch *sketches, int view);
/* How far a point has moved at each stop, yaw changing fastest. */
void bake_track(const bake_tracker *self, dio_vec2 start, dio_vec2 *shifts);
/* Each stop's share of the shift, at these many degrees from the drawing's view. */
void bake_shares(const bake_tracker *self, double yaw, double pitch, double *shares);

#endif
