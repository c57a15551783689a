/* A draw list as render passes. A long one is sent in slices, each twice the one before, so that
 * the card draws one while the next is being copied. */
#include "gfx/gpu/gpu.h"

#include <string.h>

enum { FIRST_SLICE = 2048 }; /* primitives */

/* The uniforms of shaders/vertex.glsl. */
typedef struct view_uniforms {
    float to_clip[2], texture_size[2];
    float per_texel[2], bias, padding;
} view_uniforms;

/* The uniforms of shaders/paint.glsl. */
typedef struct finish_uniforms {
    SDL_FColor fog_color;
    float near_z, per_z, strength, padding;
    float least[4];
    uint32_t shared, own, mixing, table_steps;
    float line[3], hole_strength;
    dio_vec2 hole_centre, hole_per_radius;
    SDL_FColor fill, edge;
    dio_vec2 blotch_origin;
    float per_blotch, dissolved, table_strength;
    uint32_t seed, spare[2];
} finish_uniforms;

/* Everything that a draw call depends on. Compared as bytes, so it has no gaps. */
typedef struct draw_state {
    SDL_GPUGraphicsPipeline *pipeline;
    /* The picture, its normal map, and for a full finish a table or the backdrop: those that it
     * has. */
    SDL_GPUTextureSamplerBinding textures[3];
    SDL_Rect scissor;
    view_uniforms view;
    finish_uniforms finish;
} draw_state;

typedef struct pass {
    dio_gpu *gpu;
    const dio_list *list;
    const dio_surface *target;
    dio_attachment attachment;
    uint32_t from, to; /* the slice's primitives */
    /* The slice's quads, then its triangles: where they are, and where they start in the list. */
    SDL_GPUBufferBinding arrays[2];
    uint32_t skipped[2];
    const dio_stamp *stamps; /* its quads as they were sent: one of these is NULL */
    const dio_quad *quads;
    dio_surface atlas; /* stands for the pictures of the batch being drawn, if they are there */
    dio_gpu_picture atlas_picture;
    SDL_GPURenderPass *render;
    draw_state bound;
    /* Primitives waiting for a draw call, in case the next batch can join them. */
    bool triangles;
    uint32_t first, count;
} pass;

