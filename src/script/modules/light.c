/* $.light's natives. A place is two numbers in cells, which `place` and `toCell` give. */
#include "script/modules/light.h"

#include <stdlib.h>

/* With no frame for this many ticks, nobody is looking, and events would only pile up. */
enum { UNWATCHED_TICKS = 600, MAX_MARKS = 100000 };

static dio_vec2 pair(const dio_call *call, int first)
{
    return (dio_vec2){call->args[first].number, call->args[first + 1].number};
}

static JSValue pair_out(const dio_call *call, dio_vec2 v)
{
    return dio_js_numbers(call->js, "x y", (double[]){v.x, v.y});
}

/* An angle in the world, or NaN for none. */
static dio_vec2 facing(const dio_call *call, int index)
{
    double radians = call->args[index].number;
    return isnan(radians) ? (dio_vec2){0, 0} : dio_direction((float)radians);
}

static dio_light *light_of(const dio_call *call)
{
    return ((dio_lighting *)call->state)->light;
}

static JSValue finish_map(const dio_call *call, bool made, double wall_height, const dio_error *err)
{
    if (!made) return dio_throw(call->js, "RangeError", "$.light.map: %s", err->message);
    ((dio_lighting *)call->state)->wall_height = (float)wall_height;
    return JS_UNDEFINED;
}

/* walls, columns, view, the tile's w and h, the origin's x and y, the walls' height */
static JSValue set_grid(const dio_call *call)
{
    const dio_argument *args = call->args;
    int columns = DIO_MAX(args[1].integer, 1);
    dio_light_desc desc = {columns, (int)(args[0].size / (size_t)columns), args[0].bytes};
    dio_projection grid = {args[2].integer, pair(call, 3), pair(call, 5)};
    dio_error err;
    return finish_map(call, dio_lighting_set_grid(call->state, &desc, grid, &err), args[7].number,
                      &err);
}

static JSValue set_tilemap(const dio_call *call)
{
    const dio_argument *args = call->args;
    dio_error err;
    return finish_map(call, dio_lighting_set_tilemap(call->state, args[0].node, args[1].flag, &err),
                      args[2].number, &err);
}

static JSValue clear_map(const dio_call *call)
{
    dio_light_destroy(light_of(call));
    ((dio_lighting *)call->state)->light = NULL;
    return JS_UNDEFINED;
}

#define LOOK_FIELDS(FIELD)                                                                         \
    FIELD(enabled), FIELD(sight_discs), FIELD(fog), FIELD(sight_brightness), FIELD(memory_level),  \
        FIELD(fade_rate), FIELD(cold), FIELD(warm), FIELD(tracer_length), FIELD(muzzle_seconds),   \
        FIELD(dread_attack), FIELD(dread_release), FIELD(vignette), FIELD(grain),                  \
        FIELD(heartbeat), FIELD(kick)

static JSValue get_look(const dio_call *call)
{
    const dio_light_look *look = &((dio_lighting *)call->state)->look;
#define GET(name) look->name
    const double values[] = {LOOK_FIELDS(GET)};
    return dio_js_array(call->js, JS_TYPED_ARRAY_FLOAT64, values, sizeof values);
}

static JSValue set_look(const dio_call *call)
{
    dio_light_look *look = &((dio_lighting *)call->state)->look;
    const dio_argument *next = call->args;
#define SET(name) (look->name = (__typeof__(look->name))(next++)->number)
    LOOK_FIELDS(SET);
    if (light_of(call)) dio_light_set_look(light_of(call), look);
    return JS_UNDEFINED;
}

/* Makes one if need be. NULL, with an exception, if memory ran out. */
static dio_light_role *role_for(const dio_call *call, dio_node node)
{
    dio_lighting *lighting = call->state;
    dio_light_role *role = dio_lighting_role(lighting, node);
    if (role) return role;
    if (lighting->roles.count > 2 * call->world->slot_count) dio_lighting_drop_removed(lighting);
    bool fits = true;
    while (fits && lighting->role_of.count <= dio_slot(node)) fits = DIO_PUSH(lighting->role_of, 0);
    if (!fits || !DIO_PUSH(lighting->roles, (dio_light_role){.node = node})) {
        JS_ThrowOutOfMemory(call->js);
        return NULL;
    }
    lighting->role_of.items[dio_slot(node)] = (uint32_t)lighting->roles.count - 1;
    return &lighting->roles.items[lighting->roles.count - 1];
}

/* The first argument is the nodes. */
static JSValue change_roles(const dio_call *call,
                            void (*change)(const dio_call *, dio_light_role *))
{
    dio_nodes nodes = call->args[0].nodes;
    for (size_t i = 0; i < nodes.count; i++) {
        if (!dio_node_exists(call->world, nodes.items[i])) continue;
        dio_light_role *role = role_for(call, nodes.items[i]);
        if (!role) return JS_EXCEPTION;
        change(call, role);
    }
    return JS_UNDEFINED;
}

