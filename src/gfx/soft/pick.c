#include "gfx/soft/pick.h"

#include "gfx/soft/plane.h" /* with no instruction set chosen, a vector is one pixel */

dio_hit dio_soft_pick(dio_renderer *renderer, const dio_list *list, int x, int y)
{
    /* Working in the pixel's own tile makes every rounding the same as when it was drawn. */
    int left = x % DIO_TILE_WIDTH, top = y % DIO_TILE_HEIGHT;
    dio_irect area = {left, top, left + 1, top + 1};
    dio_hit hit = {.z = 1};
    bool in_mask = false;
    for (uint32_t i = 0; i < list->rows.count; i++) {
        const dio_irect box = dio_box_at(list, i);
        if (x < box.left || x >= box.right || y < box.top || y >= box.bottom) continue;
        dio_quad spare;
        soft_piece p = piece_of(list, list->batch_of.items[i], i, x - left, y - top, &spare);
        const dio_batch *batch = p.batch;
        bool marks = batch->stencil == DIO_STENCIL_SET || batch->stencil == DIO_STENCIL_CLEAR;
        uint32_t spot;
        if ((!marks && !dio_writes_depth(batch->depth)) ||
            batch->stencil == (in_mask ? DIO_STENCIL_OUTSIDE : DIO_STENCIL_INSIDE) ||
            !KERNEL(dio_cover_polygon)(&p, area, NULL, false, &spot))
            continue;

        wide pixel;
        if (batch->surface && batch->surface->pixels_stale)
            renderer->download(renderer, batch->surface, NULL);
        KERNEL(dio_shade)(&p, &spot, 1, &pixel);
        if (marks) {
            if (pixel[0] < 0) in_mask = batch->stencil == DIO_STENCIL_SET;
            continue;
        }
        soft_axes axes = axes_of(&p);
        float z = plane_at(depth_plane(&p, &axes), places_of(&axes, spot_pixels(spot)))[0];
        bool passes = z <= hit.z || !list->needs_depth || batch->depth == DIO_DEPTH_OVER;
        if ((pixel[0] != 0 || batch->blend == DIO_BLEND_NONE) && passes)
            hit = (dio_hit){z, p.quad ? p.quad->id : batch->id};
    }
    return hit;
}
