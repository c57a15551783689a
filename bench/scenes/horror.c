#include "siege.h"

const bench_scene bench_horror = {
    .name = "horror",
    .summary = "a fight on the fully explored 48x48 map, with the whole horror layer, 480x270",
    .width = SCREEN_WIDTH,
    .height = SCREEN_HEIGHT,
    .parameters = &(const int){48},
    .open = siege_open_art,
    .close = siege_close_art,
    .contenders = {BENCH_ENGINE(&siege_engine), {.name = "sdl-soft", .player = &siege_sdl}},
};

const bench_scene bench_horror_1080p = {
    .name = "horror-1080p",
    .summary = "the same on a 136x136 map, which fills 1920x1080 with no upscaling",
    .width = 1920,
    .height = 1080,
    .parameters = &(const int){136},
    .open = siege_open_art,
    .close = siege_close_art,
    .contenders = {BENCH_ENGINE(&siege_engine), {.name = "sdl-soft", .player = &siege_sdl}},
};
