/* An app's state. app.c makes it and answers for it; loop.c runs it, and window.c passes the
 * game's wishes to its window. */
#ifndef DIO_APP_APP_H
#define DIO_APP_APP_H

#include "app/clock.h"
#include "app/devices.h"
#include "app/replay.h"

#define DIO_TIMED_FRAMES 128

typedef enum dio_app_stage {
    DIO_STAGE_TICK,
    DIO_STAGE_DRAW,
    DIO_STAGE_RENDER,
    DIO_STAGE_COUNT
} dio_app_stage;

typedef struct dio_frame_cost {
    float processor_ms, peak_megabytes;
} dio_frame_cost;

struct dio_app {
    dio_app_desc desc;  /* its scaling and clear colour are kept current */
    dio_window *window; /* NULL when headless */
    dio_gfx *gfx;
    dio_font *font;

    dio_size size;
    dio_viewport view; /* of the last frame */
    dio_clock clock;
    uint64_t ticks, frames, ticks_before_frame;
    double seconds;     /* of the ticks begun so far */
    uint64_t origin_ms; /* what dio_app_now_ms adds those to */
    uint64_t frame_start_ns, frame_due_ns;
    dio_size fitted; /* the size that the window was last given */
    bool shown;
    bool quitting;
    bool drawing; /* inside the draw callback */

    dio_event_queue queue;
    dio_input input;
    dio_replay replay;          /* being recorded or played, as the options say */
    dio_recorded_tick recorded; /* of the running tick, in a replay */

    dio_devices devices;
    dio_actions *actions;
    dio_cursor cursor; /* DIO_CURSOR_COUNT for a picture */
    bool game_decides_closing;
    bool wants_text, takes_text; /* since the last tick ended, and as the window was told */
    dio_rect caret;
    dio_area shown_caret;

    float times[DIO_TIMED_FRAMES][DIO_STAGE_COUNT]; /* milliseconds, by the frame's number */
    uint64_t stage_start_ns;
    DIO_ARRAY(dio_frame_cost) costs; /* of every frame, with --frame-times */
    double cost_seconds;             /* the thread's time when the last of those ended */
    dio_profile *profile;            /* NULL without --profile */
};

/* How a frame drawn now would be laid out. */
dio_viewport dio_app_viewport(const dio_app *app);

/* times.c */
void dio_app_begin_stage(dio_app *app, dio_app_stage stage);
void dio_app_end_stage(dio_app *app, dio_app_stage stage);
/* For --frame-times: at the end of each frame, and of the run. */
void dio_app_note_cost(dio_app *app);
bool dio_app_save_costs(const dio_app *app, dio_error *err);

/* window.c */
bool dio_app_open_window(dio_app *app, dio_error *err);
/* Gives the hidden window the size that suits what the game has asked for by now. */
void dio_app_fit_window(dio_app *app);
/* Turns text input on or off, by whether dio_app_want_text was called since the last time. */
void dio_app_follow_text_wish(dio_app *app);

#endif
