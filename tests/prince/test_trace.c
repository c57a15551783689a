/* Reading, printing and verifying traces. */
#include "support/support.h"

#include "files/campaign.h"
#include "files/trace.h"

#include <stdlib.h>
#include <string.h>

#define TABLE "\ntick\tinput\n0\t.\n"

enum { TEXT_SIZE = 4096 };

static pr_level_set *set;

static int read_levels(void **state)
{
    static const char text[] = "diorama-prince campaign 1\nlevel\n|##########|\n|#_S______#|\n"
                               "|##########|\nstart S facing=right\n";
    (void)state;
    set = pr_parse_campaign("levels", text, strlen(text), NULL);
    return set == NULL;
}

static int release_levels(void **state)
{
    (void)state;
    free(set);
    return 0;
}

static void print(const char *input, char output[TEXT_SIZE])
{
    pr_trace trace;
    FILE *out = fmemopen(output, TEXT_SIZE, "w");
    assert_true(pr_parse_trace(&trace, "t", input, strlen(input), NULL));
    assert_true(pr_print_trace(&trace, set, out, NULL));
    fclose(out);
    pr_free_trace(&trace);
}

static bool verify(const char *text, dio_error *err)
{
    pr_trace trace;
    if (!pr_parse_trace(&trace, "t", text, strlen(text), err)) return false;
    bool matches = pr_verify_trace(&trace, set, err);
    pr_free_trace(&trace);
    return matches;
}

TEST(the_header_alters_the_first_start_only)
{
    char output[TEXT_SIZE];
    print("seed 255\nlevel 1\nmax_hp 5\nhp 2\nsword 0\nstart_tile 15\nstart_dir left\n"
          "set_tiles 1:17:16:0,1:18:17:0\n" TABLE "1\tX\n",
          output);
    assert_non_null(strstr(output, "seed 255\nlevel 1\nmax_hp 5\n"));
    assert_non_null(strstr(output,
                           "\n0\t.\tstart\t1\t1\t000000ff\t1\t136\t118\t1\t5\tL\t45\t7\t0\t0"
                           "\t2\t5\t0\t1\t0\t-\t"));
    assert_non_null(strstr(output, "\t60\t719\t0\t0\t0\t-\t-\t1:17:16:43\n1\tX\trestart\t1\t1\t"
                                   "000000ff\t1\t106\t118\t1\t2\tR\t45\t7\t0\t0\t5\t5\t0\t1\t1\t"));
}

TEST(the_way_a_trace_is_saved_does_not_matter)
{
    char clean[TEXT_SIZE], saved[TEXT_SIZE];
    print("level 1\nseed 1\n" TABLE "1\tRU\n", clean);
    print("\xEF\xBB\xBFlevel 1 \r\nseed 1\r\n\r\n\r\nTick Input more\r\n0 .\r\n 1  ur 7\r\n\r\n",
          saved);
    assert_string_equal(clean, saved);
}

TEST(verifying_names_the_first_difference)
{
    char text[TEXT_SIZE];
    dio_error err;
    print("level 1\nseed 1\nminutes 1\nticks 2\n" TABLE "1\t.\n2\t.\n3\t.\n", text);
    assert_true(verify(text, &err));

    size_t length = strlen(text);
    snprintf(text + length, sizeof text - length, "3\t.\n");
    assert_false(verify(text, &err));
    assert_error_has(&err, "t:10: tick 3, column tick: the trace goes on");

    strstr(text, "\tR\t46\t")[4] = '0';
    assert_false(verify(text, &err));
    assert_error_has(&err, "t:8: tick 1, column frame: the trace has \"40\", the game \"46\"");
}

TEST(a_mistake_is_named_with_its_line)
{
    static const char *const cases[][2] = {
        {"level 1\nseed 1\n", "t:2: the table is missing"},
        {"level 1\n" TABLE, "t:3: the header above must give the level and the seed"},
        {"level 1\nlevel 1\n", "t:2: level is given twice"},
        {"speed 1\n", "t:1: \"speed\" is not a key"},
        {"seed 4294967296\n", "t:1: seed must be a number from 0 to 4294967295"},
        {"start_dir up\n", "t:1: start_dir must be one of"},
        {"set_tiles 1:1:1:0,25:0:0:0\n", "t:1: a tile's room must be"},
        {"level 1\nseed 1\n" TABLE "2\t.\n", "t:6: this row should be tick 1"},
        {"level 1\nseed 1\n" TABLE "1\tQ\n", "t:6: the input must be"},
        {"level 1\nseed 1\n" TABLE, "t:4: only a whole trace can be verified"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        dio_error err;
        assert_false(verify(cases[i][0], &err));
        assert_error_has(&err, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_header_alters_the_first_start_only),
        cmocka_unit_test(the_way_a_trace_is_saved_does_not_matter),
        cmocka_unit_test(verifying_names_the_first_difference),
        cmocka_unit_test(a_mistake_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, read_levels, release_levels);
}
