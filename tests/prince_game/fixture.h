/* A small campaign, a view that only takes notes, and a player, for driving the shell. */
#ifndef TESTS_PRINCE_GAME_FIXTURE_H
#define TESTS_PRINCE_GAME_FIXTURE_H

#include "support/support.h"

#include "shell/saves.h"
#include "shell/shell.h"

/* Level 0 is a demo. Level 1 is left by its right end, past a guard. Level 2 goes on for ever to
 * the right, past two more, and has the princess to the left of its start. */
pr_level_set *fixture_levels(void);

typedef struct notes {
    unsigned pages, films; /* a bit for each that was drawn */
    uint64_t sounds;       /* and for each that was played */
    int rooms;             /* drawn in the latest frame, from the shown one */
    pr_game drawn[3];
    char message[64];
} notes;

extern notes noted;

/* Headless, on fixture_levels() unless the desc has a set. It draws if it has a screenshot. */
pr_shell *open_shell(pr_shell_desc desc);
void step(pr_shell *shell, int frames);
void set_key(pr_shell *shell, dio_key key, bool down);
/* Presses it for one frame. */
void tap(pr_shell *shell, dio_key key);
/* Runs to the right, and fences at random, for one frame. */
void play_frame(pr_shell *shell, dio_random *random);
uint64_t state_of(const pr_shell *shell);
/* Of the whole process. It checks nothing under a sanitizer, or off Linux. */
void assert_peak_memory_is_below(long bytes);
/* A folder that is not there yet. */
const char *fresh_folder(void);

#endif
