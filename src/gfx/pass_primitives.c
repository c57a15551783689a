/* Putting quads and triangles on a pass's grid, and into its list. */
#include "gfx/pass.h"

#include <diorama/math.h>

typedef struct subpixel_point {
    int x, y;
} subpixel_point;

static bool snap(float x, float y, subpixel_point *point)
{
    if (!dio_coordinate_fits(x) || !dio_coordinate_fits(y)) return false;
    *point = (subpixel_point){dio_to_subpixels(x), dio_to_subpixels(y)};
    return true;
}

static float to_pixels(int subpixels)
{
    return (float)subpixels / DIO_SUBPIXELS;
}

/* Places a convex polygon, unless its first three corners are in line. */
static inline bool place_polygon(dio_pass *pass, const subpixel_point *corner, int count,
                                 float near_z, float far_z)
{
    if ((int64_t)(corner[1].x - corner[0].x) * (corner[2].y - corner[0].y) ==
        (int64_t)(corner[1].y - corner[0].y) * (corner[2].x - corner[0].x))
        return false;
    subpixel_point low = corner[0], high = corner[0];
    for (int i = 1; i < count; i++) {
        low = (subpixel_point){DIO_MIN(low.x, corner[i].x), DIO_MIN(low.y, corner[i].y)};
        high = (subpixel_point){DIO_MAX(high.x, corner[i].x), DIO_MAX(high.y, corner[i].y)};
    }
    dio_ints pixels = {dio_pixel_after(low.x), dio_pixel_after(low.y), dio_pixel_after(high.x),
                       dio_pixel_after(high.y)};
    return dio_pass_place(pass, pixels, near_z, far_z);
}

dio_quad *dio_pass_add_sliced(dio_pass *pass, dio_irect pixels, dio_rect box)
{
    dio_pass_slice slice = pass->slice;
    pixels.left = DIO_MAX(pixels.left, slice.left);
    pixels.right = DIO_MIN(pixels.right, slice.right);
    if (pixels.left >= pixels.right) return NULL;
    dio_quad made = {.x = box.x,
                     .y = box.y,
                     .ax = box.w,
                     .by = box.h,
                     .z = slice.z + slice.z_per_x * (float)(pixels.left - slice.left),
                     .own = pass->effect.own,
                     .left = (uint16_t)pixels.left,
                     .right = (uint16_t)pixels.right,
                     .z_per_x = slice.z_per_x};
    float right_z = dio_quad_right_z(&made);
    if (!dio_pass_place(pass, dio_edges_of(pixels), DIO_MIN(made.z, right_z),
                        DIO_MAX(made.z, right_z)))
        return NULL;
    dio_quad *quad = dio_pass_next_quad(pass);
    *quad = made;
    return quad;
}

void dio_pass_add_stamp_quad(dio_pass *pass, const dio_stamp *stamp)
{
    const dio_quad made = dio_stamp_quad(stamp, pass->batch->surface);
    dio_quad *quad = dio_pass_add_box(
        pass,
        (dio_irect){stamp->x, stamp->y, stamp->x + abs(stamp->width), stamp->y + stamp->height},
        stamp->z);
    if (!quad) return;
    quad->color = made.color;
    quad->u0 = made.u0, quad->v0 = made.v0, quad->u1 = made.u1, quad->v1 = made.v1;
    quad->id = made.id;
    quad->is_copy = made.is_copy;
}

void dio_pass_stamp_last(dio_pass *pass)
{
    const dio_quad *q = &pass->list.quads.items[pass->list.quads.count - 1];
    /* It is partly on the target, so its corner fits too. */
    if (!dio_pass_takes_stamps(pass) || q->ax > DIO_MAX_SIDE || q->by > DIO_MAX_SIDE) return;
    pass->list.stamps.items[pass->list.quads.count - 1] =
        (dio_stamp){(int16_t)q->x,
                    (int16_t)q->y,
                    (int16_t)(q->u1 < q->u0 ? -q->ax : q->ax),
                    (int16_t)q->by,
                    (int16_t)DIO_MIN(q->u0, q->u1),
                    (int16_t)q->v0,
                    q->z,
                    q->color,
                    q->id};
    pass->batch->has_stamps = true;
}

