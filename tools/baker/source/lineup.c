/* The bounds of a turning figure change of themselves, most of all when it is seen from above, so
 * views are moved only on evidence that no turn could give:
 *   - the top and the bottom rise and fall together, and not in one smooth wave;
 *   - opposite views, whose widths are mirror images at any pitch, do not agree on the axis;
 *   - opposite views differ in width and in height alike.
 * A vehicle seen from above can still show any of these, so the outlines have the last word. */
#include "baker/source/lineup.h"

#include "baker/outlines.h"
#include "baker/resize.h"
#include "baker/source/shadows.h"
#include "baker/vector.h"

#include <float.h>
#include <stdlib.h>

/* Shares of the figure's height, below which a difference is the artist's own: */
#define LEAST_RISE 0.012F
#define LEAST_SLIDE 0.018F
#define LEAST_GROWTH 0.02F
#define LEAST_LONE_GROWTH 0.05F /* without opposite views to go by */
#define MOST_LEAN 0.05F         /* of the figure's weight from its axis */
#define PLAINLY_BETTER 0.5F     /* of the miss between the outlines with a level camera */

enum { SKETCH_SIDE = 160 };

/* ROOT is the square root of the area, and X and Y are of the centre of the ink. */
enum { LEFT, RIGHT, X, TOP, BOTTOM, Y, WIDTH, HEIGHT, ROOT, MEASURES };

typedef struct figure {
    double yaw;
    float of[MEASURES];
    bake_sketch sketch;
    float scale;
    dio_vec2 shift; /* after the scale */
} figure;

/* The views of one pitch. */
typedef struct turn {
    figure views[R2D_MAX_YAWS];
    int count;
    bool mirror;
    float middle, height;
    dio_arena arena;
} turn;

static int ascending(const void *first, const void *second)
{
    float a = *(const float *)first, b = *(const float *)second;
    return (a > b) - (a < b);
}

static float median(float *values, int count)
{
    qsort(values, count, sizeof *values, ascending);
    return (values[count / 2] + values[(count - 1) / 2]) / 2;
}

static float median_of(const turn *self, int measure)
{
    float values[R2D_MAX_YAWS];
    for (int i = 0; i < self->count; i++) values[i] = self->views[i].of[measure];
    return median(values, self->count);
}

static float mean_of(const turn *self, int measure)
{
    float sum = 0;
    for (int i = 0; i < self->count; i++) sum += self->views[i].of[measure];
    return sum / (float)self->count;
}

/* The root mean square about the mean, of the mean of two measures. */
static float spread_of(const turn *self, int first, int second)
{
    float mean = (mean_of(self, first) + mean_of(self, second)) / 2, sum = 0;
    for (int i = 0; i < self->count; i++) {
        float off = (self->views[i].of[first] + self->views[i].of[second]) / 2 - mean;
        sum += off * off;
    }
    return sqrtf(sum / (float)self->count);
}

/* How far two differences agree. */
static float common_part(float a, float b)
{
    return a * b > 0 ? fminf(fabsf(a), fabsf(b)) : 0;
}

static figure *view_at(turn *self, double yaw)
{
    for (int i = 0; i < self->count; i++)
        if (bake_same_yaw(self->views[i].yaw, yaw)) return &self->views[i];
    return NULL;
}

static void add_ink(figure *view, const dio_cutout *cutout, dio_cutout *all, double sums[3])
{
    for (int y = cutout->y; y < cutout->y + cutout->image.height; y++)
        for (int x = cutout->x; x < cutout->x + cutout->image.width; x++) {
            dio_color color = *dio_cutout_at(cutout, x, y);
            if (!(color >> 31) || bake_is_shade(color) || *dio_cutout_at(all, x, y)) continue;
            *dio_cutout_at(all, x, y) = 0xffffffff;
            sums[0]++, sums[1] += x + 0.5, sums[2] += y + 0.5;
            view->of[LEFT] = DIO_MIN(view->of[LEFT], (float)x);
            view->of[RIGHT] = DIO_MAX(view->of[RIGHT], (float)x + 1);
            view->of[TOP] = DIO_MIN(view->of[TOP], (float)y);
            view->of[BOTTOM] = DIO_MAX(view->of[BOTTOM], (float)y + 1);
        }
}

static bool shows_in(const bake_drawing *drawing, const bake_drawing *other)
{
    const bake_label *label = &drawing->label;
    return bake_same_view(drawing, other) && !label->state && !*label->expression.text;
}

