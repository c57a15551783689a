#include "real2d/tile.h"

#include <stdlib.h>

bool dio_r2d_workspace_reserve(r2d_workspace *space, size_t layers)
{
    if (layers <= space->capacity) return true;
    dio_r2d_workspace_free(space);
    space->sheets = aligned_alloc(_Alignof(r2d_sheet), (2 * layers + 1) * sizeof *space->sheets);
    space->layers = malloc(layers * sizeof *space->layers);
    if (space->sheets && space->layers) space->capacity = layers;
    return space->capacity > 0;
}

void dio_r2d_workspace_free(r2d_workspace *space)
{
    free(space->sheets);
    free(space->layers);
    *space = (r2d_workspace){0};
}
