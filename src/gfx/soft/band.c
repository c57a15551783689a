/* Drawing a band: some whole rows of the target, in place and from the first primitive to the last.
 * It has no depth and no mask, and hides only what lies under a whole row of opaque quads, so it
 * has almost no cost of its own. */
#include "gfx/soft/band.h"
#include "gfx/soft/effect.h"

static inline dio_irect part_in(const band *b, uint32_t columns, uint32_t rows)
{
    return (dio_irect){DIO_MAX((int)(columns & 0xffff), b->whole.left),
                       DIO_MAX((int)(rows & 0xffff) - b->tile_y, b->whole.top),
                       DIO_MIN((int)(columns >> 16), b->whole.right),
                       DIO_MIN((int)(rows >> 16) - b->tile_y, b->whole.bottom)};
}

static inline dio_irect area_of(const band *b, int entry)
{
    return part_in(b, b->bin.columns[entry], b->bin.rows[entry]);
}

static inline soft_piece piece_at(const band *b, int entry, dio_quad *spare)
{
    return piece_in_bin(b->list, &b->bin, entry, 0, b->tile_y, spare);
}

/* Whether it leaves no trace of what was in its area. */
static inline bool covers(const soft_piece *p, dio_irect area)
{
    if (!is_direct(p) || !is_upright(p->quad) || p->batch->shader == DIO_SHADER_BOX) return false;
    if (p->batch->blend == DIO_BLEND_NONE) return true;
    if (p->batch->blend != DIO_BLEND_ALPHA || p->quad->color >> 24 != 255) return false;
    if (p->quad->is_cells) return KERNEL(dio_cells_are_opaque)(p, area);
    const dio_texel_maps *maps = p->batch->surface ? p->batch->surface->rendition : NULL;
    return !maps || maps->all_opaque || (p->quad->is_copy && are_opaque(maps, texels_of(p, area)));
}

/* The last primitive that covers the whole band, or 0. */
static int first_seen(const band *b)
{
    const int32_t all_columns = b->whole.right << 16;
    for (int from = (b->bin.count - 1) & -LANES; from >= 0; from -= LANES) {
        uint32_t wide_ones = wide_bits((wide_load(b->bin.columns + from) == all_columns) &
                                       (wide_iota() < b->bin.count - from));
        for (int lane; wide_ones; wide_ones ^= 1U << lane) {
            lane = 31 - __builtin_clz(wide_ones);
            dio_irect area = area_of(b, from + lane);
            dio_quad spare;
            soft_piece p = piece_at(b, from + lane, &spare);
            if (area.top == b->whole.top && area.bottom == b->whole.bottom && covers(&p, area))
                return from + lane;
        }
    }
    return 0;
}

enum { MOST_PAVERS = 256 };

/* Opaque copies side by side that wait for dio_pave. What that spoils is covered by what comes
 * after them, or by the clearing. */
typedef struct paving {
    pixel_rows first;
    const uint32_t *corners[MOST_PAVERS];
    int count;
} paving;

static inline void lay_paving(paving *row)
{
    if (row->count) KERNEL(dio_pave)(&row->first, row->corners, row->count);
    row->count = 0;
}

/* False unless it is a plain, opaque copy. */
static inline bool add_paver(const band *b, int entry, dio_irect area, paving *row)
{
    const dio_batch *batch = &b->list->batches.items[b->bin.batch[entry]];
    const dio_surface *surface = batch->surface;
    if (!batch->has_stamps || !batch->is_plain || batch->blend != DIO_BLEND_ALPHA || !surface)
        return false;
    const dio_stamp *stamp = &b->list->stamps.items[index_in(batch, b->bin.primitive[entry])];
    if (stamp->width <= 0 || stamp->color != DIO_WHITE) return false;
    int u = stamp->u + area.left - stamp->x, v = stamp->v + area.top + b->tile_y - stamp->y;
    const dio_texel_maps *maps = surface->rendition;
    if (!maps->all_opaque && !are_opaque(maps, (dio_irect){u, v, u + area.right - area.left,
                                                           v + area.bottom - area.top}))
        return false;
    if (row->count == MOST_PAVERS || area.right - area.left != row->first.width ||
        surface->stride != row->first.from_stride)
        lay_paving(row);
    if (!row->count) {
        row->first = rows_of(area, b->canvas);
        row->first.from_stride = surface->stride;
    }
    row->corners[row->count++] = surface->pixels + v * surface->stride + u;
    return true;
}

