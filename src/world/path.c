/* A* over a grid of cells. A cell is tested when a search first reaches it, and the answer is kept
 * until a map or a wall changes. */
#include "world/physics.h"

#include <diorama/math.h>

#include <stdlib.h>
#include <string.h>

#define DEFAULT_CELL 32.0
#define STRAIGHT 70U
#define DIAGONAL 99U

enum { UNTESTED, OPEN, BLOCKED };

typedef struct cell {
    uint32_t cost;
    uint16_t search; /* the one that cost and step belong to */
    uint8_t step, state;
} cell;

typedef struct entry {
    uint64_t rank; /* the estimate of the whole way, then of what is left */
    uint32_t index, cost;
} entry;

/* The centre of cell (x, y) is origin + x * column + y * row. It has no padding, to be hashed. */
typedef struct grid {
    dio_point origin, column, row;
    dio_point half; /* of the box around a centre that must be free */
    double width, height;
} grid;

typedef struct dio_path_search {
    DIO_ARRAY(cell) cells;
    DIO_ARRAY(entry) heap;
    DIO_ARRAY(dio_point) points;
    uint64_t scenery; /* a hash of all that the cells' states depend on */
    uint16_t number;

    const dio_path_desc *desc;
    dio_probe probe;
    grid grid;
    int width, height, goal_x, goal_y;
    uint32_t start, goal;
} search;

static const int steps[8][2] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

void dio_path_search_free(search *job)
{
    if (!job) return;
    free(job->cells.items);
    free(job->heap.items);
    free(job->points.items);
    free(job);
}

static bool is_wall(const dio_body_state *body)
{
    return body->desc.type == DIO_BODY_STATIC && !body->desc.sensor && !body->desc.one_way;
}

static dio_point centre_of(const grid *cells, int x, int y)
{
    return dio_along(dio_along(cells->origin, cells->column, x), cells->row, y);
}

/* False if the point is off the grid. */
static bool locate(const grid *cells, dio_point point, uint32_t *index)
{
    dio_point way = dio_along(point, cells->origin, -1), a = cells->column, b = cells->row;
    double area = a.x * b.y - a.y * b.x;
    double x = floor((way.x * b.y - way.y * b.x) / area + 0.5);
    double y = floor((way.y * a.x - way.x * a.y) / area + 0.5);
    if (!(x >= 0 && y >= 0 && x < cells->width && y < cells->height)) return false;
    *index = (uint32_t)fmin(y * cells->width + x, UINT32_MAX);
    return true;
}

static grid squares_over(dio_edges area, double side)
{
    double left = floor(area.left / side), top = floor(area.top / side);
    return (grid){{(left + 0.5) * side, (top + 0.5) * side},
                  {side, 0},
                  {0, side},
                  {side / 2, side / 2},
                  ceil(area.right / side) - left,
                  ceil(area.bottom / side) - top};
}

static grid grid_of_map(dio_world *world, dio_node node, double side)
{
    const dio_tilemap *tilemap = dio_node_tilemap(world, node);
    const dio_grid *own = &tilemap->grid;
    dio_map_place place = dio_node_map_place(world, node);
    dio_point origin = place.origin, scale = place.scale;
    dio_point size = {own->width * scale.x, own->height * scale.y};
    dio_cell_box used = dio_map_cells(tilemap->map);
    dio_orientation orientation = tilemap->map->orientation;
    if (side > 0 || orientation == DIO_MAP_STAGGERED || orientation == DIO_MAP_HEXAGONAL) {
        dio_rect box = dio_map_extent(tilemap->map, used);
        return squares_over((dio_edges){origin.x + box.x * scale.x, origin.y + box.y * scale.y,
                                        origin.x + (box.x + box.w) * scale.x,
                                        origin.y + (box.y + box.h) * scale.y},
                            side > 0 ? side : fmin(size.x, size.y) / 4);
    }
    double share = orientation == DIO_MAP_ISOMETRIC ? 0.25 : 0.5;
    return (grid){{origin.x + dio_grid_left(own, used.left, used.top) * scale.x + size.x / 2,
                   origin.y + dio_grid_top(own, used.left, used.top) * scale.y + size.y / 2},
                  {own->column.x * scale.x, own->column.y * scale.y},
                  {own->row.x * scale.x, own->row.y * scale.y},
                  {size.x * share, size.y * share},
                  used.right - used.left,
                  used.bottom - used.top};
}

