/* The software renderer's one pass: everything for a tile happens while it is in the cache. */
#ifndef DIO_REAL2D_TILE_H
#define DIO_REAL2D_TILE_H

#include "base/simd.h"
#include "real2d/plan.h"

enum {
    R2D_BLOCK_PIXELS = R2D_BLOCK * R2D_BLOCK,
    R2D_TILE_BLOCKS = R2D_TILE * R2D_TILE / R2D_BLOCK_PIXELS,
};

/* Two words for each pixel of a block, row by row: red and green, then blue and alpha, as in
 * r2d_texel; or u, then v. */
typedef struct r2d_block {
    _Alignas(64) uint32_t first[R2D_BLOCK_PIXELS];
    uint32_t second[R2D_BLOCK_PIXELS];
} r2d_block;

#define UNCOVERED INT32_MIN /* the u of a pixel that no triangle has claimed */

/* Blocks row by row. In a set of blocks, bit n stands for block n. */
typedef struct r2d_sheet {
    r2d_block blocks[R2D_TILE_BLOCKS];
} r2d_sheet;

/* What a tile has of one layer. */
typedef struct r2d_layer_tile {
    r2d_sheet *sheet;
    uint64_t done;  /* blocks that have been worked out */
    uint64_t inked; /* those of them with something in; the others hold rubbish */
    uint64_t opaque;
    uint64_t shown; /* inked, and not hidden by nearer layers */
} r2d_layer_tile;

typedef struct r2d_row_layer {
    uint64_t columns;
    int number;
} r2d_row_layer;

/* One thread's working memory. */
typedef struct r2d_workspace {
    r2d_sheet *sheets;      /* one for u and v; for each layer, its own and one to locate in */
    r2d_layer_tile *layers; /* one for each layer; all zero between tiles */
    r2d_row_layer *in_row;
    int *listed;
    size_t capacity; /* layers */
    uint64_t pixels_tested, samples;
} r2d_workspace;

/* A zeroed one is empty. False if memory ran out. */
bool dio_r2d_workspace_reserve(r2d_workspace *space, size_t layers);
void dio_r2d_workspace_free(r2d_workspace *space);

typedef struct r2d_target {
    uint32_t *pixels; /* sRGB */
    size_t stride;    /* pixels from one row to the next */
    bool premultiplied;
} r2d_target;

/* Writes every pixel of one row of tiles. */
typedef void r2d_row_kernel(const r2d_plan *plan, int tile_row, const r2d_target *target,
                            r2d_workspace *space);
DIO_KERNEL_DECLARE(r2d_row_kernel, dio_r2d_draw_row);

#endif
