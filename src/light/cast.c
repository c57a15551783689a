/* Readies beams and the edges in their way for the kernels. See cast.h. */
#include "light/state.h"

static bool is_same_place(dio_vec2 a, dio_vec2 b)
{
    return fabsf(a.x - b.x) + fabsf(a.y - b.y) < 1e-4F;
}

/* Edges that follow one another cast what their chord does, but for the sliver between. Replaces
 * them where that is inside the shape and no deeper than `depth`, and returns how many are left. */
static size_t cut_corners(dio_edge *edges, size_t count, dio_vec2 source, float depth)
{
    size_t kept = count > 0;
    float left = depth;
    for (size_t i = 1; i < count; i++) {
        dio_edge *last = &edges[kept - 1], next = edges[i];
        bool follows = is_same_place(last->to, next.from);
        if ((follows || is_same_place(next.to, last->from)) && !next.is_line && !last->is_line) {
            dio_edge chord = {follows ? last->from : next.from, follows ? next.to : last->to,
                              false};
            dio_vec2 way = dio_vec2_sub(chord.to, chord.from);
            float cut =
                dio_vec2_cross(dio_vec2_sub(follows ? last->to : next.to, chord.from), way) /
                sqrtf(dio_vec2_dot(way, way));
            if (cut >= 0 && cut <= left &&
                dio_vec2_cross(dio_vec2_sub(chord.from, source), way) > 0) {
                *last = chord;
                left -= cut;
                continue;
            }
        }
        edges[kept++] = next;
        left = depth;
    }
    return kept;
}

static bool add_edges(dio_light *light, const dio_lattice *lattice, dio_cast *cast)
{
    dio_vec2 source = cast->beam.position;
    dio_shapes_find(light, source, cast->reach, true);
    dio_edge *edges = light->shapes.near.items;
    size_t count = cut_corners(edges, light->shapes.near.count, source,
                               dio_vec2_length(dio_vec2_add(lattice->across, lattice->down)));
    size_t groups = count / DIO_EDGE_GROUP + 1;
    if (!DIO_RESERVE(light->groups, groups) || !DIO_RESERVE(light->packs, groups)) return false;
    dio_pack_edges(edges, count, source, light->packs.items);
    cast->first_group = (uint32_t)light->groups.count;
    cast->edge_count = light->kernels->ready_edges(light->packs.items, (uint32_t)count, lattice,
                                                   source, light->look.softness,
                                                   light->groups.items + light->groups.count);
    light->groups.count += (cast->edge_count + DIO_EDGE_GROUP - 1) / DIO_EDGE_GROUP;
    return true;
}

/* At a share s of the falloff from the rim, a beam has under 3 s^2 of its strength. */
static float reach_of(const dio_beam *beam)
{
    const float faintest = 1.0F / 512;
    if (beam->ray == RAY_SIGHT) return beam->radius;
    float most = DIO_MAX(dio_brightest(beam->color), faintest);
    return beam->radius - sqrtf(faintest / (3 * most)) / beam->per_falloff;
}

static dio_cast place_beam(const dio_lattice *lattice, const dio_beam *beam)
{
    const float reach = reach_of(beam);
    dio_vec2 from_origin = dio_vec2_sub(beam->position, lattice->origin);
    float across = dio_vec2_length(lattice->across), down = dio_vec2_length(lattice->down);
    dio_vec2 texel = {dio_vec2_dot(from_origin, lattice->across) / (across * across),
                      dio_vec2_dot(from_origin, lattice->down) / (down * down)};
    float columns = (float)lattice->columns, rows = (float)lattice->rows;
    return (dio_cast){.beam = *beam,
                      .reach = reach,
                      .box = {(int)dio_clamp(texel.x - reach / across, 0, columns),
                              (int)dio_clamp(texel.y - reach / down, 0, rows),
                              (int)dio_clamp(texel.x + reach / across + 1, 0, columns),
                              (int)dio_clamp(texel.y + reach / down + 1, 0, rows)},
                      .texel = texel};
}

bool dio_casting_of(dio_light *light, dio_lattice lattice, const dio_beam *beams, size_t count,
                    int threads, dio_casting *casting)
{
    enum { LINE_WORDS = 16 };
    light->casts.count = light->groups.count = 0;
    size_t most = 0;
    for (size_t i = 0; i < count; i++) {
        dio_cast cast = place_beam(&lattice, &beams[i]);
        if (cast.box.left >= cast.box.right || cast.box.top >= cast.box.bottom) continue;
        if (!add_edges(light, &lattice, &cast) || !DIO_PUSH(light->casts, cast)) return false;
        most = DIO_MAX(most, cast.edge_count);
    }
    most = (most / DIO_EDGE_GROUP + 2) * DIO_EDGE_GROUP;
    size_t room = DIO_SUM_WORDS + DIO_PLANE_WORDS + DIO_EDGE_LISTS * most;
    if (!DIO_RESERVE(light->scratch, room * (size_t)threads + LINE_WORDS)) return false;
    uint32_t *scratch = light->scratch.items;
    *casting =
        (dio_casting){.lattice = lattice,
                      .step = {dio_vec2_length(lattice.across), dio_vec2_length(lattice.down)},
                      .casts = light->casts.items,
                      .cast_count = light->casts.count,
                      .groups = light->groups.items,
                      .scratch = scratch + -((uintptr_t)scratch / sizeof *scratch) % LINE_WORDS,
                      .room = room,
                      .most_edges = most};
    return true;
}

dio_rays dio_rays_at(dio_light *light, dio_vec2 place)
{
    dio_rays rays = {0};
    for (size_t i = 0; i < light->beams.count; i++) {
        const dio_beam *beam = &light->beams.items[i];
        float strength = dio_beam_strength(beam, dio_vec2_sub(place, beam->position));
        if (!(strength > 0) || !dio_shapes_are_clear(light, beam->position, place)) continue;
        if (beam->ray != RAY_SIGHT)
            for (int c = 0; c < 3; c++) rays.of[beam->ray + c] += strength * beam->color[c];
        else if (strength >= DIO_FAINTEST_SIGHT)
            rays.of[RAY_SIGHT] = fmaxf(rays.of[RAY_SIGHT], strength);
    }
    return rays;
}
