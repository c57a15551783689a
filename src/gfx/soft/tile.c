/* Drawing one tile. Its primitives are first walked from the last to the first, to find the spots
 * of each that nothing opaque hides; then those spots are drawn from the first to the last. The
 * bytes are those that drawing everything in order would give. */
#include "gfx/soft/bin.h"
#include "gfx/soft/cover.h"
#include "gfx/soft/deferred.h"
#include "gfx/soft/direct.h"
#include "gfx/soft/effect.h"

#include <string.h>

enum {
    MAX_SPOTS = 6 * TILE_SPOTS,
    MAX_SHADED = 4 * TILE_SPOTS,
    MAX_STEPS = 2048,
    CHECK_EVERY = 32,        /* primitives between looks at whether the tile is all hidden */
    NEAR_PIXELS = 1 << 19,   /* a target larger than this would not stay in a core's cache */
    CACHED_PIXELS = 1 << 21, /* nor one larger than this in the cache that cores share */
};

/* Spots that wait to be drawn. */
typedef struct step {
    int entry;              /* in the bin */
    int first, count;       /* none if the primitive is drawn directly */
    const wide *pixels;     /* if they are shaded already */
    const uint32_t *texels; /* if they are plain copies, of any number of textures near these */
} step;

typedef struct dio_tile {
    _Alignas(64) uint32_t color[PLANE_PIXELS];
    float depth[PLANE_PIXELS];
    int32_t stencil[PLANE_PIXELS];
    wide slice[SLICE_SPOTS], shaded[MAX_SHADED];
    open_map open;
    uint32_t spots[MAX_SPOTS], sources[MAX_SPOTS];
    step steps[MAX_STEPS];
    deferred deferred;
    int spot_count, shaded_count, step_count;
    const dio_list *list;
    dio_bin bin;
    int x, y, width, height;
} tile;

static inline dio_irect area_of(const tile *t, int entry)
{
    uint32_t columns = t->bin.columns[entry], rows = t->bin.rows[entry];
    return (dio_irect){DIO_MAX((int)(columns & 0xffff) - t->x, 0),
                       DIO_MAX((int)(rows & 0xffff) - t->y, 0),
                       DIO_MIN((int)(columns >> 16) - t->x, DIO_TILE_WIDTH),
                       DIO_MIN((int)(rows >> 16) - t->y, DIO_TILE_HEIGHT)};
}

static inline soft_canvas canvas_of(tile *t)
{
    return (soft_canvas){t->color, DIO_TILE_WIDTH};
}

static inline bool marks_stencil(const dio_batch *batch)
{
    return batch->stencil == DIO_STENCIL_SET || batch->stencil == DIO_STENCIL_CLEAR;
}

/* How many of a primitive's pixels leave no trace of what was under them. */
typedef enum opacity { NONE_OPAQUE, SOME_OPAQUE, ALL_OPAQUE } opacity;

static inline opacity opacity_of(const soft_piece *p)
{
    const dio_batch *batch = p->batch;
    if (batch->blend == DIO_BLEND_NONE) return ALL_OPAQUE;
    uint32_t tint =
        p->quad ? p->quad->color : p->corner[0].color & p->corner[1].color & p->corner[2].color;
    if (batch->blend != DIO_BLEND_ALPHA || tint >> 24 != 255 || batch->shader == DIO_SHADER_GLOW)
        return NONE_OPAQUE;
    if (batch->cutout.is_on || batch->style.dissolved > 0 || (p->quad && p->quad->is_cells))
        return NONE_OPAQUE;
    if (!batch->surface) return batch->shader == DIO_SHADER_SOLID ? ALL_OPAQUE : SOME_OPAQUE;
    const dio_texel_maps *maps = batch->surface->rendition;
    return maps->all_opaque ? ALL_OPAQUE : maps->any_opaque ? SOME_OPAQUE : NONE_OPAQUE;
}

