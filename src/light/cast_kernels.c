/* Casting beams onto the field and onto what is explored. See cast.h. */
#include "light/shadows.h"

#include <string.h>

static bool is_all_explored(const uint8_t *block, int stride)
{
    uint64_t all = UINT64_MAX, halves[DIO_BLOCK_WIDTH / 8];
    for (int y = 0; y < DIO_BLOCK_HEIGHT; y++, block += stride) {
        memcpy(halves, block, sizeof halves);
        all &= halves[0] & halves[1];
    }
    return all == UINT64_MAX;
}

/* Returns whether any byte rose from 0. */
WIDE_INLINE bool explore_block(uint8_t *block, int stride, const wide_f *sight)
{
    typedef uint8_t bytes __attribute__((vector_size(DIO_BLOCK_WIDTH), aligned(1), may_alias));
    int32_t words[DIO_BLOCK_TEXELS];
    FOR_VECTORS
    {
        wide_f level = (sight[i] - DIO_FAINTEST_SIGHT) * (DIO_SIGHT_EXPLORES * 255);
        wide_store(words + row * DIO_BLOCK_WIDTH + part * LANES,
                   wide_to_int(wide_clampf(level, 0, 255)));
    }
    uint8_t levels[DIO_BLOCK_TEXELS];
    for (int i = 0; i < DIO_BLOCK_TEXELS; i++) levels[i] = (uint8_t)words[i];
    bytes rose = {0};
    for (int y = 0; y < DIO_BLOCK_HEIGHT; y++, block += stride) {
        bytes now = *(const bytes *)(levels + y * DIO_BLOCK_WIDTH), was = *(const bytes *)block;
        bytes higher = (bytes)(now > was);
        rose |= now & (bytes)(was == 0);
        *(bytes *)block = (now & higher) | (was & ~higher);
    }
    uint64_t halves[2];
    memcpy(halves, &rose, sizeof halves);
    return halves[0] | halves[1];
}

static uint32_t blocks_before(int end, int x)
{
    return (1U << DIO_MIN((end - x + DIO_BLOCK_WIDTH - 1) / DIO_BLOCK_WIDTH, DIO_WINDOW_BLOCKS)) -
           1;
}

static uint32_t explore(const dio_casting *casting, const dio_cast *cast, const dio_memory *memory,
                        int x, int y)
{
    window at = window_of(casting, 0, x, y);
    at.cast = cast;
    uint8_t *first = memory->bytes + (size_t)y * memory->stride + x;
    uint32_t wanted = blocks_in_range(&at, blocks_before(memory->columns, x)), risen = 0;
    for (uint32_t left = wanted; left; left &= left - 1)
        if (is_all_explored(first + __builtin_ctz(left) * DIO_BLOCK_WIDTH, memory->stride))
            wanted &= ~(left & -left);
    for (wanted = wanted ? survey(&at, wanted) : 0; wanted; wanted &= wanted - 1) {
        int block = __builtin_ctz(wanted);
        wide_f sight[VECTORS];
        if (cast_block(&at, block, sight) &&
            explore_block(first + block * DIO_BLOCK_WIDTH, memory->stride, sight))
            risen |= 1U << block;
    }
    return risen;
}

/* After the rays: x and y towards the light, each times a strength, and those strengths. */
enum { SUM_TOWARDS = RAY_FLASH + 3 };

/* All that falls on a window. A block's planes are cleared when something first falls on them. */
typedef struct sums {
    wide_f (*planes)[DIO_WINDOW_BLOCKS][VECTORS];
    uint32_t used[DIO_SUM_PLANES]; /* for the first plane of each kind, a bit for each block */
} sums;

WIDE_INLINE void open_sums(sums *all, int plane, int count, int block)
{
    if (all->used[plane] >> block & 1) return;
    all->used[plane] |= 1U << block;
    for (int k = 0; k < count; k++) FOR_VECTORS all->planes[plane + k][block][i] = (wide_f){0};
}

/* Within 4%, with no jumps: the float's exponent, halved and negated. */
WIDE_INLINE wide_f rough_inverse_root(wide_f value)
{
    return (wide_f)(0x5f3759df - ((wide)value >> 1));
}

