/* Every target on its cases, and on a few seeded mutations of each. A case is accepted unless its
 * name starts with "bad-", and a refusal always says why. */
#include "fuzz/fuzz.h"
#include "support/support.h"

#include <diorama/file.h>
#include <diorama/math.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CASE_BYTES = 1 << 20, MUTATIONS = 60 };

static dio_random chance = {1};

static size_t mutate(uint8_t *bytes, size_t size, size_t room)
{
    (void)room;
    if (size == 0 || dio_random_below(&chance, 8) == 0)
        return size ? dio_random_below(&chance, size) : 0;
    for (uint32_t changes = 1 + dio_random_below(&chance, 3); changes > 0; changes--) {
        uint8_t *at = bytes + dio_random_below(&chance, size);
        uint32_t value = dio_random_next(&chance);
        *at = (uint8_t)(*at >= '0' && *at <= '9' ? '0' + value % 10 : value);
    }
    return size;
}

/* In a block of their own size, so that a sanitizer sees a read past the end. */
static bool run(const fuzz_target *target, const char *path, const uint8_t *bytes, size_t size,
                dio_error *err)
{
    uint8_t *copy = memcpy(malloc(size + !size), bytes, size);
    *err = (dio_error){""};
    bool accepted = target->run(copy, size, err);
    free(copy);
    if (!accepted && !err->message[0]) fail_msg("%s: a refusal has no reason", path);
    return accepted;
}

static void run_case(const fuzz_target *target, const char *folder, const char *name)
{
    static uint8_t changed[MAX_CASE_BYTES];
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    dio_error err;
    size_t size;
    uint8_t *bytes = dio_file_read(path, MAX_CASE_BYTES, &size, &err);
    if (!bytes) fail_msg("%s", err.message);
    bool bad = strncmp(name, "bad-", 4) == 0;
    if (run(target, path, bytes, size, &err) == bad)
        fail_msg("%s: %s", path, bad ? "accepted" : err.message);
    for (int i = 0; bytes && !bad && i < MUTATIONS; i++) {
        memcpy(changed, bytes, size);
        size_t new_size =
            fuzz_mutate(target, mutate, changed, size, sizeof changed, dio_random_next(&chance));
        run(target, path, changed, new_size, &err);
    }
    free(bytes);
}

static void run_targets(const fuzz_target *targets)
{
    for (const fuzz_target *target = targets; target->name; target++) {
        char folder[2048];
        snprintf(folder, sizeof folder, "%s/%s", source_path("tests/fuzz/cases"), target->name);
        dio_listing cases;
        assert_true(dio_folder_list(folder, &cases, NULL) && cases.count > 0);
        for (size_t i = 0; i < cases.count; i++) run_case(target, folder, cases.names[i]);
        dio_listing_free(&cases);
    }
}

TEST(the_engine_survives_its_cases)
{
    run_targets(fuzz_engine_targets);
}

TEST(the_games_survive_their_cases)
{
    run_targets(fuzz_game_targets);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_engine_survives_its_cases),
        cmocka_unit_test(the_games_survive_their_cases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
