#include "gfx/styled.h"

#include "gfx/state.h"

#include <diorama/math.h>

enum { BANDS_PER_WAVE = 32, MOVED_VERTICES = 3 * 64 };

static float or_else(float value, float fallback)
{
    return value > 0 && isfinite(value) ? value : fallback;
}

void dio_draw_effects(dio_gfx *gfx, const dio_effects *effects)
{
    dio_pass *pass = gfx->pass;
    if (!pass || (!effects && !pass->style.is_on && !pass->reshapes)) return;
    dio_effects all = effects ? *effects : (dio_effects){0};
    if (!isfinite(all.origin.x + all.origin.y)) all.origin = (dio_vec2){0};
    all.outline.width = all.outline.color >> 24 ? or_else(all.outline.width, 0) : 0;
    all.wave.wavelength = or_else(all.wave.wavelength, DIO_DEFAULT_WAVELENGTH);
    if (!isfinite(all.wave.amplitude + all.wave.phase)) all.wave.amplitude = 0;
    all.swap_count = all.swaps ? DIO_MIN(all.swap_count, DIO_MAX_COLOR_SWAPS) : 0;
    if (all.swap_count) memcpy(pass->swaps, all.swaps, all.swap_count * sizeof *all.swaps);
    all.swaps = pass->swaps;
    pass->effects = all;
    pass->reshapes = all.outline.width > 0 || all.wave.amplitude != 0 || all.swap_count;

    dio_batch_style style = {.fill = all.fill >> 24 ? all.fill : 0};
    if (all.dissolve.amount > 0) {
        style.dissolved = DIO_MIN(all.dissolve.amount, 1);
        style.edge = all.dissolve.edge;
        style.seed = all.dissolve.seed;
        style.per_blotch =
            1 / fmaxf(or_else(all.dissolve.size, DIO_DEFAULT_BLOTCH_SIZE) * pass->scale, 1);
        style.origin.x =
            dio_clamp(all.origin.x * pass->scale, -DIO_MAX_COORDINATE, DIO_MAX_COORDINATE);
        style.origin.y =
            dio_clamp(all.origin.y * pass->scale, -DIO_MAX_COORDINATE, DIO_MAX_COORDINATE);
    }
    style.is_on = style.fill || style.dissolved > 0;
    if (style.is_on || pass->style.is_on) pass->batch = NULL;
    pass->style = style;
}

static float sway(const dio_effects *effects, float y)
{
    const dio_wave *wave = &effects->wave;
    float turns = (y - effects->origin.y) / wave->wavelength;
    return wave->amplitude * dio_direction(turns * (float)(2 * DIO_PI) + wave->phase).y;
}

/* Draws a sprite, or else a shape, once for each band of rows that it can reach. */
static void draw_waving(dio_gfx *gfx, const dio_sprite *sprite, const dio_shape *shape)
{
    dio_pass *pass = gfx->pass;
    dio_sprite moved = sprite ? *sprite
                              : (dio_sprite){.position = shape->position,
                                             .size = shape->size,
                                             .pivot = shape->pivot,
                                             .angle = shape->angle};
    dio_shape moved_shape = shape ? *shape : (dio_shape){0};
    float x = moved.position.x, y = moved.position.y, scale = pass->scale;
    float above = moved.pivot.y * moved.size.y, below = moved.size.y - above;
    if (moved.angle != 0)
        above = below = fabsf(above) + fabsf(below) +
                        (fabsf(moved.pivot.x) + fabsf(1 - moved.pivot.x)) * fabsf(moved.size.x);
    int top = DIO_MAX(dio_clip_edge(fminf(y - above, y + below) * scale - 2, DIO_MAX_SIDE),
                      pass->clip.top);
    int bottom = DIO_MIN(dio_clip_edge(fmaxf(y - above, y + below) * scale + 2, DIO_MAX_SIDE),
                         pass->clip.bottom);
    int band = (int)dio_clamp(pass->effects.wave.wavelength * scale / BANDS_PER_WAVE, 1, 4);
    for (int row = top - top % band; row < bottom; row += band) {
        dio_pass_set_band(pass, row, row + band, moved.angle == 0);
        moved.position.x = moved_shape.position.x =
            x + sway(&pass->effects, ((float)row + (float)band / 2) / scale);
        if (sprite)
            dio_draw_plain_sprite(gfx, &moved);
        else
            dio_draw_plain_shape(gfx, &moved_shape);
        dio_pass_end_band(pass);
    }
}

/* The whole texels that a source touches. False if it touches none. */
static bool cell_of(dio_rect source, dio_vec2 size, dio_irect *cell)
{
    *cell = (dio_irect){(int)dio_clamp(source.x, 0, size.x), (int)dio_clamp(source.y, 0, size.y),
                        (int)ceilf(dio_clamp(source.x + source.w, 0, size.x)),
                        (int)ceilf(dio_clamp(source.y + source.h, 0, size.y))};
    return cell->left < cell->right && cell->top < cell->bottom;
}

