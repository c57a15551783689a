/* The grid of a world's light, and its walls as a tile map has them. A tile that fills its cell is
 * a wall of the grid. If anything else stops sight, the light gets it as a shape. */
#include "gfx/footprint.h"
#include "light/state.h"
#include "world/lighting.h"
#include "world/tilemap.h"

#include <stdlib.h>

/* After an edit, walls are read again a block at a time, and only where they are needed. */
enum { BLOCK = 16 };

typedef enum verdict { CLEAR, WALL, SHAPED } verdict;

/* What a tile is to sight, in the layer of one reading. */
typedef struct dio_tile_verdict {
    uint32_t reading;
    verdict is;
} dio_tile_verdict;

static int blocks_in(int cells)
{
    return (cells + BLOCK - 1) / BLOCK;
}

static const dio_tilemap *tilemap_of(const dio_lit_map *map)
{
    const dio_tilemap *tilemap = dio_node_tilemap(map->world, map->tilemap);
    return tilemap && tilemap->map->tile_count == map->tile_count ? tilemap : NULL;
}

const dio_map *dio_lit_map_skewed(const dio_lit_map *map)
{
    return map->is_skewed && tilemap_of(map) ? tilemap_of(map)->map : NULL;
}

static bool stops_sight(const dio_block *block)
{
    return block->kind > DIO_BLOCK_ONE_WAY && !block->see_through;
}

/* The relief of a solid tile with no shapes whose picture is of something thinner than its cell. */
static const dio_relief *thin_relief(const dio_tilemap *tilemap, const dio_block *block)
{
    const dio_map_tile *tile = dio_map_tile_of(tilemap->map, block->gid);
    if (!block->whole_cell || block->object || !tile ||
        block->gid & (DIO_GID_FLIP_Y | DIO_GID_DIAGONAL) ||
        dio_tile_stance(tilemap, block->layer, tile) != DIO_STANCE_STANDING)
        return NULL;
    const dio_tile_relief *relief = dio_tile_relief_of(tilemap, tile);
    return relief && relief->is_thin ? &relief->in_cell : NULL;
}

typedef struct trial {
    const dio_tilemap *tilemap;
    dio_rect cell;
    float area; /* of its shapes, as a share of the cell's; infinite if they reach out of it */
    bool is_found;
} trial;

static void weigh_block(void *data, const dio_block *block)
{
    trial *it = data;
    if (!stops_sight(block)) return;
    it->is_found = true;
    if (thin_relief(it->tilemap, block)) return;
    float twice = 0;
    for (size_t i = 2; i < block->point_count; i++)
        twice += dio_vec2_cross(dio_vec2_sub(block->points[i - 1], block->points[0]),
                                dio_vec2_sub(block->points[i], block->points[0]));
    bool has_squares = it->tilemap->map->orientation == DIO_MAP_ORTHOGONAL;
    it->area +=
        block->whole_cell ? 1 : fabsf(twice) / (it->cell.w * it->cell.h * (has_squares ? 2.0F : 1));
    dio_rect all = dio_rect_union(it->cell, block->box);
    if (all.w > it->cell.w * 1.15F || all.h > it->cell.h * 1.15F) it->area = INFINITY;
}

static verdict judge(const dio_tilemap *tilemap, size_t layer, int x, int y)
{
    trial it = {tilemap, dio_map_cell_rect(tilemap->map, x, y), 0, false};
    it.cell.x += tilemap->map->layers[layer].offset.x;
    it.cell.y += tilemap->map->layers[layer].offset.y;
    dio_tilemap_cell_blocks(tilemap, layer, x, y, weigh_block, &it);
    return !it.is_found ? CLEAR : it.area > 0.9F && it.area < INFINITY ? WALL : SHAPED;
}

/* Verdicts are kept for one layer at a time. */
static verdict verdict_at(dio_lit_map *map, const dio_tilemap *tilemap, size_t layer, int x, int y)
{
    const dio_map_tile *tile =
        dio_map_tile_of(tilemap->map, dio_map_get(tilemap->map, layer, x, y));
    if (!tile) return CLEAR;
    if (map->judged_layer != layer) map->readings++;
    map->judged_layer = layer;
    dio_tile_verdict *known = &map->verdicts[tile->index];
    if (known->reading != map->readings)
        *known = (dio_tile_verdict){map->readings, judge(tilemap, layer, x, y)};
    return known->is;
}

/* A door's byte is 0 if there is none. Otherwise its lowest bit says whether it is shut, and the
 * rest which tiles it was set over. */
static uint8_t door_for(const dio_map *data, int x, int y, bool is_shut)
{
    uint32_t tiles = 0;
    for (size_t layer = 0; layer < data->layer_count; layer++)
        tiles = tiles * 31 + dio_map_get(data, layer, x, y);
    return (uint8_t)((tiles % 127 + 1) * 2 + is_shut);
}

