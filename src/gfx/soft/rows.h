/* The inner loops of flat rectangles and of copies. */
#ifndef DIO_GFX_SOFT_ROWS_H
#define DIO_GFX_SOFT_ROWS_H

#include "gfx/soft/direct.h"

#include <string.h>

/* From this width it pays to align vectors. */
enum { WIDE_ENOUGH = 96 };

typedef struct pixel_rows {
    uint32_t *to;
    const uint32_t *from; /* NULL for a flat colour */
    ptrdiff_t to_stride, from_stride;
    int width, height;
} pixel_rows;

WIDE_INLINE pixel_rows rows_of(dio_irect area, soft_canvas canvas)
{
    return (pixel_rows){.to = canvas.pixels + area.top * canvas.stride + area.left,
                        .to_stride = canvas.stride,
                        .width = area.right - area.left,
                        .height = area.bottom - area.top};
}

WIDE_INLINE pixel_rows copy_rows_of(const soft_piece *piece, dio_irect area, soft_canvas canvas)
{
    const dio_surface *surface = piece->batch->surface;
    dio_irect texels = texels_of(piece, area);
    pixel_rows rows = rows_of(area, canvas);
    rows.from = surface->pixels + texels.top * surface->stride + texels.left;
    rows.from_stride = surface->stride;
    return rows;
}

/* Where pixels come from: a colour if `tint` is NULL and `color` is not, or else the rows' texels.
 */
typedef struct pixel_source {
    const wide *color;
    const channels *tint;
    bool is_mirrored; /* texels are taken leftward */
    bool is_large;    /* they are far from the cache, and the CPU would find each row too late */
} pixel_source;

WIDE_INLINE void put_from(dio_blend blend, pixel_source paint, const pixel_rows *rows, int x,
                          wide mask)
{
    wide source = paint.color         ? *paint.color
                  : paint.is_mirrored ? wide_permute(wide_load(rows->from - x - (LANES - 1)),
                                                     LANES - 1 - wide_iota())
                                      : wide_load_once(rows->from + x);
    if (paint.is_large) __builtin_prefetch(rows->from + 2 * rows->from_stride + x);
    source &= mask;
    put(blend, rows->to + x, paint.tint ? join(multiply(split(source), *paint.tint)) : source,
        mask);
}

/* Rows of `vectors`, of which only the first and the last are masked. */
WIDE_INLINE void put_vectors(dio_blend blend, pixel_source paint, pixel_rows rows, int vectors,
                             wide first, wide last)
{
    for (; rows.height > 0; rows.height--) {
        put_from(blend, paint, &rows, 0, vectors == 1 ? first & last : first);
        for (int i = 1; i < vectors - 1; i++)
            put_from(blend, paint, &rows, i * LANES, wide_splat(-1));
        if (vectors > 1) put_from(blend, paint, &rows, (vectors - 1) * LANES, last);
        rows.to += rows.to_stride;
        if (!paint.color) rows.from += rows.from_stride;
    }
}

/* Rows of at least a vector that replace what is there, and so need not read it. */
WIDE_INLINE void replace_rows(pixel_source paint, pixel_rows rows)
{
    int second =
        LANES -
        (rows.width < WIDE_ENOUGH ? 0 : (int)((uintptr_t)rows.to / sizeof *rows.to % LANES));
    const int last = rows.width - LANES;
    for (; rows.height > 0; rows.height--) {
        put_from(DIO_BLEND_NONE, paint, &rows, 0, wide_splat(-1));
        for (int x = second; x < last; x += LANES)
            put_from(DIO_BLEND_NONE, paint, &rows, x, wide_splat(-1));
        if (last) put_from(DIO_BLEND_NONE, paint, &rows, last, wide_splat(-1));
        rows.to += rows.to_stride;
        if (!paint.color) rows.from += rows.from_stride;
    }
}

/* The same for rows of `part` pixels or more, but under twice that. */
WIDE_INLINE void replace_narrow_rows(pixel_source paint, pixel_rows rows, int part)
{
    const size_t size = (size_t)part * sizeof *rows.to;
    const int last = rows.width - part;
    const wide color = paint.color ? *paint.color : (wide){0};
    for (; rows.height > 0; rows.height--) {
        memcpy(rows.to, paint.color ? (const void *)&color : rows.from, size);
        if (last)
            memcpy(rows.to + last, paint.color ? (const void *)&color : rows.from + last, size);
        rows.to += rows.to_stride;
        if (!paint.color) rows.from += rows.from_stride;
    }
}

