/* A stage straight through SDL_GPU, with shaders that do only what the scene needs. It borrows the
 * engine's code to open the device and to move textures, none of which is timed.
 *
 * Corners of 16 bytes are written into mapped memory, with indices that never change: one upload,
 * and one draw call for each texture. Triangles neither blend nor discard, and there is a depth
 * buffer only if there are triangles. On lavapipe, 16-bit depth and depth clipping gain nothing. */
#include "stage.h"

#include "gfx/gpu/device.h"

#include <diorama/math.h>

DIO_EMBEDDED(raw_vert);
DIO_EMBEDDED(raw_frag);
DIO_EMBEDDED(raw_cutout_frag);

#define DEPTH_FORMAT SDL_GPU_TEXTUREFORMAT_D32_FLOAT

typedef struct corner {
    float x, y, z; /* in clip space */
    uint16_t u, v;
} corner;

/* One draw call. */
typedef struct layer {
    dio_surface *picture;
    SDL_GPUTextureSamplerBinding texture;
    SDL_GPUGraphicsPipeline *pipeline;
} layer;

typedef struct peer {
    const bench_stage *stage;
    dio_renderer *renderer;
    dio_gpu *gpu;
    SDL_GPUDevice *device;
    dio_surface *screen;
    SDL_GPUTexture *color, *depth;
    layer sprites, triangles;
    uint32_t vertex_bytes;
    SDL_GPUTransferBuffer *staging;
    SDL_GPUBuffer *vertices, *indices;
} peer;

static SDL_GPUGraphicsPipeline *create_pipeline(const peer *p, bool blends, dio_error *err)
{
    bool has_depth = p->depth != NULL, cuts_out = blends && has_depth;
    dio_gpu_shader_desc vertex = {raw_vert, raw_vert_size, .stage = SDL_GPU_SHADERSTAGE_VERTEX};
    dio_gpu_shader_desc fragment = {cuts_out ? raw_cutout_frag : raw_frag,
                                    cuts_out ? raw_cutout_frag_size : raw_frag_size,
                                    SDL_GPU_SHADERSTAGE_FRAGMENT, .samplers = 1};
    SDL_GPUVertexBufferDescription buffer = {.pitch = sizeof(corner)};
    SDL_GPUVertexAttribute fields[] = {
        {0, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, offsetof(corner, x)},
        {1, 0, SDL_GPU_VERTEXELEMENTFORMAT_USHORT2_NORM, offsetof(corner, u)},
    };
    SDL_GPUColorTargetDescription color = {
        DIO_GPU_FORMAT,
        {SDL_GPU_BLENDFACTOR_ONE, SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_GPU_BLENDOP_ADD,
         SDL_GPU_BLENDFACTOR_ONE, SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_GPU_BLENDOP_ADD,
         .enable_blend = blends},
    };
    SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader = dio_gpu_create_shader(p->gpu, &vertex, err),
        .fragment_shader = dio_gpu_create_shader(p->gpu, &fragment, err),
        .vertex_input_state = {&buffer, 1, fields, DIO_COUNT(fields)},
        .depth_stencil_state = {SDL_GPU_COMPAREOP_LESS_OR_EQUAL, .enable_depth_test = has_depth,
                                .enable_depth_write = has_depth},
        .target_info = {&color, 1, DEPTH_FORMAT, .has_depth_stencil_target = has_depth},
    };
    SDL_GPUGraphicsPipeline *pipeline = NULL;
    if (info.vertex_shader && info.fragment_shader)
        pipeline = SDL_CreateGPUGraphicsPipeline(p->device, &info);
    SDL_ReleaseGPUShader(p->device, info.vertex_shader);
    SDL_ReleaseGPUShader(p->device, info.fragment_shader);
    return pipeline;
}

static bool open_layer(peer *p, layer *l, const dio_color *pixels, int side, dio_filter filter,
                       dio_error *err)
{
    l->picture = dio_surface_create(side, side);
    if (!l->picture) return dio_fail(err, NULL, 0, "out of memory");
    dio_surface_write(l->picture, 0, 0, side, side, pixels);
    l->texture.texture = dio_gpu_texture(p->gpu, l->picture, err);
    l->texture.sampler = dio_gpu_sampler(p->gpu, filter);
    l->pipeline = create_pipeline(p, l == &p->sprites, err);
    return l->texture.texture && (l->pipeline || dio_gpu_fail(err, "create a pipeline"));
}

