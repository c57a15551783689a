/* How a tile map is stored: what drawing and blocking need to know of each tile and layer. */
#ifndef DIO_WORLD_TILEMAP_H
#define DIO_WORLD_TILEMAP_H

#include "assets/map_grid.h"
#include "base/array.h"
#include "gfx/cells.h"
#include "gfx/relief.h"
#include "world/box_tree.h"
#include "world/outline.h"

#include <diorama/tilemap.h>

/* What a tile's or a layer's properties say. */
typedef enum dio_answer { DIO_UNSAID, DIO_NO, DIO_YES } dio_answer;

typedef struct dio_traits {
    dio_answer solid, one_way, stands, overhead, see_through;
    int slope; /* 1 rises to the right, -1 to the left */
    float elevation;
} dio_traits;

/* Names are matched whatever their case and punctuation. */
dio_traits dio_traits_of(const dio_properties *properties);

/* An object, or a collision shape of a tile. */
typedef struct dio_solid_shape {
    dio_traits traits;
    size_t first_piece, piece_count;
    bool level; /* it is a level line, which is one-way */
} dio_solid_shape;

/* A full square is a cell's, and holds only tiles that fill it. */
enum { DIO_SQUARE_UNKNOWN, DIO_SQUARE_EMPTY, DIO_SQUARE_FULL, DIO_SQUARE_MIXED };

/* Square (x, y) starts at (first + (x, y)) * side in the map. See occupancy.c. */
typedef struct dio_occupancy {
    uint8_t *squares;
    int columns, rows;
    dio_point first, side;
    dio_edges extent;
    uint64_t revision, edits; /* of the tile map, when it was brought up to date */
} dio_occupancy;

/* Where a tile stands, in its texels. */
typedef struct dio_tile_relief {
    dio_relief alone, in_cell; /* as an object, and as a tile of a layer */
    float lowest;              /* of the second's footprint; and these describe it too: */
    bool is_level, keeps_to_cell, is_thin;
    bool is_upright; /* it stands, though it does not rise above its cell */
} dio_tile_relief;

typedef struct dio_tile_state {
    const dio_map_tile *shown; /* the frame of its animation */
    dio_rect box;              /* where it is drawn, from the top-left corner of its cell */
    bool tall, is_opaque;
    dio_traits traits;
    size_t first_shape, piece_count; /* in the tile map's solids */

    dio_tile_relief *relief; /* NULL until it is needed */
} dio_tile_state;

typedef struct dio_layer_state {
    dio_traits traits; /* its own */
    dio_traits merged; /* with its groups' */
    bool shown;        /* with its groups */
    bool is_floor;     /* of tall blocks, which are flat unless something says otherwise */
    dio_blend blend;
    DIO_ARRAY(dio_block) blocks; /* of its objects, with room for them all */
    dio_box_tree block_tree;
    size_t first_shape; /* of its objects, in the tile map's solids */
} dio_layer_state;

/* A part of a layer, drawn small. See tilemap_pages.c. */
typedef struct dio_map_page {
    dio_texture texture;
    size_t layer;
    double scale;
    dio_point corner;      /* in the layer's pixels times that */
    dio_edges box;         /* in the layer's pixels */
    dio_edges spoilt;      /* the texels to draw again; zero if none */
    uint64_t edits, frame; /* when it was last used */
    bool in_view, is_animated, has_standing;
} dio_map_page;

/* What a gid shows now, if it can be drawn as part of a row. If not, `image` is -1. */
typedef struct dio_cell_picture {
    uint32_t source; /* as in dio_cells */
    int image;
} dio_cell_picture;

