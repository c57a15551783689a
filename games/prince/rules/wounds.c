/* Hit points, and blades that meet each other or a body. */
#include "rules/inside.h"

enum { BLADE_REACH = 28, PARRIED_TICKS = 4 };

bool pr_hurt(pr_game *game, int points)
{
    pr_health *health =
        game->actor.kind == PR_KIND_PRINCE ? &game->prince_health : &game->opponent_health;
    bool fatal = points >= health->points;
    health->change = fatal ? -health->points : -points;
    return fatal;
}

void pr_fill_health(pr_health *health, int points)
{
    health->points = health->maximum = points;
}

void pr_gain_life(pr_game *game)
{
    pr_health *health = &game->prince_health;
    if (++health->maximum > PR_MAX_HIT_POINTS) health->maximum = PR_MAX_HIT_POINTS;
    health->change = health->maximum - health->points;
}

static void apply_change(pr_health *health)
{
    health->points += health->change;
    if (health->points < 0) health->points = 0;
    if (health->points > health->maximum) health->points = health->maximum;
}

void pr_apply_health_changes(pr_game *game)
{
    if (HAS_RIVAL(game) && game->opponent.kind == PR_KIND_SHADOW && game->opponent_health.change)
        game->prince_health.change = game->opponent_health.change;
    apply_change(&game->prince_health);
    apply_change(&game->opponent_health);
}

static void test_thrust(pr_game *game, pr_figure *attacker, pr_figure *defender)
{
    pr_figure *actor = &game->actor;
    *actor = *attacker;
    if (!actor->sword_drawn || actor->row != defender->row ||
        !PR_BETWEEN(actor->frame, PR_FRAME_THRUST_ARRIVES, PR_FRAME_THRUST_HITS))
        return;
    game->other = *defender;
    int gap = pr_gap(game);
    bool parrying = defender->frame == PR_FRAME_PARRY || defender->frame == PR_FRAME_PARRY_HOLDS;
    if (parrying && PR_BETWEEN(gap, 0, BLADE_REACH)) {
        defender->frame = PR_FRAME_PARRY_HOLDS;
        if (actor->kind != PR_KIND_PRINCE) game->duel.parried_ticks = PARRIED_TICKS;
        pr_play(game, PR_SEQ_THRUST_BLOCKED);
        *attacker = *actor;
    } else if (actor->frame == PR_FRAME_THRUST_HITS) {
        if (PR_BETWEEN(gap, defender->sword_drawn ? 12 : 8, BLADE_REACH))
            defender->action = PR_ACTION_STRUCK;
        if (defender->frame != PR_FRAME_PARRY_HOLDS && defender->action != PR_ACTION_STRUCK &&
            PR_IS_PRESENT(actor))
            pr_request_sound(game, PR_SOUND_SWISH);
    }
}

static void reel(pr_game *game, uint8_t sequence)
{
    pr_select(&game->actor, sequence);
    pr_stand_on_floor(game);
    game->actor.speed_y = 0;
}

static void die_by_sword(pr_game *game)
{
    pr_figure *actor = &game->actor;
    pr_place behind = pr_place_near(game, -1, 0);
    int leeway = pr_leeway(game); /* by the opponent's frame, even when the prince is hit */
    if (TYPE_AT(game, behind) == PR_TILE_EMPTY && leeway >= 4) {
        pr_move(game, leeway - 20);
        pr_refresh(game);
        actor->row++;
        pr_select(actor, PR_SEQ_TOPPLE_BACKWARD);
        return;
    }
    reel(game, PR_SEQ_DIE_BY_SWORD);
    pr_place gate = TYPE_AT(game, behind) == PR_TILE_GATE ? behind : pr_place_near(game, 0, 0);
    if (actor->kind != PR_KIND_PRINCE && PR_FACES_LEFT(actor) &&
        TYPE_AT(game, gate) == PR_TILE_GATE)
        actor->x = (uint8_t)(pr_column_left(PR_COLUMN_OF(gate)) - 10);
}

static void wound(pr_game *game, pr_figure *victim)
{
    pr_figure *actor = &game->actor;
    *actor = *victim;
    if (!PR_IS_ALIVE(actor)) return;
    bool killed = !actor->sword_drawn;
    if (killed)
        pr_hurt(game, ALL_HIT_POINTS);
    else if (actor->kind != PR_KIND_SKELETON)
        killed = pr_hurt(game, 1);
    if (killed)
        die_by_sword(game);
    else
        reel(game, PR_SEQ_WOUNDED);
    pr_request_sound(game,
                     actor->kind == PR_KIND_PRINCE ? PR_SOUND_PRINCE_HURT : PR_SOUND_OPPONENT_HURT);
    pr_advance(game);
    *victim = *actor;
}

void pr_cross_blades(pr_game *game)
{
    pr_figure *prince = &game->prince, *opponent = &game->opponent;
    if (!pr_has_left_by_stairs(prince)) {
        test_thrust(game, opponent, prince);
        test_thrust(game, prince, opponent);
    }
    if (opponent->action == PR_ACTION_STRUCK) {
        if (prince->action == PR_ACTION_STRUCK) prince->action = PR_ACTION_MOVE;
        wound(game, opponent);
        game->duel.recovery_ticks = pr_skills[game->duel.skill].recovery_ticks;
    } else if (prince->action == PR_ACTION_STRUCK) {
        wound(game, prince);
    }
    if (prince->frame == PR_FRAME_THRUST_BLOCKED || opponent->frame == PR_FRAME_THRUST_BLOCKED)
        pr_request_sound(game, PR_SOUND_CLASH);
}
