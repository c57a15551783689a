/* <tilemap>: a Tiled map, or a grid of tiles given as numbers or as text. */
#include "script/bindings/tilemap.h"

#include <ctype.h>
#include <string.h>

static bool read_gid(dio_call *call, const dio_param *param, dio_value value, void *out)
{
    double number;
    if (!DIO_READ(call, value, &number, number, param->name, DIO_RANGE(0, UINT32_MAX)))
        return false;
    *(uint32_t *)out = (uint32_t)number;
    return number == floor(number) ||
           dio_refuse(call, DIO_RANGE_ERROR, param, "a whole number", value);
}

DIO_DEFINE_KIND(gid, read_gid, NULL);

dio_tilemap *dio_script_tilemap(dio_call *call, dio_node node)
{
    dio_tilemap *tilemap = dio_node_tilemap(call->world, node);
    if (!tilemap && dio_node_exists(call->world, node)) {
        const char *tag = dio_node_label(call->world, node, "tag", 0);
        dio_throw(call, DIO_TYPE_ERROR, "the node is a <%s>, not a <tilemap>", tag ? tag : "");
    }
    return dio_failed(call) ? NULL : tilemap;
}

/* The game's own code runs while a map is made, and may remove it. */
static dio_tilemap *new_tilemap(dio_call *call)
{
    dio_tilemap *tilemap = dio_script_tilemap(call, call->node);
    if (!tilemap && !dio_failed(call))
        dio_throw(call, DIO_TYPE_ERROR, "the tile map has been removed");
    return tilemap;
}

static void test_tiles(dio_call *call, dio_value test)
{
    dio_tilemap *tilemap = new_tilemap(call);
    for (size_t set = 0; tilemap && set < dio_tilemap_map(tilemap)->tileset_count; set++) {
        for (uint32_t id = 0; tilemap && id < dio_tilemap_map(tilemap)->tilesets[set]->tile_count;
             id++) {
            const dio_map *map = dio_tilemap_map(tilemap);
            uint32_t gid = map->tilesets[set]->first_gid + id;
            if (!dio_map_tile_of(map, gid)) continue;
            size_t mark = dio_mark(call);
            const dio_value args[] = {dio_number(gid), dio_tile_info(call, map, gid)};
            bool is_solid = dio_is_truthy(call, dio_apply(call, test, DIO_UNDEFINED, args, 2));
            dio_release(call, mark);
            tilemap = new_tilemap(call);
            if (tilemap && is_solid) dio_tilemap_set_tile_solid(tilemap, gid, true);
        }
    }
}

/* A tile, a layer's name, an array of those, or a test. */
static void make_solid(dio_call *call, dio_value solid)
{
    if (dio_is_function(call, solid)) {
        test_tiles(call, solid);
        return;
    }
    bool is_list = dio_is_array(call, solid);
    for (size_t i = 0; i < (is_list ? dio_length(call, solid) : 1); i++) {
        dio_value item = is_list ? dio_item(call, solid, i) : solid;
        dio_tilemap *tilemap = new_tilemap(call);
        uint32_t tile;
        if (!tilemap) return;
        if (item.type == DIO_TYPE_STRING) EACH_LAYER(layer, dio_tilemap_map(tilemap), item)
        dio_tilemap_set_layer_solid(tilemap, layer, true);
        else if (DIO_READ(call, item, &tile, gid, "solid") &&
                 !dio_tilemap_set_tile_solid(tilemap, tile, true))
            dio_throw(call, DIO_RANGE_ERROR, "solid must be one of the map's tiles, not %u", tile);
    }
}

/* `stated` marks the layers that have said for themselves, or is NULL. */
static void set_solid(dio_call *call, dio_value solid, const bool *stated)
{
    if (solid.type > DIO_TYPE_FLAG) make_solid(call, solid);
    dio_tilemap *tilemap = solid.type == DIO_TYPE_FLAG ? new_tilemap(call) : NULL;
    for (size_t i = 0; tilemap && i < dio_tilemap_map(tilemap)->layer_count; i++)
        if (dio_tilemap_map(tilemap)->layers[i].kind == DIO_LAYER_TILES && !(stated && stated[i]))
            dio_tilemap_set_layer_solid(tilemap, i, solid.number != 0);
}

