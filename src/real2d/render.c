/* The renderer: checks frames, finds their targets, and shares the work among threads. */
#include "base/array.h"
#include "gfx/gpu/device.h"
#include "gfx/inside.h"
#include "real2d/evaluate.h"
#include "real2d/gpu.h"
#include "real2d/tile.h"
#include "real2d/trace.h"

#include <SDL3/SDL_timer.h>
#include <diorama/math.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_IN_TROUPE = 24,
    TROUPE_TRIANGLES = 1 << 18, /* each plan has room for all of its character's */
};

typedef struct worker {
    _Alignas(64) r2d_plan plans[MOST_IN_TROUPE]; /* a cache line apart, as threads write to them */
    r2d_workspace space;
    bool out_of_memory;
} worker;

/* A frame for the CPU. */
typedef struct job {
    const dio_real2d_frame *frame;
    r2d_target target;
    double turn; /* the yaw, from 0 to 1 */
} job;

struct dio_real2d_renderer {
    dio_gfx *gfx;
    r2d_gpu *gpu;   /* draws into textures, if gfx is on the GPU */
    dio_pool *pool; /* NULL for one thread; the renderer's own if there is no gfx */
    r2d_row_kernel *draw_row;
    DIO_ARRAY(job) jobs;
    const job *shared; /* the one whose rows the threads are sharing */
    size_t troupe_size;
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
    renderer->workers = aligned_alloc(_Alignof(worker), (size_t)threads * sizeof(worker));
    if (!renderer->workers) return dio_fail(err, NULL, 0, "out of memory");
    for (; renderer->threads < threads; renderer->threads++)
        memset(&renderer->workers[renderer->threads], 0, sizeof(worker));
    dio_gpu *device = desc->gfx ? dio_gpu_of(dio_gfx_renderer(desc->gfx)) : NULL;
    if (device) renderer->gpu = dio_r2d_gpu_create(device, err);
    return !device || renderer->gpu;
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
        for (int k = 0; k < MOST_IN_TROUPE; k++) dio_r2d_plan_free(&renderer->workers[i].plans[k]);
        dio_r2d_workspace_free(&renderer->workers[i].space);
    }
    dio_r2d_gpu_destroy(renderer->gpu);
    if (!renderer->gfx) dio_pool_destroy(renderer->pool);
    free(renderer->workers);
    free(renderer->jobs.items);
    free(renderer);
}

static int width_of(const dio_real2d_frame *frame)
{
    return frame->width ? frame->width : frame->character->width;
}

static bool check_picture(const dio_real2d_frame *frame, dio_error *err)
{
    if (!frame->character) return dio_fail(err, NULL, 0, "the frame has no character");
    int width = width_of(frame);
    if (width < DIO_REAL2D_MIN_WIDTH || width > DIO_REAL2D_MAX_WIDTH)
        return dio_fail(err, NULL, 0, "the width is %d, and must be %d to %d", width,
                        DIO_REAL2D_MIN_WIDTH, DIO_REAL2D_MAX_WIDTH);
    return dio_r2d_check_pose(frame->character, &frame->pose, err);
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
    if (size.x == (float)width && size.y == (float)height) return true;
    return dio_fail(err, NULL, 0, "the texture is %g x %g, and the picture is %d x %d", size.x,
                    size.y, width, height);
}

static float milliseconds_since(uint64_t start_ns)
{
    return (float)(SDL_GetTicksNS() - start_ns) * 1e-6F;
}

