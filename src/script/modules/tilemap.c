/* <tilemap> nodes: making them, their cells, and what their maps hold. */
#include "script/module.h"

#include <diorama/tilemap.h>

#include <math.h>
#include <stdlib.h>

static JSValue failure(const dio_call *call, const char *kind, const dio_error *err)
{
    return dio_throw(call->js, kind, "%s", err->message);
}

/* Gives the node in the first argument a map, and returns its extent. */
static JSValue adopt(const dio_call *call, dio_map *map, dio_error *err)
{
    dio_tilemap *tilemap = map ? dio_tilemap_create(call->gfx, map, err) : NULL;
    if (!tilemap) return failure(call, "Error", err);
    dio_rect extent = dio_map_extent(map, dio_map_cells(map));
    if (!dio_node_set_tilemap(call->world, call->args[0].node, tilemap))
        return dio_throw(call->js, "Error", "out of memory for a tile map");
    return dio_js_numbers(call->js, "x y w h", (double[]){extent.x, extent.y, extent.w, extent.h});
}

/* node, path */
static JSValue load(const dio_call *call)
{
    dio_error err;
    dio_game_path clean;
    dio_source source = dio_folder_source(&call->script->folder);
    if (!dio_folder_resolve(&call->script->folder, NULL, call->args[1].text, &clean, &err))
        return failure(call, "Error", &err);
    return adopt(call, dio_map_load(clean.text, &source, &err), &err);
}

/* node, columns, rows, cell width, cell height, layers, the picture's path or "", its columns */
static JSValue create(const dio_call *call)
{
    const dio_argument *args = call->args;
    dio_error err;
    dio_source source = dio_folder_source(&call->script->folder);
    dio_map_desc desc = {.columns = args[1].integer,
                         .rows = args[2].integer,
                         .cell_width = args[3].integer,
                         .cell_height = args[4].integer,
                         .layer_count = (size_t)args[5].integer,
                         .image = *args[6].text ? args[6].text : NULL,
                         .image_columns = args[7].integer};
    return adopt(call, dio_map_create(&desc, &source, &err), &err);
}

/* What follows takes a node that shows a map, which the JavaScript half sees to. */

static dio_tilemap *tilemap_of(const dio_call *call)
{
    return dio_node_tilemap(call->world, call->args[0].node);
}

static dio_map *map_of(const dio_call *call)
{
    return dio_tilemap_map(tilemap_of(call));
}

static JSValue has_map(const dio_call *call)
{
    return JS_NewBool(call->js, tilemap_of(call) != NULL);
}

/* node, layer, x, y */
static JSValue get(const dio_call *call)
{
    const dio_argument *args = call->args;
    return JS_NewUint32(call->js,
                        dio_map_get(map_of(call), args[1].bits, args[2].integer, args[3].integer));
}

/* node, layer, x, y, gid. A cell off the map is left alone. */
static JSValue set(const dio_call *call)
{
    const dio_argument *args = call->args;
    dio_map *map = map_of(call);
    int x = args[2].integer, y = args[3].integer;
    dio_error err;
    if (!map->infinite && (x < 0 || y < 0 || x >= map->columns || y >= map->rows))
        return JS_UNDEFINED;
    if (dio_map_set(map, args[1].bits, x, y, args[4].bits, &err)) return JS_UNDEFINED;
    return dio_throw(call->js, "RangeError", ".setTile: %s", err.message);
}

/* node, layer, a Uint32Array of gids by rows */
static JSValue set_all(const dio_call *call)
{
    dio_map *map = map_of(call);
    const uint32_t *gids = call->args[2].bytes;
    dio_error err;
    for (int i = 0; (size_t)i < call->args[2].size / sizeof *gids; i++) {
        int x = i % map->columns, y = i / map->columns;
        if (!dio_map_set(map, call->args[1].bits, x, y, gids[i], &err))
            return dio_throw(call->js, "RangeError", "<tilemap>: cell (%d, %d): %s", x, y,
                             err.message);
    }
    return JS_UNDEFINED;
}

/* node, layer, gid */
static JSValue fill(const dio_call *call)
{
    dio_error err;
    if (dio_map_fill(map_of(call), call->args[1].bits, call->args[2].bits, &err))
        return JS_UNDEFINED;
    return dio_throw(call->js, "RangeError", ".fill: %s", err.message);
}

static JSValue show_layer(const dio_call *call)
{
    dio_tilemap_show_layer(tilemap_of(call), call->args[1].bits, call->args[2].flag);
    return JS_UNDEFINED;
}

static JSValue set_layer_solid(const dio_call *call)
{
    dio_tilemap_set_layer_solid(tilemap_of(call), call->args[1].bits, call->args[2].flag);
    return JS_UNDEFINED;
}

static JSValue set_tile_solid(const dio_call *call)
{
    return JS_NewBool(call->js, dio_tilemap_set_tile_solid(tilemap_of(call), call->args[1].bits,
                                                           call->args[2].flag));
}

/* node, whether to change it, on */
static JSValue blocking(const dio_call *call)
{
    if (call->args[1].flag) dio_tilemap_set_blocking(tilemap_of(call), call->args[2].flag);
    return JS_NewBool(call->js, dio_tilemap_is_blocking(tilemap_of(call)));
}

