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
    SHORT = 1 << 15, /* a triangle whose width and height add up to less is far from that limit */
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
    dio_vec2 at = plan->vertices[i], uv = model->uvs.items[patch->first_uv + i];
    plan->corners[i] = (r2d_corner){
        (int32_t)round_wrapping((at.x - 0.5) * SUBPIXELS),
        (int32_t)round_wrapping((at.y - 0.5) * SUBPIXELS),
        {((double)uv.x * model->atlas_width - 0.5) * 65536,
         ((double)uv.y * model->atlas_height - 0.5) * 65536},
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

/* The same, for an edge of a short triangle that reaches the picture. */
static inline r2d_plane short_edge(const r2d_corner *from, const r2d_corner *to)
{
    int32_t x = from->y - to->y, y = to->x - from->x;
    int64_t base = -((int64_t)from->x * x + (int64_t)from->y * y) - (x * SHORT + y > 0);
    return (r2d_plane){(uint32_t)x, (uint32_t)y, (uint32_t)(base >> SUBPIXEL_BITS)};
}

/* The planes of u and v, side by side. They are anchored at the triangle's first pixel, so rounding
 * the slopes matters only across its size. */
static inline void set_gradients(r2d_triangle *triangle, const r2d_corner *a, r2d_uv slope_x,
                                 r2d_uv slope_y)
{
    r2d_uv first = a->uv + slope_x * (triangle->left - a->x * (1.0 / SUBPIXELS)) +
                   slope_y * (triangle->top - a->y * (1.0 / SUBPIXELS));
    for (int i = 0; i < 2; i++) {
        uint32_t x = round_wrapping(slope_x[i]), y = round_wrapping(slope_y[i]);
        triangle->planes[R2D_U + i] =
            (r2d_plane){x, y, round_wrapping(first[i]) - x * triangle->left - y * triangle->top};
    }
}

static inline uint32_t pack_halves(uint32_t low, uint32_t high)
{
    return (low & 0xffff) | high << 16;
}

static inline void split_slopes(r2d_triangle *triangle)
{
    const r2d_plane *planes = triangle->planes;
    for (int i = 0; i < R2D_PLANES; i++)
        triangle->low_slopes[i] = pack_halves(planes[i].x, planes[i].y);
    for (int i = 0; i < 2; i++)
        triangle->high_slopes[i] =
            pack_halves((planes[R2D_U + i].x + 0x8000) >> 16, (planes[R2D_U + i].y + 0x8000) >> 16);
    for (int i = 0; i < R2D_EDGES; i++)
        triangle->reach[i] = planes[i].base + (uint32_t)r2d_most_in_block(planes[i]);
}

/* False if the triangle is empty, or its bounds hold no pixel of the picture. */
static inline bool set_up(const r2d_plan *plan, const uint32_t vertex[3], int32_t steepest,
                          r2d_triangle *out)
{
    const r2d_corner *a = &plan->corners[vertex[0]], *b = &plan->corners[vertex[1]],
                     *c = &plan->corners[vertex[2]];
    int32_t least_x = DIO_MIN(a->x, DIO_MIN(b->x, c->x)),
            most_x = DIO_MAX(a->x, DIO_MAX(b->x, c->x));
    int32_t least_y = DIO_MIN(a->y, DIO_MIN(b->y, c->y)),
            most_y = DIO_MAX(a->y, DIO_MAX(b->y, c->y));
    int left = DIO_MAX((least_x + SUBPIXELS - 1) >> SUBPIXEL_BITS, 0);
    int top = DIO_MAX((least_y + SUBPIXELS - 1) >> SUBPIXEL_BITS, 0);
    int right = DIO_MIN(most_x >> SUBPIXEL_BITS, plan->width - 1);
    int bottom = DIO_MIN(most_y >> SUBPIXEL_BITS, plan->height - 1);
    int64_t bx = b->x - a->x, by = b->y - a->y, cx = c->x - a->x, cy = c->y - a->y;
    int64_t area = bx * cy - by * cx;
    if (left > right || top > bottom || area == 0) return false;
    out->left = (uint16_t)left;
    out->top = (uint16_t)top;
    out->right = (uint16_t)right;
    out->bottom = (uint16_t)bottom;

    double scale = SUBPIXELS / (double)area;
    r2d_uv to_b = (b->uv - a->uv) * scale, to_c = (c->uv - a->uv) * scale;
    set_gradients(out, a, to_b * (double)cy - to_c * (double)by,
                  to_c * (double)bx - to_b * (double)cx);

    const r2d_corner *second = area > 0 ? b : c, *third = area > 0 ? c : b;
    out->is_short = (int64_t)(most_x - least_x) + (most_y - least_y) < SHORT;
    if (out->is_short) {
        out->planes[0] = short_edge(second, third);
        out->planes[1] = short_edge(third, a);
        out->planes[2] = short_edge(a, second);
        split_slopes(out);
        return true;
    }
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

/* Each triangle switches its bit on at its first tile and off after its last, so a running
 * exclusive or fills in the bins, with no loop for each triangle. */
static void bin_group(r2d_plan *plan, r2d_draw *draw, const r2d_triangle *triangles, uint32_t count)
{
    const int shift = plan->tile_shift, across = plan->tile_columns, down = plan->tile_rows;
    uint64_t *columns = plan->bins + plan->group_count++ * (size_t)(across + down);
    uint64_t *rows = columns + across, bit = 1;
    /* A switch past the last column falls on the first row, and one past that on a spare word. */
    memset(columns, 0, (size_t)(across + down + 1) * sizeof *columns);
    int left = INT_MAX, top = INT_MAX, right = 0, bottom = 0;
    for (const r2d_triangle *next = triangles; next < triangles + count; next++, bit <<= 1) {
        columns[next->left >> shift] ^= bit;
        columns[(next->right >> shift) + 1] ^= bit;
        rows[next->top >> shift] ^= bit;
        rows[(next->bottom >> shift) + 1] ^= bit;
        left = DIO_MIN(left, next->left), right = DIO_MAX(right, next->right);
        top = DIO_MIN(top, next->top), bottom = DIO_MAX(bottom, next->bottom);
    }
    uint64_t running = 0;
    for (int i = 0; i < across + down; i++) columns[i] = running ^= columns[i];
    draw->tile_left = DIO_MIN(draw->tile_left, left >> shift);
    draw->tile_top = DIO_MIN(draw->tile_top, top >> shift);
    draw->tile_right = DIO_MAX(draw->tile_right, right >> shift);
    draw->tile_bottom = DIO_MAX(draw->tile_bottom, bottom >> shift);
}

bool dio_r2d_add_triangles(r2d_plan *plan, r2d_draw *draw)
{
    const r2d_patch *patch = draw->patch;
    const r2d_corners *mesh = plan->model->triangles.items + patch->first_triangle;
    const r2d_facet *facets = plan->model->facets.items + patch->first_facet;
    int32_t steepest = EDGE_RANGE / (DIO_MAX(plan->width, plan->height) + R2D_TILE);
    uint32_t count = patch->triangle_count;
    bool halved = r2d_is_halved(plan, patch);
    if (halved) {
        static const r2d_facet inked[2];
        mesh = patch->halves, facets = inked, count = 2;
        for (int i = 0; i < 4; i++) snap_corner(plan, patch, mesh[i / 3].vertex[i % 3]);
    } else {
        for (uint32_t i = 0; i < patch->vertex_count; i++) snap_corner(plan, patch, i);
    }
    draw->first_group = plan->group_count;
    draw->tile_left = draw->tile_top = INT_MAX;
    draw->tile_right = draw->tile_bottom = -1;

    r2d_triangle *first = plan->triangles + (size_t)draw->first_group * R2D_GROUP, *out = first;
    bool covers = false;
    for (uint32_t i = 0; i < count; i++) {
        if ((facets[i].blank && covers) || !set_up(plan, mesh[i].vertex, steepest, out)) continue;
        covers = covers || r2d_is_small(plan->model) || covers_a_pixel(out);
        if (facets[i].blank || !covers) continue;
        out++->number = i;
    }
    draw->triangle_count = (uint32_t)(out - first);
    for (uint32_t done = 0; done < draw->triangle_count; done += R2D_GROUP)
        bin_group(plan, draw, first + done,
                  DIO_MIN(draw->triangle_count - done, (uint32_t)R2D_GROUP));
    draw->paired = halved && draw->triangle_count == 2;
    return covers;
}
