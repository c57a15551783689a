#include "shell/still.h"

#include <inttypes.h>

typedef struct still {
    pr_playback playback;
    pr_screen screen;
} still;

static bool play_to(pr_playback *playback, int64_t row, dio_error *err)
{
    while ((int64_t)playback->row != row && !pr_playback_ended(playback))
        if (!pr_play_row(playback, err)) return false;
    return row < 0 || (int64_t)playback->row == row ||
           dio_fail(err, playback->trace->path, 0, "there is no tick %" PRId64 ": it ends with %zu",
                    row, playback->row);
}

static bool draw(dio_app *app, dio_gfx *gfx, void *user, dio_error *err)
{
    (void)app;
    still *shot = user;
    pr_moment moment = {.game = &shot->playback.game,
                        .sixtieths = 5 * (uint32_t)shot->playback.row};
    return pr_draw_level(&shot->screen, gfx, moment, NULL, err);
}

bool pr_save_still(const pr_shell_desc *desc, const pr_trace *trace, int64_t row, dio_error *err)
{
    pr_settings settings = pr_default_settings;
    for (int i = 0; i < PR_SWITCH_COUNT; i++) settings.switches[i] |= desc->switched[i];
    still shot = {.screen = {.view = desc->view, .set = desc->set, .settings = &settings}};
    dio_vec2 size = pr_screen_size(&shot.screen);
    dio_app_desc app_desc = {.width = (int)size.x,
                             .height = (int)size.y,
                             .options = desc->options,
                             .user = &shot,
                             .draw = draw};
    app_desc.options.headless = true;
    app_desc.options.frames = 1;

    bool played = pr_start_playback(&shot.playback, trace, desc->set, err) &&
                  play_to(&shot.playback, row, err);
    dio_app *app = played ? dio_app_create(&app_desc, err) : NULL;
    dio_mixer *mixer = app ? dio_mixer_create(&(dio_mixer_desc){.offline = true}, err) : NULL;
    if (app) dio_gfx_set_depth(dio_app_gfx(app), false);
    bool saved = mixer && desc->view->start(desc->view, dio_app_gfx(app), mixer, err) &&
                 dio_app_run(app, err);
    desc->view->destroy(desc->view);
    pr_free_screen(&shot.screen);
    dio_mixer_destroy(mixer);
    dio_app_destroy(app);
    return saved;
}
