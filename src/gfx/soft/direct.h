/* Primitives with nothing special about them are drawn directly: row by row, with no spots. The
 * bytes are those that the spots would give. */
#ifndef DIO_GFX_SOFT_DIRECT_H
#define DIO_GFX_SOFT_DIRECT_H

#include "gfx/soft/piece.h"

static inline bool is_veil(const soft_piece *p)
{
    const dio_batch *batch = p->batch;
    return batch->effect.veil && is_upright(p->quad) && batch->blend == DIO_BLEND_ALPHA &&
           !batch->stencil;
}

/* It must also need no depth. */
static inline bool is_direct(const soft_piece *p)
{
    const dio_quad *q = p->quad;
    if (!p->batch->is_plain) return is_veil(p);
    if (!q) return is_of_one_color(p->corner);
    if (p->batch->shader == DIO_SHADER_BOX) return p->batch->blend != DIO_BLEND_NONE;
    return p->batch->shader != DIO_SHADER_GLOW &&
           (is_upright(q) || !p->batch->surface || !is_large(q));
}

/* area counts from the piece's tile, may reach past it on the right, and has at most
 * DIO_TILE_HEIGHT rows. blend is the batch's, or NONE if that gives the same. */
void KERNEL(dio_draw_direct)(const soft_piece *piece, dio_blend blend, dio_irect area,
                             soft_canvas canvas);
/* Its parts, for each shader. */
void KERNEL(dio_direct_box)(const soft_piece *piece, dio_irect area, soft_canvas canvas);
void KERNEL(dio_direct_polygon)(const soft_piece *piece, dio_blend blend, dio_irect area,
                                soft_canvas canvas);
void KERNEL(dio_direct_sampled)(const soft_piece *piece, dio_blend blend, dio_irect area,
                                soft_canvas canvas);
void KERNEL(dio_direct_cells)(const soft_piece *piece, dio_blend blend, dio_irect area,
                              soft_canvas canvas);
bool KERNEL(dio_cells_are_opaque)(const soft_piece *piece, dio_irect area);
void KERNEL(dio_direct_fill)(dio_blend blend, uint32_t color, dio_irect area, soft_canvas canvas);

/* ALPHA, for pixels that are all empty or opaque. */
#define BLEND_CUT_OUT ((dio_blend)(DIO_BLEND_EXCLUSION + 1))

WIDE_INLINE wide blended(dio_blend blend, wide source, wide under, wide mask)
{
    if (blend == BLEND_CUT_OUT) return wide_select_sign(source, source, under);
    switch (blend) {
    case DIO_BLEND_ALPHA: return over(source, under);
    case DIO_BLEND_ADD: return wide_add_bytes(under, source & 0xffffff);
    case DIO_BLEND_MULTIPLY:
        return join(
            multiply(split(under), factors_of(wide_add_bytes(source, wide_alpha16(~source)))));
    default: return wide_select(mask, source, under);
    }
}

/* Blends the lanes of `mask`. source is 0 in the others, unless the blend is NONE. */
WIDE_INLINE void put(dio_blend blend, uint32_t *to, wide source, wide mask)
{
    wide_store(to, blended(blend, source,
                           blend == DIO_BLEND_NONE ? wide_load(to) : wide_load_once(to), mask));
}

/* Calls an inline function with its first argument constant, which gives each blend its own loop.
 */
#define FOR_BLEND(blend, function, ...)                                                            \
    do {                                                                                           \
        if ((blend) == DIO_BLEND_ALPHA)                                                            \
            function(DIO_BLEND_ALPHA, __VA_ARGS__);                                                \
        else if ((blend) == DIO_BLEND_ADD)                                                         \
            function(DIO_BLEND_ADD, __VA_ARGS__);                                                  \
        else if ((blend) == DIO_BLEND_NONE)                                                        \
            function(DIO_BLEND_NONE, __VA_ARGS__);                                                 \
        else                                                                                       \
            function(DIO_BLEND_MULTIPLY, __VA_ARGS__);                                             \
    } while (0)

/* ALPHA is a plain copy if nothing shows through. maps is NULL if there is no texture. */
WIDE_INLINE dio_blend simplest_blend(dio_blend blend, const dio_texel_maps *maps, uint32_t tint)
{
    return blend == DIO_BLEND_ALPHA && tint >> 24 == 255 && (!maps || maps->all_opaque)
               ? DIO_BLEND_NONE
               : blend;
}

/* Whether texels that are not filtered can be drawn with BLEND_CUT_OUT. */
WIDE_INLINE bool cuts_out(dio_blend blend, const dio_surface *surface, uint32_t tint)
{
    return blend == DIO_BLEND_ALPHA && tint >> 24 == 255 &&
           ((const dio_texel_maps *)surface->rendition)->is_cut_out;
}

/* A bit for each of up to LANES rows of some texels, from their top, in which every one is opaque;
 * and in *shown, for each in which any is not empty. */
WIDE_INLINE uint32_t opaque_rows(const dio_texel_maps *maps, dio_irect texels, uint32_t *shown)
{
    wide_u gaps = {0}, any = {0};
    for (int u = texels.left; u < texels.right; u += DIO_STRIP) {
        uint32_t columns = UINT32_MAX >> (DIO_STRIP - DIO_MIN(texels.right - u, DIO_STRIP));
        gaps |= ~read_window(maps->opaque + texels.top, maps->strip_words, (unsigned)u) & columns;
        if (shown)
            any |= read_window(maps->shown + texels.top, maps->strip_words, (unsigned)u) & columns;
    }
    if (shown) *shown = wide_nonzero((wide)any);
    return wide_nonzero((wide)gaps) ^ WIDE_ALL;
}

WIDE_INLINE bool are_opaque(const dio_texel_maps *maps, dio_irect texels)
{
    for (; texels.top < texels.bottom; texels.top += LANES)
        if (~opaque_rows(maps, texels, NULL) &
            ((1U << DIO_MIN(texels.bottom - texels.top, LANES)) - 1))
            return false;
    return true;
}

/* Those that a copy shows in an area. */
WIDE_INLINE dio_irect texels_of(const soft_piece *p, dio_irect area)
{
    int to_u = (int)(p->quad->u0 - p->quad->x) + p->tile_x,
        to_v = (int)(p->quad->v0 - p->quad->y) + p->tile_y;
    return (dio_irect){area.left + to_u, area.top + to_v, area.right + to_u, area.bottom + to_v};
}

#endif
