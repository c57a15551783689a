/* What is solid in a tile map: tiles, their collision shapes, and objects, as boxes and slopes. */
#include "world/tilemap.h"

#include <diorama/math.h>

#include <math.h>

/* Outlines are drawn by hand, so this share of a shape's size counts as nothing. */
#define SLACK 0.08F

/* Takes a shape's own frame to the map: flips inside a unit square, then a box, then a turn. */
typedef struct mapping {
    dio_vec2 size; /* of the tile that the shape was drawn on */
    uint32_t flags;
    dio_rect box;
    dio_vec2 pivot;
    float degrees;
    const dio_map *projects; /* for the shapes in an object layer */
} mapping;

static dio_vec2 turned(dio_vec2 point, dio_vec2 about, float degrees)
{
    if (degrees == 0) return point;
    dio_vec2 turn = dio_direction((float)(degrees * DIO_PI / 180));
    float x = point.x - about.x, y = point.y - about.y;
    return (dio_vec2){about.x + x * turn.x - y * turn.y, about.y + x * turn.y + y * turn.x};
}

static dio_vec2 corner_of(const dio_map_object *shape, size_t index, const mapping *to)
{
    dio_vec2 point = shape->point_count ? shape->points[index]
                                        : (dio_vec2){index == 1 || index == 2 ? shape->size.x : 0,
                                                     index >= 2 ? shape->size.y : 0};
    point = (dio_vec2){point.x + shape->position.x, point.y + shape->position.y};
    if (to->projects)
        return turned(dio_map_project(to->projects, point),
                      dio_map_project(to->projects, shape->position), shape->degrees);
    point = turned(point, shape->position, shape->degrees);
    point = (dio_vec2){point.x / to->size.x, point.y / to->size.y};
    if (to->flags & DIO_GID_DIAGONAL) point = (dio_vec2){point.y, point.x};
    if (to->flags & DIO_GID_FLIP_X) point.x = 1 - point.x;
    if (to->flags & DIO_GID_FLIP_Y) point.y = 1 - point.y;
    point = (dio_vec2){to->box.x + point.x * to->box.w, to->box.y + point.y * to->box.h};
    return turned(point, to->pivot, to->degrees);
}

/* Whether the outline's top (side 1) or bottom (side -1) is one slanted line; if so, sets it. */
static bool find_slant(const dio_map_object *shape, size_t count, const mapping *to, float side,
                       dio_block *block)
{
    dio_rect box = block->box;
    float left = INFINITY, right = INFINITY;
    for (size_t i = 0; i < count; i++) {
        dio_vec2 point = corner_of(shape, i, to);
        if (point.x <= box.x + box.w * SLACK) left = fminf(left, point.y * side);
        if (point.x >= box.x + box.w * (1 - SLACK)) right = fminf(right, point.y * side);
    }
    if (!(fabsf(left - right) > fmaxf(box.h * SLACK, 0.5F))) return false;
    for (size_t i = 0; i < count; i++) {
        dio_vec2 point = corner_of(shape, i, to);
        float line = left + (right - left) * (point.x - box.x) / box.w;
        if (point.y * side < line - 2 * box.h * SLACK) return false;
    }
    block->left_y = left * side;
    block->right_y = right * side;
    return true;
}

/* Sets the block's kind, box and line. Curves and other outlines count as the box around them. */
static void shape_block(const dio_map_object *shape, const mapping *to, bool one_way,
                        dio_block *block)
{
    size_t count = shape->point_count ? shape->point_count : 4;
    dio_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        dio_vec2 point = corner_of(shape, i, to);
        low = (dio_vec2){fminf(low.x, point.x), fminf(low.y, point.y)};
        high = (dio_vec2){fmaxf(high.x, point.x), fmaxf(high.y, point.y)};
    }
    block->box = (dio_rect){low.x, low.y, high.x - low.x, high.y - low.y};
    block->left_y = block->right_y = low.y;
    bool outline = (shape->point_count || shape->degrees != 0) && block->box.w > 0;
    if (outline && find_slant(shape, count, to, 1, block))
        block->kind = DIO_BLOCK_SLOPE;
    else if (one_way || (outline && block->box.h == 0))
        block->kind = DIO_BLOCK_ONE_WAY;
    else if (outline && find_slant(shape, count, to, -1, block))
        block->kind = DIO_BLOCK_CEILING;
    else
        block->kind = block->box.w > 0 || block->box.h > 0 ? DIO_BLOCK_SOLID : DIO_BLOCK_NONE;
}

