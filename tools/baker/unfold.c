/* A triangle that is too small in some pose pushes its corners apart, the lightest furthest, by
 * changing their modes in the proportions of that pose. Sweeps over the triangles repeat until none
 * pushes. If they do not settle, the motion is blurred around the trouble, ever more widely. Then
 * the pins there are let go, and in the end all is brought towards a plain shift. */
#include "baker/unfold.h"

#include <float.h>
#include <string.h>

/* Shares of a triangle's area at rest. The runtime rejects a mesh at 0.05. */
#define LEAST_AREA 0.07F
#define AIMED_AREA 0.12F
#define STIFFENING 0.85F  /* of the deformation, kept when nothing local has been enough */
#define LONGEST_PUSH 2.0F /* pixels of the sketch */
#define ROUNDING 1e-3F    /* pixels by which the runtime may misplace a vertex */

enum { MOST_SWEEPS = 200, MOST_EASINGS = 12, PINNED_EASINGS = 8 };

typedef struct unfolder {
    bake_mesh *mesh;
    const bake_poses *poses;
    const bake_meetings *meetings;
    float *areas; /* of one triangle, over the coarse grid */
    int *moved;   /* for each vertex, the last sweep in which it was */
} unfolder;

/* Returns whether the triangle had to be pushed open in this pose. */
static bool open_up(const bake_mesh *mesh, const uint32_t corner[3], const dio_vec2 rest[3],
                    const float *pose, float whole, float margin)
{
    dio_vec2 at[3], slopes[3];
    float size = 0, stiffness = 0, give[3];
    for (int i = 0; i < 3; i++) {
        at[i] = rest[i];
        for (int n = 0; n < mesh->rank; n++)
            at[i] = dio_vec2_along(at[i], mesh->modes[corner[i] * mesh->rank + n], pose[n]);
    }
    float area = dio_vec2_cross(dio_vec2_sub(at[1], at[0]), dio_vec2_sub(at[2], at[0]));
    if (area >= LEAST_AREA * whole + margin) return false;
    for (int n = 0; n < mesh->rank; n++) size += pose[n] * pose[n];
    for (int i = 0; i < 3; i++) {
        slopes[i] = area_slope(at[(i + 1) % 3], at[(i + 2) % 3]);
        give[i] = 1 / mesh->masses[corner[i]];
        stiffness += give[i] * dio_vec2_dot(slopes[i], slopes[i]);
    }
    float push = 1.3F * (AIMED_AREA * whole + 1.2F * margin - area) / (stiffness * size + 1e-9F);
    for (int i = 0; i < 3; i++) {
        float move = give[i] * dio_vec2_length(slopes[i]) * fmaxf(size, sqrtf(size));
        push = fminf(push, LONGEST_PUSH * mesh->sketch->spacing / (move + 1e-9F));
    }
    for (int i = 0; i < 3; i++)
        for (int n = 0; n < mesh->rank; n++) {
            dio_vec2 *mode = &mesh->modes[corner[i] * mesh->rank + n];
            *mode = dio_vec2_along(*mode, slopes[i], push * give[i] * pose[n]);
        }
    return true;
}

/* Whether a triangle is too small at a pose of a coarse grid, which has every `stride`th yaw, or
 * its area curves enough to be so in between. `margin` is what it needs to spare in the poses of
 * the fine grid, to be safe between those too: twice the sag of a parabola that curves as much as
 * its area anywhere does. Only a stride of 1 sees how sharply a series can curve at its ends. */
