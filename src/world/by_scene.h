/* Settings that end with the scene that made them. Each is an array of DIO_MAX_SCENES + 1 values,
 * of which the first holds when no other does. */
#ifndef DIO_WORLD_BY_SCENE_H
#define DIO_WORLD_BY_SCENE_H

#include "world/inside.h"

typedef struct dio_scene_owners {
    dio_scene at[DIO_MAX_SCENES + 1];
} dio_scene_owners;

/* The index of the value that the top scene is about to set. */
static inline int dio_scene_claim(const dio_world *world, dio_scene_owners *owners)
{
    owners->at[world->scenes.depth] = dio_world_scene(world);
    return world->scenes.depth;
}

/* The index of the value that holds. */
static inline int dio_scene_holder(const dio_world *world, const dio_scene_owners *owners)
{
    int level = world->scenes.depth;
    while (level > 0 && owners->at[level].id != world->scenes.open[level].scene.id) level--;
    return level;
}

#endif
