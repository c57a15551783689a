/* What the layer's two effects read. The kernels and the shaders do the same integer arithmetic on
 * these words, so every instruction set and both renderers choose the same step for a pixel. */
#ifndef DIO_LIGHT_KERNELS_H
#define DIO_LIGHT_KERNELS_H

#include "base/simd.h"
#include "gfx/effect.h"

enum {
    DIO_RAMP_TOP = 31,                              /* the last step */
    DIO_SHADE_STEP = 32,                            /* a step, in a shade's units */
    DIO_SHADE_FULL = DIO_RAMP_TOP * DIO_SHADE_STEP, /* level 1 */
    DIO_GAIN_ONE = 8192,
    DIO_CELL_SHIFT = 18, /* places in a patch are fixed point */
    DIO_RIM_SHIFT = 12,
};

/* Three levels of light, red lowest, in ten bits each. */
typedef uint32_t dio_shade;
#define DIO_SHADE_GREY 0x100401U /* times a level */

/* What each of those multiplies a colour by, in the same form. */
typedef uint32_t dio_gain;
enum { DIO_GAIN_UNIT = 512, DIO_GAIN_MOST = 1023 };

/* The ramp takes a channel's value to value * gain / DIO_GAIN_ONE. With d = step - sight_step,
 *   gain = step * (slope + min(d, 0) * chill) + max(d, 0) * heat
 * Each array is in the order of a split pixel: red, blue, green and an unused 0. */
typedef struct dio_ramp {
    int32_t sight_step;
    int16_t slope[4], chill[4], heat[4];
} dio_ramp;

/* The ramp with no steps, for light among shapes. A level is cut at `sight` into a low and a high
 * part, which `per_low` and `per_high` turn into shares of 2^15. Sixteen times its dio_gain is
 *   low * (slope + low * chill) + high * heat
 * Each number is in both halves of its word. */
typedef struct dio_curve {
    int32_t sight, per_low, per_high, slope[3], chill[3], heat[3];
} dio_curve;

/* Where the field is among the words: its gains and directions, with a texel for every 2^shift
 * pixels. A direction has, from -1 to 1, the x towards the light as its red and the y as its blue,
 * and as its green the share of the light that comes from some direction. */
typedef struct dio_field_map {
    uint32_t gains, directions; /* the second is 0 if there are none */
    int32_t columns, shift;
    int32_t left, top;      /* the pixel of the first texel */
    int32_t last_x, last_y; /* the last pixel before the last texel, counted from that */
} dio_field_map;

/* Shared by everything lit in a frame. */
typedef struct dio_lit {
    dio_ramp ramp;
    uint32_t u_per_x, u_per_y, v_per_x, v_per_y; /* cells a pixel; sums of them wrap */
    dio_field_map field;
} dio_lit;

typedef enum dio_patch_kind {
    DIO_PATCH_FLAT, /* only a head */
    DIO_PATCH_CELL,
    DIO_PATCH_GRID,
    /* Among shapes, whose shades are gains: */
    DIO_PATCH_EVEN,   /* only a head */
    DIO_PATCH_GROUND, /* only a head: the field, but no less than its shade */
    DIO_PATCH_FACE,
} dio_patch_kind;

/* The light of one draw starts with this. A pixel reads the field `lift` rows below itself, but
 * between the rows `top` and `bottom`. */
typedef struct dio_patch_head {
    int32_t kind;
    dio_shade shade;
    int32_t lift, top, bottom;
} dio_patch_head;

/* A wall: three strips with a gain for each of the field's columns, for its face and for the near
 * and far sides of its top. Pixels above the rim are on the top. */
typedef struct dio_face_patch {
    dio_patch_head head;
    int32_t left, count;              /* the pixel of a strip's first gain, and how many it has */
    int32_t rim, rim_per_x;           /* its y at `left`, in fixed point */
    int32_t thickness, per_thickness; /* in sixteenths of a pixel, and 2^25 over that */
    dio_gain strips[];
} dio_face_patch;

/* The corners of some cells, and where they lie. */
typedef struct dio_patch {
    dio_patch_head head;
    uint32_t u, v; /* the place of pixel (0, 0), from the first cell */
    int32_t u_low, v_low, u_high, v_high;
    int32_t slides; /* a pixel past the high edges takes the light straight above it */
    int32_t columns;
    dio_shade corners[]; /* c00, c10, c01 and c11 for each cell, row by row */
} dio_patch;

/* The post pass is blended over the frame as a colour and an alpha. Grain adds to both, so it
 * lightens a pixel by its share of what the pixel lacks: most in shadow, and not at all in white.
 */
typedef struct dio_post {
    int32_t left, top; /* -1 at the view's edges, in units of 2^-22 */
    int32_t per_x, per_y;
    int32_t clear;        /* the squared radius inside which there is no vignette; 2^14 is 1 */
    int32_t steepness;    /* 2^13 reaches full depth one unit further out */
    int32_t depth, blood; /* the vignette's alpha and its red, 0...255 */
    int32_t grain;        /* 0...127 */
    uint32_t seed;
} dio_post;

DIO_KERNEL_DECLARE(dio_effect_stage, dio_light_shade);
DIO_KERNEL_DECLARE(dio_effect_stage, dio_light_post);
DIO_KERNEL_DECLARE(dio_effect_veil, dio_light_veil);
extern const struct dio_gpu_effect dio_lit_shaders, dio_post_shaders;

#endif
