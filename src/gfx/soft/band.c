/* Drawing a band: some whole rows of the target, in place and from the first primitive to the last.
 * It has no depth and no mask, and hides only what lies under a whole row of opaque quads, so it
 * has almost no cost of its own. */
#include "gfx/soft/bin.h"
#include "gfx/soft/effect.h"
#include "gfx/soft/rows.h"

#include <string.h>

typedef struct band {
    const dio_list *list;
    dio_bin bin;
    soft_canvas canvas;
    int tile_y; /* of the row of tiles that it is in, from which its areas count */
    dio_irect whole;
} band;

static inline dio_irect area_of(const band *b, int entry)
{
    uint32_t columns = b->bin.columns[entry], rows = b->bin.rows[entry];
    return (dio_irect){DIO_MAX((int)(columns & 0xffff), b->whole.left),
                       DIO_MAX((int)(rows & 0xffff) - b->tile_y, b->whole.top),
                       DIO_MIN((int)(columns >> 16), b->whole.right),
                       DIO_MIN((int)(rows >> 16) - b->tile_y, b->whole.bottom)};
}

static inline soft_piece piece_at(const band *b, int entry, dio_quad *spare)
{
    return piece_in_bin(b->list, &b->bin, entry, 0, b->tile_y, spare);
}

/* Whether it leaves no trace of what was in its area. */
static inline bool covers(const soft_piece *p, dio_irect area)
{
    if (!is_direct(p) || p->batch->shader == DIO_SHADER_BOX) return false;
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

enum { MOST_PAVERS = 256, LONG_COPY = 512 };

/* Opaque copies side by side, which are drawn a whole row of pixels at a time. */
typedef struct paving {
    struct {
        const uint32_t *from;
        int stride, left;
    } items[MOST_PAVERS + 1]; /* the one after the last has only its left */
    int count;
} paving;

static void lay_paving(const band *b, paving *row, dio_irect end)
{
    row->items[row->count].left = end.left;
    for (int y = 0; row->count && y < end.bottom - end.top; y++) {
        uint32_t *to = b->canvas.pixels + (end.top + y) * b->canvas.stride;
        /* What a vector spoils past one copy, the next covers, or else what comes after the row. */
        for (int i = 0; i < row->count; i++) {
            const uint32_t *from = row->items[i].from + y * row->items[i].stride;
            int x = row->items[i].left;
            if (row->items[i + 1].left - x >= LONG_COPY) {
                memcpy(to + x, from, (size_t)(row->items[i + 1].left - x) * sizeof *to);
                continue;
            }
            do {
                wide_store(to + x, wide_load(from));
                from += LANES;
            } while ((x += LANES) < row->items[i + 1].left);
        }
    }
    row->count = 0;
}

/* Draws the opaque quads from `entry` on that pave the band row after row, as a tile map's ground
 * does, and clears the rest. Returns the entry after them. */
static int pave_and_clear(const band *b, int entry)
{
    dio_irect next = {0, b->whole.top, 0,
                      b->whole.top}; /* its left is where the paving has got to */
    paving row;
    row.count = 0;
    for (; b->list->clears && entry < b->bin.count; entry++) {
        dio_irect area = area_of(b, entry);
        dio_quad spare;
        soft_piece p = piece_at(b, entry, &spare);
        if (area.left != next.left || area.top != next.top ||
            (next.left && area.bottom != next.bottom) || !covers(&p, area))
            break;
        if (p.quad->is_copy && p.quad->color == DIO_WHITE) {
            pixel_rows rows = copy_rows_of(&p, area, b->canvas);
            row.items[row.count].from = rows.from;
            row.items[row.count].stride = rows.from_stride;
            row.items[row.count++].left = area.left;
        } else {
            lay_paving(b, &row, next);
            KERNEL(dio_draw_direct)(&p, DIO_BLEND_NONE, area, b->canvas);
        }
        next = (dio_irect){.left = area.right, .top = area.top, .bottom = area.bottom};
        if (row.count == MOST_PAVERS || area.right == b->whole.right) lay_paving(b, &row, next);
        if (area.right == b->whole.right)
            next = (dio_irect){.top = area.bottom, .bottom = area.bottom};
    }
    lay_paving(b, &row, next);
    if (!b->list->clears) return entry;
    next.right = b->whole.right;
    KERNEL(dio_direct_fill)(DIO_BLEND_NONE, b->list->clear, next, b->canvas);
    wide_fill_many(b->canvas.pixels + next.bottom * b->canvas.stride, b->list->clear,
                   (size_t)(b->whole.bottom - next.bottom) * (size_t)b->canvas.stride);
    return entry;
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
            shade_with_effect(b->list, &p, spots + done, some, pixels);
            KERNEL(dio_blend_spots)
            (p.batch->blend, spots + done, some, pixels,
             (soft_canvas){b->canvas.pixels + p.tile_x, b->canvas.stride});
        }
    }
}

