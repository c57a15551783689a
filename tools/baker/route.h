/* A point's way from one view to the next along one axis: how it curves, and the series that
 * describes it. */
#ifndef BAKER_ROUTE_H
#define BAKER_ROUTE_H

#include "baker/fit.h"

/* A route has stops at its own view, and halfway and all the way to the view on each side. */
enum { BAKE_REACH = 2, BAKE_STOPS = 2 * BAKE_REACH + 1 };

typedef struct bake_route {
    int first, count;            /* of the stops, in half steps from the drawing's own view */
    double angle;                /* of that view */
    bake_row curves[BAKE_STOPS]; /* each stop's share at any angle, in the terms of bake_terms */
} bake_route;

/* The shares of three values, at these angles, in the curve a + b cos + c sin through them. It is
 * exact both for a point that goes round a circle and for the edge of a ball that does. */
void bake_interpolate(const double angles[3], double at, double shares[3]);
/* The drawing's windows are set. */
bake_route bake_fit_route(const bake_turnaround *turnaround, const bake_drawing *drawing,
                          bake_axis axis);

/* The way between two neighbouring views. Places are measured from the turn's middle. */
typedef struct bake_leg {
    bake_axis axis;
    /* The shares of three places in the halfway one: from the view before the leg to its end, and
     * from its start to the view after. */
    float early[3], late[3];
    float cosine, cosines_beside[2]; /* of its angle, and of the legs' before and after */
    float swell;                     /* how far a circle bows out of its chord, to its radius */
    float lean;    /* how far a point bows across the motion, to its shift along it */
    float carried; /* the bow of the whole part */
} bake_leg;

/* The leg that begins at a view. `centre` is where the part is on average. */
bake_leg bake_make_leg(const bake_turnaround *turnaround, int view, bake_axis axis,
                       dio_vec2 centre);
/* Where a point is halfway from places[0] to places[1]. places[-1] and places[2] are read only if
 * they are known. */
dio_vec2 bake_halfway(const bake_leg *leg, const dio_vec2 *places, bool before_known,
                      bool after_known);
/* Where a point gets to, `onward` degrees after `last`, if it goes on as it did in the `behind`
 * degrees from `previous`. */
dio_vec2 bake_go_on(bake_axis axis, double pitch, dio_vec2 previous, dio_vec2 last, double behind,
                    double onward);

#endif
