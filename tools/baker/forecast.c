/* The outline of a forecast goes round the points that most ink passes. Its colours are those that
 * the paths meet in the two views, where they are in front. */
#include "baker/forecast.h"

#include "baker/blur.h"

#include <float.h>

#define THINNEST 0.015F /* of a view's most ink: what is thinner counts for less than its area */
#define VEILING 0.6F    /* how much less the hindmost path through a point shows */
#define SEEING 0.14F    /* how much more a view sees of a path, for each step that it is ahead */
#define HINT_VEILING 2.5F
/* Blurs, in points: */
#define COLOR_BLUR 0.4F
#define DROP_BLUR 2.0F

enum { BISECTIONS = 16 };

typedef struct outlining {
    float area;      /* to the mean of the two views' */
    float blur;      /* in points */
    float sharpness; /* the alpha that is gained as the ink doubles */
    float unmoved;   /* the weight of the two outlines as they are: drawn things swing less */
} outlining;

static const outlining rough = {.area = 1.02F, .blur = 1, .sharpness = 0.62F, .unmoved = 0.38F},
                       exact = {.area = 1.15F, .blur = 0.5F, .sharpness = 1.2F};

/* From here on a thin limb counts for its area, like a thick body. */
static void even_out(const bake_paths *paths)
{
    for (int side = 0; side < 2; side++) bake_add_up_paths(paths, &paths->views[side]);
    for (int path = 0; path < paths->count; path++) {
        float sum = 0;
        for (const bake_path_view *in = paths->views; in < paths->views + 2; in++)
            sum += (in->sketch.picture.pixels[in->points[path]][3] + 0.01F) /
                   (in->carried[in->points[path]] + THINNEST);
        paths->loads[path] *= sum;
    }
}

/* The load through each point of the picture; NULL if the arena fails. */
static float *find_passing(const bake_paths *paths)
{
    float *passing = DIO_TAKE(paths->arena, paths->point_count, float);
    for (int path = 0; passing && path < paths->count; path++)
        passing[paths->numbers[path] / paths->width] += paths->loads[path];
    return passing;
}

/* Of the paths through a point, the faster are in front. Each keeps what `showing` leaves of it,
 * given the share of the point's load that is not behind it. */
static void veil_paths(const bake_paths *paths, const float *passing, float (*showing)(float))
{
    float before = 0;
    for (int path = 0; path < paths->count; path++) {
        int point = paths->numbers[path] / paths->width;
        if (path && paths->numbers[path - 1] / paths->width != point) before = 0;
        before += paths->loads[path];
        paths->loads[path] *= showing(before / (passing[point] + FLT_MIN));
    }
}

static float showing_in_picture(float share)
{
    return 1 - VEILING * share;
}

static float showing_in_hints(float share)
{
    return (float)dio_exp(-HINT_VEILING * share);
}

/* The level above which so many of the values are. */
static float level_for(const float *values, int count, float wanted)
{
    float low = 0, high = FLT_MIN;
    for (int at = 0; at < count; at++) high = DIO_MAX(high, values[at]);
    for (int i = 0; i < BISECTIONS; i++) {
        float middle = (low + high) / 2;
        int above = 0;
        for (int at = 0; at < count; at++) above += values[at] > middle;
        *((float)above > wanted ? &low : &high) = middle;
    }
    return high;
}

static void find_outline(const bake_paths *paths, float *passing, float *alphas)
{
    const outlining *way = paths->witnesses->exact ? &exact : &rough;
    int count = paths->point_count;
    float total = FLT_MIN, area = 0, densest = FLT_MIN;
    bake_blur(passing, paths->width, count, way->blur, paths->arena);
    for (const bake_path_view *in = paths->views; in < paths->views + 2; in++) {
        densest = fmaxf(densest, bake_densest(&in->sketch.picture));
        for (int at = 0; at < count; at++) {
            dio_vec2 place = bake_to_canvas(&paths->sketch, at % paths->width, at / paths->width);
            alphas[at] += bake_shade_at(&in->sketch, place)[3] / 2;
        }
    }
    for (int at = 0; at < count; at++) total += passing[at], area += alphas[at];
    for (int at = 0; at < count; at++)
        alphas[at] = passing[at] / total * area + way->unmoved * alphas[at];
    float level = level_for(alphas, count, way->area * area / densest);
    for (int at = 0; at < count; at++)
        alphas[at] = densest * dio_clamp((alphas[at] / level - 1) * way->sharpness + 0.5F, 0, 1);
}

