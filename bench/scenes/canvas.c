/* What games draw, against Blend2D. See canvas.h. */
#include "canvas.h"

/* Blend2D smooths an edge by the area that a pixel has inside it, and the engine by its distance.
 */
#define EDGES 48

#define SCENE(scene_name, words, across, down, peer, levels, ...)                                  \
    {                                                                                              \
        .name = (scene_name), .summary = words ", " #across "x" #down, .width = (across),          \
        .height = (down), .parameters = &(const canvas_plan){__VA_ARGS__}, .open = canvas_open,    \
        .pose = canvas_pose, .close = canvas_close,                                                \
        .contenders = {BENCH_ENGINE(&canvas_engine),                                               \
                       {.name = "blend2d", .player = &(peer), .tolerance = (levels)}},             \
    }

const bench_scene bench_canvas_scenes[] = {
    SCENE("few-sprites", "100 discs of 32 px", 1280, 720, canvas_blend2d, 0, .count = 100,
          .side = 32),
    SCENE("sprites-1k", "1,000 discs of 32 px", 1280, 720, canvas_blend2d, 0, .count = 1000,
          .side = 32),
    SCENE("sprites-small", "30,000 discs of 8 px", 1280, 720, canvas_blend2d, 0, .count = 30000,
          .side = 8),
    SCENE("sprites-large", "300 discs of 256 px", 1920, 1080, canvas_blend2d, 0, .count = 300,
          .side = 256),
    SCENE("sprites-4k", "10,000 discs of 64 px", 3840, 2160, canvas_blend2d, 0, .count = 10000,
          .side = 64),
    SCENE("translucent", "10,000 half-transparent discs", 1280, 720, canvas_blend2d, 0,
          .count = 10000, .side = 32, .alpha = 128),
    SCENE("additive", "10,000 additive discs", 1280, 720, canvas_blend2d, 0, .count = 10000,
          .side = 32, .blend = DIO_BLEND_ADD),
    SCENE("tinted", "10,000 tinted discs", 1280, 720, canvas_blend2d, 0, .count = 10000, .side = 32,
          .tinted = true),
    SCENE("subpixel", "5,000 discs at fractions of a pixel, bilinear", 1280, 720, canvas_blend2d, 0,
          .count = 5000, .side = 32, .smooth = true),
    SCENE("enlarged", "500 discs of 48 px at 2.5 times their size, bilinear", 1920, 1080,
          canvas_blend2d, 0, .count = 500, .side = 48, .zoom = 2.5F, .smooth = true),
    SCENE("turned", "2,000 turned discs of 48 px, bilinear", 1920, 1080, canvas_blend2d, 0,
          .count = 2000, .side = 48, .smooth = true, .turned = true),
    SCENE("many-textures", "10,000 discs from 200 textures, in no order", 1280, 720, canvas_blend2d,
          0, .count = 10000, .side = 32, .textures = 200),
    SCENE("smoke", "1,000 puffs of 128 px", 1920, 1080, canvas_blend2d, 0, .kind = CANVAS_SMOKE,
          .count = 1000, .side = 128),
    SCENE("smoke-scaled", "300 puffs of 64 px at 4 times their size, bilinear", 1280, 720,
          canvas_blend2d, 0, .kind = CANVAS_SMOKE, .count = 300, .side = 64, .zoom = 4,
          .smooth = true),
    SCENE("figures", "2,000 cut-out figures of 48 px", 1920, 1080, canvas_blend2d, 0,
          .kind = CANVAS_FIGURES, .count = 2000, .side = 48),
    SCENE("pixel-art", "2,000 figures of 16 px at 4 times their size", 1920, 1080, canvas_blend2d,
          0, .kind = CANVAS_FIGURES, .count = 2000, .side = 16, .zoom = 4),
    SCENE("parallax", "a sky and four layers of hills", 1920, 1080, canvas_blend2d, 0,
          .kind = CANVAS_LAYERS, .count = 5),
    SCENE("parallax-4k", "a sky and two layers of hills", 3840, 2160, canvas_blend2d, 0,
          .kind = CANVAS_LAYERS, .count = 3),
    SCENE("veils", "four translucent rectangles over the whole screen", 1920, 1080, canvas_blend2d,
          0, .kind = CANVAS_RECTANGLES, .count = 4, .alpha = 80),
    SCENE("rectangles", "10,000 opaque rectangles of 32 px", 1280, 720, canvas_blend2d, 0,
          .kind = CANVAS_RECTANGLES, .count = 10000, .side = 32),
    SCENE("rectangles-translucent", "10,000 translucent rectangles of 32 px", 1280, 720,
          canvas_blend2d, 0, .kind = CANVAS_RECTANGLES, .count = 10000, .side = 32, .alpha = 128),
    SCENE("panels", "200 translucent rounded panels of 300x180", 1280, 720, canvas_blend2d, EDGES,
          .kind = CANVAS_PANELS, .count = 200, .side = 300, .alpha = 200),
    SCENE("circles", "5,000 translucent circles of 24 px", 1280, 720, canvas_blend2d, EDGES,
          .kind = CANVAS_CIRCLES, .count = 5000, .side = 24, .alpha = 160, .smooth = true),
    SCENE("rings", "200 rings of 300 px", 1280, 720, canvas_blend2d, EDGES, .kind = CANVAS_RINGS,
          .count = 200, .side = 300),
    SCENE("lines", "2,000 slanting lines of 200 px", 1280, 720, canvas_blend2d, EDGES,
          .kind = CANVAS_LINES, .count = 2000, .side = 200, .turned = true, .smooth = true),
    SCENE("few-sprites-4k", "300 discs of 96 px", 3840, 2160, canvas_blend2d, 0, .count = 300,
          .side = 96),
    SCENE("blocks", "3,000 opaque pictures of 32 px", 1280, 720, canvas_blend2d, 0,
          .kind = CANVAS_BLOCKS, .count = 3000, .side = 32),
    SCENE("blocks-large", "60 opaque pictures of 256 px", 1920, 1080, canvas_blend2d, 0,
          .kind = CANVAS_BLOCKS, .count = 60, .side = 256),
    SCENE("grid", "a floor of opaque sprites of 16 px, a call for each", 1280, 720, canvas_blend2d,
          0, .kind = CANVAS_BLOCKS, .count = 81 * 46, .side = 16, .in_grid = true),
    SCENE("mirrored", "2,000 mirrored figures of 48 px", 1920, 1080, canvas_blend2d, 0,
          .kind = CANVAS_FIGURES, .count = 2000, .side = 48, .mirrored = true),
    SCENE("shrunk", "5,000 discs of 96 px at a third of their size", 1280, 720, canvas_blend2d, 0,
          .count = 5000, .side = 96, .zoom = 1.0F / 3),
    SCENE("multiplied", "2,000 puffs of 64 px that multiply", 1280, 720, canvas_blend2d, 0,
          .kind = CANVAS_SMOKE, .count = 2000, .side = 64, .blend = DIO_BLEND_MULTIPLY),
    SCENE("dots", "100,000 translucent squares of 2 px", 1280, 720, canvas_blend2d, 0,
          .kind = CANVAS_RECTANGLES, .count = 100000, .side = 2, .alpha = 200),
    SCENE("frames", "2,000 borders of 100x60", 1280, 720, canvas_blend2d, 0, .kind = CANVAS_FRAMES,
          .count = 2000, .side = 100),
    SCENE("bars", "5,000 level and upright lines of 200 px", 1280, 720, canvas_blend2d, 0,
          .kind = CANVAS_BARS, .count = 5000, .side = 200),
    SCENE("triangles", "5,000 translucent triangles of 48 px", 1280, 720, canvas_blend2d_unread, 0,
          .kind = CANVAS_TRIANGLES, .count = 5000, .side = 48, .alpha = 160, .smooth = true),
    SCENE("circles-large", "100 opaque circles of 400 px", 1920, 1080, canvas_blend2d, EDGES,
          .kind = CANVAS_CIRCLES, .count = 100, .side = 400, .smooth = true),
    SCENE("text", "300 lines of text at 16 px", 1280, 720, canvas_blend2d_unread, 0,
          .kind = CANVAS_TEXT, .count = 300, .side = 16),
};
const size_t bench_canvas_scene_count = sizeof bench_canvas_scenes / sizeof *bench_canvas_scenes;
