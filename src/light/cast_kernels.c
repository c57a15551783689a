/* Casting beams onto the field and onto what is explored. See cast.h. */
#include "light/beams.h"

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
WIDE_INLINE bool explore_block(uint8_t *block, int stride, const wide *sight)
{
    typedef uint8_t bytes __attribute__((vector_size(DIO_BLOCK_WIDTH), aligned(1), may_alias));
    int32_t words[DIO_BLOCK_TEXELS];
    FOR_VECTORS
    {
        wide levels = explored_by(sight[i / 2]) >> (i % 2 ? 23 : 7);
        wide_store(words + row * DIO_BLOCK_WIDTH + part * LANES, levels);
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
    for (wanted = wanted ? KERNEL(dio_cast_shadows)(&at, wanted) : 0; wanted;
         wanted &= wanted - 1) {
        int block = __builtin_ctz(wanted);
        wide sight[PAIRS];
        cast_block(&at, NULL, block, at.shaded >> block & 1, sight);
        if (explore_block(first + block * DIO_BLOCK_WIDTH, memory->stride, sight))
            risen |= 1U << block;
    }
    return risen;
}

/* After the rays: x and y towards the light, from 0 to 1 and each times a strength, and then those
 * strengths. */
enum { SUM_TOWARDS = RAY_FLASH + 3 };

enum { LEVEL_ONE = 8 * DIO_SHADE_FULL }; /* in the sums of lamps and flashes */

/* All that falls on a window. A block's planes are cleared when something first falls on them. */
typedef struct sums {
    wide (*planes)[DIO_WINDOW_BLOCKS][PAIRS];
    uint32_t used[DIO_SUM_PLANES]; /* for the first plane of each kind, a bit for each block */
    float weight_one;              /* what stands for 1 in the sums of directions */
} sums;

static float weight_of(const dio_field_job *job, const dio_beam *beam)
{
    return beam->ray == RAY_SIGHT ? job->sight_level / 2 : dio_brightest(beam->color);
}

/* As fine as leaves room in 15 bits for all the beams of a row of blocks, within reason. */
static float weight_unit(const dio_field_job *job, int y)
{
    const dio_cast *cast = job->casting.casts, *end = cast + job->casting.cast_count;
    float total = 1;
    for (; cast < end; cast++)
        if (cast->box.top < y + DIO_BLOCK_HEIGHT && cast->box.bottom > y)
            total += weight_of(job, &cast->beam);
    return dio_clamp(WHOLE / total, 128, 2048);
}

WIDE_INLINE void open_sums(sums *all, int plane, int count, uint32_t blocks)
{
    for (uint32_t left = blocks & ~all->used[plane]; left; left &= left - 1)
        for (int k = 0; k < count; k++)
            FOR_PAIRS all->planes[plane + k][__builtin_ctz(left)][i] = (wide){0};
    all->used[plane] |= blocks;
}

/* Within 4%, with no jumps: the float's exponent, halved and negated. */
WIDE_INLINE wide_f rough_inverse_root(wide_f value)
{
    return (wide_f)(0x5f3759df - ((wide)value >> 1));
}

/* The two rows of a pair share a direction. */
WIDE_INLINE void add_direction(const dio_field_job *job, const window *at, int block,
                               const wide *strengths, wide weight, sums *all)
{
    const dio_vec2 source = at->cast->texel;
    const float height = job->lamp_reach * job->lamp_reach + 1, half = WHOLE / 2.0F;
    wide(*towards)[DIO_WINDOW_BLOCKS][PAIRS] = all->planes + SUM_TOWARDS;
    FOR_PAIRS
    {
        wide_f across = source.x - columns_of(at->x + block * DIO_BLOCK_WIDTH, i / COLUMN_PAIRS);
        float down = source.y - 0.5F - (float)(at->y + i % COLUMN_PAIRS * 2);
        wide_f share =
            rough_inverse_root(across * across + (down * down + height)) * (half * 0.965F);
        const wide room = towards[2][block][i] ^ splat_halves(WHOLE);
        const wide strength = wide_min_halves(wide_mul15(strengths[i], weight), room);
        const wide terms[3] = {
            wide_mul15(strength, wide_spread_low(wide_to_int(across * share + half))),
            wide_mul15(strength, wide_spread_low(wide_to_int(down * share + half))), strength};
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++)
            towards[k][block][i] = wide_add_halves(towards[k][block][i], terms[k]);
    }
}