/* Few pictures but opaque ones have an opaque corner. */
WIDE_INLINE bool is_opaque_stamp(const dio_stamp *stamp, const dio_surface *surface,
                                 dio_irect texels)
{
    return surface->pixels[stamp->v * surface->stride + stamp->u] >> 24 == 255 &&
           are_opaque(surface->rendition, texels);
}

WIDE_INLINE void draw_copy(dio_blend blend, const dio_stamp *stamp, const dio_surface *surface,
                           int tile_y, dio_irect area, soft_canvas canvas)
{
    pixel_rows rows = rows_of(area, canvas);
    int u = area.left - stamp->x, v = stamp->v + area.top + tile_y - stamp->y;
    u = stamp->u + (stamp->width < 0 ? -stamp->width - 1 - u : u);
    rows.from_stride = surface->stride;
    rows.from = surface->pixels + v * rows.from_stride + u;
    if (stamp->width < 0) {
        KERNEL(dio_direct_mirrored)(blend, stamp->color, &rows);
    } else if (stamp->color != DIO_WHITE) {
        const channels tint = factors_of(wide_splat((int32_t)stamp->color));
        copy_area(blend, &tint, rows);
    } else if (blend == DIO_BLEND_ALPHA &&
               is_opaque_stamp(stamp, surface,
                               (dio_irect){u, v, u + rows.width, v + rows.height})) {
        copy_area(DIO_BLEND_NONE, NULL, rows);
    } else {
        copy_area(blend, NULL, rows);
    }
}

/* Draws the narrow stamps from `entry` on that have one blend, whatever their batches, with no call
 * for each. *entry becomes the first that is anything else. */
WIDE_INLINE void draw_small(dio_blend blend, const band *all, int *entry)
{
    const band b = *all;
    const dio_batch *batches = b.list->batches.items;
    const dio_stamp *stamps = b.list->stamps.items;
    int i = *entry;
    for (; i < b.bin.count; i++) {
        const dio_batch *batch = &batches[b.bin.batch[i]];
        if (!batch->has_stamps || !batch->is_plain || batch->blend != blend) break;
        const dio_stamp *stamp = &stamps[index_in(batch, b.bin.primitive[i])];
        dio_irect area = area_of(&b, i);
        if (!stamp->width || area.right - area.left >= WIDE_ENOUGH) break;
        if (i + LOOK_AHEAD < b.bin.count)
            __builtin_prefetch(&stamp[b.bin.primitive[i + LOOK_AHEAD] - b.bin.primitive[i]].u);
        if (batch->surface)
            draw_copy(blend, stamp, batch->surface, b.tile_y, area, b.canvas);
        else if (blend == DIO_BLEND_ALPHA && stamp->color >> 24 == 255)
            fill_area(DIO_BLEND_NONE, wide_splat((int32_t)stamp->color), area, b.canvas);
        else
            fill_area(blend, wide_splat((int32_t)stamp->color), area, b.canvas);
    }
    *entry = i;
}

static void draw_from(const band *b, int entry)
{
    for (; entry < b->bin.count; entry++) {
        draw_small(DIO_BLEND_ALPHA, b, &entry);
        draw_small(DIO_BLEND_ADD, b, &entry);
        if (entry == b->bin.count) break;
        dio_quad spare;
        soft_piece p = piece_at(b, entry, &spare);
        if (is_direct(&p))
            KERNEL(dio_draw_direct)(&p, p.batch->blend, area_of(b, entry), b->canvas);
        else
            draw_by_spots(b, p, area_of(b, entry));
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
    int entry = pave_and_clear(&b, first_seen(&b));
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
