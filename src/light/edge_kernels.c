/* Finding the edges in a beam's way, and turning them into planes and tests. See cast.h. */
#include "light/cast_wide.h"

#include <math.h>

#define WIDEST_PENUMBRA 0.6F /* its width over its length */
#define LEAST_WIDTH 1.25F    /* of a step, in texels */
#define SCREEN_FROM 0.2F /* the sine of the angle from which an edge is worth hiding others by */
enum { MOST_SCREENS = 48 };

typedef struct point {
    wide_f x, y;
} point;

typedef struct ends {
    point from, to;
} ends;

WIDE_INLINE wide_f dot(point a, point b)
{
    return a.x * b.x + a.y * b.y;
}

WIDE_INLINE wide_f cross(point a, point b)
{
    return a.x * b.y - a.y * b.x;
}

WIDE_INLINE wide_f along(point a, dio_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

WIDE_INLINE point scaled(point a, wide_f factor)
{
    return (point){a.x * factor, a.y * factor};
}

WIDE_INLINE point way_of(ends edge)
{
    return (point){edge.to.x - edge.from.x, edge.to.y - edge.from.y};
}

WIDE_INLINE ends ends_at(const dio_edge_pack *packs, size_t first)
{
    const dio_edge_pack *pack = packs + first / DIO_EDGE_GROUP;
    size_t lane = first % DIO_EDGE_GROUP;
    return (ends){{load(pack->from_x + lane), load(pack->from_y + lane)},
                  {load(pack->to_x + lane), load(pack->to_y + lane)}};
}

WIDE_INLINE wide is_before(size_t first, size_t count)
{
    return wide_iota() < (int32_t)(count - first);
}

size_t KERNEL(dio_find_edges)(const dio_edge_pack *packs, size_t count, dio_vec2 place,
                              float radius, bool casting, uint32_t *found)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES) {
        ends edge = ends_at(packs, i);
        point way = way_of(edge), from = {edge.from.x - place.x, edge.from.y - place.y};
        wide_f share = saturate(-dot(from, way) / wide_at_least(dot(way, way), 1e-12F));
        point gap = {from.x + way.x * share, from.y + way.y * share};
        wide is_near = (dot(gap, gap) < radius * radius) & is_before(i, count);
        if (casting) is_near &= cross(from, way) > 1e-9F;
        kept += (size_t)wide_compress(found + kept, wide_iota() + (int32_t)i, wide_bits(is_near));
    }
    return kept;
}

/* The full shadow of an edge: the points p for which each p . normal is above its limit. */
typedef struct screen {
    dio_vec2 normals[3];
    float limits[3];
} screen;

/* Its rays are turned inward by a whole penumbra, since what is behind has a penumbra of its own.
 */
static bool screen_of(dio_vec2 from, dio_vec2 to, float softness, float texel, screen *made)
{
    dio_vec2 way = dio_vec2_toward(from, to), outward = {way.y, -way.x};
    const dio_vec2 tips[2] = {from, to};
    for (int i = 0; i < 2; i++) {
        float length = DIO_MAX(dio_vec2_length(tips[i]), 1e-6F), sign = i ? -1.0F : 1.0F;
        dio_vec2 ray = dio_vec2_scale(tips[i], 1 / length);
        made->normals[i] = dio_vec2_along((dio_vec2){-ray.y * sign, ray.x * sign}, ray,
                                          -DIO_MIN(softness / length, WIDEST_PENUMBRA));
        made->limits[i] = dio_vec2_dot(made->normals[i], tips[i]) + 2 * LEAST_WIDTH * texel;
    }
    made->normals[2] = outward;
    made->limits[2] = dio_vec2_dot(outward, from) + 2 * texel;
    return dio_vec2_cross(made->normals[0], made->normals[1]) < 0;
}

static int find_screens(const dio_edge_pack *packs, uint32_t count, float softness, float texel,
                        screen *screens)
{
    int found = 0;
    for (uint32_t i = 0; i < count; i += LANES) {
        ends edge = ends_at(packs, i);
        wide_f facing = dot(edge.from, edge.to);
        uint32_t broad =
            wide_bits((cross(edge.from, edge.to) > facing * SCREEN_FROM) & is_before(i, count));
        for (; broad && found < MOST_SCREENS; broad &= broad - 1) {
            const dio_edge_pack *pack = packs + i / DIO_EDGE_GROUP;
            uint32_t k = i % DIO_EDGE_GROUP + (uint32_t)__builtin_ctz(broad);
            found += screen_of((dio_vec2){pack->from_x[k], pack->from_y[k]},
                               (dio_vec2){pack->to_x[k], pack->to_y[k]}, softness, texel,
                               screens + found);
        }
    }
    return found;
}

static void move_edge(dio_edge_pack *packs, uint32_t from, uint32_t to)
{
    const dio_edge_pack *in = packs + from / DIO_EDGE_GROUP;
    dio_edge_pack *out = packs + to / DIO_EDGE_GROUP;
    from %= DIO_EDGE_GROUP, to %= DIO_EDGE_GROUP;
    out->from_x[to] = in->from_x[from], out->from_y[to] = in->from_y[from];
    out->to_x[to] = in->to_x[from], out->to_y[to] = in->to_y[from];
}

