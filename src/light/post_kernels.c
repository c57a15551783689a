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

/* How far into the vignette each half is, in 15 bits. */
WIDE_INLINE wide vignette_at(const dio_post *post, wide across, wide down)
{
    wide out = wide_mul15(wide_max_halves(add_halves(across, down), (wide){0}),
                          wide_splat(post->steepness * 0x10001));
    wide edge = wide_min_halves(out, wide_splat(2048 * 0x10001)) << 3;
    edge = wide_add_halves(edge, edge);
    return wide_mul15(edge, edge);
}

WIDE_INLINE wide color_at(const dio_post *post, wide vignette, wide_u noise)
{
    wide edge = wide_mul15(vignette, wide_splat(post->blood | post->depth << 16));
    noise = (noise ^ noise >> 15) * 0x2c1b3c6dU;
    wide speck = wide_mul15(wide_max((wide)noise, (wide){0}), wide_splat(post->grain << 16));
#if LANES > 1
    return wide_add_bytes(wide_pick_bytes(edge, 0x02010100), wide_pick_bytes(speck, 0x02020202));
#else
    return wide_add_bytes((wide)((wide_u)edge >> 16 << 24) | (edge & 0xff),
                          wide_alpha16(speck << 8));
#endif
}

WIDE_INLINE wide color_of(const dio_post *post, terms across, terms down)
{
    return color_at(post, vignette_at(post, across.square, down.square), across.key + down.key);
}

void KERNEL(dio_light_post)(const dio_effect_spots *at)
{
    const dio_post post = *(const dio_post *)at->shared;
    wide *pixels = at->pixels;
    for (int i = 0; i < at->count; i++) {
        uint32_t spot = at->spots[i];
        pixels[i] = color_of(&post, terms_across(&post, at->tile_x + spot_x(spot)),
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
    wide pairs[DIO_TILE_WIDTH / LANES / 2]; /* the squares of two vectors, each in a half */
    for (int i = 0; i + 1 < whole; i += 2)
        pairs[i / 2] = wide_select(wide_splat(0xffff), columns[i].square, columns[i + 1].square);
    for (int y = 0; y < at.area.bottom - at.area.top; y++) {
        const terms down = terms_down(&post, at.area.top + y);
        uint32_t *row = at.pixels + y * at.stride + left;
        uint32_t *out = streams ? at.out + y * at.out_stride + left : row;
        wide colors[DIO_TILE_WIDTH / LANES];
        int i = 0;
        for (; i + 1 < whole; i += 2) {
            wide both = vignette_at(&post, pairs[i / 2], down.square);
            colors[i] = color_at(&post, wide_spread_low(both), columns[i].key + down.key);
            colors[i + 1] = color_at(&post, wide_spread_high(both), columns[i + 1].key + down.key);
        }
        if (i < whole) colors[i] = color_of(&post, columns[i], down);
        for (i = 0; i < whole; i++) {
            wide veiled = over(colors[i], wide_load_once(row + i * LANES));
            streams ? wide_stream(out + i * LANES, veiled) : wide_store(out + i * LANES, veiled);
        }
        if (streams || width % LANES == 0) continue;
        wide color = color_of(&post, columns[whole], down) & (wide_iota() < width % LANES);
        wide_store(row + whole * LANES, over(color, wide_load(row + whole * LANES)));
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
