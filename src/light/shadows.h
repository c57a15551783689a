/* The strength of one beam over a window of blocks, for the kernels. See cast.h. */
#ifndef DIO_LIGHT_SHADOWS_H
#define DIO_LIGHT_SHADOWS_H

#include "light/cast_wide.h"

#include <math.h>

enum { ROW_VECTORS = DIO_BLOCK_WIDTH / LANES, VECTORS = DIO_BLOCK_TEXELS / LANES };

#define OPAQUE_FROM 0.9F /* of shade, so that a crack between two shapes lets nothing through */

/* A block's vectors go down its columns, so that one can be stepped from the last. These loops give
 * the column as `part`, the row in it as `row`, and the vector as `i`. */
#define FOR_COLUMNS for (int part = 0; part < ROW_VECTORS; part++)
#define FOR_ROWS                                                                                   \
    _Pragma("GCC unroll 8") for (int row = 0, i = part * DIO_BLOCK_HEIGHT; row < DIO_BLOCK_HEIGHT; \
                                 row++, i++)
#define FOR_VECTORS FOR_COLUMNS FOR_ROWS

WIDE_INLINE wide_f columns_of(int x, int part)
{
    return wide_to_float(wide_iota() + (x + part * LANES));
}

WIDE_INLINE wide_f ease(wide_f share)
{
    share = saturate(share);
    return share * share * (3 - (share + share));
}

/* A beam in the window whose first texel is (x, y). The masks have a bit for each block. */
typedef struct window {
    const dio_casting *casting;
    const dio_cast *cast;
    int x, y;
    uint32_t shaded;                           /* that some edge touches */
    uint32_t *touched, *first, *last, *behind; /* for each edge; the last three hold throughout */
    uint32_t *live, *live_touched, *listed;    /* the edges that touch blocks that are not dark */
    uint32_t live_count;
    float squares[DIO_BLOCK_HEIGHT]; /* of each row's distance, as a share of the falloff */
} window;

