/* Pictures in floats, for comparing drawings. */
#ifndef BAKER_PICTURE_H
#define BAKER_PICTURE_H

#include "assets/layered.h"
#include "baker/heap.h"
#include "baker/vector.h"

/* Premultiplied sRGB and alpha, 0...1: differences in it are about as they look. */
typedef float shade __attribute__((vector_size(16)));

static inline float shade_dot(shade a, shade b)
{
    shade product = a * b;
    return (product[0] + product[2]) + (product[1] + product[3]);
}

/* Each side is at least 2. */
typedef struct bake_picture {
    int width, height;
    shade *pixels;
} bake_picture;

/* A drawing on a lattice of its own, with a transparent margin, and where each point of that
 * lattice goes in the neighbouring views. */
typedef struct bake_sketch {
    bake_picture picture;
    dio_vec2 origin; /* the canvas position of the first pixel's centre */
    float spacing;   /* canvas pixels from one to the next */
    /* Shifts, by axis, to the view below and to the one above; NULL if it has no such drawing. */
    dio_vec2 *flows[2][2];
} bake_sketch;

enum { BAKE_SKETCH_MARGIN = 6 };

/* These leave `pixels` NULL if the heap fails. */
bake_sketch bake_make_sketch(bake_heap *heap, const dio_cutout *cutout, int spacing);
bake_picture bake_new_picture(bake_heap *heap, int width, int height);
/* Pixel n of the result is centred on pixel 2n of the source. */
bake_picture bake_halve(bake_heap *heap, const bake_picture *from);

/* The four pixels around a position, which is clamped to a lattice of this size. */
typedef struct bake_taps {
    int first;
    float across, down;
} bake_taps;

static inline bake_taps bake_taps_at(int width, int height, dio_vec2 at)
{
    float x = dio_clamp(at.x, 0, (float)width - 1.001F),
          y = dio_clamp(at.y, 0, (float)height - 1.001F);
    return (bake_taps){(int)y * width + (int)x, x - (float)(int)x, y - (float)(int)y};
}

/* A bilinear sample, and its slopes. */
typedef struct bake_sample {
    shade value, across, down;
} bake_sample;

static inline bake_sample bake_sample_at(const bake_picture *picture, dio_vec2 at)
{
    bake_taps taps = bake_taps_at(picture->width, picture->height, at);
    const shade *upper = picture->pixels + taps.first, *lower = upper + picture->width;
    shade upper_slope = upper[1] - upper[0], lower_slope = lower[1] - lower[0];
    shade top = upper[0] + upper_slope * taps.across, bottom = lower[0] + lower_slope * taps.across;
    return (bake_sample){top + (bottom - top) * taps.down,
                         upper_slope + (lower_slope - upper_slope) * taps.down, bottom - top};
}

static inline dio_vec2 bake_vector_at(const dio_vec2 *field, int width, int height, dio_vec2 at)
{
    bake_taps taps = bake_taps_at(width, height, at);
    const dio_vec2 *upper = field + taps.first, *lower = upper + width;
    return between(between(upper[0], upper[1], taps.across),
                   between(lower[0], lower[1], taps.across), taps.down);
}

static inline dio_vec2 bake_to_lattice(const bake_sketch *sketch, dio_vec2 on_canvas)
{
    return times(minus(on_canvas, sketch->origin), 1 / sketch->spacing);
}

static inline dio_vec2 bake_to_canvas(const bake_sketch *sketch, int x, int y)
{
    return plus_times(sketch->origin, (dio_vec2){(float)x, (float)y}, sketch->spacing);
}

/* Calls `visit` for each lattice point of a triangle, edges included, with its barycentric
 * weights. It is inline so that the call is too. */
typedef void bake_visitor(void *context, int x, int y, const float weights[3]);

static inline void bake_each_point(const dio_vec2 corner[3], int width, int height,
                                   bake_visitor *visit, void *context)
{
    float area = cross(minus(corner[1], corner[0]), minus(corner[2], corner[0]));
    if (!(fabsf(area) > 1e-6F)) return;
    dio_vec2 slopes[3];
    float top = corner[0].y, bottom = top;
    for (int i = 0; i < 3; i++) {
        slopes[i] = times(area_slope(corner[(i + 1) % 3], corner[(i + 2) % 3]), 1 / area);
        top = DIO_MIN(top, corner[i].y);
        bottom = DIO_MAX(bottom, corner[i].y);
    }
    int last_row = (int)dio_clamp(bottom + 1, 0, (float)height) - 1;
    for (int y = (int)dio_clamp(top + 0.999F, 0, (float)height); y <= last_row; y++) {
        float left = 0, right = (float)width - 1, starts[3];
        for (int i = 0; i < 3; i++) {
            starts[i] = dot(slopes[i], minus((dio_vec2){0, (float)y}, corner[(i + 1) % 3]));
            if (slopes[i].x > 0) left = DIO_MAX(left, -starts[i] / slopes[i].x - 1e-2F);
            if (slopes[i].x < 0) right = DIO_MIN(right, -starts[i] / slopes[i].x + 1e-2F);
        }
        if (left > right) continue;
        for (int x = (int)(left + 0.999F); x <= (int)right; x++) {
            float weights[3];
            for (int i = 0; i < 3; i++) weights[i] = starts[i] + slopes[i].x * (float)x;
            visit(context, x, y, weights);
        }
    }
}

#endif
