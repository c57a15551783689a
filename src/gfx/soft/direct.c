/* Flat rectangles and copies of texels, drawn directly. */
#include "gfx/soft/effect.h"
#include "gfx/soft/rows.h"

enum { LONG_ROW = 256 };

void KERNEL(dio_direct_fill)(dio_blend blend, uint32_t color, dio_irect area, soft_canvas canvas)
{
    if (blend == DIO_BLEND_ALPHA && color >> 24 == 255) blend = DIO_BLEND_NONE;
    if (area.left < area.right)
        FOR_BLEND(blend, fill_area, wide_splat((int32_t)color), area, canvas);
}

WIDE_INLINE void copy_large(dio_blend blend, const channels *tint, pixel_rows rows)
{
    if (rows.width <= LONG_ROW) __builtin_unreachable();
    put_rows(blend, (pixel_source){.tint = tint, .is_large = true}, rows);
}

static __attribute__((noinline)) void copy_long_rows(dio_blend blend, uint32_t color,
                                                     pixel_rows rows)
{
    const channels tint = factors_of(wide_splat((int32_t)color));
    if (color == DIO_WHITE)
        FOR_BLEND(blend, copy_large, NULL, rows);
    else
        FOR_BLEND(blend, copy_large, &tint, rows);
}

static void copy(dio_blend blend, uint32_t color, pixel_rows rows)
{
    if (rows.width > LONG_ROW) {
        copy_long_rows(blend, color, rows);
        return;
    }
    if (color == DIO_WHITE) {
        FOR_BLEND(blend, copy_area, NULL, rows);
        return;
    }
    const channels tint = factors_of(wide_splat((int32_t)color));
    FOR_BLEND(blend, copy_area, &tint, rows);
}

static void copy_shown_rows(const soft_piece *piece, dio_irect area, pixel_rows rows)
{
    dio_blend blend = piece->batch->blend;
    bool covers = blend == DIO_BLEND_ALPHA && piece->quad->color >> 24 == 255;
    for (dio_irect texels = texels_of(piece, area); texels.top < texels.bottom;
         texels.top += LANES) {
        uint32_t shown, opaque = opaque_rows(piece->batch->surface->rendition, texels, &shown);
        int count = DIO_MIN(texels.bottom - texels.top, LANES);
        if (!covers) opaque = 0;
        for (int row = 0; row < count; row += rows.height) {
            uint32_t same =
                (shown >> row & 1 ? shown : ~shown) & (opaque >> row & 1 ? opaque : ~opaque);
            rows.height = DIO_MIN(__builtin_ctz(~(same >> row) | 1U << LANES), count - row);
            if (shown >> row & 1)
                copy(opaque >> row & 1 ? DIO_BLEND_NONE : blend, piece->quad->color, rows);
            rows.to += rows.height * rows.to_stride;
            rows.from += rows.height * rows.from_stride;
        }
    }
}

void KERNEL(dio_draw_direct)(const soft_piece *piece, dio_blend blend, dio_irect area,
                             soft_canvas canvas)
{
    const dio_batch *batch = piece->batch;
    const dio_quad *q = piece->quad;
    if (batch->effect.veil) {
        draw_veil(piece, area, canvas, (soft_canvas){0});
        return;
    }
    if (!is_upright(q) && batch->shader != DIO_SHADER_BOX) {
        KERNEL(dio_direct_polygon)(piece, blend, area, canvas);
        return;
    }
    if (!q->is_copy) {
        if (q->is_cells)
            KERNEL(dio_direct_cells)(piece, blend, area, canvas);
        else if (batch->shader == DIO_SHADER_SOLID)
            KERNEL(dio_direct_fill)(blend, q->color, area, canvas);
        else if (batch->shader == DIO_SHADER_BOX)
            KERNEL(dio_direct_box)(piece, area, canvas);
        else
            KERNEL(dio_direct_sampled)(piece, blend, area, canvas);
        return;
    }
    pixel_rows rows = copy_rows_of(piece, area, canvas);
    const dio_texel_maps *maps = batch->surface->rendition;
    blend = simplest_blend(blend, maps, q->color);
    /* Only long rows repay the search for those that are opaque or empty. */
    bool may_cover = blend == DIO_BLEND_ALPHA && maps->any_opaque && q->color >> 24 == 255;
    if (blend != DIO_BLEND_NONE &&
        (rows.width > LONG_ROW ? may_cover || maps->shown_share < 0.9F
                               : rows.width >= WIDE_ENOUGH && maps->shown_share < 0.6F))
        copy_shown_rows(piece, area, rows);
    else
        copy(blend, q->color, rows);
}
