/* The steps from drawings to moving meshes, and their sharing among threads. */
#include "baker/motion.h"

#include "baker/cage.h"
#include "baker/camera.h"
#include "baker/guide.h"
#include "baker/inbetweens.h"
#include "baker/match.h"
#include "baker/order.h"
#include "baker/pairs.h"
#include "baker/pieces.h"
#include "baker/swaps.h"
#include "baker/windows.h"

#include <stdatomic.h>

#define CLEAN_LIMB 0.17F /* ghosting */
#define ASTRAY 0.4F      /* the veil with which the guide has lost a part */

static bool out_of_memory(dio_error *err)
{
    return dio_fail(err, NULL, 0, "out of memory");
}

/* The work on one series. Each job writes only what belongs to its own view, or its own leg. */
typedef struct workshop {
    const bake_turnaround *turnaround;
    const bake_guide_leg *guide; /* or NULL */
    const bake_series *series;
    bake_sketch *sketches;
    dio_arena *leg_arenas; /* [view][axis] */
    atomic_bool out_of_memory;
} workshop;

static dio_vec2 *paint_shifts(const bake_morph *morph, int side, int to, const bake_sketch *sketch,
                              dio_arena *arena)
{
    dio_vec2 *shifts = DIO_TAKE(arena, sketch->picture.width * sketch->picture.height, dio_vec2);
    arena->failed |= shifts && !bake_paint_shifts(morph, side, to, sketch, shifts);
    return shifts;
}

/* A limb with a joint can pass over the body, which the guide cannot follow, and the artist has
 * drawn the body whole beneath it. It must take no part in clipping, and have only one state. */
static bool may_leave_guide(const bake_turnaround *turnaround, int part)
{
    const bake_part *parts = turnaround->parts.items;
    int ties = parts[part].clip != R2D_NONE;
    for (size_t i = 0; i < turnaround->parts.count; i++) ties += parts[i].clip == part;
    for (size_t i = 0; i < turnaround->series.count; i++)
        ties += turnaround->series.items[i].part == part;
    return parts[part].joint != R2D_NONE && ties == 1;
}

/* Of a leg whose views both have a drawing. */
static bake_morph match_drawings(const workshop *self, int view, bake_axis axis, bake_morph guide,
                                 dio_arena *arena)
{
    bool is_shadow = self->turnaround->parts.items[self->series->part].shadow;
    if (guide.places[0] && bake_is_flat(self->turnaround) && !is_shadow) return guide;
    bake_pair pair = bake_make_pair(self->turnaround, self->sketches, view, axis,
                                    self->series->in_view[view], arena);
    if (is_shadow) {
        pair.span = 0; /* it changes shape, but does not turn */
        return bake_judge(&pair, bake_match_stiffly(&pair, arena), arena);
    }
    if (guide.places[0]) {
        guide = bake_judge(&pair, guide, arena);
        if (guide.veil < ASTRAY || !may_leave_guide(self->turnaround, self->series->part))
            return guide;
    }
    bake_morph own = bake_judge(&pair, bake_match_by_rows(&pair, arena), arena);
    /* A pin that goes against all around it folds a supple match. */
    if (own.places[0] && !bake_keeps_pins(&pair, &own))
        own = bake_judge(&pair, bake_match_stiffly(&pair, arena), arena);
    return guide.places[0] && own.ghosting > CLEAN_LIMB ? guide : own;
}

static void match_job(void *context, int leg, int worker)
{
    (void)worker;
    workshop *self = context;
    bake_axis axis = leg % 2;
    int views[2] = {leg / 2, bake_step(self->turnaround, leg / 2, axis, 1)};
    if (views[1] == R2D_NONE) return;
    bake_drawing *const *in_view = self->series->in_view;
    dio_arena arena = {0}, *kept = &self->leg_arenas[leg];
    bake_morph morph = self->guide ? self->guide[leg].morph : (bake_morph){0};
    if (in_view[views[0]] && in_view[views[1]]) {
        morph = match_drawings(self, views[0], axis, morph, &arena);
        in_view[views[0]]->mismatch[axis] = morph.ghosting;
    }
    for (int side = 0; side < 2 && morph.places[0]; side++) {
        bake_sketch *sketch = &self->sketches[views[side]];
        if (!in_view[views[side]]) continue;
        sketch->flows[axis][!side] = paint_shifts(&morph, side, !side, sketch, kept);
        if (morph.bowed)
            sketch->bows[!side] = paint_shifts(&morph, side, BAKE_HALFWAY, sketch, kept);
    }
    if (!dio_arena_release(&arena) || kept->failed) self->out_of_memory = true;
}

static void cage_job(void *context, int view, int worker)
{
    (void)worker;
    workshop *self = context;
    bake_drawing *drawing = self->series->in_view[view];
    if (!drawing) return;
    bake_tracker tracker;
    bake_start_tracker(&tracker, self->turnaround, self->series, self->sketches, view);
    if (!bake_make_cage(&tracker, &drawing->cage)) self->out_of_memory = true;
}

