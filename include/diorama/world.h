/* world: a scene of nodes, which it moves, animates, searches and draws. node.h has the nodes. */
#ifndef DIORAMA_WORLD_H
#define DIORAMA_WORLD_H

#include <diorama/draw.h>
#include <diorama/profile.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dio_world dio_world;

typedef struct dio_node {
    uint32_t id; /* zero: no node. Always below 2^31, and never used twice. */
} dio_node;

/* A list that the world owns. It lasts until the next call of the function that gave it. */
typedef struct dio_nodes {
    const dio_node *items;
    size_t count;
} dio_nodes;

/* view is the size of what it is drawn into, in the frame's units. NULL if memory ran out. */
dio_world *dio_world_create(dio_vec2 view, dio_error *err);
void dio_world_destroy(dio_world *world);
void dio_world_set_view(dio_world *world, dio_vec2 view);

/* The first half of a step, for a game whose own update should come between the halves: it runs
 * each component's `begin` (component.h). dio_world_step does so if this was not called. */
void dio_world_begin_step(dio_world *world, double seconds);
/* Moves nodes and bodies (body.h), then advances animations, components and the camera, in game
 * time (timer.h). Returns the nodes whose animation came to its end. After dio_world_begin_step,
 * the step keeps the seconds given there. */
dio_nodes dio_world_step(dio_world *world, double seconds);

/* Has its systems timed as phases. The profile, which may be NULL, must outlive it. */
void dio_world_set_profile(dio_world *world, dio_profile *profile);

/* Of nodes, bodies, tiles, particles, the camera, time, scenes and components: for dio_app_desc's
 * `hash`. It is the same on every machine, and drawing never changes it. */
uint64_t dio_world_hash(const dio_world *world);

#define DIO_MAX_SELECTOR_BYTES 1024
#define DIO_MAX_SELECTOR_TESTS 64

/* Finds the nodes that match a selector, such as "#hero, .wave > enemy[hp<20]:visible". It looks
 * at `among`, keeping its order, or at every node, oldest first, if that is NULL. The error for a
 * bad selector names the column. docs/nodes.md has the grammar. */
bool dio_world_select(dio_world *world, const char *selector, const dio_nodes *among,
                      dio_nodes *found, dio_error *err);
/* Of the last search. Unless it is 0, searches with the same stamp found the same nodes. */
uint64_t dio_world_search_stamp(const dio_world *world);

/* Nodes are drawn from far z to near, then by ascending layer, then by the following, then oldest
 * first. In the last two modes, all below a node that shows something stands where it does. */
typedef enum dio_sort {
    DIO_SORT_LAYER, /* DIO_NODE_DEPTH */
    DIO_SORT_Y,     /* y */
    DIO_SORT_DEPTH, /* where they stand (docs/depth.md). Nodes with no z of their own get one: from
                       dio_world_z_at in layer 0, 1 in the layers below it and 0 in those above. */
} dio_sort;

void dio_world_set_sort(dio_world *world, dio_sort sort);
/* The z of something that stands at a world y: 0.9 at the top of the view, 0.1 at its bottom. */
float dio_world_z_at(const dio_world *world, double y);

/* With DIO_FILTER_NEAREST, the default, the camera and the nodes keep to whole pixels. */
void dio_world_set_filter(dio_world *world, dio_filter filter);

/* These put something among the nodes in the next dio_world_draw only, before the nodes that have
 * the same z. What they point to must last until then. False if memory ran out. */

/* A mesh is in the frame's units, with no camera, and takes its turn by its farthest vertex. */
bool dio_world_add_mesh(dio_world *world, const dio_triangles *mesh);
bool dio_world_add_drawing(dio_world *world, float z, void (*draw)(const void *data, dio_gfx *gfx),
                           const void *data);

/* Makes frames show the last step that far along, from 0 to 1, so that motion is smooth at any
 * refresh rate. Give it dio_app_info's `fraction` just before drawing. A node or a camera that was
 * put somewhere is drawn there at once. */
void dio_world_set_fraction(dio_world *world, double fraction);

/* Draws what is in view into the open frame or target. A node's id is its id for dio_gfx_pick.
 * Fails only if memory ran out. */
bool dio_world_draw(const dio_world *world, dio_gfx *gfx, dio_error *err);
/* In its place, for a frame in which the world is hidden: works out the light, and draws nothing.
 */
bool dio_world_skip_draw(const dio_world *world, dio_gfx *gfx, dio_error *err);

#ifdef __cplusplus
}
#endif

#endif
