#include "shell/torchlight.h"

/* The layer's cells are square, so that light falls off in circles. */
enum { CELL = 16, ROOM_CELLS = PR_SCREEN_WIDTH / CELL, MAX_LAMPS = 3 * PR_ROOM_TILES + 1 };

dio_light *pr_create_torchlight(dio_error *err)
{
    dio_light_desc desc = {.columns = 3 * ROOM_CELLS, .rows = PR_SCENE_HEIGHT / CELL};
    dio_light *light = dio_light_create(&desc, err);
    if (!light) return NULL;
    dio_light_look look = dio_light_get_look(light);
    look.fog = false;
    look.sight_brightness = 1; /* two torches together must not bleach the art */
    look.memory_level = 0.48F;
    look.fade_rate = 0; /* a change of room is a cut */
    dio_light_set_look(light, &look);
    dio_light_set_seen(light, NULL, true);
    return light;
}

/* From pixels of the middle room. */
static dio_vec2 place_of(const pr_game *game, int x, int y)
{
    return (dio_vec2){(float)(PR_SCREEN_WIDTH + x) / CELL,
                      (float)(game->upside_down ? PR_SCENE_HEIGHT - y : y) / CELL};
}

static dio_color glow_of(int potion)
{
    if (potion >= PR_POTION_POISON) return DIO_RGB(90, 110, 255);
    return potion >= PR_POTION_SLOW_FALL ? DIO_RGB(90, 255, 110) : DIO_RGB(255, 80, 90);
}

static size_t list_lamps(const pr_moment *moment, dio_lamp lamps[MAX_LAMPS])
{
    const pr_game *game = moment->game;
    size_t count = 0;
    for (int row = 0; row < PR_ROWS; row++)
        for (int column = -PR_COLUMNS; column < 2 * PR_COLUMNS; column++) {
            pr_place place = pr_locate(&game->map, game->shown_room, column, row);
            int type = PR_TYPE_AT(&game->map, place);
            int potion = game->map.modifiers[place] / PR_POTION_PHASES;
            int x = PR_CELL_WIDTH * column, y = PR_TILE_HEIGHT * row + 65;
            /* A torch's flame is in the cell on its right. */
            if (type == PR_TILE_TORCH || type == PR_TILE_TORCH_WITH_RUBBLE)
                lamps[count++] = (dio_lamp){.position = place_of(game, x + 48, y - 48),
                                            .radius = 8,
                                            .color = DIO_RGB(255, 205, 140),
                                            .strength = 0.55F,
                                            .flicker = 0.15F};
            if (type == PR_TILE_POTION && potion != PR_POTION_EMPTY)
                lamps[count++] = (dio_lamp){.position = place_of(game, x + 28, y - 14),
                                            .radius = 3,
                                            .color = glow_of(potion),
                                            .strength = 0.45F};
        }
    /* However dark the room, the player must see the prince and the floor ahead of him. */
    const pr_figure *prince = &game->prince;
    int x = (prince->x - PR_SCREEN_LEFT) * PR_CELL_WIDTH / PR_TILE_WIDTH;
    if (prince->room == game->shown_room && prince->y < PR_SCENE_HEIGHT)
        lamps[count++] =
            (dio_lamp){.position = place_of(game, x, prince->y > 20 ? prince->y - 20 : 1),
                       .radius = 6,
                       .strength = 0.35F};
    return count;
}

bool pr_apply_torchlight(dio_light *light, dio_gfx *gfx, const pr_moment *moment, int scale,
                         dio_error *err)
{
    dio_lamp lamps[MAX_LAMPS];
    float width = (float)(PR_SCREEN_WIDTH * scale), cell = (float)(CELL * scale);
    dio_light_scene scene = {
        .seconds = 1.0F / 60,
        .projection = {DIO_SIDE_VIEW, {cell, cell}, {moment->left - width, 0}},
        .view = {width + 2 * moment->left, (float)(PR_SCENE_HEIGHT * scale)},
        .lamps = lamps,
        .lamp_count = list_lamps(moment, lamps),
    };
    if (!dio_light_update(light, &scene, err)) return false;
    dio_light_apply_ground(light, gfx);
    return true;
}