/* Sends the start of the staging buffer. */
static void upload(const peer *p, SDL_GPUCommandBuffer *commands, SDL_GPUBuffer *to, uint32_t size)
{
    SDL_UnmapGPUTransferBuffer(p->device, p->staging);
    SDL_GPUCopyPass *copies = SDL_BeginGPUCopyPass(commands);
    SDL_UploadToGPUBuffer(copies, &(SDL_GPUTransferBufferLocation){p->staging, 0},
                          &(SDL_GPUBufferRegion){to, 0, size}, false);
    SDL_EndGPUCopyPass(copies);
}

static bool open_buffers(peer *p, dio_error *err)
{
    const stage_plan *plan = &p->stage->plan;
    uint32_t index_bytes = sizeof(uint32_t) * 6 * plan->sprite_count;
    p->vertex_bytes = sizeof(corner) * (4 * plan->sprite_count + 3 * plan->triangle_count);
    p->vertices = SDL_CreateGPUBuffer(
        p->device, &(SDL_GPUBufferCreateInfo){SDL_GPU_BUFFERUSAGE_VERTEX, .size = p->vertex_bytes});
    p->indices = SDL_CreateGPUBuffer(
        p->device, &(SDL_GPUBufferCreateInfo){SDL_GPU_BUFFERUSAGE_INDEX, .size = index_bytes});
    p->staging = SDL_CreateGPUTransferBuffer(
        p->device, &(SDL_GPUTransferBufferCreateInfo){.size = p->vertex_bytes});
    SDL_GPUCommandBuffer *commands = dio_gpu_commands(p->gpu, err);
    if (!p->vertices || !p->indices || !p->staging || !commands)
        return dio_gpu_fail(err, "create buffers");

    uint32_t *indices = SDL_MapGPUTransferBuffer(p->device, p->staging, false);
    if (!indices) return dio_gpu_fail(err, "map a transfer buffer");
    static const uint32_t of_quad[] = {0, 1, 2, 2, 1, 3};
    for (int i = 0; i < 6 * plan->sprite_count; i++) indices[i] = i / 6 * 4 + of_quad[i % 6];
    upload(p, commands, p->indices, index_bytes);
    p->renderer->finish(p->renderer);
    return true;
}

static bool open_peer(void *self, const bench_setup *setup, dio_error *err)
{
    peer *p = self;
    const bench_stage *stage = p->stage = setup->shared;
    p->renderer = setup->renderer;
    p->gpu = dio_gpu_of(p->renderer);
    p->device = dio_gpu_device(p->gpu);
    p->screen = dio_surface_create(STAGE_WIDTH, STAGE_HEIGHT);
    if (!p->screen) return dio_fail(err, NULL, 0, "out of memory");
    p->color = dio_gpu_target(p->gpu, p->screen, false, err);
    if (!p->color) return false;
    if (stage->plan.triangle_count) {
        SDL_GPUTextureCreateInfo depth = {
            .format = DEPTH_FORMAT,
            .usage = SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET,
            .width = STAGE_WIDTH,
            .height = STAGE_HEIGHT,
            .layer_count_or_depth = 1,
            .num_levels = 1,
        };
        p->depth = SDL_CreateGPUTexture(p->device, &depth);
        if (!p->depth) return dio_gpu_fail(err, "create a depth buffer");
        if (!open_layer(p, &p->triangles, stage->skin, STAGE_SKIN_SIDE, DIO_FILTER_LINEAR, err))
            return false;
    }
    dio_filter filter = stage->plan.turned ? DIO_FILTER_LINEAR : DIO_FILTER_NEAREST;
    return open_layer(p, &p->sprites, stage->atlas, STAGE_ATLAS_SIDE, filter, err) &&
           open_buffers(p, err);
}

static corner corner_at(float x, float y, float z, float u, float v)
{
    return (corner){x * (2.0F / STAGE_WIDTH) - 1, 1 - y * (2.0F / STAGE_HEIGHT), z,
                    (uint16_t)(u * UINT16_MAX + 0.5F), (uint16_t)(v * UINT16_MAX + 0.5F)};
}

static void write_corners(const bench_stage *stage, corner *out)
{
    for (const dio_sprite *s = stage->sprites; s < stage->sprites + stage->plan.sprite_count; s++) {
        dio_vec2 turn = stage->plan.turned ? dio_direction(s->angle) : (dio_vec2){1, 0};
        for (int i = 0; i < 4; i++) {
            int right = i & 1, down = i >> 1;
            float dx = (right - 0.5F) * s->size.x, dy = (down - 0.5F) * s->size.y;
            *out++ = corner_at(s->position.x + dx * turn.x - dy * turn.y,
                               s->position.y + dx * turn.y + dy * turn.x, s->z,
                               (s->source.x + right * STAGE_CELL) / STAGE_ATLAS_SIDE,
                               (s->source.y + down * STAGE_CELL) / STAGE_ATLAS_SIDE);
        }
    }
    for (int i = 0; i < 3 * stage->plan.triangle_count; i++) {
        const dio_vertex *vertex = &stage->vertices[i];
        *out++ = corner_at(vertex->x, vertex->y, vertex->z, vertex->u, vertex->v);
    }
}