/* facing, radius, cone, colour, strength, flicker */
static dio_lamp lamp_in(const dio_call *call, int first)
{
    const dio_argument *args = call->args + first;
    return (dio_lamp){{0, 0},         facing(call, first),      args[1].number,
                      args[2].number, args[3].bits | DIO_BLACK, args[4].number,
                      args[5].number};
}

static void make_viewer(const dio_call *call, dio_light_role *role)
{
    const dio_argument *args = call->args;
    role->is_viewer = args[1].flag;
    role->viewer =
        (dio_viewer){{0, 0}, facing(call, 2), args[3].number, args[4].number, args[5].number};
}

static void make_lamp(const dio_call *call, dio_light_role *role)
{
    role->is_lamp = call->args[1].flag;
    role->lamp = lamp_in(call, 2);
}

static void make_threat(const dio_call *call, dio_light_role *role)
{
    role->is_threat = call->args[1].flag;
    role->is_engaged = call->args[2].flag;
    role->eyes = (dio_eyes){.color = call->args[3].bits, .height = call->args[4].number};
}

static void make_lit(const dio_call *call, dio_light_role *role)
{
    role->mode = call->args[1].integer;
}

static JSValue set_viewer(const dio_call *call)
{
    return change_roles(call, make_viewer);
}

static JSValue set_lamp(const dio_call *call)
{
    return change_roles(call, make_lamp);
}

static JSValue set_threat(const dio_call *call)
{
    return change_roles(call, make_threat);
}

static JSValue set_lit(const dio_call *call)
{
    return change_roles(call, make_lit);
}

static JSValue get_lit(const dio_call *call)
{
    const dio_light_role *role = dio_lighting_role(call->state, call->args[0].node);
    return JS_NewInt32(call->js, role ? (int)role->mode : 0);
}

static JSValue set_helpless(const dio_call *call)
{
    ((dio_lighting *)call->state)->helpless = (float)call->args[0].number;
    return JS_UNDEFINED;
}

static JSValue begin_tick(const dio_call *call)
{
    if (call->script->ticks > 1) ((dio_lighting *)call->state)->marks.count = 0;
    return JS_UNDEFINED;
}

/* light.js calls the rest only while there is a map. */

static const dio_projection *grid_of(const dio_call *call)
{
    dio_lighting_follow(call->state, (dio_rect){0});
    return &((dio_lighting *)call->state)->grid;
}

static JSValue to_cell(const dio_call *call)
{
    return pair_out(call, dio_unproject(grid_of(call), pair(call, 0)));
}

static JSValue to_world(const dio_call *call)
{
    return pair_out(call, dio_project(grid_of(call), pair(call, 0), 0));
}

static JSValue place(const dio_call *call)
{
    if (!dio_node_exists(call->world, call->args[0].node)) return JS_UNDEFINED;
    grid_of(call);
    return pair_out(call, dio_lighting_place(call->state, call->args[0].node));
}

static JSValue get_cell(const dio_call *call)
{
    int x = call->args[0].integer, y = call->args[1].integer;
    dio_lighting_follow(call->state, (dio_rect){(float)x, (float)y, 1, 1});
    dio_light_cell cell = dio_light_get_cell(light_of(call), x, y);
    return dio_js_numbers(call->js, "wall seen sight level",
                          (double[]){cell.wall, cell.seen, cell.sight, cell.level});
}

static JSValue set_wall(const dio_call *call)
{
    dio_light_set_wall(light_of(call), call->args[0].integer, call->args[1].integer,
                       call->args[2].flag);
    return JS_UNDEFINED;
}

static JSValue set_seen(const dio_call *call)
{
    dio_vec2 corner = pair(call, 0), size = pair(call, 2);
    dio_light_set_seen(light_of(call), &(dio_rect){corner.x, corner.y, size.x, size.y},
                       call->args[4].flag);
    return JS_UNDEFINED;
}

static JSValue shows(const dio_call *call)
{
    return JS_NewBool(call->js, dio_light_shows(light_of(call), pair(call, 0)));
}

static JSValue line_of_sight(const dio_call *call)
{
    dio_vec2 a = pair(call, 0), b = pair(call, 2);
    dio_lighting_follow(call->state, (dio_rect){DIO_MIN(a.x, b.x), DIO_MIN(a.y, b.y),
                                                fabsf(a.x - b.x) + 1, fabsf(a.y - b.y) + 1});
    return JS_NewBool(call->js, dio_light_line_of_sight(light_of(call), a, b));
}

static bool is_watched(const dio_call *call)
{
    return call->script->ticks - ((dio_lighting *)call->state)->drawn_ticks < UNWATCHED_TICKS;
}

