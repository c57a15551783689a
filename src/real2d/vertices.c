/* Where the vertices of a patch are in a pose: by its modes if it is baked, or else by its cage. */
#include "real2d/evaluate.h"

#include <diorama/draw.h>
#include <diorama/math.h>

#include <math.h>
#include <string.h>

#define LEAST_AREA 0.05 /* of what a triangle should have */

/* area_scale turns a rest area into the area that the triangle should have, in pixels. */
static bool folds(const dio_real2d *model, const r2d_patch *patch, const dio_vec2 *vertices,
                  double area_scale)
{
    bool folded = false;
    for (uint32_t i = 0; i < patch->triangle_count; i++) {
        const uint32_t *corner = model->triangles.items[patch->first_triangle + i].vertex;
        double nominal = model->facets.items[patch->first_facet + i].rest_area * area_scale;
        double area = r2d_cross(vertices[corner[0]], vertices[corner[1]], vertices[corner[2]]);
        folded |= fabs(nominal) >= 1e-9 && area * nominal < LEAST_AREA * nominal * nominal;
    }
    return folded;
}

/* In four sums, as one would wait for each addition. */
static float dot(const float *coefficients, const double *features, int count)
{
    double sums[4] = {0};
    int k = 0;
    for (; k + 4 <= count; k += 4)
        for (int i = 0; i < 4; i++) sums[i] += coefficients[k + i] * features[k + i];
    for (; k < count; k++) sums[0] += coefficients[k] * features[k];
    return (float)(sums[0] + sums[2] + (sums[1] + sums[3]));
}

void dio_r2d_add_modes(const dio_real2d *model, const r2d_patch *patch, const r2d_view *view,
                       uint32_t first, size_t count, dio_vec2 *restrict vertices)
{
    typedef float two_vertices __attribute__((vector_size(16), aligned(4), may_alias));
    const int features = r2d_feature_count(&model->manifold);
    const size_t rank = patch->motion.rank, stride = patch->vertex_count;
    const float *coefficients = model->coefficients.items + patch->motion.first_coefficient;
    const dio_vec2 *rest = model->vertices.items + patch->first_vertex + first;
    const dio_vec2 *modes = model->modes.items + patch->motion.first_mode + first;
    float amounts[R2D_MAX_MODES];
    for (size_t n = 0; n < rank; n++)
        amounts[n] = dot(coefficients + n * features, view->features, features);
    for (size_t i = 0; i + 2 <= count; i += 2) {
        two_vertices sum = *(const two_vertices *)&rest[i];
        for (size_t n = 0; n < rank; n++)
            sum += *(const two_vertices *)&modes[n * stride + i] * amounts[n];
        *(two_vertices *)&vertices[i] = sum;
    }
    if (count % 2 == 0) return;
    dio_vec2 last = rest[count - 1];
    for (size_t n = 0; n < rank; n++)
        last = dio_vec2_along(last, modes[n * stride + count - 1], amounts[n]);
    vertices[count - 1] = last;
}

static r2d_affine squash_map(const r2d_patch *patch, const r2d_state *state,
                             const dio_vec2 *vertices)
{
    const r2d_squash *squash = &patch->squash;
    float amount =
        squash->input == R2D_YAW ? 0 : fabsf((float)state->inputs[squash->input] - squash->rest);
    if (amount == 0 || patch->vertex_count == 0) return R2D_IDENTITY;
    dio_vec2 low = *vertices, high = *vertices;
    for (uint32_t i = 1; i < patch->vertex_count; i++) {
        low = (dio_vec2){fminf(low.x, vertices[i].x), fminf(low.y, vertices[i].y)};
        high = (dio_vec2){fmaxf(high.x, vertices[i].x), fmaxf(high.y, vertices[i].y)};
    }
    r2d_affine map = {{1 + (squash->scale.x - 1) * amount, 0},
                      {0, 1 + (squash->scale.y - 1) * amount},
                      {squash->shift.x * amount, squash->shift.y * amount}};
    return r2d_about(map, (dio_vec2){(low.x + high.x) / 2, (low.y + high.y) / 2});
}

