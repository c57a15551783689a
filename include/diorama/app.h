/* app: a window or a headless run, with a fixed tick, input, and record and replay. */
#ifndef DIORAMA_APP_H
#define DIORAMA_APP_H

#include <diorama/input.h>
#include <diorama/options.h>
#include <diorama/text.h>

/* Use it from the main thread. A process has one app with a window, or any number without. */
typedef struct dio_app dio_app;

/* How the logical size, which a game draws in and reads the mouse in, meets the window. */
typedef enum dio_scaling {
    DIO_SCALING_FIT,    /* it is kept, and drawn at the display's resolution between black bars */
    DIO_SCALING_PIXEL,  /* a unit is a pixel, enlarged by a whole number (or shrunk to fit) */
    DIO_SCALING_EXPAND, /* it follows the window, a unit being one of the desktop's points */
} dio_scaling;

typedef struct dio_app_desc {
    const char *title;
    int width, height; /* the logical size, unless options has one; 0 means 800 x 600 */
    dio_scaling scaling;
    double tick_rate; /* ticks a second, from 1 to 1000; 0 means 60 */
    dio_color clear;  /* what each frame starts as; zero is black */
    dio_options options;
    bool always_draw; /* otherwise a headless run with no screenshot never calls draw */

    uint64_t seed;    /* see dio_app_seed */
    uint64_t content; /* a hash of the game's name, levels or rules: a replay must have the same */

    /* Any may be NULL. One that returns false fills err, and ends the run with that error. */
    void *user;
    bool (*tick)(dio_app *app, const dio_input *input, void *user, dio_error *err);
    /* Called with the frame open. */
    bool (*draw)(dio_app *app, dio_gfx *gfx, void *user, dio_error *err);
    /* A hash of the game's state, taken after each tick of a recording and checked in a replay. */
    uint64_t (*hash)(void *user);
} dio_app_desc;

/* Opens the window, unless headless, and calls nothing back yet. desc is copied, but not the
 * strings of its options. Returns NULL and fills err on failure. */
dio_app *dio_app_create(const dio_app_desc *desc, dio_error *err);
void dio_app_destroy(dio_app *app);

/* Runs frames until the game quits, the window is closed, --frames have passed or the replay ends.
 * Then it writes the screenshot and the recording; the recording after a failure too. */
bool dio_app_run(dio_app *app, dio_error *err);
/* Runs one frame, for a program with a loop of its own: the ticks that are due, which is exactly
 * one when headless, and then draw. Once dio_app_running is false, call dio_app_run to finish. */
bool dio_app_step(dio_app *app, dio_error *err);
bool dio_app_running(const dio_app *app);
/* Ends the run when this frame has been drawn. No further tick runs. */
void dio_app_quit(dio_app *app);

/* The app owns these two. The font is the built-in one. */
dio_gfx *dio_app_gfx(dio_app *app);
dio_font *dio_app_font(dio_app *app);

/* The input of the running tick, or else of the last one. */
const dio_input *dio_app_input(const dio_app *app);
/* Queues an event for the next tick, as if a device had sent it. False if it is out of range.
 * While a replay runs, only the recorded events reach the game. */
bool dio_app_inject(dio_app *app, const dio_event *event);

/* What to seed the game's random numbers with: the replay's seed, or else the one in desc. */
uint64_t dio_app_seed(const dio_app *app);

/* What a game reads from outside, such as a saved game, may have changed by the time of a replay.
 * So note it with the first call, which does nothing unless the run is being recorded; and while
 * replaying, take it from the second. That gives the notes in order, and then NULL. */
bool dio_app_remember(dio_app *app, const void *bytes, size_t size, dio_error *err);
const void *dio_app_recall(dio_app *app, size_t *size);

/* A tick that is to replay exactly uses only the first group. */
typedef struct dio_app_info {
    int width, height; /* the logical size */
    double tick_rate;
    uint64_t ticks; /* finished so far */

    uint64_t frames; /* finished so far */
    float fraction;  /* how far the clock is from the last tick to the next, 0...1; 1 if headless */
    float fps;       /* frames a second, smoothed; the tick rate if headless */
    bool draws;      /* whether draw is ever called */
    bool headless, replaying, fullscreen;
} dio_app_info;

dio_app_info dio_app_get_info(const dio_app *app);

/* A value out of range is brought into it. */
void dio_app_set_tick_rate(dio_app *app, double ticks_per_second);
/* Runs a window's clock up to 100 times faster, or slower; ticks are none the wiser. */
void dio_app_set_speed(dio_app *app, double factor);
/* The picture follows from the next draw, and so does the window if there has been no step yet.
 * Under DIO_SCALING_EXPAND a window soon overrules it. */
void dio_app_set_size(dio_app *app, int width, int height);
void dio_app_set_scaling(dio_app *app, dio_scaling scaling);
void dio_app_set_clear(dio_app *app, dio_color color);
/* These two do nothing when headless. The player toggles full screen with F11 or Alt+Enter. */
void dio_app_set_title(dio_app *app, const char *title);
void dio_app_set_fullscreen(dio_app *app, bool fullscreen);

/* Saves the last frame as an opaque PNG. Not from inside draw. */
bool dio_app_screenshot(dio_app *app, const char *path, dio_error *err);

#endif
