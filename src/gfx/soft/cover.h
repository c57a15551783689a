/* Finding a primitive's spots, LANES rows by 32 columns at a time. */
#ifndef DIO_GFX_SOFT_COVER_H
#define DIO_GFX_SOFT_COVER_H

#include "gfx/soft/piece.h"

#include <math.h>

WIDE_INLINE wide_u read_open(const open_map *open, unsigned x, int y)
{
    return read_window((const uint32_t *)open->strips + y, DIO_COUNT(open->strips[0]), x);
}

WIDE_INLINE void close_window(open_map *open, unsigned x, int y, wide_u bits)
{
    uint32_t *left = &open->strips[x / DIO_STRIP][y], *right = left + DIO_COUNT(open->strips[0]);
    wide_store(left, wide_load(left) & ~(wide)wide_shift_up(bits, x % DIO_STRIP));
    wide_store(right, wide_load(right) & ~(wide)wide_shift_down(bits, DIO_STRIP - x % DIO_STRIP));
}

/* Appends the spots of a window at (x, y), and returns the new count. If sources is not NULL it
 * gets each spot's source: `source` for the window's first column, and one more for each after. */
WIDE_INLINE int add_spots(wide_u bits, int x, int y, uint32_t *spots, int count, uint32_t *sources,
                          wide source)
{
    wide offset = wide_iota() * DIO_TILE_WIDTH + (y * DIO_TILE_WIDTH + x);
#if LANES >= 8
#pragma GCC unroll 4
    for (int part = 0; part < DIO_STRIP; part += LANES) {
        wide shifted = (wide)(bits >> part << (32 - LANES) >> (16 - LANES));
        uint32_t rows = wide_nonzero(shifted);
        if (sources) wide_compress(sources + count, source + part, rows);
        count += wide_compress(spots + count, shifted | (offset + part), rows);
    }
#else
#pragma GCC unroll 4
    for (int row = 0; row < LANES; row++) {
        for (uint32_t left = bits[row]; left != 0; count++) {
            int part = __builtin_ctz(left) & -LANES;
            if (sources) sources[count] = (uint32_t)(source[row] + part);
            spots[count] = (left >> part & WIDE_ALL) << 16 | (uint32_t)(offset[row] + part);
            left &= ~(WIDE_ALL << part);
        }
    }
#endif
    return count;
}

/* How a picture's texels lie under its pixels, where its maps can tell which of those are empty and
 * which opaque without sampling them. */
typedef enum texel_fit { FIT_UNKNOWN, FIT_COPY, FIT_SHIFTED, FIT_ENLARGED } texel_fit;

static inline texel_fit fit_of(const soft_piece *p)
{
    const dio_quad *q = p->quad;
    const dio_batch *batch = p->batch;
    if (!q || !batch->surface || q->is_cells || batch->blend != DIO_BLEND_ALPHA) return FIT_UNKNOWN;
    if (q->is_copy) return FIT_COPY;
    float across = q->u1 - q->u0, down = q->v1 - q->v0;
    if (!is_upright(q) || !(across > 0 && down > 0 && q->u0 >= 0 && q->v0 >= 0) ||
        ((const dio_texel_maps *)batch->surface->rendition)->all_opaque)
        return FIT_UNKNOWN;
    const float slack = 1.0F / 2048, clearly = 1.03F;
    if (batch->shader == DIO_SHADER_LINEAR && fabsf(across - q->ax) < slack &&
        fabsf(down - q->by) < slack)
        return FIT_SHIFTED;
    return q->ax > across * clearly && q->by > down * clearly ? FIT_ENLARGED : FIT_UNKNOWN;
}

/* What cover_copy needs of a texture, by value so that it can stay in registers. */
typedef struct copy_source {
    const uint32_t *shown, *opaque;
    size_t strip_words;
    int stride, offset; /* the second is added to each source */
} copy_source;

WIDE_INLINE copy_source copy_source_of(const dio_surface *surface, int offset)
{
    const dio_texel_maps *maps = surface->rendition;
    return (copy_source){maps->shown, maps->opaque, maps->strip_words, surface->stride, offset};
}

/* Like dio_cover_polygon, for a strip of a quad that is a copy and does not replace what is under
 * it: skips empty texels, hides under opaque ones, and gives each spot's offset in the texture. The
 * tile's corner is at the texel (to_u, to_v). A branch on whether a window has any spots pays only
 * where it is easy to guess. Returns the new count. */
WIDE_INLINE int cover_strip(const copy_source *from, int to_u, int to_v, dio_irect area,
                            open_map *open, bool hides, bool branches, uint32_t *spots,
                            uint32_t *sources, int count)
{
    const size_t strip_words = from->strip_words;
    const unsigned x = (unsigned)area.left, u = x + (unsigned)to_u;
    const uint32_t columns = UINT32_MAX >> (DIO_STRIP - (area.right - area.left));
    wide source = (wide_iota() + (area.top + to_v)) * from->stride + ((int)u + from->offset);
    wide left = area.bottom - area.top - wide_iota();
    int y = area.top;
    do {
        wide_u bits = (wide_u)(left > 0) & columns & read_open(open, x, y) &
                      read_window(from->shown + y + to_v, strip_words, u);
        if (!branches || wide_nonzero((wide)bits)) {
            if (hides)
                close_window(open, x, y,
                             bits & read_window(from->opaque + y + to_v, strip_words, u));
            count = add_spots(bits, (int)x, y, spots, count, sources, source);
        }
        source += LANES * from->stride;
        left -= LANES;
    } while ((y += LANES) < area.bottom);
    return count;
}

/* The same for any width. */
WIDE_INLINE int cover_copy(const copy_source *from, int to_u, int to_v, dio_irect area,
                           open_map *open, bool hides, uint32_t *spots, uint32_t *sources,
                           int count)
{
    if (area.right - area.left <= DIO_STRIP)
        return cover_strip(from, to_u, to_v, area, open, hides, LANES < 8, spots, sources, count);
    for (int x = area.left; x < area.right; x += DIO_STRIP)
        count =
            cover_strip(from, to_u, to_v,
                        (dio_irect){x, area.top, DIO_MIN(x + DIO_STRIP, area.right), area.bottom},
                        open, hides, true, spots, sources, count);
    return count;
}

#endif
