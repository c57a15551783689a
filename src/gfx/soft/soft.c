/* The software renderer: shares a pass's tiles or bands among the threads. */
#include "gfx/soft/soft.h"

#include "base/system.h"
#include "gfx/renderer.h"

#include <diorama/cpu.h>

#include <stdlib.h>

typedef struct soft_renderer {
    dio_renderer renderer;
    const dio_soft_kernels *kernels;
    dio_pool *pool;
    const dio_list *list;
    dio_surface *target;
    int tile_columns;
    dio_band_size band;
    dio_traces traces;
    int cuts[DIO_MAX_SIDE / DIO_LEAST_BAND_ROWS + DIO_MAX_THREADS + 1]; /* between the bands */
    dio_soft_worker workers[];
} soft_renderer;

static bool update_maps(const soft_renderer *soft, dio_surface *surface)
{
    if (!surface->rendition) {
        size_t strip_words = (size_t)surface->height + DIO_STRIP_SPARE_ROWS;
        size_t words = strip_words * (size_t)((surface->width - 1) / DIO_STRIP + 2);
        dio_texel_maps *maps = calloc(1, sizeof *maps + 2 * words * sizeof(uint32_t));
        if (!maps) return false;
        maps->strip_words = strip_words;
        maps->shown = maps->words;
        maps->opaque = maps->words + words;
        surface->rendition = maps;
        if (!surface->is_fresh) dio_surface_mark_changed(surface, 0, surface->height);
        surface->is_fresh = false;
    }
    if (surface->changed_top < surface->changed_bottom)
        soft->kernels->map_texels(surface, surface->rendition);
    surface->changed_top = surface->changed_bottom = 0;
    return true;
}

static dio_bin bin_at(uint32_t *memory, size_t room)
{
    return (dio_bin){memory, memory + room, memory + 2 * room, memory + 3 * room, 0};
}

static bool prepare(soft_renderer *soft, const dio_list *list)
{
    for (size_t i = 0; i < list->batches.count; i++) {
        const dio_batch *batch = &list->batches.items[i];
        if (batch->primitive < list->rendered) continue;
        soft->renderer.batches++;
        if (batch->surface && !update_maps(soft, batch->surface)) return false;
    }
    size_t room = list->rows.count + 32;
    for (int i = 0; i < dio_pool_threads(soft->pool); i++) {
        dio_soft_worker *worker = &soft->workers[i];
        worker->band_row = -1;
        if (!DIO_RESERVE(worker->bin_memory, 8 * room)) return false;
        worker->band = bin_at(worker->bin_memory.items, room);
        worker->bin = bin_at(worker->bin_memory.items + 4 * room, room);
    }
    return true;
}

static void draw_tile(void *context, int index, int worker)
{
    soft_renderer *soft = context;
    soft->kernels->draw_tile(&soft->workers[worker], soft->list, soft->target,
                             index % soft->tile_columns, index / soft->tile_columns);
}

static void draw_band(void *context, int index, int worker)
{
    soft_renderer *soft = context;
    soft->kernels->draw_band(&soft->workers[worker], soft->list, soft->target, soft->band,
                             soft->cuts[index], soft->cuts[index + 1]);
}

/* Each thread's equal share of the rows ends at a cut too. Returns the number of bands. */
static int cut_bands(soft_renderer *soft, int height)
{
    const int threads = dio_pool_threads(soft->pool), rows = soft->band.rows;
    int count = 0;
    for (int share = 1, top = 0; share <= threads; share++) {
        int end = share == threads ? height : height * share / threads & -(DIO_LEAST_BAND_ROWS / 2);
        for (; top < end; top = DIO_MIN((top & -rows) + rows, end)) soft->cuts[count++] = top;
    }
    soft->cuts[count] = height;
    return count;
}

static bool draw(dio_renderer *renderer, const dio_list *list, dio_surface *target, dio_error *err)
{
    soft_renderer *soft = (soft_renderer *)renderer;
    if (!prepare(soft, list)) return dio_fail(err, NULL, 0, "no room to render the frame");
    soft->list = list;
    soft->target = target;
    soft->tile_columns = (target->width - 1) / DIO_TILE_WIDTH + 1;
    int tile_rows = (target->height - 1) / DIO_TILE_HEIGHT + 1;
    soft->band = dio_soft_choose(list, target, dio_pool_threads(soft->pool));
    soft->band.traces = dio_traces_for(&soft->traces, list, target);
    if (soft->band.rows)
        dio_pool_run(soft->pool, draw_band, soft, cut_bands(soft, target->height));
    else
        dio_pool_run(soft->pool, draw_tile, soft, soft->tile_columns * tile_rows);
    dio_surface_mark_changed(target, 0, target->height);
    dio_traces_keep(&soft->traces, list, target);
    return true;
}

/* Tiles are drawn straight into the pixels, so there is nothing to fetch or to wait for. */
static bool download(dio_renderer *renderer, dio_surface *surface, dio_error *err)
{
    (void)renderer;
    (void)err;
    surface->pixels_stale = false;
    return true;
}

static void finish(dio_renderer *renderer)
{
    (void)renderer;
}

static void release(dio_renderer *renderer, dio_surface *surface)
{
    (void)renderer;
    free(surface->rendition);
    surface->rendition = NULL;
}

static bool present(dio_renderer *renderer, dio_window *window, dio_surface *surface, dio_area area,
                    dio_error *err)
{
    (void)renderer;
    dio_pixels frame = {surface->pixels, surface->width, surface->height, surface->stride};
    return dio_window_show_pixels(window, frame, area, err);
}

static void destroy(dio_renderer *renderer)
{
    soft_renderer *soft = (soft_renderer *)renderer;
    for (int i = 0; i < dio_pool_threads(soft->pool); i++) {
        dio_aligned_free(soft->workers[i].tile);
        free(soft->workers[i].bin_memory.items);
    }
    free(soft);
}

dio_renderer *dio_soft_create(dio_pool *pool, dio_simd simd, dio_error *err)
{
    int threads = dio_pool_threads(pool);
    soft_renderer *soft = calloc(1, sizeof *soft + (size_t)threads * sizeof(dio_soft_worker));
    if (!soft) {
        dio_fail(err, NULL, 0, "out of memory");
        return NULL;
    }
    soft->renderer = (dio_renderer){.device = "software",
                                    .draw = draw,
                                    .download = download,
                                    .release = release,
                                    .finish = finish,
                                    .present = present,
                                    .destroy = destroy};
    soft->kernels = DIO_KERNEL_PICK(dio_soft_kernels, simd);
    soft->pool = pool;
    for (int i = 0; i < threads; i++) {
        soft->workers[i].tile = dio_aligned_alloc(64, soft->kernels->tile_size);
        if (soft->workers[i].tile) continue;
        destroy(&soft->renderer);
        dio_fail(err, NULL, 0, "out of memory");
        return NULL;
    }
    return &soft->renderer;
}
