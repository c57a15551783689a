/* The renderer: checks frames, finds their targets, and shares the work among threads. */
#include "base/array.h"
#include "gfx/gpu/device.h"
#include "gfx/inside.h"
#include "real2d/evaluate.h"
#include "real2d/gpu.h"
#include "real2d/tile.h"
#include "real2d/trace.h"

#include <SDL3/SDL_timer.h>
#include <stdlib.h>
#include <string.h>

typedef struct worker {
    _Alignas(64) r2d_plan plan; /* a cache line apart, since threads write to them */
    r2d_workspace space;
    bool out_of_memory;
} worker;

/* A frame for the CPU. */
typedef struct job {
    const dio_real2d_frame *frame;
    r2d_target target;
} job;

struct dio_real2d_renderer {
    dio_gfx *gfx;
    r2d_gpu *gpu;   /* draws into textures, if gfx is on the GPU */
    dio_pool *pool; /* NULL for one thread; the renderer's own if there is no gfx */
    r2d_row_kernel *draw_row;
    DIO_ARRAY(job) jobs;
    const job *shared; /* the one whose rows the threads are sharing */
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
        renderer->workers[renderer->threads] =
            (worker){.plan.add_triangles = dio_r2d_add_triangles};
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
        dio_r2d_plan_free(&renderer->workers[i].plan);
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

static bool plan_frame(worker *self, const dio_real2d_frame *frame, int tile_shift)
{
    uint64_t start_ns = SDL_GetTicksNS();
    self->plan.tile_shift = tile_shift;
    if (!dio_r2d_plan(&self->plan, frame->character, &frame->pose, width_of(frame))) return false;
    self->plan.report.evaluate_ms = milliseconds_since(start_ns);
    return true;
}

/* Adds the work that the threads have counted, and hands the report over. */
static void report(const dio_real2d_frame *frame, worker *workers, int count, uint64_t start_ns)
{
    dio_real2d_report sum = workers->plan.report;
    for (r2d_workspace *space; count-- > 0; space->pixels_tested = space->samples = 0) {
        space = &workers[count].space;
        sum.pixels_tested += space->pixels_tested;
        sum.samples += space->samples;
    }
    sum.raster_ms = milliseconds_since(start_ns);
    if (frame->report) *frame->report = sum;
}

static bool reserve_space(worker *self, const dio_real2d_frame *frame)
{
    return dio_r2d_workspace_reserve(&self->space, frame->character->patches.count);
}

static void draw_whole(void *context, int index, int thread)
{
    dio_real2d_renderer *renderer = context;
    worker *self = &renderer->workers[thread];
    const job *mine = &renderer->jobs.items[index];
    if (!plan_frame(self, mine->frame, R2D_TILE_SHIFT) || !reserve_space(self, mine->frame)) {
        self->out_of_memory = true;
        return;
    }
    uint64_t start_ns = SDL_GetTicksNS();
    for (int row = 0; row < self->plan.tile_rows; row++)
        renderer->draw_row(&self->plan, row, &mine->target, &self->space);
    report(mine->frame, self, 1, start_ns);
}

static void draw_shared_row(void *context, int row, int thread)
{
    dio_real2d_renderer *renderer = context;
    renderer->draw_row(&renderer->workers->plan, row, &renderer->shared->target,
                       &renderer->workers[thread].space);
}

static bool draw_together(dio_real2d_renderer *renderer, const job *shared)
{
    if (!plan_frame(renderer->workers, shared->frame, R2D_TILE_SHIFT)) return false;
    for (int i = 0; i < renderer->threads; i++)
        if (!reserve_space(&renderer->workers[i], shared->frame)) return false;
    uint64_t start_ns = SDL_GetTicksNS();
    renderer->shared = shared;
    dio_pool_run(renderer->pool, draw_shared_row, renderer, renderer->workers->plan.tile_rows);
    report(shared->frame, renderer->workers, renderer->threads, start_ns);
    return true;
}

/* With enough frames each thread takes whole ones, and so plans in parallel too. */
static bool run_jobs(dio_real2d_renderer *renderer)
{
    size_t count = renderer->jobs.count;
    bool done = true;
    if (count < (size_t)renderer->threads) {
        for (size_t i = 0; i < count && done; i++)
            done = draw_together(renderer, &renderer->jobs.items[i]);
        return done;
    }
    dio_pool_run(renderer->pool, draw_whole, renderer, (int)count);
    for (int i = 0; i < renderer->threads; i++) {
        done &= !renderer->workers[i].out_of_memory;
        renderer->workers[i].out_of_memory = false;
    }
    return done;
}

static bool queue_for_gpu(dio_real2d_renderer *renderer, const dio_real2d_frame *frame,
                          dio_surface *surface, dio_error *err)
{
    if (!plan_frame(renderer->workers, frame, r2d_gpu_tile_shift(surface->width)))
        return dio_fail(err, NULL, 0, "out of memory");
    uint64_t start_ns = SDL_GetTicksNS();
    bool queued = dio_r2d_gpu_add(renderer->gpu, &renderer->workers->plan, surface, err);
    report(frame, renderer->workers, 0, start_ns);
    return queued;
}

static bool queue(dio_real2d_renderer *renderer, const dio_real2d_frame *frame, dio_error *err)
{
    job next = {frame, {frame->pixels, (size_t)width_of(frame), false}};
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
    r2d_plan *plan = &renderer->workers->plan;
    plan->every_triangle = true;
    bool traced = plan_frame(renderer->workers, frame, R2D_TILE_SHIFT) &&
                  dio_r2d_trace(plan, origins, max_coverage);
    plan->every_triangle = false;
    return traced || dio_fail(err, NULL, 0, "out of memory");
}
