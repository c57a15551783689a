/* The least pipeline, and the textures and uniforms, that a batch needs. */
#include "gfx/gpu/pass.h"

#include <string.h>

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

bool dio_gpu_state_of(const pass *p, const dio_batch *batch, draw_state *state, dio_error *err)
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
