/* What the controls do while the sword is sheathed. They only select sequences: the first frame
 * comes later in the turn. */
#include "rules/inside.h"

enum { LONGEST_STEP = 14, CLIMBABLE_GATE_OPENING = 24 };

static void choose(pr_game *game, uint8_t sequence)
{
    pr_select(&game->actor, sequence);
}

static void step_carefully(pr_game *game)
{
    pr_figure *actor = &game->actor;
    outlook ahead;
    SPEND(game, PR_FORWARD);
    SPEND(game, PR_ACTION);
    pr_look_ahead(game, &ahead);
    if (ahead.distance != 0) {
        actor->tests_edge = true;
        /* Far off the screen the distance can be anything. */
        if (!PR_BETWEEN(ahead.distance, 1, LONGEST_STEP)) ahead.distance = LONGEST_STEP;
        choose(game, (uint8_t)(PR_SEQ_CAREFUL_STEP_1 + ahead.distance - 1));
    } else if (ahead.finding != FOUND_BARRIER && actor->tests_edge) {
        actor->tests_edge = false;
        choose(game, PR_SEQ_PROBE_EDGE);
    } else {
        choose(game, PR_SEQ_CAREFUL_STEP_11);
    }
}

static void go_forward(pr_game *game)
{
    outlook ahead;
    pr_look_ahead(game, &ahead);
    if (ahead.finding != FOUND_BARRIER || ahead.type == PR_TILE_CHOMPER || ahead.distance >= 8)
        choose(game, PR_SEQ_RUN_START);
    else if (PENDING(game, PR_FORWARD))
        step_carefully(game);
}

static void turn(pr_game *game)
{
    pr_clear_arrows_and_spend(game, PR_BACKWARD);
    if (game->owns_sword && game->duel.sight == PR_SIGHT_CAN_FIGHT && pr_gap(game) <= 0 &&
        pr_leeway(game) >= 2) {
        game->actor.sword_drawn = true;
        game->duel.truce = false;
        choose(game, PR_SEQ_TURN_AND_UNSHEATHE);
    } else {
        choose(game, PR_SEQ_TURN_AROUND);
    }
}

void pr_crouch(pr_game *game)
{
    choose(game, PR_SEQ_DUCK);
    pr_clear_arrows_and_spend(game, PR_DOWN);
}

/* A gate's bars are at the right of its tile, in the way of someone who climbs facing left. */
static bool gate_bars_climb(const pr_game *game, pr_place ledge)
{
    return PR_FACES_LEFT(&game->actor) && TYPE_AT(game, ledge) == PR_TILE_GATE &&
           MODIFIER_AT(game, ledge) < CLIMBABLE_GATE_OPENING;
}

static void go_down(pr_game *game)
{
    pr_place own = pr_place_near(game, 0, 0);
    int leeway = pr_leeway(game);
    SPEND(game, PR_DOWN);
    if (!pr_has_floor(pr_type_near(game, 1, 0)) && leeway < 3) {
        pr_move(game, 5);
        pr_refresh(game);
    } else if (leeway >= 8 && pr_can_hold_ledge(game, pr_place_near(game, -1, 0), own) &&
               !gate_bars_climb(game, own)) {
        pr_move(game, leeway - 9);
        choose(game, PR_SEQ_LOWER_OVER_EDGE);
    } else {
        pr_crouch(game);
    }
}

static void jump_forward(pr_game *game)
{
    SPEND(game, PR_UP);
    SPEND(game, PR_FORWARD);
    choose(game, PR_SEQ_JUMP_STANDING);
}

static void reach_for_ledge_ahead(pr_game *game)
{
    int leeway = pr_leeway(game);
    outlook ahead;
    pr_look_ahead(game, &ahead);
    bool straight = leeway < 4 && ahead.distance < 4 && ahead.finding != FOUND_BARRIER;
    pr_move(game, straight ? leeway : leeway - 4);
    choose(game, straight ? PR_SEQ_REACH_LEDGE_STRAIGHT : PR_SEQ_REACH_LEDGE_FORWARD);
}

static void hop(pr_game *game)
{
    const pr_figure *actor = &game->actor;
    outlook ahead;
    pr_look_ahead(game, &ahead);
    if (ahead.finding == FOUND_BARRIER && ahead.distance < 4) pr_move(game, ahead.distance - 3);
    int column = pr_column_at(pr_foot_x(actor, &game->frame) + 1);
    uint8_t above = TYPE_AT(game, pr_locate(&game->map, actor->room, column, actor->row - 1));
    bool ceiling = above == PR_TILE_WALL || pr_has_floor(above);
    choose(game, ceiling ? PR_SEQ_HOP_TO_CEILING : PR_SEQ_HOP_IN_OPEN);
}

