/* A match between two neighbouring drawings: a grid whose nodes have a place in each of them, and
 * one halfway between. Every method of matching gives one. */
#ifndef BAKER_MORPH_H
#define BAKER_MORPH_H

#include "baker/picture.h"

/* Two points that the artist says are the same. */
typedef struct bake_pin {
    dio_vec2 at[2];
} bake_pin;

/* What is to be matched. Places are on the canvas, and angles in degrees. */
typedef struct bake_pair {
    const bake_sketch *sketches[2];
    bool tilts;      /* the views differ in pitch, not in yaw */
    double span;     /* from the first view to the second; 0 for two moments of one view */
    double pitch;    /* of the camera, in the first */
    dio_vec2 middle; /* what the character turns about */
    const bake_pin *pins;
    int pin_count;
} bake_pair;

enum { BAKE_FIRST, BAKE_SECOND, BAKE_HALFWAY, BAKE_PLACES };

typedef struct bake_morph {
    int columns, rows;
    dio_vec2 *places[BAKE_PLACES]; /* NULL if memory ran out */
    /* Otherwise the halfway places are mere means, and the views beyond must tell how the paths
     * bow. */
    bool bowed;

    /* Set by bake_judge, with both drawings taken halfway: */
    float difference; /* the mean between their pixels */
    float ghosting;   /* the share of their detail that a cross-fade would show twice */
    float strains[2]; /* how much each drawing is pulled out of shape; 0 is not at all */
    float veil;       /* the share of their area that it would leave half transparent */
} bake_morph;

bake_morph bake_new_morph(dio_arena *arena, int columns, int rows);
/* Returns it with its marks. The arena fails if the morph has no places or memory runs out. */
bake_morph bake_judge(const bake_pair *pair, bake_morph morph, dio_arena *arena);
/* Fills in, for each point of a sketch, the shift from one of the morph's places to another. False
 * if memory ran out. */
bool bake_paint_shifts(const bake_morph *morph, int from, int to, const bake_sketch *sketch,
                       dio_vec2 *shifts);
/* A sketch of the drawing on one side, as it is halfway, on the lattice of `onto`. */
void bake_draw_halfway(const bake_morph *morph, int side, const bake_sketch *drawing,
                       const bake_sketch *onto);
/* Where a point of one of the morph's places is in another. */
dio_vec2 bake_follow(const bake_morph *morph, int from, int to, dio_vec2 point);
/* Whether each end of each pin leads to the other, as it does unless the morph folds there. */
bool bake_keeps_pins(const bake_pair *pair, const bake_morph *morph);

#endif
