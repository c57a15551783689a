/* The text format of campaigns. */
#include "support/support.h"

#include "files/campaign.h"

#include <diorama/file.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEAD "diorama-prince campaign 1\n"
#define WALL "|##########|\n"
/* Lines 1 to 5; what follows is line 6. */
#define LEVEL(row) HEAD "level\n" WALL row "\n" WALL
#define START "start S facing=left\n"
#define SAMPLE "tests/prince/version1.txt"

static pr_level_set *parse(const char *text, size_t size)
{
    dio_error err;
    pr_level_set *set = pr_parse_campaign("c.txt", text, size, &err);
    if (!set) fail_msg("%s", err.message);
    return set;
}

static char *read_sample(size_t *size)
{
    char *text = dio_file_read(source_path(SAMPLE), PR_MAX_CAMPAIGN_BYTES, size, NULL);
    assert_non_null(text);
    return text;
}

TEST(version_1_gives_texts_and_the_order_of_levels)
{
    pr_level_set *set = pr_read_campaign(source_path(SAMPLE), NULL);
    assert_non_null(set);
    assert_string_equal(set->title, "Première");
    assert_string_equal(set->story, "One line and its second half.\nA new paragraph.");
    assert_string_equal(set->ending, "The end.");
    assert_string_equal(set->texts[2].name, "Second");
    assert_string_equal(set->texts[4].hint, "Pick b.");
    assert_string_equal(set->texts[4].letters, "AB");
    assert_int_equal(set->campaign.minutes, 20);
    assert_int_equal(set->campaign.hit_points, 4);
    assert_int_equal(set->campaign.demo_level, 0);
    assert_int_equal(set->levels[0].cues[1].time, 9);
    for (int i = 1; i <= 5; i++) {
        assert_int_equal(set->levels[i].announced_number, i <= 2 ? i : i - 1);
        assert_int_equal(set->levels[i].next, i < 5 ? i + 1 : PR_NO_LEVEL);
    }
    assert_int_equal(set->levels[2].bridges[1].first_column, 4);
    assert_int_equal(set->levels[2].bridges[1].last_column, 5);
    assert_int_equal(set->levels[3].ceilings[0].room, 2);
    assert_int_equal(set->levels[4].riddle.answer, 2);
    assert_int_equal(set->levels[5].look, PR_LOOK_FAT_GUARD);
    free(set);
}

TEST(version_1_gives_tiles_rooms_and_links)
{
    static const uint8_t top_row[] = {0,  0,  1,  20, 19, 3,  11, 2,  18, 14,
                                      21, 22, 16, 17, 23, 24, 10, 10, 10};
    pr_level_set *set = pr_read_campaign(source_path(SAMPLE), NULL);
    assert_non_null(set);
    const pr_map *map = &set->maps[1];
    for (int column = 0; column < (int)sizeof top_row; column++)
        assert_int_equal(map->tiles[pr_locate(map, 1, column, 0)], top_row[column]);
    assert_int_equal(map->tiles[PR_AT(1, 1, 2)], PR_TILE_LOOSE_FLOOR | PR_TILE_FIXED);
    assert_int_equal(map->modifiers[PR_AT(1, 2, 2)], PR_POTION_SLOW_FALL);
    assert_memory_equal(map->neighbors[2], ((uint8_t[]){1, 0, 0, 3}), 4);
    assert_memory_equal(map->neighbors[3], ((uint8_t[]){0, 0, 2, 0}), 4);
    assert_int_equal(map->start, PR_AT(1, 1, 1));
    assert_int_equal(map->guards[2].skill, 7);

    const pr_link *links = &map->links[map->modifiers[PR_AT(1, 3, 1)]];
    assert_int_equal(links[0].target, PR_AT(1, 7, 1));
    assert_int_equal(links[1].target, PR_AT(1, 9, 1));
    assert_int_equal(links[2].target, PR_AT(2, 7, 1));
    assert_true(!links[0].last && !links[1].last && links[2].last);
    free(set);
}

TEST(the_way_a_file_is_saved_and_typed_does_not_matter)
{
    static const char clean[] = LEVEL("|_S_a_A____|") "A = gate\na = button opens=A\n" START;
    static const char typed[] =
        "\xEF\xBB\xBF\r\nDiorama-Prince  CAMPAIGN 1 \r\nLevel\r\n"
        "START\tS\xC2\xA0 Facing = LEFT\r\n a=Button opens= A\r\n  # comment\r\n"
        " | ########## |\r\n\t| _S_a_A____ |\r | ##########\r\nA =gate";
    pr_level_set *one = parse(clean, strlen(clean)), *other = parse(typed, strlen(typed));
    assert_memory_equal(&one->maps[1], &other->maps[1], sizeof(pr_map));
    assert_memory_equal(&one->levels[1], &other->levels[1], sizeof(pr_level));
    free(one);
    free(other);
}

