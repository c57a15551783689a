/* A world with one tile map, for the tests of bodies, rays and paths. */
#ifndef TESTS_WORLD_ARENA_H
#define TESTS_WORLD_ARENA_H

#include "support/support.h"

#include <diorama/body.h>
#include <diorama/math.h>
#include <diorama/tilemap.h>

#define TILE 16
#define TICK (1.0 / 60)

enum { EMPTY, ROCK, LEDGE, RAMP_UP, RAMP_DOWN };

typedef struct arena {
    dio_gfx *gfx;
    dio_world *world;
    dio_node node;
    dio_map *map;
    int columns, rows;
    dio_random random;
} arena;

/* The map is empty, and its corner is the world's origin. */
arena arena_open(int columns, int rows, uint64_t seed);
void arena_close(arena *room);
void arena_put(arena *room, int x, int y, uint32_t tile);
/* Rock all round the edge, and in that many of a hundred other cells. */
void arena_scatter(arena *room, uint32_t percent);
bool arena_is_rock(const arena *room, int x, int y);
/* The centre of a random empty cell. */
dio_point arena_free_place(arena *room);
double arena_random(arena *room, double low, double high);

dio_node arena_add(arena *room, dio_point at, dio_body body);
dio_point arena_place(const arena *room, dio_node node);
void arena_throw(arena *room, dio_node node, dio_point velocity);
/* Whether a box reaches more than 0.01 into rock. */
bool arena_in_rock(const arena *room, dio_point centre, dio_point size);

#endif
