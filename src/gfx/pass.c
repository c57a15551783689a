#include "gfx/pass.h"

#include "gfx/effect.h"

#include <diorama/math.h>

#include <stdlib.h>

enum { SPARE_PRIMITIVES = 16, MAX_PRIMITIVES = 1 << 28 };

static dio_irect whole_target(const dio_pass *pass)
{
    return (dio_irect){0, 0, pass->target->width, pass->target->height};
}

static bool hold_surface(dio_pass *pass, dio_surface *surface)
{
    if (surface->readers & pass->reader_bit) return true;
    if (!DIO_PUSH(pass->surfaces, surface)) {
        pass->out_of_memory = true;
        return false;
    }
    surface->readers |= pass->reader_bit;
    return true;
}

void dio_pass_begin(dio_pass *pass, dio_surface *target, float scale)
{
    pass->target = target;
    pass->scale = scale;
    pass->out_of_memory = false;
    pass->quad_room = 0;
    pass->clip = whole_target(pass);
    pass->stencil = DIO_STENCIL_OFF;
    pass->fog = (dio_batch_fog){0};
    pass->effect = (dio_batch_effect){0};
    pass->cutout = (dio_batch_cutout){0};
    pass->style = (dio_batch_style){0};
    pass->list.rendered = pass->list.rendered_quads = pass->list.switches = pass->list.started = 0;
    pass->has_effect = pass->is_sliced = pass->reshapes = false;
    pass->nearest_z = pass->nearest_tested_z = 1;
    pass->list.clears = pass->list.needs_depth = pass->list.needs_stencil = false;
}

static void close_batch(dio_pass *pass)
{
    dio_list *list = &pass->list;
    if (list->batches.count > 0 && list->batches.items[list->batches.count - 1].count == 0)
        list->batches.count--;
    pass->batch = NULL;
}

void dio_pass_seal(dio_pass *pass, bool depth_enabled)
{
    close_batch(pass);
    pass->list.needs_depth &= depth_enabled;
}

void dio_pass_release(dio_pass *pass)
{
    for (size_t i = 0; i < pass->surfaces.count; i++)
        pass->surfaces.items[i]->readers &= ~pass->reader_bit;
    dio_list *list = &pass->list;
    pass->surfaces.count = list->batches.count = list->quads.count = list->vertices.count = 0;
    list->batch_of.count = list->columns.count = list->rows.count = list->effect_words.count = 0;
    pass->batch = NULL;
}

void dio_pass_free(dio_pass *pass)
{
    free(pass->surfaces.items);
    free(pass->list.batches.items);
    free(pass->list.quads.items);
    free(pass->list.stamps.items);
    free(pass->list.vertices.items);
    free(pass->list.batch_of.items);
    free(pass->list.columns.items);
    free(pass->list.rows.items);
    free(pass->list.effect_words.items);
}

bool dio_pass_grow(dio_pass *pass, size_t quads, size_t triangles)
{
    dio_list *list = &pass->list;
    size_t primitives = quads + triangles + SPARE_PRIMITIVES;
    list->stamps.count = list->quads.count;
    bool fits = quads + triangles <= MAX_PRIMITIVES - list->rows.count &&
                DIO_RESERVE(list->quads, quads) && DIO_RESERVE(list->stamps, quads) &&
                DIO_RESERVE(list->vertices, triangles * 3) &&
                DIO_RESERVE(list->batch_of, primitives) && DIO_RESERVE(list->columns, primitives) &&
                DIO_RESERVE(list->rows, primitives);
    pass->out_of_memory |= !fits;
    if (fits) {
        size_t room =
            DIO_MIN(list->batch_of.capacity, DIO_MIN(list->columns.capacity, list->rows.capacity));
        room =
            DIO_MIN(room - SPARE_PRIMITIVES, DIO_MIN(list->quads.capacity, list->stamps.capacity) +
                                                 list->vertices.count / 3);
        pass->quad_room = DIO_MIN(room, MAX_PRIMITIVES);
    }
    return fits;
}

