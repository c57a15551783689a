/* The post pass, and the sight discs over it. */
#include "gfx/state.h"
#include "light/strokes.h"

static dio_effect_stage *pick_stage(dio_simd level)
{
    return DIO_KERNEL_PICK(dio_light_post, level);
}

static dio_effect_veil *pick_veil(dio_simd level)
{
    return DIO_KERNEL_PICK(dio_light_veil, level);
}

static const dio_effect post_effect = {
    .stage = pick_stage, .veil = pick_veil, .gpu = &dio_post_shaders};

static dio_post describe_post(const dio_light *light, dio_vec2 pixels)
{
    const dio_light_look *look = &light->look;
    float dread = light->dread.level;
    float pressure = DIO_MIN(light->dread.pulse * dread * look->heartbeat, 1);
    float depth = dio_clamp((0.5F + 0.35F * dread) * look->vignette + 0.2F * pressure, 0, 1);
    float clear = 0.1F - 0.2F * dread - 0.15F * pressure,
          whole = 1.7F - 0.5F * dread - 0.2F * pressure;
    int32_t per_x = (int32_t)((1 << 23) / pixels.x), per_y = (int32_t)((1 << 23) / pixels.y);
    return (dio_post){.left = per_x / 2 - (1 << 22),
                      .top = per_y / 2 - (1 << 22),
                      .per_x = per_x,
                      .per_y = per_y,
                      .clear = (int32_t)(clear * (1 << 14)),
                      .steepness = (int32_t)((1 << 13) / (whole - clear)),
                      .depth = (int32_t)(depth * 255),
                      .blood = (int32_t)(pressure * 44),
                      .grain = (int32_t)DIO_MIN((6 + 16 * dread) * look->grain, 127),
                      .seed = dio_noise(0, 1, light->frame)};
}

static void draw_sight_disc(const dio_light *light, dio_gfx *gfx, const dio_viewer *viewer)
{
    const dio_color faint = DIO_RGB(30, 110, 70), bright = DIO_RGB(70, 230, 130);
    const dio_brush brush = {gfx, 0, {.blend = DIO_BLEND_ADD, .depth = DIO_DEPTH_IGNORE}};
    dio_arc arc = {viewer->position, 0, viewer->radius, 0, 2 * (float)DIO_PI, 1, 1, faint, faint};
    dio_stroke_arc(light, brush, &arc);
    if (viewer->facing.x == 0 && viewer->facing.y == 0) return;
    arc.radius = viewer->halo;
    dio_stroke_arc(light, brush, &arc);

    float ahead = dio_atan2(viewer->facing.y, viewer->facing.x);
    float half = viewer->cone_degrees * (float)(DIO_PI / 360);
    arc = (dio_arc){viewer->position, 0,     viewer->radius, ahead - half, ahead + half, 1, 1,
                    bright,           bright};
    dio_stroke_arc(light, brush, &arc);
    for (int side = -1; side <= 1; side += 2) {
        dio_vec2 way = dio_direction(ahead + (float)side * half), from = viewer->position;
        dio_vec2 to = {from.x + way.x * viewer->radius, from.y + way.y * viewer->radius};
        dio_stroke_path(brush,
                        (dio_knot[]){{dio_project_sound(&light->projection, from, 0), 1, bright},
                                     {dio_project_sound(&light->projection, to, 0), 1, bright}},
                        2);
    }
}

void dio_light_draw_post(dio_light *light, dio_gfx *gfx)
{
    if (!gfx->pass) return;
    dio_vec2 view = light->view, pixels = {view.x * gfx->pass->scale, view.y * gfx->pass->scale};
    if (light->look.enabled && pixels.x >= 1 && pixels.y >= 1) {
        dio_post post = describe_post(light, pixels);
        if ((post.depth || post.grain) &&
            dio_effect_begin(gfx, &post_effect, &post, sizeof post, 0))
            dio_draw_rect(gfx, (dio_rect){0, 0, view.x, view.y}, DIO_RGBA(0, 0, 0, 128));
    }
    dio_effect_end(gfx);
    for (size_t i = 0; light->look.sight_discs && i < light->viewers.count; i++)
        draw_sight_disc(light, gfx, &light->viewers.items[i]);
}
