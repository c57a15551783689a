/* Effects: how a folder above gfx recolours draws, on both renderers.
 *
 * An effect runs on a draw's pixels after its tint and fog and before its blend. It reads words
 * that the list keeps: some shared by a batch, and some that are each draw's own. It must keep
 * alpha as it is, unless the draw's tint is translucent, so that hiding and picking need not run
 * it. A post pass is an effect on a translucent rectangle: each tile gets it while in cache. */
#ifndef DIO_GFX_EFFECT_H
#define DIO_GFX_EFFECT_H

#include "gfx/list.h"

typedef struct dio_effect_spots {
    const uint32_t *words; /* all of the list's */
    const void *shared, *own;
    int tile_x, tile_y;
    const uint32_t *spots; /* see soft/piece.h */
    int count;
    void *pixels; /* a vector for each spot, changed in place. Unused lanes are 0 and stay so. */
    /* Only for an effect that `draws`, and may be NULL. It then reads the spots from `texels` in
     * place of `pixels`, and alpha-blends them onto `canvas`. The tile's corner is at `first_texel`
     * and at the start of the canvas. Texels come only with a canvas. */
    const uint32_t *texels;
    uint32_t *canvas;
    ptrdiff_t first_texel;
    int texel_stride, canvas_stride;
    /* If the texture has a normal map, its texels in the same form, and the quad. Else NULL. */
    const void *normals;
    const dio_quad *quad;
} dio_effect_spots;

typedef void dio_effect_stage(const dio_effect_spots *at);

typedef struct dio_effect_area {
    const void *shared;
    dio_irect area;   /* in the target */
    uint32_t *pixels; /* at its top left. Up to a vector past a row is written back unchanged. */
    int stride;
    /* NULL, or aligned rows in no cache, which get the result in whole vectors in place of those.
     */
    uint32_t *out;
    int out_stride;
} dio_effect_area;

typedef void dio_effect_veil(const dio_effect_area *at);

/* It lasts as long as the program. */
typedef struct dio_effect {
    dio_effect_stage *(*stage)(dio_simd level);
    /* Optional, for an effect that ignores the draw's colour: alpha-blends its own over an area. */
    dio_effect_veil *(*veil)(dio_simd level);
    const struct dio_gpu_effect *gpu; /* see gpu/effect.h */
    bool draws;                       /* see dio_effect_spots */
    bool spares_glows;                /* it leaves out what adds or multiplies */
} dio_effect;

/* Gives the effect to the draws that follow, until the next call or the end of the frame or target.
 * Sizes are in bytes, and multiples of four. shared is copied; quads go on batching while it stays
 * the same. Returns room for their own data, to be filled at once, or NULL if nothing is open or
 * memory ran out. */
void *dio_effect_begin(dio_gfx *gfx, const dio_effect *effect, const void *shared,
                       size_t shared_size, size_t own_size);
void dio_effect_end(dio_gfx *gfx);

/* What dio_effect_begin last set up, which dio_effect_resume gives to later draws of that pass. */
dio_batch_effect dio_effect_current(const dio_gfx *gfx);
void dio_effect_resume(dio_gfx *gfx, const dio_batch_effect *effect);

/* Copies data that many draws read into the open pass, and gives its place among the words. False
 * if nothing is open or memory ran out. */
bool dio_effect_store(dio_gfx *gfx, const uint32_t *data, size_t count, uint32_t *place);

#endif
