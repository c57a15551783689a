/* The ramp, and the light of a plain grid, on the software renderer's spots. */
#include "light/shading.h"

#include <string.h>

/* A level in each half has 512 units to a step, which leaves room for a patch's cross term. */
enum { STEP_SHIFT = 9 };

/* Bayer's matrix, as thresholds inside a step, repeated so that a vector can start anywhere. */
#define DITHER(n) (((n)*32 + 16) * 0x10001)
#define FOUR(a, b, c, d) DITHER(a), DITHER(b), DITHER(c), DITHER(d)
#define ROW(...)                                                                                   \
    {                                                                                              \
        FOUR(__VA_ARGS__), FOUR(__VA_ARGS__), FOUR(__VA_ARGS__), FOUR(__VA_ARGS__),                \
            FOUR(__VA_ARGS__)                                                                      \
    }
static const int32_t bayer[4][32] = {ROW(0, 8, 2, 10), ROW(12, 4, 14, 6), ROW(3, 11, 1, 9),
                                     ROW(15, 7, 13, 5)};

WIDE_INLINE wide dither_at(uint32_t spot)
{
    return wide_load(&bayer[spot_y(spot) & 3][spot & 3]);
}

typedef struct wide_ramp {
    wide sight_step;
    channels slope, chill, heat;
} wide_ramp;

WIDE_INLINE channels splat_channels(const int16_t halves[4])
{
    int32_t words[2];
    memcpy(words, halves, sizeof words);
    return (channels){wide_splat(words[0]), wide_splat(words[1])};
}

WIDE_INLINE wide_ramp widen(const dio_ramp *ramp)
{
    return (wide_ramp){wide_splat(ramp->sight_step * 0x10001), splat_channels(ramp->slope),
                       splat_channels(ramp->chill), splat_channels(ramp->heat)};
}

WIDE_INLINE wide gain_of(wide level, wide sight_step, wide slope, wide chill, wide heat)
{
    wide step = (wide)((wide_i16)level >> STEP_SHIFT), beyond = subtract_halves(step, sight_step);
    wide below = wide_min_halves(beyond, (wide){0});
    return add_halves(multiply_halves(step, add_halves(slope, multiply_halves(below, chill))),
                      multiply_halves(subtract_halves(beyond, below), heat));
}

WIDE_INLINE channels gains_of(const wide_ramp *ramp, channels level, wide dither)
{
    wide red_blue = gain_of(add_halves(level.red_blue, dither), ramp->sight_step,
                            ramp->slope.red_blue, ramp->chill.red_blue, ramp->heat.red_blue);
    wide green = gain_of(add_halves(level.green_alpha, dither), ramp->sight_step,
                         ramp->slope.green_alpha, ramp->chill.green_alpha, ramp->heat.green_alpha);
    return (channels){red_blue, green | DIO_GAIN_ONE << 16};
}

/* L = origin + along * u + (down + cross * u) * v, which is the bilinear patch. */
typedef struct bilinear {
    wide origin, along, down, cross;
} bilinear;

WIDE_INLINE bilinear bilinear_of(wide c00, wide c10, wide c01, wide c11)
{
    wide along = subtract_halves(c10, c00);
    return (bilinear){c00, along, subtract_halves(c01, c00),
                      subtract_halves(subtract_halves(c11, c01), along)};
}

WIDE_INLINE wide bilinear_at(bilinear b, wide u, wide v)
{
    wide down = add_halves(b.down, wide_mul15(b.cross, u));
    return add_halves(add_halves(b.origin, wide_mul15(b.along, u)), wide_mul15(down, v));
}

typedef struct cell_light {
    bilinear red_blue, green;
} cell_light;

WIDE_INLINE cell_light cell_light_of(const wide corners[4])
{
    channels a = levels_of(corners[0]), b = levels_of(corners[1]);
    channels c = levels_of(corners[2]), d = levels_of(corners[3]);
    return (cell_light){bilinear_of(a.red_blue, b.red_blue, c.red_blue, d.red_blue),
                        bilinear_of(a.green_alpha, b.green_alpha, c.green_alpha, d.green_alpha)};
}

WIDE_INLINE cell_light one_cell(const dio_shade *corners)
{
    return cell_light_of((wide[]){wide_splat((int32_t)corners[0]), wide_splat((int32_t)corners[1]),
                                  wide_splat((int32_t)corners[2]),
                                  wide_splat((int32_t)corners[3])});
}