/* An edge that no light reaches casts nothing. */
static uint32_t drop_hidden(dio_edge_pack *packs, uint32_t count, float softness, float texel)
{
    screen screens[MOST_SCREENS];
    int screen_count = find_screens(packs, count, softness, texel, screens);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i += LANES) {
        ends edge = ends_at(packs, i);
        wide_f deepest = wide_splatf(-1);
        for (const screen *it = screens; it < screens + screen_count; it++) {
            wide_f depth = wide_splatf(1);
#pragma GCC unroll 3
            for (int k = 0; k < 3; k++)
                depth = wide_minf(depth, wide_minf(along(edge.from, it->normals[k]),
                                                   along(edge.to, it->normals[k])) -
                                             it->limits[k]);
            deepest = wide_maxf(deepest, depth);
        }
        for (uint32_t lit = wide_bits((deepest <= 0) & is_before(i, count)); lit; lit &= lit - 1)
            move_edge(packs, i + (uint32_t)__builtin_ctz(lit), kept++);
    }
    return kept;
}

typedef struct plane {
    wide_f value, per_x, per_y;
} plane;

/* constant + gradient . (place - through), where places count from the source. */
WIDE_INLINE plane plane_of(const dio_lattice *lattice, point through, point gradient,
                           float constant)
{
    return (plane){along(gradient, lattice->origin) - dot(gradient, through) + constant,
                   along(gradient, lattice->across), along(gradient, lattice->down)};
}

/* The most that one texel's step in the lattice moves along a direction. */
WIDE_INLINE wide_f texel_along(const dio_lattice *lattice, point direction)
{
    return wide_at_least(wide_absf(along(direction, lattice->across)) +
                             wide_absf(along(direction, lattice->down)),
                         1e-20F);
}

WIDE_INLINE void set_plane(dio_edge_group *group, int which, int lane, plane it)
{
    wide_store(group->planes[which][0] + lane, (wide)it.value);
    wide_store(group->planes[which][1] + lane, (wide)it.per_x);
    wide_store(group->planes[which][2] + lane, (wide)it.per_y);
}

/* Whether a plane is above `least` in all of a block, or else in some of it. */
WIDE_INLINE void set_test(dio_edge_test *test, int lane, plane it, float least, bool in_all)
{
    wide_f spread = wide_absf(it.per_x) * HALF_WIDTH + wide_absf(it.per_y) * HALF_HEIGHT;
    wide_f value = it.value + it.per_x * HALF_WIDTH + it.per_y * HALF_HEIGHT - least;
    wide rises = it.per_x > 0;
    wide_f steepness = wide_at_least(wide_absf(it.per_x) * DIO_BLOCK_WIDTH, 1e-6F);
    wide_f columns = (wide_f)((wide)(1 / steepness) | (rises & INT32_MIN));
    wide_store(test->at + lane, (wide)((in_all ? value - spread : value + spread) * columns + 1));
    wide_store(test->per_row + lane, (wide)(it.per_y * columns));
    wide_store(test->flip + lane, rises);
}

WIDE_INLINE plane plus(plane a, plane b, float factor)
{
    return (plane){a.value + b.value * factor, a.per_x + b.per_x * factor,
                   a.per_y + b.per_y * factor};
}

WIDE_INLINE void set_end(dio_edge_group *group, int lane, bool is_last, const dio_lattice *lattice,
                         point end, float softness)
{
    wide_f per_length = 1 / wide_at_least(wide_sqrt(dot(end, end)), 1e-6F);
    point ray = scaled(end, per_length), side = {-ray.y, ray.x};
    wide_f per_width = 1 / (LEAST_WIDTH * texel_along(lattice, side));
    wide_f widening = wide_minf(softness * per_length, wide_splatf(WIDEST_PENUMBRA));
    plane inside = plane_of(lattice, end, scaled(side, is_last ? -per_width : per_width), 0);
    plane width = plane_of(lattice, end, scaled(ray, widening * per_width), 1);
    set_plane(group, is_last ? EDGE_LAST : EDGE_FIRST, lane, inside);
    set_plane(group, is_last ? EDGE_LAST_WIDTH : EDGE_FIRST_WIDTH, lane, width);
    dio_edge_test *tests = group->tests + (is_last ? TESTS_LAST : TESTS_FIRST);
    set_test(tests + TEST_SOME, lane, inside, -0.5F, false);
    set_test(tests + TEST_ALL, lane, inside, 0.5F, true);
    set_test(tests + TEST_SOME_WIDE, lane, plus(inside, width, 0.5F), 0, false);
    set_test(tests + TEST_ALL_WIDE, lane, plus(inside, width, -0.5F), 0, true);
}

uint32_t KERNEL(dio_ready_edges)(dio_edge_pack *packs, uint32_t count, const dio_lattice *lattice,
                                 dio_vec2 source, float softness, dio_edge_group *groups)
{
    const dio_lattice from_source = {.origin = dio_vec2_sub(lattice->origin, source),
                                     .across = lattice->across,
                                     .down = lattice->down};
    count = drop_hidden(packs, count, softness,
                        sqrtf(dio_vec2_dot(lattice->across, lattice->across) +
                              dio_vec2_dot(lattice->down, lattice->down)));
    for (uint32_t i = 0; i < count; i += LANES) {
        dio_edge_group *group = groups + i / DIO_EDGE_GROUP;
        int lane = (int)(i % DIO_EDGE_GROUP);
        ends edge = ends_at(packs, i);
        point way = way_of(edge), outward = {way.y, -way.x};
        plane behind = plane_of(&from_source, edge.from,
                                scaled(outward, 1 / texel_along(&from_source, outward)), 1.25F);
        set_plane(group, EDGE_BEHIND, lane, behind);
        set_test(group->tests + TESTS_BEHIND + TEST_SOME, lane, behind, 0, false);
        set_test(group->tests + TESTS_BEHIND + TEST_ALL, lane, behind, 1, true);
        set_end(group, lane, false, &from_source, edge.from, softness);
        set_end(group, lane, true, &from_source, edge.to, softness);
    }
    return count;
}
