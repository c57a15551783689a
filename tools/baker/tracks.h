/* Follows a point of a drawing through the two views on each side, in yaw and in pitch, and fits
 * the curve through those places. Two neighbouring drawings follow the same matches, so between
 * their views they land on each other. */
#ifndef BAKER_TRACKS_H
#define BAKER_TRACKS_H

#include "baker/fit.h"
#include "baker/picture.h"

enum { BAKE_REACH = 2, BAKE_STOPS = 2 * BAKE_REACH + 1 };

/* The views of one axis that a track passes, and how much each counts at any angle. */
typedef struct bake_route {
    int first, count;            /* of the steps from the drawing's own view */
    double angle;                /* of that view */
    bake_row curves[BAKE_STOPS]; /* each stop's share, in the terms of bake_terms */
} bake_route;

typedef struct bake_tracker {
    const bake_turnaround *turnaround;
    const bake_series *series;
    const bake_sketch *sketches; /* by view */
    const bake_drawing *drawing;
    bake_route routes[2];
    int stops; /* the product of the routes' counts */
    /* For each stop and axis, how to go on where the series has no drawing. */
    struct bake_leap {
        dio_vec2 carried; /* with nothing to go by: the shift of a neighbouring part */
    } leaps[2][2];
} bake_tracker;

/* Sets where a drawing shows: it hands over to its neighbours, or without one narrows and fades. */
void bake_set_windows(const bake_turnaround *turnaround, const bake_series *series,
                      bake_drawing *drawing);

/* The drawing's windows are set, and the series' flows found. */
void bake_start_tracker(bake_tracker *self, const bake_turnaround *turnaround,
                        const bake_series *series, const bake_sketch *sketches, int view);
/* How far a point has moved at each stop, yaw changing fastest. */
void bake_track(const bake_tracker *self, dio_vec2 start, dio_vec2 *shifts);
/* Each stop's share of the shift, at these many degrees from the drawing's view. */
void bake_shares(const bake_tracker *self, double yaw, double pitch, double *shares);

#endif
