/* A long run needs no more memory than a short one. `test_limits_endurance 100000` runs that many
 * frames. */
#include "child.h"

#include <stdio.h>
#include <stdlib.h>

enum { SHORT_RUN = 600, SLACK_KB = 1536 };

static int long_run = 4 * SHORT_RUN;

static long peak_kb(const char *program, const char *first, const char *second, int frames)
{
    char count[32];
    snprintf(count, sizeof count, "--frames=%d", frames);
    outcome result = run_program((const char *[]){program, first, second, "--headless", count,
                                                  "--threads=2", "--screenshot=last.png", NULL});
    if (result.status != 0) fail_msg("%s ended with %d: %s", program, result.status, result.text);
    return result.peak_kb;
}

static long growth_kb(const char *program, const char *first, const char *second, int frames)
{
    long early = peak_kb(program, first, second, SHORT_RUN);
    long late = peak_kb(program, first, second, frames);
    printf("%s: %ld KB after %d frames, %ld KB after %d\n", program, early, SHORT_RUN, late,
           frames);
    return late - early;
}

TEST(a_script_that_makes_and_removes_things_does_not_grow)
{
    assert_true(growth_kb("diorama", "run", "churn.js", long_run) < SLACK_KB);
}

TEST(the_squad_game_does_not_grow)
{
    assert_true(growth_kb("diorama-squad", "--seed", "3", long_run) < SLACK_KB);
}

TEST(a_script_that_keeps_one_small_texture_a_frame_is_seen_to_grow)
{
    write_text("hoard.js", "$.window.size(8, 8); $.update(() => $.gfx.createTexture(16, 16));");
    assert_true(growth_kb("diorama", "run", "hoard.js", 4 * SHORT_RUN) > SLACK_KB);
}

int main(int argc, char **argv)
{
    if (SANITIZED) skip_program("sanitizers hold on to freed memory");
    if (argc > 1) long_run = (int)strtol(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_script_that_makes_and_removes_things_does_not_grow),
        cmocka_unit_test(the_squad_game_does_not_grow),
        cmocka_unit_test(a_script_that_keeps_one_small_texture_a_frame_is_seen_to_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