static uint8_t *door_byte(const dio_lit_map *map, int x, int y)
{
    dio_cell_box box = map->cells;
    if (!map->doors || x < box.left || y < box.top || x >= box.right || y >= box.bottom)
        return NULL;
    return map->doors + (size_t)(y - box.top) * (box.right - box.left) + (x - box.left);
}

static dio_answer is_shut(const dio_lit_map *map, const dio_map *data, int x, int y)
{
    uint8_t *door = door_byte(map, x, y);
    if (door && *door && *door != door_for(data, x, y, *door & 1)) *door = 0;
    return !door || !*door ? DIO_UNSAID : *door & 1 ? DIO_YES : DIO_NO;
}

static void add_points(const dio_lit_map *map, const dio_vec2 *points, size_t count)
{
    dio_vec2 places[2 * DIO_FOOTPRINT_KNOTS];
    for (size_t i = 0; i < count; i++) places[i] = dio_unproject(&map->in_map, points[i]);
    dio_light_add_shape(map->light, places, count);
}

static void add_footprint(const dio_lit_map *map, const dio_block *block,
                          const dio_footprint *footprint)
{
    const dio_tilemap *tilemap = tilemap_of(map);
    const dio_map_tile *tile = dio_map_tile_of(tilemap->map, block->gid);
    dio_rect box = tilemap->tiles[tile->index].box;
    dio_vec2 points[2 * DIO_FOOTPRINT_KNOTS] = {0};
    for (int i = 0, count = footprint->count; i < count; i++) {
        dio_footprint_knot knot = footprint->knots[i];
        /* A picture's outermost columns count from their middles, so neighbours would leave a gap.
         */
        float x = (knot.x + (i == 0 ? -1.0F : i == count - 1 ? 1.0F : 0)) / tile->source.w;
        x = block->box.x + box.x + (block->gid & DIO_GID_FLIP_X ? 1 - x : x) * box.w;
        points[i] =
            (dio_vec2){x, block->box.y + box.y + (knot.front + 0.5F) / tile->source.h * box.h};
        points[2 * count - 1 - i] =
            (dio_vec2){x, block->box.y + box.y + (knot.back - 1) / tile->source.h * box.h};
    }
    add_points(map, points, 2 * (size_t)footprint->count);
}

static void add_block(void *data, const dio_block *block)
{
    dio_lit_map *map = data;
    const dio_tilemap *tilemap = tilemap_of(map);
    if (!stops_sight(block)) return;
    if (!block->object &&
        (is_shut(map, tilemap->map, block->x, block->y) ||
         (!map->is_skewed && verdict_at(map, tilemap, block->layer, block->x, block->y) == WALL)))
        return;
    const dio_relief *thin = thin_relief(tilemap, block);
    if (thin) {
        add_footprint(map, block, &thin->footprint);
        add_footprint(map, block, &thin->rear);
    } else {
        add_points(map, block->points, block->point_count);
    }
}

static void add_shut_cell(const dio_lit_map *map, const dio_map *data, int x, int y)
{
    dio_rect cell = dio_map_cell_rect(data, x, y);
    float side = dio_is_hexagonal(data) ? (float)data->hexagon_side : 0;
    float share = (1 - side / (data->stagger_x ? cell.w : cell.h)) / 2;
    dio_vec2 points[] = {{0.5F, 0}, {1, share},     {1, 1 - share},
                         {0.5F, 1}, {0, 1 - share}, {0, share}};
    for (dio_vec2 *it = points; it < points + DIO_COUNT(points); it++) {
        dio_vec2 in_cell = data->stagger_x ? (dio_vec2){it->y, it->x} : *it;
        *it = (dio_vec2){cell.x + in_cell.x * cell.w, cell.y + in_cell.y * cell.h};
    }
    add_points(map, points, DIO_COUNT(points));
}

/* Round an area, once a function has taken its corners elsewhere. */
static dio_rect box_round(const dio_projection *projection, dio_rect area, bool projects)
{
    dio_rect all = {0};
    for (int i = 0; i < 4; i++) {
        dio_vec2 corner = {area.x + (i & 1 ? area.w : 0), area.y + (i & 2 ? area.h : 0)};
        corner = projects ? dio_project(projection, corner, 0) : dio_unproject(projection, corner);
        dio_rect point = {corner.x, corner.y, 0, 0};
        all = i ? dio_rect_union(all, point) : point;
    }
    return all;
}