/* Adds the view of a drawing, unless it has nothing solid in it. */
static bool measure(turn *self, const bake_turnaround *frame, const bake_drawing *some)
{
    const bake_drawing *first = frame->drawings.items, *end = first + frame->drawings.count;
    bake_bounds bounds = bake_bounds_of(&some->cutout);
    for (const bake_drawing *drawing = first; drawing < end; drawing++)
        if (shows_in(drawing, some)) bounds = bake_join(bounds, bake_bounds_of(&drawing->cutout));
    dio_cutout all;
    if (!bake_new_cutout(bounds, &all)) return false;
    figure view = {some->yaw, {[LEFT] = FLT_MAX, [TOP] = FLT_MAX}, .scale = 1};
    double sums[3] = {0};
    for (const bake_drawing *drawing = first; drawing < end; drawing++)
        if (shows_in(drawing, some)) add_ink(&view, &drawing->cutout, &all, sums);
    view.sketch = bake_make_sketch(&self->arena, &all,
                                   1 + DIO_MAX(all.image.width, all.image.height) / SKETCH_SIDE);
    dio_image_free(&all.image);
    if (self->arena.failed) return false;
    if (sums[0] == 0) return true;
    view.of[X] = (float)(sums[1] / sums[0]), view.of[Y] = (float)(sums[2] / sums[0]);
    view.of[WIDTH] = view.of[RIGHT] - view.of[LEFT];
    view.of[HEIGHT] = view.of[BOTTOM] - view.of[TOP];
    view.of[ROOT] = (float)sqrt(sums[0]);
    self->views[self->count++] = view;
    return true;
}

typedef struct evidence {
    int pairs;
    bool slid, grown;
    bool lopsided; /* the front and the back stand apart, which alone proves nothing */
} evidence;

static evidence compare_opposites(turn *self)
{
    evidence found = {0};
    float least = FLT_MAX, most = -FLT_MAX;
    for (const figure *a = self->views; a < self->views + self->count; a++) {
        const figure *b = view_at(self, a->yaw + 180);
        bool mirrored = !b && self->mirror;
        if (mirrored) b = view_at(self, 180 - a->yaw);
        if (!b || b <= a) continue;
        float own = (a->of[LEFT] + a->of[RIGHT]) / 2, other = (b->of[LEFT] + b->of[RIGHT]) / 2;
        float axis = (own + other) / 2;
        /* A drawn figure may change hands, and its opposite views are then no mirror images. */
        float uneven = a->of[X] - own + (mirrored ? -1.0F : 1.0F) * (b->of[X] - other);
        float wider = a->of[WIDTH] - b->of[WIDTH], taller = a->of[HEIGHT] - b->of[HEIGHT];
        bool alike = fmaxf(fabsf(uneven), fabsf(wider) - 1) < LEAST_SLIDE * self->height;
        if (alike && mirrored)
            found.slid |= fabsf(own - other) / 2 > fmaxf(LEAST_SLIDE * self->height, 1);
        else if (alike)
            least = fminf(least, axis), most = fmaxf(most, axis);
        found.grown |= common_part(wider, taller) > 2 &&
                       common_part(wider / a->of[WIDTH], taller / a->of[HEIGHT]) > LEAST_GROWTH &&
                       (a->of[ROOT] - b->of[ROOT]) * taller > 0 &&
                       fabsf(wider / a->of[WIDTH]) < 2.5F * fabsf(taller / a->of[HEIGHT]);
        found.pairs++;
    }
    found.slid |= most - least > fmaxf(LEAST_SLIDE * self->height, 1.5F);
    const figure *front = view_at(self, 0), *back = view_at(self, 180);
    found.lopsided =
        front && back && fabsf(front->of[X] - back->of[X]) > LEAST_SLIDE * self->height;
    float root = median_of(self, ROOT);
    for (const figure *a = self->views; found.pairs < 2 && a < self->views + self->count; a++)
        found.grown |= fabsf(a->of[HEIGHT] - self->height) > 2 &&
                       common_part(a->of[HEIGHT] / self->height - 1, a->of[ROOT] / root - 1) >
                           LEAST_LONE_GROWTH;
    return found;
}

/* Something that goes round off its axis, seen from above, rises and falls as it should. */
static bool orbits(const turn *self)
{
    dio_vec2 across = {0}, down = {0};
    dio_vec2 mean = {mean_of(self, X), mean_of(self, Y)};
    for (const figure *view = self->views; view < self->views + self->count; view++) {
        dio_vec2 wave = dio_vec2_scale(direction_of(view->yaw), 2 / (float)self->count);
        across = dio_vec2_along(across, wave, view->of[X] - mean.x);
        down = dio_vec2_along(down, wave, view->of[Y] - mean.y);
    }
    float spread = spread_of(self, Y, Y);
    return dio_vec2_dot(across, across) > dio_vec2_dot(down, down) &&
           dio_vec2_dot(down, down) > 1.8F * spread * spread &&
           fabsf(dio_vec2_cross(across, down)) > 3 * fabsf(dio_vec2_dot(across, down));
}

