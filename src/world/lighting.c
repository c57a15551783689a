/* The orders that a game gives to its world's light. */
#include "world/lighting.h"

#include "light/state.h"

#include <stdlib.h>

/* With no frame for this many steps, nobody is looking, and events would only pile up. */
enum { UNWATCHED_STEPS = 600 };

static void show_look(const dio_world *world, const dio_lighting *lighting)
{
    dio_light_look look = dio_world_light_look(world);
    if (lighting->map && lighting->map->light) dio_light_set_look(lighting->map->light, &look);
}

static bool open_lighting(dio_world *world, void *state, dio_error *err)
{
    (void)world, (void)err;
    ((dio_lighting *)state)->looks[0] = dio_standard_look;
    return true;
}

static void drop_map(dio_lighting *lighting)
{
    dio_lit_map *ended = lighting->map;
    lighting->map = ended->under;
    lighting->marks.count = 0;
    dio_lit_map_destroy(ended);
}

static void close_lighting(dio_world *world, void *state)
{
    (void)world;
    dio_lighting *lighting = state;
    while (lighting->map) drop_map(lighting);
    void *owned[] = {lighting->marks.items, lighting->viewers.items, lighting->lamps.items,
                     lighting->threats.items};
    for (size_t i = 0; i < DIO_COUNT(owned); i++) free(owned[i]);
}

static void begin_step(dio_world *world, void *state, double seconds)
{
    (void)seconds;
    /* What a game's start adds goes with its first step. */
    if (world->clock.steps > 1) ((dio_lighting *)state)->marks.count = 0;
}

static void step(dio_world *world, void *state, double seconds)
{
    dio_lighting *lighting = state;
    lighting->seconds += seconds;
    lighting->steps++;
    /* A node's shadow turns a plain grid into shapes, which rules can tell, so no frame may be the
     * first to notice it. */
    if (dio_lighting_of(world) && !lighting->map->has_shapes)
        dio_lit_map_follow_nodes(lighting->map);
}

static void scene_changed(dio_world *world, void *state, dio_scene scene, dio_scene_change change)
{
    dio_lighting *lighting = state;
    if (change != DIO_SCENE_ENDED) return;
    if (lighting->map && lighting->map->scene.id == scene.id) {
        drop_map(lighting);
        lighting->helpless = 0;
    }
    show_look(world, lighting);
}

/* What is seen is left out, as frames work it out. */
static uint64_t hash_roles(const dio_world *world, const void *state, uint64_t hash)
{
    (void)state;
    dio_members members = dio_component_members(world, &dio_lighting_component);
    for (size_t i = 0; i < members.count; i++) {
        const dio_light_role *it = (const dio_light_role *)members.data + i;
        hash = DIO_HASH_NUMBERS(hash, members.nodes[i].id, it->mode, it->is_viewer, it->is_lamp,
                                it->is_threat + 2 * it->is_see_through, it->threat.engaged,
                                it->viewer.radius, it->viewer.cone_degrees, it->viewer.halo,
                                it->lamp.radius, it->lamp.cone_degrees, it->lamp.color,
                                it->lamp.strength, it->lamp.flicker);
    }
    return hash;
}

const dio_component dio_lighting_component = {.name = "light",
                                              .state_size = sizeof(dio_lighting),
                                              .node_size = sizeof(dio_light_role),
                                              .order = DIO_ORDER_SCENES - 1,
                                              .open = open_lighting,
                                              .close = close_lighting,
                                              .begin = begin_step,
                                              .step = step,
                                              .scene_changed = scene_changed,
                                              .hash = hash_roles};

dio_lighting *dio_lighting_of(const dio_world *world)
{
    dio_lighting *lighting = dio_component_state(world, &dio_lighting_component);
    return lighting && lighting->map && lighting->map->light ? lighting : NULL;
}

/* With its grid up to date. NULL if there is none. */
static dio_lit_map *map_of(const dio_world *world)
{
    dio_lighting *lighting = dio_lighting_of(world);
    if (lighting) dio_lit_map_follow(lighting->map, (dio_rect){0});
    return lighting ? lighting->map : NULL;
}

