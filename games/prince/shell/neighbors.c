#include "shell/neighbors.h"

#include <diorama/math.h>

enum { FLAMES = 9, WALL_BETWEEN_WALLS = 3, SIXTIETHS_A_TICK = 5 };
enum { REACH = 3 * PR_TILE_WIDTH }; /* of a figure with its sword, from its x */

/* Any room but the shown one can stand in for the wall, since nothing else is drawn from it. */
static uint8_t wall_up(pr_game *aside)
{
    uint8_t room = aside->shown_room % PR_MAX_ROOM + 1;
    for (int index = 0; index < PR_ROOM_TILES; index++) {
        aside->map.tiles[PR_PLACE(room, index)] = PR_TILE_WALL;
        aside->map.modifiers[PR_PLACE(room, index)] = WALL_BETWEEN_WALLS;
    }
    for (int side = 0; side < PR_SIDE_NONE; side++) aside->map.neighbors[room][side] = room;
    aside->map.guards[room].present = false;
    aside->piece_count = 0;
    if (aside->opponent.room == room) aside->opponent.facing = PR_ABSENT;
    return room;
}

static void stir_tiles(pr_game *aside, uint32_t tick)
{
    for (int index = 0; index < PR_ROOM_TILES; index++) {
        pr_place place = PR_PLACE(aside->shown_room, index);
        uint8_t type = PR_TYPE_AT(&aside->map, place), *modifier = &aside->map.modifiers[place];
        uint32_t beat = tick + dio_noise(place, 0, 0) % 64;
        if (type == PR_TILE_TORCH || type == PR_TILE_TORCH_WITH_RUBBLE) *modifier = beat % FLAMES;
        if (type == PR_TILE_POTION)
            *modifier += 1 + beat % (PR_POTION_PHASES - 1) - *modifier % PR_POTION_PHASES;
    }
}

static void bring_over(pr_figure *figure, uint8_t from, uint8_t to, int side)
{
    int rooms = side == PR_SIDE_LEFT ? 1 : -1, x = figure->x + rooms * PR_ROOM_WIDTH;
    if (figure->room != from ||
        !PR_BETWEEN(x, PR_SCREEN_LEFT - REACH, PR_SCREEN_LEFT + PR_ROOM_WIDTH + REACH))
        return;
    figure->room = to;
    figure->x = (uint8_t)x;
    figure->column = (int8_t)(figure->column + rooms * PR_COLUMNS);
}

static void post_guard(pr_game *aside)
{
    const pr_stored_guard *stored = &aside->map.guards[aside->shown_room];
    if (!stored->present) return;
    bool skeleton = aside->level.look == PR_LOOK_SKELETON;
    pr_figure guard = {.kind = skeleton ? PR_KIND_SKELETON : PR_KIND_GUARD,
                       .room = aside->shown_room,
                       .x = stored->x,
                       .y = pr_floor_y(stored->row),
                       .row = (int8_t)stored->row,
                       .facing = stored->facing,
                       .sequence = skeleton ? PR_SEQ_TOUCH_DOWN_ARMED : PR_SEQ_GUARD_IDLE,
                       .sword_drawn = skeleton,
                       .death_count = stored->dead ? 1 : PR_ALIVE};
    if (stored->dead) {
        guard.sequence = stored->sequence;
        guard.step = stored->step;
    }
    pr_animate(aside, &guard);
    guard.column = (int8_t)pr_column_at(pr_foot_x(&guard, pr_frame_of(&guard)));
    aside->opponent = guard;
    aside->opponent_health.change = 0;
    aside->guard_color = stored->color;
    if (stored->color) aside->guard_palette = stored->color;
}

void pr_look_aside(const pr_game *game, int side, uint32_t sixtieths, pr_game *aside)
{
    *aside = *game;
    uint8_t shown = game->shown_room, room = game->map.neighbors[shown][side];
    if (!room) room = wall_up(aside);
    /* Links need not be mutual, but the two pictures must meet. */
    aside->map.neighbors[room][side == PR_SIDE_LEFT ? PR_SIDE_RIGHT : PR_SIDE_LEFT] = shown;
    aside->shown_room = room;
    stir_tiles(aside, sixtieths / SIXTIETHS_A_TICK);
    bring_over(&aside->prince, shown, room, side);
    bring_over(&aside->opponent, shown, room, side);
    if (!PR_IS_PRESENT(&aside->opponent) || aside->opponent.room != room) post_guard(aside);
}
