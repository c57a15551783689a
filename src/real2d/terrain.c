#include "real2d/terrain.h"

#include "base/array.h"

#include <stdlib.h>

enum { FARTHEST = 15, FLAT = FARTHEST, SMOOTH = FARTHEST << 4, WINDOW_ROWS = 5 };

/* Halfway between levels a and b, the two ways of filtering differ by about
 * 0.16 (a - b)^2 / (min(a, b) + 14). This keeps that below one level in each direction. */
static bool is_gentle(dio_color a, dio_color b)
{
    bool gentle = true;
    for (int shift = 0; shift < 24; shift += 8) {
        int first = (int)(a >> shift & 255), second = (int)(b >> shift & 255);
        gentle &= (first - second) * (first - second) <= 6 * (DIO_MIN(first, second) + 14);
    }
    return gentle;
}

static uint8_t classify(const dio_color *corner, int stride)
{
    dio_color any = 0, all = UINT32_MAX;
    for (int y = 0; y <= R2D_CELL; y++)
        for (int x = 0; x <= R2D_CELL; x++) {
            any |= corner[y * stride + x];
            all &= corner[y * stride + x];
        }
    bool opaque = all >> 24 == 255, smooth = opaque;
    if (any >> 24 == 0) return FLAT;
    if (opaque && any == all) return FLAT | SMOOTH;
    for (int line = 0; line <= R2D_CELL && smooth; line++)
        for (int step = 0; step < R2D_CELL; step++) {
            const dio_color *across = corner + line * stride + step;
            const dio_color *down = corner + step * stride + line;
            smooth = smooth && is_gentle(across[0], across[1]) && is_gentle(down[0], down[stride]);
        }
    return smooth ? SMOOTH : 0;
}

/* One sweep of a chamfer transform, from `cell` in a direction of 1 or -1. Rows run into each
 * other, which does no harm, since each ends in a cell that is 0. */
static void spread(uint8_t *cell, size_t count, int columns, int direction)
{
    for (; count-- > 0; cell += direction) {
        const uint8_t *before = cell - direction * columns;
        const int near[] = {cell[-direction], before[-1], before[0], before[1]};
        int flat = *cell & FLAT, smooth = *cell >> 4;
        for (size_t i = 0; i < DIO_COUNT(near); i++) {
            flat = DIO_MIN(flat, (near[i] & FLAT) + 1);
            smooth = DIO_MIN(smooth, (near[i] >> 4) + 1);
        }
        *cell = (uint8_t)(flat | smooth << 4);
    }
}

uint8_t *dio_r2d_survey(const dio_color *atlas, int width, int height)
{
    int columns = r2d_cells_in(width), rows = r2d_cells_in(height);
    size_t count = (size_t)columns * rows, margin = (size_t)columns + 1;
    uint8_t *cells = calloc(count + 3, 1); /* kernels read whole words */
    /* The border is left at 0, so that neither a sweep nor a window of texels reads outside. */
    for (int y = 1; cells && y < rows - WINDOW_ROWS / R2D_CELL - 1; y++)
        for (int x = 0; x < columns - 1; x++)
            cells[y * columns + x] = classify(atlas + (y * width + x) * R2D_CELL, width);
    if (cells && count > 2 * margin) {
        cells[columns] = 0;
        spread(cells + margin, count - 2 * margin, columns, 1);
        spread(cells + count - margin - 1, count - 2 * margin, columns, -1);
    }
    return cells;
}
