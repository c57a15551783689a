/* The order of the parts in every view, as depths that can be interpolated. */
#ifndef BAKER_ORDER_H
#define BAKER_ORDER_H

#include "baker/turnaround.h"

/* Sets the depths of the turnaround's views. False if memory ran out. */
bool bake_order_parts(bake_turnaround *self);

#endif
