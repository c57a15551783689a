/* diorama-squad: the command line. */
#include "sim/accept.h"

#include <diorama/options.h>

#include <inttypes.h>
#include <stdio.h>

#define ACCEPT_SEEDS 100

static bool accept(uint64_t first_seed, bool reckless, dio_error *err)
{
    accept_totals all = {0};
    for (uint64_t seed = first_seed; seed < first_seed + ACCEPT_SEEDS; seed++)
        for (scenario which = 0; which < SCENARIO_COUNT; which++) {
            uint32_t faults = accept_faults(&all);
            if (!scenario_run(which, seed, reckless, &all, err)) return false;
            if (accept_faults(&all) > faults)
                printf("FAILED=%s:%" PRIu64 "\n", scenario_name(which), seed);
        }
    printf("SEEDS=%d\nFIGHTS=%u\nWON=%u\nKILLS=%u\nABORTED_SWINGS=%u\nLATEST_FIRST_FIGHT_TICK=%u\n",
           ACCEPT_SEEDS, all.runs, all.won, all.kills, all.aborted_swings,
           all.latest_first_fight_tick);
    printf("FRIENDLY_HITS=%u\nSTUCK=%u\nUNFINISHED=%u\n", all.friendly_hits, all.stuck,
           all.unfinished);
    return accept_faults(&all) == 0 ||
           dio_fail(err, NULL, 0, "%u friendly hits, %u stuck agents and %u unfinished fights",
                    all.friendly_hits, all.stuck, all.unfinished);
}

static bool run(uint64_t seed, int64_t frames, dio_error *err)
{
    squad_map map;
    if (!map_generate(&map, seed, SEEDED_MAP_SIDE, err)) return false;
    squad_sim *sim = sim_create(&(sim_desc){.map = &map, .seed = seed}, err);
    bool ok = sim != NULL;
    while (ok && sim->outcome == PLAYING && (!frames || sim->tick < frames)) {
        sim_autopilot(sim);
        sim_tick(sim);
    }
    if (ok)
        printf("TICKS=%u\nFRIENDLY_HITS=%u\nKILLS=%u\nSTATE_HASH=%016" PRIx64 "\n", sim->tick,
               sim->counters.friendly_hits, sim->counters.kills, sim_hash(sim));
    sim_destroy(sim);
    map_free(&map);
    return ok;
}

int main(int argc, char **argv)
{
    int64_t seed = 1;
    bool accepting = false;
    const dio_flag flags[] = {
        {"--seed", NULL, "N", "the map's number", .integer = &seed},
        {"--accept", NULL, NULL, "check crowded fights on 100 seeds", .given = &accepting},
    };
    const dio_command command = {.name = "diorama-squad",
                                 .summary = "A squad fights through a seeded map.",
                                 .common = DIO_FLAGS_RUN,
                                 .flags = flags,
                                 .flag_count = COUNT_OF(flags)};
    dio_options options;
    int status;
    if (!dio_options_parse(&command, argc, argv, &options, &status)) return status;
    if (!accepting && (!options.headless || options.screenshot))
        return dio_usage_error(&command, "there is no picture: give --headless or --accept");
    dio_error err;
    bool ok =
        accepting ? accept((uint64_t)seed, false, &err) : run((uint64_t)seed, options.frames, &err);
    return ok ? DIO_EXIT_OK : dio_report_error(&command, &err);
}