static void jump_up(pr_game *game)
{
    pr_place above = pr_place_near(game, 0, -1);
    int leeway = pr_leeway(game);
    pr_clear_arrows_and_spend(game, PR_UP);
    if (pr_can_hold_ledge(game, above, pr_place_near(game, 1, -1))) {
        reach_for_ledge_ahead(game);
    } else if (!pr_can_hold_ledge(game, pr_place_near(game, -1, -1), above) || leeway < 6) {
        hop(game);
    } else if (!pr_has_floor(pr_type_near(game, -1, 0))) {
        pr_move(game, leeway - 10);
        choose(game, PR_SEQ_REACH_LEDGE_BACKWARD);
    } else {
        pr_move(game, leeway - PR_TILE_WIDTH);
        pr_refresh(game);
        reach_for_ledge_ahead(game);
    }
}

static bool try_exit_door(pr_game *game)
{
    static const int8_t own_behind_ahead[] = {0, -1, 1};
    if (game->exit_progress == PR_EXIT_SHUT || game->shown_room == PR_ROOM_OF(game->map.start))
        return false;
    for (unsigned i = 0; i < sizeof own_behind_ahead; i++) {
        pr_place place = pr_place_near(game, own_behind_ahead[i], 0);
        if (TYPE_AT(game, place) != PR_TILE_DOOR) continue;
        game->actor.x = (uint8_t)(pr_column_left(PR_COLUMN_OF(place)) + 3);
        game->actor.facing = PR_FACING_LEFT;
        choose(game, PR_SEQ_EXIT_BY_STAIRS);
        return true;
    }
    return false;
}

static void go_up(pr_game *game)
{
    if (try_exit_door(game)) return;
    if (HELD(game, PR_FORWARD))
        jump_forward(game);
    else
        jump_up(game);
}

/* Returns true if the actor draws, or turns to face the other. */
static bool react_to_enemy(pr_game *game)
{
    const pr_figure *other = &game->other;
    pr_duel *duel = &game->duel;
    if (game->actor.kind == PR_KIND_SHADOW && PENDING(game, PR_DOWN) && PENDING(game, PR_FORWARD)) {
        pr_draw_sword(game);
        return true;
    }
    if (!game->owns_sword || (duel->truce && !HELD(game, PR_ACTION))) return false;
    if (duel->sight != PR_SIGHT_CAN_FIGHT) {
        duel->truce = false;
        return false;
    }
    int gap = pr_gap(game);
    if (gap < -10 || gap >= FIGHTING_GAP) return false;
    duel->begun = true;
    if (PR_BETWEEN(gap, -6, -1)) {
        turn(game);
        return true;
    }
    if (other->kind == PR_KIND_SHADOW &&
        (other->action == PR_ACTION_START_FALL || OTHER_IN(game, PR_FRAMES_LANDING))) {
        duel->truce = false;
        return false;
    }
    pr_draw_sword(game);
    return true;
}

static void obey_standing(pr_game *game)
{
    bool careful = HELD(game, PR_ACTION);
    if (careful && PENDING(game, PR_ACTION) && pr_try_pick_up(game)) return;
    if (react_to_enemy(game)) return;

    if (!careful && PENDING(game, PR_FORWARD)) {
        if (PENDING(game, PR_UP))
            jump_forward(game);
        else
            go_forward(game);
    } else if (PENDING(game, PR_BACKWARD)) {
        turn(game);
    } else if (PENDING(game, PR_UP)) {
        go_up(game);
    } else if (PENDING(game, PR_DOWN)) {
        go_down(game);
    } else if (HELD(game, PR_FORWARD)) {
        if (!careful)
            go_forward(game);
        else if (PENDING(game, PR_FORWARD))
            step_carefully(game);
    }
}

static bool is_hazard(const pr_game *game, int column)
{
    uint8_t type = TYPE_AT(game, pr_locate(&game->map, game->actor.room, column, game->actor.row));
    return type == PR_TILE_SPIKES || !pr_has_floor(type);
}

/* The leap is timed to the edge: one that comes too early or too late is put off. */
static void try_leap(pr_game *game)
{
    if (!ACTOR_IN(game, PR_FRAMES_FULL_RUN)) return;
    int toe = pr_x_ahead(&game->actor, 4);
    int column = pr_column_at(toe), onward = PR_FACES_LEFT(&game->actor) ? -1 : 1;
    if (is_hazard(game, column + onward)) {
        int leeway = pr_leeway_at(game, toe);
        if (leeway < 6) return;
        pr_move(game, leeway - 10);
    } else if (is_hazard(game, column + 2 * onward)) {
        return;
    }
    pr_clear_arrows_and_spend(game, PR_UP);
    choose(game, PR_SEQ_JUMP_RUNNING);
}

