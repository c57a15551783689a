/* The hour that runs out, the message line, and the wait after the prince's death. */
#include "rules/inside.h"

enum {
    TICKS_PER_SECOND = 12,
    MESSAGE_TICKS = 24,
    PROMPT_TICKS = 288,
    PROMPT_BLINK_TICKS = 72,
    SILENT_END_TICKS = 36
};

void pr_show_message(pr_game *game, uint8_t kind, uint16_t number)
{
    pr_message *message = &game->message;
    message->kind = kind;
    message->number = number;
    message->ticks_left = kind == PR_MESSAGE_NONE ? 0 : MESSAGE_TICKS;
    message->hidden = message->ends_game = false;
}

static void count_down(pr_game *game)
{
    if (--game->ticks_left == 0) {
        uint16_t minutes = --game->minutes_left;
        game->ticks_left = PR_TICKS_PER_MINUTE;
        if (minutes != 0 && (minutes < 5 || minutes % 5 == 0)) game->message.time_due = true;
    } else if (game->minutes_left == 1 && game->ticks_left % TICKS_PER_SECOND == 0) {
        pr_show_message(game, PR_MESSAGE_NONE, 0);
        game->message.time_due = true;
    }
}

static void announce_time(pr_game *game)
{
    uint16_t seconds = (game->ticks_left + 1) / TICKS_PER_SECOND;
    game->message.time_due = false;
    if (game->minutes_left == 0) {
        pr_show_message(game, PR_MESSAGE_TIME_EXPIRED, 0);
    } else if (game->minutes_left > 1) {
        pr_show_message(game, PR_MESSAGE_MINUTES_LEFT, game->minutes_left);
    } else {
        pr_show_message(game, PR_MESSAGE_SECONDS_LEFT, seconds);
        if (seconds == 1) game->message.ticks_left = TICKS_PER_SECOND;
    }
}

void pr_run_clock(pr_game *game)
{
    uint8_t rule = game->level.clock;
    bool runs = rule == PR_CLOCK_RUNS ||
                (rule == PR_CLOCK_UNTIL_VICTORY && game->exit_progress == PR_EXIT_SHUT);
    if (runs && PR_IS_ALIVE(&game->prince) && game->minutes_left) count_down(game);
    if (game->message.time_due && game->message.ticks_left == 0) announce_time(game);
}

pr_outcome pr_run_message(pr_game *game, const pr_campaign *campaign)
{
    pr_message *message = &game->message;
    if (IS_RIDDLE(game) && message->ticks_left == 0) {
        pr_show_message(game, PR_MESSAGE_RIDDLE, 0);
        message->time_due = false;
    }
    if (message->ticks_left == 0 || message->kind == PR_MESSAGE_RIDDLE) return PR_PLAYING;
    if (--message->ticks_left == 0) {
        if (message->ends_game) return PR_GAME_OVER;
        pr_show_message(game, PR_MESSAGE_NONE, 0);
    } else if (message->kind == PR_MESSAGE_PRESS_TO_CONTINUE &&
               message->ticks_left < PROMPT_BLINK_TICKS) {
        uint8_t beat = message->ticks_left % TICKS_PER_SECOND;
        message->hidden = beat > 3;
        if (beat == 3) pr_start_sound(game, campaign, PR_SOUND_BEEP);
    }
    return PR_PLAYING;
}

static uint8_t death_tune(const pr_game *game)
{
    if (game->opponent.kind == PR_KIND_SHADOW) return PR_SOUND_TUNE_SHADOW;
    return game->duel.begun ? PR_SOUND_TUNE_DUEL_DEATH : PR_SOUND_TUNE_DEATH;
}

pr_outcome pr_run_death_count(pr_game *game)
{
    pr_figure *prince = &game->actor;
    bool final = IS_DEMO(game) || IS_RIDDLE(game);
    if (PR_IS_ALIVE(prince) || !pr_lies_dead(prince)) return PR_PLAYING;
    if (SOUND_IS_PLAYING(game) && game->speaker.playing != PR_SOUND_GATE_RISES) return PR_PLAYING;
    game->message.time_due = false;
    if (prince->death_count <= DEATH_COUNT_TUNE) {
        if (prince->death_count++ == DEATH_COUNT_TUNE && !final && !game->speaker.muted)
            pr_request_sound(game, death_tune(game));
    } else if (prince->death_count == DEATH_COUNT_TUNE + 1 && !SOUND_IS_PLAYING(game)) {
        if (game->minutes_left == 0) return PR_TIME_UP;
        prince->death_count++;
        pr_show_message(game, final ? PR_MESSAGE_NONE : PR_MESSAGE_PRESS_TO_CONTINUE, 0);
        game->message.ticks_left = final ? SILENT_END_TICKS : PROMPT_TICKS;
        game->message.ends_game = true;
    }
    return PR_PLAYING;
}
