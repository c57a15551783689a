/* Building a map and checking that it can be played. */
#include "sim/map.h"

#include "sim/field.h"

#include <stdlib.h>
#include <string.h>

static bool is_one_of(int symbol, const char *symbols)
{
    return symbol != 0 && strchr(symbols, symbol);
}

bool symbol_is_known(int symbol)
{
    return is_one_of(symbol, "#=&.:,%~D!*+>OXMTSBCLHNPVR");
}

static bool symbol_is_floor(int symbol)
{
    return is_one_of(symbol, ".:,%");
}

static uint8_t symbol_blocks(int symbol)
{
    if (symbol_is_wall(symbol)) return BLOCKS_FEET | BLOCKS_SIGHT;
    return is_one_of(symbol, "OXMT") ? BLOCKS_FEET : 0;
}

bool map_create(squad_map *map, int width, int height, dio_error *err)
{
    size_t cells = (size_t)width * (size_t)height;
    map->width = width;
    map->height = height;
    map->symbols = malloc(2 * cells);
    if (!map->symbols) return dio_fail(err, NULL, 0, "out of memory");
    map->blocks = map->symbols + cells;
    memset(map->symbols, WALL_PLASTER, cells);
    return true;
}

void map_free(squad_map *map)
{
    free(map->symbols);
    *map = (squad_map){0};
}

void map_fill(squad_map *map, map_area area, map_symbol symbol)
{
    for (int y = area.y; y < area.y + area.height; y++)
        memset(map->symbols + y * map->width + area.x, (int)symbol, (size_t)area.width);
}

/* Blocking a tile cuts nothing off if the open tiles around it form one unbroken run. */
static bool is_passage(const squad_map *map, int cell)
{
    int w = map->width, runs = 0;
    const int ring[8] = {-w - 1, -w, -w + 1, 1, w + 1, w, w - 1, -1};
    for (int i = 0; i < 8; i++)
        runs += !symbol_blocks(map->symbols[cell + ring[i]]) &&
                symbol_blocks(map->symbols[cell + ring[(i + 1) % 8]]);
    return runs > 1;
}

void map_scatter(squad_map *map, map_area area, map_symbol symbol, int count, dio_random *random)
{
    for (int tries = count * 40; count > 0 && tries > 0; tries--) {
        int x = area.x + (int)dio_random_below(random, (uint32_t)area.width);
        int y = area.y + (int)dio_random_below(random, (uint32_t)area.height);
        int cell = y * map->width + x;
        if (!symbol_is_floor(map->symbols[cell])) continue;
        if (symbol_blocks(symbol) && is_passage(map, cell)) continue;
        map->symbols[cell] = (uint8_t)symbol;
        count--;
    }
}

typedef struct census {
    int soldiers, enemies, nests, exits, medkits, switches, vents, stranded;
} census;

/* Counts one tile, and returns what is wrong with it, or NULL. */
static const char *count_tile(census *seen, int symbol, bool on_edge, bool reachable)
{
    bool soldier = is_one_of(symbol, "SBR"), enemy = is_one_of(symbol, "CLHN");
    seen->soldiers += soldier;
    seen->enemies += enemy;
    seen->nests += symbol == START_NEST;
    seen->exits += symbol == THING_EXIT;
    seen->medkits += symbol == THING_MEDKIT;
    seen->switches += symbol == THING_SWITCH;
    seen->vents += symbol == THING_VENT;
    seen->stranded += symbol == START_STRANDED;
    if (on_edge && !symbol_is_wall(symbol)) return "is on the map's edge, which must be all wall";
    if (seen->soldiers > MAX_SOLDIERS) return "is one soldier too many: the limit is 9";
    if (seen->enemies > MAX_ENEMIES) return "is one enemy too many: the limit is 256";
    if (seen->medkits > MAX_MEDKITS) return "is one medkit too many: the limit is 64";
    if (seen->switches > MAX_SWITCHES) return "is one switch too many: the limit is 8";
    if (seen->vents > MAX_VENTS) return "is one vent too many: the limit is 32";
    if (!reachable && (soldier || enemy || is_one_of(symbol, ">PV")))
        return "cannot be reached from the first soldier";
    return NULL;
}

/* What the goal needs and the map lacks, or NULL. */
static const char *find_lack(const squad_map *map, const census *seen)
{
    map_goal goal = map->goal;
    if (seen->soldiers == seen->stranded) return "soldier (S or B)";
    if (goal == GOAL_CLEAR && !seen->enemies) return "enemy (C, L, H or N) to clear";
    if (goal == GOAL_NESTS && !seen->nests) return "nest (N) to destroy";
    if ((goal == GOAL_EXIT || goal == GOAL_RESCUE || goal == GOAL_DEMOLISH) && !seen->exits)
        return "exit (>) to reach";
    if ((goal == GOAL_POWER || goal == GOAL_DEMOLISH) && !seen->switches)
        return "switch (P) to work";
    if (goal == GOAL_RESCUE && !seen->stranded) return "stranded soldier (R) to find";
    if (goal != GOAL_RESCUE && seen->stranded)
        return "\"goal: rescue\" for its stranded soldier (R)";
    if ((goal == GOAL_HOLD || goal == GOAL_DEMOLISH) && !map->seconds)
        return "\"time:\", which its goal needs";
    return NULL;
}

/* With no `reach`, every tile is taken to be reachable. */
static bool check_tiles(const squad_map *map, const path_field *reach, const char *path,
                        int first_line, dio_error *err)
{
    census seen = {0};
    for (int y = 0, cell = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++, cell++) {
            bool on_edge = x == 0 || y == 0 || x == map->width - 1 || y == map->height - 1;
            const char *fault =
                count_tile(&seen, map->symbols[cell], on_edge, !reach || reach->steps[cell]);
            if (fault)
                return dio_fail(err, path, first_line + y, "'%c' in column %d %s",
                                map->symbols[cell], x + 1, fault);
        }
    const char *missing = find_lack(map, &seen);
    return !missing || dio_fail(err, path, first_line, "the map has no %s", missing);
}

static bool check_reach(const squad_map *map, const char *path, int first_line, dio_error *err)
{
    path_field reach;
    if (!field_create(&reach, map, err)) return false;
    int first = 0;
    while (!is_one_of(map->symbols[first], "SB")) first++;
    field_add_source(&reach, first);
    field_spread(&reach, map, FIELD_NO_CELL, FIELD_NO_LIMIT);
    bool ok = check_tiles(map, &reach, path, first_line, err);
    field_free(&reach);
    return ok;
}

bool map_finish(squad_map *map, const char *path, int first_line, dio_error *err)
{
    for (int cell = 0; cell < map->width * map->height; cell++)
        map->blocks[cell] = symbol_blocks(map->symbols[cell]);
    /* The flood relies on the closed edge that the first check demands. */
    if (check_tiles(map, NULL, path, first_line, err) && check_reach(map, path, first_line, err))
        return true;
    map_free(map);
    return false;
}
