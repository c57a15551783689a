#include "view/view.h"

bool view_open(squad_view *view, dio_gfx *gfx, dio_font *font, dio_error *err)
{
    *view = (squad_view){.art = art_create(err)};
    if (!view->art) return false;
    view->pen = (view_pen){gfx, font, view->art, art_upload(view->art, gfx, err)};
    dio_image_free(&view->art->atlas);
    dio_gfx_set_depth(gfx, false);
    return view->pen.atlas.id != 0;
}

void view_close(squad_view *view)
{
    scene_destroy(view->scene);
    art_destroy(view->art);
}

dio_vec2 view_point(const squad_view *view, dio_vec2 place, float height)
{
    dio_projection projection = dio_light_projection(view->scene->light);
    dio_vec2 point = dio_project(&projection, place, height);
    return (dio_vec2){floorf(point.x + 0.5F), floorf(point.y + 0.5F)};
}

static bool follow_game(squad_view *view, const squad_game *game, dio_error *err)
{
    if (!view->scene || view->attempt != game->attempt) {
        scene_destroy(view->scene);
        view->scene = scene_create(game->sim, view->art, view->pen.atlas, err);
        if (!view->scene) return false;
        view->attempt = game->attempt;
        view->radio = (radio_state){0};
        if (game->mission == MISSION_NONE) dio_light_set_seen(view->scene->light, NULL, true);
    }
    dio_light_look look = dio_light_get_look(view->scene->light);
    look.enabled = !game->layer_off;
    look.sight_discs = game->sight_discs;
    look.grain = game->profile.options[OPTION_GRAIN];
    look.kick = game->profile.options[OPTION_SHAKE];
    dio_light_set_look(view->scene->light, &look);

    float seconds =
        game_is_frozen(game) ? 0 : (float)(game->ticks - view->ticks) / TICKS_PER_SECOND;
    view->ticks = game->ticks;
    return scene_update(view->scene, game->controls.camera, (dio_vec2){SCREEN_WIDTH, SCREEN_HEIGHT},
                        seconds, err);
}

bool view_draw(squad_view *view, const squad_game *game, float fps, dio_error *err)
{
    bool changes_map = view->scene && view->attempt != game->attempt;
    if (!follow_game(view, game, err)) return false;
    /* The frame that builds a map has enough to do, and the briefing all but hides it. */
    if (changes_map && game->screen == SCREEN_BRIEFING && !game->help)
        return draw_screen(view, game, err);
    radio_listen(&view->radio, view->scene);
    bool playing = game->screen == SCREEN_PLAY && !game->help;
    scene_draw_ground(view->scene, view->pen.gfx);
    if (playing) draw_ground_marks(view, game);
    scene_draw_rest(view->scene, view->pen.gfx);
    if (playing) {
        (game->controls.plan_open ? draw_plan : draw_raised_marks)(view, game);
        draw_hud(view, game);
        draw_pointer(view, game);
    } else if (game->help) {
        draw_help(&view->pen, game);
    } else if (!draw_screen(view, game, err)) {
        return false;
    }
    if (game->debug) draw_debug(view, game, fps);
    return true;
}
