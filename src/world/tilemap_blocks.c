/* What is solid in a tile map: tiles, their collision shapes, and objects, as convex blocks. */
#include "world/tilemap.h"

#include <diorama/math.h>

#include <stdlib.h>
#include <string.h>

/* Outlines are drawn by hand, so an edge that leans by this share of a block is not a slope. */
#define SLACK 0.08F

/* Takes a tile's pixels to the map: flips inside a unit square, then a box, then a turn. */
typedef struct mapping {
    dio_vec2 size; /* of the tile */
    uint32_t flags;
    dio_rect box;
    dio_vec2 pivot;
    float degrees;
} mapping;

static dio_vec2 mapped(dio_vec2 point, const mapping *to)
{
    dio_vec2 size = to->size;
    if (to->flags & DIO_GID_DIAGONAL) {
        point = (dio_vec2){point.y, point.x};
        size = (dio_vec2){size.y, size.x};
    }
    if (to->flags & DIO_GID_FLIP_X) point.x = size.x - point.x;
    if (to->flags & DIO_GID_FLIP_Y) point.y = size.y - point.y;
    point = (dio_vec2){to->box.x + point.x * (to->box.w / size.x),
                       to->box.y + point.y * (to->box.h / size.y)};
    return dio_turned(point, to->pivot, to->degrees);
}

/* Of a tile in the cell whose rectangle starts at `corner`. */
static mapping mapping_in_cell(const dio_tilemap *tilemap, const dio_map_tile *tile, uint32_t gid,
                               dio_vec2 corner)
{
    dio_rect box = dio_tile_box(tilemap, tile, gid);
    mapping to = {{tile->source.w, tile->source.h},
                  gid,
                  .box = {corner.x + box.x, corner.y + box.y, box.w, box.h}};
    if (!dio_is_hexagonal(tilemap->map)) return to;
    to.flags &= ~DIO_GID_DIAGONAL;
    to.pivot = (dio_vec2){to.box.x + box.w / 2, to.box.y + box.h / 2};
    to.degrees = (gid & DIO_GID_DIAGONAL ? 60.0F : 0) + (gid & DIO_GID_TURN_120 ? 120.0F : 0);
    return to;
}

/* A block with one slanted edge from side to side is a slope or a ceiling. */
static void find_slant(dio_block *block)
{
    size_t slanted = 0, count = block->point_count;
    dio_vec2 from = {0}, to = {0};
    for (size_t i = 0; i < (count == 2 ? 1 : count); i++) {
        dio_vec2 a = block->points[i], b = block->points[(i + 1) % count];
        if (fabsf(a.x - b.x) <= block->box.w * SLACK ||
            fabsf(a.y - b.y) <= fmaxf(block->box.h * SLACK, 0.5F))
            continue;
        slanted++;
        from = a;
        to = b;
    }
    if (slanted != 1 || fabsf(from.x - to.x) < block->box.w * (1 - 2 * SLACK)) return;
    block->kind = from.x < to.x || count == 2 ? DIO_BLOCK_SLOPE : DIO_BLOCK_CEILING;
    block->left_y = from.x < to.x ? from.y : to.y;
    block->right_y = from.x < to.x ? to.y : from.y;
}

/* Fills in what follows from the points, and makes them go clockwise. */
static void finish(const dio_map *map, bool one_way, dio_block *block)
{
    dio_vec2 *points = block->points, low = points[0], high = points[0];
    size_t count = block->point_count;
    float area = 0;
    for (size_t i = 1; i < count; i++) {
        low = (dio_vec2){DIO_MIN(low.x, points[i].x), DIO_MIN(low.y, points[i].y)};
        high = (dio_vec2){DIO_MAX(high.x, points[i].x), DIO_MAX(high.y, points[i].y)};
        area += dio_vec2_cross(dio_vec2_sub(points[i - 1], points[0]),
                               dio_vec2_sub(points[i], points[0]));
    }
    for (size_t i = 0; area < 0 && i < count / 2; i++) {
        dio_vec2 first = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = first;
    }
    block->box = (dio_rect){low.x, low.y, high.x - low.x, high.y - low.y};
    block->left_y = block->right_y = low.y;
    block->kind = isfinite(block->box.w + block->box.h) ? DIO_BLOCK_SOLID : DIO_BLOCK_NONE;
    if (block->kind && map->orientation == DIO_MAP_ORTHOGONAL) find_slant(block);
    if (block->kind && one_way) block->kind = DIO_BLOCK_ONE_WAY;
}