TEST(a_mistake_is_named_with_its_line)
{
    static const char *const cases[][2] = {
        {"", "c.txt: not a campaign"},
        {"diorama-prince campaign 2\n", "c.txt:1: this campaign has version 2"},
        {HEAD "title caf\xE9\n", "c.txt:2: this is not UTF-8"},
        {HEAD "minutes 0\n", "c.txt:2: minutes must be a number from 1 to 255"},
        {HEAD "scenery palace\n", "c.txt:2: before the first level"},
        {HEAD "title x\n", "c.txt:2: a campaign needs at least one level"},
        {HEAD "level\n" START, "c.txt:2: this level has no map"},
        {HEAD "level\n" WALL, "c.txt:2: this level's map has 1 lines"},
        {LEVEL("|__________|"), "c.txt:2: this level has no start"},
        {LEVEL("|_S_______|") START, "c.txt:4: room 1 from the left has 9 tiles"},
        {LEVEL("|_S___?____|") START, "c.txt:4: \"?\" is not a tile"},
        {LEVEL("|_S________|__________|") START, "c.txt:4: room 2 from the left must be drawn"},
        {LEVEL("|_S___Q____|") START, "c.txt:4: no line of this level says what Q is"},
        {LEVEL("|_S___[____|") START, "c.txt:4: a door needs its right half"},
        {LEVEL("|_S___S____|") START, "c.txt:6: start needs one place"},
        {LEVEL("|_s________|") START, "c.txt:6: there is no S on"},
        {LEVEL("|_S________|") "start S\n", "c.txt:6: start needs facing="},
        {LEVEL("|_S________|") "start S facing=up\n", "c.txt:6: facing must be one of right|left"},
        {LEVEL("|_S________|") "start S facing=left hp=3\n",
         "c.txt:6: start does not take \"hp=3\""},
        {LEVEL("|_S________|") START START, "c.txt:7: this level has start twice"},
        {LEVEL("|_S________|") START "gaurd S\n", "c.txt:7: a level has no line called \"gaurd\""},
        {LEVEL("|_S_a______|") START "a = button opens=S\n", "c.txt:7: S must be a gate or a door"},
        {LEVEL("|_S_a______|") START "a = gate\na = wall\n", "c.txt:8: the legend has a twice"},
        {LEVEL("|_S_G_H____|") START "guard G facing=left\nguard H facing=left\n",
         "c.txt:8: this room has a guard already"},
        {LEVEL("|_S_G_H____|") START "guard G facing=left\nskeleton H wakes=S\n",
         "c.txt:8: a level has one kind of enemy"},
        {LEVEL("|_S_bb_____|") START "bridge b\n", "c.txt:2: this level's bridge needs a rival"},
        {LEVEL("|Sb_b_b_bb_|") START "ceiling b\n", "c.txt:7: a ceiling needs a room below"},
        {LEVEL("|_S_A_B_D]_|") START "D = door\nriddle A answer=B opens=D\n",
         "c.txt:8: the answer must be one of"},
        {LEVEL("|_S________|") START "cue up at=5\ncue down at=5\n",
         "c.txt:8: at must be a number from 6"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        dio_error err;
        assert_null(pr_parse_campaign("c.txt", cases[i][0], strlen(cases[i][0]), &err));
        assert_error_has(&err, cases[i][1]);
    }
}

static void assert_too_many(const char *head, const char *part, int times, const char *message)
{
    char text[8192];
    dio_error err;
    int length = snprintf(text, sizeof text, "%s", head);
    for (int i = 0; i < times; i++)
        length += snprintf(text + length, sizeof text - (size_t)length, "%s", part);
    assert_null(pr_parse_campaign("c.txt", text, (size_t)length, &err));
    assert_error_has(&err, message);
}

TEST(each_limit_is_refused_by_name)
{
    assert_too_many(HEAD "level\n", WALL, 73, "at most 24 rooms high");
    assert_too_many(HEAD "level\n", "|##########", 25, "at most 24 rooms wide");
    assert_too_many(HEAD "level\n", "|##########|##########|\n", 39, "at most 24 rooms");
    assert_too_many(HEAD, "level\n|S_________|\n" WALL WALL START, 32, "at most 31 levels");
    assert_too_many(HEAD, "story 123456789\n", 52, "too long");
    assert_too_many(LEVEL("|Sa_AAAAAAA|") START "A = gate\na = button opens=", "A", 37,
                    "at most 256");
    assert_too_many(LEVEL("|SD]AAAAAAA|") START "D = door\nriddle answer=S opens=D ", "A", 3,
                    "at most 14 potions");
}

TEST(a_damaged_file_is_refused_or_can_be_played)
{
    size_t size;
    char *sample = read_sample(&size), *text = malloc(size);
    uint32_t random = 1;
    int accepted = 0;
    assert_non_null(text);
    for (int round = 0; round < 3000; round++) {
        memcpy(text, sample, size);
        size_t from = (pr_random(&random, 255) << 8 | pr_random(&random, 255)) % size;
        size_t to = (pr_random(&random, 255) << 8 | pr_random(&random, 255)) % size;
        text[to] = sample[from];
        dio_error err;
        pr_level_set *set = pr_parse_campaign("c.txt", text, round % 10 ? size : from, &err);
        if (!set) {
            assert_error_has(&err, "c.txt");
            continue;
        }
        accepted++;
        pr_options options;
        pr_game game;
        pr_default_options(&options, &set->campaign);
        options.level = 1 + pr_random(&random, set->campaign.level_count - 2);
        pr_new_game(&game, &set->campaign, &options);
        pr_outcome outcome = pr_start_level(&game, &set->campaign, &set->maps[options.level]);
        for (int tick = 0; tick < 100 && outcome == PR_PLAYING; tick++)
            outcome = pr_tick(&game, &set->campaign, pr_random(&random, 31));
        free(set);
    }
    assert_true(PR_BETWEEN(accepted, 100, 2900));
    free(sample);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_gives_texts_and_the_order_of_levels),
        cmocka_unit_test(version_1_gives_tiles_rooms_and_links),
        cmocka_unit_test(the_way_a_file_is_saved_and_typed_does_not_matter),
        cmocka_unit_test(a_mistake_is_named_with_its_line),
        cmocka_unit_test(each_limit_is_refused_by_name),
        cmocka_unit_test(a_damaged_file_is_refused_or_can_be_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
