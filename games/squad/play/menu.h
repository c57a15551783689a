/* The choices on each screen, and where they are: the tick and the view must agree on both. */
#ifndef SQUAD_PLAY_MENU_H
#define SQUAD_PLAY_MENU_H

#include "play/game.h"

typedef enum menu_action {
    ACTION_START,
    ACTION_NEXT_SEED,
    ACTION_PLAY,
    ACTION_HELP,
    ACTION_QUIT,
} menu_action;

typedef struct menu_item {
    const char *label;
    menu_action action;
    mission_id mission; /* to start */
    dio_rect area;
} menu_item;

typedef struct game_menu {
    int count;
    menu_item items[MISSION_COUNT + 2];
} game_menu;

/* Empty during play. */
game_menu menu_of(const squad_game *game);
bool menu_tick(squad_game *game, const dio_input *input, dio_error *err);

#endif