static dio_batch describe_batch(const dio_pass *pass, const dio_material *material,
                                dio_surface *surface)
{
    dio_paint paint = material->paint;
    dio_shader sampler = paint.filter == DIO_FILTER_LINEAR ? DIO_SHADER_LINEAR : DIO_SHADER_NEAREST;
    const dio_list *list = &pass->list;
    dio_batch batch = {
        .surface = surface,
        .shader = surface ? sampler : material->shader,
        .blend = paint.blend,
        .depth = paint.depth,
        .stencil = pass->stencil,
        .clip = pass->band.is_upright ? pass->band.clip : pass->clip,
        .style = pass->style,
        .cutout = pass->cutout,
        .triangles = material->triangles,
        .family = (uint32_t)list->batches.count,
        .id = material->id,
        .first = (uint32_t)(material->triangles ? list->vertices.count / 3 : list->quads.count),
        .primitive = (uint32_t)list->rows.count,
    };
    if (pass->stencil == DIO_STENCIL_SET || pass->stencil == DIO_STENCIL_CLEAR)
        batch.depth = DIO_DEPTH_IGNORE;
    else if (pass->has_effect)
        batch.effect = pass->effect;
    if (batch.depth != DIO_DEPTH_IGNORE) batch.fog = pass->fog;
    if (batch.depth == DIO_DEPTH_OVER && batch.shader == DIO_SHADER_GLOW)
        batch.depth = DIO_DEPTH_IGNORE;
    if (paint.blend != DIO_BLEND_ALPHA && paint.blend != DIO_BLEND_NONE) {
        if (batch.depth == DIO_DEPTH_WRITE) batch.depth = DIO_DEPTH_TEST;
        if (batch.depth == DIO_DEPTH_OVER) batch.depth = DIO_DEPTH_IGNORE;
        batch.fog.color = 0;
        if (batch.effect.kind && batch.effect.kind->spares_glows)
            batch.effect = (dio_batch_effect){0};
    }
    batch.is_plain = !(batch.stencil || batch.style.is_on || batch.fog.strength != 0 ||
                       batch.cutout.is_on || batch.effect.kind || dio_blend_mixes(batch.blend));
    return batch;
}

static dio_batch *open_last(dio_pass *pass, const dio_batch *batch)
{
    dio_list *list = &pass->list;
    pass->batch_number = (uint32_t)list->batches.count;
    pass->batch = DIO_PUSH(list->batches, *batch) ? &list->batches.items[pass->batch_number] : NULL;
    pass->out_of_memory |= !pass->batch;
    return pass->batch;
}

/* Sprites in sorted order change texture at nearly every draw, so that must cost little. */
static dio_batch *switch_texture(dio_pass *pass, dio_surface *surface)
{
    dio_list *list = &pass->list;
    list->switches++;
    pass->batch->takes_turns = true;
    uint32_t known = surface->last_batch;
    if (known >= pass->batch->family && known < list->batches.count &&
        list->batches.items[known].surface == surface) {
        pass->batch_number = known;
        return pass->batch = &list->batches.items[known];
    }
    dio_batch batch = *pass->batch;
    batch.surface = surface;
    batch.normals = NULL;
    batch.first = (uint32_t)list->quads.count;
    batch.count = 0;
    batch.primitive = (uint32_t)list->rows.count;
    surface->last_batch = (uint32_t)list->batches.count;
    return open_last(pass, &batch);
}

dio_batch *dio_pass_open_batch(dio_pass *pass, const dio_material *material, dio_surface *surface)
{
    dio_paint paint = material->paint;
    bool is_kin = pass->batch && pass->batch->surface && surface && !pass->batch->triangles &&
                  !material->triangles && !memcmp(&paint, &pass->material.paint, sizeof paint);
    if (!is_kin) close_batch(pass);
    if ((unsigned)paint.blend > DIO_BLEND_EXCLUSION || (unsigned)paint.filter > DIO_FILTER_LINEAR ||
        (unsigned)paint.depth > DIO_DEPTH_OVER)
        return NULL;
    if (surface && (surface->is_target || !hold_surface(pass, surface))) return NULL;

    pass->material = *material;
    if (surface)
        pass->texture_size = __builtin_convertvector(
            (dio_ints){surface->width, surface->height, surface->width, surface->height},
            dio_floats);
    if (is_kin) return switch_texture(pass, surface);
    dio_batch batch = describe_batch(pass, material, surface);
    if (surface) surface->last_batch = batch.family;
    pass->list.needs_stencil |= pass->stencil != DIO_STENCIL_OFF;
    return open_last(pass, &batch);
}

void dio_pass_add_normals(dio_pass *pass, dio_surface *normals)
{
    if (!normals->is_target && hold_surface(pass, normals)) pass->batch->normals = normals;
}

int dio_clip_edge(float pixels, int limit)
{
    return dio_pixel_after(dio_to_subpixels(dio_clamp(pixels, 0, (float)limit)));
}

void dio_pass_set_clip(dio_pass *pass, const dio_rect *clip)
{
    close_batch(pass);
    pass->clip = whole_target(pass);
    if (!clip) return;
    int width = pass->target->width, height = pass->target->height;
    pass->clip = (dio_irect){dio_clip_edge(clip->x * pass->scale, width),
                             dio_clip_edge(clip->y * pass->scale, height),
                             dio_clip_edge((clip->x + clip->w) * pass->scale, width),
                             dio_clip_edge((clip->y + clip->h) * pass->scale, height)};
}