/* Whether what lies under a primitive's opaque pixels can be left out. They must be sure to be
 * drawn, and must replace the depth if anything will read it. */
static inline bool may_hide(const soft_piece *p, uint32_t flags)
{
    return p->batch->stencil == DIO_STENCIL_OFF && !(flags & TESTS_DEPTH) &&
           (!(flags & BEFORE_A_TEST) || dio_writes_depth(p->batch->depth));
}

static inline bool is_masked_copy(const soft_piece *p)
{
    return p->quad && p->quad->is_copy && p->batch->blend != DIO_BLEND_NONE &&
           !(p->batch->effect.kind && fit_of(p)); /* an effect is quicker on columns */
}

/* Puts a primitive's spots above those that wait. */
static int cover(tile *t, const soft_piece *p, int entry, opacity hides)
{
    dio_irect area = area_of(t, entry);
    uint32_t *spots = t->spots + t->spot_count;
    /* A mask matters even where it is hidden, to what is drawn after the thing that hides it. */
    if (marks_stencil(p->batch)) return KERNEL(dio_cover_polygon)(p, area, NULL, false, spots);
    if (is_masked_copy(p)) {
        copy_source from = copy_source_of(p->batch->surface, 0);
        dio_irect corner = texels_of(p, (dio_irect){0});
        return cover_copy(&from, corner.left, corner.top, area, &t->open, hides != NONE_OPAQUE,
                          spots, NULL, 0);
    }
    bool knows = hides == ALL_OPAQUE || (hides == SOME_OPAQUE && fit_of(p));
    return KERNEL(dio_cover_polygon)(p, area, &t->open, knows, spots);
}

static void draw_deferred(tile *t)
{
    deferred *d = &t->deferred;
    settle_deferred(d);
    for (const deferred_run *run = d->runs; run < d->runs + d->run_count; run++) {
        dio_quad spare;
        soft_piece p = piece_in_bin(t->list, &t->bin, run->entry, t->x, t->y, &spare);
        for (int done = 0; done < run->count; done += SLICE_SPOTS) {
            const uint32_t *spots = d->spots + run->first + done;
            int some = DIO_MIN(run->count - done, SLICE_SPOTS);
            shade_with_effect(&p, spots, some, t->slice);
            KERNEL(dio_blend_spots)(DIO_BLEND_NONE, spots, some, t->slice, canvas_of(t));
        }
    }
    d->run_count = d->spot_count = 0;
}

/* pixels is NULL unless the spots are shaded already, and then they need no test. */
static void draw_spots(tile *t, const soft_piece *p, int entry, uint32_t *spots, int count,
                       const wide *pixels)
{
    uint32_t flags = t->bin.primitive[entry];
    const dio_batch *batch = p->batch;
    bool solid = opacity_of(p) == ALL_OPAQUE;
    bool writes_depth = flags & BEFORE_A_TEST && dio_writes_depth(batch->depth);
    if (batch->stencil == DIO_STENCIL_INSIDE || batch->stencil == DIO_STENCIL_OUTSIDE)
        count = KERNEL(dio_test_stencil)(spots, count, t->stencil,
                                         batch->stencil == DIO_STENCIL_INSIDE);
    if (flags & TESTS_DEPTH) {
        count = KERNEL(dio_test_depth)(p, spots, count, t->depth, writes_depth && solid);
        writes_depth &= !solid;
    }
    if (count == 0) return;
    bool defers = solid && flags & (TESTS_DEPTH | BEFORE_A_TEST) && !marks_stencil(batch);
    if (t->deferred.run_count > 0 && (!defers || deferred_is_full(&t->deferred))) draw_deferred(t);
    if (defers) {
        if (writes_depth) KERNEL(dio_write_depth)(p, spots, count, NULL, t->depth);
        defer(&t->deferred, entry, spots, count);
        return;
    }
    for (int done = 0; done < count; done += SLICE_SPOTS) {
        int some = DIO_MIN(count - done, SLICE_SPOTS);
        if (!pixels && !writes_depth && is_drawn_by_effect(p)) {
            draw_by_effect(p, spots + done, some, t->slice, canvas_of(t));
            continue;
        }
        const wide *shaded = pixels ? pixels + done : t->slice;
        if (!pixels) shade_with_effect(p, spots + done, some, t->slice);
        if (marks_stencil(batch)) {
            KERNEL(dio_write_stencil)
            (spots + done, some, shaded, t->stencil, batch->stencil == DIO_STENCIL_SET);
            continue;
        }
        if (writes_depth)
            KERNEL(dio_write_depth)(p, spots + done, some, solid ? NULL : shaded, t->depth);
        KERNEL(dio_blend_spots)
        (solid ? DIO_BLEND_NONE : batch->blend, spots + done, some, shaded, canvas_of(t));
    }
}

