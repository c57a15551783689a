/* Whole characters against true pictures that the baker never sees. Give "figure" for the long one.
 */
#include "oven.h"
#include "real2d/compare.h"
#include "support/support.h"

#include <diorama/file.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_KEY_ERROR 3

typedef struct turnaround {
    const char *source, *truth;
    bool mirror;
    int yaw_step, withheld;
    double least_overlap, most_error;
} turnaround;

static void assert_quality(turnaround art)
{
    dio_real2d *character =
        oven_character((bake_desc){.path = shared_path(art.source), .mirror = art.mirror});
    const char *folder = shared_path(art.truth);
    dio_listing files;
    assert_true(dio_folder_list(folder, &files, NULL));
    double overlaps = 0, errors = 0, key_error = 0;
    int withheld = 0;
    for (size_t i = 0; i < files.count; i++) {
        char path[4096], *rest;
        double yaw = strtod(files.names[i] + strlen("yaw"), &rest),
               pitch = strtod(rest + strlen("_pitch"), NULL);
        snprintf(path, sizeof path, "%s/%s", folder, files.names[i]);
        dio_image truth;
        assert_true(dio_image_load(path, &truth, NULL));
        dio_real2d_pose pose = {.yaw = DEGREES(yaw), .pitch = (float)DEGREES(pitch)};
        dio_image ours = oven_draw(character, pose, truth.width);
        double error = covered_error(&truth, &ours);
        if (fmod(yaw, art.yaw_step) == 0 && fmod(pitch, 30) == 0)
            key_error = fmax(key_error, error);
        else
            withheld++, errors += error, overlaps += silhouette_overlap(&truth, &ours);
        dio_image_free(&truth);
        dio_image_free(&ours);
    }
    print_message("mean IoU %.4f, mean error %.2f, worst error of a key view %.2f\n",
                  overlaps / withheld, errors / withheld, key_error);
    assert_int_equal(withheld, art.withheld);
    assert_true(files.count > (size_t)withheld && key_error <= MOST_KEY_ERROR);
    assert_true(overlaps / withheld >= art.least_overlap);
    assert_true(errors / withheld <= art.most_error);
    oven_check(character, 256);
    dio_listing_free(&files);
    dio_real2d_destroy(character);
}

TEST(head)
{
    assert_quality((turnaround){"real2d/turnarounds/head-5views.ora",
                                "real2d/turnarounds/head-5views.truth", true, 45, 14, 0.975, 9});
}

TEST(figure)
{
    assert_quality((turnaround){"real2d/turnarounds/figure-36views.ora",
                                "real2d/turnarounds/figure-36views.truth", false, 30, 14, 0.96,
                                12});
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(head), cmocka_unit_test(figure)};
    cmocka_set_test_filter(argc > 1 ? argv[1] : "head");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
