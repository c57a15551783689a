/* The strength of one beam over a window of blocks, for the kernels. See cast.h. */
#ifndef DIO_LIGHT_BEAMS_H
#define DIO_LIGHT_BEAMS_H

#include "light/window.h"

#include <math.h>

#define OPAQUE_FROM 0.9F /* of shade, so that a crack between two shapes lets nothing through */

WIDE_INLINE wide_f ease(wide_f share)
{
    share = saturate(share);
    return share * share * (3 - (share + share));
}

static bool is_outside_cone(const window *at, int block)
{
    const dio_beam *beam = &at->cast->beam;
    const dio_lattice *lattice = &at->casting->lattice;
    dio_vec2 gap =
        dio_vec2_along(dio_vec2_scale(lattice->across, (float)(at->x + block * DIO_BLOCK_WIDTH) +
                                                           HALF_WIDTH - at->cast->texel.x),
                       lattice->down, (float)at->y + HALF_HEIGHT - at->cast->texel.y);
    float reach = dio_vec2_length(
        (dio_vec2){at->casting->step.x * HALF_WIDTH, at->casting->step.y * HALF_HEIGHT});
    float sine = sqrtf(DIO_MAX(1 - beam->outer_cos * beam->outer_cos, 0));
    return dio_vec2_length(gap) > beam->halo + reach &&
           fabsf(dio_vec2_cross(beam->facing, gap)) * beam->outer_cos -
                   dio_vec2_dot(beam->facing, gap) * sine >
               reach;
}

/* Those of some blocks that it would reach with nothing in the way. */
static uint32_t blocks_in_range(const window *at, uint32_t wanted)
{
    const dio_cast *cast = at->cast;
    if (at->y >= cast->box.bottom || at->y + DIO_BLOCK_HEIGHT <= cast->box.top) return 0;
    float down = DIO_MAX(fabsf((float)at->y + HALF_HEIGHT - cast->texel.y) - HALF_HEIGHT, 0) *
                 at->casting->step.y;
    float reach = sqrtf(DIO_MAX(cast->reach * cast->reach - down * down, 0)) / at->casting->step.x;
    float middle = cast->texel.x - (float)at->x;
    int first = (int)dio_clamp((middle - reach) / DIO_BLOCK_WIDTH, 0, DIO_WINDOW_BLOCKS);
    int end = (int)dio_clamp((middle + reach) / DIO_BLOCK_WIDTH + 1, 0, DIO_WINDOW_BLOCKS);
    wanted &= (1U << end) - (1U << first);
    for (uint32_t left = cast->beam.outer_cos < -1 ? 0 : wanted; left; left &= left - 1)
        if (is_outside_cone(at, __builtin_ctz(left))) wanted &= ~(left & -left);
    return wanted;
}

/* dio_beam_strength, for a block. */
WIDE_INLINE void fall_off(const window *at, int block, bool has_cone, wide *pairs)
{
    wide_f strengths[VECTORS];
    const dio_beam b = at->cast->beam;
    const dio_vec2 step = at->casting->step, texel = at->cast->texel;
    float ahead_per_x = dio_vec2_dot(at->casting->lattice.across, b.facing);
    float ahead_per_y = dio_vec2_dot(at->casting->lattice.down, b.facing);
    FOR_COLUMNS
    {
        wide_f columns = columns_of(at->x + block * DIO_BLOCK_WIDTH, part) - texel.x;
        wide_f across = columns * step.x;
        slope down = {wide_splatf(((float)at->y - texel.y) * step.y), wide_splatf(step.y)};
        slope ahead = {columns * ahead_per_x + ((float)at->y - texel.y) * ahead_per_y,
                       wide_splatf(ahead_per_y)};
        FOR_ROWS
        {
            wide_f rows = next_row(&down), distance = wide_sqrt(across * across + rows * rows);
            strengths[i] = ease((b.radius - distance) * b.per_falloff);
            if (!has_cone) continue;
            wide_f cosine = next_row(&ahead) / wide_at_least(distance, 1e-6F);
            strengths[i] *= ease(
                wide_maxf((cosine - b.outer_cos) * b.per_cos, (b.halo - distance) * b.per_halo));
        }
    }
    FOR_PAIRS pairs[i] = pair_of(strengths[2 * i] * WHOLE, strengths[2 * i + 1] * WHOLE);
}

