/* Walls as shapes: their edges, kept for each chunk of cells and listed only where light falls.
 *
 * Edges run clockwise round what is solid. The parts of them that lie against or inside another
 * shape are cut away, so that light crosses the top of a wall from one tile to the next, and those
 * in one line are joined, so that a long wall costs what a short one does. */
#include "light/state.h"

#include <stdlib.h>

enum { CHUNK = 16 };
#define CHUNK_SHIFT 0.37F /* keeps the sides of chunks off those of cells */
#define OFF_MAP 8.0F      /* cells past the map's sides in which shapes count */
#define TOUCH 0.001F      /* cells: shapes this close lie against each other */
#define JOIN 0.01F        /* and edges in one line this close are one */
#define NEARBY 0.8F
#define CLEARANCE 0.04F /* from a wall, of a lamp that was inside it */

static int chunks_in(int cells)
{
    return cells / CHUNK + 1;
}

static int chunk_at(float place, int cells)
{
    return (int)dio_clamp((place + CHUNK_SHIFT) / CHUNK, 0, (float)chunks_in(cells) - 1);
}

static float chunk_side(int chunk, int cells)
{
    if (chunk == 0) return -OFF_MAP;
    return chunk == chunks_in(cells) ? (float)cells + OFF_MAP : (float)chunk * CHUNK - CHUNK_SHIFT;
}

static bool bounds_touch(dio_bounds a, dio_bounds b)
{
    return a.left <= b.right + JOIN && b.left <= a.right + JOIN && a.top <= b.bottom + JOIN &&
           b.top <= a.bottom + JOIN;
}

static dio_bounds bounds_round(const dio_vec2 *points, size_t count)
{
    dio_bounds box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (const dio_vec2 *it = points; it < points + count; it++)
        box = (dio_bounds){DIO_MIN(box.left, it->x), DIO_MIN(box.top, it->y),
                           DIO_MAX(box.right, it->x), DIO_MAX(box.bottom, it->y)};
    return box;
}

/* Negative if they run anticlockwise. */
static float twice_area(const dio_vec2 *points, size_t count)
{
    float area = 0;
    for (size_t i = 1; i < count; i++)
        area += dio_vec2_cross(dio_vec2_sub(points[i - 1], points[0]),
                               dio_vec2_sub(points[i], points[0]));
    return area;
}

void dio_light_add_shape(dio_light *light, const dio_vec2 *points, size_t count)
{
    dio_shapes *shapes = &light->shapes;
    dio_bounds box = bounds_round(points, count);
    if (!shapes->is_listing || count < 2 || !bounds_touch(box, shapes->area)) return;
    float area = twice_area(points, count);
    if (!isfinite(area)) return;
    if (!DIO_RESERVE(shapes->points, count) ||
        !DIO_PUSH(shapes->listed, (dio_listed_shape){box, shapes->points.count, count})) {
        light->out_of_memory = true;
        return;
    }
    for (size_t i = 0; i < count; i++)
        shapes->points.items[shapes->points.count++] = points[area < 0 ? count - 1 - i : i];
}

/* Each run of walls in a row is one shape. */
static void list_wall_cells(dio_light *light, dio_rect area)
{
    dio_irect box = dio_cells_touched(light, area);
    for (int y = box.top; y < box.bottom; y++) {
        const uint32_t *row = light->cells + dio_cell_index(light, 0, y);
        for (int x = box.left; x < box.right; x++) {
            float left = (float)x, top = (float)y;
            while (x < box.right && row[x] & CELL_WALL) x++;
            const dio_vec2 corners[] = {
                {left, top}, {(float)x, top}, {(float)x, top + 1}, {left, top + 1}};
            if ((float)x > left) dio_light_add_shape(light, corners, 4);
        }
    }
}

static int by_share(const void *a, const void *b)
{
    float first = ((const dio_crossing *)a)->share, second = ((const dio_crossing *)b)->share;
    return (first > second) - (first < second);
}

/* Lists where the whole line through an edge, moved a hair outward, enters and leaves a shape. */
static void cross_shape(dio_light *light, const dio_listed_shape *shape, dio_vec2 from,
                        dio_vec2 way)
{
    const dio_vec2 *points = light->shapes.points.items + shape->first;
    for (size_t i = 0; i < shape->count; i++) {
        dio_vec2 a = dio_vec2_sub(points[i], from);
        dio_vec2 b = dio_vec2_sub(points[(i + 1) % shape->count], from);
        float side_a = dio_vec2_cross(way, a), side_b = dio_vec2_cross(way, b);
        if ((side_a < 0) == (side_b < 0)) continue;
        dio_vec2 at = dio_vec2_lerp(a, b, side_a / (side_a - side_b));
        dio_crossing crossing = {dio_vec2_dot(at, way), side_a < 0 ? -1 : 1};
        light->out_of_memory |= !DIO_PUSH(light->shapes.crossings, crossing);
    }
}