/* Sizes come in steps of half an octave, so a copy serves through a zoom. */
static int shrunk(int texels, float texels_per_pixel)
{
    float size = (float)texels;
    for (; texels_per_pixel > DIO_MOST_TEXELS_PER_PIXEL && size > 1;
         texels_per_pixel *= 0.70710678F)
        size *= 0.70710678F;
    return DIO_MAX((int)(size + 0.5F), 1);
}

/* Makes the sprite show the same from a texture that holds only the cell, at any size. */
static void move_to(dio_gfx *gfx, dio_sprite *sprite, dio_irect cell, dio_texture texture)
{
    if (!texture.id) return;
    dio_vec2 size = dio_texture_size(gfx, texture);
    float across = size.x / (float)(cell.right - cell.left),
          down = size.y / (float)(cell.bottom - cell.top);
    dio_rect from = sprite->source;
    bool whole = from.x == (float)cell.left && from.y == (float)cell.top &&
                 from.x + from.w == (float)cell.right && from.y + from.h == (float)cell.bottom;
    sprite->texture = texture;
    sprite->source =
        whole ? (dio_rect){0, 0, size.x, size.y}
              : (dio_rect){(from.x - (float)cell.left) * across, (from.y - (float)cell.top) * down,
                           from.w * across, from.h * down};
}

static void finish_sprite(dio_gfx *gfx, dio_sprite sprite)
{
    dio_irect cell;
    if (sprite.paint.filter == DIO_FILTER_LINEAR &&
        cell_of(sprite.source, dio_texture_size(gfx, sprite.texture), &cell)) {
        int across = cell.right - cell.left, down = cell.bottom - cell.top;
        int width = shrunk(across, sprite.source.w / fabsf(sprite.size.x * gfx->pass->scale));
        int height = shrunk(down, sprite.source.h / fabsf(sprite.size.y * gfx->pass->scale));
        if (width < across || height < down)
            move_to(gfx, &sprite, cell,
                    dio_derive_resized(gfx, sprite.texture, cell, width, height));
    }
    if (gfx->pass->reshapes && gfx->pass->effects.wave.amplitude != 0)
        draw_waving(gfx, &sprite, NULL);
    else
        dio_draw_plain_sprite(gfx, &sprite);
}

static dio_color faded_like(dio_color color, dio_color tint)
{
    return dio_color_multiply(color, tint | 0xffffff);
}

/* Grows a box by a margin all round, leaving what was in it where it was. */
static void grow(dio_vec2 *size, dio_vec2 *pivot, dio_vec2 margin)
{
    dio_vec2 grown = {size->x + 2 * margin.x, size->y + 2 * margin.y};
    *pivot = (dio_vec2){(pivot->x * size->x + margin.x) / grown.x,
                        (pivot->y * size->y + margin.y) / grown.y};
    *size = grown;
}

static void outline_sprite(dio_gfx *gfx, dio_sprite ring, dio_irect cell)
{
    const dio_outline_effect *outline = &gfx->pass->effects.outline;
    bool smooth = ring.paint.filter == DIO_FILTER_LINEAR;
    dio_vec2 texel = {ring.size.x / ring.source.w, ring.size.y / ring.source.h};
    float radius = outline->width * 2 / (fabsf(texel.x) + fabsf(texel.y));
    radius = dio_clamp(smooth ? roundf(radius * 4) / 4 : roundf(radius), smooth ? 0.25F : 1,
                       DIO_MAX_OUTLINE_TEXELS);
    float margin = (float)dio_outline_margin(radius);
    grow(&ring.size, &ring.pivot, (dio_vec2){margin * texel.x, margin * texel.y});
    ring.source = (dio_rect){ring.source.x - (float)cell.left, ring.source.y - (float)cell.top,
                             ring.source.w + 2 * margin, ring.source.h + 2 * margin};
    ring.texture = dio_derive_outline(gfx, ring.texture, cell, radius, smooth);
    ring.tint = faded_like(outline->color, ring.tint ? ring.tint : DIO_WHITE);
    ring.paint.blend = DIO_BLEND_ALPHA;
    if (ring.texture.id && ring.tint) finish_sprite(gfx, ring);
}

