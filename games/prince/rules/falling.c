/* Gravity, floors giving no support, catching ledges, and landing. */
#include "rules/inside.h"

enum {
    GRAVITY = 3,
    SCREAM_SPEED = 31,
    TOO_FAST_TO_CATCH = 32,
    TOP_SPEED = 33, /* reached in three rows, and fatal */
    SLOW_GRAVITY = 1,
    SLOW_TOP_SPEED = 4,
    CATCH_REACH_PIXELS = 25,
    GRIP_TICKS = 12
};

void pr_apply_gravity(pr_game *game)
{
    pr_figure *actor = &game->actor;
    if (actor->action == PR_ACTION_FREE_FALL) {
        int speed = actor->speed_y + (game->slow_fall_ticks ? SLOW_GRAVITY : GRAVITY);
        int limit = game->slow_fall_ticks ? SLOW_TOP_SPEED : TOP_SPEED;
        actor->speed_y = (int8_t)(speed < limit ? speed : limit);
        pr_move(game, actor->speed_x);
    }
    actor->y += actor->speed_y;
}

static void push_out_of_wall(pr_game *game)
{
    int leeway = pr_leeway(game);
    bool way_ahead = leeway < 8 && pr_type_near(game, 1, 0) != PR_TILE_WALL;
    pr_move(game, way_ahead ? leeway + 4 : 6 - leeway);
    pr_refresh(game);
}

/* The actor's own tile, after one attempt to get out of a wall. */
static pr_place find_footing(pr_game *game)
{
    pr_place own = pr_place_near(game, 0, 0);
    if (TYPE_AT(game, own) != PR_TILE_WALL) return own;
    push_out_of_wall(game);
    return pr_place_near(game, 0, 0);
}

static uint8_t prepare_topple(pr_game *game)
{
    pr_figure *actor = &game->actor;
    bool guard = actor->kind == PR_KIND_GUARD;
    if (guard && actor->speed_x >= 0) {
        game->duel.pursuit = false;
        return PR_SEQ_GUARD_TOPPLE_FORWARD;
    }
    if (!guard) game->duel.pursuit = true;
    if (PR_FACES_LEFT(actor) && pr_leeway(game) <= 7) pr_move(game, -5);
    return guard ? PR_SEQ_GUARD_TOPPLE_BACKWARD : PR_SEQ_TOPPLE_BACKWARD;
}

static uint8_t prepare_fall(pr_game *game)
{
    uint8_t frame = game->actor.frame;
    if (frame == PR_FRAME_RUN_LONG_STRIDE) return PR_SEQ_WALK_OFF_EDGE_FURTHER;
    if (frame == PR_FRAME_JUMP_TOUCHDOWN) return PR_SEQ_JUMP_SHORT_STANDING;
    if (frame == PR_FRAME_LEAP_TOUCHDOWN) return PR_SEQ_JUMP_SHORT_RUNNING;
    if (PR_FRAME_IN(frame, PR_FRAMES_FENCING)) return prepare_topple(game);
    if (!PR_FRAME_IN(frame, PR_FRAMES_DROP)) return PR_SEQ_WALK_OFF_EDGE;
    pr_move(game, 5);
    pr_refresh(game);
    return PR_SEQ_WALK_OFF_EDGE_FURTHER;
}

static void start_falling(pr_game *game)
{
    pr_figure *actor = &game->actor;
    bool leaping = actor->frame == PR_FRAME_LEAP_TOUCHDOWN;
    actor->sword_drawn = false;
    actor->row++;
    pr_wake_chompers(game);
    if (actor->kind == PR_KIND_GUARD && ACTOR_IN(game, PR_FRAMES_FENCING) &&
        actor->row == PR_ROWS && actor->column == PR_COLUMNS) {
        pr_remove_opponent(game, actor);
        return;
    }
    pr_play(game, prepare_fall(game));
    pr_refresh(game);
    if (pr_type_near(game, 0, 0) == PR_TILE_WALL) {
        push_out_of_wall(game);
    } else if (pr_type_near(game, 1, 0) == PR_TILE_WALL) {
        if (leaping && pr_leeway(game) < 6)
            pr_play(game, PR_SEQ_SLIDE_DOWN_WALL);
        else
            pr_move(game, -1);
        pr_refresh(game);
    }
}

static void check_floor(pr_game *game)
{
    if (!(game->frame.flags & PR_FRAME_NEEDS_FLOOR)) return;
    pr_place own = find_footing(game);
    if (!pr_has_floor(TYPE_AT(game, own)) && !pr_try_hidden_bridge(game, own)) start_falling(game);
}

