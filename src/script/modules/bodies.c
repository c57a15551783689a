/* Bodies, their contacts, rays and paths. */
#include "script/module.h"

#include <diorama/body.h>

#include <math.h>
#include <stdlib.h>

typedef struct bodies {
    DIO_ARRAY(dio_point) places; /* of the nodes that are being moved */
    DIO_ARRAY(double) numbers;
} bodies;

static JSValue done(const dio_call *call, bool had_memory)
{
    return had_memory ? JS_UNDEFINED : JS_ThrowOutOfMemory(call->js);
}

static dio_point point_at(const dio_call *call, int first)
{
    return (dio_point){call->args[first].number, call->args[first + 1].number};
}

static dio_point place_of(const dio_world *world, dio_node node)
{
    return (dio_point){dio_node_get(world, node, DIO_NODE_X),
                       dio_node_get(world, node, DIO_NODE_Y)};
}

static double given_or(const dio_call *call, int index, double old)
{
    return isnan(call->args[index].number) ? old : call->args[index].number;
}

/* nodes, then the numbers that `get` gives; NaN keeps one */
static JSValue set(const dio_call *call)
{
    dio_nodes nodes = call->args[0].nodes;
    for (size_t i = 0; i < nodes.count; i++) {
        if (!dio_node_exists(call->world, nodes.items[i])) continue;
        dio_body old = dio_node_body(call->world, nodes.items[i]);
        dio_body body = {
            .type = (dio_body_type)given_or(call, 1, old.type),
            .size = {given_or(call, 2, old.size.x), given_or(call, 3, old.size.y)},
            .offset = {given_or(call, 4, old.offset.x), given_or(call, 5, old.offset.y)},
            .lift = 1 - given_or(call, 6, 1 - old.lift),
            .bounce = given_or(call, 7, old.bounce),
            .drag = given_or(call, 8, old.drag),
            .mass = given_or(call, 9, old.mass),
            .sensor = given_or(call, 10, old.sensor) != 0,
            .one_way = given_or(call, 11, old.one_way) != 0,
            .groups = (uint32_t)given_or(call, 12, old.groups),
            .ignores = (uint32_t)given_or(call, 13, old.ignores),
        };
        if (!dio_node_set_body(call->world, nodes.items[i], &body)) return done(call, false);
    }
    return JS_UNDEFINED;
}

static JSValue get(const dio_call *call)
{
    if (!dio_node_exists(call->world, call->args[0].node)) return JS_UNDEFINED;
    dio_body body = dio_node_body(call->world, call->args[0].node);
    return dio_js_numbers(
        call->js, "type w h x y gravity bounce drag mass sensor oneWay group ignores",
        (double[]){body.type, body.size.x, body.size.y, body.offset.x, body.offset.y, 1 - body.lift,
                   body.bounce, body.drag, body.mass, body.sensor, body.one_way, body.groups,
                   body.ignores});
}

static JSValue set_gravity(const dio_call *call)
{
    return done(call, dio_world_set_gravity(call->world, point_at(call, 0)));
}

static JSValue set_bounds(const dio_call *call)
{
    const dio_argument *args = call->args;
    dio_rect bounds = {args[1].number, args[2].number, args[3].number, args[4].number};
    return done(call, dio_world_set_bounds(call->world, args[0].flag ? &bounds : NULL));
}

static JSValue touches(const dio_call *call)
{
    return JS_NewUint32(call->js, dio_body_touches(call->world, call->args[0].node));
}

static JSValue jump(const dio_call *call)
{
    dio_nodes nodes = call->args[0].nodes;
    for (size_t i = 0; i < nodes.count; i++)
        dio_body_jump(call->world, nodes.items[i], call->args[1].number);
    return JS_UNDEFINED;
}

static JSValue drop(const dio_call *call)
{
    dio_nodes nodes = call->args[0].nodes;
    for (size_t i = 0; i < nodes.count; i++) dio_body_drop(call->world, nodes.items[i]);
    return JS_UNDEFINED;
}

static JSValue box(const dio_call *call)
{
    dio_point centre, size;
    if (!dio_node_box(call->world, call->args[0].node, &centre, &size)) return JS_UNDEFINED;
    return dio_js_numbers(call->js, "x y w h", (double[]){centre.x, centre.y, size.x, size.y});
}

static JSValue move(const dio_call *call)
{
    dio_nodes nodes = call->args[0].nodes;
    for (size_t i = 0; i < nodes.count; i++)
        dio_node_move(call->world, nodes.items[i], point_at(call, 1));
    return JS_UNDEFINED;
}

/* Notes where the nodes are, for `travel`. */
static JSValue mark(const dio_call *call)
{
    bodies *work = call->state;
    dio_nodes nodes = call->args[0].nodes;
    work->places.count = 0;
    if (!DIO_RESERVE(work->places, nodes.count)) return done(call, false);
    for (size_t i = 0; i < nodes.count; i++)
        work->places.items[work->places.count++] = place_of(call->world, nodes.items[i]);
    return JS_UNDEFINED;
}