WIDE_INLINE wide fraction_of(wide place)
{
    return both_halves(place >> (DIO_CELL_SHIFT - 15) & 0x7fff);
}

WIDE_INLINE void shade_flat(const dio_effect_spots *at, route way, dio_shade shade)
{
    const dio_lit *lit = at->shared;
    wide_ramp ramp = widen(&lit->ramp);
    channels level = levels_of(wide_splat((int32_t)shade));
    const wide one = wide_splat(DIO_GAIN_ONE * 0x10001);
    if (shade == (uint32_t)lit->ramp.sight_step * DIO_SHADE_STEP * DIO_SHADE_GREY) {
        if (way != IN_PLACE) light_all(at, way, (channels){one, one});
    } else if ((shade & (DIO_SHADE_STEP - 1) * DIO_SHADE_GREY) == 0) { /* nothing to dither */
        light_all(at, way, gains_of(&ramp, level, (wide){0}));
    } else {
        for (int i = 0; i < at->count; i++)
            light_spot(at, way, i, gains_of(&ramp, level, dither_at(at->spots[i])));
    }
}

WIDE_INLINE void shade_patch(const dio_effect_spots *at, route way, bool is_grid, bool slides)
{
    const dio_lit lit = *(const dio_lit *)at->shared;
    const dio_patch *patch = at->own;
    const uint32_t *spots = at->spots;
    wide_ramp ramp = widen(&lit.ramp);
    wide_u columns = (wide_u)wide_iota() + (uint32_t)at->tile_x;
    wide_u first_u = columns * lit.u_per_x + (patch->u + (uint32_t)at->tile_y * lit.u_per_y);
    wide_u first_v = columns * lit.v_per_x + (patch->v + (uint32_t)at->tile_y * lit.v_per_y);
    wide u_low = wide_splat(patch->u_low), u_high = wide_splat(patch->u_high);
    wide v_low = wide_splat(patch->v_low), v_high = wide_splat(patch->v_high);
    cell_light cell = one_cell(patch->corners);

    for (int i = 0, count = at->count; i < count; i++) {
        uint32_t x = (uint32_t)spot_x(spots[i]), y = (uint32_t)spot_y(spots[i]);
        wide_u u = first_u + (x * lit.u_per_x + y * lit.u_per_y);
        wide_u v = first_v + (x * lit.v_per_x + y * lit.v_per_y);
        if (slides) {
            wide past = wide_max((wide)(u - (wide_u)u_high), (wide)(v - (wide_u)v_high));
            u -= (wide_u)wide_max(past, (wide){0});
            v -= (wide_u)wide_max(past, (wide){0});
        }
        wide across = wide_min(wide_max((wide)u, u_low), u_high);
        wide down = wide_min(wide_max((wide)v, v_low), v_high);
        if (is_grid) {
            uint32_t pairs[LANES];
            wide corners[4];
            wide_store(pairs,
                       ((down >> DIO_CELL_SHIFT) * patch->columns + (across >> DIO_CELL_SHIFT)) *
                           2);
            wide_gather_quads(patch->corners, pairs, corners);
            cell = cell_light_of(corners);
        }
        across = fraction_of(across);
        down = fraction_of(down);
        channels level = {bilinear_at(cell.red_blue, across, down),
                          bilinear_at(cell.green, across, down)};
        light_spot(at, way, i, gains_of(&ramp, level, dither_at(spots[i])));
    }
}

static void shade(const dio_effect_spots *at)
{
    const dio_patch_head *head = at->own;
    const dio_patch *patch = at->own;
    __builtin_prefetch((const char *)head + 128); /* neighbouring tiles' patches follow it */
    /* Constants in each call give each kind a loop of its own. */
    if (head->kind == DIO_PATCH_FLAT)
        FOR_ROUTE(shade_flat, at, head->shade);
    else if (head->kind >= DIO_PATCH_EVEN)
        KERNEL(dio_shade_from_field)(at);
    else if (head->kind == DIO_PATCH_GRID)
        FOR_ROUTE(shade_patch, at, true, patch->slides);
    else if (patch->slides)
        FOR_ROUTE(shade_patch, at, false, true);
    else
        FOR_ROUTE(shade_patch, at, false, false);
}

void KERNEL(dio_light_shade)(const dio_effect_spots *at)
{
    if (!at->normals || !((const dio_lit *)at->shared)->field.directions) {
        shade(at);
        return;
    }
    dio_effect_spots in_place = *at;
    in_place.canvas = NULL;
    shade(&in_place);
    KERNEL(dio_apply_normals)(at);
}
