/* Sound files as real programs save them. */
#include "support/support.h"

#include "base/array.h"

#include <diorama/audio.h>

#include <stdio.h>

TEST(each_loads_and_streams_with_its_length)
{
    static const struct {
        const char *name;
        double seconds;
    } files[] = {
        {"coin1.wav", 0.196},        {"killdeer.wav", 5.12},
        {"lmms24bit.wav", 1.71},     {"audacity32bit.wav", 3},
        {"doodle_pop.ogg", 24},      {"waveformatextensible-24bit-192kHz-mono.wav", 2.1e-5},
        {"mouseclick1.ogg", 0.0594}, {"ding.flac", 1.99},
        {"ding-ń.mp3", 2.04},        {"23 - 8 bit per sample.flac", 7.71},
    };
    shared_path("samples/sound");
    dio_mixer *mixer = dio_mixer_create(&(dio_mixer_desc){.offline = true}, NULL);
    for (size_t i = 0; i < DIO_COUNT(files); i++) {
        char name[100];
        snprintf(name, sizeof name, "samples/sound/%s", files[i].name);
        dio_error err;
        dio_sound sound = dio_sound_load(mixer, shared_path(name), &err);
        dio_music *music = sound.id ? dio_music_load(mixer, shared_path(name), &err) : NULL;
        if (!music) fail_msg("%s", err.message);
        assert_float_equal(dio_sound_seconds(mixer, sound) / files[i].seconds, 1, 0.03);
        assert_float_equal(dio_music_seconds(music) / files[i].seconds, 1, 0.03);
        dio_music_destroy(music);
    }
    dio_mixer_destroy(mixer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_loads_and_streams_with_its_length)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
