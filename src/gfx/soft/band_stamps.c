/* A band's stamps, in loops that spend as little as can be on each. */
#include "gfx/soft/band.h"

/* What a band shows of a vector's worth of its primitives. */
typedef struct shown_parts {
    int32_t to[LANES], left[LANES], top[LANES], width[LANES], height[LANES];
} shown_parts;

/* Returns a bit for each that is narrower than `limit`. */
WIDE_INLINE uint32_t cut_parts(const band *b, int entry, int limit, shown_parts *parts)
{
    wide columns = wide_load(b->bin.columns + entry), rows = wide_load(b->bin.rows + entry);
    wide left = wide_max(columns & 0xffff, wide_splat(b->whole.left));
    wide top = wide_max(rows & 0xffff, wide_splat(b->whole.top + b->tile_y));
    wide width = wide_min(columns >> 16, wide_splat(b->whole.right)) - left;
    wide_store(parts->to, (wide)((wide_u)(top - b->tile_y) * (uint32_t)b->canvas.stride) + left);
    wide_store(parts->left, left);
    wide_store(parts->top, top);
    wide_store(parts->width, width);
    wide_store(parts->height, wide_min(rows >> 16, wide_splat(b->whole.bottom + b->tile_y)) - top);
    __asm__("" : "+m"(*parts));
    return wide_bits((width < limit) & (wide_iota() < b->bin.count - entry));
}

WIDE_INLINE pixel_rows part_rows(soft_canvas canvas, const shown_parts *parts, int i)
{
    if (parts->height[i] <= 0) __builtin_unreachable();
    return (pixel_rows){.to = canvas.pixels + parts->to[i],
                        .to_stride = canvas.stride,
                        .width = parts->width[i],
                        .height = parts->height[i]};
}

/* A bin has room to be read past its end, and a prefetch cannot fail. */
WIDE_INLINE void prefetch_stamp(const dio_stamp *stamp, const uint32_t *primitive)
{
    uintptr_t later = (uintptr_t)&stamp->u +
                      (uintptr_t)(primitive[2 * LOOK_AHEAD - 1] - primitive[0]) * sizeof *stamp;
    __builtin_prefetch((const void *)later); // NOLINT(performance-no-int-to-ptr)
}

WIDE_INLINE int draw_flat(dio_blend blend, const band *b, int entry)
{
    const uint32_t held = b->bin.batch[entry];
    const dio_batch *batch = &b->list->batches.items[held];
    const dio_stamp *stamps = b->list->stamps.items + batch->first;
    const uint32_t first = batch->primitive;
    const soft_canvas canvas = b->canvas;
    for (shown_parts parts;; entry += LANES) {
        int count = __builtin_ctz(~(cut_parts(b, entry, INT32_MAX, &parts) &
                                    wide_bits(wide_load(b->bin.batch + entry) == (int32_t)held)));
        const uint32_t *primitive = b->bin.primitive + entry;
        for (int i = 0; i < count; i++) {
            const dio_stamp *stamp = &stamps[primitive[i] - first];
            if (!stamp->width) return entry + i;
            prefetch_stamp(stamp, primitive + i);
            const wide color = wide_splat((int32_t)stamp->color);
            if (blend == DIO_BLEND_ALPHA && stamp->color >> 24 == 255)
                put_rows(DIO_BLEND_NONE, (pixel_source){.color = &color},
                         part_rows(canvas, &parts, i));
            else
                put_rows(blend, (pixel_source){.color = &color}, part_rows(canvas, &parts, i));
        }
        if (count < LANES) return entry + count;
    }
}

/* Rows of at most a few vectors, whose texels are taken leftward from rows.from. */
WIDE_INLINE void mirror_rows(dio_blend blend, const channels *tint, pixel_rows rows)
{
    int vectors = (rows.width + LANES - 1) / LANES;
    put_vectors(blend, (pixel_source){.tint = tint, .is_mirrored = true}, rows, vectors,
                wide_splat(-1), wide_iota() < rows.width - (vectors - 1) * LANES);
}

