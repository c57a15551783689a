/* The GPU renderer's device, for folders that run passes of their own. A pass goes:
 *
 *   1. dio_gpu_texture for what it samples, dio_gpu_target, and dio_gpu_stream, in any order;
 *   2. SDL_BeginGPURenderPass(dio_gpu_commands(gpu, err), ...), the draws, SDL_EndGPURenderPass;
 *   3. dio_gpu_submit, if the work should start before the renderer's next pass.
 *
 * Work runs in the order recorded. No call here may be made while a pass is open. Those that take
 * err fill it and return NULL or false on failure. */
#ifndef DIO_GFX_GPU_DEVICE_H
#define DIO_GFX_GPU_DEVICE_H

#include "gfx/renderer.h"

#include <SDL3/SDL_gpu.h>

/* Of every surface's texture. Its texels are premultiplied. */
#define DIO_GPU_FORMAT SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM

typedef struct dio_gpu dio_gpu;

/* NULL if the renderer is the software one. */
dio_gpu *dio_gpu_of(dio_renderer *renderer);
/* Release whatever you create on it before the renderer is destroyed. */
SDL_GPUDevice *dio_gpu_device(const dio_gpu *gpu);
/* Clamps to the edge. It belongs to the renderer. */
SDL_GPUSampler *dio_gpu_sampler(const dio_gpu *gpu, dio_filter filter);

typedef struct dio_gpu_shader_desc {
    const unsigned char *spirv; /* from dio_embed_shader */
    size_t size;
    SDL_GPUShaderStage stage;
    uint32_t samplers, uniform_buffers, storage_buffers;
} dio_gpu_shader_desc;

/* The caller releases it. */
SDL_GPUShader *dio_gpu_create_shader(dio_gpu *gpu, const dio_gpu_shader_desc *desc, dio_error *err);

/* The surface's texture, with the rows that have changed uploaded. It belongs to the surface. */
SDL_GPUTexture *dio_gpu_texture(dio_gpu *gpu, dio_surface *surface, dio_error *err);
/* The same, for drawing into: it marks the surface's pixels as stale. Pass false for keep if the
 * pass will replace every pixel, and nothing is uploaded. */
SDL_GPUTexture *dio_gpu_target(dio_gpu *gpu, dio_surface *surface, bool keep, dio_error *err);

typedef struct dio_gpu_bytes {
    const void *data;
    size_t size;
} dio_gpu_bytes;

/* Copies count arrays of vertices or indices to the GPU in one upload, and fills a binding for
 * each. The bindings must be used before the next call of this or of dio_gpu_submit. */
bool dio_gpu_stream(dio_gpu *gpu, const dio_gpu_bytes *arrays, int count,
                    SDL_GPUBufferBinding *bindings, dio_error *err);

/* The command buffer being recorded, ready for a pass. Only dio_gpu_submit may submit it. */
SDL_GPUCommandBuffer *dio_gpu_commands(dio_gpu *gpu, dio_error *err);
/* Starts the recorded work. It waits only if the GPU has fallen several submissions behind. */
bool dio_gpu_submit(dio_gpu *gpu, dio_error *err);

/* Fills err with "GPU: cannot <action>" and SDL's reason, and returns false. */
bool dio_gpu_fail(dio_error *err, const char *action);

#endif
