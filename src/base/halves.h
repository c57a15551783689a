/* Vectors in which each lane holds two numbers of 16 bits. Sums and products wrap. */
#ifndef DIO_BASE_HALVES_H
#define DIO_BASE_HALVES_H

#include "base/wide.h"

WIDE_INLINE wide splat_halves(int32_t value)
{
    return (wide)((wide_u16){0} + (uint16_t)value);
}

WIDE_INLINE wide add_halves(wide a, wide b)
{
    return (wide)((wide_u16)a + (wide_u16)b);
}

WIDE_INLINE wide subtract_halves(wide a, wide b)
{
    return (wide)((wide_u16)a - (wide_u16)b);
}

WIDE_INLINE wide multiply_halves(wide a, wide b)
{
    return (wide)((wide_u16)a * (wide_u16)b);
}

/* From a to b, by a share of 2^15. */
WIDE_INLINE wide mix_halves(wide a, wide b, wide share)
{
    return add_halves(a, wide_mul15(subtract_halves(b, a), share));
}

/* These two take a half from each. */
WIDE_INLINE wide low_halves(wide first, wide second)
{
    return (first & 0xffff) | (wide)((wide_u)second << 16);
}

WIDE_INLINE wide high_halves(wide first, wide second)
{
    return (wide)((wide_u)first >> 16) | (second & ~0xffff);
}

#endif
