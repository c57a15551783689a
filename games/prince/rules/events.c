/* The events that a campaign can give a level, other than the shadow's. */
#include "rules/inside.h"

enum { VIZIER_TUNE_TICKS = 28, MOUSE_DOOR_X = 200 };

static bool is_crossing(const pr_game *game, const pr_border *border, uint8_t side)
{
    return border->room != 0 && border->room == game->actor.room && border->side == side;
}

void pr_on_leaving_room(pr_game *game, uint8_t side)
{
    const pr_level *level = &game->level;
    if (is_crossing(game, &level->mirror.music_border, side) &&
        game->actor.row == (int8_t)level->mirror.music_row && game->exit_progress != PR_EXIT_SHUT &&
        game->exit_progress != PR_EXIT_TUNE_PLAYED) {
        pr_request_sound(game, PR_SOUND_TUNE_SUSPENSE);
        game->exit_progress = PR_EXIT_TUNE_PLAYED;
    }
    if (is_crossing(game, &level->checkpoint.border, side)) {
        game->checkpoint_passed = true;
        game->entry_hit_points = (uint8_t)game->prince_health.maximum;
    }
    if (game->exit_progress == PR_EXIT_VIZIER_DEAD && side == level->vizier.exit_side)
        pr_press_unseen(game, level->vizier.exit_button);
    if (is_crossing(game, &level->vanishing_sword.border, side))
        pr_make_plain_floor(game, level->vanishing_sword.place);
    if (is_crossing(game, &level->vizier.meeting, side) && game->exit_progress == PR_EXIT_SHUT) {
        pr_request_sound(game, PR_SOUND_TUNE_VIZIER);
        game->duel.vizier_ticks = VIZIER_TUNE_TICKS;
    }
}

void pr_on_opponent_death(pr_game *game)
{
    if (IS_DEMO(game)) {
        game->demo_guard_dead = true;
    } else if (game->level.vizier.present) {
        pr_flash(game, PR_FLASH_WHITE, 18);
        game->message.time_due = true;
        game->exit_progress = PR_EXIT_VIZIER_DEAD;
        pr_request_sound(game, PR_SOUND_TUNE_VIZIER_DEFEATED);
    } else if (game->opponent.kind != PR_KIND_SHADOW) {
        pr_request_sound(game, PR_SOUND_TUNE_TRIUMPH);
    }
}

void pr_drop_ceiling(pr_game *game)
{
    uint8_t above = game->map.neighbors[game->shown_room][PR_SIDE_ABOVE];
    for (int i = 0; i < PR_MAX_SPANS; i++) {
        const pr_span *ceiling = &game->level.ceilings[i];
        if (ceiling->room != game->shown_room) continue;
        for (uint8_t column = ceiling->first_column; column <= ceiling->last_column; column++) {
            uint8_t delay = pr_random(&game->random, 15);
            if (above) pr_dislodge(game, PR_AT(above, column, ceiling->row), (uint8_t)-delay);
        }
    }
}

/* Puts the actor in the opponent's place, alive and facing left, one frame into a sequence. */
static void introduce(pr_game *game, uint8_t kind, int x, uint8_t row, uint8_t sequence)
{
    pr_figure *actor = &game->actor;
    actor->kind = kind;
    actor->x = (uint8_t)x;
    actor->row = (int8_t)row;
    actor->facing = PR_FACING_LEFT;
    actor->death_count = PR_ALIVE;
    pr_stand_on_floor(game);
    pr_play(game, sequence);
    game->opponent = *actor;
}

void pr_check_skeleton(pr_game *game)
{
    const pr_skeleton *skeleton = &game->level.skeleton;
    pr_figure *actor = &game->actor;
    pr_place bones = skeleton->bones;
    if (TYPE_AT(game, bones) != PR_TILE_BONES || PR_ROOM_OF(bones) != game->shown_room ||
        PR_IS_PRESENT(&game->opponent) || game->exit_progress == PR_EXIT_SHUT ||
        !PR_BETWEEN(game->prince.column, (int8_t)skeleton->first_column,
                    (int8_t)skeleton->last_column))
        return;
    pr_set_tile(game, bones, PR_TILE_FLOOR);
    actor->room = game->shown_room;
    actor->column = (int8_t)PR_COLUMN_OF(bones);
    actor->speed_x = actor->speed_y = 0;
    actor->sword_drawn = true;
    introduce(game, PR_KIND_SKELETON, pr_column_middle(actor->column), PR_ROW_OF(bones),
              PR_SEQ_SKELETON_RISES);
    pr_fill_health(&game->opponent_health, skeleton->hit_points);
    game->duel.skill = skeleton->skill;
    game->duel.noise = false;
    game->duel.recovery_ticks = 0;
    pr_request_sound(game, PR_SOUND_SKELETON_RISES);
}

void pr_check_mouse(pr_game *game)
{
    const pr_mouse *mouse = &game->level.mouse;
    /* The actor here is whoever was handled last in the previous tick. */
    if (mouse->room == 0 || game->actor.room != mouse->room || game->exit_progress == PR_EXIT_SHUT)
        return;
    if (++game->exit_progress != mouse->exit_count) return;
    game->actor = game->prince;
    introduce(game, PR_KIND_MOUSE, MOUSE_DOOR_X, mouse->row, PR_SEQ_MOUSE_RUNS);
    game->opponent_health.points = 1;
}

void pr_decide_as_mouse(pr_game *game)
{
    pr_figure *mouse = &game->actor;
    bool going_home = mouse->action == PR_ACTION_STAND;
    if (!going_home && mouse->x < game->level.mouse.turning_x)
        pr_play(game, PR_SEQ_MOUSE_TURNS_BACK);
    if (going_home && mouse->x >= MOUSE_DOOR_X) pr_remove_opponent(game, mouse);
}

/* The demo's prince finds the controls as the guard left them. */
void pr_decide_as_demo(pr_game *game)
{
    if (game->demo_guard_dead) {
        pr_clear_arrows_and_spend(game, PR_ACTION);
        pr_press_control(game, PR_FORWARD);
    } else if (game->actor.sword_drawn) {
        pr_release_controls(game);
        game->duel.skill = game->level.demo.prince_skill;
        pr_decide_with_sword(game);
        game->duel.skill = game->level.demo.guard_skill;
    } else {
        pr_follow_script(game);
    }
}

bool pr_held_by_opening_music(pr_game *game)
{
    if (!game->level.opening_music) game->opening_music = OPENING_MUSIC_OVER;
    if (game->opening_music == OPENING_MUSIC_OVER) return false;
    if (SOUND_IS_PLAYING(game)) return true;
    if (game->opening_music == OPENING_MUSIC_DUE) {
        pr_request_sound(game, PR_SOUND_TUNE_SUSPENSE);
        game->opening_music = OPENING_MUSIC_PLAYING;
    } else {
        game->opening_music = OPENING_MUSIC_OVER;
    }
    return true;
}