#if LANES == 16
WIDE_INLINE wide load_halves(const uint32_t *first, const uint32_t *second)
{
    return (wide)_mm512_inserti64x4(_mm512_castsi256_si512(_mm256_loadu_si256((const void *)first)),
                                    _mm256_loadu_si256((const void *)second), 1);
}

WIDE_INLINE void put_halves(dio_blend blend, uint32_t *first, uint32_t *second, wide source,
                            wide mask)
{
    __m512i both = (__m512i)blended(blend, source, load_halves(first, second), mask);
    _mm256_storeu_si256((void *)first, _mm512_castsi512_si256(both));
    _mm256_storeu_si256((void *)second, _mm512_extracti64x4_epi64(both, 1));
}

/* Rows of at most half a vector, two at a time. Of an odd number, the first pairs with itself. */
WIDE_INLINE void put_narrow_rows(dio_blend blend, pixel_source paint, pixel_rows rows)
{
    const wide mask = (wide_iota() & 7) < rows.width;
    ptrdiff_t to_next = rows.height & 1 ? 0 : rows.to_stride,
              from_next = rows.height & 1 ? 0 : rows.from_stride;
    for (; rows.height > 0; rows.height -= 2) {
        wide source =
            mask & (paint.color ? *paint.color : load_halves(rows.from, rows.from + from_next));
        if (paint.tint) source = join(multiply(split(source), *paint.tint));
        put_halves(blend, rows.to, rows.to + to_next, source, mask);
        rows.to += to_next + rows.to_stride;
        if (!paint.color) rows.from += from_next + rows.from_stride;
        to_next = rows.to_stride, from_next = rows.from_stride;
    }
}
#endif

/* The commonest widths get loops of their own. */
WIDE_INLINE void put_rows(dio_blend blend, pixel_source paint, pixel_rows rows)
{
    if (blend == DIO_BLEND_NONE && !paint.tint && rows.width < LANES) {
        if (LANES > 8 && rows.width >= 8)
            replace_narrow_rows(paint, rows, 8);
        else if (LANES > 4 && rows.width >= 4)
            replace_narrow_rows(paint, rows, 4);
        else if (LANES > 2 && rows.width >= 2)
            replace_narrow_rows(paint, rows, 2);
        else
            replace_narrow_rows(paint, rows, 1);
        return;
    }
#if LANES == 16
    if (rows.width <= LANES / 2) {
        put_narrow_rows(blend, paint, rows);
        return;
    }
#endif
    if (blend == DIO_BLEND_NONE && rows.width >= LANES) {
        replace_rows(paint, rows);
        return;
    }
    int before = rows.width < WIDE_ENOUGH ? 0 : (int)((uintptr_t)rows.to / sizeof *rows.to % LANES);
    int vectors = (before + rows.width + LANES - 1) / LANES;
    const wide first = wide_iota() >= before,
               last = wide_iota() < before + rows.width - (vectors - 1) * LANES;
    rows.to -= before;
    if (!paint.color) rows.from -= before;
    if (vectors == 1)
        put_vectors(blend, paint, rows, 1, first, last);
    else if (vectors == 2)
        put_vectors(blend, paint, rows, 2, first, last);
    else
        put_vectors(blend, paint, rows, vectors, first, last);
}

WIDE_INLINE void fill_area(dio_blend blend, wide color, dio_irect area, soft_canvas canvas)
{
    put_rows(blend, (pixel_source){.color = &color}, rows_of(area, canvas));
}

/* paving.c. Copies pictures of one size and stride side by side, from their corners. `first` is
 * where the first goes. It spoils the rest of the last vector of each row. */
void KERNEL(dio_pave)(const pixel_rows *first, const uint32_t *const *corners, int count);

/* tint may be NULL. */
WIDE_INLINE void copy_area(dio_blend blend, const channels *tint, pixel_rows rows)
{
    put_rows(blend, (pixel_source){.tint = tint}, rows);
}

#endif
