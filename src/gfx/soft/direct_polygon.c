/* Triangles of one colour and turned quads, drawn directly. */
#include "gfx/soft/lookup.h"
#include "gfx/soft/polygon.h"
#include "gfx/soft/runs.h"

typedef struct job {
    run_list inside; /* first, so that it leads to the rest */
    const soft_piece *piece;
    dio_blend blend;
    uint32_t color;
} job;

WIDE_INLINE void fill_runs(dio_blend blend, const job *work, int count)
{
    const wide color = wide_splat((int32_t)work->color);
    uint32_t *canvas = work->inside.canvas.pixels;
    for (int i = 0; i < count; i++) put_runs(blend, &work->inside, canvas, i, color);
}

WIDE_INLINE void blend_runs(dio_blend blend, const job *work, int count, const wide *pixels)
{
    uint32_t *canvas = work->inside.canvas.pixels;
    const channels tint = factors_of(wide_splat((int32_t)work->color));
    const bool is_tinted = work->color != DIO_WHITE;
    for (int i = 0; i < count; i++)
        put_runs(blend, &work->inside, canvas, i,
                 is_tinted ? join(multiply(split(pixels[i]), tint)) : pixels[i]);
}

/* What look_up gives for each pixel. */
WIDE_INLINE void look_up_runs(const run_list *list, int count, const soft_axes axes,
                              const soft_lookup u, const soft_lookup v, wide *x, wide *y)
{
    run_planes terms;
    plan_planes(&terms, list, count, &axes, u.plane, v.plane);
    for (int i = 0; i < count; i++) {
        const places at = planes_at(&terms, i);
        x[i] = keep_inside(u, at.x);
        y[i] = keep_inside(v, at.y);
    }
}

static void draw_inside(run_list *inside)
{
    const job *work = (const job *)inside;
    const dio_batch *batch = work->piece->batch;
    const int count = close_runs(inside);
    if (!batch->surface) {
        FOR_BLEND(work->blend, fill_runs, work, count);
        return;
    }
    const bool linear = batch->shader == DIO_SHADER_LINEAR;
    const uint32_t *texels = batch->surface->pixels;
    const int stride = batch->surface->stride;
    const soft_axes axes = axes_of(work->piece);
    soft_lookup u, v;
    texel_lookups_of(work->piece, &axes, linear, &u, &v);
    wide x[MOST_VECTORS], y[MOST_VECTORS], pixels[MOST_VECTORS];
    look_up_runs(inside, count, axes, u, v, x, y);
    const int shift = linear ? 15 : 0;
    for (int i = 0; i < count; i++) pixels[i] = (y[i] >> shift) * stride + (x[i] >> shift);
    for (int i = 0; i < count && !linear; i++) pixels[i] = wide_gather(texels, pixels[i]);
    wide square[4];
    if (linear) wide_gather_squares(texels, stride, pixels[0], square);
    for (int i = 0; i < count && linear; i++) {
        wide next[4];
        wide_gather_squares(texels, stride, pixels[DIO_MIN(i + 1, count - 1)], next);
        pixels[i] = filter_square(square, x[i], y[i]);
        memcpy(square, next, sizeof next);
    }
    FOR_BLEND(work->blend, blend_runs, work, count, pixels);
}

void KERNEL(dio_direct_polygon)(const soft_piece *piece, dio_blend blend, dio_irect area,
                                soft_canvas canvas)
{
    job work;
    work.inside.canvas = canvas;
    work.inside.count = 0;
    work.piece = piece;
    work.color = piece->quad ? piece->quad->color : piece->corner[0].color;
    const dio_texel_maps *maps = piece->batch->surface ? piece->batch->surface->rendition : NULL;
    work.blend = simplest_blend(blend, maps, work.color);
    const edges edge = edges_of(piece);
    spans rows[DIO_TILE_HEIGHT / LANES];
    int count = 0;
    for (int y = area.top; y < area.bottom; y += LANES)
        rows[count++] =
            piece->quad ? spans_of(piece, &edge, 4, area, y) : spans_of(piece, &edge, 3, area, y);
    for (int i = 0; i < count; i++)
        add_runs(&work.inside, rows[i], area.top + i * LANES, draw_inside);
    if (work.inside.count) draw_inside(&work.inside);
}
