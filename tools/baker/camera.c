/* The outlines of renders give the pitch and the axis exactly. Failing that, they are those at
 * which a sweep over small copies of the views finds the most agreement: first every ten degrees,
 * and then on a parabola through finer trials. Drawn views agree badly at any pitch, so a level
 * camera, or what the outlines suggest, is kept unless another is plainly better. */
#include "baker/camera.h"

#include "baker/match.h"
#include "baker/outlines.h"
#include "baker/pairs.h"
#include "baker/whole.h"

#define ROUGH_SIDE 40.0F /* pixels */
#define FINE_SIDE 72.0F
#define OUTLINE_SIDE 160.0F
#define EXACT_OUTLINES 0.005F /* of the side */
#define EXACT_PIXELS 0.75F    /* of the source; a small picture can do no better */
#define TELLING 2.0F     /* times better than a level camera, with which outlines give a pitch */
#define NAMED_SLACK 3.0F /* degrees by which a named pitch may be out */
#define PLAINLY_BETTER 0.85F /* of the cost with a level camera */
#define LEAST_GAIN 0.5F      /* in a sweep's costs; a ball has almost none, at any pitch */
#define PITCH_STEP 10.0F
#define CLEAN_LAYERS 0.17F /* ghosting */
#define CLEAN_FLAT_ART 0.04F

enum { PITCHES = 10, PROBED_PARTS = 3, PROBED_LEGS = 4 };

typedef struct survey {
    bake_swept_view views[BAKE_MOST_SURVEYED];
    int count;
    dio_pool *pool;
    dio_arena arena;
} survey;

static void sketch_views(survey *self, const bake_turnaround *turnaround, float side)
{
    int yaws = turnaround->views.yaw_count, wanted = DIO_MIN(yaws, BAKE_MOST_SURVEYED);
    float spacing = fmaxf(bake_whole_side(turnaround) / side, turnaround->scale);
    self->count = 0;
    for (int i = 0; i < wanted; i++) {
        int view = i * yaws / wanted;
        bake_sketch whole =
            bake_sketch_whole(turnaround, view, DIO_MAX((int)spacing / 2, 1), &self->arena);
        if (whole.picture.pixels)
            self->views[self->count++] =
                (bake_swept_view){.sketch = bake_shrink(&self->arena, &whole, spacing),
                                  .yaw = turnaround->views.yaws[view]};
    }
}

static float try_camera(survey *self, float pitch, float axis_x)
{
    bake_sweep_desc sweep = {
        self->views, self->count, {axis_x, direction_of(pitch).y}, .surveys = true};
    float cost = self->arena.failed ? -1 : bake_sweep(&sweep, self->pool);
    self->arena.failed |= cost < 0;
    return cost;
}

/* Where a parabola through three even trials is lowest, in steps from the middle one. */
static float lowest_point(float below, float middle, float above)
{
    float curve = below + above - 2 * middle;
    return curve > 0 ? dio_clamp((below - above) / (2 * curve), -1, 1) : below < above ? -1 : 1;
}

static bool fits_exactly(survey *self, const bake_turnaround *turnaround, float lowest,
                         float highest, bake_outline_fit *fit)
{
    float exact = EXACT_OUTLINES * bake_whole_side(turnaround);
    self->arena.failed |=
        !bake_fit_outlines(self->views, self->count, lowest, highest, turnaround->middle.x, fit);
    return !self->arena.failed && fit->miss <= fmaxf(exact, EXACT_PIXELS * turnaround->scale) &&
           fit->level_miss >= exact + TELLING * fit->miss;
}

static bool trust_outlines(survey *self, bake_turnaround *turnaround, bool named,
                           bake_camera *camera)
{
    sketch_views(self, turnaround, OUTLINE_SIDE);
    float pitch = camera->pitch + (float)turnaround->views.pitches[0];
    bake_outline_fit fit = {0};
    int inked = 0;
    for (int i = 0; i < self->count && !self->arena.failed; i++)
        inked += bake_is_inked(&self->views[i].sketch);
    camera->inked = 2 * inked > self->count;
    if (self->arena.failed || self->count < 4) return false;
    if (!fits_exactly(self, turnaround, named ? pitch - NAMED_SLACK : PITCH_STEP,
                      named ? pitch + NAMED_SLACK : 90, &fit)) {
        if (!named && fit.level_miss > TELLING * fit.miss) camera->pitch = fit.pitch;
        if (pitch >= 0 && fits_exactly(self, turnaround, -90, -PITCH_STEP, &fit))
            bake_warn(turnaround, "the yaws seem to run the wrong way round: at 90 the character "
                                  "must face to the right of the picture");
        return false;
    }
    if (!named) camera->pitch = fit.pitch;
    if (!turnaround->desc->mirror) camera->axis_x = fit.axis_x;
    camera->coherence = INFINITY;
    return true;
}

static void sharpen_camera(survey *self, const bake_turnaround *turnaround, bake_camera *camera)
{
    sketch_views(self, turnaround, FINE_SIDE);
    float pitch = camera->pitch, axis_x = camera->axis_x, step = 0.6F * PITCH_STEP,
          aside = 0.7F * self->views[0].sketch.spacing, middle = try_camera(self, pitch, axis_x);
    float lower = try_camera(self, pitch - step, axis_x),
          higher = try_camera(self, pitch + step, axis_x);
    camera->pitch = fminf(pitch + step * lowest_point(lower, middle, higher), 90);
    if (turnaround->desc->mirror) return;
    float left = try_camera(self, pitch, axis_x - aside),
          right = try_camera(self, pitch, axis_x + aside);
    camera->axis_x += aside * lowest_point(left, middle, right);
}

