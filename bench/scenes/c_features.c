/* The world's features through the public C API, at a usual size and at ten times that. The world
 * grows with the count, and the camera takes it all in, so that things are equally dense. */
#include "bench.h"

#include <diorama/body.h>
#include <diorama/camera.h>
#include <diorama/lighting.h>
#include <diorama/math.h>
#include <diorama/particles.h>
#include <diorama/real2d_node.h>
#include <diorama/standing.h>
#include <diorama/store.h>
#include <diorama/tilemap.h>
#include <diorama/timer.h>
#include <diorama/tween.h>
#include <diorama/ui.h>
#include <diorama/world_effects.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

DIO_EMBEDDED(bench_character);

enum { WIDTH = 1280, HEIGHT = 720, CELL = 16 };
enum { DRAWN = 1, MAP = 2, LIT = 4, SORTED = 8 };

typedef struct player player;
/* Does its work for one of the nodes. False if that failed. */
typedef bool deed(player *it, dio_node *node, int i);

typedef struct feature {
    int count, needs;
    deed *first, *each_tick; /* either may be NULL */
} feature;

struct player {
    feature is;
    int tick;
    float scale; /* the world's sides over the view's */
    dio_gfx *gfx;
    dio_world *world;
    dio_map *map;
    dio_font *font;
    dio_store *store;
    dio_real2d *keeper;
    dio_node *nodes;
    dio_error *err;
};

static dio_point spot(const player *it, int i)
{
    return (dio_point){dio_noise(i, 0, 1) % (unsigned)(WIDTH * it->scale),
                       dio_noise(i, 0, 2) % (unsigned)(HEIGHT * it->scale)};
}

static bool make(player *it, dio_node *node, int i)
{
    dio_point at = spot(it, i);
    dio_node_remove(it->world, *node);
    *node = dio_node_create(it->world, &(dio_node_desc){"foe", DIO_NODE_BOX, at.x, at.y}, it->err);
    return dio_node_set_placeholder(it->world, *node, (dio_vec2){12, 12}, DIO_RGB(200, 90, 60)) &&
           dio_node_set_class(it->world, *node, i % 100 ? "weak" : "boss", true);
}

static bool nudge(player *it, dio_node *node, int i)
{
    return dio_node_set(it->world, *node, DIO_NODE_Y,
                        dio_node_get(it->world, *node, DIO_NODE_Y) + (i + it->tick) % 3 - 1);
}

static bool reparent(player *it, dio_node *node, int i)
{
    return i < 2 || dio_node_set_parent(it->world, *node, it->nodes[it->tick % 2], it->err);
}

static bool search(player *it, dio_node *node, int i)
{
    dio_nodes found;
    return nudge(it, node, i) &&
           (i >= 10 || dio_world_select(it->world, ".weak[y>300]", NULL, &found, it->err));
}

static bool hash(player *it, dio_node *node, int i)
{
    return nudge(it, node, i) && (i || dio_world_hash(it->world));
}

static bool tween(player *it, dio_node *node, int i)
{
    const dio_tween_target to[] = {{DIO_NODE_X, i}, {DIO_NODE_ALPHA, 0.5}};
    return dio_tween_start(it->world, &(dio_tween_desc){{node, 1}, to, 2, .seconds = 1e6}, it->err);
}

static void ring(dio_world *world, void *user, uint32_t tag, double late)
{
    (void)tag;
    dio_node_set(world, *(dio_node *)user, DIO_NODE_ANGLE, late);
}

static bool set_timer(player *it, dio_node *node, int i)
{
    dio_timer_desc desc = {i % 5 / 60.0, .fire = ring, .user = node};
    return dio_timer_start(it->world, &desc, it->err).id;
}

static bool throw_body(player *it, dio_node *node, int i)
{
    return dio_node_set_body(it->world, *node, &(dio_body){DIO_BODY_DYNAMIC, .bounce = 1}) &&
           dio_node_set(it->world, *node, DIO_NODE_VELOCITY_X, i % 200 - 100) &&
           dio_node_set(it->world, *node, DIO_NODE_VELOCITY_Y, i * 7 % 200 - 100);
}

static bool cast_ray(player *it, dio_node *node, int i)
{
    dio_point from = spot(it, i);
    dio_ray ray = {from, .to = {from.x + 300, from.y + i % 400 - 200}};
    return dio_node_set(it->world, *node, DIO_NODE_DEPTH,
                        dio_world_raycast(it->world, &ray).fraction);
}

static bool find_path(player *it, dio_node *node, int i)
{
    dio_point from = dio_point_scale(dio_node_world_position(it->world, *node), 0.7);
    dio_path path;
    return dio_world_find_path(
        it->world, &(dio_path_desc){from, .to = {from.x + 160, from.y + i % 160}}, &path, it->err);
}

