/* The shapes that the figure is built from. */
#ifndef KEEPER_SOLIDS_H
#define KEEPER_SOLIDS_H

#include "easel.h"

/* A smooth curve runs through a list of these. */
typedef struct knot {
    float x, y, z, radius;
} knot;

/* A solid that is round about an upright axis. Its knots go upwards. */
typedef struct vase {
    const knot *knots;
    int count;
    float depth; /* from front to back, as a share of the width */
} vase;

/* A pattern that lies on a vase, so many degrees round from the front and at a height. */
typedef struct decal {
    const vase *on;
    float degrees, y;
    float reach; /* of the pattern from its middle */
} decal;

#define KNOTS(...) (const knot[]){__VA_ARGS__}, DIO_COUNT(((const knot[]){__VA_ARGS__}))

void paint_ball(easel *on, point middle, point radii, const brush *with);
/* A sausage with round ends. */
void paint_tube(easel *on, const knot *knots, int count, const brush *with);
void paint_vase(easel *on, vase shape, const brush *with);
void paint_decal(easel *on, decal where, const brush *with);
/* A square of pattern that always faces the viewer. */
void paint_card(easel *on, point middle, float reach, const brush *with);

/* The point of a vase's surface so many degrees round from the front, at a height. */
point point_on(const vase *shape, float degrees, float y);

#endif
