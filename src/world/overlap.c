/* Which nodes of one list overlap those of another. Games ask about the same few lists over and
 * over within a tick, so each has an index of its boxes, which notes the nodes that change. */
#include "world/physics.h"

#include <stdlib.h>

#define INDEX_COUNT 4

typedef struct outline {
    dio_node node;
    dio_point centre, half;
    bool solid, turned, is_map;
    bool stale, hit;
} outline;

typedef DIO_ARRAY(uint32_t) index_array;

typedef struct overlap_index {
    dio_node_array nodes;        /* the list; empty if the index is out of date */
    DIO_ARRAY(outline) outlines; /* of each of them */
    index_array places;          /* by slot: where in the list it is, if it is */
    index_array loose; /* those that the tree does not speak for: changed ones, and maps */
    dio_box_tree tree;
    bool has_tree;
    uint64_t last_use, stamp;
} overlap_index;

typedef struct dio_overlaps {
    overlap_index indexes[INDEX_COUNT];
    uint64_t uses;
    index_array hits;
    dio_node_array found;
} dio_overlaps;

void dio_overlaps_free(dio_overlaps *all)
{
    for (int i = 0; all && i < INDEX_COUNT; i++) {
        overlap_index *it = &all->indexes[i];
        free(it->nodes.items);
        free(it->outlines.items);
        free(it->places.items);
        free(it->loose.items);
        dio_box_tree_free(&it->tree);
    }
    if (all) free(all->hits.items);
    if (all) free(all->found.items);
    free(all);
}

void dio_overlaps_forget(dio_physics *physics)
{
    for (int i = 0; physics->overlaps && i < INDEX_COUNT; i++)
        physics->overlaps->indexes[i].nodes.count = 0;
    physics->has_overlaps = false;
}

void dio_overlaps_expire(dio_overlaps *all, uint32_t slot)
{
    for (overlap_index *it = all->indexes; it < all->indexes + INDEX_COUNT; it++) {
        size_t place = slot < it->places.count ? it->places.items[slot] : SIZE_MAX;
        if (place >= it->nodes.count || dio_slot(it->nodes.items[place]) != slot ||
            it->outlines.items[place].stale)
            continue;
        it->outlines.items[place].stale = true;
        it->loose.items[it->loose.count++] = (uint32_t)place;
        /* Where looking through those would soon cost more than starting again. */
        if (it->loose.count * it->loose.count > 16 * it->nodes.count) it->nodes.count = 0;
    }
}

static dio_body_state measured(dio_world *world, dio_node node)
{
    dio_body_state state = {.desc = dio_node_body(world, node), .node = node};
    dio_body_measure(world, &state);
    return state;
}

static outline outline_of(dio_world *world, dio_node node)
{
    if (!dio_is_live(world, node)) return (outline){.centre = {NAN, NAN}};
    dio_body_state state = measured(world, node);
    return (outline){node,
                     state.centre,
                     state.half,
                     dio_body_is_solid(&state),
                     state.turn.y != 0,
                     .is_map =
                         world->records[dio_slot(node)].is_map && dio_node_tilemap(world, node)};
}

bool dio_node_box(dio_world *world, dio_node node, dio_point *centre, dio_point *size)
{
    if (!dio_is_live(world, node)) return false;
    outline it = outline_of(world, node);
    *centre = it.centre;
    *size = dio_point_scale(it.half, 2);
    return true;
}

static bool box_of(const void *data, size_t index, dio_edges *box)
{
    const outline *it = (const outline *)data + index;
    *box = dio_box_at(it->centre, it->half);
    return !it->stale && box->left <= box->right && box->top <= box->bottom;
}

static bool fill(dio_world *world, overlap_index *it, dio_nodes nodes)
{
    size_t more = world->capacity - it->places.count;
    it->nodes.count = it->loose.count = 0;
    it->has_tree = false;
    if (!DIO_RESERVE(it->nodes, nodes.count) || !DIO_RESERVE(it->outlines, nodes.count) ||
        !DIO_RESERVE(it->loose, nodes.count) || !DIO_RESERVE(it->places, more) ||
        !dio_box_tree_reserve(&it->tree, nodes.count))
        return false;
    memset(it->places.items + it->places.count, 0, more * sizeof *it->places.items);
    it->places.count += more;
    for (uint32_t i = 0; i < nodes.count; i++) {
        outline *each = &it->outlines.items[i];
        *each = outline_of(world, it->nodes.items[i] = nodes.items[i]);
        each->stale = each->is_map;
        if (each->stale) it->loose.items[it->loose.count++] = i;
        if (each->node.id) it->places.items[dio_slot(each->node)] = i;
    }
    it->nodes.count = nodes.count;
    return true;
}

