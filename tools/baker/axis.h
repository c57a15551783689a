/* The upright line that a character turns about. */
#ifndef BAKER_AXIS_H
#define BAKER_AXIS_H

#include "baker/turnaround.h"

/* Sets the turnaround's middle, and warns if mirroring has assumed a wrong one. */
void bake_find_axis(bake_turnaround *self);

#endif
