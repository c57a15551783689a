#include "real2d/evaluate.h"

#include <diorama/draw.h>
#include <diorama/math.h>

#include <math.h>
#include <string.h>

#define DEGREES (180 / DIO_PI)
#define PITCH_SLACK_DEGREES 1e-4 /* for a limit that went through a float */
#define LEAST_AREA 0.05          /* of what a triangle should have */
#define HANDOVER                                                                                   \
    0.1F /* half the share of the way between two views in which parts change places               \
          */

enum { SHIFT_X, SHIFT_Y, SCALE_X, SCALE_Y, ANGLE, TRANSFORM_SIZE };

static int find_expression(const dio_real2d *model, const char *name)
{
    for (uint32_t i = 0; name && i < model->expressions.count; i++)
        if (!strcmp(name, model->expressions.rows[i].text)) return (int)i;
    return R2D_NONE;
}

static int find_joint(const dio_real2d *model, const char *name)
{
    for (uint32_t i = 0; name && i < model->rigs.count; i++)
        if (model->rigs.rows[i].swings && !strcmp(name, model->rigs.rows[i].name.text))
            return (int)i;
    return R2D_NONE;
}

static bool no_such_name(const dio_real2d *model, const char *what, const char *name,
                         const char *(*name_of)(const dio_real2d *, int), dio_error *err)
{
    dio_fail(err, NULL, 0, "there is no %s \"%.60s\"; this character has %s", what,
             name ? name : "", name_of(model, 0) ? "" : "none");
    for (int i = 0; err && name_of(model, i); i++)
        dio_fail(err, NULL, 0, "%s%s\"%s\"", err->message, i ? ", " : "", name_of(model, i));
    return false;
}

static bool check_names(const dio_real2d *model, const dio_real2d_pose *pose, dio_error *err)
{
    if (pose->expression && *pose->expression &&
        find_expression(model, pose->expression) == R2D_NONE)
        return no_such_name(model, "expression", pose->expression, dio_real2d_expression_name, err);
    for (int i = 0; i < pose->swing_count; i++) {
        const dio_real2d_swing *swing = &pose->swings[i];
        if (find_joint(model, swing->joint) == R2D_NONE)
            return no_such_name(model, "joint", swing->joint, dio_real2d_joint_name, err);
        if (!isfinite(swing->angle))
            return dio_fail(err, NULL, 0, "the swing of \"%s\" is not a finite number",
                            swing->joint);
    }
    return true;
}

bool dio_r2d_check_pose(const dio_real2d *model, const dio_real2d_pose *pose, dio_error *err)
{
    const char *wrong =
        !isfinite(pose->yaw)     ? "yaw"
        : !isfinite(pose->pitch) ? "pitch"
        : !isfinite(pose->blink) || !isfinite(pose->blink_left) || !isfinite(pose->blink_right)
            ? "blink"
        : !isfinite(pose->gaze.x) || !isfinite(pose->gaze.y) ? "gaze"
        : !isfinite(pose->expression_fade)                   ? "expression_fade"
        : !isfinite(pose->mouth)                             ? "mouth"
                                                             : NULL;
    if (wrong) return dio_fail(err, NULL, 0, "%s is not a finite number", wrong);
    if (!check_names(model, pose, err)) return false;
    double pitch = pose->pitch * DEGREES, limit = model->max_pitch_degrees;
    if (pose->clamp_pitch || fabs(pitch) <= limit + PITCH_SLACK_DEGREES) return true;
    if (limit == 0)
        return dio_fail(err, NULL, 0, "pitch is %.4g degrees, and this character has no pitch",
                        pitch);
    return dio_fail(err, NULL, 0, "pitch is %.4g degrees, and this character has %g to %g", pitch,
                    -limit, limit);
}

static double wrap_degrees(double degrees, double from)
{
    /* Every patch asks, nearly always within a turn, and floor can be a call. */
    double past = degrees - from;
    if (past >= -360 && past < 720) return degrees + 360 * ((past < 0) - (past >= 360));
    return degrees - 360 * floor(past / 360);
}

