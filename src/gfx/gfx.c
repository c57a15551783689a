/* A renderer's life: creation, size and facts about it. */
#include "base/pages.h"
#include "base/simd.h"
#include "gfx/state.h"

#include <stdlib.h>

bool dio_gfx_check_size(const char *what, int width, int height, dio_error *err)
{
    if (width >= 1 && height >= 1 && width <= DIO_MAX_SIDE && height <= DIO_MAX_SIDE) return true;
    return dio_fail(err, NULL, 0, "%s cannot be %dx%d: each side must be 1 to %d", what, width,
                    height, DIO_MAX_SIDE);
}

static bool start_renderer(dio_gfx *gfx, dio_backend wanted, dio_error *err)
{
    if ((unsigned)wanted > DIO_BACKEND_GPU)
        return dio_fail(err, NULL, 0, "backend %d is not a dio_backend", wanted);
    if (wanted == DIO_BACKEND_GPU) gfx->renderer = dio_gpu_create(false, err);
    if (wanted == DIO_BACKEND_AUTO) gfx->renderer = dio_gpu_create(true, NULL);
    gfx->info.backend = gfx->renderer ? DIO_BACKEND_GPU : DIO_BACKEND_SOFT;
    if (!gfx->renderer && wanted != DIO_BACKEND_GPU)
        gfx->renderer = dio_soft_create(gfx->pool, gfx->info.simd, err);
    return gfx->renderer != NULL;
}

dio_gfx *dio_gfx_create(const dio_gfx_desc *desc, dio_error *err)
{
    dio_gfx *gfx = calloc(1, sizeof *gfx);
    if (!gfx) {
        dio_fail(err, NULL, 0, "out of memory");
        return NULL;
    }
    gfx->info.simd = desc->simd;
    gfx->info.depth = true;
    gfx->frames[0].reader_bit = 1;
    gfx->frames[1].reader_bit = 2;
    for (int i = 0; i < DIO_MAX_TARGETS; i++) gfx->targets[i].reader_bit = 4U << i;
    gfx->last_frame = &gfx->frames[0];

    if (dio_simd_resolve(&gfx->info.simd, err) &&
        dio_gfx_resize(gfx, desc->width, desc->height, err))
        gfx->pool = dio_pool_create(desc->threads, err);
    if (!gfx->pool || !start_renderer(gfx, desc->backend, err)) {
        dio_gfx_destroy(gfx);
        return NULL;
    }
    gfx->screen = gfx->resized_screen;
    gfx->resized_screen = NULL;
    dio_pass_begin(gfx->last_frame, gfx->screen, 1);
    return gfx;
}

void dio_gfx_free_surface(dio_gfx *gfx, dio_surface *surface)
{
    if (surface && gfx->renderer) gfx->renderer->release(gfx->renderer, surface);
    dio_surface_destroy(surface);
}

void dio_gfx_destroy(dio_gfx *gfx)
{
    if (!gfx) return;
    dio_textures_free(gfx);
    dio_gfx_free_surface(gfx, gfx->screen);
    dio_gfx_free_surface(gfx, gfx->resized_screen);
    if (gfx->renderer) gfx->renderer->destroy(gfx->renderer);
    dio_pool_destroy(gfx->pool);
    for (size_t i = 0; i < DIO_COUNT(gfx->frames); i++) dio_pass_free(&gfx->frames[i]);
    for (size_t i = 0; i < DIO_COUNT(gfx->targets); i++) dio_pass_free(&gfx->targets[i]);
    free(gfx);
}

static bool has_size(const dio_surface *surface, int width, int height)
{
    return surface && surface->width == width && surface->height == height;
}

bool dio_gfx_resize(dio_gfx *gfx, int width, int height, dio_error *err)
{
    if (!dio_gfx_check_size("a frame", width, height, err)) return false;
    if (has_size(gfx->resized_screen, width, height)) return true;
    dio_surface *resized = NULL;
    if (!has_size(gfx->screen, width, height)) {
        resized = dio_surface_create(width, height);
        if (!resized) return dio_fail(err, NULL, 0, "no room for a frame of %dx%d", width, height);
        dio_prefer_large_pages(resized->pixels,
                               sizeof(uint32_t) * (size_t)resized->stride * (size_t)height);
    }
    dio_gfx_free_surface(gfx, gfx->resized_screen);
    gfx->resized_screen = resized;
    return true;
}

dio_gfx_info dio_gfx_get_info(const dio_gfx *gfx)
{
    dio_gfx_info info = gfx->info;
    info.width = gfx->screen->width;
    info.height = gfx->screen->height;
    info.scale = (gfx->pass ? gfx->pass : gfx->last_frame)->scale;
    info.threads = dio_pool_threads(gfx->pool);
    info.device = gfx->renderer->device;
    return info;
}

void dio_gfx_set_depth(dio_gfx *gfx, bool enabled)
{
    gfx->info.depth = enabled;
}

bool dio_gfx_fetch(dio_gfx *gfx, dio_surface *surface, dio_error *err)
{
    return !surface->pixels_stale || gfx->renderer->download(gfx->renderer, surface, err);
}

dio_renderer *dio_gfx_renderer(dio_gfx *gfx)
{
    return gfx->renderer;
}

dio_pool *dio_gfx_pool(dio_gfx *gfx)
{
    return gfx->pool;
}

dio_surface *dio_gfx_screen(dio_gfx *gfx)
{
    return gfx->screen;
}