static JSValue cell_kind(const dio_call *call)
{
    return JS_NewInt32(call->js, (int)dio_tilemap_cell_kind(tilemap_of(call), call->args[1].integer,
                                                            call->args[2].integer));
}

/* node, and a point of the world */
static JSValue cell_at(const dio_call *call)
{
    dio_map_place place = dio_node_map_place(call->world, call->args[0].node);
    dio_vec2 point = {(call->args[1].number - place.origin.x) / place.scale.x,
                      (call->args[2].number - place.origin.y) / place.scale.y};
    int x, y;
    dio_map_cell_at(map_of(call), point, &x, &y);
    return dio_js_numbers(call->js, "x y", (double[]){x, y});
}

static JSValue in_world(JSContext *js, const dio_map_place *place, dio_vec2 point)
{
    return dio_js_numbers(js, "x y",
                          (double[]){place->origin.x + point.x * place->scale.x,
                                     place->origin.y + point.y * place->scale.y});
}

/* node, x, y */
static JSValue cell_centre(const dio_call *call)
{
    dio_map_place place = dio_node_map_place(call->world, call->args[0].node);
    dio_rect cell = dio_map_cell_rect(map_of(call), call->args[1].integer, call->args[2].integer);
    return in_world(call->js, &place, (dio_vec2){cell.x + cell.w / 2, cell.y + cell.h / 2});
}

/* Defines, rather than sets, so that a property named "__proto__" is only data. */
static void put(JSContext *js, JSValueConst object, const char *key, JSValue value)
{
    JS_DefinePropertyValueStr(js, object, key, value, JS_PROP_C_W_E);
}

static void put_text(JSContext *js, JSValueConst object, const char *key, const char *text)
{
    put(js, object, key, JS_NewString(js, text));
}

static JSValue js_properties(JSContext *js, const dio_properties *properties, bool as_list)
{
    JSValue object = properties->inherited ? js_properties(js, properties->inherited, false)
                     : as_list             ? JS_NewArray(js)
                                           : JS_NewObject(js);
    for (size_t i = 0; i < properties->count; i++) {
        const dio_property *item = &properties->items[i];
        JSValue value;
        switch (item->kind) {
        case DIO_PROPERTY_TEXT: value = JS_NewString(js, item->text); break;
        case DIO_PROPERTY_NUMBER: value = JS_NewFloat64(js, item->number); break;
        case DIO_PROPERTY_BOOL: value = JS_NewBool(js, item->number != 0); break;
        default: value = js_properties(js, &item->members, item->kind == DIO_PROPERTY_LIST);
        }
        if (as_list)
            JS_SetPropertyUint32(js, object, (uint32_t)i, value);
        else
            put(js, object, item->name, value);
    }
    return object;
}

static JSValue describe(const dio_call *call)
{
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    static const char *const kinds[] = {"tiles", "objects", "image", "group"};
    JSContext *js = call->js;
    const dio_map *map = map_of(call);
    dio_cell_box cells = dio_map_cells(map);
    JSValue info = dio_js_numbers(js, "left top cols rows tileW tileH background",
                                  (double[]){cells.left, cells.top, cells.right - cells.left,
                                             cells.bottom - cells.top, map->cell_width,
                                             map->cell_height, map->background});
    put_text(js, info, "orientation", orientations[map->orientation]);
    put_text(js, info, "class", map->class_name);
    put(js, info, "infinite", JS_NewBool(js, map->infinite));
    put(js, info, "properties", js_properties(js, &map->properties, false));
    JSValue layers = JS_NewArray(js);
    for (uint32_t i = 0; i < map->layer_count; i++) {
        const dio_map_layer *layer = &map->layers[i];
        JSValue item = dio_js_numbers(js, "group", (double[]){layer->group});
        put_text(js, item, "name", layer->name);
        put_text(js, item, "class", layer->class_name);
        put_text(js, item, "kind", kinds[layer->kind]);
        put(js, item, "visible", JS_NewBool(js, layer->visible));
        put(js, item, "properties", js_properties(js, &layer->properties, false));
        JS_SetPropertyUint32(js, layers, i, item);
    }
    put(js, info, "layers", layers);
    return info;
}

static JSValue list_tiles(const dio_call *call)
{
    const dio_map *map = map_of(call);
    JSValue list = JS_NewArray(call->js);
    uint32_t count = 0;
    for (size_t i = 0; i < map->tileset_count; i++)
        for (uint32_t id = 0; id < map->tilesets[i]->tile_count; id++) {
            uint32_t gid = map->tilesets[i]->first_gid + id;
            if (dio_map_tile_of(map, gid))
                JS_SetPropertyUint32(call->js, list, count++, JS_NewUint32(call->js, gid));
        }
    return list;
}

