/* The original's pictures and sounds, against the reference copy of its files. */
#include "support/support.h"

#include "original/art.h"
#include "original/original.h"
#include "original/sounds.h"
#include "shell/still.h"

#include <diorama/image.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static pr_resources *resources;

static void assert_screen_matches(const pr_level_set *set, const char *name)
{
    /* FOLDER-TRACE@TICK.png */
    char path[512];
    const char *dash = strchr(name, '-'), *at = strchr(name, '@');
    snprintf(path, sizeof path, "prince/traces/%.*s/%.*s.trace", (int)(dash - name), name,
             (int)(at - dash - 1), dash + 1);
    dio_error err = {""};
    pr_trace trace;
    assert_true(pr_read_trace(&trace, shared_path(path), &err));
    pr_shell_desc desc = {.set = set,
                          .view = pr_original_view(resources, &err, NULL),
                          .options = {.screenshot = name}};
    assert_string_equal(err.message, "");
    assert_true(pr_save_still(&desc, &trace, strtol(at + 1, NULL, 10), &err));
    pr_free_trace(&trace);

    dio_image drawn, wanted;
    snprintf(path, sizeof path, "prince/screens/%s", name);
    assert_true(dio_image_load(name, &drawn, &err));
    assert_true(dio_image_load(shared_path(path), &wanted, &err));
    assert_int_equal(drawn.width, wanted.width);
    assert_int_equal(drawn.height, wanted.height);
    for (int i = 0; i < drawn.width * drawn.height; i++)
        if (drawn.pixels[i] != wanted.pixels[i])
            fail_msg("%s differs at (%d, %d)", name, i % drawn.width, i / drawn.width);
    dio_image_free(&drawn);
    dio_image_free(&wanted);
}

TEST(every_screen_matches_in_every_pixel)
{
    pr_level_set *set = pr_read_original_levels(resources, NULL);
    dio_listing screens;
    assert_true(dio_folder_list(shared_path("prince/screens"), &screens, NULL));
    int count = 0;
    for (size_t i = 0; i < screens.count; i++) {
        if (!strchr(screens.names[i], '@')) continue;
        assert_screen_matches(set, screens.names[i]);
        count++;
    }
    assert_true(count >= 41);
    dio_listing_free(&screens);
    free(set);
}

/* GUARD comes from an archive, and the rest from PNG files. */
TEST(every_image_has_its_size_and_checksum)
{
    FILE *table = fopen(shared_path("prince/tables/draw-images.tsv"), "r");
    assert_non_null(table);
    char line[128];
    int count = 0;
    assert_non_null(fgets(line, sizeof line, table));
    for (; fgets(line, sizeof line, table); count++) {
        char *rest = strchr(line, '\t');
        *rest++ = '\0';
        unsigned long number = strtoul(rest, &rest, 10), width = strtoul(rest, &rest, 10);
        unsigned long height = strtoul(rest, &rest, 10), checksum = strtoul(rest, &rest, 16);
        pr_resource resource;
        pr_picture picture;
        assert_int_equal(
            pr_find_resource(resources, line, number, PR_RESOURCE_IMAGE, &resource, NULL),
            PR_FOUND);
        assert_true(pr_decode_picture(&resource, &picture, NULL));
        assert_int_equal(picture.width, width);
        assert_int_equal(picture.height, height);
        for (size_t i = 0; i < width * height; i++) picture.pixels[i] %= PR_PIXEL_HIDDEN;
        if (crc32(0, picture.pixels, width * height) != checksum) fail_msg("%s %lu", line, number);
        free(picture.pixels);
    }
    assert_int_equal(count, 819);
    fclose(table);
}

TEST(sounds_last_as_long_as_the_rules_expect_and_are_heard)
{
#define LENGTH(name, rank, interruptible, length) length,
    static const int lengths[PR_SOUND_COUNT] = {PR_SOUNDS(LENGTH)};
    enum { RATE = 8000, FRAMES = 2 * RATE };
    static pr_sounds sounds;
    static float stereo[2 * FRAMES];
    dio_error err = {""};
    dio_mixer *mixer = dio_mixer_create(&(dio_mixer_desc){.rate = RATE, .offline = true}, NULL);
    assert_true(pr_load_sounds(&sounds, resources, &err, NULL));
    assert_string_equal(err.message, "");
    assert_true(pr_attach_sounds(&sounds, mixer, NULL));
    for (int sound = 0; sound < PR_SOUND_COUNT; sound++) {
        if (fabs(sounds.recordings[sound].seconds * 60 - lengths[sound]) > 1)
            fail_msg("sound %d lasts %f s", sound, sounds.recordings[sound].seconds);
        dio_voice voice = pr_play_sound(&sounds, sound);
        dio_mixer_render(mixer, stereo, FRAMES);
        dio_voice_stop(mixer, voice);
        float peak = 0;
        for (int i = 0; i < 2 * FRAMES; i++) peak = fmaxf(peak, fabsf(stereo[i]));
        if (lengths[sound] && (peak < 0.02F || peak > 0.9F))
            fail_msg("sound %d peaks at %f", sound, peak);
    }
    pr_free_sounds(&sounds);
    dio_mixer_destroy(mixer);
}

int main(void)
{
    resources = pr_resources_open(shared_path("prince/data"), NULL, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_screen_matches_in_every_pixel),
        cmocka_unit_test(every_image_has_its_size_and_checksum),
        cmocka_unit_test(sounds_last_as_long_as_the_rules_expect_and_are_heard),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    pr_resources_close(resources);
    return failures;
}
