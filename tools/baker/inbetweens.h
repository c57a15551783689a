/* A pitch may be drawn at fewer yaws than another. The views that it lacks are then drawn for it:
 * its own are baked as a turn by themselves, and each part is taken from that turn. */
#ifndef BAKER_INBETWEENS_H
#define BAKER_INBETWEENS_H

#include "baker/turnaround.h"

/* Whether the pitch with this number has every yaw. */
bool bake_row_is_whole(const bake_turnaround *whole, int row);
/* Makes a turnaround of the views that one pitch has. It borrows their pixels and names. Free it
 * with bake_row_free, after a failure too. These return false if memory ran out. */
bool bake_take_row(const bake_turnaround *whole, int row, bake_turnaround *turn);
/* The turn has its cages and depths. */
bool bake_draw_inbetweens(bake_turnaround *whole, int row, const bake_turnaround *turn);
void bake_row_free(bake_turnaround *turn);

#endif
