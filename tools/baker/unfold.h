/* Keeps a moving mesh from folding. */
#ifndef BAKER_UNFOLD_H
#define BAKER_UNFOLD_H

#include "baker/mesh.h"

/* Changes the mesh's modes, as little as it can, until in every pose each triangle keeps its
 * winding and a safe share of its area. A pose is the amount of each mode. False if the heap fails.
 */
bool bake_unfold(bake_mesh *mesh, const float *poses, int pose_count, bake_heap *heap);

#endif
