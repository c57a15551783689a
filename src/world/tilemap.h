/* How a tile map is stored: what drawing and blocking need to know of each tile and layer. */
#ifndef DIO_WORLD_TILEMAP_H
#define DIO_WORLD_TILEMAP_H

#include "assets/map_grid.h"
#include "base/array.h"
#include "world/box_tree.h"

#include <diorama/tilemap.h>

/* What a tile's or a layer's properties say. */
typedef enum dio_answer { DIO_UNSAID, DIO_NO, DIO_YES } dio_answer;

typedef struct dio_traits {
    dio_answer solid, one_way, stands, overhead, see_through;
    int slope; /* 1 rises to the right, -1 to the left */
} dio_traits;

/* Names are matched whatever their case and punctuation. */
dio_traits dio_traits_of(const dio_properties *properties);

typedef struct dio_tile_state {
    const dio_map_tile *shown; /* the frame of its animation */
    dio_rect box;              /* where it is drawn, from the top-left corner of its cell */
    bool tall;
    dio_traits traits;
} dio_tile_state;

typedef struct dio_layer_state {
    dio_traits traits; /* its own */
    dio_traits merged; /* with its groups' */
    bool shown;        /* with its groups */
    dio_blend blend;
    DIO_ARRAY(dio_block) blocks; /* of its objects, with room for them all */
    dio_box_tree block_tree;
} dio_layer_state;

struct dio_tilemap {
    dio_gfx *gfx;
    dio_map *map;
    dio_grid grid;
    dio_texture *textures;
    dio_tile_state *tiles; /* by index */
    dio_layer_state *layers;
    DIO_ARRAY(const dio_map_tile *) animated;
    dio_edges reach, block_reach; /* hold any tile, or its blocks, from the corner of its cell */
    bool blocking;
    uint64_t revision; /* grows whenever what is solid may have changed, other than by a cell */
};

static inline bool dio_is_hexagonal(const dio_map *map)
{
    return map->orientation == DIO_MAP_HEXAGONAL;
}

/* tilemap.c: works out again what the layers take from their groups. */
void dio_tilemap_merge_layers(dio_tilemap *tilemap);
/* Where a tile goes in a cell once its flags have turned it. */
dio_rect dio_tile_box(const dio_tilemap *tilemap, const dio_map_tile *tile, uint32_t gid);

/* tilemap_walk.c: visits, in the order of drawing, the tiles of the cells whose corner lets `reach`
 * touch `area`, and perhaps a few more. */
typedef void dio_cell_visitor(void *data, int x, int y, uint32_t gid);
void dio_tilemap_each_cell(const dio_tilemap *tilemap, size_t layer, dio_edges area,
                           dio_edges reach, dio_cell_visitor *visit, void *data);

/* tilemap_blocks.c */
void dio_tilemap_block_objects(dio_tilemap *tilemap, size_t layer);
/* Whether a cell has a solid tile that cannot be seen through. */
bool dio_tilemap_stops_sight(const dio_tilemap *tilemap, int x, int y);

#endif
