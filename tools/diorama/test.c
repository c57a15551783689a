/* `diorama test`: runs a game's tests, each in a fresh headless game. */
#include "commands.h"
#include "run_host.h"
#include "test_picture.h"

#include <diorama/strings.h>
#include <diorama/system.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct tester {
    const char *game, *filter;
    dio_app_desc app;
    double seconds;
    bool accept, quiet;
    int files, passed, failed, accepted;
    dio_error first_failure;
} tester;

static bool run_test(const tester *it, dio_test *test, dio_error *err)
{
    dio_disk_path saves = scratch_save_folder();
    game_host host = {.game = {.path = it->game, .seconds = it->seconds, .save_dir = saves.text}};
    bool passed = host_open(&host, it->app, err) && dio_test_run(host.script, test, err);
    if (passed && it->app.options.frame_times && dio_app_get_info(host.app).frames)
        passed = dio_app_finish(host.app, true, err);
    host_close(&host);
    dio_path_remove(saves.text, NULL);
    return passed;
}

static void print_indented(const char *text)
{
    while (*text) {
        int length = (int)strcspn(text, "\n");
        printf("        %.*s\n", length, text);
        text += length + (text[length] != 0);
    }
}

static void report(tester *it, const dio_test *test, const dio_error *failure)
{
    if (failure && !it->failed) it->first_failure = *failure;
    ++*(failure ? &it->failed : &it->passed);
    it->accepted += test->accepted;
    if (it->quiet) return;
    if (!test->index) printf("%s\n", test->file);
    printf("  %s  %s%s\n", failure ? "FAIL" : "ok  ", test->loaded ? test->name : "while loading",
           test->accepted ? " (new pictures accepted)" : "");
    if (failure) print_indented(failure->message);
    fflush(stdout);
}

static dio_visit run_file(void *user, const char *path, dio_path_kind kind, dio_error *stop)
{
    tester *it = user;
    if (kind == DIO_PATH_FOLDER || !dio_ends_with(path, ".test.js")) return DIO_VISIT_ENTER;
    it->files++;
    for (int index = 0, count = 1; index < count; index++) {
        dio_test test = {.file = path,
                         .filter = it->filter,
                         .index = index,
                         .accept = it->accept,
                         .check_picture = check_picture};
        dio_error err;
        bool passed = run_test(it, &test, &err);
        if (dio_interrupted()) {
            dio_fail(stop, NULL, 0, "interrupted");
            return DIO_VISIT_FAILED;
        }
        if (passed && !test.count && !it->filter)
            passed = test.loaded = dio_fail(&err, path, 0, "defines no test");
        if (!passed || index < test.count) report(it, &test, passed ? NULL : &err);
        count = test.loaded ? test.count : 0;
    }
    return DIO_VISIT_SKIP;
}

static bool run_all(tester *it, dio_error *err)
{
    it->app.options.headless = true;
    dio_folder folder;
    bool ran =
        dio_folder_open(&folder, it->game, err) && dio_folder_walk(&folder, run_file, it, err);
    dio_folder_close(&folder);
    if (!ran || it->passed || it->failed) return ran;
    return it->files ? dio_fail(err, NULL, 0, "no test has \"%s\" in its name or path", it->filter)
                     : dio_fail(err, it->game, 0, "has no tests: they are files named *.test.js");
}

bool accept_first_pictures(const char *game, dio_error *err)
{
    tester it = {.game = game, .accept = true, .quiet = true};
    return run_all(&it, err) &&
           (!it.failed || dio_fail(err, NULL, 0, "%s", it.first_failure.message));
}

int test_main(int argc, char **argv)
{
    tester it = {0};
    int64_t seed = 0;
    const dio_flag flags[] = {
        {"--accept", .given = &it.accept,
         .help = "make pictures that are new or differ the expected ones"},
        {"--filter", .value = "TEXT", .text = &it.filter,
         .help = "run only the tests with TEXT in their name or path"},
        {"--seed", .value = "N", .integer = &seed, .high = 8e15,
         .help = "start Math.random and Date from N (default: 0)"},
        {"--time-limit", .value = "SECONDS", .number = &it.seconds, .low = 0.01, .high = 1e6,
         .help = "stop a script that computes this long without a break (default: 10)"},
    };
    const dio_command command = {
        .name = "diorama test",
        .operands = "[DIR]",
        .summary = "Runs the *.test.js files of the game in DIR, or in this folder, headless.",
        .max_operands = 1,
        .common = DIO_FLAGS_TIMES | DIO_FLAGS_SIZE | DIO_FLAGS_BACKEND | DIO_FLAGS_CPU,
        .flags = flags,
        .flag_count = DIO_COUNT(flags),
    };
    int status;
    if (!dio_options_parse(&command, argc, argv, &it.app.options, &status)) return status;
    it.game = it.app.options.operand_count ? it.app.options.operands[0] : ".";
    it.app.seed = (uint64_t)seed;
    if (dio_ends_with(it.game, ".test.js"))
        return dio_usage_error(&command, "give the game's folder, and choose tests with --filter");

    dio_error err;
    if (!run_all(&it, &err)) return dio_report_error(&command, &err);
    printf("\n%d passed, %d failed", it.passed, it.failed);
    if (it.accepted) printf(", %d picture%s accepted", it.accepted, it.accepted == 1 ? "" : "s");
    printf("\n");
    return it.failed ? DIO_EXIT_FAILED : DIO_EXIT_OK;
}
