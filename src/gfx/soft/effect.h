/* Shading spots, and then running their batch's effect. */
#ifndef DIO_GFX_SOFT_EFFECT_H
#define DIO_GFX_SOFT_EFFECT_H

#include "gfx/effect.h"
#include "gfx/soft/direct.h"

/* Runs an effect with the texels of the normal map, which are sampled as the picture's are. */
static __attribute__((noinline)) void run_with_normals(const soft_piece *p, dio_effect_spots at)
{
    dio_batch batch = {.surface = p->batch->normals, .shader = p->batch->shader};
    dio_quad quad = *p->quad;
    quad.color = DIO_WHITE;
    soft_piece map = {&batch, &quad, NULL, p->tile_x, p->tile_y, p->list};
    wide normals[SLICE_SPOTS];
    at.normals = normals;
    at.quad = p->quad;
    for (int left = at.count; left > 0; left -= SLICE_SPOTS) {
        at.count = DIO_MIN(left, SLICE_SPOTS);
        KERNEL(dio_shade)(&map, at.spots, at.count, normals);
        p->batch->effect.stage(&at);
        at.spots += at.count;
        at.pixels = (wide *)at.pixels + at.count;
    }
}

static inline dio_effect_spots effect_spots_of(const soft_piece *p, const uint32_t *spots,
                                               int count, wide *pixels)
{
    const dio_batch_effect *effect = &p->batch->effect;
    const uint32_t *words = p->list->effect_words.items;
    return (dio_effect_spots){.words = words,
                              .shared = words + effect->shared,
                              .own = words + (p->quad ? p->quad->own : effect->own),
                              .tile_x = p->tile_x,
                              .tile_y = p->tile_y,
                              .spots = spots,
                              .count = count,
                              .pixels = pixels};
}

static inline void run_stage(const soft_piece *p, const dio_effect_spots *at)
{
    if (p->quad && p->batch->normals)
        run_with_normals(p, *at);
    else
        p->batch->effect.stage(at);
}

static inline void run_effect(const soft_piece *p, const uint32_t *spots, int count, wide *pixels)
{
    if (!p->batch->effect.kind) return;
    const dio_effect_spots at = effect_spots_of(p, spots, count, pixels);
    run_stage(p, &at);
}

static inline void shade_with_effect(const soft_piece *p, const uint32_t *spots, int count,
                                     wide *pixels)
{
    KERNEL(dio_shade)(p, spots, count, pixels);
    run_effect(p, spots, count, pixels);
}

static inline bool is_drawn_by_effect(const soft_piece *p)
{
    return p->batch->effect.kind && p->batch->effect.kind->draws &&
           p->batch->blend == DIO_BLEND_ALPHA;
}

/* Shades and blends at most a slice of such a primitive's spots. */
static inline void draw_by_effect(const soft_piece *p, const uint32_t *spots, int count,
                                  wide *slice, soft_canvas canvas)
{
    const dio_batch *batch = p->batch;
    dio_effect_spots at = effect_spots_of(p, spots, count, slice);
    at.canvas = canvas.pixels;
    at.canvas_stride = canvas.stride;
    if (p->quad && p->quad->is_copy && p->quad->color == DIO_WHITE && !batch->normals &&
        !batch->style.is_on && batch->fog.strength == 0 && !batch->cutout.is_on) {
        dio_irect corner = texels_of(p, (dio_irect){0});
        at.texels = batch->surface->pixels;
        at.texel_stride = batch->surface->stride;
        at.first_texel = (ptrdiff_t)corner.top * at.texel_stride + corner.left;
    } else {
        KERNEL(dio_shade)(p, spots, count, slice);
    }
    run_stage(p, &at);
}

/* `out` has no pixels, or those of the area: see dio_effect_area. */
static inline void draw_veil(const soft_piece *p, dio_irect area, soft_canvas canvas,
                             soft_canvas out)
{
    p->batch->effect.veil(
        &(dio_effect_area){.shared = p->list->effect_words.items + p->batch->effect.shared,
                           .area = {p->tile_x + area.left, p->tile_y + area.top,
                                    p->tile_x + area.right, p->tile_y + area.bottom},
                           .pixels = canvas.pixels + area.top * canvas.stride + area.left,
                           .stride = canvas.stride,
                           .out = out.pixels,
                           .out_stride = out.stride});
}

#endif
