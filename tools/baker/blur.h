/* Gaussian blurs of arrays that have a blank margin, so that rows may run into each other. Each
 * does nothing once the arena has failed, and fails it if memory runs out. */
#ifndef BAKER_BLUR_H
#define BAKER_BLUR_H

#include "baker/picture.h"

/* Mixes the values that are a multiple of `stride` apart. `sigma` is in strides. */
void bake_blur_along(float *values, int count, int stride, float sigma, dio_arena *arena);
void bake_blur(float *values, int width, int count, float sigma, dio_arena *arena);
void bake_blur_picture(const bake_picture *picture, float sigma, dio_arena *arena);
/* Turns sums that have been weighted into the means around each point, which reach further where
 * there is little weight. The weights are spoilt. */
void bake_spread(float *sums, float *weights, int width, int count, float sigma, dio_arena *arena);

#endif
