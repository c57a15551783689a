/* What the controls do with a sword. */
#include "rules/inside.h"

enum { WARY_TICKS = 15, TRUCE_TICKS = 9, PARRY_GAP = 32 };

static bool is_ready(uint8_t frame)
{
    return frame == PR_FRAME_READY_FIRST || frame == PR_FRAME_READY_SECOND ||
           frame == PR_FRAME_READY;
}

static void spend_on(pr_game *game, uint8_t control, uint8_t sequence)
{
    SPEND(game, control);
    pr_select(&game->actor, sequence);
}

void pr_draw_sword(pr_game *game)
{
    pr_figure *actor = &game->actor;
    pr_clear_arrows_and_spend(game, PR_FORWARD);
    spend_on(game, PR_ACTION, PR_IS_GUARD(actor) ? PR_SEQ_GUARD_ON_GUARD : PR_SEQ_UNSHEATHE);
    actor->sword_drawn = true;
    if (actor->kind == PR_KIND_PRINCE) {
        pr_request_sound(game, PR_SOUND_UNSHEATHE);
        game->duel.truce = false;
    }
}

static void sheathe(pr_game *game)
{
    pr_figure *actor = &game->actor;
    actor->sword_drawn = false;
    if (actor->kind != PR_KIND_PRINCE) {
        spend_on(game, PR_DOWN, PR_IS_GUARD(actor) ? PR_SEQ_GUARD_RELAX : PR_SEQ_SHEATHE_SLOWLY);
        return;
    }
    spend_on(game, PR_DOWN, PR_SEQ_SHEATHE_QUICKLY);
    game->duel.truce = true;
    game->duel.recovery_ticks = TRUCE_TICKS;
    game->duel.begun = false;
}

static bool try_thrust(pr_game *game)
{
    uint8_t frame = game->actor.frame;
    bool prince = game->actor.kind == PR_KIND_PRINCE;
    if (prince) game->duel.wary_ticks = WARY_TICKS;
    if (is_ready(frame) || frame == PR_FRAME_STEP_BACK_ENDS || frame == PR_FRAME_STEP_FORWARD_ENDS)
        spend_on(game, PR_ACTION, prince ? PR_SEQ_THRUST_PRINCE : PR_SEQ_THRUST_OPPONENT);
    else if (frame == PR_FRAME_PARRY || frame == PR_FRAME_PARRY_HOLDS)
        spend_on(game, PR_ACTION, PR_SEQ_RIPOSTE);
    else
        return false;
    return true;
}

static void step_back(pr_game *game)
{
    if (is_ready(game->actor.frame)) spend_on(game, PR_BACKWARD, PR_SEQ_FENCE_BACKWARD);
}

static void parry(pr_game *game)
{
    uint8_t frame = game->actor.frame, attack = game->other.frame;
    if (frame == PR_FRAME_THRUST_BLOCKED) {
        spend_on(game, PR_UP, PR_SEQ_PARRY_AFTER_BLOCKED);
        return;
    }
    if (!is_ready(frame) && frame != PR_FRAME_STEP_FORWARD_ENDS && frame != PR_FRAME_WIND_UP)
        return;
    if (game->actor.kind == PR_KIND_PRINCE) {
        if (attack == PR_FRAME_WIND_UP) return;
        spend_on(game, PR_UP, PR_SEQ_PARRY);
        if (attack == PR_FRAME_THRUST_ARRIVES) pr_advance(game); /* a late parry is hurried */
    } else if (pr_gap(game) >= PARRY_GAP) {
        step_back(game);
    } else if (attack == PR_FRAME_THRUST_EXTENDS) {
        spend_on(game, PR_UP, PR_SEQ_PARRY);
    }
}

static void fence(pr_game *game)
{
    pr_figure *actor = &game->actor;
    if (PENDING(game, PR_ACTION)) {
        if (try_thrust(game)) return;
    } else if (actor->frame == PR_FRAME_PARRY_HOLDS) {
        pr_select(actor, PR_SEQ_FENCE_BACKWARD);
        return;
    }
    if (PENDING(game, PR_DOWN)) {
        if (is_ready(actor->frame)) sheathe(game);
    } else if (PENDING(game, PR_UP)) {
        parry(game);
    } else if (PENDING(game, PR_FORWARD)) {
        bool prince = actor->kind == PR_KIND_PRINCE;
        if (is_ready(actor->frame))
            spend_on(game, PR_FORWARD,
                     prince ? PR_SEQ_FENCE_FORWARD_PRINCE : PR_SEQ_FENCE_FORWARD_OPPONENT);
    } else if (PENDING(game, PR_BACKWARD)) {
        step_back(game);
    }
}

void pr_obey_with_sword(pr_game *game)
{
    pr_figure *actor = &game->actor;
    if (actor->action > PR_ACTION_MOVE) return;
    int gap = pr_gap(game);
    bool engaged = gap < FIGHTING_GAP && (game->duel.sight == PR_SIGHT_CAN_FIGHT ||
                                          pr_type_near(game, 0, 0) == PR_TILE_LOOSE_FLOOR);
    if (engaged && gap < -4) {
        pr_select(actor, PR_SEQ_FENCE_ABOUT_FACE);
    } else if (engaged || PR_IS_GUARD(actor)) {
        fence(game);
    } else {
        if (actor->kind == PR_KIND_PRINCE) game->duel.begun = false;
        if (actor->frame != PR_FRAME_READY) return;
        actor->sword_drawn = false;
        pr_select(actor, PR_SEQ_SHEATHE_SLOWLY);
    }
}

void pr_obey_as_idle_guard(pr_game *game)
{
    if (game->actor.frame != PR_FRAME_GUARD_IDLE || !PENDING(game, PR_DOWN)) return;
    if (PENDING(game, PR_FORWARD))
        pr_draw_sword(game);
    else
        spend_on(game, PR_DOWN, PR_SEQ_GUARD_ABOUT_FACE);
}
