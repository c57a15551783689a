/* Finds which points of a drawing are which in the next view, from outline and interior alike. */
#ifndef BAKER_MATCH_H
#define BAKER_MATCH_H

#include "baker/halfway.h"
#include "baker/turnaround.h"

/* Matches the drawing in a view with that in the next along an axis, and fills in the flow from
 * each sketch to the other. Returns their remaining difference, which is 0 for a perfect match, or
 * a negative number if memory ran out. */
float bake_match(const bake_turnaround *turnaround, const bake_drawing *first, bake_axis axis,
                 bake_sketch *const sketches[2]);

#endif
