#include "assets/map_grid.h"

#include <math.h>

dio_grid dio_map_grid(const dio_map *map)
{
    dio_grid grid = {.width = map->cell_width, .height = map->cell_height};
    if (map->orientation == DIO_MAP_ORTHOGONAL) {
        grid.column.x = grid.width;
        grid.row.y = grid.height;
        return grid;
    }
    if (map->orientation == DIO_MAP_ISOMETRIC) {
        grid.column.x = grid.width / 2;
        grid.row.x = -grid.column.x;
        grid.column.y = grid.row.y = grid.height / 2;
        grid.left = floor(map->rows * grid.width / 2) - floor(grid.width / 2);
        return grid;
    }
    /* Tiled lays staggered cells out on whole pixels, with even sides. */
    int width = map->cell_width & ~1, height = map->cell_height & ~1, side = map->hexagon_side;
    int advance = ((map->stagger_x ? width : height) - side) / 2 + side;
    grid.width = width;
    grid.height = height;
    grid.stagger_x = map->stagger_x;
    grid.staggered_parity = !map->stagger_even;
    grid.column.x = map->stagger_x ? advance : width;
    grid.row.y = map->stagger_x ? height : advance;
    grid.stagger.x = map->stagger_x ? 0 : grid.width / 2;
    grid.stagger.y = map->stagger_x ? grid.height / 2 : 0;
    return grid;
}

int dio_grid_index(double cells)
{
    const double most = 1 << 28;
    return (int)(cells > -most ? floor(fmin(cells, most)) : -most);
}

dio_rect dio_map_cell_rect(const dio_map *map, int x, int y)
{
    dio_grid grid = dio_map_grid(map);
    return (dio_rect){dio_grid_left(&grid, x, y), dio_grid_top(&grid, x, y), grid.width,
                      grid.height};
}

dio_rect dio_map_extent(const dio_map *map, dio_cell_box cells)
{
    dio_grid grid = dio_map_grid(map);
    int columns = cells.right - cells.left, rows = cells.bottom - cells.top;
    if (map->orientation == DIO_MAP_ISOMETRIC)
        return (dio_rect){trunc(dio_grid_left(&grid, cells.left, cells.bottom - 1)),
                          trunc(dio_grid_top(&grid, cells.left, cells.top)),
                          floor((columns + rows) * grid.width / 2),
                          floor((columns + rows) * grid.height / 2)};
    dio_rect extent = dio_map_cell_rect(map, cells.left, cells.top);
    extent.w = (float)(columns * grid.column.x);
    extent.h = (float)(rows * grid.row.y);
    if (map->orientation == DIO_MAP_ORTHOGONAL) return extent;
    if (grid.stagger_x)
        extent.w += (float)(grid.column.x - map->hexagon_side);
    else
        extent.h += (float)(grid.row.y - map->hexagon_side);
    if ((grid.stagger_x ? columns : rows) == 1) return extent;
    extent.w += (float)grid.stagger.x;
    extent.h += (float)grid.stagger.y;
    if (dio_grid_staggers(&grid, cells.left, cells.top)) {
        extent.x -= (float)grid.stagger.x;
        extent.y -= (float)grid.stagger.y;
    }
    return extent;
}

/* 0 at the centre of a staggered or hexagonal cell, and 1 on its outline. */
static double outwardness(const dio_map *map, const dio_grid *grid, dio_vec2 point, int x, int y)
{
    double dx = fabs((point.x - dio_grid_left(grid, x, y)) / grid->width * 2 - 1);
    double dy = fabs((point.y - dio_grid_top(grid, x, y)) / grid->height * 2 - 1);
    double along = grid->stagger_x ? dx : dy, across = grid->stagger_x ? dy : dx;
    double flat = map->hexagon_side / (grid->stagger_x ? grid->width : grid->height);
    return fmax(across, along + across * (1 - flat));
}

void dio_map_cell_at(const dio_map *map, dio_vec2 point, int *x, int *y)
{
    dio_grid grid = dio_map_grid(map);
    if (map->orientation == DIO_MAP_ISOMETRIC) {
        double across = (point.x - grid.left) / grid.width - 0.5, down = point.y / grid.height;
        *x = dio_grid_index(down + across);
        *y = dio_grid_index(down - across);
        return;
    }
    int column = *x = dio_grid_index(point.x / grid.column.x);
    int row = *y = dio_grid_index(point.y / grid.row.y);
    if (map->orientation == DIO_MAP_ORTHOGONAL) return;
    for (int other_y = row - 1; other_y <= row; other_y++)
        for (int other_x = column - 1; other_x <= column; other_x++)
            if (outwardness(map, &grid, point, other_x, other_y) <
                outwardness(map, &grid, point, *x, *y)) {
                *x = other_x;
                *y = other_y;
            }
}

dio_vec2 dio_map_project(const dio_map *map, dio_vec2 position)
{
    if (map->orientation != DIO_MAP_ISOMETRIC) return position;
    dio_grid grid = dio_map_grid(map);
    double across = ((double)position.x - position.y) / grid.height;
    return (dio_vec2){grid.left + floor(grid.width / 2) + across * grid.width / 2,
                      (position.x + position.y) / 2};
}
