/* Seeded maps: one room in each cell of a grid, joined by corridors with a few loops. */
#include "sim/map.h"

#include <inttypes.h>
#include <stdio.h>

#define PLOT 11 /* tiles a side for a room and the rock around it */

typedef struct room_style {
    map_symbol floor, wall, prop, lamp;
} room_style;

static const room_style styles[] = {
    {FLOOR_TILES, WALL_PLASTER, PROP_BED, THING_LAMP},
    {FLOOR_CONCRETE, WALL_PLASTER, PROP_CRATE, THING_ALARM},
    {FLOOR_GRATE, WALL_METAL, PROP_BARREL, THING_ALARM},
    {FLOOR_TILES, WALL_METAL, PROP_TANK, THING_BODY},
    {FLOOR_FLESH, WALL_FLESH, THING_BODY, THING_BLOOD},
};

typedef struct builder {
    squad_map *map;
    dio_random random;
    uint32_t salt;
    int plots;   /* along each side */
    int enemies; /* that may still be placed */
    int medkits;
} builder;

static int roll(builder *build, int low, int high)
{
    return low + (int)dio_random_below(&build->random, (uint32_t)(high - low + 1));
}

/* Rooms come from stateless noise, so that each pass over the plots finds the same ones. */
static map_area room_in(const builder *build, int column, int row)
{
    uint32_t bits = dio_noise((uint32_t)column, (uint32_t)row, build->salt);
    int width = 6 + (int)(bits & 3), height = 6 + (int)(bits >> 2 & 3);
    int pitch = (build->map->width - 2) / build->plots;
    return (map_area){2 + column * pitch + (int)(bits >> 4 & 255) % (PLOT - 1 - width),
                      2 + row * pitch + (int)(bits >> 12 & 255) % (PLOT - 1 - height), width,
                      height};
}

static const room_style *style_in(const builder *build, int column, int row)
{
    return &styles[dio_noise((uint32_t)column, (uint32_t)row, ~build->salt) % COUNT_OF(styles)];
}

static void dig(squad_map *map, int x, int y, int width, map_symbol floor)
{
    for (int i = 0; i < width * width; i++) {
        uint8_t *tile = &map->symbols[(y + i / width) * map->width + x + i % width];
        if (symbol_is_wall(*tile)) *tile = (uint8_t)floor;
    }
}

static void dig_corridor(builder *build, map_area from, map_area to)
{
    int x = from.x + roll(build, 1, from.width - 3), y = from.y + roll(build, 1, from.height - 3);
    int end_x = to.x + roll(build, 1, to.width - 3), end_y = to.y + roll(build, 1, to.height - 3);
    map_symbol floor = roll(build, 0, 1) ? FLOOR_GRATE : FLOOR_CONCRETE;
    for (; x != end_x; x += x < end_x ? 1 : -1) dig(build->map, x, y, 2, floor);
    for (; y != end_y; y += y < end_y ? 1 : -1) dig(build->map, x, y, 2, floor);
}

static void dig_room(builder *build, int column, int row)
{
    map_area room = room_in(build, column, row);
    const room_style *style = style_in(build, column, row);
    map_fill(build->map, (map_area){room.x - 1, room.y - 1, room.width + 2, room.height + 2},
             style->wall);
    map_fill(build->map, room, style->floor);
}

/* Joining each room to the one on its west or its north connects them all. */
static void join_room(builder *build, int column, int row)
{
    map_area room = room_in(build, column, row);
    int choice = roll(build, 0, 4);
    if (column > 0 && (row == 0 || choice <= 2))
        dig_corridor(build, room, room_in(build, column - 1, row));
    if (row > 0 && (column == 0 || choice >= 2))
        dig_corridor(build, room, room_in(build, column, row - 1));
}

static void place(builder *build, map_area room, map_symbol symbol, int count, int *allowance)
{
    if (allowance && count > *allowance) count = *allowance;
    if (allowance) *allowance -= count;
    map_scatter(build->map, room, symbol, count, &build->random);
}

static void furnish_room(builder *build, int column, int row)
{
    map_area room = room_in(build, column, row);
    const room_style *style = style_in(build, column, row);
    if (column + row == 0) {
        map_area middle = {room.x + 1, room.y + 1, 4, 4};
        place(build, middle, START_SHOOTER, 3, NULL);
        place(build, middle, START_BLADE, 2, NULL);
    } else {
        place(build, room, START_CRAWLER, roll(build, 1, 3), &build->enemies);
        place(build, room, START_LURKER, roll(build, 0, 2) == 0, &build->enemies);
        place(build, room, START_HULK, column + row > 2 && roll(build, 0, 3) == 0, &build->enemies);
        place(build, room, START_NEST, column + row > 2 && style->floor == FLOOR_FLESH,
              &build->enemies);
        place(build, room, THING_MEDKIT, roll(build, 0, 1), &build->medkits);
    }
    place(build, room, style->wall, room.width * room.height >= 64 ? 2 : 0, NULL);
    place(build, room, style->prop, roll(build, 2, 4), NULL);
    place(build, room, style->lamp, roll(build, 0, 1), NULL);
    place(build, room, THING_BLOOD, roll(build, 1, 3), NULL);
    place(build, room, THING_BODY, roll(build, 0, 1), NULL);
}

bool map_generate(squad_map *map, uint64_t seed, int side, dio_error *err)
{
    *map = (squad_map){.goal = GOAL_CLEAR,
                       .brief = "Nobody has a plan of this floor. Kill whatever lives on it."};
    (void)snprintf(map->name, sizeof map->name, "Sublevel %" PRIu64, seed);
    if (!map_create(map, side, side, err)) return false;
    builder build = {map, {seed}, 0, (side - 2) / PLOT, MAX_ENEMIES - 32, MAX_MEDKITS};
    build.salt = dio_random_next(&build.random);
    void (*const passes[])(builder *, int, int) = {dig_room, join_room, furnish_room};
    for (int pass = 0; pass < COUNT_OF(passes); pass++)
        for (int plot = 0; plot < build.plots * build.plots; plot++)
            passes[pass](&build, plot % build.plots, plot / build.plots);
    return map_finish(map, map->name, 1, err);
}
