/* Triangles, and the state that applies to every kind of draw. */
#include "gfx/state.h"
#include "gfx/styled.h"

const char *const dio_blend_names[] = {
    "alpha",   "add",         "multiply",   "none",       "screen",     "overlay",    "darken",
    "lighten", "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion"};

dio_blend dio_blend_named(const char *name)
{
    for (size_t i = 0; i < DIO_COUNT(dio_blend_names); i++)
        if (!strcmp(name, dio_blend_names[i])) return (dio_blend)i;
    return DIO_BLEND_ALPHA;
}

void dio_draw_triangles(dio_gfx *gfx, const dio_triangles *triangles)
{
    if (gfx->pass && gfx->pass->reshapes && triangles->vertices)
        dio_draw_styled_triangles(gfx, triangles);
    else
        dio_draw_plain_triangles(gfx, triangles);
}

void dio_draw_plain_triangles(dio_gfx *gfx, const dio_triangles *triangles)
{
    size_t count = triangles->vertex_count / 3;
    dio_material material = {.texture = triangles->texture,
                             .paint = triangles->paint,
                             .triangles = true,
                             .id = triangles->id};
    if (!gfx->pass || !triangles->vertices || !dio_pass_reserve(gfx->pass, 0, count) ||
        !dio_gfx_batch(gfx, &material))
        return;
    for (size_t done = 0; done < count; done += DIO_BULK) {
        size_t some = DIO_MIN(count - done, DIO_BULK);
        if (done) dio_gfx_offer_start(gfx);
        if (dio_pass_reserve(gfx->pass, 0, some))
            dio_pass_add_triangles(gfx->pass, triangles->vertices + 3 * done, some);
    }
}

void dio_draw_clip(dio_gfx *gfx, const dio_rect *clip)
{
    if (gfx->pass) dio_pass_set_clip(gfx->pass, clip);
}

dio_rect dio_draw_narrow_clip(dio_gfx *gfx, dio_rect clip)
{
    if (!gfx->pass) return clip;
    dio_irect pixels = gfx->pass->clip;
    float scale = gfx->pass->scale;
    dio_rect before = {pixels.left / scale, pixels.top / scale,
                       (pixels.right - pixels.left) / scale, (pixels.bottom - pixels.top) / scale};
    dio_rect both = {fmaxf(before.x, clip.x), fmaxf(before.y, clip.y), 0, 0};
    both.w = fmaxf(fminf(before.x + before.w, clip.x + clip.w) - both.x, 0);
    both.h = fmaxf(fminf(before.y + before.h, clip.y + clip.h) - both.y, 0);
    dio_pass_set_clip(gfx->pass, &both);
    return before;
}

void dio_draw_mask(dio_gfx *gfx, dio_mask_mode mode)
{
    if (gfx->pass) dio_pass_set_mask(gfx->pass, mode);
}

void dio_draw_fog(dio_gfx *gfx, const dio_fog *fog)
{
    if (gfx->pass) dio_pass_set_fog(gfx->pass, fog);
}
