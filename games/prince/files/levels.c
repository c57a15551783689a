#include "files/levels.h"

#include <string.h>

/* Where each table of a level begins. */
enum {
    TYPES = 0,
    MODIFIERS = 720,
    LINK_LOW_BYTES = 1440,
    LINK_HIGH_BYTES = 1696,
    NEIGHBORS = 1952,
    ROOM_COUNT = 2048,
    START_ROOM = 2112,
    START_TILE = 2113,
    START_FACING = 2114,
    GUARD_TILES = 2119,
    GUARD_FACINGS = 2143,
    GUARD_SKILLS = 2215,
    GUARD_COLORS = 2263,
    USED_SIZE = 2287
};
enum { FIRST_RESOURCE = 2000 };

static uint8_t facing_of(uint8_t byte)
{
    return byte < 128 ? PR_FACING_RIGHT : PR_FACING_LEFT;
}

static void read_room(const uint8_t *level, size_t room, pr_map *map)
{
    size_t slot = room - 1;
    pr_place first = PR_PLACE(room, 0);
    memcpy(map->tiles + first, level + TYPES + slot * PR_ROOM_TILES, PR_ROOM_TILES);
    memcpy(map->modifiers + first, level + MODIFIERS + slot * PR_ROOM_TILES, PR_ROOM_TILES);
    for (size_t side = 0; side < 4; side++) {
        uint8_t neighbor = level[NEIGHBORS + slot * 4 + side];
        map->neighbors[room][side] = neighbor <= PR_MAX_ROOM ? neighbor : 0;
    }

    uint8_t tile = level[GUARD_TILES + slot];
    if (tile >= PR_ROOM_TILES) return;
    map->guards[room] = (pr_stored_guard){.present = true,
                                          .row = tile / PR_COLUMNS,
                                          .x = (uint8_t)pr_column_middle(tile % PR_COLUMNS),
                                          .facing = facing_of(level[GUARD_FACINGS + slot]),
                                          .skill = level[GUARD_SKILLS + slot],
                                          .color = level[GUARD_COLORS + slot]};
}

static pr_link read_link(uint8_t low, uint8_t high)
{
    int room = high / 32 * 4 + low / 32 % 4, index = low % 32;
    bool exists = room >= 1 && room <= PR_MAX_ROOM && index < PR_ROOM_TILES;
    return (pr_link){
        .target = exists ? PR_PLACE(room, index) : 0, .last = low >= 128, .hold = high % 32};
}

bool pr_parse_level(const char *path, const void *bytes, size_t size, pr_map *map, dio_error *err)
{
    const uint8_t *level = bytes;
    if (size < USED_SIZE)
        return dio_fail(err, path, 0, "cut short: a level needs %d bytes, and this one has %zu",
                        USED_SIZE, size);
    if (level[START_ROOM] < 1 || level[START_ROOM] > PR_MAX_ROOM)
        return dio_fail(err, path, 0, "damaged: the start room is %d, not 1 to %d",
                        level[START_ROOM], PR_MAX_ROOM);
    if (level[START_TILE] >= PR_ROOM_TILES)
        return dio_fail(err, path, 0, "damaged: the start tile is %d, not 0 to %d",
                        level[START_TILE], PR_ROOM_TILES - 1);

    memset(map, 0, sizeof *map);
    memset(map->tiles, PR_TILE_WALL, PR_PLACE(1, 0));
    for (size_t room = 1; room <= PR_MAX_ROOM; room++) read_room(level, room, map);
    for (size_t i = 0; i < PR_LINKS; i++)
        map->links[i] = read_link(level[LINK_LOW_BYTES + i], level[LINK_HIGH_BYTES + i]);
    map->room_count = level[ROOM_COUNT] < PR_MAX_ROOM ? level[ROOM_COUNT] : PR_MAX_ROOM;
    map->start = PR_PLACE(level[START_ROOM], level[START_TILE]);
    map->start_facing = facing_of(level[START_FACING]);
    return true;
}

pr_search pr_read_level(pr_resources *resources, unsigned number, pr_map *map, dio_error *err)
{
    pr_resource found;
    dio_error cause;
    pr_search result = pr_find_resource(resources, "LEVELS", FIRST_RESOURCE + number,
                                        PR_RESOURCE_BYTES, &found, err);
    if (result != PR_FOUND || pr_parse_level(NULL, found.bytes, found.size, map, &cause))
        return result;
    dio_fail(err, found.path, 0, "level %u is %s", number, cause.message);
    return PR_UNREADABLE;
}
