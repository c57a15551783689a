/* A pass under construction: a draw list, and the state that its next draws get. */
#ifndef DIO_GFX_PASS_H
#define DIO_GFX_PASS_H

#include "gfx/four.h"
#include "gfx/list.h"

#include <diorama/effects.h>

#include <math.h>
#include <string.h>

/* What decides whether a draw can join the batch before it. */
typedef struct dio_material {
    dio_texture texture;
    dio_paint paint;
    dio_shader shader; /* of a draw with no texture */
    uint32_t triangles;
    uint32_t id;
} dio_material;

/* Field by field: they have often just been written so, and a wider load would wait for that. */
static inline bool dio_is_same_paint(const dio_paint *held, const volatile dio_paint *paint)
{
    return held->blend == paint->blend && held->filter == paint->filter &&
           held->depth == paint->depth;
}

/* As in dio_quad. */
typedef struct dio_pass_slice {
    int left, right;
    float z, z_per_x;
} dio_pass_slice;

typedef struct dio_pass {
    dio_list list;
    dio_surface *target;
    uint32_t reader_bit;               /* ours, in dio_surface.readers */
    DIO_ARRAY(dio_surface *) surfaces; /* those that carry that bit */
    uint64_t number;                   /* tells it from every other pass of its renderer */
    float scale;
    bool out_of_memory;
    size_t quad_room; /* up to this many primitives in all, every array has room for more quads */

    dio_irect clip;
    dio_stencil stencil;
    dio_batch_fog fog;
    dio_batch_cutout cutout;
    dio_batch_style style;
    bool reshapes;       /* the effects have a part that `style` cannot do: see styled.h */
    dio_effects effects; /* while they do */
    dio_color_swap swaps[DIO_MAX_COLOR_SWAPS];
    struct {
        dio_irect clip; /* the one that it narrows */
        size_t first_quad;
        bool is_upright;
    } band;
    dio_pass_slice slice;
    bool is_sliced;
    dio_batch_effect effect; /* the last one, kept while it is off so that it can be reused */
    bool has_effect;
    float nearest_z, nearest_tested_z; /* the least written so far, and with DIO_DEPTH_WRITE */

    dio_batch *batch; /* the open one, while draws with `material` can still join it */
    uint32_t batch_number;
    dio_material material;
    dio_floats texture_size; /* its width and height, twice */
} dio_pass;

/* The pass must be new or released. */
void dio_pass_begin(dio_pass *pass, dio_surface *target, float scale);
/* Completes the list. */
void dio_pass_seal(dio_pass *pass, bool depth_enabled);
/* Empties the list and lets go of its surfaces. */
void dio_pass_release(dio_pass *pass);
void dio_pass_free(dio_pass *pass);

/* Makes room for that many more primitives, which the functions below take for granted. */
bool dio_pass_grow(dio_pass *pass, size_t quads, size_t triangles);
static inline bool dio_pass_reserve(dio_pass *pass, size_t quads, size_t triangles)
{
    return (!triangles && quads + pass->list.rows.count <= pass->quad_room) ||
           dio_pass_grow(pass, quads, triangles);
}

/* surface is that of the material's texture, if it has one. NULL if the draw must be dropped. */
dio_batch *dio_pass_open_batch(dio_pass *pass, const dio_material *material, dio_surface *surface);
/* Whether a quad can join the open batch with nothing to prepare. pass may be NULL. */
static inline bool dio_pass_continues(const dio_pass *pass, dio_texture texture,
                                      const dio_paint *paint, dio_shader shader)
{
    return pass && pass->batch && pass->material.texture.id == texture.id &&
           pass->batch->shader == shader && dio_is_same_paint(&pass->material.paint, paint) &&
           !(pass->reshapes | pass->is_sliced) && !pass->material.triangles &&
           pass->list.rows.count < pass->quad_room;
}
/* Gives the open batch a normal map. */
void dio_pass_add_normals(dio_pass *pass, dio_surface *normals);

/* The first pixel at or past an edge, from 0 to limit. */
int dio_clip_edge(float pixels, int limit);
void dio_pass_set_clip(dio_pass *pass, const dio_rect *clip);
void dio_pass_set_mask(dio_pass *pass, dio_mask_mode mode);
void dio_pass_set_fog(dio_pass *pass, const dio_fog *fog);

/* Keeps the draws between these two calls to some rows. Upright quads still join their batch. */
void dio_pass_set_band(dio_pass *pass, int top, int bottom, bool upright);
void dio_pass_end_band(dio_pass *pass);
void dio_pass_set_table(dio_pass *pass, dio_surface *table, int steps, float strength);

/* oversize.c. Gives the corners of a convex polygon, and their number. */
enum { DIO_MOST_CLIPPED = 8 };
int dio_clip_oversize_triangle(const dio_vertex triangle[3], float scale,
                               dio_vertex fan[DIO_MOST_CLIPPED]);

static inline uint32_t dio_tint_of(const dio_sprite *sprite)
{
    return sprite->tint >> 24 == 255 ? sprite->tint
           : sprite->tint            ? dio_premultiply(sprite->tint)
                                     : DIO_WHITE;
}

