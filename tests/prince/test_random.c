/* Random keys on randomly altered levels. The sanitizers catch an index that leaves its array, and
 * the checks here one that the rules would use later. DIO_ROUNDS asks for a longer run. */
#include "support/support.h"

#include "files/campaign.h"
#include "files/levels.h"
#include "solver/milestones.h"

#include <stdlib.h>
#include <string.h>

enum { ROUND_TICKS = 400, USUAL_ROUNDS = 1500 };

static uint32_t seed = 1;

static uint8_t draw(int most)
{
    return pr_random(&seed, (uint8_t)most);
}

static int rounds(void)
{
    const char *asked = getenv("DIO_ROUNDS");
    return asked ? (int)strtol(asked, NULL, 10) : USUAL_ROUNDS;
}

static pr_place any_place(int rooms)
{
    int room = 1 + draw(rooms - 1);
    return PR_PLACE(room, draw(PR_ROOM_TILES - 1));
}

static void check_state(const pr_game *game)
{
    assert_true(game->shown_room <= PR_MAX_ROOM); /* 0 after a drop into nowhere */
    assert_true(game->prince.room <= PR_MAX_ROOM && game->opponent.room <= PR_MAX_ROOM);
    assert_true(game->prince.sequence < PR_SEQUENCE_COUNT);
    assert_true(game->opponent.sequence < PR_SEQUENCE_COUNT);
    assert_true(game->animation_count <= PR_MAX_ANIMATIONS && game->piece_count <= PR_MAX_PIECES);
    assert_true(PR_BETWEEN(game->prince_health.points, 0, game->prince_health.maximum));
}

/* A copy made halfway must come to the same bytes. Returns the milestones that showed. */
static unsigned play_round(const pr_campaign *campaign, uint8_t level, const pr_map *map)
{
    pr_options options;
    pr_game game, copy;
    pr_default_options(&options, campaign);
    options.level = level;
    options.seed = seed;
    options.right_potion = draw(PR_MAX_RIDDLE_POTIONS - 1);
    options.sounds_take_time = draw(1);
    pr_new_game(&game, campaign, &options);
    if (pr_start_level(&game, campaign, map) != PR_PLAYING) return 0;
    game.exit_progress = draw(2);
    if (draw(7) == 0) game.union_ticks = PR_UNITED;

    unsigned met = 0;
    uint16_t keys = 0;
    for (int tick = 0; tick < ROUND_TICKS; tick++) {
        if (draw(7) == 0) keys = draw(31);
        if (tick == ROUND_TICKS / 2) copy = game;
        bool both = tick >= ROUND_TICKS / 2;
        pr_outcome outcome = pr_tick(&game, campaign, keys);
        if (both) assert_int_equal(pr_tick(&copy, campaign, keys), outcome);
        if (both) assert_int_equal(memcmp(&game, &copy, sizeof game), 0);
        check_state(&game);
        met |= pr_milestones_showing(&game);
        if (outcome == PR_PLAYING) continue;
        if (outcome >= PR_WON || pr_start_level(&game, campaign, map) != PR_PLAYING) break;
        copy = game;
    }
    return met;
}

static void alter(pr_map *map)
{
    int rooms = map->room_count;
    for (int changes = draw(60); changes > 0; changes--) {
        pr_place place = any_place(rooms);
        map->tiles[place] = draw(255);
        map->modifiers[place] = draw(1) ? draw(255) : draw(6);
        map->links[draw(7)].target = place;
    }
    for (int changes = draw(4); changes > 0; changes--) {
        uint8_t *sides = map->neighbors[1 + draw(rooms - 1)];
        uint8_t side = draw(3);
        sides[side] = draw(rooms);
    }
    map->start = any_place(rooms);
}

TEST(altered_levels_of_our_own)
{
    pr_level_set *set = pr_built_in_campaign(NULL);
    unsigned met = 0;
    assert_non_null(set);
    for (int round = rounds(); round > 0; round--) {
        uint8_t level = draw(set->campaign.level_count - 1);
        pr_map map = set->maps[level];
        alter(&map);
        met |= play_round(&set->campaign, level, &map);
    }
    assert_true(__builtin_popcount(met) >= 7); /* or the play is too tame to prove much */
    free(set);
}

/* They have the original's events, in whatever lies where those expect their tiles. */
TEST(level_files_of_random_bytes)
{
    enum { TILES = 720, NEIGHBORS = 1952, NEIGHBORS_END = 2048, START = 2112, GUARDS = 2119 };
    for (int round = rounds(); round > 0; round--) {
        uint8_t bytes[2305];
        uint8_t usual = draw(1) ? PR_TILE_FLOOR : draw(31);
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = i < TILES && draw(1) ? usual : draw(255);
        for (int i = NEIGHBORS; i < NEIGHBORS_END; i++) bytes[i] %= PR_MAX_ROOM + 3;
        for (int i = GUARDS; i < GUARDS + PR_MAX_ROOM; i++) bytes[i] %= 40;
        bytes[START] = 1 + draw(PR_MAX_ROOM - 1);
        bytes[START + 1] %= PR_ROOM_TILES;
        pr_map map;
        assert_true(pr_parse_level("random", bytes, sizeof bytes, &map, NULL));
        play_round(&pr_original_campaign, draw(pr_original_campaign.level_count - 1), &map);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(altered_levels_of_our_own),
        cmocka_unit_test(level_files_of_random_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
