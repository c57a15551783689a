/* The inside of a mixer. `lock` guards all that can change. */
#ifndef DIO_AUDIO_MIXER_H
#define DIO_AUDIO_MIXER_H

#include "audio/filter.h"
#include "base/system.h"
#include "platform/devices.h"

#include <diorama/audio.h>

#define MIX_MAX_VOLUME 16
#define MIX_MAX_FILE_BYTES ((size_t)512 << 20)
#define MIX_BLOCK_FLOATS (2 * MIX_BLOCK_FRAMES + MIX_SLACK)

typedef struct mix_sound {
    uint32_t id;    /* kept after it is destroyed, to make the next one from */
    float *samples; /* NULL: the slot is free */
    uint32_t frames;
    int channels, rate;
    uint32_t loop_start, loop_end;
    const uint16_t *levels; /* borrowed, in place of measuring the samples; or NULL */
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
    const mix_filter *filter;
    bool loop;
    uint32_t loop_start,
        loop_end; /* `position` counts on past the end, as if the loop were laid out */
    int bus;
    float volume, pan;
    mix_ramp gain;
    float last[2]; /* the synthesiser's last frame, which fades out when it is stopped */
} mix_voice;

struct dio_mixer {
    dio_mutex lock;
    const mix_kernels *kernels;
    int rate;
    float volume, peak[2];
    uint64_t voices_started;
    dio_bus buses[DIO_MAX_BUSES];
    mix_voice voices[DIO_MAX_VOICES];
    mix_sound sounds[DIO_MAX_SOUNDS];
    float source[MIX_BLOCK_FLOATS], sum[MIX_BLOCK_FLOATS];
    float channel[MIX_BLOCK_FRAMES * (MIX_MAX_STEP >> MIX_FRACTION_BITS) + MIX_MAX_TAPS + 1];
    mix_filters filters;

    dio_speaker *speaker;
    dio_thread silent_clock; /* runs the voices when there is no speaker */
    atomic_bool quit;
};

/* A handle is a generation, from 1, times the number of slots, plus the slot. */
static inline uint32_t dio_mix_next_id(uint32_t last_id, uint32_t slot, uint32_t slots)
{
    return (last_id / slots % (INT32_MAX / slots) + 1) * slots + slot;
}

/* NULL if the handle is stale. */
mix_sound *dio_mix_find_sound(dio_mixer *mixer, dio_sound sound);
/* A game may act on a sound's loudness, and decoders differ in their samples' last bits. So it is a
 * short list of whole numbers, which a pack for browsers can carry. */
enum { MIX_LEVELS_PER_SECOND = 60, MIX_FULL_LEVEL = 4096 };
size_t dio_mix_level_count(const mix_sound *sound);
uint16_t dio_mix_level(const mix_sound *sound, size_t number);
/* Starts a voice's gain towards what its state, volume and pan, its bus and the master volume call
 * for. */
void dio_mix_update_gain(const dio_mixer *mixer, mix_voice *voice);

/* Whether it and its bus are both unpaused. */
static inline bool dio_mix_is_running(const dio_mixer *mixer, const mix_voice *voice)
{
    return voice->state == VOICE_PLAYING && !mixer->buses[voice->bus].paused;
}

/* Frames that are read at a step: `fetch` copies `count` frames of one channel, from frame `first`,
 * which may be before the start or past the end. */
typedef struct mix_input {
    void (*fetch)(const void *data, int channel, int64_t first, int count, float *samples);
    const void *data;
    int channels;
    const mix_filter *filter;
} mix_input;

/* Writes up to MIX_BLOCK_FRAMES stereo frames. position and step are in fixed point. */
void dio_mix_resample(dio_mixer *mixer, const mix_input *input, uint64_t position, int step,
                      float *stereo, int frames);

/* The loop that a play asks for, in frames, or else the file's, or else the whole. */
void dio_mix_choose_loop(dio_loop asked, int rate, int64_t frames, int64_t *start, int64_t *end);

bool dio_mix_open_output(dio_mixer *mixer, dio_error *err);
void dio_mix_close_output(dio_mixer *mixer);

#endif
