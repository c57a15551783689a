/* What the kernels that light spots share. */
#ifndef DIO_LIGHT_SHADING_H
#define DIO_LIGHT_SHADING_H

#include "gfx/soft/piece.h"
#include "light/kernels.h"

WIDE_INLINE wide add(wide a, wide b)
{
    return (wide)((wide_u16)a + (wide_u16)b);
}

WIDE_INLINE wide subtract(wide a, wide b)
{
    return (wide)((wide_u16)a - (wide_u16)b);
}

WIDE_INLINE wide times(wide a, wide b)
{
    return (wide)((wide_u16)a * (wide_u16)b);
}

/* No channel of a premultiplied pixel may pass its alpha. */
WIDE_INLINE wide amplify(wide pixels, channels gains)
{
    channels c = split(pixels);
    wide alpha = wide_spread_high(c.green_alpha);
    c = multiply((channels){c.red_blue << 2, c.green_alpha << 2}, gains);
    return join(
        (channels){wide_min_halves(c.red_blue, alpha), wide_min_halves(c.green_alpha, alpha)});
}

WIDE_INLINE channels levels_of(wide shades)
{
    return (channels){(shades & 0x3ff) << 4 | (shades & 0x3ff00000), shades >> 6 & 0x3ff0};
}

/* field_kernels.c. */
void KERNEL(dio_shade_from_field)(const dio_effect_spots *at);
void KERNEL(dio_apply_normals)(const dio_effect_spots *at);

#endif