bool pr_can_hold_ledge(const pr_game *game, pr_place opening, pr_place ledge)
{
    uint8_t gap = TYPE_AT(game, opening), hold = TYPE_AT(game, ledge);
    if (pr_has_floor(gap) || gap == PR_TILE_WALL || !pr_has_floor(hold)) return false;
    if (hold == PR_TILE_LOOSE_FLOOR && MODIFIER_AT(game, ledge) != 0) return false;
    return PR_FACES_LEFT(&game->actor) ? hold != PR_TILE_TAPESTRY : gap != PR_TILE_TAPESTRY_TOP;
}

static void try_to_catch_ledge(pr_game *game)
{
    pr_figure *actor = &game->actor;
    if (!HELD(game, PR_ACTION) || !PR_IS_ALIVE(actor) || actor->speed_y >= TOO_FAST_TO_CATCH ||
        actor->row < 0 || actor->y + CATCH_REACH_PIXELS < pr_floor_y(actor->row))
        return;
    pr_move(game, -8);
    pr_refresh(game);
    if (!pr_can_hold_ledge(game, pr_place_near(game, 0, -1), pr_place_near(game, 1, -1))) {
        pr_move(game, 8); /* the column keeps its trial value */
        return;
    }
    pr_move(game, pr_leeway(game));
    pr_stand_on_floor(game);
    actor->speed_y = 0;
    pr_play(game, PR_SEQ_CATCH_LEDGE);
    game->grip_ticks = GRIP_TICKS;
    game->screamed = false;
    pr_request_sound(game, PR_SOUND_GRAB);
}

static uint8_t land_fatally(pr_game *game)
{
    pr_hurt(game, ALL_HIT_POINTS);
    pr_request_sound(game, PR_SOUND_FATAL_LANDING);
    return PR_SEQ_TOUCH_DOWN_FATAL;
}

/* Deals the damage of the fall, and returns the sequence for it. */
static uint8_t take_impact(pr_game *game)
{
    pr_figure *actor = &game->actor;
    if (actor->speed_y >= TOP_SPEED) return land_fatally(game);
    if (actor->speed_y >= HARD_LANDING_SPEED && actor->kind != PR_KIND_SHADOW) {
        if (actor->kind == PR_KIND_GUARD || pr_hurt(game, 1)) return land_fatally(game);
        pr_make_noise(game, PR_SOUND_HARD_LANDING);
        return PR_SEQ_TOUCH_DOWN_HEAVY;
    }
    if (actor->kind == PR_KIND_PRINCE) pr_make_noise(game, PR_SOUND_SOFT_LANDING);
    if (PR_IS_GUARD(actor)) actor->sword_drawn = true;
    return actor->sword_drawn ? PR_SEQ_TOUCH_DOWN_ARMED : PR_SEQ_TOUCH_DOWN_LIGHT;
}

static void land(pr_game *game, pr_place own)
{
    bool already_dead = false;
    game->screamed = false;
    pr_stand_on_floor(game);
    if (pr_impale_on(game, own)) return;
    if (TYPE_AT(game, own) != PR_TILE_SPIKES) {
        if (!pr_has_floor(pr_type_near(game, 1, 0)) && pr_leeway(game) < 3) pr_move(game, -3);
        pr_wake_chompers(game);
        already_dead = !PR_IS_ALIVE(&game->actor);
        if (!already_dead && pr_leeway(game) >= 12 &&
            pr_impale_on(game, pr_place_near(game, -1, 0)))
            return;
    }
    pr_play(game, already_dead ? land_fatally(game) : take_impact(game));
    game->actor.speed_y = 0;
}

static void fall_freely(pr_game *game)
{
    pr_figure *actor = &game->actor;
    if (actor->speed_y >= SCREAM_SPEED && !game->screamed) {
        pr_request_sound(game, PR_SOUND_SCREAM);
        game->screamed = true;
    }
    if (actor->row == -1 || actor->y < pr_floor_y(actor->row)) {
        try_to_catch_ledge(game);
        return;
    }
    pr_place own = find_footing(game);
    if (pr_has_floor(TYPE_AT(game, own)))
        land(game, own);
    else
        actor->row++;
}

void pr_check_support(pr_game *game)
{
    switch (game->actor.action) {
    case PR_ACTION_HANG: break;
    case PR_ACTION_START_FALL:
        if (ACTOR_IN(game, PR_FRAMES_START_FALL)) try_to_catch_ledge(game);
        break;
    case PR_ACTION_FREE_FALL: fall_freely(game); break;
    case PR_ACTION_RECOVER:
    case PR_ACTION_HANG_STILL:
        if (game->actor.frame == PR_FRAME_CROUCH) check_floor(game);
        break;
    default: check_floor(game); break;
    }
}
