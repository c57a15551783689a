/* A tile map's life, and what it works out once for each tile and layer. */
#include "world/tilemap.h"

#include <diorama/math.h>

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_named(const char *name, const char *word)
{
    for (; *name; name++)
        if (!strchr("_- ", *name) && tolower((unsigned char)*name) != *word++) return false;
    return !*word;
}

dio_traits dio_traits_of(const dio_properties *properties)
{
    dio_traits traits =
        properties->inherited ? dio_traits_of(properties->inherited) : (dio_traits){0};
    for (size_t i = 0; i < properties->count; i++) {
        const dio_property *property = &properties->items[i];
        const char *name = property->name, *text = property->text;
        bool yes = property->number != 0 || is_named(text, "true") || is_named(text, "1");
        dio_answer answer = yes ? DIO_YES : DIO_NO;
        if (is_named(name, "solid") || is_named(name, "collides") || is_named(name, "collision"))
            traits.solid = answer;
        if (is_named(name, "oneway")) traits.one_way = answer;
        if (is_named(name, "stands")) traits.stands = answer;
        if (is_named(name, "overhead")) traits.overhead = answer;
        if (is_named(name, "seethrough")) traits.see_through = answer;
        if (is_named(name, "elevation"))
            traits.elevation = dio_clamp((float)property->number, 0, 1e6F);
        if (is_named(name, "slope")) traits.slope = is_named(text, "up") - is_named(text, "down");
    }
    return traits;
}

dio_rect dio_tile_box(const dio_tilemap *tilemap, const dio_map_tile *tile, uint32_t gid)
{
    dio_rect box = tilemap->tiles[tile->index].box;
    if (!(gid & DIO_GID_DIAGONAL) || dio_is_hexagonal(tilemap->map)) return box;
    return (dio_rect){box.x, box.y + box.h - box.w, box.h, box.w};
}

/* A tile stands on the bottom-left corner of its cell. */
static dio_rect upright_box(const dio_tilemap *tilemap, const dio_map_tile *tile)
{
    const dio_tileset *set = tile->tileset;
    dio_vec2 room = {tile->source.w, tile->source.h};
    if (set->fits_cell) room = (dio_vec2){tilemap->map->cell_width, tilemap->map->cell_height};
    dio_vec2 scale = {room.x / tile->source.w, room.y / tile->source.h};
    if (set->keeps_aspect) scale.x = scale.y = fminf(scale.x, scale.y);
    dio_vec2 size = {tile->source.w * scale.x, tile->source.h * scale.y};
    double bottom = tilemap->grid.height;
    /* Tiled draws diamonds of an odd height half a pixel down. */
    if (tilemap->map->orientation == DIO_MAP_ISOMETRIC) bottom += fmod(bottom, 2) / 2;
    return (dio_rect){(room.x - size.x) / 2 + set->offset.x * scale.x,
                      bottom - (room.y + size.y) / 2 + set->offset.y * scale.y, size.x, size.y};
}

static void widen(dio_edges *edges, dio_rect box, float margin)
{
    edges->left = fmin(edges->left, box.x - margin);
    edges->top = fmin(edges->top, box.y - margin);
    edges->right = fmax(edges->right, box.x + box.w + margin);
    edges->bottom = fmax(edges->bottom, box.y + box.h + margin);
}

static bool study_tile(dio_tilemap *tilemap, const dio_map_tile *tile)
{
    dio_tile_state *state = &tilemap->tiles[tile->index];
    dio_rect box = upright_box(tilemap, tile);
    /* Grass and the rims of floor tiles rise a little above their cells. */
    bool tall = box.y + box.h * tile->headroom < -tilemap->grid.height / 4;
    *state = (dio_tile_state){tile, box, tall, .traits = dio_traits_of(&tile->properties)};

    float turning = dio_is_hexagonal(tilemap->map) ? fmaxf(box.w, box.h) / 2 : 0;
    dio_rect swapped = dio_tile_box(tilemap, tile, DIO_GID_DIAGONAL);
    widen(&tilemap->reach, box, turning);
    widen(&tilemap->reach, swapped, 0);
    return !tile->frame_count || DIO_PUSH(tilemap->animated, tile);
}

/* Whether a sample of a layer's cells are nearly all tall and passable, and lie in an expanse as no
 * walls do. */
static bool is_floor_of_blocks(const dio_tilemap *tilemap, size_t layer)
{
    enum { SAMPLES = 64 }; /* along each side */
    const dio_map *map = tilemap->map;
    dio_cell_box box = map->layers[layer].bounds;
    int filled = 0, blocks = 0, squares = 0;
    for (int y = box.top; y < box.bottom; y += (box.bottom - box.top) / SAMPLES | 1) {
        for (int x = box.left; x < box.right; x += (box.right - box.left) / SAMPLES | 1) {
            const dio_map_tile *tile = dio_map_tile_of(map, dio_map_get(map, layer, x, y));
            if (!tile) continue;
            const dio_tile_state *state = &tilemap->tiles[tile->index];
            filled++;
            blocks += state->tall && state->traits.solid != DIO_YES && !tile->shapes.count;
            squares += dio_map_get(map, layer, x + 1, y) && dio_map_get(map, layer, x, y + 1) &&
                       dio_map_get(map, layer, x + 1, y + 1);
        }
    }
    return 10 * blocks > 9 * filled && 3 * squares > filled;
}

