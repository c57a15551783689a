/* Where a tile stands: its footprint, from its collision shapes or else from its picture. */
#include "world/tilemap.h"

#include <diorama/math.h>

#include <stdlib.h>

#define CELL_SLACK 0.15F /* of a cell: how far past it a footprint may be drawn */
enum { CURVE_POINTS = 32 };

static dio_relief read_picture(const dio_tilemap *tilemap, const dio_map_tile *tile)
{
    size_t room = 0, used = 0, count = 0;
    for (size_t i = 0; i < tile->shapes.count; i++)
        room += tile->shapes.items[i].point_count + CURVE_POINTS;
    dio_vec2 *points = calloc(room + 1, sizeof *points);
    dio_outline *outlines = calloc(room + 1, sizeof *outlines);
    for (size_t i = 0; points && outlines && i < tile->shapes.count; i++) {
        const dio_map_object *shape = &tile->shapes.items[i];
        size_t found =
            dio_object_outline(shape, NULL, points + used, shape->point_count + CURVE_POINTS);
        if (shape->shape == DIO_OBJECT_POLYLINE)
            for (size_t k = 1; k < found; k++)
                outlines[count++] = (dio_outline){points + used + k - 1, 2};
        else if (found > 2)
            outlines[count++] = (dio_outline){points + used, found};
        used += found;
    }
    const dio_map *map = tilemap->map;
    bool has_diamonds =
        map->orientation == DIO_MAP_ISOMETRIC || map->orientation == DIO_MAP_STAGGERED;
    float slope = has_diamonds ? (float)map->cell_height / (float)map->cell_width : 0.5F;
    dio_relief relief = dio_relief_of(tilemap->gfx, tilemap->textures[tile->image], tile->source,
                                      slope, outlines, count);
    free(points);
    free(outlines);
    return relief;
}

/* The rectangle round a tile's cell, in its texels. */
static dio_rect cell_in(const dio_tilemap *tilemap, const dio_map_tile *tile)
{
    dio_rect box = tilemap->tiles[tile->index].box;
    dio_vec2 scale = {tile->source.w / box.w, tile->source.h / box.h};
    return (dio_rect){-box.x * scale.x, -box.y * scale.y, tilemap->grid.width * scale.x,
                      tilemap->grid.height * scale.y};
}

/* Among squares, what is not drawn at a slant faces the camera, and is as deep as its cell if it is
 * as wide. */
static void stand_level(dio_relief *relief, dio_rect cell)
{
    dio_rect solid = relief->solid;
    float front = solid.y + solid.h, back = solid.w > cell.w * 0.8F ? fminf(cell.y, front) : front;
    relief->footprint =
        (dio_footprint){2, .knots = {{solid.x, front, back}, {solid.x + solid.w, front, back}}};
    relief->rear.count = 0;
    relief->height = fmaxf(back - solid.y, 0);
}

/* A picture that ends above its cell hangs over all of it. One that ends below it is a block whose
 * sides go on under the floor. */
static void stand_in_cell(dio_relief *relief, dio_rect cell)
{
    float middle = cell.y + cell.h / 2, sunk = relief->foot.y - (cell.y + cell.h);
    if (relief->foot.y < cell.y || relief->footprint.count < 2) {
        relief->footprint =
            (dio_footprint){3, .knots = {{cell.x, middle, middle},
                                         {cell.x + cell.w / 2, cell.y + cell.h, cell.y},
                                         {cell.x + cell.w, middle, middle}}};
        relief->rear.count = 0;
        relief->height = fmaxf(cell.y - relief->solid.y, 0);
        relief->is_slanted = false;
    } else if (sunk > 0 && relief->solid.w < cell.w * (1 + CELL_SLACK)) {
        for (dio_footprint *layer = &relief->footprint; layer;
             layer = layer == &relief->rear ? NULL : &relief->rear) {
            for (int i = 0; i < layer->count; i++) {
                layer->knots[i].front -= sunk;
                layer->knots[i].back -= sunk;
            }
        }
        relief->height = fmaxf(relief->height - sunk, 0);
    }
}

static void measure(dio_tile_relief *it, dio_rect cell, bool has_squares)
{
    const dio_footprint *footprint = &it->in_cell.footprint;
    float highest = INFINITY, area = 0;
    it->lowest = -INFINITY;
    it->keeps_to_cell = !has_squares;
    for (const dio_footprint_knot *knot = footprint->knots;
         knot < footprint->knots + footprint->count; knot++) {
        highest = fminf(highest, knot->front);
        it->lowest = fmaxf(it->lowest, knot->front);
        float across = fabsf(knot->x - cell.x - cell.w / 2) / cell.w;
        float down =
            fmaxf(knot->front - cell.y - cell.h / 2, cell.y + cell.h / 2 - knot->back) / cell.h;
        it->keeps_to_cell &= across + down <= 0.5F + CELL_SLACK;
        if (knot > footprint->knots)
            area += (knot->x - knot[-1].x) *
                    (knot->front - knot->back + knot[-1].front - knot[-1].back) / 2;
    }
    it->is_level = it->lowest - highest < 1;
    it->is_thin = !has_squares && area < cell.w * cell.h / 2 * 0.6F &&
                  (it->in_cell.is_slanted || it->in_cell.solid.w < cell.w * 0.45F);
}

const dio_tile_relief *dio_tile_relief_of(const dio_tilemap *tilemap, const dio_map_tile *tile)
{
    dio_tile_state *state = &tilemap->tiles[tile->index];
    if (state->relief) return state->relief;
    dio_tile_relief *it = state->relief = calloc(1, sizeof *it);
    if (!it) return NULL;
    it->in_cell = it->alone = read_picture(tilemap, tile);
    dio_rect cell = cell_in(tilemap, tile), solid = it->alone.solid;
    bool has_squares = tilemap->map->orientation == DIO_MAP_ORTHOGONAL;
    bool has_shapes = tile->shapes.count && it->alone.is_slanted;
    if (has_squares && !it->alone.is_slanted) stand_level(&it->in_cell, cell);
    if (!has_squares && !has_shapes) stand_in_cell(&it->in_cell, cell);
    measure(it, cell, has_squares);
    /* What lies among diamonds is as flat as they are. A crate is not, though it stays in its cell.
     */
    it->is_upright = !has_squares && solid.w < cell.w * 0.8F && solid.h > cell.h / 4 &&
                     solid.h / solid.w > 1.5F * cell.h / cell.w && it->alone.shown.h < 2 * solid.h;
    return it;
}
