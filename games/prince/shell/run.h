/* One game from its start: how it began and the keys of every tick. The state at any tick follows
 * from those, so a run serves alike for playing, rewinding, saving and replaying. */
#ifndef PRINCE_SHELL_RUN_H
#define PRINCE_SHELL_RUN_H

#include "files/level_set.h"

enum {
    PR_MAX_TICKS = 1 << 20, /* a day of play */
    /* These cover eleven minutes. Seeking further back plays the run again from its start. */
    PR_BOOKMARKS = 256,
    PR_BOOKMARK_TICKS = 32
};

typedef struct pr_beat {
    uint16_t keys;
    uint16_t check; /* of the state after the tick */
} pr_beat;

/* Several megabytes, of which only the part in use is ever touched. Allocate it zeroed. */
typedef struct pr_run {
    const pr_level_set *set;
    pr_campaign campaign; /* the set's, with the lengths that sounds had when the run began */
    pr_options options;
    pr_game game;
    pr_figure prince_before, opponent_before; /* as the latest tick found them */
    pr_outcome outcome;  /* of the latest tick; a level that it asks for has been started */
    size_t tick, length; /* played so far, and recorded */
    struct pr_bookmark {
        size_t tick;
        pr_game game;
    } bookmarks[PR_BOOKMARKS];
    pr_beat beats[PR_MAX_TICKS];
} pr_run;

/* Starts an empty run. Fails if the set lacks the level. */
bool pr_begin_run(pr_run *run, const pr_level_set *set, const pr_options *options,
                  const uint16_t sound_lengths[PR_SOUND_COUNT], dio_error *err);
/* Plays a new tick in place of all that was recorded after this one. Fails if the next level is
 * missing or the run is full. */
bool pr_play_tick(pr_run *run, uint16_t keys, dio_error *err);
/* Plays the next recorded tick. Fails if the state is not the one that was recorded. */
bool pr_follow_tick(pr_run *run, dio_error *err);
/* Goes to a recorded tick, before or after this one. */
bool pr_seek(pr_run *run, size_t tick, dio_error *err);

/* Tells sets of maps apart. Stored runs hold it, so it must never change for the same maps. */
uint64_t pr_maps_hash(const pr_level_set *set);

#endif
