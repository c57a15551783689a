/* A draw list as render passes. A long one is sent in slices, each twice the one before, so that
 * the card draws one while the next is being copied. */
#include "gfx/gpu/pass.h"

#include <string.h>

enum { FIRST_SLICE = 2048 }; /* primitives */

static bool same(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static void flush(pass *p)
{
    if (p->count == 0) return;
    p->gpu->renderer.batches++;
    if (p->triangles)
        SDL_DrawGPUPrimitives(p->render, p->count * 3, 1, p->first * 3, 0);
    else
        SDL_DrawGPUPrimitives(p->render, 4, p->count, 0, p->first);
    p->count = 0;
}

static void bind(pass *p, const draw_state *state, bool triangles)
{
    const draw_state *old = &p->bound;
    SDL_GPUCommandBuffer *commands = p->gpu->commands;
    if (state->pipeline != old->pipeline) SDL_BindGPUGraphicsPipeline(p->render, state->pipeline);
    if (!old->pipeline || triangles != p->triangles)
        SDL_BindGPUVertexBuffers(p->render, 0, &p->arrays[triangles], 1);
    uint32_t textures = 0;
    while (textures < DIO_COUNT(state->textures) && state->textures[textures].texture) textures++;
    if (textures && !same(state->textures, old->textures, sizeof old->textures))
        SDL_BindGPUFragmentSamplers(p->render, 0, state->textures, textures);
    if (!same(&state->scissor, &old->scissor, sizeof old->scissor))
        SDL_SetGPUScissor(p->render, &state->scissor);
    if (!same(&state->view, &old->view, sizeof old->view))
        SDL_PushGPUVertexUniformData(commands, 0, &state->view, sizeof state->view);
    if (!same(&state->finish, &old->finish, sizeof old->finish))
        SDL_PushGPUFragmentUniformData(commands, 0, &state->finish, sizeof state->finish);
    p->bound = *state;
    p->triangles = triangles;
}

/* What one draw call can take of the slice, from a primitive on: the next of its batch, or of the
 * batches of its family that are in the atlas. */
static dio_batch batch_from(pass *p, uint32_t primitive)
{
    dio_batch batch = *dio_batch_at(p->list, primitive);
    batch.first += primitive - batch.primitive;
    uint32_t end = primitive;
    bool opaque = true;
    for (const dio_gpu_picture *picture;
         end < p->to && dio_batch_at(p->list, end)->family == batch.family &&
         (picture = dio_gpu_in_atlas(p->gpu, dio_batch_at(p->list, end)));
         end++)
        opaque &= picture->opaque;
    if (end > primitive) {
        p->atlas_picture = (dio_gpu_picture){p->gpu->atlas.page.texture, .opaque = opaque};
        batch.surface = &p->atlas;
    } else {
        end = dio_gpu_batch_end(p->list, primitive, p->to);
    }
    batch.count = end - primitive;
    return batch;
}

/* Batches that differ only in what the GPU ignores, such as their ids, become one draw call. */
static bool draw_batches(pass *p, dio_error *err)
{
    p->bound = (draw_state){0};
    for (uint32_t at = p->from; at < p->to;) {
        dio_batch batch = batch_from(p, at);
        draw_state state;
        if (!dio_gpu_state_of(p, &batch, &state, err)) return false;
        if (!same(&state, &p->bound, sizeof state)) {
            flush(p);
            bind(p, &state, batch.triangles);
            p->first = batch.first - p->skipped[batch.triangles];
        }
        p->count += batch.count;
        at += batch.count;
    }
    flush(p);
    return true;
}

/* Sends what all the slices share. */
static bool upload_pictures(const pass *p, dio_error *err)
{
    const dio_list *list = p->list;
    for (size_t i = 0; i < list->batches.count; i++) {
        const dio_batch *batch = &list->batches.items[i];
        dio_surface *const surfaces[] = {batch->surface, batch->normals, batch->style.table};
        for (size_t j = 0; j < DIO_COUNT(surfaces) && batch->primitive >= list->rendered; j++)
            if (surfaces[j] && !dio_gpu_texture(p->gpu, surfaces[j], err)) return false;
    }
    if (!dio_gpu_atlas_fill(p->gpu, list, err)) return false;
    /* A full finish needs something bound, even where it reads nothing. */
    if (!dio_gpu_fit_scratch(p->gpu, &p->gpu->backdrop, DIO_GPU_FORMAT,
                             SDL_GPU_TEXTUREUSAGE_SAMPLER, 1, 1, err))
        return false;
    dio_gpu_bytes words = {list->effect_words.items, list->effect_words.count * sizeof(uint32_t)};
    return words.size == 0 || dio_gpu_store(p->gpu, words, err);
}

static bool draw_slice(pass *p, const SDL_GPUColorTargetInfo *color,
                       const SDL_GPUDepthStencilTargetInfo *depth, dio_error *err)
{
    const dio_list *list = p->list;
    uint32_t counts[2] = {0};
    bool has_stamps = false;
    for (uint32_t at = p->from; at < p->to;) {
        uint32_t end = dio_gpu_family_end(list, at, p->to);
        counts[dio_batch_at(p->list, at)->triangles] += end - at;
        has_stamps |=
            dio_batch_at(p->list, at)->has_stamps || dio_batch_at(p->list, at)->takes_turns;
        at = end;
    }
    const dio_gpu_bytes arrays[] = {
        dio_gpu_pack_quads(p, counts[0], has_stamps),
        {counts[1] ? list->vertices.items + (size_t)p->skipped[1] * 3 : NULL,
         counts[1] * sizeof(dio_vertex[3])},
    };
    if (counts[0] && !arrays[0].size) return dio_fail(err, NULL, 0, "out of memory");
    if (!dio_gpu_stream(p->gpu, arrays, DIO_COUNT(arrays), p->arrays, err) ||
        !dio_gpu_commands(p->gpu, err))
        return false;

    p->render = SDL_BeginGPURenderPass(p->gpu->commands, color, 1, depth->texture ? depth : NULL);
    if (!p->render) return dio_gpu_fail(err, "begin a pass");
    SDL_SetGPUStencilReference(p->render, 1);
    if (list->effect_words.count)
        SDL_BindGPUFragmentStorageBuffers(p->render, 0, &p->gpu->storage, 1);
    bool drawn = draw_batches(p, err);
    SDL_EndGPURenderPass(p->render);
    for (size_t i = 0; i < DIO_COUNT(counts); i++) p->skipped[i] += counts[i];
    return dio_gpu_submit(p->gpu, err) && drawn;
}

static dio_attachment attachment_of(const dio_list *list)
{
    return list->needs_stencil ? DIO_ATTACHMENT_DEPTH_STENCIL
           : list->needs_depth ? DIO_ATTACHMENT_DEPTH
                               : DIO_ATTACHMENT_NONE;
}

/* Whether the start that was made on a list still holds. */
static bool can_go_on(const dio_gpu *gpu, const dio_list *list)
{
    return list->started && gpu->start.list == list && gpu->start.attachment == attachment_of(list);
}

/* Unless it `goes_on`, from the first primitive. Unless it `ends`, the depth is kept for more. */
static bool draw_list(dio_gpu *gpu, const dio_list *list, dio_surface *target, bool goes_on,
                      bool ends, dio_error *err)
{
    uint32_t done = goes_on ? list->started : list->rendered;
    uint32_t quads = goes_on ? gpu->start.quads : list->rendered_quads;
    gpu->start.list = NULL;
    pass p = {
        .gpu = gpu,
        .list = list,
        .target = target,
        .to = done,
        .atlas = {DIO_GPU_ATLAS_SIDE, DIO_GPU_ATLAS_SIDE, .rendition = &p.atlas_picture},
        .skipped = {quads, done - quads},
        .attachment = attachment_of(list),
    };
    const bool clears = list->clears && !goes_on;
    const SDL_GPULoadOp depth_load = goes_on ? SDL_GPU_LOADOP_LOAD : SDL_GPU_LOADOP_CLEAR;
    SDL_GPUDepthStencilTargetInfo depth = {
        .clear_depth = 1,
        .load_op = depth_load,
        .stencil_load_op = list->needs_stencil ? depth_load : SDL_GPU_LOADOP_DONT_CARE,
    };
    if (p.attachment != DIO_ATTACHMENT_NONE) {
        dio_gpu_scratch *kept = &p.gpu->depths[p.attachment];
        if (!dio_gpu_fit_scratch(p.gpu, kept, p.gpu->pipelines.formats[p.attachment],
                                 DIO_ATTACHMENT_USAGE, target->width, target->height, err))
            return false;
        depth.texture = kept->texture;
    }
    if (!upload_pictures(&p, err)) return false;
    SDL_GPUColorTargetInfo color = {
        .texture = dio_gpu_target(p.gpu, target, !clears, err),
        .clear_color = unpack(list->clear),
        .load_op = clears ? SDL_GPU_LOADOP_CLEAR : SDL_GPU_LOADOP_LOAD,
        .store_op = SDL_GPU_STOREOP_STORE,
    };
    if (!color.texture) return false;

    uint32_t total = (uint32_t)list->rows.count;
    for (uint32_t size = DIO_MAX(done - list->rendered, FIRST_SLICE);;
         size = DIO_MIN(2 * size, 1U << 28)) {
        p.from = p.to;
        if (p.from < total)
            p.to = dio_gpu_run_end(list, p.from, total - p.from < 2 * size ? total : p.from + size);
        if (p.from < total && dio_blend_mixes(dio_batch_at(p.list, p.from)->blend)) {
            if (color.load_op == SDL_GPU_LOADOP_CLEAR)
                p.to = p.from; /* first an empty slice, which clears */
            else if (!dio_gpu_keep_backdrop(p.gpu, list, target, p.from, p.to, err))
                return false;
        }
        bool last = p.to == total;
        depth.store_op = last && ends ? SDL_GPU_STOREOP_DONT_CARE : SDL_GPU_STOREOP_STORE;
        depth.stencil_store_op = list->needs_stencil ? depth.store_op : SDL_GPU_STOREOP_DONT_CARE;
        if (!draw_slice(&p, &color, &depth, err)) return false;
        if (last) return true;
        color.load_op = depth.load_op = SDL_GPU_LOADOP_LOAD;
        if (list->needs_stencil) depth.stencil_load_op = SDL_GPU_LOADOP_LOAD;
    }
}

void dio_gpu_start(dio_renderer *self, const dio_list *list, const dio_surface *target)
{
    dio_gpu *gpu = dio_gpu_of(self);
    dio_surface *canvas = gpu->start.canvas;
    if (canvas && (canvas->width != target->width || canvas->height != target->height)) {
        self->release(self, canvas);
        dio_surface_destroy(canvas);
        canvas = NULL;
    }
    bool goes_on = canvas && can_go_on(gpu, list);
    if (!canvas) canvas = dio_surface_create(target->width, target->height);
    /* After a failure the whole list is drawn at the end, which reports it. */
    bool drawn = canvas && draw_list(gpu, list, canvas, goes_on, false, NULL);
    gpu->start = (dio_gpu_head_start){drawn ? list : NULL, canvas, attachment_of(list),
                                      (uint32_t)list->quads.count};
}

bool dio_gpu_draw(dio_renderer *self, const dio_list *list, dio_surface *target, dio_error *err)
{
    dio_gpu *gpu = dio_gpu_of(self);
    bool goes_on = can_go_on(gpu, list);
    if (goes_on) dio_surface_swap(target, gpu->start.canvas);
    return draw_list(gpu, list, target, goes_on, true, err);
}
