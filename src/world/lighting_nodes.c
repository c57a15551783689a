/* The shadows of nodes that were given footprints. Rules may ask about them, so they go by a node's
 * fields, and not by how it is drawn. */
#include "light/state.h"
#include "world/lighting.h"

/* One that sees or shines would be in its own shadow, and a threat would hide itself. */
static bool casts(const dio_world *world, dio_node node, dio_node_transform *frame)
{
    const dio_light_role *role = dio_node_data(world, node, &dio_lighting_component);
    if ((role && (role->is_viewer || role->is_lamp || role->is_threat || role->is_see_through)) ||
        !dio_node_world_transform(world, node, frame) || !frame->visible || frame->fixed)
        return false;
    uint32_t slot = dio_slot(node);
    if (world->columns[DIO_NODE_FLIP_X][slot] == 0) return true;
    if (!dio_flips_about_pivot(world, slot))
        frame->position.x += (1 - 2 * dio_node_get(world, node, DIO_NODE_PIVOT_X)) *
                             dio_node_get(world, node, DIO_NODE_WIDTH) * frame->scale.x;
    frame->scale.x = -frame->scale.x;
    return true;
}

static uint64_t stir(uint64_t hash, double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    hash = (hash ^ bits ^ bits >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}

/* Changes whenever the shadows would. 0 if there are none. */
static uint64_t layout_of(const dio_lit_map *map, dio_members members)
{
    uint64_t all = 0;
    for (size_t i = 0; i < members.count; i++) {
        dio_node_transform it;
        if (!casts(map->world, members.nodes[i], &it)) continue;
        uint64_t hash = stir(1, ((const dio_given_footprint *)members.data)[i].number);
        hash = stir(stir(stir(hash, it.position.x), it.position.y), it.angle);
        all += stir(stir(hash, it.scale.x), it.scale.y);
    }
    const dio_projection *grid = &map->grid;
    if (all) all = stir(stir(all, grid->origin.x), grid->origin.y);
    return all ? stir(stir(all, grid->tile.x), grid->tile.y) : 0;
}

static void add_outline(const dio_lit_map *map, const dio_node_transform *frame,
                        const dio_outline *outline)
{
    dio_vec2 *places = dio_loose_shape_room(map->light, outline->count);
    if (!places) return;
    dio_vec2 turn = dio_direction((float)frame->angle);
    for (size_t i = 0; i < outline->count; i++) {
        double x = outline->points[i].x * frame->scale.x;
        double y = outline->points[i].y * fabs(frame->scale.y);
        places[i] = dio_light_place(map, (dio_point){frame->position.x + x * turn.x - y * turn.y,
                                                     frame->position.y + x * turn.y + y * turn.x});
    }
    dio_loose_shape_add(map->light, outline->count);
}

void dio_lit_map_follow_nodes(dio_lit_map *map)
{
    dio_members members = dio_component_members(map->world, &dio_footprints);
    uint64_t layout = layout_of(map, members);
    if (layout == map->node_layout) return;
    map->node_layout = layout;
    if (!map->has_shapes) dio_lit_map_use_shapes(map);
    dio_loose_shapes_clear(map->light);
    for (size_t i = 0; i < members.count; i++) {
        const dio_given_footprint *given = (const dio_given_footprint *)members.data + i;
        dio_node_transform frame;
        if (!casts(map->world, members.nodes[i], &frame)) continue;
        for (size_t k = 0; k < given->count; k++) add_outline(map, &frame, &given->outlines[k]);
    }
}
