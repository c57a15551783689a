/* Bounds of cutouts, and making them at other sizes. Each returns false if memory ran out. */
#ifndef BAKER_CUTOUTS_H
#define BAKER_CUTOUTS_H

#include "assets/layered.h"

/* The last two are exclusive. */
typedef struct bake_bounds {
    int left, top, right, bottom;
} bake_bounds;

static inline bake_bounds bake_bounds_of(const dio_cutout *cutout)
{
    return (bake_bounds){cutout->x, cutout->y, cutout->x + cutout->image.width,
                         cutout->y + cutout->image.height};
}

static inline bake_bounds bake_join(bake_bounds a, bake_bounds b)
{
    return (bake_bounds){DIO_MIN(a.left, b.left), DIO_MIN(a.top, b.top), DIO_MAX(a.right, b.right),
                         DIO_MAX(a.bottom, b.bottom)};
}

static inline bake_bounds bake_overlap(bake_bounds a, bake_bounds b)
{
    return (bake_bounds){DIO_MAX(a.left, b.left), DIO_MAX(a.top, b.top), DIO_MIN(a.right, b.right),
                         DIO_MIN(a.bottom, b.bottom)};
}

/* Transparent, and without pixels if the bounds hold none. */
bool bake_new_cutout(bake_bounds bounds, dio_cutout *cutout);
/* Replaces a cutout by a mirrored copy, and leaves the old pixels to their owner. */
bool bake_mirror_cutout(dio_cutout *cutout, int canvas_width);
/* Each pixel becomes a square. */
bool bake_enlarge_cutout(dio_cutout *cutout, int factor);
/* Scales it about the canvas's corner, and then shifts it. Each pixel is the mean, in linear light,
 * of what it covers, and is never quite transparent if any of that has ink. */
bool bake_scale_cutout(dio_cutout *cutout, float scale, dio_vec2 shift);

#endif