bool dio_world_set_light(dio_world *world, const dio_lighting_desc *desc, dio_error *err)
{
    dio_lighting *lighting = dio_component_use(world, &dio_lighting_component, err);
    dio_lit_map *map = lighting ? dio_lit_map_create(world, desc, lighting->map, err) : NULL;
    if (!map) return false;
    map->scene = dio_world_scene(world);
    if (lighting->map && lighting->map->scene.id == map->scene.id) drop_map(lighting);
    map->under = lighting->map;
    lighting->map = map;
    lighting->marks.count = lighting->steps = 0;
    show_look(world, lighting);
    return true;
}

dio_light *dio_world_light(const dio_world *world)
{
    const dio_lighting *lighting = dio_lighting_of(world);
    return lighting ? lighting->map->light : NULL;
}

dio_light_look dio_world_light_look(const dio_world *world)
{
    const dio_lighting *lighting = dio_component_state(world, &dio_lighting_component);
    return lighting ? lighting->looks[dio_scene_holder(world, &lighting->look_owners)]
                    : dio_standard_look;
}

bool dio_world_set_light_look(dio_world *world, const dio_light_look *look, dio_error *err)
{
    dio_lighting *lighting = dio_component_use(world, &dio_lighting_component, err);
    if (!lighting) return false;
    lighting->looks[dio_scene_claim(world, &lighting->look_owners)] = *look;
    show_look(world, lighting);
    return true;
}

bool dio_world_set_helpless(dio_world *world, float share, dio_error *err)
{
    dio_lighting *lighting = dio_component_use(world, &dio_lighting_component, err);
    if (lighting) lighting->helpless = share;
    return lighting != NULL;
}

dio_vec2 dio_world_to_cells(const dio_world *world, dio_point point)
{
    const dio_lit_map *map = map_of(world);
    if (!map) return (dio_vec2){0};
    dio_vec2 place = dio_light_place(map, point);
    const dio_map *skewed = dio_lit_map_skewed(map);
    if (!skewed) return place;
    int x, y;
    place = dio_project(&map->in_map, place, 0);
    dio_map_cell_at(skewed, place, &x, &y);
    dio_rect cell = dio_map_cell_rect(skewed, x, y);
    return (dio_vec2){
        (float)(x - map->cells.left) + dio_clamp((place.x - cell.x) / cell.w, 0, 0.999F),
        (float)(y - map->cells.top) + dio_clamp((place.y - cell.y) / cell.h, 0, 0.999F)};
}

static dio_vec2 place_of_cells(const dio_lit_map *map, dio_vec2 cells)
{
    const dio_map *skewed = dio_lit_map_skewed(map);
    if (!skewed) return cells;
    float x = floorf(dio_clamp(cells.x, -1e6F, 1e6F)), y = floorf(dio_clamp(cells.y, -1e6F, 1e6F));
    dio_rect cell = dio_map_cell_rect(skewed, (int)x + map->cells.left, (int)y + map->cells.top);
    return dio_unproject(
        &map->in_map, (dio_vec2){cell.x + (cells.x - x) * cell.w, cell.y + (cells.y - y) * cell.h});
}

dio_point dio_world_from_cells(const dio_world *world, dio_vec2 cells)
{
    const dio_lit_map *map = map_of(world);
    dio_vec2 point = map ? dio_project(&map->grid, place_of_cells(map, cells), 0) : (dio_vec2){0};
    return (dio_point){point.x, point.y};
}

dio_point dio_light_point(const dio_lit_map *map, dio_point foot, double height, bool is_pivot)
{
    /* Feet that touch a wall must still be on the floor's side of it. */
    if (map->grid.kind == DIO_TOP_DOWN && !is_pivot)
        foot.y -= fmin(height / 2, map->grid.tile.y / 4);
    if (map->grid.kind == DIO_SIDE_VIEW && !is_pivot) foot.y -= height / 2;
    return foot;
}

/* Rules may ask, so this goes by the node's fields, and not by how it is drawn. */
dio_point dio_node_light_point(const dio_world *world, dio_node node)
{
    const dio_lit_map *map = map_of(world);
    const dio_record *record = dio_record_of(world, node);
    if (!map || !record) return dio_node_world_position(world, node);
    for (dio_node above = record->parent; above.id && map->grid.kind != DIO_SIDE_VIEW;
         above = world->records[dio_slot(above)].parent)
        if (dio_carries(&world->records[dio_slot(above)])) node = above;
    record = dio_record_of(world, node);
    dio_point at = dio_node_world_position(world, node),
              scale = dio_transform_of(world, dio_slot(node))->scale;
    if (record->painter.ground) return at;
    dio_point size = {dio_node_get(world, node, DIO_NODE_WIDTH) * scale.x,
                      dio_node_get(world, node, DIO_NODE_HEIGHT) * scale.y};
    dio_point pivot = {dio_node_get(world, node, DIO_NODE_PIVOT_X),
                       dio_node_get(world, node, DIO_NODE_PIVOT_Y)};
    bool is_inside = dio_stands_inside(record, pivot.y) && map->grid.kind != DIO_SIDE_VIEW;
    if (!dio_stands_inside(record, pivot.x)) at.x += (0.5 - pivot.x) * size.x;
    if (!is_inside) at.y += fmax(-pivot.y * size.y, (1 - pivot.y) * size.y);
    return dio_light_point(map, at, fabs(size.y), is_inside);
}