/* Of a turn at one pitch, which the artist may have named. */
static bool survey_turn(bake_turnaround *turnaround, dio_pool *pool, bake_camera *camera)
{
    survey self = {.pool = pool};
    bool named = turnaround->desc->has_pitch || turnaround->views.pitches[0] != 0;
    if (trust_outlines(&self, turnaround, named, camera)) return dio_arena_release(&self.arena);
    sketch_views(&self, turnaround, ROUGH_SIDE);
    float level = try_camera(&self, 0, camera->axis_x), bar = PLAINLY_BETTER * level - LEAST_GAIN,
          least = bar;
    for (int i = 1; i < (named ? 2 : PITCHES); i++) {
        float pitch = named ? camera->pitch + (float)turnaround->views.pitches[0]
                            : PITCH_STEP * (float)i,
              cost = try_camera(&self, pitch, camera->axis_x);
        if (cost >= least) continue;
        least = cost;
        camera->coherence = level / (cost + LEAST_GAIN);
        if (!named) camera->pitch = pitch;
    }
    if (least < bar && !named && !self.arena.failed) sharpen_camera(&self, turnaround, camera);
    return dio_arena_release(&self.arena);
}

static float area_of(const bake_turnaround *turnaround, const bake_series *series)
{
    float area = 0;
    for (int view = 0; view < turnaround->view_count; view++)
        if (series->in_view[view]) area += series->in_view[view]->area;
    bool plain = series->state == BAKE_PLAIN && series->expression == R2D_NONE;
    return plain && !turnaround->parts.items[series->part].shadow ? area : 0;
}

/* The largest plain series with less area than this, or NULL. */
static const bake_series *largest_below(const bake_turnaround *turnaround, float *limit)
{
    const bake_series *largest = NULL;
    float most = 0;
    for (size_t i = 0; i < turnaround->series.count; i++) {
        float area = area_of(turnaround, &turnaround->series.items[i]);
        if (area > most && area < *limit) most = area, largest = &turnaround->series.items[i];
    }
    *limit = most;
    return largest;
}

typedef struct probe {
    const bake_turnaround *turnaround;
    const bake_series *series;
    const bake_sketch *sketches;
    int offset;                  /* of the first pair, in yaws */
    float ghosting[PROBED_LEGS]; /* NaN where there is no such pair; negative if memory ran out */
} probe;

static void probe_job(void *context, int index, int worker)
{
    (void)worker;
    probe *self = context;
    const r2d_views *views = &self->turnaround->views;
    int view = views->pitch_count / 2 * views->yaw_count + index * views->yaw_count / PROBED_LEGS +
               self->offset,
        next = bake_step(self->turnaround, view, BAKE_YAW, 1);
    self->ghosting[index] = NAN;
    if (next == R2D_NONE || !self->series->in_view[view] || !self->series->in_view[next]) return;
    dio_arena arena = {0};
    bake_pair pair = bake_make_pair(self->turnaround, self->sketches, view, BAKE_YAW,
                                    self->series->in_view[view], &arena);
    bake_morph morph = bake_judge(&pair, bake_match_by_rows(&pair, &arena), &arena);
    self->ghosting[index] = dio_arena_release(&arena) ? morph.ghosting : -1;
}

/* Adds up the areas of the pairs of a series that are clean, and of those that are not. */
static bool run_probe(probe *work, float clean, dio_pool *pool, float areas[2])
{
    dio_arena arena = {0};
    work->sketches = bake_sketch_series(work->turnaround, work->series, &arena);
    if (!arena.failed) dio_pool_run(pool, probe_job, work, PROBED_LEGS);
    for (int leg = 0; leg < PROBED_LEGS; leg++) {
        arena.failed |= work->ghosting[leg] < 0;
        if (!isnan(work->ghosting[leg]))
            areas[work->ghosting[leg] > clean] += area_of(work->turnaround, work->series);
    }
    return dio_arena_release(&arena);
}

/* Layers are matched each for itself if most pairs of the largest come out clean that way. Flat art
 * has no other layer to hide a smear, so all its pairs must, and cleaner. */
static bool choose_method(const bake_turnaround *turnaround, dio_pool *pool, bake_method *method)
{
    float limit = INFINITY;
    bool flat = turnaround->parts.count == 1 || bake_is_flat(turnaround), sound = true;
    float areas[2] = {0};
    probe work = {.turnaround = turnaround, .series = largest_below(turnaround, &limit)};
    for (int i = 0;
         i < (flat ? 2 : PROBED_PARTS) && work.series && sound && !(flat && areas[1] > 0); i++) {
        sound = run_probe(&work, flat ? CLEAN_FLAT_ART : CLEAN_LAYERS, pool, areas);
        if (flat)
            work.offset = turnaround->views.yaw_count / (2 * PROBED_LEGS);
        else
            work.series = largest_below(turnaround, &limit);
    }
    *method = areas[1] <= (flat ? 0 : areas[0]) ? BAKE_BY_PARTS : BAKE_BY_WHOLE;
    return sound;
}

bool bake_find_camera(bake_turnaround *self, dio_pool *pool)
{
    const bake_desc *desc = self->desc;
    self->camera = (bake_camera){.known = true,
                                 .pitch = desc->has_pitch ? desc->pitch : 0,
                                 .axis_x = self->middle.x,
                                 .coherence = 1};
    return (self->views.pitch_count > 1 || survey_turn(self, pool, &self->camera)) &&
           choose_method(self, pool, &self->camera.method);
}
