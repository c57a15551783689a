/* The steps of a bake, and their sharing among threads. */
#include "baker/baker.h"

#include "baker/atlas.h"
#include "baker/cage.h"
#include "baker/inbetweens.h"
#include "baker/match.h"
#include "baker/order.h"
#include "baker/swaps.h"
#include "baker/windows.h"
#include "baker/write.h"
#include "base/pool.h"

#include <diorama/file.h>

#include <stdatomic.h>
#include <stdlib.h>

/* Sides of a sketch, in its own pixels. One over the first is halved while that loses no more than
 * a picture of USUAL_WIDTH would; one over the second is halved in any case. */
enum { ROOMY_SIDE = 100, LARGEST_SIDE = 512, USUAL_WIDTH = 512 };

/* The shares of the progress at which the matching begins and ends. */
#define MATCHING_FROM 0.05F
#define MATCHING_TO 0.9F

/* The work on one series. Each job writes only what belongs to its own view. */
typedef struct workshop {
    const bake_turnaround *turnaround;
    const bake_series *series;
    bake_sketch *sketches;
    atomic_bool out_of_memory;
} workshop;

static void match_job(void *context, int index, int worker)
{
    (void)worker;
    workshop *self = context;
    int view = index / 2;
    bake_axis axis = index % 2;
    if (!self->sketches[view].flows[axis][1]) return;
    bake_drawing *first = self->series->in_view[view];
    bake_sketch *pair[2] = {&self->sketches[view],
                            &self->sketches[bake_step(self->turnaround, view, axis, 1)]};
    first->mismatch[axis] = bake_match(self->turnaround, first, axis, pair);
    if (first->mismatch[axis] < 0) self->out_of_memory = true;
}

static void cage_job(void *context, int view, int worker)
{
    (void)worker;
    workshop *self = context;
    bake_drawing *drawing = self->series->in_view[view];
    if (!drawing) return;
    bake_tracker tracker;
    bake_start_tracker(&tracker, self->turnaround, self->series, self->sketches, view);
    if (!bake_make_cage(&tracker, &drawing->cage)) self->out_of_memory = true;
}

static int choose_spacing(const bake_turnaround *turnaround, const bake_series *series)
{
    int side = 0, spacing = 1;
    for (int view = 0; view < turnaround->view_count; view++) {
        const bake_drawing *drawing = series->in_view[view];
        if (drawing)
            side =
                DIO_MAX(side, DIO_MAX(drawing->cutout.image.width, drawing->cutout.image.height));
    }
    float canvas = fmaxf(turnaround->size.x, turnaround->size.y);
    while (side > LARGEST_SIDE * spacing ||
           (side > ROOMY_SIDE * spacing && canvas >= (float)(2 * spacing * USUAL_WIDTH)))
        spacing *= 2;
    return spacing;
}

static bool bake_one_series(const bake_turnaround *turnaround, const bake_series *series,
                            dio_pool *pool)
{
    bake_heap heap = {0};
    workshop work = {turnaround, series, BAKE_TAKE(&heap, turnaround->view_count, bake_sketch),
                     false};
    int spacing = choose_spacing(turnaround, series);
    for (int view = 0; view < turnaround->view_count && !heap.failed; view++) {
        if (!series->in_view[view]) continue;
        bake_sketch *sketch = &work.sketches[view];
        *sketch = bake_make_sketch(&heap, &series->in_view[view]->cutout, spacing);
        for (int i = 0; i < 4; i++) {
            int next = bake_step(turnaround, view, i / 2, i % 2 ? 1 : -1);
            if (next != R2D_NONE && series->in_view[next])
                sketch->flows[i / 2][i % 2] =
                    BAKE_TAKE(&heap, sketch->picture.width * sketch->picture.height, dio_vec2);
        }
    }
    if (!heap.failed) dio_pool_run(pool, match_job, &work, 2 * turnaround->view_count);
    if (!heap.failed && !work.out_of_memory)
        dio_pool_run(pool, cage_job, &work, turnaround->view_count);
    return bake_release(&heap) && !work.out_of_memory;
}