static bool show(dio_call *call, dio_tilemap *tilemap)
{
    const dio_map *map = dio_tilemap_map(tilemap);
    dio_rect extent = dio_map_extent(map, dio_map_cells(map));
    if (!dio_node_set_tilemap(call->world, call->node, tilemap) &&
        dio_node_exists(call->world, call->node))
        dio_throw_no_memory(call);
    /* Until it is moved, the map's coordinates are the world's. */
    dio_node_set(call->world, call->node, DIO_NODE_X, extent.x + extent.w / 2.0);
    dio_node_set(call->world, call->node, DIO_NODE_Y, extent.y + extent.h / 2.0);
    return new_tilemap(call) != NULL;
}

static bool adopt(dio_call *call, dio_map *map, const dio_source *source, dio_error *err)
{
    dio_tilemap *tilemap = map ? dio_tilemap_create(call->gfx, map, err) : NULL;
    if (tilemap && dio_tilemap_load_normals(tilemap, source, err)) return show(call, tilemap);
    dio_tilemap_destroy(tilemap);
    dio_throw_file_error(call, err);
    return false;
}

static bool *flags_for(dio_call *call, size_t count)
{
    bool *flags = dio_scratch(call, count + 1);
    return flags ? memset(flags, 0, count + 1) : NULL;
}

/* Hides the layers that are not named, and returns which those are. */
static bool *keep_layers(dio_call *call, dio_value names)
{
    size_t count = dio_tilemap_map(new_tilemap(call))->layer_count;
    bool *kept = flags_for(call, count), *dropped = flags_for(call, count);
    for (size_t i = 0; !dio_failed(call) && i < dio_length(call, names); i++) {
        dio_value name = dio_item(call, names, i);
        const dio_tilemap *tilemap = new_tilemap(call);
        if (tilemap) EACH_LAYER(layer, dio_tilemap_map(tilemap), name) kept[layer] = true;
    }
    dio_tilemap *tilemap = new_tilemap(call);
    for (size_t i = 0; tilemap && i < count; i++) {
        const dio_map_layer *layer = &dio_tilemap_map(tilemap)->layers[i];
        kept[i] |= layer->group >= 0 && kept[layer->group];
        dropped[i] = !kept[i] && layer->kind != DIO_LAYER_GROUP;
        if (dropped[i]) dio_tilemap_show_layer(tilemap, i, false);
        if (dropped[i]) dio_tilemap_set_layer_solid(tilemap, i, false);
    }
    return dropped;
}

#define SIDE DIO_RANGE(1, DIO_MAX_MAP_SIDE)
DIO_LIST(sides, integer, 2);
DIO_OPTIONS(attributes, (text, src), (sides, tile, DIO_RANGE(1, DIO_MAX_SIDE)),
            (integer, cols, DIO_AT_LEAST(0)), (value, data), (integer, mapW, SIDE),
            (integer, mapH, SIDE), (object, legend), (value, solid), (array, layers));
DIO_OPTIONS(layer_options, (text, name), (value, data), (object, legend), (value, solid),
            (integer, mapW, SIDE));

static void load_file(dio_call *call, const attributes *given)
{
    dio_error err;
    dio_game_path clean;
    dio_source source = dio_folder_source(&call->script->folder);
    bool is_found = dio_folder_resolve(&call->script->folder, NULL, given->src, &clean, &err);
    /* What makes two maps of one file the same, or 0 if that is not so simple. */
    uint64_t key = is_found && !given->has.layers && given->solid.type <= DIO_TYPE_FLAG
                       ? DIO_HASH_NUMBERS(dio_hash(DIO_HASH_START, clean.text, strlen(clean.text)),
                                          given->solid.type, given->solid.number)
                       : 0;
    dio_tilemap *spare = key ? dio_spare_map_take(call->world, key) : NULL;
    if (spare)
        show(call, spare);
    else if (adopt(call, is_found ? dio_map_load(clean.text, &source, &err) : NULL, &source, &err))
        set_solid(call, given->solid, given->has.layers ? keep_layers(call, given->layers) : NULL);
    if (!dio_failed(call)) dio_spare_map_mark(call->world, call->node, key);
}

