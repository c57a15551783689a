/* $.light's state. light.c takes the game's orders, light_map.c keeps the grid and its walls, and
 * light_scene.c lights each frame. */
#ifndef DIO_SCRIPT_LIGHT_H
#define DIO_SCRIPT_LIGHT_H

#include "light/state.h"
#include "script/module.h"
#include "world/inside.h"

/* In the order of light.js's list, after the first. */
typedef enum dio_lit_mode {
    DIO_LIT_UNSAID, /* as its parent, or else automatic */
    DIO_LIT_AUTO,
    DIO_LIT_POINT,
    DIO_LIT_CELL,
    DIO_LIT_GROUND,
    DIO_LIT_NONE,
} dio_lit_mode;

/* What a node is to the light. Each facing is a direction in the world. */
typedef struct dio_light_role {
    dio_node node;
    dio_lit_mode mode;
    bool is_viewer, is_lamp, is_threat, is_engaged;
    dio_viewer viewer;
    dio_lamp lamp;
    dio_eyes eyes; /* none if it has no colour; its height is a share of the node's */
} dio_light_role;

/* A tracer or a blade. Heights are in the world's units. */
typedef struct dio_light_mark {
    bool is_blade, is_of_frame;
    dio_blade blade; /* a tracer uses its position, for the bullet, and its height */
    dio_vec2 muzzle;
    dio_color color;
} dio_light_mark;

typedef struct dio_lighting {
    dio_script *script;
    dio_light *light; /* NULL until there is a map */
    dio_light_look look;

    dio_projection grid;             /* from cells to the world */
    float wall_height;               /* in the world's units; negative to judge by each picture */
    dio_node tilemap;                /* that the grid and its walls follow, or zero */
    int first_x, first_y;            /* the tile map's cell that is our (0, 0) */
    DIO_ARRAY(uint64_t) block_edits; /* the tile map's count of edits when each block was read */
    DIO_ARRAY(struct dio_tile_offset) offsets;

    DIO_ARRAY(dio_light_role) roles;
    DIO_ARRAY(uint32_t) role_of; /* for each node's slot, an index that may be stale */
    DIO_ARRAY(dio_light_mark) marks;
    float helpless;
    double seconds;       /* since the last frame */
    uint64_t drawn_ticks; /* the script's ticks at that frame */

    /* For the frame being drawn: */
    DIO_ARRAY(dio_viewer) viewers;
    DIO_ARRAY(dio_lamp) lamps;
    DIO_ARRAY(dio_vec2) threats;
    size_t first_draw;
    dio_batch_effect ground, neutral; /* made when first needed */
    dio_glide shake;                  /* the camera's own, while the kick stands in for it */
} dio_lighting;

/* A picture of a tileset that is drawn away from its cells. */
typedef struct dio_tile_offset {
    dio_texture texture;
    dio_vec2 offset;
} dio_tile_offset;

/* light_map.c. The first two replace the map, or fail and leave it. */
bool dio_lighting_set_grid(dio_lighting *lighting, const dio_light_desc *desc, dio_projection grid,
                           dio_error *err);
bool dio_lighting_set_tilemap(dio_lighting *lighting, dio_node node, bool side_view,
                              dio_error *err);
/* Brings the grid, and the walls in an area of cells, up to date with the tile map. */
void dio_lighting_follow(dio_lighting *lighting, dio_rect area);
/* Where a tile that is drawn in a box of the frame stands. False if it is on no cell. */
bool dio_lighting_tile_cell(const dio_lighting *lighting, const dio_drawn *drawn, dio_vec2 *cell);

/* The share of such a tile's height, from the top, that is see-through. */
float dio_lighting_headroom(const dio_lighting *lighting, const dio_drawn *drawn, dio_vec2 cell);

/* light_scene.c */
/* NULL if it has none. */
dio_light_role *dio_lighting_role(const dio_lighting *lighting, dio_node node);
void dio_lighting_drop_removed(dio_lighting *lighting);
/* The place on the map where a live node stands. */
dio_vec2 dio_lighting_place(const dio_lighting *lighting, dio_node node);
bool dio_lighting_begin_frame(dio_script *script, void *state, dio_error *err);
bool dio_lighting_end_frame(dio_script *script, void *state, dio_error *err);

static inline dio_vec2 dio_lighting_direction(const dio_lighting *lighting, dio_vec2 in_world)
{
    return dio_unproject(&(dio_projection){lighting->grid.kind, lighting->grid.tile, {0, 0}},
                         in_world);
}

/* The frame's units for one of the world, as last drawn. */
static inline float dio_lighting_zoom(const dio_lighting *lighting)
{
    return lighting->light->projection.tile.x / lighting->grid.tile.x;
}

#endif
