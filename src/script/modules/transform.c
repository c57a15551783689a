/* Where nodes are in the world, and turning and moving them towards a point there. */
#include "script/module.h"

#include <math.h>

static JSValue world_position(const dio_call *call)
{
    if (!dio_node_exists(call->world, call->args[0].node)) return JS_UNDEFINED;
    dio_point at = dio_node_world_position(call->world, call->args[0].node);
    return dio_js_numbers(call->js, "x y", (double[]){at.x, at.y});
}

/* A point of the world, in the frame that a node's children are placed in. */
static dio_point inside(const dio_world *world, dio_node node, dio_point point)
{
    if (!node.id) return point;
    point = inside(world, dio_node_parent(world, node), point);
    double x = point.x - dio_node_get(world, node, DIO_NODE_X);
    double y = point.y - dio_node_get(world, node, DIO_NODE_Y);
    dio_vec2 turn = dio_direction((float)dio_node_get(world, node, DIO_NODE_ANGLE));
    return (dio_point){(x * turn.x + y * turn.y) / dio_node_get(world, node, DIO_NODE_SCALE_X),
                       (y * turn.x - x * turn.y) / dio_node_get(world, node, DIO_NODE_SCALE_Y)};
}

/* From a node to the point in arguments 1 and 2, in its parent's frame. */
static dio_point way_from(const dio_call *call, dio_node node)
{
    dio_point goal = {call->args[1].number, call->args[2].number};
    goal = inside(call->world, dio_node_parent(call->world, node), goal);
    return (dio_point){goal.x - dio_node_get(call->world, node, DIO_NODE_X),
                       goal.y - dio_node_get(call->world, node, DIO_NODE_Y)};
}

static JSValue look_at(const dio_call *call)
{
    dio_nodes nodes = call->args[0].nodes;
    for (size_t i = 0; i < nodes.count; i++) {
        dio_point way = way_from(call, nodes.items[i]);
        dio_node_set(call->world, nodes.items[i], DIO_NODE_ANGLE, atan2(way.y, way.x));
    }
    return JS_UNDEFINED;
}

/* nodes, x, y, the longest step */
static JSValue move_towards(const dio_call *call)
{
    dio_nodes nodes = call->args[0].nodes;
    for (size_t i = 0; i < nodes.count; i++) {
        dio_node node = nodes.items[i];
        dio_point way = way_from(call, node);
        double distance = sqrt(way.x * way.x + way.y * way.y);
        if (!(distance > 0) || isinf(distance)) continue;
        double share = fmin(call->args[3].number / distance, 1);
        dio_node_set(call->world, node, DIO_NODE_X,
                     dio_node_get(call->world, node, DIO_NODE_X) + way.x * share);
        dio_node_set(call->world, node, DIO_NODE_Y,
                     dio_node_get(call->world, node, DIO_NODE_Y) + way.y * share);
    }
    return JS_UNDEFINED;
}

static const dio_native natives[] = {
    {"worldPosition", "o", world_position},
    {"lookAt", "Nnn", look_at},
    {"moveTowards", "Nnnn", move_towards},
    {0},
};

const dio_module dio_transform_module = {.natives = natives};