static bool same(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static SDL_FColor unpack(uint32_t color)
{
    return (SDL_FColor){(color & 255) / 255.0F, (color >> 8 & 255) / 255.0F,
                        (color >> 16 & 255) / 255.0F, (color >> 24) / 255.0F};
}

/* What all the primitives of a batch have in common. */
typedef struct traits {
    uint32_t color;    /* the bits that are set in every tint */
    bool stays_inside; /* no sample needs more clamping than the sampler's own */
} traits;

static bool needs_full_finish(const dio_batch *batch)
{
    return batch->effect.kind || batch->cutout.is_on || batch->style.is_on ||
           dio_blend_mixes(batch->blend);
}

static traits traits_of(const pass *p, const dio_batch *batch)
{
    if (needs_full_finish(batch)) return (traits){0}; /* they can make anything of them */
    const dio_list *list = p->list;
    uint32_t color = UINT32_MAX, copies = 1;
    size_t end = (size_t)batch->first + batch->count;
    if (batch->triangles) {
        for (size_t i = (size_t)batch->first * 3; i < end * 3; i++)
            color &= list->vertices.items[i].color;
        return (traits){color, batch->shader == DIO_SHADER_LINEAR};
    }
    for (size_t i = batch->first - p->skipped[0]; i < end - p->skipped[0]; i++) {
        color &= p->stamps ? p->stamps[i].color : p->quads[i].color;
        copies &= p->stamps || p->quads[i].is_copy;
    }
    return (traits){color, copies};
}

/* Whether every pixel that the batch draws is opaque, so that it need neither blend nor discard. */
static bool is_opaque(const dio_batch *batch, traits all)
{
    const dio_gpu_picture *picture = batch->surface ? batch->surface->rendition : NULL;
    return all.color >> 24 == 255 &&
           (picture ? picture->opaque : batch->shader == DIO_SHADER_SOLID);
}

static dio_finish least_finish(const dio_batch *batch, traits all, bool discards)
{
    if (discards || batch->fog.strength != 0 || needs_full_finish(batch)) return DIO_FINISH_FULL;
    if (!batch->surface || all.color != DIO_WHITE) return DIO_FINISH_PLAIN;
    return all.stays_inside ? DIO_FINISH_BARE : DIO_FINISH_WHITE;
}

static void set_cutout(finish_uniforms *finish, const dio_batch_cutout *cutout)
{
    memcpy(finish->line, cutout->line, sizeof finish->line);
    finish->hole_strength = cutout->strength;
    finish->hole_centre = cutout->centre;
    finish->hole_per_radius = cutout->per_radius;
}

static void set_style(finish_uniforms *finish, const dio_batch_style *style)
{
    finish->table_steps = (uint32_t)style->table_steps;
    finish->table_strength = style->table_strength;
    finish->fill = unpack(style->fill);
    finish->edge = unpack(style->edge);
    finish->blotch_origin = style->origin;
    finish->per_blotch = style->per_blotch;
    finish->dissolved = style->dissolved;
    finish->seed = style->seed;
}

static SDL_GPUTextureSamplerBinding binding_of(const pass *p, const dio_surface *surface,
                                               bool linear)
{
    return (SDL_GPUTextureSamplerBinding){
        surface ? ((const dio_gpu_picture *)surface->rendition)->texture : p->gpu->backdrop.texture,
        p->gpu->samplers[linear ? DIO_FILTER_LINEAR : DIO_FILTER_NEAREST]};
}

static bool state_of(const pass *p, const dio_batch *batch, draw_state *state, dio_error *err)
{
    dio_irect clip = batch->clip;
    *state = (draw_state){
        .scissor = {clip.left, clip.top, clip.right - clip.left, clip.bottom - clip.top},
        .view.to_clip = {2.0F / p->target->width, -2.0F / p->target->height},
    };
    const dio_surface *surface = batch->surface;
    SDL_GPUTextureSamplerBinding *bound = state->textures;
    if (surface) {
        bool linear = batch->shader == DIO_SHADER_LINEAR;
        *bound++ = binding_of(p, surface, linear);
        if (batch->normals) *bound++ = binding_of(p, batch->normals, linear);
        state->view.texture_size[0] = surface->width;
        state->view.texture_size[1] = surface->height;
        state->view.per_texel[0] = linear ? 1.0F / surface->width : 1;
        state->view.per_texel[1] = linear ? 1.0F / surface->height : 1;
        state->view.bias = linear ? 0 : DIO_NEAREST_BIAS;
    }

    dio_depth_mode depth = p->list->needs_depth ? batch->depth : DIO_DEPTH_IGNORE;
    dio_blend blend = dio_blend_mixes(batch->blend) ? DIO_BLEND_ALPHA : batch->blend;
    traits all = traits_of(p, batch);
    if (blend == DIO_BLEND_ALPHA && is_opaque(batch, all)) blend = DIO_BLEND_NONE;
    bool masks = batch->stencil == DIO_STENCIL_SET;
    bool cuts_out = dio_writes_depth(depth) && blend != DIO_BLEND_NONE;
    dio_finish finish = least_finish(batch, all, masks || cuts_out);
    if (finish == DIO_FINISH_FULL) {
        /* Thresholds lie halfway between two bytes; no channel ever reaches 2. */
        float color = masks ? 2 : cuts_out ? 0.5F / 255 : 0;
        state->finish = (finish_uniforms){
            .fog_color = unpack(batch->fog.color),
            .near_z = batch->fog.near_z,
            .per_z = batch->fog.per_z,
            .strength = batch->fog.strength,
            .least = {color, color, color,
                      masks      ? 127.5F / 255
                      : cuts_out ? color
                                 : -1},
            .shared = batch->effect.shared,
            .own = batch->triangles ? batch->effect.own : 0,
            .mixing = dio_blend_mixes(batch->blend) ? batch->blend - DIO_BLEND_NONE : 0,
        };
        *bound = binding_of(p, batch->style.table, true);
        if (batch->style.is_on) set_style(&state->finish, &batch->style);
        if (batch->cutout.is_on) set_cutout(&state->finish, &batch->cutout);
    }
    dio_pipeline_key key = {
        .attachment = p->attachment,
        .feed = batch->triangles ? DIO_FEED_TRIANGLES
                : p->stamps      ? DIO_FEED_STAMPS
                                 : DIO_FEED_QUADS,
        .finish = finish,
        .effect = batch->effect.kind,
        .normals = batch->normals != NULL,
        .shader = batch->shader,
        .blend = blend,
        .depth = depth,
        .stencil = batch->stencil,
    };
    state->pipeline = dio_pipelines_get(&p->gpu->pipelines, p->gpu, &key, err);
    return state->pipeline != NULL;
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

static const dio_batch *batch_at(const pass *p, uint32_t primitive)
{
    return &p->list->batches.items[p->list->batch_of.items[primitive]];
}

/* What one draw call can take of the slice, from a primitive on: the next of its batch, or of the
 * batches of its family that are in the atlas. */
static dio_batch batch_from(pass *p, uint32_t primitive)
{
    dio_batch batch = *batch_at(p, primitive);
    batch.first += primitive - batch.primitive;
    uint32_t end = primitive;
    bool opaque = true;
    for (const dio_gpu_picture *picture; end < p->to && batch_at(p, end)->family == batch.family &&
                                         (picture = dio_gpu_in_atlas(p->gpu, batch_at(p, end)));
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
        if (!state_of(p, &batch, &state, err)) return false;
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

/* The slice's stamps, with the sources of those in the atlas moved there. */
static const dio_stamp *aim_stamps(const pass *p, size_t count)
{
    dio_gpu *gpu = p->gpu;
    const dio_stamp *from = p->list->stamps.items + p->skipped[0];
    if (!gpu->atlas.in_use) return from;
    if (!DIO_RESERVE(gpu->stamps, count)) return NULL;
    dio_stamp *to = gpu->stamps.items;
    for (uint32_t at = p->from; at < p->to; at++) {
        if (batch_at(p, at)->triangles) continue;
        const dio_gpu_picture *place = dio_gpu_in_atlas(gpu, batch_at(p, at));
        *to = *from++;
        if (place) to->u = (int16_t)(to->u + place->x), to->v = (int16_t)(to->v + place->y);
        to++;
    }
    return gpu->stamps.items;
}

/* The same as quads. */
static const dio_quad *aim_quads(const pass *p, size_t count, size_t stamps)
{
    dio_gpu *gpu = p->gpu;
    const dio_list *list = p->list;
    size_t from = p->skipped[0];
    if (!gpu->atlas.in_use && !stamps) return list->quads.items + from;
    if (!DIO_RESERVE(gpu->moved, count)) return NULL;
    dio_quad *to = gpu->moved.items;
    for (uint32_t at = p->from; at < p->to; at++) {
        const dio_batch *batch = batch_at(p, at);
        if (batch->triangles) continue;
        const dio_gpu_picture *place = dio_gpu_in_atlas(gpu, batch);
        const dio_stamp *stamp = &list->stamps.items[from];
        *to = stamp->width ? dio_stamp_quad(stamp, batch->surface) : list->quads.items[from];
        if (place) to->u0 += place->x, to->u1 += place->x, to->v0 += place->y, to->v1 += place->y;
        from++, to++;
    }
    return gpu->moved.items;
}

/* The slice's quads as they are sent: as stamps if they all are. No bytes if memory ran out. */
static dio_gpu_bytes pack_quads(pass *p, size_t count, bool has_stamps)
{
    size_t stamps = 0;
    for (size_t i = 0; has_stamps && i < count; i++)
        stamps += p->list->stamps.items[p->skipped[0] + i].width != 0;
    p->stamps = count && stamps == count ? aim_stamps(p, count) : NULL;
    p->quads = count && !p->stamps ? aim_quads(p, count, stamps) : NULL;
    if (p->stamps) return (dio_gpu_bytes){p->stamps, count * sizeof *p->stamps};
    return (dio_gpu_bytes){p->quads, p->quads ? count * sizeof *p->quads : 0};
}

static bool draw_slice(pass *p, const SDL_GPUColorTargetInfo *color,
                       const SDL_GPUDepthStencilTargetInfo *depth, dio_error *err)
{
    const dio_list *list = p->list;
    uint32_t counts[2] = {0};
    bool has_stamps = false;
    for (uint32_t at = p->from; at < p->to;) {
        uint32_t end = dio_gpu_batch_end(list, at, p->to);
        counts[batch_at(p, at)->triangles] += end - at;
        has_stamps |= batch_at(p, at)->has_stamps;
        at = end;
    }
    const dio_gpu_bytes arrays[] = {
        pack_quads(p, counts[0], has_stamps),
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
        if (p.from < total && dio_blend_mixes(batch_at(&p, p.from)->blend)) {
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
