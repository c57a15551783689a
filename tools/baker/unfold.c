#include "baker/unfold.h"

#include <float.h>
#include <string.h>

/* Shares of a triangle's area at rest. The runtime rejects a mesh at 0.05, and the rest is a margin
 * for the angles between the poses. */
#define LEAST_AREA 0.07F
#define AIMED_AREA 0.12F
#define STIFFENING                                                                                 \
    0.85F /* of the deformation, kept when pushing the vertices has not been enough */

enum { MOST_SWEEPS = 600 };

typedef struct unfolder {
    bake_mesh *mesh;
    const bake_poses *poses;
    float *areas; /* of one triangle, over the coarse grid */
    int *moved;   /* for each vertex, the last sweep in which it was */
} unfolder;

/* Returns whether the triangle had to be pushed open in this pose. */
static bool open_up(const bake_mesh *mesh, const uint32_t corner[3], const dio_vec2 rest[3],
                    const float *pose, float whole)
{
    dio_vec2 at[3], slopes[3];
    float size = 0, stiffness = 0, give[3];
    for (int i = 0; i < 3; i++) {
        at[i] = rest[i];
        for (int n = 0; n < mesh->rank; n++)
            at[i] = plus_times(at[i], mesh->modes[corner[i] * mesh->rank + n], pose[n]);
    }
    float area = cross(minus(at[1], at[0]), minus(at[2], at[0]));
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

/* Whether a triangle is too small at a pose of the coarse grid, or its area curves enough to be so
 * in between. */
static bool is_at_risk(const unfolder *self, const uint32_t corner[3], const dio_vec2 rest[3],
                       float least)
{
    const bake_mesh *mesh = self->mesh;
    int rank = mesh->rank, columns = self->poses->columns / BAKE_POSE_STRIDE + 1,
        rows = self->poses->rows / BAKE_POSE_STRIDE + 1;
    shade sides[R2D_MAX_MODES];
    for (int n = 0; n < rank; n++) {
        const dio_vec2 *mode = mesh->modes + n, a = mode[corner[0] * rank],
                       b = mode[corner[1] * rank], c = mode[corner[2] * rank];
        sides[n] = (shade){b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y};
    }
    const shade resting = {rest[1].x - rest[0].x, rest[1].y - rest[0].y, rest[2].x - rest[0].x,
                           rest[2].y - rest[0].y};
    float *area = self->areas, smallest = FLT_MAX, bend_across = 0, bend_down = 0;
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++, area++) {
            const float *pose = self->poses->amounts +
                                (row * self->poses->columns + column) * BAKE_POSE_STRIDE * rank;
            shade side = resting;
            for (int n = 0; n < rank; n++) side += sides[n] * pose[n];
            *area = side[0] * side[3] - side[1] * side[2];
            smallest = DIO_MIN(smallest, *area);
            if (column > 1) bend_across = DIO_MAX(bend_across, area[0] - 2 * area[-1] + area[-2]);
            if (row > 1)
                bend_down = DIO_MAX(bend_down, area[0] - 2 * area[-columns] + area[-2 * columns]);
        }
    return smallest - (bend_across + bend_down) / 4 < least;
}

static bool sweep_once(const unfolder *self, int sweep, int stride)
{
    const bake_mesh *mesh = self->mesh;
    const bake_poses *poses = self->poses;
    bool pushed = false;
    for (int n = 0; n < mesh->triangle_count; n++) {
        const uint32_t *corner = mesh->triangles[n].vertex;
        if (self->moved[corner[0]] < sweep - 1 && self->moved[corner[1]] < sweep - 1 &&
            self->moved[corner[2]] < sweep - 1)
            continue;
        dio_vec2 rest[3];
        for (int i = 0; i < 3; i++) rest[i] = bake_vertex_position(mesh, corner[i]);
        /* A blank triangle is never drawn; it only keeps the inked ones from crossing. */
        float whole =
            cross(minus(rest[1], rest[0]), minus(rest[2], rest[0])) * (mesh->inked[n] ? 1 : 0.1F);
        if (!is_at_risk(self, corner, rest, LEAST_AREA * whole)) continue;
        for (int row = 0; row < poses->rows; row += stride)
            for (int column = 0; column < poses->columns; column += stride) {
                if (!open_up(mesh, corner, rest,
                             poses->amounts + (row * poses->columns + column) * mesh->rank, whole))
                    continue;
                for (int i = 0; i < 3; i++) self->moved[corner[i]] = sweep;
                pushed = true;
            }
    }
    return pushed;
}

static bool settle(const unfolder *self, int stride)
{
    memset(self->moved, 0, self->mesh->vertex_count * sizeof *self->moved);
    for (int sweep = 0; sweep < MOST_SWEEPS; sweep++)
        if (!sweep_once(self, sweep, stride)) return true;
    return false;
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

bool bake_unfold(bake_mesh *mesh, const bake_poses *poses, bake_heap *heap)
{
    size_t count = (size_t)mesh->vertex_count * mesh->rank;
    unfolder self = {mesh, poses, BAKE_TAKE(heap, poses->columns * poses->rows, float),
                     BAKE_TAKE(heap, mesh->vertex_count, int)};
    dio_vec2 *wanted = BAKE_TAKE(heap, count, dio_vec2);
    if (heap->failed) return false;
    memcpy(wanted, mesh->modes, count * sizeof *wanted);
    while (!settle(&self, BAKE_POSE_STRIDE) || !settle(&self, 1)) {
        stiffen(mesh, wanted);
        memcpy(mesh->modes, wanted, count * sizeof *wanted);
    }
    return true;
}
