#include "support/support.h"

#include "base/pool.h"

#include <diorama/file.h>
#include <diorama/math.h>

#include <SDL3/SDL_filesystem.h>
#include <math.h>
#include <stdlib.h>

TEST(an_error_names_file_line_and_cause)
{
    dio_error err;
    assert_false(dio_fail(&err, "ward.map", 41, "tile %d is unknown", 212));
    assert_string_equal(err.message, "ward.map:41: tile 212 is unknown");
    dio_fail(&err, "game.js", 0, "%s", err.message);
    assert_string_equal(err.message, "game.js: ward.map:41: tile 212 is unknown");
}

TEST(angles_agree_with_the_c_library)
{
    dio_random random = {1};
    for (int i = 0; i < 100000; i++) {
        float angle = dio_random_range(&random, -1000, 1000);
        dio_vec2 unit = dio_direction(angle);
        assert_true(fabs(unit.x - cos((double)angle)) < 1e-7);
        assert_true(fabs(unit.y - sin((double)angle)) < 1e-7);
        assert_true(fabsf(dio_atan2(unit.y * 9, unit.x * 9) - atan2f(unit.y, unit.x)) < 1e-6F);
    }
    assert_true(dio_direction(NAN).x == 1 && dio_atan2(0, 0) == 0);
}

TEST(random_numbers_and_noise_are_even)
{
    dio_random random = {0};
    int rolls[16] = {0}, grains[16] = {0};
    for (uint32_t i = 0; i < 160000; i++) {
        rolls[dio_random_below(&random, 16)]++;
        grains[dio_noise(i % 400, i / 400, 7) & 15]++;
    }
    for (int i = 0; i < 16; i++) assert_true(abs(rolls[i] - 10000) < 400);
    for (int i = 0; i < 16; i++) assert_true(abs(grains[i] - 10000) < 400);
}

TEST(files_keep_non_ascii_names)
{
    assert_true(SDL_CreateDirectory("Игры/café 游戏"));
    write_text("Игры/café 游戏/карта.txt", "old");
    write_text("Игры/café 游戏/карта.txt", "newer");
    size_t size;
    char *text = dio_file_read("Игры/café 游戏/карта.txt", 5, &size, NULL);
    assert_string_equal(text, "newer");
    assert_int_equal(size, 5);
    free(text);

    dio_listing listing;
    assert_true(dio_folder_list("Игры/café 游戏", &listing, NULL));
    assert_int_equal(listing.count, 1);
    assert_string_equal(listing.names[0], "карта.txt");
    dio_listing_free(&listing);
}

TEST(file_errors_give_the_cause)
{
    dio_error err;
    write_text("five.txt", "12345");
    assert_null(dio_file_read("five.txt", 4, NULL, &err));
    assert_error_has(&err, "five.txt: has 5 bytes, and the limit is 4");
    assert_null(dio_file_read("absent.txt", 4, NULL, &err));
    assert_error_has(&err, "absent.txt: cannot open: No such file");
    assert_null(dio_file_read(".", 4, NULL, &err));
    assert_error_has(&err, "is a folder");
    assert_false(dio_file_write("absent/out.txt", "", 0, &err));
    assert_error_has(&err, "absent/out.txt: cannot write: No such file");
}

static void count_visit(void *visits, int index, int worker)
{
    ((int *)visits)[index] += worker >= 0 && worker < 5;
}

TEST(a_pool_runs_each_job_once)
{
    dio_pool *pool = dio_pool_create(5, NULL);
    for (int round = 0; round < 2000; round++) {
        int visits[40] = {0}, count = round % 40;
        dio_pool_run(pool, count_visit, visits, count);
        for (int i = 0; i < 40; i++) assert_int_equal(visits[i], i < count);
    }
    dio_pool_destroy(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_names_file_line_and_cause),
        cmocka_unit_test(angles_agree_with_the_c_library),
        cmocka_unit_test(random_numbers_and_noise_are_even),
        cmocka_unit_test(files_keep_non_ascii_names),
        cmocka_unit_test(file_errors_give_the_cause),
        cmocka_unit_test(a_pool_runs_each_job_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