static void list_shapes(void *data, dio_light *light, dio_rect area)
{
    (void)light;
    dio_lit_map *map = data;
    const dio_tilemap *tilemap = tilemap_of(map);
    if (!tilemap) return;
    dio_lit_map_follow(map, area);
    dio_rect pixels = box_round(&map->in_map, area, true);
    dio_tilemap_sight_blocks(tilemap, pixels, add_block, map);
    if (!map->is_skewed || !map->doors) return;
    dio_cell_box box;
    dio_map_cell_at(tilemap->map, (dio_vec2){pixels.x, pixels.y}, &box.left, &box.top);
    dio_map_cell_at(tilemap->map, (dio_vec2){pixels.x + pixels.w, pixels.y + pixels.h}, &box.right,
                    &box.bottom);
    for (int y = box.top - 1; y <= box.bottom + 1; y++)
        for (int x = box.left - 1; x <= box.right + 1; x++)
            if (is_shut(map, tilemap->map, x, y) == DIO_YES) add_shut_cell(map, tilemap->map, x, y);
}

void dio_lit_map_use_shapes(dio_lit_map *map)
{
    map->has_shapes = dio_light_set_shapes(map->light, list_shapes, map, NULL);
}

static void read_block(dio_lit_map *map, const dio_tilemap *tilemap, int left, int top)
{
    int columns = DIO_MIN(BLOCK, map->columns - left), rows = DIO_MIN(BLOCK, map->rows - top);
    int first_x = map->cells.left + left, first_y = map->cells.top + top;
    bool walls[BLOCK][BLOCK] = {0};
    for (size_t layer = 0; layer < tilemap->map->layer_count; layer++) {
        for (int i = 0; tilemap->map->layers[layer].cells && i < columns * rows; i++) {
            verdict found =
                verdict_at(map, tilemap, layer, first_x + i % columns, first_y + i / columns);
            walls[i / columns][i % columns] |= found == WALL;
            if (found == SHAPED && !map->has_shapes) dio_lit_map_use_shapes(map);
        }
    }
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++) {
            dio_answer door = is_shut(map, tilemap->map, first_x + x, first_y + y);
            bool wall = door ? door == DIO_YES : walls[y][x];
            if (wall !=
                (map->light->cells[dio_cell_index(map->light, left + x, top + y)] & CELL_WALL))
                dio_light_set_wall(map->light, left + x, top + y, wall);
        }
    }
}

static bool has_opaque_objects(const dio_tilemap *tilemap)
{
    for (size_t layer = 0; layer < tilemap->map->layer_count; layer++)
        for (size_t i = 0; i < tilemap->layers[layer].blocks.count; i++)
            if (stops_sight(&tilemap->layers[layer].blocks.items[i])) return true;
    return false;
}

static void notice_changes(dio_lit_map *map, const dio_tilemap *tilemap)
{
    uint64_t revision = tilemap->revision * 2 + tilemap->blocking;
    if (revision == map->revision && tilemap->map->edits == map->edits) return;
    bool has_objects = false;
    if (revision != map->revision) {
        map->readings++;
        has_objects = has_opaque_objects(tilemap);
    }
    map->revision = revision;
    map->edits = tilemap->map->edits;
    map->version++;
    if (map->has_shapes || map->is_skewed || has_objects) dio_lit_map_use_shapes(map);
}

void dio_lit_map_follow(dio_lit_map *map, dio_rect area)
{
    const dio_tilemap *tilemap = tilemap_of(map);
    if (!tilemap) return;
    dio_map_place place = dio_node_map_place(map->world, map->tilemap);
    dio_projection in_map = map->in_map;
    map->grid = dio_projection_sound(
        &(dio_projection){in_map.kind,
                          {in_map.tile.x * place.scale.x, in_map.tile.y * place.scale.y},
                          {place.origin.x + in_map.origin.x * place.scale.x,
                           place.origin.y + in_map.origin.y * place.scale.y}});
    notice_changes(map, tilemap);

    if (map->is_skewed || !map->block_versions) return;
    dio_irect box = dio_cells_touched(map->light, area);
    for (int y = box.top / BLOCK; y < blocks_in(box.bottom); y++) {
        for (int x = box.left / BLOCK; x < blocks_in(box.right); x++) {
            uint64_t *version = &map->block_versions[y * blocks_in(map->columns) + x];
            if (*version != map->version) read_block(map, tilemap, x * BLOCK, y * BLOCK);
            *version = map->version;
        }
    }
}

