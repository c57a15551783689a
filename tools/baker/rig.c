#include "baker/rig.h"

#include "baker/fit.h"
#include "baker/vector.h"

#include <float.h>

#define PUPIL_TRAVEL 0.8F /* of the room between a pupil and the part that clips it */

/* What one view says, and how far it can be trusted. */
typedef struct reading {
    dio_vec2 value;
    double trust;
} reading;

static bool is_solid(const dio_cutout *cutout, int x, int y)
{
    x -= cutout->x, y -= cutout->y;
    return x >= 0 && y >= 0 && x < cutout->image.width && y < cutout->image.height &&
           cutout->image.pixels[(size_t)y * cutout->image.width + x] >> 31;
}

static reading find_middle(const bake_turnaround *self, int part, int view)
{
    const bake_drawing *drawing = self->parts.items[part].in_view[view];
    return drawing ? (reading){drawing->centre, 1} : (reading){0};
}

/* A joint is in the middle of where the two parts overlap. An arm that hangs in front of the body
 * overlaps it all the way down, so the tighter the overlap, the more it is trusted. Parts that do
 * not touch join at the child's nearest point. */
static reading find_pivot(const bake_turnaround *self, int part, int view)
{
    for (size_t i = 0; i < self->marks.count; i++) {
        const bake_drawing *mark = &self->marks.items[i];
        if (mark->label.pivot && mark->part == part && mark->view == view)
            return (reading){mark->centre, 1e3};
    }
    if (self->parts.items[part].joint == R2D_NONE) return find_middle(self, part, view);
    const bake_drawing *child = self->parts.items[part].in_view[view];
    const bake_drawing *parent = self->parts.items[self->parts.items[part].joint].in_view[view];
    if (!child || !parent) return (reading){0};
    const dio_cutout *cutout = &child->cutout;
    double count = 0, sum_x = 0, sum_y = 0, squares = 0, least = DBL_MAX;
    dio_vec2 nearest = child->centre;
    for (int y = cutout->y; y < cutout->y + cutout->image.height; y++)
        for (int x = cutout->x; x < cutout->x + cutout->image.width; x++) {
            if (!is_solid(cutout, x, y)) continue;
            dio_vec2 at = {(float)x + 0.5F, (float)y + 0.5F},
                     apart = dio_vec2_sub(at, parent->centre);
            if (dio_vec2_dot(apart, apart) < least)
                least = dio_vec2_dot(apart, apart), nearest = at;
            if (is_solid(&parent->cutout, x, y))
                count++, sum_x += at.x, sum_y += at.y,
                    squares += (double)at.x * at.x + (double)at.y * at.y;
        }
    if (count == 0) return (reading){nearest, 0.1};
    double spread = (squares - (sum_x * sum_x + sum_y * sum_y) / count) / count;
    double looseness = 0.1 + spread / (1e-3 * self->size.y * self->size.y);
    return (reading){{(float)(sum_x / count), (float)(sum_y / count)},
                     0.1 / (looseness * looseness)};
}

static reading find_reach(const bake_turnaround *self, int part, int view)
{
    const bake_part *pupil = &self->parts.items[part];
    if (!pupil->in_view[view]) return (reading){.trust = 0.1};
    const dio_image *own = &pupil->in_view[view]->cutout.image;
    dio_vec2 size = {(float)own->width, (float)own->height}, reach = dio_vec2_scale(size, 0.25F);
    const bake_drawing *eye =
        pupil->clip == R2D_NONE ? NULL : self->parts.items[pupil->clip].in_view[view];
    if (eye) {
        dio_vec2 room = dio_vec2_scale(
            dio_vec2_sub(
                (dio_vec2){(float)eye->cutout.image.width, (float)eye->cutout.image.height}, size),
            PUPIL_TRAVEL / 2);
        /* A pupil may be clipped by a whole face, or fill its eye from top to bottom. */
        bool in_eye = room.x < 2 * size.x || room.y < size.y;
        if (in_eye)
            reach = (dio_vec2){dio_clamp(room.x, 0.15F * size.x, size.x),
                               dio_clamp(room.y, 0.1F * size.y, 0.5F * size.y)};
    }
    return (reading){reach, 1};
}

/* Fits one pair of a part's parameters. Higher harmonics cost so much that only a trusted view can
 * buy them, which leaves a pivot on a plain circle. */
static void fit_pair(const bake_turnaround *self, int part, int first, bake_row *matrix,
                     bake_row *wanted, float *rigs)
{
    int features = self->feature_count, harmonics = 2 * self->yaw_order + 1, rows = 0;
    double total = 0;
    bool is_place = first == R2D_PIVOT_X || !self->parts.items[part].pupil;
    for (; rows < self->view_count; rows++) {
        reading seen = first == R2D_PIVOT_X ? find_pivot(self, part, rows)
                       : is_place           ? find_middle(self, part, rows)
                                            : find_reach(self, part, rows);
        if (is_place) seen.value = dio_vec2_along(seen.value, self->size, -0.5F);
        bake_features(self, bake_angle(self, rows, BAKE_YAW), bake_angle(self, rows, BAKE_PITCH),
                      matrix[rows]);
        for (int k = 0; k < features; k++) matrix[rows][k] *= seen.trust;
        wanted[rows][0] = seen.value.x / self->size.y * seen.trust;
        wanted[rows][1] = seen.value.y / self->size.y * seen.trust;
        total += fmin(seen.trust * seen.trust, 100);
    }
    for (int k = 0; k < features; k++, rows++) {
        double roughness =
            bake_roughness(BAKE_YAW, k % harmonics) + bake_roughness(BAKE_PITCH, k / harmonics);
        double price = is_place && roughness > 2 ? 1e-2 : 1e-4;
        for (int i = 0; i < features; i++)
            matrix[rows][i] = i == k ? sqrt(price * total * roughness) : 0;
        wanted[rows][0] = wanted[rows][1] = 0;
    }
    bake_row solutions[2];
    bake_solve(matrix, rows, features, wanted, 2, solutions);
    for (int i = 0; i < 2 * features; i++)
        rigs[(i / 2 * self->parts.count + part) * R2D_RIG_PARAMETERS + first + i % 2] =
            (float)solutions[i % 2][i / 2];
}

float *bake_fit_rigs(bake_turnaround *self)
{
    float *rigs =
        DIO_TAKE(&self->arena, self->feature_count * self->parts.count * R2D_RIG_PARAMETERS, float);
    bake_row *matrix = DIO_TAKE(&self->arena, self->view_count + self->feature_count, bake_row);
    bake_row *wanted = DIO_TAKE(&self->arena, self->view_count + self->feature_count, bake_row);
    if (self->arena.failed) return NULL;
    for (int part = 0; part < (int)self->parts.count; part++) {
        fit_pair(self, part, R2D_PIVOT_X, matrix, wanted, rigs);
        fit_pair(self, part, R2D_REACH_X, matrix, wanted, rigs);
    }
    return rigs;
}
