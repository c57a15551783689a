/* How the player's keys and the scripts' moves become the actor's controls. */
#include "rules/inside.h"

enum { LAST_SCRIPT_TIME = 254 };

/* Forward and backward are each other's opposites, and so are up and down. */
static uint8_t opposite_of(uint8_t control)
{
    return control ^ 1;
}

void pr_clear_arrows(pr_game *game)
{
    for (int control = 0; control < PR_ACTION; control++)
        game->controls.latches[control] = PR_LATCH_IDLE;
}

void pr_clear_arrows_and_spend(pr_game *game, uint8_t control)
{
    pr_clear_arrows(game);
    SPEND(game, control);
}

void pr_release_controls(pr_game *game)
{
    for (int control = 0; control < PR_CONTROL_COUNT; control++) {
        game->controls.held[control] = false;
        game->controls.latches[control] = PR_LATCH_IDLE;
    }
}

void pr_press_control(pr_game *game, uint8_t control)
{
    game->controls.latches[control] = PR_LATCH_PENDING;
    game->controls.held[control] = true;
    if (control != PR_ACTION) game->controls.held[opposite_of(control)] = false;
}

/* The keys are numbered like the controls of someone facing left. */
static uint8_t control_of_key(uint8_t key, bool facing_left)
{
    return facing_left || key > PR_BACKWARD ? key : opposite_of(key);
}

void pr_obey_keys(pr_game *game, uint16_t keys)
{
    bool facing_left = PR_FACES_LEFT(&game->actor);
    if (keys & PR_KEY_LEFT) keys &= (uint16_t)~PR_KEY_RIGHT;
    if (keys & PR_KEY_UP) keys &= (uint16_t)~PR_KEY_DOWN;
    for (int key = 0; key < PR_CONTROL_COUNT; key++) {
        bool held = keys >> key & 1;
        uint8_t control = control_of_key(key, facing_left), latch = game->key_latches[key];
        if (latch == PR_LATCH_IDLE && held) latch = PR_LATCH_PENDING;
        if (latch == PR_LATCH_SPENT && !held) latch = PR_LATCH_IDLE;
        game->controls.held[control] = held;
        game->controls.latches[control] = latch;
    }
    pr_obey_controls(game);
    for (int key = 0; key < PR_CONTROL_COUNT; key++)
        game->key_latches[key] = game->controls.latches[control_of_key(key, facing_left)];
}

void pr_follow_script(pr_game *game)
{
    const pr_level *level = &game->level;
    if (game->script_time >= LAST_SCRIPT_TIME) return;
    game->script_time++;
    if (game->script_position < level->cue_count &&
        level->cues[game->script_position].time <= game->script_time)
        game->script_position++;
    if (game->script_position == 0) return;

    uint8_t move = level->cues[game->script_position - 1].move;
    if (move <= PR_MOVE_ACTION) {
        pr_press_control(game, move); /* these moves are numbered like the controls */
    } else if (move == PR_MOVE_JUMP) {
        pr_press_control(game, PR_UP);
        pr_press_control(game, PR_FORWARD);
    } else if (move == PR_MOVE_END_ACTION) {
        game->controls.held[PR_ACTION] = false;
    } else if (move == PR_MOVE_RELEASE) {
        pr_release_controls(game);
    }
}
