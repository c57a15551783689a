/* Potions and the sword on the floor. */
#include "rules/inside.h"

static bool is_item(uint8_t type)
{
    return type == PR_TILE_POTION || type == PR_TILE_SWORD;
}

static void take(pr_game *game, pr_place place)
{
    const pr_riddle *riddle = &game->level.riddle;
    bool sword = TYPE_AT(game, place) == PR_TILE_SWORD;
    game->carried_item = sword ? PR_ITEM_SWORD : MODIFIER_AT(game, place) / PR_POTION_PHASES;
    SPEND(game, PR_ACTION);
    pr_make_plain_floor(game, place);
    pr_select(&game->actor, sword ? PR_SEQ_TAKE_SWORD : PR_SEQ_DRINK);
    for (uint8_t i = 0; i < riddle->potion_count; i++)
        if (riddle->potions[i] == place) game->riddle_potions_taken |= 1U << i;
}

/* The press stays pending, so the item is taken once the actor is down. */
static void crouch_at_item(pr_game *game)
{
    outlook ahead;
    pr_look_ahead(game, &ahead);
    if (ahead.finding != FOUND_CLEAR_FLOOR) pr_move(game, ahead.distance);
    if (!PR_FACES_LEFT(&game->actor)) pr_move(game, ahead.type == PR_TILE_POTION ? -1 : -2);
    pr_crouch(game);
}

bool pr_try_pick_up(pr_game *game)
{
    if (is_item(pr_type_near(game, 0, 0))) {
        if (!pr_has_floor(pr_type_near(game, -1, 0))) return false;
        pr_move(game, -PR_TILE_WIDTH);
        pr_refresh(game);
    }
    pr_place ahead = pr_place_near(game, 1, 0);
    if (!is_item(TYPE_AT(game, ahead))) return false;
    if (game->actor.frame == PR_FRAME_CROUCH)
        take(game, ahead);
    else
        crouch_at_item(game);
    return true;
}

static void interrupt_with(pr_game *game, uint8_t sound)
{
    pr_stop_sounds(game);
    pr_request_sound(game, sound);
}

void pr_use_item(pr_game *game)
{
    pr_health *health = &game->prince_health;
    switch (game->carried_item) {
    case PR_POTION_HEALING:
        if (health->points == health->maximum) break;
        health->change = 1;
        interrupt_with(game, PR_SOUND_TUNE_HEALING);
        pr_flash(game, PR_FLASH_RED, 2);
        break;
    case PR_POTION_LIFE:
        pr_gain_life(game);
        interrupt_with(game, PR_SOUND_TUNE_LIFE);
        pr_flash(game, PR_FLASH_RED, 4);
        break;
    case PR_POTION_SLOW_FALL:
        game->slow_fall_ticks = 1;
        interrupt_with(game, PR_SOUND_TUNE_SLOW_FALL);
        pr_flash(game, PR_FLASH_GREEN, 3);
        break;
    case PR_POTION_UPSIDE_DOWN:
        game->upside_down = !game->upside_down;
        game->redraw_due = true;
        break;
    case PR_POTION_POISON:
        health->change = IS_RIDDLE(game) ? -((health->maximum + 1) / 2) : -1;
        interrupt_with(game, PR_SOUND_PRINCE_HURT);
        break;
    case PR_POTION_DOOR: pr_press_unseen(game, game->level.riddle.button); break;
    case PR_ITEM_SWORD:
        game->owns_sword = true;
        pr_request_sound(game, PR_SOUND_TUNE_TRIUMPH);
        pr_flash(game, PR_FLASH_YELLOW, 8);
        break;
    default: break;
    }
}
