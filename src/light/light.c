/* The layer's life, its look, and the order of an update. */
#include "light/state.h"

#include <stdlib.h>

const dio_light_look dio_standard_look = {
    .enabled = true,
    .fog = true,
    .sight_brightness = 22.0F / DIO_RAMP_TOP,
    .memory_level = 8.0F / DIO_RAMP_TOP,
    .fade_rate = 9,
    .cold = DIO_RGB(50, 110, 255),
    .warm = DIO_RGB(255, 208, 150),
    .tracer_length = 1.6F,
    .muzzle_seconds = 0.07F,
    .dread_attack = 3,
    .dread_release = 0.35F,
    .vignette = 1,
    .grain = 1,
    .heartbeat = 1,
    .kick = 1,
    .softness = 0.2F,
};

static void lay_out_cells(dio_light *light, const uint8_t *walls)
{
    for (int x = -1; x <= light->columns; x++)
        light->cells[dio_cell_index(light, x, -1)] =
            light->cells[dio_cell_index(light, x, light->rows)] = CELL_OUTSIDE;
    for (int y = 0; y < light->rows; y++) {
        uint32_t *row = light->cells + dio_cell_index(light, 0, y);
        row[-1] = row[light->columns] = CELL_OUTSIDE;
        for (int x = 0; walls && x < light->columns; x++)
            if (walls[y * light->columns + x]) row[x] = CELL_WALL;
    }
}

dio_light *dio_light_create(const dio_light_desc *desc, dio_error *err)
{
    if (desc->columns < 1 || desc->rows < 1 || desc->columns > DIO_LIGHT_MAX_SIDE ||
        desc->rows > DIO_LIGHT_MAX_SIDE) {
        dio_fail(err, NULL, 0, "a lit map of %dx%d cells: each side must be from 1 to %d",
                 desc->columns, desc->rows, DIO_LIGHT_MAX_SIDE);
        return NULL;
    }
    dio_light *light = calloc(1, sizeof *light);
    if (light)
        light->cells = calloc((size_t)(desc->columns + 2) * (desc->rows + 2), sizeof(uint32_t));
    if (!light || !light->cells || !DIO_PUSH(light->live, (dio_live_cell){0})) {
        dio_light_destroy(light);
        dio_fail(err, NULL, 0, "out of memory for a lit map of %dx%d cells", desc->columns,
                 desc->rows);
        return NULL;
    }
    light->columns = desc->columns;
    light->rows = desc->rows;
    light->stride = desc->columns + 2;
    light->projection = dio_projection_sound(&light->projection);
    dio_simd best = DIO_SIMD_AUTO;
    dio_simd_resolve(&best, NULL);
    light->kernels = DIO_KERNEL_PICK(dio_cast_kernels, best);
    lay_out_cells(light, desc->walls);
    dio_light_set_look(light, &dio_standard_look);
    dio_dread_update(light, &(dio_light_scene){0}, 0);
    return light;
}

void dio_light_destroy(dio_light *light)
{
    if (!light) return;
    void *owned[] = {light->cells,
                     light->live.items,
                     light->front.items,
                     light->raised.items,
                     light->viewers.items,
                     light->events.items,
                     light->pieces.items,
                     light->standings.items,
                     light->footprints.items,
                     light->beams.items,
                     light->casts.items,
                     light->groups.items,
                     light->memory.bytes,
                     light->field.words.items,
                     light->field.history.items,
                     light->field.levels.items,
                     light->packs.items,
                     light->scratch.items,
                     light->explorers.items,
                     light->newcomers.items};
    dio_shapes_free(light);
    dio_sorter_destroy(light->sorter);
    for (size_t i = 0; i < DIO_COUNT(owned); i++) free(owned[i]);
    dio_order_free(&light->order);
    free(light);
}

dio_light_look dio_light_get_look(const dio_light *light)
{
    return light->look;
}

