/* Shares the ink of a few views among the paths on which it may go round. */
#ifndef BAKER_PATHS_H
#define BAKER_PATHS_H

#include "baker/sweep.h"

enum { BAKE_MOST_WITNESSES = 4 };

/* The views that are asked about one angle: two neighbours, and then the one before and the one
 * after those, if they exist. */
typedef struct bake_witnesses {
    const bake_sketch *sketches[BAKE_MOST_WITNESSES];
    double yaws[BAKE_MOST_WITNESSES]; /* from that angle */
    int count;
    bake_orbit orbit;
    bool exact; /* they are renders of one model, so their outlines bear a close look */
} bake_witnesses;

/* A witness, shrunk to the paths' spacing. */
typedef struct bake_path_view {
    bake_sketch sketch;
    dio_vec2 turn;
    int width, count; /* of its points */
    /* For each point: */
    float *ink;     /* the most is about 1 */
    float *carried; /* by the paths through it, as bake_add_up_paths last found */
    shade *tones;
    float total; /* of the ink */
    int *points; /* for each path, the one that it meets */
} bake_path_view;

typedef struct bake_paths {
    const bake_witnesses *witnesses;
    bake_path_view views[BAKE_MOST_WITNESSES];
    /* The picture at the angle in question, which is left blank. As many paths begin at each of
     * its points as it is wide, with speeds that fall by its spacing, evenly about 0. */
    bake_sketch sketch;
    int width, point_count;
    int count; /* of the paths that meet ink in both neighbours */
    /* For each of those: */
    int *numbers; /* point * width + the number of the speed; ascending */
    float *loads; /* the ink that it carries, on no particular scale */
    float *likeness;
    dio_arena *arena;
} bake_paths;

/* Of no use if the arena fails. */
bake_paths bake_find_paths(const bake_witnesses *witnesses, dio_arena *arena);
/* Where the path with this number is in a view, and its speed there. */
dio_vec2 bake_follow_path(const bake_paths *self, const bake_path_view *in, int number,
                          float *speed);
/* Sets what is carried through each point of a view, on the scale of its ink. */
void bake_add_up_paths(const bake_paths *self, const bake_path_view *in);

#endif
