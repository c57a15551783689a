/* The methods that read and change the cells and layers of a <tilemap>. */
#include "script/bindings/tilemap.h"

#include <string.h>

static void refuse_layer(dio_call *call, const dio_map *map, const char *name)
{
    const char **names = dio_scratch(call, (map->layer_count + 1) * sizeof *names);
    size_t count = 0;
    for (size_t i = 0; names && i < map->layer_count; i++)
        if (*map->layers[i].name) names[count++] = map->layers[i].name;
    if (names) dio_refuse_name(call, DIO_RANGE_ERROR, "layer", name, names, count);
}

size_t dio_find_layer(dio_call *call, const dio_map *map, dio_value which, size_t first)
{
    const char *name = NULL;
    int nth = 0, count = 0;
    if (which.type == DIO_TYPE_STRING
            ? !DIO_READ(call, which, &name, text, "the layer")
            : !DIO_READ(call, which, &nth, integer, "the layer", DIO_OPTIONAL))
        return SIZE_MAX;
    for (size_t i = 0; i < map->layer_count; i++) {
        bool is_meant = name ? !strcmp(map->layers[i].name, name)
                             : map->layers[i].kind == DIO_LAYER_TILES && count++ == nth;
        if (is_meant && i >= first) return i;
    }
    if (first > 0) return SIZE_MAX;
    if (name)
        refuse_layer(call, map, name);
    else if (count == 0)
        dio_throw(call, DIO_RANGE_ERROR, "the map has no tile layer");
    else
        dio_throw(call, DIO_RANGE_ERROR, "the layer must be from 0 to %d, not %d", count - 1, nth);
    return SIZE_MAX;
}

static size_t tile_layer(dio_call *call, const dio_map *map, dio_value which)
{
    EACH_LAYER(layer, map, which) if (map->layers[layer].kind == DIO_LAYER_TILES) return layer;
    if (!dio_failed(call)) dio_throw(call, DIO_RANGE_ERROR, "the layer must be a tile layer");
    return SIZE_MAX;
}

static int whole(double cells)
{
    return (int)floor(fmin(fmax(cells, -1e9), 1e9));
}

DIO_BINDING(tile_at, (point, cell, DIO_SPREAD), (value, layer, DIO_OPTIONAL))
{
    const dio_tilemap *tilemap = dio_script_tilemap(call, call->node);
    if (!tilemap) return DIO_UNDEFINED;
    const dio_map *map = dio_tilemap_map(tilemap);
    size_t layer = tile_layer(call, map, a->layer);
    return layer == SIZE_MAX
               ? DIO_UNDEFINED
               : dio_number(dio_map_get(map, layer, whole(a->cell.x), whole(a->cell.y)) &
                            DIO_GID_NUMBER);
}

/* Runs a statement for each map of the selection. */
#define EACH_MAP(tilemap)                                                                          \
    DIO_EACH(node)                                                                                 \
    for (dio_tilemap * (tilemap) = dio_script_tilemap(call, node); tilemap; (tilemap) = NULL)

DIO_BINDING(set_tile, (point, cell, DIO_SPREAD), (gid, tile), (value, layer, DIO_OPTIONAL))
{
    dio_error err;
    int x = whole(a->cell.x), y = whole(a->cell.y);
    EACH_MAP(tilemap)
    {
        dio_map *map = dio_tilemap_map(tilemap);
        size_t layer = tile_layer(call, map, a->layer);
        bool is_on_map = map->infinite || (x >= 0 && y >= 0 && x < map->columns && y < map->rows);
        if (layer != SIZE_MAX && is_on_map && !dio_map_set(map, layer, x, y, a->tile, &err))
            return dio_throw(call, DIO_RANGE_ERROR, "%s", err.message);
    }
    return call->self;
}

static void fill_with(dio_call *call, dio_map *map, size_t layer, uint32_t tile)
{
    dio_error err;
    if (layer != SIZE_MAX && !dio_map_fill(map, layer, tile, &err))
        dio_throw(call, DIO_RANGE_ERROR, "%s", err.message);
}

DIO_BINDING(fill, (gid, tile), (value, layer, DIO_OPTIONAL))
{
    EACH_MAP(tilemap)
    fill_with(call, dio_tilemap_map(tilemap), tile_layer(call, dio_tilemap_map(tilemap), a->layer),
              a->tile);
    return call->self;
}

