/* Rounded boxes, ellipses, rings and lines, drawn directly. Only the ends of an upright one's rows
 * need shading: what lies between them is flat, or a hole. */
#include "gfx/soft/box.h"
#include "gfx/soft/rows.h"

#include <math.h>

/* Of the box's units, by which a span errs towards shading, for the rounding of floats. */
#define SLACK 0.03F

enum { GROUP = LANES > 1 ? 4 : 1 }; /* rows that share their spans */
enum { SMALL = 48 };                /* a box this narrow has no spans worth finding */

typedef struct spans {
    wide left, right;
} spans;

/* For rows that lie qy past the straight sides: the columns whose centres are no farther than
 * `distance` outside the box. */
WIDE_INLINE spans within(const soft_box *box, const soft_axes *axes, wide_f qy, float distance,
                         dio_irect area)
{
    float round = box->radius + distance;
    wide_f up = wide_at_least(qy, 0);
    wide_f past =
        round > 0 ? wide_sqrt(wide_maxf(round * round - up * up, (wide_f){0})) : wide_splatf(round);
    wide_f half = (past + box->straight_x) / fabsf(box->x.per_x);
    float centre = -box->x.at_corner / box->x.per_x - axes->x;
    wide left =
        -wide_to_int(wide_floor(-wide_clampf(centre - half, (float)area.left, (float)area.right)));
    wide right = wide_to_int(
        wide_floor(wide_clampf(centre + half + 1, (float)area.left, (float)area.right)));
    return (spans){left, wide_select((qy <= round) & (right > left), right, left)};
}

typedef struct job {
    soft_box box;
    soft_axes axes;
    channels tint;
    soft_canvas canvas;
    dio_irect area;
    float slack;
    float qy[DIO_TILE_HEIGHT + LANES], squared_y[DIO_TILE_HEIGHT + LANES]; /* by row, if upright */
} job;

/* What white_times and then the tint give. */
WIDE_INLINE wide tinted(wide_f coverage, channels tint, wide mask)
{
    wide level = wide_spread_low(wide_to_int(coverage * 255 + 0.5F) & mask);
    return join(multiply((channels){level, level}, tint));
}

WIDE_INLINE wide_f counting_from(int first)
{
    return wide_to_float(wide_iota() + first);
}

/* Goes down each vector's width of columns. With `alike`, all rows are as the first. */
WIDE_INLINE void shade_area(dio_blend blend, bool filled, bool alike, const job *work,
                            dio_irect area)
{
    const soft_box box = work->box;
    const channels tint = work->tint;
    const ptrdiff_t stride = work->canvas.stride;
    for (int x = area.left; x < area.right; x += LANES) {
        const wide mask = wide_iota() < area.right - x;
        const wide_f qx =
            past_straight(box.x, box.straight_x, (places){.x = counting_from(x) + work->axes.x});
        const wide_f squared_x = squared_outside(qx);
        uint32_t *to = work->canvas.pixels + area.top * stride + x;
        wide source = {0};
        for (int y = area.top; y < area.bottom; y++, to += stride) {
            if (!alike || y == area.top)
                source = tinted(box_coverage(&box, filled, qx, wide_splatf(work->qy[y]),
                                             squared_x + work->squared_y[y]),
                                tint, mask);
            put(blend, to, source, mask);
        }
    }
}

/* Some rows, of which the columns from `left` to `right` are flat, or a hole. */
WIDE_INLINE void draw_rows(dio_blend blend, bool filled, bool alike, const job *work,
                           uint32_t color, dio_irect area, int left, int right)
{
    left = area.left + ((left - area.left + LANES - 1) & -LANES);
    right = area.right - ((area.right - right + LANES - 1) & -LANES);
    if (left >= right) left = right = area.right;
    shade_area(blend, filled, alike, work, (dio_irect){area.left, area.top, left, area.bottom});
    if (filled && left < right) KERNEL(dio_direct_fill)
    (blend, color, (dio_irect){left, area.top, right, area.bottom}, work->canvas);
    shade_area(blend, filled, alike, work, (dio_irect){right, area.top, area.right, area.bottom});
}

WIDE_INLINE void draw_upright(dio_blend blend, bool filled, job *work)
{
    const soft_box *box = &work->box;
    const dio_irect area = work->area;
    for (int y = area.top; y < area.bottom; y += LANES) {
        wide_f qy =
            past_straight(box->y, box->straight_y, (places){.y = counting_from(y) + work->axes.y});
        wide_store(work->qy + y, (wide)qy);
        wide_store(work->squared_y + y, (wide)squared_outside(qy));
    }
    if (area.right - area.left <= SMALL) {
        shade_area(blend, filled, false, work, area);
        return;
    }
    const uint32_t flat = (uint32_t)join(multiply(split(wide_splat(-1)), work->tint))[0];
    const float inside = (filled ? 0 : -box->outline) - 0.5F - work->slack;
    /* Rows this far from the top and the bottom differ in nothing. */
    const float steady = DIO_MIN(inside + box->radius, 0);
    for (int top = area.top; top < area.bottom;) {
        wide_f qy = (wide_f)wide_load(work->qy + top);
        spans outer = within(box, &work->axes, qy, 0.5F + work->slack, area);
        spans inner = within(box, &work->axes, qy, inside, area);
        WIDE_SPILL(outer_left,
                   wide_select(outer.left < outer.right, outer.left, wide_splat(area.right)));
        WIDE_SPILL(outer_right,
                   wide_select(outer.left < outer.right, outer.right, wide_splat(area.left)));
        WIDE_SPILL(inner_left, inner.left);
        WIDE_SPILL(inner_right, inner.right);
        dio_irect part = {outer_left[0], top, outer_right[0], top};
        while (part.bottom < area.bottom && work->qy[part.bottom] <= steady) part.bottom++;
        if (part.bottom > top) {
            draw_rows(blend, filled, true, work, flat, part, inner_left[0], inner_right[0]);
            top = part.bottom;
            continue;
        }
        for (int i = 0; i < LANES && top < area.bottom && work->qy[top] > steady; i += GROUP) {
            part = (dio_irect){area.right, top, area.left, DIO_MIN(top + GROUP, area.bottom)};
            int left = area.left, right = area.right;
            for (int k = i; k < i + GROUP; k++) {
                part.left = DIO_MIN(part.left, outer_left[k]),
                part.right = DIO_MAX(part.right, outer_right[k]);
                left = DIO_MAX(left, inner_left[k]), right = DIO_MIN(right, inner_right[k]);
            }
            draw_rows(blend, filled, false, work, flat, part, left, right);
            top = part.bottom;
        }
    }
}

