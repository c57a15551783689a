#include "app/window.h"

#include "app/desktop.h"
#include "app/letterbox.h"
#include "app/pads.h"
#include "gfx/gpu/present.h"
#include "gfx/inside.h"

#include <SDL3/SDL.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SUBSYSTEMS (SDL_INIT_VIDEO | SDL_INIT_GAMEPAD)
#define DESKTOP_SHARE 0.85F /* that a new window grows to at most */

struct dio_window {
    SDL_Window *handle;
    dio_size opened; /* its size when it was made */
    dio_gfx *gfx;
    bool on_gpu;
    dio_pads pads;
    uint64_t frame_start, frame_due; /* nanoseconds */
};

/* Window coordinates per logical unit. Pixel art starts as large as is comfortable. */
static float first_zoom(dio_size logical, dio_scaling scaling)
{
    SDL_DisplayID display = SDL_GetPrimaryDisplay();
    SDL_Rect desktop;
    if (!SDL_GetDisplayUsableBounds(display, &desktop)) return 1;
    float room = fminf((float)desktop.w / logical.width, (float)desktop.h / logical.height);
    float wanted = scaling == DIO_SCALING_PIXEL ? floorf(room * DESKTOP_SHARE)
                                                : SDL_GetDisplayContentScale(display);
    return fminf(fmaxf(wanted, 1), room);
}

static dio_size first_size(dio_size logical, dio_scaling scaling)
{
    float zoom = first_zoom(logical, scaling);
    return (dio_size){DIO_MAX((int)lroundf(logical.width * zoom), 1),
                      DIO_MAX((int)lroundf(logical.height * zoom), 1)};
}

dio_window *dio_window_open(const char *title, dio_size logical, dio_scaling scaling,
                            dio_error *err)
{
    if (!SDL_InitSubSystem(SUBSYSTEMS)) {
        dio_fail(err, NULL, 0,
                 "there is no display to open a window on (%s); --headless needs none",
                 SDL_GetError());
        return NULL;
    }
    dio_size size = first_size(logical, scaling);
    dio_window *window = calloc(1, sizeof *window);
    if (window)
        window->handle = SDL_CreateWindow(title, size.width, size.height,
                                          SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY |
                                              SDL_WINDOW_HIDDEN);
    if (window && window->handle) {
        window->opened = size;
        return window;
    }

    dio_fail(err, NULL, 0, "cannot open a window: %s", window ? SDL_GetError() : "out of memory");
    free(window);
    SDL_QuitSubSystem(SUBSYSTEMS);
    return NULL;
}

bool dio_window_attach(dio_window *window, dio_gfx *gfx, dio_error *err)
{
    window->gfx = gfx;
    if (dio_gfx_get_info(gfx).backend == DIO_BACKEND_GPU) {
        window->on_gpu = dio_gpu_attach(dio_gfx_renderer(gfx), window->handle, true, err);
        if (!window->on_gpu) return false;
    } else if (!strcmp(SDL_GetCurrentVideoDriver(), "x11")) {
        /* X11 takes pixels as they are. SDL would send them through OpenGL, which on a machine
         * without a card is a second software renderer, slow and large. */
        SDL_SetHintWithPriority(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0", SDL_HINT_DEFAULT);
    }
    SDL_StartTextInput(window->handle);
    return true;
}

void dio_window_show(dio_window *window, dio_size logical, dio_scaling scaling)
{
    dio_size wanted = first_size(logical, scaling);
    if (window->opened.width != wanted.width || window->opened.height != wanted.height) {
        SDL_SetWindowSize(window->handle, wanted.width, wanted.height);
        SDL_SetWindowPosition(window->handle, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    }
    SDL_ShowWindow(window->handle);
    SDL_SyncWindow(window->handle);
}

void dio_window_close(dio_window *window)
{
    if (!window) return;
    if (window->on_gpu) dio_gpu_detach(dio_gfx_renderer(window->gfx), window->handle);
    dio_pads_close(&window->pads);
    SDL_DestroyWindow(window->handle);
    SDL_QuitSubSystem(SUBSYSTEMS);
    free(window);
}

dio_viewport dio_window_viewport(const dio_window *window, dio_scaling scaling, dio_size logical)
{
    dio_size pixels = logical;
    SDL_GetWindowSizeInPixels(window->handle, &pixels.width, &pixels.height);
    float display_scale = SDL_GetWindowDisplayScale(window->handle);
    return dio_viewport_fit(scaling, logical, pixels, display_scale > 0 ? display_scale : 1);
}

bool dio_window_poll(dio_window *window, const dio_viewport *view, dio_event_queue *queue)
{
    bool open = true;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_EVENT_QUIT) {
            open = false;
        } else if (dio_toggles_fullscreen(&event)) {
            if (!event.key.repeat)
                dio_window_set_fullscreen(window, !dio_window_fullscreen(window));
        } else {
            dio_desktop_handle(&event, view, SDL_GetWindowPixelDensity(window->handle), queue);
            dio_pads_handle(&window->pads, &event, queue);
        }
    }
    return open;
}

bool dio_window_present(dio_window *window, const dio_viewport *view, dio_error *err)
{
    dio_surface *screen = dio_gfx_screen(window->gfx);
    SDL_Rect area = {view->x, view->y, view->shown.width, view->shown.height};
    if (window->on_gpu)
        return dio_gpu_present(dio_gfx_renderer(window->gfx), window->handle, screen,
                               (dio_irect){area.x, area.y, area.x + area.w, area.y + area.h},
                               area.w < screen->width ? DIO_FILTER_LINEAR : DIO_FILTER_NEAREST,
                               err);

    bool first = !SDL_WindowHasSurface(window->handle);
    SDL_Surface *target = SDL_GetWindowSurface(window->handle);
    if (first) SDL_SetWindowSurfaceVSync(window->handle, 1); /* where the system has it */
    return (target && dio_letterbox(screen, target, area) &&
            SDL_UpdateWindowSurface(window->handle)) ||
           dio_fail(err, NULL, 0, "cannot show the frame: %s", SDL_GetError());
}

double dio_window_wait(dio_window *window)
{
    const SDL_DisplayMode *mode =
        SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window->handle));
    uint64_t period =
        (uint64_t)(1e9 / (mode && mode->refresh_rate >= 24 ? mode->refresh_rate : 60));
    uint64_t now = SDL_GetTicksNS(), last_start = window->frame_start;

    /* Where presenting waits for the display, frames run late by this clock and never sleep. */
    if (now < window->frame_due) SDL_DelayNS(window->frame_due - now);
    window->frame_due = last_start ? DIO_MAX(window->frame_due + period, now) : now + period;
    window->frame_start = SDL_GetTicksNS();
    return last_start ? (double)(window->frame_start - last_start) / 1e9 : 0;
}

bool dio_window_visible(const dio_window *window)
{
    return !(SDL_GetWindowFlags(window->handle) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED));
}

bool dio_window_fullscreen(const dio_window *window)
{
    return SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN;
}

void dio_window_set_fullscreen(dio_window *window, bool fullscreen)
{
    SDL_SetWindowFullscreen(window->handle, fullscreen);
}

void dio_window_set_title(dio_window *window, const char *title)
{
    SDL_SetWindowTitle(window->handle, title);
}
