/* Drawing a row of a tile map at once. */
#ifndef DIO_GFX_CELLS_H
#define DIO_GFX_CELLS_H

#include <diorama/draw.h>

/* A source is u | v << 16 of a corner that leaves its cell inside the texture, or DIO_NO_CELL. It
 * may have the flag of a cell that was opaque when the texture was made. */
enum { DIO_NO_CELL = 1 << 14, DIO_OPAQUE_CELL = 1 << 15, DIO_MOST_CELLS = 512 };

static inline int dio_cell_offset(uint32_t source, int stride)
{
    return (int)(source >> 16) * stride + (int)(source % DIO_NO_CELL);
}

/* Cells of one texture and one size, side by side and texel for pixel. */
typedef struct dio_cells {
    int x, y, width, height; /* of the first, in pixels */
    const uint32_t *sources;
    int count; /* up to DIO_MOST_CELLS */
} dio_cells;

/* Gives the picture that a sprite for each cell would. `look` has all but their places. */
void dio_draw_cells(dio_gfx *gfx, const dio_sprite *look, const dio_cells *cells);

#endif
