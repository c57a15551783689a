/* gfx: what stands behind what. A world (world.h) and the light's pieces (light.h) are put in order
 * by this, and so can any other list of things.
 *
 * Things stand upright on a ground that is seen from above and in front, so that of two in one
 * column of the frame, the one whose base is lower is nearer. All is in the frame's units. */
#ifndef DIORAMA_DEPTH_H
#define DIORAMA_DEPTH_H

#include <diorama/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_FOOTPRINT_KNOTS 16

/* In column x, the ground from y = back down to y = front. */
typedef struct dio_footprint_knot {
    float x, front, back;
} dio_footprint_knot;

/* The ground that something covers: knots from left to right, joined by straight lines. */
typedef struct dio_footprint {
    int count;
    dio_footprint_knot knots[DIO_FOOTPRINT_KNOTS];
    float gap_left, gap_right; /* the columns that it only bridges, as an arch does; or both 0 */
} dio_footprint;

/* A polygon, which may be concave; or a line, if it has two points. */
typedef struct dio_outline {
    const dio_vec2 *points;
    size_t count;
} dio_outline;

/* The footprint of some outlines. A gap between them, as under an arch, is bridged. Where a column
 * crosses them twice, as in a corner that opens sideways, `rear` gets the farther part; if it is
 * NULL, the two parts are joined. False, with no knots, if they have no width or memory ran out. */
bool dio_footprint_of(const dio_outline *outlines, size_t count, dio_footprint *footprint,
                      dio_footprint *rear);
/* Beyond its ends, it gives the nearer end. It must have a knot. */
dio_footprint_knot dio_footprint_at(const dio_footprint *footprint, float x);

typedef struct dio_standing {
    dio_rect bounds; /* of what it shows. With no size, it just keeps its place in the list. */
    dio_vec2 foot;   /* where it stands, or the origin of its footprint */
    const dio_footprint *footprint; /* NULL: it stands on a point */
    dio_vec2 scale;                 /* of the footprint, and negative x mirrors it. Zero: 1. */
    float elevation, height;        /* of its base above the ground, and of its top above that */
    bool in_order; /* the list has it right among others so marked, as it has a grid's tiles */
} dio_standing;

typedef struct dio_sorter dio_sorter;

/* NULL if memory ran out. */
dio_sorter *dio_sorter_create(void);
void dio_sorter_destroy(dio_sorter *sorter);

/* Takes things by the y at which they roughly stand, and gives their indices from back to front.
 * Those that overlap inside the view are ordered by their footprints, and two that stand on points
 * stay as they were. The result lasts until the next call. NULL if memory ran out. */
const uint32_t *dio_sorter_order(dio_sorter *sorter, const dio_standing *things, size_t count,
                                 dio_vec2 view);

#ifdef __cplusplus
}
#endif

#endif