/* A beam's colour. One too bright for 15 bits is doubled after it has been dimmed. */
typedef struct glare {
    wide shares[3];
    int doublings;
} glare;

WIDE_INLINE glare glare_of(const float color[3])
{
    glare made = {0};
    float unit = LEVEL_ONE;
    for (; dio_brightest(color) * unit >= WHOLE; unit /= 2) made.doublings++;
    for (int c = 0; c < 3; c++) made.shares[c] = splat_halves((int)(color[c] * unit + 0.5F));
    return made;
}

WIDE_INLINE void add_light(wide *sum, const wide *strengths, wide share, int doublings)
{
    FOR_PAIRS
    {
        wide added = wide_mul15(strengths[i], share);
        for (int k = 0; k < doublings; k++) added = wide_add_halves(added, added);
        sum[i] = wide_add_halves(sum[i], added);
    }
}

/* lamp is NULL unless the beam is a plain lamp that is not too bright. */
WIDE_INLINE void add_blocks(const dio_field_job *job, const window *at, const falloff *lamp,
                            uint32_t blocks, bool is_shaded, sums *all)
{
    const int ray = at->cast->beam.ray;
    const glare light = glare_of(at->cast->beam.color);
    const wide weights =
        splat_halves((int)DIO_MIN(weight_of(job, &at->cast->beam) * all->weight_one, WHOLE));
    const bool has_directions = job->directions;
    wide(*rays)[DIO_WINDOW_BLOCKS][PAIRS] = all->planes + ray;
    for (; blocks; blocks &= blocks - 1) {
        int block = __builtin_ctz(blocks);
        wide strengths[PAIRS];
        cast_block(at, lamp, block, is_shaded, strengths);
        if (!lamp && ray == RAY_SIGHT) {
            FOR_PAIRS rays[0][block][i] = wide_max_halves(rays[0][block][i], strengths[i]);
        } else {
#pragma GCC unroll 3
            for (int c = 0; c < 3; c++)
                add_light(rays[c][block], strengths, light.shares[c], lamp ? 0 : light.doublings);
        }
        if (has_directions) add_direction(job, at, block, strengths, weights, all);
    }
}

static void add_cast(const dio_field_job *job, window *at, uint32_t wanted, sums *all)
{
    const dio_beam *beam = &at->cast->beam;
    wanted = KERNEL(dio_cast_shadows)(at, wanted);
    if (!wanted) return;
    open_sums(all, beam->ray, beam->ray == RAY_SIGHT ? 1 : 3, wanted);
    if (job->directions) open_sums(all, SUM_TOWARDS, 3, wanted);
    if (beam->outer_cos < -1 && beam->ray != RAY_SIGHT && !glare_of(beam->color).doublings) {
        const falloff lamp = falloff_of(at);
        add_blocks(job, at, &lamp, wanted & ~at->shaded, false, all);
        add_blocks(job, at, &lamp, at->shaded, true, all);
        return;
    }
    add_blocks(job, at, NULL, wanted & ~at->shaded, false, all);
    add_blocks(job, at, NULL, at->shaded, true, all);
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
    return (above + (below - above) * (v - wide_to_float(top))) * (WHOLE / 254.99F);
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

/* Moves history towards a goal, and all the way once it is close, or if there is none. */
WIDE_INLINE wide follow(wide before, wide goal, wide fade)
{
    const wide_u16 gap = (wide_u16)subtract_halves(goal, before);
    wide arrives = (wide)((wide_i16)before < 0) | (wide)(gap + 48 < 96);
    return wide_select(arrives, goal, add_halves(before, wide_mul15((wide)gap, fade)));
}

/* Stores three numbers of ten bits in each word of a pair's two rows. */
WIDE_INLINE void store_packed(uint32_t *upper, size_t stride, const wide pairs[3])
{
    const wide places = wide_splat(1 | 1 << 26);
    wide_store(upper, wide_dot_halves(low_halves(pairs[0], pairs[1]), places) |
                          (wide)((wide_u)pairs[2] << 20));
    wide_store(upper + stride, wide_dot_halves(high_halves(pairs[0], pairs[1]), places) |
                                   (pairs[2] & ~0xffff) << 4);
}

/* A block on its way into the field. */
typedef struct settling {
    const wide *planes[DIO_SUM_PLANES];
    int x, y;
    float even;       /* what remembered_evenly gave */
    float weight_one; /* as in `sums` */
} settling;

WIDE_INLINE wide revealed_at(const dio_field_job *job, const settling *block, int i)
{
    const wide revealed = explored_by(block->planes[RAY_SIGHT][i]), whole = splat_halves(WHOLE);
    if (block->even >= 0) return block->even > 0 ? whole : revealed;
    if (!wide_nonzero(revealed ^ whole)) return revealed;
    const wide_f columns = columns_of(block->x, i / COLUMN_PAIRS);
    const wide_f row = wide_splatf((float)(block->y + i % COLUMN_PAIRS * 2));
    const dio_lattice *lattice = &job->casting.lattice;
    return wide_max_halves(revealed, pair_of(remembered(job->memory, lattice, columns, row),
                                             remembered(job->memory, lattice, columns, row + 1)));
}

WIDE_INLINE void settle_directions(const dio_field_job *job, const settling *block, int i,
                                   uint32_t *upper, size_t stride)
{
    const wide *const *towards = block->planes + SUM_TOWARDS;
    const float spread = (job->memory_level / 2 + 0.01F) * block->weight_one;
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++) {
        wide_f sum[3];
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++)
            sum[k] = wide_to_float(half ? towards[k][i] >> 16 : towards[k][i] & 0xffff);
        const wide_f share = DIO_SHADE_FULL / (sum[2] + spread);
        wide_store(upper + half * stride, wide_to_int((sum[0] + spread / 2) * share + 0.5F) |
                                              wide_to_int(sum[2] * share + 0.5F) << 10 |
                                              wide_to_int((sum[1] + spread / 2) * share + 0.5F)
                                                  << 20);
    }
}

