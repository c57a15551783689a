/* The order of a tick: timers, the surroundings, the prince, his opponent, the consequences. */
#include "rules/inside.h"

enum {
    SLOW_FALL_TICKS = 225,
    MINUTES_AFTER_SKIP = 15,
    /* Outside these an opponent is animated, but nothing stops, drops or hurts him. */
    OPPONENT_FIRST_X = 44,
    OPPONENT_LAST_X = 210
};

uint8_t pr_random(uint32_t *state, uint8_t most)
{
    *state = *state * UINT32_C(214013) + UINT32_C(2531011);
    return (uint8_t)((uint16_t)(*state >> 16) % (most + 1U));
}

uint8_t pr_tick_length(const pr_game *game)
{
    return game->prince.sword_drawn ? 6 : 5;
}

static void run_timers(pr_game *game)
{
    pr_let_sound_play(game);
    game->prince_health.change = game->opponent_health.change = 0;
    if (game->union_ticks > 0 && --game->union_ticks == 0) game->union_ticks = PR_UNITED;
    if (game->duel.vizier_ticks) game->duel.vizier_ticks--;
    if (game->slow_fall_ticks) {
        bool tune_over = game->speaker.takes_time && !SOUND_IS_PLAYING(game);
        if (++game->slow_fall_ticks > SLOW_FALL_TICKS || tune_over) game->slow_fall_ticks = 0;
    }
    pr_check_mouse(game);
}

static void begin_turn(pr_game *game, const pr_figure *actor, const pr_figure *other)
{
    game->actor = *actor;
    game->other = *other;
    pr_refresh(game);
    pr_share_death(game);
}

static void notice_prince_death(pr_game *game)
{
    pr_figure *prince = &game->actor;
    if (!PR_IS_ALIVE(prince)) return;
    if (prince->room == 0) {
        pr_hurt(game, ALL_HIT_POINTS);
        prince->frame = PR_FRAME_DEAD;
        pr_show_message(game, PR_MESSAGE_NONE, 0);
    }
    if (prince->room == 0 || game->prince_health.points == 0) prince->death_count = 0;
}

static void skip_level(pr_game *game)
{
    game->level_finished = true;
    pr_stop_sounds(game);
    if (game->minutes_left <= MINUTES_AFTER_SKIP) return;
    game->minutes_left = MINUTES_AFTER_SKIP;
    game->ticks_left = PR_TICKS_PER_MINUTE;
}

/* Returns true if the keys ask for a restart. */
static bool obey_game_keys(pr_game *game, uint16_t keys)
{
    if (keys & PR_KEY_SHOW_TIME) game->message.time_due = true;
    if (keys & PR_KEY_SKIP_LEVEL && game->level.can_skip) skip_level(game);
    if (keys & PR_KEY_MUTE) {
        game->speaker.muted = !game->speaker.muted;
        game->output.stop_sounds = true;
    }
    bool continues = keys & (PR_KEY_ACTION | PR_KEY_CONTINUE) && game->minutes_left &&
                     game->prince.death_count > DEATH_COUNT_TUNE;
    if (IS_RIDDLE(game) || !(continues || keys & PR_KEY_RESTART)) return false;
    pr_stop_sounds(game);
    return true;
}

static void fall_and_measure(pr_game *game)
{
    pr_apply_gravity(game);
    pr_refresh(game);
    pr_body_of(&game->actor, &game->frame, game->level.look, &game->body);
}

static void meet_floor(pr_game *game)
{
    pr_check_support(game);
    pr_apply_weight(game);
    pr_check_spikes(game);
}

static void move_prince(pr_game *game)
{
    const pr_figure *prince = &game->actor;
    pr_advance(game);
    fall_and_measure(game);
    pr_collide_prince(game);
    meet_floor(game);
    pr_check_prince_in_chompers(game);
    /* Even a jolt that the opponent made shakes the prince's row. */
    if (game->jolt != JOLT_NONE)
        pr_shake_row(game, prince->room, game->jolt == JOLT_ABOVE ? prince->row - 1 : prince->row);
    game->jolt = JOLT_NONE;
}

