/* The shade that a beam's edges cast in a window. Each meeting of an edge and a block goes on a
 * list, and each kind of meeting is a flat loop, since a branch for each would be guessed wrong. */
#include "light/window.h"

enum { MOST_MEETINGS = 512 };

/* A meeting is an edge's number, then a block's, and then what of the edge holds all over that. */
enum { PAST_FIRST = 1, PAST_LAST = 2, ALL_BEHIND = 4, BLOCK_SHIFT = 3, EDGE_SHIFT = 8 };

WIDE_INLINE wide passing(const dio_edge_test *test, int lane, float column, float y)
{
    wide before = wide_to_int(wide_clampf(
        load(test->at + lane) + load(test->per_row + lane) * y - column, 0, DIO_WINDOW_BLOCKS));
    return (wide_bit(before) - 1) ^ wide_load(test->flip + lane);
}

/* Finds the blocks that each edge touches, and returns those that none makes wholly dark. */
WIDE_INLINE uint32_t survey(window *at, uint32_t wanted)
{
    const dio_edge_group *groups = at->casting->groups + at->cast->first_group;
    const int32_t count = (int32_t)at->cast->edge_count, first_block = at->x / DIO_BLOCK_WIDTH;
    const float column = (float)first_block, y = (float)at->y;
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
    return wanted;
}

WIDE_INLINE slope slope_of(const float *terms, int plane, wide_f x, float y)
{
    terms += plane * 3 * DIO_EDGE_GROUP;
    wide_f per_row = wide_splatf(terms[2 * DIO_EDGE_GROUP]);
    return (slope){x * terms[DIO_EDGE_GROUP] + (per_row * y + terms[0]), per_row};
}

/* From -0.5 to 0.5. Negating a float's exponent is within an eighth of dividing by it, never less,
 * and has no jumps, which is all that a penumbra needs. */
WIDE_INLINE wide_f next_step(slope *inside, slope *width)
{
    wide_f per_width = (wide_f)(0x7f000000 - (wide)wide_at_least(next_row(width), 1));
    return wide_withinf(next_row(inside) * per_width, 0.5F);
}

/* `steps` of the edge's ends have theirs in the block. */
WIDE_INLINE void add_edge(const window *at, const dio_edge_group *groups, uint32_t meeting,
                          int steps, bool has_edge)
{
    const uint32_t edge = meeting >> EDGE_SHIFT, block = meeting >> BLOCK_SHIFT & 31;
    const float *terms = (const float *)(groups + edge / DIO_EDGE_GROUP) + edge % DIO_EDGE_GROUP;
    const int end = steps == 1 ? EDGE_FIRST + (int)(meeting & PAST_FIRST) * (EDGE_LAST - EDGE_FIRST)
                               : EDGE_FIRST;
    const float y = (float)at->y, counter = 512; /* whose lowest bits count in steps of 2^-14 */
    wide *shade = at->shade[block];
    FOR_COLUMNS
    {
        wide_f columns = columns_of(at->x + (int)block * DIO_BLOCK_WIDTH, part), upper = {0};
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
            between = (has_edge ? between * saturate(next_row(&behind)) : between) + counter;
            if (row % 2)
                shade[i / 2] =
                    wide_add_halves(shade[i / 2], low_halves((wide)upper, (wide)between));
            upper = between;
        }
    }
}

WIDE_INLINE void add_edges(const window *given, const uint32_t *meetings, int count, int steps,
                           bool has_edge)
{
    const window at = *given;
    const dio_edge_group *groups = at.casting->groups + at.cast->first_group;
    uint32_t alike[MOST_MEETINGS + 2 * LANES];
    int found = 0;
    for (int i = 0; i < count; i += LANES) {
        const wide some = wide_load(meetings + i), past = (some & 1) + (some >> 1 & 1);
        found += wide_compress(
            alike + found, some,
            wide_bits((past + (some & ALL_BEHIND) == 2 - steps + (has_edge ? 0 : ALL_BEHIND)) &
                      (wide_iota() < count - i)));
    }
    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): it misses the vector stores
    for (int i = 0; i < found; i++) add_edge(&at, groups, alike[i], steps, has_edge);
}

static void add_meetings(const window *at, const uint32_t *meetings, int count)
{
    add_edges(at, meetings, count, 2, true);
    add_edges(at, meetings, count, 2, false);
    add_edges(at, meetings, count, 1, true);
    add_edges(at, meetings, count, 1, false);
    add_edges(at, meetings, count, 0, true);
}

uint32_t KERNEL(dio_cast_shadows)(window *at, uint32_t wanted)
{
    wanted = survey(at, wanted);
    if (!at->shaded) return wanted;
    for (uint32_t left = at->shaded; left; left &= left - 1)
        FOR_PAIRS at->shade[__builtin_ctz(left)][i] = (wide){0};
    uint32_t meetings[MOST_MEETINGS + 2 * LANES];
    int count = 0;
    for (int32_t i = 0; i < (int32_t)at->cast->edge_count; i += LANES) {
        wide left = wide_load(at->touched + i) & (int32_t)wanted;
        for (uint32_t lanes; (lanes = wide_nonzero(left)); left &= left - 1) {
            const wide bit = left & -left, block = ((wide)wide_to_float(bit) >> 23) - 127;
            const wide holds = (((wide_load(at->first + i) & bit) != 0) & PAST_FIRST) |
                               (((wide_load(at->last + i) & bit) != 0) & PAST_LAST) |
                               (((wide_load(at->behind + i) & bit) != 0) & ALL_BEHIND);
            count += wide_compress(meetings + count,
                                   (wide)((wide_u)(wide_iota() + i) << EDGE_SHIFT) +
                                       block * (1 << BLOCK_SHIFT) + holds,
                                   lanes);
            if (count < MOST_MEETINGS) continue;
            add_meetings(at, meetings, count);
            count = 0;
        }
    }
    add_meetings(at, meetings, count);
    return wanted;
}
