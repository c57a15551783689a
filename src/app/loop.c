#include "app/app.h"

#include "gfx/inside.h"

#include <diorama/system.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The game's clock is set, and a recording grows, only when it is this far from the real one. */
#define CLOCK_SLACK_MS 50
/* A clock that is ahead by less than this stands still, so as not to run backwards. */
#define CLOCK_PATIENCE_MS 1000

static bool ticks_remain(const dio_app *app)
{
    return !app->quitting && !(app->desc.options.replay && dio_replay_ended(&app->replay));
}

bool dio_app_running(const dio_app *app)
{
    int64_t limit = app->desc.options.frames;
    return ticks_remain(app) && (limit <= 0 || app->frames < (uint64_t)limit) && !dio_interrupted();
}

void dio_app_quit(dio_app *app)
{
    app->quitting = true;
}

int64_t dio_app_now_ms(const dio_app *app)
{
    return (int64_t)(app->origin_ms + (uint64_t)llround(app->seconds * 1000));
}

void dio_app_begin_frame(dio_app *app, double elapsed_seconds)
{
    app->ticks_before_frame = app->ticks;
    if (!app->window) return;
    if (!app->shown) {
        app->shown = true;
        dio_app_fit_window(app);
        dio_window_show(app->window);
    }
    dio_clock_advance(&app->clock, elapsed_seconds);
    dio_devices_poll(app);
    dio_size size = dio_app_viewport(app).logical;
    if (size.width != app->size.width || size.height != app->size.height)
        dio_app_inject(app, &(dio_event){DIO_EVENT_RESIZE, .x = size.width, .y = size.height});
}

bool dio_app_tick_due(dio_app *app)
{
    if (!ticks_remain(app)) return false;
    return app->window ? dio_clock_take_tick(&app->clock) : app->ticks == app->ticks_before_frame;
}

/* True if it had to set the clock. */
static bool follow_real_clock(dio_app *app, int64_t before_ms)
{
    int64_t now = dio_app_now_ms(app), real = dio_wall_clock_ms();
    if (!app->desc.real_clock || llabs(real - now) <= CLOCK_SLACK_MS) return false;
    if (real < before_ms && before_ms - real < CLOCK_PATIENCE_MS) real = before_ms;
    app->origin_ms += (uint64_t)(real - now);
    return true;
}

/* The size changes only here, between ticks, so that a replay changes it at the same tick. */
static void follow_resizes(dio_app *app)
{
    for (int i = 0; i < app->input.event_count; i++) {
        const dio_event *event = &app->input.events[i];
        if (event->kind == DIO_EVENT_RESIZE) dio_app_set_size(app, (int)event->x, (int)event->y);
    }
}

bool dio_app_begin_tick(dio_app *app, dio_error *err)
{
    const dio_options *options = &app->desc.options;
    int64_t before_ms = dio_app_now_ms(app);
    app->seconds += 1 / app->clock.tick_rate;
    dio_input_next_tick(&app->input);
    if (options->replay) {
        app->queue.count = 0;
        app->recorded = dio_replay_play_tick(&app->replay, &app->input);
        if (app->recorded.sets_clock) app->origin_ms = app->recorded.origin_ms;
    } else {
        dio_event_deliver(&app->queue, &app->input);
        const uint64_t *origin = follow_real_clock(app, before_ms) ? &app->origin_ms : NULL;
        if (options->record && !dio_replay_add_tick(&app->replay, &app->input, origin, err))
            return false;
    }
    follow_resizes(app);
    dio_app_begin_stage(app, DIO_STAGE_TICK);
    return true;
}

bool dio_app_end_tick(dio_app *app, dio_error *err)
{
    const dio_app_desc *desc = &app->desc;
    dio_app_end_stage(app, DIO_STAGE_TICK);
    app->ticks++;
    dio_app_follow_text_wish(app);
    if (!desc->hash || !(desc->options.record || app->recorded.hashed)) return true;
    uint64_t hash = desc->hash(desc->user);
    if (desc->options.record)
        dio_replay_add_hash(&app->replay, hash);
    else if (hash != app->recorded.hash && hash != DIO_NO_HASH)
        return dio_fail(err, desc->options.replay, 0,
                        "the replay diverges at tick %" PRIu64
                        ": the game's state hash is %016" PRIx64 ", not %016" PRIx64,
                        app->ticks, hash, app->recorded.hash);
    return true;
}

bool dio_app_draw_due(const dio_app *app)
{
    return app->desc.always_draw || app->desc.options.screenshot || app->profile ||
           app->desc.options.frame_times ||
           (app->window && dio_window_get_state(app->window).visible);
}

bool dio_app_begin_draw(dio_app *app, dio_error *err)
{
    dio_viewport view = dio_app_viewport(app);
    bool resized =
        view.frame.width != app->view.frame.width || view.frame.height != app->view.frame.height;
    if (resized && !dio_gfx_resize(app->gfx, view.frame.width, view.frame.height, err))
        return false;
    app->view = view;
    dio_app_begin_stage(app, DIO_STAGE_DRAW);
    dio_gfx_begin(app->gfx, &(dio_frame_desc){app->desc.clear, view.scale});
    app->drawing = true;
    return true;
}

