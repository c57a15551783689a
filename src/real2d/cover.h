/* The tile kernel's first step: which pixels a draw's triangles cover, and with what u and v. */
#ifndef DIO_REAL2D_COVER_H
#define DIO_REAL2D_COVER_H

#include "real2d/locate.h"

enum { MANY_BLOCKS = 12 }; /* a triangle that reaches fewer has too few inside it to pay */

/* What a draw covers of a tile. */
typedef struct coverage {
    r2d_sheet *uv;
    uint64_t edged;  /* blocks of uv that may have changed */
    uint64_t inside; /* blocks that lie inside one triangle, and went straight to `where` */
    located where;
} coverage;

/* The blocks, of the tile at (x, y), that a triangle's bounds reach. */
WIDE_INLINE uint64_t blocks_in_bounds(const r2d_triangle *triangle, int x, int y)
{
    unsigned left = (unsigned)DIO_MAX(triangle->left - x, 0) / R2D_BLOCK;
    unsigned top = (unsigned)DIO_MAX(triangle->top - y, 0) / R2D_BLOCK;
    unsigned right = (unsigned)DIO_MIN(triangle->right - x, R2D_TILE - 1) / R2D_BLOCK;
    unsigned bottom = (unsigned)DIO_MIN(triangle->bottom - y, R2D_TILE - 1) / R2D_BLOCK;
    uint64_t columns = ((2U << right) - (1U << left)) * UINT64_C(0x0101010101010101);
    return columns & ALL_BLOCKS << 8 * top & ALL_BLOCKS >> (56 - 8 * bottom);
}

/* How much a plane grows from the first of a row-by-row grid of points to each lane's point. */
WIDE_INLINE wide_u lane_offsets(r2d_plane plane, unsigned columns, unsigned spacing)
{
    wide_u lane = (wide_u)wide_iota();
    return lane % columns * spacing * plane.x + lane / columns * spacing * plane.y;
}

/* Covers the wanted blocks of the tile at (x, y). Returns those that it tested. */
WIDE_INLINE uint64_t cover_triangle(const sampler *from, const r2d_triangle *triangle, int x, int y,
                                    uint64_t wanted, coverage *out)
{
    /* Every plane at the first pixel of every block, and the blocks that an edge rules out. */
    _Alignas(64) uint32_t starts[R2D_PLANES][R2D_TILE_BLOCKS];
    wide_u across[R2D_PLANES];
    uint32_t best_corner[R2D_EDGES];
    r2d_plane planes[R2D_PLANES];
#pragma GCC unroll 5
    for (int p = 0; p < R2D_PLANES; p++) {
        planes[p] = triangle->planes[p];
        across[p] = lane_offsets(planes[p], TILE_SIDE_BLOCKS, R2D_BLOCK) +
                    (uint32_t)r2d_plane_at(planes[p], x, y);
        if (p < R2D_EDGES) best_corner[p] = (uint32_t)most_in_block(planes[p]);
    }
    uint64_t outside = 0;
#pragma GCC unroll 8
    for (unsigned block = 0; block < R2D_TILE_BLOCKS; block += LANES) {
        wide_u signs = {0};
#pragma GCC unroll 5
        for (int p = 0; p < R2D_PLANES; p++) {
            wide_u start = across[p] + block % TILE_SIDE_BLOCKS * R2D_BLOCK * planes[p].x +
                           block / TILE_SIDE_BLOCKS * R2D_BLOCK * planes[p].y;
            wide_store(starts[p] + block, (wide)start);
            if (p < R2D_EDGES) signs |= start + best_corner[p];
        }
        outside |= (uint64_t)wide_bits((wide)signs) << block;
    }
    wanted &= ~outside;

    wide_u within[R2D_PLANES][R2D_BLOCK_PIXELS / LANES];
#pragma GCC unroll 5
    for (int p = 0; p < R2D_PLANES; p++) EACH_VECTOR(at)
    within[p][at / LANES] = lane_offsets(planes[p], R2D_BLOCK, 1) + at % R2D_BLOCK * planes[p].x +
                            at / R2D_BLOCK * planes[p].y;
    uint64_t inside = 0;
    if (__builtin_popcountll(wanted) >= MANY_BLOCKS && is_moderate(planes[R2D_U]) &&
        is_moderate(planes[R2D_V])) {
        for (unsigned block = 0; block < R2D_TILE_BLOCKS; block += LANES) {
            wide_u signs = {0};
            for (int p = 0; p < R2D_EDGES; p++)
                signs |= (wide_u)wide_load(starts[p] + block) + least_in_block(planes[p]);
            inside |= (uint64_t)wide_bits((wide)~signs) << block;
        }
        inside = survey_inside(from, planes + R2D_U, starts[R2D_U], starts[R2D_V], inside & wanted,
                               &out->where);
        locate_inside(from, planes + R2D_U, starts[R2D_U], starts[R2D_V], within + R2D_U, inside,
                      &out->where);
        out->inside |= inside;
    }
    r2d_sheet *uv = out->uv;
    out->edged |= wanted & ~inside;
    for (uint64_t left = wanted & ~inside; left;) {
        int block = take_lowest(&left);
        uint32_t *u = uv->blocks[block].first, *v = uv->blocks[block].second;
        EACH_VECTOR(at)
        {
            wide_u value[R2D_PLANES];
#pragma GCC unroll 5
            for (int p = 0; p < R2D_PLANES; p++)
                value[p] = within[p][at / LANES] + starts[p][block];
            wide beyond = (wide)(value[0] | value[1] | value[2]);
            wide_store(u + at, wide_select_sign(beyond, wide_load(u + at), (wide)value[R2D_U]));
            wide_store(v + at, wide_select_sign(beyond, wide_load(v + at), (wide)value[R2D_V]));
        }
    }
    return wanted;
}

static void cover_draw(const r2d_plan *plan, const r2d_draw *draw, const sampler *from, int column,
                       int row, uint64_t wanted, coverage *out, uint64_t *pixels_tested)
{
    int x = column * R2D_TILE, y = row * R2D_TILE;
    uint64_t tested = 0;
    for (uint32_t done = 0; done < draw->triangle_count; done += R2D_GROUP) {
        uint32_t group = draw->first_group + done / R2D_GROUP;
        const uint64_t *bins = r2d_bins_of(plan, group);
        for (uint64_t here = bins[column] & bins[plan->tile_columns + row]; here;) {
            const r2d_triangle *triangle =
                &plan->triangles[(size_t)group * R2D_GROUP + take_lowest(&here)];
            uint64_t blocks = blocks_in_bounds(triangle, x, y) & wanted;
            if (!blocks) continue;
            blocks = cover_triangle(from, triangle, x, y, blocks, out);
            tested += (uint64_t)__builtin_popcountll(blocks);
        }
    }
    *pixels_tested += tested * R2D_BLOCK_PIXELS;
    uint64_t rest = out->edged & ~out->inside;
    survey_blocks(from, out->uv, rest, &out->where);
    locate_blocks(from, out->uv, rest & ~out->where.flat, &out->where);
    for (uint64_t left = out->edged; left;) {
        r2d_block *block = &out->uv->blocks[take_lowest(&left)];
        EACH_VECTOR(at) wide_store(block->first + at, wide_splat(UNCOVERED));
    }
}

#endif