bool dio_lit_map_set_wall(dio_lit_map *map, int x, int y, bool wall)
{
    const dio_tilemap *tilemap = tilemap_of(map);
    if (!tilemap) return dio_light_set_wall(map->light, x, y, wall);
    dio_cell_box box = map->cells;
    if (x < 0 || y < 0 || x >= box.right - box.left || y >= box.bottom - box.top) return false;
    if (!map->doors)
        map->doors = calloc((size_t)(box.right - box.left), (size_t)(box.bottom - box.top));
    uint8_t *door = door_byte(map, box.left + x, box.top + y), was = door ? *door : 0;
    if (!door) return false;
    *door = door_for(tilemap->map, box.left + x, box.top + y, wall);
    if (map->has_shapes && *door != was) dio_lit_map_use_shapes(map);
    return map->is_skewed || *door == was || dio_light_set_wall(map->light, x, y, wall);
}

static bool lay_over(dio_lit_map *map, const dio_tilemap *tilemap, bool is_side_view)
{
    const dio_map *data = tilemap->map;
    map->cells = dio_map_cells(data);
    map->is_skewed = data->orientation == DIO_MAP_STAGGERED || dio_is_hexagonal(data);
    map->columns = map->cells.right - map->cells.left;
    map->rows = map->cells.bottom - map->cells.top;
    dio_rect first = dio_map_cell_rect(data, map->cells.left, map->cells.top);
    bool has_diamonds =
        data->orientation == DIO_MAP_ISOMETRIC || data->orientation == DIO_MAP_STAGGERED;
    map->in_map = (dio_projection){has_diamonds   ? DIO_ISOMETRIC
                                   : is_side_view ? DIO_SIDE_VIEW
                                                  : DIO_TOP_DOWN,
                                   {first.w, first.h},
                                   {first.x + (has_diamonds ? first.w / 2 : 0), first.y}};
    if (map->is_skewed) {
        dio_rect all = box_round(&map->in_map, dio_map_extent(data, map->cells), false);
        dio_vec2 corner = {floorf(all.x), floorf(all.y)};
        map->in_map.origin = dio_project(&map->in_map, corner, 0);
        map->columns = (int)ceilf(all.x + all.w - corner.x);
        map->rows = (int)ceilf(all.y + all.h - corner.y);
    }
    map->revision = UINT64_MAX;
    map->tile_count = data->tile_count;
    map->verdicts = calloc(data->tile_count + 1, sizeof *map->verdicts);
    map->block_versions =
        calloc((size_t)blocks_in(map->columns) * blocks_in(map->rows) + 1, sizeof(uint64_t));
    return map->verdicts && map->block_versions;
}

static void carry_over(const dio_lit_map *map, const dio_lit_map *old)
{
    if (!old || !old->light || old->tilemap.id != map->tilemap.id ||
        old->grid.kind != map->grid.kind)
        return;
    size_t size;
    void *seen = dio_light_save_seen(old->light, &size, NULL);
    if (seen) dio_light_load_seen(map->light, seen, size, NULL); /* it refuses another size */
    free(seen);
}

static bool light_up(dio_lit_map *map, const dio_lighting_desc *desc, dio_error *err)
{
    const dio_tilemap *tilemap = dio_node_tilemap(map->world, desc->tilemap);
    if (desc->tilemap.id && !tilemap) return dio_fail(err, NULL, 0, "the node is not a <tilemap>");
    if ((unsigned)desc->grid.kind > DIO_SIDE_VIEW)
        return dio_fail(err, NULL, 0, "%d is not a dio_projection_kind", desc->grid.kind);
    map->tilemap = desc->tilemap;
    map->grid = dio_projection_sound(&desc->grid);
    map->wall_height = desc->has_wall_height ? fmaxf(desc->wall_height, 0) : -1;
    map->columns = desc->cells.columns;
    map->rows = desc->cells.rows;
    if (tilemap && !lay_over(map, tilemap, desc->grid.kind == DIO_SIDE_VIEW))
        return dio_fail(err, NULL, 0, "out of memory for light");
    map->light = dio_light_create(
        &(dio_light_desc){map->columns, map->rows, tilemap ? NULL : desc->cells.walls}, err);
    if (!map->light) return false;
    dio_lit_map_follow(map, (dio_rect){0, 0, (float)map->columns, (float)map->rows});
    map->light->projection = map->grid;
    map->light->spares_glows = true;
    return true;
}

dio_lit_map *dio_lit_map_create(const dio_world *world, const dio_lighting_desc *desc,
                                const dio_lit_map *old, dio_error *err)
{
    dio_lit_map *map = calloc(1, sizeof *map);
    if (!map) {
        dio_fail(err, NULL, 0, "out of memory for light");
        return NULL;
    }
    map->world = world;
    if (desc && !light_up(map, desc, err)) {
        dio_lit_map_destroy(map);
        return NULL;
    }
    if (desc) carry_over(map, old);
    return map;
}

void dio_lit_map_destroy(dio_lit_map *map)
{
    dio_light_destroy(map->light);
    free(map->block_versions);
    free(map->doors);
    free(map->verdicts);
    free(map);
}
