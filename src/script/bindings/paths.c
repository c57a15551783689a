/* $.world.raycast and $.path.find. */
#include "script/bindings/lists.h"

#include <diorama/body.h>
#include <diorama/tilemap.h>

/* A place that knows its node, if it is one. */
typedef struct origin {
    dio_place place;
    dio_node node;
} origin;

static bool read_origin(dio_call *call, const dio_param *param, dio_value value, void *out)
{
    origin *it = out;
    if (value.type != DIO_TYPE_STRING && !dio_is_selection(call, value))
        return it->place.found = DIO_READ(call, value, &it->place.at, point, param->name);
    if (!DIO_READ(call, value, &it->node, node, param->name)) return false;
    it->place = (dio_place){dio_node_exists(call->world, it->node),
                            dio_node_world_position(call->world, it->node)};
    return true;
}

DIO_KIND(origin, origin, read_origin);
DIO_OPTIONS(filter, (listed, ignore), (listed, only));

typedef struct cast {
    dio_node caster;
    const filter *options;
    dio_call *call;
} cast;

static bool accepts(void *data, dio_node node)
{
    const cast *it = data;
    const filter *options = it->options;
    return node.id != it->caster.id &&
           !(options->has.ignore && dio_listed_holds(it->call, &options->ignore, node)) &&
           (!options->has.only || dio_listed_holds(it->call, &options->only, node));
}

static dio_value cast_ray(dio_call *call, dio_point from, dio_point to, cast who)
{
    dio_ray_hit hit = dio_world_raycast(call->world, &(dio_ray){from, to, accepts, &who});
    if (!hit.node.id) return DIO_NULL;
    const dio_pair pairs[] = {
        {"node", dio_node_value(call, hit.node)},
        {"x", dio_number(hit.point.x)},
        {"y", dio_number(hit.point.y)},
        {"point", DIO_UNDEFINED},
        {"normal", DIO_UNDEFINED},
        {"distance", dio_number(dio_point_length(dio_point_sub(hit.point, from)))},
        {"fraction", dio_number(hit.fraction)},
        {"cell", hit.in_cell ? DIO_UNDEFINED : DIO_NULL}};
    const dio_point points[] = {
        hit.point, {hit.normal.x + 0.0, hit.normal.y + 0.0}, {hit.x, hit.y}};
    return dio_object_with_points(call, pairs, DIO_COUNT(pairs), points);
}

DIO_BINDING(ray_of_numbers, (point, from, DIO_SPREAD), (point, to, DIO_SPREAD), (filter, options))
{
    return cast_ray(call, a->from, a->to, (cast){.options = &a->options, .call = call});
}

DIO_BINDING(ray_of_places, (origin, from), (place, to), (filter, options))
{
    if (!a->from.place.found || !a->to.found) return DIO_NULL;
    return cast_ray(call, a->from.place.at, a->to.at, (cast){a->from.node, &a->options, call});
}

DIO_BINDING(raycast)
{
    bool numbers = call->count && call->args[0].type == DIO_TYPE_NUMBER;
    return (numbers ? ray_of_numbers : ray_of_places).run(call);
}

DIO_TUPLE(sides, (number, w, DIO_AT_LEAST(0)), (number, h, DIO_AT_LEAST(0)));

static bool read_size(dio_call *call, const dio_param *param, dio_value value, void *out)
{
    sides given = {0};
    if (value.type == DIO_TYPE_OBJECT)
        DIO_READ(call, value, &given, sides, param->name);
    else if (DIO_READ(call, value, &given.w, number, param->name, DIO_AT_LEAST(0)))
        given.h = given.w;
    *(dio_point *)out = (dio_point){given.w, given.h};
    return !dio_failed(call);
}

static bool read_map(dio_call *call, const dio_param *param, dio_value value, void *out)
{
    return DIO_READ(call, value, out, node, param->name) &&
           (dio_node_tilemap(call->world, *(dio_node *)out) ||
            dio_refuse(call, DIO_TYPE_ERROR, param, "a <tilemap>", value));
}

DIO_KIND(size, dio_point, read_size);
DIO_KIND(map, dio_node, read_map);
DIO_OPTIONS(search, (map, map), (number, cell, DIO_AT_LEAST(0.1)), (size, size),
            (flag, diagonal, DIO_DEFAULT(true)), (flag, smooth));

DIO_BINDING(find, (origin, from), (place, to), (search, options))
{
    if (!a->from.place.found || !a->to.found) return DIO_NULL;
    dio_path_desc desc = {a->from.place.at, .map = a->options.map, .cell = a->options.cell,
                          .no_diagonals = !a->options.diagonal, .smooth = a->options.smooth};
    /* A node walks with its box, whose centre need not be its position. */
    dio_node_box(call->world, a->from.node, &desc.from, &desc.size);
    dio_point offset = dio_point_sub(desc.from, a->from.place.at);
    desc.to = dio_point_add(a->to.at, offset);
    if (a->options.has.size) desc.size = a->options.size;
    dio_error err;
    dio_path path;
    if (!dio_world_find_path(call->world, &desc, &path, &err))
        return dio_throw(call, DIO_RANGE_ERROR, "%s", err.message);
    if (!path.count) return DIO_NULL;
    dio_value points = dio_array(call, NULL, 0);
    size_t mark = dio_mark(call);
    for (size_t i = 0; i < path.count; i++, dio_release(call, mark)) {
        dio_point at = dio_point_sub(path.points[i], offset);
        dio_set_item(call, points, i, DIO_WRITE(call, point, &at));
    }
    return points;
}

static const dio_member members[] = {
    {"$.world.raycast", .call = &raycast},
    {"$.path.find", .call = &find},
    {0},
};

const dio_module dio_paths_module = {.members = members};