static bool study(dio_tilemap *tilemap)
{
    const dio_map *map = tilemap->map;
    tilemap->grid = dio_map_grid(map);
    tilemap->reach = (dio_edges){0, 0, tilemap->grid.width, tilemap->grid.height};
    tilemap->textures = calloc(map->image_count + 1, sizeof *tilemap->textures);
    tilemap->tiles = calloc(map->tile_count + 1, sizeof *tilemap->tiles);
    tilemap->layers = calloc(map->layer_count + 1, sizeof *tilemap->layers);
    if (!tilemap->textures || !tilemap->tiles || !tilemap->layers) return false;
    for (size_t i = 0; i < map->tileset_count; i++) {
        const dio_tileset *set = map->tilesets[i];
        for (size_t id = 0; id < set->tile_count; id++)
            if (set->tiles[id].image >= 0 && !study_tile(tilemap, &set->tiles[id])) return false;
    }
    for (size_t i = 0; i < map->layer_count; i++) {
        const dio_map_layer *layer = &map->layers[i];
        dio_layer_state *state = &tilemap->layers[i];
        state->traits = dio_traits_of(&layer->properties);
        state->blend = dio_blend_named(layer->blend);
    }
    size_t lowest = 0;
    while (lowest < map->layer_count && map->layers[lowest].kind != DIO_LAYER_TILES) lowest++;
    if (lowest < map->layer_count && map->orientation != DIO_MAP_ORTHOGONAL)
        tilemap->layers[lowest].is_floor = is_floor_of_blocks(tilemap, lowest);
    if (!dio_tilemap_study_solids(tilemap) || !dio_tilemap_study_pictures(tilemap)) return false;
    dio_tilemap_merge_layers(tilemap);
    dio_tilemap_set_time(tilemap, 0);
    return true;
}

static bool upload(dio_tilemap *tilemap, dio_error *err)
{
    for (size_t i = 0; i < tilemap->map->image_count; i++) {
        dio_image *image = &tilemap->map->images[i];
        tilemap->textures[i] = dio_texture_create(
            tilemap->gfx, &(dio_texture_desc){image->width, image->height, image->pixels}, err);
        if (!tilemap->textures[i].id) return false;
        free(image->pixels);
        image->pixels = NULL;
    }
    return true;
}

dio_tilemap *dio_tilemap_create(dio_gfx *gfx, dio_map *map, dio_error *err)
{
    dio_tilemap *tilemap = calloc(1, sizeof *tilemap);
    if (tilemap)
        *tilemap = (dio_tilemap){.gfx = gfx, .map = map, .blocking = true};
    else
        dio_map_destroy(map);
    if (!tilemap || !study(tilemap))
        dio_fail(err, NULL, 0, "out of memory for a tile map");
    else if (upload(tilemap, err))
        return tilemap;
    dio_tilemap_destroy(tilemap);
    return NULL;
}

static const char *normals_path(const dio_properties *properties)
{
    for (size_t i = 0; i < properties->count; i++)
        if (is_named(properties->items[i].name, "normals") && *properties->items[i].text)
            return properties->items[i].text;
    return NULL;
}

static bool load_normals(dio_tilemap *tilemap, int image, const char *path,
                         const dio_source *source, dio_error *err)
{
    if (!tilemap->normals)
        tilemap->normals = calloc(tilemap->map->image_count, sizeof(dio_texture));
    if (!tilemap->normals) return dio_fail(err, path, 0, "out of memory");
    if (tilemap->normals[image].id) return true;
    size_t size;
    dio_image picture = {0};
    void *bytes = source ? source->read(source->data, path, INT32_MAX, &size, err)
                         : dio_file_read(path, INT32_MAX, &size, err);
    if (bytes && dio_image_decode(bytes, size, path, &picture, err))
        tilemap->normals[image] = dio_texture_create(tilemap->gfx,
                                                     &(dio_texture_desc){.width = picture.width,
                                                                         .height = picture.height,
                                                                         .pixels = picture.pixels},
                                                     err);
    dio_image_free(&picture);
    free(bytes);
    dio_error why;
    return tilemap->normals[image].id &&
           (dio_texture_set_normals(tilemap->gfx, tilemap->textures[image], tilemap->normals[image],
                                    &why) ||
            dio_fail(err, path, 0, "%s", why.message));
}

