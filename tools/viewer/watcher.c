#include "viewer/watcher.h"

#include "baker/baker.h"

#include <diorama/file.h>
#include <diorama/math.h>

#include <SDL3/SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { PAUSE_MS = 150, FOLDER_LEVELS = 2 };

struct watcher {
    bake_desc desc;
    SDL_Thread *thread;
    SDL_AtomicInt stopping;

    /* The thread's own: */
    uint64_t stamp;  /* of the source that is being read, or was read last */
    bool unfinished; /* that reading was given up, because the source changed under it */
    watcher_news draft;

    SDL_Mutex *lock; /* of the rest */
    watcher_news news;
    dio_real2d *fresh;
};

/* Changes when the file does, or anything in the folder. */
static uint64_t stamp_of(const char *path, int levels)
{
    SDL_PathInfo info;
    struct stat status;
    if (!SDL_GetPathInfo(path, &info) || stat(path, &status) != 0) return 0;
    const uint64_t facts[] = {info.size, (uint64_t)info.modify_time, status.st_ino};
    uint64_t stamp = dio_hash(DIO_HASH_START, facts, sizeof facts);
    dio_listing listing;
    if (info.type != SDL_PATHTYPE_DIRECTORY || !levels || !dio_folder_list(path, &listing, NULL))
        return stamp;
    for (size_t i = 0; i < listing.count; i++) {
        char *inner;
        if (SDL_asprintf(&inner, "%s/%s", path, listing.names[i]) < 0) continue;
        uint64_t part = stamp_of(inner, levels - 1);
        stamp = dio_hash(stamp, &part, sizeof part);
        SDL_free(inner);
    }
    dio_listing_free(&listing);
    return stamp;
}

static bool still_wanted(watcher *self)
{
    return !SDL_GetAtomicInt(&self->stopping) &&
           stamp_of(self->desc.path, FOLDER_LEVELS) == self->stamp;
}

static bool note_progress(void *context, float done, const char *step)
{
    watcher *self = context;
    SDL_LockMutex(self->lock);
    self->news.busy = true;
    self->news.done = done;
    SDL_utf8strlcpy(self->news.step, step, sizeof self->news.step);
    SDL_UnlockMutex(self->lock);
    return still_wanted(self);
}

static void note_warning(void *context, const char *message)
{
    watcher_news *draft = &((watcher *)context)->draft;
    fprintf(stderr, "warning: %s\n", message);
    if (draft->warning_count++ == 0)
        SDL_utf8strlcpy(draft->first_warning, message, sizeof draft->first_warning);
}

static dio_real2d *read_source(watcher *self, dio_error *err)
{
    const char *path = self->desc.path, *suffix = strrchr(path, '.');
    if (dio_path_kind_of(path) != DIO_PATH_FOLDER &&
        (!suffix || SDL_strcasecmp(suffix, ".ora") != 0))
        return dio_real2d_load(path, err);
    bake_result result;
    if (!bake(&self->desc, &result, err)) return NULL;
    dio_real2d *character = dio_real2d_decode(result.bytes, result.size, path, err);
    bake_result_free(&result);
    return character;
}

static void attempt(watcher *self)
{
    self->draft = (watcher_news){.attempts = self->draft.attempts};
    dio_error err;
    dio_real2d *character = read_source(self, &err);
    /* A file that was caught half saved is no fault of the artist's. */
    self->unfinished = !character && !still_wanted(self);
    if (self->unfinished) return;
    if (!character) self->draft.error = err;
    self->draft.attempts++;
    SDL_LockMutex(self->lock);
    self->news = self->draft;
    if (character) {
        dio_real2d_destroy(self->fresh);
        self->fresh = character;
    }
    SDL_UnlockMutex(self->lock);
}

/* A painting program takes a while to save, so a change counts once the source lies still. */
static int watch(void *context)
{
    watcher *self = context;
    uint64_t before = self->stamp = stamp_of(self->desc.path, FOLDER_LEVELS);
    attempt(self);
    while (!SDL_GetAtomicInt(&self->stopping)) {
        SDL_Delay(PAUSE_MS);
        uint64_t now = stamp_of(self->desc.path, FOLDER_LEVELS);
        if (now == before && (now != self->stamp || self->unfinished)) {
            self->stamp = now;
            attempt(self);
        }
        before = now;
    }
    return 0;
}

watcher *watcher_start(const char *path, bool mirror, int threads, dio_error *err)
{
    watcher *self = malloc(sizeof *self);
    if (!self) {
        dio_fail(err, path, 0, "out of memory");
        return NULL;
    }
    *self = (watcher){
        .desc = {.path = path,
                 .mirror = mirror,
                 .threads = threads ? threads : SDL_max(SDL_GetNumLogicalCPUCores() - 1, 1),
                 .warn = note_warning,
                 .progress = note_progress,
                 .context = self},
        .lock = SDL_CreateMutex(),
        .news = {.busy = true, .step = "reading"},
    };
    if (self->lock) self->thread = SDL_CreateThread(watch, "watcher", self);
    if (self->thread) return self;
    dio_fail(err, path, 0, "cannot watch it: %s", SDL_GetError());
    watcher_stop(self);
    return NULL;
}

void watcher_stop(watcher *self)
{
    if (!self) return;
    SDL_SetAtomicInt(&self->stopping, 1);
    SDL_WaitThread(self->thread, NULL);
    SDL_DestroyMutex(self->lock);
    dio_real2d_destroy(self->fresh);
    free(self);
}

dio_real2d *watcher_poll(watcher *self, watcher_news *news)
{
    SDL_LockMutex(self->lock);
    *news = self->news;
    dio_real2d *fresh = self->fresh;
    self->fresh = NULL;
    SDL_UnlockMutex(self->lock);
    return fresh;
}
