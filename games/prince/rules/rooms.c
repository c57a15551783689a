/* Going from one room to the next. */
#include "rules/inside.h"

void pr_cross_border(const pr_game *game, pr_figure *figure, uint8_t side)
{
    figure->room = game->map.neighbors[figure->room][side];
    if (side == PR_SIDE_LEFT || side == PR_SIDE_RIGHT) {
        figure->x += side == PR_SIDE_LEFT ? PR_ROOM_WIDTH : -PR_ROOM_WIDTH;
    } else {
        figure->y += side == PR_SIDE_ABOVE ? PR_ROOM_HEIGHT : -PR_ROOM_HEIGHT;
        figure->row = pr_row_at(figure->y);
    }
}

/* Rising, climbing, turning and most of fencing keep the camera where it is. */
static bool keeps_room(const pr_figure *figure)
{
    return figure->action == PR_ACTION_TURN || PR_FRAME_IN(figure->frame, PR_FRAMES_RISE) ||
           PR_BETWEEN(figure->frame, 135, PR_FRAME_RIPOSTE) ||
           PR_BETWEEN(figure->frame, PR_FRAME_GUARD_IDLE, PR_FRAME_WIND_UP);
}

static uint8_t side_left_by(const pr_game *game)
{
    const pr_figure *actor = &game->actor;
    const pr_body *body = &game->body;
    bool in_control = !PR_BETWEEN(actor->action, PR_ACTION_START_FALL, PR_ACTION_RECOVER);
    if (in_control && !PR_BETWEEN(actor->y, 10, 240)) return PR_SIDE_ABOVE;
    if (actor->y >= BELOW_ROOM_Y) return PR_SIDE_BELOW;
    if (keeps_room(actor)) return PR_SIDE_NONE;
    if (PR_FACES_LEFT(actor)) {
        if (body->left <= PR_SCREEN_LEFT - 4) return PR_SIDE_LEFT;
        return body->left >= PR_SCREEN_LEFT + PR_ROOM_WIDTH ? PR_SIDE_RIGHT : PR_SIDE_NONE;
    }
    if (body->right < PR_SCREEN_LEFT) return PR_SIDE_LEFT;
    if (body->right < PR_SCREEN_LEFT + PR_ROOM_WIDTH + 3) return PR_SIDE_NONE;
    pr_place last = pr_locate(&game->map, actor->room, PR_COLUMNS - 1, actor->row);
    return pr_is_tapestry(TYPE_AT(game, last)) ? PR_SIDE_NONE : PR_SIDE_RIGHT;
}

void pr_check_leaving_room(pr_game *game)
{
    pr_figure *actor = &game->actor;
    if (game->room_hold_ticks) {
        game->room_hold_ticks--;
        return;
    }
    *actor = game->prince;
    pr_measure(game);
    uint8_t side = side_left_by(game);
    if (side == PR_SIDE_NONE) return;
    pr_on_leaving_room(game, side);
    if (side == PR_SIDE_BELOW && actor->room != 0 && actor->room == game->level.falling_exit_room) {
        game->fell_out = true;
        return;
    }
    pr_cross_border(game, actor, side);
    game->prince = *actor;
    pr_follow_or_stay(game, side);
}

pr_outcome pr_show_room(pr_game *game)
{
    uint8_t room = game->prince.room;
    if (room == 0 || room == game->shown_room) return PR_PLAYING;
    game->shown_room = room;
    game->output.new_room = true;
    if (room == game->level.princess_room) return PR_WON;
    game->actor = game->prince;
    pr_start_decorations(game);
    pr_wake_chompers(game);
    pr_drop_ceiling(game);
    game->duel.truce = false;
    if (!pr_bring_in_shadow(game)) pr_bring_in_guard(game);
    return PR_PLAYING;
}
