#include "app/app.h"

#include "gfx/surface.h"

#include <diorama/file.h>
#include <diorama/image.h>

#include <SDL3/SDL_stdinc.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_TITLE "Diorama"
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

/* Output is written when the run ends, which is too late to hear of a mistyped folder. */
static bool check_output(const char *path, dio_error *err)
{
    if (!path) return true;
    if (dio_path_kind_of(path) == DIO_PATH_FOLDER)
        return dio_fail(err, path, 0, "cannot write: it is a folder");
    const char *slash = strrchr(path, '/');
    char *folder = slash ? SDL_strndup(path, (size_t)(slash - path) + 1) : NULL;
    bool missing = folder && dio_path_kind_of(folder) != DIO_PATH_FOLDER;
    SDL_free(folder);
    return !missing || dio_fail(err, path, 0, "cannot write: its folder does not exist");
}

static bool start_run(dio_app *app, dio_error *err)
{
    const dio_options *options = &app->desc.options;
    dio_run_start start;
    if (!read_start(&app->desc, &start, err) || !check_output(options->screenshot, err) ||
        !check_output(options->record, err))
        return false;
    if (options->record && !dio_replay_begin(&app->replay, options->record, &start, err))
        return false;
    if (options->replay && !dio_replay_load(&app->replay, options->replay, &start, err))
        return false;
    if (start.content != app->desc.content)
        return dio_fail(err, options->replay, 0,
                        "was recorded with another game, or with other levels or rules");

    app->desc.seed = start.seed;
    app->size = start.size;
    app->clock = dio_clock_start(start.tick_rate);
    return true;
}

static bool start_drawing(dio_app *app, dio_error *err)
{
    const dio_options *options = &app->desc.options;
    dio_backend backend = options->backend;
    if (!options->headless) {
        const char *title = app->desc.title ? app->desc.title : DEFAULT_TITLE;
        app->window = dio_window_open(title, app->size, app->desc.scaling, err);
        if (!app->window) return false;
    } else if (backend == DIO_BACKEND_AUTO) {
        backend = DIO_BACKEND_SOFT; /* the same picture on every machine */
    }

    app->view = dio_app_viewport(app);
    dio_gfx_desc desc = {app->view.frame.width, app->view.frame.height, backend, options->threads,
                         options->simd};
    app->gfx = dio_gfx_create(&desc, err);
    app->font = app->gfx ? dio_font_default(app->gfx, err) : NULL;
    return app->font && (!app->window || dio_window_attach(app->window, app->gfx, err));
}

dio_app *dio_app_create(const dio_app_desc *desc, dio_error *err)
{
    dio_app *app = calloc(1, sizeof *app);
    if (!app) {
        dio_fail(err, NULL, 0, "out of memory");
        return NULL;
    }
    app->desc = *desc;
    dio_app_set_clear(app, desc->clear);
    if (start_run(app, err) && start_drawing(app, err)) return app;
    dio_app_destroy(app);
    return NULL;
}

void dio_app_destroy(dio_app *app)
{
    if (!app) return;
    dio_window_close(app->window);
    dio_font_destroy(app->font);
    if (app->gfx) dio_gfx_destroy(app->gfx);
    free(app->queue.items);
    free(app->replay.bytes.items);
    free(app->replay.notes.items);
    free(app);
}

dio_viewport dio_app_viewport(const dio_app *app)
{
    if (!app->window) return dio_viewport_fit(DIO_SCALING_PIXEL, app->size, app->size, 1);
    /* A replay has the sizes that were recorded, whatever this window's is. */
    bool sized_by_replay = app->desc.scaling == DIO_SCALING_EXPAND && app->desc.options.replay;
    return dio_window_viewport(app->window, sized_by_replay ? DIO_SCALING_FIT : app->desc.scaling,
                               app->size);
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

bool dio_app_inject(dio_app *app, const dio_event *event)
{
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
        .draws = window || app->desc.always_draw || app->desc.options.screenshot,
        .headless = !window,
        .replaying = app->desc.options.replay,
        .fullscreen = window && dio_window_fullscreen(window),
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
    app->size = (dio_size){SDL_clamp(width, 1, DIO_MAX_SIDE), SDL_clamp(height, 1, DIO_MAX_SIDE)};
}

void dio_app_set_scaling(dio_app *app, dio_scaling scaling)
{
    app->desc.scaling = scaling;
}

void dio_app_set_clear(dio_app *app, dio_color color)
{
    app->desc.clear = color | DIO_BLACK;
}

void dio_app_set_title(dio_app *app, const char *title)
{
    if (app->window) dio_window_set_title(app->window, title ? title : DEFAULT_TITLE);
}

void dio_app_set_fullscreen(dio_app *app, bool fullscreen)
{
    if (app->window) dio_window_set_fullscreen(app->window, fullscreen);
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

    size_t count = (size_t)info.width * info.height;
    dio_image image = {info.width, info.height, malloc(count * sizeof *image.pixels)};
    if (!image.pixels) return dio_fail(err, path, 0, "out of memory");
    bool read = dio_gfx_read(app->gfx, image.pixels, err);
    for (size_t i = 0; read && i < count; i++) image.pixels[i] = over_black(image.pixels[i]);
    bool saved = read && dio_image_save(path, &image, err);
    free(image.pixels);
    return saved;
}
