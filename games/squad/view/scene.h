/* One mission as the squad sees it, through the horror layer. It only reads the simulation. */
#ifndef SQUAD_VIEW_SCENE_H
#define SQUAD_VIEW_SCENE_H

#include "view/scenery.h"

#include <diorama/horror.h>

#define MAX_STAINS 384 /* beyond these, the oldest go */
#define MAX_CORPSES 128
#define MAX_LAMPS 256       /* in view at once */
#define WEAPON_HEIGHT 14.0F /* pixels */

/* Blood or a body, which stays where it fell. */
typedef struct remnant {
    dio_vec2 position;
    const picture *shown;
    const picture *falling; /* shown at first; NULL for blood */
    uint32_t tick;
} remnant;

typedef struct squad_scene {
    const squad_sim *sim;
    const squad_art *art;
    dio_texture atlas;
    dio_light *light;
    squad_scenery scenery;
    uint64_t event_cursor;
    uint32_t stain_count, corpse_count; /* so far */
    remnant stains[MAX_STAINS], corpses[MAX_CORPSES];
    float clock_seconds;
    dio_vec2 size;
} squad_scene;

/* The simulation must keep an event log. Returns NULL and fills err on failure. */
squad_scene *scene_create(const squad_sim *sim, const squad_art *art, dio_texture atlas,
                          dio_error *err);
void scene_destroy(squad_scene *scene);

/* Takes in the events since the last update, and lights the map. */
bool scene_update(squad_scene *scene, dio_vec2 camera, dio_vec2 size, float seconds,
                  dio_error *err);
/* A frame is the ground, anything that the caller lays on it, and then the rest. */
void scene_draw_ground(squad_scene *scene, dio_gfx *gfx);
void scene_draw_rest(squad_scene *scene, dio_gfx *gfx);

/* An enemy is drawn only if it is lit or a soldier is fighting it. */
bool scene_shows(const squad_scene *scene, int actor_index);
const figure *scene_figure(const squad_scene *scene, const actor *self);
bool scene_holds(const squad_scene *scene, dio_vec2 place, float margin_pixels);

/* aftermath.c: turns the log's new events into flashes, sparks, blood and bodies. */
void scene_read_events(squad_scene *scene);

#endif
