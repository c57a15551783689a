#include "gfx/gpu/present.h"

#include "gfx/gpu/device.h"

bool dio_gpu_attach(dio_renderer *renderer, SDL_Window *window, bool vsync, dio_error *err)
{
    dio_gpu *gpu = dio_gpu_of(renderer);
    if (!gpu) return dio_fail(err, NULL, 0, "the software renderer has no swapchain");
    SDL_GPUDevice *device = dio_gpu_device(gpu);
    if (!SDL_ClaimWindowForGPUDevice(device, window))
        return dio_gpu_fail(err, "draw in the window");

    /* A claimed window starts with vsync, the one mode that every driver has. */
    static const SDL_GPUPresentMode unpaced[] = {SDL_GPU_PRESENTMODE_MAILBOX,
                                                 SDL_GPU_PRESENTMODE_IMMEDIATE};
    for (size_t i = 0; !vsync && i < DIO_COUNT(unpaced); i++)
        if (SDL_WindowSupportsGPUPresentMode(device, window, unpaced[i]) &&
            SDL_SetGPUSwapchainParameters(device, window, SDL_GPU_SWAPCHAINCOMPOSITION_SDR,
                                          unpaced[i]))
            break;
    return true;
}

void dio_gpu_detach(dio_renderer *renderer, SDL_Window *window)
{
    dio_gpu *gpu = dio_gpu_of(renderer);
    if (!gpu) return;
    renderer->finish(renderer);
    SDL_ReleaseWindowFromGPUDevice(dio_gpu_device(gpu), window);
}

/* Along one axis: the part of a surface's side, stretched from low to high, that is in the window.
 */
typedef struct span {
    uint32_t from, from_size, to, to_size;
} span;

static span visible_span(int side, int64_t low, int64_t high, int64_t window_side)
{
    int64_t first = DIO_MAX(low, 0), end = DIO_MIN(high, window_side);
    if (first >= end) return (span){0};
    int64_t size = high - low;
    int64_t from = (first - low) * side / size, from_end = ((end - low) * side + size - 1) / size;
    return (span){from, from_end - from, first, end - first};
}

bool dio_gpu_present(dio_renderer *renderer, SDL_Window *window, dio_surface *surface,
                     dio_irect area, dio_filter filter, dio_error *err)
{
    dio_gpu *gpu = dio_gpu_of(renderer);
    SDL_GPUTexture *picture = dio_gpu_texture(gpu, surface, err);
    SDL_GPUCommandBuffer *commands = picture ? dio_gpu_commands(gpu, err) : NULL;
    if (!commands) return false;
    SDL_GPUTexture *swapchain = NULL;
    Uint32 width = 0, height = 0;
    if (!SDL_WaitAndAcquireGPUSwapchainTexture(commands, window, &swapchain, &width, &height))
        return dio_gpu_fail(err, "draw in the window");
    if (!swapchain) return dio_gpu_submit(gpu, err);

    span x = visible_span(surface->width, area.left, area.right, width);
    span y = visible_span(surface->height, area.top, area.bottom, height);
    if (x.to_size < width || y.to_size < height) {
        SDL_GPUColorTargetInfo black = {
            .texture = swapchain, .clear_color.a = 1, .load_op = SDL_GPU_LOADOP_CLEAR};
        SDL_EndGPURenderPass(SDL_BeginGPURenderPass(commands, &black, 1, NULL));
    }
    SDL_GPUBlitInfo blit = {
        .source = {picture, .x = x.from, .y = y.from, .w = x.from_size, .h = y.from_size},
        .destination = {swapchain, .x = x.to, .y = y.to, .w = x.to_size, .h = y.to_size},
        .load_op = SDL_GPU_LOADOP_LOAD,
        .filter = filter == DIO_FILTER_LINEAR ? SDL_GPU_FILTER_LINEAR : SDL_GPU_FILTER_NEAREST,
    };
    if (x.to_size && y.to_size) SDL_BlitGPUTexture(commands, &blit);
    return dio_gpu_submit(gpu, err);
}