void dio_r2d_features(const dio_real2d *model, const double *inputs, double *features)
{
    const r2d_manifold *manifold = &model->manifold;
    int harmonics = 2 * manifold->yaw_order + 1;
    features[0] = 1;
    for (int k = 1; k <= manifold->yaw_order; k++) {
        dio_vec2 direction =
            dio_direction((float)(wrap_degrees(k * inputs[R2D_YAW], -180) / DEGREES));
        features[2 * k - 1] = direction.x;
        features[2 * k] = direction.y;
    }
    double u = model->max_pitch_degrees > 0 ? inputs[R2D_PITCH] / model->max_pitch_degrees : 0;
    double previous = 1, chebyshev = u, *out = features + harmonics;
    for (int l = 1; l <= manifold->pitch_order; l++) {
        for (int k = 0; k < harmonics; k++) *out++ = features[k] * chebyshev;
        double next = 2 * u * chebyshev - previous;
        previous = chebyshev;
        chebyshev = next;
    }
    for (int i = 0; i < manifold->state_terms; i++) *out++ = inputs[R2D_FIRST_STATE + i];
}

static void read_states(const dio_real2d *model, const dio_real2d_pose *pose, r2d_state *state)
{
    double *inputs = state->inputs;
    inputs[R2D_BLINK_LEFT] = dio_clamp(fmaxf(pose->blink, pose->blink_left), 0, 1);
    inputs[R2D_BLINK_RIGHT] = dio_clamp(fmaxf(pose->blink, pose->blink_right), 0, 1);
    inputs[R2D_BLINK] = fmin(inputs[R2D_BLINK_LEFT], inputs[R2D_BLINK_RIGHT]);
    inputs[R2D_MOUTH] = dio_clamp(pose->mouth, 0, 1);
    int shown = find_expression(model, pose->expression);
    for (int i = 0; i < R2D_MAX_EXPRESSIONS; i++)
        inputs[R2D_FIRST_EXPRESSION + i] =
            i == shown ? 1 - dio_clamp(pose->expression_fade, 0, 1) : 0;

    double x = pose->gaze.x, y = pose->gaze.y, length = fmax(sqrt(x * x + y * y), 1);
    state->gaze = (dio_vec2){(float)(x / length), (float)(y / length)};
    memset(state->swings, 0, model->rigs.count * sizeof *state->swings);
    for (int i = 0; i < pose->swing_count; i++)
        state->swings[find_joint(model, pose->swings[i].joint)] =
            dio_clamp(pose->swings[i].angle, -DIO_REAL2D_MAX_SWING, DIO_REAL2D_MAX_SWING);
}

static void find_corners(const dio_real2d *model, r2d_state *state)
{
    const r2d_views *views = &model->views;
    double yaw = wrap_degrees(state->inputs[R2D_YAW], views->yaws[0]),
           pitch = state->inputs[R2D_PITCH];
    int column = 0, row = 0;
    while (column + 1 < views->yaw_count && views->yaws[column + 1] <= yaw) column++;
    while (row + 1 < views->pitch_count && views->pitches[row + 1] <= pitch) row++;
    int columns[2] = {column, (column + 1) % views->yaw_count};
    int rows[2] = {row, row + 1 < views->pitch_count ? row + 1 : row};
    double next_yaw = views->yaws[columns[1]] + (columns[1] ? 0 : 360);
    double across = (yaw - views->yaws[column]) / (next_yaw - views->yaws[column]);
    double up = rows[1] == row ? 0
                               : fmax(pitch - views->pitches[row], 0) /
                                     (views->pitches[row + 1] - views->pitches[row]);
    for (int i = 0; i < 4; i++) {
        int view = rows[i / 2] * views->yaw_count + columns[i % 2];
        state->corner_depths[i] = views->depths.rows + view * model->parts.count;
        state->corner_weights[i] = (float)((i % 2 ? across : 1 - across) * (i / 2 ? up : 1 - up));
    }
}

void dio_r2d_evaluate(const dio_real2d *model, const dio_real2d_pose *pose, r2d_state *state)
{
    /* Rounding to 1e-5 degrees removes the noise that whole turns leave behind. */
    double steps = floor(wrap_degrees(fmod(pose->yaw, 2 * DIO_PI) * DEGREES, 0) * 1e5 + 0.5);
    double limit = model->max_pitch_degrees;
    state->inputs[R2D_YAW] = wrap_degrees(steps / 1e5, 0);
    state->inputs[R2D_PITCH] = fmax(-limit, fmin(pose->pitch * DEGREES, limit));
    const r2d_views *views = &model->views;
    if (views->pitch_count > 1)
        state->inputs[R2D_PITCH] =
            fmax(views->pitches[0],
                 fmin(state->inputs[R2D_PITCH], views->pitches[views->pitch_count - 1]));
    read_states(model, pose, state);
    if (r2d_is_baked(model)) find_corners(model, state);

    dio_r2d_features(model, state->inputs, state->features);
    int count = r2d_feature_count(&model->manifold);
    for (int n = 0; n < model->manifold.rank; n++) {
        double sum = 0;
        for (int k = 0; k < count; k++)
            sum += model->manifold.coefficients[n * count + k] * state->features[k];
        state->latent[n] = (float)sum;
    }
}