typedef struct search {
    const dio_tilemap *tilemap;
    size_t layer;
    void (*visit)(void *data, const dio_block *block);
    void *data;
    const dio_rect *area; /* NULL: anywhere */
} search;

static void offer(const search *job, const dio_block *block)
{
    const dio_rect *area = job->area, *box = &block->box;
    if (block->kind && (!area || (box->x <= area->x + area->w && box->x + box->w >= area->x &&
                                  box->y <= area->y + area->h && box->y + box->h >= area->y)))
        job->visit(job->data, block);
}

/* The answer nearest to the tile or object wins, except that a layer can be switched off. */
static bool blocks_at_all(const dio_traits *own, const dio_traits *layer, bool has_shapes)
{
    if (layer->solid == DIO_NO || own->solid == DIO_NO) return false;
    return own->solid || layer->solid || own->one_way == DIO_YES || layer->one_way == DIO_YES ||
           own->slope || has_shapes;
}

static bool is_one_way(const dio_traits *own, const dio_traits *layer)
{
    return (own->one_way ? own->one_way : layer->one_way) == DIO_YES;
}

/* `to` places the tile's picture, and `whole` is what it fills if it has no shapes. */
static void offer_tile(const search *job, const dio_map_tile *tile, const dio_traits *traits,
                       mapping to, dio_rect whole, dio_block block)
{
    const dio_traits *layer = &job->tilemap->layers[job->layer].merged;
    if (!blocks_at_all(traits, layer, tile->shapes.count)) return;
    if (dio_is_hexagonal(job->tilemap->map)) to.flags &= ~DIO_GID_DIAGONAL;
    to.size = (dio_vec2){tile->source.w, tile->source.h};
    for (size_t i = 0; i < tile->shapes.count; i++) {
        const dio_map_object *shape = &tile->shapes.items[i];
        dio_traits own = dio_traits_of(&shape->properties);
        if (own.solid == DIO_NO || shape->shape == DIO_OBJECT_TEXT) continue;
        shape_block(shape, &to, is_one_way(own.one_way ? &own : traits, layer), &block);
        offer(job, &block);
    }
    if (tile->shapes.count) return;
    const dio_vec2 ramp[] = {{0, 1}, {traits->slope > 0 ? 1 : 0, 0}, {1, 1}};
    dio_map_object shape = {.size = {1, 1}, .points = ramp, .point_count = traits->slope ? 3 : 0};
    to.size = shape.size;
    to.box = whole;
    shape_block(&shape, &to, is_one_way(traits, layer), &block);
    offer(job, &block);
}

static void offer_cell(void *data, int x, int y, uint32_t gid)
{
    const search *job = data;
    const dio_tilemap *tilemap = job->tilemap;
    const dio_map_tile *tile = dio_map_tile_of(tilemap->map, gid);
    const dio_grid *grid = &tilemap->grid;
    dio_vec2 offset = tilemap->map->layers[job->layer].offset;
    dio_rect cell = {dio_grid_left(grid, x, y) + offset.x, dio_grid_top(grid, x, y) + offset.y,
                     grid->width, grid->height};
    dio_rect box = dio_tile_box(tilemap, tile, gid);
    offer_tile(job, tile, &tilemap->tiles[tile->index].traits,
               (mapping){.flags = gid, .box = {cell.x + box.x, cell.y + box.y, box.w, box.h}}, cell,
               (dio_block){.layer = job->layer, .x = x, .y = y});
}

static void keep_block(void *data, const dio_block *block)
{
    dio_layer_state *state = data;
    state->blocks.items[state->blocks.count++] = *block;
}

static dio_edges edges_of(dio_rect box)
{
    return (dio_edges){box.x, box.y, box.x + box.w, box.y + box.h};
}

static bool box_of_block(const void *data, size_t index, dio_edges *box)
{
    *box = edges_of(((const dio_block *)data)[index].box);
    return true;
}

static void offer_object(void *data, size_t index)
{
    const search *job = data;
    offer(job, &job->tilemap->layers[job->layer].blocks.items[index]);
}

