#include "real2d/evaluate.h"

#include <diorama/draw.h>
#include <diorama/math.h>

#include <math.h>
#include <string.h>

#define LEAST_AREA 0.05 /* of what a triangle should have */
/* Half the share of the way between two views in which parts change places. */
#define PIECE_DEPTH (1.0F / 4096) /* far less than lies between two parts */
#define HANDOVER 0.1F

enum { SHIFT_X, SHIFT_Y, SCALE_X, SCALE_Y, ANGLE, TRANSFORM_SIZE };

static void set_features(const dio_real2d *model, const double *inputs, double *features)
{
    const r2d_manifold *manifold = &model->manifold;
    int harmonics = 2 * manifold->yaw_order + 1;
    features[0] = 1;
    for (int k = 1; k <= manifold->yaw_order; k++) {
        dio_vec2 direction =
            dio_direction((float)(r2d_wrap_degrees(k * inputs[R2D_YAW], -180) / R2D_DEGREES));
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

static void find_corners(const dio_real2d *model, r2d_state *state)
{
    const r2d_views *views = &model->views;
    double yaw = r2d_wrap_degrees(state->inputs[R2D_YAW], views->yaws[0]),
           pitch = state->inputs[R2D_PITCH];
    int column = 0, row = 0;
    while (column + 1 < views->yaw_count && views->yaws[column + 1] <= yaw) column++;
    while (row + 1 < views->pitch_count && views->pitches[row + 1] <= pitch) row++;
    int columns[2] = {column, (column + 1) % views->yaw_count};
    int rows[2] = {row, row + 1 < views->pitch_count ? row + 1 : row};
    double next_yaw = views->yaws[columns[1]] + (columns[1] ? 0 : 360);
    double across = (yaw - views->yaws[column]) / (next_yaw - views->yaws[column]);
    if (views->cuts[column] > 0) across = across > views->cuts[column];
    state->leading_column = columns[across > 0.5];
    double up = rows[1] == row ? 0
                               : fmax(pitch - views->pitches[row], 0) /
                                     (views->pitches[row + 1] - views->pitches[row]);
    for (int i = 0; i < 4; i++) {
        int view =
            (state->frame * views->pitch_count + rows[i / 2]) * views->yaw_count + columns[i % 2];
        state->corner_depths[i] = views->depths.rows + view * model->parts.count;
        state->corner_weights[i] = (float)((i % 2 ? across : 1 - across) * (i / 2 ? up : 1 - up));
    }
}

void dio_r2d_make_view(const dio_real2d *model, const double *inputs, r2d_view *view)
{
    const r2d_manifold *manifold = &model->manifold;
    set_features(model, inputs, view->features);
    int count = r2d_feature_count(manifold);
    for (int n = 0; n < manifold->rank; n++) {
        double sum = manifold->coefficients ? 0 : view->features[n];
        for (int k = 0; manifold->coefficients && k < count; k++)
            sum += manifold->coefficients[n * count + k] * view->features[k];
        view->latent[n] = (float)sum;
    }
}

const r2d_view *dio_r2d_view_of(const dio_real2d *model, const r2d_state *state, int part,
                                r2d_view *room)
{
    if (part == R2D_NONE || !state->parts[part].turned) return &state->view;
    if (state->parts[part].view < R2D_KEPT_VIEWS)
        return &state->turned_views[state->parts[part].view];
    dio_r2d_make_view(model, state->parts[part].angles, room);
    return room;
}

void dio_r2d_limit_angles(const dio_real2d *model, double angles[2])
{
    const r2d_views *views = &model->views;
    if (views->open) {
        double last = views->yaws[views->last_yaw];
        double first =
            r2d_wrap_degrees(views->yaws[(views->last_yaw + 1) % views->yaw_count], last + 1e-6);
        double yaw = r2d_wrap_degrees(angles[R2D_YAW], last);
        if (yaw < first) angles[R2D_YAW] = yaw - last < first - yaw ? last : first;
    }
    angles[R2D_YAW] = r2d_wrap_degrees(angles[R2D_YAW], 0);
    double limit = model->max_pitch_degrees;
    angles[R2D_PITCH] = fmax(-limit, fmin(angles[R2D_PITCH], limit));
    if (views->pitch_count > 1)
        angles[R2D_PITCH] = fmax(views->pitches[0],
                                 fmin(angles[R2D_PITCH], views->pitches[views->pitch_count - 1]));
}

void dio_r2d_evaluate(const dio_real2d *model, const dio_real2d_pose *pose, r2d_state *state)
{
    /* Rounding to 1e-5 degrees removes the noise that whole turns leave behind. */
    double steps =
        floor(r2d_wrap_degrees(fmod(pose->yaw, 2 * DIO_PI) * R2D_DEGREES, 0) * 1e5 + 0.5);
    state->inputs[R2D_YAW] = steps / 1e5;
    state->inputs[R2D_PITCH] = pose->pitch * R2D_DEGREES;
    dio_r2d_limit_angles(model, state->inputs);
    dio_r2d_read_pose(model, pose, state);
    dio_r2d_make_view(model, state->inputs, &state->view);
    if (!r2d_is_baked(model)) return;
    find_corners(model, state);
    dio_r2d_move_joints(model, pose->springs, state);
}

/* Only the parameters of visible patches are ever computed. */
static void get_parameters(const r2d_manifold *manifold, const r2d_view *view, int first,
                           size_t count, float *restrict out)
{
    memcpy(out, manifold->mean + first, count * sizeof *out);
    for (int n = 0; n < manifold->rank; n++) {
        const float *row = manifold->basis + (size_t)n * manifold->parameters + first;
        for (size_t i = 0; i < count; i++) out[i] += row[i] * view->latent[n];
    }
}

void dio_r2d_get_rig(const dio_real2d *model, const r2d_view *view, int frame, int part, float *rig)
{
    int first = (frame * (int)model->parts.count + part) * R2D_RIG_PARAMETERS;
    get_parameters(&model->manifold, view, first, R2D_RIG_PARAMETERS, rig);
}

static void get_transform(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state,
                          float transform[TRANSFORM_SIZE])
{
    static const float identity[TRANSFORM_SIZE] = {[SCALE_X] = 1, [SCALE_Y] = 1};
    if (patch->transform == R2D_NONE)
        memcpy(transform, identity, sizeof identity);
    else
        get_parameters(&model->manifold, &state->view, patch->transform, TRANSFORM_SIZE, transform);
}

/* How far x is along a side that is 0 at `zero` and 1 at `one`. */
static double ramp(double x, double zero, double one, bool smooth)
{
    if (x >= one) return 1;
    if (x <= zero) return 0;
    double t = (x - zero) / (one - zero);
    return smooth ? t * t * (3 - 2 * t) : t;
}

/* The product of the gates whose input is below `inputs_below`, and that of the angles' alone. */
static inline float pass_gates(const dio_real2d *model, const r2d_patch *patch,
                               const r2d_state *state, r2d_input inputs_below, float *by_angles)
{
    const double *angles = r2d_is_baked(model) ? state->parts[patch->part].angles : state->inputs;
    double weight = patch->frame == state->frame, turned = weight;
    for (uint32_t i = 0; i < patch->gate_count && weight > 0; i++) {
        const r2d_gate *gate = &model->gates.items[patch->first_gate + i];
        if (gate->input >= inputs_below) continue;
        bool is_angle = gate->input < R2D_FIRST_STATE;
        double x = (is_angle ? angles : state->inputs)[gate->input];
        if (gate->input == R2D_YAW) x = r2d_wrap_degrees(x, gate->wrap_from);
        double share = ramp(x, gate->rise[0], gate->rise[1], gate->smooth) *
                       ramp(-x, -gate->fall[1], -gate->fall[0], gate->smooth);
        weight *= share;
        turned *= is_angle ? share : 1;
    }
    *by_angles = (float)turned;
    return (float)weight;
}

float dio_r2d_angle_weight(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state)
{
    float same;
    return pass_gates(model, patch, state, R2D_FIRST_STATE, &same);
}

float dio_r2d_weight(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state)
{
    float own, weight = pass_gates(model, patch, state, R2D_INPUT_COUNT, &own);
    if (weight == 0 || !r2d_is_baked(model)) return weight;
    if (patch->piece) return state->cuts ? (float)(weight >= 0.5F) : weight;
    float cover = own;
    bool leads = true;
    for (int i = 0; i < patch->rival_count; i++) {
        if (~model->sectors[patch->rivals[i]] & state->parts[patch->part].sectors) continue;
        const r2d_patch *rival = &model->patches.items[patch->rivals[i]];
        float other = dio_r2d_angle_weight(model, rival, state);
        leads &= other < own || (other == own && patch->view < rival->view);
        cover += other;
    }
    if (state->cuts) return leads && 2 * weight >= own && 2 * cover >= R2D_FULL_COVER;
    return weight / DIO_MAX(cover, R2D_FULL_COVER);
}

float dio_r2d_depth(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state)
{
    float lift = r2d_is_baked(model) ? r2d_part_depth(state, patch->part) : 0;
    if (patch->lift != R2D_NONE)
        get_parameters(&model->manifold, &state->view, patch->lift, 1, &lift);
    if (patch->piece) {
        bool leads = patch->view % model->views.yaw_count == state->leading_column;
        lift += (float)(patch->piece + leads * R2D_MAX_PIECES) * PIECE_DEPTH;
    }
    return patch->depth + lift;
}

float dio_r2d_lingering(const r2d_state *state, int far_part, int near_part)
{
    float against = 0, all = 0;
    for (int i = 0; i < 4; i++) {
        const float *depths = state->corner_depths[i];
        float vote = state->corner_weights[i] * (depths[far_part] - depths[near_part]);
        against += DIO_MAX(vote, 0);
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
        const uint32_t *corner = model->triangles.items[patch->first_triangle + i].vertex;
        double nominal = model->facets.items[patch->first_facet + i].rest_area * area_scale;
        double area = r2d_cross(vertices[corner[0]], vertices[corner[1]], vertices[corner[2]]);
        folded |= fabs(nominal) >= 1e-9 && area * nominal < LEAST_AREA * nominal * nominal;
    }
    return folded;
}

/* In four sums, as one would wait for each addition. */
static float dot(const float *coefficients, const double *features, int count)
{
    double sums[4] = {0};
    int k = 0;
    for (; k + 4 <= count; k += 4)
        for (int i = 0; i < 4; i++) sums[i] += coefficients[k + i] * features[k + i];
    for (; k < count; k++) sums[0] += coefficients[k] * features[k];
    return (float)(sums[0] + sums[2] + (sums[1] + sums[3]));
}

void dio_r2d_add_modes(const dio_real2d *model, const r2d_patch *patch, const r2d_view *view,
                       uint32_t first, size_t count, dio_vec2 *restrict vertices)
{
    typedef float two_vertices __attribute__((vector_size(16), aligned(4), may_alias));
    const int features = r2d_feature_count(&model->manifold);
    const size_t rank = patch->motion.rank, stride = patch->vertex_count;
    const float *coefficients = model->coefficients.items + patch->motion.first_coefficient;
    const dio_vec2 *rest = model->vertices.items + patch->first_vertex + first;
    const dio_vec2 *modes = model->modes.items + patch->motion.first_mode + first;
    float amounts[R2D_MAX_MODES];
    for (size_t n = 0; n < rank; n++)
        amounts[n] = dot(coefficients + n * features, view->features, features);
    for (size_t i = 0; i + 2 <= count; i += 2) {
        two_vertices sum = *(const two_vertices *)&rest[i];
        for (size_t n = 0; n < rank; n++)
            sum += *(const two_vertices *)&modes[n * stride + i] * amounts[n];
        *(two_vertices *)&vertices[i] = sum;
    }
    if (count % 2 == 0) return;
    dio_vec2 last = rest[count - 1];
    for (size_t n = 0; n < rank; n++)
        last = dio_vec2_along(last, modes[n * stride + count - 1], amounts[n]);
    vertices[count - 1] = last;
}

static r2d_affine squash_map(const r2d_patch *patch, const r2d_state *state,
                             const dio_vec2 *vertices)
{
    const r2d_squash *squash = &patch->squash;
    float amount =
        squash->input == R2D_YAW ? 0 : fabsf((float)state->inputs[squash->input] - squash->rest);
    if (amount == 0 || patch->vertex_count == 0) return R2D_IDENTITY;
    dio_vec2 low = *vertices, high = *vertices;
    for (uint32_t i = 1; i < patch->vertex_count; i++) {
        low = (dio_vec2){fminf(low.x, vertices[i].x), fminf(low.y, vertices[i].y)};
        high = (dio_vec2){fmaxf(high.x, vertices[i].x), fmaxf(high.y, vertices[i].y)};
    }
    r2d_affine map = {{1 + (squash->scale.x - 1) * amount, 0},
                      {0, 1 + (squash->scale.y - 1) * amount},
                      {squash->shift.x * amount, squash->shift.y * amount}};
    return r2d_about(map, (dio_vec2){(low.x + high.x) / 2, (low.y + high.y) / 2});
}

/* The smaller levels' meshes were checked when they were made, and a spring cannot fold one. */
static bool place_baked(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state,
                        double zoom, dio_vec2 *vertices)
{
    r2d_view room;
    uint32_t count = patch->vertex_count;
    dio_r2d_add_modes(model, patch, dio_r2d_view_of(model, state, patch->part, &room), 0, count,
                      vertices);
    float unit = (float)(model->unit * zoom);
    dio_vec2 origin = {(float)(model->origin[0] * zoom), (float)(model->origin[1] * zoom)};
    r2d_affine map = dio_r2d_carry(model, state, patch->part, squash_map(patch, state, vertices));
    if (state->flexes) {
        if (!model->level && folds(model, patch, vertices, 1)) return false;
        for (uint32_t i = 0; i < count; i++) vertices[i] = r2d_apply(map, vertices[i]);
        dio_r2d_flex(model, state, patch->part, vertices, count);
        map = R2D_IDENTITY;
    }
    map = r2d_then(map, (r2d_affine){{unit, 0}, {0, unit}, origin});
    bool near = true;
    for (uint32_t i = 0; i < count; i++) {
        vertices[i] = r2d_apply(map, vertices[i]);
        near &= (fabsf(vertices[i].x) <= DIO_MAX_COORDINATE) &
                (fabsf(vertices[i].y) <= DIO_MAX_COORDINATE);
    }
    return near &&
           (model->level || state->flexes ||
            !folds(model, patch, vertices, r2d_cross((dio_vec2){0, 0}, map.across, map.down)));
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
        get_parameters(&model->manifold, &state->view, patch->offsets, 2 * patch->point_count,
                       (float *)points);

    double unit = model->unit * zoom;
    dio_vec2 turn = dio_direction(t[ANGLE]);
    for (uint32_t i = 0; i < patch->point_count; i++) {
        dio_vec2 rest = model->points.items[patch->first_point + i];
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
    const uint32_t *point = model->bindings.items[patch->first_binding + vertex].point;
    const float *weight = model->weights.items[patch->first_binding + vertex].of;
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
    if (!dio_real2d_check_pose(character, pose, err)) return false;
    r2d_state state;
    dio_r2d_evaluate(character, pose, &state);
    for (uint32_t i = 0; i < character->patches.count; i++) {
        const r2d_patch *patch = &character->patches.items[i];
        float t[TRANSFORM_SIZE];
        get_transform(character, patch, &state, t);
        patches[i] = (dio_real2d_patch){
            .id = patch->id,
            .ring = patch->ring,
            .gate = dio_r2d_angle_weight(character, patch, &state),
            .weight = dio_r2d_weight(character, patch, &state),
            .depth = dio_r2d_depth(character, patch, &state),
            .shift = {t[SHIFT_X], t[SHIFT_Y]},
            .scale = {t[SCALE_X], t[SCALE_Y]},
            .angle = t[ANGLE],
        };
        memcpy(patches[i].rect, patch->rect, sizeof patch->rect);
    }
    return true;
}
