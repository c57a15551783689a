/* Sprites, turned into quads. */
#include "gfx/copies.h"
#include "gfx/placement.h"
#include "gfx/state.h"
#include "gfx/styled.h"

/* Cuts one axis of a source down to the texture, keeping what is left where it was on screen. */
static bool crop_axis(float *from, float *length, float limit, bool flipped, float *size,
                      float *pivot)
{
    float low = fmaxf(*from, 0), high = fminf(*from + *length, limit);
    if (!isfinite(*from + *length) || low >= high) return false;
    float cut = flipped ? *from + *length - high : low - *from;
    *pivot = (*pivot * *length - cut) / (high - low);
    *size *= (high - low) / *length;
    *from = low;
    *length = high - low;
    return true;
}

static bool is_whole(float value)
{
    return value == (float)(int)value;
}

/* Bilinear samples of a sprite that lands texel on pixel are the texels themselves. */
static bool lands_on_pixels(const dio_quad_place *at, dio_rect source)
{
    float left = at->position.x - at->pivot.x * at->size.x;
    float top = at->position.y - at->pivot.y * at->size.y;
    return at->size.x == source.w && at->size.y == source.h && dio_coordinate_fits(left) &&
           dio_coordinate_fits(top) && is_whole(left) && is_whole(top);
}

static __attribute__((noinline)) void add_sprite(dio_pass *pass, const dio_sprite *sprite,
                                                 dio_vec2 texture_size)
{
    dio_rect source = sprite->source;
    if (source.w == 0 && source.h == 0) source = (dio_rect){0, 0, texture_size.x, texture_size.y};
    dio_vec2 size = sprite->size;
    if (size.x == 0 && size.y == 0) size = (dio_vec2){source.w, source.h};
    dio_quad_place at = {dio_scaled(sprite->position, pass->scale), dio_scaled(size, pass->scale),
                         sprite->pivot, sprite->angle};
    bool flip_x = sprite->flip_x, flip_y = sprite->flip_y;

    bool inside = source.x >= 0 && source.y >= 0 && source.w > 0 && source.h > 0 &&
                  source.x + source.w <= texture_size.x && source.y + source.h <= texture_size.y;
    if (!inside &&
        (!crop_axis(&source.x, &source.w, texture_size.x, flip_x, &at.size.x, &at.pivot.x) ||
         !crop_axis(&source.y, &source.h, texture_size.y, flip_y, &at.size.y, &at.pivot.y)))
        return;
    if (!isfinite(sprite->z)) return;
    if (__builtin_expect(dio_is_oversize(&at), 0)) {
        dio_rect part;
        if (!dio_crop_oversize(pass, &at, &part)) return;
        source.x += source.w * fmaxf(flip_x ? 1 - part.x - part.w : part.x, 0);
        source.y += source.h * fmaxf(flip_y ? 1 - part.y - part.h : part.y, 0);
        source.w = fminf(source.w * part.w, texture_size.x - source.x);
        source.h = fminf(source.h * part.h, texture_size.y - source.y);
    }

    float z = dio_clamp(sprite->z, 0, 1);
    bool upright = at.angle == 0 && !sprite->unrounded &&
                   (sprite->paint.filter == DIO_FILTER_NEAREST || lands_on_pixels(&at, source));
    dio_quad *quad = upright ? dio_pass_add_upright(pass, &at, z)
                             : dio_pass_add_turned(pass, &at, (dio_vec2){1, 1}, z);
    if (!quad) return;
    flip_x ^= upright && at.size.x < 0;
    flip_y ^= upright && at.size.y < 0;
    quad->color = dio_tint_of(sprite);
    quad->u0 = flip_x ? source.x + source.w : source.x;
    quad->u1 = flip_x ? source.x : source.x + source.w;
    quad->v0 = flip_y ? source.y + source.h : source.y;
    quad->v1 = flip_y ? source.y : source.y + source.h;
    quad->id = sprite->id;
    bool is_unscaled = upright && sprite->texture.id && !flip_y && quad->ax == source.w &&
                       quad->by == source.h && is_whole(source.x) && is_whole(source.y);
    quad->is_copy = is_unscaled && !flip_x;
    if (is_unscaled || (upright && pass->batch->shader == DIO_SHADER_SOLID))
        dio_pass_stamp_last(pass);
}

static inline bool is_shrunk(const dio_sprite *sprite, dio_vec2 texture_size, float scale)
{
    bool whole = sprite->source.w == 0 && sprite->source.h == 0;
    dio_vec2 texels = whole ? texture_size : (dio_vec2){sprite->source.w, sprite->source.h};
    dio_vec2 size = sprite->size.x == 0 && sprite->size.y == 0 ? texels : sprite->size;
    scale *= DIO_MOST_TEXELS_PER_PIXEL;
    return texels.x > fabsf(size.x) * scale || texels.y > fabsf(size.y) * scale;
}

/* Returns how many it has got through, which with `stops` is only up to one that is shrunk. */
static size_t draw_plain(dio_gfx *gfx, const dio_sprite *sprites, size_t count, bool stops)
{
    if (!dio_pass_reserve(gfx->pass, count, 0)) return count;
    for (size_t i = 0; i < count;) {
        const dio_sprite *first = &sprites[i];
        const dio_batch *batch =
            dio_gfx_batch(gfx, &(dio_material){.texture = first->texture, .paint = first->paint});
        const dio_surface *surface = batch ? batch->surface : NULL;
        dio_vec2 size = {surface ? (float)surface->width : 1, surface ? (float)surface->height : 1};
        bool may_copy = surface && batch->shader == DIO_SHADER_NEAREST;
        bool may_stop = stops && surface && batch->shader == DIO_SHADER_LINEAR;
        do {
            if (may_stop && is_shrunk(&sprites[i], size, gfx->pass->scale)) return i;
            if (batch && !(may_copy && dio_add_copy(gfx->pass, &sprites[i])))
                add_sprite(gfx->pass, &sprites[i], size);
            i++;
        } while (i < count && sprites[i].texture.id == first->texture.id &&
                 dio_is_same_paint(&first->paint, &sprites[i].paint));
    }
    return count;
}

void dio_draw_plain_sprite(dio_gfx *gfx, const dio_sprite *sprite)
{
    draw_plain(gfx, sprite, 1, false);
}

__attribute__((noinline)) void dio_draw_sprites(dio_gfx *gfx, const dio_sprite *sprites,
                                                size_t count)
{
    for (size_t i = 0, end = 0; gfx->pass && i < count;) {
        if (i == end) {
            if (i) dio_gfx_offer_start(gfx);
            if (i == DIO_BULK) i += dio_add_many_copies(gfx, sprites + i, count - i);
            end = DIO_MIN(i + DIO_BULK, count);
        }
        if (!gfx->pass->reshapes) i += draw_plain(gfx, sprites + i, end - i, true);
        if (i < end) dio_draw_styled_sprite(gfx, &sprites[i++]);
    }
}

void dio_draw_sprite(dio_gfx *gfx, const dio_sprite *sprite)
{
    /* One more copy for the open batch is the commonest call of all. */
    dio_pass *pass = gfx->pass;
    if (__builtin_expect(
            dio_pass_continues(pass, sprite->texture, &sprite->paint, DIO_SHADER_NEAREST), 1) &&
        dio_add_copy(pass, sprite))
        return;
    dio_draw_sprites(gfx, sprite, 1);
}