/* Narrows some rows' spans to where a value is within `reach` of 0. */
WIDE_INLINE void narrow(soft_plane plane, float reach, wide_f ys, wide_f *left, wide_f *right)
{
    if (fabsf(plane.per_x) < 1e-4F) return;
    float per_value = 1 / plane.per_x, half = reach * fabsf(per_value);
    wide_f centre = plane_at(plane, (places){.y = ys}) * -per_value;
    *left = wide_maxf(*left, centre - half);
    *right = wide_minf(*right, centre + half);
}

WIDE_INLINE void draw_turned(dio_blend blend, bool filled, const job *work)
{
    const soft_box box = work->box;
    const soft_axes axes = work->axes;
    const channels tint = work->tint;
    const dio_irect area = work->area;
    const float low = (float)area.left, high = (float)area.right,
                reach = box.radius + 0.5F + work->slack;
    for (int top = area.top; top < area.bottom; top += LANES) {
        wide_f ys = counting_from(top) + axes.y, left = wide_splatf(low + axes.x),
               right = wide_splatf(high + axes.x);
        narrow(box.x, box.straight_x + reach, ys, &left, &right);
        narrow(box.y, box.straight_y + reach, ys, &left, &right);
        wide first = -wide_to_int(wide_floor(-wide_clampf(left - axes.x, low, high)));
        wide end = wide_to_int(wide_clampf(right - axes.x + 1, low, high));
        WIDE_SPILL(firsts, first);
        WIDE_SPILL(ends, end);
        uint32_t rows = wide_bits((first < end) & (wide_iota() < area.bottom - top));
#if LANES == 16
        /* A steep line's rows go two to a vector. */
        for (bool fit = !wide_bits(end - first > LANES / 2); fit && rows & (rows - 1);) {
            int upper = __builtin_ctz(rows), lower = __builtin_ctz(rows &= rows - 1);
            rows &= rows - 1;
            wide which = wide_select(wide_iota() < LANES / 2, wide_splat(upper), wide_splat(lower));
            wide xs = wide_permute(first, which) + (wide_iota() & 7),
                 mask = xs < wide_permute(end, which);
            places at = {wide_to_float(xs) + axes.x, (wide_f)wide_permute((wide)ys, which)};
            uint32_t *row = work->canvas.pixels + top * work->canvas.stride;
            put_halves(blend, row + upper * work->canvas.stride + firsts[upper],
                       row + lower * work->canvas.stride + firsts[lower],
                       tinted(box_coverage_at(&box, filled, at), tint, mask), mask);
        }
#endif
        for (; rows; rows &= rows - 1) {
            int i = __builtin_ctz(rows), x = firsts[i];
            uint32_t *row = work->canvas.pixels + (top + i) * work->canvas.stride;
            do {
                places at = {counting_from(x) + axes.x, wide_splatf((float)(top + i) + axes.y)};
                wide mask = wide_iota() < ends[i] - x;
                put(blend, row + x, tinted(box_coverage_at(&box, filled, at), tint, mask), mask);
            } while ((x += LANES) < ends[i]);
        }
    }
}

WIDE_INLINE void draw_box(dio_blend blend, const dio_quad *q, job *work)
{
    bool is_upright = q->ay == 0 && q->bx == 0;
    if (is_upright && is_filled(q))
        draw_upright(blend, true, work);
    else if (is_upright)
        draw_upright(blend, false, work);
    else if (is_filled(q))
        draw_turned(blend, true, work);
    else
        draw_turned(blend, false, work);
}

void KERNEL(dio_direct_box)(const soft_piece *piece, dio_irect area, soft_canvas canvas)
{
    const dio_quad *q = piece->quad;
    job work;
    work.axes = axes_of(piece);
    work.box = box_of(q, &work.axes);
    work.tint = factors_of(wide_splat((int32_t)q->color));
    work.canvas = canvas;
    work.area = area;
    work.slack = SLACK + (q->half_width + q->half_height) * 0x1p-19F;
    if (piece->batch->blend == DIO_BLEND_ALPHA)
        draw_box(DIO_BLEND_ALPHA, q, &work);
    else if (piece->batch->blend == DIO_BLEND_ADD)
        draw_box(DIO_BLEND_ADD, q, &work);
    else
        draw_box(DIO_BLEND_MULTIPLY, q, &work);
}
