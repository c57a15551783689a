/* Renders of one model are best matched all at once, by a sweep, which tears drawn art apart. That
 * wants a stiff match of each pair. Unless the outlines have settled which the art is, the first
 * frame is tried both ways, and the better is kept for all. Drawings that the stiff match cannot
 * bring together, and renders that are far apart, then go by a forecast of what lies between. */
#include "baker/guide.h"

#include "baker/drawn.h"
#include "baker/fitted.h"
#include "baker/match.h"
#include "baker/pairs.h"
#include "baker/whole.h"

#include <stdatomic.h>

#define SWEPT_SIDE 128.0F /* pixels */
/* The sweep is chosen if it leaves less than this share of the stiff match's difference. The share
 * grows with the camera's coherence, up to a limit. */
#define SWEEP_FAVOR 0.9F
#define MOST_FAVOR 1.45F
/* Means of the sweep's ghosting, and of the share of the ink that strays from other outlines: */
#define HOPELESS 1.05F
#define HOPEFUL 0.7F
#define MOST_STRAYED 0.03F
#define NONE_STRAYED 0.002F

/* The most with which two pictures are cross-faded. What differs between renders is mostly their
 * light, which a cross-fade changes gently. */
#define CLEAN_VEIL 0.035F
#define CLEAN_RENDER 0.42F /* ghosting */
#define CLEAN_DRAWING 0.08F
/* Degrees between two views: */
#define WIDEST_FOR_PIECES 90
#define WIDEST_FOR_COLORS 60 /* beyond it, they share too little for a sweep to go by */

/* Drawings seldom prove a pitch, but most show a little of the ground: near feet are lower, which
 * tells which limb is which. This is the sine of 13 degrees. The better a level camera accounts for
 * the outlines, the less of it is taken. */
#define USUAL_FLATNESS 0.22F
#define PLAINLY_STRAYED 0.006F
#define STRAIN_LEAD 0.5F /* how much it counts for a drawing that it is the less out of shape */

typedef struct guider {
    const bake_turnaround *turnaround;
    bake_guide_leg *legs;
    bake_morph *rigid;      /* [view][axis] */
    bake_sketch *wholes;    /* by view */
    bake_swept_view *swept; /* likewise; without speeds if it was not swept */
    atomic_bool out_of_memory;
} guider;

bake_orbit bake_orbit_in(const bake_turnaround *turnaround, int view)
{
    double pitch = bake_true_pitch(turnaround, view);
    return (bake_orbit){turnaround->middle.x, direction_of(pitch).y};
}

static bool sweep_row(const guider *self, int first, float spacing, dio_pool *pool,
                      dio_arena *arena)
{
    const r2d_views *views = &self->turnaround->views;
    for (int column = 0; column < views->yaw_count; column++)
        if (!self->wholes[first + column].picture.pixels) return true;
    for (int column = 0; column < views->yaw_count && !arena->failed; column++) {
        bake_sketch sketch = bake_shrink(arena, &self->wholes[first + column], spacing);
        self->swept[first + column] = (bake_swept_view){
            sketch, views->yaws[column],
            .speeds = DIO_TAKE(arena, sketch.picture.width * sketch.picture.height, float)};
    }
    bake_sweep_desc sweep = {self->swept + first, views->yaw_count,
                             bake_orbit_in(self->turnaround, first), .surveys = false};
    return !arena->failed && bake_sweep(&sweep, pool) >= 0;
}

/* How much a picture has to show: the length of its edges, by their contrast. */
static float detail_of(const bake_sketch *sketch)
{
    const shade *pixels = sketch->picture.pixels;
    int width = sketch->picture.width;
    double sum = 1e-6;
    for (int at = 0; at < width * (sketch->picture.height - 1); at++) {
        shade across = pixels[at + 1] - pixels[at], down = pixels[at + width] - pixels[at];
        sum += sqrtf(shade_dot(across, across) + shade_dot(down, down));
    }
    return (float)sum;
}

