/* world: a lit world. Once it has a map, dio_world_draw lights all that it draws but fixed nodes.
 *
 * Points, directions and heights are those of the world, and radii are in cells. The `position` of
 * a viewer, a lamp or a blade is not read. Without a map, a call changes nothing and gives zero. A
 * map or a look that is set in a scene (scene.h) gives way to the one before when that ends. */
#ifndef DIORAMA_LIGHTING_H
#define DIORAMA_LIGHTING_H

#include <diorama/horror.h>
#include <diorama/node.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_MAX_LIGHT_MARKS 100000 /* tracers and blades in a frame */

typedef struct dio_lighting_desc {
    /* A node whose tile map gives the grid and the walls, which follow its moves and edits. */
    dio_node tilemap;
    /* With none, these do. With one, only DIO_SIDE_VIEW as the kind is read. */
    dio_light_desc cells;
    dio_projection grid;  /* from cells to the world */
    bool has_wall_height; /* otherwise a wall's top is that of its picture */
    float wall_height;
} dio_lighting_desc;

/* What was explored is kept if the tile map, or the size of the grid, is the same. NULL puts the
 * light out. A failure leaves the map as it was. */
bool dio_world_set_light(dio_world *world, const dio_lighting_desc *desc, dio_error *err);
/* NULL without a map. For dread, kicks, and saving what was explored; its places are its own. */
dio_light *dio_world_light(const dio_world *world);

/* These work without a map. */
dio_light_look dio_world_light_look(const dio_world *world);
bool dio_world_set_light_look(dio_world *world, const dio_light_look *look, dio_error *err);
/* The share of the viewers that cannot fight back. */
bool dio_world_set_helpless(dio_world *world, float share, dio_error *err);

/* Cell (x, y) covers x...x + 1 and y...y + 1, counted from the map's first. */
dio_vec2 dio_world_to_cells(const dio_world *world, dio_point point);
dio_point dio_world_from_cells(const dio_world *world, dio_vec2 cells);
/* Where a node stands for the light. NaN if it has been removed. */
dio_point dio_node_light_point(const dio_world *world, dio_node node);

/* As in light.h. All but the line of sight are as of the last frame. */
dio_light_cell dio_world_light_cell(const dio_world *world, int x, int y);
bool dio_world_light_shows(const dio_world *world, dio_point point);
bool dio_world_line_of_sight(const dio_world *world, dio_point from, dio_point to);
/* Overrides a tile map's cell until its tiles change. */
bool dio_world_set_wall(dio_world *world, int x, int y, bool wall);
void dio_world_set_seen(dio_world *world, const dio_rect *cells, bool seen);

typedef struct dio_threat {
    bool engaged;    /* it is drawn even in the dark */
    dio_color eyes;  /* zero: none */
    float eye_level; /* a share of its height */
} dio_threat;

/* A node's roles, which it has while it is visible. NULL ends one. What is returned lasts until a
 * role or a mode of any node is set. */
bool dio_node_set_viewer(dio_world *world, dio_node node, const dio_viewer *viewer, dio_error *err);
bool dio_node_set_lamp(dio_world *world, dio_node node, const dio_lamp *lamp, dio_error *err);
bool dio_node_set_threat(dio_world *world, dio_node node, const dio_threat *threat, dio_error *err);
const dio_viewer *dio_node_viewer(const dio_world *world, dio_node node);
const dio_lamp *dio_node_lamp(const dio_world *world, dio_node node);
const dio_threat *dio_node_threat(const dio_world *world, dio_node node);

/* How a node and its children take their light. */
typedef enum dio_lit_mode {
    DIO_LIT_INHERIT,
    DIO_LIT_AUTO,   /* as a wall if it has a footprint, as ground if it is wide, else as a point */
    DIO_LIT_POINT,  /* one level, from where it stands */
    DIO_LIT_CELL,   /* that of the cell that its pivot is in, for a floor or wall made of nodes */
    DIO_LIT_GROUND, /* each pixel gets the light of the floor under it */
    DIO_LIT_NONE,   /* its own colours */
} dio_lit_mode;

bool dio_node_set_lit(dio_world *world, dio_node node, dio_lit_mode mode, dio_error *err);
dio_lit_mode dio_node_lit(const dio_world *world, dio_node node);

/* A node that was given a footprint (standing.h) casts its shadow and blocks sight while it is
 * visible, unless it has a role or is see-through. */
bool dio_node_set_see_through(dio_world *world, dio_node node, bool on, dio_error *err);
bool dio_node_is_see_through(const dio_world *world, dio_node node);

/* As in horror.h. They are dropped once 600 steps have passed with no frame. */
void dio_world_flash(dio_world *world, dio_point at, const dio_lamp *lamp, float seconds);
void dio_world_muzzle(dio_world *world, dio_point at, float height, dio_vec2 direction);
void dio_world_spark(dio_world *world, dio_spark kind, dio_point at, float height,
                     dio_vec2 direction);

/* These show until the next step begins, or in one frame if they are added between steps. */
bool dio_world_add_tracer(dio_world *world, dio_point muzzle, dio_point bullet, float height,
                          dio_color color, dio_error *err);
bool dio_world_add_blade(dio_world *world, dio_point at, const dio_blade *blade, dio_error *err);

#ifdef __cplusplus
}
#endif

#endif
