/* Finds the solids in an area or along a way: tiles, objects of maps, bodies and the bounds. */
#include "world/physics.h"

#define SHORT_WAY 128.0 /* a way up to this long is swept against all in the box around it */

static bool box_of_map(const void *data, size_t index, dio_edges *box)
{
    const dio_placed_map *map = (const dio_placed_map *)data + index;
    *box = map->tilemap->map->infinite
               ? (dio_edges){-DIO_FAR, -DIO_FAR, DIO_FAR, DIO_FAR}
               : dio_edges_in_world(map, dio_tilemap_solid_extent(map->tilemap));
    return true;
}

void dio_place_maps(dio_world *world)
{
    dio_physics *physics = world->physics;
    if (physics->maps_placed) return;
    dio_nodes nodes = dio_world_tilemaps(world);
    physics->maps.count = 0;
    physics->maps_placed = DIO_RESERVE(physics->maps, nodes.count) &&
                           dio_box_tree_reserve(&physics->map_tree, nodes.count);
    for (size_t i = 0; i < nodes.count && physics->maps_placed; i++) {
        dio_node node = nodes.items[i];
        dio_placed_map map = {node, dio_node_tilemap(world, node), dio_node_map_place(world, node)};
        world->records[dio_slot(node)].is_map = true;
        if (!dio_transform_of(world, dio_slot(node))->fixed && map.place.scale.x > 0 &&
            map.place.scale.y > 0)
            physics->maps.items[physics->maps.count++] = map;
    }
    dio_box_tree_build(&physics->map_tree, physics->maps.count, box_of_map, physics->maps.items);
}

/* A search for solids. Along a way they are swept as they are found; in an area they are kept. */
typedef struct search {
    dio_probe *probe;
    dio_edges area;
    const dio_placed_map *map; /* that is being searched */
    int inside;                /* the dynamic bodies found so far that the asker is inside */
    int movers;                /* all the dynamic bodies found so far */
    bool done;
    dio_impact *first; /* NULL in an area */
    dio_point centre, way;
} search;

static void sweep(const dio_probe *probe, const dio_solid *solid, dio_point centre, dio_point way,
                  dio_impact *first)
{
    if (!dio_probe_sees(probe, solid)) return;
    double skin = probe->ray ? 0 : DIO_SKIN;
    /* A ray leaves the body that casts it, and moving bodies may part once they overlap. */
    bool may_leave = solid->body && (probe->ray || solid->body->desc.type == DIO_BODY_DYNAMIC);
    if (!(may_leave || probe->ray) || !dio_solid_overlaps(solid, centre, probe->half, skin))
        dio_solid_sweep(solid, centre, probe->half, way, skin, first);
    else if (!may_leave && !solid->one_way)
        *first = (dio_impact){.solid = *solid};
}

/* Gives the solid to fill in before `found`, or NULL if memory ran out. Its cuts are not zeroed. */
static dio_solid *next_solid(const search *job, dio_edges box, dio_node node)
{
    dio_physics *physics = job->probe->physics;
    dio_solid *solid =
        DIO_RESERVE(physics->near, 1) ? &physics->near.items[physics->near.count] : NULL;
    if (!solid) return NULL;
    solid->box = box;
    solid->node = node;
    solid->body = NULL;
    solid->cut_count = solid->x = solid->y = 0;
    solid->one_way = solid->in_cell = false;
    return solid;
}

static void found(const search *job, const dio_solid *solid)
{
    if (job->first)
        sweep(job->probe, solid, job->centre, job->way, job->first);
    else
        job->probe->physics->near.count++;
}