/* Narrows the distances along a way to those between two lines. */
static void clip(float from, float way, float low, float high, float *enter, float *leave)
{
    if (way == 0) {
        if (from < low || from >= high) *leave = -INFINITY;
        return;
    }
    *enter = fmaxf(*enter, ((way > 0 ? low : high) - from) / way);
    *leave = fminf(*leave, ((way > 0 ? high : low) - from) / way);
}

static void find_touching(dio_light *light, const dio_listed_shape *own)
{
    dio_shapes *shapes = &light->shapes;
    const dio_listed_shape *other = shapes->listed.items, *end = other + shapes->listed.count;
    for (shapes->touching.count = 0; other < end; other++)
        if (bounds_touch(own->bounds, other->bounds) && other != own && other->count > 2)
            light->out_of_memory |= !DIO_PUSH(shapes->touching, *other);
}

static void keep_open_parts(dio_light *light, dio_chunk *chunk, dio_edge edge)
{
    dio_shapes *shapes = &light->shapes;
    dio_vec2 way = dio_unit(dio_vec2_sub(edge.to, edge.from));
    float length = dio_vec2_distance(edge.from, edge.to), start = 0, end = length;
    clip(edge.from.x, way.x, shapes->area.left, shapes->area.right, &start, &end);
    clip(edge.from.y, way.y, shapes->area.top, shapes->area.bottom, &start, &end);
    if (!(start < end)) return;

    dio_bounds box = bounds_round((dio_vec2[]){edge.from, edge.to}, 2);
    dio_vec2 outside = dio_vec2_along(edge.from, (dio_vec2){way.y, -way.x}, TOUCH);
    shapes->crossings.count = 0;
    for (size_t i = 0; i < shapes->touching.count; i++)
        if (bounds_touch(box, shapes->touching.items[i].bounds))
            cross_shape(light, &shapes->touching.items[i], outside, way);
    light->out_of_memory |= !DIO_PUSH(shapes->crossings, (dio_crossing){INFINITY, 1});
    if (light->out_of_memory) return;
    qsort(shapes->crossings.items, shapes->crossings.count, sizeof(dio_crossing), by_share);
    float open_from = -INFINITY;
    int depth = 0;
    for (size_t i = 0; i < shapes->crossings.count; i++) {
        dio_crossing at = shapes->crossings.items[i];
        float first = fmaxf(open_from - TOUCH, start), last = fminf(at.share + TOUCH, end);
        if (depth == 0 && last - first > 4 * TOUCH) {
            dio_edge part = {dio_vec2_along(edge.from, way, first),
                             last == length ? edge.to : dio_vec2_along(edge.from, way, last),
                             edge.is_line};
            light->out_of_memory |= !DIO_PUSH(chunk->edges, part);
        }
        depth += at.turn;
        open_from = at.share;
    }
}

/* Edges of one line and direction have the same key. */
static int64_t line_key(const dio_edge *edge, dio_vec2 corner)
{
    dio_vec2 way = dio_unit(dio_vec2_sub(edge->to, edge->from));
    int64_t slant = (lrintf(way.x * 256) * 1024 + lrintf(way.y * 256)) * 2 + edge->is_line;
    return slant * 65536 + lrintf(dio_vec2_cross(way, dio_vec2_sub(edge->from, corner)) * 128);
}

static int along_lines(const void *a, const void *b)
{
    const dio_keyed_edge *first = a, *second = b;
    if (first->key != second->key) return first->key < second->key ? -1 : 1;
    return (first->start > second->start) - (first->start < second->start);
}

static int by_order(const void *a, const void *b)
{
    size_t first = ((const dio_keyed_edge *)a)->order, second = ((const dio_keyed_edge *)b)->order;
    return (first > second) - (first < second);
}