/* `is_known` says that the block has long been all explored. */
WIDE_INLINE void settle(const dio_field_job *shared, const settling *block, bool is_known)
{
    const dio_field_job job = *shared;
    const size_t stride = (size_t)job.casting.lattice.columns;
    const wide fade = splat_halves((int)(job.fade * WHOLE)), whole = splat_halves(WHOLE);
    const wide unseen = splat_halves((int)((job.memory ? DIO_LAMP_OUT_OF_SIGHT : 1) * WHOLE));
    const wide memory_level = splat_halves((int)(job.memory_level * LEVEL_ONE + 0.5F));
    const wide sight_level = splat_halves((int)(job.sight_level * LEVEL_ONE + 0.5F));
    for (int i = 0; i < PAIRS; i++) {
        const size_t place = (size_t)(block->y + i % COLUMN_PAIRS * 2) * stride +
                             (size_t)(block->x + i / COLUMN_PAIRS * LANES);
        const wide upper = wide_load(job.history + place),
                   lower = wide_load(job.history + place + stride);
        const wide sight = follow(low_halves(upper, lower), block->planes[RAY_SIGHT][i], fade);
        const wide known =
            is_known ? whole : follow(high_halves(upper, lower), revealed_at(&job, block, i), fade);
        wide_store(job.history + place, low_halves(sight, known));
        wide_store(job.history + place + stride, high_halves(sight, known));

        const wide lamps = wide_mul15(known, mix_halves(unseen, whole, sight));
        const wide base =
            wide_max_halves(wide_mul15(known, memory_level), wide_mul15(sight, sight_level));
        wide levels[3], gains[3];
#pragma GCC unroll 3
        for (int c = 0; c < 3; c++) {
            wide level = wide_add_halves(wide_mul15(block->planes[RAY_LAMP + c][i], lamps),
                                         wide_add_halves(base, block->planes[RAY_FLASH + c][i]));
            levels[c] = wide_mul15(wide_min_halves(level, splat_halves(LEVEL_ONE)),
                                   splat_halves(32768 / 8));
            gains[c] = gains_for(&job.curve, c, levels[c]);
        }
        store_packed(job.levels + place, stride, levels);
        store_packed(job.gains + place, stride, gains);
        if (job.directions) settle_directions(&job, block, i, job.directions + place, stride);
    }
}

