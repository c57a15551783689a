/* Carries out the animation scripts. */
#include "rules/inside.h"

static void request_exit_music(pr_game *game)
{
    uint8_t music = game->level.exit_music;
    if (game->speaker.muted || music == PR_EXIT_MUSIC_NONE) return;
    pr_request_sound(game, music == PR_EXIT_MUSIC_SHADOW ? PR_SOUND_TUNE_SHADOW
                                                         : PR_SOUND_TUNE_LEVEL_DONE);
}

void pr_advance(pr_game *game)
{
    pr_figure *actor = &game->actor;
    for (;;) {
        const pr_step *step = &pr_sequences[actor->sequence][actor->step++];
        switch ((enum pr_operation)step->operation) {
        case PR_OP_SHOW: actor->frame = step->a; return;
        case PR_OP_FORWARD: pr_move(game, (int8_t)step->a); break;
        case PR_OP_DOWN: actor->y += step->a; break;
        case PR_OP_ACTION: actor->action = step->a; break;
        case PR_OP_SPEED:
            actor->speed_x = (int8_t)step->a;
            actor->speed_y = (int8_t)step->b;
            break;
        case PR_OP_JOIN:
            actor->sequence = step->a;
            actor->step = step->b;
            break;
        case PR_OP_JOIN_IF_SLOW_FALL:
            if (game->slow_fall_ticks) pr_select(actor, step->a);
            break;
        case PR_OP_REPEAT: actor->step -= step->a + 1; break;
        case PR_OP_REVERSE:
            if (PR_IS_PRESENT(actor))
                actor->facing = PR_FACES_LEFT(actor) ? PR_FACING_RIGHT : PR_FACING_LEFT;
            break;
        case PR_OP_ROW_UP:
        case PR_OP_ROW_DOWN:
            actor->row += step->operation == PR_OP_ROW_UP ? -1 : 1;
            pr_wake_chompers(game);
            break;
        case PR_OP_JOLT_HERE: game->jolt = JOLT_HERE; break;
        case PR_OP_JOLT_ABOVE: game->jolt = JOLT_ABOVE; break;
        case PR_OP_NOISE: game->duel.noise = true; break;
        case PR_OP_FOOTSTEP: pr_make_noise(game, PR_SOUND_FOOTSTEP); break;
        case PR_OP_GULP: pr_request_sound(game, PR_SOUND_GULP); break;
        case PR_OP_EXIT_MUSIC: request_exit_music(game); break;
        case PR_OP_USE_ITEM:
            if (actor->kind == PR_KIND_PRINCE) pr_use_item(game);
            break;
        case PR_OP_FINISH_LEVEL: game->level_finished = true; break;
        }
    }
}

void pr_play(pr_game *game, uint8_t sequence)
{
    pr_select(&game->actor, sequence);
    pr_advance(game);
}

void pr_animate(pr_game *game, pr_figure *figure)
{
    game->actor = *figure;
    pr_advance(game);
    *figure = game->actor;
}
