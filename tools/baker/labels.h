/* What the names of groups and layers say. Letter case and spacing do not matter. */
#ifndef BAKER_LABELS_H
#define BAKER_LABELS_H

#include "real2d/model.h"

#include <math.h>

#define BAKE_SAME_ANGLE 0.01 /* degrees */

static inline bool bake_same_yaw(double a, double b)
{
    return fabs(remainder(a - b, 360)) < BAKE_SAME_ANGLE;
}

/* Into [0, 360), to a thousandth of a degree. */
static inline double bake_wrap_yaw(double yaw)
{
    return bake_same_yaw(yaw, 0) ? 0 : round((yaw - 360 * floor(yaw / 360)) * 1e3) / 1e3;
}

typedef enum bake_state { BAKE_PLAIN, BAKE_BLINK, BAKE_MOUTH, BAKE_STATES } bake_state;

/* A name that is not given is "". */
typedef struct bake_label {
    r2d_name part, clip, joint, expression, mark;
    bake_state state;
    r2d_blend blend;
    bool pupil, pivot;
    bool shadow; /* cast on the ground, judging by its pixels; no name says so */
    bool skin;   /* its expression is a skin */
} bake_label;

/* Whether a name is meant as a view's, rightly written or not. */
bool bake_names_a_view(const char *name);
/* "yaw 30 pitch -15". The yaw comes out in [0, 360). */
bool bake_read_view_name(const char *name, double *yaw, double *pitch, dio_error *err);
/* "eye.L [clip head] [blink]" */
bool bake_read_label(const char *name, bake_label *label, dio_error *err);

/* Tidies the spaces of a name. `what` says in errors whose it is: "the part". */
bool bake_set_name(r2d_name *name, const char *given, const char *what, dio_error *err);
bool bake_same_name(const r2d_name *a, const r2d_name *b);
/* 'L' or 'R' for a name that ends in .L or .R, or else 0. */
char bake_side_of(const r2d_name *name);
/* Exchanges .L and .R in each of its names. */
void bake_mirror_label(bake_label *label);

#endif
