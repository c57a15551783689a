#include "baker/unfold.h"

#include <string.h>

/* Shares of a triangle's area at rest. The runtime rejects a mesh at 0.05, and the rest is a margin
 * for the angles between the poses. */
#define LEAST_AREA 0.1F
#define AIMED_AREA 0.16F
#define STIFFENING                                                                                 \
    0.85F /* of the deformation, kept when pushing the vertices has not been enough */

enum { MOST_SWEEPS = 300 };

typedef struct unfolder {
    bake_mesh *mesh;
    const float *poses;
    int pose_count;
    int *moved; /* for each vertex, the last sweep in which it was */
} unfolder;

/* Returns whether the triangle had to be pushed open in this pose. */
static bool open_up(const bake_mesh *mesh, const uint32_t corner[3], const dio_vec2 rest[3],
                    const float *pose, float scale)
{
    dio_vec2 at[3], slopes[3];
    float size = 0, stiffness = 0, give[3];
    for (int i = 0; i < 3; i++) {
        at[i] = rest[i];
        for (int n = 0; n < mesh->rank; n++)
            at[i] = plus_times(at[i], mesh->modes[corner[i] * mesh->rank + n], pose[n]);
    }
    float whole = cross(minus(rest[1], rest[0]), minus(rest[2], rest[0])) * scale,
          area = cross(minus(at[1], at[0]), minus(at[2], at[0]));
    if (area >= LEAST_AREA * whole) return false;
    for (int n = 0; n < mesh->rank; n++) size += pose[n] * pose[n];
    for (int i = 0; i < 3; i++) {
        slopes[i] = area_slope(at[(i + 1) % 3], at[(i + 2) % 3]);
        give[i] = 1 / mesh->masses[corner[i]];
        stiffness += give[i] * dot(slopes[i], slopes[i]);
    }
    float push = 1.3F * (AIMED_AREA * whole - area) / (stiffness * size + 1e-9F);
    for (int i = 0; i < 3; i++)
        for (int n = 0; n < mesh->rank; n++) {
            dio_vec2 *mode = &mesh->modes[corner[i] * mesh->rank + n];
            *mode = plus_times(*mode, slopes[i], push * give[i] * pose[n]);
        }
    return true;
}

/* The area is a quadratic in the pose, which is cheap to test for all poses at once. */
static bool sweep_once(const unfolder *self, int sweep)
{
    const bake_mesh *mesh = self->mesh;
    bool pushed = false;
    for (int n = 0; n < mesh->triangle_count; n++) {
        const uint32_t *corner = mesh->triangles[n].vertex;
        if (self->moved[corner[0]] < sweep - 1 && self->moved[corner[1]] < sweep - 1 &&
            self->moved[corner[2]] < sweep - 1)
            continue;
        dio_vec2 rest[3];
        for (int i = 0; i < 3; i++) rest[i] = bake_vertex_position(mesh, corner[i]);
        /* A blank triangle is never drawn; it only keeps the inked ones from crossing. */
        float scale = mesh->inked[n] ? 1 : 0.2F;
        for (int pose = 0; pose < self->pose_count; pose++) {
            if (!open_up(mesh, corner, rest, self->poses + pose * mesh->rank, scale)) continue;
            for (int i = 0; i < 3; i++) self->moved[corner[i]] = sweep;
            pushed = true;
        }
    }
    return pushed;
}

/* Brings each mode nearer to a plain shift, which cannot fold. */
static void stiffen(const bake_mesh *mesh, dio_vec2 *modes)
{
    for (int n = 0; n < mesh->rank; n++) {
        dio_vec2 mean = {0};
        float mass = 0;
        for (int v = 0; v < mesh->vertex_count; v++) {
            mean = plus_times(mean, modes[v * mesh->rank + n], mesh->masses[v]);
            mass += mesh->masses[v];
        }
        for (int v = 0; v < mesh->vertex_count; v++)
            modes[v * mesh->rank + n] =
                between(times(mean, 1 / mass), modes[v * mesh->rank + n], STIFFENING);
    }
}

bool bake_unfold(bake_mesh *mesh, const float *poses, int pose_count, bake_heap *heap)
{
    size_t count = (size_t)mesh->vertex_count * mesh->rank;
    unfolder self = {mesh, poses, pose_count, BAKE_TAKE(heap, mesh->vertex_count, int)};
    dio_vec2 *wanted = BAKE_TAKE(heap, count, dio_vec2);
    if (heap->failed) return false;
    memcpy(wanted, mesh->modes, count * sizeof *wanted);
    for (;;) {
        memset(self.moved, 0, mesh->vertex_count * sizeof *self.moved);
        for (int sweep = 0; sweep < MOST_SWEEPS; sweep++)
            if (!sweep_once(&self, sweep)) return true;
        stiffen(mesh, wanted);
        memcpy(mesh->modes, wanted, count * sizeof *wanted);
    }
}