dio_light_cell dio_world_light_cell(const dio_world *world, int x, int y)
{
    dio_lit_map *map = map_of(world);
    if (!map) return (dio_light_cell){0};
    dio_vec2 place = place_of_cells(map, (dio_vec2){(float)x + 0.5F, (float)y + 0.5F});
    dio_lit_map_follow(map, (dio_rect){place.x, place.y, 0.1F, 0.1F});
    return dio_light_get_place(map->light, place);
}

bool dio_world_light_shows(const dio_world *world, dio_point point)
{
    const dio_lit_map *map = map_of(world);
    return map && dio_light_shows(map->light, dio_light_place(map, point));
}

bool dio_world_line_of_sight(const dio_world *world, dio_point from, dio_point to)
{
    dio_lit_map *map = map_of(world);
    if (!map) return false;
    dio_vec2 a = dio_light_place(map, from), b = dio_light_place(map, to);
    dio_lit_map_follow(map, (dio_rect){fminf(a.x, b.x), fminf(a.y, b.y), fabsf(a.x - b.x) + 1,
                                       fabsf(a.y - b.y) + 1});
    dio_lit_map_follow_nodes(map);
    return dio_light_line_of_sight(map->light, a, b);
}

bool dio_world_set_wall(dio_world *world, int x, int y, bool wall)
{
    dio_lit_map *map = map_of(world);
    return map && dio_lit_map_set_wall(map, x, y, wall);
}

void dio_world_set_seen(dio_world *world, const dio_rect *cells, bool seen)
{
    const dio_lit_map *map = map_of(world);
    if (!map) return;
    if (!cells || !dio_lit_map_skewed(map)) {
        dio_light_set_seen(map->light, cells, seen);
        return;
    }
    float columns = (float)(map->cells.right - map->cells.left),
          rows = (float)(map->cells.bottom - map->cells.top);
    for (int y = (int)dio_clamp(cells->y, 0, rows); (float)y < fminf(cells->y + cells->h, rows);
         y++) {
        for (int x = (int)dio_clamp(cells->x, 0, columns);
             (float)x < fminf(cells->x + cells->w, columns); x++) {
            dio_vec2 centre = place_of_cells(map, (dio_vec2){(float)x + 0.5F, (float)y + 0.5F});
            dio_light_set_seen(map->light, &(dio_rect){centre.x - 0.5F, centre.y - 0.5F, 1, 1},
                               seen);
        }
    }
}

static dio_light_role *role_of(const dio_world *world, dio_node node)
{
    return dio_node_data(world, node, &dio_lighting_component);
}

bool dio_node_set_viewer(dio_world *world, dio_node node, const dio_viewer *viewer, dio_error *err)
{
    dio_viewer copy = viewer ? *viewer : (dio_viewer){0};
    dio_light_role *role = dio_node_attach(world, node, &dio_lighting_component, err);
    if (!role) return false;
    role->is_viewer = viewer != NULL;
    role->viewer = copy;
    return true;
}

bool dio_node_set_lamp(dio_world *world, dio_node node, const dio_lamp *lamp, dio_error *err)
{
    dio_lamp copy = lamp ? *lamp : (dio_lamp){0};
    dio_light_role *role = dio_node_attach(world, node, &dio_lighting_component, err);
    if (!role) return false;
    role->is_lamp = lamp != NULL;
    role->lamp = copy;
    return true;
}

bool dio_node_set_threat(dio_world *world, dio_node node, const dio_threat *threat, dio_error *err)
{
    dio_threat copy = threat ? *threat : (dio_threat){0};
    dio_light_role *role = dio_node_attach(world, node, &dio_lighting_component, err);
    if (!role) return false;
    role->is_threat = threat != NULL;
    role->threat = copy;
    return true;
}