static bool show_progress(const bake_desc *desc, float done, const char *step, dio_error *err)
{
    return !desc->progress || desc->progress(desc->context, done, step) ||
           dio_fail(err, NULL, 0, "the bake was stopped");
}

/* About how long a series takes. */
static float effort_of(const bake_turnaround *self, const bake_series *series)
{
    float effort = 0;
    for (int view = 0; view < self->view_count; view++) {
        const bake_drawing *drawing = series->in_view[view];
        if (drawing) effort += (float)(drawing->cutout.image.width + drawing->cutout.image.height);
    }
    return effort;
}

/* Gives every drawing its cage and every view its depths, as the progress goes from one share to
 * another. */
static bool bake_motion(bake_turnaround *self, float from, float to, dio_error *err)
{
    float total = 0, done = 0;
    for (size_t i = 0; i < self->series.count; i++)
        total += effort_of(self, &self->series.items[i]);
    bake_set_windows(self);
    dio_pool *pool = dio_pool_create(self->desc->threads, err);
    bool going = pool != NULL;
    for (size_t i = 0; going && i < self->series.count; i++) {
        const bake_series *series = &self->series.items[i];
        going = show_progress(self->desc, from + (to - from) * done / total,
                              self->parts.items[series->part].name.text, err) &&
                (bake_one_series(self, series, pool) || dio_fail(err, NULL, 0, "out of memory"));
        done += effort_of(self, series);
    }
    dio_pool_destroy(pool);
    return going && ((bake_order_parts(self) && bake_time_swaps(self)) ||
                     dio_fail(err, NULL, 0, "out of memory"));
}

static bool bake_all_views(bake_turnaround *self, dio_error *err)
{
    int rows = self->views.pitch_count, turns = 0;
    for (int row = 0; row < rows; row++) turns += !bake_row_is_whole(self, row);
    float done = MATCHING_FROM, each = (MATCHING_TO - MATCHING_FROM) / (float)(turns + 3 * rows);
    for (int row = 0; row < rows; row++) {
        if (bake_row_is_whole(self, row)) continue;
        bake_turnaround turn;
        dio_fail(err, NULL, 0, "out of memory");
        bool filled = bake_take_row(self, row, &turn) &&
                      bake_motion(&turn, done, done + each, err) &&
                      bake_draw_inbetweens(self, row, &turn);
        bake_row_free(&turn);
        if (!filled) return false;
        done += each;
    }
    return bake_motion(self, done, MATCHING_TO, err);
}

static bool write_result(bake_turnaround *self, bake_result *result, dio_error *err)
{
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

bool bake(const bake_desc *desc, bake_result *result, dio_error *err)
{
    *result = (bake_result){0};
    dio_layered art;
    bool folder = dio_path_kind_of(desc->path) == DIO_PATH_FOLDER;
    if (!show_progress(desc, 0, "reading", err) ||
        !(folder ? dio_layer_folder_load : dio_openraster_load)(desc->path, &art, err))
        return false;
    dio_error why;
    bake_turnaround turnaround = {.desc = desc};
    bool done = bake_read_turnaround(&turnaround, &art, &why) &&
                bake_all_views(&turnaround, &why) &&
                show_progress(desc, MATCHING_TO, "writing", &why) &&
                write_result(&turnaround, result, &why);
    bake_turnaround_free(&turnaround);
    dio_layered_free(&art);
    if (done && check_result(result, &why) && show_progress(desc, 1, "done", &why)) return true;
    bake_result_free(result);
    return dio_fail(err, desc->path, 0, "%s", why.message);
}

void bake_result_free(bake_result *result)
{
    free(result->bytes);
    free(result->report);
    *result = (bake_result){0};
}