bool dio_app_end_draw(dio_app *app, dio_error *err)
{
    app->drawing = false;
    dio_app_end_stage(app, DIO_STAGE_DRAW);
    dio_app_begin_stage(app, DIO_STAGE_RENDER);
    bool ended = dio_gfx_end(app->gfx, err);
    dio_app_end_stage(app, DIO_STAGE_RENDER);
    if (!ended) return false;
    if (!app->window || !app->shown || !dio_window_get_state(app->window).visible) return true;
    const dio_viewport *view = &app->view;
    dio_renderer *renderer = dio_gfx_renderer(app->gfx);
    return renderer->present(renderer, app->window, dio_gfx_screen(app->gfx),
                             (dio_area){view->x, view->y, view->shown.width, view->shown.height},
                             err);
}

void dio_app_end_frame(dio_app *app)
{
    if (app->desc.options.frame_times) dio_app_note_cost(app);
    app->frames++;
    memset(app->times[app->frames % DIO_TIMED_FRAMES], 0, sizeof app->times[0]);
}

static bool run_tick(dio_app *app, dio_error *err)
{
    const dio_app_desc *desc = &app->desc;
    return dio_app_begin_tick(app, err) &&
           (!desc->tick || desc->tick(app, &app->input, desc->user, err)) &&
           dio_app_end_tick(app, err);
}

static bool draw_frame(dio_app *app, dio_error *err)
{
    if (!dio_app_begin_draw(app, err)) return false;
    bool drawn = !app->desc.draw || app->desc.draw(app, app->gfx, app->desc.user, err);
    app->drawing = false;
    return drawn && dio_app_end_draw(app, err);
}

bool dio_app_advance(dio_app *app, double elapsed_seconds, dio_error *err)
{
    if (!dio_app_running(app)) return true;
    dio_app_begin_frame(app, elapsed_seconds);
    bool ran = true;
    while (ran && dio_app_tick_due(app)) ran = run_tick(app, err);
    ran = ran && (!dio_app_draw_due(app) || draw_frame(app, err));
    if (ran)
        dio_app_end_frame(app);
    else
        dio_app_quit(app);
    return ran;
}

static bool report_profile(dio_app *app, dio_error *err)
{
    char *table = dio_profile_table(app->profile, app->frames);
    if (table) fputs(table, stderr);
    free(table);
    return dio_profile_save(app->profile, app->desc.options.profile, err);
}

bool dio_app_finish(dio_app *app, bool ran, dio_error *err)
{
    const dio_app_desc *desc = &app->desc;
    const dio_options *options = &desc->options;
    /* A run that ended before its first frame still has a picture. It is written last, when all
     * that it must not replace has been read. */
    ran = ran && (!options->screenshot || app->frames || draw_frame(app, err)) &&
          (!desc->finish || desc->finish(app, desc->user, err)) &&
          (!options->screenshot || dio_app_screenshot(app, options->screenshot, err));
    dio_error *first = ran ? err : NULL;
    bool saved = !options->record || (dio_output_check(options->record, NULL, first) &&
                                      dio_replay_save(&app->replay, first));
    saved = report_profile(app, saved ? first : NULL) && saved;
    saved = dio_app_save_costs(app, saved ? first : NULL) && saved;
    /* A player may stop a game so, but a headless run that is cut short has not done its job. */
    return ran && saved &&
           (app->window || !dio_interrupted() || dio_fail(err, NULL, 0, "interrupted"));
}

/* Sleeps until the next frame is due. Returns the seconds since it last returned, 0 at first. */
static double wait_for_frame(dio_app *app)
{
    float rate = dio_window_get_state(app->window).refresh_rate;
    uint64_t period = (uint64_t)(1e9 / (rate >= 24 ? rate : 60));
    uint64_t now = dio_clock_ns(), last_start = app->frame_start_ns;

    /* Where presenting waits for the display, frames run late by this clock and never sleep. */
    if (now < app->frame_due_ns) dio_sleep_ns(app->frame_due_ns - now);
    app->frame_due_ns = last_start ? DIO_MAX(app->frame_due_ns + period, now) : now + period;
    app->frame_start_ns = dio_clock_ns();
    return last_start ? (double)(app->frame_start_ns - last_start) / 1e9 : 0;
}

bool dio_app_step(dio_app *app, dio_error *err)
{
    return dio_app_advance(app, app->window && dio_app_running(app) ? wait_for_frame(app) : 0, err);
}

bool dio_app_run(dio_app *app, dio_error *err)
{
    bool ran = true;
    while (ran && dio_app_running(app)) ran = dio_app_step(app, err);
    return dio_app_finish(app, ran, err);
}
