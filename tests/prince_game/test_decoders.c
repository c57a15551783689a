/* The decoders of pictures and sounds, and the synthesiser, on data made here. */
#include "support/support.h"

#include "files/pictures.h"
#include "original/band.h"
#include "original/riddle.h"
#include "rules/figure.h"

#include <diorama/image.h>
#include <diorama/math.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define RESOURCE(text)                                                                             \
    (pr_resource)                                                                                  \
    {                                                                                              \
        (const uint8_t *)(text), sizeof(text) - 1, "A.DAT", false                                  \
    }

static const char tune[] =
    "\2MThd\0\0\0\6\0\1\0\2\1\xe0"
    /* A beat of a quarter of a second, an octave up. */
    "MTrk\0\0\0\x15\0\xff\x51\3\3\xd0\x90\0\xf0\7\0\0\x34\0\0\x0c\xf7\0\xff\x2f\0"
    /* A rest of a beat; then the note 69 for two, ended by running status. */
    "MTrk\0\0\0\x10\0\xc3\0\x83\x60\x93\x45\x7f\x87\x40\x45\0\0\xff\x2f\0";

static void assert_pixels(pr_resource resource, const char *digits)
{
    pr_picture picture;
    assert_true(pr_decode_picture(&resource, &picture, NULL));
    assert_int_equal(picture.width * picture.height, strlen(digits));
    for (size_t i = 0; digits[i]; i++) assert_int_equal(picture.pixels[i], digits[i] - '0');
    free(picture.pixels);
    dio_error err;
    while (resource.size--) {
        assert_false(pr_decode_picture(&resource, &picture, &err));
        assert_error_has(&err, "A.DAT: an image");
    }
}

TEST(every_packing_fills_the_picture_and_none_may_end_early)
{
    assert_pixels(RESOURCE("\2\0\3\0\0\xb0\x12\x3f\x45\x6f"), "123456");
    assert_pixels(RESOURCE("\2\0\4\0\0\xb1\0\x12\xf0\x34"), "12343434");
    assert_pixels(RESOURCE("\2\0\4\0\0\xb2\1\x12\x34\xfe\x56"), "12563456");
    /* A copy that reads what it has just stored, from the ring's first position, 958. */
    assert_pixels(RESOURCE("\2\0\6\0\0\xb3\3\x12\x34\x0b\xbe"), "123412341234");
    assert_pixels(RESOURCE("\2\0\4\0\0\xb4\1\x12\0\0"), "12000000");
    assert_pixels(RESOURCE("\1\0\x09\0\0\0\xa1\x80"), "101000011");
}

TEST(a_png_must_have_a_palette)
{
    dio_color pixel = DIO_WHITE;
    pr_resource resource = {.path = "res1.png", .loose = true};
    void *png = dio_image_encode(&(dio_image){1, 1, &pixel}, &resource.size, NULL);
    resource.bytes = png;
    pr_picture picture;
    dio_error err;
    assert_false(pr_decode_picture(&resource, &picture, &err));
    assert_error_has(&err, "res1.png: the PNG must be saved with a palette");
    resource.size = 20;
    assert_false(pr_decode_picture(&resource, &picture, &err));
    assert_error_has(&err, "res1.png: damaged PNG");
    free(png);
}

TEST(samples_are_read_in_both_layouts)
{
    const pr_resource layouts[] = {RESOURCE("\1\xf8\x2a\2\0\0\0\x08\x80\xc0"),
                                   RESOURCE("\x81\xf8\x2a\x08\2\0\0\0\0\0\x80\xc0"),
                                   RESOURCE("\1\xf8\x2a\x08\2\0\0\x08\0\0\x80\xc0")};
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
        pr_recording sound;
        assert_true(pr_decode_recording(&layouts[i], &sound, NULL));
        assert_int_equal(sound.rate, 11000);
        assert_int_equal(sound.count, 2);
        assert_true(sound.samples[0] == 0 && sound.samples[1] == 0.5F);
        pr_free_recording(&sound);
    }
}

