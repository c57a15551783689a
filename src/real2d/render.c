/* The renderer: checks frames, finds their targets, and shares the work among threads. */
#include "base/array.h"
#include "base/system.h"
#include "gfx/inside.h"
#include "real2d/bands.h"
#include "real2d/gpu.h"
#include "real2d/palette.h"
#include "real2d/tile.h"
#include "real2d/trace.h"

#include <diorama/math.h>
#include <diorama/system.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_IN_BATCH = 24,
    MOST_IN_GPU_BATCH = 256,
    BATCH_TRIANGLES = 1 << 18, /* each plan has room for all of its character's */
};

typedef struct worker {
    _Alignas(64) r2d_plan plans[MOST_IN_BATCH]; /* a cache line apart, as threads write to them */
    r2d_workspace space;
    bool failed;
    dio_error why;
} worker;

/* A frame for the CPU. */
typedef struct job {
    const dio_real2d_frame *frame;
    r2d_target target;
    double turn; /* the yaw, from 0 to 1, in the direction of drawing */
} job;

typedef struct gpu_job {
    const dio_real2d_frame *frame;
    dio_surface *surface;
} gpu_job;

struct dio_real2d_renderer {
    dio_gfx *gfx;
    r2d_gpu *gpu;   /* draws into textures, if gfx is on the GPU */
    dio_pool *pool; /* NULL for one thread; the renderer's own if there is no gfx */
    r2d_row_kernel *draw_row;
    DIO_ARRAY(job) jobs;
    DIO_ARRAY(gpu_job) gpu_jobs;
    const gpu_job *gpu_batch;
    const job *shared; /* the one whose rows the threads are sharing */
    size_t batch_size;
    bool backwards; /* every other crowd, so that it begins with the texels that were used last */
    int threads;
    worker *workers;
};

static bool start(dio_real2d_renderer *renderer, const dio_real2d_renderer_desc *desc,
                  dio_error *err)
{
    const char *setting = getenv("R2D_ROT_THREADS");
    bool alone = desc->threads == 1 || (setting && !strcmp(setting, "1"));
    dio_simd simd = desc->gfx ? dio_gfx_get_info(desc->gfx).simd : desc->simd;
    if (!dio_simd_resolve(&simd, err)) return false;
    renderer->draw_row = DIO_KERNEL_PICK(dio_r2d_draw_row, simd);
    renderer->gfx = desc->gfx;
    if (!alone) {
        renderer->pool = desc->gfx ? dio_gfx_pool(desc->gfx) : dio_pool_create(desc->threads, err);
        if (!renderer->pool && !desc->gfx) return false;
    }
    int threads = dio_pool_threads(renderer->pool);
    renderer->workers = dio_aligned_alloc(_Alignof(worker), (size_t)threads * sizeof(worker));
    if (!renderer->workers) return dio_fail(err, NULL, 0, "out of memory");
    for (; renderer->threads < threads; renderer->threads++)
        memset(&renderer->workers[renderer->threads], 0, sizeof(worker));
    if (!desc->gfx || !dio_gfx_renderer(desc->gfx)->open_compute) return true;
    renderer->gpu = dio_r2d_gpu_create(dio_gfx_renderer(desc->gfx), err);
    return renderer->gpu != NULL;
}

dio_real2d_renderer *dio_real2d_renderer_create(const dio_real2d_renderer_desc *desc,
                                                dio_error *err)
{
    dio_real2d_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) dio_fail(err, NULL, 0, "out of memory");
    if (!renderer || start(renderer, desc, err)) return renderer;
    dio_real2d_renderer_destroy(renderer);
    return NULL;
}

void dio_real2d_renderer_destroy(dio_real2d_renderer *renderer)
{
    if (!renderer) return;
    for (int i = 0; i < renderer->threads; i++) {
        for (int k = 0; k < MOST_IN_BATCH; k++) dio_r2d_plan_free(&renderer->workers[i].plans[k]);
        dio_r2d_workspace_free(&renderer->workers[i].space);
    }
    dio_r2d_gpu_destroy(renderer->gpu);
    if (!renderer->gfx) dio_pool_destroy(renderer->pool);
    dio_aligned_free(renderer->workers);
    free(renderer->jobs.items);
    free(renderer->gpu_jobs.items);
    free(renderer);
}

static int width_of(const dio_real2d_frame *frame)
{
    int own = frame->pose.pixel_art ? frame->character->pixel_art.width : 0;
    return frame->width ? frame->width : own ? own : frame->character->width;
}