/* place, seconds, a lamp */
static JSValue flash(const dio_call *call)
{
    dio_lamp lamp = lamp_in(call, 3);
    lamp.position = pair(call, 0);
    lamp.facing = dio_lighting_direction(call->state, lamp.facing);
    if (is_watched(call)) dio_light_flash(light_of(call), &lamp, (float)call->args[2].number);
    return JS_UNDEFINED;
}

/* place, facing, height, the kind of spark or -1 for a muzzle */
static JSValue spark(const dio_call *call)
{
    if (!is_watched(call)) return JS_UNDEFINED;
    dio_vec2 direction = dio_lighting_direction(call->state, facing(call, 2));
    float height = (float)(call->args[3].number * dio_camera_zoom(call->world));
    if (call->args[4].integer < 0)
        dio_light_muzzle(light_of(call), pair(call, 0), height, direction);
    else
        dio_light_spark(light_of(call), call->args[4].integer, pair(call, 0), height, direction);
    return JS_UNDEFINED;
}

static JSValue kick(const dio_call *call)
{
    dio_light_kick(light_of(call), (float)call->args[0].number);
    return JS_UNDEFINED;
}

static JSValue add_mark(const dio_call *call, dio_light_mark mark)
{
    dio_lighting *lighting = call->state;
    mark.is_of_frame = call->script->drawing;
    if (lighting->marks.count < MAX_MARKS && DIO_PUSH(lighting->marks, mark)) return JS_UNDEFINED;
    return dio_throw(call->js, "RangeError", "a frame holds at most %d tracers and blades",
                     MAX_MARKS);
}

/* the muzzle's place, the bullet's, height, colour */
static JSValue tracer(const dio_call *call)
{
    return add_mark(
        call, (dio_light_mark){.blade = {.position = pair(call, 2), .height = call->args[4].number},
                               .muzzle = pair(call, 0),
                               .color = call->args[5].bits});
}

/* place, facing, height, reach, arc, phase, progress */
static JSValue blade(const dio_call *call)
{
    const dio_argument *args = call->args;
    dio_blade swung = {pair(call, 0),  dio_lighting_direction(call->state, facing(call, 2)),
                       args[3].number, args[4].number,
                       args[5].number, args[6].integer,
                       args[7].number};
    return add_mark(call, (dio_light_mark){.is_blade = true, .blade = swung});
}

static JSValue dread(const dio_call *call)
{
    dio_dread now = dio_light_dread(light_of(call));
    return dio_js_numbers(call->js, "level heartRate pulse beats",
                          (double[]){now.level, now.heart_rate, now.pulse, now.beats});
}

static bool open_lighting(dio_script *script, void *state, dio_error *err)
{
    (void)err;
    *(dio_lighting *)state = (dio_lighting){.script = script, .look = dio_standard_look};
    return true;
}

static bool count_time(dio_script *script, void *state, double seconds, dio_error *err)
{
    (void)script;
    (void)err;
    ((dio_lighting *)state)->seconds += seconds;
    return true;
}

static void close_lighting(dio_script *script, void *state)
{
    (void)script;
    dio_lighting *lighting = state;
    dio_light_destroy(lighting->light);
    void *owned[] = {lighting->block_edits.items, lighting->offsets.items, lighting->roles.items,
                     lighting->role_of.items,     lighting->marks.items,   lighting->viewers.items,
                     lighting->lamps.items,       lighting->threats.items};
    for (size_t i = 0; i < DIO_COUNT(owned); i++) free(owned[i]);
}

static const dio_native natives[] = {
    {"setGrid", "Biinnnnn", set_grid},
    {"setTilemap", "obn", set_tilemap},
    {"clearMap", "", clear_map},
    {"getLook", "", get_look},
    {"setLook", "nnnnnnnnnnnnnnnn", set_look},
    {"setViewer", "Nbnnnn", set_viewer},
    {"setLamp", "Nbnnnunn", set_lamp},
    {"setThreat", "Nbbun", set_threat},
    {"setLit", "Ni", set_lit},
    {"getLit", "o", get_lit},
    {"setHelpless", "n", set_helpless},
    {"beginTick", "", begin_tick},
    {"toCell", "nn", to_cell},
    {"toWorld", "nn", to_world},
    {"place", "o", place},
    {"cell", "ii", get_cell},
    {"setWall", "iib", set_wall},
    {"setSeen", "nnnnb", set_seen},
    {"shows", "nn", shows},
    {"lineOfSight", "nnnn", line_of_sight},
    {"flash", "nnnnnnunn", flash},
    {"spark", "nnnni", spark},
    {"kick", "n", kick},
    {"tracer", "nnnnnu", tracer},
    {"blade", "nnnnnnin", blade},
    {"dread", "", dread},
    {0},
};

const dio_module dio_light_module = {
    natives,       sizeof(dio_lighting),     open_lighting,
    count_time,    dio_lighting_begin_frame, dio_lighting_end_frame,
    close_lighting};
