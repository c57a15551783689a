/* Rectangles, ellipses, glows and lines, turned into quads. */
#include "gfx/placement.h"
#include "gfx/state.h"
#include "gfx/styled.h"

static dio_quad *add_smooth_box(dio_pass *pass, const dio_shape *shape, const dio_quad_place *at,
                                float z)
{
    /* An ellipse is a circle as wide as its shorter axis, stretched along with its quad. */
    dio_vec2 half = {fabsf(at->size.x) / 2, fabsf(at->size.y) / 2};
    float shorter = DIO_MIN(half.x, half.y);
    bool ellipse = shape->kind == DIO_SHAPE_ELLIPSE;
    if (ellipse) half = (dio_vec2){shorter, shorter};
    dio_quad *quad = dio_pass_add_turned(pass, at, (dio_vec2){1 + 1 / half.x, 1 + 1 / half.y}, z);
    if (!quad) return NULL;
    quad->half_width = half.x;
    quad->half_height = half.y;
    quad->radius = ellipse ? shorter : dio_clamp(shape->corner_radius * pass->scale, 0, shorter);
    /* Filling is an outline that reaches the middle. A box thinner than a pixel covers no more of
     * one than its own thickness. */
    float filled = DIO_MIN(shorter + 1, shorter * 2);
    quad->outline = shape->outline > 0 && shape->outline * pass->scale < shorter
                        ? shape->outline * pass->scale
                        : filled;
    return quad;
}

static __attribute__((noinline)) bool cut_down(const dio_pass *pass, const dio_shape *shape,
                                               dio_quad_place *at, dio_color *color)
{
    dio_rect part;
    double squared;
    if (shape->kind == DIO_SHAPE_RECT) return dio_crop_oversize(pass, at, &part);
    if (!dio_shrink_oversize_ellipse(pass, at, &squared)) return false;
    if (shape->kind == DIO_SHAPE_ELLIPSE) return true;
    /* Such a glow is even across any target. */
    double light = fmax(1 - squared, 0);
    *color = (*color & 0xffffff) | (dio_color)((*color >> 24) * light * light + 0.5) << 24;
    at->position = (dio_vec2){pass->target->width / 2.0F, pass->target->height / 2.0F};
    at->pivot = (dio_vec2){0.5F, 0.5F};
    return true;
}

/* Gives what dio_draw_plain_shape would for a flat rectangle of a whole size, in far less time.
 * False if it is any other shape. */
static inline bool add_whole_rect(dio_pass *pass, const dio_shape *shape)
{
    if ((shape->kind ^ DIO_SHAPE_RECT) | dio_bits_of(shape->angle) |
            dio_bits_of(shape->corner_radius) | dio_bits_of(shape->outline) ||
        !dio_is_depth(shape->z))
        return false;
    const dio_ints box = dio_subpixels_of(dio_box_about(
        dio_load_four(&shape->position.x, &shape->size.x) * pass->scale, &shape->pivot.x));
    if (__builtin_expect(
            !dio_all_hold(dio_is_near_box(box) & ((box & (dio_ints){0, 0, 255, 255}) == 0)), 0))
        return false;
    dio_pass_add_stamp(pass, dio_pixels_after(box), (dio_ints){0}, false, shape->z,
                       shape->color >> 24 == 255 ? shape->color : dio_premultiply(shape->color),
                       shape->id);
    return true;
}

/* A square-cornered border with every edge between pixels has nothing to smooth, and is four flat
 * rectangles. False if it is any other shape. */
static bool add_crisp_border(dio_gfx *gfx, const dio_shape *shape)
{
    dio_pass *pass = gfx->pass;
    dio_vec2 size = dio_scaled(shape->size, pass->scale),
             at = dio_scaled(shape->position, pass->scale);
    const dio_floats place = {at.x - shape->pivot.x * size.x, at.y - shape->pivot.y * size.y,
                              size.x, size.y};
    const float outline = shape->outline * pass->scale;
    if (shape->kind != DIO_SHAPE_RECT || shape->angle != 0 || shape->corner_radius > 0 ||
        shape->paint.blend == DIO_BLEND_NONE || pass->has_effect ||
        !(2 * outline < DIO_MIN(size.x, size.y)) || outline + 0x1p23F - 0x1p23F != outline ||
        !dio_all_hold(dio_is_near(place) & (place + 0x1.8p23F - 0x1.8p23F == place)))
        return false;
    if (!dio_pass_reserve(pass, 4, 0) ||
        !dio_gfx_batch(gfx, &(dio_material){.paint = shape->paint}))
        return true;
    const int left = (int)place[0], top = (int)place[1], width = (int)size.x, height = (int)size.y;
    const int in = (int)outline;
    const dio_ints sides[] = {{left, top, width, in},
                              {left, top + in, in, height - 2 * in},
                              {left + width - in, top + in, in, height - 2 * in},
                              {left, top + height - in, width, in}};
    const float z = dio_clamp(shape->z, 0, 1);
    const uint32_t color = dio_premultiply(shape->color);
#pragma GCC unroll 4
    for (size_t i = 0; i < DIO_COUNT(sides); i++)
        dio_pass_add_stamp(pass, sides[i], (dio_ints){0}, false, z, color, shape->id);
    return true;
}

