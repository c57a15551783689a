/* Pictures in floats, for comparing drawings. */
#ifndef BAKER_PICTURE_H
#define BAKER_PICTURE_H

#include "assets/layered.h"
#include "baker/vector.h"
#include "base/arena.h"

/* Premultiplied sRGB and alpha, 0...1: differences in it are about as they look. */
typedef float shade __attribute__((vector_size(16)));

#define BAKE_MIDDLE_GREY ((shade){0.4F, 0.4F, 0.4F, 1})

static inline float shade_dot(shade a, shade b)
{
    shade product = a * b;
    return (product[0] + product[2]) + (product[1] + product[3]);
}

static inline shade shade_min(shade a, shade b)
{
    for (int i = 0; i < 4; i++) a[i] = DIO_MIN(a[i], b[i]);
    return a;
}

static inline shade shade_max(shade a, shade b)
{
    for (int i = 0; i < 4; i++) a[i] = DIO_MAX(a[i], b[i]);
    return a;
}

static inline float shade_largest(shade a)
{
    float first = DIO_MAX(a[0], a[1]), second = DIO_MAX(a[2], a[3]);
    return DIO_MAX(first, second);
}

/* The channels as they are, from 0 to 1. */
static inline shade bake_unpack(dio_color color)
{
    return (shade){color & 255, color >> 8 & 255, color >> 16 & 255, color >> 24} / 255;
}

/* From premultiplied to straight alpha. */
static inline dio_color bake_straighten(shade value)
{
    dio_color color = (dio_color)(dio_clamp(value[3], 0, 1) * 255 + 0.5F) << 24;
    for (int i = 0; i < 3 && color; i++)
        color |= (dio_color)(dio_clamp(value[i] / value[3], 0, 1) * 255 + 0.5F) << 8 * i;
    return color;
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
    /* Likewise to halfway there in yaw; NULL unless the match says how the paths bow. */
    dio_vec2 *bows[2];
} bake_sketch;

enum { BAKE_SKETCH_MARGIN = 6 };

/* These leave `pixels` NULL if the arena fails. A cutout that has no pixels gives a blank sketch.
 */
bake_sketch bake_make_sketch(dio_arena *arena, const dio_cutout *cutout, int spacing);
/* It reaches from one place on the canvas to another, and has a margin around that. */
bake_sketch bake_blank_sketch(dio_arena *arena, dio_vec2 low, dio_vec2 high, float spacing);
/* A copy at a wider spacing, or else the sketch itself. */
bake_sketch bake_shrink(dio_arena *arena, const bake_sketch *sketch, float spacing);
bake_picture bake_new_picture(dio_arena *arena, int width, int height);
/* The greatest alpha. */
float bake_densest(const bake_picture *picture);
/* Pixel n of the result is centred on pixel 2n of the source. */
bake_picture bake_halve(dio_arena *arena, const bake_picture *from);

/* Draws a sketch on the lattice of another, which is at most three times as fine. */
void bake_resample(const bake_sketch *from, const bake_sketch *onto);
/* Makes bounds on the canvas hold a sketch without its margin. */
void bake_widen_to_ink(dio_vec2 *low, dio_vec2 *high, const bake_sketch *sketch);
/* The longest side of these sketches without their margins, in canvas pixels. */
float bake_side(const bake_sketch *const *sketches, int count);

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
    return dio_vec2_lerp(dio_vec2_lerp(upper[0], upper[1], taps.across),
                         dio_vec2_lerp(lower[0], lower[1], taps.across), taps.down);
}

static inline dio_vec2 bake_to_lattice(const bake_sketch *sketch, dio_vec2 on_canvas)
{
    return dio_vec2_scale(dio_vec2_sub(on_canvas, sketch->origin), 1 / sketch->spacing);
}

static inline dio_vec2 bake_to_canvas(const bake_sketch *sketch, int x, int y)
{
    return dio_vec2_along(sketch->origin, (dio_vec2){(float)x, (float)y}, sketch->spacing);
}

static inline shade bake_shade_at(const bake_sketch *sketch, dio_vec2 on_canvas)
{
    return bake_sample_at(&sketch->picture, bake_to_lattice(sketch, on_canvas)).value;
}

static inline int bake_nearest_point(const bake_sketch *sketch, dio_vec2 on_canvas)
{
    return bake_taps_at(sketch->picture.width, sketch->picture.height,
                        dio_vec2_add(bake_to_lattice(sketch, on_canvas), (dio_vec2){0.5F, 0.5F}))
        .first;
}

/* How much one place counts at another: from 1 down to nothing at the reach. */
static inline float bake_closeness(dio_vec2 a, dio_vec2 b, float reach)
{
    dio_vec2 apart = dio_vec2_sub(a, b);
    float near = fmaxf(1 - dio_vec2_dot(apart, apart) / (reach * reach), 0);
    return near * near;
}

/* Makes bounds hold a point. */
static inline void bake_widen(dio_vec2 *low, dio_vec2 *high, dio_vec2 point)
{
    *low = (dio_vec2){DIO_MIN(low->x, point.x), DIO_MIN(low->y, point.y)};
    *high = (dio_vec2){DIO_MAX(high->x, point.x), DIO_MAX(high->y, point.y)};
}

/* Positive for a triangle that is clockwise on screen. */
static inline float bake_double_area(const dio_vec2 corners[3])
{
    return dio_vec2_cross(dio_vec2_sub(corners[1], corners[0]),
                          dio_vec2_sub(corners[2], corners[0]));
}

static inline dio_vec2 bake_mix_corners(const dio_vec2 corners[3], const float weights[3])
{
    return dio_vec2_along(
        dio_vec2_along(dio_vec2_scale(corners[0], weights[0]), corners[1], weights[1]), corners[2],
        weights[2]);
}

/* A point's barycentric weights. Returns the least, which is negative outside the triangle. */
static inline float bake_weigh_corners(const dio_vec2 corners[3], dio_vec2 point, float weights[3])
{
    float area = bake_double_area(corners);
    if (!(fabsf(area) > 1e-6F)) return -INFINITY;
    for (int i = 0; i < 3; i++)
        weights[i] =
            bake_double_area((dio_vec2[]){point, corners[(i + 1) % 3], corners[(i + 2) % 3]}) /
            area;
    return fminf(weights[0], fminf(weights[1], weights[2]));
}

/* Calls `visit` for each lattice point of a triangle, edges included, with its barycentric
 * weights. It is inline so that the call is too. */
typedef void bake_visitor(void *context, int x, int y, const float weights[3]);

static inline void bake_each_point(const dio_vec2 corner[3], int width, int height,
                                   bake_visitor *visit, void *context)
{
    float area = bake_double_area(corner);
    if (!(fabsf(area) > 1e-6F)) return;
    dio_vec2 slopes[3];
    float top = corner[0].y, bottom = top;
    for (int i = 0; i < 3; i++) {
        slopes[i] = dio_vec2_scale(area_slope(corner[(i + 1) % 3], corner[(i + 2) % 3]), 1 / area);
        top = DIO_MIN(top, corner[i].y);
        bottom = DIO_MAX(bottom, corner[i].y);
    }
    int last_row = (int)dio_clamp(bottom + 1, 0, (float)height) - 1;
    for (int y = (int)dio_clamp(top + 0.999F, 0, (float)height); y <= last_row; y++) {
        float left = 0, right = (float)width - 1, starts[3];
        for (int i = 0; i < 3; i++) {
            starts[i] =
                dio_vec2_dot(slopes[i], dio_vec2_sub((dio_vec2){0, (float)y}, corner[(i + 1) % 3]));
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