static inline window window_of(const dio_casting *casting, int worker, int x, int y)
{
    uint32_t *lists = casting->scratch + (size_t)worker * casting->room + DIO_SUM_WORDS;
    size_t most = casting->most_edges;
    return (window){.casting = casting,
                    .x = x,
                    .y = y,
                    .touched = lists,
                    .first = lists + most,
                    .last = lists + 2 * most,
                    .behind = lists + 3 * most,
                    .live = lists + 4 * most,
                    .live_touched = lists + 5 * most,
                    .listed = lists + 6 * most};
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

WIDE_INLINE wide passing(const dio_edge_test *test, int lane, float column, float y)
{
    wide before = wide_to_int(wide_clampf(
        load(test->at + lane) + load(test->per_row + lane) * y - column, 0, DIO_WINDOW_BLOCKS));
    return (wide_bit(before) - 1) ^ wide_load(test->flip + lane);
}

/* Sorts a beam's edges by the blocks that they touch, and returns those that it may light. */
static uint32_t survey(window *at, uint32_t wanted)
{
    const dio_edge_group *groups = at->casting->groups + at->cast->first_group;
    const int32_t count = (int32_t)at->cast->edge_count, first_block = at->x / DIO_BLOCK_WIDTH;
    const float column = (float)first_block, y = (float)at->y;
    for (int row = 0; row < DIO_BLOCK_HEIGHT; row++) {
        float down = (y + (float)row - at->cast->texel.y) *
                     (at->casting->step.y * at->cast->beam.per_falloff);
        at->squares[row] = down * down;
    }
    wide dark = {0}, shaded = {0};
    for (int32_t i = 0; i < count; i += LANES) {
        const dio_edge_test *tests = groups[i / DIO_EDGE_GROUP].tests;
        int lane = i % DIO_EDGE_GROUP;
#define PASSING(which) passing(tests + (which), lane, column, y)
        wide touched =
            PASSING(TESTS_BEHIND + TEST_SOME) & (int32_t)wanted & (wide_iota() < count - i);
        if (wide_nonzero(touched))
            touched &= (PASSING(TESTS_FIRST + TEST_SOME) | PASSING(TESTS_FIRST + TEST_SOME_WIDE)) &
                       (PASSING(TESTS_LAST + TEST_SOME) | PASSING(TESTS_LAST + TEST_SOME_WIDE));
        wide_store(at->touched + i, touched);
        if (!wide_nonzero(touched)) continue;
        wide first = PASSING(TESTS_FIRST + TEST_ALL) & PASSING(TESTS_FIRST + TEST_ALL_WIDE);
        wide last = PASSING(TESTS_LAST + TEST_ALL) & PASSING(TESTS_LAST + TEST_ALL_WIDE);
        wide behind = PASSING(TESTS_BEHIND + TEST_ALL);
#undef PASSING
        wide_store(at->first + i, first);
        wide_store(at->last + i, last);
        wide_store(at->behind + i, behind);
        dark |= touched & first & last & behind;
        shaded |= touched;
    }
    wanted &= ~wide_union(dark);
    at->shaded = wide_union(shaded) & wanted;
    uint32_t live = 0;
    for (int32_t i = 0; at->shaded && i < count; i += LANES) {
        wide touched = wide_load(at->touched + i) & (int32_t)wanted;
        uint32_t lanes = wide_nonzero(touched);
        wide_compress(at->live + live, wide_iota() + i, lanes);
        live += (uint32_t)wide_compress(at->live_touched + live, touched, lanes);
    }
    wide_store(at->live_touched + live, (wide){0});
    at->live_count = live;
    return wanted;
}

/* A plane's values, as it goes down a block. */
typedef struct slope {
    wide_f value, per_row;
} slope;

WIDE_INLINE slope slope_of(const float *terms, int plane, wide_f x, float y)
{
    terms += plane * 3 * DIO_EDGE_GROUP;
    wide_f per_row = wide_splatf(terms[2 * DIO_EDGE_GROUP]);
    return (slope){x * terms[DIO_EDGE_GROUP] + (per_row * y + terms[0]), per_row};
}

WIDE_INLINE wide_f next_row(slope *it)
{
    wide_f value = it->value;
    it->value += it->per_row;
    return value;
}

/* From -0.5 to 0.5. Negating a float's exponent is within an eighth of dividing by it, never less,
 * and has no jumps, which is all that a penumbra needs. */
WIDE_INLINE wide_f next_step(slope *inside, slope *width)
{
    wide_f per_width = (wide_f)(0x7f000000 - (wide)wide_at_least(next_row(width), 1));
    return wide_withinf(next_row(inside) * per_width, 0.5F);
}

/* `steps` of its ends have theirs in the block; `end` is the first of those. */
WIDE_INLINE void add_edge(const float *terms, int steps, int end, bool has_edge, int x, float y,
                          wide_f *shade)
{
    FOR_COLUMNS
    {
        wide_f columns = columns_of(x, part);
        slope inside = slope_of(terms, end, columns, y),
              width = slope_of(terms, end + 1, columns, y);
        slope other = slope_of(terms, EDGE_LAST, columns, y);
        slope other_width = slope_of(terms, EDGE_LAST_WIDTH, columns, y);
        slope behind = slope_of(terms, EDGE_BEHIND, columns, y);
        FOR_ROWS
        {
            wide_f between = steps ? next_step(&inside, &width) : wide_splatf(0.5F);
            between = steps == 2 ? wide_at_least(between + next_step(&other, &other_width), 0)
                                 : between + 0.5F;
            shade[i] += has_edge ? between * saturate(next_row(&behind)) : between;
        }
    }
}

/* False if no light is left. */
WIDE_INLINE bool shade_block(const window *at, int block, wide_f *shade)
{
    int count = 0, x = at->x + block * DIO_BLOCK_WIDTH;
    for (uint32_t i = 0; i < at->live_count; i += LANES)
        count += wide_compress(at->listed + count, wide_load(at->live + i),
                               wide_nonzero(wide_load(at->live_touched + i) & 1 << block));
    const dio_edge_group *groups = at->casting->groups + at->cast->first_group;
    const float y = (float)at->y;
    FOR_VECTORS shade[i] = (wide_f){0};
    for (const uint32_t *edge = at->listed; edge < at->listed + count; edge++) {
        const float *terms =
            (const float *)(groups + *edge / DIO_EDGE_GROUP) + *edge % DIO_EDGE_GROUP;
        uint32_t first = at->first[*edge] >> block & 1, last = at->last[*edge] >> block & 1;
        bool is_behind = at->behind[*edge] >> block & 1;
        int end = first ? EDGE_LAST : EDGE_FIRST;
        if (!(first | last) && is_behind)
            add_edge(terms, 2, EDGE_FIRST, false, x, y, shade);
        else if (!(first | last))
            add_edge(terms, 2, EDGE_FIRST, true, x, y, shade);
        else if (is_behind)
            add_edge(terms, 1, end, false, x, y, shade);
        else if (first & last)
            add_edge(terms, 0, end, true, x, y, shade);
        else
            add_edge(terms, 1, end, true, x, y, shade);
    }
    wide_f least = shade[0];
    FOR_VECTORS least = wide_minf(least, shade[i]);
    return wide_bits_at_most(least, wide_splatf(OPAQUE_FROM));
}

/* dio_beam_strength, for a block. */
WIDE_INLINE void fall_off(const window *at, int block, bool has_cone, wide_f *strengths)
{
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
}

/* The same for a lamp that shines all round, within 0.003, from the square of the distance alone.
 */
WIDE_INLINE void fall_off_plainly(const window *at, int block, wide_f *strengths)
{
    const float step = at->casting->step.x * at->cast->beam.per_falloff;
    FOR_COLUMNS
    {
        wide_f across =
            (columns_of(at->x + block * DIO_BLOCK_WIDTH, part) - at->cast->texel.x) * step;
        wide_f inside = 1 - across * across;
        FOR_ROWS
        {
            wide_f left = wide_at_least(inside - at->squares[row], 0);
            strengths[i] = left * left * ((left * 0.45887F - 0.35218F) * left + 0.89029F);
        }
    }
}

/* Gives the strengths in a block that survey returned. False if they are all 0. */
WIDE_INLINE bool cast_block(const window *at, int block, wide_f *strengths)
{
    wide_f shade[VECTORS];
    bool is_shaded = at->shaded >> block & 1;
    if (is_shaded && !shade_block(at, block, shade)) return false;
    if (at->cast->beam.outer_cos < -1 && at->cast->beam.ray != RAY_SIGHT)
        fall_off_plainly(at, block, strengths);
    else if (at->cast->beam.outer_cos < -1)
        fall_off(at, block, false, strengths);
    else
        fall_off(at, block, true, strengths);
    if (is_shaded) FOR_VECTORS strengths[i] *= ease(1 - shade[i] * (1 / OPAQUE_FROM));
    return true;
}

#endif
