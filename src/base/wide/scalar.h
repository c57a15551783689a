/* The operations of wide.h in plain C. */
#ifndef DIO_BASE_WIDE_SCALAR_H
#define DIO_BASE_WIDE_SCALAR_H

#define KERNEL(name) name##_scalar

WIDE_INLINE uint32_t wide_bits(wide mask)
{
    return (uint32_t)mask[0] >> 31;
}

WIDE_INLINE uint32_t wide_nonzero(wide value)
{
    return value[0] != 0;
}

WIDE_INLINE wide wide_mask(uint32_t bits)
{
    return (wide){-(int32_t)(bits & 1)};
}

WIDE_INLINE wide wide_min(wide a, wide b)
{
    return (wide){a[0] < b[0] ? a[0] : b[0]};
}

WIDE_INLINE wide wide_max(wide a, wide b)
{
    return (wide){a[0] > b[0] ? a[0] : b[0]};
}

WIDE_INLINE wide_f wide_minf(wide_f a, wide_f b)
{
    return (wide_f){a[0] < b[0] ? a[0] : b[0]};
}

WIDE_INLINE wide_f wide_maxf(wide_f a, wide_f b)
{
    return (wide_f){a[0] > b[0] ? a[0] : b[0]};
}

WIDE_INLINE wide_f wide_floor(wide_f value)
{
    return (wide_f){__builtin_floorf(value[0])};
}

WIDE_INLINE wide_f wide_sqrt(wide_f value)
{
    return (wide_f){__builtin_sqrtf(value[0])};
}

WIDE_INLINE wide wide_permute(wide value, wide lanes)
{
    (void)lanes;
    return value;
}

WIDE_INLINE wide wide_gather(const uint32_t *base, wide index)
{
    return (wide){(int32_t)base[index[0]]};
}

WIDE_INLINE wide wide_gather2(const uint32_t *base, wide index, wide *next)
{
    *next = wide_gather(base + 1, index);
    return wide_gather(base, index);
}

WIDE_INLINE wide wide_mul15(wide a, wide b)
{
    uint32_t low = (uint32_t)(((int16_t)a[0] * (int16_t)b[0] + 0x4000) >> 15);
    uint32_t high = (uint32_t)(((a[0] >> 16) * (b[0] >> 16) + 0x4000) >> 15);
    return (wide){(int32_t)((low & 0xffff) | high << 16)};
}

WIDE_INLINE wide wide_dot_halves(wide a, wide b)
{
    return (wide){(int32_t)((uint32_t)((int16_t)a[0] * (int16_t)b[0]) +
                            (uint32_t)((a[0] >> 16) * (b[0] >> 16)))};
}

WIDE_INLINE wide wide_min_halves(wide a, wide b)
{
    wide_i16 x = (wide_i16)a, y = (wide_i16)b;
    return (wide)(wide_i16){x[0] < y[0] ? x[0] : y[0], x[1] < y[1] ? x[1] : y[1]};
}

WIDE_INLINE wide wide_max_halves(wide a, wide b)
{
    wide_i16 x = (wide_i16)a, y = (wide_i16)b;
    return (wide)(wide_i16){x[0] > y[0] ? x[0] : y[0], x[1] > y[1] ? x[1] : y[1]};
}

WIDE_INLINE wide wide_add_halves(wide a, wide b)
{
    uint32_t sum = (uint32_t)a[0] + (uint32_t)b[0], over = sum & 0x80008000;
    return (wide){(int32_t)((sum | (over - (over >> 15))) & 0x7fff7fff)};
}

WIDE_INLINE wide wide_select_sign(wide sign, wide if_negative, wide otherwise)
{
    return sign[0] < 0 ? if_negative : otherwise;
}

WIDE_INLINE void wide_gather_quads(const uint32_t *base, const uint32_t *pairs, wide out[4])
{
    for (int i = 0; i < 4; i++) out[i] = wide_load(base + 2 * (uint64_t)*pairs + i);
}

WIDE_INLINE wide wide_add_bytes(wide a, wide b)
{
    uint32_t x = (uint32_t)a[0], y = (uint32_t)b[0], sum = (x & 0x7f7f7f7f) + (y & 0x7f7f7f7f);
    uint32_t carries = ((x & y) | ((x | y) & sum)) & 0x80808080;
    return (wide){(int32_t)((sum ^ ((x ^ y) & 0x80808080)) | (carries >> 7) * 255)};
}

WIDE_INLINE int wide_compress(uint32_t *out, wide value, uint32_t bits)
{
    *out = (uint32_t)value[0];
    return (int)bits;
}

#endif
