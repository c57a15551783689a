/* Triangle set-up, in whole numbers, so that neighbours agree exactly on who owns each pixel. */
#include "real2d/plan.h"

#include "base/array.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    SUBPIXEL_BITS = 8,
    SUBPIXELS = 1 << SUBPIXEL_BITS,
    /* An edge's slopes, times the picture's sides, stay below this, and its base is clamped to it,
     * so its value never overflows. */
    EDGE_RANGE = 1 << 30,
};

/* Adding 1.5 * 2^52 leaves the nearest whole number in the low bits, with no branch and no
 * undefined result for the huge slopes of a sliver. */
static uint32_t round_wrapping(double value)
{
    double shifted = value + 0x1.8p52;
    uint64_t bits;
    memcpy(&bits, &shifted, sizeof bits);
    return (uint32_t)bits;
}

static inline void snap_corner(r2d_plan *plan, const r2d_patch *patch, uint32_t i)
{
    const dio_real2d *model = plan->model;
    dio_vec2 at = plan->vertices[i], uv = model->uvs.rows[patch->first_uv + i];
    plan->corners[i] = (r2d_corner){
        (int32_t)round_wrapping((at.x - 0.5) * SUBPIXELS),
        (int32_t)round_wrapping((at.y - 0.5) * SUBPIXELS),
        ((double)uv.x * model->atlas_width - 0.5) * 65536,
        ((double)uv.y * model->atlas_height - 0.5) * 65536,
    };
}

/* A pixel centre exactly on an edge belongs to the triangle on its left or, if the edge is level,
 * above it. The other triangle gets the bitwise complement of the owner's plane, so the two split
 * the pixels between them even where a very long edge has to drop its low bits. */
static inline r2d_plane edge(const r2d_corner *from, const r2d_corner *to, int32_t steepest)
{
    int64_t x = from->y - to->y, y = to->x - from->x;
    int64_t base = (int64_t)from->x * to->y - (int64_t)from->y * to->x;
    int64_t flip = -(int64_t)(x * ((int64_t)1 << 32) + y > 0); /* all ones if not the owner */
    x = (x ^ flip) - flip;
    y = (y ^ flip) - flip;
    base = ((base ^ flip) - flip) >> SUBPIXEL_BITS;
    while (llabs(y) - x > steepest) x >>= 1, y >>= 1, base >>= 1;
    base = DIO_MIN(DIO_MAX(base, -EDGE_RANGE), EDGE_RANGE - 1);
    return (r2d_plane){(uint32_t)((x ^ flip) - flip), (uint32_t)((y ^ flip) - flip),
                       (uint32_t)(base ^ flip)};
}

/* Anchored at the triangle's first pixel, so rounding the slopes matters only across its size. */
static inline r2d_plane gradient(const r2d_triangle *triangle, const r2d_corner *a, double at_a,
                                 double slope_x, double slope_y)
{
    double first = at_a + slope_x * (triangle->left - a->x * (1.0 / SUBPIXELS)) +
                   slope_y * (triangle->top - a->y * (1.0 / SUBPIXELS));
    r2d_plane plane = {round_wrapping(slope_x), round_wrapping(slope_y), round_wrapping(first)};
    plane.base -= plane.x * triangle->left + plane.y * triangle->top;
    return plane;
}

/* False if the triangle is empty, or its bounds hold no pixel of the picture. */
static inline bool set_up(const r2d_plan *plan, const uint32_t vertex[3], int32_t steepest,
                          r2d_triangle *out)
{
    const r2d_corner *a = &plan->corners[vertex[0]], *b = &plan->corners[vertex[1]],
                     *c = &plan->corners[vertex[2]];
    int left = (DIO_MIN(a->x, DIO_MIN(b->x, c->x)) + SUBPIXELS - 1) >> SUBPIXEL_BITS;
    int top = (DIO_MIN(a->y, DIO_MIN(b->y, c->y)) + SUBPIXELS - 1) >> SUBPIXEL_BITS;
    int right = DIO_MAX(a->x, DIO_MAX(b->x, c->x)) >> SUBPIXEL_BITS;
    int bottom = DIO_MAX(a->y, DIO_MAX(b->y, c->y)) >> SUBPIXEL_BITS;
    left = DIO_MAX(left, 0);
    top = DIO_MAX(top, 0);
    right = DIO_MIN(right, plan->width - 1);
    bottom = DIO_MIN(bottom, plan->height - 1);
    int64_t bx = b->x - a->x, by = b->y - a->y, cx = c->x - a->x, cy = c->y - a->y;
    int64_t area = bx * cy - by * cx;
    if (left > right || top > bottom || area == 0) return false;
    out->left = (uint16_t)left;
    out->top = (uint16_t)top;
    out->right = (uint16_t)right;
    out->bottom = (uint16_t)bottom;

    double scale = SUBPIXELS / (double)area;
    double b_x = (double)cy * scale, b_y = (double)-cx * scale;
    double c_x = (double)-by * scale, c_y = (double)bx * scale;
    double bu = b->u - a->u, cu = c->u - a->u, bv = b->v - a->v, cv = c->v - a->v;
    out->planes[R2D_U] = gradient(out, a, a->u, bu * b_x + cu * c_x, bu * b_y + cu * c_y);
    out->planes[R2D_V] = gradient(out, a, a->v, bv * b_x + cv * c_x, bv * b_y + cv * c_y);

    const r2d_corner *second = area > 0 ? b : c, *third = area > 0 ? c : b;
    out->planes[0] = edge(second, third, steepest);
    out->planes[1] = edge(third, a, steepest);
    out->planes[2] = edge(a, second, steepest);
    return true;
}

