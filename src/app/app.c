#include "app/app.h"

#include "gfx/inside.h"
#include "gfx/surface.h"

#include <diorama/math.h>
#include <diorama/system.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_SPEED 100

static bool read_start(const dio_app_desc *desc, dio_run_start *start, dio_error *err)
{
    dio_size size = {desc->options.width, desc->options.height};
    if (!size.width && !size.height) size = (dio_size){desc->width, desc->height};
    if (!size.width && !size.height) size = (dio_size){800, 600};
    *start = (dio_run_start){size, desc->tick_rate == 0 ? 60 : desc->tick_rate, desc->seed,
                             desc->content};

    if (!dio_size_valid(size))
        return dio_fail(err, NULL, 0, "width and height must be from 1 to %d, not %dx%d",
                        DIO_MAX_SIDE, size.width, size.height);
    if (!dio_tick_rate_valid(start->tick_rate))
        return dio_fail(err, NULL, 0, "tick_rate must be from %d to %d, not %g", DIO_MIN_TICK_RATE,
                        DIO_MAX_TICK_RATE, start->tick_rate);
    if (desc->options.record && desc->options.replay)
        return dio_fail(err, NULL, 0, "a run cannot both record and replay");
    return true;
}

/* A game that gives no hash of its own is known by its title. */
static uint64_t content_of(const dio_app_desc *desc)
{
    if (desc->content || !desc->title) return desc->content;
    return dio_hash(DIO_HASH_START, desc->title, strlen(desc->title));
}

/* Output is written when the run ends, which is too late to hear of a mistyped folder. */
static bool check_outputs(const dio_options *options, dio_error *err)
{
    if (options->screenshot && options->record && !strcmp(options->screenshot, options->record))
        return dio_fail(err, options->record, 0, "cannot be both the screenshot and the recording");
    return (!options->screenshot || dio_output_check(options->screenshot, ".png", err)) &&
           (!options->profile || dio_output_check(options->profile, ".json", err)) &&
           (!options->frame_times || dio_output_check(options->frame_times, ".tsv", err)) &&
           (!options->record || dio_output_check(options->record, NULL, err));
}

static bool start_run(dio_app *app, dio_error *err)
{
    const dio_options *options = &app->desc.options;
    dio_run_start start;
    if (!read_start(&app->desc, &start, err) || !check_outputs(options, err)) return false;
    start.content = content_of(&app->desc);
    if (options->profile && !(app->profile = dio_profile_create()))
        return dio_fail(err, NULL, 0, "out of memory for a profile");
    if (options->record && !dio_replay_begin(&app->replay, options->record, &start, err))
        return false;
    if (options->replay && !dio_replay_load(&app->replay, options->replay, &start, err))
        return false;
    bool unknown = app->replay.version == 1 && !start.content;
    if (!unknown && start.content != content_of(&app->desc))
        return dio_fail(err, options->replay, 0,
                        "was recorded with another game, or with other levels or rules");

    app->desc.seed = start.seed;
    app->size = start.size;
    app->clock = dio_clock_start(start.tick_rate);
    /* A recording of version 1 has no such fact, and its clock starts at its seed. */
    bool real = app->desc.real_clock && !options->replay;
    app->origin_ms = real ? (uint64_t)dio_wall_clock_ms() : start.seed;
    size_t size = sizeof app->origin_ms;
    const void *origin = dio_app_fact(app, "clock", &app->origin_ms, &size);
    if (size == sizeof app->origin_ms) memmove(&app->origin_ms, origin, size);
    return true;
}

static bool attach(dio_app *app, dio_error *err)
{
    dio_renderer *renderer = dio_gfx_renderer(app->gfx);
    return !app->window || !renderer->attach || renderer->attach(renderer, app->window, err);
}

static bool start_drawing(dio_app *app, dio_error *err)
{
    const dio_options *options = &app->desc.options;
    dio_backend backend = options->backend;
    if (!options->headless) {
        if (!dio_app_open_window(app, err)) return false;
    } else if (backend == DIO_BACKEND_AUTO) {
        backend = DIO_BACKEND_SOFT; /* the same picture on every machine */
    }

    app->view = dio_app_viewport(app);
    dio_gfx_desc desc = {app->view.frame.width, app->view.frame.height, backend, options->threads,
                         options->simd};
    app->gfx = dio_gfx_create(&desc, err);
    bool attached = app->gfx && attach(app, err);
    if (!attached && app->gfx && backend == DIO_BACKEND_AUTO) {
        /* A card may be unable to reach this window's display, as over a remote desktop. */
        dio_gfx_destroy(app->gfx);
        desc.backend = DIO_BACKEND_SOFT;
        app->gfx = dio_gfx_create(&desc, err);
        attached = app->gfx && attach(app, err);
    }
    app->font = attached ? dio_font_default(app->gfx, err) : NULL;
    return app->font;
}

dio_app *dio_app_create(const dio_app_desc *desc, dio_error *err)
{
    dio_app *app = calloc(1, sizeof *app);
    if (app) app->actions = dio_actions_create();
    if (!app || !app->actions) {
        free(app);
        dio_fail(err, NULL, 0, "out of memory");
        return NULL;
    }
    dio_interrupts_catch();
    app->desc = *desc;
    dio_app_set_clear(app, desc->clear);
    if (start_run(app, err) && start_drawing(app, err)) return app;
    dio_app_destroy(app);
    return NULL;
}

