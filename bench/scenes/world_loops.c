/* The world's systems through `$`: each loop of world_loops.js, with its drawing if it has any. */
#include "bench.h"
#include "scripted.h"

DIO_EMBEDDED(world_loops_js);

static bool open_loop(void *self, const bench_setup *setup, dio_error *err)
{
    const bench_file loops = {"loops.js", world_loops_js, world_loops_js_size};
    return bench_open_loop(self, setup, &(bench_loop_desc){setup->parameters, 0, &loops, 1}, err);
}

static const bench_player loop = BENCH_LOOP_PLAYER(open_loop);

#define SCENE(id, title, what, ...)                                                                \
    const bench_scene bench_world_##id = {                                                         \
        "world-" title, what, __VA_ARGS__, .parameters = (title),                                  \
        .contenders = {{"diorama", &loop, .mode = BENCH_ONE_THREAD}}}

SCENE(rays, "rays", "1,000 rays over a map of 256 x 256 cells", 0, 0);
SCENE(path_edit, "path-edit", "a path across that map after a setTile", 0, 0);
SCENE(path_wall, "path-wall", "the same while a wall moves", 0, 0);
SCENE(overlapping, "overlapping", "500 calls of overlapping('.foe') among 500", 0, 0);
SCENE(bounce, "bounce", "5,000 bouncing bodies", 0, 0);
SCENE(pile, "pile", "5,000 bodies made at one point", 0, 0);
SCENE(rooms, "rooms", "2,000 small maps, each with a body", 0, 0);
SCENE(timers, "timers", "100,000 idle timers, and one that fires", 0, 0);
SCENE(particles, "particles", "100,000 particles of 8 pixels", 1280, 720);
SCENE(emitters, "emitters", "1,000 emitters out of view", 1280, 720);
