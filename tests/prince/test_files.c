/* Archives, folders, mods and binary levels, all made up here. */
#include "support/support.h"

#include "files/level_set.h"
#include "files/levels.h"

#include <diorama/file.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LEVEL_SIZE = 2305, START_ROOM = 2112, INDEX = 7 + LEVEL_SIZE, ARCHIVE_SIZE = INDEX + 10 };

typedef struct bytes {
    uint8_t at[ARCHIVE_SIZE];
} bytes;

/* Levels are told apart by their start rooms. */
static bytes level_starting_in(uint8_t room)
{
    bytes level = {0};
    memset(level.at + 2119, 30, PR_MAX_ROOM); /* no guards */
    level.at[START_ROOM] = room;
    return level;
}

/* An archive with level 1 alone, and a wrong checksum. */
static bytes archive_starting_in(uint8_t room)
{
    static const uint8_t index[] = {1, 0, 2001 % 256, 2001 / 256,       6,
                                    0, 0, 0,          LEVEL_SIZE % 256, LEVEL_SIZE / 256};
    bytes archive = {{INDEX % 256, INDEX / 256, 0, 0, sizeof index}};
    bytes level = level_starting_in(room);
    memcpy(archive.at + 7, level.at, LEVEL_SIZE);
    memcpy(archive.at + INDEX, index, sizeof index);
    return archive;
}

static void put(const char *path, bytes content, size_t size)
{
    char folder[128] = {0};
    for (size_t i = 0; path[i]; folder[i] = path[i], i++)
        if (path[i] == '/') mkdir(folder, 0777);
    assert_true(dio_file_write(path, content.at, size, NULL));
}

/* Returns 0 and fills err on failure. */
static int start_room(const char *game, const char *mod, unsigned level, dio_error *err)
{
    pr_resources *resources = pr_resources_open(game, mod, err);
    pr_level_set *set = resources ? pr_read_original_levels(resources, err) : NULL;
    const pr_map *map = set ? pr_map_of(set, level, err) : NULL;
    int room = map ? PR_ROOM_OF(map->start) : 0;
    pr_resources_close(resources);
    free(set);
    return room;
}

TEST(a_mod_comes_before_the_game_and_an_archive_before_a_folder_in_any_letter_case)
{
    put("spiel ü/Data/levels.dat", archive_starting_in(1), ARCHIVE_SIZE);
    put("spiel ü/Data/Levels/RES2001.BIN", level_starting_in(2), LEVEL_SIZE);
    put("spiel ü/Data/Levels/res2002.bin", level_starting_in(3), LEVEL_SIZE);
    put("loose/LEVELS/res2001.bin", level_starting_in(4), LEVEL_SIZE);
    put("packed/LEVELS.DAT", archive_starting_in(5), ARCHIVE_SIZE);
    assert_int_equal(start_room("spiel ü", NULL, 1, NULL), 1);
    assert_int_equal(start_room("spiel ü/Data/", NULL, 2, NULL), 3);
    assert_int_equal(start_room("spiel ü", "loose", 1, NULL), 4);
    assert_int_equal(start_room("spiel ü", "packed", 1, NULL), 5);
    assert_int_equal(start_room("spiel ü", "packed", 2, NULL), 3);
    assert_int_equal(start_room("packed", "spiel ü", 1, NULL), 1);

    dio_error err;
    put("unzipped/My Mod/LEVELS.DAT", archive_starting_in(6), ARCHIVE_SIZE);
    assert_int_equal(start_room("spiel ü", "unzipped", 1, &err), 0);
    assert_error_has(&err, "unzipped: no mod is here");
}

static void assert_refused(const char *game, unsigned level, const char *message)
{
    dio_error err;
    assert_int_equal(start_room(game, NULL, level, &err), 0);
    assert_error_has(&err, message);
}

TEST(a_missing_or_damaged_level_is_named_with_the_cause)
{
    put("other/readme", level_starting_in(1), 1);
    assert_refused("other", 1, "other: neither LEVELS.DAT nor LEVELS/res2001.bin is here");
    assert_refused("other/readme", 1, "this is a file");
    assert_refused("absent", 1, "absent: there is no such folder");
    put("few/LEVELS.DAT", archive_starting_in(1), ARCHIVE_SIZE);
    assert_refused("few", 7, "few/LEVELS.DAT: resource 2007 is missing");

    put("a/LEVELS/res2001.bin", level_starting_in(1), 2286);
    assert_refused("a", 1, "a/LEVELS/res2001.bin: level 1 is cut short");
    put("a/LEVELS/res2001.bin", level_starting_in(25), LEVEL_SIZE);
    assert_refused("a", 1, "a/LEVELS/res2001.bin: level 1 is damaged: the start room is 25");

    bytes archive = archive_starting_in(1);
    put("b/LEVELS.DAT", archive, 0);
    assert_refused("b", 1, "b/LEVELS.DAT: too short");
    put("b/LEVELS.DAT", archive, 1000);
    assert_refused("b", 1, "b/LEVELS.DAT: cut short or not an archive");
    put("b/LEVELS.DAT", archive, ARCHIVE_SIZE - 1);
    assert_refused("b", 1, "b/LEVELS.DAT: cut short: its index ends after 0 of 1");
    memset(archive.at + INDEX + 4, 255, 4);
    put("b/LEVELS.DAT", archive, ARCHIVE_SIZE);
    assert_refused("b", 1, "b/LEVELS.DAT: damaged: resource 2001 runs past the end");
}

TEST(a_level_gives_its_tiles_links_and_guards_and_drops_what_leads_nowhere)
{
    bytes level = level_starting_in(2);
    pr_map map;
    level.at[30 + 12] = PR_TILE_GATE;
    level.at[720 + 30 + 12] = 1;
    level.at[1440] = 128 | 1 << 5 | 12; /* the last link, to room 5 */
    level.at[1696] = 1 << 5;
    level.at[1696 + 1] = 7 << 5; /* to room 28 */
    level.at[1952 + 4] = 1;
    level.at[1952 + 5] = 255;
    level.at[2048] = 25;
    level.at[2119 + 1] = 23;
    level.at[2143 + 1] = 255;
    assert_true(pr_parse_level("level", level.at, 2287, &map, NULL));
    assert_int_equal(map.tiles[PR_AT(2, 2, 1)], PR_TILE_GATE);
    assert_int_equal(map.modifiers[PR_AT(2, 2, 1)], 1);
    assert_int_equal(map.links[0].target, PR_AT(5, 2, 1));
    assert_true(map.links[0].last);
    assert_int_equal(map.links[1].target, 0);
    assert_int_equal(map.neighbors[2][PR_SIDE_LEFT], 1);
    assert_int_equal(map.neighbors[2][PR_SIDE_RIGHT], 0);
    assert_int_equal(map.room_count, PR_MAX_ROOM);
    assert_false(map.guards[1].present);
    assert_int_equal(map.guards[2].row, 2);
    assert_int_equal(map.guards[2].x, 72 + 14 * 3);
    assert_int_equal(map.guards[2].facing, PR_FACING_LEFT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_mod_comes_before_the_game_and_an_archive_before_a_folder_in_any_letter_case),
        cmocka_unit_test(a_missing_or_damaged_level_is_named_with_the_cause),
        cmocka_unit_test(a_level_gives_its_tiles_links_and_guards_and_drops_what_leads_nowhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