/* Whether a copy has no texel that is not opaque. Few others have an opaque corner. */
WIDE_INLINE bool is_opaque_stamp(const dio_stamp *stamp, const dio_surface *surface)
{
    const dio_texel_maps *maps = surface->rendition;
    return maps->all_opaque ||
           (surface->pixels[stamp->v * surface->stride + stamp->u] >> 24 == 255 &&
            are_opaque(maps, (dio_irect){stamp->u, stamp->v, stamp->u + stamp->width,
                                         stamp->v + stamp->height}));
}

/* x and y are from the stamp's corner to that of the rows. */
WIDE_INLINE void draw_copy(dio_blend blend, const dio_stamp *stamp, const dio_surface *surface,
                           int x, int y, pixel_rows rows)
{
    rows.from_stride = surface->stride;
    rows.from = surface->pixels + (stamp->v + y) * rows.from_stride + stamp->u +
                (stamp->width < 0 ? -stamp->width - 1 - x : x);
    const bool cuts = cuts_out(blend, surface, DIO_WHITE);
    if (stamp->color != DIO_WHITE) {
        const channels tint = factors_of(wide_splat((int32_t)stamp->color));
        stamp->width < 0 ? mirror_rows(blend, &tint, rows) : copy_area(blend, &tint, rows);
    } else if (stamp->width < 0) {
        cuts ? mirror_rows(BLEND_CUT_OUT, NULL, rows) : mirror_rows(blend, NULL, rows);
    } else if (blend == DIO_BLEND_ALPHA && is_opaque_stamp(stamp, surface)) {
        copy_area(DIO_BLEND_NONE, NULL, rows);
    } else {
        cuts ? copy_area(BLEND_CUT_OUT, NULL, rows) : copy_area(blend, NULL, rows);
    }
}

/* Their textures may differ. */
WIDE_INLINE int draw_copies(dio_blend blend, const band *b, int entry)
{
    const dio_batch *batches = b->list->batches.items;
    const uint32_t family = batches[b->bin.batch[entry]].family;
    const dio_stamp *stamps = b->list->stamps.items;
    const soft_canvas canvas = b->canvas;
    for (shown_parts parts;; entry += LANES) {
        int count = __builtin_ctz(~cut_parts(b, entry, WIDE_ENOUGH, &parts));
        const uint32_t *primitive = b->bin.primitive + entry, *batch_of = b->bin.batch + entry;
        for (int i = 0; i < count; i++) {
            const dio_batch *batch = &batches[batch_of[i]];
            if (batch->family != family) return entry + i;
            const dio_stamp *stamp = &stamps[index_in(batch, primitive[i])];
            if (!stamp->width) return entry + i;
            prefetch_stamp(stamp, primitive + i);
            if (parts.width[i] >= WIDE_ENOUGH) __builtin_unreachable();
            draw_copy(blend, stamp, batch->surface, parts.left[i] - stamp->x,
                      parts.top[i] - stamp->y, part_rows(canvas, &parts, i));
        }
        if (count < LANES) return entry + count;
    }
}

/* Each is a function of its own, so that its constants stay in registers. */
#define LOOP(name, loop, blend)                                                                    \
    static __attribute__((noinline)) int name(const band *b, int entry)                            \
    {                                                                                              \
        return loop(blend, b, entry);                                                              \
    }
LOOP(blend_flat, draw_flat, DIO_BLEND_ALPHA)
LOOP(add_flat, draw_flat, DIO_BLEND_ADD)
LOOP(blend_copies, draw_copies, DIO_BLEND_ALPHA)
LOOP(add_copies, draw_copies, DIO_BLEND_ADD)
LOOP(multiply_copies, draw_copies, DIO_BLEND_MULTIPLY)

int KERNEL(dio_draw_stamps)(const band *b, int entry)
{
    const dio_batch *batch = &b->list->batches.items[b->bin.batch[entry]];
    if (!batch->has_stamps || !batch->is_plain) return entry;
    if (batch->blend == DIO_BLEND_ALPHA)
        return batch->surface ? blend_copies(b, entry) : blend_flat(b, entry);
    if (batch->blend == DIO_BLEND_ADD)
        return batch->surface ? add_copies(b, entry) : add_flat(b, entry);
    return batch->blend == DIO_BLEND_MULTIPLY && batch->surface ? multiply_copies(b, entry) : entry;
}
