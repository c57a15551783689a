/* From u and v to the texels that a block samples, and to what kind they are (see terrain.h). It is
 * kept apart from the sampling, so that a tile's texels, which are seldom in the cache, can all be
 * asked for before the first is needed. */
#ifndef DIO_REAL2D_LOCATE_H
#define DIO_REAL2D_LOCATE_H

#include "base/array.h"
#include "real2d/terrain.h"
#include "real2d/window.h"

#include <stddef.h>

enum { TO_CELLS = 16 + R2D_CELL_SHIFT };

/* For one draw. A texel's number counts from the first of the blank rows. */
typedef struct sampler {
    const uint32_t *texels; /* linear, two words each; or NULL, and the atlas is decoded instead */
    const dio_color *atlas;
    const uint8_t *cells;
    int32_t stride, cell_stride;
    int32_t first;                    /* the number of the atlas's first texel */
    int32_t left, top, right, bottom; /* 16.16 */
    bool small;                       /* see r2d_is_small */
} sampler;

WIDE_INLINE sampler sampler_of(const dio_real2d *model, const int rect[4])
{
    return (sampler){(const uint32_t *)model->texels,
                     r2d_atlas_in_use(model),
                     model->cells,
                     model->atlas_width,
                     r2d_cells_in(model->atlas_width),
                     R2D_BLANK_ROWS * model->atlas_width,
                     rect[0] << 16,
                     rect[1] << 16,
                     (rect[2] - 1) << 16,
                     (rect[3] - 1) << 16,
                     r2d_is_small(model)};
}

/* Where a draw samples in a tile. */
typedef struct located {
    /* For each pixel, its texel's number or its place in the window, and then the two fractions in
     * 15 bits each. Not filled in for flat blocks. */
    r2d_sheet *sheet;
    uint64_t flat, smooth, windowed;
    ptrdiff_t ahead; /* texels from a window to the same one in the next tile, roughly */
    /* For each block, one of its texels: the first of its window, if it has one. */
    _Alignas(64) uint32_t texel[R2D_TILE_BLOCKS];
} located;

WIDE_INLINE wide fractions_of(wide u, wide v)
{
    return (wide)((wide_u16)((wide_u)v << 16 | ((wide_u)u & 0xffff)) >> 1);
}

/* Whether u or v changes so little that its range in a block does not overflow. */
WIDE_INLINE bool is_moderate(r2d_plane plane)
{
    return ((plane.x + (1U << 24)) | (plane.y + (1U << 24))) < 1U << 25;
}

WIDE_INLINE wide clamp_lanes(wide value, int32_t low, int32_t high)
{
    return wide_min(wide_max(value, wide_splat(low)), wide_splat(high));
}

/* Classifies the blocks that one pair of planes spans, a vector of blocks at a time. us and vs are
 * at each block's first pixel. Takes those of `*inside` that need no clamping, and leaves only them
 * there. Returns the blocks that are transparent. */
WIDE_INLINE uint64_t survey_planes(const sampler *from, const r2d_plane planes[2],
                                   const uint32_t *us, const uint32_t *vs, uint64_t blocks,
                                   uint64_t *inside, located *out)
{
    const sampler in = *from;
    const int32_t least_u = r2d_least_in_block(planes[0]), most_u = r2d_most_in_block(planes[0]);
    const int32_t least_v = r2d_least_in_block(planes[1]), most_v = r2d_most_in_block(planes[1]);
    uint64_t clamped = 0, flat = 0, smooth = 0;
#pragma GCC unroll 4
    for (int at = 0; at < R2D_TILE_BLOCKS; at += LANES) {
        if (!(blocks >> at & WIDE_ALL)) continue;
        wide_u u = (wide_u)wide_load(us + at), v = (wide_u)wide_load(vs + at);
        wide first_u = (wide)(u + least_u), last_u = (wide)(u + most_u);
        wide first_v = (wide)(v + least_v), last_v = (wide)(v + most_v);
        wide left = clamp_lanes(first_u, in.left, in.right);
        wide top = clamp_lanes(first_v, in.top, in.bottom);
        wide right = clamp_lanes(last_u, in.left, in.right);
        wide bottom = clamp_lanes(last_v, in.top, in.bottom);
        wide x = left >> TO_CELLS, y = top >> TO_CELLS;
        wide span = wide_max((right >> TO_CELLS) - x, (bottom >> TO_CELLS) - y);
        wide number = y * in.cell_stride + x;
        wide cell = wide_gather((const uint32_t *)in.cells, number >> 2) >> (number & 3) * 8;
        clamped |= (uint64_t)wide_nonzero((left ^ first_u) | (right ^ last_u) | (top ^ first_v) |
                                          (bottom ^ last_v))
                   << at;
        flat |= (uint64_t)wide_bits(span - (cell & 15)) << at;
        smooth |= (uint64_t)wide_bits(span - (cell >> 4 & 15)) << at;
        wide texel = (top >> 16) * in.stride + (left >> 16) + in.first;
        wide chosen = wide_mask((uint32_t)((*inside & ~clamped) >> at));
        wide_store(out->texel + at, wide_select_sign(chosen, texel, wide_load(out->texel + at)));
    }
    uint64_t taken = *inside &= ~clamped;
    out->flat = (out->flat & ~taken) | (flat & taken);
    out->smooth = (out->smooth & ~taken) | (smooth & taken);
    return flat & ~smooth;
}