/* The spread of the middles of the views, less the one wave in each turn that a figure which
 * leans has when it is seen from above. */
static float jitter_of(const turn *self)
{
    enum { CONSTANT, COSINE, SINE, MIDDLE };
    float rows[MIDDLE + 1][R2D_MAX_YAWS], sum = 0;
    for (int i = 0; i < self->count; i++) {
        const figure *view = &self->views[i];
        dio_vec2 wave = direction_of(view->yaw);
        rows[CONSTANT][i] = 1, rows[COSINE][i] = wave.x, rows[SINE][i] = wave.y;
        rows[MIDDLE][i] = (view->of[TOP] + view->of[BOTTOM]) / 2;
    }
    for (int basis = CONSTANT; basis < MIDDLE; basis++)
        for (int row = basis + 1; row <= MIDDLE; row++) {
            float along = 0, length = 1e-6F;
            for (int i = 0; i < self->count; i++)
                along += rows[row][i] * rows[basis][i], length += rows[basis][i] * rows[basis][i];
            for (int i = 0; i < self->count; i++) rows[row][i] -= along / length * rows[basis][i];
        }
    for (int i = 0; i < self->count; i++) sum += rows[MIDDLE][i] * rows[MIDDLE][i];
    return sqrtf(sum / (float)self->count);
}

static bool bobs(const turn *self, int pairs)
{
    float top = median_of(self, TOP), bottom = median_of(self, BOTTOM), most = 0;
    for (const figure *view = self->views; view < self->views + self->count; view++)
        most = fmaxf(most, common_part(view->of[TOP] - top, view->of[BOTTOM] - bottom));
    float least = LEAST_RISE * self->height, stretch = spread_of(self, HEIGHT, HEIGHT);
    float rise = spread_of(self, TOP, BOTTOM);
    bool rigid = stretch < fminf(least, 0.4F * rise) && !orbits(self);
    bool portrait = !pairs && self->count <= 4 && stretch < rise; /* too few views to show a wave */
    return most > fmaxf(least, 1) &&
           (rigid || portrait || jitter_of(self) > fmaxf(least, 1.5F * stretch));
}

/* An upright figure keeps its height as it turns, and a flat one seen from above its area. */
static void even_scales(turn *self)
{
    bool flat = spread_of(self, ROOT, ROOT) / mean_of(self, ROOT) <
                0.5F * spread_of(self, HEIGHT, HEIGHT) / mean_of(self, HEIGHT);
    int by = flat ? ROOT : HEIGHT;
    float wanted = median_of(self, by);
    for (figure *view = self->views; view < self->views + self->count; view++) {
        if (fabsf(wanted - view->of[by]) <= 1) continue;
        view->scale = dio_clamp(wanted / view->of[by], 0.125F, 8);
        for (int i = 0; i < MEASURES; i++) view->of[i] *= view->scale;
    }
}

static void even_levels(turn *self)
{
    float rises[R2D_MAX_YAWS];
    const float means[] = {mean_of(self, TOP), mean_of(self, BOTTOM), mean_of(self, Y)};
    for (int i = 0; i < self->count; i++) {
        figure *view = &self->views[i];
        float opinions[] = {means[0] - view->of[TOP], means[1] - view->of[BOTTOM],
                            means[2] - view->of[Y]};
        view->shift.y = median(opinions, 3);
        rises[i] = view->shift.y + view->of[Y] * (1 - 1 / view->scale);
    }
    float usual = median(rises, self->count);
    for (int i = 0; i < self->count; i++) self->views[i].shift.y -= usual;
}

/* A figure's weight may lie before or behind its axis, but is taken to be even from side to side.
 */
static void even_places(turn *self, bool loose)
{
    float lean = 0, weight = 1e-3F, sines = 0, axis = 0, places[R2D_MAX_YAWS];
    for (int i = 0; i < self->count; i++) {
        places[i] = self->views[i].of[X] / self->views[i].scale;
        axis += places[i] / (float)self->count;
        sines += direction_of(self->views[i].yaw).y / (float)self->count;
    }
    for (int i = 0; i < self->count && !loose; i++) {
        float sine = direction_of(self->views[i].yaw).y - sines;
        lean += sine * (places[i] - axis), weight += sine * sine;
    }
    lean = dio_clamp(lean / weight, -MOST_LEAN * self->height, MOST_LEAN * self->height);
    axis = loose || self->mirror ? self->middle : axis - lean * sines;
    for (figure *view = self->views; view < self->views + self->count; view++)
        view->shift.x = axis + lean * direction_of(view->yaw).y - view->of[X];
}