/* Shades the last step now, to learn which of its pixels are opaque, and drops its empty spots. */
static void shade_early(tile *t, const soft_piece *p, step *early)
{
    uint32_t *spots = t->spots + early->first;
    wide *pixels = t->shaded + t->shaded_count;
    KERNEL(dio_shade)(p, spots, early->count, pixels);
    int count = 0;
    for (int i = 0; i < early->count; i++) {
        wide shaded = pixels[i];
        spots[count] = spots[i];
        pixels[count] = shaded;
        count += wide_nonzero(shaded) != 0;
    }
    run_effect(p, spots, count, pixels);
    early->pixels = pixels;
    early->count = count;
    t->spot_count = early->first + count;
    t->step_count -= count == 0;
    t->shaded_count += count;
    for (int i = 0; i < count; i++) {
        unsigned x = (unsigned)spot_x(spots[i]);
        int y = spot_y(spots[i]);
        uint64_t hidden = (uint64_t)opaque_bits(pixels[i]) << x % DIO_STRIP;
        t->open.strips[x / DIO_STRIP][y] &= ~(uint32_t)hidden;
        t->open.strips[x / DIO_STRIP + 1][y] &= ~(uint32_t)(hidden >> 32);
    }
}

/* The commonest sprite: its texels go straight from the texture onto the tile. */
static inline bool is_plain_stamp(const dio_stamp *stamp, uint32_t flags)
{
    return stamp->width > 0 && stamp->color == DIO_WHITE &&
           !(flags & (TESTS_DEPTH | BEFORE_A_TEST));
}

static inline bool is_plain_copy(const tile *t, int entry)
{
    const dio_batch *batch = &t->list->batches.items[t->bin.batch[entry]];
    uint32_t primitive = t->bin.primitive[entry];
    return batch->has_stamps && batch->surface && batch->blend == DIO_BLEND_ALPHA &&
           batch->is_plain &&
           is_plain_stamp(&t->list->stamps.items[index_in(batch, primitive & PRIMITIVE_BITS)],
                          primitive);
}

/* How many texels a texture starts after another, if a source can reach all of it from there. */
static inline bool is_in_reach(const uint32_t *texels, const dio_surface *other, int *offset)
{
    const int64_t most = INT32_MAX - (int64_t)2 * DIO_MAX_SIDE * DIO_MAX_SIDE;
    const int64_t apart = ((int64_t)(uintptr_t)other->pixels - (int64_t)(uintptr_t)texels) / 4;
    *offset = (int)apart;
    return apart >= -most && apart <= most;
}

/* Plans the plain copy at `entry` and those of its family just before it, no farther back than
 * `lowest`. Returns the last entry planned. */