static bool is_at_risk(const unfolder *self, const uint32_t corner[3], const dio_vec2 rest[3],
                       int stride, float least, float *margin)
{
    const bake_mesh *mesh = self->mesh;
    int rank = mesh->rank, columns = (self->poses->columns - 1) / stride + 1,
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
            const float *pose =
                self->poses->amounts +
                (row * BAKE_POSE_STRIDE * self->poses->columns + column * stride) * rank;
            shade side = resting;
            for (int n = 0; n < rank; n++) side += sides[n] * pose[n];
            *area = side[0] * side[3] - side[1] * side[2];
            smallest = DIO_MIN(smallest, *area);
            if (column > 1)
                bend_across = DIO_MAX(bend_across, fabsf(area[0] - 2 * area[-1] + area[-2]));
            if (row > 1)
                bend_down =
                    DIO_MAX(bend_down, fabsf(area[0] - 2 * area[-columns] + area[-2 * columns]));
        }
    float sag = (bend_across + bend_down) / 4;
    float sides_length =
        fabsf(resting[0]) + fabsf(resting[1]) + fabsf(resting[2]) + fabsf(resting[3]);
    /* A sliver at rest must pass, or no stiffening would ever be enough. */
    *margin = bend_across / (float)(4 * stride * stride) +
              bend_down / (4 * BAKE_POSE_STRIDE * BAKE_POSE_STRIDE) +
              fminf(ROUNDING * sides_length, 4 * least);
    return smallest - sag < least + *margin;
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
            dio_vec2_cross(dio_vec2_sub(rest[1], rest[0]), dio_vec2_sub(rest[2], rest[0])) *
            (mesh->inked[n] ? 1 : 0.1F);
        float margin;
        if (!is_at_risk(self, corner, rest, stride, LEAST_AREA * whole, &margin)) continue;
        if (!mesh->inked[n]) margin = 0;
        for (int row = 0; row < poses->rows; row += stride)
            for (int column = 0; column < poses->columns; column += stride) {
                if (!open_up(mesh, corner, rest,
                             poses->amounts + (row * poses->columns + column) * mesh->rank, whole,
                             margin))
                    continue;
                for (int i = 0; i < 3; i++) self->moved[corner[i]] = sweep;
                pushed = true;
            }
    }
    for (int i = 0; i < self->meetings->count; i++) {
        bake_meeting *meeting = &self->meetings->items[i];
        bake_keep_meeting(meeting, mesh, 0);
        if (meeting->miss == 0) continue;
        for (int k = 0; k < 3; k++) self->moved[meeting->corners[k]] = sweep;
        pushed = true;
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

void bake_stiffen(const bake_mesh *mesh, dio_vec2 *modes)
{
    for (int n = 0; n < mesh->rank; n++) {
        dio_vec2 mean = {0};
        float mass = 0;
        for (int v = 0; v < mesh->vertex_count; v++) {
            mean = dio_vec2_along(mean, modes[v * mesh->rank + n], mesh->masses[v]);
            mass += mesh->masses[v];
        }
        for (int v = 0; v < mesh->vertex_count; v++)
            modes[v * mesh->rank + n] = dio_vec2_lerp(dio_vec2_scale(mean, 1 / mass),
                                                      modes[v * mesh->rank + n], STIFFENING);
    }
}

/* Blurs the modes around the vertices that would not settle. The mesh's own are spoilt. */
static void ease(const unfolder *self, float reach, dio_vec2 *modes)
{
    const bake_mesh *mesh = self->mesh;
    int rank = mesh->rank;
    memcpy(mesh->modes, modes, (size_t)mesh->vertex_count * rank * sizeof *modes);
    for (int v = 0; v < mesh->vertex_count; v++) {
        dio_vec2 sums[R2D_MAX_MODES] = {0};
        float trouble = 0, total = 0;
        for (int other = 0; other < mesh->vertex_count; other++) {
            float weight = bake_closeness(bake_vertex_position(mesh, v),
                                          bake_vertex_position(mesh, other), reach);
            if (weight == 0) continue;
            if (self->moved[other] >= MOST_SWEEPS - 2) trouble = fmaxf(trouble, weight);
            total += weight;
            for (int n = 0; n < rank; n++)
                sums[n] = dio_vec2_along(sums[n], mesh->modes[other * rank + n], weight);
        }
        for (int n = 0; n < rank; n++)
            modes[v * rank + n] =
                dio_vec2_lerp(modes[v * rank + n], dio_vec2_scale(sums[n], 1 / total), trouble);
    }
}

/* Lets go the meetings that were pushed hardest in the last sweep, or all if none was and it is
 * late. Returns whether there were any. */
static bool drop_meetings(const bake_meetings *meetings, bool late)
{
    bake_meeting *first = meetings->items, *end = first + meetings->count;
    float worst = 0;
    bool dropped = false;
    for (const bake_meeting *each = first; each < end; each++) worst = fmaxf(worst, each->miss);
    for (bake_meeting *each = first; each < end && (worst > 0 || late); each++)
        if (!each->dropped && each->miss >= worst / 2) each->dropped = dropped = true;
    return dropped;
}

bool bake_unfold(bake_mesh *mesh, const bake_poses *poses, const bake_meetings *meetings,
                 dio_arena *arena)
{
    size_t count = (size_t)mesh->vertex_count * mesh->rank;
    unfolder self = {mesh, poses, meetings, DIO_TAKE(arena, poses->columns * poses->rows, float),
                     DIO_TAKE(arena, mesh->vertex_count, int)};
    dio_vec2 *wanted = DIO_TAKE(arena, count, dio_vec2);
    if (arena->failed) return false;
    memcpy(wanted, mesh->modes, count * sizeof *wanted);
    const bake_picture *picture = &mesh->sketch->picture;
    float side = (float)DIO_MAX(picture->width, picture->height) * mesh->sketch->spacing;
    for (int round = 0;; round++) {
        bake_bend_to_meetings(meetings, mesh);
        if (settle(&self, BAKE_POSE_STRIDE) && settle(&self, 1)) return true;
        if (round >= PINNED_EASINGS && drop_meetings(meetings, round > 2 * MOST_EASINGS))
            round--;
        else if (round < MOST_EASINGS)
            ease(&self, side * (float)(round + 2) / 40, wanted);
        else
            bake_stiffen(mesh, wanted);
        memcpy(mesh->modes, wanted, count * sizeof *wanted);
    }
}