static bool overlap(player *it, dio_node *node, int i)
{
    (void)i;
    dio_nodes all = {it->nodes, (size_t)it->is.count}, found;
    return dio_world_overlapping_stamped(it->world, (dio_nodes){node, 1}, all, 1, &found);
}

static bool edit_tile(player *it, dio_node *node, int i)
{
    dio_point at = dio_node_world_position(it->world, *node);
    return dio_map_set(it->map, 0, (int)at.x / CELL, (int)at.y / CELL, (i + it->tick) % 2, it->err);
}

static bool emit(player *it, dio_node *node, int i)
{
    dio_particles_desc desc = {.rate = 100, .speed = {20, 60}, .direction = {0, 6}, .seed = i};
    return dio_node_set_particles(it->world, *node, &desc, it->err) &&
           dio_node_burst(it->world, *node, 100);
}

static bool stand(player *it, dio_node *node, int i)
{
    static const dio_vec2 diamond[] = {{-16, 8}, {0, 0}, {16, 8}, {0, 16}};
    return i % 2 ||
           (dio_node_set_placeholder(it->world, *node, (dio_vec2){32, 32}, DIO_WHITE) &&
            dio_node_set_footprint(it->world, *node, &(dio_outline){diamond, 4}, 1, it->err));
}

static bool carry_lamp(player *it, dio_node *node, int i)
{
    return dio_node_set_lamp(it->world, *node, &(dio_lamp){.radius = 5 + i % 3}, it->err);
}

static bool outline(player *it, dio_node *node, int i)
{
    dio_node_effects effects = {.effects.outline = {DIO_WHITE, 1 + i % 2}};
    return dio_node_set_effects(it->world, *node, &effects, it->err);
}

static bool label(player *it, dio_node *node, int i)
{
    char text[16];
    snprintf(text, sizeof text, "%d", i * 1000 + it->tick);
    return dio_widget_attach(it->world, *node, DIO_WIDGET_LABEL, it->err) &&
           dio_widget_set_string(it->world, *node, text, it->err);
}

static bool walk(player *it, dio_node *node, int i)
{
    if (!it->keeper)
        it->keeper = dio_real2d_decode(bench_character, bench_character_size, NULL, it->err);
    return it->keeper && dio_node_set_real2d(it->world, *node, it->keeper, it->err) &&
           dio_node_set(it->world, *node, DIO_NODE_WIDTH, 64 * it->scale) &&
           dio_node_set(it->world, *node, DIO_NODE_HEIGHT, 64 * it->scale) &&
           dio_node_real2d_spin(it->world, *node, 1 + i % 7, it->err) &&
           dio_node_real2d_play(it->world, *node, &(dio_real2d_playback){"walk", .speed = 1},
                                it->err);
}

static bool keep(player *it, dio_node *node, int i)
{
    char key[16], json[64];
    snprintf(key, sizeof key, "key%d", i);
    snprintf(json, sizeof json, "{\"node\":%u,\"tick\":%d}", node->id, it->tick);
    return dio_store_set(it->store, key, json, it->err) && dio_store_get(it->store, key);
}

/* One cell in 23 is rock. */
static bool lay_map(player *it)
{
    dio_map_desc desc = {(int)(WIDTH * it->scale) / CELL + 1, (int)(HEIGHT * it->scale) / CELL + 1,
                         CELL, .cell_height = CELL};
    it->map = dio_map_create(&desc, NULL, it->err);
    dio_tilemap *tilemap = it->map ? dio_tilemap_create(it->gfx, it->map, it->err) : NULL;
    if (!tilemap) return false;
    for (int i = 0; i < desc.columns * desc.rows; i++)
        dio_map_set(it->map, 0, i % desc.columns, i / desc.columns, dio_noise(i, 0, 3) % 23 == 0,
                    NULL);
    dio_tilemap_set_layer_solid(tilemap, 0, true);
    dio_node node = dio_node_create(it->world, &(dio_node_desc){0}, it->err);
    return dio_node_set_tilemap(it->world, node, tilemap) &&
           (!(it->is.needs & LIT) ||
            dio_world_set_light(it->world, &(dio_lighting_desc){.tilemap = node}, it->err));
}

static bool do_for_all(player *it, deed *work)
{
    for (int i = 0; work && i < it->is.count; i++)
        if (!work(it, &it->nodes[i], i)) return false;
    return true;
}