static void find_block(void *data, const dio_block *block)
{
    const search *job = data;
    dio_point origin = job->map->place.origin, scale = job->map->place.scale;
    dio_rect box = block->box;
    dio_edges edges = {box.x, box.y, (double)box.x + box.w, (double)box.y + box.h};
    dio_solid *solid = next_solid(job, dio_edges_in_world(job->map, edges), job->map->node);
    if (!solid) return;
    solid->one_way = block->kind == DIO_BLOCK_ONE_WAY;
    solid->in_cell = !block->object;
    solid->x = block->x;
    solid->y = block->y;
    for (size_t i = 0; i < block->point_count; i++) {
        dio_vec2 from = block->points[i],
                 to = block->points[i + 1 < block->point_count ? i + 1 : 0];
        if (from.x == to.x || from.y == to.y || solid->cut_count == DIO_COUNT(solid->cuts))
            continue;
        dio_point normal = {((double)to.y - from.y) * scale.y, ((double)from.x - to.x) * scale.x};
        double length = dio_point_length(normal);
        normal = (dio_point){normal.x / length, normal.y / length};
        dio_point on = {origin.x + from.x * scale.x, origin.y + from.y * scale.y};
        solid->cuts[solid->cut_count++] = (dio_plane){normal, dio_point_dot(normal, on)};
    }
    /* A line has no thickness, so its two sides must agree to the bit. */
    if (block->point_count == 2 && solid->cut_count)
        solid->cuts[1].distance = -solid->cuts[0].distance;
    found(job, solid);
}

static inline int square_at(const dio_tilemap *tilemap, int x, int y)
{
    const dio_occupancy *it = &tilemap->solids.occupancy;
    int state = it->squares[(size_t)y * (size_t)it->columns + (size_t)x];
    return state ? state : dio_occupancy_survey(tilemap, x, y);
}

static dio_edges edges_of_squares(const dio_occupancy *it, dio_cell_box box)
{
    return (dio_edges){(it->first.x + box.left) * it->side.x, (it->first.y + box.top) * it->side.y,
                       (it->first.x + box.right) * it->side.x,
                       (it->first.y + box.bottom) * it->side.y};
}

static void find_full_square(const search *job, int x, int y)
{
    const dio_occupancy *it = &job->map->tilemap->solids.occupancy;
    dio_edges box = edges_of_squares(it, (dio_cell_box){x, y, x + 1, y + 1});
    dio_solid *solid = next_solid(job, dio_edges_in_world(job->map, box), job->map->node);
    if (!solid) return;
    solid->in_cell = true;
    solid->x = x + (int)it->first.x;
    solid->y = y + (int)it->first.y;
    found(job, solid);
}

/* `area`, in the map's pixels, lies in those squares. */
static void search_squares(search *job, dio_cell_box box, dio_edges area)
{
    const dio_tilemap *tilemap = job->map->tilemap;
    int most = DIO_SQUARE_EMPTY;
    for (int y = box.top; y < box.bottom && most != DIO_SQUARE_MIXED; y++) {
        for (int x = box.left; x < box.right; x++) {
            int state = square_at(tilemap, x, y);
            most = DIO_MAX(most, state);
        }
    }
    if (most == DIO_SQUARE_MIXED) {
        /* Whole pixels, in a range where floats hold them exactly. */
        const double limit = 1 << 23;
        double left = floor(DIO_MAX(area.left, -limit)), top = floor(DIO_MAX(area.top, -limit));
        double right = ceil(DIO_MIN(area.right, limit)), bottom = ceil(DIO_MIN(area.bottom, limit));
        if (left <= right && top <= bottom)
            dio_tilemap_blocks(tilemap, (dio_rect){left, top, right - left, bottom - top},
                               find_block, job);
    }
    for (int y = box.top; y < box.bottom && most == DIO_SQUARE_FULL; y++)
        for (int x = box.left; x < box.right; x++)
            if (square_at(tilemap, x, y) == DIO_SQUARE_FULL) find_full_square(job, x, y);
}

/* The square that a coordinate, in squares, is in, or the nearest. NaN gives the first. */
static inline int square_near(double at, int count)
{
    return at > 0 ? (int)DIO_MIN(at, count) : 0;
}

static void search_area_of_map(search *job, const dio_occupancy *it)
{
    dio_point origin = job->map->place.origin, scale = job->map->place.scale;
    dio_edges area = {(job->area.left - origin.x) / scale.x, (job->area.top - origin.y) / scale.y,
                      (job->area.right - origin.x) / scale.x,
                      (job->area.bottom - origin.y) / scale.y};
    search_squares(
        job,
        (dio_cell_box){square_near(area.left / it->side.x - it->first.x, it->columns),
                       square_near(area.top / it->side.y - it->first.y, it->rows),
                       square_near(area.right / it->side.x - it->first.x + 1, it->columns),
                       square_near(area.bottom / it->side.y - it->first.y + 1, it->rows)},
        area);
}

