/* The angles at which each drawing shows. */
#ifndef BAKER_WINDOWS_H
#define BAKER_WINDOWS_H

#include "baker/turnaround.h"

/* Sets the windows of every drawing. Each hands over to its neighbours or, where it has none,
 * narrows and fades. The drawings of a part in one view have the same. */
void bake_set_windows(const bake_turnaround *turnaround);
/* The plainest drawing that shows most of a part, these many degrees on from a view towards the
 * next; NULL if the part has faded away there. */
const bake_drawing *bake_leading_drawing(const bake_turnaround *turnaround, int part, int view,
                                         bake_axis axis, double degrees);

#endif
