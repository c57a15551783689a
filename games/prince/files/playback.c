/* Runs the game as a trace's header and input say. */
#include "files/trace.h"

static int64_t given_or(int64_t given, int64_t otherwise)
{
    return given == PR_TRACE_UNSET ? otherwise : given;
}

static pr_options options_of(const pr_trace *trace, const pr_campaign *campaign)
{
    return (pr_options){.seed = (uint32_t)trace->seed,
                        .level = (uint8_t)trace->level,
                        .minutes = (uint16_t)given_or(trace->minutes, campaign->minutes),
                        .ticks = (uint16_t)given_or(trace->ticks, PR_TICKS_PER_MINUTE),
                        .hit_points =
                            (uint8_t)given_or(trace->entry_hit_points, campaign->hit_points),
                        .riddle = trace->riddle == 1 ? PR_RIDDLE_ON : PR_RIDDLE_OFF,
                        .right_potion = (uint8_t)given_or(trace->right_potion, 0)};
}

static void alter_map(pr_map *map, const pr_trace *trace)
{
    map->start = PR_PLACE(given_or(trace->start_room, PR_ROOM_OF(map->start)),
                          given_or(trace->start_tile, PR_INDEX_OF(map->start)));
    map->start_facing = (uint8_t)given_or(trace->start_facing, map->start_facing);
    for (pr_place place = 0; place < PR_PLACES; place++) {
        if (!trace->tiles[place].set) continue;
        map->tiles[place] = trace->tiles[place].type;
        map->modifiers[place] = trace->tiles[place].modifier;
    }
}

/* The header alters only the first start: later ones find the level as its file has it. */
static bool start_level(pr_playback *playback, dio_error *err)
{
    const pr_trace *trace = playback->trace;
    pr_game *game = &playback->game;
    bool first = playback->row == 0;
    const pr_map *map = pr_map_of(playback->set, game->level_number, err);
    if (!map) return false;

    pr_load_level(game, &playback->set->campaign, map);
    if (first) alter_map(&game->map, trace);
    playback->before = game->map;
    pr_place_prince(game);
    if (first) {
        pr_health *health = &game->prince_health;
        health->points = (int16_t)given_or(trace->hit_points, health->points);
        game->owns_sword = given_or(trace->sword, game->owns_sword);
        game->exit_progress = (uint16_t)given_or(trace->exit_progress, game->exit_progress);
    }
    if (pr_enter_level(game) == PR_WON) playback->outcome = PR_WON;
    return true;
}

bool pr_start_playback(pr_playback *playback, const pr_trace *trace, const pr_level_set *set,
                       dio_error *err)
{
    if (!pr_map_of(set, (unsigned)trace->level, err)) return false;
    pr_options options = options_of(trace, &set->campaign);
    playback->trace = trace;
    playback->set = set;
    playback->row = 0;
    playback->outcome = PR_PLAYING;
    pr_new_game(&playback->game, &set->campaign, &options);
    return start_level(playback, err);
}

bool pr_play_row(pr_playback *playback, dio_error *err)
{
    uint8_t keys = playback->trace->keys[++playback->row];
    playback->before = playback->game.map;
    pr_outcome outcome = pr_tick(&playback->game, &playback->set->campaign, keys);
    playback->outcome = outcome;
    return (outcome != PR_RESTART_LEVEL && outcome != PR_NEXT_LEVEL) || start_level(playback, err);
}

bool pr_playback_ended(const pr_playback *playback)
{
    return playback->outcome >= PR_WON || playback->row + 1 >= playback->trace->row_count;
}