/* The smaller levels' meshes were checked when they were made, and a spring cannot fold one. */
static bool place_baked(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state,
                        double zoom, dio_vec2 *vertices)
{
    r2d_view room;
    uint32_t count = patch->vertex_count;
    dio_r2d_add_modes(model, patch, dio_r2d_view_of(model, state, patch->part, &room), 0, count,
                      vertices);
    float unit = (float)(model->unit * zoom);
    dio_vec2 origin = {(float)(model->origin[0] * zoom), (float)(model->origin[1] * zoom)};
    r2d_affine map = dio_r2d_carry(model, state, patch->part, squash_map(patch, state, vertices));
    if (state->flexes) {
        if (!model->level && folds(model, patch, vertices, 1)) return false;
        for (uint32_t i = 0; i < count; i++) vertices[i] = r2d_apply(map, vertices[i]);
        dio_r2d_flex(model, state, patch->part, vertices, count);
        map = R2D_IDENTITY;
    }
    map = r2d_then(map, (r2d_affine){{unit, 0}, {0, unit}, origin});
    bool near = true;
    for (uint32_t i = 0; i < count; i++) {
        vertices[i] = r2d_apply(map, vertices[i]);
        near &= (fabsf(vertices[i].x) <= DIO_MAX_COORDINATE) &
                (fabsf(vertices[i].y) <= DIO_MAX_COORDINATE);
    }
    return near &&
           (model->level || state->flexes ||
            !folds(model, patch, vertices, r2d_cross((dio_vec2){0, 0}, map.across, map.down)));
}

/* Returns what an area of one square unit becomes, in pixels; or 0 if the cage collapses. */
static double place_cage(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state,
                         double zoom, dio_vec2 *points)
{
    float t[R2D_TRANSFORM_SIZE];
    dio_r2d_get_transform(model, patch, state, t);
    if (!(t[R2D_SCALE_X] > 0 && t[R2D_SCALE_Y] > 0)) return 0;
    if (patch->offsets == R2D_NONE)
        memset(points, 0, patch->point_count * sizeof *points);
    else
        dio_r2d_get_parameters(&model->manifold, &state->view, patch->offsets,
                               2 * patch->point_count, (float *)points);

    double unit = model->unit * zoom;
    dio_vec2 turn = dio_direction(t[R2D_ANGLE]);
    for (uint32_t i = 0; i < patch->point_count; i++) {
        dio_vec2 rest = model->points.items[patch->first_point + i];
        double x = ((double)rest.x + points[i].x) * t[R2D_SCALE_X];
        double y = ((double)rest.y + points[i].y) * t[R2D_SCALE_Y];
        points[i].x =
            (float)(model->origin[0] * zoom + unit * (x * turn.x - y * turn.y + t[R2D_SHIFT_X]));
        points[i].y =
            (float)(model->origin[1] * zoom + unit * (x * turn.y + y * turn.x + t[R2D_SHIFT_Y]));
    }
    return unit * unit * t[R2D_SCALE_X] * t[R2D_SCALE_Y];
}

/* False if the vertex is flung far away. */
static inline bool follow_cage(const dio_real2d *model, const r2d_patch *patch,
                               const dio_vec2 *points, uint32_t vertex, dio_vec2 *vertices)
{
    const uint32_t *point = model->bindings.items[patch->first_binding + vertex].point;
    const float *weight = model->weights.items[patch->first_binding + vertex].of;
    dio_vec2 a = points[point[0]], b = points[point[1]], c = points[point[2]];
    dio_vec2 at = vertices[vertex] =
        (dio_vec2){a.x * weight[0] + b.x * weight[1] + c.x * weight[2],
                   a.y * weight[0] + b.y * weight[1] + c.y * weight[2]};
    return fabsf(at.x) <= DIO_MAX_COORDINATE && fabsf(at.y) <= DIO_MAX_COORDINATE;
}

bool dio_r2d_place(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state,
                   double zoom, dio_vec2 *points, dio_vec2 *vertices)
{
    if (r2d_is_baked(model)) return place_baked(model, patch, state, zoom, vertices);
    double area_scale = place_cage(model, patch, state, zoom, points);
    if (area_scale == 0) return false;
    for (uint32_t i = 0; i < patch->vertex_count; i++)
        if (!follow_cage(model, patch, points, i, vertices)) return false;
    return !folds(model, patch, vertices, area_scale);
}

bool dio_r2d_place_corners(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state,
                           double zoom, dio_vec2 *points, dio_vec2 *vertices)
{
    if (place_cage(model, patch, state, zoom, points) == 0) return false;
    for (int i = 0; i < 4; i++)
        if (!follow_cage(model, patch, points, patch->halves[i / 3].vertex[i % 3], vertices))
            return false;
    return true;
}
