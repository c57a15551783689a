#include "shell/still.h"

#include <inttypes.h>

enum { ROW_SIXTIETHS = 5 };

typedef struct still {
    pr_playback playback;
    pr_screen screen;
    uint32_t sixtieths;
    /* While it is playing: */
    const pr_trace *traces;
    size_t trace_count, begun;
    bool repeats;
    dio_mixer *mixer;
    dio_voice voice;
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
    pr_moment moment = {.game = &shot->playback.game, .sixtieths = shot->sixtieths};
    return pr_draw_level(&shot->screen, gfx, moment, NULL, err);
}

static bool tick(dio_app *app, const dio_input *input, void *user, dio_error *err)
{
    (void)input;
    still *shot = user;
    if (++shot->sixtieths % ROW_SIXTIETHS) return true;
    if (pr_playback_ended(&shot->playback)) {
        const pr_trace *next = &shot->traces[shot->begun++ % shot->trace_count];
        if (shot->begun > shot->trace_count && !shot->repeats) dio_app_quit(app);
        return pr_start_playback(&shot->playback, next, shot->screen.set, err);
    }
    if (!pr_play_row(&shot->playback, err)) return false;
    uint8_t sound = shot->playback.game.output.sound_started;
    if (sound == PR_SOUND_NONE) return true;
    dio_voice_stop(shot->mixer, shot->voice);
    shot->voice = shot->screen.view->play(shot->screen.view, sound);
    return true;
}

/* Runs a headless app on a playback, which has `begun` unless that failed. */
static bool show(const pr_shell_desc *desc, still *shot, bool begun, dio_error *err)
{
    pr_settings settings = pr_default_settings;
    for (int i = 0; i < PR_SWITCH_COUNT; i++) settings.switches[i] |= desc->switched[i];
    shot->screen = (pr_screen){.view = desc->view, .set = desc->set, .settings = &settings};
    dio_vec2 size = pr_screen_size(&shot->screen);
    dio_app_desc app_desc = {.width = (int)size.x,
                             .height = (int)size.y,
                             .options = desc->options,
                             .user = shot,
                             .tick = shot->traces ? tick : NULL,
                             .draw = draw};
    app_desc.options.headless = true;
    if (!shot->traces) app_desc.options.frames = 1;

    dio_app *app = begun ? dio_app_create(&app_desc, err) : NULL;
    shot->mixer = app ? dio_mixer_create(&(dio_mixer_desc){.offline = true}, err) : NULL;
    if (app) dio_gfx_set_depth(dio_app_gfx(app), false);
    bool shown = shot->mixer && desc->view->start(desc->view, dio_app_gfx(app), shot->mixer, err) &&
                 dio_app_run(app, err);
    if (shot->mixer) dio_voice_stop(shot->mixer, shot->voice);
    desc->view->destroy(desc->view);
    pr_free_screen(&shot->screen);
    shot->screen.settings = NULL;
    dio_mixer_destroy(shot->mixer);
    dio_app_destroy(app);
    return shown;
}

bool pr_save_still(const pr_shell_desc *desc, const pr_trace *trace, int64_t row, dio_error *err)
{
    still shot = {0};
    bool played = pr_start_playback(&shot.playback, trace, desc->set, err) &&
                  play_to(&shot.playback, row, err);
    shot.sixtieths = ROW_SIXTIETHS * (uint32_t)shot.playback.row;
    return show(desc, &shot, played, err);
}

bool pr_show_traces(const pr_shell_desc *desc, const pr_trace *traces, size_t count, dio_error *err)
{
    still shot = {
        .traces = traces, .trace_count = count, .begun = 1, .repeats = desc->options.frames > 0};
    return show(desc, &shot, pr_start_playback(&shot.playback, traces, desc->set, err), err);
}
