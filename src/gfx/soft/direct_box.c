/* Rounded boxes, ellipses, rings and lines, drawn directly. Only the ends of their rows need
 * shading: what lies between them is flat, or a hole. */
#include "gfx/soft/box.h"
#include "gfx/soft/runs.h"

#include <math.h>

/* Of the box's units, by which a span errs towards shading, for the rounding of floats. */
#define SLACK 0.03F

enum { GROUP = LANES > 1 ? 4 : 1 }; /* rows whose flat parts are filled together */
enum { SMALL = 48 };                /* a box this narrow has no spans worth finding */

typedef struct job {
    run_list edge; /* first, so that it leads to the rest */
    soft_box box;
    soft_axes axes;
    channels tint;
    dio_irect area;
    dio_blend blend;
    bool is_filled, is_upright;
    float slack;
    float qy[DIO_TILE_HEIGHT + LANES], squared_y[DIO_TILE_HEIGHT + LANES]; /* by row, if upright */
} job;

WIDE_INLINE wide level_of(wide_f coverage)
{
    return wide_to_int(coverage * 255 + 0.5F);
}

/* What white_times and then the tint give. */
WIDE_INLINE wide tinted(wide levels, channels tint)
{
    levels = wide_spread_low(levels);
    return join(multiply((channels){levels, levels}, tint));
}

WIDE_INLINE wide_f counting_from(int first)
{
    return wide_to_float(wide_iota() + first);
}

WIDE_INLINE void blend_column(dio_blend blend, const job *work, uint32_t *to, int rows,
                              const wide *levels, bool alike)
{
    const channels tint = work->tint;
    const ptrdiff_t stride = work->edge.canvas.stride;
    const wide first = tinted(levels[0], tint);
    for (int i = 0; i < rows; i++, to += stride)
        put(blend, to, alike ? first : tinted(levels[i], tint), wide_splat(-1));
}

/* Goes down each vector's width of columns. With `alike`, all rows are as the first. */
WIDE_INLINE void shade_area(bool filled, bool alike, const job *work, dio_irect area)
{
    const soft_box box = work->box;
    const soft_canvas canvas = work->edge.canvas;
    const int rows = area.bottom - area.top;
    wide levels[DIO_TILE_HEIGHT];
    for (int x = area.left; x < area.right; x += LANES) {
        const wide mask = wide_iota() < area.right - x;
        const wide_f qx =
            past_straight(box.x, box.straight_x, (places){.x = counting_from(x) + work->axes.x});
        const wide_f squared_x = squared_outside(qx);
        int i = 0;
        do
            levels[i] =
                mask & level_of(box_coverage(&box, filled, qx, wide_splatf(work->qy[area.top + i]),
                                             squared_x + work->squared_y[area.top + i]));
        while (!alike && ++i < rows);
        FOR_BLEND(work->blend, blend_column, work, canvas.pixels + area.top * canvas.stride + x,
                  rows, levels, alike);
    }
}

WIDE_INLINE void shade_runs(const job *work, bool filled, int count, wide *levels)
{
    const soft_box box = work->box;
    run_planes terms;
    plan_planes(&terms, &work->edge, count, &work->axes, box.x, box.y);
    for (int i = 0; i < count; i++) {
        const places at = planes_at(&terms, i);
        wide_f qx = wide_absf(at.x) - box.straight_x, qy = wide_absf(at.y) - box.straight_y;
        levels[i] =
            (wide)box_coverage(&box, filled, qx, qy, squared_outside(qx) + squared_outside(qy));
    }
}

WIDE_INLINE void blend_runs(dio_blend blend, const job *work, int count, const wide *levels)
{
    const channels tint = work->tint;
    uint32_t *pixels = work->edge.canvas.pixels;
    for (int i = 0; i < count; i++)
        put_runs(blend, &work->edge, pixels, i, tinted(level_of((wide_f)levels[i]), tint));
}

static void draw_edge(run_list *edge)
{
    const job *work = (const job *)edge;
    const int count = close_runs(edge);
    wide levels[MOST_VECTORS];
    if (work->is_filled)
        shade_runs(work, true, count, levels);
    else
        shade_runs(work, false, count, levels);
    FOR_BLEND(work->blend, blend_runs, work, count, levels);
}

