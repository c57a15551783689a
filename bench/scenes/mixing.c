/* The mixer, from C: a frame's worth of sound from a few voices, and from ten times as many. */
#include "bench.h"

#include <diorama/audio.h>
#include <diorama/math.h>

enum { RATE = 48000, SOURCE_RATE = 44100, FRAMES = RATE / 60, USUAL_VOICES = 6 };

typedef struct player {
    dio_mixer *mixer;
    float source[2 * SOURCE_RATE], mixed[2 * FRAMES];
} player;

static bool open_voices(int count, player *self, const bench_setup *setup, dio_error *err)
{
    self->mixer = dio_mixer_create(&(dio_mixer_desc){RATE, true, setup->gfx.simd}, err);
    dio_random random = {1};
    for (int i = 0; i < 2 * SOURCE_RATE; i++) self->source[i] = dio_random_range(&random, -1, 1);
    for (int i = 0; self->mixer && i < count; i++) {
        dio_sound sound = dio_sound_create(
            self->mixer, &(dio_sound_desc){self->source, SOURCE_RATE, 1 + i % 2, SOURCE_RATE}, err);
        if (!sound.id) return false;
        dio_voice_play(self->mixer,
                       &(dio_voice_desc){sound, .volume = 0.1F, .loop = true,
                                         .pan = dio_random_range(&random, -1, 1),
                                         .pitch = dio_random_range(&random, 0.8F, 1.2F)});
    }
    return self->mixer;
}

static bool open_usual(void *self, const bench_setup *setup, dio_error *err)
{
    return open_voices(USUAL_VOICES, self, setup, err);
}

static bool open_tenfold(void *self, const bench_setup *setup, dio_error *err)
{
    return open_voices(10 * USUAL_VOICES, self, setup, err);
}

static bool mix(void *self, int number, dio_error *err)
{
    (void)number, (void)err;
    player *it = self;
    dio_mixer_render(it->mixer, it->mixed, FRAMES);
    return true;
}

static void close_mixer(void *self)
{
    dio_mixer_destroy(((player *)self)->mixer);
}

static const bench_player usual = {sizeof(player), open_usual, mix, NULL, close_mixer},
                          tenfold = {sizeof(player), open_tenfold, mix, NULL, close_mixer};

const bench_scene bench_mixing = {
    .name = "feature-mixing",
    .summary = "6 looping voices, resampled and panned, for a sixtieth of a second",
    .contenders = {{"diorama", &usual, .mode = BENCH_ONE_THREAD},
                   {"diorama-x10", &tenfold, .mode = BENCH_ONE_THREAD}},
};
