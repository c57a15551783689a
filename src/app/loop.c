#include "app/app.h"

#include <SDL3/SDL.h>
#include <inttypes.h>

static bool ticks_remain(const dio_app *app)
{
    return !app->quitting && !(app->desc.options.replay && dio_replay_ended(&app->replay));
}

bool dio_app_running(const dio_app *app)
{
    int64_t limit = app->desc.options.frames;
    return ticks_remain(app) && (limit <= 0 || app->frames < (uint64_t)limit);
}

void dio_app_quit(dio_app *app)
{
    app->quitting = true;
}

/* The size changes only here, between ticks, so that a replay changes it at the same tick. */
static void follow_resizes(dio_app *app)
{
    for (int i = 0; i < app->input.event_count; i++) {
        const dio_event *event = &app->input.events[i];
        if (event->kind == DIO_EVENT_RESIZE) dio_app_set_size(app, (int)event->x, (int)event->y);
    }
}

static bool run_tick(dio_app *app, dio_error *err)
{
    const dio_app_desc *desc = &app->desc;
    uint64_t recorded = 0;
    bool has_recorded = false;
    dio_input_next_tick(&app->input);
    if (desc->options.replay) {
        app->queue.count = 0;
        has_recorded = dio_replay_play_tick(&app->replay, &app->input, &recorded);
    } else {
        dio_event_deliver(&app->queue, &app->input);
    }
    if (desc->options.record && !dio_replay_add_tick(&app->replay, &app->input, err)) return false;
    follow_resizes(app);

    if (desc->tick && !desc->tick(app, &app->input, desc->user, err)) return false;
    app->ticks++;

    if (!desc->hash || !(desc->options.record || has_recorded)) return true;
    uint64_t hash = desc->hash(desc->user);
    if (desc->options.record)
        dio_replay_add_hash(&app->replay, hash);
    else if (hash != recorded)
        return dio_fail(err, desc->options.replay, 0,
                        "the game parts from the recording at tick %" PRIu64
                        ": its state hash is %016" PRIx64 ", not %016" PRIx64,
                        app->ticks, hash, recorded);
    return true;
}

static bool draw_frame(dio_app *app, dio_error *err)
{
    dio_viewport view = dio_app_viewport(app);
    bool resized =
        view.frame.width != app->view.frame.width || view.frame.height != app->view.frame.height;
    if (resized && !dio_gfx_resize(app->gfx, view.frame.width, view.frame.height, err))
        return false;
    app->view = view;

    dio_gfx_begin(app->gfx, &(dio_frame_desc){app->desc.clear, view.scale});
    app->drawing = true;
    bool drawn = !app->desc.draw || app->desc.draw(app, app->gfx, app->desc.user, err);
    app->drawing = false;
    return drawn && dio_gfx_end(app->gfx, err);
}

static bool step_headless(dio_app *app, dio_error *err)
{
    /* Once sound has started SDL's events, Ctrl+C arrives as one of them. */
    if (SDL_WasInit(SDL_INIT_EVENTS)) {
        SDL_PumpEvents();
        if (SDL_HasEvent(SDL_EVENT_QUIT)) return dio_fail(err, NULL, 0, "interrupted");
    }
    return run_tick(app, err) && (!dio_app_get_info(app).draws || draw_frame(app, err));
}

static bool step_in_window(dio_app *app, dio_error *err)
{
    if (!app->frames) dio_window_show(app->window, app->size, app->desc.scaling);
    dio_clock_advance(&app->clock, dio_window_wait(app->window));
    if (!dio_window_poll(app->window, &app->view, &app->queue)) dio_app_quit(app);
    dio_size size = dio_app_viewport(app).logical;
    if (size.width != app->size.width || size.height != app->size.height)
        dio_app_inject(app, &(dio_event){DIO_EVENT_RESIZE, .x = size.width, .y = size.height});

    while (ticks_remain(app) && dio_clock_take_tick(&app->clock))
        if (!run_tick(app, err)) return false;

    bool visible = dio_window_visible(app->window);
    if (!visible && !app->desc.always_draw && !app->desc.options.screenshot) return true;
    return draw_frame(app, err) && (!visible || dio_window_present(app->window, &app->view, err));
}

bool dio_app_step(dio_app *app, dio_error *err)
{
    if (!dio_app_running(app)) return true;
    bool stepped = app->window ? step_in_window(app, err) : step_headless(app, err);
    if (stepped)
        app->frames++;
    else
        dio_app_quit(app);
    return stepped;
}

bool dio_app_run(dio_app *app, dio_error *err)
{
    const dio_options *options = &app->desc.options;
    bool ran = true;
    while (ran && dio_app_running(app)) ran = dio_app_step(app, err);

    /* A run that ended before its first frame still has a picture. */
    if (ran && options->screenshot)
        ran = (app->frames || draw_frame(app, err)) &&
              dio_app_screenshot(app, options->screenshot, err);
    bool saved = !options->record || dio_replay_save(&app->replay, ran ? err : NULL);
    return ran && saved;
}