static bool check_picture(const dio_real2d_frame *frame, dio_error *err)
{
    if (!frame->character) return dio_fail(err, NULL, 0, "the frame has no character");
    int width = width_of(frame);
    if (width < DIO_REAL2D_MIN_PICTURE_WIDTH || width > DIO_REAL2D_MAX_WIDTH)
        return dio_fail(err, NULL, 0, "the width is %d, and must be %d to %d", width,
                        DIO_REAL2D_MIN_PICTURE_WIDTH, DIO_REAL2D_MAX_WIDTH);
    return dio_real2d_check_pose(frame->character, &frame->pose, err);
}

static bool check_target(const dio_real2d_renderer *renderer, const dio_real2d_frame *frame,
                         dio_error *err)
{
    if (!frame->pixels == !frame->texture.id)
        return dio_fail(err, NULL, 0, "a frame needs either pixels or a texture");
    if (frame->pixels) return true;
    if (!renderer->gfx)
        return dio_fail(err, NULL, 0, "drawing into a texture needs a renderer with gfx");
    dio_vec2 size = dio_texture_size(renderer->gfx, frame->texture);
    int width = width_of(frame), height = dio_real2d_height(frame->character, width);
    if (size.x == 0) return dio_fail(err, NULL, 0, "the texture no longer exists");
    if (frame->shares_texture)
        return (frame->x >= 0 && frame->y >= 0 && frame->x <= (int)size.x - width &&
                frame->y <= (int)size.y - height) ||
               dio_fail(
                   err, NULL, 0,
                   "a picture of %d x %d at (%d, %d) is not inside the texture, which is %g x %g",
                   width, height, frame->x, frame->y, size.x, size.y);
    if (size.x == (float)width && size.y == (float)height) return true;
    return dio_fail(err, NULL, 0, "the texture is %g x %g, and the picture is %d x %d", size.x,
                    size.y, width, height);
}

static float milliseconds_since(uint64_t start_ns)
{
    return (float)(dio_clock_ns() - start_ns) * 1e-6F;
}

static bool plan_frame(r2d_plan *plan, const dio_real2d_frame *frame, int tile_shift,
                       dio_error *err)
{
    uint64_t start_ns = dio_clock_ns();
    plan->add_triangles = dio_r2d_add_triangles;
    plan->tile_shift = tile_shift;
    if (!dio_r2d_plan(plan, frame->character, &frame->pose, width_of(frame)))
        return dio_fail(err, NULL, 0, "out of memory");
    plan->report.evaluate_ms = milliseconds_since(start_ns);
    return true;
}

static r2d_band_set bands_of(const r2d_plan *plan)
{
    r2d_band_set bands = 0;
    for (const r2d_draw *draw = plan->draws; draw < plan->draws + plan->draw_count; draw++)
        bands |= r2d_bands_of(plan->model, draw->patch->rect[1], draw->patch->rect[3]);
    return bands;
}

/* Plans a frame for the CPU. If that succeeds, its texels stay until they are released. */
static bool plan_and_hold(r2d_plan *plan, const dio_real2d_frame *frame, dio_error *err)
{
    if (!plan_frame(plan, frame, R2D_TILE_SHIFT, err)) return false;
    plan->bands = bands_of(plan);
    if (dio_r2d_hold_bands(plan->model, plan->bands, err)) return true;
    dio_r2d_release_bands(plan->model, plan->bands);
    return false;
}

static void release(const r2d_plan *plan)
{
    dio_r2d_release_bands(plan->model, plan->bands);
}

/* Adds the time, and the work that the threads have counted, and brings the report up to date. */
static void report(const dio_real2d_frame *frame, r2d_plan *plan, worker *workers, int count,
                   uint64_t start_ns)
{
    for (r2d_workspace *space; count-- > 0; space->pixels_tested = space->samples = 0) {
        space = &workers[count].space;
        plan->report.pixels_tested += space->pixels_tested;
        plan->report.samples += space->samples;
    }
    plan->report.raster_ms += milliseconds_since(start_ns);
    if (frame->report) *frame->report = plan->report;
}

/* Room for more layers than a pose is likely to have, so that a steady frame allocates nothing. */
static bool reserve_space(worker *self, const r2d_plan *plan, dio_error *err)
{
    size_t layers = DIO_MAX((size_t)plan->layer_count,
                            DIO_MIN(plan->model->patches.count, 4 * plan->model->parts.count));
    return dio_r2d_workspace_reserve(&self->space, layers) ||
           dio_fail(err, NULL, 0, "out of memory");
}

/* Pixel art is drawn with straight alpha, which its palette has. */
static r2d_target target_of(const job *next)
{
    r2d_target target = next->target;
    target.premultiplied &= !next->frame->pose.pixel_art;
    return target;
}

static void finish(const job *done, const r2d_plan *plan)
{
    if (done->frame->pose.pixel_art)
        dio_r2d_snap_to_palette(&plan->model->pixel_art, &done->target, plan->width, plan->height);
}

