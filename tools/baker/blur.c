#include "baker/blur.h"

#include <stdlib.h>
#include <string.h>

#define FAR_WEIGHT 0.01F

void bake_blur_along(float *values, int count, int stride, float sigma, dio_arena *arena)
{
    float *restrict from = arena->failed ? NULL : calloc(count, sizeof *from);
    if (!from) {
        arena->failed = true;
        return;
    }
    int reach = (int)(2.5F * sigma + 0.5F);
    double total = 1;
    for (int i = 1; i <= reach; i++) total += 2 * dio_exp(-i * i / (2.0 * sigma * sigma));
    for (int at = 0; at < count; at++) values[at] = from[at] = values[at] * (float)(1 / total);
    for (int i = 1; i <= reach; i++) {
        float weight = (float)dio_exp(-i * i / (2.0 * sigma * sigma));
        int step = i * stride;
        for (int at = step; at < count; at++) values[at] += weight * from[at - step];
        for (int at = step; at < count; at++) values[at - step] += weight * from[at];
    }
    free(from);
}

void bake_blur(float *values, int width, int count, float sigma, dio_arena *arena)
{
    bake_blur_along(values, count, 1, sigma, arena);
    bake_blur_along(values, count, width, sigma, arena);
}

void bake_blur_picture(const bake_picture *picture, float sigma, dio_arena *arena)
{
    int count = 4 * picture->width * picture->height;
    bake_blur_along((float *)picture->pixels, count, 4, sigma, arena);
    bake_blur_along((float *)picture->pixels, count, 4 * picture->width, sigma, arena);
}

static void blur_near_and_far(float *values, int width, int count, float sigma, dio_arena *arena)
{
    float *far = DIO_TAKE(arena, count, float);
    if (!far) return;
    memcpy(far, values, count * sizeof *far);
    bake_blur(values, width, count, sigma, arena);
    bake_blur(far, width, count, 3 * sigma, arena);
    for (int at = 0; at < count; at++) values[at] += FAR_WEIGHT * far[at];
}

void bake_spread(float *sums, float *weights, int width, int count, float sigma, dio_arena *arena)
{
    blur_near_and_far(sums, width, count, sigma, arena);
    blur_near_and_far(weights, width, count, sigma, arena);
    for (int at = 0; at < count; at++) sums[at] = weights[at] > 1e-20F ? sums[at] / weights[at] : 0;
}