static void guide_job(void *context, int index, int worker)
{
    (void)worker;
    guider *self = context;
    int view = index / 2, next = bake_step(self->turnaround, view, index % 2, 1);
    if (next == R2D_NONE || !self->wholes[view].picture.pixels ||
        !self->wholes[next].picture.pixels)
        return;
    bake_guide_leg *leg = &self->legs[index];
    dio_arena *arena = &leg->arena;
    bake_pair pair = bake_make_pair(self->turnaround, self->wholes, view, index % 2, NULL, arena);
    const bake_swept_view *swept[2] = {&self->swept[view], &self->swept[next]};
    float first = detail_of(pair.sketches[0]), second = detail_of(pair.sketches[1]);
    leg->lead = (first - second) / (first + second);
    bool is_swept = !pair.tilts && swept[0]->speeds;
    if (is_swept)
        self->rigid[index] = bake_judge(
            &pair,
            bake_match_by_speeds(&pair, bake_orbit_in(self->turnaround, view), swept, false, arena),
            arena);
    if (!is_swept || self->turnaround->camera.method != BAKE_AS_RIGID)
        leg->morph = bake_judge(&pair, bake_match_stiffly(&pair, arena), arena);
    if (arena->failed) self->out_of_memory = true;
}

static bake_method better_method(const guider *self, bake_camera *camera)
{
    const bake_turnaround *turnaround = self->turnaround;
    float coherence = camera->coherence,
          favor = fminf(SWEEP_FAVOR * coherence * coherence, MOST_FAVOR);
    float lead = 0, ghosting = 0, strayed = 0, legs = 0;
    for (int i = 0; i < 2 * turnaround->view_count; i++) {
        if (!self->rigid[i].places[0]) continue;
        float drawn = favor * self->legs[i].morph.difference, rigid = self->rigid[i].difference;
        lead += (drawn - rigid) / (drawn + rigid + 1e-6F);
        ghosting += self->rigid[i].ghosting, strayed += self->swept[i / 2].strayed, legs++;
    }
    camera->strayed = strayed / fmaxf(legs, 1);
    if (strayed >= MOST_STRAYED * legs || ghosting >= HOPELESS * legs) return BAKE_AS_DRAWN;
    /* The outlines of four views agree too easily to prove anything. */
    bool exact = turnaround->views.yaw_count >= 6 && strayed < NONE_STRAYED * legs &&
                 ghosting < HOPEFUL * legs;
    return exact || lead > 0 ? BAKE_AS_RIGID : BAKE_AS_DRAWN;
}

/* Pieces are for a flat render whose meshes cannot be made to cover the same ground. They would
 * break up an inked outline, and landmarks belong to whole drawings. */
static bool wants_pieces(const guider *self)
{
    const bake_turnaround *turnaround = self->turnaround;
    if (!turnaround->has_room || !bake_is_flat(turnaround) || turnaround->camera.inked ||
        turnaround->views.pitch_count != 1 || !self->swept->speeds)
        return false;
    for (size_t i = 0; i < turnaround->marks.count; i++)
        if (!turnaround->marks.items[i].is_pin) return false;
    int veiled = 0;
    for (int view = 0; view < turnaround->view_count; view++) {
        if (bake_step(turnaround, view, BAKE_YAW, 1) == R2D_NONE) continue;
        if (bake_span(turnaround, view, BAKE_YAW, 1) > WIDEST_FOR_PIECES) return false;
        veiled += self->legs[2 * view + BAKE_YAW].morph.veil > CLEAN_VEIL;
    }
    return 4 * veiled >= turnaround->view_count;
}

