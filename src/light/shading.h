/* What the kernels that light spots share. */
#ifndef DIO_LIGHT_SHADING_H
#define DIO_LIGHT_SHADING_H

#include "gfx/soft/piece.h"
#include "light/kernels.h"

/* No channel of a premultiplied pixel may pass its alpha. */
WIDE_INLINE wide amplify(wide pixels, channels gains)
{
#if LANES >= 8
    /* One instruction both splits and shifts, and one both joins and stops at 255. */
    channels c = {wide_weigh_bytes(pixels, 0x0004), wide_weigh_bytes(pixels, 0x0400)};
    c = multiply(c, gains);
    return wide_min_bytes(wide_join_saturated(c.red_blue, c.green_alpha), wide_alpha16(pixels));
#else
    channels c = split(pixels);
    wide alpha = wide_spread_high(c.green_alpha);
    c = multiply((channels){c.red_blue << 2, c.green_alpha << 2}, gains);
    return join(
        (channels){wide_min_halves(c.red_blue, alpha), wide_min_halves(c.green_alpha, alpha)});
#endif
}

WIDE_INLINE channels levels_of(wide shades)
{
    return (channels){(shades & 0x3ff) << 4 | (shades & 0x3ff00000), shades >> 6 & 0x3ff0};
}

/* Where spots come from and go to: see dio_effect_spots. */
typedef enum route { IN_PLACE, ONTO_CANVAS, TEXELS_ONTO_CANVAS } route;

/* Calls an inline function with a copy of the spots and a constant route, for a loop of its own. */
#define FOR_ROUTE(function, given, ...)                                                            \
    do {                                                                                           \
        const dio_effect_spots copy = *(given);                                                    \
        if (!copy.canvas)                                                                          \
            function(&copy, IN_PLACE, __VA_ARGS__);                                                \
        else if (copy.texels)                                                                      \
            function(&copy, TEXELS_ONTO_CANVAS, __VA_ARGS__);                                      \
        else                                                                                       \
            function(&copy, ONTO_CANVAS, __VA_ARGS__);                                             \
    } while (0)

/* Goes down a column of spots. */
typedef struct cursor {
    const uint32_t *spot, *texels;
    wide *pixels;
    uint32_t *canvas;
} cursor;

WIDE_INLINE cursor cursor_at(const dio_effect_spots *at, route way, int index)
{
    int x = spot_x(at->spots[index]), y = spot_y(at->spots[index]);
    return (cursor){at->spots + index,
                    way == TEXELS_ONTO_CANVAS
                        ? at->texels + (at->first_texel + y * at->texel_stride + x)
                        : NULL,
                    (wide *)at->pixels + index,
                    way == IN_PLACE ? NULL : at->canvas + y * at->canvas_stride + x};
}

/* Multiplies a spot's colours, and moves on to the one below. */
WIDE_INLINE void light_next(const dio_effect_spots *at, route way, cursor *it, channels gains)
{
    wide pixels =
        way == TEXELS_ONTO_CANVAS ? wide_load_some(it->texels, spot_bits(*it->spot)) : *it->pixels;
    if (way == IN_PLACE) {
        *it->pixels = amplify(pixels, gains);
    } else {
        wide under =
            join(scale(split(wide_load_once(it->canvas)), alpha_factor(pixels) ^ 0x7fff7fff));
        wide_store(it->canvas, wide_add_bytes(amplify(pixels, gains), under));
        it->canvas += at->canvas_stride;
    }
    if (way == TEXELS_ONTO_CANVAS) {
        __builtin_prefetch(it->texels + 32);
        it->texels += at->texel_stride;
    }
    it->spot++;
    it->pixels++;
}

WIDE_INLINE void light_spot(const dio_effect_spots *at, route way, int index, channels gains)
{
    cursor it = cursor_at(at, way, index);
    light_next(at, way, &it, gains);
}

WIDE_INLINE void light_all(const dio_effect_spots *at, route way, channels gains)
{
    for (int i = 0; i < at->count; i++) light_spot(at, way, i, gains);
}

/* field_kernels.c. */
void KERNEL(dio_shade_from_field)(const dio_effect_spots *at);
void KERNEL(dio_apply_normals)(const dio_effect_spots *at);

#endif
