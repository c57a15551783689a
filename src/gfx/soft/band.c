/* Drawing a band: some whole rows of the target, in place and from the first primitive to the last.
 * It has no depth and no mask, and hides only what lies under large opaque quads, so it has almost
 * no cost of its own. */
#include "gfx/soft/band.h"
#include "gfx/soft/effect.h"

static __attribute__((noinline)) void draw_by_spots(const band *b, soft_piece p, dio_irect area)
{
    uint32_t spots[TILE_SPOTS];
    wide pixels[SLICE_SPOTS];
    for (p.tile_x = area.left & -DIO_TILE_WIDTH; p.tile_x < area.right;
         p.tile_x += DIO_TILE_WIDTH) {
        dio_irect part = {DIO_MAX(area.left - p.tile_x, 0), area.top,
                          DIO_MIN(area.right - p.tile_x, DIO_TILE_WIDTH), area.bottom};
        int count = KERNEL(dio_cover_polygon)(&p, part, NULL, false, spots);
        for (int done = 0; done < count; done += SLICE_SPOTS) {
            int some = DIO_MIN(count - done, SLICE_SPOTS);
            soft_canvas canvas = {b->canvas.pixels + p.tile_x, b->canvas.stride};
            if (is_drawn_by_effect(&p)) {
                draw_by_effect(&p, spots + done, some, pixels, canvas);
                continue;
            }
            shade_with_effect(&p, spots + done, some, pixels);
            KERNEL(dio_blend_spots)
            (p.batch->blend, spots + done, some, pixels, canvas);
        }
    }
}

static void draw_from(const band *b, int entry)
{
    while (entry < b->bin.count) {
        int after = KERNEL(dio_draw_stamps)(b, entry);
        if (after > entry) {
            entry = after;
            continue;
        }
        prefetch_primitive(b->list, &b->bin, DIO_MIN(entry + 2, b->bin.count - 1));
        dio_quad spare;
        soft_piece p = piece_at(b, entry, &spare);
        if (is_direct(&p))
            KERNEL(dio_draw_direct)(&p, p.batch->blend, area_of(b, entry), b->canvas);
        else
            draw_by_spots(b, p, area_of(b, entry));
        entry++;
    }
}

void KERNEL(dio_draw_band)(dio_soft_worker *worker, const dio_list *list, dio_surface *target,
                           dio_band_size size, int top, int bottom)
{
    const int tile_y = top & -DIO_TILE_HEIGHT;
    fill_band(worker, list, top, bottom);
    band b = {.list = list,
              .bin = worker->band,
              .canvas = {target->pixels + (size_t)tile_y * (size_t)target->stride, target->stride},
              .tile_y = tile_y,
              .whole = {0, top - tile_y, target->width, bottom - tile_y}};
    const int entry = KERNEL(dio_clear_band)(&b, size);
    const dio_bin all = b.bin;
    if (!size.columns) draw_from(&b, entry);
    for (int left = 0; size.columns && left < target->width; left += size.columns) {
        filter_bin(all, all.columns, left, left + size.columns, entry, &worker->bin);
        b.bin = worker->bin;
        b.whole.left = left;
        b.whole.right = DIO_MIN(left + size.columns, target->width);
        draw_from(&b, 0);
    }
}
