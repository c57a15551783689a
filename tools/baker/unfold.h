/* Keeps a moving mesh from folding. */
#ifndef BAKER_UNFOLD_H
#define BAKER_UNFOLD_H

#include "baker/meetings.h"

enum { BAKE_POSE_STRIDE = 4 };

/* A grid over the angles at which a mesh shows. Each side is 1 more than a multiple of the stride:
 * most triangles need be tried only at every few poses. */
typedef struct bake_poses {
    int columns, rows;
    float *amounts; /* [row][column][mode] */
} bake_poses;

/* Changes the mesh's modes, as little as it can, until in every pose each triangle keeps its
 * winding and a safe share of its area. Meetings are kept, except those that stand in the way of
 * that. False if the arena fails. */
bool bake_unfold(bake_mesh *mesh, const bake_poses *poses, const bake_meetings *meetings,
                 dio_arena *arena);
/* Brings each of a mesh's modes nearer to a plain shift, which cannot fold. */
void bake_stiffen(const bake_mesh *mesh, dio_vec2 *modes);

#endif