void dio_draw_styled_sprite(dio_gfx *gfx, const dio_sprite *sprite)
{
    const dio_pass *pass = gfx->pass;
    const dio_surface *surface = dio_texture_surface(gfx, sprite->texture);
    if (!sprite->texture.id) {
        dio_draw_styled_shape(gfx, &(dio_shape){.position = sprite->position,
                                                .size = sprite->size,
                                                .pivot = sprite->pivot,
                                                .angle = sprite->angle,
                                                .z = sprite->z,
                                                .color = sprite->tint ? sprite->tint : DIO_WHITE,
                                                .id = sprite->id,
                                                .paint = sprite->paint});
        return;
    }
    if (!surface || surface->is_target) return;
    dio_sprite made = *sprite;
    dio_vec2 size = {(float)surface->width, (float)surface->height};
    if (made.source.w == 0 && made.source.h == 0) made.source = (dio_rect){0, 0, size.x, size.y};
    if (made.size.x == 0 && made.size.y == 0) made.size = (dio_vec2){made.source.w, made.source.h};
    dio_irect cell;
    if (!cell_of(made.source, size, &cell)) return;
    if (pass->reshapes && pass->effects.outline.width > 0) outline_sprite(gfx, made, cell);
    if (pass->reshapes && pass->effects.swap_count)
        move_to(gfx, &made, cell,
                dio_derive_swapped(gfx, made.texture, cell, pass->swaps, pass->effects.swap_count));
    finish_sprite(gfx, made);
}

static void finish_shape(dio_gfx *gfx, const dio_shape *shape)
{
    if (gfx->pass->reshapes && gfx->pass->effects.wave.amplitude != 0)
        draw_waving(gfx, NULL, shape);
    else
        dio_draw_plain_shape(gfx, shape);
}

void dio_draw_styled_shape(dio_gfx *gfx, const dio_shape *shape)
{
    const dio_outline_effect *outline = &gfx->pass->effects.outline;
    if (gfx->pass->reshapes && outline->width > 0 && shape->kind != DIO_SHAPE_GLOW) {
        dio_shape ring = *shape;
        grow(&ring.size, &ring.pivot,
             (dio_vec2){copysignf(outline->width, ring.size.x),
                        copysignf(outline->width, ring.size.y)});
        if (ring.corner_radius > 0) ring.corner_radius += outline->width;
        ring.outline =
            outline->width + 1 / gfx->pass->scale; /* a pixel under the shape's smooth edge */
        ring.color = faded_like(outline->color, shape->color);
        ring.paint.blend = DIO_BLEND_ALPHA;
        finish_shape(gfx, &ring);
    }
    dio_shape swapped = *shape;
    if (gfx->pass->reshapes)
        swapped.color =
            dio_swap_color(shape->color, gfx->pass->swaps, gfx->pass->effects.swap_count);
    finish_shape(gfx, &swapped);
}

static void draw_moved(dio_gfx *gfx, dio_triangles mesh, dio_vec2 offset)
{
    dio_vertex moved[MOVED_VERTICES];
    const dio_vertex *from = mesh.vertices;
    mesh.vertices = moved;
    for (size_t left = mesh.vertex_count; left > 0; left -= mesh.vertex_count) {
        mesh.vertex_count = DIO_MIN(left, MOVED_VERTICES);
        for (size_t i = 0; i < mesh.vertex_count; i++) {
            moved[i] = *from++;
            moved[i].x += offset.x + sway(&gfx->pass->effects, moved[i].y);
            moved[i].y += offset.y;
            if (!mesh.texture.id)
                moved[i].color =
                    dio_swap_color(moved[i].color, gfx->pass->swaps, gfx->pass->effects.swap_count);
        }
        dio_draw_plain_triangles(gfx, &mesh);
    }
}

/* A mesh has no picture of its own to trace, so its outline is filled copies all round it. */
void dio_draw_styled_triangles(dio_gfx *gfx, const dio_triangles *triangles)
{
    enum { COPIES = 8 };
    dio_pass *pass = gfx->pass;
    const dio_effects *effects = &pass->effects;
    if (effects->outline.width > 0) {
        dio_batch_style style = pass->style;
        pass->style.fill = effects->outline.color;
        pass->style.is_on = true;
        pass->batch = NULL;
        for (int i = 0; i < COPIES; i++) {
            dio_vec2 way = dio_direction((float)i * (float)(2 * DIO_PI / COPIES));
            draw_moved(gfx, *triangles,
                       (dio_vec2){way.x * effects->outline.width, way.y * effects->outline.width});
        }
        pass->style = style;
        pass->batch = NULL;
    }
    dio_triangles mesh = *triangles;
    const dio_surface *surface = dio_texture_surface(gfx, mesh.texture);
    if (surface && !surface->is_target && effects->swap_count) {
        dio_irect whole = {0, 0, surface->width, surface->height};
        dio_texture swapped =
            dio_derive_swapped(gfx, mesh.texture, whole, pass->swaps, effects->swap_count);
        if (swapped.id) mesh.texture = swapped;
    }
    draw_moved(gfx, mesh, (dio_vec2){0});
}