/* Leaves an array of Uint32Arrays, one for each row, in its data. */
static bool read_layer(dio_call *call, const attributes *given, size_t index, layer_options *layer)
{
    dio_value item = given->has.layers ? dio_item(call, given->layers, index) : given->data;
    *layer = (layer_options){.data = item};
    if (given->has.layers && !dio_is_array(call, item) && item.type != DIO_TYPE_STRING &&
        !DIO_READ(call, item, layer, layer_options, "a layer"))
        return false;
    const dio_value args[] = {layer->data, layer->has.legend ? layer->legend : given->legend,
                              dio_number(layer->has.mapW ? layer->mapW : given->mapW)};
    layer->data = dio_call_script(call, "cellsOf", args, DIO_COUNT(args));
    return !dio_failed(call);
}

static bool measure(dio_call *call, const attributes *given, const layer_options *layers,
                    dio_map_desc *desc)
{
    double widest = 1, tallest = 1, cells;
    for (const layer_options *it = layers; it < layers + desc->layer_count; it++) {
        size_t rows = dio_length(call, it->data);
        tallest = fmax(tallest, (double)rows);
        for (size_t y = 0; y < rows; y++)
            widest = fmax(widest, (double)dio_length(call, dio_item(call, it->data, y)));
    }
    return DIO_READ(call, dio_number(given->has.mapW ? given->mapW : widest), &desc->columns,
                    integer, "mapW", DIO_RANGE(widest, DIO_MAX_MAP_SIDE)) &&
           DIO_READ(call, dio_number(given->has.mapH ? given->mapH : tallest), &desc->rows, integer,
                    "mapH", DIO_RANGE(tallest, DIO_MAX_MAP_SIDE)) &&
           DIO_READ(call, dio_number((double)desc->columns * desc->rows), &cells, number,
                    "the number of cells", DIO_RANGE(1, DIO_MAX_LAYER_CELLS));
}

static bool fill_layer(dio_call *call, dio_map *map, size_t layer, dio_value rows)
{
    dio_error err;
    for (size_t y = 0; y < dio_length(call, rows); y++) {
        dio_bytes row;
        if (!DIO_READ(call, dio_item(call, rows, y), &row, bytes, "a row")) return false;
        for (size_t x = 0; x < row.size / sizeof(uint32_t); x++) {
            if (dio_map_set(map, layer, (int)x, (int)y, ((const uint32_t *)row.data)[x], &err))
                continue;
            dio_throw(call, DIO_RANGE_ERROR, "cell (%zu, %zu): %s", x, y, err.message);
            return false;
        }
    }
    return true;
}

static dio_map *make_grid(dio_call *call, const attributes *given, layer_options *layers,
                          size_t count, const dio_source *source, dio_error *err)
{
    const char **names = dio_scratch(call, (count + 1) * sizeof *names);
    for (size_t i = 0; i < count; i++) {
        if (!names || !read_layer(call, given, i, &layers[i])) return NULL;
        names[i] = layers[i].has.name ? layers[i].name : "";
    }
    const sides *tile = &given->tile;
    dio_map_desc desc = {.cell_width = tile->count ? tile->items[0] : 32,
                         .cell_height = tile->count ? tile->items[tile->count - 1] : 32,
                         .layer_names = count ? names : NULL,
                         .layer_count = count,
                         .image = given->has.src && *given->src ? given->src : NULL,
                         .image_columns = given->cols};
    dio_map *map = measure(call, given, layers, &desc) ? dio_map_create(&desc, source, err) : NULL;
    for (size_t i = 0; map && i < count; i++) {
        if (fill_layer(call, map, i, layers[i].data)) continue;
        dio_map_destroy(map);
        return NULL;
    }
    return map;
}