/* The columns of each row that lie within some outline. */
typedef struct outline {
    int32_t left[DIO_TILE_HEIGHT + 2 * LANES], right[DIO_TILE_HEIGHT + 2 * LANES];
} outline;

/* For the rows from `top`, those whose centres lie between two places. */
WIDE_INLINE void set_rows(outline *made, dio_irect area, int top, wide_f left, wide_f right,
                          wide holds)
{
    const float low = (float)area.left, high = (float)area.right;
    wide_store(made->left + top,
               -wide_to_int(wide_floor(-wide_at_most(wide_at_least(left, low), high))));
    wide_store(made->right + top, wide_to_int(wide_at_most(wide_at_least(right + 1, low), high)) &
                                      holds & (wide_iota() < area.bottom - top));
    wide_store(made->left + top + LANES, (wide){0});
    wide_store(made->right + top + LANES, (wide){0});
}

WIDE_INLINE spans rows_from(const outline *it, int top)
{
    return (spans){wide_load(it->left + top), wide_load(it->right + top)};
}

/* Both find what is no farther than `distance` outside the box. */
WIDE_INLINE void outline_upright(const job *work, float distance, outline *made)
{
    const soft_box box = work->box;
    const dio_irect area = work->area;
    const float round = box.radius + distance, per_value = 1 / box.x.per_x;
    const float centre = -box.x.at_corner * per_value - work->axes.x;
    for (int y = area.top; y < area.bottom; y += LANES) {
        wide_f squared = round * round - (wide_f)wide_load(work->squared_y + y);
        wide_f past = round > 0 ? wide_sqrt(wide_at_least(squared, 0)) : wide_splatf(round);
        wide_f half = (past + box.straight_x) * fabsf(per_value);
        set_rows(made, area, y, centre - half, centre + half,
                 (wide_f)wide_load(work->qy + y) <= round);
    }
}

/* Where a value is within some reach of 0: `half` to each side of a line. */
typedef struct stripe {
    float centre, per_y, half;
} stripe;

WIDE_INLINE stripe stripe_of(soft_plane plane, const soft_axes *axes, float reach, bool must_hold)
{
    if (fabsf(plane.per_x) < 1e-4F) return (stripe){.half = must_hold ? -INFINITY : INFINITY};
    float per_value = -1 / plane.per_x;
    return (stripe){(plane.at_corner + plane.per_y * axes->y) * per_value - axes->x,
                    plane.per_y * per_value, reach * fabsf(per_value)};
}

/* This errs outward if the distance is positive, and otherwise inward. */
WIDE_INLINE void outline_turned(const job *work, float distance, outline *made)
{
    const soft_box *box = &work->box;
    const dio_irect area = work->area;
    const float round = box->radius + distance;
    const float reach = distance < 0 && round > 0 ? round * 0.7F : round;
    const stripe a = stripe_of(box->x, &work->axes, box->straight_x + reach, distance < 0);
    const stripe b = stripe_of(box->y, &work->axes, box->straight_y + reach, distance < 0);
    for (int y = area.top; y < area.bottom; y += LANES) {
        wide_f first = counting_from(y) * a.per_y + a.centre;
        wide_f second = counting_from(y) * b.per_y + b.centre;
        set_rows(made, area, y, wide_maxf(first - a.half, second - b.half),
                 wide_minf(first + a.half, second + b.half), wide_splat(-1));
    }
}

static void fill_flat(const job *work, dio_irect area)
{
    if (!work->is_filled) return;
    uint32_t color = (uint32_t)join(multiply(split(wide_splat(-1)), work->tint))[0];
    KERNEL(dio_direct_fill)(work->blend, color, area, work->edge.canvas);
}

/* Rows that are all alike, in which the columns from `left` to `right` are flat, or a hole. */
static void draw_alike(const job *work, dio_irect area, int left, int right)
{
    left = area.left + ((left - area.left + LANES - 1) & -LANES);
    right = area.right - ((area.right - right + LANES - 1) & -LANES);
    if (left >= right) left = right = area.right;
    shade_area(false, true, work, (dio_irect){area.left, area.top, left, area.bottom});
    fill_flat(work, (dio_irect){left, area.top, right, area.bottom});
    shade_area(false, true, work, (dio_irect){right, area.top, area.right, area.bottom});
}

