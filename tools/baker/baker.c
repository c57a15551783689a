/* The steps of a bake, and the sharing of its frames among threads. */
#include "baker/baker.h"

#include "baker/atlas.h"
#include "baker/doubts.h"
#include "baker/moments.h"
#include "baker/motion.h"
#include "baker/slabs.h"
#include "baker/source/source.h"
#include "baker/write.h"

#include <diorama/file.h>

#include <jansson.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* The shares of the progress at which the matching begins and ends. */
#define MATCHING_FROM 0.05F
#define MATCHING_TO 0.9F

static bool show_progress(const bake_desc *desc, float done, const char *step, dio_error *err)
{
    return !desc->progress || desc->progress(desc->context, done, step) ||
           dio_fail(err, NULL, 0, "the bake was stopped");
}

/* The work on all frames after the first, a frame to a job. */
typedef struct frame_jobs {
    bake_character *character;
    atomic_int done;
    atomic_bool failed;
    dio_error why; /* written by the job that set `failed` */
} frame_jobs;

static float share_after(const bake_character *character, int frames)
{
    return MATCHING_FROM +
           (MATCHING_TO - MATCHING_FROM) * (float)frames / (float)character->frames.count;
}

static void frame_job(void *context, int index, int worker)
{
    frame_jobs *self = context;
    bake_character *character = self->character;
    bake_turnaround *frame = &character->frames.items[index + 1];
    if (self->failed) return;
    /* Only worker 0 is on the caller's thread, so the others may call nothing of the caller's. */
    bake_desc quiet = *character->desc;
    quiet.warn = NULL, quiet.progress = NULL;
    frame->desc = &quiet;
    dio_error why;
    bool moved = (worker != 0 || show_progress(character->desc, share_after(character, self->done),
                                               frame->name, &why)) &&
                 bake_find_motion(frame, NULL, 0, 0, &why);
    frame->desc = character->desc;
    self->done++;
    if (!moved && !atomic_exchange(&self->failed, true)) self->why = why;
}

/* The first frame finds the camera for all. */
static bool move_frames(bake_character *self, dio_pool *pool, dio_error *err)
{
    bake_turnaround *frames = self->frames.items;
    int count = (int)self->frames.count;
    bool has_room = count * frames->view_count * (BAKE_MOST_SLABS + 1) <= R2D_MAX_PATCHES &&
                    bake_atlas_fits(frames, sqrtf((float)(count * BAKE_MOST_SLABS)));
    for (int i = 0; i < count; i++) frames[i].has_room = has_room;
    if (!bake_find_motion(frames, pool, MATCHING_FROM, share_after(self, 1), err)) return false;
    for (int i = 1; i < count; i++)
        frames[i].camera = frames->camera, frames[i].middle = frames->middle;
    if (count <= dio_pool_threads(pool)) {
        for (int i = 1; i < count; i++)
            if (!bake_find_motion(&frames[i], pool, share_after(self, i), share_after(self, i + 1),
                                  err))
                return false;
        return true;
    }
    frame_jobs jobs = {.character = self, .done = 1};
    dio_pool_run(pool, frame_job, &jobs, count - 1);
    return !jobs.failed || dio_fail(err, NULL, 0, "%s", jobs.why.message);
}

static bool draw_moments(bake_character *self, dio_pool *pool, dio_error *err)
{
    for (size_t i = 0; i < self->intervals.count; i++) {
        if (!show_progress(self->desc, MATCHING_FROM * (float)i / (float)self->intervals.count,
                           "in-betweens", err))
            return false;
        if (!bake_draw_moments(self, &self->intervals.items[i], pool))
            return dio_fail(err, NULL, 0, "out of memory");
    }
    return true;
}

static bool move_character(bake_character *self, dio_error *err)
{
    if (self->desc->only_frame) bake_keep_frame(self, self->desc->only_frame - 1);
    dio_pool *pool = dio_pool_create(self->desc->threads, err);
    bool moved = pool && draw_moments(self, pool, err) && move_frames(self, pool, err);
    dio_pool_destroy(pool);
    return moved;
}

static bool write_result(bake_character *self, bake_result *result, dio_error *err)
{
    bake_warn_of_pins(self);
    if (bake_pack_atlas(self)) result->report = bake_write_report(self);
    if (!result->report) return dio_fail(err, NULL, 0, "out of memory");
    result->bytes = bake_write_file(self, result->report, &result->size, err);
    return result->bytes != NULL;
}

/* No file is handed out that the runtime would refuse, as it does one that is too large. */
static bool check_result(const bake_result *result, dio_error *err)
{
    dio_real2d *character =
        dio_real2d_decode(result->bytes, result->size, "the baked character", err);
    dio_real2d_destroy(character);
    return character ||
           dio_fail(err, NULL, 0, "%s; try a smaller --size, or fewer views", err->message);
}

/* Whether a message is about a file, something inside it, or its pins. */
static bool names_file(const char *message, const char *path)
{
    size_t length = strlen(path);
    return (!strncmp(message, path, length) && strchr(":/.", message[length])) ||
           strstr(message, dio_path_format(": %s: ", path).text);
}

bool bake(const bake_desc *desc, bake_result *result, dio_error *err)
{
    *result = (bake_result){0};
    dio_error why;
    bake_character character = {0};
    bool done =
        show_progress(desc, 0, "reading", &why) && bake_read_character(&character, desc, &why) &&
        bake_check_rig(&character, &why) && move_character(&character, &why) &&
        show_progress(desc, MATCHING_TO, "writing", &why) && write_result(&character, result, &why);
    bake_character_free(&character);
    if (done && check_result(result, &why) && show_progress(desc, 1, "done", &why)) return true;
    bake_result_free(result);
    bool named = names_file(why.message, desc->path);
    const json_t *others = json_object_get(desc->recipe, "source");
    for (size_t i = 0; i < json_array_size(others); i++)
        named = named || (json_is_string(json_array_get(others, i)) &&
                          names_file(why.message, json_string_value(json_array_get(others, i))));
    return dio_fail(err, named ? NULL : desc->path, 0, "%s", why.message);
}

void bake_result_free(bake_result *result)
{
    free(result->bytes);
    free(result->report);
    *result = (bake_result){0};
}
