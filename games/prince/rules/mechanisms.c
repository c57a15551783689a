/* Buttons, and the gates and exit doors that they work. */
#include "rules/inside.h"

enum { HOLD_TICKS = 5, OUT_OF_ORDER = 31 };
/* A raised gate counts down from the first value before it starts to sink. */
enum { GATE_WAITING = 238, GATE_OPEN_FOR_GOOD = 255 };
/* Each mode from SLAMMING on is one step faster. */
enum mode { SINKING, RISING, RISING_FOR_GOOD, SLAMMING, FASTEST_SLAM = 8 };

static void work_gate(pr_game *game, pr_place gate, uint8_t press)
{
    uint8_t *opening = &MODIFIER_AT(game, gate);
    if (press == PRESS_CLOSE) {
        if (*opening != 0) pr_start_animation(game, gate, SLAMMING);
    } else if (*opening >= PR_GATE_RAISED) {
        if (*opening != GATE_OPEN_FOR_GOOD)
            *opening = press == PRESS_OPEN ? GATE_WAITING : GATE_OPEN_FOR_GOOD;
    } else if (press == PRESS_OPEN) {
        *opening = (uint8_t)((*opening + 3) / 4 * 4);
        pr_start_animation(game, gate, RISING);
    } else {
        pr_start_animation(game, gate, RISING_FOR_GOOD);
    }
}

void pr_press_button(pr_game *game, pr_place place, uint8_t press, bool audible)
{
    pr_link *link = &game->map.links[MODIFIER_AT(game, place)];
    if (link->hold == OUT_OF_ORDER) return;
    if (link->hold <= 1) {
        pr_start_animation(game, place, 0);
        game->duel.noise = true;
        if (audible) pr_request_sound(game, PR_SOUND_BUTTON);
    }
    link->hold = HOLD_TICKS;
    for (; link < game->map.links + PR_LINKS; link++) {
        uint8_t type = TYPE_AT(game, link->target);
        if (type == PR_TILE_GATE) work_gate(game, link->target, press);
        if (type == PR_TILE_DOOR && MODIFIER_AT(game, link->target) == 0)
            pr_start_animation(game, link->target, RISING);
        if (link->last) break;
    }
}

void pr_press_unseen(pr_game *game, pr_place place)
{
    bool opens = TYPE_AT(game, place) == PR_TILE_OPENING_BUTTON;
    if (place) pr_press_button(game, place, opens ? PRESS_OPEN : PRESS_CLOSE, false);
}

bool pr_step_button(pr_game *game, pr_place place)
{
    uint8_t *hold = &game->map.links[MODIFIER_AT(game, place)].hold;
    if (*hold > 0) --*hold;
    return *hold > 1;
}

/* A gate is drawn in the column to its right, and is heard where it is seen. */
static void sound_if_in_earshot(pr_game *game, pr_place gate, uint8_t sound)
{
    uint8_t room = PR_ROOM_OF(gate);
    bool at_edge = PR_COLUMN_OF(gate) == PR_COLUMNS - 1;
    bool seen = room == game->map.neighbors[game->shown_room][PR_SIDE_LEFT]
                    ? at_edge
                    : room == game->shown_room && !at_edge;
    if (seen || room == game->level.loud_gate_room) pr_request_sound(game, sound);
}

static bool slam_gate(pr_game *game, pr_animation *animation)
{
    uint8_t *opening = &MODIFIER_AT(game, animation->place);
    if (animation->mode < FASTEST_SLAM) animation->mode++;
    uint8_t drop = (uint8_t)(20 * (animation->mode - SLAMMING + 1));
    if (drop <= *opening) {
        *opening -= drop;
        return true;
    }
    *opening = 0;
    pr_request_sound(game, PR_SOUND_GATE_SLAMS);
    return false;
}

/* These two return false at the end of the gate's travel. */
static bool lower_gate(pr_game *game, pr_place gate)
{
    uint8_t opening = --MODIFIER_AT(game, gate);
    if (opening < PR_GATE_RAISED && opening % 4 == 3)
        sound_if_in_earshot(game, gate, PR_SOUND_GATE_LOWERS);
    return opening != 0;
}

static bool raise_gate(pr_game *game, pr_animation *animation)
{
    uint8_t *opening = &MODIFIER_AT(game, animation->place);
    if (*opening + 4 < PR_GATE_RAISED) {
        *opening += 4;
        if (*opening % 8 == 0) pr_request_sound(game, PR_SOUND_GATE_RISES);
        return true;
    }
    if (animation->mode == RISING_FOR_GOOD) {
        *opening = GATE_OPEN_FOR_GOOD;
        return false;
    }
    *opening = GATE_WAITING;
    animation->mode = SINKING;
    pr_request_sound(game, PR_SOUND_GATE_STOPS);
    return true;
}

bool pr_step_gate(pr_game *game, pr_animation *animation)
{
    pr_place gate = animation->place;
    if (animation->mode >= SLAMMING) return slam_gate(game, animation);
    if (MODIFIER_AT(game, gate) != GATE_OPEN_FOR_GOOD &&
        (animation->mode == SINKING ? lower_gate(game, gate) : raise_gate(game, animation)))
        return true;
    sound_if_in_earshot(game, gate, PR_SOUND_GATE_STOPS);
    return false;
}

void pr_close_entrance(pr_game *game, pr_place place)
{
    MODIFIER_AT(game, place) = PR_DOOR_RAISED;
    pr_start_animation(game, place, SLAMMING);
}

static void grind(pr_game *game, bool closing)
{
    game->speaker.door_interruptible = closing;
    pr_request_sound(game, PR_SOUND_DOOR_GRINDS);
}

static bool slam_door(pr_game *game, pr_animation *animation)
{
    static const uint8_t heights[] = {38, 21, 0};
    uint8_t stage = (uint8_t)(animation->mode++ - SLAMMING);
    MODIFIER_AT(game, animation->place) = heights[stage];
    if (stage == 0) grind(game, true);
    if (heights[stage] == 0) pr_request_sound(game, PR_SOUND_DOOR_SLAMS);
    return heights[stage] != 0;
}

static void reveal_mirror(pr_game *game, pr_place door)
{
    const pr_mirror *mirror = &game->level.mirror;
    pr_set_tile(game, mirror->place, PR_TILE_MIRROR);
    if (!mirror->misplaces_door) return;
    uint8_t height = MODIFIER_AT(game, door)--;
    MODIFIER_AT(game, PR_PLACE(PR_ROOM_OF(mirror->place), PR_INDEX_OF(door))) = height;
}

bool pr_step_door(pr_game *game, pr_animation *animation)
{
    if (animation->mode >= SLAMMING) return slam_door(game, animation);
    if (++MODIFIER_AT(game, animation->place) < PR_DOOR_RAISED) {
        grind(game, false);
        return true;
    }
    pr_stop_sounds(game);
    if (game->exit_progress == PR_EXIT_SHUT || game->exit_progress == PR_EXIT_VIZIER_DEAD) {
        game->exit_progress = PR_EXIT_OPEN;
        reveal_mirror(game, animation->place);
    }
    return false;
}