bool dio_tilemap_load_normals(dio_tilemap *tilemap, const dio_source *source, dio_error *err)
{
    for (size_t i = 0; i < tilemap->map->tileset_count; i++) {
        const dio_tileset *set = tilemap->map->tilesets[i];
        const char *shared = normals_path(&set->properties);
        for (const dio_map_tile *tile = set->tiles; tile < set->tiles + set->tile_count; tile++) {
            const char *own = normals_path(&tile->properties), *path = own ? own : shared;
            if (path && tile->image >= 0 && !load_normals(tilemap, tile->image, path, source, err))
                return false;
        }
    }
    return true;
}

void dio_tilemap_destroy(dio_tilemap *tilemap)
{
    if (!tilemap) return;
    for (size_t i = 0; tilemap->textures && i < tilemap->map->image_count; i++)
        dio_texture_destroy(tilemap->gfx, tilemap->textures[i]);
    dio_tilemap_free_solids(tilemap);
    dio_tilemap_free_pages(tilemap);

    for (size_t i = 0; tilemap->normals && i < tilemap->map->image_count; i++)
        dio_texture_destroy(tilemap->gfx, tilemap->normals[i]);
    for (size_t i = 0; tilemap->tiles && i < tilemap->map->tile_count; i++)
        free(tilemap->tiles[i].relief);
    dio_map_destroy(tilemap->map);
    free(tilemap->textures);
    free(tilemap->normals);
    free(tilemap->tiles);
    free(tilemap->pictures);
    free(tilemap->layers);
    free((void *)tilemap->animated.items);
    free(tilemap);
}

dio_map *dio_tilemap_map(const dio_tilemap *tilemap)
{
    return tilemap->map;
}

uint64_t dio_tilemap_changes(const dio_tilemap *tilemap)
{
    return tilemap->revision + tilemap->map->edits;
}

dio_picture dio_tilemap_picture(const dio_tilemap *tilemap, uint32_t gid)
{
    const dio_map_tile *tile = dio_map_tile_of(tilemap->map, gid);
    if (!tile) return (dio_picture){0};
    return (dio_picture){.texture = tilemap->textures[tile->image], .cell = tile->source};
}

/* As in Tiled, a frame still shows at the moment that it ends, and one with no length is held. */
static const dio_map_tile *frame_at(const dio_map_tile *tile, double milliseconds)
{
    double cycle = 0;
    size_t timed = 0;
    while (timed < tile->frame_count && tile->frames[timed].milliseconds)
        cycle += tile->frames[timed++].milliseconds;
    if (timed == tile->frame_count && milliseconds > cycle)
        milliseconds -= (ceil(milliseconds / cycle) - 1) * cycle;
    size_t frame = 0;
    while (frame < timed && frame + 1 < tile->frame_count &&
           milliseconds > tile->frames[frame].milliseconds)
        milliseconds -= tile->frames[frame++].milliseconds;
    return tile->frames[frame].tile;
}

void dio_tilemap_set_time(dio_tilemap *tilemap, double seconds)
{
    double milliseconds = round(seconds * 1e6) / 1e3;
    for (size_t i = 0; i < tilemap->animated.count; i++) {
        const dio_map_tile *tile = tilemap->animated.items[i];
        const dio_map_tile *shown = frame_at(tile, milliseconds);
        tilemap->tiles[tile->index].shown = shown->image < 0 ? tile : shown;
        dio_tilemap_note_picture(tilemap, tile);
    }
}

void dio_tilemap_merge_layers(dio_tilemap *tilemap)
{
    tilemap->revision++;
    for (size_t i = 0; i < tilemap->map->layer_count; i++) {
        const dio_map_layer *layer = &tilemap->map->layers[i];
        dio_layer_state *state = &tilemap->layers[i];
        dio_traits *merged = &state->merged;
        *merged = state->traits;
        state->shown = layer->visible;
        if (layer->group >= 0) {
            const dio_layer_state *group = &tilemap->layers[layer->group];
            state->shown = state->shown && group->shown;
            if (!merged->solid) merged->solid = group->merged.solid;
            if (!merged->one_way) merged->one_way = group->merged.one_way;
            if (!merged->stands) merged->stands = group->merged.stands;
            if (!merged->overhead) merged->overhead = group->merged.overhead;
            if (merged->elevation == 0) merged->elevation = group->merged.elevation;
            if (!merged->see_through) merged->see_through = group->merged.see_through;
        }
        if (state->is_floor && !merged->stands && merged->solid != DIO_YES) merged->stands = DIO_NO;
        dio_tilemap_block_objects(tilemap, i);
    }
}

void dio_tilemap_show_layer(dio_tilemap *tilemap, size_t layer, bool shown)
{
    if (layer >= tilemap->map->layer_count || tilemap->map->layers[layer].visible == shown) return;
    tilemap->map->layers[layer].visible = shown;
    dio_tilemap_merge_layers(tilemap);
}
