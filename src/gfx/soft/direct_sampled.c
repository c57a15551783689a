/* Upright pictures that are scaled, mirrored or between pixels, drawn directly. It goes down a
 * vector's width of columns at a time, so which texels those take is found once, and a row of
 * texels is filtered once however many rows of pixels it gives. */
#include "gfx/soft/direct.h"
#include "gfx/soft/lookup.h"
#include "gfx/soft/strip.h"

typedef struct job {
    const int32_t
        *downs; /* of each row: its texel row, with 15 bits of fraction if it is filtered */
    int rows, stride;
    channels tint;
    bool is_tinted;
} job;

WIDE_INLINE void draw_nearest(dio_blend blend, job work, strip from, uint32_t *to, wide mask)
{
    wide source = {0};
    for (int i = 0, held = -1; i < work.rows; i++, to += work.stride) {
        if (work.downs[i] != held) {
            source = nearest_row(&from, held = work.downs[i]) & mask;
            if (work.is_tinted) source = join(multiply(split(source), work.tint));
        }
        put(blend, to, source, mask);
    }
}

WIDE_INLINE void draw_linear(dio_blend blend, job work, strip from, uint32_t *to, wide mask)
{
    channels upper = {0}, lower = {0};
    for (int i = 0, held = -2; i < work.rows; i++, to += work.stride) {
        int v = work.downs[i] >> 15;
        if (v != held) {
            upper = v == held + 1 ? lower : filtered_row(&from, v);
            lower = filtered_row(&from, v + 1);
            held = v;
        }
        channels color = mix(upper, lower, wide_splat((work.downs[i] & 0x7fff) * 0x10001));
        put(blend, to, join(work.is_tinted ? multiply(color, work.tint) : color) & mask, mask);
    }
}

WIDE_INLINE void draw_sampled(dio_blend blend, const soft_piece *piece, dio_irect area,
                              soft_canvas canvas)
{
    const bool linear = piece->batch->shader == DIO_SHADER_LINEAR;
    const soft_axes axes = axes_of(piece);
    const wide_f counting = wide_to_float(wide_iota());
    soft_lookup u, v;
    lookups_of(piece, &axes, linear ? -0.5F : DIO_NEAREST_BIAS, linear ? 1 << 15 : 1, &u, &v);
    int32_t downs[DIO_TILE_HEIGHT + LANES];
    int y = area.top;
    do wide_store(downs + y - area.top, look_up(v, (places){.y = counting + (float)y + axes.y}));
    while ((y += LANES) < area.bottom);
    const job work = {.downs = downs,
                      .rows = area.bottom - area.top,
                      .stride = canvas.stride,
                      .tint = factors_of(wide_splat((int32_t)piece->quad->color)),
                      .is_tinted = piece->quad->color != DIO_WHITE};
    for (int x = area.left; x < area.right; x += LANES) {
        wide along = look_up(u, (places){.x = counting + (float)x + axes.x});
        wide mask = wide_iota() < area.right - x;
        uint32_t *to = canvas.pixels + area.top * canvas.stride + x;
        if (linear)
            draw_linear(blend, work, strip_of(piece->batch->surface, along >> 15, along & 0x7fff),
                        to, mask);
        else
            draw_nearest(blend, work, strip_of(piece->batch->surface, along, along), to, mask);
    }
}

void KERNEL(dio_direct_sampled)(const soft_piece *piece, dio_blend blend, dio_irect area,
                                soft_canvas canvas)
{
    const dio_texel_maps *maps = piece->batch->surface->rendition;
    if (blend == DIO_BLEND_ALPHA && maps->all_opaque && piece->quad->color >> 24 == 255)
        blend = DIO_BLEND_NONE;
    FOR_BLEND(blend, draw_sampled, piece, area, canvas);
}
