#include "sim/accept.h"

#define FIGHT_TICKS (2 * 60 * TICKS_PER_SECOND)
#define MISSION_TICKS (10 * 60 * TICKS_PER_SECOND)

typedef struct placement {
    map_symbol symbol;
    int count; /* 0 fills the area */
    map_area area;
} placement;

static const struct {
    const char *name;
    placement parts[10];
} scenarios[SCENARIO_COUNT] = {
    /* Two tiles wide, with a neck of one, and enemies at both ends. */
    {"corridor",
     {{FLOOR_GRATE, 0, {1, 10, 22, 2}},
      {WALL_METAL, 0, {12, 10, 3, 1}},
      {START_SHOOTER, 6, {6, 10, 6, 2}},
      {START_BLADE, 2, {6, 10, 6, 2}},
      {START_CRAWLER, 9, {16, 10, 7, 2}},
      {START_HULK, 1, {16, 10, 7, 2}},
      {START_LURKER, 2, {1, 10, 2, 2}}}},
    /* Two groups of shooters face each other, with the enemies between them. */
    {"crossfire",
     {{FLOOR_TILES, 0, {4, 7, 15, 9}},
      {START_SHOOTER, 4, {5, 9, 2, 5}},
      {START_SHOOTER, 5, {16, 9, 2, 5}},
      {START_CRAWLER, 12, {9, 7, 5, 9}},
      {START_HULK, 2, {10, 9, 3, 5}},
      {START_LURKER, 2, {9, 7, 5, 9}},
      {WALL_PLASTER, 3, {7, 8, 9, 7}}}},
    /* Blades and shooters in one huddle, rushed from all sides. */
    {"blades",
     {{FLOOR_CONCRETE, 0, {5, 5, 13, 13}},
      {START_BLADE, 5, {10, 10, 4, 3}},
      {START_SHOOTER, 4, {10, 10, 4, 3}},
      {START_CRAWLER, 18, {5, 5, 13, 13}},
      {START_LURKER, 3, {5, 5, 13, 13}},
      {START_HULK, 2, {5, 5, 13, 13}},
      {START_NEST, 1, {5, 5, 13, 3}},
      {PROP_CRATE, 5, {5, 5, 13, 13}}}},
    {.name = "seeded"},
};

const char *scenario_name(scenario which)
{
    return scenarios[which].name;
}

static bool build_map(squad_map *map, scenario which, uint64_t seed, dio_error *err)
{
    if (which == SCENARIO_SEEDED) return map_generate(map, seed, SEEDED_MAP_SIDE, err);
    *map = (squad_map){.goal = GOAL_CLEAR};
    if (!map_create(map, 24, 24, err)) return false;
    dio_random random = {seed};
    for (const placement *part = scenarios[which].parts; part->symbol; part++)
        if (part->count)
            map_scatter(map, part->area, part->symbol, part->count, &random);
        else
            map_fill(map, part->area, part->symbol);
    return map_finish(map, scenarios[which].name, 1, err);
}

bool scenario_run(scenario which, uint64_t seed, bool reckless, accept_totals *totals,
                  dio_error *err)
{
    squad_map map;
    if (!build_map(&map, which, seed, err)) return false;
    squad_sim *sim = sim_create(&(sim_desc){.map = &map, .seed = seed, .reckless = reckless}, err);
    if (!sim) {
        map_free(&map);
        return false;
    }
    while (sim->outcome == PLAYING &&
           sim->tick < (which == SCENARIO_SEEDED ? MISSION_TICKS : FIGHT_TICKS)) {
        sim_autopilot(sim);
        sim_tick(sim);
    }
    totals->runs++;
    totals->won += sim->outcome == WON;
    totals->unfinished += sim->outcome == PLAYING;
    totals->friendly_hits += sim->counters.friendly_hits;
    totals->stuck += sim->counters.stuck;
    totals->kills += sim->counters.kills;
    totals->aborted_swings += sim->counters.aborted_swings;
    if (sim->counters.first_fight_tick > totals->latest_first_fight_tick)
        totals->latest_first_fight_tick = sim->counters.first_fight_tick;
    sim_destroy(sim);
    map_free(&map);
    return true;
}
