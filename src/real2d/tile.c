/* Draws tiles. Layers are sampled near to far, so blocks behind opaque ones are never touched, and
 * then blended far to near, so every blend mode is exact. */
#include "real2d/cover.h"
#include "real2d/encode.h"
#include "real2d/sample.h"

/* Weights that sum to 1 can each round down; what still shows through is below half a level. */
enum { OPAQUE_FROM = R2D_ONE - 4 };

#define BOX_FEATHER 1.5F /* pixels */

typedef struct tile {
    const r2d_plan *plan;
    r2d_workspace *space;
    r2d_sheet *uv;          /* every u is UNCOVERED between draws */
    r2d_sheet *next_sheet;  /* for a layer: these are taken from the front */
    r2d_sheet *spare_sheet; /* for locating a draw: these from the back, as masks nest */
    int column, row, row_layers;
    uint64_t finished;     /* blocks that went straight from the atlas into `pixels` */
    const uint32_t *share; /* see prefetch_share */
    tile_pixels pixels;
} tile;

WIDE_INLINE wide_f feather(wide_f margin)
{
    wide_f t = wide_clampf(margin * (1 / BOX_FEATHER) + 1, 0, 1);
    return t * t * (3 - 2 * t);
}

/* The blocks of a tile in which a draw's box is more than 0 somewhere, and those in which it is 1
 * everywhere. */
static void measure_box(const tile *at, const float box[4], uint64_t *reached, uint64_t *whole)
{
    uint64_t some[2] = {0}, all[2] = {0};
    for (int axis = 0; axis < 2; axis++)
        for (int i = 0; i < TILE_SIDE_BLOCKS; i++) {
            float first = (float)((axis ? at->row : at->column) * R2D_TILE + i * R2D_BLOCK);
            float last = first + R2D_BLOCK - 1;
            uint64_t line = axis ? UINT64_C(0xff) << 8 * i : UINT64_C(0x0101010101010101) << i;
            some[axis] |=
                line * ((last > box[axis] - BOX_FEATHER) & (first < box[axis + 2] + BOX_FEATHER));
            all[axis] |= line * ((first >= box[axis]) & (last <= box[axis + 2]));
        }
    *reached = some[0] & some[1];
    *whole = all[0] & all[1];
}

WIDE_INLINE wide box_factor(const tile *at, const float box[4], size_t block, int first_pixel)
{
    wide pixel = wide_iota() + first_pixel;
    wide_f x = wide_to_float((pixel & 3) + at->column * R2D_TILE +
                             (int)block % TILE_SIDE_BLOCKS * R2D_BLOCK);
    wide_f y = wide_to_float((pixel >> 2) + at->row * R2D_TILE +
                             (int)block / TILE_SIDE_BLOCKS * R2D_BLOCK);
    wide_f factor =
        feather(x - box[0]) * feather(box[2] - x) * feather(y - box[1]) * feather(box[3] - y);
    return wide_to_int(factor * R2D_ONE + 0.5F) * 0x10001;
}

WIDE_INLINE wide mask_factor(const tile *at, int mask, size_t block, int first_pixel)
{
    wide greatest = wide_splat(0);
    for (; mask != R2D_NONE; mask = at->plan->layers[mask].behind) {
        const r2d_layer_tile *layer = &at->space->layers[mask];
        if (layer->inked >> block & 1)
            greatest =
                wide_max(greatest, wide_load(layer->sheet->blocks[block].second + first_pixel));
    }
    return wide_spread_high(greatest);
}

/* The blocks of a draw that need more than their texels. */
typedef struct extras {
    uint64_t masked, boxed, summed;
    bool weighed;
    int32_t weights[2]; /* of red and green, then of blue and alpha */
} extras;

/* Some blocks of a draw, to be sampled into its layer. */
typedef struct shading {
    const tile *at;
    const r2d_draw *draw;
    const sampler *from;
    const located *where;
    extras extra;
    r2d_layer_tile *layer;
} shading;

typedef enum care { PLAIN, WEIGHED, ANY_EXTRA } care;