/* The windows depend on how well the part's drawings match, and the cages on the windows. */
static bool move_part(const bake_turnaround *turnaround, int part, const bake_guide_leg *guide,
                      dio_pool *pool)
{
    dio_arena arena = {0};
    int legs = 2 * turnaround->view_count, count = 0;
    workshop *works = DIO_TAKE(&arena, BAKE_STATES * (turnaround->expressions.count + 1), workshop);
    for (size_t i = 0; i < turnaround->series.count && !arena.failed; i++) {
        const bake_series *series = &turnaround->series.items[i];
        if (series->part != part) continue;
        workshop *work = &works[count++];
        *work = (workshop){turnaround, guide, series,
                           .sketches = bake_sketch_series(turnaround, series, &arena),
                           .leg_arenas = DIO_TAKE(&arena, legs, dio_arena)};
        if (!arena.failed) dio_pool_run(pool, match_job, work, legs);
        arena.failed |= work->out_of_memory;
    }
    bake_set_windows(turnaround, part, guide);
    for (int i = 0; i < count; i++) {
        if (!arena.failed) dio_pool_run(pool, cage_job, &works[i], turnaround->view_count);
        arena.failed |= works[i].out_of_memory;
        for (int leg = 0; leg < legs && works[i].leg_arenas; leg++)
            dio_arena_release(&works[i].leg_arenas[leg]);
    }
    return dio_arena_release(&arena);
}

/* About how long a part takes, or all of them if it is R2D_NONE. */
static float effort_of(const bake_turnaround *self, int part)
{
    float effort = 0;
    for (size_t i = 0; i < self->drawings.count; i++) {
        const bake_drawing *drawing = &self->drawings.items[i];
        if (part == R2D_NONE || drawing->part == part)
            effort += (float)(drawing->cutout.image.width + drawing->cutout.image.height);
    }
    return effort;
}

static bool show_progress(const bake_desc *desc, float from, float to, float share,
                          const char *step, dio_error *err)
{
    return from == to || !desc->progress ||
           desc->progress(desc->context, from + (to - from) * share, step) ||
           dio_fail(err, NULL, 0, "the bake was stopped");
}

static bool move_pieces(bake_turnaround *self, const bake_guide *guide, dio_pool *pool)
{
    bake_set_cuts(self, guide->legs, true);
    for (int view = 0; view < self->view_count; view++)
        self->series.items->in_view[view]->mismatch[BAKE_YAW] =
            guide->legs[2 * view + BAKE_YAW].morph.ghosting;
    bake_sweep_desc sweep = {guide->swept, self->view_count, .orbit = bake_orbit_in(self, 0)};
    return (self->parts.count == 1 || move_part(self, 1, guide->legs, pool)) &&
           bake_cut_into_pieces(self, &sweep, pool);
}

static bool move_parts(bake_turnaround *self, const bake_guide_leg *guide, dio_pool *pool,
                       float from, float to, dio_error *err)
{
    if (guide) bake_set_cuts(self, guide, false);
    float parts = effort_of(self, R2D_NONE), done = guide ? 2 * parts : 0, total = done + parts + 1;
    for (int part = 0; part < (int)self->parts.count; part++) {
        if (!show_progress(self->desc, from, to, done / total, self->parts.items[part].name.text,
                           err))
            return false;
        if (!move_part(self, part, guide, pool)) return out_of_memory(err);
        done += effort_of(self, part);
    }
    return true;
}

/* Every view of the turnaround has been drawn. */
static bool move_whole_rows(bake_turnaround *self, dio_pool *pool, float from, float to,
                            dio_error *err)
{
    bake_guide guide = {0};
    bool moved = self->camera.method == BAKE_BY_PARTS ||
                 (show_progress(self->desc, from, to, 0, "the whole picture", err) &&
                  (bake_make_guide(self, pool, &guide) || out_of_memory(err)));
    if (moved && guide.wants_pieces)
        moved = move_pieces(self, &guide, pool) || out_of_memory(err);
    else if (moved)
        moved = move_parts(self, guide.legs, pool, from, to, err);
    bake_guide_free(self, &guide);
    return moved && ((bake_order_parts(self) && bake_time_swaps(self)) || out_of_memory(err));
}

bool bake_find_motion(bake_turnaround *self, dio_pool *pool, float from, float to, dio_error *err)
{
    bake_pair_marks(self);
    if (!self->camera.known && !bake_find_camera(self, pool)) return out_of_memory(err);
    self->middle.x = self->camera.axis_x;
    int rows = self->views.pitch_count, turns = 0;
    for (int row = 0; row < rows; row++) turns += !bake_row_is_whole(self, row);
    float done = from, each = (to - from) / (float)(turns + 3 * rows);
    for (int row = 0; row < rows; row++) {
        if (bake_row_is_whole(self, row)) continue;
        bake_turnaround turn;
        out_of_memory(err);
        bool filled = bake_take_row(self, row, &turn) &&
                      move_whole_rows(&turn, pool, done, done + each, err) &&
                      bake_draw_inbetweens(self, row, &turn);
        bake_row_free(&turn);
        if (!filled) return false;
        done += each;
    }
    return move_whole_rows(self, pool, done, to, err);
}
