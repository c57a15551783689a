/* The peers and the GPU players, none of which the web build has. */
#include "siege.h"
#include "stage.h"
#include "turntable.h"

const bench_player stage_raw_gpu, stage_pixman, stage_sdl, siege_sdl, turntable_pixman,
    turntable_raw_gpu;
