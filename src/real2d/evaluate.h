/* From a pose to each patch's weight, depth and vertices. Nothing here allocates. */
#ifndef DIO_REAL2D_EVALUATE_H
#define DIO_REAL2D_EVALUATE_H

#include "real2d/model.h"

typedef struct r2d_state {
    double inputs[R2D_INPUT_COUNT];
    double features[R2D_MAX_FEATURES];
    float latent[R2D_MAX_RANK]; /* coefficients * features */

    /* Of a baked character only: */
    dio_vec2 gaze;
    float swings[R2D_MAX_RIGS];    /* radians, for each part */
    const float *corner_depths[4]; /* of each part, in the views around the pose */
    float corner_weights[4];
} r2d_state;

/* Fails on a number that is not finite, or a pitch or name that the character does not have. */
bool dio_r2d_check_pose(const dio_real2d *model, const dio_real2d_pose *pose, dio_error *err);
/* The pose has been checked. */
void dio_r2d_evaluate(const dio_real2d *model, const dio_real2d_pose *pose, r2d_state *state);
/* Fills in r2d_feature_count(&model->manifold) features. */
void dio_r2d_features(const dio_real2d *model, const double *inputs, double *features);

/* The product of the patch's gates; for a baked one, see R2D_FULL_COVER too. */
float dio_r2d_weight(const dio_real2d *model, const r2d_patch *patch, const double *inputs);
float dio_r2d_depth(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state);

/* How much a part of a baked character still shows over a nearer one: up to 0.5 where the two
 * change places, and 0 elsewhere. */
float dio_r2d_lingering(const r2d_state *state, int far_part, int near_part);

/* Puts the patch's vertices in pixels of a picture `zoom` times the canvas. `points` is room for
 * its cage. False if the patch is rejected: it folds over, collapses, or is flung far away. */
bool dio_r2d_place(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state,
                   double zoom, dio_vec2 *points, dio_vec2 *vertices);
/* The same for a patch that is a rectangle, but only the corners of its halves are put. */
bool dio_r2d_place_corners(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state,
                           double zoom, dio_vec2 *points, dio_vec2 *vertices);

#endif
