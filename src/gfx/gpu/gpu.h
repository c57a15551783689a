/* What the files of the GPU renderer share. */
#ifndef DIO_GFX_GPU_GPU_H
#define DIO_GFX_GPU_GPU_H

#include "gfx/gpu/device.h"
#include "gfx/gpu/pipelines.h"

/* Submissions that may be unfinished at once. It bounds the copies that SDL keeps of the streams.
 */
#define DIO_GPU_IN_FLIGHT 8

/* How full a buffer is. Each command buffer fills it from the start. */
typedef struct dio_gpu_room {
    uint32_t used, capacity;
} dio_gpu_room;

/* A depth attachment or a backdrop, shared by all targets that fit in it. */
typedef struct dio_gpu_scratch {
    SDL_GPUTexture *texture;
    int width, height;
} dio_gpu_scratch;

/* A surface's rendition. */
typedef struct dio_gpu_picture {
    SDL_GPUTexture *texture;
    bool opaque;      /* every texel is known to be */
    uint32_t filling; /* if it is the atlas's, the picture has a place there */
    int x, y;
    bool is_copied; /* to that place, since it last changed */
} dio_gpu_picture;

enum { DIO_GPU_ATLAS_SIDE = 4096, DIO_GPU_LEAST_SHELF = 16 };

typedef struct dio_gpu_shelf {
    int y, room;
} dio_gpu_shelf;

/* See atlas.c. */
typedef struct dio_gpu_atlas {
    dio_gpu_scratch page;
    uint32_t filling, lists; /* how often it has started, and the lists since the last time */
    dio_gpu_shelf shelves[8];
    int bottom;
    bool is_full, in_use;
} dio_gpu_atlas;

/* What has been drawn of a list that is still growing. The target keeps its picture meanwhile. */
typedef struct dio_gpu_head_start {
    const dio_list *list; /* NULL once anything else has been drawn, which spoils the depth */
    dio_surface *canvas;
    dio_attachment attachment;
    uint32_t quads;
} dio_gpu_head_start;

struct dio_gpu {
    dio_renderer renderer;
    SDL_GPUDevice *device;
    SDL_Window *window; /* if one is attached */
    SDL_GPUSampler *samplers[DIO_FILTER_LINEAR + 1];
    dio_pipelines pipelines;
    dio_gpu_scratch depths[DIO_ATTACHMENT_COUNT], backdrop;
    dio_gpu_atlas atlas;

    SDL_GPUCommandBuffer *commands; /* NULL until something is recorded */
    SDL_GPUCopyPass *copies;        /* left open, so that neighbouring uploads share it */
    SDL_GPUFence *fences[DIO_GPU_IN_FLIGHT];
    unsigned oldest_fence;

    dio_gpu_head_start start;
    /* Of the slice being drawn, if the list's cannot be sent as they stand. */
    DIO_ARRAY(dio_stamp) stamps;
    DIO_ARRAY(dio_quad) moved;
    SDL_GPUTransferBuffer *staging, *readback;
    SDL_GPUBuffer *stream, *storage;
    dio_gpu_room staging_room, readback_room, stream_room, storage_room;
};

/* commands.c */
SDL_GPUCopyPass *dio_gpu_copies(dio_gpu *gpu, dio_error *err);
/* Submits what is recorded, and waits for all of it. */
bool dio_gpu_wait(dio_gpu *gpu, dio_error *err);

/* compute.c */
dio_compute *dio_gpu_open_compute(dio_renderer *renderer, const void *spirv, size_t size,
                                  dio_error *err);

/* transfer.c */
bool dio_gpu_download(dio_renderer *self, dio_surface *surface, dio_error *err);
/* Replaces what gpu->storage holds, for the passes recorded after. */
bool dio_gpu_store(dio_gpu *gpu, dio_gpu_bytes bytes, dio_error *err);
void dio_gpu_release(dio_renderer *self, dio_surface *surface);
/* Readies the buffers for the next command buffer. */
void dio_gpu_rewind(dio_gpu *gpu);

/* present.c */
bool dio_gpu_attach(dio_renderer *renderer, dio_window *window, dio_error *err);
bool dio_gpu_present(dio_renderer *renderer, dio_window *window, dio_surface *surface,
                     dio_area area, dio_error *err);

/* atlas.c */
/* Brings in what it can of the list's pictures, which must have been uploaded. */
bool dio_gpu_atlas_fill(dio_gpu *gpu, const dio_list *list, dio_error *err);
/* The batch's picture, if it is to be drawn from the atlas. */
static inline const dio_gpu_picture *dio_gpu_in_atlas(const dio_gpu *gpu, const dio_batch *batch)
{
    if (!gpu->atlas.in_use || !batch->takes_turns || batch->normals) return NULL;
    const dio_gpu_picture *picture = batch->surface->rendition;
    return picture->filling == gpu->atlas.filling ? picture : NULL;
}

/* backdrop.c */
/* Where the primitives from one on stop being its batch's. */
uint32_t dio_gpu_batch_end(const dio_list *list, uint32_t from, uint32_t limit);
/* The same for its family. */
uint32_t dio_gpu_family_end(const dio_list *list, uint32_t from, uint32_t limit);
/* Where the primitives from one on stop mixing with what is under them, or start to. */
uint32_t dio_gpu_run_end(const dio_list *list, uint32_t from, uint32_t limit);
/* Copies what lies under some primitives into gpu->backdrop. */
bool dio_gpu_keep_backdrop(dio_gpu *gpu, const dio_list *list, const dio_surface *target,
                           uint32_t from, uint32_t to, dio_error *err);
bool dio_gpu_fit_scratch(dio_gpu *gpu, dio_gpu_scratch *scratch, SDL_GPUTextureFormat format,
                         SDL_GPUTextureUsageFlags usage, int width, int height, dio_error *err);

/* pass.c */
void dio_gpu_start(dio_renderer *self, const dio_list *list, const dio_surface *target);
bool dio_gpu_draw(dio_renderer *self, const dio_list *list, dio_surface *target, dio_error *err);

#endif
