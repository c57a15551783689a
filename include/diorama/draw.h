/* gfx: sprites, triangles and shapes, drawn in order into the open frame or target.
 *
 * x runs right and y down; angles are radians, clockwise. z is clamped to 0...1. A draw does
 * nothing if no frame or target is open, if its texture is stale, or if it holds a NaN or an
 * infinity. */
#ifndef DIORAMA_DRAW_H
#define DIORAMA_DRAW_H

#include <diorama/gfx.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_MAX_COORDINATE 1048576 /* pixels: what reaches farther is clipped, at some cost */

typedef enum dio_blend {
    DIO_BLEND_ALPHA,
    DIO_BLEND_ADD,
    DIO_BLEND_MULTIPLY,
    DIO_BLEND_NONE, /* replaces colour and alpha */
    /* These are as in CSS and painting programs. They cost more than those above. */
    DIO_BLEND_SCREEN,
    DIO_BLEND_OVERLAY,
    DIO_BLEND_DARKEN,
    DIO_BLEND_LIGHTEN,
    DIO_BLEND_COLOR_DODGE,
    DIO_BLEND_COLOR_BURN,
    DIO_BLEND_HARD_LIGHT,
    DIO_BLEND_SOFT_LIGHT,
    DIO_BLEND_DIFFERENCE,
    DIO_BLEND_EXCLUSION,
} dio_blend;

/* In that order: "alpha", "add", "multiply", "none", "screen", and so on to "color-dodge"... */
extern const char *const dio_blend_names[DIO_BLEND_EXCLUSION + 1];
/* DIO_BLEND_ALPHA for any other name, such as "normal". */
dio_blend dio_blend_named(const char *name);

typedef enum dio_filter {
    DIO_FILTER_NEAREST, /* an unrotated sprite also has its edges rounded to whole pixels */
    DIO_FILTER_LINEAR,  /* a sprite that is shrunk is drawn from a smaller copy, so it is steady */
} dio_filter;

/* A pixel is drawn if its z is at most the depth there. Draw translucent things far to near. */
typedef enum dio_depth_mode {
    DIO_DEPTH_WRITE,  /* tests, then writes z wherever it is not wholly transparent; with
                         a blend other than ALPHA or NONE, the same as DIO_DEPTH_TEST */
    DIO_DEPTH_TEST,   /* is hidden by nearer things and hides nothing: glows, shadows, glass */
    DIO_DEPTH_IGNORE, /* no test, write or fog: interfaces */
    DIO_DEPTH_OVER,   /* writes as the first does, with no test: for what is in order already */
} dio_depth_mode;

typedef struct dio_paint {
    dio_blend blend;
    dio_filter filter;
    dio_depth_mode depth;
} dio_paint;

/* The zero size and the zero tint are defaults, so skip a sprite that has shrunk or faded to them.
 */
typedef struct dio_sprite {
    dio_texture texture; /* zero: plain white */
    dio_rect source;     /* texels; nothing outside it bleeds in. Zero: the whole texture. */
    dio_vec2 position;   /* where the pivot goes */
    dio_vec2 size;       /* negative mirrors about the pivot. Zero: the source's size. */
    dio_vec2 pivot;      /* a fraction of the size: (0, 0) is the top left, (1, 1) the far corner */
    float angle;
    float z;
    dio_color tint;      /* multiplies the texels. Zero: white. */
    uint32_t id;         /* for dio_gfx_pick */
    bool flip_x, flip_y; /* mirrors the picture in place */
    bool unrounded;      /* its edges stay between pixels even with DIO_FILTER_NEAREST */
    dio_paint paint;
} dio_sprite;

void dio_draw_sprite(dio_gfx *gfx, const dio_sprite *sprite);
void dio_draw_sprites(dio_gfx *gfx, const dio_sprite *sprites, size_t count);

typedef struct dio_vertex {
    float x, y, z;
    float u, v;      /* 0...1 across the texture; beyond that its edge repeats */
    dio_color color; /* multiplies the texels */
} dio_vertex;

/* Triangles of either winding. Those that share an edge leave no gap and no overlap. */
typedef struct dio_triangles {
    const dio_vertex *vertices; /* three for each triangle, copied */
    size_t vertex_count;
    dio_texture texture; /* zero: plain white */
    uint32_t id;
    dio_paint paint;
} dio_triangles;

void dio_draw_triangles(dio_gfx *gfx, const dio_triangles *triangles);

typedef enum dio_shape_kind {
    DIO_SHAPE_RECT,
    DIO_SHAPE_ELLIPSE,
    DIO_SHAPE_GLOW, /* an ellipse that fades from its centre to nothing at its rim */
} dio_shape_kind;

/* Edges are smoothed, except those of an unrotated, square-cornered, filled rectangle. */
typedef struct dio_shape {
    dio_shape_kind kind;
    dio_vec2 position, size, pivot; /* as in dio_sprite, but the zero size draws nothing */
    float angle;
    float z;
    dio_color color;
    float corner_radius; /* of a rectangle */
    float outline;       /* draws only a border this thick, inside the edge; 0 fills */
    uint32_t id;
    dio_paint paint;
} dio_shape;

void dio_draw_shape(dio_gfx *gfx, const dio_shape *shape);

/* Shorthands for interfaces: alpha-blended, with DIO_DEPTH_IGNORE. */
void dio_draw_rect(dio_gfx *gfx, dio_rect rect, dio_color color);
void dio_draw_circle(dio_gfx *gfx, dio_vec2 centre, float radius, dio_color color);
void dio_draw_line(dio_gfx *gfx, dio_vec2 from, dio_vec2 to, float width, dio_color color);

/* Each of the following holds until it is set again or the frame or target ends. */

/* Keeps draws inside a rectangle. NULL lifts it. */
void dio_draw_clip(dio_gfx *gfx, const dio_rect *clip);
/* Narrows the clip to its overlap with a rectangle, and returns the one before, to be put back. */
dio_rect dio_draw_narrow_clip(dio_gfx *gfx, dio_rect clip);

typedef enum dio_mask_mode {
    DIO_MASK_OFF,
    DIO_MASK_DEFINE,  /* empties the mask; draws then show nothing, ignore depth, and add to the
                         mask wherever they are at least half opaque */
    DIO_MASK_INSIDE,  /* draws show only inside the mask */
    DIO_MASK_OUTSIDE, /* only outside it */
} dio_mask_mode;

void dio_draw_mask(dio_gfx *gfx, dio_mask_mode mode);

typedef struct dio_fog {
    dio_color color;     /* its alpha is the fog's strength at far_z and beyond */
    float near_z, far_z; /* none up to near_z. far_z 0 means 1. */
} dio_fog;

/* Fades each pixel towards the fog's colour by its depth, before it is blended, so that soft edges
 * get no halo; what adds or multiplies fades away. Set before the first draw, it covers the clear
 * colour too, at depth 1. NULL lifts it. */
void dio_draw_fog(dio_gfx *gfx, const dio_fog *fog);

#ifdef __cplusplus
}
#endif

#endif
