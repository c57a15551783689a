#include "shell/run.h"

#include <diorama/math.h>

#include <string.h>

/* Stored hashes list their fields one by one, so that the rules' structs are free to change. */
#define HASH_BYTES(hash, ...)                                                                      \
    dio_hash(hash, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

static uint64_t hash_room(uint64_t hash, const pr_map *map, int room)
{
    hash = dio_hash(hash, &map->tiles[PR_PLACE(room, 0)], PR_ROOM_TILES);
    return dio_hash(hash, &map->modifiers[PR_PLACE(room, 0)], PR_ROOM_TILES);
}

static uint64_t hash_map(uint64_t hash, const pr_map *map)
{
    hash = HASH_BYTES(hash, PR_ROOM_OF(map->start), PR_INDEX_OF(map->start), map->start_facing);
    for (int room = 1; room <= PR_MAX_ROOM; room++) {
        const pr_stored_guard *guard = &map->guards[room];
        hash = dio_hash(hash_room(hash, map, room), map->neighbors[room], PR_SIDE_NONE);
        if (guard->present)
            hash = HASH_BYTES(hash, guard->row, guard->x, guard->facing, guard->skill);
    }
    for (const pr_link *link = map->links; link < map->links + PR_LINKS; link++)
        hash = HASH_BYTES(hash, PR_ROOM_OF(link->target), PR_INDEX_OF(link->target), link->last);
    return hash;
}

uint64_t pr_maps_hash(const pr_level_set *set)
{
    uint64_t hash = DIO_HASH_START;
    for (int level = 0; level < set->campaign.level_count; level++)
        hash = hash_map(hash, &set->maps[level]);
    return hash;
}

static uint64_t hash_figure(uint64_t hash, const pr_figure *figure, const pr_health *health)
{
    if (!PR_IS_PRESENT(figure)) return hash;
    return HASH_BYTES(hash, figure->room, figure->x, figure->y, figure->facing, figure->frame,
                      health->points);
}

static uint16_t check_of(const pr_game *game)
{
    uint64_t hash = HASH_BYTES(DIO_HASH_START, game->level_number, game->random >> 24,
                               game->random >> 16, game->minutes_left, game->ticks_left);
    hash = hash_figure(hash, &game->prince, &game->prince_health);
    hash = hash_figure(hash, &game->opponent, &game->opponent_health);
    return (uint16_t)(hash_room(hash, &game->map, game->shown_room) >> 32);
}

static bool start_level(pr_run *run, dio_error *err)
{
    const pr_map *map = pr_map_of(run->set, run->game.level_number, err);
    if (map && pr_start_level(&run->game, &run->campaign, map) == PR_WON) run->outcome = PR_WON;
    return map != NULL;
}

static bool go_to_start(pr_run *run, dio_error *err)
{
    if (!pr_map_of(run->set, run->options.level, err)) return false;
    pr_new_game(&run->game, &run->campaign, &run->options);
    run->tick = 0;
    run->outcome = PR_NEXT_LEVEL;
    return start_level(run, err);
}

bool pr_begin_run(pr_run *run, const pr_level_set *set, const pr_options *options,
                  const uint16_t sound_lengths[PR_SOUND_COUNT], dio_error *err)
{
    run->set = set;
    run->campaign = set->campaign;
    memcpy(run->campaign.sound_lengths, sound_lengths, sizeof run->campaign.sound_lengths);
    run->options = *options;
    run->length = 0;
    return go_to_start(run, err);
}

static struct pr_bookmark *bookmark_before(pr_run *run, size_t tick)
{
    return &run->bookmarks[tick / PR_BOOKMARK_TICKS % PR_BOOKMARKS];
}

static bool advance(pr_run *run, uint16_t keys, dio_error *err)
{
    if (run->outcome >= PR_WON) return dio_fail(err, NULL, 0, "it goes on after the game's end");
    if (run->tick % PR_BOOKMARK_TICKS == 0)
        *bookmark_before(run, run->tick) = (struct pr_bookmark){run->tick, run->game};
    run->prince_before = run->game.prince;
    run->opponent_before = run->game.opponent;
    run->outcome = pr_tick(&run->game, &run->campaign, keys);
    if ((run->outcome == PR_RESTART_LEVEL || run->outcome == PR_NEXT_LEVEL) &&
        !start_level(run, err))
        return false;
    run->tick++;
    return true;
}

bool pr_play_tick(pr_run *run, uint16_t keys, dio_error *err)
{
    if (run->tick == PR_MAX_TICKS)
        return dio_fail(err, NULL, 0, "a game ends after %d ticks, which is a day", PR_MAX_TICKS);
    if (!advance(run, keys, err)) return false;
    run->beats[run->tick - 1] = (pr_beat){keys, check_of(&run->game)};
    run->length = run->tick;
    return true;
}

bool pr_follow_tick(pr_run *run, dio_error *err)
{
    pr_beat beat = run->beats[run->tick];
    return advance(run, beat.keys, err) &&
           (beat.check == check_of(&run->game) ||
            dio_fail(err, NULL, 0,
                     "the game parts from it at tick %zu, so it was made for other levels",
                     run->tick));
}

bool pr_seek(pr_run *run, size_t tick, dio_error *err)
{
    if (tick < run->tick) {
        /* Every tick below the present one has been played, so a bookmark that bears the right
         * number is from this run. At least one tick is played again, to find its outcome. */
        size_t before = tick ? tick - 1 : 0;
        const struct pr_bookmark *mark = bookmark_before(run, before);
        if (tick && mark->tick == before - before % PR_BOOKMARK_TICKS) {
            run->game = mark->game;
            run->tick = mark->tick;
            run->outcome = PR_PLAYING;
        } else if (!go_to_start(run, err)) {
            return false;
        }
    }
    while (run->tick < tick && run->tick < run->length)
        if (!pr_follow_tick(run, err)) return false;
    return true;
}