static bool covers_a_pixel(const r2d_triangle *triangle)
{
    for (int y = triangle->top; y <= triangle->bottom; y++) {
        int first = 0, last = triangle->right - triangle->left;
        for (int i = 0; i < R2D_EDGES; i++) {
            int32_t value = r2d_plane_at(triangle->planes[i], triangle->left, y);
            int32_t slope = (int32_t)triangle->planes[i].x;
            if (value < 0)
                first = slope > 0 ? DIO_MAX(first, ~value / slope + 1) : INT_MAX;
            else if (slope < 0)
                last = DIO_MIN(last, value / -slope);
        }
        if (first <= last) return true;
    }
    return false;
}

static void bin(r2d_plan *plan, r2d_draw *draw, const r2d_triangle *triangle)
{
    size_t words = (size_t)plan->tile_columns + (size_t)plan->tile_rows;
    uint32_t place = draw->triangle_count++ % R2D_GROUP;
    if (place == 0) memset(plan->bins + plan->group_count++ * words, 0, words * sizeof *plan->bins);
    uint64_t *columns = plan->bins + (plan->group_count - 1) * words;
    uint64_t *rows = columns + plan->tile_columns, bit = UINT64_C(1) << place;
    int left = triangle->left >> plan->tile_shift, right = triangle->right >> plan->tile_shift;
    int top = triangle->top >> plan->tile_shift, bottom = triangle->bottom >> plan->tile_shift;
    /* Both ends first: most triangles have no more, and then no loop is mispredicted. */
    columns[left] |= bit;
    columns[right] |= bit;
    rows[top] |= bit;
    rows[bottom] |= bit;
    for (int x = left + 1; x < right; x++) columns[x] |= bit;
    for (int y = top + 1; y < bottom; y++) rows[y] |= bit;
    draw->tile_left = DIO_MIN(draw->tile_left, left);
    draw->tile_top = DIO_MIN(draw->tile_top, top);
    draw->tile_right = DIO_MAX(draw->tile_right, right);
    draw->tile_bottom = DIO_MAX(draw->tile_bottom, bottom);
}

bool dio_r2d_add_triangles(r2d_plan *plan, r2d_draw *draw)
{
    const r2d_patch *patch = draw->patch;
    const r2d_corners *mesh = plan->model->triangles.rows + patch->first_triangle;
    const r2d_facet *facets = plan->model->facets.rows + patch->first_facet;
    int32_t steepest = EDGE_RANGE / (DIO_MAX(plan->width, plan->height) + R2D_TILE);
    uint32_t count = patch->triangle_count;
    bool halved = patch->is_rectangle && !plan->every_triangle;
    if (halved) {
        static const r2d_facet inked[2];
        mesh = patch->halves, facets = inked, count = 2;
        for (int i = 0; i < 6; i++) snap_corner(plan, patch, mesh[i / 3].vertex[i % 3]);
    } else {
        for (uint32_t i = 0; i < patch->vertex_count; i++) snap_corner(plan, patch, i);
    }
    draw->first_group = plan->group_count;
    draw->tile_left = draw->tile_top = INT_MAX;
    draw->tile_right = draw->tile_bottom = -1;

    r2d_triangle *out = plan->triangles + (size_t)draw->first_group * R2D_GROUP;
    bool covers = false;
    for (uint32_t i = 0; i < count; i++) {
        if ((facets[i].blank && covers) || !set_up(plan, mesh[i].vertex, steepest, out)) continue;
        covers = covers || covers_a_pixel(out);
        if (facets[i].blank || !covers) continue;
        out->number = i;
        bin(plan, draw, out++);
    }
    draw->paired = halved && draw->triangle_count == 2;
    return covers;
}
