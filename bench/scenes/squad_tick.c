/* The squad game's simulation on autopilot. When a mission ends, the next seed's begins. */
#include "bench.h"

#include "sim/accept.h"

#define TICKS 1000

typedef struct campaign {
    uint64_t seed;
    squad_map map;
    squad_sim *sim;
} campaign;

static void close_campaign(void *self)
{
    campaign *c = self;
    sim_destroy(c->sim);
    c->sim = NULL;
    map_free(&c->map);
}

static bool start_mission(void *self, const bench_setup *setup, dio_error *err)
{
    (void)setup;
    campaign *c = self;
    close_campaign(c);
    if (!map_generate(&c->map, ++c->seed, SEEDED_MAP_SIDE, err)) return false;
    c->sim = sim_create(&(sim_desc){.map = &c->map, .seed = c->seed}, err);
    return c->sim != NULL;
}

static bool run_ticks(void *self, int number, dio_error *err)
{
    (void)number;
    campaign *c = self;
    for (int i = 0; i < TICKS; i++) {
        if (c->sim->outcome != PLAYING && !start_mission(c, NULL, err)) return false;
        sim_autopilot(c->sim);
        sim_tick(c->sim);
    }
    return true;
}

static const bench_player player = {sizeof(campaign), start_mission, run_ticks, NULL,
                                    close_campaign};

const bench_scene bench_squad_tick = {
    .name = "squad-tick",
    .summary = "1,000 ticks of the squad game's simulation on seeded 48x48 maps",
    .contenders = {{.name = "diorama", .player = &player}},
};