static pr_outcome take_prince_turn(pr_game *game, uint16_t keys)
{
    bool restart = false;
    begin_turn(game, &game->prince, &game->opponent);
    notice_prince_death(game);
    if (game->grip_ticks) game->grip_ticks--;
    if (IS_DEMO(game)) {
        pr_decide_as_demo(game);
        pr_obey_controls(game);
    } else {
        restart = obey_game_keys(game, keys);
        pr_obey_keys(game, keys);
    }
    if (pr_run_death_count(game) == PR_TIME_UP) return PR_TIME_UP;
    if (!PR_IS_ALIVE(&game->actor) && game->upside_down) {
        game->upside_down = false;
        game->redraw_due = true;
    }
    if (restart) return PR_RESTART_LEVEL;
    if (game->actor.room != 0) move_prince(game);
    game->prince = game->actor;
    return PR_PLAYING;
}

static void move_opponent(pr_game *game)
{
    pr_advance(game);
    if (!PR_BETWEEN(game->actor.x, OPPONENT_FIRST_X, OPPONENT_LAST_X)) return;
    fall_and_measure(game);
    pr_collide_opponent(game);
    meet_floor(game);
    pr_check_opponent_in_chompers(game);
}

static void take_opponent_turn(pr_game *game)
{
    pr_figure *opponent = &game->actor;
    begin_turn(game, &game->opponent, &game->prince);
    bool mouse = opponent->kind == PR_KIND_MOUSE;
    if (!mouse && PR_IS_ALIVE(opponent) && game->opponent_health.points == 0) {
        opponent->death_count = 0;
        pr_on_opponent_death(game);
    }
    if (opponent->kind == PR_KIND_SHADOW && !PR_IS_ALIVE(opponent))
        pr_remove_opponent(game, opponent);
    pr_decide(game);
    if (!mouse) pr_obey_controls(game);
    if (opponent->room == game->shown_room) move_opponent(game);
    game->opponent = *opponent;
}

static void check_exits_without_door(pr_game *game)
{
    pr_figure *prince = &game->prince;
    if (game->fell_out)
        prince->y = 255;
    else if (prince->room != 0 && prince->room == game->level.seamless_exit_room)
        game->seamless = true;
    else
        return;
    game->level_finished = true;
    pr_stop_sounds(game);
}

static pr_outcome settle_consequences(pr_game *game, const pr_campaign *campaign)
{
    pr_cross_blades(game);
    pr_apply_health_changes(game);
    pr_check_leaving_room(game);
    if (pr_show_room(game) == PR_WON) return PR_WON;
    pr_check_opponent_dropped_out(game);
    if (IS_DEMO(game) && game->prince.room == game->level.demo.last_room) return PR_GAME_OVER;
    check_exits_without_door(game);
    pr_run_clock(game);
    if (game->level.clock == PR_CLOCK_RUNS && game->minutes_left == 0) return PR_TIME_UP;
    if (game->level_finished && !SOUND_IS_PLAYING(game)) return pr_finish_level(game, campaign);
    return PR_PLAYING;
}

/* The rules that belong to showing the tick. One that ends the level is never shown. */
static pr_outcome present(pr_game *game, const pr_campaign *campaign)
{
    if (game->mirror_passed) pr_bear_reflection(game);
    if (game->prince.room == game->shown_room) {
        game->actor = game->prince;
        if (game->union_ticks == 2) pr_request_sound(game, PR_SOUND_TUNE_LEVEL_DONE);
    }
    if (PR_IS_PRESENT(&game->opponent) && game->opponent.room == game->shown_room)
        game->actor = game->opponent;
    if (game->output.new_room || game->redraw_due) game->room_hold_ticks = ROOM_HOLD_TICKS;
    if (!game->output.new_room) game->redraw_due = false;
    pr_start_requested_sound(game, campaign);
    if (pr_run_message(game, campaign) == PR_GAME_OVER) return PR_GAME_OVER;
    pr_run_flash(game);
    return PR_PLAYING;
}

pr_outcome pr_tick(pr_game *game, const pr_campaign *campaign, uint16_t keys)
{
    pr_clear_output(game);
    run_timers(game);
    pr_move_pieces(game);
    pr_animate_tiles(game);
    pr_check_skeleton(game);
    pr_update_sight(game);
    pr_outcome outcome = take_prince_turn(game, keys);
    if (outcome != PR_PLAYING) return outcome;
    if (PR_IS_PRESENT(&game->opponent)) take_opponent_turn(game);
    outcome = settle_consequences(game, campaign);
    return outcome == PR_PLAYING ? present(game, campaign) : outcome;
}
