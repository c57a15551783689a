#include "stage.h"

const bench_scene bench_mesh = {
    .name = "mesh",
    .summary = "20,000 bilinear triangles of 200 px and 1,000 discs at random depths, 1280x720",
    STAGE_SCENE(.sprite_count = 1000, .triangle_count = 20000),
    .contenders = {BENCH_ENGINE(&stage_engine),
                   {.name = "raw-gpu", .player = &stage_raw_gpu, .mode = BENCH_GPU}},
};