static __attribute__((noinline)) int plan_plain_copies(tile *t, int entry, int lowest)
{
    const uint32_t *primitives = t->bin.primitive, *batch_of = t->bin.batch;
    const dio_batch *batches = t->list->batches.items, *batch = &batches[batch_of[entry]];
    const dio_stamp *stamps = t->list->stamps.items;
    step *last = &t->steps[DIO_MAX(t->step_count - 1, 0)];
    int count = t->spot_count, offset = 0;
    if (t->step_count == 0 || !last->texels ||
        !is_in_reach(last->texels, batch->surface, &offset)) {
        last = &t->steps[t->step_count++];
        *last = (step){.first = count, .texels = batch->surface->pixels};
        offset = 0;
    }
    copy_source from = copy_source_of(batch->surface, offset);
    for (const dio_stamp *stamp = stamps + index_in(batch, primitives[entry]);; entry--) {
        count = cover_copy(&from, stamp->u - stamp->x + t->x, stamp->v - stamp->y + t->y,
                           area_of(t, entry), &t->open, true, t->spots, t->sources, count);
        if (entry == lowest || count > MAX_SPOTS - 2 * TILE_SPOTS) break;
        if (batch_of[entry - 1] != batch_of[entry]) {
            const dio_batch *next = &batches[batch_of[entry - 1]];
            if (next->family != batch->family || !is_in_reach(last->texels, next->surface, &offset))
                break;
            batch = next;
            from = copy_source_of(batch->surface, offset);
        }
        int ahead = DIO_MAX(entry - LOOK_AHEAD, 0);
        if (batches[batch_of[ahead]].family == batch->family)
            __builtin_prefetch(stamps + index_in(batch, primitives[ahead] & PRIMITIVE_BITS));
        stamp = stamps + index_in(batch, primitives[entry - 1] & PRIMITIVE_BITS);
        if (!is_plain_stamp(stamp, primitives[entry - 1])) break;
    }
    last->count += count - t->spot_count;
    t->spot_count = count;
    return entry;
}

static bool is_all_open(const open_map *open, dio_irect area)
{
    wide_u hidden = {0};
    for (int x = area.left; x < area.right; x += DIO_STRIP) {
        uint32_t columns = UINT32_MAX >> (DIO_STRIP - DIO_MIN(area.right - x, DIO_STRIP));
        for (int y = area.top; y < area.bottom; y += LANES)
            hidden |= ~read_open(open, (unsigned)x, y) & columns &
                      (wide_u)(wide_iota() < area.bottom - y);
    }
    return wide_nonzero((wide)hidden) == 0;
}

/* One that neither hides, nor is hidden, nor has to do with depth gains nothing from spots. */
static inline bool needs_no_spots(const soft_piece *p, uint32_t flags)
{
    return is_direct(p) && !(flags & TESTS_DEPTH) &&
           !(flags & BEFORE_A_TEST && dio_writes_depth(p->batch->depth));
}

/* Whether it is drawn in less time than it takes to find what hides it. A box's inside is flat. */
static inline bool is_quick(const soft_piece *p, opacity hides, dio_irect area)
{
    if (!p->quad) return false;
    if (p->batch->shader != DIO_SHADER_BOX) return p->quad->is_cells || is_veil(p);
    return p->quad->outline <= p->quad->radius ||
           (hides == NONE_OPAQUE &&
            (area.right - area.left) * (area.bottom - area.top) >= TILE_PIXELS / 4);
}

static void plan_primitive(tile *t, const soft_piece *p, int entry)
{
    opacity hides = may_hide(p, t->bin.primitive[entry]) ? opacity_of(p) : NONE_OPAQUE;
    dio_irect area = area_of(t, entry);
    if (needs_no_spots(p, t->bin.primitive[entry]) &&
        (is_quick(p, hides, area) || (hides == NONE_OPAQUE && is_all_open(&t->open, area)))) {
        t->steps[t->step_count++] = (step){.entry = entry};
        return;
    }
    int count = cover(t, p, entry, hides);
    if (count == 0) return;
    step *added = &t->steps[t->step_count++];
    *added = (step){.entry = entry, .first = t->spot_count, .count = count};
    t->spot_count += count;
    if (hides == SOME_OPAQUE && !is_masked_copy(p) && !fit_of(p) &&
        t->shaded_count + count <= MAX_SHADED)
        shade_early(t, p, added);
}

