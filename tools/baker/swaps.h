/* When parts change places. Depths are interpolated between views, so the gaps between them decide
 * it, and they are spaced to make each swap come where least of it shows. */
#ifndef BAKER_SWAPS_H
#define BAKER_SWAPS_H

#include "baker/turnaround.h"

/* The cages are made, and each view's depths count its parts from 0. Their order is kept. False if
 * memory ran out. */
bool bake_time_swaps(bake_turnaround *turnaround);

#endif