WIDE_INLINE void add_direction(const dio_field_job *job, const window *at, int block,
                               const wide_f *strengths, sums *all)
{
    const dio_cast *cast = at->cast;
    const float *color = cast->beam.color, height = job->lamp_reach * job->lamp_reach;
    float weight = cast->beam.ray == RAY_SIGHT ? job->sight_level / 2
                                               : DIO_MAX(DIO_MAX(color[0], color[1]), color[2]);
    open_sums(all, SUM_TOWARDS, 3, block);
    wide_f(*towards)[DIO_WINDOW_BLOCKS][VECTORS] = all->planes + SUM_TOWARDS;
    FOR_COLUMNS
    {
        wide_f across = cast->texel.x - columns_of(at->x + block * DIO_BLOCK_WIDTH, part);
        slope rows = {wide_splatf(cast->texel.y - (float)at->y), wide_splatf(-1)};
        FOR_ROWS
        {
            wide_f down = next_row(&rows), strength = strengths[i] * weight;
            wide_f share = strength * rough_inverse_root(down * down + (across * across + height));
            towards[0][block][i] += across * share;
            towards[1][block][i] += down * share;
            towards[2][block][i] += strength;
        }
    }
}

static void add_cast(const dio_field_job *job, window *at, uint32_t wanted, sums *all)
{
    const int ray = at->cast->beam.ray;
    const float *color = at->cast->beam.color;
    wide_f(*rays)[DIO_WINDOW_BLOCKS][VECTORS] = all->planes + ray;
    for (wanted = survey(at, wanted); wanted; wanted &= wanted - 1) {
        int block = __builtin_ctz(wanted);
        wide_f strengths[VECTORS];
        if (!cast_block(at, block, strengths)) continue;
        if (ray == RAY_SIGHT) {
            open_sums(all, ray, 1, block);
            FOR_VECTORS rays[0][block][i] = wide_maxf(rays[0][block][i], strengths[i]);
        } else {
            open_sums(all, ray, 3, block);
            for (int c = 0; c < 3; c++) {
                const float share = color[c];
                FOR_VECTORS rays[c][block][i] += strengths[i] * share;
            }
        }
        if (job->directions) add_direction(job, at, block, strengths, all);
    }
}

WIDE_INLINE wide_f remembered(const dio_memory *memory, const dio_lattice *l, wide_f columns,
                              wide_f row)
{
    float per_cell = (float)memory->per_cell;
    wide_f u = (columns * l->across.x + (row * l->down.x + l->origin.x)) * per_cell - 0.5F;
    wide_f v = (columns * l->across.y + (row * l->down.y + l->origin.y)) * per_cell - 0.5F;
    u = wide_clampf(u, 0, (float)memory->columns - 1);
    v = wide_clampf(v, 0, (float)memory->rows - 1);
    wide left = wide_to_int(u), top = wide_to_int(v);
    WIDE_SPILL(places, top * memory->stride + left);
    uint16_t pairs[LANES][2];
    for (int lane = 0; lane < LANES; lane++) {
        memcpy(&pairs[lane][0], memory->bytes + places[lane], 2);
        memcpy(&pairs[lane][1], memory->bytes + places[lane] + memory->stride, 2);
    }
    wide square = wide_load(pairs);
    wide_f across = u - wide_to_float(left), above = wide_to_float(square & 255);
    wide_f below = wide_to_float(square >> 16 & 255);
    above += (wide_to_float(square >> 8 & 255) - above) * across;
    below += (wide_to_float(square >> 24 & 255) - below) * across;
    return (above + (below - above) * (v - wide_to_float(top))) * (1.0F / 255);
}

/* What is remembered all over a block, or -1 if that may vary. */
static float remembered_evenly(const dio_memory *memory, const dio_lattice *l, int x, int y)
{
    dio_vec2 centre = dio_vec2_along(dio_vec2_along(l->origin, l->across, (float)x + HALF_WIDTH),
                                     l->down, (float)y + HALF_HEIGHT);
    float per_cell = (float)memory->per_cell;
    float across =
        (fabsf(l->across.x) * HALF_WIDTH + fabsf(l->down.x) * HALF_HEIGHT) * per_cell + 1;
    float down = (fabsf(l->across.y) * HALF_WIDTH + fabsf(l->down.y) * HALF_HEIGHT) * per_cell + 1;
    if (!(across * down < 4 * DIO_BLOCK_TEXELS)) return -1;
    float last_x = (float)memory->columns - 1, last_y = (float)memory->rows - 1;
    int left = (int)dio_clamp(centre.x * per_cell - across, 0, last_x);
    int right = (int)dio_clamp(centre.x * per_cell + across, 0, last_x);
    int bottom = (int)dio_clamp(centre.y * per_cell + down, 0, last_y);
    uint64_t any = 0, all = UINT64_MAX, eight;
    for (int row = (int)dio_clamp(centre.y * per_cell - down, 0, last_y); row <= bottom; row++) {
        for (int column = left; column <= right; column += 8) {
            memcpy(&eight, memory->bytes + (size_t)row * memory->stride + column, 8);
            any |= eight;
            all &= eight;
        }
        if (any != 0 && all != UINT64_MAX) return -1;
    }
    return any == 0 ? 0 : 1;
}

