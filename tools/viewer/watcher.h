/* Loads or bakes a character on a thread of its own, and again whenever its source changes. */
#ifndef VIEWER_WATCHER_H
#define VIEWER_WATCHER_H

#include <diorama/real2d.h>

typedef struct watcher watcher;

typedef struct watcher_news {
    bool busy;
    float done;    /* of the bake, from 0 to 1 */
    char step[64]; /* what it is working on */
    /* Of the last attempt that ran to its end: */
    int attempts;    /* so far */
    dio_error error; /* "" if it succeeded */
    int warning_count;
    char first_warning[512];
} watcher_news;

/* A folder or a name that ends in .ora is baked, and anything else is loaded. The path must outlive
 * the watcher. threads is as in bake_desc, but 0 leaves one core for the window. */
watcher *watcher_start(const char *path, bool mirror, int threads, dio_error *err);
/* Stops a bake that is running. */
void watcher_stop(watcher *self);

/* Never waits for a bake. Returns a character once, when it is new; the caller then owns it. */
dio_real2d *watcher_poll(watcher *self, watcher_news *news);

#endif
