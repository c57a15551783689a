/* All the original game's sounds, each in the best version that the player's copy has. */
#ifndef PRINCE_ORIGINAL_SOUNDS_H
#define PRINCE_ORIGINAL_SOUNDS_H

#include "original/band.h"
#include "rules/sounds.h"

#include <diorama/audio.h>
#include <diorama/math.h>

/* Starts zeroed. */
typedef struct pr_sounds {
    pr_recording recordings[PR_SOUND_COUNT];
    pr_bank bank;
    dio_mixer *mixer;
    dio_sound sampled[PR_SOUND_COUNT];
    pr_band band;
    dio_voice band_voice;
    dio_random random;
} pr_sounds;

/* A missing sound is no failure: the first archive that lacks one is named in *warning. */
bool pr_load_sounds(pr_sounds *sounds, pr_resources *resources, dio_error *warning, dio_error *err);
bool pr_attach_sounds(pr_sounds *sounds, dio_mixer *mixer, dio_error *err);
dio_voice pr_play_sound(pr_sounds *sounds, uint8_t sound);
void pr_free_sounds(pr_sounds *sounds);

#endif