void dio_draw_shape(dio_gfx *gfx, const dio_shape *shape)
{
    if (__builtin_expect(
            dio_pass_continues(gfx->pass, (dio_texture){0}, &shape->paint, DIO_SHADER_SOLID), 1) &&
        add_whole_rect(gfx->pass, shape))
        return;
    if (gfx->pass && gfx->pass->reshapes)
        dio_draw_styled_shape(gfx, shape);
    else
        dio_draw_plain_shape(gfx, shape);
}

void dio_draw_plain_shape(dio_gfx *gfx, const dio_shape *shape)
{
    dio_pass *pass = gfx->pass;
    if (!pass || (unsigned)shape->kind > DIO_SHAPE_GLOW ||
        !isfinite(shape->z + shape->corner_radius + shape->outline))
        return;
    if (shape->outline > 0 && add_crisp_border(gfx, shape)) return;
    bool plain = shape->kind == DIO_SHAPE_RECT && shape->angle == 0 && shape->corner_radius <= 0 &&
                 shape->outline <= 0;
    dio_material material = {.paint = shape->paint,
                             .shader = plain                           ? DIO_SHADER_SOLID
                                       : shape->kind == DIO_SHAPE_GLOW ? DIO_SHADER_GLOW
                                                                       : DIO_SHADER_BOX};
    if (!dio_pass_reserve(pass, 1, 0) || !dio_gfx_batch(gfx, &material)) return;

    dio_quad_place at = {dio_scaled(shape->position, pass->scale),
                         dio_scaled(shape->size, pass->scale), shape->pivot, shape->angle};
    dio_color color = shape->color;
    if (dio_is_oversize(&at) && !cut_down(pass, shape, &at, &color)) return;
    float z = dio_clamp(shape->z, 0, 1);
    dio_quad *quad = plain ? dio_pass_add_upright(pass, &at, z)
                     : shape->kind == DIO_SHAPE_GLOW
                         ? dio_pass_add_turned(pass, &at, (dio_vec2){1, 1}, z)
                         : add_smooth_box(pass, shape, &at, z);
    if (!quad) return;
    quad->color = dio_premultiply(color);
    quad->id = shape->id;
    if (plain) dio_pass_stamp_last(pass);
}

void dio_draw_rect(dio_gfx *gfx, dio_rect rect, dio_color color)
{
    dio_draw_shape(gfx, &(dio_shape){.position = {rect.x, rect.y},
                                     .size = {rect.w, rect.h},
                                     .color = color,
                                     .paint.depth = DIO_DEPTH_IGNORE});
}

void dio_draw_circle(dio_gfx *gfx, dio_vec2 centre, float radius, dio_color color)
{
    if (radius <= 0) return;
    dio_draw_shape(gfx, &(dio_shape){.kind = DIO_SHAPE_ELLIPSE,
                                     .position = centre,
                                     .size = {radius * 2, radius * 2},
                                     .pivot = {0.5F, 0.5F},
                                     .color = color,
                                     .paint.depth = DIO_DEPTH_IGNORE});
}

void dio_draw_line(dio_gfx *gfx, dio_vec2 from, dio_vec2 to, float width, dio_color color)
{
    if (width <= 0) return;
    float dx = to.x - from.x, dy = to.y - from.y;
    dio_shape bar = {.position = {from.x + dx / 2, from.y + dy / 2},
                     .size = {sqrtf(dx * dx + dy * dy), width},
                     .pivot = {0.5F, 0.5F},
                     .color = color,
                     .paint.depth = DIO_DEPTH_IGNORE};
    /* A level or upright line is a plain rectangle, so it is crisp; never under a pixel wide. */
    if (dx != 0 && dy != 0)
        bar.angle = dio_atan2(dy, dx);
    else if (gfx->pass && width * gfx->pass->scale < 1)
        bar.size.y = 1 / gfx->pass->scale;
    if (dx == 0) bar.size = (dio_vec2){bar.size.y, bar.size.x};
    dio_draw_shape(gfx, &bar);
}
