/* The command buffer being recorded, and those that the GPU is still running. */
#include "gfx/gpu/gpu.h"

static void end_copies(dio_gpu *gpu)
{
    if (gpu->copies) SDL_EndGPUCopyPass(gpu->copies);
    gpu->copies = NULL;
}

SDL_GPUCommandBuffer *dio_gpu_commands(dio_gpu *gpu, dio_error *err)
{
    end_copies(gpu);
    if (!gpu->commands) gpu->commands = SDL_AcquireGPUCommandBuffer(gpu->device);
    if (!gpu->commands) dio_gpu_fail(err, "record commands");
    return gpu->commands;
}

SDL_GPUCopyPass *dio_gpu_copies(dio_gpu *gpu, dio_error *err)
{
    if (!gpu->copies && dio_gpu_commands(gpu, err))
        gpu->copies = SDL_BeginGPUCopyPass(gpu->commands);
    return gpu->copies;
}

/* Waits for a submission, and frees its place. */
static bool retire(dio_gpu *gpu, SDL_GPUFence **fence, dio_error *err)
{
    if (!*fence) return true;
    bool done =
        SDL_WaitForGPUFences(gpu->device, true, fence, 1) || dio_gpu_fail(err, "finish drawing");
    SDL_ReleaseGPUFence(gpu->device, *fence);
    *fence = NULL;
    return done;
}

bool dio_gpu_submit(dio_gpu *gpu, dio_error *err)
{
    if (!gpu->commands) return true;
    end_copies(gpu);
    SDL_GPUFence **fence = &gpu->fences[gpu->oldest_fence++ % DIO_GPU_IN_FLIGHT];
    bool retired = retire(gpu, fence, err);
    *fence = SDL_SubmitGPUCommandBufferAndAcquireFence(gpu->commands);
    gpu->commands = NULL;
    dio_gpu_rewind(gpu);
    return *fence ? retired : dio_gpu_fail(err, "submit commands");
}

bool dio_gpu_wait(dio_gpu *gpu, dio_error *err)
{
    bool done = dio_gpu_submit(gpu, err);
    for (int i = 0; i < DIO_GPU_IN_FLIGHT; i++) done &= retire(gpu, &gpu->fences[i], err);
    return done;
}
