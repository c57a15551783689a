/* The coverage of DIO_SHADER_BOX. */
#ifndef DIO_GFX_SOFT_BOX_H
#define DIO_GFX_SOFT_BOX_H

#include "gfx/soft/plane.h"

typedef struct soft_box {
    soft_plane x, y; /* from its centre, in its own units */
    float radius, outline, straight_x, straight_y;
} soft_box;

WIDE_INLINE soft_box box_of(const dio_quad *q, const soft_axes *axes)
{
    float reach_x = q->half_width + 1, reach_y = q->half_height + 1;
    return (soft_box){.x = plane_of(axes, -reach_x, reach_x, -reach_x),
                      .y = plane_of(axes, -reach_y, -reach_y, reach_y),
                      .radius = q->radius,
                      .outline = q->outline,
                      .straight_x = q->half_width - q->radius,
                      .straight_y = q->half_height - q->radius};
}

WIDE_INLINE wide white_times(wide_f coverage)
{
    return wide_alpha16((wide)((wide_u)wide_to_int(coverage * 255 + 0.5F) << 24));
}

/* How far some places lie past the straight sides, along one of the box's axes. */
WIDE_INLINE wide_f past_straight(soft_plane axis, float straight, places at)
{
    return wide_absf(plane_at(axis, at)) - straight;
}

WIDE_INLINE wide_f squared_outside(wide_f q)
{
    wide_f out = wide_at_least(q, 0);
    return out * out;
}

/* Whether its outline reaches the middle from everywhere. */
static inline bool is_filled(const dio_quad *q)
{
    return q->outline >= DIO_MIN(q->half_width, q->half_height) + 1;
}

/* `squared` is the sum of squared_outside for both. */
WIDE_INLINE wide_f box_coverage(const soft_box *box, bool filled, wide_f qx, wide_f qy,
                                wide_f squared)
{
    wide_f inside = (0.5F + box->radius) - wide_sqrt(squared) - wide_at_most(wide_maxf(qx, qy), 0);
    return filled ? wide_clampf(inside, 0, 1)
                  : wide_clampf(inside, 0, 1) - wide_clampf(inside - box->outline, 0, 1);
}

WIDE_INLINE wide_f box_coverage_at(const soft_box *box, bool filled, places at)
{
    wide_f qx = past_straight(box->x, box->straight_x, at),
           qy = past_straight(box->y, box->straight_y, at);
    return box_coverage(box, filled, qx, qy, squared_outside(qx) + squared_outside(qy));
}

WIDE_INLINE wide box_at(const soft_box *box, places at)
{
    return white_times(box_coverage_at(box, false, at));
}

#endif