/* One coordinate of a box on its way, in squares. */
typedef struct course {
    double from, way, half;
    int count;
    size_t stride;
} course;

static course course_of(double from, double way, double half, double side, double first, int count,
                        size_t stride)
{
    double per_unit = 1 / side;
    return (course){from * per_unit - first, way * per_unit, (half + 2 * DIO_SKIN) * per_unit,
                    count, stride};
}

/* In line n, a way lies within `width` from start + n * slope, in squares. */
typedef struct strip {
    double start, width, slope;
} strip;

/* Gives the first line up to `last` in which a strip under a square wide may meet something. It
 * adds up in fixed point, with a margin for the error, and has one branch for each line. */
static int pass_empty_lines(const uint8_t *squares, course along, course across, const strip *way,
                            int line, int last, int step)
{
    const double one = 0x1p32, margin = 0x1p-10, start = way->start + line * way->slope - margin;
    if (!(start >= 0 && start < across.count)) return line;
    const uint64_t width = (uint64_t)(int64_t)((way->width + 2 * margin) * one);
    const uint64_t slope = (uint64_t)(int64_t)(way->slope * step * one);
    const uint64_t limit =
        ((uint64_t)across.count << 32) - DIO_MIN(width, (uint64_t)across.count << 32);
    for (uint64_t at = (uint64_t)(int64_t)(start * one); line != last && at < limit;
         line += step, at += slope) {
        const uint8_t *row = squares + (size_t)line * along.stride;
        if ((row[(at >> 32) * across.stride] ^ DIO_SQUARE_EMPTY) |
            (row[((at + width) >> 32) * across.stride] ^ DIO_SQUARE_EMPTY))
            break;
    }
    return line;
}

/* Takes the lines of squares across the way in turn, and in each the few that the box reaches. */
static void search_way_over_map(search *job, const dio_occupancy *it)
{
    dio_point origin = job->map->place.origin, scale = job->map->place.scale,
              half = job->probe->half;
    course x = course_of(job->centre.x - origin.x, job->way.x, half.x, it->side.x * scale.x,
                         it->first.x, it->columns, 1);
    course y = course_of(job->centre.y - origin.y, job->way.y, half.y, it->side.y * scale.y,
                         it->first.y, it->rows, (size_t)it->columns);
    bool steep = fabs(y.way) > fabs(x.way);
    course along = steep ? y : x, across = steep ? x : y;
    int step = along.way < 0 ? -1 : 1;
    int low = square_near(along.from + DIO_MIN(along.way, 0) - along.half, along.count);
    int high = square_near(along.from + DIO_MAX(along.way, 0) + along.half + 1, along.count);
    /* The share of the way for each line, and for which the box is over one. */
    double pace = 1 / DIO_MAX(fabs(along.way), 1e-12), stay = (1 + 2 * along.half) * pace;
    double drift = across.way * stay;
    double before = across.from + DIO_MIN(drift, 0) - across.half,
           after = across.from + DIO_MAX(drift, 0) + across.half + 1;
    int least = square_near(across.from + DIO_MIN(across.way, 0) - across.half, across.count);
    int most = square_near(across.from + DIO_MAX(across.way, 0) + across.half + 1, across.count);
    const double origin_reached = (((step < 0) - along.from) * step - along.half) * pace;
    const strip walk = {before + across.way * origin_reached, after - before - 1,
                        across.way * pace * step};
    const bool is_thin = pace < 1 && walk.width < 0.99;
    const int last = step > 0 ? high - 1 : low;
    for (int line = step > 0 ? low : high - 1; line >= low && line < high; line += step) {
        if (origin_reached + line * step * pace > job->first->order + DIO_SKIN * pace) return;
        if (is_thin) line = pass_empty_lines(it->squares, along, across, &walk, line, last, step);
        double reached = ((line + (step < 0) - along.from) * step - along.half) * pace;
        if (reached > job->first->order) return;
        int first = square_near(before + across.way * reached, most),
            end = square_near(after + across.way * reached, most);
        first = DIO_MAX(first, least);
        const uint8_t *squares = it->squares + (size_t)line * along.stride;
        while (first < end && squares[(size_t)first * across.stride] == DIO_SQUARE_EMPTY) first++;
        if (first >= end) continue;
        dio_cell_box box = steep ? (dio_cell_box){first, line, end, line + 1}
                                 : (dio_cell_box){line, first, line + 1, end};
        search_squares(job, box, edges_of_squares(it, box));
    }
}

