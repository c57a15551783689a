/* Opaque copies side by side, drawn a whole row of pixels at a time, as memory likes it. */
#include "gfx/soft/rows.h"

enum { LONG_COPY = 512 };

WIDE_INLINE void pave(pixel_rows rows, const uint32_t *const *corners, int count, int vectors)
{
    for (ptrdiff_t down = 0; rows.height > 0; rows.height--, down += rows.from_stride) {
        uint32_t *to = rows.to;
#pragma GCC unroll 4
        for (int i = 0; i < count; i++, to += rows.width) {
            const uint32_t *from = corners[i] + down;
            for (int x = 0; x < vectors * LANES; x += 16)
                __builtin_prefetch(to + rows.to_stride + x, 1);
            for (int k = 0; k < vectors; k++)
                wide_store(to + k * LANES, wide_load(from + k * LANES));
        }
        rows.to += rows.to_stride;
    }
}

void KERNEL(dio_pave)(const pixel_rows *first, const uint32_t *const *corners, int count)
{
    const pixel_rows rows = *first;
    int vectors = (rows.width + LANES - 1) / LANES;
    if (rows.width >= LONG_COPY) {
        for (int y = 0; y < rows.height; y++)
            for (int i = 0; i < count; i++)
                memcpy(rows.to + y * rows.to_stride + i * rows.width,
                       corners[i] + y * rows.from_stride, (size_t)rows.width * sizeof *rows.to);
    } else if (vectors == 1) {
        pave(rows, corners, count, 1);
    } else if (vectors == 2) {
        pave(rows, corners, count, 2);
    } else if (vectors == 4) {
        pave(rows, corners, count, 4);
    } else {
        pave(rows, corners, count, vectors);
    }
}
