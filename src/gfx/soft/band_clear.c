/* Readying a band for its primitives: clearing only what needs it, and leaving out what large
 * opaque quads hide. */
#include "gfx/soft/band.h"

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

enum { MOST_COVERS = 32 };

/* Cuts the ends of the entries before one to what lies outside its columns. */
static void trim_before(const band *b, int entry, dio_irect cover)
{
    for (int i = 0; i < entry; i += LANES) {
        const wide columns = wide_load(b->bin.columns + i), is_before = wide_iota() < entry - i;
        wide left = columns & 0xffff, right = columns >> 16;
        left = wide_select(left >= cover.left, wide_max(left, wide_splat(cover.right)), left);
        right = wide_select(right <= cover.right, wide_min(right, wide_splat(cover.left)), right);
        wide_store(b->bin.columns + i,
                   wide_select(is_before, (left | right << 16) & (left < right), columns));
    }
}

/* For opaque quads that are as tall as the band, and not narrow. */
static void hide_and_clear(band *b)
{
    dio_irect found[MOST_COVERS + 1]; /* from the left */
    int count = 0;
    for (int entry = b->bin.count - 1; entry >= 0 && count < MOST_COVERS; entry--) {
        const dio_irect area = area_of(b, entry);
        if (area.right - area.left < LANES || area.top > b->whole.top ||
            area.bottom < b->whole.bottom)
            continue;
        dio_quad spare;
        const soft_piece p = piece_at(b, entry, &spare);
        if (!covers(&p, area)) continue;
        trim_before(b, entry, area);
        int place = count++;
        for (; place > 0 && found[place - 1].left > area.left; place--)
            found[place] = found[place - 1];
        found[place] = area;
    }
    filter_bin(b->bin, b->bin.columns, 0, b->whole.right, 0, &b->bin);
    found[count] = (dio_irect){.left = b->whole.right};
    dio_irect gap = b->whole;
    for (int i = 0; b->list->clears && i <= count; i++) {
        gap.right = found[i].left;
        KERNEL(dio_direct_fill)(DIO_BLEND_NONE, b->list->clear, gap, b->canvas);
        gap.left = DIO_MAX(gap.left, found[i].right);
    }
}

int KERNEL(dio_clear_band)(band *b, dio_band_size size)
{
    if (size.traces)
        erase(b, size.traces);
    else if (size.hides)
        hide_and_clear(b);
    else
        return pave_and_clear(b, first_seen(b));
    return 0;
}