typedef struct hearing {
    int cycles;
    float peak;
} hearing;

enum { RATE = 16000 };

static hearing listen(pr_band *band, size_t frames)
{
    hearing heard = {0};
    float stereo[2], last = 0;
    for (size_t i = 0; i < frames && pr_band_play(band, stereo, 1); i++) {
        heard.cycles += last <= 0 && stereo[0] > 0;
        heard.peak = fmaxf(heard.peak, last = stereo[0]);
    }
    return heard;
}

TEST(music_sounds_at_its_time_and_pitch_and_dies_away)
{
    static pr_band band;
    /* A plain sine: the modulator never attacks, and the carrier does at once. */
    static const pr_bank bank = {{{.carrier = {0x21, 0, 0xf0, 0x0a, 0}}}, 1};
    pr_recording music;
    assert_true(pr_decode_recording(&RESOURCE(tune), &music, NULL));
    assert_true(fabs(music.seconds - 0.75) < 1e-9);
    pr_band_start(&band, &bank, &music, RATE);
    assert_true(listen(&band, RATE / 4).peak == 0);
    hearing note = listen(&band, RATE / 2);
    assert_true(PR_BETWEEN(note.cycles, 219, 221));
    assert_true(note.peak > 0.1F);
    /* Release 10 takes some 60 ms. */
    assert_true(listen(&band, RATE / 10).peak > 0.05F);
    assert_true(listen(&band, RATE).peak == 0);
    pr_free_recording(&music);

    assert_true(pr_decode_recording(&RESOURCE("\0\x48\0\x64\0\x24\1\0\x12\x12\0"), &music, NULL));
    pr_band_start(&band, &bank, &music, RATE);
    note = listen(&band, RATE / 2);
    assert_true(PR_BETWEEN(note.cycles, 50, 51));
    assert_true(listen(&band, RATE).peak == 0);
    assert_true(PR_BETWEEN(band.frames_played, RATE * 3 / 4, RATE * 3 / 4 + 2));
    pr_free_recording(&music);
}

TEST(a_damaged_tune_is_refused_or_plays_within_bounds)
{
    static pr_band band;
    static pr_bank bank = {.count = 4};
    dio_random random = {1};
    int refused = 0;
    for (int round = 0; round < 2000; round++) {
        uint8_t bytes[sizeof tune - 1];
        memcpy(bytes, tune, sizeof bytes);
        bytes[dio_random_below(&random, sizeof bytes)] = (uint8_t)dio_random_next(&random);
        ((uint8_t *)bank.instruments)[round % 64] = (uint8_t)dio_random_next(&random);
        pr_resource resource = {bytes, sizeof bytes - (round % 4 ? 0 : round % 50), "A.DAT", false};
        pr_recording music;
        dio_error err;
        if (!pr_decode_recording(&resource, &music, &err)) {
            assert_error_has(&err, "A.DAT: ");
            refused++;
            continue;
        }
        pr_band_start(&band, &bank, &music, 1000);
        assert_true(listen(&band, 600).peak < 1);
        pr_free_recording(&music);
    }
    assert_true(PR_BETWEEN(refused, 500, 1900));
}

TEST(the_potions_of_a_deal_have_different_letters)
{
    for (uint32_t deal = 1; deal < 200; deal++) {
        char letters[15] = "";
        for (int slot = 0; slot < 14; slot++) {
            char letter = pr_question_of(deal, slot)->letter;
            assert_null(strchr(letters, letter));
            letters[slot] = letter;
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_packing_fills_the_picture_and_none_may_end_early),
        cmocka_unit_test(a_png_must_have_a_palette),
        cmocka_unit_test(samples_are_read_in_both_layouts),
        cmocka_unit_test(music_sounds_at_its_time_and_pitch_and_dies_away),
        cmocka_unit_test(a_damaged_tune_is_refused_or_plays_within_bounds),
        cmocka_unit_test(the_potions_of_a_deal_have_different_letters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
