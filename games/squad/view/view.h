/* The whole picture of a game: its scene, and the interface over it. */
#ifndef SQUAD_VIEW_VIEW_H
#define SQUAD_VIEW_VIEW_H

#include "view/lettering.h"
#include "view/scene.h"

/* What the squad last said. */
typedef struct radio_state {
    uint64_t event_cursor;
    const char *line;
    uint32_t tick; /* of the simulation, when it was said */
    bool urgent;
} radio_state;

typedef struct squad_view {
    view_pen pen;
    squad_art *art;
    squad_scene *scene; /* of the game's attempt below; NULL until the first draw */
    uint32_t attempt, ticks;
    radio_state radio;
} squad_view;

/* The font must outlive it. Call view_close after a failure too. */
bool view_open(squad_view *view, dio_gfx *gfx, dio_font *font, dio_error *err);
void view_close(squad_view *view);
/* Into the open frame. The game must keep an event log. fps is only for the debug overlay. */
bool view_draw(squad_view *view, const squad_game *game, float fps, dio_error *err);

/* Its parts: marks.c, plan.c, hud.c, radio.c, screens.c and debug.c. */
void draw_ground_marks(const squad_view *view, const squad_game *game);
void draw_raised_marks(const squad_view *view, const squad_game *game);
void draw_pointer(const squad_view *view, const squad_game *game);
/* Whether the squad knows where its goal is: the last enemies are heard only when few are left. */
bool goal_is_known(const squad_sim *sim);
void draw_plan(const squad_view *view, const squad_game *game);
void draw_hud(const squad_view *view, const squad_game *game);
void radio_listen(radio_state *radio, const squad_scene *scene);
bool draw_screen(const squad_view *view, const squad_game *game, dio_error *err);
void draw_help(const view_pen *pen, const squad_game *game);
void draw_debug(const squad_view *view, const squad_game *game, float fps);

/* Where a place on the map is in the picture, to a whole pixel. */
dio_vec2 view_point(const squad_view *view, dio_vec2 place, float height);

static inline dio_color health_ink(float share)
{
    return share > 0.6F ? INK_GREEN : share > 0.3F ? INK_AMBER : INK_RED;
}

#endif
