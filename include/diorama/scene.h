/* world: scenes, the parts of a game that clean up after themselves.
 *
 * Open scenes form a stack. A node belongs to the scene that was on top when it was made, and is
 * removed when that ends, unless it or an ancestor has the label "persistent" set to "true". */
#ifndef DIORAMA_SCENE_H
#define DIORAMA_SCENE_H

#include <diorama/world.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_MAX_SCENES 64

typedef struct dio_scene {
    uint32_t id; /* zero: no scene. Never used twice. */
} dio_scene;

/* What a component is told about a scene. */
typedef enum dio_scene_change {
    DIO_SCENE_COVERED,   /* another is about to open over it; the scene may be zero */
    DIO_SCENE_OPENED,    /* it is on top, and has no nodes yet */
    DIO_SCENE_ENDED,     /* its nodes have been removed, and it has left the stack */
    DIO_SCENE_UNCOVERED, /* it is on top again; the scene may be zero */
} dio_scene_change;

/* What a scene does. Any member may be zero. */
typedef struct dio_scene_desc {
    uint32_t kind; /* the game's name for it, which tells a repeated push from another */
    void (*enter)(dio_world *world, void *user); /* it is on top */
    void (*exit)(dio_world *world, void *user);  /* it is on top, and still has its nodes */
    /* Called once for each desc that is handed in, also if the change is dropped or refused. */
    void (*release)(void *user);
    void *user;
} dio_scene_desc;

typedef struct dio_transition {
    double seconds;  /* of a fade to the colour and back, whatever the game's time does; 0: none */
    dio_color color; /* zero: black */
    dio_scene asker; /* the scene whose code asks, if any */
} dio_transition;

/* These ask for a change, which takes place as the next step begins, or half-way through its fade.
 * The transition may be NULL. A push or a pop that is repeated during its fade happens once, and so
 * does a restart. They fail if too many scenes would be open, or too many changes wait. */

/* Ends all open scenes and enters this one. Changes that still wait are dropped. */
bool dio_scene_load(dio_world *world, const dio_scene_desc *desc, const dio_transition *transition,
                    dio_error *err);
/* Enters a scene over the top one. */
bool dio_scene_push(dio_world *world, const dio_scene_desc *desc, const dio_transition *transition,
                    dio_error *err);
/* Ends the top scene. */
bool dio_scene_pop(dio_world *world, const dio_transition *transition, dio_error *err);
/* Ends the top scene and enters it again, or enters `desc` in its place if that is not NULL. */
bool dio_scene_restart(dio_world *world, const dio_scene_desc *desc,
                       const dio_transition *transition, dio_error *err);
/* Covers the view as far as a fade has got. Call it after all else is drawn. */
void dio_scene_draw_fade(const dio_world *world, dio_gfx *gfx);
/* Whether that hides everything, as in the frame in which the scene changes. Calling
 * dio_world_skip_draw then shares the cost of a new level between two frames. */
bool dio_scene_fade_is_full(const dio_world *world);

/* An open scene, from 0 at the bottom or from -1 at the top, or zero. desc may be NULL. */
dio_scene dio_scene_at(const dio_world *world, int index, dio_scene_desc *desc);

/* Opens a scene at once, with no desc. While one that is `pushed` is on top, all nodes but its own
 * stand still. Returns the zero handle and fills err if too many are open. */
dio_scene dio_scene_open(dio_world *world, bool pushed, dio_error *err);
/* Ends the top scene at once. False if none is open. */
bool dio_scene_close(dio_world *world);

/* The scene on top, or zero. */
dio_scene dio_world_scene(const dio_world *world);
/* Zero, which stands for the game itself, is always open and never covered. */
bool dio_scene_is_open(const dio_world *world, dio_scene scene);
bool dio_scene_is_covered(const dio_world *world, dio_scene scene);

/* The scene that a node belongs to, or zero. */
dio_scene dio_node_scene(const dio_world *world, dio_node node);
/* Whether it lies under a pushed scene, so that no time passes for it. It is still drawn. */
bool dio_node_is_still(const dio_world *world, dio_node node);

#ifdef __cplusplus
}
#endif

#endif
