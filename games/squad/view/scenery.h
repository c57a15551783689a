/* A map dressed in pictures: the parts of it that never move. */
#ifndef SQUAD_VIEW_SCENERY_H
#define SQUAD_VIEW_SCENERY_H

#include "art/art.h"

#include <diorama/light.h>

typedef enum scenery_layer {
    LAYER_FLOOR,
    LAYER_LITTER,
    LAYER_LOW_WALLS, /* from here on they stand up, and are sorted with the actors */
    LAYER_TALL_WALLS,
    LAYER_PROPS,
    LAYER_COUNT
} scenery_layer;

#define MAX_LAYER_SPRITES (FLOOR_STYLES * VARIANTS * SHADOW_MASKS)

/* A prop that gives light. */
typedef struct fixture {
    dio_vec2 position;
    prop_kind kind;
    int variant;
} fixture;

typedef struct squad_scenery {
    dio_light_tiles layers[LAYER_COUNT];
    dio_sprite sprites[LAYER_COUNT][MAX_LAYER_SPRITES];
    uint16_t *cells; /* of all the layers */
    fixture *fixtures;
    int fixture_count;
} squad_scenery;

/* It points into itself, so it must stay where it is. Free it after a failure too. */
bool scenery_build(squad_scenery *scenery, const squad_map *map, const squad_art *art,
                   dio_texture atlas, dio_error *err);
void scenery_free(squad_scenery *scenery);

#endif
