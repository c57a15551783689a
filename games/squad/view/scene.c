/* Telling the light layer what there is. */
#include "view/scene.h"

#include <stdlib.h>

#define LAMP_MARGIN 160 /* pixels: no fixture's light reaches further */

static dio_light *create_light(const squad_map *map, dio_error *err)
{
    size_t cells = (size_t)map->width * (size_t)map->height;
    uint8_t *walls = malloc(cells);
    if (!walls) {
        dio_fail(err, NULL, 0, "out of memory");
        return NULL;
    }
    for (size_t i = 0; i < cells; i++) walls[i] = map->blocks[i] & BLOCKS_SIGHT;
    dio_light *light = dio_light_create(&(dio_light_desc){map->width, map->height, walls}, err);
    free(walls);
    return light;
}

squad_scene *scene_create(const squad_sim *sim, const squad_art *art, dio_texture atlas,
                          dio_error *err)
{
    squad_scene *scene = calloc(1, sizeof *scene);
    if (!scene) {
        dio_fail(err, NULL, 0, "out of memory");
        return NULL;
    }
    scene->sim = sim;
    scene->art = art;
    scene->atlas = atlas;
    scene->light = create_light(sim->map, err);
    if (scene->light && scenery_build(&scene->scenery, sim->map, art, atlas, err)) return scene;
    scene_destroy(scene);
    return NULL;
}

void scene_destroy(squad_scene *scene)
{
    if (!scene) return;
    dio_light_destroy(scene->light);
    scenery_free(&scene->scenery);
    free(scene);
}

static bool in_picture(const dio_projection *projection, dio_vec2 size, dio_vec2 place,
                       float margin)
{
    return rect_holds((dio_rect){-margin, -margin, size.x + 2 * margin, size.y + 2 * margin},
                      dio_project(projection, place, 0));
}

bool scene_holds(const squad_scene *scene, dio_vec2 place, float margin_pixels)
{
    dio_projection projection = dio_light_projection(scene->light);
    return in_picture(&projection, scene->size, place, margin_pixels);
}

static dio_lamp lamp_of(const fixture *prop, float clock_seconds)
{
    static const dio_lamp lamps[PROP_KINDS] = {
        [WORK_LAMP] = {.radius = 4.5F,
                       .color = DIO_RGB(255, 190, 110),
                       .strength = 0.3F,
                       .flicker = 0.6F},
        [BEACON] = {.radius = 5.5F,
                    .cone_degrees = 130,
                    .color = DIO_RGB(255, 24, 12),
                    .strength = 0.6F},
        [TANK] = {.radius = 2.6F,
                  .color = DIO_RGB(50, 255, 140),
                  .strength = 0.28F,
                  .flicker = 0.15F},
        [SWITCH] = {.radius = 3.5F, .color = DIO_RGB(255, 176, 40), .strength = 0.35F},
        [HATCH] = {.radius = 4, .color = DIO_RGB(60, 255, 120), .strength = 0.45F},
    };
    dio_lamp lamp = lamps[prop->kind];
    lamp.position = prop->position;
    if (prop->kind == BEACON)
        lamp.facing = dio_direction(clock_seconds * 2.6F + (float)prop->variant);
    return lamp;
}

/* If every sleeper behind a wall counted, the heart would never slow down. */
static bool is_felt(const squad_sim *sim, const actor *enemy)
{
    bool felt = enemy->mood != ASLEEP;
    for (const actor *self = sim->actors; self < sim->actors + sim->soldier_count; self++)
        felt |= self->health > 0 && vec_within(self->position, enemy->position, 5.5F);
    return felt && enemy->health > 0;
}

bool scene_update(squad_scene *scene, dio_vec2 camera, dio_vec2 size, float seconds, dio_error *err)
{
    const squad_sim *sim = scene->sim;
    dio_viewer viewers[MAX_SOLDIERS];
    dio_lamp lamps[MAX_LAMPS];
    dio_vec2 threats[MAX_ENEMIES];
    dio_light_scene now = {.seconds = seconds,
                           .projection = camera_projection(camera, size),
                           .view = size,
                           .viewers = viewers,
                           .lamps = lamps,
                           .threats = threats};
    scene->size = size;
    scene->clock_seconds = fmodf(scene->clock_seconds + seconds, 3600);
    scene_read_events(scene);

    for (const actor *self = sim->actors; self < sim->actors + sim->soldier_count; self++) {
        if (self->health == 0) continue;
        viewers[now.viewer_count++] =
            self->kind == SHOOTER
                ? (dio_viewer){self->position, self->facing, TORCH_RANGE, 70, 2.4F}
                : (dio_viewer){self->position, self->facing, 6, 110, 2.8F};
        now.helpless += (float)!self->can_fight;
    }
    if (now.viewer_count) now.helpless /= (float)now.viewer_count;
    for (int i = sim->soldier_count; i < sim->actor_count; i++)
        if (is_felt(sim, &sim->actors[i])) threats[now.threat_count++] = sim->actors[i].position;
    for (int i = 0; i < scene->scenery.fixture_count && now.lamp_count < MAX_LAMPS; i++) {
        const fixture *prop = &scene->scenery.fixtures[i];
        if (in_picture(&now.projection, size, prop->position, LAMP_MARGIN))
            lamps[now.lamp_count++] = lamp_of(prop, scene->clock_seconds);
    }
    return dio_light_update(scene->light, &now, err);
}

bool scene_shows(const squad_scene *scene, int actor_index)
{
    const squad_sim *sim = scene->sim;
    const actor *self = &sim->actors[actor_index];
    return self->health > 0 &&
           (actor_index < sim->soldier_count || dio_light_shows(scene->light, self->position) ||
            sim_is_engaged(sim, actor_index));
}