/* Up to LANES rows. */
WIDE_INLINE void draw_rows(job *work, int top, int bottom, spans outer, spans inner)
{
    for (int step = 1; work->is_filled && step < GROUP; step *= 2) {
        inner.left = wide_max(inner.left, wide_permute(inner.left, wide_iota() ^ step));
        inner.right = wide_min(inner.right, wide_permute(inner.right, wide_iota() ^ step));
    }
    const wide is_parted = inner.right - inner.left >= RUN;
    add_runs(
        &work->edge,
        (spans){outer.left, wide_select(is_parted, wide_min(inner.left, outer.right), outer.right)},
        top, draw_edge);
    add_runs(&work->edge, (spans){inner.right, outer.right & is_parted}, top, draw_edge);
    WIDE_SPILL(lefts, inner.left);
    WIDE_SPILL(rights, inner.right & is_parted);
    for (int i = 0; work->is_filled && top + i < bottom; i += GROUP)
        if (rights[i])
            fill_flat(work,
                      (dio_irect){lefts[i], top + i, rights[i], DIO_MIN(top + i + GROUP, bottom)});
}

static void draw_by_spans(job *work)
{
    const soft_box *box = &work->box;
    const dio_irect area = work->area;
    const float outside = 0.5F + work->slack;
    const float inside = (work->is_filled ? 0 : -box->outline) - outside;
    /* Upright rows this far from the top and the bottom differ in nothing. */
    const float steady = DIO_MIN(inside + box->radius, 0);
    const bool is_thin =
        !work->is_upright &&
        2 * (DIO_MIN(box->straight_x, box->straight_y) + box->radius + inside) < RUN;
    outline outer, inner;
    if (work->is_upright) {
        outline_upright(work, outside, &outer);
        outline_upright(work, inside, &inner);
    } else {
        outline_turned(work, outside, &outer);
        if (!is_thin) outline_turned(work, inside, &inner);
    }
    work->edge.count = 0;
    for (int top = area.top, bottom = top; top < area.bottom; top = bottom) {
        while (work->is_upright && bottom < area.bottom && work->qy[bottom] <= steady) bottom++;
        if (bottom > top) {
            draw_alike(work, (dio_irect){outer.left[top], top, outer.right[top], bottom},
                       inner.left[top], inner.right[top]);
            continue;
        }
        bottom = DIO_MIN(top + LANES, area.bottom);
        if (is_thin)
            add_runs(&work->edge, rows_from(&outer, top), top, draw_edge);
        else
            draw_rows(work, top, bottom, rows_from(&outer, top), rows_from(&inner, top));
    }
    if (work->edge.count) draw_edge(&work->edge);
}

void KERNEL(dio_direct_box)(const soft_piece *piece, dio_irect area, soft_canvas canvas)
{
    const dio_quad *q = piece->quad;
    job work;
    work.edge.canvas = canvas;
    work.axes = axes_of(piece);
    work.box = box_of(q, &work.axes);
    work.tint = factors_of(wide_splat((int32_t)q->color));
    work.area = area;
    work.blend = piece->batch->blend;
    work.is_filled = is_filled(q);
    work.is_upright = is_upright(q);
    work.slack = SLACK + (q->half_width + q->half_height) * 0x1p-19F;
    for (int y = area.top; work.is_upright && y < area.bottom; y += LANES) {
        wide_f qy = past_straight(work.box.y, work.box.straight_y,
                                  (places){.y = counting_from(y) + work.axes.y});
        wide_store(work.qy + y, (wide)qy);
        wide_store(work.squared_y + y, (wide)squared_outside(qy));
    }
    if (!work.is_upright || area.right - area.left > SMALL)
        draw_by_spans(&work);
    else if (work.is_filled)
        shade_area(true, false, &work, area);
    else
        shade_area(false, false, &work, area);
}