/* Fills in those blocks. `within` is how u and v grow from a block's first pixel. */
WIDE_INLINE void locate_inside(const sampler *from, const r2d_plane planes[2], const uint32_t *us,
                               const uint32_t *vs, wide_u within[2][R2D_BLOCK_PIXELS / LANES],
                               uint64_t blocks, located *out)
{
    const sampler in = *from;
    const int32_t least_u = r2d_least_in_block(planes[0]), least_v = r2d_least_in_block(planes[1]);
    bool fits =
        fits_window(r2d_most_in_block(planes[0]) - least_u, r2d_most_in_block(planes[1]) - least_v);
    out->windowed = fits ? out->windowed | blocks : out->windowed & ~blocks;
    r2d_block *sheet = out->sheet->blocks;
    blocks &= ~out->flat;
#if HAS_WINDOWS
    if (fits) {
        enum { TO_TILES = 16 - R2D_TILE_SHIFT };
        out->ahead = (((int32_t)planes[1].x + (1 << (TO_TILES - 1))) >> TO_TILES) * in.stride +
                     ((int32_t)planes[0].x >> TO_TILES);
        /* Counted from the window's corner, so only the fractions of us and vs are left. */
        _Alignas(64) uint32_t lead[2][R2D_TILE_BLOCKS];
        for (int at = 0; at < R2D_TILE_BLOCKS; at += LANES) {
            wide_store(lead[0] + at, (wide)((wide_u)wide_load(us + at) + least_u) & 0xffff);
            wide_store(lead[1] + at, (wide)((wide_u)wide_load(vs + at) + least_v) & 0xffff);
        }
        const wide across = (wide)within[0][0] - least_u, down = (wide)within[1][0] - least_v;
        while (blocks) {
            size_t block = take_lowest(&blocks);
            wide u = across + (int32_t)lead[0][block], v = down + (int32_t)lead[1][block];
            wide_store(sheet[block].first, window_places(u, v));
            wide_store(sheet[block].second, fractions_of(u, v));
        }
    }
#endif
    while (blocks) {
        size_t block = take_lowest(&blocks);
        EACH_VECTOR(at)
        {
            wide u = (wide)(within[0][at / LANES] + us[block]);
            wide v = (wide)(within[1][at / LANES] + vs[block]);
            wide_store(sheet[block].first + at, (v >> 16) * in.stride + (u >> 16) + in.first);
            wide_store(sheet[block].second + at, fractions_of(u, v));
        }
    }
}

/* The least of each half, over all lanes, in every lane. */
WIDE_INLINE wide least_halves(wide halves)
{
#pragma GCC unroll 4
    for (int step = 1; step < LANES; step *= 2)
        halves = wide_min_halves(halves, wide_permute(halves, wide_iota() ^ step));
    return halves;
}

/* Whether no half reaches `side`. */
WIDE_INLINE bool halves_below(wide halves, int side)
{
    return !wide_nonzero((wide)((wide_u)halves + (0x8000U - side) * 0x10001U) & ~0x7fff7fff);
}

/* Classifies and fills in any blocks from their u and v, and leaves them uncovered again.
 * Uncovered pixels get texel 0, which is blank. */
__attribute__((noinline)) static void locate_blocks(const sampler *from, r2d_sheet *uv,
                                                    uint64_t blocks, located *out)
{
    enum { VECTORS = R2D_BLOCK_PIXELS / LANES, NOWHERE = 0x7fff7fff };
    const sampler in = *from;
    r2d_block *sheet = out->sheet->blocks;
    uint64_t flat = 0, smooth = 0, partial = 0;
    while (blocks) {
        size_t block = take_lowest(&blocks);
        wide cells[VECTORS], gaps[VECTORS], corner = wide_splat(NOWHERE), any_gap = {0}, span = {0};
        EACH_VECTOR(at)
        {
            wide raw = wide_load(uv->blocks[block].first + at), gap = raw == UNCOVERED;
            wide u = clamp_lanes(raw, in.left, in.right);
            wide v = clamp_lanes(wide_load(uv->blocks[block].second + at), in.top, in.bottom);
            wide place = (wide)((wide_u)u >> 16) | (v & ~0xffff);
            wide texel = wide_dot_halves(place, wide_splat(1 | in.stride << 16)) + in.first;
            wide_store(uv->blocks[block].first + at, wide_splat(UNCOVERED));
            wide_store(sheet[block].first + at, texel & ~gap);
            wide_store(sheet[block].second + at, fractions_of(u, v));
            cells[at / LANES] = (wide)((wide_u16)place >> R2D_CELL_SHIFT);
            corner = wide_min_halves(corner, cells[at / LANES] | (gap & NOWHERE));
            any_gap |= gaps[at / LANES] = gap;
        }
        if (in.small) continue; /* few of its blocks are flat or smooth */
        corner = least_halves(corner);
        /* The sides are tested at once. */
        EACH_VECTOR(at)
        span =
            wide_max_halves(span, subtract_halves(cells[at / LANES], corner) & ~gaps[at / LANES]);
        int x = corner[0] & 0xffff, y = corner[0] >> 16;
        int sides = in.cells[y * in.cell_stride + x];
        out->texel[block] = (uint32_t)((y * in.stride + x) * R2D_CELL + in.first);
        flat |= (uint64_t)halves_below(span, sides & 15) << block;
        smooth |= (uint64_t)halves_below(span, sides >> 4) << block;
        partial |= (uint64_t)(wide_bits(any_gap) != 0) << block;
    }
    out->flat |= flat & ~(smooth & partial);
    out->smooth |= smooth & ~partial;
}

#endif