static bool is_all_hidden(const open_map *open)
{
    wide any = {0};
    for (int strip = 0; strip < DIO_TILE_WIDTH / DIO_STRIP; strip++)
        for (int y = 0; y < DIO_TILE_HEIGHT; y += LANES) any |= wide_load(&open->strips[strip][y]);
    return wide_nonzero(any) == 0;
}

/* Walks back while there is room to keep spots, and returns how many primitives are left over. */
static int plan(tile *t)
{
    int count = t->bin.count;
    for (int strip = 0; strip <= DIO_TILE_WIDTH / DIO_STRIP; strip++) {
        int columns = DIO_MIN(DIO_MAX(t->width - strip * DIO_STRIP, 0), DIO_STRIP);
        for (int y = 0; y < DIO_TILE_HEIGHT + DIO_STRIP_SPARE_ROWS; y++)
            t->open.strips[strip][y] = y < t->height ? (uint32_t)((UINT64_C(1) << columns) - 1) : 0;
    }
    t->spot_count = t->shaded_count = t->step_count = 0;
    t->deferred.run_count = t->deferred.spot_count = 0;
    while (count > 0 && t->step_count < MAX_STEPS && t->spot_count <= MAX_SPOTS - 2 * TILE_SPOTS) {
        int entry = --count;
        prefetch_primitive(t->list, &t->bin, DIO_MAX(entry - LOOK_AHEAD, 0));
        if (is_plain_copy(t, entry)) {
            count = plan_plain_copies(t, entry, entry & -CHECK_EVERY);
        } else {
            dio_quad spare;
            soft_piece p = piece_in_bin(t->list, &t->bin, entry, t->x, t->y, &spare);
            plan_primitive(t, &p, entry);
        }
        if (count % CHECK_EVERY == 0 && !t->list->needs_stencil && is_all_hidden(&t->open))
            return 0;
    }
    return count;
}

static void draw_directly(tile *t, const soft_piece *p, int entry)
{
    if (t->deferred.run_count > 0) draw_deferred(t);
    KERNEL(dio_draw_direct)(p, p->batch->blend, area_of(t, entry), canvas_of(t));
}

/* Leaves out the steps before `last`, which are drawn after the rest. */
static void draw_planned(tile *t, int left_over, int last)
{
    for (int i = 0; i < left_over; i++) {
        dio_quad spare;
        soft_piece p = piece_in_bin(t->list, &t->bin, i, t->x, t->y, &spare);
        if (needs_no_spots(&p, t->bin.primitive[i]))
            draw_directly(t, &p, i);
        else
            draw_spots(t, &p, i, t->spots + t->spot_count, cover(t, &p, i, NONE_OPAQUE), NULL);
    }
    for (int i = t->step_count - 1; i >= last; i--) {
        const step *s = &t->steps[i];
        if (s->texels) {
            if (t->deferred.run_count > 0) draw_deferred(t);
            KERNEL(dio_blend_copies)
            (t->spots + s->first, t->sources + s->first, s->count, s->texels, t->color);
        } else {
            dio_quad spare;
            soft_piece p = piece_in_bin(t->list, &t->bin, s->entry, t->x, t->y, &spare);
            if (s->count)
                draw_spots(t, &p, s->entry, t->spots + s->first, s->count, s->pixels);
            else
                draw_directly(t, &p, s->entry);
        }
    }
    draw_deferred(t);
}

static void fill(void *plane, int rows, wide value)
{
    for (int i = 0; i < rows * DIO_TILE_WIDTH + LANES; i += LANES)
        wide_store((uint32_t *)plane + i, value);
}

