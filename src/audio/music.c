/* Music: a synthesiser that decodes its file as it plays. */
#include "audio/mixer.h"

#include "assets/sound_reader.h"
#include "base/array.h"

#include <diorama/file.h>
#include <diorama/math.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ONE_FRAME (1 << MIX_FRACTION_BITS)
#define WINDOW_FRAMES 2048

struct dio_music {
    dio_mixer *mixer;
    void *bytes;
    dio_sound_reader *reader;
    dio_sound_format format;
    int step;

    /* The mixer's lock guards these. */
    dio_voice voice;
    bool loop, drained;
    int held;     /* frames in the window */
    int position; /* in the window, fixed point */
    float gain_from, gain_to;
    int64_t fade_frames, faded_frames;
    float window[2 * (WINDOW_FRAMES + 1)];
    float block[MIX_BLOCK_FLOATS];
};

/* Drops the frames that have been played, and decodes more. */
static void slide(dio_music *music)
{
    const int channels = music->format.channels;
    int played = DIO_MIN(music->position / ONE_FRAME, music->held);
    music->held -= played;
    music->position -= played * ONE_FRAME;
    memmove(music->window, music->window + played * channels,
            sizeof(float) * music->held * channels);
    for (bool rewound = false; music->held < WINDOW_FRAMES && !music->drained;) {
        float *room = music->window + music->held * channels;
        size_t got = dio_sound_reader_read(music->reader, room, WINDOW_FRAMES - music->held);
        music->held += (int)got;
        rewound = !got && !rewound && music->loop && dio_sound_reader_rewind(music->reader);
        if (got || rewound) continue;
        memset(room, 0, sizeof(float) * channels); /* the last frame leads to silence */
        music->held++;
        music->drained = true;
    }
}

static float gain_of(const dio_music *music)
{
    if (music->faded_frames >= music->fade_frames) return music->gain_to;
    float share = (float)music->faded_frames / (float)music->fade_frames;
    return music->gain_from + (music->gain_to - music->gain_from) * share;
}

static size_t synthesise(void *user, float *stereo, size_t frames)
{
    dio_music *music = user;
    if (music->gain_to == 0)
        frames = DIO_MIN(frames, (size_t)DIO_MAX(music->fade_frames - music->faded_frames, 0));
    size_t done = 0;
    while (done < frames) {
        int ahead = (music->held - 1) * ONE_FRAME - music->position;
        if (ahead <= 0) {
            if (music->drained) break;
            slide(music);
            continue;
        }
        int count = DIO_MIN((int)(frames - done), (ahead + music->step - 1) / music->step);
        const float *from = music->window + music->position / ONE_FRAME * music->format.channels;
        music->mixer->kernels->resample(music->block, from, music->format.channels,
                                        music->position % ONE_FRAME, music->step, count);
        music->position += count * music->step;
        for (int i = 0; i < count; i++, done++, music->faded_frames++) {
            float gain = gain_of(music);
            stereo[2 * done] = music->block[2 * i] * gain;
            stereo[2 * done + 1] = music->block[2 * i + 1] * gain;
        }
    }
    return done;
}

/* Takes the bytes. */
static dio_music *create(dio_mixer *mixer, void *bytes, size_t size, const char *name,
                         dio_error *err)
{
    dio_music *music = bytes ? calloc(1, sizeof *music) : NULL;
    if (!music) {
        free(bytes);
        dio_fail(err, name, 0, "out of memory");
        return NULL;
    }
    music->mixer = mixer;
    music->bytes = bytes;
    music->reader = dio_sound_reader_open(bytes, size, name, &music->format, err);
    music->step = (int)lround((double)music->format.rate / mixer->rate * ONE_FRAME);
    if (music->reader && (dio_sound_reader_read(music->reader, music->window, 1) ||
                          dio_sound_reader_check_end(music->reader, name, err)))
        return music;
    dio_music_destroy(music);
    return NULL;
}

dio_music *dio_music_decode(dio_mixer *mixer, const void *bytes, size_t size, const char *name,
                            dio_error *err)
{
    void *copy = malloc(size + 1);
    if (copy && size) memcpy(copy, bytes, size);
    return create(mixer, copy, size, name, err);
}

dio_music *dio_music_load(dio_mixer *mixer, const char *path, dio_error *err)
{
    size_t size;
    void *bytes = dio_file_read(path, MIX_MAX_FILE_BYTES, &size, err);
    return bytes ? create(mixer, bytes, size, path, err) : NULL;
}

void dio_music_destroy(dio_music *music)
{
    if (!music) return;
    dio_voice_stop(music->mixer, music->voice);
    dio_sound_reader_close(music->reader);
    free(music->bytes);
    free(music);
}

static void fade(dio_music *music, float from, float to, float seconds)
{
    music->gain_from = from;
    music->gain_to = to;
    music->faded_frames = 0;
    music->fade_frames = (int64_t)(dio_clamp(seconds, 0, 1e6F) * (double)music->mixer->rate);
}

dio_voice dio_music_play(dio_music *music, const dio_music_desc *desc)
{
    dio_mixer *mixer = music->mixer;
    dio_mixer_lock(mixer);
    dio_voice_stop(mixer, music->voice);
    music->drained = !dio_sound_reader_rewind(music->reader);
    music->held = music->position = 0;
    music->loop = desc->loop;
    fade(music, 0, 1, desc->fade_seconds);
    dio_voice voice = music->voice = dio_voice_play(
        mixer, &(dio_voice_desc){.synthesiser = synthesise, .user = music, .volume = desc->volume});
    dio_mixer_unlock(mixer);
    return voice;
}

void dio_music_stop(dio_music *music, float fade_seconds)
{
    dio_mixer_lock(music->mixer);
    fade(music, gain_of(music), 0, fade_seconds);
    if (music->fade_frames < MIX_RAMP_FRAMES) dio_voice_stop(music->mixer, music->voice);
    dio_mixer_unlock(music->mixer);
}

double dio_music_seconds(const dio_music *music)
{
    return (double)music->format.frames / music->format.rate;
}
