/* Running the voices, a block at a time. */
#include "audio/mixer.h"

#include "base/array.h"

#include <math.h>
#include <string.h>

#define ONE_FRAME ((uint64_t)1 << MIX_FRACTION_BITS)

/* These two fill mixer->source, and return fewer frames than were asked for when the voice ends. */

static int read_sound(dio_mixer *mixer, mix_voice *voice, int frames)
{
    const mix_sound *sound = voice->sound;
    const uint64_t length = sound->frames * ONE_FRAME, step = (uint64_t)voice->step;
    const size_t channels = (size_t)sound->channels;
    int done = 0;
    while (done < frames && voice->position < length) {
        const float *samples = sound->samples + voice->position / ONE_FRAME * channels;
        uint64_t end = length - ONE_FRAME;
        /* The last frame leads to the first in a loop, and otherwise to silence. */
        float seam[4] = {0};
        if (voice->position >= end) {
            memcpy(seam, samples, channels * sizeof(float));
            if (voice->loop) memcpy(seam + channels, sound->samples, channels * sizeof(float));
            samples = seam;
            end = length;
        }
        uint64_t count =
            DIO_MIN((uint64_t)(frames - done), (end - voice->position + step - 1) / step);
        mixer->kernels->resample(mixer->source + 2 * done, samples, sound->channels,
                                 (int)(voice->position % ONE_FRAME), voice->step, (int)count);
        done += (int)count;
        voice->position += count * step;
        if (voice->loop) voice->position %= length;
    }
    if (voice->position >= length) voice->state = VOICE_FREE;
    return done;
}

static int read_synthesiser(dio_mixer *mixer, mix_voice *voice, int frames)
{
    if (voice->state == VOICE_STOPPING) {
        for (int i = 0; i < 2 * frames; i++) mixer->source[i] = voice->last[i % 2];
        return frames;
    }
    size_t done = voice->synthesiser(voice->user, mixer->source, (size_t)frames);
    if (done < (size_t)frames) {
        voice->state = VOICE_FREE;
        return (int)done;
    }
    memcpy(voice->last, mixer->source + 2 * (frames - 1), sizeof voice->last);
    return frames;
}

static void mix_voice_in(dio_mixer *mixer, mix_voice *voice, int frames)
{
    /* One that is paused or stopped runs only until it has faded out. */
    if (voice->state != VOICE_PLAYING)
        frames = DIO_MIN(frames, MIX_RAMP_FRAMES - voice->gain.elapsed);
    if (frames > 0) {
        frames = (voice->sound ? read_sound : read_synthesiser)(mixer, voice, frames);
        memset(mixer->source + 2 * frames, 0, MIX_SLACK * sizeof(float));
        mixer->kernels->accumulate(mixer->sum, mixer->source, &voice->gain, frames);
        voice->gain.elapsed = DIO_MIN(voice->gain.elapsed + frames, MIX_RAMP_FRAMES);
    }
    if (voice->state == VOICE_STOPPING && voice->gain.elapsed == MIX_RAMP_FRAMES)
        voice->state = VOICE_FREE;
}

static void follow_peaks(dio_mixer *mixer, int frames)
{
    const float fall = 0.9993F, silence = 1e-5F; /* the floor keeps denormal numbers out */
    for (int side = 0; side < 2; side++) {
        float peak = mixer->peak[side];
        for (int i = 0; i < frames; i++)
            peak = DIO_MAX(peak * fall, fabsf(mixer->sum[2 * i + side]));
        mixer->peak[side] = peak > silence ? peak : 0;
    }
}

void dio_mixer_render(dio_mixer *mixer, float *stereo, size_t frames)
{
    while (frames > 0) {
        int block = (int)DIO_MIN(frames, MIX_BLOCK_FRAMES);
        dio_mixer_lock(mixer);
        memset(mixer->sum, 0, sizeof mixer->sum);
        for (mix_voice *voice = mixer->voices; voice < mixer->voices + DIO_MAX_VOICES; voice++)
            if (voice->state != VOICE_FREE) mix_voice_in(mixer, voice, block);
        mixer->kernels->limit(mixer->sum, block);
        follow_peaks(mixer, block);
        memcpy(stereo, mixer->sum, 2 * (size_t)block * sizeof(float));
        dio_mixer_unlock(mixer);
        stereo += 2 * block;
        frames -= (size_t)block;
    }
}
