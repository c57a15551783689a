/* The rules of diorama-prince alone, replaying the solution of a level again and again. */
#include "bench.h"

#include "files/campaign.h"
#include "files/trace.h"

#include <stdlib.h>

DIO_EMBEDDED(prince_tick_trace);

enum { TICKS_PER_FRAME = 1000 };

typedef struct replay {
    pr_level_set *set;
    pr_trace trace;
    pr_playback start;
    pr_game game;
    size_t row;
} replay;

static bool open_replay(void *self, const bench_setup *setup, dio_error *err)
{
    replay *it = self;
    (void)setup;
    it->set = pr_built_in_campaign(err);
    return it->set &&
           pr_parse_trace(&it->trace, "solution", prince_tick_trace, prince_tick_trace_size, err) &&
           pr_start_playback(&it->start, &it->trace, it->set, err);
}

static bool play_ticks(void *self, int number, dio_error *err)
{
    replay *it = self;
    (void)number;
    for (int i = 0; i < TICKS_PER_FRAME; i++) {
        if (it->row == 0) it->game = it->start.game;
        pr_outcome outcome = pr_tick(&it->game, &it->set->campaign, it->trace.keys[++it->row]);
        if (it->row + 1 < it->trace.row_count) continue;
        if (outcome != PR_NEXT_LEVEL)
            return dio_fail(err, NULL, 0, "the solution no longer finishes its level");
        it->row = 0;
    }
    return true;
}

static void close_replay(void *self)
{
    replay *it = self;
    pr_free_trace(&it->trace);
    free(it->set);
}

static const bench_player player = {
    .size = sizeof(replay), .open = open_replay, .frame = play_ticks, .close = close_replay};

const bench_scene bench_prince_tick = {
    .name = "prince-tick",
    .summary = "1,000 ticks of diorama-prince's rules: a level with two duels and the mirror",
    .contenders = {{.name = "diorama", .player = &player, .mode = BENCH_ONE_THREAD}},
};