void dio_light_set_look(dio_light *light, const dio_light_look *look)
{
    dio_light_look *own = &light->look;
    if (own->softness != look->softness) light->explorers.count = 0;
    *own = *look;
    own->sight_brightness = dio_clamp(own->sight_brightness, 1.0F / DIO_RAMP_TOP, 1);
    own->memory_level = dio_clamp(own->memory_level, 0, 1);
    float *amounts[] = {&own->fade_rate,    &own->tracer_length, &own->muzzle_seconds,
                        &own->dread_attack, &own->dread_release, &own->vignette,
                        &own->grain,        &own->heartbeat,     &own->kick,
                        &own->softness};
    for (size_t i = 0; i < DIO_COUNT(amounts); i++) *amounts[i] = dio_clamp(*amounts[i], 0, 1000);
    light->lit.ramp = dio_ramp_of(own);
    light->curve = dio_curve_of(&light->lit.ramp);
    light->sight_level = (float)light->lit.ramp.sight_step / DIO_RAMP_TOP;
    dio_cells_restyle(light);
    light->pass = 0;
}

bool dio_light_set_shapes(dio_light *light, dio_shape_lister *list, void *data, dio_error *err)
{
    if (list && !dio_has_shapes(light)) {
        if (!dio_memory_open(light)) return dio_fail(err, NULL, 0, "out of memory for light");
        dio_cells_sleep(light);
    }
    if (!list && dio_has_shapes(light)) dio_memory_close(light);
    light->shapes.list = list;
    light->shapes.data = data;
    light->shapes.version++;
    light->explorers.count = 0;
    light->pass = 0;
    return true;
}

static void keep_viewers(dio_light *light, const dio_light_scene *scene)
{
    light->viewers.count = 0;
    for (size_t i = 0; i < scene->viewer_count; i++) {
        dio_viewer viewer = scene->viewers[i];
        viewer.facing = dio_unit(viewer.facing);
        viewer.radius = dio_clamp(dio_or_default(viewer.radius, 9), 0, DIO_LIGHT_MAX_RADIUS);
        viewer.cone_degrees = dio_clamp(dio_or_default(viewer.cone_degrees, 100), 0, 360);
        viewer.halo = dio_clamp(dio_or_default(viewer.halo, 2.5F), 0, viewer.radius);
        light->out_of_memory |= !DIO_PUSH(light->viewers, viewer);
    }
}

bool dio_light_update(dio_light *light, const dio_light_scene *scene, dio_error *err)
{
    float seconds = dio_clamp(scene->seconds, 0, 3600);
    light->seconds += seconds;
    light->frame += seconds > 0;
    light->view = (dio_vec2){dio_clamp(scene->view.x, 0, DIO_MAX_COORDINATE),
                             dio_clamp(scene->view.y, 0, DIO_MAX_COORDINATE)};
    dio_kick_update(light, seconds);
    light->projection = dio_projection_sound(&scene->projection);
    light->projection.origin.x += light->dread.kick.x;
    light->projection.origin.y += light->dread.kick.y;
    light->overhang = scene->overhang > 0 ? scene->overhang : 3 * light->projection.tile.y;
    light->pass = 0;
    light->field.scale = 0;
    light->field.seconds += seconds;
    light->beams.count = 0;
    keep_viewers(light, scene);
    dio_events_age(light, seconds);

    dio_cells_clear_rays(light);
    for (size_t i = 0; i < light->viewers.count; i++)
        dio_cast_sight(light, &light->viewers.items[i]);
    dio_cast_glimpses(light);
    for (size_t i = 0; i < scene->lamp_count; i++)
        dio_cast_lamp(light, &scene->lamps[i], RAY_LAMP, 1, (uint32_t)i);
    dio_cells_dim_lamps(light);
    dio_events_cast(light);
    dio_cast_on_walls(light);
    dio_cells_settle(light, seconds);
    if (dio_has_shapes(light)) dio_memory_explore(light);
    dio_dread_update(light, scene, seconds);
    light->has_updated = true;

    bool failed = light->out_of_memory;
    light->out_of_memory = false;
    return !failed || dio_fail(err, NULL, 0, "out of memory for light");
}

dio_projection dio_light_projection(const dio_light *light)
{
    return light->projection;
}
