#include "shell/torchlight.h"

/* The layer's cells are square, so that light falls off in circles. */
enum { CELL = 16, ROOM_CELLS = PR_SCREEN_WIDTH / CELL, MAX_LAMPS = 3 * PR_ROOM_TILES + 2 };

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
static dio_vec2 place_of(const pr_game *game, float x, float y)
{
    return (dio_vec2){(PR_SCREEN_WIDTH + x) / CELL,
                      (game->upside_down ? PR_SCENE_HEIGHT - y : y) / CELL};
}

static dio_color glow_of(int potion)
{
    if (potion >= PR_POTION_POISON) return DIO_RGB(90, 110, 255);
    return potion >= PR_POTION_SLOW_FALL ? DIO_RGB(90, 255, 110) : DIO_RGB(255, 80, 90);
}

static size_t list_lamps(const pr_view *view, const pr_moment *moment, dio_lamp lamps[MAX_LAMPS])
{
    const pr_game *game = moment->game;
    size_t count = 0;
    for (int row = 0; row < PR_ROWS; row++)
        for (int column = -PR_COLUMNS; column < 2 * PR_COLUMNS; column++) {
            pr_place place = pr_locate(&game->map, game->shown_room, column, row);
            int type = PR_TYPE_AT(&game->map, place);
            int potion = game->map.modifiers[place] / PR_POTION_PHASES;
            float x = (float)(PR_CELL_WIDTH * column), y = (float)(PR_TILE_HEIGHT * row + 65);
            if (type == PR_TILE_TORCH || type == PR_TILE_TORCH_WITH_RUBBLE)
                lamps[count++] =
                    (dio_lamp){.position = place_of(game, x + view->flame.x, y + view->flame.y),
                               .radius = 8,
                               .color = DIO_RGB(255, 205, 140),
                               .strength = 0.55F,
                               .flicker = 0.15F};
            if (type == PR_TILE_POTION && potion != PR_POTION_EMPTY)
                lamps[count++] =
                    (dio_lamp){.position = place_of(game, x + view->potion.x, y + view->potion.y),
                               .radius = 3,
                               .color = glow_of(potion),
                               .strength = 0.45F};
        }
    /* However dark the room, the player must see the floor ahead, and who is coming for him. */
    const pr_figure *figures[] = {&game->prince, &game->opponent};
    for (int i = 0; i < 2; i++) {
        const pr_figure *figure = figures[i];
        if (!PR_IS_PRESENT(figure) || figure->room != game->shown_room ||
            figure->y >= PR_SCENE_HEIGHT || (i && !figure->sword_drawn))
            continue;
        float x = (float)(figure->x - PR_SCREEN_LEFT) * PR_CELL_WIDTH / PR_TILE_WIDTH;
        lamps[count++] =
            (dio_lamp){.position = place_of(game, x, (float)(figure->y > 20 ? figure->y - 20 : 1)),
                       .radius = i ? 4 : 6,
                       .strength = i ? 0.25F : 0.35F};
    }
    return count;
}

bool pr_apply_torchlight(dio_light *light, dio_gfx *gfx, const pr_moment *moment,
                         const pr_view *view, dio_error *err)
{
    dio_lamp lamps[MAX_LAMPS];
    float width = (float)(PR_SCREEN_WIDTH * view->scale), cell = (float)(CELL * view->scale);
    dio_light_scene scene = {
        .seconds = 1.0F / 60,
        .projection = {DIO_SIDE_VIEW, {cell, cell}, {moment->left - width, 0}},
        .view = {width + 2 * moment->left, (float)(PR_SCENE_HEIGHT * view->scale)},
        .lamps = lamps,
        .lamp_count = list_lamps(view, moment, lamps),
    };
    if (!dio_light_update(light, &scene, err)) return false;
    dio_light_apply_ground(light, gfx);
    return true;
}