/* Only the parameters of visible patches are ever computed. */
static void get_parameters(const r2d_manifold *manifold, const r2d_state *state, int first,
                           size_t count, float *restrict out)
{
    memcpy(out, manifold->mean + first, count * sizeof *out);
    for (int n = 0; n < manifold->rank; n++) {
        const float *row = manifold->basis + (size_t)n * manifold->parameters + first;
        for (size_t i = 0; i < count; i++) out[i] += row[i] * state->latent[n];
    }
}

static void get_transform(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state,
                          float transform[TRANSFORM_SIZE])
{
    static const float identity[TRANSFORM_SIZE] = {[SCALE_X] = 1, [SCALE_Y] = 1};
    if (patch->transform == R2D_NONE)
        memcpy(transform, identity, sizeof identity);
    else
        get_parameters(&model->manifold, state, patch->transform, TRANSFORM_SIZE, transform);
}

/* How far x is along a side that is 0 at `zero` and 1 at `one`. */
static double ramp(double x, double zero, double one, bool smooth)
{
    if (x >= one) return 1;
    if (x <= zero) return 0;
    double t = (x - zero) / (one - zero);
    return smooth ? t * t * (3 - 2 * t) : t;
}

/* The product of the gates whose input is below `inputs_below`. */
static float pass_gates(const dio_real2d *model, const r2d_patch *patch, const double *inputs,
                        r2d_input inputs_below)
{
    double weight = 1;
    for (uint32_t i = 0; i < patch->gate_count && weight > 0; i++) {
        const r2d_gate *gate = &model->gates.rows[patch->first_gate + i];
        if (gate->input >= inputs_below) continue;
        double x = inputs[gate->input];
        if (gate->input == R2D_YAW) x = wrap_degrees(x, gate->wrap_from);
        weight *= ramp(x, gate->rise[0], gate->rise[1], gate->smooth) *
                  ramp(-x, -gate->fall[1], -gate->fall[0], gate->smooth);
    }
    return (float)weight;
}

float dio_r2d_weight(const dio_real2d *model, const r2d_patch *patch, const double *inputs)
{
    float weight = pass_gates(model, patch, inputs, R2D_INPUT_COUNT);
    if (weight == 0 || !r2d_is_baked(model)) return weight;
    float cover = pass_gates(model, patch, inputs, R2D_FIRST_STATE);
    for (int i = 0; i < patch->rival_count; i++)
        cover += pass_gates(model, &model->patches.rows[patch->rivals[i]], inputs, R2D_FIRST_STATE);
    return weight / fmaxf(cover, R2D_FULL_COVER);
}

float dio_r2d_depth(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state)
{
    float lift = 0;
    for (int i = 0; i < 4 && r2d_is_baked(model); i++)
        lift += state->corner_weights[i] * state->corner_depths[i][patch->part];
    if (patch->lift != R2D_NONE) get_parameters(&model->manifold, state, patch->lift, 1, &lift);
    return patch->depth + lift;
}

float dio_r2d_lingering(const r2d_state *state, int far_part, int near_part)
{
    float against = 0, all = 0;
    for (int i = 0; i < 4; i++) {
        const float *depths = state->corner_depths[i];
        float vote = state->corner_weights[i] * (depths[far_part] - depths[near_part]);
        against += fmaxf(vote, 0);
        all += fabsf(vote);
    }
    return against > 0 ? (float)ramp(against / all, 0.5F - HANDOVER, 0.5F + HANDOVER, true) : 0;
}

/* area_scale turns a rest area into the area that the triangle should have, in pixels. */
static bool folds(const dio_real2d *model, const r2d_patch *patch, const dio_vec2 *vertices,
                  double area_scale)
{
    bool folded = false;
    for (uint32_t i = 0; i < patch->triangle_count; i++) {
        const uint32_t *corner = model->triangles.rows[patch->first_triangle + i].vertex;
        double nominal = model->facets.rows[patch->first_facet + i].rest_area * area_scale;
        double area = r2d_cross(vertices[corner[0]], vertices[corner[1]], vertices[corner[2]]);
        folded |= fabs(nominal) >= 1e-9 && area * nominal < LEAST_AREA * nominal * nominal;
    }
    return folded;
}

