/* The inside of a mixer. `lock` guards all that can change. */
#ifndef DIO_AUDIO_MIXER_H
#define DIO_AUDIO_MIXER_H

#include "audio/kernels.h"

#include <diorama/audio.h>

#include <SDL3/SDL_audio.h>
#include <SDL3/SDL_mutex.h>
#include <SDL3/SDL_thread.h>

#define MIX_MAX_VOLUME 16
#define MIX_MAX_FILE_BYTES ((size_t)512 << 20)
#define MIX_BLOCK_FLOATS (2 * MIX_BLOCK_FRAMES + MIX_SLACK)

typedef struct mix_sound {
    uint32_t id;    /* kept after it is destroyed, to make the next one from */
    float *samples; /* NULL: the slot is free */
    uint32_t frames;
    int channels, rate;
} mix_sound;

typedef enum voice_state { VOICE_FREE, VOICE_PLAYING, VOICE_PAUSED, VOICE_STOPPING } voice_state;

typedef struct mix_voice {
    uint32_t id;
    voice_state state;
    uint64_t started; /* orders the voices by age */
    const mix_sound *sound;
    dio_synthesiser *synthesiser;
    void *user;
    uint64_t position; /* fixed point, as is step */
    int step;
    bool loop;
    float volume, pan;
    mix_ramp gain;
    float last[2]; /* the synthesiser's last frame, which fades out when it is stopped */
} mix_voice;

struct dio_mixer {
    SDL_Mutex *lock;
    const mix_kernels *kernels;
    int rate;
    float volume, peak[2];
    uint64_t voices_started;
    mix_voice voices[DIO_MAX_VOICES];
    mix_sound sounds[DIO_MAX_SOUNDS];
    float source[MIX_BLOCK_FLOATS], sum[MIX_BLOCK_FLOATS];

    SDL_AudioStream *stream;
    SDL_Thread *silent_clock; /* runs the voices when there is no stream */
    SDL_Semaphore *quit;
};

/* A handle is a generation, from 1, times the number of slots, plus the slot. */
static inline uint32_t dio_mix_next_id(uint32_t last_id, uint32_t slot, uint32_t slots)
{
    return (last_id / slots % (INT32_MAX / slots) + 1) * slots + slot;
}

/* NULL if the handle is stale. */
mix_sound *dio_mix_find_sound(dio_mixer *mixer, dio_sound sound);
/* Starts a voice's gain towards what its state, volume and pan, and the master volume, call for. */
void dio_mix_update_gain(const dio_mixer *mixer, mix_voice *voice);

bool dio_mix_open_output(dio_mixer *mixer, dio_error *err);
void dio_mix_close_output(dio_mixer *mixer);

#endif