/* Fixed point: 256 steps to a pixel. */
enum { DIO_SUBPIXELS = 256 };

/* False for NaN too. */
static inline bool dio_coordinate_fits(float pixels)
{
    return fabsf(pixels) <= DIO_MAX_COORDINATE;
}

static inline int dio_to_subpixels(float pixels)
{
    return (int)lrintf(pixels * DIO_SUBPIXELS);
}

/* The first pixel whose centre is at or past an edge. */
static inline int dio_pixel_after(int subpixels)
{
    return (subpixels + DIO_SUBPIXELS / 2 - 1) >> 8;
}

static inline dio_ints dio_edges_of(dio_irect box)
{
    return (dio_ints){box.left, box.top, box.right, box.bottom};
}

/* Counts one more primitive in the open batch. False if its pixels are all outside the clip. */
static inline bool dio_pass_place(dio_pass *pass, dio_ints pixels, float near_z, float far_z)
{
    dio_ints clip;
    memcpy(&clip, &pass->clip, sizeof clip);
    const uint64_t kept = dio_clip_box(pixels, clip);
    const uint32_t columns = (uint32_t)kept, rows = (uint32_t)(kept >> 32);
    if (__builtin_expect((uint16_t)columns >= columns >> 16 || (uint16_t)rows >= rows >> 16, 0))
        return false;

    dio_list *list = &pass->list;
    dio_batch *batch = pass->batch;
    if (far_z > pass->nearest_z && dio_tests_depth(batch->depth)) list->needs_depth = true;
    if (near_z < pass->nearest_tested_z && dio_writes_depth(batch->depth)) {
        pass->nearest_z = DIO_MIN(pass->nearest_z, near_z);
        if (batch->depth == DIO_DEPTH_WRITE) pass->nearest_tested_z = near_z;
    }
    size_t number = list->rows.count;
    batch->count++;
    list->batch_of.items[number] = pass->batch_number;
    list->columns.items[number] = columns;
    list->rows.items[number] = rows;
    list->batch_of.count = list->columns.count = list->rows.count = number + 1;
    return true;
}

static inline dio_quad *dio_pass_next_quad(dio_pass *pass)
{
    pass->list.stamps.items[pass->list.quads.count].width = 0;
    return &pass->list.quads.items[pass->list.quads.count++];
}

/* Adds an upright quad that covers those pixels, under the pass's slice. */
dio_quad *dio_pass_add_sliced(dio_pass *pass, dio_irect pixels, dio_rect box);

/* Adds an upright quad with whole-pixel edges. The caller fills in all but its place and z. */
static inline dio_quad *dio_pass_add_box(dio_pass *pass, dio_irect box, float z)
{
    if (__builtin_expect(pass->is_sliced, 0))
        return dio_pass_add_sliced(pass, box,
                                   (dio_rect){(float)box.left, (float)box.top,
                                              (float)(box.right - box.left),
                                              (float)(box.bottom - box.top)});
    if (!dio_pass_place(pass, dio_edges_of(box), z, z)) return NULL;
    dio_quad *quad = dio_pass_next_quad(pass);
    *quad = (dio_quad){.x = (float)box.left,
                       .y = (float)box.top,
                       .ax = (float)(box.right - box.left),
                       .by = (float)(box.bottom - box.top),
                       .z = z,
                       .own = pass->effect.own};
    return quad;
}

static inline bool dio_pass_takes_stamps(const dio_pass *pass)
{
    return !pass->batch->effect.kind && !pass->is_sliced && !pass->band.is_upright;
}

/* Adds the quad of a stamp, for a pass that takes none now. */
void dio_pass_add_stamp_quad(dio_pass *pass, const dio_stamp *stamp);

/* The box is a corner and a size. The source starts with a u and a v. */
static inline __attribute__((always_inline)) void dio_pass_add_stamp(dio_pass *pass, dio_ints box,
                                                                     dio_ints source,
                                                                     bool is_mirrored, float z,
                                                                     uint32_t color, uint32_t id)
{
    dio_stamp *stamp = &pass->list.stamps.items[pass->list.quads.count];
    dio_store_shorts(stamp, box, source);
    if (is_mirrored) stamp->width = (int16_t)-box[2];
    stamp->z = z;
    stamp->color = color;
    stamp->id = id;
    if (__builtin_expect(!dio_pass_takes_stamps(pass), 0)) {
        dio_pass_add_stamp_quad(pass, stamp);
    } else if (dio_pass_place(pass, box + DIO_SHUFFLE((dio_ints){0}, box, 0, 1, 4, 5), z, z)) {
        pass->list.quads.count++;
        pass->batch->has_stamps = true;
    }
}

/* Makes a stamp of the last quad, a copy or a flat rectangle with whole edges, if it can be one. */
void dio_pass_stamp_last(dio_pass *pass);

/* Adds any parallelogram: a corner, twice, and its two sides, in pixels. */
dio_quad *dio_pass_add_quad(dio_pass *pass, dio_floats corner, dio_floats sides, float z);
/* Takes vertices as the user gave them. */
void dio_pass_add_triangles(dio_pass *pass, const dio_vertex *vertices, size_t count);

#endif
