/* How opponents come and go. There is one at a time; rooms keep the rest. */
#include "rules/inside.h"

enum { FALLBACK_SKILL = 3, FOLLOWS_LEFT_X = 91, FOLLOWS_RIGHT_X = 165 };

void pr_remove_opponent(pr_game *game, pr_figure *opponent)
{
    opponent->facing = PR_ABSENT;
    opponent->death_count = 0;
    opponent->action = PR_ACTION_STAND;
    game->opponent_health.points = 0;
}

/* Unlike one who is removed, he does not count as dead. */
static void dismiss_opponent(pr_game *game)
{
    game->opponent.facing = PR_ABSENT;
    game->opponent_health.points = 0;
}

void pr_bring_in_guard(pr_game *game)
{
    const pr_stored_guard *stored = &game->map.guards[game->shown_room];
    pr_figure *guard = &game->actor; /* he inherits what is not set here from the prince */
    pr_duel *duel = &game->duel;
    bool skeleton = game->level.look == PR_LOOK_SKELETON;
    if (!stored->present) return;

    guard->kind = skeleton ? PR_KIND_SKELETON : PR_KIND_GUARD;
    guard->row = (int8_t)stored->row;
    guard->x = stored->x;
    guard->column = (int8_t)pr_column_at(stored->x);
    guard->facing = stored->facing;
    pr_stand_on_floor(game);
    game->guard_color = game->level.look == PR_LOOK_GUARD ? stored->color : 0;
    if (game->guard_color) game->guard_palette = game->guard_color;
    duel->skill = stored->skill > PR_MAX_SKILL ? FALLBACK_SKILL : stored->skill;
    if (stored->dead) {
        guard->sequence = stored->sequence;
        guard->step = stored->step;
    } else {
        guard->sword_drawn = skeleton;
        pr_select(guard, skeleton ? PR_SEQ_TOUCH_DOWN_ARMED : PR_SEQ_GUARD_IDLE);
    }
    pr_advance(game);

    if (pr_lies_dead(guard)) {
        guard->death_count = 0;
        game->opponent_health.points = 0;
    } else {
        guard->death_count = PR_ALIVE;
        pr_fill_health(&game->opponent_health,
                       game->level.guard_hit_points + pr_skills[duel->skill].extra_hit_points);
        duel->parried_ticks = duel->recovery_ticks = 0;
        duel->noise = false;
    }
    guard->speed_x = guard->speed_y = 0;
    guard->action = PR_ACTION_MOVE;
    game->opponent = *guard;
}

static void store_opponent(pr_game *game)
{
    const pr_figure *guard = &game->opponent;
    pr_stored_guard *stored = &game->map.guards[guard->room];
    stored->present = PR_BETWEEN(guard->row, 0, PR_ROWS - 1);
    stored->dead = !PR_IS_ALIVE(guard);
    stored->row = (uint8_t)guard->row;
    stored->x = guard->x;
    stored->facing = guard->facing;
    stored->skill = game->duel.skill;
    stored->color = game->guard_color;
    stored->sequence = guard->sequence;
    stored->step = guard->step;
    dismiss_opponent(game);
}

static bool is_near_side(const pr_figure *figure, uint8_t side)
{
    switch (side) {
    case PR_SIDE_LEFT: return figure->x < FOLLOWS_LEFT_X;
    case PR_SIDE_RIGHT: return figure->x >= FOLLOWS_RIGHT_X;
    case PR_SIDE_ABOVE: return figure->row < 0;
    default: return figure->row >= PR_ROWS;
    }
}

void pr_follow_or_stay(pr_game *game, uint8_t side)
{
    pr_figure *opponent = &game->opponent;
    pr_stored_guard *waiting = &game->map.guards[game->prince.room];
    if (!PR_IS_PRESENT(opponent)) return;
    if (PR_IS_ALIVE(opponent) && opponent->sword_drawn && game->prince.room != 0 &&
        (!waiting->present || waiting->dead) && is_near_side(opponent, side)) {
        game->map.guards[opponent->room].present = waiting->present = false;
        pr_cross_border(game, opponent, side);
    } else if (PR_IS_GUARD(opponent)) {
        store_opponent(game);
    }
}

void pr_check_opponent_dropped_out(pr_game *game)
{
    const pr_skeleton *skeleton = &game->level.skeleton;
    pr_figure *opponent = &game->opponent;
    if (!PR_IS_PRESENT(opponent) || opponent->y < BELOW_ROOM_Y) return;
    uint8_t below = game->map.neighbors[opponent->room][PR_SIDE_BELOW];
    if (opponent->kind == PR_KIND_SHADOW) {
        if (opponent->action == PR_ACTION_FREE_FALL) pr_remove_opponent(game, opponent);
    } else if (opponent->kind == PR_KIND_SKELETON && below != 0 &&
               below == skeleton->landing_room) {
        opponent->room = below;
        opponent->row = (int8_t)skeleton->landing_row;
        opponent->x = skeleton->landing_x;
        opponent->facing = skeleton->landing_facing;
        opponent->death_count = PR_ALIVE;
        store_opponent(game);
    } else {
        pr_on_opponent_death(game);
        game->map.guards[game->shown_room].present = false;
        dismiss_opponent(game);
    }
}