static grid choose_grid(dio_world *world, const dio_path_desc *desc)
{
    const dio_physics *physics = world->physics;
    if (dio_node_tilemap(world, desc->map)) return grid_of_map(world, desc->map, desc->cell);
    for (size_t i = 0; i < physics->maps.count; i++) {
        grid cells = grid_of_map(world, physics->maps.items[i].node, desc->cell);
        if (locate(&cells, desc->from, &(uint32_t){0})) return cells;
    }
    double side = desc->cell > 0 ? desc->cell : DEFAULT_CELL;
    if (physics->bounded) return squares_over(physics->bounds, side);
    dio_edges area =
        dio_edges_union(dio_box_at(desc->from, desc->size), dio_box_at(desc->to, desc->size));
    if (physics->maps.count) area = dio_edges_union(area, physics->maps_extent);
    for (size_t i = 0; i < physics->bodies.count; i++)
        if (is_wall(&physics->bodies.items[i]))
            area = dio_edges_union(area, physics->bodies.items[i].listed);
    return squares_over(dio_edges_grown(area, side + desc->size.x, side + desc->size.y), side);
}

static uint64_t hash_scenery(const dio_physics *physics, const grid *cells)
{
    uint64_t hash = dio_hash(DIO_HASH_START, cells, sizeof *cells);
    for (size_t i = 0; i < physics->maps.count; i++) {
        const dio_placed_map *map = &physics->maps.items[i];
        const uint64_t state[] = {map->node.id, map->tilemap->map->edits, map->tilemap->revision};
        hash = dio_hash(dio_hash(hash, state, sizeof state), &map->place, sizeof map->place);
    }
    for (size_t i = 0; i < physics->bodies.count; i++)
        if (is_wall(&physics->bodies.items[i]))
            hash = dio_hash(hash, &physics->bodies.items[i].listed, sizeof(dio_edges));
    return hash;
}

static inline bool is_open(search *job, int x, int y)
{
    if (x < 0 || y < 0 || x >= job->width || y >= job->height) return false;
    cell *at = &job->cells.items[y * job->width + x];
    if (!at->state) {
        job->probe.half = job->grid.half;
        at->state = dio_probe_overlaps(&job->probe, centre_of(&job->grid, x, y)) ? BLOCKED : OPEN;
    }
    return at->state == OPEN;
}

static bool is_clear(search *job, dio_point from, dio_point to, dio_point size)
{
    job->probe.half = (dio_point){fmax(size.x / 2, 4 * DIO_SKIN), fmax(size.y / 2, 4 * DIO_SKIN)};
    dio_impact impact;
    return !dio_trace(&job->probe, from, dio_along(to, from, -1), &impact);
}

static dio_point point_of(const search *job, uint32_t index)
{
    if (index == job->start) return job->desc->from;
    if (index == job->goal) return job->desc->to;
    return centre_of(&job->grid, (int)index % job->width, (int)index / job->width);
}