/* A view gives its colours to the faster of the paths through each of its points. */
static void hear_view(const bake_paths *paths, const bake_path_view *in, float *drops)
{
    dio_vec2 *sums = DIO_TAKE(paths->arena, in->count, dio_vec2); /* of loads, and times speeds */
    float *weights = DIO_TAKE(paths->arena, paths->point_count, float),
          *speeds = DIO_TAKE(paths->arena, paths->count, float);
    if (paths->arena->failed) return;
    for (int path = 0; path < paths->count; path++) {
        int point = paths->numbers[path] / paths->width;
        float load = paths->loads[path],
              drop = bake_follow_path(paths, in, paths->numbers[path], &speeds[path]).y -
                     bake_to_canvas(&paths->sketch, 0, point / paths->width).y;
        drops[point] += load * drop, weights[point] += load;
        dio_vec2 *sum = &sums[in->points[path]];
        *sum = dio_vec2_along(*sum, (dio_vec2){1, speeds[path]}, load);
    }
    for (int path = 0; path < paths->count; path++) {
        dio_vec2 sum = sums[in->points[path]];
        float ahead = (speeds[path] - sum.y / (sum.x + FLT_MIN)) / paths->sketch.spacing;
        paths->sketch.picture.pixels[paths->numbers[path] / paths->width] +=
            in->sketch.picture.pixels[in->points[path]] *
            (paths->loads[path] * dio_clamp(0.5F + SEEING * ahead, 0.02F, 1));
    }
    bake_spread(drops, weights, paths->width, paths->point_count, DROP_BLUR, paths->arena);
}

static void paint_forecast(const bake_paths *paths, const bake_forecast *forecast)
{
    even_out(paths);
    float *passing = find_passing(paths),
          *alphas = DIO_TAKE(paths->arena, paths->point_count, float);
    if (paths->arena->failed) return;
    veil_paths(paths, passing, showing_in_picture);
    find_outline(paths, passing, alphas);
    for (int side = 0; side < 2; side++)
        hear_view(paths, &paths->views[side], forecast->drops[side]);
    bake_blur_picture(&paths->sketch.picture, COLOR_BLUR, paths->arena);
    for (int at = 0; at < paths->point_count; at++) {
        shade sum = paths->sketch.picture.pixels[at];
        forecast->sketch.picture.pixels[at] =
            (sum[3] > 1e-20F ? sum / sum[3] : BAKE_MIDDLE_GREY) * alphas[at];
    }
}

bake_forecast bake_make_forecast(const bake_witnesses *witnesses, dio_arena *arena)
{
    dio_arena own = {0};
    bake_paths paths = bake_find_paths(witnesses, &own);
    bake_forecast forecast = {.sketch = paths.sketch};
    forecast.sketch.picture.pixels = DIO_TAKE(arena, paths.point_count, shade);
    for (int side = 0; side < 2; side++)
        forecast.drops[side] = DIO_TAKE(arena, paths.point_count, float);
    if (!own.failed && !arena->failed) paint_forecast(&paths, &forecast);
    arena->failed |= !dio_arena_release(&own);
    return forecast;
}

static void write_odds(const bake_paths *paths, uint8_t *odds)
{
    float *passing = find_passing(paths), *most = DIO_TAKE(paths->arena, paths->point_count, float);
    if (paths->arena->failed) return;
    veil_paths(paths, passing, showing_in_hints);
    for (int path = 0; path < paths->count; path++) {
        int point = paths->numbers[path] / paths->width;
        most[point] = DIO_MAX(most[point], paths->loads[path]);
    }
    for (int path = 0; path < paths->count; path++)
        odds[paths->numbers[path]] =
            (uint8_t)(paths->loads[path] / (most[paths->numbers[path] / paths->width] + FLT_MIN) *
                      UINT8_MAX);
}

bake_hints bake_make_hints(const bake_witnesses *witnesses, dio_arena *arena)
{
    dio_arena own = {0};
    bake_paths paths = bake_find_paths(witnesses, &own);
    bake_hints hints = {paths.sketch, DIO_TAKE(arena, paths.point_count * paths.width, uint8_t)};
    hints.lattice.picture.pixels = NULL;
    if (!own.failed && !arena->failed) write_odds(&paths, hints.odds);
    arena->failed |= !dio_arena_release(&own);
    return hints;
}