static void obey_running(pr_game *game)
{
    uint8_t frame = game->actor.frame;
    bool footfall = frame == PR_FRAME_RUN_FIRST_FOOTFALL || frame == PR_FRAME_RUN_SECOND_FOOTFALL;
    if (footfall && !HELD(game, PR_FORWARD) && !HELD(game, PR_BACKWARD)) {
        pr_clear_arrows_and_spend(game, PR_FORWARD);
        choose(game, PR_SEQ_RUN_HALT);
    } else if (HELD(game, PR_BACKWARD)) {
        pr_clear_arrows_and_spend(game, PR_BACKWARD);
        choose(game, PR_SEQ_SKID_TURN);
    } else if (HELD(game, PR_UP) && PENDING(game, PR_UP)) {
        try_leap(game);
    } else if (PENDING(game, PR_DOWN)) {
        SPEND(game, PR_DOWN);
        choose(game, PR_SEQ_DUCK_FROM_RUN);
    }
}

static bool hangs_against_wall(const pr_game *game)
{
    uint8_t own = pr_type_near(game, 0, 0);
    return own == PR_TILE_WALL || (PR_FACES_LEFT(&game->actor) && pr_is_tapestry(own));
}

static void climb(pr_game *game)
{
    pr_place ledge = pr_place_near(game, 0, -1);
    uint8_t type = TYPE_AT(game, ledge);
    bool blocked =
        gate_bars_climb(game, ledge) ||
        (!PR_FACES_LEFT(&game->actor) && (type == PR_TILE_MIRROR || type == PR_TILE_CHOMPER));
    pr_clear_arrows_and_spend(game, PR_UP);
    SPEND(game, PR_ACTION);
    choose(game, blocked ? PR_SEQ_PULL_UP_BLOCKED : PR_SEQ_PULL_UP);
}

static void let_go(pr_game *game)
{
    pr_clear_arrows_and_spend(game, PR_DOWN);
    if (!pr_has_floor(pr_type_near(game, -1, 0)) && !pr_has_floor(pr_type_near(game, 0, 0))) {
        choose(game, PR_SEQ_LET_GO_AND_FALL);
        return;
    }
    if (hangs_against_wall(game)) pr_move(game, -7);
    choose(game, PR_SEQ_DROP_AND_LAND);
}

static void obey_hanging(pr_game *game)
{
    bool holding = HELD(game, PR_ACTION);
    if (HELD(game, PR_UP) && game->grip_ticks == 0) {
        climb(game);
    } else if (holding && game->actor.action != PR_ACTION_HANG_STILL && hangs_against_wall(game)) {
        if (game->grip_ticks == 0) pr_request_sound(game, PR_SOUND_BUMP);
        choose(game, PR_SEQ_HANG_STILL);
    } else if (!holding || !pr_has_floor(pr_type_near(game, 0, -1))) {
        let_go(game);
    }
}

static void obey_crouching(pr_game *game)
{
    if (pr_held_by_opening_music(game)) return;
    if (PENDING(game, PR_ACTION) && pr_try_pick_up(game)) return;
    if (!HELD(game, PR_DOWN)) {
        choose(game, PR_SEQ_RISE_FROM_CROUCH);
    } else if (PENDING(game, PR_FORWARD)) {
        SPEND(game, PR_FORWARD);
        choose(game, PR_SEQ_CROUCH_SHUFFLE);
    }
}

void pr_obey_controls(pr_game *game)
{
    const pr_figure *actor = &game->actor;
    uint8_t frame = actor->frame;
    if (!PR_IS_ALIVE(actor)) {
        if (frame == PR_FRAME_STAND || frame == PR_FRAME_READY_FIRST ||
            frame == PR_FRAME_GUARD_IDLE || frame == PR_FRAME_READY)
            choose(game, PR_SEQ_COLLAPSE);
    } else if (actor->action == PR_ACTION_FREE_FALL || actor->action == PR_ACTION_RECOVER) {
        pr_clear_arrows(game);
    } else if (actor->sword_drawn) {
        pr_obey_with_sword(game);
    } else if (PR_IS_GUARD(actor)) {
        pr_obey_as_idle_guard(game);
    } else if (frame == PR_FRAME_STAND || PR_FRAME_IN(frame, PR_FRAMES_SETTLING)) {
        obey_standing(game);
    } else if (frame == PR_FRAME_MID_TURN) {
        if (HELD(game, PR_FORWARD) && !HELD(game, PR_ACTION) && !HELD(game, PR_UP))
            choose(game, PR_SEQ_RUN_OUT_OF_TURN);
    } else if (PR_FRAME_IN(frame, PR_FRAMES_SETTING_OFF)) {
        if (HELD(game, PR_FORWARD) && HELD(game, PR_UP)) jump_forward(game);
    } else if (PR_FRAME_IN(frame, PR_FRAMES_RUN)) {
        obey_running(game);
    } else if (PR_FRAME_IN(frame, PR_FRAMES_HOP_WIND_UP)) {
        if (HELD(game, PR_FORWARD) || PENDING(game, PR_FORWARD)) jump_forward(game);
    } else if (PR_FRAME_IN(frame, PR_FRAMES_HANG)) {
        obey_hanging(game);
    } else if (frame == PR_FRAME_CROUCH) {
        obey_crouching(game);
    }
}
