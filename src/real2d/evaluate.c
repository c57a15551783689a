/* From a pose to the state of each part, and to the weight and depth of each patch. */
#include "real2d/evaluate.h"

#include <diorama/math.h>

#include <math.h>
#include <string.h>

#define PIECE_DEPTH (1.0F / 4096) /* far less than lies between two parts */
/* Half the share of the way between two views in which parts change places. */
#define HANDOVER 0.1F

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

void dio_r2d_get_parameters(const r2d_manifold *manifold, const r2d_view *view, int first,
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
    dio_r2d_get_parameters(&model->manifold, view, first, R2D_RIG_PARAMETERS, rig);
}

void dio_r2d_get_transform(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state,
                           float transform[R2D_TRANSFORM_SIZE])
{
    static const float identity[R2D_TRANSFORM_SIZE] = {[R2D_SCALE_X] = 1, [R2D_SCALE_Y] = 1};
    if (patch->transform == R2D_NONE)
        memcpy(transform, identity, sizeof identity);
    else
        dio_r2d_get_parameters(&model->manifold, &state->view, patch->transform, R2D_TRANSFORM_SIZE,
                               transform);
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
        dio_r2d_get_parameters(&model->manifold, &state->view, patch->lift, 1, &lift);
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

bool dio_real2d_get_patches(const dio_real2d *character, const dio_real2d_pose *pose,
                            dio_real2d_patch *patches, dio_error *err)
{
    if (!dio_real2d_check_pose(character, pose, err)) return false;
    r2d_state state;
    dio_r2d_evaluate(character, pose, &state);
    for (uint32_t i = 0; i < character->patches.count; i++) {
        const r2d_patch *patch = &character->patches.items[i];
        float t[R2D_TRANSFORM_SIZE];
        dio_r2d_get_transform(character, patch, &state, t);
        patches[i] = (dio_real2d_patch){
            .id = patch->id,
            .ring = patch->ring,
            .gate = dio_r2d_angle_weight(character, patch, &state),
            .weight = dio_r2d_weight(character, patch, &state),
            .depth = dio_r2d_depth(character, patch, &state),
            .shift = {t[R2D_SHIFT_X], t[R2D_SHIFT_Y]},
            .scale = {t[R2D_SCALE_X], t[R2D_SCALE_Y]},
            .angle = t[R2D_ANGLE],
        };
        memcpy(patches[i].rect, patch->rect, sizeof patch->rect);
    }
    return true;
}