void dio_pass_set_band(dio_pass *pass, int top, int bottom, bool upright)
{
    pass->band.clip = pass->clip;
    pass->band.first_quad = pass->list.quads.count;
    pass->band.is_upright = upright;
    pass->clip.top = DIO_MAX(pass->clip.top, top);
    pass->clip.bottom = DIO_MIN(pass->clip.bottom, bottom);
    if (!upright) close_batch(pass);
}

void dio_pass_end_band(dio_pass *pass)
{
    for (size_t i = pass->band.first_quad; pass->band.is_upright && i < pass->list.quads.count;
         i++) {
        pass->list.quads.items[i].top = (uint16_t)pass->clip.top;
        pass->list.quads.items[i].bottom = (uint16_t)pass->clip.bottom;
    }
    if (!pass->band.is_upright) close_batch(pass);
    pass->band.is_upright = false;
    pass->clip = pass->band.clip;
}

void dio_pass_set_table(dio_pass *pass, dio_surface *table, int steps, float strength)
{
    close_batch(pass);
    if (!table->is_target && hold_surface(pass, table))
        pass->style = (dio_batch_style){
            .table = table, .table_steps = steps, .table_strength = strength, .is_on = true};
}

/* The pixels that the last definition of the mask can have set. */
static dio_irect mask_bounds(const dio_list *list)
{
    dio_irect bounds = {DIO_MAX_SIDE, DIO_MAX_SIDE, 0, 0};
    for (size_t i = list->rows.count; i-- > 0;) {
        dio_stencil stencil = dio_batch_at(list, i)->stencil;
        if (stencil == DIO_STENCIL_CLEAR) break;
        if (stencil != DIO_STENCIL_SET) continue;
        const dio_irect box = dio_box_at(list, i);
        bounds = (dio_irect){DIO_MIN(bounds.left, box.left), DIO_MIN(bounds.top, box.top),
                             DIO_MAX(bounds.right, box.right), DIO_MAX(bounds.bottom, box.bottom)};
    }
    return bounds;
}

static void clear_mask(dio_pass *pass)
{
    /* Even an empty mask is cleared, by one pixel, so the next search for bounds stops here. */
    dio_irect bounds = mask_bounds(&pass->list), clip = pass->clip;
    if (bounds.left >= bounds.right) bounds = (dio_irect){0, 0, 1, 1};
    bool was_sliced = pass->is_sliced;
    pass->is_sliced = false;
    pass->clip = whole_target(pass);
    pass->stencil = DIO_STENCIL_CLEAR;
    if (dio_pass_reserve(pass, 1, 0) && dio_pass_open_batch(pass, &(dio_material){0}, NULL)) {
        pass->batch->cutout.is_on = false;
        pass->batch->style = (dio_batch_style){0};
        dio_quad *quad = dio_pass_add_box(pass, bounds, 0);
        if (quad) quad->color = DIO_WHITE;
    }
    pass->clip = clip;
    pass->is_sliced = was_sliced;
}

void dio_pass_set_mask(dio_pass *pass, dio_mask_mode mode)
{
    if (mode == DIO_MASK_DEFINE && pass->list.needs_stencil) clear_mask(pass);
    close_batch(pass);
    pass->stencil = mode == DIO_MASK_DEFINE    ? DIO_STENCIL_SET
                    : mode == DIO_MASK_INSIDE  ? DIO_STENCIL_INSIDE
                    : mode == DIO_MASK_OUTSIDE ? DIO_STENCIL_OUTSIDE
                                               : DIO_STENCIL_OFF;
}

static uint32_t fog_background(const dio_batch_fog *fog, uint32_t clear)
{
    float amount = dio_clamp((1 - fog->near_z) * fog->per_z, 0, 1) * fog->strength;
    uint32_t full = dio_premultiply((fog->color & 0xffffff) | (clear & 0xff000000)), mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        float from = (float)(clear >> shift & 255), to = (float)(full >> shift & 255);
        mixed |= (uint32_t)lrintf(from + (to - from) * amount) << shift;
    }
    return mixed;
}

void dio_pass_set_fog(dio_pass *pass, const dio_fog *fog)
{
    close_batch(pass);
    pass->fog = (dio_batch_fog){0};
    if (!fog) return;
    float near_z = dio_clamp(fog->near_z, 0, 1);
    float far_z = fog->far_z == 0 ? 1 : dio_clamp(fog->far_z, 0, 1);
    pass->fog = (dio_batch_fog){.color = fog->color | 0xff000000,
                                .near_z = near_z,
                                .per_z = 1 / fmaxf(far_z - near_z, 1e-6F),
                                .strength = (float)(fog->color >> 24) / 255};
    if (pass->list.rows.count == 0) pass->list.clear = fog_background(&pass->fog, pass->list.clear);
}