/* x * across + y * down + base */
typedef struct affine {
    dio_vec2 across, down, base;
} affine;

static dio_vec2 apply(affine map, dio_vec2 at)
{
    return (dio_vec2){at.x * map.across.x + at.y * map.down.x + map.base.x,
                      at.x * map.across.y + at.y * map.down.y + map.base.y};
}

static affine then(affine first, affine second)
{
    affine linear = {second.across, second.down, {0, 0}};
    return (affine){apply(linear, first.across), apply(linear, first.down),
                    apply(second, first.base)};
}

/* The same as the map, but with `fixed` staying where it is. */
static affine about(affine map, dio_vec2 fixed)
{
    dio_vec2 moved = apply((affine){map.across, map.down, {0, 0}}, fixed);
    map.base = (dio_vec2){map.base.x + fixed.x - moved.x, map.base.y + fixed.y - moved.y};
    return map;
}

static void add_modes(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state,
                      dio_vec2 *restrict vertices)
{
    int features = r2d_feature_count(&model->manifold);
    const float *coefficients = model->coefficients.rows + patch->motion.first_coefficient;
    const dio_vec2 *mode = model->modes.rows + patch->motion.first_mode;
    size_t count = patch->vertex_count;
    memcpy(vertices, model->vertices.rows + patch->first_vertex, count * sizeof *vertices);
    for (uint32_t n = 0; n < patch->motion.rank; n++, mode += count) {
        double sum = 0;
        for (int k = 0; k < features; k++) sum += *coefficients++ * state->features[k];
        float amount = (float)sum;
        for (size_t i = 0; i < count; i++) {
            vertices[i].x += mode[i].x * amount;
            vertices[i].y += mode[i].y * amount;
        }
    }
}

static affine squash_map(const r2d_patch *patch, const r2d_state *state, const dio_vec2 *vertices)
{
    const r2d_squash *squash = &patch->squash;
    float amount =
        squash->input == R2D_YAW ? 0 : fabsf((float)state->inputs[squash->input] - squash->rest);
    if (amount == 0 || patch->vertex_count == 0) return (affine){{1, 0}, {0, 1}, {0, 0}};
    dio_vec2 low = *vertices, high = *vertices;
    for (uint32_t i = 1; i < patch->vertex_count; i++) {
        low = (dio_vec2){fminf(low.x, vertices[i].x), fminf(low.y, vertices[i].y)};
        high = (dio_vec2){fmaxf(high.x, vertices[i].x), fmaxf(high.y, vertices[i].y)};
    }
    affine map = {{1 + (squash->scale.x - 1) * amount, 0},
                  {0, 1 + (squash->scale.y - 1) * amount},
                  {squash->shift.x * amount, squash->shift.y * amount}};
    return about(map, (dio_vec2){(low.x + high.x) / 2, (low.y + high.y) / 2});
}

/* Adds the gaze and the swings of a part and of those that carry it. */
static affine carry(const dio_real2d *model, int part, const r2d_state *state, affine map)
{
    for (; part != R2D_NONE; part = model->rigs.rows[part].parent) {
        bool gazes = model->rigs.rows[part].gazes;
        if (!gazes && state->swings[part] == 0) continue;
        float rig[R2D_RIG_PARAMETERS];
        get_parameters(&model->manifold, state, part * R2D_RIG_PARAMETERS, R2D_RIG_PARAMETERS, rig);
        if (gazes) {
            map.base.x += state->gaze.x * fmaxf(rig[R2D_REACH_X], 0);
            map.base.y += state->gaze.y * fmaxf(rig[R2D_REACH_Y], 0);
        }
        dio_vec2 turn = dio_direction(state->swings[part]);
        map = then(map, about((affine){turn, {-turn.y, turn.x}, {0, 0}},
                              (dio_vec2){rig[R2D_PIVOT_X], rig[R2D_PIVOT_Y]}));
    }
    return map;
}

static bool place_baked(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state,
                        double zoom, dio_vec2 *vertices)
{
    add_modes(model, patch, state, vertices);
    float unit = (float)(model->unit * zoom);
    dio_vec2 origin = {(float)(model->origin[0] * zoom), (float)(model->origin[1] * zoom)};
    affine map = then(carry(model, patch->part, state, squash_map(patch, state, vertices)),
                      (affine){{unit, 0}, {0, unit}, origin});
    bool near = true;
    for (uint32_t i = 0; i < patch->vertex_count; i++) {
        vertices[i] = apply(map, vertices[i]);
        near &= (fabsf(vertices[i].x) <= DIO_MAX_COORDINATE) &
                (fabsf(vertices[i].y) <= DIO_MAX_COORDINATE);
    }
    return near &&
           !folds(model, patch, vertices, r2d_cross((dio_vec2){0, 0}, map.across, map.down));
}

