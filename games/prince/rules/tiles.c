/* The list of tiles in motion, the decorations on it, and what a figure's weight does to a tile. */
#include "rules/inside.h"

enum { LAST_FLAME = 8 };

void pr_set_tile(pr_game *game, pr_place place, uint8_t type)
{
    if (PR_ROOM_OF(place) != 0) game->map.tiles[place] = type;
}

void pr_make_plain_floor(pr_game *game, pr_place place)
{
    pr_set_tile(game, place, PR_TILE_FLOOR);
    MODIFIER_AT(game, place) = 0;
}

void pr_start_animation(pr_game *game, pr_place place, uint8_t mode)
{
    uint8_t i = 0;
    while (i < game->animation_count && game->animations[i].place != place) i++;
    if (i == PR_MAX_ANIMATIONS) return;
    if (i == game->animation_count) game->animation_count++;
    game->animations[i].place = place;
    game->animations[i].mode = mode;
}

static uint8_t with_bubbles(uint8_t potion, int phase)
{
    return (uint8_t)(potion - potion % PR_POTION_PHASES + phase);
}

void pr_start_decorations(pr_game *game)
{
    for (int index = 0; index < PR_ROOM_TILES; index++) {
        pr_place place = PR_PLACE(game->shown_room, index);
        uint8_t *modifier = &MODIFIER_AT(game, place);
        switch (TYPE_AT(game, place)) {
        case PR_TILE_POTION:
            *modifier = with_bubbles(*modifier, 1 + pr_random(&game->random, 6));
            break;
        case PR_TILE_TORCH:
        case PR_TILE_TORCH_WITH_RUBBLE: *modifier = pr_random(&game->random, LAST_FLAME); break;
        case PR_TILE_SWORD: *modifier = pr_random(&game->random, 31); break;
        default: continue;
        }
        pr_start_animation(game, place, 0);
    }
}

static bool step_decoration(pr_game *game, pr_place place)
{
    uint8_t type = TYPE_AT(game, place), *modifier = &MODIFIER_AT(game, place);
    if (PR_ROOM_OF(place) != game->shown_room) return false;
    if (type == PR_TILE_POTION) {
        *modifier = with_bubbles(*modifier, *modifier % PR_POTION_PHASES % 7 + 1);
    } else if (type == PR_TILE_SWORD) {
        if (--*modifier == 0) *modifier = 40 + pr_random(&game->random, 63);
    } else {
        uint8_t flame = pr_random(&game->random, 255);
        if (flame > LAST_FLAME || flame == *modifier)
            flame = *modifier < LAST_FLAME ? *modifier + 1 : 0;
        *modifier = flame;
    }
    return true;
}

static bool step_tile(pr_game *game, pr_animation *animation)
{
    pr_place place = animation->place;
    switch (TYPE_AT(game, place)) {
    case PR_TILE_OPENING_BUTTON:
    case PR_TILE_CLOSING_BUTTON: return pr_step_button(game, place);
    case PR_TILE_GATE: return pr_step_gate(game, animation);
    case PR_TILE_DOOR: return pr_step_door(game, animation);
    case PR_TILE_LOOSE_FLOOR: return pr_step_loose_floor(game, place);
    case PR_TILE_SPIKES: return pr_step_spikes(game, place);
    case PR_TILE_CHOMPER: return pr_step_chomper(game, place);
    case PR_TILE_POTION:
    case PR_TILE_TORCH:
    case PR_TILE_TORCH_WITH_RUBBLE:
    case PR_TILE_SWORD: return step_decoration(game, place);
    default: return false;
    }
}

void pr_animate_tiles(pr_game *game)
{
    uint8_t kept = 0;
    for (uint8_t i = 0; i < game->animation_count; i++) {
        if (!step_tile(game, &game->animations[i])) continue;
        if (kept != i) game->animations[kept] = game->animations[i];
        kept++;
    }
    game->animation_count = kept;
}

/* The tile that bears the actor, or nowhere. */
static pr_place weighted_tile(const pr_game *game)
{
    uint8_t action = game->actor.action;
    if (ACTOR_IN(game, PR_FRAMES_HANG) || ACTOR_IN(game, PR_FRAMES_CLIMB_BEGINS))
        return pr_place_near(game, 0, -1);
    if (action > PR_ACTION_MOVE && action != PR_ACTION_RECOVER && action != PR_ACTION_TURN)
        return 0;
    if (game->actor.frame == PR_FRAME_TOP_OF_HOP &&
        pr_type_near(game, 0, -1) == PR_TILE_LOOSE_FLOOR)
        return pr_place_near(game, 0, -1);
    return game->frame.flags & PR_FRAME_NEEDS_FLOOR ? pr_place_near(game, 0, 0) : 0;
}

void pr_apply_weight(pr_game *game)
{
    pr_place place = weighted_tile(game);
    uint8_t type = TYPE_AT(game, place);
    bool alive = PR_IS_ALIVE(&game->actor);
    if (type == PR_TILE_LOOSE_FLOOR) {
        game->duel.noise = true;
        pr_dislodge(game, place, 1);
    } else if (type == PR_TILE_OPENING_BUTTON) {
        pr_press_button(game, place, alive ? PRESS_OPEN : PRESS_OPEN_FOR_GOOD, true);
        if (!alive) pr_make_plain_floor(game, place);
    } else if (type == PR_TILE_CLOSING_BUTTON) {
        pr_press_button(game, place, PRESS_CLOSE, true);
        if (!alive) pr_set_tile(game, place, PR_TILE_JAMMED_BUTTON);
    }
}