/* A list that is asked about once, by few nodes, is not worth a tree. NULL if memory ran out. */
static overlap_index *index_of(dio_world *world, dio_overlaps *all, dio_nodes nodes, uint64_t stamp,
                               bool many_ask)
{
    overlap_index *it = all->indexes, *oldest = it;
    for (; it < all->indexes + INDEX_COUNT; it++) {
        if (it->nodes.count == nodes.count &&
            ((stamp && stamp == it->stamp) ||
             !memcmp(it->nodes.items, nodes.items, nodes.count * sizeof(dio_node))))
            break;
        if (it->last_use < oldest->last_use) oldest = it;
    }
    bool known = it < all->indexes + INDEX_COUNT;
    if (!known && !fill(world, it = oldest, nodes)) return NULL;
    for (size_t i = 0; known && i < it->loose.count; i++) {
        uint32_t place = it->loose.items[i];
        it->outlines.items[place] = outline_of(world, nodes.items[place]);
        it->outlines.items[place].stale = true;
    }
    if (!it->has_tree && (known || many_ask)) {
        dio_box_tree_build(&it->tree, nodes.count, box_of, it->outlines.items);
        it->has_tree = true;
    }
    it->last_use = ++all->uses;
    it->stamp = stamp;
    world->physics->has_overlaps = true;
    return it;
}

static bool is_node(void *data, dio_node node)
{
    return ((const dio_node *)data)->id == node.id;
}

static bool overlaps(dio_world *world, const outline *a, const outline *b)
{
    if (!b->node.id || a->node.id == b->node.id || (a->is_map && b->is_map)) return false;
    if (!b->is_map && (a->is_map || (a->turned && !b->turned))) return overlaps(world, b, a);
    if (b->is_map) {
        double reach = a->solid ? 2 * DIO_SKIN : 0;
        dio_ray only = {.accepts = is_node, .data = &(dio_node){b->node.id}};
        dio_probe probe = {world->physics, {a->half.x + reach, a->half.y + reach}, .ray = &only};
        return dio_probe_overlaps(&probe, a->centre);
    }
    double skin = a->solid && b->solid ? -DIO_SKIN : 0;
    if (!(fabs(a->centre.x - b->centre.x) - (a->half.x + b->half.x) < -skin &&
          fabs(a->centre.y - b->centre.y) - (a->half.y + b->half.y) < -skin))
        return false;
    if (!b->turned) return true;
    dio_body_state body = measured(world, b->node);
    dio_solid solid;
    dio_body_solid(&body, body.centre, &solid);
    return dio_solid_overlaps(&solid, a->centre, a->half, skin);
}

typedef struct inquiry {
    dio_world *world;
    overlap_index *index;
    outline asker;
} inquiry;

static void compare(void *data, size_t place)
{
    const inquiry *job = data;
    outline *other = &job->index->outlines.items[place];
    if (other->hit || !overlaps(job->world, &job->asker, other)) return;
    index_array *hits = &job->world->physics->overlaps->hits;
    other->hit = true;
    hits->items[hits->count++] = (uint32_t)place;
}

static void ask(inquiry *job)
{
    const overlap_index *it = job->index;
    if (!it->has_tree || job->asker.is_map) {
        for (size_t i = 0; i < it->nodes.count; i++) compare(job, i);
        return;
    }
    dio_edges box = dio_box_at(job->asker.centre, job->asker.half);
    dio_box_tree_search(&it->tree, dio_edges_grown(box, DIO_SKIN, DIO_SKIN), compare, job);
    for (size_t i = 0; i < it->loose.count; i++) compare(job, it->loose.items[i]);
}

static int ascending(const void *first, const void *second)
{
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

bool dio_world_overlapping(dio_world *world, dio_nodes nodes, dio_nodes among, dio_nodes *found)
{
    return dio_world_overlapping_stamped(world, nodes, among, 0, found);
}

bool dio_world_overlapping_stamped(dio_world *world, dio_nodes nodes, dio_nodes among,
                                   uint64_t stamp, dio_nodes *found)
{
    *found = (dio_nodes){0};
    if (!nodes.count || !among.count) return true;
    dio_physics *physics = dio_physics_of(world);
    if (physics && !physics->overlaps) physics->overlaps = calloc(1, sizeof(dio_overlaps));
    dio_overlaps *all = physics ? physics->overlaps : NULL;
    if (!all) return false;
    dio_place_maps(world);
    inquiry job = {world, .index = index_of(world, all, among, stamp, nodes.count > 2)};
    if (!job.index || !DIO_RESERVE(all->hits, among.count)) return false;
    for (size_t i = 0; i < nodes.count && all->hits.count < among.count; i++) {
        job.asker = outline_of(world, nodes.items[i]);
        if (job.asker.node.id) ask(&job);
    }
    size_t count = all->hits.count;
    all->hits.count = 0;
    if (count > 1) qsort(all->hits.items, count, sizeof *all->hits.items, ascending);
    bool roomy = DIO_RESERVE(all->found, count);
    for (size_t i = 0; i < count; i++) {
        outline *hit = &job.index->outlines.items[all->hits.items[i]];
        hit->hit = false;
        if (roomy) all->found.items[i] = hit->node;
    }
    if (roomy) *found = (dio_nodes){all->found.items, count};
    return roomy;
}
