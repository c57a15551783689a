/* The angles at which each drawing shows. */
#ifndef BAKER_WINDOWS_H
#define BAKER_WINDOWS_H

#include "baker/guide.h"

#define BAKE_CUT 0.02 /* the degrees that a cut takes */

/* Whether a drawing ends abruptly on one side, below or above its view. */
static inline bool bake_is_cut(const bake_window *window, int side)
{
    return window->gone[side] != 0 && fabs(window->gone[side] - window->full[side]) < 2 * BAKE_CUT;
}

/* Sets the windows of a part's drawings, by the guide if it is not NULL. Each hands over to its
 * neighbours or, where it has none, narrows and is cut. The drawings of a part in one view have the
 * same. */
void bake_set_windows(const bake_turnaround *turnaround, int part, const bake_guide_leg *guide);
/* The degrees from a drawing's view to the middle of its hand-over on one side, where it has one.
 */
double bake_handover(const bake_turnaround *turnaround, const bake_drawing *drawing, bake_axis axis,
                     int side);
/* Sets the views' cuts from the guide, wherever the drawings are cut or else everywhere. */
void bake_set_cuts(bake_turnaround *turnaround, const bake_guide_leg *guide, bool everywhere);
/* The plainest drawing that shows most of a part, these many degrees on from a view towards the
 * next; NULL if the part is gone there. */
const bake_drawing *bake_leading_drawing(const bake_turnaround *turnaround, int part, int view,
                                         bake_axis axis, double degrees);

#endif
