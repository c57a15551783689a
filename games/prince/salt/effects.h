/* The sounds that are not tunes, each made of a few swept tones and bands of noise. */
#ifndef PRINCE_SALT_EFFECTS_H
#define PRINCE_SALT_EFFECTS_H

#include "rules/sounds.h"

#include <diorama/audio.h>

/* Leaves the handles of tunes zero. After a failure too, destroy the others. */
bool pr_make_effects(dio_mixer *mixer, dio_sound sounds[PR_SOUND_COUNT], dio_error *err);

#endif
