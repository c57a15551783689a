/* Arithmetic on vectors of premultiplied pixels. A factor is 0...32767 in both halves of a lane. */
#ifndef DIO_GFX_SOFT_PIXEL_H
#define DIO_GFX_SOFT_PIXEL_H

#include "base/halves.h"

/* Pixels with 16 bits for each channel. */
typedef struct channels {
    wide red_blue, green_alpha;
} channels;

WIDE_INLINE channels split(wide pixels)
{
    return (channels){pixels & 0x00ff00ff,
                      LANES > 1 ? (wide)((wide_u16)pixels >> 8) : pixels >> 8 & 0x00ff00ff};
}

/* No channel is above 255. */
WIDE_INLINE wide join(channels c)
{
#if LANES == 16
    wide places = (wide_iota() & 3) * 0x04040404 + 0x02020000;
    return (wide)_mm512_mask_shuffle_epi8((__m512i)c.red_blue, 0xaaaaaaaaaaaaaaaa,
                                          (__m512i)c.green_alpha, (__m512i)places);
#else
    return c.red_blue | (wide)((wide_u)c.green_alpha << 8);
#endif
}

WIDE_INLINE wide both_halves(wide value)
{
    return value | value << 16;
}

WIDE_INLINE wide halve(wide pairs)
{
    return LANES > 1 ? (wide)((wide_u16)pairs >> 1) : pairs >> 1 & 0x7fff7fff;
}

/* From 0...1. */
WIDE_INLINE wide factor_of(wide_f fraction)
{
    return both_halves(wide_to_int(fraction * 32767));
}

WIDE_INLINE wide alpha_factor(wide pixels)
{
    return halve(wide_alpha16(pixels));
}

/* Each channel as a factor. */
WIDE_INLINE channels factors_of(wide pixels)
{
    channels c = split(pixels);
    return (channels){halve(join((channels){c.red_blue, c.red_blue})),
                      halve(join((channels){c.green_alpha, c.green_alpha}))};
}

WIDE_INLINE channels multiply(channels c, channels factors)
{
    return (channels){wide_mul15(c.red_blue, factors.red_blue),
                      wide_mul15(c.green_alpha, factors.green_alpha)};
}

WIDE_INLINE channels scale(channels c, wide factor)
{
    return multiply(c, (channels){factor, factor});
}

WIDE_INLINE channels difference(channels from, channels to)
{
    return (channels){subtract_halves(to.red_blue, from.red_blue),
                      subtract_halves(to.green_alpha, from.green_alpha)};
}

WIDE_INLINE channels move_by(channels from, channels change, wide factor)
{
    change = scale(change, factor);
    return (channels){add_halves(from.red_blue, change.red_blue),
                      add_halves(from.green_alpha, change.green_alpha)};
}

WIDE_INLINE channels mix(channels from, channels to, wide factor)
{
    return move_by(from, difference(from, to), factor);
}

/* Bilinear, from two by two texels and positions whose fractions have 15 bits. */
WIDE_INLINE wide filter_square(const wide square[4], wide x, wide y)
{
    wide across = both_halves(x & 0x7fff);
    channels top = mix(split(square[0]), split(square[1]), across);
    channels bottom = mix(split(square[2]), split(square[3]), across);
    return join(mix(top, bottom, both_halves(y & 0x7fff)));
}

WIDE_INLINE wide over(wide source, wide under)
{
    /* Not ~source, which AVX-512 compilers write so that it waits for the vector before. */
    return wide_add_bytes(source, join(scale(split(under), alpha_factor(source) ^ 0x7fff7fff)));
}

/* A bit for each pixel whose alpha is 255. */
WIDE_INLINE uint32_t opaque_bits(wide pixels)
{
    return wide_nonzero(~pixels & (int32_t)0xff000000) ^ WIDE_ALL;
}

#endif
