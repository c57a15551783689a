/* The rooms beside the shown one, which the rules keep frozen, made fit to be seen. */
#ifndef PRINCE_SHELL_NEIGHBORS_H
#define PRINCE_SHELL_NEIGHBORS_H

#include "rules/game.h"

/* Makes *aside a copy of the game that shows the room to the left or the right: its guard stands in
 * place, its torches burn, and figures near the border reach into it. No room is solid wall. */
void pr_look_aside(const pr_game *game, int side, uint32_t sixtieths, pr_game *aside);

#endif
