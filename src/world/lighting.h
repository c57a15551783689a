/* A world's light. lighting.c takes the game's orders, lighting_map.c keeps the grid and its walls
 * up to date with a tile map, lighting_nodes.c adds those of nodes, and lighting_draw.c lights each
 * frame. */
#ifndef DIO_WORLD_LIGHTING_H
#define DIO_WORLD_LIGHTING_H

#include "world/by_scene.h"
#include "world/stage.h"

#include <diorama/component.h>
#include <diorama/lighting.h>

typedef struct dio_light_role {
    dio_lit_mode mode;
    bool is_viewer, is_lamp, is_threat, is_see_through;
    dio_viewer viewer;
    dio_lamp lamp;
    dio_threat threat;
} dio_light_role;

/* A tracer or a blade, on the light's map. Heights are in the world's units. */
typedef struct dio_light_mark {
    bool is_blade, is_of_frame;
    dio_blade blade; /* a tracer uses its position, for the bullet, and its height */
    dio_vec2 muzzle;
    dio_color color;
} dio_light_mark;

/* A staggered or hexagonal map is skewed: the light has a grid of its own under it, and only
 * shapes. */
typedef struct dio_lit_map {
    struct dio_lit_map *under; /* the one that comes back when its scene ends */
    const dio_world *world;
    dio_scene scene;
    dio_light *light;    /* NULL if it was put out */
    int columns, rows;   /* of the light */
    dio_projection grid; /* from the light's cells to the world */
    float wall_height;   /* negative to judge by each picture */

    dio_node tilemap;      /* that it follows, or zero */
    dio_projection in_map; /* from the light's cells to that map's pixels */
    dio_cell_box cells;    /* the map's */
    bool is_skewed, has_shapes;
    uint64_t revision, edits; /* of the tile map, when it was last looked at */
    uint64_t version;         /* grows with either */
    uint64_t *block_versions; /* at which each block of cells was read */
    uint8_t *doors;           /* NULL, or a byte for each of the map's cells: see door_for */
    struct dio_tile_verdict *verdicts; /* for each of its tiles */
    size_t tile_count, judged_layer;
    uint32_t readings;
    uint64_t node_layout; /* a hash of the nodes that cast shadows, as they were last given */
} dio_lit_map;

typedef struct dio_lighting {
    dio_lit_map *map;
    dio_scene_owners look_owners;
    dio_light_look looks[DIO_MAX_SCENES + 1];
    DIO_ARRAY(dio_light_mark) marks;
    float helpless;
    double seconds; /* since the last frame */
    uint64_t steps; /* the same */
    /* For the frame being drawn: */
    DIO_ARRAY(dio_viewer) viewers;
    DIO_ARRAY(dio_lamp) lamps;
    DIO_ARRAY(dio_vec2) threats;
} dio_lighting;

extern const dio_component dio_lighting_component;

/* lighting.c. NULL unless the world has a lit map. */
dio_lighting *dio_lighting_of(const dio_world *world);
/* Moves a foot to where its node takes its light. */
dio_point dio_light_point(const dio_lit_map *map, dio_point foot, double height, bool is_pivot);

static inline dio_vec2 dio_light_place(const dio_lit_map *map, dio_point in_world)
{
    return dio_unproject(&map->grid, (dio_vec2){in_world.x, in_world.y});
}

static inline dio_vec2 dio_light_direction(const dio_lit_map *map, dio_vec2 in_world)
{
    return dio_unproject(&(dio_projection){map->grid.kind, map->grid.tile, {0, 0}}, in_world);
}

/* lighting_map.c. The light of `old`, which may be NULL, passes what it has explored on if it fits.
 */
dio_lit_map *dio_lit_map_create(const dio_world *world, const dio_lighting_desc *desc,
                                const dio_lit_map *old, dio_error *err);
void dio_lit_map_destroy(dio_lit_map *map);
/* Brings the grid, and the walls in an area of the light's cells, up to date with the tile map. */
void dio_lit_map_follow(dio_lit_map *map, dio_rect area);
/* The tile map's data if it is skewed, or NULL. */
const dio_map *dio_lit_map_skewed(const dio_lit_map *map);
bool dio_lit_map_set_wall(dio_lit_map *map, int x, int y, bool wall);
void dio_lit_map_use_shapes(dio_lit_map *map);

/* lighting_nodes.c. Brings the shadows of nodes up to date, once the grid is. */
void dio_lit_map_follow_nodes(dio_lit_map *map);

/* lighting_draw.c */
typedef enum dio_lit_as {
    DIO_LIT_HIDDEN, /* it is in the dark, and is not drawn */
    DIO_LIT_WHOLE,  /* its light has been applied */
    DIO_LIT_FACES,  /* each of its parts needs dio_light_face */
} dio_lit_as;

/* Updates the light, sets the frame's, and kicks its lens. False if memory ran out. */
bool dio_lighting_begin(dio_frame *frame);
/* Once it is known what is in view. */
void dio_lighting_survey(const dio_frame *frame);
/* Whether a tile map's cells, of that size in the frame, are the light's. */
bool dio_lighting_has_cells(const dio_frame *frame, dio_orientation orientation, dio_vec2 cell);
/* Whether a tile map's pieces are lit one by one, and not all as its node is. */
bool dio_lights_pieces(const dio_frame *frame, uint32_t slot);
/* Whether a node is not drawn, for lack of light. */
bool dio_is_in_dark(const dio_frame *frame, uint32_t slot);
dio_lit_as dio_light_node(const dio_frame *frame, uint32_t slot, const dio_base *base);
dio_lit_as dio_light_prop(const dio_frame *frame, const dio_prop *prop);
void dio_light_face(const dio_frame *frame, const dio_face *face);
void dio_light_guest(const dio_frame *frame);
/* Eyes, marks, effects and the post pass. */
void dio_lighting_finish(const dio_frame *frame);

#endif
