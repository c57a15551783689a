/* Upright pictures that are scaled, mirrored or between pixels, drawn directly. It goes down a
 * vector's width of columns at a time, so which texels those take is found once. */
#include "gfx/soft/rows.h"
#include "gfx/soft/strip.h"

/* Where a column's pixels go. */
typedef struct target {
    uint32_t *to;
    ptrdiff_t stride;
    wide mask;
    channels tint;
    bool is_tinted;
    dio_blend blend;
} target;

WIDE_INLINE void put_filtered(const void *context, int i, channels color)
{
    const target *it = context;
    if (it->is_tinted) color = multiply(color, it->tint);
    put(it->blend, it->to + i * it->stride, join(color) & it->mask, it->mask);
}

WIDE_INLINE void draw_linear(dio_blend blend, target onto, const strip from, const column rows)
{
    onto.blend = blend;
    filter_column(from, rows, put_filtered, &onto);
}

WIDE_INLINE wide nearest_row(const strip *from, spacing texels, const target *onto, int v)
{
    const uint32_t *row = from->texels + v * from->stride;
    wide found = texels == APART && from->reach >= LOADED_REACH ? wide_gather(row, from->columns)
                                                                : pick_texels(from, texels, row);
    found &= onto->mask;
    return onto->is_tinted ? join(multiply(split(found), onto->tint)) : found;
}

WIDE_INLINE void draw_nearest(dio_blend blend, target onto, const strip from, const column at)
{
    if (from.reach < LANES) {
        for (int i = 0; i < at.length; i++, onto.to += onto.stride)
            put(blend, onto.to, nearest_row(&from, WITHIN_A_VECTOR, &onto, at.rows[i]), onto.mask);
        return;
    }
    for (int i = 0; i < at.length; i++, onto.to += onto.stride)
        put(blend, onto.to, nearest_row(&from, APART, &onto, at.rows[i]), onto.mask);
}

/* Each is a function of its own, so that its constants stay in registers. */
#define LOOPS(name, loop)                                                                          \
    static __attribute__((noinline)) void name(const target *onto, const strip *from,              \
                                               const column *at)                                   \
    {                                                                                              \
        FOR_BLEND(onto->blend, loop, *onto, *from, *at);                                           \
    }
LOOPS(blend_linear, draw_linear)
LOOPS(blend_nearest, draw_nearest)

static void cut_out_nearest(const target *onto, const strip *from, const column *at)
{
    draw_nearest(BLEND_CUT_OUT, *onto, *from, *at);
}

void KERNEL(dio_direct_sampled)(const soft_piece *piece, dio_blend blend, dio_irect area,
                                soft_canvas canvas)
{
    const dio_surface *surface = piece->batch->surface;
    const uint32_t color = piece->quad->color;
    const bool linear = piece->batch->shader == DIO_SHADER_LINEAR;
    const soft_axes axes = axes_of(piece);
    soft_lookup u, v;
    texel_lookups_of(piece, &axes, linear, &u, &v);
    texel_rows rows;
    find_texel_rows(&rows, v, &axes, linear ? 15 : 0, area.top, area.bottom);
    const column at = column_of(&rows, piece->quad, area.top, area.bottom - area.top);
    target onto = {.stride = canvas.stride,
                   .tint = factors_of(wide_splat((int32_t)color)),
                   .is_tinted = color != DIO_WHITE,
                   .blend = simplest_blend(blend, surface->rendition, color)};
    for (int x = area.right - area.left < WIDE_ENOUGH ? area.left : area.left & -LANES;
         x < area.right; x += LANES) {
        const wide xs = wide_iota() + x,
                   along = look_up(u, (places){.x = wide_to_float(xs) + axes.x});
        const strip from = strip_of(surface, linear ? along >> 15 : along, along & 0x7fff);
        onto.to = canvas.pixels + area.top * canvas.stride + x;
        onto.mask = (xs >= area.left) & (xs < area.right);
        (linear                                 ? blend_linear
         : cuts_out(onto.blend, surface, color) ? cut_out_nearest
                                                : blend_nearest)(&onto, &from, &at);
    }
}