/* node, gid */
static JSValue describe_tile(const dio_call *call)
{
    const dio_map_tile *tile = dio_map_tile_of(map_of(call), call->args[1].bits);
    if (!tile) return JS_NULL;
    JSValue info = dio_js_numbers(call->js, "w h", (double[]){tile->source.w, tile->source.h});
    put_text(call->js, info, "class", tile->class_name);
    put_text(call->js, info, "tileset", tile->tileset->name);
    put(call->js, info, "properties", js_properties(call->js, &tile->properties, false));
    return info;
}

/* Where a point of an object, measured from its position, is drawn. */
static dio_vec2 object_point(const dio_map *map, const dio_map_layer *layer,
                             const dio_map_object *object, dio_vec2 offset)
{
    dio_vec2 at = dio_map_project(map, object->position);
    if (object->shape != DIO_OBJECT_TILE && object->shape != DIO_OBJECT_TEXT) {
        offset = dio_map_project(
            map, (dio_vec2){object->position.x + offset.x, object->position.y + offset.y});
        offset = (dio_vec2){offset.x - at.x, offset.y - at.y};
    }
    dio_vec2 turn = dio_direction((float)(object->degrees * DIO_PI / 180));
    return (dio_vec2){layer->offset.x + at.x + offset.x * turn.x - offset.y * turn.y,
                      layer->offset.y + at.y + offset.x * turn.y + offset.y * turn.x};
}

static JSValue js_object(JSContext *js, const dio_map *map, const dio_map_layer *layer,
                         const dio_map_place *place, const dio_map_object *object)
{
    static const char *const shapes[] = {"rect",    "ellipse",  "capsule", "point",
                                         "polygon", "polyline", "text",    "tile"};
    const dio_map_tile *tile = dio_map_tile_of(map, object->gid);
    dio_vec2 size = object->size, middle = {size.x / 2, size.y / 2};
    if (tile) {
        const dio_tileset *set = tile->tileset;
        middle.x += (set->offset.x / tile->source.w - set->object_pivot.x) * size.x;
        middle.y += (set->offset.y / tile->source.h - set->object_pivot.y) * size.y;
    }
    JSValue item = in_world(js, place, object_point(map, layer, object, middle));
    put(js, item, "w", JS_NewFloat64(js, size.x * place->scale.x));
    put(js, item, "h", JS_NewFloat64(js, size.y * place->scale.y));
    put(js, item, "angle", JS_NewFloat64(js, object->degrees * DIO_PI / 180));
    put(js, item, "id", JS_NewInt32(js, object->id));
    put(js, item, "tile", JS_NewUint32(js, object->gid & DIO_GID_NUMBER));
    put(js, item, "flipX", JS_NewBool(js, (object->gid & DIO_GID_FLIP_X) != 0));
    put(js, item, "flipY", JS_NewBool(js, (object->gid & DIO_GID_FLIP_Y) != 0));
    put(js, item, "visible", JS_NewBool(js, object->visible));
    put_text(js, item, "name", object->name);
    put_text(js, item, "class", object->class_name);
    put_text(js, item, "layer", layer->name);
    put_text(js, item, "shape", shapes[object->shape]);
    put_text(js, item, "text", object->text);
    put(js, item, "properties", js_properties(js, &object->properties, false));
    JSValue points = JS_NewArray(js);
    for (uint32_t i = 0; i < object->point_count; i++)
        JS_SetPropertyUint32(
            js, points, i,
            in_world(js, place, object_point(map, layer, object, object->points[i])));
    put(js, item, "points", points);
    return item;
}

static JSValue objects(const dio_call *call)
{
    const dio_map *map = map_of(call);
    dio_map_place place = dio_node_map_place(call->world, call->args[0].node);
    JSValue list = JS_NewArray(call->js);
    uint32_t count = 0;
    for (const dio_map_layer *layer = map->layers; layer < map->layers + map->layer_count; layer++)
        for (size_t i = 0; i < layer->objects.count; i++)
            JS_SetPropertyUint32(call->js, list, count++,
                                 js_object(call->js, map, layer, &place, &layer->objects.items[i]));
    return list;
}

/* node, and a node that is to show the tile, gid */
static JSValue show_tile(const dio_call *call)
{
    dio_picture picture = dio_tilemap_picture(tilemap_of(call), call->args[2].bits);
    return JS_NewBool(call->js,
                      picture.texture.id &&
                          dio_node_set_picture(call->world, call->args[1].node, &picture));
}

static const dio_native natives[] = {
    {"load", "os", load},
    {"create", "oiiiiisi", create},
    {"hasMap", "o", has_map},
    {"get", "ouii", get},
    {"set", "ouiiu", set},
    {"setAll", "ouB", set_all},
    {"fill", "ouu", fill},
    {"showLayer", "oub", show_layer},
    {"setLayerSolid", "oub", set_layer_solid},
    {"setTileSolid", "oub", set_tile_solid},
    {"blocking", "obb", blocking},
    {"cellKind", "oii", cell_kind},
    {"cellAt", "onn", cell_at},
    {"cellCentre", "oii", cell_centre},
    {"describe", "o", describe},
    {"tiles", "o", list_tiles},
    {"describeTile", "ou", describe_tile},
    {"objects", "o", objects},
    {"showTile", "oou", show_tile},
    {0},
};

const dio_module dio_tilemap_module = {.natives = natives};
