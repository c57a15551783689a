/* Spikes and chompers. */
#include "rules/inside.h"

/* Spikes run 0, 1 ... 4, then 143 down to 129, then 6, 7, 8 and 0. */
enum {
    SPIKES_LAST_SPRINGING = 4,
    SPIKES_GOING_IN = 6,
    SPIKES_LAST_GOING_IN = 8,
    SPIKES_OUT = 128,
    SPIKES_JUST_OUT = 143,
    SPIKES_USED = 255
};
enum { CHOMPER_AT_REST = 6, CHOMPER_LAST_PHASE = 15 };

static bool spikes_are_springing(uint8_t phase)
{
    return PR_BETWEEN(phase, 1, SPIKES_LAST_SPRINGING);
}

static bool spikes_are_out(uint8_t phase)
{
    return phase >= SPIKES_OUT && phase != SPIKES_USED;
}

bool pr_step_spikes(pr_game *game, pr_place place)
{
    uint8_t *phase = &MODIFIER_AT(game, place);
    if (*phase == SPIKES_LAST_GOING_IN) {
        *phase = 0;
        return false;
    }
    if (spikes_are_out(*phase))
        *phase = *phase == SPIKES_OUT + 1 ? SPIKES_GOING_IN : *phase - 1;
    else if (*phase != SPIKES_USED)
        *phase = *phase == SPIKES_LAST_SPRINGING ? SPIKES_JUST_OUT : *phase + 1;
    return true;
}

static void spring_spikes_below(pr_game *game, int column)
{
    const pr_figure *actor = &game->actor;
    /* The count matters only in a room that lies below itself. */
    for (int below = 0; below <= PR_ROWS; below++) {
        pr_place place = pr_locate(&game->map, actor->room, column, actor->row + below);
        uint8_t type = TYPE_AT(game, place), *phase = &MODIFIER_AT(game, place);
        if (type == PR_TILE_SPIKES && *phase == 0) {
            pr_start_animation(game, place, 0);
            pr_request_sound(game, PR_SOUND_SPIKES);
        } else if (type == PR_TILE_SPIKES && spikes_are_out(*phase)) {
            *phase = SPIKES_JUST_OUT;
        }
        if (pr_has_floor(type) || PR_ROOM_OF(place) != actor->room) return;
    }
}

static void die(pr_game *game, uint8_t sound, uint8_t sequence)
{
    pr_stand_on_floor(game);
    pr_hurt(game, ALL_HIT_POINTS);
    pr_request_sound(game, sound);
    pr_play(game, sequence);
}

bool pr_impale_on(pr_game *game, pr_place place)
{
    uint8_t *phase = &MODIFIER_AT(game, place);
    if (TYPE_AT(game, place) != PR_TILE_SPIKES ||
        !(spikes_are_springing(*phase) || spikes_are_out(*phase)))
        return false;
    *phase = SPIKES_USED;
    game->actor.x = (uint8_t)(pr_column_left(PR_COLUMN_OF(place)) + 3);
    game->actor.speed_y = 0;
    pr_move(game, 8);
    die(game, PR_SOUND_IMPALED, PR_SEQ_DIE_ON_SPIKES);
    return true;
}

void pr_check_spikes(pr_game *game)
{
    int last = pr_column_at(game->body.right);
    if (last >= 0)
        for (int column = pr_column_at(game->body.left); column <= last; column++)
            spring_spikes_below(game, column);

    uint8_t frame = game->actor.frame;
    bool running = ACTOR_IN(game, PR_FRAMES_FULL_RUN) || ACTOR_IN(game, PR_FRAMES_LEAP_RUN_UP);
    if (!running && frame != PR_FRAME_JUMP_TOUCHDOWN && frame != PR_FRAME_LEAP_COMING_DOWN) return;
    pr_place own = pr_place_near(game, 0, 0);
    if (!running || spikes_are_springing(MODIFIER_AT(game, own))) pr_impale_on(game, own);
}

static uint8_t chomper_phase(const pr_game *game, pr_place place)
{
    return MODIFIER_AT(game, place) % PR_CHOMPER_BLOODY;
}

static void set_chomper_phase(pr_game *game, pr_place place, uint8_t phase)
{
    MODIFIER_AT(game, place) = (MODIFIER_AT(game, place) & PR_CHOMPER_BLOODY) | phase;
}

void pr_wake_chompers(pr_game *game)
{
    /* Neighbours start out of step with each other. */
    static const uint8_t starts[PR_COLUMNS] = {15, 12, 9, 6, 13, 10, 7, 14, 11, 8};
    const pr_figure *actor = &game->actor;
    uint8_t woken = 0;
    if (!PR_BETWEEN(actor->row, 0, PR_ROWS - 1)) return;
    for (int column = 0; column < PR_COLUMNS; column++) {
        pr_place place = PR_AT(actor->room, column, actor->row);
        if (TYPE_AT(game, place) != PR_TILE_CHOMPER) continue;
        uint8_t phase = chomper_phase(game, place);
        if (PR_BETWEEN(phase, 1, CHOMPER_AT_REST - 1)) continue;
        set_chomper_phase(game, place, starts[woken++]);
        pr_start_animation(game, place, 0);
    }
}

bool pr_step_chomper(pr_game *game, pr_place place)
{
    uint8_t phase = chomper_phase(game, place);
    phase = phase >= CHOMPER_LAST_PHASE ? 1 : phase + 1;
    set_chomper_phase(game, place, phase);
    if (phase == PR_CHOMPER_SHUT) pr_request_sound(game, PR_SOUND_CHOMPER);
    if (phase < CHOMPER_AT_REST) return true;
    return PR_ROOM_OF(place) == game->shown_room && PR_ROW_OF(place) == game->prince.row &&
           (PR_IS_ALIVE(&game->prince) || MODIFIER_AT(game, place) & PR_CHOMPER_BLOODY);
}

bool pr_is_shut_chomper(const pr_game *game, pr_place place)
{
    return TYPE_AT(game, place) == PR_TILE_CHOMPER && chomper_phase(game, place) == PR_CHOMPER_SHUT;
}

void pr_bite(pr_game *game, pr_place place)
{
    pr_figure *actor = &game->actor;
    MODIFIER_AT(game, place) |= PR_CHOMPER_BLOODY;
    if (actor->frame == PR_FRAME_CHOMPED || PR_ROOM_OF(place) != actor->room) return;
    actor->x = (uint8_t)(pr_column_left(PR_COLUMN_OF(place)) + (PR_FACES_LEFT(actor) ? -7 : 6));
    die(game, PR_SOUND_CHOMPED, PR_SEQ_DIE_IN_CHOMPER);
}
