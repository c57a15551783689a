#include "solver/moves.h"

#include <string.h>

enum { GATE_PASSABLE = 140, GATE_OPEN_FOR_GOOD = 255 };

typedef enum stance { BUSY, STANDING, RUNNING, HANGING, CROUCHING, FENCING } stance;

/* Moves are written for someone facing left. */
enum {
    FORWARD = PR_KEY_LEFT,
    BACKWARD = PR_KEY_RIGHT,
    UP = PR_KEY_UP,
    DOWN = PR_KEY_DOWN,
    ACTION = PR_KEY_ACTION
};

/* Each list ends with a move of no ticks. */
static const pr_move_choice moves_by_stance[][PR_MAX_MOVES] = {
    [STANDING] = {{FORWARD, 1},
                  {BACKWARD, 1},
                  {UP, 1},
                  {FORWARD | UP, 1},
                  {FORWARD | UP | ACTION, 1},
                  {FORWARD | ACTION, 1},
                  {DOWN | ACTION, 1},
                  {ACTION, 1},
                  {0, 1},
                  {0, 4},
                  {0, 16}},
    [RUNNING] =
        {{FORWARD, 1}, {0, 1}, {FORWARD | UP, 1}, {FORWARD | UP | ACTION, 1}, {BACKWARD, 1}},
    [HANGING] = {{UP, 1}, {0, 1}, {UP | ACTION, 13}},
    [CROUCHING] = {{0, 1}, {DOWN | FORWARD, 1}},
    [FENCING] = {{ACTION, 1}, {UP, 1}, {FORWARD, 1}, {BACKWARD, 1}, {DOWN, 1}, {0, 1}, {0, 4}},
};

static stance stance_of(const pr_figure *prince)
{
    uint8_t frame = prince->frame;
    if (PR_BETWEEN(prince->action, PR_ACTION_START_FALL, PR_ACTION_RECOVER)) return BUSY;
    if (prince->sword_drawn) {
        bool ready = frame == PR_FRAME_READY_FIRST || frame == PR_FRAME_READY_SECOND ||
                     frame == PR_FRAME_READY || frame == PR_FRAME_PARRY_HOLDS;
        return ready ? FENCING : BUSY;
    }
    if (frame == PR_FRAME_STAND) return STANDING;
    if (PR_FRAME_IN(frame, PR_FRAMES_RUN)) return RUNNING;
    if (PR_FRAME_IN(frame, PR_FRAMES_HANG)) return HANGING;
    return frame == PR_FRAME_CROUCH ? CROUCHING : BUSY;
}

int pr_list_moves(const pr_game *game, pr_move_choice moves[PR_MAX_MOVES])
{
    int count = 0;
    memcpy(moves, moves_by_stance[stance_of(&game->prince)], sizeof *moves_by_stance);
    for (; moves[count].ticks; count++)
        if (!PR_FACES_LEFT(&game->prince) && moves[count].keys & (FORWARD | BACKWARD))
            moves[count].keys ^= FORWARD | BACKWARD;
    return count;
}

static void mix(uint64_t *hash, int value)
{
    *hash = (*hash ^ (uint32_t)value) * UINT64_C(0x9E3779B97F4A7C15);
    *hash ^= *hash >> 29;
}

/* Timing matters only in the prince's room; elsewhere it would multiply the situations. */
static int tile_state(const pr_game *game, pr_place place)
{
    int modifier = game->map.modifiers[place];
    bool near = PR_ROOM_OF(place) == game->prince.room;
    switch (PR_TYPE_AT(&game->map, place)) {
    case PR_TILE_GATE:
        if (modifier == 0 || modifier == GATE_OPEN_FOR_GOOD) return modifier;
        return 1 + (near ? modifier / (GATE_PASSABLE / 3) : modifier >= GATE_PASSABLE);
    case PR_TILE_DOOR: return near ? (modifier + 13) / 14 : modifier != 0;
    case PR_TILE_POTION: return 1;
    case PR_TILE_CHOMPER: return near ? modifier / 4 : 0;
    case PR_TILE_LOOSE_FLOOR: return near ? 1 + (modifier != 0) : 0;
    default: return 0;
    }
}

static void mix_opponent(uint64_t *hash, const pr_game *game)
{
    const pr_figure *it = &game->opponent;
    if (!PR_IS_PRESENT(it) || !PR_IS_ALIVE(it) || it->room != game->prince.room) return;
    mix(hash, it->x / 4 << 16 | (uint8_t)it->row << 8 | it->facing);
    mix(hash, game->opponent_health.points << 16 | game->script_time / 8 << 8 | game->duel.truce);
    mix(hash, it->sword_drawn ? it->frame : 0);
}

uint64_t pr_situation(const pr_game *game, unsigned milestones)
{
    const pr_figure *prince = &game->prince;
    stance now = stance_of(prince);
    uint64_t hash = 0;
    mix(&hash, (int)milestones);
    mix(&hash, prince->room << 16 | (uint8_t)prince->row << 8 | prince->x / 2);
    mix(&hash,
        (now == HANGING ? 0 : prince->frame) << 16 | prince->facing << 8 | prince->tests_edge);
    mix(&hash, game->level.mouse.room ? (game->exit_progress + 11) / 12 : game->exit_progress);
    mix(&hash, (game->union_ticks + 13) / 14 << 8 | (game->slow_fall_ticks != 0));
    mix(&hash, game->opening_music << 8 | (game->piece_count != 0));
    mix_opponent(&hash, game);
    for (int room = 1; room <= game->map.room_count; room++) {
        mix(&hash, game->map.guards[room].present && !game->map.guards[room].dead);
        for (pr_place place = PR_PLACE(room, 0); place < PR_PLACE(room, PR_ROOM_TILES); place++) {
            int state = tile_state(game, place);
            if (state) mix(&hash, place << 8 | state);
        }
    }
    return hash | 1;
}

uint64_t pr_stage(const pr_game *game, unsigned milestones)
{
    const pr_figure *prince = &game->prince;
    uint64_t hash = 0;
    mix(&hash, (int)milestones);
    mix(&hash, prince->room << 16 | (uint8_t)prince->row << 8 | (uint8_t)prince->column);
    mix(&hash, game->opponent_health.points << 8 | (game->slow_fall_ticks != 0));
    mix(&hash, game->level.mouse.room ? (game->exit_progress + 11) / 12 : game->exit_progress);
    for (int i = 0; i < PR_LINKS && game->map.links[i].target; i++) {
        int opening = game->map.modifiers[game->map.links[i].target];
        mix(&hash, (opening > 0) + (opening >= GATE_PASSABLE));
    }
    return hash;
}
