/* Crowded fights that the squad must finish with no friend hit and nobody stuck. */
#ifndef SQUAD_SIM_ACCEPT_H
#define SQUAD_SIM_ACCEPT_H

#include "sim/sim.h"

typedef enum scenario {
    SCENARIO_CORRIDOR,
    SCENARIO_CROSSFIRE,
    SCENARIO_BLADES,
    SCENARIO_SEEDED, /* a whole seeded map */
    SCENARIO_COUNT
} scenario;

#define SEEDED_MAP_SIDE 48

typedef struct accept_totals {
    uint32_t runs, won, unfinished, friendly_hits, stuck, kills, aborted_swings;
    uint32_t latest_first_fight_tick;
} accept_totals;

const char *scenario_name(scenario which);
/* Plays one fight on autopilot and adds it to the totals. Fails only if it cannot be set up. */
bool scenario_run(scenario which, uint64_t seed, bool reckless, accept_totals *totals,
                  dio_error *err);

static inline uint32_t accept_faults(const accept_totals *totals)
{
    return totals->friendly_hits + totals->stuck + totals->unfinished;
}

#endif
