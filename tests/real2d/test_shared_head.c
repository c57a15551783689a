/* A full-size stage-A head, against frames that were computed in double precision. */
#include "real2d/compare.h"
#include "real2d/studio.h"
#include "support/support.h"

#include <stdio.h>
#include <sys/resource.h>

static dio_real2d *head;
static long loading_kilobytes;

static void assert_frames_match(const dio_options *options)
{
    static const double poses[][3] = {{0, 0, 0},    {0, 1, 1},     {33.7, 0, 0},      {45, 0, 0},
                                      {58.2, 0, 1}, {90, 0, 0},    {103.4, 0, 0},     {177.1, 0, 0},
                                      {180, 0, 0},  {238.6, 0, 0}, {319.3, 0.5, 0.25}};
    studio set;
    if (!studio_open(&set, head, options, NULL) && options->backend == DIO_BACKEND_GPU && !set.gfx)
        skip();
    for (size_t i = 0; i < sizeof poses / sizeof *poses; i++) {
        const double *at = poses[i];
        char name[96];
        snprintf(name, sizeof name, "real2d/expected/yaw%g_blink%g_mouth%g.png", at[0], at[1],
                 at[2]);
        dio_real2d_pose pose = {at[0] * RADIANS_PER_DEGREE, .blink = at[1], .mouth = at[2]};
        dio_image expected, picture;
        assert_true(dio_image_load(shared_path(name), &expected, NULL));
        assert_true(studio_new_picture(head, 512, &picture, NULL));
        assert_true(studio_draw(&set, &pose, &picture, NULL, NULL));
        int beyond = 0;
        for (int p = 0; p < 512 * 512; p++)
            beyond += pixel_error(expected.pixels[p], picture.pixels[p]) > 3;
        double mean = mean_error(&expected, &picture);
        print_message("%s: mean %.3f, %d pixels beyond 3\n", name, mean, beyond);
        assert_true(mean <= 0.5);
        assert_int_in_range(beyond, 0, 512 * 512 / 1000);
        dio_image_free(&expected);
        dio_image_free(&picture);
    }
    studio_close(&set);
}

TEST(frames_match_on_the_cpu)
{
    assert_frames_match(&(dio_options){0});
}

TEST(frames_match_on_the_gpu)
{
    assert_frames_match(&(dio_options){.backend = DIO_BACKEND_GPU});
}

TEST(patches_have_the_known_weights_and_places)
{
    dio_real2d_patch patches[24];
    assert_int_equal(dio_real2d_get_info(head).patches, 24);
    dio_real2d_pose pose = {.yaw = 33.7 * RADIANS_PER_DEGREE};
    assert_true(dio_real2d_get_patches(head, &pose, patches, NULL));
    const dio_real2d_patch *lock = &patches[20];
    assert_string_equal(lock->id, "hair_lock_m");
    assert_float_equal(lock->weight, 0.8047F, 1e-4F);
    assert_float_equal(lock->shift.x, 0.42674F, 1e-5F);
    assert_float_equal(lock->scale.x, 0.89190F, 1e-5F);
    assert_float_equal(lock->angle, 0.05321F, 1e-5F);
    assert_float_equal(patches[12].weight, 0.1291F, 1e-4F);
}

TEST(loading_it_takes_under_32_megabytes)
{
    if (SANITIZED) skip();
    print_message("%ld kB\n", loading_kilobytes);
    assert_int_in_range(loading_kilobytes, 1, 32000);
}

static long peak_kilobytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    usage.ru_maxrss /= 1024;
#endif
    return usage.ru_maxrss;
}

int main(void)
{
    const char *path = shared_path("real2d/head.r2d4");
    long before = peak_kilobytes();
    head = dio_real2d_load(path, NULL);
    loading_kilobytes = peak_kilobytes() - before;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_match_on_the_cpu),
        cmocka_unit_test(frames_match_on_the_gpu),
        cmocka_unit_test(patches_have_the_known_weights_and_places),
        cmocka_unit_test(loading_it_takes_under_32_megabytes),
    };
    int failed = !head || cmocka_run_group_tests(tests, NULL, NULL);
    dio_real2d_destroy(head);
    return failed;
}
