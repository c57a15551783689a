/* Each special event, on a small level made for it. */
#include "support/support.h"

#include "files/campaign.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LEFT = PR_KEY_LEFT,
    RIGHT = PR_KEY_RIGHT,
    UP = PR_KEY_UP,
    DOWN = PR_KEY_DOWN,
    ACTION = PR_KEY_ACTION,
    PATIENCE = 600
};

#define WALLS "|##########|##########|##########|\n"
/* A level whose three rooms have only a middle row. */
#define CORRIDOR(row) "level\n" WALLS row "\n" WALLS

static pr_level_set *set;
static pr_game game;
static pr_outcome outcome;
static bool heard[PR_SOUND_COUNT];

static void start_level(void)
{
    outcome = pr_start_level(&game, &set->campaign, &set->maps[game.level_number]);
}

static void begin_at(uint8_t level, const char *levels)
{
    char text[2048];
    dio_error err;
    pr_options options;
    free(set);
    snprintf(text, sizeof text, "diorama-prince campaign 1\n%s", levels);
    set = pr_parse_campaign("levels", text, strlen(text), &err);
    if (!set) fail_msg("%s", err.message);
    pr_default_options(&options, &set->campaign);
    options.level = level;
    options.sounds_take_time = false;
    pr_new_game(&game, &set->campaign, &options);
    start_level();
    memset(heard, 0, sizeof heard);
}

static void begin(const char *levels)
{
    begin_at(1, levels);
}

static void play(uint16_t keys, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        assert_int_equal(outcome, PR_PLAYING);
        outcome = pr_tick(&game, &set->campaign, keys);
        if (game.output.sound_chosen != PR_SOUND_NONE) heard[game.output.sound_chosen] = true;
    }
}

