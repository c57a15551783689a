#include "real2d/tile.h"

#include "base/system.h"

#include <stdlib.h>

bool dio_r2d_workspace_reserve(r2d_workspace *space, size_t layers)
{
    if (layers <= space->capacity) return true;
    dio_r2d_workspace_free(space);
    space->sheets =
        dio_aligned_alloc(_Alignof(r2d_sheet), (2 * layers + 1) * sizeof *space->sheets);
    space->layers = calloc(layers, sizeof *space->layers);
    space->listed = malloc((layers + 1) * sizeof *space->listed);
    space->in_row = malloc((layers + 1) * sizeof *space->in_row);
    if (!space->sheets || !space->in_row || !space->layers || !space->listed) return false;
    space->capacity = layers;
    for (r2d_block *uv = space->sheets->blocks; uv < space->sheets->blocks + R2D_TILE_BLOCKS; uv++)
        for (int i = 0; i < R2D_BLOCK_PIXELS; i++)
            uv->first[i] = uv->second[i] = (uint32_t)UNCOVERED;
    return true;
}

void dio_r2d_workspace_free(r2d_workspace *space)
{
    dio_aligned_free(space->sheets);
    free(space->layers);
    free(space->in_row);
    free(space->listed);
    *space = (r2d_workspace){0};
}
