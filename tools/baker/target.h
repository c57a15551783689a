/* A picture of what is expected halfway between two views, and the two unbroken warps that fit
 * their drawings to it. */
#ifndef BAKER_TARGET_H
#define BAKER_TARGET_H

#include "baker/halfway.h"

typedef struct bake_target {
    const bake_pair *pair;
    bake_sketch sketch, drawings[2]; /* all on one lattice */
    bake_field fields[2];            /* from the target to each drawing */
    bake_pin *pins;                  /* likewise, [side][pin]; NULL until the first fit */
    float least_area;                /* as in bake_level */
    dio_arena *arena;                /* it has all of these, and fails if memory runs out */
} bake_target;

/* It reaches from one place on the canvas to another. The picture is blank, the fields zero. */
bake_target bake_new_target(const bake_pair *pair, dio_vec2 low, dio_vec2 high, float spacing,
                            dio_arena *arena);
void bake_fit_target(bake_target *self, const bake_stiffness *stiffness, int steps);
/* Brings the picture nearer, by a share, to what the two drawings have been able to make of it. */
void bake_repaint_target(const bake_target *self, float share);
/* It has no places if the target's arena has failed. */
bake_morph bake_morph_of_target(const bake_target *self, dio_arena *arena);

#endif