/* Whether a raised camera accounts for most of the difference between the outlines. */
static bool is_seen_from_above(turn *self)
{
    bake_swept_view views[BAKE_MOST_SURVEYED];
    int count = DIO_MIN(self->count, BAKE_MOST_SURVEYED);
    for (int i = 0; i < count; i++) {
        const figure *view = &self->views[i * self->count / count];
        views[i] = (bake_swept_view){.sketch = view->sketch, .yaw = view->yaw};
    }
    bake_outline_fit fit;
    self->arena.failed |= !bake_fit_outlines(
        views, count, 0, 90, (mean_of(self, LEFT) + mean_of(self, RIGHT)) / 2, &fit);
    return fit.miss < PLAINLY_BETTER * fit.level_miss;
}

/* Returns whether any view is to move. */
static bool plan_turn(turn *self, bake_lineup wanted, bool loose)
{
    if (self->count < 2) return false;
    self->height = median_of(self, HEIGHT);
    evidence found = compare_opposites(self);
    bool told = wanted != BAKE_LINE_UP_IF_NEEDED, bobbing = bobs(self, found.pairs);
    bool scaled = told ? wanted == BAKE_LINE_UP_SCALES : found.grown;
    bool sideways =
        told || loose || scaled || found.slid || (bobbing && (found.pairs < 2 || found.lopsided));
    if (!sideways && !bobbing) return false;
    if (!told && !loose && self->count >= 4 && is_seen_from_above(self)) return false;
    if (scaled) even_scales(self);
    even_levels(self);
    if (sideways) even_places(self, loose);
    return true;
}

static bool move_drawing(bake_drawing *drawing, float scale, dio_vec2 shift)
{
    dio_cutout *cutout = &drawing->cutout;
    if (scale == 1) {
        /* Halves are common, and must all go one way. */
        shift = (dio_vec2){floorf(shift.x + 0.51F), floorf(shift.y + 0.51F)};
        cutout->x += (int)shift.x, cutout->y += (int)shift.y;
    }
    bake_move_origin(drawing, (dio_vec2){scale, scale}, shift);
    return scale == 1 || bake_scale_cutout(cutout, scale, shift);
}

static bool move_turn(bake_character *character, turn *plan, double pitch)
{
    for (size_t i = 0; i < character->frames.count; i++) {
        bake_drawing *drawing;
        for (size_t k = 0; (drawing = bake_layer_at(&character->frames.items[i], k)); k++) {
            const figure *view = view_at(plan, drawing->yaw);
            if (view && fabs(drawing->pitch - pitch) < BAKE_SAME_ANGLE &&
                !move_drawing(drawing, view->scale, view->shift))
                return false;
        }
    }
    return true;
}

/* Both sides grow alike, so the middle stays the middle. */
static void grow_canvas(bake_character *character)
{
    int width = character->source_width, height = character->source_height;
    bake_bounds all = {0, 0, width, height};
    bake_drawing *drawing;
    for (size_t i = 0; i < character->frames.count; i++)
        for (size_t k = 0; (drawing = bake_layer_at(&character->frames.items[i], k)); k++)
            all = bake_join(all, bake_bounds_of(&drawing->cutout));
    int across = DIO_MAX(-all.left, all.right - width),
        down = DIO_MAX(-all.top, all.bottom - height);
    bake_set_canvas(character, (bake_bounds){-across, -down, width + across, height + down});
}

bool bake_line_up(bake_character *character, bake_lineup wanted, bool loose)
{
    bake_turnaround *frame = character->frames.items;
    const r2d_views *views = &frame->views;
    bool moved = false;
    for (int row = 0; wanted != BAKE_LEAVE_IN_PLACE && row < views->pitch_count; row++) {
        turn plan = {.mirror = character->desc->mirror,
                     .middle = (float)character->source_width / 2};
        for (size_t i = 0; i < frame->drawings.count && !plan.arena.failed; i++) {
            const bake_drawing *drawing = &frame->drawings.items[i];
            if (fabs(drawing->pitch - views->pitches[row]) < BAKE_SAME_ANGLE &&
                !view_at(&plan, drawing->yaw) && plan.count < R2D_MAX_YAWS)
                plan.arena.failed |= !measure(&plan, frame, drawing);
        }
        bool moves = !plan.arena.failed && plan_turn(&plan, wanted, loose);
        if (!dio_arena_release(&plan.arena) ||
            (moves && !move_turn(character, &plan, views->pitches[row])))
            return false;
        moved |= moves;
    }
    if (moved) grow_canvas(character);
    if (moved && !loose && wanted == BAKE_LINE_UP_IF_NEEDED)
        bake_warn(frame, "the views differ in place or scale, so they were lined up; "
                         "--align none leaves them as they are");
    return true;
}
