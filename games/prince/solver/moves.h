/* What the solver can do next, and which states it takes for the same. */
#ifndef PRINCE_SOLVER_MOVES_H
#define PRINCE_SOLVER_MOVES_H

#include "rules/game.h"

enum { PR_MAX_MOVES = 12 };

/* Keys for at least a number of ticks. Then only the action key stays as it is, until the prince
 * can be controlled again. */
typedef struct pr_move_choice {
    uint8_t keys, ticks;
} pr_move_choice;

/* Returns how many there are: none while the prince cannot be controlled. */
int pr_list_moves(const pr_game *game, pr_move_choice moves[PR_MAX_MOVES]);

/* A hash, never 0, of roughly where everyone is and how the level stands. It leaves out the
 * prince's hit points and the clock, since more of either is simply better. */
uint64_t pr_situation(const pr_game *game, unsigned milestones);
/* A much coarser one: the prince's tile, and what he has achieved. */
uint64_t pr_stage(const pr_game *game, unsigned milestones);

#endif