/* Neighbouring jobs sample much the same texels. A batch of them is drawn a row of tiles at a
 * time, so that those texels are fetched into the cache once. */
static void draw_batch(void *context, int index, int thread)
{
    dio_real2d_renderer *renderer = context;
    worker *self = &renderer->workers[thread];
    size_t first = (size_t)index * renderer->batch_size;
    size_t count = DIO_MIN(renderer->batch_size, renderer->jobs.count - first);
    const job *jobs = renderer->jobs.items + first;
    int rows = 0;
    size_t held = 0;
    for (; held < count && !self->failed; held++) {
        r2d_plan *plan = &self->plans[held];
        self->failed = !plan_and_hold(plan, jobs[held].frame, &self->why);
        if (self->failed) break;
        self->failed = !reserve_space(self, plan, &self->why);
        rows = DIO_MAX(rows, plan->tile_rows);
    }
    const int stride = count == 1 ? rows : 1; /* between two readings of the clock */
    for (int top = 0; top < rows && !self->failed; top += stride)
        for (size_t i = 0; i < count; i++) {
            r2d_plan *plan = &self->plans[i];
            if (top >= plan->tile_rows) continue;
            uint64_t start_ns = dio_clock_ns();
            r2d_target target = target_of(&jobs[i]);
            for (int row = top; row < top + stride; row++)
                renderer->draw_row(plan, row, &target, &self->space);
            if (top + stride == plan->tile_rows) finish(&jobs[i], plan);
            report(jobs[i].frame, plan, self, 1, start_ns);
        }
    while (held > 0) release(&self->plans[--held]);
}

static void draw_shared_row(void *context, int row, int thread)
{
    dio_real2d_renderer *renderer = context;
    r2d_target target = target_of(renderer->shared);
    renderer->draw_row(renderer->workers->plans, row, &target, &renderer->workers[thread].space);
}

static bool draw_together(dio_real2d_renderer *renderer, const job *shared, dio_error *err)
{
    r2d_plan *plan = renderer->workers->plans;
    if (!plan_and_hold(plan, shared->frame, err)) return false;
    bool ready = true;
    for (int i = 0; i < renderer->threads && ready; i++)
        ready = reserve_space(&renderer->workers[i], plan, err);
    if (ready) {
        uint64_t start_ns = dio_clock_ns();
        renderer->shared = shared;
        dio_pool_run(renderer->pool, draw_shared_row, renderer, plan->tile_rows);
        finish(shared, plan);
        report(shared->frame, plan, renderer->workers, renderer->threads, start_ns);
    }
    release(plan);
    return ready;
}

static bool comes_before(const job *a, const job *b)
{
    uintptr_t first = (uintptr_t)a->frame->character, second = (uintptr_t)b->frame->character;
    return first != second ? first < second : a->turn < b->turn;
}

/* Shell's method, since qsort may allocate. */
static void sort_jobs(job *jobs, size_t count)
{
    for (size_t gap = count; gap > 1;) {
        gap = gap / 3 + 1;
        for (size_t i = gap; i < count; i++) {
            job moving = jobs[i];
            size_t at = i;
            for (; at >= gap && comes_before(&moving, &jobs[at - gap]); at -= gap)
                jobs[at] = jobs[at - gap];
            jobs[at] = moving;
        }
    }
}

/* Whether no thread has failed since the last call. */
static bool gather_failures(dio_real2d_renderer *renderer, dio_error *err)
{
    bool done = true;
    for (worker *each = renderer->workers; each < renderer->workers + renderer->threads; each++) {
        if (each->failed) done = dio_fail(err, NULL, 0, "%s", each->why.message);
        each->failed = false;
    }
    return done;
}

/* With enough frames each thread takes whole ones, and so plans in parallel too. */
static bool run_jobs(dio_real2d_renderer *renderer, dio_error *err)
{
    size_t count = renderer->jobs.count, threads = (size_t)renderer->threads;
    bool done = true;
    if (count < threads) {
        for (size_t i = 0; i < count && done; i++)
            done = draw_together(renderer, &renderer->jobs.items[i], err);
        return done;
    }
    sort_jobs(renderer->jobs.items, count);
    /* Several batches for each thread, so that they all end at about the same time. */
    size_t size = DIO_MIN(count / (threads > 1 ? 4 * threads : 1), (size_t)MOST_IN_BATCH);
    for (size_t i = 0; i < count; i++) {
        const dio_real2d_frame *frame = renderer->jobs.items[i].frame;
        const dio_real2d *level = r2d_level_for(frame->character, width_of(frame));
        size_t triangles = level->facets.count;
        if (r2d_is_small(level))
            size = 1; /* its texels stay in the cache, and many plans would not */
        if (size * triangles > BATCH_TRIANGLES) size = BATCH_TRIANGLES / triangles;
    }
    renderer->batch_size = size = DIO_MAX(size, (size_t)1);
    dio_pool_run(renderer->pool, draw_batch, renderer, (int)((count + size - 1) / size));
    return gather_failures(renderer, err);
}

