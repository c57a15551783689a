/* The prince's shadow, in each of his roles. */
#include "rules/inside.h"

enum {
    SHADOW_SKILL = 3,
    SHADOW_HIT_POINTS = 4,
    RIVAL_DROP_PIXELS = 79,
    THIEF_GATE_OPENING = 80,
    THIEF_GONE_X = 15, /* from either end of x's range */
    UNION_GAP = 10,
    UNION_TICKS = 42
};

/* Turns the actor into the shadow at his post. He keeps its speed, sword and life. */
static void place_shadow(pr_game *game)
{
    const pr_shadow *post = &game->level.shadow;
    pr_figure *shadow = &game->actor;
    shadow->kind = PR_KIND_SHADOW;
    shadow->frame = PR_FRAME_STAND;
    shadow->action = PR_ACTION_STAND;
    shadow->x = post->x;
    shadow->column = post->column;
    shadow->row = (int8_t)post->row;
    shadow->facing = post->facing;
    pr_stand_on_floor(game);
    if (HAS_RIVAL(game)) shadow->y -= RIVAL_DROP_PIXELS;
    pr_select(shadow, HAS_RIVAL(game) ? PR_SEQ_WALK_OFF_EDGE : PR_SEQ_STAND);
    game->duel.skill = SHADOW_SKILL;
    pr_fill_health(&game->opponent_health, SHADOW_HIT_POINTS);
    game->opponent_health.change = SHADOW_HIT_POINTS; /* which a waiting rival shares */
    game->script_time = 0;
}

bool pr_bring_in_shadow(pr_game *game)
{
    const pr_shadow *post = &game->level.shadow;
    uint8_t item = TYPE_AT(game, post->item);
    if (game->shown_room != post->room) return false;
    switch (post->role) {
    case PR_SHADOW_THIEF:
        if (item != PR_TILE_POTION) return true;
        break;
    case PR_SHADOW_GATEKEEPER:
        if (game->exit_progress != PR_EXIT_TUNE_PLAYED)
            pr_request_sound(game, PR_SOUND_TUNE_SUSPENSE);
        game->exit_progress = PR_EXIT_TUNE_PLAYED;
        break;
    case PR_SHADOW_RIVAL:
        if (game->union_ticks != 0) return false;
        if (item == PR_TILE_SWORD) return true;
        game->rival_released = false;
        break;
    default: return false;
    }
    place_shadow(game);
    game->opponent = game->actor;
    return true;
}

void pr_bear_reflection(pr_game *game)
{
    pr_figure *shadow = &game->opponent;
    *shadow = game->prince;
    shadow->kind = PR_KIND_SHADOW;
    shadow->facing = PR_FACES_LEFT(shadow) ? PR_FACING_RIGHT : PR_FACING_LEFT;
    shadow->x = (uint8_t)(2 * (pr_column_left(shadow->column) + 3) - shadow->x);
    pr_fill_health(&game->opponent_health, game->prince_health.maximum);
    game->prince_health.points = 1;
    game->mirror_passed = false;
    pr_request_sound(game, PR_SOUND_MIRROR);
}

static bool prince_has_come_near(const pr_game *game)
{
    const pr_shadow *post = &game->level.shadow;
    return post->facing == PR_FACING_LEFT ? game->other.x > post->trigger_x
                                          : game->other.x < post->trigger_x;
}

/* He runs off to the right until his x wraps. */
static void decide_as_reflection(pr_game *game)
{
    if (game->actor.x < game->level.shadow.trigger_x)
        pr_remove_opponent(game, &game->actor);
    else
        pr_press_control(game, PR_FORWARD);
}

static void decide_as_thief(pr_game *game)
{
    const pr_shadow *post = &game->level.shadow;
    uint8_t x = game->actor.x;
    if (game->script_time == 0) {
        if (post->gate && MODIFIER_AT(game, post->gate) < THIEF_GATE_OPENING) return;
        game->script_position = 0;
    }
    pr_follow_script(game);
    if ((post->facing == PR_FACING_LEFT ? 255 - x : x) < THIEF_GONE_X)
        pr_remove_opponent(game, &game->actor);
}

static void decide_as_gatekeeper(pr_game *game)
{
    if (game->other.frame != PR_FRAME_LEAP_COMING_DOWN || !prince_has_come_near(game)) return;
    pr_press_control(game, PR_ACTION);
    pr_press_control(game, PR_FORWARD);
}

/* The prince goes on from where the shadow stood. */
static void unite(pr_game *game)
{
    pr_flash(game, PR_FLASH_WHITE, 18);
    pr_gain_life(game);
    game->union_ticks = UNION_TICKS;
    game->actor.kind = PR_KIND_PRINCE;
    game->prince = game->actor;
    pr_remove_opponent(game, &game->actor);
}

static void decide_as_rival(pr_game *game)
{
    const pr_duel *duel = &game->duel;
    bool can_fight = duel->sight == PR_SIGHT_CAN_FIGHT;
    if (game->actor.room == game->level.shadow.room && !game->rival_released) {
        game->rival_released = prince_has_come_near(game);
        if (!game->rival_released) {
            place_shadow(game);
            return;
        }
    }
    if (game->actor.sword_drawn) {
        if (duel->truce && duel->recovery_ticks)
            pr_press_control(game, PR_DOWN);
        else
            pr_decide_with_sword(game);
    } else if (game->other.sword_drawn || !duel->truce) {
        if (!can_fight || pr_gap(game) >= FIGHTING_GAP || game->actor.frame != PR_FRAME_STAND)
            return;
        pr_press_control(game, PR_DOWN);
        pr_press_control(game, PR_FORWARD);
    } else if (pr_gap(game) < UNION_GAP) {
        unite(game);
    } else if (can_fight && (OTHER_IN(game, 3, 14) || OTHER_IN(game, PR_FRAMES_STEP_ENDS))) {
        pr_press_control(game, PR_FORWARD); /* he runs when the prince does */
    }
}

void pr_decide_as_shadow(pr_game *game)
{
    uint8_t role = game->level.shadow.role;
    if (role == PR_SHADOW_RIVAL) decide_as_rival(game);
    if (game->actor.room != game->level.shadow.room) return;
    if (role == PR_SHADOW_REFLECTION) decide_as_reflection(game);
    if (role == PR_SHADOW_THIEF) decide_as_thief(game);
    if (role == PR_SHADOW_GATEKEEPER) decide_as_gatekeeper(game);
}

void pr_share_death(pr_game *game)
{
    if (!HAS_RIVAL(game) || game->opponent.kind != PR_KIND_SHADOW || !PR_IS_ALIVE(&game->actor) ||
        PR_IS_ALIVE(&game->other))
        return;
    pr_hurt(game, ALL_HIT_POINTS);
    pr_flash(game, PR_FLASH_WHITE, 5);
}

bool pr_try_hidden_bridge(pr_game *game, pr_place place)
{
    if (game->union_ticks != PR_UNITED) return false;
    for (int i = 0; i < PR_MAX_SPANS; i++) {
        const pr_span *bridge = &game->level.bridges[i];
        if (bridge->room == game->actor.room && (int8_t)bridge->row == game->actor.row &&
            PR_BETWEEN(PR_COLUMN_OF(place), bridge->first_column, bridge->last_column)) {
            pr_set_tile(game, place, PR_TILE_FLOOR);
            return true;
        }
    }
    return false;
}
