/* An app's state. app.c makes it and answers for it; loop.c runs it. */
#ifndef DIO_APP_APP_H
#define DIO_APP_APP_H

#include "app/clock.h"
#include "app/replay.h"
#include "app/window.h"

struct dio_app {
    dio_app_desc desc;  /* its scaling and clear colour are kept current */
    dio_window *window; /* NULL when headless */
    dio_gfx *gfx;
    dio_font *font;

    dio_size size;
    dio_viewport view; /* of the last frame */
    dio_clock clock;
    uint64_t ticks, frames;
    bool quitting;
    bool drawing; /* inside the draw callback */

    dio_event_queue queue;
    dio_input input;
    dio_replay replay; /* being recorded or played, as the options say */
};

/* How a frame drawn now would be laid out. */
dio_viewport dio_app_viewport(const dio_app *app);

#endif
