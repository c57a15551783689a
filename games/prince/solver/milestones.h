/* The special events of a level, as things that can be seen to have happened. */
#ifndef PRINCE_SOLVER_MILESTONES_H
#define PRINCE_SOLVER_MILESTONES_H

#include "rules/game.h"

typedef enum pr_milestone {
    PR_SWORD_FOUND,
    PR_CHECKPOINT_PASSED,
    PR_SKELETON_RISEN,
    PR_MIRROR_PASSED,
    PR_POTION_STOLEN,
    PR_GATEKEEPER_MOVED,
    PR_MOUSE_CAME,
    PR_SWORD_VANISHED,
    PR_RIVAL_FOUGHT,
    PR_RIVAL_UNITED,
    PR_BRIDGE_WALKED,
    PR_CEILING_FELL,
    PR_VIZIER_DEFEATED,
    PR_MILESTONE_COUNT
} pr_milestone;

/* Both are sets, with bit n for milestone n. Some milestones show only for a while, so gather
 * those that show after every tick. */
unsigned pr_milestones_of(const pr_level *level, const pr_map *map);
unsigned pr_milestones_showing(const pr_game *game);

/* What the prince has to do for it, as in "find the sword". */
const char *pr_milestone_task(pr_milestone milestone);

#endif