static bool is_accepted(const dio_probe *probe, dio_node node)
{
    return !probe->ray || !probe->ray->accepts || probe->ray->accepts(probe->ray->data, node);
}

static void search_map(void *data, size_t index)
{
    search *job = data;
    const dio_physics *physics = job->probe->physics;
    job->map = &physics->maps.items[index];
    if (!job->map->tilemap->blocking || !is_accepted(job->probe, job->map->node) ||
        (job->probe->self && dio_is_still(physics->world, dio_slot(job->map->node))))
        return;
    const dio_occupancy *it = dio_occupancy_of(job->map->tilemap);
    if (it->squares) (job->first ? search_way_over_map : search_area_of_map)(job, it);
}

static void find_body(search *job, dio_body_state *body)
{
    const dio_probe *probe = job->probe;
    if (body == probe->self || !dio_body_is_solid(body) || body->desc.type > probe->up_to) return;
    dio_edges box = dio_box_at(body->centre, body->half);
    if (probe->self && body->desc.type == DIO_BODY_DYNAMIC) {
        dio_edges middle = dio_box_at(probe->self->centre, (dio_point){0});
        job->inside += dio_edges_touch(&box, &middle);
        job->done |= job->inside >= DIO_CROWD;
        if (++job->movers == 2 * DIO_CROWD && dio_is_in_crowd(probe)) job->done = true;
        if (!job->first && !dio_edges_touch(&box, &job->area)) return;
    }
    if (probe->self && !dio_bodies_meet(&probe->self->desc, &body->desc)) return;
    dio_solid *solid = is_accepted(probe, body->node) ? next_solid(job, box, body->node) : NULL;
    if (!solid) return;
    dio_body_solid(body, body->centre, solid);
    found(job, solid);
}

static void find_listed(void *data, size_t index)
{
    search *job = data;
    const dio_physics *physics = job->probe->physics;
    dio_body_state *body = &physics->bodies.items[index];
    if (!job->done && !(physics->stale_count && body->stale)) find_body(job, body);
}

static void search_tree(search *job, const dio_box_tree *tree, double slack,
                        void (*visit)(void *data, size_t index))
{
    dio_tree_query query = {dio_edges_grown(job->area, slack, slack), visit, job,
                            .done = &job->done};
    if (job->first && job->first->order < 1) /* nothing farther matters */
        query.area =
            dio_edges_grown(dio_box_swept(job->centre, job->probe->half,
                                          dio_point_scale(job->way, fmax(job->first->order, 0))),
                            slack + 2 * DIO_SKIN, slack + 2 * DIO_SKIN);
    if (job->first) {
        /* The band that the box sweeps. */
        dio_point half = dio_point_add(job->probe->half,
                                       (dio_point){slack + 2 * DIO_SKIN, slack + 2 * DIO_SKIN});
        query.across = (dio_point){-job->way.y, job->way.x};
        query.middle = dio_point_dot(query.across, job->centre);
        query.reach = fabs(query.across.x) * half.x + fabs(query.across.y) * half.y;
    }
    dio_box_tree_query(tree, &query);
}

