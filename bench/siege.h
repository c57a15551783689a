/* A fight from the squad game that never ends: what the horror scenes draw. Every contender has
 * one of its own, and they all run alike. */
#ifndef BENCH_SIEGE_H
#define BENCH_SIEGE_H

#include "bench.h"

#include "view/scene.h"

typedef struct bench_siege {
    squad_map map;
    event_log events;
    squad_sim *sim;
    actor first[MAX_ACTORS]; /* everyone as they began */
    squad_scene *scene;
    dio_vec2 size;
} bench_siege;

/* For a bench_scene whose parameters are the map's side, an int. They share the game's art. */
void *siege_open_art(const bench_setup *setup, dio_error *err);
void siege_close_art(void *shared);

/* Call siege_close after a failure too. */
bool siege_open(bench_siege *siege, const bench_setup *setup, dio_texture atlas, dio_error *err);
void siege_close(bench_siege *siege);
/* One tick, which takes a few microseconds. The dead come back. */
void siege_tick(bench_siege *siege);
/* It circles the squad. */
dio_vec2 siege_camera(const bench_siege *siege);

extern const bench_player siege_engine, siege_sdl;

#endif
