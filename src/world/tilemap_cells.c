/* Goes through the cells of a layer that are near an area, in the order of drawing. */
#include "assets/map_store.h"
#include "world/tilemap.h"

typedef struct cell_walk {
    const dio_map_layer *layer;
    dio_cell_visitor *visit;
    void *data;
} cell_walk;

/* From `first` to `last`, both included, in steps that may be negative. */
static void walk_row(const cell_walk *walk, int y, int first, int last, int step)
{
    for (int x = first; (last - x) * step >= 0;) {
        const uint32_t *row = dio_map_row(walk->layer, x, y);
        int chunk = x & -DIO_CHUNK;
        for (; (x & -DIO_CHUNK) == chunk && (last - x) * step >= 0; x += step)
            if (row && row[x - chunk]) walk->visit(walk->data, x, y, row[x - chunk]);
    }
}

/* Down the screen, and from left to right along each line of diamonds. */
static void walk_diamonds(const cell_walk *walk, const dio_grid *grid, dio_edges corners)
{
    dio_cell_box used = walk->layer->bounds;
    int top = DIO_MAX(dio_grid_index(corners.top / grid->row.y), used.left + used.top);
    int bottom = DIO_MIN(dio_grid_index(corners.bottom / grid->row.y), used.right + used.bottom);
    int left = dio_grid_index((corners.left - grid->left) / grid->column.x);
    int right = dio_grid_index((corners.right - grid->left) / grid->column.x);
    for (int sum = top; sum <= bottom; sum++) {
        int first = DIO_MAX((sum + left) >> 1, DIO_MAX(used.left, sum - used.bottom));
        int last = DIO_MIN((sum + right) >> 1, DIO_MIN(used.right, sum - used.top));
        for (int x = first; x <= last; x++) {
            const uint32_t *row = dio_map_row(walk->layer, x, sum - x);
            uint32_t gid = row ? row[x & (DIO_CHUNK - 1)] : 0;
            if (gid) walk->visit(walk->data, x, sum - x, gid);
        }
    }
}

/* Where the corner of a cell can be, for `reach` to touch an area. */
static dio_edges corners_of(const dio_grid *grid, dio_edges area, dio_edges reach)
{
    return (dio_edges){area.left - reach.right - grid->stagger.x,
                       area.top - reach.bottom - grid->stagger.y, area.right - reach.left,
                       area.bottom - reach.top};
}

dio_cell_box dio_tilemap_cells_near(const dio_tilemap *tilemap, size_t layer, dio_edges area,
                                    dio_edges reach)
{
    const dio_grid *grid = &tilemap->grid;
    dio_edges corners = corners_of(grid, area, reach);
    dio_cell_box used = tilemap->map->layers[layer].bounds;
    return (dio_cell_box){
        .left = DIO_MAX(dio_grid_index(corners.left / grid->column.x), used.left),
        .top = DIO_MAX(dio_grid_index(corners.top / grid->row.y), used.top),
        .right = DIO_MIN(dio_grid_index(corners.right / grid->column.x) + 1, used.right),
        .bottom = DIO_MIN(dio_grid_index(corners.bottom / grid->row.y) + 1, used.bottom)};
}

void dio_tilemap_each_cell(const dio_tilemap *tilemap, size_t layer, dio_edges area,
                           dio_edges reach, dio_cell_visitor *visit, void *data)
{
    const dio_map *map = tilemap->map;
    const dio_grid *grid = &tilemap->grid;
    cell_walk walk = {&map->layers[layer], visit, data};
    if (!walk.layer->cells) return;
    if (map->orientation == DIO_MAP_ISOMETRIC) {
        walk_diamonds(&walk, grid, corners_of(grid, area, reach));
        return;
    }
    dio_cell_box box = dio_tilemap_cells_near(tilemap, layer, area, reach);
    int left = box.left, right = box.right - 1;
    for (int line = box.top; line < box.bottom; line++) {
        int y = map->draws_upward ? box.top + box.bottom - 1 - line : line;
        if (grid->stagger_x) {
            bool lowered = dio_grid_staggers(grid, left, y);
            walk_row(&walk, y, left + lowered, right, 2);
            walk_row(&walk, y, left + !lowered, right, 2);
        } else if (map->draws_leftward) {
            walk_row(&walk, y, right, left, -1);
        } else {
            walk_row(&walk, y, left, right, 1);
        }
    }
}
