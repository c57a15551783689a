#include "rules/inside.h"

enum { OTHER_ROOM_GAP = 999, NARROWING = 4 };

int pr_x_ahead(const pr_figure *figure, int distance)
{
    return PR_FACES_LEFT(figure) ? figure->x - distance : figure->x + distance;
}

int pr_foot_x(const pr_figure *figure, const pr_frame *frame)
{
    return pr_x_ahead(figure, frame->forward - frame->foot);
}

void pr_select(pr_figure *figure, uint8_t sequence)
{
    figure->sequence = sequence;
    figure->step = 0;
}

void pr_body_of(const pr_figure *figure, const pr_frame *frame, uint8_t look, pr_body *body)
{
    const pr_size *size = pr_image_size(frame, look);
    bool left = PR_FACES_LEFT(figure), odd = (frame->flags & PR_FRAME_IS_ODD) != 0;
    int front = pr_x_ahead(figure, frame->forward);
    int length = (size->width + 1) / 2;
    int inset = frame->flags & PR_FRAME_IS_NARROW ? NARROWING : 0;
    /* A picture's half unit is rounded towards the screen's left edge. */
    if (front < PR_SCREEN_LEFT && left == odd) front++;
    body->left = left ? front : front - length;
    body->right = body->left + length;
    body->contact_left = body->left + inset;
    body->contact_right = body->right - inset;
    body->height = size->height;
}

void pr_move(pr_game *game, int forward)
{
    game->actor.x = (uint8_t)pr_x_ahead(&game->actor, forward);
}

void pr_stand_on_floor(pr_game *game)
{
    game->actor.y = pr_floor_y(game->actor.row);
}

void pr_refresh(pr_game *game)
{
    game->frame = *pr_frame_of(&game->actor);
    game->actor.column = (int8_t)pr_column_at(pr_foot_x(&game->actor, &game->frame));
}

void pr_measure(pr_game *game)
{
    game->frame = *pr_frame_of(&game->actor);
    pr_body_of(&game->actor, &game->frame, game->level.look, &game->body);
}

int pr_leeway_at(const pr_game *game, int x)
{
    int offset = pr_offset_in_column(x);
    return PR_FACES_LEFT(&game->actor) ? offset : PR_TILE_WIDTH - 1 - offset;
}

int pr_leeway(const pr_game *game)
{
    return pr_leeway_at(game, pr_foot_x(&game->actor, &game->frame));
}

int pr_gap(const pr_game *game)
{
    const pr_figure *actor = &game->actor, *other = &game->other;
    if (actor->room != other->room) return OTHER_ROOM_GAP;
    int gap = PR_FACES_LEFT(actor) ? actor->x - other->x : other->x - actor->x;
    return gap >= 0 && actor->facing != other->facing ? gap + PR_TILE_WIDTH - 1 : gap;
}

pr_place pr_place_near(const pr_game *game, int ahead, int below)
{
    const pr_figure *actor = &game->actor;
    int column = PR_FACES_LEFT(actor) ? actor->column - ahead : actor->column + ahead;
    return pr_locate(&game->map, actor->room, column, actor->row + below);
}

uint8_t pr_type_near(const pr_game *game, int ahead, int below)
{
    return TYPE_AT(game, pr_place_near(game, ahead, below));
}

bool pr_lies_dead(const pr_figure *figure)
{
    return figure->frame == PR_FRAME_IMPALED || figure->frame == PR_FRAME_CHOMPED ||
           figure->frame == PR_FRAME_DEAD;
}

bool pr_is_hanging(const pr_figure *figure)
{
    return figure->action == PR_ACTION_HANG || figure->action == PR_ACTION_HANG_STILL;
}

bool pr_has_left_by_stairs(const pr_figure *figure)
{
    return figure->frame == PR_FRAME_NONE || PR_FRAME_IN(figure->frame, PR_FRAMES_STAIRS);
}
