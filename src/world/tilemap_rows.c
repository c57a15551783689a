/* Finds the stretches of a layer's rows that can be drawn at once: square cells at their own size,
 * whose tiles are unturned, fill them exactly and share a picture. */
#include "assets/map_store.h"
#include "world/tilemap.h"

#include <stdlib.h>

enum { MOST_GIDS = 1 << 18, LONG_ENOUGH = DIO_MOST_CELLS - DIO_CHUNK };

static const dio_cell_picture no_picture = {DIO_NO_CELL, -1};

static bool has_size_of_cell(const dio_tilemap *tilemap, const dio_map_tile *tile)
{
    dio_rect from = tile->source;
    const dio_image *image = &tilemap->map->images[tile->image];
    return from.w == tilemap->grid.width && from.h == tilemap->grid.height && from.x >= 0 &&
           from.y >= 0 && from.x + from.w <= (float)image->width &&
           from.y + from.h <= (float)image->height;
}

static bool is_opaque(const dio_image *image, dio_rect part)
{
    dio_color all = DIO_WHITE;
    for (int y = (int)part.y; y < (int)(part.y + part.h) && all >> 24 == 255; y++)
        for (int x = (int)part.x; x < (int)(part.x + part.w); x++)
            all &= image->pixels[y * image->width + x];
    return all >> 24 == 255;
}

void dio_tilemap_note_picture(dio_tilemap *tilemap, const dio_map_tile *tile)
{
    const dio_tile_state *state = &tilemap->tiles[tile->index];
    const dio_map_tile *shown = state->shown;
    size_t gid = tile->tileset->first_gid + (size_t)(tile - tile->tileset->tiles);
    if (gid >= tilemap->picture_count || dio_map_tile_of(tilemap->map, (uint32_t)gid) != tile)
        return;
    dio_rect box = state->box;
    bool fits = box.x == 0 && box.y == 0 && box.w == shown->source.w && box.h == shown->source.h &&
                has_size_of_cell(tilemap, shown);
    uint32_t flag = tilemap->tiles[shown->index].is_opaque ? DIO_OPAQUE_CELL : 0;
    tilemap->pictures[gid] =
        fits
            ? (dio_cell_picture){(uint32_t)shown->source.x | (uint32_t)shown->source.y << 16 | flag,
                                 shown->image}
            : no_picture;
}

bool dio_tilemap_study_pictures(dio_tilemap *tilemap)
{
    const dio_map *map = tilemap->map;
    size_t count = 1;
    for (size_t i = 0; i < map->tileset_count; i++)
        count = DIO_MAX(count, map->tilesets[i]->first_gid + map->tilesets[i]->tile_count);
    count = DIO_MIN(count, MOST_GIDS);
    tilemap->pictures = malloc((count + 1) * sizeof *tilemap->pictures);
    if (!tilemap->pictures) return false;
    tilemap->picture_count = count;
    for (size_t gid = 0; gid <= count; gid++) {
        const dio_map_tile *tile = dio_map_tile_of(map, (uint32_t)gid);
        tilemap->pictures[gid] = no_picture;
        if (!tile || !has_size_of_cell(tilemap, tile)) continue;
        tilemap->tiles[tile->index].is_opaque = is_opaque(&map->images[tile->image], tile->source);
        dio_tilemap_note_picture(tilemap, tile);
    }
    return true;
}

static void walk_row(const dio_tilemap *tilemap, const dio_map_layer *layer, int y, int first,
                     int end, const dio_row_visitor *visitor)
{
    const dio_cell_picture *pictures = tilemap->pictures;
    const size_t other = tilemap->picture_count;
    uint32_t sources[DIO_MOST_CELLS];
    dio_cell_run run = {.x = first, .y = y, .image = -2, .sources = sources};
    for (int x = first; x < end;) {
        static const uint32_t empty[DIO_CHUNK];
        const uint32_t *row = dio_map_row(layer, x, y), *gids = row ? row : empty;
        int chunk = x & -DIO_CHUNK, stop = DIO_MIN(chunk + DIO_CHUNK, end), image = run.image;
        uint32_t *to = sources + (x - run.x);
        for (; x < stop; x++) {
            uint32_t gid = gids[x - chunk];
            dio_cell_picture picture = pictures[DIO_MIN(gid, other)];
            if ((uint32_t)(picture.image ^ image) & -(uint32_t)(gid != 0)) break;
            *to++ = picture.source;
        }
        run.count = x - run.x;
        if (x == stop && x < end && run.count < LONG_ENOUGH) continue;
        if (run.image >= 0 && run.count) visitor->run(visitor->data, &run);
        if (x < stop) {
            image = pictures[DIO_MIN(gids[x - chunk], other)].image;
            if (image >= 0) {
                run.image = image;
            } else {
                visitor->cell(visitor->data, x, y, gids[x - chunk]);
                x++;
            }
        }
        run.x = x;
    }
}

void dio_tilemap_each_run(const dio_tilemap *tilemap, size_t layer, dio_edges area,
                          const dio_row_visitor *visitor)
{
    const dio_map_layer *cells = &tilemap->map->layers[layer];
    if (!cells->cells) return;
    dio_cell_box box = dio_tilemap_cells_near(tilemap, layer, area, tilemap->reach);
    for (int line = box.top; line < box.bottom; line++)
        walk_row(tilemap, cells,
                 tilemap->map->draws_upward ? box.top + box.bottom - 1 - line : line, box.left,
                 box.right, visitor);
}
