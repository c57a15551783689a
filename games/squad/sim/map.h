/* A mission: its tiles, who starts where, and its goal. docs/squad.md gives the file format.
 * Distances are in tiles, and tile (x, y) covers x...x + 1 and y...y + 1. */
#ifndef SQUAD_SIM_MAP_H
#define SQUAD_SIM_MAP_H

#include "sim/vec.h"

#define MAP_MIN_SIDE 3
#define MAP_MAX_SIDE 512
#define MAX_SOLDIERS 9
#define MAX_ENEMIES 256
#define MAX_MEDKITS 64
#define MAX_SWITCHES 8
#define MAX_VENTS 32
#define MAX_SECONDS 3600

/* Each value is the tile's character in a map file. */
typedef enum map_symbol {
    WALL_PLASTER = '#',
    WALL_METAL = '=',
    WALL_FLESH = '&',
    FLOOR_TILES = '.',
    FLOOR_CONCRETE = ':',
    FLOOR_GRATE = ',',
    FLOOR_FLESH = '%',
    THING_BLOOD = '~',
    THING_BODY = 'D',
    THING_LAMP = '!',
    THING_ALARM = '*',
    THING_MEDKIT = '+',
    THING_EXIT = '>',
    THING_SWITCH = 'P',
    THING_VENT = 'V',
    PROP_BARREL = 'O',
    PROP_CRATE = 'X',
    PROP_BED = 'M',
    PROP_TANK = 'T',
    START_SHOOTER = 'S',
    START_BLADE = 'B',
    START_STRANDED = 'R',
    START_CRAWLER = 'C',
    START_LURKER = 'L',
    START_HULK = 'H',
    START_NEST = 'N',
} map_symbol;

enum { BLOCKS_FEET = 1, BLOCKS_SIGHT = 2 /* and bullets */ };

typedef enum map_goal {
    GOAL_CLEAR,
    GOAL_NESTS,
    GOAL_EXIT,
    GOAL_POWER,    /* work every switch */
    GOAL_RESCUE,   /* reach every stranded soldier, and then the exit */
    GOAL_HOLD,     /* stay alive for the map's seconds */
    GOAL_DEMOLISH, /* work every switch, and then reach the exit within them */
    GOAL_COUNT
} map_goal;

typedef struct squad_map {
    int width, height; /* the outermost tiles are always walls */
    uint8_t *symbols;  /* map_symbol, row by row */
    uint8_t *blocks;   /* BLOCKS_ bits, filled in by map_finish */
    map_goal goal;
    int seconds; /* for any other goal, its time limit; 0 for none */
    char name[64], brief[256];
} squad_map;

/* These return false, fill err and leave nothing to free on failure. */
bool map_load(squad_map *map, const char *path, dio_error *err);
/* path is only for messages. */
bool map_parse(squad_map *map, const char *path, const char *text, size_t size, dio_error *err);
/* Rooms and corridors to be cleared of enemies. side is from 24 to MAP_MAX_SIDE. */
bool map_generate(squad_map *map, uint64_t seed, int side, dio_error *err);
void map_free(squad_map *map);

/* Building a map in code: start from solid wall, write symbols, then finish. */
bool map_create(squad_map *map, int width, int height, dio_error *err);

typedef struct map_area {
    int x, y, width, height;
} map_area;

void map_fill(squad_map *map, map_area area, map_symbol symbol);
/* Puts up to `count` of a symbol on bare floor in the area, never cutting a passage. */
void map_scatter(squad_map *map, map_area area, map_symbol symbol, int count, dio_random *random);
/* Checks that the mission can be played, and frees the map if not. Row 0 is at first_line. */
bool map_finish(squad_map *map, const char *path, int first_line, dio_error *err);

bool symbol_is_known(int symbol);
static inline bool symbol_is_wall(int symbol)
{
    return symbol == WALL_PLASTER || symbol == WALL_METAL || symbol == WALL_FLESH;
}

static inline int map_cell(const squad_map *map, dio_vec2 point)
{
    return (int)point.y * map->width + (int)point.x;
}

static inline dio_vec2 map_centre(const squad_map *map, int cell)
{
    int row = cell / map->width;
    return (dio_vec2){(float)(cell - row * map->width) + 0.5F, (float)row + 0.5F};
}

/* How far a ray from a point on the map goes, up to `most`, before it enters a tile with one of
 * the `blocks` bits. It cannot slip between two tiles that touch at a corner. */
float map_ray(const squad_map *map, dio_vec2 from, dio_vec2 direction, float most, int blocks);
bool map_sees(const squad_map *map, dio_vec2 from, dio_vec2 to);

/* Against the map, every body is a square that reaches this far from its centre. */
#define BODY_HALF_WIDTH 0.27F
bool map_body_fits(const squad_map *map, dio_vec2 centre);
/* Whether a body that fits at `from` can walk straight to `to`, which may be off the map. */
bool map_can_walk(const squad_map *map, dio_vec2 from, dio_vec2 to);

#endif
