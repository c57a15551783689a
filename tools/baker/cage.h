/* Turns a drawing's tracks into a mesh, a few modes, and the series that drives each mode. */
#ifndef BAKER_CAGE_H
#define BAKER_CAGE_H

#include "baker/tracks.h"

/* False if memory ran out. */
bool bake_make_cage(const bake_tracker *tracker, bake_cage *cage);

#endif
