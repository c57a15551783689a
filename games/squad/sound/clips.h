/* Every sound in the game, synthesised when the program starts. */
#ifndef SQUAD_SOUND_CLIPS_H
#define SQUAD_SOUND_CLIPS_H

#include <diorama/audio.h>

typedef enum clip_id {
    CLIP_SHOT,
    CLIP_RELOAD,
    CLIP_RICOCHET,
    CLIP_FLESH,
    CLIP_SWISH,
    CLIP_CHOP,
    CLIP_BITE,
    CLIP_SCREAM,
    CLIP_RATTLE,
    CLIP_SCREECH,
    CLIP_HATCH,
    CLIP_HEAL,
    CLIP_STEP,
    CLIP_CLAWS,
    CLIP_HEART,
    CLIP_CLANG,
    CLIP_MOAN,
    CLIP_BLIP,
    CLIP_RELIEF,
    CLIP_DOOM,
    CLIP_DRONE, /* these two are loops */
    CLIP_STRINGS,
    CLIP_COUNT
} clip_id;

/* Returns the zero handle and fills err on failure. */
dio_sound clip_create(dio_mixer *mixer, clip_id id, dio_error *err);

#endif