/* What is under a hidden pixel never shows, so the last tile's may stay there. */
static void clear_open(tile *t, wide color)
{
    for (int y = 0; y < t->height; y += LANES) {
        for (int x = 0; x < t->width; x += DIO_STRIP) {
            for (uint32_t rows = wide_nonzero(wide_load(&t->open.strips[x / DIO_STRIP][y])); rows;
                 rows &= rows - 1) {
                uint32_t *to = t->color + (y + __builtin_ctz(rows)) * DIO_TILE_WIDTH + x;
                for (int k = 0; k < DIO_STRIP; k += LANES) wide_store(to + k, color);
            }
        }
    }
}

/* Rounds the width up to a vector, which a surface's stride has room for. */
static void copy_rows(uint32_t *to, int to_stride, const uint32_t *from, int from_stride,
                      const tile *t)
{
    int width = t->width;
    for (int y = t->height; y > 0; y--, to += to_stride, from += from_stride) {
        for (int x = 0; x < width; x += LANES) {
            if (LANES >= 8) __builtin_prefetch(to + 4 * to_stride + x, 1);
            wide_store(to + x, wide_load(from + x));
        }
    }
}

static void stream_rows(uint32_t *to, int stride, const tile *t)
{
    const uint32_t *from = t->color;
    for (int y = t->height, width = t->width; y > 0; y--, to += stride, from += DIO_TILE_WIDTH)
        for (int x = 0; x < width; x += LANES) wide_stream(to + x, wide_load(from + x));
    wide_stream_end();
}

/* A post pass that is last can stream the tile out, so that it works while the memory does. */
static bool ends_in_veil(const tile *t, soft_piece *veil, dio_quad *spare)
{
    if (t->step_count == 0 || t->steps[0].count || t->steps[0].texels) return false;
    dio_irect area = area_of(t, t->steps[0].entry);
    *veil = piece_in_bin(t->list, &t->bin, t->steps[0].entry, t->x, t->y, spare);
    return is_veil(veil) && area.left == 0 && area.top == 0 && area.right == t->width &&
           area.bottom == t->height;
}

static void draw_tile(dio_soft_worker *worker, const dio_list *list, dio_surface *target,
                      int column, int row)
{
    fill_bin(worker, list, column, row);
    if (worker->bin.count == 0 && !list->clears) return;
    tile *t = worker->tile;
    t->list = list;
    t->bin = worker->bin;
    t->x = column * DIO_TILE_WIDTH;
    t->y = row * DIO_TILE_HEIGHT;
    t->width = DIO_MIN(target->width - t->x, DIO_TILE_WIDTH);
    t->height = DIO_MIN(target->height - t->y, DIO_TILE_HEIGHT);

    bool tests_depth = list->needs_depth && flag_depth(list, &t->bin);
    int left_over = plan(t);

    uint32_t *pixels = target->pixels + (size_t)t->y * (size_t)target->stride + t->x;
    if (list->clears)
        clear_open(t, wide_splat((int32_t)list->clear));
    else if (!is_all_hidden(&t->open))
        copy_rows(t->color, DIO_TILE_WIDTH, pixels, target->stride, t);
    if (tests_depth) fill(t->depth, t->height, (wide)wide_splatf(1));
    if (list->needs_stencil) fill(t->stencil, t->height, wide_splat(0));
    const int size = target->width * target->height;
    soft_piece veil = {0};
    dio_quad spare;
    bool is_veiled = size >= NEAR_PIXELS && ends_in_veil(t, &veil, &spare);
    draw_planned(t, left_over, is_veiled);
    if (is_veiled)
        draw_veil(&veil, (dio_irect){0, 0, t->width, t->height}, canvas_of(t),
                  (soft_canvas){pixels, target->stride});
    else if (size < CACHED_PIXELS)
        copy_rows(pixels, target->stride, t->color, DIO_TILE_WIDTH, t);
    else
        stream_rows(pixels, target->stride, t);
}

const dio_soft_kernels KERNEL(dio_soft_kernels) = {sizeof(tile), KERNEL(dio_map_texels), draw_tile,
                                                   KERNEL(dio_draw_band)};
