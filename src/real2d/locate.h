/* From u and v to the texels that a block samples, and to what kind they are (see terrain.h). It is
 * kept apart from the sampling, so that a tile's texels, which are seldom in the cache, can all be
 * asked for before the first is needed. */
#ifndef DIO_REAL2D_LOCATE_H
#define DIO_REAL2D_LOCATE_H

#include "base/array.h"
#include "real2d/terrain.h"
#include "real2d/window.h"

enum { TO_CELLS = 16 + R2D_CELL_SHIFT };

/* For one draw. A texel's number counts from the first of the blank rows. */
typedef struct sampler {
    const uint32_t *texels; /* linear, two words each */
    const dio_color *atlas;
    const uint8_t *cells;
    int32_t stride, cell_stride;
    int32_t first;                    /* the number of the atlas's first texel */
    int32_t left, top, right, bottom; /* 16.16 */
} sampler;

WIDE_INLINE sampler sampler_of(const dio_real2d *model, const int rect[4])
{
    return (sampler){(const uint32_t *)model->texels,
                     model->replacement ? model->replacement : model->atlas,
                     model->cells,
                     model->atlas_width,
                     r2d_cells_in(model->atlas_width),
                     R2D_BLANK_ROWS * model->atlas_width,
                     rect[0] << 16,
                     rect[1] << 16,
                     (rect[2] - 1) << 16,
                     (rect[3] - 1) << 16};
}

/* Where a draw samples in a tile. */
typedef struct located {
    /* For each pixel, its texel's number or its place in the window, and then the two fractions in
     * 15 bits each. Not filled in for flat blocks. */
    r2d_sheet *sheet;
    uint64_t flat, smooth, windowed;
    /* For each block, one of its texels: the first of its window, if it has one. */
    _Alignas(64) uint32_t texel[R2D_TILE_BLOCKS];
} located;

WIDE_INLINE wide fractions_of(wide u, wide v)
{
    return (wide)((wide_u16)((wide_u)v << 16 | ((wide_u)u & 0xffff)) >> 1);
}

/* How far a plane falls below, and rises above, its value at a block's first pixel. */
WIDE_INLINE int32_t least_in_block(r2d_plane plane)
{
    return (int32_t)((R2D_BLOCK - 1) *
                     ((uint32_t)DIO_MIN((int32_t)plane.x, 0) + DIO_MIN((int32_t)plane.y, 0)));
}

WIDE_INLINE int32_t most_in_block(r2d_plane plane)
{
    return (int32_t)((R2D_BLOCK - 1) *
                     ((uint32_t)DIO_MAX((int32_t)plane.x, 0) + DIO_MAX((int32_t)plane.y, 0)));
}

/* Whether u or v changes so little that its range in a block does not overflow. */
WIDE_INLINE bool is_moderate(r2d_plane plane)
{
    return ((plane.x + (1U << 24)) | (plane.y + (1U << 24))) < 1U << 25;
}

/* Classifies blocks that lie inside one triangle, a vector of blocks at a time. us and vs are at
 * each block's first pixel. Returns those that need no clamping, and leaves the others. */
WIDE_INLINE uint64_t survey_inside(const sampler *in, const r2d_plane planes[2], const uint32_t *us,
                                   const uint32_t *vs, uint64_t blocks, located *out)
{
    uint64_t taken = 0, flat = 0, smooth = 0;
    for (int at = 0; at < R2D_TILE_BLOCKS; at += LANES) {
        uint32_t wanted = blocks >> at & WIDE_ALL;
        if (!wanted) continue;
        wide_u u = (wide_u)wide_load(us + at), v = (wide_u)wide_load(vs + at);
        wide left = (wide)(u + least_in_block(*planes)), right = (wide)(u + most_in_block(*planes));
        wide top = (wide)(v + least_in_block(planes[1]));
        wide bottom = (wide)(v + most_in_block(planes[1]));
        wide chosen = wide_mask(wanted) & (left >= in->left) & (left <= right) &
                      (right <= in->right) & (top >= in->top) & (top <= bottom) &
                      (bottom <= in->bottom);
        left &= chosen, right &= chosen, top &= chosen, bottom &= chosen;
        wide x = (left + right) >> (TO_CELLS + 1), y = (top + bottom) >> (TO_CELLS + 1);
        wide stray = wide_max(wide_max(x - (left >> TO_CELLS), (right >> TO_CELLS) - x),
                              wide_max(y - (top >> TO_CELLS), (bottom >> TO_CELLS) - y));
        wide number = y * in->cell_stride + x;
        wide cell = wide_gather((const uint32_t *)in->cells, number >> 2) >> (number & 3) * 8;
        taken |= (uint64_t)wide_bits(chosen) << at;
        flat |= (uint64_t)wide_bits(stray - (cell & 15)) << at;
        smooth |= (uint64_t)wide_bits(stray - (cell >> 4 & 15)) << at;
        wide texel = (top >> 16) * in->stride + (left >> 16) + in->first;
        wide_store(out->texel + at, wide_select(chosen, texel, wide_load(out->texel + at)));
    }
    out->flat = (out->flat & ~taken) | (flat & taken);
    out->smooth = (out->smooth & ~taken) | (smooth & taken);
    return taken;
}

