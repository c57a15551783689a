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

/* Eight words from each of five rows, as the four pairs of neighbouring rows. */
typedef struct window {
    __m512i pairs[4];
} window;

WIDE_INLINE window load_window(const uint32_t *corner, size_t stride)
{
    window out;
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        out.pairs[i] = _mm512_inserti64x4(
            _mm512_castsi256_si512(_mm256_loadu_si256((const __m256i *)(corner + i * stride))),
            _mm256_loadu_si256((const __m256i *)(corner + (i + 1) * stride)), 1);
    return out;
}

/* The words at those places, or with `down` 1, the words below them. */
WIDE_INLINE wide pick(const window *from, wide places, int down)
{
    return (wide)_mm512_permutex2var_epi32(from->pairs[down], (__m512i)places,
                                           from->pairs[down + 2]);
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
