/* Sounds and flashes. */
#include "rules/inside.h"

typedef struct sound_facts {
    uint8_t rank;
    bool interruptible;
    uint16_t sixtieths;
} sound_facts;

#define FACTS(name, rank, interruptible, length) {rank, interruptible, length},
static const sound_facts sounds[PR_SOUND_COUNT] = {PR_SOUNDS(FACTS)};

static bool outranks(uint8_t sound, uint8_t rival)
{
    return rival == PR_SOUND_NONE || sounds[sound].rank <= sounds[rival].rank;
}

void pr_request_sound(pr_game *game, uint8_t sound)
{
    if (outranks(sound, game->speaker.requested)) game->speaker.requested = sound;
}

void pr_make_noise(pr_game *game, uint8_t sound)
{
    pr_request_sound(game, sound);
    game->duel.noise = true;
}

void pr_stop_sounds(pr_game *game)
{
    game->speaker.playing = PR_SOUND_NONE;
    game->output.stop_sounds = true;
}

void pr_start_sound(pr_game *game, const pr_campaign *campaign, uint8_t sound)
{
    pr_speaker *speaker = &game->speaker;
    uint16_t length = campaign->sound_lengths[sound];
    if (!speaker->muted) game->output.sound_started = sound;
    if (!speaker->takes_time) return;
    speaker->playing = sound;
    speaker->sixtieths_left = length ? length : sounds[sound].sixtieths;
}

static bool can_interrupt(const pr_speaker *speaker)
{
    if (speaker->playing == PR_SOUND_NONE) return true;
    if (speaker->playing == PR_SOUND_DOOR_GRINDS) return speaker->door_interruptible;
    return sounds[speaker->playing].interruptible;
}

void pr_start_requested_sound(pr_game *game, const pr_campaign *campaign)
{
    pr_speaker *speaker = &game->speaker;
    uint8_t sound = game->output.sound_chosen = speaker->requested;
    speaker->requested = PR_SOUND_NONE;
    if (sound != PR_SOUND_NONE && can_interrupt(speaker) && outranks(sound, speaker->playing))
        pr_start_sound(game, campaign, sound);
}

void pr_let_sound_play(pr_game *game)
{
    pr_speaker *speaker = &game->speaker;
    uint8_t elapsed = pr_tick_length(game);
    if (speaker->sixtieths_left > elapsed)
        speaker->sixtieths_left -= elapsed;
    else
        speaker->playing = PR_SOUND_NONE;
}

void pr_flash(pr_game *game, uint8_t color, uint8_t ticks)
{
    game->flash_color = color;
    game->flash_ticks = ticks;
}

void pr_run_flash(pr_game *game)
{
    if (game->flash_ticks) {
        game->flash_ticks--;
        game->output.flash = game->flash_color;
    } else if (game->prince_health.change < 0) {
        game->output.flash = PR_FLASH_BRIGHT_RED;
    }
}

void pr_clear_output(pr_game *game)
{
    static const pr_output quiet = {false,         PR_SOUND_NONE,    PR_SOUND_NONE,
                                    PR_FLASH_NONE, PR_CUTSCENE_NONE, false};
    game->output = quiet;
}
