#include "audio/mixer.h"

#include "base/array.h"

#include <diorama/file.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_FRAMES (1 << 30)

mix_sound *dio_mix_find_sound(dio_mixer *mixer, dio_sound sound)
{
    mix_sound *slot = &mixer->sounds[sound.id % DIO_MAX_SOUNDS];
    return slot->samples && slot->id == sound.id ? slot : NULL;
}

static bool copy_sound(mix_sound *sound, const dio_sound_desc *desc, dio_error *err)
{
    if (!desc->samples) return dio_fail(err, NULL, 0, "a sound's samples are NULL");
    if (desc->frames < 1 || desc->frames > MAX_FRAMES)
        return dio_fail(err, NULL, 0, "a sound has 1 to 2^30 frames, not %zu", desc->frames);
    if (sound->channels != 1 && sound->channels != 2)
        return dio_fail(err, NULL, 0, "a sound has 1 or 2 channels, not %d", sound->channels);
    if (sound->rate < 1000 || sound->rate > 384000)
        return dio_fail(err, NULL, 0, "a sound's rate is from 1000 to 384000, not %d", sound->rate);
    size_t bytes = desc->frames * (size_t)sound->channels * sizeof(float);
    sound->samples = malloc(bytes);
    if (!sound->samples) return dio_fail(err, NULL, 0, "out of memory");
    memcpy(sound->samples, desc->samples, bytes);
    sound->frames = (uint32_t)desc->frames;
    return true;
}

static size_t frames_per_level(const mix_sound *sound)
{
    return (size_t)sound->rate / MIX_LEVELS_PER_SECOND;
}

size_t dio_mix_level_count(const mix_sound *sound)
{
    return (sound->frames - 1) / frames_per_level(sound) + 1;
}

uint16_t dio_mix_level(const mix_sound *sound, size_t number)
{
    if (sound->levels) return sound->levels[number];
    const size_t step = frames_per_level(sound), channels = (size_t)sound->channels;
    const size_t end = DIO_MIN((number + 2) * step, sound->frames) * channels;
    double sum = 0;
    for (size_t i = number * step * channels; i < end; i++)
        sum += (double)sound->samples[i] * sound->samples[i];
    double level = sqrt(sum / (double)(2 * step * channels)) * MIX_FULL_LEVEL;
    return isfinite(level) ? (uint16_t)lround(fmin(level, UINT16_MAX)) : 0;
}

static double loudness_of(const mix_sound *sound, double seconds, const dio_loop *loop)
{
    int64_t start = sound->loop_start, end = sound->loop_end;
    int64_t first = (int64_t)fmin(fmax(seconds * sound->rate, 0), 1e15);
    dio_mix_choose_loop(loop ? *loop : (dio_loop){0}, sound->rate, sound->frames, &start, &end);
    if (loop && first >= end) first = start + (first - end) % (end - start);
    if (first >= sound->frames) return 0;
    return (double)dio_mix_level(sound, (size_t)first / frames_per_level(sound)) / MIX_FULL_LEVEL;
}

double dio_sound_loudness(dio_mixer *mixer, dio_sound sound, double seconds, const dio_loop *loop)
{
    dio_mixer_lock(mixer);
    const mix_sound *found = dio_mix_find_sound(mixer, sound);
    double loudness = found ? loudness_of(found, seconds, loop) : 0;
    dio_mixer_unlock(mixer);
    return loudness;
}

bool dio_sound_set_loop(dio_mixer *mixer, dio_sound sound, dio_loop points)
{
    dio_mixer_lock(mixer);
    mix_sound *found = dio_mix_find_sound(mixer, sound);
    if (found) {
        int64_t start = 0, end = 0;
        dio_mix_choose_loop(points, found->rate, found->frames, &start, &end);
        found->loop_start = (uint32_t)start;
        found->loop_end = (uint32_t)end;
    }
    dio_mixer_unlock(mixer);
    return found != NULL;
}

dio_sound dio_sound_create(dio_mixer *mixer, const dio_sound_desc *desc, dio_error *err)
{
    mix_sound sound = {.channels = desc->channels ? desc->channels : 1,
                       .rate = desc->rate ? desc->rate : mixer->rate};
    if (!copy_sound(&sound, desc, err)) return (dio_sound){0};
    dio_mixer_lock(mixer);
    uint32_t slot = 0;
    while (slot < DIO_MAX_SOUNDS && mixer->sounds[slot].samples) slot++;
    if (slot < DIO_MAX_SOUNDS) {
        sound.id = dio_mix_next_id(mixer->sounds[slot].id, slot, DIO_MAX_SOUNDS);
        mixer->sounds[slot] = sound;
    } else {
        free(sound.samples);
        dio_fail(err, NULL, 0, "a mixer holds at most %d sounds", DIO_MAX_SOUNDS);
    }
    dio_mixer_unlock(mixer);
    return (dio_sound){sound.id};
}

dio_sound dio_sound_load(dio_mixer *mixer, const char *path, dio_error *err)
{
    size_t size;
    void *bytes = dio_file_read(path, MIX_MAX_FILE_BYTES, &size, err);
    dio_sound sound = bytes ? dio_sound_decode(mixer, bytes, size, path, err) : (dio_sound){0};
    free(bytes);
    return sound;
}

bool dio_sound_destroy(dio_mixer *mixer, dio_sound sound)
{
    dio_mixer_lock(mixer);
    mix_sound *found = dio_mix_find_sound(mixer, sound);
    if (found) {
        for (int i = 0; i < DIO_MAX_VOICES; i++)
            if (mixer->voices[i].sound == found) mixer->voices[i].state = VOICE_FREE;
        free(found->samples);
        found->samples = NULL;
    }
    dio_mixer_unlock(mixer);
    return found != NULL;
}

double dio_sound_seconds(dio_mixer *mixer, dio_sound sound)
{
    dio_mixer_lock(mixer);
    const mix_sound *found = dio_mix_find_sound(mixer, sound);
    double seconds = found ? (double)found->frames / found->rate : 0;
    dio_mixer_unlock(mixer);
    return seconds;
}
