/* What the names of groups and layers say. Letter case and spacing do not matter. */
#ifndef BAKER_LABELS_H
#define BAKER_LABELS_H

#include "real2d/model.h"

typedef enum bake_state { BAKE_PLAIN, BAKE_BLINK, BAKE_MOUTH, BAKE_STATES } bake_state;

/* A name that is not given is "". */
typedef struct bake_label {
    r2d_name part, clip, joint, expression, mark;
    bake_state state;
    r2d_blend blend;
    bool pupil, pivot;
} bake_label;

/* Whether a name is meant as a view's, rightly written or not. */
bool bake_names_a_view(const char *name);
/* "yaw 30 pitch -15". The yaw comes out in [0, 360). */
bool bake_read_view_name(const char *name, double *yaw, double *pitch, dio_error *err);
/* "eye.L [clip head] [blink]" */
bool bake_read_label(const char *name, bake_label *label, dio_error *err);

bool bake_same_name(const r2d_name *a, const r2d_name *b);
/* 'L' or 'R' for a name that ends in .L or .R, or else 0. */
char bake_side_of(const r2d_name *name);
/* Exchanges .L and .R in each of its names. */
void bake_mirror_label(bake_label *label);

#endif
