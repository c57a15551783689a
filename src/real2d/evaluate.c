#include "real2d/evaluate.h"

#include <diorama/draw.h>
#include <diorama/math.h>

#include <math.h>
#include <string.h>

#define DEGREES (180 / DIO_PI)
#define PITCH_SLACK_DEGREES 1e-4 /* for a limit that went through a float */
#define LEAST_AREA 0.05          /* of what a triangle should have */

enum { SHIFT_X, SHIFT_Y, SCALE_X, SCALE_Y, ANGLE, TRANSFORM_SIZE };

bool dio_r2d_check_pose(const dio_real2d *model, const dio_real2d_pose *pose, dio_error *err)
{
    const char *wrong = !isfinite(pose->yaw)     ? "yaw"
                        : !isfinite(pose->pitch) ? "pitch"
                        : !isfinite(pose->blink) ? "blink"
                        : !isfinite(pose->mouth) ? "mouth"
                                                 : NULL;
    if (wrong) return dio_fail(err, NULL, 0, "%s is not a finite number", wrong);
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
    return degrees - 360 * floor((degrees - from) / 360);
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

void dio_r2d_evaluate(const dio_real2d *model, const dio_real2d_pose *pose, r2d_state *state)
{
    /* Rounding to 1e-5 degrees removes the noise that whole turns leave behind. */
    double steps = floor(wrap_degrees(fmod(pose->yaw, 2 * DIO_PI) * DEGREES, 0) * 1e5 + 0.5);
    double limit = model->max_pitch_degrees;
    state->inputs[R2D_YAW] = wrap_degrees(steps / 1e5, 0);
    state->inputs[R2D_PITCH] = fmax(-limit, fmin(pose->pitch * DEGREES, limit));
    state->inputs[R2D_BLINK] = dio_clamp(pose->blink, 0, 1);
    state->inputs[R2D_MOUTH] = dio_clamp(pose->mouth, 0, 1);

    double features[R2D_MAX_FEATURES] = {0};
    dio_r2d_features(model, state->inputs, features);
    int count = r2d_feature_count(&model->manifold);
    for (int n = 0; n < model->manifold.rank; n++) {
        double sum = 0;
        for (int k = 0; k < count; k++)
            sum += model->manifold.coefficients[n * count + k] * features[k];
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
    return pass_gates(model, patch, inputs, R2D_INPUT_COUNT);
}

float dio_r2d_depth(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state)
{
    float lift = 0;
    if (patch->lift != R2D_NONE) get_parameters(&model->manifold, state, patch->lift, 1, &lift);
    return patch->depth + lift;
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

bool dio_r2d_place(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state,
                   double zoom, dio_vec2 *points, dio_vec2 *vertices)
{
    float t[TRANSFORM_SIZE];
    get_transform(model, patch, state, t);
    if (!(t[SCALE_X] > 0 && t[SCALE_Y] > 0)) return false;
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
    for (uint32_t i = 0; i < patch->vertex_count; i++) {
        const uint32_t *point = model->bindings.rows[patch->first_binding + i].point;
        const float *weight = model->weights.rows[patch->first_binding + i].of;
        dio_vec2 a = points[point[0]], b = points[point[1]], c = points[point[2]];
        dio_vec2 at = {a.x * weight[0] + b.x * weight[1] + c.x * weight[2],
                       a.y * weight[0] + b.y * weight[1] + c.y * weight[2]};
        if (!(fabsf(at.x) <= DIO_MAX_COORDINATE && fabsf(at.y) <= DIO_MAX_COORDINATE)) return false;
        vertices[i] = at;
    }
    return !folds(model, patch, vertices, unit * unit * t[SCALE_X] * t[SCALE_Y]);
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
