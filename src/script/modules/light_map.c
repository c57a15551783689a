/* The grid that $.light works on: the game's own, or that of a tile map. */
#include "script/modules/light.h"

#include "gfx/state.h"
#include "world/tilemap.h"

/* After an edit, walls are read again a block at a time, and only where they are needed. */
enum { BLOCK = 16 };

bool dio_lighting_set_grid(dio_lighting *lighting, const dio_light_desc *desc, dio_projection grid,
                           dio_error *err)
{
    dio_light *light = dio_light_create(desc, err);
    if (!light) return false;
    dio_light_destroy(lighting->light);
    lighting->light = light;
    lighting->grid = light->projection = grid;
    lighting->tilemap = (dio_node){0};
    lighting->first_x = lighting->first_y = 0;
    lighting->marks.count = 0;
    lighting->drawn_ticks = lighting->script->ticks;
    dio_light_set_look(light, &lighting->look);
    return true;
}

static int blocks_in(int cells)
{
    return (cells + BLOCK - 1) / BLOCK;
}

static bool list_offsets(dio_lighting *lighting, const dio_tilemap *tilemap)
{
    lighting->offsets.count = 0;
    for (size_t i = 0; i < tilemap->map->tileset_count; i++) {
        const dio_tileset *set = tilemap->map->tilesets[i];
        int last = -1;
        for (size_t id = 0; (set->offset.x != 0 || set->offset.y != 0) && id < set->tile_count;
             id++) {
            int image = set->tiles[id].image;
            if (image < 0 || image == last) continue;
            last = image;
            if (!DIO_PUSH(lighting->offsets,
                          (dio_tile_offset){tilemap->textures[image], set->offset}))
                return false;
        }
    }
    return true;
}

bool dio_lighting_set_tilemap(dio_lighting *lighting, dio_node node, bool side_view, dio_error *err)
{
    const dio_tilemap *tilemap = dio_node_tilemap(lighting->script->world, node);
    if (!tilemap) return dio_fail(err, NULL, 0, "the node is not a <tilemap>");
    const dio_map *map = tilemap->map;
    if (map->orientation != DIO_MAP_ORTHOGONAL && map->orientation != DIO_MAP_ISOMETRIC)
        return dio_fail(err, NULL, 0, "a staggered or hexagonal map cannot be lit");
    dio_cell_box box = dio_map_cells(map);
    dio_light_desc desc = {box.right - box.left, box.bottom - box.top, NULL};
    dio_projection grid = {map->orientation == DIO_MAP_ISOMETRIC ? DIO_ISOMETRIC
                           : side_view                           ? DIO_SIDE_VIEW
                                                                 : DIO_TOP_DOWN,
                           .tile = {(float)map->cell_width, (float)map->cell_height}};
    if (!dio_lighting_set_grid(lighting, &desc, grid, err)) return false;
    size_t blocks = (size_t)blocks_in(desc.columns) * blocks_in(desc.rows);
    if (!DIO_RESERVE(lighting->block_edits, blocks) || !list_offsets(lighting, tilemap))
        return dio_fail(err, NULL, 0, "out of memory");
    for (size_t i = 0; i < blocks; i++) lighting->block_edits.items[i] = map->edits - 1;
    lighting->tilemap = node;
    lighting->first_x = box.left;
    lighting->first_y = box.top;
    dio_lighting_follow(lighting, (dio_rect){0, 0, (float)desc.columns, (float)desc.rows});
    lighting->light->projection = lighting->grid;
    return true;
}

static void read_block(const dio_lighting *lighting, const dio_tilemap *tilemap, int left, int top)
{
    dio_light *light = lighting->light;
    for (int y = top; y < DIO_MIN(top + BLOCK, light->rows); y++) {
        for (int x = left; x < DIO_MIN(left + BLOCK, light->columns); x++) {
            bool wall =
                dio_tilemap_stops_sight(tilemap, x + lighting->first_x, y + lighting->first_y);
            if (wall != (light->cells[dio_cell_index(light, x, y)] & CELL_WALL))
                dio_light_set_wall(light, x, y, wall);
        }
    }
}

