/* The columns that a triangle or a parallelogram covers in each row. */
#ifndef DIO_GFX_SOFT_POLYGON_H
#define DIO_GFX_SOFT_POLYGON_H

#include "gfx/four.h"
#include "gfx/soft/piece.h"

#include <math.h>

/* Up to four edges. Each is described from its upper end, whichever way the polygon runs, so two
 * polygons that share an edge compute the same crossings and leave no gap. */
typedef struct edges {
    dio_floats x, y, slope;
    dio_floats not_left, not_right; /* 0 for an edge on that side, and otherwise infinity */
} edges;

WIDE_INLINE edges edges_of(const soft_piece *piece)
{
    const dio_quad *q = piece->quad;
    const dio_vertex *v = piece->corner;
    dio_floats x = q ? q->x + (dio_floats){0, q->ax, q->ax + q->bx, q->bx}
                     : (dio_floats){v[0].x, v[1].x, v[2].x, v[0].x};
    dio_floats y = q ? q->y + (dio_floats){0, q->ay, q->ay + q->by, q->by}
                     : (dio_floats){v[0].y, v[1].y, v[2].y, v[0].y};
    dio_floats next_x = {x[1], x[2], x[3], x[0]}, next_y = {y[1], y[2], y[3], y[0]};
    dio_floats dx = next_x - x, dy = next_y - y;
    dio_ints down = dy > 0, up = dy < 0;
    dio_floats turn = dy * ((double)dx[0] * dy[1] > (double)dy[0] * dx[1] ? 1.0F : -1.0F);
    const dio_floats zero = {0}, never = zero + INFINITY;
    return (edges){.x = dio_choose(down, x, next_x),
                   .y = dio_choose(down, y, next_y),
                   .slope = dx / dio_choose(down | up, dy, never),
                   .not_left = dio_choose(turn < 0, zero, never),
                   .not_right = dio_choose(turn > 0, zero, never)};
}

/* The first column, inside the area, whose centre is at or past x. */
WIDE_INLINE wide column_after(wide_f x, int tile_x, dio_irect area)
{
    wide_f inside =
        wide_at_most(wide_at_least(x, (float)(tile_x + area.left)), (float)(tile_x + area.right));
    return -wide_to_int(wide_floor(0.5F - inside)) - tile_x;
}

/* For the area's rows from y on. `count` is 3 for a triangle, or else 4. */
WIDE_INLINE spans spans_of(const soft_piece *piece, const edges *edge, int count, dio_irect area,
                           int y)
{
    wide_f centre = wide_to_float(wide_iota() + (piece->tile_y + y)) + 0.5F;
    wide_f left = wide_splatf(-INFINITY), right = wide_splatf(INFINITY);
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        wide_f crossing = (centre - edge->y[i]) * edge->slope[i] + edge->x[i];
        left = wide_maxf(left, crossing - edge->not_left[i]);
        right = wide_minf(right, crossing + edge->not_right[i]);
    }
    return (spans){column_after(left, piece->tile_x, area),
                   column_after(right, piece->tile_x, area) & (wide_iota() < area.bottom - y)};
}

#endif
