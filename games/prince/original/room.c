#include "original/room.h"

#include "original/riddle.h"

enum { FIRST_SCENERY = 201, FIRST_WALL = 361, BUTTON_UP_HOLD = 1 };

void pr_put(const pr_cell *cell, int number, int right, int down, int manner)
{
    const pr_painter *painter = cell->painter;
    int album = number < FIRST_SCENERY ? PR_ALBUM_THINGS
                : number < FIRST_WALL  ? PR_ALBUM_SCENERY + painter->palace
                                       : PR_ALBUM_WALLS + painter->palace;
    pr_paint(painter->canvas, pr_image_of(painter->canvas->art, album, number), cell->x + right,
             cell->y + down, manner);
}

static pr_seen_tile tile_at(const pr_map *map, int room, int column, int row, uint8_t substitute)
{
    if (!room) return (pr_seen_tile){substitute, 0};
    pr_place place = PR_AT(room, column, row);
    pr_seen_tile tile = {PR_TYPE_AT(map, place), map->modifiers[place]};
    if (map->links[tile.modifier].hold <= BUTTON_UP_HOLD) return tile;
    if (tile.type == PR_TILE_OPENING_BUTTON) return (pr_seen_tile){PR_TILE_FLOOR, 0};
    if (tile.type == PR_TILE_CLOSING_BUTTON) tile.type = PR_TILE_JAMMED_BUTTON;
    return tile;
}

static int neighbor(const pr_map *map, int room, int side)
{
    return room ? map->neighbors[room][side] : 0;
}

pr_cell pr_cell_at(pr_painter *painter, int column, int row)
{
    const pr_map *map = &painter->game->map;
    int shown = painter->game->shown_room;
    pr_cell cell = {.painter = painter,
                    .room = row < 0 ? neighbor(map, shown, PR_SIDE_ABOVE) : shown,
                    .column = column,
                    .row = row < 0 ? PR_ROWS - 1 : row,
                    .ceiling = row < 0,
                    .x = PR_CELL_WIDTH * column,
                    .y = PR_TILE_HEIGHT * row + 65};
    bool lowest = cell.row == PR_ROWS - 1;
    int below = neighbor(map, cell.room, PR_SIDE_BELOW), next_row = (cell.row + 1) % PR_ROWS;
    cell.own = tile_at(map, cell.room, column, cell.row, PR_TILE_FLOOR);
    if (column > 0) {
        cell.left = tile_at(map, cell.room, column - 1, cell.row, PR_TILE_FLOOR);
        cell.diagonal =
            tile_at(map, lowest ? below : cell.room, column - 1, next_row, PR_TILE_EMPTY);
    } else {
        int left = neighbor(map, cell.room, PR_SIDE_LEFT);
        int below_left =
            below ? neighbor(map, below, PR_SIDE_LEFT) : neighbor(map, left, PR_SIDE_BELOW);
        cell.left = tile_at(map, left, PR_COLUMNS - 1, cell.row, PR_TILE_WALL);
        cell.diagonal =
            tile_at(map, lowest ? below_left : left, PR_COLUMNS - 1, next_row, PR_TILE_WALL);
    }
    return cell;
}

static void paint_layer(pr_painter *painter, void (*paint)(const pr_cell *cell))
{
    for (int row = PR_ROWS - 1; row >= -1; row--)
        for (int column = 0; column < PR_COLUMNS; column++) {
            pr_cell cell = pr_cell_at(painter, column, row);
            paint(&cell);
        }
}

static void paint_letters(pr_painter *painter, const pr_moment *moment)
{
    const pr_game *game = painter->game;
    const pr_riddle *riddle = &game->level.riddle;
    const char *given = moment->texts->letters;
    for (int slot = 0; (*given || moment->deal) && slot < riddle->potion_count; slot++) {
        pr_place place = riddle->potions[slot];
        if (PR_ROOM_OF(place) != game->shown_room || game->riddle_potions_taken >> slot & 1)
            continue;
        pr_cell cell = pr_cell_at(painter, PR_COLUMN_OF(place), PR_ROW_OF(place));
        pr_write_line(painter->canvas,
                      *given ? given + slot : &pr_question_of(moment->deal, slot)->letter, 1,
                      cell.x + 24, cell.y - 34, pr_basic_colors[PR_WHITE]);
    }
}

void pr_paint_room(pr_canvas *canvas, const pr_moment *moment)
{
    pr_painter painter = {.canvas = canvas,
                          .game = moment->game,
                          .palace = moment->game->level.scenery == PR_SCENERY_PALACE,
                          .doorway_right = PR_SCREEN_WIDTH};
    pr_clear_canvas(canvas, DIO_BLACK);
    canvas->clip = PR_WHOLE_SCENE;
    pr_choose_bricks(&painter);
    paint_layer(&painter, pr_paint_back);
    paint_letters(&painter, moment);
    pr_paint_middle(&painter);
    paint_layer(&painter, pr_paint_front);
}