static void pack_for_gpu(void *context, int index, int thread)
{
    dio_real2d_renderer *renderer = context;
    worker *self = &renderer->workers[thread];
    const gpu_job *next = &renderer->gpu_batch[index];
    const dio_real2d_frame *frame = next->frame;
    r2d_plan *plan = self->plans;
    self->failed = self->failed || !plan_frame(plan, frame, R2D_GPU_TILE_SHIFT, &self->why);
    if (self->failed) return;
    uint64_t start_ns = dio_clock_ns();
    dio_compute_picture where = {next->surface, .width = plan->width, .height = plan->height};
    if (frame->shares_texture) where.x = frame->x, where.y = frame->y;
    self->failed = !dio_r2d_gpu_pack(renderer->gpu, (size_t)index, plan, where, &self->why);
    report(frame, plan, NULL, 0, start_ns);
}

/* The threads plan, and write straight into what the GPU will read. */
static bool run_gpu_jobs(dio_real2d_renderer *renderer, dio_error *err)
{
    dio_r2d_gpu_tidy(renderer->gpu);
    for (size_t first = 0; first < renderer->gpu_jobs.count;) {
        size_t count = DIO_MIN(renderer->gpu_jobs.count - first, (size_t)MOST_IN_GPU_BATCH);
        bool again;
        if (!dio_r2d_gpu_begin(renderer->gpu, count, err)) return false;
        renderer->gpu_batch = renderer->gpu_jobs.items + first;
        dio_pool_run(renderer->pool, pack_for_gpu, renderer, (int)count);
        if (!dio_r2d_gpu_end(renderer->gpu, gather_failures(renderer, err), &again, err))
            return false;
        if (!again) first += count;
    }
    return true;
}

static bool queue(dio_real2d_renderer *renderer, const dio_real2d_frame *frame, dio_error *err)
{
    double turns = (renderer->backwards ? -1 : 1) * frame->pose.yaw / (2 * DIO_PI);
    job next = {frame, {frame->pixels, (size_t)width_of(frame), false}, turns - floor(turns)};
    if (!frame->pixels) {
        bool on_cpu = !renderer->gpu || frame->pose.pixel_art, shares = frame->shares_texture;
        dio_surface *surface = shares ? dio_texture_amend(renderer->gfx, frame->texture, on_cpu)
                                      : dio_texture_overwrite(renderer->gfx, frame->texture);
        if (!surface)
            return dio_fail(err, NULL, 0, "the texture is an open target, or memory ran out");
        if (!on_cpu)
            return DIO_PUSH(renderer->gpu_jobs, (gpu_job){frame, surface}) ||
                   dio_fail(err, NULL, 0, "out of memory");
        int x = shares ? frame->x : 0, y = shares ? frame->y : 0;
        next.target = (r2d_target){surface->pixels + (size_t)y * surface->stride + x,
                                   (size_t)surface->stride, true};
        dio_surface_mark_changed(surface, y,
                                 y + dio_real2d_height(frame->character, width_of(frame)));
    }
    return DIO_PUSH(renderer->jobs, next) || dio_fail(err, NULL, 0, "out of memory");
}

bool dio_real2d_render(dio_real2d_renderer *renderer, const dio_real2d_frame *frames, size_t count,
                       dio_error *err)
{
    for (size_t i = 0; i < count; i++)
        if (!check_picture(&frames[i], err) || !check_target(renderer, &frames[i], err))
            return false;
    renderer->jobs.count = renderer->gpu_jobs.count = 0;
    renderer->backwards ^= count > 1;
    for (size_t i = 0; i < count; i++)
        if (!queue(renderer, &frames[i], err)) return false;
    return run_jobs(renderer, err) && (!renderer->gpu || run_gpu_jobs(renderer, err));
}

bool dio_real2d_trace(dio_real2d_renderer *renderer, const dio_real2d_frame *frame,
                      dio_real2d_origin *origins, int *max_coverage, dio_error *err)
{
    if (!check_picture(frame, err)) return false;
    r2d_plan *plan = renderer->workers->plans;
    plan->every_triangle = true;
    bool traced = plan_and_hold(plan, frame, err);
    plan->every_triangle = false;
    if (!traced) return false;
    traced = dio_r2d_trace(plan, origins, max_coverage) || dio_fail(err, NULL, 0, "out of memory");
    release(plan);
    return traced;
}
