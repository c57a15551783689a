/* The pipelines that draw lists, each made when it is first needed. */
#ifndef DIO_GFX_GPU_PIPELINES_H
#define DIO_GFX_GPU_PIPELINES_H

#include "gfx/gpu/device.h"
#include "gfx/gpu/effect.h"

/* With sampler usage, SDL puts a barrier between two passes that share the attachment. */
#define DIO_ATTACHMENT_USAGE                                                                       \
    (SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET | SDL_GPU_TEXTUREUSAGE_SAMPLER)

/* What a pass has beside its colour target. */
typedef enum dio_attachment {
    DIO_ATTACHMENT_NONE,
    DIO_ATTACHMENT_DEPTH,
    DIO_ATTACHMENT_DEPTH_STENCIL,
    DIO_ATTACHMENT_COUNT,
} dio_attachment;

/* What the vertex buffer holds. */
typedef enum dio_feed {
    DIO_FEED_QUADS,
    DIO_FEED_STAMPS,
    DIO_FEED_TRIANGLES,
    DIO_FEED_COUNT
} dio_feed;

/* How much of the fragment shader a batch needs. Each leaves out more than the one before. */
typedef enum dio_finish {
    DIO_FINISH_FULL,
    DIO_FINISH_PLAIN, /* no fog and no discard, so a card can test depth and stencil first */
    DIO_FINISH_WHITE, /* a texture with no tint */
    DIO_FINISH_BARE,  /* whose samples need no clamping */
    DIO_FINISH_COUNT,
} dio_finish;

typedef struct dio_pipeline_key {
    dio_attachment attachment;
    dio_feed feed;
    dio_finish finish;
    dio_shader shader;
    dio_blend blend;
    dio_depth_mode depth;
    dio_stencil stencil;
    const dio_effect *effect; /* or NULL */
    bool normals;             /* only with an effect */
} dio_pipeline_key;

enum {
    DIO_PIPELINE_COUNT = DIO_ATTACHMENT_COUNT * DIO_FEED_COUNT * DIO_FINISH_COUNT *
                         (DIO_SHADER_GLOW + 1) * (DIO_BLEND_NONE + 1) * (DIO_DEPTH_OVER + 1) *
                         (DIO_STENCIL_CLEAR + 1)
};

typedef struct dio_effect_pipeline {
    const dio_effect *effect;
    size_t index; /* as in dio_pipelines.made, or that much past it with normals */
    SDL_GPUGraphicsPipeline *made;
} dio_effect_pipeline;

typedef struct dio_pipelines {
    SDL_GPUTextureFormat formats[DIO_ATTACHMENT_COUNT];
    SDL_GPUGraphicsPipeline *made[DIO_PIPELINE_COUNT];
    DIO_ARRAY(dio_effect_pipeline) with_effects;
} dio_pipelines;

/* pipelines must be zeroed. */
void dio_pipelines_init(dio_pipelines *pipelines, SDL_GPUDevice *device);
void dio_pipelines_release(dio_pipelines *pipelines, SDL_GPUDevice *device);
/* May be called while a pass is open. */
SDL_GPUGraphicsPipeline *dio_pipelines_get(dio_pipelines *pipelines, dio_gpu *gpu,
                                           const dio_pipeline_key *key, dio_error *err);

#endif
