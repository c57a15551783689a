/* Sound files, decoded whole and streamed. */
#include "support/support.h"

#include "base/array.h"

#include <diorama/audio.h>
#include <diorama/file.h>
#include <diorama/math.h>

#include <math.h>
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>

enum { FRAMES = 30000, HEARD = 100000 };

static const int formats[] = {
    SF_FORMAT_WAV | SF_FORMAT_PCM_U8,  SF_FORMAT_WAVEX | SF_FORMAT_PCM_24,
    SF_FORMAT_WAV | SF_FORMAT_FLOAT,   SF_FORMAT_OGG | SF_FORMAT_VORBIS,
    SF_FORMAT_FLAC | SF_FORMAT_PCM_16, SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III,
};
static dio_mixer *mixer;
static float whole[2 * HEARD], streamed[2 * HEARD];

/* Writes the file "tone": a sine at half strength, with a little noise. */
static void write_tone(int format, int channels, int rate)
{
    static float samples[6 * FRAMES];
    for (int i = 0; i < FRAMES * channels; i++) {
        int frame = i / channels;
        samples[i] = 0.5F * sinf((float)frame * 0.05F) + (float)dio_noise(i, 0, 0) * 0x1p-39F;
    }
    SF_INFO info = {.samplerate = rate, .channels = channels, .format = format};
    SNDFILE *file = sf_open("tone", SFM_WRITE, &info);
    assert_int_equal(sf_writef_float(file, samples, FRAMES), FRAMES);
    sf_close(file);
}

static void compare_whole_and_streamed(int rate, bool loop)
{
    dio_error err;
    dio_sound sound = dio_sound_load(mixer, "tone", &err);
    dio_music *music = sound.id ? dio_music_load(mixer, "tone", &err) : NULL;
    if (!music) fail_msg("%s", err.message);
    assert_float_equal(dio_sound_seconds(mixer, sound), (double)FRAMES / rate, 1e-6);
    dio_voice_play(mixer, &(dio_voice_desc){.sound = sound, .loop = loop});
    dio_mixer_render(mixer, whole, HEARD);
    dio_sound_destroy(mixer, sound);

    dio_voice voice = dio_music_play(music, &(dio_music_desc){.loop = loop});
    for (int done = 0; done < HEARD; done += 625) dio_mixer_render(mixer, streamed + 2 * done, 625);
    assert_int_equal(dio_voice_playing(mixer, voice), loop);
    float peak = 0, difference = 0;
    for (int i = 0; i < 2 * HEARD; i++) {
        peak = fmaxf(peak, whole[i]);
        difference = fmaxf(difference, fabsf(whole[i] - streamed[i]));
    }
    assert_float_equal(peak, 0.5, 0.1);
    assert_float_equal(difference, 0, 1e-4);
    dio_music_destroy(music);
    dio_mixer_render(mixer, whole, 1000);
}

TEST(music_sounds_as_the_whole_file_does)
{
    static const int rates[] = {22050, 44100, 48000};
    for (size_t i = 0; i < 2 * DIO_COUNT(formats); i++) {
        write_tone(formats[i / 2], 1 + (int)i % 2, rates[i % 3]);
        compare_whole_and_streamed(rates[i % 3], false);
        compare_whole_and_streamed(rates[i % 3], true);
    }
    write_tone(formats[1], 6, 192000);
    compare_whole_and_streamed(192000, true);
}

TEST(a_fade_is_a_straight_line_and_ends_the_voice)
{
    write_tone(formats[2], 1, 48000);
    dio_music *music = dio_music_load(mixer, "tone", NULL);
    dio_music_play(music, &(dio_music_desc){0});
    dio_mixer_render(mixer, whole, FRAMES + 1000);
    dio_voice voice = dio_music_play(music, &(dio_music_desc){.fade_seconds = 0.25F});
    dio_mixer_render(mixer, streamed, 6000);
    dio_music_stop(music, 0.125F);
    dio_mixer_render(mixer, streamed + 12000, 8000);
    for (int i = 0; i < 14000; i++)
        assert_float_equal(streamed[2 * i], whole[2 * i] * fmax(6000 - abs(i - 6000), 0) / 12000,
                           1e-5);
    assert_false(dio_voice_playing(mixer, voice));
    dio_music_destroy(music);
}

TEST(a_file_that_is_cut_short_is_refused)
{
    for (size_t i = 0; i < DIO_COUNT(formats); i++) {
        write_tone(formats[i], 2, 44100);
        size_t size;
        void *bytes = dio_file_read("tone", 1 << 24, &size, NULL);
        const size_t cuts[] = {0, 3, 30, size * 3 / 4};
        for (size_t j = 0; j < DIO_COUNT(cuts); j++) {
            /* Any run of an MP3's frames is an MP3. */
            if (j == 3 && i == DIO_COUNT(formats) - 1) continue;
            dio_error err;
            if (dio_sound_decode(mixer, bytes, cuts[j], "cut", &err).id) fail_msg("%zu %zu", i, j);
            assert_error_has(&err, "cut: ");
            assert_null(dio_music_decode(mixer, bytes, cuts[j], "cut", &err));
        }
        free(bytes);
    }
}

TEST(scrambled_files_play_or_are_named)
{
    dio_random random = {1};
    for (size_t i = 0; i < DIO_COUNT(formats); i++) {
        write_tone(formats[i], 2, 44100);
        for (int round = 0; round < 20; round++) {
            size_t size;
            uint8_t *bytes = dio_file_read("tone", 1 << 24, &size, NULL);
            for (int hit = 0; hit < 3; hit++)
                bytes[dio_random_below(&random, round % 2 ? 64 : size)] = dio_random_next(&random);
            dio_error err;
            if (!dio_sound_destroy(mixer, dio_sound_decode(mixer, bytes, size, "bad", &err)))
                assert_error_has(&err, "bad: ");
            dio_music *music = dio_music_decode(mixer, bytes, size, "bad", &err);
            if (music) dio_music_play(music, &(dio_music_desc){.loop = true});
            dio_mixer_render(mixer, streamed, 40000);
            dio_music_destroy(music);
            free(bytes);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(music_sounds_as_the_whole_file_does),
        cmocka_unit_test(a_fade_is_a_straight_line_and_ends_the_voice),
        cmocka_unit_test(a_file_that_is_cut_short_is_refused),
        cmocka_unit_test(scrambled_files_play_or_are_named),
    };
    mixer = dio_mixer_create(&(dio_mixer_desc){.offline = true}, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    dio_mixer_destroy(mixer);
    return failures;
}
