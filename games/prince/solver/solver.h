/* Searches for a way through a level, for those who make levels. */
#ifndef PRINCE_SOLVER_SOLVER_H
#define PRINCE_SOLVER_SOLVER_H

#include "files/level_set.h"

#include <stdio.h>

/* Prints the header and input of a trace that starts a new game at the level, meets each of the
 * level's milestones and finishes it. It is short, but not the shortest. The search takes similar
 * states for the same and has a limit, so a failure does not prove that there is no way; err then
 * says how far it came. */
bool pr_solve(const pr_level_set *set, unsigned level_number, FILE *out, dio_error *err);

#endif