/* Moves 15 bits of history towards a share, and all the way once it is close. */
WIDE_INLINE wide follow(wide before, wide is_new, wide_f goal, float fade)
{
    wide_f was = wide_to_float(before), gap = goal * 32767 - was;
    wide arrives = is_new | (wide_absf(gap) < 48);
    return wide_select(arrives, wide_to_int(goal * 32767), wide_to_int(was + gap * fade));
}

/* Each is from 0 to 1. */
WIDE_INLINE wide pack(wide_f first, wide_f second, wide_f third)
{
    return wide_to_int(first * DIO_SHADE_FULL + 0.5F) |
           wide_to_int(second * DIO_SHADE_FULL + 0.5F) << 10 |
           wide_to_int(third * DIO_SHADE_FULL + 0.5F) << 20;
}

/* A block on its way into the field. */
typedef struct settling {
    const wide_f *planes[DIO_SUM_PLANES];
    int x, y;
    float even;   /* what remembered_evenly gave */
    bool is_flat; /* all its texels are alike */
} settling;

/* A vector's worth of each of the field's planes. */
typedef struct texels {
    wide history, levels, gains, directions;
} texels;

WIDE_INLINE wide_f revealed_at(const dio_field_job *job, const settling *block, int i)
{
    wide_f revealed =
        saturate((block->planes[RAY_SIGHT][i] - DIO_FAINTEST_SIGHT) * DIO_SIGHT_EXPLORES);
    if (block->even >= 0) return wide_at_least(revealed, block->even);
    if (!wide_bits(revealed < 1)) return revealed;
    int row = block->y + i % DIO_BLOCK_HEIGHT;
    return wide_maxf(revealed, remembered(job->memory, &job->casting.lattice,
                                          columns_of(block->x, i / DIO_BLOCK_HEIGHT),
                                          wide_splatf((float)row)));
}

WIDE_INLINE wide direction_at(const dio_field_job *job, const settling *block, int i)
{
    const wide_f *const *towards = block->planes + SUM_TOWARDS;
    wide_f share = 1 / (towards[2][i] + (job->memory_level / 2 + 0.01F));
    return pack(saturate(towards[0][i] * share * 0.5F + 0.5F), saturate(towards[2][i] * share),
                saturate(towards[1][i] * share * 0.5F + 0.5F));
}

/* `is_known` says that the block has long been all explored. */
WIDE_INLINE texels settle(const dio_field_job *job, const settling *block, bool is_known, int i,
                          wide history)
{
    wide is_new = history < 0, known = wide_splat(32767);
    wide seen = follow(history & 0x7fff, is_new, block->planes[RAY_SIGHT][i], job->fade);
    wide_f sight = wide_to_float(seen) * (1.0F / 32767), revealed = wide_splatf(1);
    if (!is_known) {
        known = follow(history >> 15 & 0x7fff, is_new, revealed_at(job, block, i), job->fade);
        revealed = wide_to_float(known) * (1.0F / 32767);
    }
    const float unseen = job->memory ? DIO_LAMP_OUT_OF_SIGHT : 1;
    wide_f lamps = revealed * (unseen + (1 - unseen) * sight);
    wide_f base = wide_maxf(revealed * job->memory_level, sight * job->sight_level), level[3];
#pragma GCC unroll 3
    for (int c = 0; c < 3; c++)
        level[c] = wide_at_most(
            block->planes[RAY_LAMP + c][i] * lamps + (base + block->planes[RAY_FLASH + c][i]), 1);
    return (texels){seen | known << 15, pack(level[0], level[1], level[2]),
                    gains_for(&job->curve, level),
                    job->directions ? direction_at(job, block, i) : (wide){0}};
}

WIDE_INLINE void settle_all(const dio_field_job *shared, const settling *block, bool is_known)
{
    const dio_field_job job = *shared;
    const size_t stride = (size_t)job.casting.lattice.columns;
    const size_t first = (size_t)block->y * stride + (size_t)block->x;
    texels made = {0};
    for (int i = 0; i < VECTORS; i++) {
        size_t place = first + (size_t)(i % DIO_BLOCK_HEIGHT) * stride +
                       (size_t)(i / DIO_BLOCK_HEIGHT) * LANES;
        if (i == 0 || !block->is_flat)
            made = settle(&job, block, is_known, i, wide_load(job.history + place));
        wide_store(job.history + place, made.history);
        wide_store(job.levels + place, made.levels);
        wide_store(job.gains + place, made.gains);
        if (job.directions) wide_store(job.directions + place, made.directions);
    }
}