static void build_grid(dio_call *call, const attributes *given)
{
    dio_error err;
    int count = 1;
    if (given->has.layers &&
        !DIO_READ(call, dio_number((double)dio_length(call, given->layers)), &count, integer,
                  "the number of layers", DIO_RANGE(0, DIO_MAX_MAP_LAYERS)))
        return;
    dio_source source = dio_folder_source(&call->script->folder);
    layer_options *layers = dio_scratch(call, (size_t)(count + 1) * sizeof *layers);
    bool *stated = flags_for(call, (size_t)count);
    dio_map *map =
        layers && stated ? make_grid(call, given, layers, (size_t)count, &source, &err) : NULL;
    if (!layers || !stated || (!map && dio_failed(call)) || !adopt(call, map, &source, &err))
        return;
    for (int i = 0; i < count && new_tilemap(call); i++) {
        dio_value solid = layers[i].solid;
        stated[i] = solid.type >= DIO_TYPE_FLAG;
        if (solid.type == DIO_TYPE_FLAG)
            dio_tilemap_set_layer_solid(new_tilemap(call), (size_t)i, solid.number != 0);
        if (solid.type > DIO_TYPE_FLAG) make_solid(call, solid);
    }
    set_solid(call, given->solid, stated);
}

static bool is_map_file(const char *path)
{
    static const char *const endings[] = {".tmx", ".tmj", ".json", ".xml", ".world"};
    const char *dot = strrchr(path, '.');
    char ending[8] = {0};
    for (size_t i = 0; dot && dot[i] && i < sizeof ending - 1; i++)
        ending[i] = (char)tolower((unsigned char)dot[i]);
    for (size_t i = 0; i < DIO_COUNT(endings); i++)
        if (!strcmp(ending, endings[i])) return true;
    return false;
}

DIO_BINDING(make_tilemap, (attributes, given))
{
    (a->given.has.src && is_map_file(a->given.src) ? load_file : build_grid)(call, &a->given);
    return call->self;
}

DIO_BINDING(from_ascii, (value, rows), (object, legend, DIO_OPTIONAL),
            (object, options, DIO_OPTIONAL))
{
    dio_value rows;
    if (a->rows.type != DIO_TYPE_STRING && !DIO_READ(call, a->rows, &rows, array, "the rows"))
        return DIO_UNDEFINED;
    const dio_value args[] = {a->options, a->rows, a->legend};
    return dio_create(call, "tilemap",
                      dio_call_script(call, "attributesOf", args, DIO_COUNT(args)));
}

/* A row as a Uint32Array: numbers, or letters by a table of the first 128. Undefined if anything in
 * it is unusual, which tilemap.js then explains or reads itself. */
DIO_BINDING(plain_row, (value, row), (numbers, tiles, DIO_OPTIONAL))
{
    size_t count;
    const char *letters = a->has.tiles ? dio_to_text(call, a->row, &count) : NULL;
    if (!letters) count = dio_length(call, a->row);
    uint32_t *cells = count <= DIO_MAX_MAP_SIDE ? dio_scratch(call, count * sizeof *cells) : NULL;
    for (size_t x = 0; cells && x < count; x++) {
        size_t letter = letters ? (unsigned char)letters[x] : 0;
        dio_value tile = !letters                  ? dio_item(call, a->row, x)
                         : letter < a->tiles.count ? dio_number(a->tiles.items[letter])
                                                   : DIO_UNDEFINED;
        if (tile.type != DIO_TYPE_NUMBER || !(tile.number >= 0 && tile.number <= UINT32_MAX))
            return DIO_UNDEFINED;
        cells[x] = (uint32_t)tile.number;
        if (cells[x] != tile.number) return DIO_UNDEFINED;
    }
    return cells ? dio_typed_array(call, DIO_UINT32, cells, count) : DIO_UNDEFINED;
}

static const dio_member members[] = {
    {"<tilemap>", .call = &make_tilemap, .data = DIO_NODE_GROUP},
    {"$.tilemap.fromASCII", .call = &from_ascii},
    {"native.plainRow", .call = &plain_row},
    {0},
};

const dio_module dio_tilemap_module = {.members = members};
