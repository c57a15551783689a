/* Painting a room: what its layers share. The view is slanted, so a tile reaches into the cell on
 * its right, and a tall one into the cell above that. */
#ifndef PRINCE_ORIGINAL_ROOM_H
#define PRINCE_ORIGINAL_ROOM_H

#include "original/canvas.h"

enum { PR_COURSES = 4 * PR_ROWS };

typedef struct pr_painter {
    pr_canvas *canvas;
    const pr_game *game;
    bool palace;
    int doorway_top, doorway_right;                   /* of the exit door painted last */
    uint8_t brick_colors[PR_COURSES][PR_COLUMNS + 1]; /* of the palace's walls */
} pr_painter;

typedef struct pr_seen_tile {
    uint8_t type, modifier;
} pr_seen_tile;

/* The patch of screen that belongs to a tile. The ceiling is row 2 of the room above. */
typedef struct pr_cell {
    pr_painter *painter;
    int room, column, row;
    bool ceiling;
    int x, y; /* its left column and bottom line */
    pr_seen_tile own, left, diagonal;
} pr_cell;

/* The scene, upright, on a black screen. */
void pr_paint_room(pr_canvas *canvas, const pr_moment *moment);
/* Row -1 is the ceiling. */
pr_cell pr_cell_at(pr_painter *painter, int column, int row);
/* Paints scenery, a wall's image or one of the things, from the cell's corner. 0 is no image. */
void pr_put(const pr_cell *cell, int number, int right, int down, int manner);

/* tiles.c */
void pr_paint_back(const pr_cell *cell);
void pr_paint_front(const pr_cell *cell);
void pr_paint_lying_sword(const pr_cell *cell);
/* These two hide someone who is behind a ledge. */
void pr_repaint_ledge(const pr_cell *cell);
void pr_repaint_climbed_ledge(const pr_cell *cell);

/* walls.c */
void pr_choose_bricks(pr_painter *painter);
void pr_paint_wall_base(const pr_cell *cell);
void pr_paint_bricks(const pr_cell *cell);
void pr_paint_wall_face(const pr_cell *cell);

/* sprites.c: figures and falling pieces, and the ledges between them. */
void pr_paint_middle(pr_painter *painter);
/* The opponent's images, in his present colours. */
pr_image pr_opponent_image(const pr_art *art, const pr_game *game, int number);
/* A figure outside a level. */
void pr_paint_actor(pr_canvas *canvas, const pr_figure *figure, pr_image image);

#endif