/* For any place, and under a slice. */
static __attribute__((noinline)) dio_quad *add_any_quad(dio_pass *pass, dio_floats corner,
                                                        dio_floats ends, float z)
{
    subpixel_point at[4];
    if (!snap(corner[0], corner[1], &at[0]) || !snap(ends[0], ends[1], &at[1]) ||
        !snap(ends[2], ends[3], &at[2]))
        return NULL;
    at[3] = (subpixel_point){at[1].x + at[2].x - at[0].x, at[1].y + at[2].y - at[0].y};
    if (pass->is_sliced && at[1].y == at[0].y && at[2].x == at[0].x)
        return dio_pass_add_sliced(pass,
                                   (dio_irect){dio_pixel_after(DIO_MIN(at[0].x, at[3].x)),
                                               dio_pixel_after(DIO_MIN(at[0].y, at[3].y)),
                                               dio_pixel_after(DIO_MAX(at[0].x, at[3].x)),
                                               dio_pixel_after(DIO_MAX(at[0].y, at[3].y))},
                                   (dio_rect){to_pixels(at[0].x), to_pixels(at[0].y),
                                              to_pixels(at[3].x - at[0].x),
                                              to_pixels(at[3].y - at[0].y)});
    if (!place_polygon(pass, at, 4, z, z)) return NULL;
    dio_quad *quad = dio_pass_next_quad(pass);
    *quad = (dio_quad){.x = to_pixels(at[0].x),
                       .y = to_pixels(at[0].y),
                       .ax = to_pixels(at[1].x - at[0].x),
                       .ay = to_pixels(at[1].y - at[0].y),
                       .bx = to_pixels(at[2].x - at[0].x),
                       .by = to_pixels(at[2].y - at[0].y),
                       .z = z,
                       .own = pass->effect.own};
    return quad;
}

dio_quad *dio_pass_add_quad(dio_pass *pass, dio_floats corner, dio_floats sides, float z)
{
    const dio_floats ends = corner + sides, zero = {0};
    /* Half as far as is near, so that the fourth corner is exact too. */
    if (__builtin_expect(
            !dio_all_hold(dio_is_near(corner * 2) & dio_is_near(ends * 2)) || pass->is_sliced, 0))
        return add_any_quad(pass, corner, ends, z);
    const dio_floats first = corner + 0x1.8p15F - 0x1.8p15F;
    sides = ends + 0x1.8p15F - 0x1.8p15F - first;
    const dio_floats back = dio_least(sides, zero), on = sides - back;
    const dio_floats edges =
        first + DIO_SHUFFLE(back, on, 0, 1, 4, 5) + DIO_SHUFFLE(back, on, 2, 3, 6, 7);
    const dio_ints pixels =
        dio_pixels_after(__builtin_convertvector(edges * DIO_SUBPIXELS, dio_ints));
    if (__builtin_expect((double)sides[0] * sides[3] == (double)sides[1] * sides[2] ||
                             !dio_pass_place(pass, pixels, z, z),
                         0))
        return NULL;
    dio_quad *quad = dio_pass_next_quad(pass);
    *quad = (dio_quad){first[0], first[1], sides[0], sides[1],
                       sides[2], sides[3], z,        .own = pass->effect.own};
    return quad;
}

/* From a vertex as the user gave it to one of the list. False if a number is out of range. */
static inline bool snap_vertex(const dio_vertex *in, float scale, subpixel_point *at,
                               dio_vertex *out)
{
    if (!snap(in->x * scale, in->y * scale, at) || !isfinite(in->z) ||
        !dio_coordinate_fits(in->u) || !dio_coordinate_fits(in->v))
        return false;
    dio_color color = in->color >> 24 == 255 ? in->color : dio_premultiply(in->color);
    float z = dio_clamp(in->z, 0, 1);
    *out = (dio_vertex){to_pixels(at->x), to_pixels(at->y), z, in->u, in->v, color};
    return true;
}

