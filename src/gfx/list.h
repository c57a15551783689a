/* The draw list: one pass over one surface, in the form that both renderers consume. Everything in
 * it is finite, in pixels, premultiplied and at least partly visible, with corners on a grid of
 * 1/256 pixel. A pixel belongs to a primitive if its centre does; top and left edges count. */
#ifndef DIO_GFX_LIST_H
#define DIO_GFX_LIST_H

#include "base/array.h"
#include "gfx/surface.h"

#include <diorama/draw.h>

#include <stdlib.h>

/* Added to a texel coordinate before nearest sampling rounds it down, so that a pixel whose centre
 * lies exactly between two texels picks the same one whatever the rounding errors. */
#define DIO_NEAREST_BIAS (1.0F / 256)

/* A parallelogram: the points (x, y) + s * (ax, ay) + t * (bx, by), for s and t in 0...1. */
typedef struct dio_quad {
    float x, y, ax, ay, bx, by;
    float z;
    uint32_t color; /* multiplies what the shader gives */
    union {
        struct { /* textured: the texel coordinates at s = t = 0 and at s = t = 1 */
            float u0, v0, u1, v1;
        };
        struct { /* DIO_SHADER_BOX */
            float half_width, half_height, radius, outline;
        };
        struct { /* is_cells: their sources are in effect_words, as in dio_cells */
            int cell_width;
            uint32_t first_cell;
        };
    };
    uint32_t id;
    bool is_copy;  /* texel for pixel, unturned and unflipped: every number above is whole */
    bool is_cells; /* a row of copies. Only the software renderer gets these, in plain batches. */
    uint32_t own;  /* if its batch has an effect, where its data starts in effect_words */
    /* Unless `right` is 0, the quad is upright and only these columns of it are drawn. z is then
     * that at `left`, and changes to the right. */
    uint16_t left, right;
    float z_per_x;
    uint16_t top, bottom; /* likewise, unless `bottom` is 0 */
} dio_quad;

/* The z at its other side. */
static inline float dio_quad_right_z(const dio_quad *quad)
{
    return quad->z + quad->z_per_x * (float)(quad->right - quad->left);
}

/* The commonest quads in a third of the bytes: a copy, which is mirrored if its width is negative,
 * or a flat rectangle. Its batch has no effect. */
typedef struct dio_stamp {
    int16_t x, y, width, height, u, v;
    float z;
    uint32_t color, id;
} dio_stamp;

static inline dio_quad dio_stamp_quad(const dio_stamp *stamp, bool is_textured)
{
    float left = stamp->u, width = (float)abs(stamp->width);
    bool is_mirrored = stamp->width < 0;
    return (dio_quad){.x = stamp->x,
                      .y = stamp->y,
                      .ax = width,
                      .by = stamp->height,
                      .z = stamp->z,
                      .color = stamp->color,
                      .u0 = is_mirrored ? left + width : left,
                      .v0 = stamp->v,
                      .u1 = is_mirrored ? left : left + width,
                      .v1 = (float)(stamp->v + stamp->height),
                      .id = stamp->id,
                      .is_copy = is_textured && !is_mirrored};
}

/* What gives a pixel its colour, before the tint and the fog. */
typedef enum dio_shader {
    DIO_SHADER_SOLID, /* white */
    /* A quad's samples are clamped to the texels that its source touches, a triangle's to the
     * texture. Triangles' u and v run 0...1. */
    DIO_SHADER_NEAREST,
    DIO_SHADER_LINEAR,
    /* White times the coverage of a rounded box, one unit inside the quad's edge:
     *   q = |(2s - 1, 2t - 1)| * (half + 1) - half + radius
     *   d = length(max(q, 0)) + min(max(q.x, q.y), 0) - radius
     *   coverage = clamp(0.5 - d) - clamp(0.5 - d - outline) */
    DIO_SHADER_BOX,
    DIO_SHADER_GLOW, /* white times max(0, 1 - (2s - 1)^2 - (2t - 1)^2)^2 */
} dio_shader;

typedef enum dio_stencil {
    DIO_STENCIL_OFF,
    DIO_STENCIL_SET, /* no colour; sets the stencil where alpha is 128 or more */
    DIO_STENCIL_INSIDE,
    DIO_STENCIL_OUTSIDE,
    DIO_STENCIL_CLEAR, /* no colour; clears the stencil under the quad */
} dio_stencil;

typedef struct dio_irect {
    int left, top, right, bottom; /* the last two are outside */
} dio_irect;

/* With f = clamp((z - near_z) * per_z) * strength, a pixel p becomes p * (1 - f) + color * p.a * f.
 * For blends that fade away, color is 0, alpha included; otherwise its alpha is 255. */
typedef struct dio_batch_fog {
    uint32_t color;
    float near_z, per_z;
    float strength; /* 0: no fog */
} dio_batch_fog;

/* After the fog, the pixel whose centre is p = (x, y) becomes 0 if line . (x, y, 1) < 0, and is
 * otherwise multiplied by 1 - strength * h * h * (3 - 2 * h), where
 *   h = clamp((1 - |(p - centre) * per_radius|^2) * DIO_CUTOUT_RIM) */