struct dio_tilemap {
    dio_gfx *gfx;
    dio_map *map;
    dio_grid grid;
    dio_texture *textures, *normals; /* for each image; the second may be NULL */
    dio_tile_state *tiles;           /* by index */
    dio_cell_picture *pictures;      /* by gid, and one more that stands for all later gids */
    size_t picture_count;
    dio_layer_state *layers;
    DIO_ARRAY(const dio_map_tile *) animated;
    DIO_ARRAY(dio_map_page) pages;
    dio_edges reach, block_reach; /* hold any tile, or its blocks, from the corner of its cell */
    struct {
        DIO_ARRAY(dio_solid_shape) shapes;
        dio_convex_array pieces;
        dio_edges objects_extent; /* solid or not */
        dio_occupancy occupancy;
    } solids;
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

/* tilemap_relief.c. NULL if memory ran out. */
const dio_tile_relief *dio_tile_relief_of(const dio_tilemap *tilemap, const dio_map_tile *tile);

/* tilemap_pages.c. Brings the pages under an area up to date, and marks them as in view. False if
 * the cells must be drawn one by one. */
bool dio_tilemap_ready_pages(dio_tilemap *tilemap, size_t layer, dio_edges area, double scale,
                             bool only_flat);
void dio_tilemap_free_pages(dio_tilemap *tilemap);

/* tilemap_walk.c. Which of a layer's tiles may be visited as pages, each of which is a picture. */
typedef enum dio_paging { DIO_PAGE_NONE, DIO_PAGE_FLAT, DIO_PAGE_ALL } dio_paging;
void dio_tilemap_walk_pages(dio_tilemap *tilemap, size_t layer, const dio_map_view *view,
                            dio_paging paging,
                            void (*visit)(void *data, const dio_map_piece *piece), void *data);
/* Draws the tiles that touch what is spoilt into the open target, and notes their kinds. */
void dio_tilemap_paint_page(const dio_tilemap *tilemap, dio_map_page *page);
dio_stance dio_tile_stance(const dio_tilemap *tilemap, size_t layer, const dio_map_tile *tile);

/* tilemap_cells.c. Visits, in the order of drawing, the tiles of the cells whose corner lets
 * `reach` touch `area`, and perhaps a few more. */
typedef void dio_cell_visitor(void *data, int x, int y, uint32_t gid);
void dio_tilemap_each_cell(const dio_tilemap *tilemap, size_t layer, dio_edges area,
                           dio_edges reach, dio_cell_visitor *visit, void *data);
/* Those cells, in any map but an isometric one. */
dio_cell_box dio_tilemap_cells_near(const dio_tilemap *tilemap, size_t layer, dio_edges area,
                                    dio_edges reach);

/* tilemap_rows.c. The first needs the tiles' boxes and pixels, and is false if memory ran out. */
bool dio_tilemap_study_pictures(dio_tilemap *tilemap);
void dio_tilemap_note_picture(dio_tilemap *tilemap, const dio_map_tile *tile);
typedef struct dio_cell_run {
    int x, y, count, image;
    const uint32_t *sources;
} dio_cell_run;
typedef struct dio_row_visitor {
    void (*run)(void *data, const dio_cell_run *run);
    dio_cell_visitor *cell; /* for each that can be in no run */
    void *data;
} dio_row_visitor;
/* Like dio_tilemap_each_cell, for an orthogonal map that is drawn rightward. */
void dio_tilemap_each_run(const dio_tilemap *tilemap, size_t layer, dio_edges area,
                          const dio_row_visitor *visitor);

/* occupancy.c. Holds all that is solid, or could be made so without a new cell. */
dio_edges dio_tilemap_solid_extent(const dio_tilemap *tilemap);
/* Visits the areas in which blocks may have changed since the map had that many edits. False if
 * they are too many to know. */
bool dio_tilemap_edits_since(const dio_tilemap *tilemap, uint64_t edits,
                             void (*visit)(void *data, dio_edges area), void *data);
void dio_occupancy_update(dio_tilemap *tilemap);
/* Works out an unknown square. */
int dio_occupancy_survey(const dio_tilemap *tilemap, int x, int y);

static inline const dio_occupancy *dio_occupancy_of(dio_tilemap *tilemap)
{
    const dio_occupancy *it = &tilemap->solids.occupancy;
    if (it->revision != tilemap->revision || it->edits != tilemap->map->edits)
        dio_occupancy_update(tilemap);
    return it;
}

/* tilemap_blocks.c. The first needs the tiles' boxes, and is false if memory ran out. */
bool dio_tilemap_study_solids(dio_tilemap *tilemap);
void dio_tilemap_free_solids(dio_tilemap *tilemap);
void dio_tilemap_block_objects(dio_tilemap *tilemap, size_t layer);
/* The blocks of one cell's tile. */
void dio_tilemap_cell_blocks(const dio_tilemap *tilemap, size_t layer, int x, int y,
                             void (*visit)(void *data, const dio_block *block), void *data);
/* As dio_tilemap_blocks, but it may leave out what is see-through. */
void dio_tilemap_sight_blocks(const dio_tilemap *tilemap, dio_rect area,
                              void (*visit)(void *data, const dio_block *block), void *data);

#endif