/* Those of a shape stay in the order of its outline. */
static void join_edges(dio_light *light, dio_chunk *chunk)
{
    dio_shapes *shapes = &light->shapes;
    size_t count = chunk->edges.count;
    if (count == 0 || !DIO_RESERVE(shapes->keyed, count)) return;
    dio_keyed_edge *keyed = shapes->keyed.items;
    dio_vec2 corner = {shapes->area.left, shapes->area.top};
    for (size_t i = 0; i < count; i++) {
        dio_edge edge = chunk->edges.items[i];
        dio_vec2 way = dio_unit(dio_vec2_sub(edge.to, edge.from));
        keyed[i] = (dio_keyed_edge){edge, line_key(&edge, corner),
                                    dio_vec2_dot(way, dio_vec2_sub(edge.from, corner)),
                                    dio_vec2_dot(way, dio_vec2_sub(edge.to, corner)), i};
    }
    qsort(keyed, count, sizeof *keyed, along_lines);
    chunk->edges.count = 0;
    for (size_t i = 0; i < count;) {
        dio_keyed_edge run = keyed[i];
        for (i++; i < count && keyed[i].key == run.key && keyed[i].start <= run.end + JOIN; i++) {
            if (keyed[i].end > run.end) run.edge.to = keyed[i].edge.to;
            run.end = fmaxf(run.end, keyed[i].end);
        }
        keyed[chunk->edges.count++] = run;
    }
    qsort(keyed, chunk->edges.count, sizeof *keyed, by_order);
    for (size_t i = 0; i < chunk->edges.count; i++) chunk->edges.items[i] = keyed[i].edge;
}

static void pack_edge(const dio_edge *edge, size_t index, dio_vec2 origin, dio_edge_pack *packs)
{
    dio_edge_pack *pack = packs + index / DIO_EDGE_GROUP;
    size_t lane = index % DIO_EDGE_GROUP;
    pack->from_x[lane] = edge->from.x - origin.x;
    pack->from_y[lane] = edge->from.y - origin.y;
    pack->to_x[lane] = edge->to.x - origin.x;
    pack->to_y[lane] = edge->to.y - origin.y;
}

void dio_pack_edges(const dio_edge *edges, size_t count, dio_vec2 origin, dio_edge_pack *packs)
{
    packs[count / DIO_EDGE_GROUP] = (dio_edge_pack){0};
    for (size_t i = 0; i < count; i++) pack_edge(&edges[i], i, origin, packs);
}

void dio_loose_shapes_clear(dio_light *light)
{
    light->shapes.loose.edges.count = light->shapes.loose.packs.count = light->explorers.count = 0;
}

dio_vec2 *dio_loose_shape_room(dio_light *light, size_t count)
{
    dio_shapes *shapes = &light->shapes;
    shapes->points.count = 0;
    bool fits = DIO_RESERVE(shapes->points, count) && DIO_RESERVE(shapes->loose.edges, count) &&
                DIO_RESERVE(shapes->loose.packs, count / DIO_EDGE_GROUP + 1);
    light->out_of_memory |= !fits;
    return fits ? shapes->points.items : NULL;
}

void dio_loose_shape_add(dio_light *light, size_t count)
{
    dio_chunk *loose = &light->shapes.loose;
    const dio_vec2 *points = light->shapes.points.items;
    dio_bounds box = bounds_round(points, count);
    float area = twice_area(points, count);
    if (!isfinite(area) ||
        !(fmaxf(fmaxf(-box.left, -box.top), fmaxf(box.right, box.bottom)) < 1e6F))
        return;
    for (size_t i = 0; i < count; i++) {
        dio_vec2 here = points[i], next = points[(i + 1) % count];
        dio_edge edge = {area < 0 ? next : here, area < 0 ? here : next, count == 2};
        if (!(dio_vec2_distance(here, next) > TOUCH)) continue;
        if (loose->edges.count % DIO_EDGE_GROUP == 0)
            loose->packs.items[loose->packs.count++] = (dio_edge_pack){0};
        pack_edge(&edge, loose->edges.count, (dio_vec2){0}, loose->packs.items);
        loose->edges.items[loose->edges.count++] = edge;
    }
}