/* Gives what the rest of add_in_range would for the commonest triangle, in far less time: one that
 * is near, opaque and within the depths. False if it is any other. */
static inline bool add_plain_triangle(dio_pass *pass, const dio_vertex *in,
                                      dio_vertex *restrict *out)
{
    const dio_floats scale = {pass->scale, pass->scale, 1, 1}, grid = {0x1.8p15F, 0x1.8p15F, 0, 0};
    const dio_floats low = {-16000, -16000, 0, -16000}, high = {16000, 16000, 1, 16000};
    dio_floats at[3];
    dio_ints holds = dio_is_near((dio_floats){in[0].v, in[1].v, in[2].v, in[2].v});
    for (int i = 0; i < 3; i++) {
        memcpy(&at[i], &in[i], sizeof at[i]); /* x, y, z and u */
        at[i] = at[i] * scale + grid - grid;
        holds &= (at[i] >= low) & (at[i] <= high);
    }
    if (!dio_all_hold(holds) || (in[0].color & in[1].color & in[2].color) >> 24 != 255)
        return false;

    const dio_floats a = at[1] - at[0], b = at[2] - at[0];
    const dio_floats least = dio_least(dio_least(at[0], at[1]), at[2]),
                     most = -dio_least(dio_least(-at[0], -at[1]), -at[2]);
    const dio_ints box = dio_pixels_after(dio_subpixels_of(DIO_SHUFFLE(least, most, 0, 1, 4, 5)));
    if ((double)a[0] * b[1] == (double)a[1] * b[0] || !dio_pass_place(pass, box, least[2], most[2]))
        return true;
    for (int i = 0; i < 3; i++, ++*out) {
        memcpy(*out, &at[i], sizeof at[i]);
        memcpy(&(*out)->v, &in[i].v, sizeof in->v + sizeof in->color);
    }
    return true;
}

/* Adds triangles until one has a number out of range. Returns how many it has got through. */
static size_t add_in_range(dio_pass *pass, const dio_vertex *vertices, size_t count)
{
    dio_vertex *restrict out = pass->list.vertices.items + pass->list.vertices.count;
    float scale = pass->scale;
    const dio_vertex *in = vertices;
    for (; in < vertices + count * 3; in += 3) {
        if (__builtin_expect(add_plain_triangle(pass, in, &out), 1)) continue;
        subpixel_point at[3];
        if (!snap_vertex(in, scale, at, out) || !snap_vertex(in + 1, scale, at + 1, out + 1) ||
            !snap_vertex(in + 2, scale, at + 2, out + 2))
            break;
        float near_z = DIO_MIN(DIO_MIN(out[0].z, out[1].z), out[2].z);
        float far_z = DIO_MAX(DIO_MAX(out[0].z, out[1].z), out[2].z);
        if (place_polygon(pass, at, 3, near_z, far_z)) out += 3;
    }
    pass->list.vertices.count = (size_t)(out - pass->list.vertices.items);
    return (size_t)(in - vertices) / 3;
}

void dio_pass_add_triangles(dio_pass *pass, const dio_vertex *vertices, size_t count)
{
    for (size_t done = 0; (done += add_in_range(pass, vertices + 3 * done, count - done)) < count;
         done++) {
        dio_vertex fan[DIO_MOST_CLIPPED];
        int corners = dio_clip_oversize_triangle(vertices + 3 * done, pass->scale, fan);
        if (!dio_pass_reserve(pass, 0, count - done + DIO_MOST_CLIPPED)) return;
        for (int i = 2; i < corners; i++)
            add_in_range(pass, (const dio_vertex[]){fan[0], fan[i - 1], fan[i]}, 1);
    }
}
