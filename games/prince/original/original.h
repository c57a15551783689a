/* The original game's look and sound, from the player's own copy. */
#ifndef PRINCE_ORIGINAL_ORIGINAL_H
#define PRINCE_ORIGINAL_ORIGINAL_H

#include "files/resources.h"
#include "view/view.h"

/* Reads all that it needs now, and returns NULL if a file is missing or damaged. Only sounds may be
 * missing: *warning is then filled, and otherwise left alone. */
pr_view *pr_original_view(pr_resources *resources, dio_error *warning, dio_error *err);

/* Adds what to do to an error about one of the game's files, unless it says so already. */
void pr_advise_copying(dio_error *err);

#endif
