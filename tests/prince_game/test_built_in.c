/* The game as it is with no files: our own campaign in our own look. */
#include "prince_game/fixture.h"

#include "files/campaign.h"
#include "salt/salt.h"

#include <stdlib.h>

static pr_shell *open_built_in(const pr_level_set *set, pr_shell_desc desc)
{
    desc.set = set;
    desc.view = pr_salt_view(set, NULL);
    return open_shell(desc);
}

TEST(the_demo_wins_its_duel_and_a_key_starts_the_first_level)
{
    pr_level_set *set = pr_built_in_campaign(NULL);
    pr_shell *shell = open_built_in(set, (pr_shell_desc){.level = -1});
    bool won = false;
    for (int frame = 0; frame < 5000; frame++) {
        step(shell, 1);
        won |= shell->mode == PR_MODE_LEVEL && shell->watched->game.demo_guard_dead;
    }
    assert_true(won);
    assert_int_equal(shell->mode, PR_MODE_FILM);
    tap(shell, DIO_KEY_SPACE);
    assert_true(pr_in_game(shell));
    assert_int_equal(shell->played->game.level_number, 1);
    pr_destroy_shell(shell);
    free(set);
}

TEST(ten_minutes_are_played_and_rewound_in_under_64_megabytes)
{
    enum { TICKS = 10 * PR_TICKS_PER_MINUTE, DRAWN = 24 };
    pr_level_set *set = pr_built_in_campaign(NULL);
    pr_shell *shell = open_built_in(
        set, (pr_shell_desc){.level = 1,
                             .switched = {[PR_WIDESCREEN] = true, [PR_TORCHLIGHT] = true},
                             .options = {.screenshot = "unused.png"}});
    uint64_t start = state_of(shell);
    dio_random random = {1};
    uint16_t keys = 0;
    while (shell->played->tick < TICKS) {
        if (shell->played->tick % 12 == 0) keys = dio_random_below(&random, 2 * PR_KEY_ACTION);
        assert_true(pr_play_tick(shell->played, keys | PR_KEY_CONTINUE, NULL));
        if (shell->played->tick % (TICKS / DRAWN) == 0) step(shell, 1);
    }
    set_key(shell, DIO_KEY_BACKSPACE, true);
    for (int left = DRAWN - 1; left >= 0; left--) {
        assert_true(pr_seek(shell->played, (size_t)left * (TICKS / DRAWN), NULL));
        step(shell, 1);
    }
    assert_true(state_of(shell) == start);
    assert_peak_memory_is_below(64000000);
    pr_destroy_shell(shell);
    free(set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_demo_wins_its_duel_and_a_key_starts_the_first_level),
        cmocka_unit_test(ten_minutes_are_played_and_rewound_in_under_64_megabytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