/* About the angle that is a share of the way from a view to the next. */
static bake_witnesses call_witnesses(const guider *self, int view, double share)
{
    static const int steps[BAKE_MOST_WITNESSES] = {0, 1, -1, 2};
    const bake_turnaround *turnaround = self->turnaround;
    bake_witnesses called = {.orbit = bake_orbit_in(turnaround, view)};
    if (called.orbit.flatness == 0 && turnaround->camera.method == BAKE_AS_DRAWN &&
        !turnaround->desc->has_pitch && turnaround->views.pitch_count == 1)
        called.orbit.flatness =
            USUAL_FLATNESS * fminf(turnaround->camera.strayed / PLAINLY_STRAYED, 1);
    double angle = share > 0 ? share * bake_span(turnaround, view, BAKE_YAW, 1) : 0;
    for (int i = 0; i < BAKE_MOST_WITNESSES; i++) {
        int other = bake_step(turnaround, view, BAKE_YAW, steps[i]);
        if (other == R2D_NONE || !self->wholes[other].picture.pixels) continue;
        called.sketches[called.count] = &self->wholes[other];
        called.yaws[called.count++] = bake_span(turnaround, view, BAKE_YAW, steps[i]) - angle;
    }
    return called;
}

static bool is_wide(const bake_turnaround *turnaround, int view)
{
    return bake_step(turnaround, view, BAKE_YAW, 1) != R2D_NONE &&
           bake_span(turnaround, view, BAKE_YAW, 1) > WIDEST_FOR_COLORS;
}

static void hint_job(void *context, int view, int worker)
{
    (void)worker;
    guider *self = context;
    dio_arena *arena = &self->legs[2 * view + BAKE_YAW].arena;
    bake_witnesses witnesses = call_witnesses(self, view, 0);
    witnesses.exact = true;
    self->swept[view].hints = bake_make_hints(&witnesses, arena);
    if (is_wide(self->turnaround, view)) {
        witnesses = call_witnesses(self, view, 0.5);
        witnesses.exact = true;
        self->swept[view].halfway = bake_make_forecast(&witnesses, arena).sketch;
    }
    if (arena->failed) self->out_of_memory = true;
}

/* If most views are far apart, pieces need better speeds than a sweep finds by itself. */
static bool sweep_with_hints(guider *self, dio_pool *pool)
{
    int views = self->turnaround->view_count, wide = 0;
    for (int view = 0; view < views; view++) wide += is_wide(self->turnaround, view);
    if (2 * wide < views) return true;
    dio_pool_run(pool, hint_job, self, views);
    bake_sweep_desc sweep = {self->swept, views, .orbit = bake_orbit_in(self->turnaround, 0)};
    return !self->out_of_memory && bake_sweep(&sweep, pool) >= 0;
}

static void forecast_leg(const guider *self, int view, const bake_pair *pair, bake_guide_leg *leg)
{
    bake_witnesses witnesses = call_witnesses(self, view, 0.5);
    leg->morph =
        bake_judge(pair, bake_match_by_forecast(pair, &witnesses, &leg->arena), &leg->arena);
    const float *strains = leg->morph.strains;
    leg->lead += STRAIN_LEAD * (strains[1] - strains[0]) / (strains[0] + strains[1] + 1e-3F);
}

/* Two renders that are to be cut need not be stretched out of shape to cover the same ground. */
static void calm_leg(const guider *self, int view, const bake_pair *pair, bake_guide_leg *leg)
{
    if (!self->rigid[2 * view + BAKE_YAW].places[0] ||
        (leg->morph.veil <= CLEAN_VEIL && !self->turnaround->camera.inked))
        return;
    const bake_swept_view *swept[2] = {
        &self->swept[view], &self->swept[bake_step(self->turnaround, view, BAKE_YAW, 1)]};
    leg->morph = bake_judge(
        pair,
        bake_match_by_speeds(pair, bake_orbit_in(self->turnaround, view), swept, true, &leg->arena),
        &leg->arena);
}

