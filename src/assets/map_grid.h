/* Where a map's cells are. One formula covers every orientation. */
#ifndef DIO_ASSETS_MAP_GRID_H
#define DIO_ASSETS_MAP_GRID_H

#include <diorama/map.h>

typedef struct dio_grid {
    double width, height; /* of the rectangle around a cell */
    double left;          /* of cell (0, 0), before any stagger */
    struct {
        double x, y;
    } column, row, stagger; /* the steps to the next column and row, and a staggered line's shift */
    bool stagger_x;
    int staggered_parity;
} dio_grid;

dio_grid dio_map_grid(const dio_map *map);

static inline bool dio_grid_staggers(const dio_grid *grid, int x, int y)
{
    return ((grid->stagger_x ? x : y) & 1) == grid->staggered_parity;
}

static inline double dio_grid_left(const dio_grid *grid, int x, int y)
{
    return grid->left + x * grid->column.x + y * grid->row.x +
           (dio_grid_staggers(grid, x, y) ? grid->stagger.x : 0);
}

static inline double dio_grid_top(const dio_grid *grid, int x, int y)
{
    return x * grid->column.y + y * grid->row.y +
           (dio_grid_staggers(grid, x, y) ? grid->stagger.y : 0);
}

/* Rounds down, to a cell's number that sums and differences cannot overflow. */
int dio_grid_index(double cells);

#endif
