/* The post pass on the software renderer: straight over an area, or on spots under a mask. */
#include "light/shading.h"

/* What the pass needs of a vector's columns, or of a row. The squares have 2^13 for 1. */
typedef struct terms {
    wide square; /* in both halves */
    wide_u key;
} terms;

WIDE_INLINE terms terms_across(const dio_post *post, int x)
{
    wide columns = wide_iota() + x;
    wide across = wide_spread_low((columns * post->per_x + post->left) >> 8);
    return (terms){wide_mul15(across, across), (wide_u)columns * 0x9e3779b1U + post->seed};
}

WIDE_INLINE terms terms_down(const dio_post *post, int y)
{
    int down = (y * post->per_y + post->top) >> 8;
    uint32_t square = (uint16_t)((down * down >> 15) - post->clear / 2);
    return (terms){wide_splat((int32_t)(square * 0x10001)),
                   (wide_u)wide_splat((int32_t)((uint32_t)y * 0x85ebca77U))};
}

WIDE_INLINE wide not_negative(wide halves)
{
    return subtract(halves, wide_min_halves(halves, (wide){0}));
}

WIDE_INLINE wide color_at(const dio_post *post, terms across, terms down)
{
    wide out = wide_mul15(not_negative(add(across.square, down.square)),
                          wide_splat(post->steepness * 0x10001));
    wide edge = wide_min_halves(out, wide_splat(2048 * 0x10001)) << 3;
    edge = wide_add_halves(edge, edge);
    edge = wide_mul15(wide_mul15(edge, edge), wide_splat(post->blood | post->depth << 16));

    wide_u noise = across.key + down.key;
    noise = (noise ^ noise >> 15) * 0x2c1b3c6dU;
    wide speck = wide_mul15(wide_max((wide)noise, (wide){0}), wide_splat(post->grain << 16));
#if LANES > 1
    return wide_add_bytes(wide_pick_bytes(edge, 0x02010100), wide_pick_bytes(speck, 0x02020202));
#else
    return wide_add_bytes((wide)((wide_u)edge >> 16 << 24) | (edge & 0xff),
                          wide_alpha16(speck << 8));
#endif
}

void KERNEL(dio_light_post)(const dio_effect_spots *at)
{
    const dio_post post = *(const dio_post *)at->shared;
    wide *pixels = at->pixels;
    for (int i = 0; i < at->count; i++) {
        uint32_t spot = at->spots[i];
        pixels[i] = color_at(&post, terms_across(&post, at->tile_x + spot_x(spot)),
                             terms_down(&post, at->tile_y + spot_y(spot))) &
                    wide_mask(spot_bits(spot));
    }
}

/* At most a tile's width of the area, from `left` columns into it. */
WIDE_INLINE void veil_columns(const dio_effect_area *given, int left, bool streams)
{
    const dio_effect_area at = *given;
    const dio_post post = *(const dio_post *)at.shared;
    const int width = DIO_MIN(at.area.right - at.area.left - left, DIO_TILE_WIDTH);
    const int whole = streams ? (width + LANES - 1) / LANES : width / LANES;
    terms columns[DIO_TILE_WIDTH / LANES + 1];
    for (int i = 0; i <= whole; i++)
        columns[i] = terms_across(&post, at.area.left + left + i * LANES);
    for (int y = 0; y < at.area.bottom - at.area.top; y++) {
        const terms down = terms_down(&post, at.area.top + y);
        uint32_t *row = at.pixels + y * at.stride + left;
        for (int i = 0; i < whole; i++, row += LANES) {
            wide veiled = over(color_at(&post, columns[i], down), wide_load(row));
            if (streams)
                wide_stream(at.out + y * at.out_stride + left + i * LANES, veiled);
            else
                wide_store(row, veiled);
        }
        if (streams || width % LANES == 0) continue;
        wide color = color_at(&post, columns[whole], down) & (wide_iota() < width % LANES);
        wide_store(row, over(color, wide_load(row)));
    }
}

void KERNEL(dio_light_veil)(const dio_effect_area *at)
{
    for (int left = 0; left < at->area.right - at->area.left; left += DIO_TILE_WIDTH) {
        if (at->out)
            veil_columns(at, left, true);
        else
            veil_columns(at, left, false);
    }
    if (at->out) wide_stream_end();
}