typedef struct search {
    const dio_tilemap *tilemap;
    size_t layer;
    void (*visit)(void *data, const dio_block *block);
    void *data;
    const dio_rect *area; /* NULL: anywhere */
    bool skips_glass;     /* tiles that are see-through all over may be left out */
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

static bool first_said(dio_answer nearest, dio_answer next, dio_answer last)
{
    return (nearest ? nearest : next ? next : last) == DIO_YES;
}

/* `to` is NULL for an object of a layer, whose pieces are in the map's pixels already. */
static void offer_shape(const search *job, const dio_solid_shape *shape, const dio_traits *owner,
                        const mapping *to, dio_block *block)
{
    const dio_tilemap *tilemap = job->tilemap;
    const dio_traits *layer = &tilemap->layers[job->layer].merged;
    bool one_way = first_said(shape->traits.one_way, owner->one_way, layer->one_way);
    bool on_its_side = to && (to->flags & DIO_GID_DIAGONAL || to->degrees != 0);
    if (shape->level && !on_its_side && shape->traits.one_way != DIO_NO) one_way = true;
    block->see_through =
        first_said(shape->traits.see_through, owner->see_through, layer->see_through);
    for (size_t i = 0; i < shape->piece_count; i++) {
        const dio_convex *piece = &tilemap->solids.pieces.items[shape->first_piece + i];
        block->point_count = (size_t)piece->count;
        for (int k = 0; k < piece->count; k++)
            block->points[k] = to ? mapped(piece->points[k], to) : piece->points[k];
        finish(tilemap->map, one_way, block);
        offer(job, block);
    }
}

/* In a unit square: a ramp, or the cell of a grid, or the square itself. */
static size_t plain_outline(const dio_map *grid, int slope, dio_vec2 points[6])
{
    const dio_vec2 ramp[] = {{0, 1}, {slope > 0 ? 1 : 0, 0}, {1, 1}},
                   square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    if (slope || !grid || grid->orientation == DIO_MAP_ORTHOGONAL) {
        memcpy(points, slope ? ramp : square, slope ? sizeof ramp : sizeof square);
        return slope ? 3 : 4;
    }
    float side = dio_is_hexagonal(grid) ? (float)grid->hexagon_side : 0;
    float cut =
        dio_clamp(1 - side / (float)(grid->stagger_x ? grid->cell_width : grid->cell_height), 0,
                  1) /
        2;
    const dio_vec2 hexagon[] = {{0.5F, 0}, {1, cut},     {1, 1 - cut},
                                {0.5F, 1}, {0, 1 - cut}, {0, cut}};
    size_t count = 0;
    for (size_t i = 0; i < DIO_COUNT(hexagon); i++)
        if (side > 0 || i % 3 != 2)
            points[count++] = grid->stagger_x ? (dio_vec2){hexagon[i].y, hexagon[i].x} : hexagon[i];
    return count;
}

/* `to` places the tile's picture, and `whole` is what it fills if it has no shapes. */
static void offer_tile(const search *job, const dio_map_tile *tile, const dio_traits *traits,
                       mapping to, dio_rect whole, dio_block *block)
{
    const dio_tilemap *tilemap = job->tilemap;
    const dio_solid_shape *shapes =
        tilemap->solids.shapes.items + tilemap->tiles[tile->index].first_shape;
    for (size_t i = 0; i < tile->shapes.count; i++)
        if (shapes[i].traits.solid != DIO_NO) offer_shape(job, &shapes[i], traits, &to, block);
    if (tile->shapes.count) return;
    block->whole_cell = !block->object && !traits->slope;
    to = (mapping){
        {1, 1}, block->whole_cell ? 0 : to.flags, whole, to.pivot, block->object ? to.degrees : 0};
    block->point_count =
        plain_outline(block->object ? NULL : tilemap->map, traits->slope, block->points);
    for (size_t i = 0; i < block->point_count; i++)
        block->points[i] = mapped(block->points[i], &to);
    const dio_traits *layer = &tilemap->layers[job->layer].merged;
    block->see_through = first_said(DIO_UNSAID, traits->see_through, layer->see_through);
    finish(tilemap->map, first_said(DIO_UNSAID, traits->one_way, layer->one_way), block);
    offer(job, block);
}

static void offer_cell(void *data, int x, int y, uint32_t gid)
{
    const search *job = data;
    const dio_tilemap *tilemap = job->tilemap;
    const dio_map_tile *tile = dio_map_tile_of(tilemap->map, gid);
    const dio_traits *traits = &tilemap->tiles[tile->index].traits;
    if (!blocks_at_all(traits, &tilemap->layers[job->layer].merged, tile->shapes.count)) return;
    if (job->skips_glass && !tile->shapes.count &&
        first_said(DIO_UNSAID, traits->see_through, tilemap->layers[job->layer].merged.see_through))
        return;
    const dio_grid *grid = &tilemap->grid;
    dio_vec2 offset = tilemap->map->layers[job->layer].offset;
    dio_rect cell = {dio_grid_left(grid, x, y) + offset.x, dio_grid_top(grid, x, y) + offset.y,
                     grid->width, grid->height};
    offer_tile(job, tile, traits, mapping_in_cell(tilemap, tile, gid, (dio_vec2){cell.x, cell.y}),
               cell, &(dio_block){.layer = job->layer, .x = x, .y = y, .gid = gid});
}

static mapping mapping_of_object(const dio_map *map, const dio_map_object *object,
                                 const dio_map_tile *tile)
{
    dio_vec2 at = dio_map_project(map, object->position), size = object->size;
    dio_vec2 pivot = tile->tileset->object_pivot, offset = tile->tileset->offset;
    dio_rect box = {at.x + (offset.x / tile->source.w - pivot.x) * size.x,
                    at.y + (offset.y / tile->source.h - pivot.y) * size.y, size.x, size.y};
    return (mapping){{tile->source.w, tile->source.h}, object->gid, box, at, object->degrees};
}

/* With `all`, whatever its layer and its tile say now. */
static void offer_objects(const search *job, bool all)
{
    const dio_tilemap *tilemap = job->tilemap;
    const dio_layer_state *state = &tilemap->layers[job->layer];
    const dio_map_objects *objects = &tilemap->map->layers[job->layer].objects;
    for (size_t i = 0; i < objects->count; i++) {
        const dio_map_object *object = &objects->items[i];
        const dio_map_tile *tile = dio_map_tile_of(tilemap->map, object->gid);
        const dio_solid_shape *shape = &tilemap->solids.shapes.items[state->first_shape + i];
        dio_traits traits = shape->traits;
        if (tile && !traits.solid) traits.solid = tilemap->tiles[tile->index].traits.solid;
        if (!all && !blocks_at_all(&traits, &state->merged, tile && tile->shapes.count)) continue;
        dio_block block = {.layer = job->layer, .object = object, .gid = object->gid};
        if (tile) {
            mapping to = mapping_of_object(tilemap->map, object, tile);
            offer_tile(job, tile, &traits, to, to.box, &block);
        } else {
            offer_shape(job, shape, &traits, NULL, &block);
        }
    }
}

static dio_edges edges_of(dio_rect box, dio_vec2 offset)
{
    return (dio_edges){box.x + offset.x, box.y + offset.y, box.x + box.w + offset.x,
                       box.y + box.h + offset.y};
}

static void keep_block(void *data, const dio_block *block)
{
    dio_tilemap *tilemap = data;
    dio_layer_state *state = &tilemap->layers[block->layer];
    dio_block *kept = &state->blocks.items[state->blocks.count++];
    dio_vec2 offset = tilemap->map->layers[block->layer].offset;
    *kept = *block;
    kept->box.x += offset.x;
    kept->box.y += offset.y;
    kept->left_y += offset.y;
    kept->right_y += offset.y;
    for (size_t i = 0; i < kept->point_count; i++)
        kept->points[i] = dio_vec2_add(kept->points[i], offset);
}

static bool box_of_block(const void *data, size_t index, dio_edges *box)
{
    *box = edges_of(((const dio_block *)data)[index].box, (dio_vec2){0});
    return true;
}

void dio_tilemap_block_objects(dio_tilemap *tilemap, size_t layer)
{
    dio_layer_state *state = &tilemap->layers[layer];
    state->blocks.count = 0;
    offer_objects(&(search){tilemap, layer, keep_block, .data = tilemap}, false);
    dio_box_tree_build(&state->block_tree, state->blocks.count, box_of_block, state->blocks.items);
}

static bool study_shape(dio_tilemap *tilemap, const dio_map_object *object, const dio_map *projects)
{
    dio_convex_array *pieces = &tilemap->solids.pieces;
    dio_solid_shape shape = {dio_traits_of(&object->properties), .first_piece = pieces->count};
    if (!object->gid && !dio_object_pieces(object, projects, pieces)) return false;
    shape.piece_count = pieces->count - shape.first_piece;
    shape.level = object->point_count && object->degrees == 0 &&
                  tilemap->map->orientation == DIO_MAP_ORTHOGONAL;
    for (size_t i = 1; i < object->point_count; i++)
        shape.level &= object->points[i].y == object->points[0].y;
    return DIO_PUSH(tilemap->solids.shapes, shape);
}

/* Shapes may lie outside their tile, which may be flipped or turned in any way. */
static bool study_tile(dio_tilemap *tilemap, const dio_map_tile *tile)
{
    const dio_convex_array *pieces = &tilemap->solids.pieces;
    size_t first = pieces->count;
    tilemap->tiles[tile->index].first_shape = tilemap->solids.shapes.count;
    for (size_t i = 0; i < tile->shapes.count; i++)
        if (!study_shape(tilemap, &tile->shapes.items[i], NULL)) return false;
    tilemap->tiles[tile->index].piece_count = pieces->count - first;
    for (uint32_t flags = 0; flags < 16 && first < pieces->count; flags++) {
        mapping to = mapping_in_cell(tilemap, tile, flags << 28, (dio_vec2){0});
        for (const dio_convex *piece = pieces->items + first; piece < pieces->items + pieces->count;
             piece++) {
            for (int k = 0; k < piece->count; k++) {
                dio_vec2 at = mapped(piece->points[k], &to);
                if (isfinite(at.x + at.y))
                    tilemap->block_reach =
                        dio_edges_union(tilemap->block_reach, (dio_edges){at.x, at.y, at.x, at.y});
            }
        }
    }
    return true;
}

static void note_extent(void *data, const dio_block *block)
{
    dio_tilemap *tilemap = data;
    dio_edges box = edges_of(block->box, tilemap->map->layers[block->layer].offset);
    tilemap->solids.objects_extent = dio_edges_union(tilemap->solids.objects_extent, box);
}

/* Makes room for the blocks of all its objects, so that making them solid cannot fail. */
static bool study_layer(dio_tilemap *tilemap, size_t layer, size_t *total)
{
    dio_layer_state *state = &tilemap->layers[layer];
    const dio_map_objects *objects = &tilemap->map->layers[layer].objects;
    size_t first = tilemap->solids.pieces.count, most = 0;
    state->first_shape = tilemap->solids.shapes.count;
    for (size_t i = 0; i < objects->count; i++) {
        const dio_map_tile *tile = dio_map_tile_of(tilemap->map, objects->items[i].gid);
        if (tile) most += tilemap->tiles[tile->index].piece_count + tile->shapes.count + 1;
        if (!study_shape(tilemap, &objects->items[i], tilemap->map)) return false;
    }
    most += tilemap->solids.pieces.count - first;
    if ((*total += most) > DIO_MAX_LAYER_CELLS || !DIO_RESERVE(state->blocks, most) ||
        !dio_box_tree_reserve(&state->block_tree, most))
        return false;
    offer_objects(&(search){tilemap, layer, note_extent, .data = tilemap}, true);
    return true;
}

bool dio_tilemap_study_solids(dio_tilemap *tilemap)
{
    const dio_map *map = tilemap->map;
    tilemap->block_reach = (dio_edges){0, 0, tilemap->grid.width, tilemap->grid.height};
    tilemap->solids.objects_extent = (dio_edges){INFINITY, INFINITY, -INFINITY, -INFINITY};
    if (!DIO_RESERVE(tilemap->solids.shapes, 1)) return false;
    for (size_t i = 0; i < map->tileset_count; i++) {
        const dio_tileset *set = map->tilesets[i];
        for (size_t id = 0; id < set->tile_count; id++)
            if (set->tiles[id].image >= 0 && !study_tile(tilemap, &set->tiles[id])) return false;
    }
    for (size_t layer = 0, total = 0; layer < map->layer_count; layer++)
        if (!study_layer(tilemap, layer, &total)) return false;
    return true;
}

void dio_tilemap_free_solids(dio_tilemap *tilemap)
{
    for (size_t i = 0; tilemap->layers && i < tilemap->map->layer_count; i++) {
        free(tilemap->layers[i].blocks.items);
        dio_box_tree_free(&tilemap->layers[i].block_tree);
    }
    free(tilemap->solids.shapes.items);
    free(tilemap->solids.pieces.items);
    free(tilemap->solids.occupancy.squares);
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
    tilemap->revision += tilemap->blocking != on;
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

void dio_tilemap_cell_blocks(const dio_tilemap *tilemap, size_t layer, int x, int y,
                             void (*visit)(void *data, const dio_block *block), void *data)
{
    uint32_t gid = tilemap->blocking ? dio_map_get(tilemap->map, layer, x, y) : 0;
    if (gid) offer_cell(&(search){tilemap, layer, visit, .data = data}, x, y, gid);
}

dio_block_kind dio_tilemap_cell_kind(const dio_tilemap *tilemap, int x, int y)
{
    dio_block_kind kind = DIO_BLOCK_NONE;
    for (size_t layer = 0; layer < tilemap->map->layer_count; layer++)
        dio_tilemap_cell_blocks(tilemap, layer, x, y, keep_strongest, &kind);
    return kind;
}

static void offer_listed(void *data, size_t index)
{
    const search *job = data;
    offer(job, &job->tilemap->layers[job->layer].blocks.items[index]);
}

static void search_layers(search job)
{
    const dio_tilemap *tilemap = job.tilemap;
    for (; tilemap->blocking && job.layer < tilemap->map->layer_count; job.layer++) {
        const dio_layer_state *state = &tilemap->layers[job.layer];
        if (state->merged.solid == DIO_NO) continue;
        dio_vec2 offset = tilemap->map->layers[job.layer].offset;
        dio_tilemap_each_cell(tilemap, job.layer, edges_of(*job.area, dio_vec2_scale(offset, -1)),
                              tilemap->block_reach, offer_cell, &job);
        dio_box_tree_search(&state->block_tree, edges_of(*job.area, (dio_vec2){0}), offer_listed,
                            &job);
    }
}

void dio_tilemap_blocks(const dio_tilemap *tilemap, dio_rect area,
                        void (*visit)(void *data, const dio_block *block), void *data)
{
    search_layers((search){tilemap, 0, visit, data, &area, false});
}

void dio_tilemap_sight_blocks(const dio_tilemap *tilemap, dio_rect area,
                              void (*visit)(void *data, const dio_block *block), void *data)
{
    search_layers((search){tilemap, 0, visit, data, &area, true});
}