WIDE_INLINE void shade(const shading *job, uint64_t blocks, bool linear, fetch how, care needs)
{
    static const r2d_block blank;
    const r2d_block *nothing = &blank;
    __asm__("" : "+r"(nothing)); /* or the compiler would branch on which is added */
    const sampler from = *job->from;
    const extras extra = job->extra;
    const located *where = job->where;
    const r2d_sheet *places = where->sheet;
    r2d_sheet *sheet = job->layer->sheet;
    uint64_t inked = 0, opaque = 0;
    while (blocks) {
        size_t block = take_lowest(&blocks);
        const r2d_block *before = &sheet->blocks[block];
        if (!(extra.summed >> block & 1)) before = nothing;
        wide any = wide_splat(0), short_of_opaque = wide_splat(0);
        EACH_VECTOR(pixel)
        {
            colors color = linear ? sample(&from, where, places, how, block, pixel)
                                  : sample_atlas(&from, where, places, how, block, pixel);
            if (needs == WEIGHED || (needs == ANY_EXTRA && extra.weighed))
                color = (colors){wide_mul15(color.red_green, wide_splat(extra.weights[0])),
                                 wide_mul15(color.blue_alpha, wide_splat(extra.weights[1]))};
            if (needs == ANY_EXTRA && extra.masked >> block & 1)
                color = scale_colors(color, mask_factor(job->at, job->draw->mask, block, pixel));
            if (needs == ANY_EXTRA && extra.boxed >> block & 1)
                color = scale_colors(color, box_factor(job->at, job->draw->box, block, pixel));
            if (needs != PLAIN) color = add_colors(color, load_colors(before, pixel));
            store_colors(&sheet->blocks[block], pixel, color);
            any |= color.blue_alpha;
            short_of_opaque |= color.blue_alpha - (OPAQUE_FROM << 16);
        }
        inked |= (uint64_t)(wide_nonzero(any) != 0) << block;
        opaque |= (uint64_t)(wide_bits(short_of_opaque) == 0) << block;
    }
    job->layer->inked |= inked;
    job->layer->opaque |= opaque;
}

/* Each loop is a function of its own, or the compiler runs out of registers. */
#define SHADER(name, linear, how, needs)                                                           \
    __attribute__((noinline)) static void name(const shading *job, uint64_t blocks)                \
    {                                                                                              \
        shade(job, blocks, linear, how, needs);                                                    \
    }
