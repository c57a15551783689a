/* What an opponent sees, and which controls he presses. */
#include "rules/inside.h"

enum { WALKABLE_GATE_OPENING = 112 };
/* Gaps between two fencers. */
enum { TOO_CLOSE = 12, OUT_OF_REACH = 29, FAR_APART = 35 };

/* clang-format off */
const skill pr_skills[PR_MAX_SKILL + 1] = {
    /* thrust, riposte, parry, parry again, close in, recovery ticks, extra hit points */
    { 61,   0,   0,   0, 255, 16, 0},
    {100,   0, 150,  61, 200, 16, 0},
    { 61,   0, 150,  61, 200, 16, 0},
    { 61,   5, 200, 100, 200, 16, 0},
    { 61,   5, 200, 100, 255,  8, 1},
    { 40, 175, 255, 145, 255,  8, 0},
    {100,  16, 200, 100, 200,  8, 0},
    {220,   8, 250, 250,   0,  8, 0},
    {  0,   0,   0,   0,   0,  0, 0},
    { 48, 255, 255, 145, 255,  8, 0},
    { 32, 255, 255, 255, 100,  0, 0},
    { 48, 150, 255, 175, 100,  0, 0},
};
/* clang-format on */

static bool share_a_row(const pr_game *game)
{
    const pr_figure *prince = &game->prince, *opponent = &game->opponent;
    return PR_IS_PRESENT(opponent) && opponent->kind != PR_KIND_MOUSE &&
           (opponent->kind != PR_KIND_SHADOW || HAS_RIVAL(game)) && PR_IS_ALIVE(prince) &&
           PR_IS_ALIVE(opponent) && prince->room == opponent->room &&
           prince->row == opponent->row && !pr_has_left_by_stairs(prince);
}

/* The edge of column -5 wraps round to the far right. */
static int sight_column(const pr_figure *figure)
{
    return figure->column == -5 ? 13 : figure->column;
}

static pr_place in_prince_row(const pr_game *game, int column)
{
    return pr_locate(&game->map, game->prince.room, column, game->prince.row);
}

void pr_update_sight(pr_game *game)
{
    uint8_t sight = PR_SIGHT_CAN_FIGHT;
    game->duel.sight = PR_SIGHT_NONE;
    if (!share_a_row(game)) return;
    int one = sight_column(&game->prince), other = sight_column(&game->opponent);
    int first = one < other ? one : other, last = one < other ? other : one;
    /* Jaws are at the left of their tile and bars at the right, so these are not in between. */
    if (TYPE_AT(game, in_prince_row(game, first)) == PR_TILE_CHOMPER) first++;
    if (TYPE_AT(game, in_prince_row(game, last)) == PR_TILE_GATE) last--;
    for (int column = first; column <= last; column++) {
        pr_place place = in_prince_row(game, column);
        uint8_t type = TYPE_AT(game, place);
        if (type == PR_TILE_WALL || pr_is_tapestry(type)) return;
        if (type == PR_TILE_LOOSE_FLOOR || type == PR_TILE_CHOMPER || !pr_has_floor(type) ||
            (type == PR_TILE_GATE && MODIFIER_AT(game, place) < WALKABLE_GATE_OPENING))
            sight = PR_SIGHT_OUT_OF_REACH;
    }
    game->duel.sight = sight;
}

/* Down with forward draws a guard's sword; down with backward lowers it. */
static void press_down_with(pr_game *game, uint8_t control)
{
    game->controls.latches[PR_DOWN] = PR_LATCH_PENDING;
    pr_press_control(game, control);
}

static void decide_idle(pr_game *game)
{
    pr_duel *duel = &game->duel;
    if (!PR_IS_ALIVE(&game->other)) return;
    int gap = pr_gap(game);
    bool touching = game->other.row == game->actor.row && PR_BETWEEN(gap, -8, -1);
    if (!touching) {
        if (duel->noise && gap < -4) pr_press_control(game, PR_DOWN);
        duel->noise = false;
        if (gap < 0) return;
    }
    if (duel->sight != PR_SIGHT_NONE && !(game->level.vizier.present && duel->vizier_ticks))
        press_down_with(game, PR_FORWARD);
}

static bool can_pursue(const pr_game *game)
{
    uint8_t ahead = pr_type_near(game, 1, 0), below = pr_type_near(game, 1, 1);
    if (pr_is_barrier(ahead)) return false;
    if (pr_has_floor(ahead)) return true;
    return pr_has_floor(below) && below != PR_TILE_SPIKES && below != PR_TILE_LOOSE_FLOOR &&
           !pr_is_barrier(below) && game->other.row == game->actor.row + 1;
}