void dio_app_destroy(dio_app *app)
{
    if (!app) return;
    dio_font_destroy(app->font);
    if (app->gfx) dio_gfx_destroy(app->gfx);
    dio_window_close(app->window);
    dio_actions_destroy(app->actions);
    free(app->queue.items);
    free(app->costs.items);
    dio_replay_free(&app->replay);
    dio_profile_destroy(app->profile);
    free(app);
    dio_interrupts_release();
}

dio_viewport dio_app_viewport(const dio_app *app)
{
    if (!app->window) return dio_viewport_fit(DIO_SCALING_PIXEL, app->size, app->size, 1);
    /* A replay has the sizes that were recorded, whatever this window's is. */
    bool sized_by_replay = app->desc.scaling == DIO_SCALING_EXPAND && app->desc.options.replay;
    dio_window_state window = dio_window_get_state(app->window);
    return dio_viewport_fit(sized_by_replay ? DIO_SCALING_FIT : app->desc.scaling, app->size,
                            (dio_size){window.width, window.height},
                            window.scale > 0 ? window.scale : 1);
}

dio_gfx *dio_app_gfx(dio_app *app)
{
    return app->gfx;
}

dio_font *dio_app_font(dio_app *app)
{
    return app->font;
}

const dio_input *dio_app_input(const dio_app *app)
{
    return &app->input;
}

dio_actions *dio_app_actions(dio_app *app)
{
    return app->actions;
}

bool dio_app_inject(dio_app *app, const dio_event *event)
{
    if (event->kind == DIO_EVENT_CLOSE && !app->game_decides_closing) dio_app_quit(app);
    return dio_event_push(&app->queue, *event);
}

uint64_t dio_app_seed(const dio_app *app)
{
    return app->desc.seed;
}

bool dio_app_remember(dio_app *app, const void *bytes, size_t size, dio_error *err)
{
    return !app->desc.options.record || dio_replay_add_note(&app->replay, bytes, size, err);
}

const void *dio_app_recall(dio_app *app, size_t *size)
{
    return dio_replay_take_note(&app->replay, size);
}

const void *dio_app_fact(dio_app *app, const char *name, const void *bytes, size_t *size)
{
    const void *kept = dio_replay_find_fact(&app->replay, name, size);
    if (!kept && app->desc.options.record) dio_replay_add_fact(&app->replay, name, bytes, *size);
    return kept ? kept : bytes;
}

dio_app_info dio_app_get_info(const dio_app *app)
{
    const dio_window *window = app->window;
    return (dio_app_info){
        .width = app->size.width,
        .height = app->size.height,
        .tick_rate = app->clock.tick_rate,
        .ticks = app->ticks,
        .frames = app->frames,
        .fraction = window ? dio_clock_fraction(&app->clock) : 1,
        .fps = (float)(window ? 1 / app->clock.frame_time : app->clock.tick_rate),
        .draws = window || app->desc.always_draw || app->desc.options.screenshot || app->profile ||
                 app->desc.options.frame_times,
        .headless = !window,
        .replay_version = app->replay.version,
        .takes_text = app->takes_text,
        .quiet = app->desc.quiet,
        .replaying = app->desc.options.replay,
        .fullscreen = window && dio_window_get_state(window).fullscreen,
    };
}

void dio_app_set_tick_rate(dio_app *app, double ticks_per_second)
{
    app->clock.tick_rate = fmin(fmax(ticks_per_second, DIO_MIN_TICK_RATE), DIO_MAX_TICK_RATE);
}

void dio_app_set_speed(dio_app *app, double factor)
{
    app->clock.speed = fmin(fmax(factor, 1.0 / MAX_SPEED), MAX_SPEED);
}

void dio_app_set_size(dio_app *app, int width, int height)
{
    app->size = (dio_size){DIO_MIN(DIO_MAX(width, 1), DIO_MAX_SIDE),
                           DIO_MIN(DIO_MAX(height, 1), DIO_MAX_SIDE)};
}

void dio_app_set_scaling(dio_app *app, dio_scaling scaling)
{
    app->desc.scaling = scaling;
}

void dio_app_set_clear(dio_app *app, dio_color color)
{
    app->desc.clear = color | DIO_BLACK;
}

/* A window shows a pixel that is not opaque over black. */
static dio_color over_black(dio_color color)
{
    return dio_premultiply(color) | DIO_BLACK;
}

bool dio_app_screenshot(dio_app *app, const char *path, dio_error *err)
{
    dio_gfx_info info = dio_gfx_get_info(app->gfx);
    if (app->drawing || !info.frames)
        return dio_fail(err, path, 0, "there is no finished frame to save");
    if (!dio_output_check(path, ".png", err)) return false;

    size_t count = (size_t)info.width * info.height;
    dio_image image = {info.width, info.height, malloc(count * sizeof *image.pixels)};
    if (!image.pixels) return dio_fail(err, path, 0, "out of memory");
    bool read = dio_gfx_read(app->gfx, image.pixels, err);
    for (size_t i = 0; read && i < count; i++) image.pixels[i] = over_black(image.pixels[i]);
    bool saved = read && dio_image_save(path, &image, err);
    free(image.pixels);
    return saved;
}