/* Makes the dynamic bodies among them travel to where they have been put since. */
static JSValue travel(const dio_call *call)
{
    const bodies *work = call->state;
    dio_nodes nodes = call->args[0].nodes;
    for (size_t i = 0; i < DIO_MIN(nodes.count, work->places.count); i++) {
        dio_node node = nodes.items[i];
        if (dio_node_body(call->world, node).type != DIO_BODY_DYNAMIC) continue;
        dio_point from = work->places.items[i], to = place_of(call->world, node);
        dio_node_set(call->world, node, DIO_NODE_X, from.x);
        dio_node_set(call->world, node, DIO_NODE_Y, from.y);
        dio_node_move(call->world, node, (dio_point){to.x - from.x, to.y - from.y});
    }
    return JS_UNDEFINED;
}

static JSValue overlapping(const dio_call *call)
{
    dio_nodes found;
    if (!dio_world_overlapping(call->world, call->args[0].nodes, call->args[1].nodes, &found))
        return done(call, false);
    return dio_js_nodes(call->js, found);
}

static JSValue numbers_out(const dio_call *call)
{
    bodies *work = call->state;
    if (!work->numbers.count) return JS_NULL;
    return dio_js_array(call->js, JS_TYPED_ARRAY_FLOAT64, work->numbers.items,
                        work->numbers.count * sizeof(double));
}

/* For each: the two nodes, the normal, and the index of the event's name. Null for none. */
static JSValue contacts(const dio_call *call)
{
    bodies *work = call->state;
    size_t count;
    const dio_contact *all = dio_world_contacts(call->world, &count);
    work->numbers.count = 0;
    for (const dio_contact *contact = all; count; contact++, count--) {
        bool passive =
            contact->sensed && dio_node_body(call->world, contact->node).type != DIO_BODY_DYNAMIC;
        const double row[] = {contact->node.id, contact->other.id, contact->normal.x,
                              contact->normal.y, 2 * passive + !contact->began};
        for (size_t i = 0; i < DIO_COUNT(row); i++)
            if (!DIO_PUSH(work->numbers, row[i])) return done(call, false);
    }
    return numbers_out(call);
}

static int by_id(const void *a, const void *b)
{
    uint32_t first = ((const dio_node *)a)->id, second = ((const dio_node *)b)->id;
    return (first > second) - (first < second);
}

static bool holds(dio_nodes sorted, dio_node node)
{
    return sorted.count && bsearch(&node, sorted.items, sorted.count, sizeof node, by_id);
}

static bool accepts(void *data, dio_node node)
{
    const dio_argument *args = data;
    return node.id != args[4].node.id && !holds(args[5].nodes, node) &&
           (!args[6].flag || holds(args[7].nodes, node));
}

/* from, to, the caster, sorted nodes to ignore, whether only some count, and those, sorted */
static JSValue raycast(const dio_call *call)
{
    dio_ray ray = {point_at(call, 0), point_at(call, 2), accepts, (void *)call->args};
    dio_ray_hit hit = dio_world_raycast(call->world, &ray);
    if (!hit.node.id) return JS_NULL;
    return dio_js_numbers(call->js, "id x y normalX normalY fraction inCell column row",
                          (double[]){hit.node.id, hit.point.x, hit.point.y, hit.normal.x,
                                     hit.normal.y, hit.fraction, hit.in_cell, hit.x, hit.y});
}

/* from, to, the map, the cell, the size, diagonal, smooth */
static JSValue find_path(const dio_call *call)
{
    dio_path_desc desc = {
        .from = point_at(call, 0),
        .to = point_at(call, 2),
        .map = call->args[4].node,
        .cell = call->args[5].number,
        .size = point_at(call, 6),
        .no_diagonals = !call->args[8].flag,
        .smooth = call->args[9].flag,
    };
    dio_error err;
    dio_path path;
    if (!dio_world_find_path(call->world, &desc, &path, &err))
        return dio_throw(call->js, "RangeError", "$.path.find: %s", err.message);
    if (!path.count) return JS_NULL;
    return dio_js_array(call->js, JS_TYPED_ARRAY_FLOAT64, path.points,
                        path.count * sizeof *path.points);
}

static void close_module(dio_script *script, void *state)
{
    (void)script;
    bodies *work = state;
    free(work->places.items);
    free(work->numbers.items);
}

static const dio_native natives[] = {
    {"set", "Nnnnnnnnnnnnnn", set},
    {"get", "o", get},
    {"setGravity", "nn", set_gravity},
    {"setBounds", "bnnnn", set_bounds},
    {"touches", "o", touches},
    {"jump", "Nn", jump},
    {"drop", "N", drop},
    {"box", "o", box},
    {"move", "Nnn", move},
    {"mark", "N", mark},
    {"travel", "N", travel},
    {"overlapping", "NN", overlapping},
    {"contacts", "", contacts},
    {"raycast", "nnnnoNbN", raycast},
    {"findPath", "nnnnonnnbb", find_path},
    {0},
};

const dio_module dio_bodies_module = {
    .natives = natives, .state_size = sizeof(bodies), .close = close_module};