static void decide_out_of_sight(pr_game *game)
{
    if (!game->duel.pursuit) {
        if (game->actor.kind != PR_KIND_SKELETON) press_down_with(game, PR_BACKWARD);
    } else if (!pr_is_hanging(&game->other)) {
        game->duel.pursuit = can_pursue(game);
        pr_press_control(game, game->duel.pursuit ? PR_FORWARD : PR_BACKWARD);
    }
}

static void press_by_chance(pr_game *game, uint8_t control, uint8_t chance)
{
    if (pr_random(&game->random, 255) < chance) pr_press_control(game, control);
}

static void decide_in_duel(pr_game *game, int gap)
{
    const pr_duel *duel = &game->duel;
    const skill *chances = &pr_skills[duel->skill];
    uint8_t mine = game->actor.frame, his = game->other.frame;
    if (gap >= OUT_OF_REACH) {
        if (duel->skill == 0 || duel->wary_ticks == 0)
            press_by_chance(game, PR_FORWARD, chances->close_in);
        return;
    }
    if (his == PR_FRAME_THRUST_EXTENDS || his == PR_FRAME_THRUST_ARRIVES || his == PR_FRAME_RIPOSTE)
        press_by_chance(game, PR_UP, duel->parried_ticks ? chances->parry_again : chances->parry);
    if (duel->recovery_ticks == 0 && his != PR_FRAME_THRUST_BEGINS &&
        his != PR_FRAME_PARRY_BEGINS) {
        bool parrying = mine == PR_FRAME_PARRY || mine == PR_FRAME_PARRY_HOLDS;
        press_by_chance(game, PR_ACTION, parrying ? chances->riposte : chances->thrust);
    }
}

static void decide_far_apart(pr_game *game, int gap)
{
    bool running = OTHER_IN(game, PR_FRAMES_FULL_RUN);
    if (game->actor.facing != game->other.facing && (running || OTHER_IN(game, PR_FRAMES_LEAP))) {
        if (gap < (running ? 40 : 50)) pr_press_control(game, PR_ACTION);
        return;
    }
    bool floor_ahead =
        pr_has_floor(pr_type_near(game, 1, 0)) || pr_has_floor(pr_type_near(game, 2, 0));
    pr_press_control(game, floor_ahead ? PR_FORWARD : PR_BACKWARD);
}

void pr_decide_with_sword(pr_game *game)
{
    const pr_figure *actor = &game->actor, *other = &game->other;
    if (actor->frame == PR_FRAME_GUARD_IDLE || actor->frame < PR_FRAME_PARRY) return;
    if (game->duel.sight == PR_SIGHT_NONE) decide_out_of_sight(game);
    if (game->duel.sight != PR_SIGHT_CAN_FIGHT) return;

    int gap = pr_gap(game);
    if (gap < TOO_CLOSE) {
        pr_press_control(game, actor->facing == other->facing ? PR_BACKWARD : PR_FORWARD);
        return;
    }
    if (other->action == PR_ACTION_RECOVER && OTHER_IN(game, PR_FRAMES_FALL_AND_LANDING)) return;
    if (gap < FAR_APART && other->sword_drawn)
        decide_in_duel(game, gap);
    else if (game->duel.recovery_ticks)
        return;
    else if (gap < FAR_APART)
        pr_press_control(game, gap < OUT_OF_REACH ? PR_ACTION : PR_FORWARD);
    else
        decide_far_apart(game, gap);
}

void pr_decide(pr_game *game)
{
    pr_figure *actor = &game->actor;
    pr_duel *duel = &game->duel;
    pr_release_controls(game);
    if (duel->recovery_ticks) duel->recovery_ticks--;
    if (duel->wary_ticks) duel->wary_ticks--;
    if (duel->parried_ticks) duel->parried_ticks--;
    if (actor->kind == PR_KIND_SKELETON) actor->sword_drawn = true;

    if (actor->kind == PR_KIND_MOUSE)
        pr_decide_as_mouse(game);
    else if (actor->kind == PR_KIND_SHADOW)
        pr_decide_as_shadow(game);
    else if (actor->sword_drawn)
        pr_decide_with_sword(game);
    else
        decide_idle(game);
}
