/* A flute, a dulcimer, a bass and a drum in a stone hall, which play a tune as the mixer asks. */
#ifndef PRINCE_SALT_ENSEMBLE_H
#define PRINCE_SALT_ENSEMBLE_H

#include "salt/tunes.h"

#include <diorama/math.h>

enum { PR_OVERTONES = 96, PR_HALL_PATHS = 4, PR_LONGEST_PATH = 1 << 14 };

typedef struct pr_ensemble {
    const pr_tune *tune;
    float rate;
    int frame, frames, step_frames, steps;
    const char *next[PR_PART_COUNT];
    /* What has been struck or plucked: each is a point that turns and shrinks with every frame. */
    struct pr_overtone {
        dio_vec2 point, turn;
        float pan;
    } overtones[PR_OVERTONES];
    struct pr_flute {
        float phase, pitch, wanted_pitch, level, wanted_level, age, breath;
    } flute;
    dio_random random;
    float paths[PR_HALL_PATHS][PR_LONGEST_PATH], dulled[PR_HALL_PATHS];
} pr_ensemble;

/* The tune has died away when the seconds are over. */
void pr_start_ensemble(pr_ensemble *ensemble, const pr_tune *tune, float seconds, int rate);
/* A dio_synthesiser, whose user is the ensemble. */
size_t pr_play_ensemble(void *user, float *stereo, size_t frames);

#endif
