/* A pose turned into layers of triangles, sorted into tiles: what both renderers and the tracer
 * draw from. */
#ifndef DIO_REAL2D_PLAN_H
#define DIO_REAL2D_PLAN_H

#include "real2d/model.h"

enum {
    R2D_BLOCK = 4,      /* pixels on a side of the square that is tested and sampled at once */
    R2D_TILE_SHIFT = 5, /* the CPU's tiles are 8 x 8 blocks, so a set of those is a 64-bit word */
    R2D_TILE = 1 << R2D_TILE_SHIFT,
    R2D_GROUP = 64, /* triangles that are binned together, a bit each */
};

/* x * i + y * j + base at the centre of pixel (i, j), modulo 2^32. */
typedef struct r2d_plane {
    uint32_t x, y, base;
} r2d_plane;

static inline int32_t r2d_plane_at(r2d_plane plane, int x, int y)
{
    return (int32_t)(plane.x * (uint32_t)x + plane.y * (uint32_t)y + plane.base);
}

/* How far a plane falls below, and rises above, its value at a block's first pixel. */
static inline int32_t r2d_least_in_block(r2d_plane plane)
{
    return (int32_t)((R2D_BLOCK - 1) *
                     ((uint32_t)DIO_MIN((int32_t)plane.x, 0) + DIO_MIN((int32_t)plane.y, 0)));
}

static inline int32_t r2d_most_in_block(r2d_plane plane)
{
    return (int32_t)((R2D_BLOCK - 1) *
                     ((uint32_t)DIO_MAX((int32_t)plane.x, 0) + DIO_MAX((int32_t)plane.y, 0)));
}

enum { R2D_EDGES = 3, R2D_U = 3, R2D_V = 4, R2D_PLANES = 5 };

/* It covers the pixels where no edge is negative. u and v are 16.16 texel numbers, whole at the
 * texels' centres. The shader reads this layout too, up to the number. */
typedef struct r2d_triangle {
    r2d_plane planes[R2D_PLANES];
    uint32_t number;                   /* within its patch */
    uint16_t left, top, right, bottom; /* the pixels that it may cover, all inclusive */

    /* For the CPU, which multiplies 16-bit halves fastest. Each word has the slope of x in its low
     * half and that of y in its high one. */
    uint32_t low_slopes[R2D_PLANES];
    uint32_t high_slopes[2];   /* of u and v: what the signed low halves leave, over 65536 */
    uint32_t reach[R2D_EDGES]; /* an edge's base, plus the most that it rises in a block */
    bool is_short;             /* its edges have no more than their low slopes */
} r2d_triangle;

/* One visible patch. */
typedef struct r2d_draw {
    const r2d_patch *patch;
    float depth, weight;
    dio_color tint; /* opaque */
    float box[4];   /* the patch's, in pixels */
    /* Its triangles fill groups of their own, from triangles[first_group * R2D_GROUP] on. */
    uint32_t first_group, triangle_count;
    int mask; /* the nearest layer that clips it, or R2D_NONE; more may follow through `behind` */
    bool unseen; /* it is clipped by a part with nothing behind it, or is wholly transparent */
    bool paired; /* its two triangles are a parallelogram, and the first edge of each is inner */
    bool echo;   /* a fainter repeat of a draw further back; see handover.c */
    int tile_left, tile_top, tile_right, tile_bottom; /* inclusive */
} r2d_draw;

/* Draws that are summed, then blended into the picture. */
typedef struct r2d_layer {
    int part;
    r2d_blend blend;
    int first_draw, draw_count;
    int behind; /* the next layer back of the same part, if that part clips others; or R2D_NONE */
    int last_reader, slot;  /* for the GPU, of one that clips others */
    uint64_t columns, rows; /* a bit for those of its draws' tiles, modulo 64 */
} r2d_layer;

struct r2d_plan;
/* Sets up and bins the triangles of a draw whose vertices are in plan->vertices. Returns whether
 * they cover any pixel of the picture, inked or not. */
typedef bool r2d_mesh_kernel(struct r2d_plan *plan, r2d_draw *draw);
r2d_mesh_kernel dio_r2d_add_triangles;

typedef struct r2d_plan {
    /* The caller's choices: */
    r2d_mesh_kernel *add_triangles;
    bool every_triangle; /* even of a mesh that two could stand for */
    int tile_shift;      /* a tile's side is 2 to this power, at most R2D_TILE */

    const dio_real2d *character;
    const dio_real2d *model; /* the level that suits the width */
    int width, height, tile_columns, tile_rows;
    r2d_layer *layers; /* far to near */
    r2d_draw *draws;   /* likewise */
    int layer_count, draw_count;
    r2d_triangle *triangles;
    /* For each group, a word for each column of tiles and then for each row, with a bit for each
     * triangle that reaches it. A tile's triangles are its column's and its row's. */
    uint64_t *bins;
    uint32_t group_count;
    dio_real2d_report report;
    uint64_t bands; /* that the renderer holds for it; see bands.h */

    struct r2d_choice *choices;  /* the visible patches */
    dio_vec2 *points, *vertices; /* of the patch being placed */
    struct r2d_corner *corners;
    void *memory;
    size_t memory_size;
} r2d_plan;

static inline const uint64_t *r2d_bins_of(const r2d_plan *plan, uint32_t group)
{
    return plan->bins + (size_t)group * (size_t)(plan->tile_columns + plan->tile_rows);
}

/* Whether two triangles stand for the patch's mesh. Only their corners are then placed. */
static inline bool r2d_is_halved(const r2d_plan *plan, const r2d_patch *patch)
{
    return patch->is_rectangle && !plan->every_triangle;
}

/* Plans a picture of a checked pose and width. A plan starts zeroed, but for the choices. One that
 * has held the same model and width allocates nothing. False if memory ran out. */
bool dio_r2d_plan(r2d_plan *plan, const dio_real2d *model, const dio_real2d_pose *pose, int width);
void dio_r2d_plan_free(r2d_plan *plan);

struct r2d_state;
/* Adds the layers that let two parts of a baked character change places gradually. */
void dio_r2d_add_handovers(r2d_plan *plan, const struct r2d_state *state);

typedef double r2d_uv __attribute__((vector_size(16), aligned(8)));

/* A vertex as the rasteriser takes it. */
typedef struct r2d_corner {
    int32_t x, y; /* 1/256 pixels from the centre of the first pixel */
    r2d_uv uv;    /* as in r2d_triangle */
} r2d_corner;

#endif
