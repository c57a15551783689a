/* The two drawings on either side of a step between views, as the matchers want them. */
#ifndef BAKER_PAIRS_H
#define BAKER_PAIRS_H

#include "baker/morph.h"
#include "baker/turnaround.h"

/* The spacing of the sketches of something with this longer side, in canvas pixels. */
int bake_choose_spacing(const bake_turnaround *turnaround, int side);
/* A sketch for each view, which is zeroed where the series has no drawing. */
bake_sketch *bake_sketch_series(const bake_turnaround *turnaround, const bake_series *series,
                                dio_arena *arena);
/* The pair from a view to the next along an axis. `sketches` are by view. It has the pins of one
 * drawing or, if that is NULL, of all the plain ones. */
bake_pair bake_make_pair(const bake_turnaround *turnaround, const bake_sketch *sketches, int view,
                         bake_axis axis, const bake_drawing *drawing, dio_arena *arena);
/* Sets the twins and the rivals of all marks. */
void bake_pair_marks(bake_turnaround *turnaround);
/* Of a piece, only if it is on its ink. */
bool bake_is_mark_of(const bake_drawing *mark, const bake_drawing *drawing);

#endif
