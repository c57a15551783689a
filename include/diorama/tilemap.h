/* world: a map with its textures: drawing it, showing it in a node, and asking what is solid. */
#ifndef DIORAMA_TILEMAP_H
#define DIORAMA_TILEMAP_H

#include <diorama/map.h>
#include <diorama/node.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dio_tilemap dio_tilemap;

/* Takes the map over, even if it fails. The renderer must outlive it. NULL on failure. */
dio_tilemap *dio_tilemap_create(dio_gfx *gfx, dio_map *map, dio_error *err);
void dio_tilemap_destroy(dio_tilemap *tilemap);
/* Loads the normal maps that tiles and tilesets name in a file property, `normals`. */
bool dio_tilemap_load_normals(dio_tilemap *tilemap, const dio_source *source, dio_error *err);
/* Changes to its cells show at once. */
dio_map *dio_tilemap_map(const dio_tilemap *tilemap);
/* It grows with every change to its cells, to what is solid, and to which layers show. */
uint64_t dio_tilemap_changes(const dio_tilemap *tilemap);

/* One tile, for a node to show while the tile map lasts. Zero if there is no such tile. */
dio_picture dio_tilemap_picture(const dio_tilemap *tilemap, uint32_t gid);

/* Sets the frames of animated tiles. In a node, the world does this. */
void dio_tilemap_set_time(dio_tilemap *tilemap, double seconds);
/* A hidden group hides all that is in it. Hidden layers still block. */
void dio_tilemap_show_layer(dio_tilemap *tilemap, size_t layer, bool shown);

typedef struct dio_map_view {
    dio_point origin; /* where the map's point (0, 0) is in the frame */
    dio_vec2 scale;   /* zero: 1 */
    dio_vec2 size;    /* of the frame. Nothing outside it costs time. */
    bool as_export;   /* as Tiled exports it: with no parallax, and scaled tiles not rounded */
    /* For each sprite: */
    dio_color tint;
    float z;
    uint32_t id;
    dio_paint paint;
} dio_map_view;

/* Draws every layer that is shown into the open frame or target. */
void dio_tilemap_draw(dio_tilemap *tilemap, const dio_map_view *view);

/* How a piece sorts against actors. docs/maps.md says how that is decided. */
typedef enum dio_stance {
    DIO_STANCE_FLAT,     /* under them all */
    DIO_STANCE_STANDING, /* in front of those whose feet are above its own */
    DIO_STANCE_OVERHEAD, /* over them all */
} dio_stance;

/* A tile, a tile object, or one copy of an image layer's picture. */
typedef struct dio_map_piece {
    dio_sprite sprite;            /* in the frame */
    uint32_t gid;                 /* 0 for a picture */
    int x, y;                     /* a tile's cell */
    const dio_map_object *object; /* or NULL */
    dio_stance stance;
    dio_vec2 foot; /* where it stands, in the frame */
} dio_map_piece;

/* Visits what a layer has in view, in the order of drawing; nothing if it is hidden. */
void dio_tilemap_walk(dio_tilemap *tilemap, size_t layer, const dio_map_view *view,
                      void (*visit)(void *data, const dio_map_piece *piece), void *data);

/* Makes a node show a tile map, which it takes over, even if it fails. The node's size is the
 * map's extent at this moment. It can be moved, scaled and tinted, but not turned or mirrored. */
bool dio_node_set_tilemap(dio_world *world, dio_node node, dio_tilemap *tilemap);
/* Takes it back from the node, which then shows nothing. NULL if it showed none. */
dio_tilemap *dio_node_take_tilemap(dio_world *world, dio_node node);
/* NULL if it shows none. */
dio_tilemap *dio_node_tilemap(const dio_world *world, dio_node node);
/* The nodes that show one, oldest first. */
dio_nodes dio_world_tilemaps(dio_world *world);

/* A point of the map is at origin + point * scale in the world. */
typedef struct dio_map_place {
    dio_point origin, scale;
} dio_map_place;

dio_map_place dio_node_map_place(const dio_world *world, dio_node node);

/* What stops things. docs/maps.md lists the properties that say so. */
typedef enum dio_block_kind {
    DIO_BLOCK_NONE,
    DIO_BLOCK_ONE_WAY, /* stops only what comes down onto its top */
    DIO_BLOCK_SLOPE,   /* solid from a line down to the bottom of its box */
    DIO_BLOCK_CEILING, /* solid from a line up to the top of its box */
    DIO_BLOCK_SOLID,
} dio_block_kind;

/* A convex piece of what is solid. A concave or a round shape is made of several. */
typedef struct dio_block {
    dio_block_kind kind;
    dio_rect box;          /* in the map's pixels, with its layer's offset */
    float left_y, right_y; /* that line at the box's sides; the box's top if it has none */
    size_t layer;
    int x, y;                     /* a tile's cell */
    const dio_map_object *object; /* or NULL */
    dio_vec2 points[6];           /* its outline, clockwise; two points make a line */
    size_t point_count;
    uint32_t gid;     /* or 0 */
    bool whole_cell;  /* it is a tile with no shapes, and fills its cell */
    bool see_through; /* no wall to light */
} dio_block;

/* An object's outline, turned: in the map's pixels, before its layer's offset, or in its tile's if
 * `map` is NULL. Gives the number of points, and writes them if there is room. A curve is within a
 * quarter of a pixel, or else has as many points as fit, from 8. */
size_t dio_object_outline(const dio_map_object *object, const dio_map *map, dio_vec2 *points,
                          size_t room);

/* These override the file. A solid layer makes all its tiles or objects block, and a tile that
 * blocks does so with its collision shapes, or else with its whole cell. */
void dio_tilemap_set_layer_solid(dio_tilemap *tilemap, size_t layer, bool solid);
bool dio_tilemap_set_tile_solid(dio_tilemap *tilemap, uint32_t gid, bool solid);
/* On at first. While it is off, nothing blocks. */
void dio_tilemap_set_blocking(dio_tilemap *tilemap, bool on);
bool dio_tilemap_is_blocking(const dio_tilemap *tilemap);

/* The last kind in the list above that any layer's tile has in a cell: for sight and for paths. */
dio_block_kind dio_tilemap_cell_kind(const dio_tilemap *tilemap, int x, int y);
/* Visits the blocks, of tiles and of objects, that touch an area of the map: for moving bodies. */
void dio_tilemap_blocks(const dio_tilemap *tilemap, dio_rect area,
                        void (*visit)(void *data, const dio_block *block), void *data);

#ifdef __cplusplus
}
#endif

#endif