void dio_lighting_follow(dio_lighting *lighting, dio_rect area)
{
    const dio_tilemap *tilemap = dio_node_tilemap(lighting->script->world, lighting->tilemap);
    if (!tilemap) return;
    dio_map_place place = dio_node_map_place(lighting->script->world, lighting->tilemap);
    dio_rect first = dio_map_cell_rect(tilemap->map, lighting->first_x, lighting->first_y);
    if (lighting->grid.kind == DIO_ISOMETRIC) first.x += first.w / 2;
    dio_projection grid = {
        lighting->grid.kind,
        {first.w * place.scale.x, first.h * place.scale.y},
        {place.origin.x + first.x * place.scale.x, place.origin.y + first.y * place.scale.y}};
    lighting->grid = dio_projection_sound(&grid);

    dio_irect box = dio_cells_touched(lighting->light, area);
    for (int y = box.top / BLOCK; y < blocks_in(box.bottom); y++) {
        for (int x = box.left / BLOCK; x < blocks_in(box.right); x++) {
            uint64_t *edits =
                &lighting->block_edits.items[y * blocks_in(lighting->light->columns) + x];
            if (*edits != tilemap->map->edits) read_block(lighting, tilemap, x * BLOCK, y * BLOCK);
            *edits = tilemap->map->edits;
        }
    }
}

bool dio_lighting_tile_cell(const dio_lighting *lighting, const dio_drawn *drawn, dio_vec2 *cell)
{
    const dio_tilemap *tilemap = dio_node_tilemap(lighting->script->world, lighting->tilemap);
    const dio_projection *p = &lighting->light->projection;
    if (!tilemap) return false;
    /* A tile's bottom left corner is that of its cell, moved by its tileset's offset. */
    dio_vec2 centre = {drawn->box.x + p->tile.x / 2, drawn->box.y + drawn->box.h - p->tile.y / 2};
    for (size_t i = 0; i < lighting->offsets.count; i++) {
        const dio_tile_offset *moved = &lighting->offsets.items[i];
        if (dio_texture_surface(lighting->script->gfx, moved->texture) != drawn->batch->surface)
            continue;
        centre.x -= moved->offset.x * p->tile.x / (float)tilemap->map->cell_width;
        centre.y -= moved->offset.y * p->tile.y / (float)tilemap->map->cell_height;
        break;
    }
    dio_vec2 place = dio_unproject(p, centre);
    *cell = (dio_vec2){floorf(place.x), floorf(place.y)};
    dio_vec2 exact = dio_project_sound(p, (dio_vec2){cell->x + 0.5F, cell->y + 0.5F}, 0);
    const float rounding = 1.5F;
    return fabsf(exact.x - centre.x) < rounding && fabsf(exact.y - centre.y) < rounding;
}

float dio_lighting_headroom(const dio_lighting *lighting, const dio_drawn *drawn, dio_vec2 cell)
{
    const dio_tilemap *tilemap = dio_node_tilemap(lighting->script->world, lighting->tilemap);
    const dio_quad *quad = drawn->quad;
    if (!tilemap || !quad || drawn->id != lighting->tilemap.id) return 0;
    for (size_t layer = 0; layer < tilemap->map->layer_count; layer++) {
        uint32_t gid = dio_map_get(tilemap->map, layer, (int)cell.x + lighting->first_x,
                                   (int)cell.y + lighting->first_y);
        if (!gid) continue;
        const dio_map_tile *tile = tilemap->tiles[dio_map_tile_of(tilemap->map, gid)->index].shown;
        if (tile->source.x == DIO_MIN(quad->u0, quad->u1) && tile->source.y == quad->v0 &&
            dio_texture_surface(lighting->script->gfx, tilemap->textures[tile->image]) ==
                drawn->batch->surface)
            return tile->headroom;
    }
    return 0;
}