typedef struct dio_batch_cutout {
    float line[3], strength;
    dio_vec2 centre, per_radius;
    uint32_t is_on;
} dio_batch_cutout;

#define DIO_CUTOUT_RIM 1.75F

/* After the tint and before the fog, in this order:
 *   table     the colour moves by table_strength towards its trilinear sample of the table
 *   fill      and then by the fill's alpha towards the fill
 *   dissolve  with n two octaves of value noise at (p - origin) * per_blotch, from 0 to 1, and
 *             above = n + 0.15 - 1.15 * dissolved, it moves towards `edge` where that is under
 * 0.15, and the pixel is multiplied by clamp(32 * above) */
typedef struct dio_batch_style {
    dio_surface *table;
    int table_steps;
    float table_strength;
    dio_color fill, edge;
    float dissolved, per_blotch;
    dio_vec2 origin;
    uint32_t seed, is_on;
} dio_batch_style;

struct dio_effect_spots;
struct dio_effect_area;

/* See effect.h. */
typedef struct dio_batch_effect {
    const struct dio_effect *kind; /* NULL: none */
    void (*stage)(const struct dio_effect_spots *at);
    void (*veil)(const struct dio_effect_area *at);
    uint32_t shared, own; /* places in effect_words. own is that of triangles. */
} dio_batch_effect;

/* Primitives that share all of their state. They are neighbours, except in a family: a stretch of
 * the list whose quads differ only in their textures, and go to one batch for each texture.
 *
 * The blends, on premultiplied values:
 *   ALPHA     d = s + d * (1 - s.a)
 *   ADD       d.rgb += s.rgb
 *   MULTIPLY  d.rgb *= s.rgb + 1 - s.a
 *   NONE      d = s
 *   the rest  as ALPHA, after s's colour has moved by d.a towards the W3C's mix of the two colours
 * With WRITE or OVER, a pixel writes its z if any channel of s is not 0, or the blend is NONE. */
typedef struct dio_batch {
    dio_surface *surface; /* NULL unless the shader samples */
    dio_surface *normals; /* NULL, or sampled in the same way and handed to the effect */
    dio_shader shader;
    dio_blend blend;
    dio_depth_mode depth; /* writes only with ALPHA or NONE; IGNORE with stencil SET and CLEAR */
    dio_stencil stencil;
    dio_irect clip; /* inside the target */
    dio_batch_style style;
    dio_batch_fog fog;
    dio_batch_cutout cutout;
    dio_batch_effect effect;
    bool triangles; /* or quads */
    bool is_plain; /* it has no stencil, style, fog, cutout or effect, and its blend does not mix */
    bool has_stamps;
    bool takes_turns;   /* its family has other batches */
    uint32_t family;    /* the number of the first of those, or its own */
    uint32_t id;        /* of triangles; each quad has its own */
    uint32_t first;     /* its first quad, or its first vertex divided by three */
    uint32_t count;     /* quads or triangles, which need not be neighbours */
    uint32_t primitive; /* the number of its first, counting both kinds through the list */
} dio_batch;

static inline bool dio_blend_mixes(dio_blend blend)
{
    return blend > DIO_BLEND_NONE;
}

static inline bool dio_tests_depth(dio_depth_mode mode)
{
    return mode <= DIO_DEPTH_TEST;
}

static inline bool dio_writes_depth(dio_depth_mode mode)
{
    return mode == DIO_DEPTH_WRITE || mode == DIO_DEPTH_OVER;
}

typedef struct dio_list {
    DIO_ARRAY(dio_batch) batches;
    DIO_ARRAY(dio_quad) quads;
    /* One for each quad, which is not filled in unless this has no width. Its count is not kept. */
    DIO_ARRAY(dio_stamp) stamps;
    DIO_ARRAY(dio_vertex) vertices;
    /* For each primitive: its batch, and the columns and rows that it can touch inside the clip,
     * as first | end << 16. Each array has room for 16 more, for vector loads. */
    DIO_ARRAY(uint32_t) batch_of, columns, rows;
    DIO_ARRAY(uint32_t) effect_words;

    /* The primitives, and of them the quads, that were rendered before the rest were added. They
     * stay only for picking. */
    uint32_t rendered, rendered_quads;
    uint32_t started;  /* how many there were when the renderer was last offered a start, or 0 */
    uint32_t switches; /* between the batches of a family */
    bool clears;
    uint32_t clear;
    /* Depth starts at 1. Unless something lies behind a thing drawn before it, no test can fail,
     * and a renderer can leave depth out whatever the batches say. */
    bool needs_depth;
    bool needs_stencil; /* it starts clear */
} dio_list;

static inline const dio_batch *dio_batch_at(const dio_list *list, size_t primitive)
{
    return &list->batches.items[list->batch_of.items[primitive]];
}

/* The pixels that a primitive can touch. */
static inline dio_irect dio_box_at(const dio_list *list, size_t primitive)
{
    uint32_t columns = list->columns.items[primitive], rows = list->rows.items[primitive];
    return (dio_irect){(int)(columns & 0xffff), (int)(rows & 0xffff), (int)(columns >> 16),
                       (int)(rows >> 16)};
}

#endif