static bool open_times(int times, player *it, const bench_setup *setup, dio_error *err)
{
    *it = (player){*(const feature *)setup->parameters, .scale = sqrtf((float)times), .err = err};
    it->is.count *= times;
    dio_gfx_desc gfx = setup->gfx;
    gfx.width = WIDTH, gfx.height = HEIGHT;
    dio_fail(err, NULL, 0, "a call failed");
    if (!(it->nodes = calloc((size_t)it->is.count, sizeof *it->nodes)) ||
        !(it->gfx = dio_gfx_create(&gfx, err)) || !(it->font = dio_font_default(it->gfx, err)) ||
        !(it->store = dio_store_create(&(dio_store_desc){.folder = "."}, err)) ||
        !(it->world = dio_world_create((dio_vec2){WIDTH, HEIGHT}, err)))
        return false;
    dio_theme theme = dio_theme_default(it->font);
    dio_rect all = {0, 0, WIDTH * it->scale, HEIGHT * it->scale};
    dio_camera_move_to(it->world, (dio_point){all.w / 2, all.h / 2}, 0);
    dio_camera_zoom_to(it->world, 1 / it->scale, 0);
    if (it->is.needs & SORTED) dio_world_set_sort(it->world, DIO_SORT_DEPTH);
    return dio_world_set_bounds(it->world, &all) && dio_ui_set_theme(it->world, &theme, err) &&
           (!(it->is.needs & MAP) || lay_map(it)) && do_for_all(it, make) &&
           do_for_all(it, it->is.first);
}

static bool open_usual(void *self, const bench_setup *setup, dio_error *err)
{
    return open_times(1, self, setup, err);
}

static bool open_tenfold(void *self, const bench_setup *setup, dio_error *err)
{
    return open_times(10, self, setup, err);
}

static bool play(void *self, int number, dio_error *err)
{
    player *it = self;
    it->tick = number, it->err = err;
    dio_fail(err, NULL, 0, "a call failed");
    if (!do_for_all(it, it->is.each_tick)) return false;
    dio_world_step(it->world, 1.0 / 60);
    if (!(it->is.needs & DRAWN)) return true;
    dio_gfx_begin(it->gfx, &(dio_frame_desc){.clear = DIO_BLACK});
    return dio_world_draw(it->world, it->gfx, err) && bench_end_frame(it->gfx, err);
}

static void close_player(void *self)
{
    player *it = self;
    dio_world_destroy(it->world);
    dio_real2d_destroy(it->keeper);
    dio_store_destroy(it->store);
    dio_font_destroy(it->font);
    dio_gfx_destroy(it->gfx);
    free(it->nodes);
}

static const bench_player usual = {sizeof(player), open_usual, play, NULL, close_player},
                          tenfold = {sizeof(player), open_tenfold, play, NULL, close_player};

#define SCENE(name, count, what, ...)                                                              \
    {                                                                                              \
        "c-" name, #count " " what,                                                                \
            .parameters = &(const feature){count, __VA_ARGS__},                                    \
            .contenders = {{"diorama", &usual, .mode = BENCH_ONE_THREAD},                          \
                           {"diorama-x10", &tenfold, .mode = BENCH_ONE_THREAD}},                   \
    }

const bench_scene bench_c_scenes[] = {
    SCENE("make", 1000, "nodes removed and made", 0, NULL, make),
    SCENE("fields", 1000, "nodes moved by a field", 0, NULL, nudge),
    SCENE("reparent", 1000, "nodes moved to another parent", 0, NULL, reparent),
    SCENE("select", 1000, "moving nodes, searched 10 times by class and field", 0, NULL, search),
    SCENE("hash", 1000, "moving nodes, hashed", 0, NULL, hash),
    SCENE("tweens", 1000, "running tweens of two fields", 0, tween, NULL),
    SCENE("tween-start", 1000, "tweens that take over from others", 0, NULL, tween),
    SCENE("timers", 1000, "timers set, and as many that fire", 0, NULL, set_timer),
    SCENE("bodies", 500, "bodies that bounce among rocks and each other", MAP, throw_body, NULL),
    SCENE("rays", 1000, "rays among rocks", MAP, NULL, cast_ray),
    SCENE("paths", 30, "paths of ten cells", MAP, NULL, find_path),
    SCENE("overlaps", 500, "nodes, each asking which others it overlaps", 0, NULL, overlap),
    SCENE("tile-edits", 1000, "cells changed in a map that is drawn", MAP | DRAWN, NULL, edit_tile),
    SCENE("particles", 30, "emitters of 100 particles", DRAWN, emit, NULL),
    SCENE("sorted", 1000, "moving nodes sorted by depth", DRAWN | SORTED, NULL, nudge),
    SCENE("standing", 600, "moving things, half with footprints", DRAWN | SORTED, stand, nudge),
    SCENE("lamps", 20, "moving lamps among rocks", MAP | LIT | DRAWN, carry_lamp, nudge),
    SCENE("outlines", 300, "boxes with the outline effect", DRAWN, outline, NULL),
    SCENE("labels", 300, "numbers that change", DRAWN, NULL, label),
    SCENE("keepers", 30, "keepers of 64 pixels that walk and turn", DRAWN, walk, NULL),
    SCENE("store", 1000, "keys of the store set and read", 0, NULL, keep),
};
const size_t bench_c_scene_count = sizeof bench_c_scenes / sizeof *bench_c_scenes;
