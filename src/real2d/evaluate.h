/* From a pose to each patch's weight, depth and vertices. Nothing here allocates. */
#ifndef DIO_REAL2D_EVALUATE_H
#define DIO_REAL2D_EVALUATE_H

#include "real2d/affine.h"
#include "real2d/model.h"

#define R2D_DEGREES (180 / DIO_PI)

/* What follows from a yaw and a pitch. */
typedef struct r2d_view {
    double features[R2D_MAX_FEATURES];
    float latent[R2D_MAX_RANK]; /* coefficients * features */
} r2d_view;

/* One part of a baked character in a pose. */
typedef struct r2d_part_state {
    float bend[R2D_CHANNELS], swing; /* as the pose asks */
    dio_color tint;
    int spring; /* the number of the spring that flexes it, or R2D_NONE */

    double angles[2]; /* the yaw and pitch from which it is seen */
    uint64_t sectors; /* their r2d_sector_bits */
    bool turned;      /* they are not the body's */
    int view;         /* if so, its place in turned_views, or a number beyond those */
    bool moves;       /* `glance` and then `step` take it to where its parent carries it */
    dio_vec2 glance;
    r2d_affine step;
} r2d_part_state;

/* A spring moves each vertex by its sway, times the square of how far out that is. */
typedef struct r2d_flex {
    dio_vec2 pivot, sway;
} r2d_flex;

enum { R2D_KEPT_VIEWS = 10 };

typedef struct r2d_state {
    double inputs[R2D_INPUT_COUNT];
    r2d_view view;

    /* Of a baked character only: */
    int frame;
    bool cuts; /* one view of each part shows at a time */
    bool flexes;
    dio_vec2 gaze;
    r2d_part_state parts[R2D_MAX_RIGS];
    r2d_view turned_views[R2D_KEPT_VIEWS];
    r2d_flex flex[R2D_MAX_SPRINGS];
    const float *corner_depths[4]; /* of each part, in the views around the pose */
    float corner_weights[4];
    int leading_column; /* of the yaws: the nearest, or the one that has been cut to */
} r2d_state;

/* The pose has been checked. */
void dio_r2d_evaluate(const dio_real2d *model, const dio_real2d_pose *pose, r2d_state *state);
/* Its two steps after the angles: pose.c and joints.c. */
void dio_r2d_read_pose(const dio_real2d *model, const dio_real2d_pose *pose, r2d_state *state);
void dio_r2d_move_joints(const dio_real2d *model, const dio_real2d_spring *springs,
                         r2d_state *state);
/* The number of a name or of a part, or R2D_NONE. */
int dio_r2d_find_name(const dio_real2d *model, const char *(*name_of)(const dio_real2d *, int),
                      const char *name);
int dio_r2d_find_part(const dio_real2d *model, const char *name);
/* Fails with "there is no WHAT "name"; this character has ...". */
bool dio_r2d_no_such_name(const dio_real2d *model, const char *what, const char *name,
                          const char *(*name_of)(const dio_real2d *, int), dio_error *err);
float dio_r2d_track_at(const r2d_clip *clip, const r2d_track *track, float frame);

static inline double r2d_wrap_degrees(double degrees, double from)
{
    /* Every patch asks, nearly always within a turn, and floor can be a call. */
    double past = degrees - from;
    if (past >= -360 && past < 720) return degrees + 360 * ((past < 0) - (past >= 360));
    return degrees - 360 * floor(past / 360);
}

/* Only the parameters of visible patches are ever computed. */
void dio_r2d_get_parameters(const r2d_manifold *manifold, const r2d_view *view, int first,
                            size_t count, float *restrict out);

enum { R2D_SHIFT_X, R2D_SHIFT_Y, R2D_SCALE_X, R2D_SCALE_Y, R2D_ANGLE, R2D_TRANSFORM_SIZE };
void dio_r2d_get_transform(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state,
                           float transform[R2D_TRANSFORM_SIZE]);

/* Brings a yaw and a pitch into the range that the character was drawn in. */
void dio_r2d_limit_angles(const dio_real2d *model, double angles[2]);
/* A baked character reads only the yaw and pitch of the inputs. */
void dio_r2d_make_view(const dio_real2d *model, const double *inputs, r2d_view *view);
/* A part's R2D_RIG_PARAMETERS in a drawn frame. */
void dio_r2d_get_rig(const dio_real2d *model, const r2d_view *view, int frame, int part,
                     float *rig);
/* The view from which a part is seen: the body's, or one that is made in `room`. */
const r2d_view *dio_r2d_view_of(const dio_real2d *model, const r2d_state *state, int part,
                                r2d_view *room);
/* Adds to a map the gaze, swings and bends of a part and of those that carry it. */
r2d_affine dio_r2d_carry(const dio_real2d *model, const r2d_state *state, int part, r2d_affine map);
/* Moves carried vertices by the springs of the part and of those that carry it. */
void dio_r2d_flex(const dio_real2d *model, const r2d_state *state, int part, dio_vec2 *vertices,
                  size_t count);
/* Some of a baked patch's vertices as it is seen from a view, before anything else moves them. */
void dio_r2d_add_modes(const dio_real2d *model, const r2d_patch *patch, const r2d_view *view,
                       uint32_t first, size_t count, dio_vec2 *restrict vertices);

/* The product of the patch's gates; for a baked one, see R2D_FULL_COVER too. */
float dio_r2d_weight(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state);
/* The same with the gates of the angles alone, and nothing made up for. */
float dio_r2d_angle_weight(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state);
float dio_r2d_depth(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state);

static inline float r2d_part_depth(const r2d_state *state, int part)
{
    float depth = 0;
    for (int i = 0; i < 4; i++) depth += state->corner_weights[i] * state->corner_depths[i][part];
    return depth;
}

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