static void bind_layer(SDL_GPURenderPass *pass, const layer *l)
{
    SDL_BindGPUGraphicsPipeline(pass, l->pipeline);
    SDL_BindGPUFragmentSamplers(pass, 0, &l->texture, 1);
}

static void record_pass(const peer *p, SDL_GPUCommandBuffer *commands)
{
    const stage_plan *plan = &p->stage->plan;
    SDL_GPUColorTargetInfo color = {
        .texture = p->color,
        .clear_color = {(STAGE_CLEAR & 255) / 255.0F, (STAGE_CLEAR >> 8 & 255) / 255.0F,
                        (STAGE_CLEAR >> 16 & 255) / 255.0F, 1},
        .load_op = SDL_GPU_LOADOP_CLEAR,
    };
    SDL_GPUDepthStencilTargetInfo depth = {
        .texture = p->depth,
        .clear_depth = 1,
        .load_op = SDL_GPU_LOADOP_CLEAR,
        .store_op = SDL_GPU_STOREOP_DONT_CARE,
        .stencil_load_op = SDL_GPU_LOADOP_DONT_CARE,
        .stencil_store_op = SDL_GPU_STOREOP_DONT_CARE,
    };
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(commands, &color, 1, p->depth ? &depth : NULL);
    SDL_BindGPUVertexBuffers(pass, 0, &(SDL_GPUBufferBinding){p->vertices, 0}, 1);
    SDL_BindGPUIndexBuffer(pass, &(SDL_GPUBufferBinding){p->indices, 0},
                           SDL_GPU_INDEXELEMENTSIZE_32BIT);
    if (plan->triangle_count) {
        bind_layer(pass, &p->triangles);
        SDL_DrawGPUPrimitives(pass, 3 * plan->triangle_count, 1, 4 * plan->sprite_count, 0);
    }
    bind_layer(pass, &p->sprites);
    SDL_DrawGPUIndexedPrimitives(pass, 6 * plan->sprite_count, 1, 0, 0, 0);
    SDL_EndGPURenderPass(pass);
}

static bool draw(void *self, int number, dio_error *err)
{
    (void)number;
    const peer *p = self;
    corner *corners = SDL_MapGPUTransferBuffer(p->device, p->staging, false);
    SDL_GPUCommandBuffer *commands = corners ? SDL_AcquireGPUCommandBuffer(p->device) : NULL;
    if (!commands) return dio_gpu_fail(err, "record commands");
    write_corners(p->stage, corners);
    upload(p, commands, p->vertices, p->vertex_bytes);
    record_pass(p, commands);
    SDL_GPUFence *fence = SDL_SubmitGPUCommandBufferAndAcquireFence(commands);
    bool drawn = fence && SDL_WaitForGPUFences(p->device, true, &fence, 1);
    SDL_ReleaseGPUFence(p->device, fence);
    return drawn || dio_gpu_fail(err, "draw");
}

static bool read_frame(void *self, dio_color *pixels, dio_error *err)
{
    const peer *p = self;
    if (!p->renderer->download(p->renderer, p->screen, err)) return false;
    dio_surface_read(p->screen, pixels);
    return true;
}

static void close_peer(void *self)
{
    peer *p = self;
    dio_surface *surfaces[] = {p->screen, p->sprites.picture, p->triangles.picture};
    for (size_t i = 0; i < DIO_COUNT(surfaces); i++) {
        if (!surfaces[i]) continue;
        p->renderer->release(p->renderer, surfaces[i]);
        dio_surface_destroy(surfaces[i]);
    }
    SDL_ReleaseGPUGraphicsPipeline(p->device, p->sprites.pipeline);
    SDL_ReleaseGPUGraphicsPipeline(p->device, p->triangles.pipeline);
    SDL_ReleaseGPUTexture(p->device, p->depth);
    SDL_ReleaseGPUTransferBuffer(p->device, p->staging);
    SDL_ReleaseGPUBuffer(p->device, p->vertices);
    SDL_ReleaseGPUBuffer(p->device, p->indices);
}

const bench_player stage_raw_gpu = {sizeof(peer), open_peer, draw, read_frame, close_peer};
