/* What the ink's paths tell of one angle, where no single match can be trusted. Each result is in
 * the arena, and of no use if that fails. */
#ifndef BAKER_FORECAST_H
#define BAKER_FORECAST_H

#include "baker/paths.h"

/* A blurred guess at the picture between two views. */
typedef struct bake_forecast {
    bake_sketch sketch;
    /* For each of its points: how much lower it is in each of the two views, in canvas pixels. */
    float *drops[2];
} bake_forecast;

bake_forecast bake_make_forecast(const bake_witnesses *witnesses, dio_arena *arena);
/* For the first witness, whose yaw is 0. */
bake_hints bake_make_hints(const bake_witnesses *witnesses, dio_arena *arena);

#endif
