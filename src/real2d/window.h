/* Where a picture is not smaller than its atlas, the 16 samples of a block start inside a window of
 * 4 x 4 texels. AVX-512 then loads the window's rows and permutes them, in place of a load for each
 * sample. The results are the same. Other instruction sets find no windows. */
#ifndef DIO_REAL2D_WINDOW_H
#define DIO_REAL2D_WINDOW_H

#include "real2d/blocks.h"

/* A sample's place in a window is x + WINDOW_WORDS * y. */
enum { WINDOW_WORDS = 8 };

#if defined(DIO_ISA_AVX512)
#define HAS_WINDOWS 1

/* u and v are 16.16, from the window's corner. */
WIDE_INLINE wide window_places(wide u, wide v)
{
    return (v >> 13 & -WINDOW_WORDS) | u >> 16;
}

/* Eight words from each of five rows. A place wraps round after four rows, so the fifth stands in
 * for the first when the words below are wanted. */
typedef struct window {
    __m512i upper[2], lower;
} window;

WIDE_INLINE window load_window(const uint32_t *corner, size_t stride)
{
    __m256i rows[5];
#pragma GCC unroll 5
    for (size_t i = 0; i < 5; i++)
        rows[i] = _mm256_loadu_si256((const __m256i *)(corner + i * stride));
    __m512i upper = _mm512_inserti64x4(_mm512_castsi256_si512(rows[0]), rows[1], 1);
    return (window){{upper, _mm512_inserti64x4(upper, rows[4], 0)},
                    _mm512_inserti64x4(_mm512_castsi256_si512(rows[2]), rows[3], 1)};
}

/* Asks for the middle rows of a window that will be wanted soon, but not at once. */
WIDE_INLINE void prefetch_window(const uint32_t *corner, size_t stride)
{
    for (size_t row = 1; row < 4; row++) __builtin_prefetch(corner + row * stride, 0, 2);
}

/* The words at those places, or with `down` 1, the words below them. */
WIDE_INLINE wide pick(const window *from, wide places, int down)
{
    return (wide)_mm512_permutex2var_epi32(from->upper[down],
                                           (__m512i)(places + down * WINDOW_WORDS), from->lower);
}

#else
#define HAS_WINDOWS 0
#endif

/* From the ranges of u and v in a block, in 16.16. */
WIDE_INLINE bool fits_window(int32_t across, int32_t down)
{
    return HAS_WINDOWS && across <= 3 << 16 && down <= 3 << 16;
}

#endif