/* The distances in a window of a plain lamp, which shines all round, as shares of its falloff. */
typedef struct falloff {
    float first, per_column;
    int32_t squares[COLUMN_PAIRS];
} falloff;

WIDE_INLINE falloff falloff_of(const window *at)
{
    const float falls = at->cast->beam.per_falloff;
    falloff made = {(float)at->x - at->cast->texel.x, at->casting->step.x * falls, {0}};
    for (int row = 0; row < DIO_BLOCK_HEIGHT; row++) {
        float down = ((float)(at->y + row) - at->cast->texel.y) * (at->casting->step.y * falls);
        made.squares[row / 2] |= (int32_t)(DIO_MIN(down * down, 1) * WHOLE) << row % 2 * 16;
    }
    return made;
}

/* What fall_off gives for it, within 0.003, from the square of the distance alone. */
WIDE_INLINE void fall_off_plainly(const falloff *lamp, int block, wide *pairs)
{
    FOR_COLUMNS
    {
        wide_f across =
            (columns_of(block * DIO_BLOCK_WIDTH, part) + lamp->first) * lamp->per_column;
        wide inside = wide_spread_low(wide_to_int(wide_at_least(1 - across * across, 0) * WHOLE));
#pragma GCC unroll 4
        for (int k = 0; k < COLUMN_PAIRS; k++) {
            wide left =
                wide_max_halves(subtract_halves(inside, wide_splat(lamp->squares[k])), (wide){0});
            wide curve = add_halves(wide_mul15(left, splat_halves(15036)), splat_halves(-11540));
            curve = add_halves(wide_mul15(left, curve), splat_halves(29173));
            pairs[part * COLUMN_PAIRS + k] = wide_mul15(wide_mul15(left, left), curve);
        }
    }
}

/* The share of the light that some shade lets through, eased. */
WIDE_INLINE wide let_through(wide shade)
{
    shade = wide_min_halves(shade, splat_halves((int)(OPAQUE_FROM * 16384) + 1));
    shade = add_halves(shade, wide_mul15(shade, splat_halves((int)(32768 / OPAQUE_FROM) - 32767)));
    const wide lost = wide_add_halves(shade, shade), kept = lost ^ splat_halves(WHOLE);
    const wide square = wide_mul15(kept, kept), more = wide_mul15(square, lost);
    return wide_add_halves(square, add_halves(more, more));
}

/* Gives the strengths in a block that dio_cast_shadows returned. lamp is NULL unless it is plain.
 */
WIDE_INLINE void cast_block(const window *at, const falloff *lamp, int block, bool is_shaded,
                            wide *strengths)
{
    if (lamp)
        fall_off_plainly(lamp, block, strengths);
    else if (at->cast->beam.outer_cos < -1)
        fall_off(at, block, false, strengths);
    else
        fall_off(at, block, true, strengths);
    if (is_shaded)
        FOR_PAIRS strengths[i] = wide_mul15(strengths[i], let_through(at->shade[block][i]));
}

/* How far some sight explores, from 0 to WHOLE. */
WIDE_INLINE wide explored_by(wide sight)
{
    const int per_sight = (int)DIO_SIGHT_EXPLORES;
    wide above = subtract_halves(sight, splat_halves((int)(DIO_FAINTEST_SIGHT * WHOLE)));
    above = wide_min_halves(wide_max_halves(above, (wide){0}), splat_halves(WHOLE / per_sight + 1));
    above = multiply_halves(above, splat_halves(per_sight / 2));
    return wide_add_halves(above, above);
}

#endif
