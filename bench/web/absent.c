/* The peers, the GPU players and the scenes of features, none of which the web build has. */
#include "siege.h"
#include "stage.h"
#include "turntable.h"

const bench_player stage_raw_gpu, stage_pixman, stage_sdl, siege_sdl, turntable_pixman,
    turntable_raw_gpu;

const bench_scene bench_feature_scenes[1], bench_c_scenes[1];
const size_t bench_feature_scene_count, bench_c_scene_count;