/* Returns what an area of one square unit becomes, in pixels; or 0 if the cage collapses. */
static double place_cage(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state,
                         double zoom, dio_vec2 *points)
{
    float t[TRANSFORM_SIZE];
    get_transform(model, patch, state, t);
    if (!(t[SCALE_X] > 0 && t[SCALE_Y] > 0)) return 0;
    if (patch->offsets == R2D_NONE)
        memset(points, 0, patch->point_count * sizeof *points);
    else
        get_parameters(&model->manifold, state, patch->offsets, 2 * patch->point_count,
                       (float *)points);

    double unit = model->unit * zoom;
    dio_vec2 turn = dio_direction(t[ANGLE]);
    for (uint32_t i = 0; i < patch->point_count; i++) {
        dio_vec2 rest = model->points.rows[patch->first_point + i];
        double x = ((double)rest.x + points[i].x) * t[SCALE_X];
        double y = ((double)rest.y + points[i].y) * t[SCALE_Y];
        points[i].x =
            (float)(model->origin[0] * zoom + unit * (x * turn.x - y * turn.y + t[SHIFT_X]));
        points[i].y =
            (float)(model->origin[1] * zoom + unit * (x * turn.y + y * turn.x + t[SHIFT_Y]));
    }
    return unit * unit * t[SCALE_X] * t[SCALE_Y];
}

/* False if the vertex is flung far away. */
static inline bool follow_cage(const dio_real2d *model, const r2d_patch *patch,
                               const dio_vec2 *points, uint32_t vertex, dio_vec2 *vertices)
{
    const uint32_t *point = model->bindings.rows[patch->first_binding + vertex].point;
    const float *weight = model->weights.rows[patch->first_binding + vertex].of;
    dio_vec2 a = points[point[0]], b = points[point[1]], c = points[point[2]];
    dio_vec2 at = vertices[vertex] =
        (dio_vec2){a.x * weight[0] + b.x * weight[1] + c.x * weight[2],
                   a.y * weight[0] + b.y * weight[1] + c.y * weight[2]};
    return fabsf(at.x) <= DIO_MAX_COORDINATE && fabsf(at.y) <= DIO_MAX_COORDINATE;
}

bool dio_r2d_place(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state,
                   double zoom, dio_vec2 *points, dio_vec2 *vertices)
{
    if (r2d_is_baked(model)) return place_baked(model, patch, state, zoom, vertices);
    double area_scale = place_cage(model, patch, state, zoom, points);
    if (area_scale == 0) return false;
    for (uint32_t i = 0; i < patch->vertex_count; i++)
        if (!follow_cage(model, patch, points, i, vertices)) return false;
    return !folds(model, patch, vertices, area_scale);
}

bool dio_r2d_place_corners(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state,
                           double zoom, dio_vec2 *points, dio_vec2 *vertices)
{
    if (place_cage(model, patch, state, zoom, points) == 0) return false;
    for (int i = 0; i < 4; i++)
        if (!follow_cage(model, patch, points, patch->halves[i / 3].vertex[i % 3], vertices))
            return false;
    return true;
}

bool dio_real2d_get_patches(const dio_real2d *character, const dio_real2d_pose *pose,
                            dio_real2d_patch *patches, dio_error *err)
{
    if (!dio_r2d_check_pose(character, pose, err)) return false;
    r2d_state state = {0};
    dio_r2d_evaluate(character, pose, &state);
    for (uint32_t i = 0; i < character->patches.count; i++) {
        const r2d_patch *patch = &character->patches.rows[i];
        float t[TRANSFORM_SIZE];
        get_transform(character, patch, &state, t);
        patches[i] = (dio_real2d_patch){
            .id = patch->id,
            .ring = patch->ring,
            .gate = pass_gates(character, patch, state.inputs, R2D_FIRST_STATE),
            .weight = dio_r2d_weight(character, patch, state.inputs),
            .depth = dio_r2d_depth(character, patch, &state),
            .shift = {t[SHIFT_X], t[SHIFT_Y]},
            .scale = {t[SCALE_X], t[SCALE_Y]},
            .angle = t[ANGLE],
        };
        memcpy(patches[i].rect, patch->rect, sizeof patch->rect);
    }
    return true;
}