static void search_bounds(const search *job)
{
    dio_edges inside = job->probe->physics->bounds;
    if (dio_edges_hold(&inside, &job->area)) return;
    const dio_edges walls[] = {{-DIO_FAR, -DIO_FAR, inside.left, DIO_FAR},
                               {-DIO_FAR, -DIO_FAR, DIO_FAR, inside.top},
                               {inside.right, -DIO_FAR, DIO_FAR, DIO_FAR},
                               {-DIO_FAR, inside.bottom, DIO_FAR, DIO_FAR}};
    for (size_t i = 0; i < DIO_COUNT(walls); i++) {
        const dio_solid *solid = dio_edges_touch(&walls[i], &job->area)
                                     ? next_solid(job, walls[i], (dio_node){0})
                                     : NULL;
        if (solid) found(job, solid);
    }
}

static void search_all(search *job)
{
    const dio_probe *probe = job->probe;
    dio_physics *physics = probe->physics;
    job->area = dio_edges_grown(job->area, 2 * DIO_SKIN, 2 * DIO_SKIN);
    if (!probe->self || !(probe->self->desc.ignores & 1)) {
        if (physics->maps.count == 1) search_map(job, 0);
        if (physics->maps.count > 1) search_tree(job, &physics->map_tree, 0, search_map);
        if ((probe->self || probe->in_bounds) && physics->bounded) search_bounds(job);
    }
    if (probe->up_to && physics->walls.levels) search_tree(job, &physics->walls, 0, find_listed);
    if (probe->up_to == DIO_BODY_DYNAMIC && physics->movers.levels)
        search_tree(job, &physics->movers, physics->slack, find_listed);
    for (size_t i = 0; probe->up_to && i < physics->stale_count; i++) {
        dio_body_state *body = &physics->bodies.items[physics->stale[i]];
        if (dio_edges_touch(&body->listed, &job->area)) find_body(job, body);
    }
}

void dio_gather(dio_probe *probe, dio_edges area)
{
    if (probe->has_gathered && dio_edges_hold(&probe->gathered, &area)) return;
    probe->physics->near.count = 0;
    search job = {probe, .area = area};
    search_all(&job);
    probe->has_gathered = true;
    probe->is_crowded = job.done;
    probe->gathered = dio_edges_grown(area, DIO_SKIN, DIO_SKIN);
}

bool dio_probe_overlaps(dio_probe *probe, dio_point centre)
{
    dio_gather(probe, dio_box_at(centre, probe->half));
    for (size_t i = 0; i < probe->physics->near.count; i++) {
        const dio_solid *solid = &probe->physics->near.items[i];
        if (dio_probe_sees(probe, solid) &&
            dio_solid_overlaps(solid, centre, probe->half, DIO_SKIN))
            return true;
    }
    return false;
}

bool dio_trace(dio_probe *probe, dio_point centre, dio_point way, dio_impact *first)
{
    const dio_physics *physics = probe->physics;
    dio_edges area = dio_box_swept(centre, probe->half, way);
    first->order = INFINITY;
    bool is_near = probe->has_gathered && dio_edges_hold(&probe->gathered, &area);
    if (!is_near && (probe->ray || fabs(way.x) + fabs(way.y) > SHORT_WAY)) {
        search_all(&(search){probe, area, .first = first, .centre = centre, .way = way});
        return first->order < INFINITY;
    }
    dio_gather(probe, area);
    for (size_t i = 0; i < physics->near.count; i++)
        sweep(probe, &physics->near.items[i], centre, way, first);
    return first->order < INFINITY;
}

dio_ray_hit dio_world_raycast(dio_world *world, const dio_ray *ray)
{
    dio_probe probe = {dio_physics_refresh(world), .up_to = DIO_BODY_DYNAMIC, .ray = ray};
    dio_point way = dio_point_sub(ray->to, ray->from);
    dio_impact first = {0};
    if (!probe.physics || !isfinite(way.x + way.y) || !dio_trace(&probe, ray->from, way, &first))
        return (dio_ray_hit){0};
    dio_point point = dio_point_along(ray->from, way, first.time), normal = first.plane.normal;
    if (fabs(normal.x) == 1) point.x = first.plane.distance * normal.x;
    if (fabs(normal.y) == 1) point.y = first.plane.distance * normal.y;
    return (dio_ray_hit){first.solid.node,    point,         normal,       first.time,
                         first.solid.in_cell, first.solid.x, first.solid.y};
}