static void build(dio_light *light, dio_chunk *chunk, int x, int y)
{
    dio_shapes *shapes = &light->shapes;
    dio_bounds box = {chunk_side(x, light->columns), chunk_side(y, light->rows),
                      chunk_side(x + 1, light->columns), chunk_side(y + 1, light->rows)};
    dio_rect area = {box.left, box.top, box.right - box.left, box.bottom - box.top};
    shapes->area = box;
    shapes->listed.count = shapes->points.count = chunk->edges.count = 0;
    shapes->is_listing = true;
    list_wall_cells(light, area);
    if (shapes->list) shapes->list(shapes->data, light, area);
    shapes->is_listing = false;
    for (size_t i = 0; i < shapes->listed.count; i++) {
        const dio_listed_shape *shape = &shapes->listed.items[i];
        const dio_vec2 *points = shapes->points.items + shape->first;
        find_touching(light, shape);
        for (size_t k = 0; k < shape->count; k++)
            keep_open_parts(
                light, chunk,
                (dio_edge){points[k], points[(k + 1) % shape->count], shape->count == 2});
    }
    join_edges(light, chunk);
    if (!DIO_RESERVE(chunk->packs, chunk->edges.count / DIO_EDGE_GROUP + 1)) {
        light->out_of_memory = true;
        chunk->edges.count = 0;
        return;
    }
    dio_pack_edges(chunk->edges.items, chunk->edges.count, (dio_vec2){0}, chunk->packs.items);
    chunk->version = shapes->version + 1;
}

/* NULL if memory ran out. */
static const dio_chunk *chunk_of(dio_light *light, int x, int y)
{
    dio_shapes *shapes = &light->shapes;
    int columns = chunks_in(light->columns);
    if (!shapes->chunks)
        shapes->chunks = calloc((size_t)columns * chunks_in(light->rows), sizeof(dio_chunk));
    light->out_of_memory |= !shapes->chunks;
    if (!shapes->chunks) return NULL;
    dio_chunk *chunk = &shapes->chunks[y * columns + x];
    if (chunk->version != shapes->version + 1) build(light, chunk, x, y);
    return chunk;
}

static dio_irect chunks_under(const dio_light *light, dio_bounds area)
{
    return (dio_irect){chunk_at(area.left, light->columns), chunk_at(area.top, light->rows),
                       chunk_at(area.right, light->columns) + 1,
                       chunk_at(area.bottom, light->rows) + 1};
}

void dio_shapes_expire_cell(dio_light *light, int x, int y)
{
    light->explorers.count = 0;
    dio_irect box = chunks_under(light, (dio_bounds){x - 1.0F, y - 1.0F, x + 2.0F, y + 2.0F});
    for (int row = box.top; light->shapes.chunks && row < box.bottom; row++)
        for (int column = box.left; column < box.right; column++)
            light->shapes.chunks[row * chunks_in(light->columns) + column].version = 0;
}

void dio_shapes_free(dio_light *light)
{
    dio_shapes *shapes = &light->shapes;
    for (int i = 0; shapes->chunks && i < chunks_in(light->columns) * chunks_in(light->rows); i++) {
        free(shapes->chunks[i].edges.items);
        free(shapes->chunks[i].packs.items);
    }
    void *owned[] = {shapes->chunks,          shapes->listed.items,      shapes->points.items,
                     shapes->crossings.items, shapes->keyed.items,       shapes->near.items,
                     shapes->found.items,     shapes->loose.edges.items, shapes->loose.packs.items,
                     shapes->touching.items};
    for (size_t i = 0; i < DIO_COUNT(owned); i++) free(owned[i]);
}

static dio_vec2 nearest_on(const dio_edge *edge, dio_vec2 place)
{
    dio_vec2 way = dio_vec2_sub(edge->to, edge->from);
    float share = dio_vec2_dot(dio_vec2_sub(place, edge->from), way) / dio_vec2_dot(way, way);
    return dio_vec2_along(edge->from, way, dio_clamp(share, 0, 1));
}

/* Lists the numbers of a chunk's edges in shapes.found. */
static size_t find_in(dio_light *light, const dio_chunk *chunk, dio_vec2 place, float radius,
                      bool only_casting)
{
    if (DIO_RESERVE(light->shapes.found, chunk->edges.count + DIO_EDGE_GROUP))
        return light->kernels->find_edges(chunk->packs.items, chunk->edges.count, place, radius,
                                          only_casting, light->shapes.found.items);
    light->out_of_memory = true;
    return 0;
}

static void add_near(dio_light *light, const dio_chunk *chunk, dio_vec2 place, float radius,
                     bool only_casting)
{
    dio_shapes *shapes = &light->shapes;
    if (!chunk || !chunk->edges.items) return;
    size_t count = find_in(light, chunk, place, radius, only_casting);
    if (!count) return;
    if (!DIO_RESERVE(shapes->near, count)) {
        light->out_of_memory = true;
        return;
    }
    dio_edge *near = shapes->near.items + shapes->near.count;
    for (size_t i = 0; i < count; i++) near[i] = chunk->edges.items[shapes->found.items[i]];
    shapes->near.count += count;
}

