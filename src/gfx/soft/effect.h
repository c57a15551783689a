/* Shading spots, and then running their batch's effect. */
#ifndef DIO_GFX_SOFT_EFFECT_H
#define DIO_GFX_SOFT_EFFECT_H

#include "gfx/effect.h"
#include "gfx/soft/piece.h"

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

static inline void run_effect(const dio_list *list, const soft_piece *p, const uint32_t *spots,
                              int count, wide *pixels)
{
    const dio_batch_effect *effect = &p->batch->effect;
    if (!effect->kind) return;
    const uint32_t *words = list->effect_words.items;
    dio_effect_spots at = {.words = words,
                           .shared = words + effect->shared,
                           .own = words + (p->quad ? p->quad->own : effect->own),
                           .tile_x = p->tile_x,
                           .tile_y = p->tile_y,
                           .spots = spots,
                           .count = count,
                           .pixels = pixels};
    if (p->quad && p->batch->normals)
        run_with_normals(p, at);
    else
        effect->stage(&at);
}

static inline void shade_with_effect(const dio_list *list, const soft_piece *p,
                                     const uint32_t *spots, int count, wide *pixels)
{
    KERNEL(dio_shade)(p, spots, count, pixels);
    run_effect(list, p, spots, count, pixels);
}

#endif
