/* What the GPU renderer keeps on the card: plans on their way, and each character's texels. */
#ifndef DIO_REAL2D_GPU_MEMORY_H
#define DIO_REAL2D_GPU_MEMORY_H

#include "base/array.h"
#include "gfx/gpu/device.h"
#include "real2d/model.h"

/* A storage buffer for compute shaders. A zeroed one is empty. */
typedef struct r2d_storage {
    SDL_GPUBuffer *buffer;
    SDL_GPUTransferBuffer *staging;
    uint32_t capacity;
} r2d_storage;

/* Replaces its content, for the passes recorded after. */
bool dio_r2d_storage_fill(r2d_storage *storage, dio_gpu *gpu, dio_gpu_bytes bytes, dio_error *err);
void dio_r2d_storage_free(r2d_storage *storage, dio_gpu *gpu);

typedef struct r2d_resident {
    r2d_lease *lease;
    SDL_GPUBuffer *texels;
} r2d_resident;

typedef DIO_ARRAY(r2d_resident) r2d_residents;

/* The model's texels, laid out as in memory. They are uploaded the first time. */
SDL_GPUBuffer *dio_r2d_resident_texels(r2d_residents *all, dio_gpu *gpu, const dio_real2d *model,
                                       dio_error *err);
/* Frees the copies of texels that no longer exist, or else every copy. */
void dio_r2d_residents_evict(r2d_residents *all, dio_gpu *gpu, bool every);

#endif