static void settle_block(const dio_field_job *job, const sums *all, const window *at, int index,
                         float even, bool is_known)
{
    static const wide nothing[PAIRS];
    static const int kinds[DIO_SUM_PLANES] = {RAY_SIGHT,   RAY_LAMP,   RAY_LAMP,  RAY_LAMP,
                                              RAY_FLASH,   RAY_FLASH,  RAY_FLASH, SUM_TOWARDS,
                                              SUM_TOWARDS, SUM_TOWARDS};
    settling block = {.x = at->x + index * DIO_BLOCK_WIDTH,
                      .y = at->y,
                      .even = even,
                      .weight_one = all->weight_one};
    for (int k = 0; k < DIO_SUM_PLANES; k++)
        block.planes[k] = all->used[kinds[k]] >> index & 1 ? all->planes[k][index] : nothing;
    if (is_known)
        settle(job, &block, true);
    else
        settle(job, &block, false);
}

/* Whether all of a block has come into full view. Nothing is forgotten while it has a history. */
WIDE_INLINE bool is_long_known(const dio_field_job *job, int x, int y)
{
    const size_t stride = (size_t)job->casting.lattice.columns;
    const int32_t *history = job->history + (size_t)y * stride + x;
    wide differs = {0};
    FOR_VECTORS differs |= wide_load(history + row * stride + part * LANES) ^ WHOLE << 16;
    return !wide_nonzero(differs & ~0xffff);
}

static void fill_window(const dio_field_job *job, window at, int blocks, sums all)
{
    const dio_casting *casting = &job->casting;
    float even[DIO_WINDOW_BLOCKS];
    uint32_t explored = 0, known = 0;
    for (int i = 0; i < blocks; i++) {
        int x = at.x + i * DIO_BLOCK_WIDTH;
        for (int row = at.y; row < at.y + DIO_BLOCK_HEIGHT; row++) {
            size_t place = (size_t)row * (size_t)casting->lattice.columns + (size_t)x;
            __builtin_prefetch(
                job->history + place + DIO_BLOCK_HEIGHT * (size_t)casting->lattice.columns, 1, 2);
            __builtin_prefetch(job->levels + place, 1, 2);
            __builtin_prefetch(job->gains + place, 1, 2);
        }
        known |= (uint32_t)is_long_known(job, x, at.y) << i;
        even[i] = job->memory && !(known >> i & 1)
                      ? remembered_evenly(job->memory, &casting->lattice, x, at.y)
                      : 1;
        explored |= (uint32_t)(even[i] != 0) << i;
    }
    /* Sight is cast first, and lamps do not light the unexplored. */
    for (at.cast = casting->casts; at.cast < casting->casts + casting->cast_count; at.cast++) {
        uint32_t wanted =
            blocks_in_range(&at, at.cast->beam.ray == RAY_LAMP ? explored | all.used[RAY_SIGHT]
                                                               : (1U << blocks) - 1);
        if (wanted) add_cast(job, &at, wanted, &all);
    }
    for (int i = 0; i < blocks; i++) settle_block(job, &all, &at, i, even[i], known >> i & 1);
}

static void fill_field(const dio_field_job *job, int y, int worker)
{
    const dio_casting *casting = &job->casting;
    int blocks = casting->lattice.columns / DIO_BLOCK_WIDTH;
    const sums none = {.planes = (void *)(casting->scratch + (size_t)worker * casting->room),
                       .weight_one = job->directions ? weight_unit(job, y) : 0};
    for (int done = 0; done < blocks; done += DIO_WINDOW_BLOCKS)
        fill_window(job, window_of(casting, worker, done * DIO_BLOCK_WIDTH, y),
                    DIO_MIN(blocks - done, DIO_WINDOW_BLOCKS), none);
}

static dio_gain gain_of(const dio_curve *curve, dio_shade shade)
{
    dio_gain gain = 0;
    for (int c = 0; c < 3; c++)
        gain |= (dio_gain)gains_for(curve, c, wide_splat((int32_t)(shade >> 10 * c & 0x3ff)))[0]
                << 10 * c;
    return gain;
}

const dio_cast_kernels KERNEL(dio_cast_kernels) = {.find_edges = KERNEL(dio_find_edges),
                                                   .ready_edges = KERNEL(dio_ready_edges),
                                                   .explore = explore,
                                                   .fill_field = fill_field,
                                                   .fill_face = KERNEL(dio_fill_face),
                                                   .gain_of = gain_of};