#define SHADERS(name, linear, how)                                                                 \
    SHADER(name##_plain, linear, how, PLAIN)                                                       \
    SHADER(name##_weighed, linear, how, WEIGHED)                                                   \
    SHADER(name##_any, linear, how, ANY_EXTRA)                                                     \
    static void (*const name[])(const shading *, uint64_t) = {name##_plain, name##_weighed,        \
                                                              name##_any};
SHADERS(linear_each, true, FETCH_EACH)
SHADERS(atlas_each, false, FETCH_EACH)
SHADERS(linear_window, true, HAS_WINDOWS ? FETCH_WINDOW : FETCH_EACH)
SHADERS(atlas_window, false, HAS_WINDOWS ? FETCH_WINDOW : FETCH_EACH)
SHADER(linear_flat, true, FETCH_FLAT, ANY_EXTRA)
SHADER(atlas_flat, false, FETCH_FLAT, ANY_EXTRA)

/* Smooth blocks that nothing will be blended over need no linear light. */
WIDE_INLINE void finish_blocks(tile *at, const sampler *texels, const located *where, fetch how,
                               uint64_t blocks)
{
    const sampler from = *texels;
    const r2d_sheet *places = where->sheet;
    const uint32_t *share = at->share;
    while (blocks) {
        size_t block = take_lowest(&blocks);
        prefetch_share(share, block);
        EACH_VECTOR(pixel)
        wide_store(at->pixels.blocks[block] + pixel,
                   sample_smooth(&from, where, places, how, block, pixel));
    }
}

/* `bare` are the blocks in which the draw, if it is opaque there, is all that shows. */
static void sample_blocks(tile *at, const shading *job, uint64_t blocks, uint64_t bare)
{
    const sampler *from = job->from;
    const located *where = job->where;
    const extras *extra = &job->extra;
    r2d_layer_tile *layer = job->layer;
    uint64_t cut = extra->masked | extra->boxed;
    uint64_t plain = extra->weighed ? 0 : ~(cut | extra->summed);
    uint64_t direct = blocks & where->smooth & plain & bare, gentle = direct & ~where->flat;
    uint64_t rough = blocks & ~where->flat & ~direct, windowed = HAS_WINDOWS ? where->windowed : 0;
    if (!layer->sheet) layer->sheet = at->next_sheet++;
    if (!from->small) {
        for (uint64_t left = blocks & where->flat; left;)
            __builtin_prefetch(from->atlas + (where->texel[take_lowest(&left)] - from->first));
        prefetch_blocks(from, where, gentle, false);
        prefetch_blocks(from, where, rough, true);
    }
    if (direct) {
        at->finished |= direct;
        layer->inked |= direct;
        layer->opaque |= direct;
        finish_blocks(at, from, where, FETCH_FLAT, direct & where->flat);
        finish_blocks(at, from, where, FETCH_WINDOW, gentle & windowed);
        finish_blocks(at, from, where, FETCH_EACH, gentle & ~windowed);
    }
    uint64_t flat = blocks & where->flat & ~direct;
    care needs = !(rough & ~plain) ? PLAIN : extra->weighed && !(rough & cut) ? WEIGHED : ANY_EXTRA;
    if (flat) (from->texels ? linear_flat : atlas_flat)(job, flat);
    if (rough & windowed)
        (from->texels ? linear_window : atlas_window)[needs](job, rough & windowed);
    if (rough & ~windowed) (from->texels ? linear_each : atlas_each)[needs](job, rough & ~windowed);
}

WIDE_INLINE bool reaches(const r2d_layer *layer, const tile *at)
{
    return layer->columns >> at->column % 64 & layer->rows >> at->row % 64 & 1;
}

static void work_out_layer(tile *at, int number, uint64_t wanted, uint64_t bare);

WIDE_INLINE void set_weights(const r2d_draw *draw, int32_t weights[2])
{
    float weight = DIO_MIN(draw->weight, 1);
    int32_t levels[4];
    for (int i = 0; i < 4; i++) levels[i] = (int32_t)(weight * R2D_ONE + 0.5F);
    for (int i = 0; draw->tint != DIO_WHITE && i < 3; i++)
        levels[i] =
            (int32_t)(weight * dio_r2d_linear_levels()[draw->tint >> 8 * i & 255] * R2D_ONE + 0.5F);
    weights[0] = levels[0] | levels[1] << 16, weights[1] = levels[2] | levels[3] << 16;
}

static void add_draw(tile *at, const r2d_draw *draw, uint64_t wanted, uint64_t bare,
                     r2d_layer_tile *layer)
{
    const r2d_plan *plan = at->plan;
    shading job = {at, draw, .extra.summed = layer->inked, .layer = layer};
    extras *extra = &job.extra;
    extra->weighed = (draw->weight < 1) | (draw->tint != DIO_WHITE);
    set_weights(draw, extra->weights);
    if (draw->patch->boxed) {
        uint64_t reached, whole;
        measure_box(at, draw->box, &reached, &whole);
        wanted &= reached;
        extra->boxed = ~whole;
    }
    if (draw->echo && r2d_is_small(plan->model) && draw->mask != R2D_NONE &&
        plan->layers[draw->mask].behind == R2D_NONE) {
        work_out_layer(at, draw->mask, wanted, 0); /* which is next anyway */
        wanted &= at->space->layers[draw->mask].inked;
    }
    if (!wanted) return;
    sampler from = sampler_of(plan->model, draw->patch->rect);
    coverage cover; /* its texels need no clearing */
    cover.uv = at->uv, cover.where.sheet = at->spare_sheet, cover.where.ahead = 0;
    cover.edged = cover.inside = cover.where.flat = cover.where.smooth = cover.where.windowed = 0;
    cover_draw(plan, draw, &from, at->column, at->row, wanted, &cover, &at->space->pixels_tested);
    /* What is flat and not smooth is transparent. */
    uint64_t blocks = (cover.edged | cover.inside) & (cover.where.smooth | ~cover.where.flat);
    if (blocks && draw->mask != R2D_NONE) {
        uint64_t inked = 0, opaque = 0;
        at->spare_sheet--;
        for (int mask = draw->mask; mask != R2D_NONE; mask = plan->layers[mask].behind) {
            work_out_layer(at, mask, blocks, 0);
            inked |= at->space->layers[mask].inked;
            opaque |= at->space->layers[mask].opaque;
        }
        at->spare_sheet++;
        blocks &= inked;
        extra->masked = ~opaque;
    }
    at->space->samples += (uint64_t)__builtin_popcountll(blocks) * R2D_BLOCK_PIXELS;
    job.from = &from, job.where = &cover.where;
    if (blocks) sample_blocks(at, &job, blocks, bare);
}

/* A layer that clips others is worked out early, where they ask for it. It is always behind them,
 * so the recursion ends. */
static void work_out_layer(tile *at, int number, uint64_t wanted, uint64_t bare)
{
    r2d_layer_tile *state = &at->space->layers[number];
    const r2d_layer *layer = &at->plan->layers[number];
    wanted &= ~state->done;
    if (!wanted || !reaches(layer, at)) return;
    state->done |= wanted;
    if (layer->draw_count > 1 || layer->blend != R2D_NORMAL) bare = 0;
    for (int i = 0; i < layer->draw_count; i++) {
        const r2d_draw *draw = &at->plan->draws[layer->first_draw + i];
        bool away = draw->unseen | (at->column < draw->tile_left) |
                    (at->column > draw->tile_right) | (at->row < draw->tile_top) |
                    (at->row > draw->tile_bottom);
        if (!away) add_draw(at, draw, wanted, bare, state);
    }
}

/* value * (1 - alpha), written so that an alpha of 0 changes nothing. */
WIDE_INLINE colors fade_by(colors value, wide blue_alpha)
{
    colors lost = scale_colors(value, wide_spread_high(blue_alpha));
    return (colors){subtract_halves(value.red_green, lost.red_green),
                    subtract_halves(value.blue_alpha, lost.blue_alpha)};
}

WIDE_INLINE colors blend(colors near, colors far, r2d_blend mode)
{
    if (mode == R2D_ADD) return add_colors(near, far);
    colors behind = fade_by(far, near.blue_alpha);
    if (mode == R2D_NORMAL) return add_colors(near, behind);
    colors both = {wide_mul15(near.red_green, far.red_green),
                   wide_mul15(near.blue_alpha, far.blue_alpha)};
    return add_colors(add_colors(both, fade_by(near, far.blue_alpha)), behind);
}

/* Blends in place, in the layer's own sheet, and points the picture at the result. */
static void blend_layer(const r2d_layer_tile *layer, r2d_blend mode, uint64_t inked,
                        const r2d_block **picture)
{
    for (uint64_t left = layer->shown & inked; left;) {
        size_t block = take_lowest(&left);
        r2d_block *near = &layer->sheet->blocks[block];
        EACH_VECTOR(at)
        store_colors(near, at, blend(load_colors(near, at), load_colors(picture[block], at), mode));
    }
    for (uint64_t left = layer->shown; left;) {
        size_t block = take_lowest(&left);
        picture[block] = &layer->sheet->blocks[block];
    }
}

/* These two list the layers that reach a row of tiles, and of those a tile, with no branch for
 * each. The others have nothing inked. */
static int list_row(const tile *at)
{
    const r2d_plan *plan = at->plan;
    int count = 0;
    for (int i = 0; i < plan->layer_count; i++) {
        at->space->in_row[count] = (r2d_row_layer){plan->layers[i].columns, i};
        count += (int)(plan->layers[i].rows >> at->row % 64 & 1);
    }
    return count;
}

static int list_layers(const tile *at)
{
    const r2d_row_layer *in_row = at->space->in_row, *end = in_row + at->row_layers;
    int *listed = at->space->listed, count = 0;
    for (const unsigned column = (unsigned)at->column % 64; in_row < end; in_row++) {
        listed[count] = in_row->number;
        count += (int)(in_row->columns >> column & 1);
    }
    return count;
}

static void draw_tile(tile *at, const r2d_target *target)
{
    const r2d_plan *plan = at->plan;
    r2d_layer_tile *layers = at->space->layers;
    const int count = list_layers(at);
    at->next_sheet = at->uv + 1;

    int x = at->column * R2D_TILE, y = at->row * R2D_TILE;
    int width = DIO_MIN(plan->width - x, R2D_TILE), height = DIO_MIN(plan->height - y, R2D_TILE);
    uint32_t *out = target->pixels + (size_t)y * target->stride + x;
    const size_t stride = target->stride;
    bool last = y + 2 * R2D_TILE > plan->height || width < R2D_TILE;
    at->share = last ? at->pixels.blocks[0]
                     : target->pixels + (size_t)(y + R2D_TILE) * stride + (size_t)x * R2D_TILE;

    for (int i = 0; y == 0 && i < height; i++) { /* no tile has asked for the first row */
        __builtin_prefetch(out + i * stride, 0, 2);
        __builtin_prefetch(out + i * stride + width - 1, 0, 2);
    }

    at->finished = 0;
    uint64_t hidden = 0, bare = ALL_BLOCKS, inked = 0;
    const int *listed = at->space->listed;
    int farthest = count;
    while (farthest > 0 && hidden != ALL_BLOCKS) {
        int number = listed[--farthest];
        r2d_layer_tile *layer = &layers[number];
        work_out_layer(at, number, ~hidden, bare);
        layer->shown = layer->inked & ~hidden & ~at->finished;
        bare &= ~layer->inked;
        if (plan->layers[number].blend == R2D_NORMAL) hidden |= layer->opaque;
    }
    const r2d_block *picture[R2D_TILE_BLOCKS];
    for (int i = farthest; i < count; i++) {
        const r2d_layer_tile *layer = &layers[listed[i]];
        if (layer->shown) blend_layer(layer, plan->layers[listed[i]].blend, inked, picture);
        inked |= layer->shown;
    }
    if (inked | at->finished) {
        for (uint64_t left = ~(inked | at->finished); left;)
            prefetch_share(at->share, take_lowest(&left));
    } else {
#pragma GCC unroll 16
        for (size_t block = 0; block < R2D_TILE_BLOCKS; block++) prefetch_share(at->share, block);
    }
    encode_tile(picture, inked, hidden, target->premultiplied, at->share, &at->pixels);
    for (int i = 0; i < count; i++) layers[listed[i]] = (r2d_layer_tile){0};
    if (width == R2D_TILE && height == R2D_TILE) {
        write_tile(&at->pixels, inked | at->finished, out, stride);
        return;
    }
    uint32_t whole[R2D_TILE * R2D_TILE];
    write_tile(&at->pixels, inked | at->finished, whole, R2D_TILE);
    for (int i = 0; i < height; i++)
        memcpy(out + i * stride, whole + i * R2D_TILE, (size_t)width * sizeof *out);
}

void KERNEL(dio_r2d_draw_row)(const r2d_plan *plan, int tile_row, const r2d_target *target,
                              r2d_workspace *space)
{
    tile at; /* its buffers need no clearing */
    at.plan = plan, at.space = space, at.uv = space->sheets, at.column = 0, at.row = tile_row;
    at.spare_sheet = space->sheets + 2 * plan->layer_count;
    at.row_layers = list_row(&at);
    for (; at.column < plan->tile_columns; at.column++) draw_tile(&at, target);
}