/* Fills in those blocks. `within` is how u and v grow from a block's first pixel. */
WIDE_INLINE void locate_inside(const sampler *from, const r2d_plane planes[2], const uint32_t *us,
                               const uint32_t *vs, wide_u within[2][R2D_BLOCK_PIXELS / LANES],
                               uint64_t blocks, located *out)
{
    const sampler in = *from;
    const int32_t least_u = least_in_block(planes[0]), least_v = least_in_block(planes[1]);
    bool fits = fits_window(most_in_block(planes[0]) - least_u, most_in_block(planes[1]) - least_v);
    out->windowed = fits ? out->windowed | blocks : out->windowed & ~blocks;
    r2d_block *sheet = out->sheet->blocks;
    for (blocks &= ~out->flat; blocks;) {
        int block = take_lowest(&blocks);
        EACH_VECTOR(at)
        {
            wide u = (wide)(within[0][at / LANES] + us[block]);
            wide v = (wide)(within[1][at / LANES] + vs[block]);
            wide x = u >> 16, y = v >> 16;
            wide_store(sheet[block].second + at, fractions_of(u, v));
            wide_store(sheet[block].first + at,
                       fits ? y * WINDOW_WORDS + x -
                                  (int32_t)(((vs[block] + least_v) >> 16) * WINDOW_WORDS +
                                            ((us[block] + least_u) >> 16))
                            : y * in.stride + x + in.first);
        }
    }
}

/* Classifies any blocks from their u and v: it looks up one pixel's cell, and sees how far from
 * that the others stray. An uncovered pixel strays too far for any. */
static void survey_blocks(const sampler *from, const r2d_sheet *uv, uint64_t blocks, located *out)
{
    enum { MIDDLE = R2D_BLOCK + 1 };
    const sampler in = *from;
    uint64_t flat = 0, smooth = 0;
    while (blocks) {
        int number = take_lowest(&blocks);
        const r2d_block *block = &uv->blocks[number];
        int32_t u = DIO_MIN(DIO_MAX((int32_t)block->first[MIDDLE], in.left), in.right);
        int32_t v = DIO_MIN(DIO_MAX((int32_t)block->second[MIDDLE], in.top), in.bottom);
        out->texel[number] = (uint32_t)((v >> 16) * in.stride + (u >> 16) + in.first);
        u >>= TO_CELLS, v >>= TO_CELLS;
        int cell = in.cells[v * in.cell_stride + u];
        wide stray = wide_splat(0);
        EACH_VECTOR(at)
        {
            wide across = (wide_load(block->first + at) >> TO_CELLS) - u;
            wide down = (wide_load(block->second + at) >> TO_CELLS) - v;
            stray = wide_max(stray, wide_max(wide_max(across, down), -wide_min(across, down)));
        }
        flat |= (uint64_t)(wide_bits(stray - (cell & 15)) == WIDE_ALL) << number;
        smooth |= (uint64_t)(wide_bits(stray - (cell >> 4)) == WIDE_ALL) << number;
    }
    out->flat |= flat;
    out->smooth |= smooth;
}

/* Fills in those blocks. Uncovered pixels get texel 0, which is blank. */
static void locate_blocks(const sampler *from, const r2d_sheet *uv, uint64_t blocks, located *out)
{
    const sampler in = *from;
    r2d_block *sheet = out->sheet->blocks;
    while (blocks) {
        int block = take_lowest(&blocks);
        EACH_VECTOR(at)
        {
            wide raw = wide_load(uv->blocks[block].first + at);
            wide u = wide_min(wide_max(raw, wide_splat(in.left)), wide_splat(in.right));
            wide v = wide_load(uv->blocks[block].second + at);
            v = wide_min(wide_max(v, wide_splat(in.top)), wide_splat(in.bottom));
            wide texel = (v >> 16) * in.stride + (u >> 16) + in.first;
            wide_store(sheet[block].first + at, texel & (raw != UNCOVERED));
            wide_store(sheet[block].second + at, fractions_of(u, v));
        }
    }
}

#endif
