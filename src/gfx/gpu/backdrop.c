/* Blends that mix with what is under them read a copy of the target, so each run of them is a slice
 * of its own. A short run is cut wherever its draws overlap. A long one, such as a layer of tiles,
 * is not, and all of it mixes with what was there before it. */
#include "gfx/gpu/gpu.h"

enum { SHORT_RUN = 32 };

uint32_t dio_gpu_batch_end(const dio_list *list, uint32_t from, uint32_t limit)
{
    const dio_batch *batch = dio_batch_at(list, from);
    if (!batch->takes_turns) return DIO_MIN(batch->primitive + batch->count, limit);
    while (from < limit && dio_batch_at(list, from) == batch) from++;
    return from;
}

uint32_t dio_gpu_family_end(const dio_list *list, uint32_t from, uint32_t limit)
{
    const dio_batch *batch = dio_batch_at(list, from),
                    *end = list->batches.items + list->batches.count;
    for (uint32_t family = batch->family; ++batch < end;)
        if (batch->family != family) return DIO_MIN(batch->primitive, limit);
    return limit;
}

uint32_t dio_gpu_run_end(const dio_list *list, uint32_t from, uint32_t limit)
{
    dio_blend first = dio_batch_at(list, from)->blend;
    uint32_t to = from;
    while (to < limit && (dio_blend_mixes(first) ? dio_batch_at(list, to)->blend == first
                                                 : !dio_blend_mixes(dio_batch_at(list, to)->blend)))
        to = dio_gpu_family_end(list, to, limit);
    if (!dio_blend_mixes(first) || to - from > SHORT_RUN) return to;
    for (uint32_t next = from + 1; next < to; next++)
        for (uint32_t earlier = from; earlier < next; earlier++) {
            dio_irect a = dio_box_at(list, earlier), b = dio_box_at(list, next);
            if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
                return next;
        }
    return to;
}

bool dio_gpu_keep_backdrop(dio_gpu *gpu, const dio_list *list, const dio_surface *target,
                           uint32_t from, uint32_t to, dio_error *err)
{
    dio_gpu_scratch *backdrop = &gpu->backdrop;
    if (!dio_gpu_fit_scratch(gpu, backdrop, DIO_GPU_FORMAT, SDL_GPU_TEXTUREUSAGE_SAMPLER,
                             target->width, target->height, err) ||
        !dio_gpu_copies(gpu, err))
        return false;
    dio_irect all = dio_box_at(list, from);
    for (uint32_t i = from; i < to; i++) {
        dio_irect box = dio_box_at(list, i);
        all = (dio_irect){DIO_MIN(all.left, box.left), DIO_MIN(all.top, box.top),
                          DIO_MAX(all.right, box.right), DIO_MAX(all.bottom, box.bottom)};
    }
    SDL_GPUTextureLocation source = {.texture =
                                         ((const dio_gpu_picture *)target->rendition)->texture,
                                     .x = all.left,
                                     .y = all.top};
    SDL_GPUTextureLocation copy = {.texture = backdrop->texture, .x = all.left, .y = all.top};
    SDL_CopyGPUTextureToTexture(gpu->copies, &source, &copy, all.right - all.left,
                                all.bottom - all.top, 1, false);
    return true;
}

bool dio_gpu_fit_scratch(dio_gpu *gpu, dio_gpu_scratch *scratch, SDL_GPUTextureFormat format,
                         SDL_GPUTextureUsageFlags usage, int width, int height, dio_error *err)
{
    if (width <= scratch->width && height <= scratch->height) return true;
    /* Grow to suit the earlier targets too, unless a wide one and a tall one make that absurd. */
    int both_width = DIO_MAX(width, scratch->width), both_height = DIO_MAX(height, scratch->height);
    if (both_width * both_height / 8 <= DIO_MAX(width * height, scratch->width * scratch->height)) {
        width = both_width;
        height = both_height;
    }
    SDL_GPUTextureCreateInfo info = {.format = format,
                                     .usage = usage,
                                     .width = width,
                                     .height = height,
                                     .layer_count_or_depth = 1,
                                     .num_levels = 1};
    SDL_GPUTexture *texture = SDL_CreateGPUTexture(gpu->device, &info);
    if (!texture) return dio_gpu_fail(err, "create a texture to draw with");
    SDL_ReleaseGPUTexture(gpu->device, scratch->texture);
    *scratch = (dio_gpu_scratch){texture, width, height};
    return true;
}