static void settle_block(const dio_field_job *job, const sums *all, const window *at, int index,
                         float even)
{
    static const wide_f nothing[VECTORS];
    static const int kinds[DIO_SUM_PLANES] = {RAY_SIGHT,   RAY_LAMP,   RAY_LAMP,  RAY_LAMP,
                                              RAY_FLASH,   RAY_FLASH,  RAY_FLASH, SUM_TOWARDS,
                                              SUM_TOWARDS, SUM_TOWARDS};
    settling block = {.x = at->x + index * DIO_BLOCK_WIDTH, .y = at->y, .even = even};
    uint32_t lit = 0;
    for (int k = 0; k < DIO_SUM_PLANES; k++) {
        uint32_t is_used = all->used[kinds[k]] >> index & 1;
        block.planes[k] = is_used ? all->planes[k][index] : nothing;
        lit |= is_used;
    }
    const size_t stride = (size_t)job->casting.lattice.columns;
    const int32_t *history = job->history + (size_t)block.y * stride + block.x;
    wide differs = {0};
    FOR_VECTORS differs |= wide_load(history + row * stride + part * LANES) ^ history[0];
    block.is_flat = !lit && even >= 0 && !wide_nonzero(differs);
    if (even == 1 && (history[0] >> 15 & 0x7fff) == 0x7fff && !wide_nonzero(differs & 0x7fff << 15))
        settle_all(job, &block, true);
    else
        settle_all(job, &block, false);
}

static void fill_window(const dio_field_job *job, window at, int blocks, sums all)
{
    const dio_casting *casting = &job->casting;
    float even[DIO_WINDOW_BLOCKS];
    uint32_t explored = 0;
    for (int i = 0; i < blocks; i++) {
        int x = at.x + i * DIO_BLOCK_WIDTH;
        for (int row = at.y; row < at.y + DIO_BLOCK_HEIGHT; row++) {
            size_t place = (size_t)row * (size_t)casting->lattice.columns + (size_t)x;
            __builtin_prefetch(job->history + place, 1, 2);
            __builtin_prefetch(job->levels + place, 1, 2);
            __builtin_prefetch(job->gains + place, 1, 2);
        }
        even[i] = job->memory ? remembered_evenly(job->memory, &casting->lattice, x, at.y) : 1;
        explored |= (uint32_t)(even[i] != 0) << i;
    }
    /* Sight is cast first, and lamps do not light the unexplored. */
    for (at.cast = casting->casts; at.cast < casting->casts + casting->cast_count; at.cast++) {
        uint32_t wanted =
            blocks_in_range(&at, at.cast->beam.ray == RAY_LAMP ? explored | all.used[RAY_SIGHT]
                                                               : (1U << blocks) - 1);
        if (wanted) add_cast(job, &at, wanted, &all);
    }
    for (int i = 0; i < blocks; i++) settle_block(job, &all, &at, i, even[i]);
}

static void fill_field(const dio_field_job *job, int y, int worker)
{
    const dio_casting *casting = &job->casting;
    int blocks = casting->lattice.columns / DIO_BLOCK_WIDTH;
    const sums none = {.planes = (void *)(casting->scratch + (size_t)worker * casting->room)};
    for (int done = 0; done < blocks; done += DIO_WINDOW_BLOCKS)
        fill_window(job, window_of(casting, worker, done * DIO_BLOCK_WIDTH, y),
                    DIO_MIN(blocks - done, DIO_WINDOW_BLOCKS), none);
}

static dio_gain gain_of(const dio_curve *curve, dio_shade shade)
{
    wide shades = wide_splat((int32_t)shade);
    return (dio_gain)gains_for(
        curve, (const wide_f[]){level_in(shades, 0), level_in(shades, 1), level_in(shades, 2)})[0];
}

const dio_cast_kernels KERNEL(dio_cast_kernels) = {.find_edges = KERNEL(dio_find_edges),
                                                   .ready_edges = KERNEL(dio_ready_edges),
                                                   .explore = explore,
                                                   .fill_field = fill_field,
                                                   .fill_face = KERNEL(dio_fill_face),
                                                   .gain_of = gain_of};