/* Draws the opaque quads from `entry` on that pave the band row after row, as a tile map's ground
 * does, and clears the rest. Returns the entry after them. */
static int pave_and_clear(const band *b, int entry)
{
    dio_irect next = {0, b->whole.top, 0,
                      b->whole.top}; /* its left is where the paving has got to */
    paving row;
    row.first = (pixel_rows){0};
    row.count = 0;
    for (; b->list->clears && entry < b->bin.count; entry++) {
        dio_irect area = area_of(b, entry);
        if (area.left != next.left || area.top != next.top ||
            (next.left && area.bottom != next.bottom))
            break;
        if (!add_paver(b, entry, area, &row)) {
            dio_quad spare;
            soft_piece p = piece_at(b, entry, &spare);
            if (!covers(&p, area)) break;
            lay_paving(&row);
            KERNEL(dio_draw_direct)(&p, DIO_BLEND_NONE, area, b->canvas);
        }
        next = (dio_irect){.left = area.right, .top = area.top, .bottom = area.bottom};
        if (area.right == b->whole.right) {
            lay_paving(&row);
            next = (dio_irect){.top = area.bottom, .bottom = area.bottom};
        }
    }
    lay_paving(&row);
    if (!b->list->clears) return entry;
    next.right = b->whole.right;
    KERNEL(dio_direct_fill)(DIO_BLEND_NONE, b->list->clear, next, b->canvas);
    wide_fill_many(b->canvas.pixels + next.bottom * b->canvas.stride, b->list->clear,
                   (size_t)(b->whole.bottom - next.bottom) * (size_t)b->canvas.stride);
    return entry;
}

static void erase(const band *b, const dio_traces *traces)
{
    const wide color = wide_splat((int32_t)traces->clear);
    for (int from = 0; from < traces->count; from += LANES) {
        wide rows = wide_load(traces->rows + from);
        uint32_t here = wide_bits(((rows & 0xffff) < b->tile_y + b->whole.bottom) &
                                  (rows >> 16 > b->tile_y + b->whole.top) &
                                  (wide_iota() < traces->count - from));
        for (; here; here &= here - 1) {
            int i = from + __builtin_ctz(here);
            dio_irect area = part_in(b, traces->columns[i], traces->rows[i]);
            uint32_t *row = b->canvas.pixels + area.top * b->canvas.stride;
            for (int y = area.top; y < area.bottom; y++, row += b->canvas.stride)
                for (int x = area.left & -LANES; x < area.right; x += LANES)
                    wide_store(row + x, color);
        }
    }
}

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
                           dio_band_size size, int index)
{
    int top = index * size.rows, bottom = DIO_MIN(top + size.rows, target->height),
        tile_y = top & -DIO_TILE_HEIGHT;
    fill_band(worker, list, top, bottom);
    band b = {.list = list,
              .bin = worker->band,
              .canvas = {target->pixels + (size_t)tile_y * (size_t)target->stride, target->stride},
              .tile_y = tile_y,
              .whole = {0, top - tile_y, target->width, bottom - tile_y}};
    int entry = first_seen(&b);
    if (size.traces)
        erase(&b, size.traces);
    else
        entry = pave_and_clear(&b, entry);
    if (!size.columns) draw_from(&b, entry);
    for (int left = 0; size.columns && left < target->width; left += size.columns) {
        filter_bin(worker->band, worker->band.columns, left, left + size.columns, entry,
                   &worker->bin);
        b.bin = worker->bin;
        b.whole.left = left;
        b.whole.right = DIO_MIN(left + size.columns, target->width);
        draw_from(&b, 0);
    }
}
