/* Opening, rendering and reading frames and targets. */
#include "gfx/soft/pick.h"
#include "gfx/state.h"

static bool render(dio_gfx *gfx, dio_pass *pass, dio_error *err)
{
    dio_pass_seal(pass, gfx->info.depth);
    if (pass->out_of_memory) return dio_fail(err, NULL, 0, "no room for all of the frame's draws");
    gfx->drawn.passes++;
    const dio_list *list = &pass->list;
    uint32_t primitives = (uint32_t)list->rows.count - list->rendered;
    uint32_t quads = (uint32_t)list->quads.count - list->rendered_quads;
    gfx->drawn.quads += quads;
    gfx->drawn.triangles += primitives - quads;
    gfx->renderer->batches = 0;
    bool drawn = gfx->renderer->draw(gfx->renderer, list, pass->target, err);
    gfx->drawn.batches += gfx->renderer->batches;
    return drawn;
}

void dio_gfx_offer_start(dio_gfx *gfx)
{
    dio_pass *pass = gfx->pass;
    dio_list *list = &pass->list;
    uint32_t done = DIO_MAX(list->started, list->rendered), count = (uint32_t)list->rows.count;
    /* Each start is at least as long as all before it, so even if none holds, little is lost. */
    if (!gfx->renderer->start || pass != gfx->open_frame || !gfx->info.depth ||
        pass->out_of_memory || list->effect_words.count ||
        count - done < DIO_MAX(done - list->rendered, DIO_BULK / 2))
        return;
    gfx->renderer->batches = 0;
    gfx->renderer->start(gfx->renderer, list, pass->target);
    gfx->drawn.batches += gfx->renderer->batches;
    list->started = count;
}

bool dio_gfx_capture(dio_gfx *gfx, dio_texture into, dio_error *err)
{
    dio_pass *pass = gfx->pass;
    dio_surface *copy = dio_texture_claim(gfx, into, false, err);
    if (!copy || !render(gfx, pass, err)) return false;
    dio_surface_swap(pass->target, copy);
    dio_list *list = &pass->list;
    list->rendered = (uint32_t)list->rows.count;
    list->rendered_quads = (uint32_t)list->quads.count;
    list->started = 0;
    list->clears = true;
    dio_pass_set_clip(pass, NULL);
    dio_pass_set_mask(pass, DIO_MASK_OFF);
    dio_draw_effects(gfx, NULL);
    pass->has_effect = pass->is_sliced = false;
    pass->cutout = (dio_batch_cutout){0};
    return true;
}

static void close_target(dio_gfx *gfx)
{
    gfx->pass->target->is_target = false;
    dio_pass_release(gfx->pass);
    gfx->open_targets--;
    gfx->pass = gfx->open_targets > 0 ? &gfx->targets[gfx->open_targets - 1] : gfx->open_frame;
}

void dio_gfx_begin(dio_gfx *gfx, const dio_frame_desc *desc)
{
    while (gfx->open_targets > 0) close_target(gfx);
    if (gfx->resized_screen) {
        dio_gfx_free_surface(gfx, gfx->screen);
        gfx->screen = gfx->resized_screen;
        gfx->resized_screen = NULL;
    }
    dio_pass *pass = &gfx->frames[gfx->last_frame == &gfx->frames[0]];
    dio_pass_release(pass);
    dio_pass_begin(pass, gfx->screen, desc->scale > 0 && isfinite(desc->scale) ? desc->scale : 1);
    pass->number = ++gfx->passes_begun;
    pass->list.clears = true;
    pass->list.clear = dio_premultiply(desc->clear);
    gfx->pass = gfx->open_frame = pass;
}

bool dio_gfx_end(dio_gfx *gfx, dio_error *err)
{
    if (!gfx->open_frame) return dio_fail(err, NULL, 0, "no frame is open");
    if (gfx->open_targets > 0) return dio_fail(err, NULL, 0, "the frame ends with a target open");
    bool rendered = render(gfx, gfx->open_frame, err);

    dio_derived_collect(gfx);
    dio_textures_collect(gfx);
    dio_pass_release(gfx->last_frame);
    gfx->last_frame = gfx->open_frame;
    gfx->last_had_depth = gfx->info.depth;
    gfx->pass = gfx->open_frame = NULL;

    gfx->info.frames++;
    gfx->info.passes = gfx->drawn.passes;
    gfx->info.batches = gfx->drawn.batches;
    gfx->info.quads = gfx->drawn.quads;
    gfx->info.triangles = gfx->drawn.triangles;
    gfx->drawn = (dio_gfx_info){0};
    return rendered;
}

bool dio_gfx_read(dio_gfx *gfx, dio_color *pixels, dio_error *err)
{
    if (!dio_gfx_fetch(gfx, gfx->screen, err)) return false;
    dio_surface_read(gfx->screen, pixels);
    return true;
}

bool dio_gfx_begin_target(dio_gfx *gfx, dio_texture texture, const dio_color *clear, dio_error *err)
{
    if (gfx->open_targets == DIO_MAX_TARGETS)
        return dio_fail(err, NULL, 0, "targets nest more than %d deep", DIO_MAX_TARGETS);
    dio_surface *surface = dio_texture_claim(gfx, texture, !clear, err);
    if (!surface) return false;
    surface->is_target = true;
    gfx->pass = &gfx->targets[gfx->open_targets++];
    dio_pass_begin(gfx->pass, surface, 1);
    gfx->pass->number = ++gfx->passes_begun;
    gfx->pass->list.clears = clear != NULL;
    gfx->pass->list.clear = clear ? dio_premultiply(*clear) : 0;
    return true;
}

bool dio_gfx_end_target(dio_gfx *gfx, dio_error *err)
{
    if (gfx->open_targets == 0) return dio_fail(err, NULL, 0, "no target is open");
    bool rendered = render(gfx, gfx->pass, err);
    close_target(gfx);
    return rendered;
}

dio_hit dio_gfx_pick(dio_gfx *gfx, float x, float y)
{
    const dio_pass *frame = gfx->last_frame;
    x *= frame->scale;
    y *= frame->scale;
    if (!(x >= 0 && y >= 0 && x < DIO_MAX_SIDE && y < DIO_MAX_SIDE)) return (dio_hit){.z = 1};
    dio_hit hit = dio_soft_pick(gfx->renderer, &frame->list, (int)x, (int)y);
    if (!gfx->last_had_depth) hit.z = 1;
    return hit;
}