static bool push(search *job, int x, int y, uint32_t cost, int step)
{
    uint32_t index = (uint32_t)(y * job->width + x);
    cell *at = &job->cells.items[index];
    *at = (cell){cost, job->number, (uint8_t)step, at->state};
    uint32_t across = (uint32_t)abs(x - job->goal_x), down = (uint32_t)abs(y - job->goal_y);
    uint32_t left = STRAIGHT * (across + down);
    if (!job->desc->no_diagonals) left -= (2 * STRAIGHT - DIAGONAL) * DIO_MIN(across, down);
    entry added = {((uint64_t)cost + left) << 32 | left, index, cost};
    if (!DIO_RESERVE(job->heap, 1)) return false;
    entry *heap = job->heap.items;
    size_t hole = job->heap.count++;
    for (; hole && heap[(hole - 1) / 2].rank > added.rank; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = added;
    return true;
}

static entry pop(search *job)
{
    entry *heap = job->heap.items, best = heap[0], last = heap[--job->heap.count];
    size_t hole = 0;
    for (size_t child = 1; child < job->heap.count; child = 2 * hole + 1) {
        child += heap[child + 1].rank < heap[child].rank;
        if (heap[child].rank >= last.rank) break;
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = last;
    return best;
}

static bool expand(search *job, entry from)
{
    int x = (int)from.index % job->width, y = (int)from.index / job->width;
    bool open[8], hemmed = !is_open(job, x, y);
    for (int step = 0; step < (job->desc->no_diagonals ? 4 : 8); step++) {
        int to_x = x + steps[step][0], to_y = y + steps[step][1];
        if (step >= 4 && !(open[step - 4] && open[(step - 3) % 4])) continue;
        open[step] = is_open(job, to_x, to_y);
        if (!open[step] && (to_x != job->goal_x || to_y != job->goal_y)) continue;
        uint32_t index = (uint32_t)(to_y * job->width + to_x);
        uint32_t cost = from.cost + (step < 4 ? STRAIGHT : DIAGONAL);
        const cell *to = &job->cells.items[index];
        if (to->search == job->number && to->cost <= cost) continue;
        /* Either end may be in the free part of a cell that a wall crosses. */
        if ((hemmed || !open[step]) &&
            !is_clear(job, point_of(job, from.index), point_of(job, index), (dio_point){0}))
            continue;
        if (!push(job, to_x, to_y, cost, step)) return false;
    }
    return true;
}

static bool trace_back(search *job)
{
    for (uint32_t index = job->goal; index != job->start || !job->points.count;) {
        if (!DIO_PUSH(job->points, index == job->goal ? job->desc->to : point_of(job, index)))
            return false;
        const int *step = steps[job->cells.items[index].step];
        if (index != job->start) index -= (uint32_t)(step[1] * job->width + step[0]);
    }
    if (!DIO_PUSH(job->points, job->desc->from)) return false;
    dio_point *points = job->points.items;
    for (size_t i = 0, k = job->points.count - 1; i < k; i++, k--) {
        dio_point first = points[i];
        points[i] = points[k];
        points[k] = first;
    }
    return true;
}

/* From each point kept, leaps as far as is clear: by doubling, then by halving. */
static void smooth(search *job)
{
    dio_point *points = job->points.items;
    size_t last = job->points.count - 1, kept = 1;
    for (size_t at = 0; at < last;) {
        dio_point from = points[at++];
        bool growing = true;
        for (size_t leap = 1; leap && at < last; leap = growing ? leap * 2 : leap / 2) {
            size_t to = DIO_MIN(at + leap, last);
            if (is_clear(job, from, points[to], job->desc->size))
                at = to;
            else
                growing = false;
        }
        points[kept++] = points[at];
    }
    job->points.count = kept;
}

static bool prepare(search *job, uint64_t scenery)
{
    size_t count = (size_t)job->width * (size_t)job->height;
    if (scenery != job->scenery || !++job->number) {
        if (!DIO_RESERVE(job->cells, count)) return false;
        memset(job->cells.items, 0, count * sizeof(cell));
        job->scenery = scenery;
        job->number = 1;
    }
    job->heap.count = 0;
    return push(job, (int)job->start % job->width, (int)job->start / job->width, 0, 0);
}

static bool run(search *job)
{
    while (job->heap.count) {
        entry best = pop(job);
        if (best.index == job->goal) return trace_back(job);
        if (best.cost == job->cells.items[best.index].cost && !expand(job, best)) return false;
    }
    return true;
}

bool dio_world_find_path(dio_world *world, const dio_path_desc *desc, dio_path *path,
                         dio_error *err)
{
    *path = (dio_path){0};
    dio_physics *physics = dio_physics_refresh(world);
    if (physics && !physics->search) physics->search = calloc(1, sizeof(search));
    search *job = physics ? physics->search : NULL;
    if (!job) return dio_fail(err, NULL, 0, "out of memory for a path");
    grid *cells = &job->grid;
    *cells = choose_grid(world, desc);
    if (!(cells->width * cells->height <= DIO_MAX_PATH_CELLS))
        return dio_fail(err, NULL, 0, "the area has %.0f x %.0f cells, and at most %d are searched",
                        cells->width, cells->height, DIO_MAX_PATH_CELLS);
    if (!locate(cells, desc->from, &job->start) || !locate(cells, desc->to, &job->goal))
        return true;
    cells->half.x = fmax(cells->half.x, desc->size.x / 2);
    cells->half.y = fmax(cells->half.y, desc->size.y / 2);
    job->desc = desc;
    job->width = (int)cells->width;
    job->height = (int)cells->height;
    job->goal_x = (int)job->goal % job->width;
    job->goal_y = (int)job->goal / job->width;
    job->points.count = 0;
    job->probe = (dio_probe){physics, .up_to = DIO_BODY_STATIC, .no_one_way = true};
    if (dio_probe_overlaps(&job->probe, desc->to)) return true;
    if (!prepare(job, hash_scenery(physics, cells)) || !run(job))
        return dio_fail(err, NULL, 0, "out of memory for a path");
    if (desc->smooth && job->points.count) smooth(job);
    *path = (dio_path){job->points.items, job->points.count};
    return true;
}