const dio_viewer *dio_node_viewer(const dio_world *world, dio_node node)
{
    const dio_light_role *role = role_of(world, node);
    return role && role->is_viewer ? &role->viewer : NULL;
}

const dio_lamp *dio_node_lamp(const dio_world *world, dio_node node)
{
    const dio_light_role *role = role_of(world, node);
    return role && role->is_lamp ? &role->lamp : NULL;
}

const dio_threat *dio_node_threat(const dio_world *world, dio_node node)
{
    const dio_light_role *role = role_of(world, node);
    return role && role->is_threat ? &role->threat : NULL;
}

bool dio_node_set_lit(dio_world *world, dio_node node, dio_lit_mode mode, dio_error *err)
{
    if ((unsigned)mode > DIO_LIT_NONE)
        return dio_fail(err, NULL, 0, "%d is not a dio_lit_mode", mode);
    dio_light_role *role = dio_node_attach(world, node, &dio_lighting_component, err);
    if (role) role->mode = mode;
    return role != NULL;
}

dio_lit_mode dio_node_lit(const dio_world *world, dio_node node)
{
    const dio_light_role *role = role_of(world, node);
    return role ? role->mode : DIO_LIT_INHERIT;
}

bool dio_node_set_see_through(dio_world *world, dio_node node, bool on, dio_error *err)
{
    dio_light_role *role = dio_node_attach(world, node, &dio_lighting_component, err);
    if (role) role->is_see_through = on;
    return role != NULL;
}

bool dio_node_is_see_through(const dio_world *world, dio_node node)
{
    const dio_light_role *role = role_of(world, node);
    return role && role->is_see_through;
}

static const dio_lit_map *watched_map(const dio_world *world)
{
    const dio_lighting *lighting = dio_lighting_of(world);
    return lighting && lighting->steps < UNWATCHED_STEPS ? map_of(world) : NULL;
}

void dio_world_flash(dio_world *world, dio_point at, const dio_lamp *lamp, float seconds)
{
    const dio_lit_map *map = watched_map(world);
    if (!map) return;
    dio_lamp placed = *lamp;
    placed.position = dio_light_place(map, at);
    placed.facing = dio_light_direction(map, lamp->facing);
    dio_light_flash(map->light, &placed, seconds);
}

void dio_world_muzzle(dio_world *world, dio_point at, float height, dio_vec2 direction)
{
    const dio_lit_map *map = watched_map(world);
    if (map)
        dio_light_muzzle(map->light, dio_light_place(map, at),
                         height * (float)dio_camera_zoom(world),
                         dio_light_direction(map, direction));
}

void dio_world_spark(dio_world *world, dio_spark kind, dio_point at, float height,
                     dio_vec2 direction)
{
    const dio_lit_map *map = watched_map(world);
    if (map)
        dio_light_spark(map->light, kind, dio_light_place(map, at),
                        height * (float)dio_camera_zoom(world),
                        dio_light_direction(map, direction));
}

static bool add_mark(dio_world *world, dio_light_mark mark, dio_error *err)
{
    dio_lighting *lighting = dio_lighting_of(world);
    mark.is_of_frame = !world->begun && world->clock.steps > 0;
    if (lighting->marks.count == DIO_MAX_LIGHT_MARKS)
        return dio_fail(err, NULL, 0, "a frame holds at most %d tracers and blades",
                        DIO_MAX_LIGHT_MARKS);
    return DIO_PUSH(lighting->marks, mark) || dio_fail(err, NULL, 0, "out of memory for light");
}

bool dio_world_add_tracer(dio_world *world, dio_point muzzle, dio_point bullet, float height,
                          dio_color color, dio_error *err)
{
    const dio_lit_map *map = map_of(world);
    return !map || add_mark(world,
                            (dio_light_mark){.blade = {.position = dio_light_place(map, bullet),
                                                       .height = height},
                                             .muzzle = dio_light_place(map, muzzle),
                                             .color = color},
                            err);
}

bool dio_world_add_blade(dio_world *world, dio_point at, const dio_blade *blade, dio_error *err)
{
    const dio_lit_map *map = map_of(world);
    if (!map) return true;
    dio_light_mark mark = {.is_blade = true, .blade = *blade};
    mark.blade.position = dio_light_place(map, at);
    mark.blade.facing = dio_light_direction(map, blade->facing);
    return add_mark(world, mark, err);
}