/* Matches a turn again if it is to be cut. */
static void rematch_job(void *context, int view, int worker)
{
    (void)worker;
    guider *self = context;
    const bake_turnaround *turnaround = self->turnaround;
    bake_guide_leg *leg = &self->legs[2 * view + BAKE_YAW];
    if (!leg->morph.places[0] || leg->clean) return;
    bake_pair pair = bake_make_pair(turnaround, self->wholes, view, BAKE_YAW, NULL, &leg->arena);
    if (turnaround->camera.method == BAKE_AS_DRAWN || is_wide(turnaround, view))
        forecast_leg(self, view, &pair, leg);
    else
        calm_leg(self, view, &pair, leg);
    if (leg->arena.failed) self->out_of_memory = true;
}

static void settle_legs(const guider *self)
{
    const bake_camera *camera = &self->turnaround->camera;
    bool rigid = camera->method == BAKE_AS_RIGID;
    for (int i = 0; i < 2 * self->turnaround->view_count; i++) {
        bake_guide_leg *leg = &self->legs[i];
        if (rigid && self->rigid[i].places[0]) leg->morph = self->rigid[i];
        leg->clean =
            leg->morph.veil <= CLEAN_VEIL &&
            leg->morph.ghosting <= (rigid && !camera->inked ? CLEAN_RENDER : CLEAN_DRAWING);
    }
}

static void share_leads(bake_camera *camera, bake_guide_leg *legs, int yaws)
{
    for (int view = 0; view < yaws; view++) {
        if (!camera->has_leads) camera->leads[view] = legs[2 * view + BAKE_YAW].lead;
        legs[2 * view + BAKE_YAW].lead = camera->leads[view];
    }
    camera->has_leads = true;
}

bool bake_make_guide(bake_turnaround *turnaround, dio_pool *pool, bake_guide *guide)
{
    dio_arena *arena = &guide->arena;
    int views = turnaround->view_count;
    bake_method *method = &turnaround->camera.method;
    if (*method == BAKE_BY_WHOLE && isinf(turnaround->camera.coherence)) *method = BAKE_AS_RIGID;
    guider self = {turnaround, DIO_TAKE(arena, 2 * views, bake_guide_leg),
                   .rigid = DIO_TAKE(arena, 2 * views, bake_morph),
                   .wholes = DIO_TAKE(arena, views, bake_sketch),
                   .swept = DIO_TAKE(arena, views, bake_swept_view)};
    guide->legs = self.legs, guide->swept = self.swept;
    float side = bake_whole_side(turnaround);
    for (int view = 0; view < views && !arena->failed; view++)
        self.wholes[view] =
            bake_sketch_whole(turnaround, view, bake_choose_spacing(turnaround, (int)side), arena);
    /* Enlarged pixel art has no more to tell than its own pixels. */
    float spacing = fmaxf(side / SWEPT_SIDE, turnaround->scale);
    bool sound = !arena->failed;
    for (int first = 0; first < views && sound && *method != BAKE_AS_DRAWN;
         first += turnaround->views.yaw_count)
        sound = sweep_row(&self, first, spacing, pool, arena);
    if (sound) dio_pool_run(pool, guide_job, &self, 2 * views);
    if (!sound || self.out_of_memory) return false;
    if (*method == BAKE_BY_WHOLE) *method = better_method(&self, &turnaround->camera);
    settle_legs(&self);
    guide->wants_pieces = *method == BAKE_AS_RIGID && wants_pieces(&self);
    if (guide->wants_pieces)
        sound = sweep_with_hints(&self, pool);
    else
        dio_pool_run(pool, rematch_job, &self, views);
    if (turnaround->views.pitch_count == 1) share_leads(&turnaround->camera, self.legs, views);
    return sound && !self.out_of_memory;
}

void bake_guide_free(const bake_turnaround *turnaround, bake_guide *guide)
{
    for (int i = 0; guide->legs && i < 2 * turnaround->view_count; i++)
        dio_arena_release(&guide->legs[i].arena);
    dio_arena_release(&guide->arena);
}
