/* Each row of a drawing is first spread over the forecast's row, share for share of its ink, with
 * the middle running ahead as that of a round thing does. Stiff steps then fit the drawing to the
 * forecast's outline and colours. Both are last fitted to their own mean, the more so the nearer
 * the views are, which brings together the features that they have in common. */
#include "baker/drawn.h"

#include "baker/blur.h"
#include "baker/target.h"

#include <float.h>

#define FINER 1.8F        /* the fit's lattice, than the forecast's */
#define BULGE 0.38F       /* how far the middle of a row runs ahead, to that of a round thing */
#define COLOR_WEIGHT 1.7F /* to that of the outline */
#define LEAST_AREA 0.45F
#define LEAST_REPAINTED 0.3F
#define WIDE 90.0F /* degrees between two views */
/* Blurs, in points of the forecast: */
#define ROW_BLUR 1.5F
#define SHIFT_BLUR 2.0F
#define DRAWING_BLUR 0.7F

enum { MARGIN = 3 };

/* Turns a row of alphas into the share of its ink that lies before the middle of each point. */
static void accumulate(float *row, int width)
{
    float total = 0;
    for (int x = 0; x < width; x++) {
        float own = row[x] + 1e-5F;
        row[x] = total + own / 2, total += own;
    }
    for (int x = 0; x < width; x++) row[x] /= total;
}

/* Replaces each share of one row by the shift to where the other row has it. */
static void pair_shares(float *row, const float *other, int width, float bulge)
{
    for (int x = 0, at = 0; x < width; x++) {
        float share = row[x] + 2 * bulge * row[x] * (1 - row[x]);
        while (at < width - 2 && other[at + 1] < share) at++;
        row[x] = (float)(at - x) +
                 dio_clamp((share - other[at]) / (other[at + 1] - other[at] + 1e-9F), 0, 1);
    }
}

/* For each point of the forecast, the way to a drawing on the canvas; NULL if the arena fails. */
static dio_vec2 *match_rows(const bake_target *target, const bake_forecast *forecast, int side)
{
    const bake_sketch *coarse = &forecast->sketch;
    int width = coarse->picture.width, count = width * coarse->picture.height;
    dio_arena *arena = target->arena;
    float *drawn = DIO_TAKE(arena, count, float), *shifts = DIO_TAKE(arena, count, float),
          *weights = DIO_TAKE(arena, count, float),
          bulge = BULGE * direction_of(target->pair->span / (side ? 2 : -2)).y;
    dio_vec2 *moves = DIO_TAKE(arena, count, dio_vec2);
    if (arena->failed) return NULL;
    for (int at = 0; at < count; at++) {
        dio_vec2 place = bake_to_canvas(coarse, at % width, at / width);
        place.y += forecast->drops[side][at];
        drawn[at] = bake_shade_at(&target->drawings[side], place)[3];
        shifts[at] = coarse->picture.pixels[at][3], weights[at] = shifts[at] * shifts[at];
    }
    bake_blur_along(drawn, count, width, ROW_BLUR, arena);
    bake_blur_along(shifts, count, width, ROW_BLUR, arena);
    for (int row = 0; row < count; row += width) {
        accumulate(drawn + row, width), accumulate(shifts + row, width);
        pair_shares(shifts + row, drawn + row, width, bulge);
    }
    for (int at = 0; at < count; at++) shifts[at] *= weights[at];
    bake_spread(shifts, weights, width, count, SHIFT_BLUR, arena);
    for (int at = 0; at < count; at++)
        moves[at] = (dio_vec2){shifts[at] * coarse->spacing, forecast->drops[side][at]};
    return moves;
}

static void start_field(const bake_target *target, const bake_forecast *forecast, int side)
{
    const bake_picture *coarse = &forecast->sketch.picture;
    const bake_field *field = &target->fields[side];
    const dio_vec2 *moves = match_rows(target, forecast, side);
    for (int node = 0; moves && node < field->columns * field->rows; node++) {
        dio_vec2 place = bake_to_canvas(&target->sketch, node % field->columns * BAKE_CELL,
                                        node / field->columns * BAKE_CELL);
        field->nodes[node] =
            dio_vec2_scale(bake_vector_at(moves, coarse->width, coarse->height,
                                          bake_to_lattice(&forecast->sketch, place)),
                           1 / target->sketch.spacing);
    }
}

/* Colours are measured from grey, so that an outline counts the same round dark ink as light. */
static void weigh_colors(const bake_picture *picture)
{
    for (int at = 0; at < picture->width * picture->height; at++) {
        float alpha = picture->pixels[at][3];
        picture->pixels[at] = (picture->pixels[at] - BAKE_MIDDLE_GREY * alpha) * COLOR_WEIGHT;
        picture->pixels[at][3] = alpha;
    }
}

static bake_target start_target(const bake_pair *pair, const bake_forecast *forecast,
                                dio_arena *arena)
{
    dio_vec2 low = {FLT_MAX, FLT_MAX}, high = {-FLT_MAX, -FLT_MAX}, corner = {MARGIN, MARGIN};
    bake_widen_to_ink(&low, &high, &forecast->sketch);
    float coarse = forecast->sketch.spacing,
          spacing = fmaxf(coarse / FINER, pair->sketches[0]->spacing);
    bake_target target = bake_new_target(pair, dio_vec2_along(low, corner, -coarse),
                                         dio_vec2_along(high, corner, coarse), spacing, arena);
    if (arena->failed) return target;
    target.least_area = LEAST_AREA;
    bake_resample(&forecast->sketch, &target.sketch);
    weigh_colors(&target.sketch.picture);
    for (int side = 0; side < 2; side++) {
        start_field(&target, forecast, side);
        weigh_colors(&target.drawings[side].picture);
        bake_blur_picture(&target.drawings[side].picture, DRAWING_BLUR * coarse / spacing, arena);
    }
    return target;
}

bake_morph bake_match_by_forecast(const bake_pair *pair, const bake_witnesses *witnesses,
                                  dio_arena *arena)
{
    /* From 0 to 1. The less a thing turns, the less its shape is expected to change. */
    float nearness = dio_clamp(2 - 2 * (float)pair->span / WIDE, 0, 1);
    bake_stiffness stiff = {.bending = dio_lerp(0.12F, 0.8F, nearness),
                            .stretching = dio_lerp(0.2F, 0.3F, nearness),
                            .upright = 1,
                            .roams = true};
    int steps = (int)dio_lerp(16, 5, nearness); /* a stiff fit settles sooner */
    dio_arena own = {0};
    bake_forecast forecast = bake_make_forecast(witnesses, &own);
    bake_target target = start_target(pair, &forecast, &own);
    bake_fit_target(&target, &stiff, steps);
    bake_repaint_target(&target, fmaxf(nearness, LEAST_REPAINTED));
    bake_fit_target(&target, &stiff, steps);
    bake_morph morph = bake_morph_of_target(&target, arena);
    dio_arena_release(&own);
    return morph;
}