static bool plan_frame(r2d_plan *plan, const dio_real2d_frame *frame, int tile_shift)
{
    uint64_t start_ns = SDL_GetTicksNS();
    plan->add_triangles = dio_r2d_add_triangles;
    plan->tile_shift = tile_shift;
    if (!dio_r2d_plan(plan, frame->character, &frame->pose, width_of(frame))) return false;
    plan->report.evaluate_ms = milliseconds_since(start_ns);
    return true;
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

static bool reserve_space(worker *self, const dio_real2d_frame *frame)
{
    return dio_r2d_workspace_reserve(&self->space, frame->character->patches.count);
}

/* Neighbouring jobs sample much the same texels. A troupe of them is drawn a row of tiles at a
 * time, so that those texels are fetched into the cache once. */
static void draw_troupe(void *context, int index, int thread)
{
    dio_real2d_renderer *renderer = context;
    worker *self = &renderer->workers[thread];
    size_t first = (size_t)index * renderer->troupe_size;
    size_t count = DIO_MIN(renderer->troupe_size, renderer->jobs.count - first);
    const job *jobs = renderer->jobs.items + first;
    int rows = 0;
    for (size_t i = 0; i < count; i++) {
        if (!plan_frame(&self->plans[i], jobs[i].frame, R2D_TILE_SHIFT) ||
            !reserve_space(self, jobs[i].frame)) {
            self->out_of_memory = true;
            return;
        }
        rows = DIO_MAX(rows, self->plans[i].tile_rows);
    }
    for (int row = 0; row < rows; row++)
        for (size_t i = 0; i < count; i++) {
            if (row >= self->plans[i].tile_rows) continue;
            uint64_t start_ns = SDL_GetTicksNS();
            renderer->draw_row(&self->plans[i], row, &jobs[i].target, &self->space);
            report(jobs[i].frame, &self->plans[i], self, 1, start_ns);
        }
}

static void draw_shared_row(void *context, int row, int thread)
{
    dio_real2d_renderer *renderer = context;
    renderer->draw_row(renderer->workers->plans, row, &renderer->shared->target,
                       &renderer->workers[thread].space);
}

static bool draw_together(dio_real2d_renderer *renderer, const job *shared)
{
    r2d_plan *plan = renderer->workers->plans;
    if (!plan_frame(plan, shared->frame, R2D_TILE_SHIFT)) return false;
    for (int i = 0; i < renderer->threads; i++)
        if (!reserve_space(&renderer->workers[i], shared->frame)) return false;
    uint64_t start_ns = SDL_GetTicksNS();
    renderer->shared = shared;
    dio_pool_run(renderer->pool, draw_shared_row, renderer, plan->tile_rows);
    report(shared->frame, plan, renderer->workers, renderer->threads, start_ns);
    return true;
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

/* With enough frames each thread takes whole ones, and so plans in parallel too. */
static bool run_jobs(dio_real2d_renderer *renderer)
{
    size_t count = renderer->jobs.count, threads = (size_t)renderer->threads;
    bool done = true;
    if (count < threads) {
        for (size_t i = 0; i < count && done; i++)
            done = draw_together(renderer, &renderer->jobs.items[i]);
        return done;
    }
    sort_jobs(renderer->jobs.items, count);
    /* Several troupes for each thread, so that they all end at about the same time. */
    size_t size = DIO_MIN(count / (threads > 1 ? 4 * threads : 1), (size_t)MOST_IN_TROUPE);
    for (size_t i = 0; i < count; i++) {
        size_t triangles = renderer->jobs.items[i].frame->character->facets.count;
        if (size * triangles > TROUPE_TRIANGLES) size = TROUPE_TRIANGLES / triangles;
    }
    renderer->troupe_size = size = DIO_MAX(size, (size_t)1);
    dio_pool_run(renderer->pool, draw_troupe, renderer, (int)((count + size - 1) / size));
    for (int i = 0; i < renderer->threads; i++) {
        done &= !renderer->workers[i].out_of_memory;
        renderer->workers[i].out_of_memory = false;
    }
    return done;
}

static bool queue_for_gpu(dio_real2d_renderer *renderer, const dio_real2d_frame *frame,
                          dio_surface *surface, dio_error *err)
{
    r2d_plan *plan = renderer->workers->plans;
    if (!plan_frame(plan, frame, r2d_gpu_tile_shift(surface->width)))
        return dio_fail(err, NULL, 0, "out of memory");
    uint64_t start_ns = SDL_GetTicksNS();
    bool queued = dio_r2d_gpu_add(renderer->gpu, plan, surface, err);
    report(frame, plan, NULL, 0, start_ns);
    return queued;
}

static bool queue(dio_real2d_renderer *renderer, const dio_real2d_frame *frame, dio_error *err)
{
    double turns = frame->pose.yaw / (2 * DIO_PI);
    job next = {frame, {frame->pixels, (size_t)width_of(frame), false}, turns - floor(turns)};
    if (!frame->pixels) {
        dio_surface *surface = dio_texture_overwrite(renderer->gfx, frame->texture);
        if (!surface)
            return dio_fail(err, NULL, 0, "the texture is an open target, or memory ran out");
        if (renderer->gpu) return queue_for_gpu(renderer, frame, surface, err);
        next.target = (r2d_target){surface->pixels, (size_t)surface->stride, true};
        dio_surface_mark_changed(surface, 0, surface->height);
    }
    return DIO_PUSH(renderer->jobs, next) || dio_fail(err, NULL, 0, "out of memory");
}

bool dio_real2d_render(dio_real2d_renderer *renderer, const dio_real2d_frame *frames, size_t count,
                       dio_error *err)
{
    for (size_t i = 0; i < count; i++)
        if (!check_picture(&frames[i], err) || !check_target(renderer, &frames[i], err))
            return false;
    renderer->jobs.count = 0;
    bool queued = true;
    for (size_t i = 0; i < count && queued; i++) queued = queue(renderer, &frames[i], err);
    if (renderer->gpu && !dio_r2d_gpu_flush(renderer->gpu, err)) return false;
    return queued && (run_jobs(renderer) || dio_fail(err, NULL, 0, "out of memory"));
}

bool dio_real2d_trace(dio_real2d_renderer *renderer, const dio_real2d_frame *frame,
                      dio_real2d_origin *origins, int *max_coverage, dio_error *err)
{
    if (!check_picture(frame, err)) return false;
    r2d_plan *plan = renderer->workers->plans;
    plan->every_triangle = true;
    bool traced =
        plan_frame(plan, frame, R2D_TILE_SHIFT) && dio_r2d_trace(plan, origins, max_coverage);
    plan->every_triangle = false;
    return traced || dio_fail(err, NULL, 0, "out of memory");
}
