/* A room as a small stage: a back wall, floors in perspective, and the rock cut away in front.
 * Everything is in pixels of the rules' screen. A tile is as wide as figures find it, so column 0
 * begins half a tile in from the left. */
#ifndef PRINCE_SALT_ROOM_H
#define PRINCE_SALT_ROOM_H

#include "salt/letters.h"
#include "salt/masonry.h"
#include "salt/vistas.h"
#include "view/view.h"

/* From the line that figures stand on: the back of the floor, its front, and its underside. */
enum { PR_FLOOR_BACK = -6, PR_FLOOR_FRONT = 3, PR_FLOOR_UNDER = 10 };

/* Made once, and owned by the view. */
typedef struct pr_materials {
    dio_texture masonry[PR_MASONRY_COUNT], vistas[PR_VISTA_COUNT];
    pr_letters letters;
} pr_materials;

typedef struct pr_room {
    const pr_materials *materials;
    const pr_moment *moment;
    const pr_game *game;
    pr_pen pen; /* lit */
    float seconds;
    bool palace;
    bool hero_casts_shadow;
    dio_color stone, rock;
} pr_room;

typedef struct pr_cell {
    pr_place place;
    int column, row, type, modifier;
    float x, y; /* its left edge, and the line that figures stand on */
} pr_cell;

/* It may lie in another room. */
pr_cell pr_tile_cell(const pr_room *room, int column, int row);
/* Where an x at the front of the stage lies at its back. */
float pr_far_x(float x);

/* room.c. The pen has no lighting yet. */
void pr_draw_salt_room(const pr_materials *materials, const pr_moment *moment, const pr_pen *pen,
                       bool hero_casts_shadow);

/* architecture.c, from back to front. */
void pr_draw_back_wall(const pr_room *room);
void pr_draw_openings(const pr_room *room, const pr_cell *cell);
void pr_draw_side(const pr_room *room, const pr_cell *cell);
void pr_draw_floor(const pr_room *room, const pr_cell *cell);
/* A cracked slab whose middle is at a point. */
void pr_draw_loose_slab(const pr_room *room, dio_vec2 at, float tilt);
void pr_draw_rock(const pr_room *room, const pr_cell *cell);
void pr_draw_crystals(const pr_pen *pen, dio_vec2 at, float size, int seed);

/* props.c and machines.c: what stands on a tile, behind the figures and then in front of them. */
void pr_draw_prop(const pr_room *room, const pr_cell *cell);
void pr_draw_machine(const pr_room *room, const pr_cell *cell);
void pr_draw_machine_front(const pr_room *room, const pr_cell *cell);
void pr_draw_door(const pr_room *room, const pr_cell *cell);
void pr_draw_torch(const pr_pen *pen, dio_vec2 flame, float seconds, int seed);
dio_vec2 pr_flame_of(const pr_cell *cell);
dio_color pr_potion_color(int kind);

/* cast.c */
void pr_draw_cast_shadows(const pr_room *room);
void pr_draw_cast(const pr_room *room);
/* The pr_character that the game's opponent is, unless it is the mouse. */
int pr_opponent_character(const pr_game *game);

#endif