DIO_BINDING(clear_tiles, (value, layer, DIO_OPTIONAL))
{
    EACH_MAP(tilemap)
    {
        dio_map *map = dio_tilemap_map(tilemap);
        if (a->layer.type != DIO_TYPE_UNDEFINED)
            fill_with(call, map, tile_layer(call, map, a->layer), 0);
        for (size_t i = 0; a->layer.type == DIO_TYPE_UNDEFINED && i < map->layer_count; i++)
            if (map->layers[i].kind == DIO_LAYER_TILES) fill_with(call, map, i, 0);
    }
    return call->self;
}

DIO_BINDING(show_layer, (value, layer, DIO_OPTIONAL), (flag, on, DIO_DEFAULT(true)))
{
    EACH_MAP(tilemap)
    EACH_LAYER(layer, dio_tilemap_map(tilemap), a->layer)
    dio_tilemap_show_layer(tilemap, layer, a->on);
    return call->self;
}

DIO_BINDING(set_collisions, (flag, on))
{
    EACH_MAP(tilemap) dio_tilemap_set_blocking(tilemap, a->on);
    return call->self;
}

DIO_BINDING(has_collisions)
{
    const dio_tilemap *tilemap = dio_script_tilemap(call, call->node);
    return tilemap ? dio_bool(dio_tilemap_is_blocking(tilemap)) : DIO_UNDEFINED;
}

DIO_BINDING(solid_at, (point, cell, DIO_SPREAD))
{
    static const char *const kinds[] = {[DIO_BLOCK_ONE_WAY] = "oneWay",
                                        [DIO_BLOCK_SLOPE] = "slope",
                                        [DIO_BLOCK_CEILING] = "ceiling",
                                        [DIO_BLOCK_SOLID] = "solid"};
    const dio_tilemap *tilemap = dio_script_tilemap(call, call->node);
    if (!tilemap) return DIO_UNDEFINED;
    dio_block_kind kind = dio_tilemap_cell_kind(tilemap, whole(a->cell.x), whole(a->cell.y));
    return kind ? dio_string(call, kinds[kind]) : DIO_NULL;
}

DIO_BINDING(cell_at, (point, point, DIO_SPREAD))
{
    const dio_tilemap *tilemap = dio_script_tilemap(call, call->node);
    if (!tilemap) return DIO_UNDEFINED;
    dio_map_place place = dio_node_map_place(call->world, call->node);
    dio_vec2 pixel = {(a->point.x - place.origin.x) / place.scale.x,
                      (a->point.y - place.origin.y) / place.scale.y};
    int x, y;
    dio_map_cell_at(dio_tilemap_map(tilemap), pixel, &x, &y);
    return DIO_WRITE(call, point, &(dio_point){x, y});
}

DIO_BINDING(cell_centre, (point, cell, DIO_SPREAD))
{
    const dio_tilemap *tilemap = dio_script_tilemap(call, call->node);
    if (!tilemap) return DIO_UNDEFINED;
    dio_map_place place = dio_node_map_place(call->world, call->node);
    dio_rect cell = dio_map_cell_rect(dio_tilemap_map(tilemap), whole(a->cell.x), whole(a->cell.y));
    dio_point centre = {place.origin.x + (cell.x + cell.w / 2) * place.scale.x,
                        place.origin.y + (cell.y + cell.h / 2) * place.scale.y};
    return DIO_WRITE(call, point, &centre);
}

DIO_BINDING(show_tile, (node, map), (gid, tile))
{
    const dio_tilemap *tilemap = dio_script_tilemap(call, a->map);
    if (!tilemap)
        return dio_failed(call) ? DIO_UNDEFINED
                                : dio_throw(call, DIO_TYPE_ERROR, "the map must be a <tilemap>");
    dio_picture picture = dio_tilemap_picture(tilemap, a->tile);
    if (!picture.texture.id)
        return dio_throw(call, DIO_RANGE_ERROR, "the tile must be one of the map's, not %u",
                         a->tile);
    dio_spare_map_mark(call->world, a->map, 0); /* the game may now change its textures */
    DIO_EACH(node) dio_node_set_picture(call->world, node, &picture);
    return call->self;
}

static const dio_member members[] = {
    {".tileAt", .call = &tile_at},
    {".setTile", .call = &set_tile},
    {".fill", .call = &fill},
    {".clearTiles", .call = &clear_tiles},
    {".showLayer", .call = &show_layer},
    {".collisions", .call = &set_collisions, .get = &has_collisions},
    {".solidAt", .call = &solid_at},
    {".cellAt", .call = &cell_at},
    {".cellPos", .call = &cell_centre},
    {".showTile", .call = &show_tile},
    {0},
};

const dio_module dio_tiles_module = {.members = members};
