/* The match of the whole picture between each two views. Flat art has no other, and the layers of
 * drawn art follow it, so that none slips out of another. */
#ifndef BAKER_GUIDE_H
#define BAKER_GUIDE_H

#include "baker/morph.h"
#include "baker/sweep.h"
#include "baker/turnaround.h"
#include "base/pool.h"

/* From one view to the next along an axis. */
typedef struct bake_guide_leg {
    bake_morph morph; /* it has no places if there is no next view, or either is empty */
    bool clean;       /* it is good enough for a cross-fade */
    float
        lead; /* how much better the first picture bears being kept than the second, from -1 to 1 */
    dio_arena arena;
} bake_guide_leg;

typedef struct bake_guide {
    bake_guide_leg *legs;   /* [view][axis] */
    bake_swept_view *swept; /* by view; without speeds if it was not swept */
    bool wants_pieces;      /* the drawings are to be cut up, and follow the speeds instead */
    dio_arena arena;
} bake_guide;

/* False if memory ran out; free it even so. A method that is only BAKE_BY_WHOLE becomes the better
 * of the two ways. */
bool bake_make_guide(bake_turnaround *turnaround, dio_pool *pool, bake_guide *guide);
void bake_guide_free(const bake_turnaround *turnaround, bake_guide *guide);
bake_orbit bake_orbit_in(const bake_turnaround *turnaround, int view);

#endif