void dio_shapes_find(dio_light *light, dio_vec2 place, float radius, bool only_casting)
{
    light->shapes.near.count = 0;
    dio_irect box = chunks_under(light, (dio_bounds){place.x - radius, place.y - radius,
                                                     place.x + radius, place.y + radius});
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            add_near(light, chunk_of(light, x, y), place, radius, only_casting);
    add_near(light, &light->shapes.loose, place, radius, only_casting);
}

/* Finds at least the nearest edges that are not lines, unless they are over two cells away. */
static void find_nearest(dio_light *light, dio_vec2 place)
{
    dio_shapes_find(light, place, NEARBY + 2 * JOIN, false);
    for (size_t i = 0; i < light->shapes.near.count; i++) {
        const dio_edge *edge = &light->shapes.near.items[i];
        if (!edge->is_line && dio_vec2_distance(nearest_on(edge, place), place) < NEARBY) return;
    }
    dio_shapes_find(light, place, 2, false);
}

/* A place is inside a shape if it is on the inner side of the nearest edge. Of two edges that meet
 * at the nearest point, the one whose line is farther decides. */
bool dio_shapes_leave(dio_light *light, dio_vec2 *place)
{
    find_nearest(light, *place);
    float least = INFINITY, inward = 0;
    dio_vec2 outside = *place;
    for (size_t i = 0; i < light->shapes.near.count; i++) {
        const dio_edge *edge = &light->shapes.near.items[i];
        dio_vec2 at = nearest_on(edge, *place), gap = dio_vec2_sub(at, *place);
        float distance = sqrtf(dio_vec2_dot(gap, gap));
        if (edge->is_line || distance > least + JOIN) continue;
        dio_vec2 way = dio_unit(dio_vec2_sub(edge->to, edge->from));
        float side = dio_vec2_cross(way, dio_vec2_sub(*place, edge->from));
        if (distance > least - JOIN && fabsf(side) <= fabsf(inward)) continue;
        least = distance;
        inward = side;
        outside = dio_vec2_along(at, (dio_vec2){way.y, -way.x}, CLEARANCE);
    }
    bool is_inside = least < INFINITY && inward > -TOUCH && (inward > 0 || least < JOIN);
    if (is_inside) *place = outside;
    return is_inside;
}

/* Notes the first share of a way at which it enters a shape, and the last at which it leaves one.
 */
static void cross_chunk(dio_light *light, const dio_chunk *chunk, dio_vec2 from, dio_vec2 way,
                        float *enters, float *leaves)
{
    if (!chunk || !chunk->edges.items) return;
    size_t count = find_in(light, chunk, dio_vec2_along(from, way, 0.5F),
                           dio_vec2_length(way) * 0.501F + JOIN, false);
    for (size_t i = 0; i < count; i++) {
        const dio_edge *edge = &chunk->edges.items[light->shapes.found.items[i]];
        dio_vec2 along = dio_vec2_sub(edge->to, edge->from), gap = dio_vec2_sub(edge->from, from);
        float turn = dio_vec2_cross(way, along);
        if (turn == 0) continue;
        float share = dio_vec2_cross(gap, along) / turn, on_edge = dio_vec2_cross(gap, way) / turn;
        if (!(share >= 0 && share <= 1 && on_edge >= -1e-4F && on_edge <= 1 + 1e-4F)) continue;
        if (turn < 0)
            *enters = fminf(*enters, share);
        else
            *leaves = fmaxf(*leaves, share);
    }
}

bool dio_shapes_are_clear(dio_light *light, dio_vec2 from, dio_vec2 to)
{
    /* Always from the same end, so that rounding cannot make sight one-sided. */
    if (to.x < from.x || (to.x == from.x && to.y < from.y))
        return dio_shapes_are_clear(light, to, from);
    dio_vec2 way = dio_vec2_sub(to, from), heading = dio_unit(way);
    float enters = INFINITY, leaves = -INFINITY;
    dio_irect box = chunks_under(light, bounds_round((dio_vec2[]){from, to}, 2));
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            dio_vec2 centre = {((float)x + 0.5F) * CHUNK, ((float)y + 0.5F) * CHUNK};
            if (fabsf(dio_vec2_cross(heading, dio_vec2_sub(centre, from))) < 1.5F * CHUNK)
                cross_chunk(light, chunk_of(light, x, y), from, way, &enters, &leaves);
        }
    }
    cross_chunk(light, &light->shapes.loose, from, way, &enters, &leaves);
    return !(enters <= leaves + 1e-5F);
}
