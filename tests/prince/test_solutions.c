/* The built-in campaign can be played to its end, and everything in it happens. */
#include "support/support.h"

#include "files/campaign.h"
#include "files/trace.h"
#include "solver/milestones.h"
#include "solver/solver.h"

#include <stdlib.h>
#include <string.h>

#define HAS(milestone) (1U << PR_##milestone)

static const struct expectation {
    unsigned milestones;
    bool by_door, seamless;
} expected[] = {
    [1] = {HAS(SWORD_FOUND), .by_door = true},
    [2] = {HAS(CHECKPOINT_PASSED) | HAS(SKELETON_RISEN), .by_door = true},
    [3] = {0, .by_door = true},
    [4] = {HAS(MIRROR_PASSED), .by_door = true},
    [5] = {HAS(POTION_STOLEN) | HAS(MOUSE_CAME), .by_door = true},
    [6] = {HAS(GATEKEEPER_MOVED), .by_door = false},
    [7] = {0, .by_door = true},
    [8] = {HAS(CHECKPOINT_PASSED) | HAS(SWORD_VANISHED) | HAS(RIVAL_FOUGHT) | HAS(RIVAL_UNITED) |
               HAS(BRIDGE_WALKED),
           .seamless = true},
    [9] = {HAS(CEILING_FELL) | HAS(VIZIER_DEFEATED), .by_door = true},
    [10] = {0, .by_door = false},
};
enum { LAST_LEVEL = sizeof expected / sizeof *expected - 1, RIDDLE_LEVEL = 3, WELL_LEVEL = 7 };

static pr_level_set *built_in(void)
{
    dio_error err;
    pr_level_set *set = pr_built_in_campaign(&err);
    if (!set) fail_msg("%s", err.message);
    return set;
}

static void check_solution(const pr_level_set *set, const char *path, int level)
{
    dio_error err;
    pr_trace trace;
    pr_playback playback;
    if (!pr_read_trace(&trace, path, &err)) fail_msg("%s", err.message);
    assert_true(pr_start_playback(&playback, &trace, set, &err));
    pr_game *game = &playback.game;
    assert_int_equal(game->level_number, level);

    unsigned met = 0;
    bool floated = false;
    pr_outcome outcome = PR_PLAYING;
    for (size_t row = 1; row < trace.row_count; row++) {
        assert_int_equal(outcome, PR_PLAYING);
        outcome = pr_tick(game, &set->campaign, trace.keys[row]);
        met |= pr_milestones_showing(game);
        floated |= game->slow_fall_ticks && game->prince.action == PR_ACTION_FREE_FALL;
    }
    assert_int_equal(outcome, level == LAST_LEVEL ? PR_WON : PR_NEXT_LEVEL);
    assert_true(PR_IS_ALIVE(&game->prince));
    assert_int_equal(met, expected[level].milestones);
    assert_int_equal(game->prince.sequence == PR_SEQ_EXIT_BY_STAIRS, expected[level].by_door);
    assert_int_equal(game->seamless, expected[level].seamless);
    assert_int_equal(game->carried_item == PR_POTION_DOOR, level == RIDDLE_LEVEL);
    assert_int_equal(floated, level == WELL_LEVEL);
    if (level == LAST_LEVEL) assert_int_equal(game->shown_room, game->level.princess_room);
    pr_free_trace(&trace);
}

TEST(each_recorded_solution_meets_its_levels_events_and_finishes_it)
{
    pr_level_set *set = built_in();
    unsigned used = 0;
    assert_int_equal(set->campaign.level_count, LAST_LEVEL + 1);
    for (int level = 1; level <= LAST_LEVEL; level++) {
        char path[64];
        snprintf(path, sizeof path, "games/prince/campaign/solutions/%d.trace", level);
        check_solution(set, source_path(path), level);
        used |= expected[level].milestones;
    }
    assert_int_equal(used, (1U << PR_MILESTONE_COUNT) - 1);
    free(set);
}

TEST(the_demo_reaches_its_fight_and_ends_with_any_seed)
{
    enum { SEEDS = 300, LONGEST_TICKS = 1500 };
    pr_level_set *set = built_in();
    int victories = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        pr_options options;
        pr_game game;
        pr_default_options(&options, &set->campaign);
        options.level = set->campaign.demo_level;
        options.seed = seed * 2654435761U;
        pr_new_game(&game, &set->campaign, &options);
        pr_outcome outcome = pr_start_level(&game, &set->campaign, &set->maps[options.level]);
        bool fought = false;
        for (int tick = 0; tick < LONGEST_TICKS && outcome == PR_PLAYING; tick++) {
            outcome = pr_tick(&game, &set->campaign, 0);
            fought |= game.prince.sword_drawn;
        }
        assert_int_equal(outcome, PR_GAME_OVER);
        assert_true(fought);
        victories += game.prince.room == game.level.demo.last_room;
    }
    assert_true(victories > SEEDS * 3 / 4);
    free(set);
}

TEST(the_solver_finds_a_way_that_replays)
{
    pr_level_set *set = built_in();
    for (int level = 8; level <= 9; level++) {
        dio_error err;
        FILE *out = fopen("found.trace", "w");
        assert_non_null(out);
        assert_true(pr_solve(set, (unsigned)level, out, &err));
        fclose(out);
        check_solution(set, "found.trace", level);
    }
    free(set);
}

TEST(the_solver_says_what_it_could_not_do)
{
    static const char text[] = "diorama-prince campaign 1\nlevel\n|##########|##########|\n"
                               "|#/#_S_____|____P____#|\n|##########|##########|\n"
                               "start S facing=right sword=no\nprincess P\n";
    dio_error err;
    pr_level_set *set = pr_parse_campaign("walled", text, strlen(text), &err);
    assert_non_null(set);
    assert_false(pr_solve(set, 1, stdout, &err));
    assert_error_has(&err, "level 1: found no way to find the sword (tried all");
    assert_false(pr_solve(set, 2, stdout, &err));
    assert_error_has(&err, "no level 2");
    free(set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_recorded_solution_meets_its_levels_events_and_finishes_it),
        cmocka_unit_test(the_demo_reaches_its_fight_and_ends_with_any_seed),
        cmocka_unit_test(the_solver_finds_a_way_that_replays),
        cmocka_unit_test(the_solver_says_what_it_could_not_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
