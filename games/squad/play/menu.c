#include "play/menu.h"

#define ITEM_WIDTH 132
#define ITEM_HEIGHT 14

static void add(game_menu *menu, const char *label, menu_action action, mission_id mission)
{
    menu->items[menu->count++] = (menu_item){.label = label, .action = action, .mission = mission};
}

static void list_missions(game_menu *menu, const squad_game *game)
{
    for (mission_id id = MISSION_FIRST; id <= MISSION_LAST; id++)
        add(menu, game->maps[id].name, ACTION_START, id);
    add(menu, "Unmapped sublevel", ACTION_START, MISSION_SEEDED);
    if (game->maps[MISSION_OWN].width) add(menu, "Your own map", ACTION_START, MISSION_OWN);
    add(menu, "Help", ACTION_HELP, MISSION_NONE);
    add(menu, "Quit", ACTION_QUIT, MISSION_NONE);
}

static void list_sequels(game_menu *menu, const squad_game *game)
{
    bool won = game->sim->outcome == WON;
    if (won && game->mission < MISSION_LAST)
        add(menu, "Next mission", ACTION_START, game->mission + 1);
    if (!won) add(menu, "Try again", ACTION_START, game->mission);
    if (game->mission == MISSION_SEEDED)
        add(menu, "Another sublevel", ACTION_NEXT_SEED, MISSION_SEEDED);
    add(menu, "Main menu", ACTION_START, MISSION_NONE);
}

game_menu menu_of(const squad_game *game)
{
    game_menu menu = {0};
    dio_vec2 corner = {(SCREEN_WIDTH - ITEM_WIDTH) / 2.0F, 176};
    switch (game->screen) {
    case SCREEN_TITLE:
        list_missions(&menu, game);
        corner = (dio_vec2){30, 136};
        break;
    case SCREEN_BRIEFING:
        add(&menu, "Go in", ACTION_PLAY, MISSION_NONE);
        add(&menu, "Help", ACTION_HELP, MISSION_NONE);
        add(&menu, "Main menu", ACTION_START, MISSION_NONE);
        break;
    case SCREEN_MENU:
        add(&menu, "Resume", ACTION_PLAY, MISSION_NONE);
        add(&menu, "Restart", ACTION_START, game->mission);
        add(&menu, "Help", ACTION_HELP, MISSION_NONE);
        add(&menu, "Main menu", ACTION_START, MISSION_NONE);
        add(&menu, "Quit", ACTION_QUIT, MISSION_NONE);
        corner.y = 120;
        break;
    case SCREEN_RESULT: list_sequels(&menu, game); break;
    case SCREEN_PLAY: break;
    }
    for (int i = 0; i < menu.count; i++)
        menu.items[i].area =
            (dio_rect){corner.x, corner.y + (float)(i * ITEM_HEIGHT), ITEM_WIDTH, ITEM_HEIGHT};
    return menu;
}

static bool choose(squad_game *game, const menu_item *item, dio_error *err)
{
    switch (item->action) {
    case ACTION_NEXT_SEED: game->seed++; return game_start(game, item->mission, err);
    case ACTION_START: return game_start(game, item->mission, err);
    case ACTION_PLAY:
        game->paused = false;
        game_show(game, SCREEN_PLAY);
        break;
    case ACTION_HELP: game->help = true; break;
    case ACTION_QUIT: game->quit = true; break;
    }
    return true;
}

static bool either_pressed(const dio_input *input, dio_key one, dio_key other)
{
    return dio_key_pressed(input, one) || dio_key_pressed(input, other);
}

bool menu_tick(squad_game *game, const dio_input *input, dio_error *err)
{
    game_menu menu = menu_of(game);
    if (menu.count == 0) return true;
    if (dio_key_pressed(input, DIO_KEY_ESCAPE)) {
        if (game->screen == SCREEN_MENU) return choose(game, &menu.items[0], err);
        if (game->screen != SCREEN_TITLE) return game_start(game, MISSION_NONE, err);
        game->menu_choice = menu.count - 1;
    }
    int step = either_pressed(input, DIO_KEY_DOWN, DIO_KEY_S) -
               either_pressed(input, DIO_KEY_UP, DIO_KEY_W);
    game->menu_choice = (game->menu_choice + step + menu.count) % menu.count;

    bool chosen = either_pressed(input, DIO_KEY_ENTER, DIO_KEY_SPACE);
    bool clicked = dio_key_pressed(input, DIO_MOUSE_LEFT);
    bool moved = !vec_within(input->mouse, game->controls.mouse, 0.01F);
    for (int i = 0; i < menu.count && (clicked || moved); i++)
        if (rect_holds(menu.items[i].area, input->mouse)) {
            game->menu_choice = i;
            chosen |= clicked;
        }
    return !chosen || choose(game, &menu.items[game->menu_choice], err);
}