#define PLAY_UNTIL(keys, condition)                                                                \
    for (int waited = 0; !(condition); waited++) {                                                 \
        if (waited == PATIENCE) fail_msg("never: %s", #condition);                                 \
        play(keys, 1);                                                                             \
    }

static void halt(void)
{
    PLAY_UNTIL(0, game.prince.frame == PR_FRAME_STAND);
}

static uint8_t type_at(int room, int column, int row)
{
    return PR_TYPE_AT(&game.map, PR_AT(room, column, row));
}

static uint8_t modifier_at(int room, int column, int row)
{
    return game.map.modifiers[PR_AT(room, column, row)];
}

static bool opponent_is(uint8_t kind)
{
    return PR_IS_PRESENT(&game.opponent) && game.opponent.kind == kind;
}

/* Tries keys on copies of the game to thrust only when that wounds the opponent and not him. */
static void wound_opponent(void)
{
    int before = game.opponent_health.points;
    for (int tick = 0; tick < PATIENCE; tick++) {
        pr_game trial = game;
        for (int i = 0; i < 6 && trial.prince.sword_drawn; i++)
            pr_tick(&trial, &set->campaign, i == 0 ? ACTION : 0);
        if (trial.opponent_health.points < before) {
            play(ACTION, 1);
            PLAY_UNTIL(0, game.opponent_health.points < before);
            return;
        }
        bool threatened = PR_BETWEEN(game.opponent.frame, 151, 153);
        play(threatened ? UP : 0, 1);
    }
    fail_msg("the opponent was never wounded");
}

static const char rival_level[] = "level\n" WALLS "|#___bbbb__|_R_____p__|___S______|\n"
                                  "|####....##|##########|##########|\n"
                                  "start S facing=left\nrival R facing=right passing=p\nbridge b\n";

static void meet_rival(void)
{
    begin(rival_level);
    PLAY_UNTIL(LEFT, game.rival_released);
    PLAY_UNTIL(0, game.opponent.sword_drawn && game.prince.frame == PR_FRAME_READY);
}

TEST(the_rival_waits_above_and_heals_until_the_prince_comes_near)
{
    begin(rival_level);
    game.prince_health.points = 1;
    PLAY_UNTIL(LEFT, game.shown_room == 2);
    play(0, 30);
    assert_true(opponent_is(PR_KIND_SHADOW));
    assert_true(game.opponent.y < pr_floor_y(0));
    assert_int_equal(game.prince_health.points, 3);

    PLAY_UNTIL(LEFT, game.rival_released);
    PLAY_UNTIL(0, game.opponent.sword_drawn);
    assert_int_equal(game.opponent.y, pr_floor_y(1));
}

TEST(the_rivals_wounds_and_his_death_are_the_princes)
{
    meet_rival();
    game.prince_health.points = game.prince_health.maximum = 10;
    wound_opponent();
    assert_int_equal(game.prince_health.change, -1);
    assert_int_equal(game.opponent_health.points, 3);
    while (game.opponent_health.points > 0) wound_opponent();
    assert_true(game.prince_health.points > 0);
    play(0, 3);
    assert_false(PR_IS_ALIVE(&game.prince));
    assert_int_equal(game.output.flash, PR_FLASH_WHITE);
    PLAY_UNTIL(0, heard[PR_SOUND_TUNE_SHADOW]);
}

TEST(sheathing_unites_the_two_and_only_then_the_bridge_bears)
{
    meet_rival();
    PLAY_UNTIL(DOWN, !game.prince.sword_drawn);
    PLAY_UNTIL(0, !game.opponent.sword_drawn);
    PLAY_UNTIL(LEFT, game.union_ticks != 0);
    assert_false(PR_IS_PRESENT(&game.opponent));
    assert_int_equal(game.prince_health.maximum, 4);
    assert_int_equal(game.prince_health.points, 4);

    PLAY_UNTIL(0, game.union_ticks == PR_UNITED);
    assert_int_equal(type_at(1, 5, 1), PR_TILE_EMPTY);
    pr_game united = game;
    PLAY_UNTIL(LEFT, game.shown_room == 1 && game.prince.column == 2);
    assert_int_equal(game.prince.row, 1);
    for (int column = 4; column <= 7; column++)
        assert_int_equal(type_at(1, column, 1), PR_TILE_FLOOR);

    game = united;
    game.union_ticks = 0;
    PLAY_UNTIL(LEFT, !PR_IS_ALIVE(&game.prince));
    assert_int_equal(type_at(1, 7, 1), PR_TILE_EMPTY);
}

TEST(the_rival_comes_only_once_the_sword_has_vanished)
{
    begin(CORRIDOR(
        "|#W_R_p____|____S_____|_________#|") "start S facing=left\n"
                                              "rival R facing=right passing=p\nvanishing-sword W "
                                              "leaving=S side=right\n");
    PLAY_UNTIL(LEFT, game.shown_room == 1);
    assert_int_equal(type_at(1, 1, 1), PR_TILE_SWORD);
    assert_false(PR_IS_PRESENT(&game.opponent));
    PLAY_UNTIL(RIGHT, game.shown_room == 2);
    assert_int_equal(type_at(1, 1, 1), PR_TILE_SWORD);
    PLAY_UNTIL(RIGHT, game.shown_room == 3);
    assert_int_equal(type_at(1, 1, 1), PR_TILE_FLOOR);
    PLAY_UNTIL(LEFT, game.shown_room == 1);
    assert_true(opponent_is(PR_KIND_SHADOW));
}

TEST(a_seamless_exit_neither_heals_nor_announces)
{
    begin(CORRIDOR("|____E_____|____S_____|##########|") "start S facing=left\nseamless-exit "
                                                         "E\n" CORRIDOR("|________S_|##########|###"
                                                                        "#######|") "start S "
                                                                                    "facing=left "
                                                                                    "by=running\n");
    game.prince_health.points = 1;
    play(0, 60);
    PLAY_UNTIL(LEFT, outcome == PR_NEXT_LEVEL);
    start_level();
    assert_int_equal(game.level_number, 2);
    assert_int_equal(game.prince_health.points, 1);
    assert_int_equal(game.message.kind, PR_MESSAGE_NONE);
    assert_int_equal(game.prince.frame, PR_FRAME_RUN_FIRST_FOOTFALL);
    assert_true(PR_FACES_LEFT(&game.prince));

    play(PR_KEY_RESTART, 1);
    start_level();
    assert_int_equal(game.prince_health.points, 3);
    assert_int_equal(game.message.kind, PR_MESSAGE_LEVEL);
    assert_int_equal(game.message.number, 1);
}

TEST(the_ceiling_falls_on_entering_and_hits_even_a_runner)
{
    begin("level\n|          |##########|\n|          |##########|\n|          |cccccccccc|\n"
          "|##########|..........|\n|#___S_____|__________|\n|##########|##########|\n"
          "start S facing=right\nceiling c\n");
    play(0, 50);
    assert_int_equal(game.animation_count, 0);
    PLAY_UNTIL(RIGHT, game.shown_room == 3);
    pr_game entered = game;
    play(0, 50);
    for (int column = 0; column < PR_COLUMNS; column++) {
        assert_int_equal(type_at(1, column, 2), PR_TILE_EMPTY);
        assert_int_equal(type_at(3, column, 1), PR_TILE_RUBBLE);
    }

    game = entered;
    uint8_t frame = 0;
    PLAY_UNTIL((frame = game.prince.frame, RIGHT), game.prince_health.points < 3);
    assert_true(PR_FRAME_IN(frame, PR_FRAMES_FULL_RUN));
}

TEST(the_vizier_waits_for_his_tune_and_his_death_stops_the_clock_and_opens_the_way)
{
    begin(CORRIDOR("|#__S______|___D]___K_|_______V_#|") "D = door\nstart S facing=right\n"
                                                         "clock until-victory\nguard-hit-points 2\n"
                                                         "vizier V facing=left skill=0 leaving=K "
                                                         "side=right way-out=left opens=D\n");
    PLAY_UNTIL(RIGHT, game.shown_room == 3);
    assert_true(heard[PR_SOUND_TUNE_VIZIER]);
    play(0, 27);
    assert_false(game.opponent.sword_drawn);
    play(0, 1);
    assert_true(game.opponent.sword_drawn);

    wound_opponent();
    wound_opponent();
    play(0, 1);
    assert_true(heard[PR_SOUND_TUNE_VIZIER_DEFEATED]);
    assert_int_equal(game.output.flash, PR_FLASH_WHITE);
    int ticks_left = game.ticks_left;
    halt();
    assert_int_equal(modifier_at(2, 3, 1), 0);
    PLAY_UNTIL(LEFT, game.shown_room == 2 && game.prince.column == 4);
    halt();
    assert_true(modifier_at(2, 3, 1) > 0);
    PLAY_UNTIL(UP, outcome == PR_WON);
    assert_int_equal(game.ticks_left, ticks_left);
}

TEST(time_running_out_ends_an_ordinary_level_but_before_the_vizier_only_makes_death_final)
{
    begin(CORRIDOR("|#__S____^#|##########|##########|") "start S facing=right\n");
    game.minutes_left = 1;
    game.ticks_left = 5;
    play(0, 5);
    assert_int_equal(outcome, PR_TIME_UP);

    begin(CORRIDOR(
        "|#__S___^__|##########|##########|") "start S facing=right\nclock until-victory\n");
    game.minutes_left = 1;
    game.ticks_left = 5;
    play(0, 50);
    assert_int_equal(game.minutes_left, 0);
    PLAY_UNTIL(RIGHT, !PR_IS_ALIVE(&game.prince));
    PLAY_UNTIL(ACTION, outcome == PR_TIME_UP);
}

TEST(entering_the_princesss_room_wins)
{
    begin(CORRIDOR("|#___S_____|____P_____|##########|") "start S facing=right\nprincess P\nclock "
                                                         "stopped\n" CORRIDOR(
                                                             "|#___S____#|##########|########"
                                                             "##|") "start S facing=right\n");
    PLAY_UNTIL(RIGHT, outcome != PR_PLAYING);
    assert_int_equal(outcome, PR_WON);
    assert_int_equal(game.shown_room, 2);
    assert_int_equal(game.ticks_left, PR_TICKS_PER_MINUTE);
}

#define RIDDLE(answer)                                                                             \
    CORRIDOR("|#_SABC____|___D]_____|##########|")                                                 \
    "D = door\nstart S facing=right\nriddle ABC answer=" answer " opens=D\n"

static void drink(void)
{
    halt();
    PLAY_UNTIL(ACTION, game.prince.sequence == PR_SEQ_DRINK);
    play(0, 20);
}

TEST(the_right_potion_opens_the_door_in_every_riddle)
{
    begin(RIDDLE("A") RIDDLE("A"));
    for (int level = 1; level <= 2; level++) {
        drink();
        PLAY_UNTIL(0, game.message.kind == PR_MESSAGE_RIDDLE);
        assert_int_equal(game.riddle_potions_taken, 1);
        assert_int_equal(game.prince_health.points, 3);
        PLAY_UNTIL(0, game.exit_progress == PR_EXIT_OPEN);
        PLAY_UNTIL(RIGHT, game.shown_room == 2 && game.prince.column == 2);
        halt();
        PLAY_UNTIL(UP, outcome != PR_PLAYING);
        assert_int_equal(outcome, level == 1 ? PR_NEXT_LEVEL : PR_WON);
        if (level == 1) start_level();
    }
}

TEST(two_wrong_potions_end_the_game)
{
    begin(RIDDLE("C"));
    drink();
    assert_int_equal(game.prince_health.points, 1);
    drink();
    assert_int_equal(game.prince_health.points, 0);
    assert_int_equal(modifier_at(2, 3, 1), 0);
    PLAY_UNTIL(PR_KEY_RESTART | ACTION, outcome != PR_PLAYING);
    assert_int_equal(outcome, PR_GAME_OVER);
}

TEST(the_demo_follows_its_cues_fights_and_ignores_the_keys)
{
    static const char levels[] =
        "demo\n" WALLS "|#_S_______|_______G__|___E______|\n" WALLS
        "start S facing=right hit-points=4\nguard G facing=left\ndemo-end E guard-skill=0\n"
        "cue forward at=10\ncue release at=42\n" CORRIDOR(
            "|#_S______#|##########|##########|") "start S facing=right\n";
    begin_at(0, levels);
    assert_int_equal(game.prince_health.points, 4);
    PLAY_UNTIL(0, outcome == PR_GAME_OVER);
    assert_true(game.demo_guard_dead);
    assert_int_equal(game.prince.room, 3);

    pr_game untouched = game;
    begin_at(0, levels);
    PLAY_UNTIL(LEFT | UP | PR_KEY_RESTART, outcome == PR_GAME_OVER);
    assert_memory_equal(&game, &untouched, sizeof game);
}

TEST(a_checkpoint_moves_the_start_and_keeps_the_life_gained)
{
    begin(CORRIDOR("|#_S*___R__|_____C____|##########|") "start S facing=right\n"
                                                         "checkpoint C facing=left leaving=S "
                                                         "side=right removes=R\n");
    drink();
    PLAY_UNTIL(RIGHT, game.shown_room == 2);
    play(PR_KEY_RESTART, 1);
    start_level();
    assert_int_equal(game.shown_room, 2);
    assert_int_equal(game.prince.column, 5);
    assert_true(PR_FACES_LEFT(&game.prince));
    assert_int_equal(game.prince_health.points, 4);
    assert_int_equal(type_at(1, 7, 1), PR_TILE_EMPTY);
}

TEST(the_skeleton_rises_once_the_exit_is_open_feels_no_blade_and_outlives_a_fall)
{
    begin("level\n|##########|\n|#_w___X_.#|\n|########.#|\n|#D]_L__..#|\n|#######..#|\n"
          "|#######..#|\nD = door\nstart w facing=right\n"
          "skeleton X wakes=w skill=8 lands=L facing=left\n");
    play(0, 30);
    assert_false(PR_IS_PRESENT(&game.opponent));
    game.exit_progress = PR_EXIT_OPEN;
    play(0, 1);
    assert_true(opponent_is(PR_KIND_SKELETON));
    assert_int_equal(type_at(1, 6, 1), PR_TILE_FLOOR);
    PLAY_UNTIL(waited % 20 == 0 ? RIGHT : waited % 20 == 10 ? ACTION : 0, game.opponent.row > 1);
    assert_true(heard[PR_SOUND_OPPONENT_HURT]);
    assert_int_equal(game.opponent_health.points, 3);
    PLAY_UNTIL(0, !PR_IS_PRESENT(&game.opponent));
    assert_true(game.map.guards[2].present && !game.map.guards[2].dead);
    assert_int_equal(game.map.guards[2].x, pr_column_middle(4));
}

TEST(the_mirror_appears_with_the_exit_stops_a_run_and_yields_to_a_leap)
{
    begin(CORRIDOR("|#D]_______|___M______|__S______#|") "D = door\nmirror M\n"
                                                         "start S facing=left opens=D\n");
    assert_int_equal(type_at(2, 3, 1), PR_TILE_FLOOR);
    PLAY_UNTIL(0, game.exit_progress == PR_EXIT_OPEN);
    assert_int_equal(type_at(2, 3, 1), PR_TILE_MIRROR);
    PLAY_UNTIL(LEFT, game.shown_room == 2 && game.prince.column == 6);
    pr_game running = game;
    play(LEFT, 40);
    assert_true(heard[PR_SOUND_BUMP]);
    assert_true(PR_BETWEEN(game.prince.column, 3, 4));

    game = running;
    PLAY_UNTIL(LEFT | UP, opponent_is(PR_KIND_SHADOW));
    assert_int_equal(game.prince_health.points, 1);
    assert_false(PR_FACES_LEFT(&game.opponent));
    PLAY_UNTIL(0, !PR_IS_PRESENT(&game.opponent));
    assert_true(game.prince.column < 3);
}

TEST(the_thief_waits_for_his_gate_and_drinks_from_either_side)
{
    static const char *const levels[] = {
        "level\n|__________|____P_T__#|__________|\n|##########|#_S___t__#|##########|\n" WALLS
        "thief P facing=right gate=T\n",
        "level\n|__________|#__T_P____|__________|\n|##########|#_S___t__#|##########|\n" WALLS
        "thief P facing=left gate=T\n"};
    for (int side = 0; side < 2; side++) {
        char text[1024];
        snprintf(text, sizeof text,
                 "%sP = potion kind=life\nT = gate\nt = button opens=T\nstart S facing=right\n"
                 "cue forward at=1\ncue release at=21\ncue action at=27\ncue end-action at=38\n"
                 "cue backward at=62\ncue forward at=66\n",
                 levels[side]);
        begin(text);
        play(0, 100);
        assert_int_equal(type_at(2, 4 + side, 0), PR_TILE_POTION);
        PLAY_UNTIL(RIGHT, game.prince.column == 6);
        PLAY_UNTIL(0, !PR_IS_PRESENT(&game.opponent));
        assert_int_equal(type_at(2, 4 + side, 0), PR_TILE_FLOOR);
        assert_int_equal(game.prince_health.maximum, 3);
    }
}

TEST(the_gatekeeper_slams_the_gate_and_the_fall_leads_to_the_next_level)
{
    begin("level\n|####....##|##########|\n|_YcA.q..__|_____S___#|\n|####....##|##########|\n"
          "|####....##|\n|####....##|\n|####....##|\n"
          "A = gate state=open\nc = button closes=A\nq = empty\nstart S facing=left\n"
          "gatekeeper Y facing=right passing=q\nfalling-exit Y\n"
          "level\n|####..####|\n|####..####|\n|####S.####|\n|#________#|\n|##########|\n"
          "|##########|\nS = empty\nstart S facing=right by=dropping\n");
    PLAY_UNTIL(LEFT, game.shown_room == 1);
    assert_true(opponent_is(PR_KIND_SHADOW));
    PLAY_UNTIL(LEFT | UP | ACTION, game.prince.action == PR_ACTION_HANG);
    PLAY_UNTIL(UP | ACTION, game.prince.sequence == PR_SEQ_PULL_UP_BLOCKED);
    assert_int_equal(modifier_at(1, 3, 1), 0);
    PLAY_UNTIL(0, outcome == PR_NEXT_LEVEL);
    start_level();
    assert_int_equal(game.shown_room, 2);
    play(0, 40);
    assert_int_equal(game.prince.y, pr_floor_y(0));
    assert_int_equal(game.prince_health.points, 3);
}

TEST(the_mouse_comes_after_its_wait_and_presses_the_button)
{
    begin(
        "level\n|#####_m___|__________|\n|#_A___S__#|#__D]____#|\n|##########|##########|\n"
        "A = gate\nm = button opens=A\nD = door\nstart S facing=left opens=D\nmouse m after=30\n");
    PLAY_UNTIL(0, game.exit_progress != PR_EXIT_SHUT);
    play(0, 29);
    assert_false(PR_IS_PRESENT(&game.opponent));
    play(0, 1);
    assert_true(opponent_is(PR_KIND_MOUSE));
    assert_int_equal(modifier_at(1, 2, 1), 0);
    PLAY_UNTIL(0, !PR_IS_PRESENT(&game.opponent));
    assert_true(modifier_at(1, 2, 1) > 0);
}

static int release_levels(void **state)
{
    (void)state;
    free(set);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rival_waits_above_and_heals_until_the_prince_comes_near),
        cmocka_unit_test(the_rivals_wounds_and_his_death_are_the_princes),
        cmocka_unit_test(sheathing_unites_the_two_and_only_then_the_bridge_bears),
        cmocka_unit_test(the_rival_comes_only_once_the_sword_has_vanished),
        cmocka_unit_test(a_seamless_exit_neither_heals_nor_announces),
        cmocka_unit_test(the_ceiling_falls_on_entering_and_hits_even_a_runner),
        cmocka_unit_test(
            the_vizier_waits_for_his_tune_and_his_death_stops_the_clock_and_opens_the_way),
        cmocka_unit_test(
            time_running_out_ends_an_ordinary_level_but_before_the_vizier_only_makes_death_final),
        cmocka_unit_test(entering_the_princesss_room_wins),
        cmocka_unit_test(the_right_potion_opens_the_door_in_every_riddle),
        cmocka_unit_test(two_wrong_potions_end_the_game),
        cmocka_unit_test(the_demo_follows_its_cues_fights_and_ignores_the_keys),
        cmocka_unit_test(a_checkpoint_moves_the_start_and_keeps_the_life_gained),
        cmocka_unit_test(
            the_skeleton_rises_once_the_exit_is_open_feels_no_blade_and_outlives_a_fall),
        cmocka_unit_test(the_mirror_appears_with_the_exit_stops_a_run_and_yields_to_a_leap),
        cmocka_unit_test(the_thief_waits_for_his_gate_and_drinks_from_either_side),
        cmocka_unit_test(the_gatekeeper_slams_the_gate_and_the_fall_leads_to_the_next_level),
        cmocka_unit_test(the_mouse_comes_after_its_wait_and_presses_the_button),
    };
    return cmocka_run_group_tests(tests, NULL, release_levels);
}