void dio_tilemap_block_objects(dio_tilemap *tilemap, size_t layer)
{
    const dio_map *map = tilemap->map;
    dio_layer_state *state = &tilemap->layers[layer];
    search job = {tilemap, layer, keep_block, state, NULL};
    state->blocks.count = 0;
    for (size_t i = 0; i < map->layers[layer].objects.count; i++) {
        const dio_map_object *object = &map->layers[layer].objects.items[i];
        const dio_map_tile *tile = dio_map_tile_of(map, object->gid);
        dio_traits traits = dio_traits_of(&object->properties);
        dio_block block = {.layer = layer, .object = object};
        if (tile) {
            dio_vec2 at = dio_map_project(map, object->position), size = object->size;
            dio_vec2 pivot = tile->tileset->object_pivot, offset = tile->tileset->offset;
            dio_rect box = {at.x + (offset.x / tile->source.w - pivot.x) * size.x,
                            at.y + (offset.y / tile->source.h - pivot.y) * size.y, size.x, size.y};
            if (!traits.solid) traits.solid = tilemap->tiles[tile->index].traits.solid;
            mapping to = {
                .flags = object->gid, .box = box, .pivot = at, .degrees = object->degrees};
            offer_tile(&job, tile, &traits, to, box, block);
        } else if (object->shape != DIO_OBJECT_TEXT &&
                   blocks_at_all(&traits, &state->merged, false)) {
            shape_block(object, &(mapping){.projects = map}, is_one_way(&traits, &state->merged),
                        &block);
            offer(&job, &block);
        }
    }
    dio_vec2 offset = map->layers[layer].offset;
    for (size_t i = 0; i < state->blocks.count; i++) {
        dio_block *block = &state->blocks.items[i];
        block->box.x += offset.x;
        block->box.y += offset.y;
        block->left_y += offset.y;
        block->right_y += offset.y;
    }
    dio_box_tree_build(&state->block_tree, state->blocks.count, box_of_block, state->blocks.items);
}

void dio_tilemap_set_layer_solid(dio_tilemap *tilemap, size_t layer, bool solid)
{
    if (layer >= tilemap->map->layer_count) return;
    tilemap->layers[layer].traits.solid = solid ? DIO_YES : DIO_NO;
    dio_tilemap_merge_layers(tilemap);
}

bool dio_tilemap_set_tile_solid(dio_tilemap *tilemap, uint32_t gid, bool solid)
{
    const dio_map_tile *tile = dio_map_tile_of(tilemap->map, gid);
    if (!tile) return false;
    tilemap->tiles[tile->index].traits.solid = solid ? DIO_YES : DIO_NO;
    dio_tilemap_merge_layers(tilemap);
    return true;
}

void dio_tilemap_set_blocking(dio_tilemap *tilemap, bool on)
{
    tilemap->blocking = on;
}

bool dio_tilemap_is_blocking(const dio_tilemap *tilemap)
{
    return tilemap->blocking;
}

static void keep_strongest(void *data, const dio_block *block)
{
    dio_block_kind *kind = data;
    *kind = DIO_MAX(*kind, block->kind);
}

dio_block_kind dio_tilemap_cell_kind(const dio_tilemap *tilemap, int x, int y)
{
    dio_block_kind kind = DIO_BLOCK_NONE;
    for (size_t layer = 0; tilemap->blocking && layer < tilemap->map->layer_count; layer++) {
        uint32_t gid = dio_map_get(tilemap->map, layer, x, y);
        if (gid) offer_cell(&(search){tilemap, layer, keep_strongest, &kind, NULL}, x, y, gid);
    }
    return kind;
}

bool dio_tilemap_stops_sight(const dio_tilemap *tilemap, int x, int y)
{
    dio_block_kind kind = DIO_BLOCK_NONE;
    for (size_t layer = 0; tilemap->blocking && layer < tilemap->map->layer_count; layer++) {
        uint32_t gid = dio_map_get(tilemap->map, layer, x, y);
        if (!gid) continue;
        size_t index = dio_map_tile_of(tilemap->map, gid)->index;
        dio_answer own = tilemap->tiles[index].traits.see_through;
        if ((own ? own : tilemap->layers[layer].merged.see_through) != DIO_YES)
            offer_cell(&(search){tilemap, layer, keep_strongest, &kind, NULL}, x, y, gid);
    }
    return kind == DIO_BLOCK_SOLID;
}

void dio_tilemap_blocks(const dio_tilemap *tilemap, dio_rect area,
                        void (*visit)(void *data, const dio_block *block), void *data)
{
    for (size_t layer = 0; tilemap->blocking && layer < tilemap->map->layer_count; layer++) {
        const dio_layer_state *state = &tilemap->layers[layer];
        if (state->merged.solid == DIO_NO) continue;
        search job = {tilemap, layer, visit, data, &area};
        dio_vec2 offset = tilemap->map->layers[layer].offset;
        double left = area.x - offset.x, top = area.y - offset.y;
        dio_tilemap_each_cell(tilemap, layer, (dio_edges){left, top, left + area.w, top + area.h},
                              tilemap->block_reach, offer_cell, &job);
        dio_box_tree_search(&state->block_tree, edges_of(area), offer_object, &job);
    }
}
