/* The tile kernel's first step: which pixels a draw's triangles cover, and with what u and v.
 *
 * A triangle's edges are planes that are negative outside it. They are first evaluated for all 64
 * blocks of the tile at once, each at its most favourable corner, which leaves the blocks that the
 * triangle touches. A large triangle then finds, in the same way, the blocks that lie wholly inside
 * it; those need no test of their pixels. Small triangles go on one list, and a single loop tests
 * the 16 pixels of each of their blocks, since a loop for each triangle would end unpredictably.
 * A pixel that passes takes the triangle's u and v. */
#ifndef DIO_REAL2D_COVER_H
#define DIO_REAL2D_COVER_H

#include "real2d/locate.h"

enum {
    MANY_BLOCKS = 12, /* one that reaches fewer has too few inside it to pay for finding them */
    MOST_EDGES = 4,
};

_Static_assert(DIO_REAL2D_MAX_WIDTH *DIO_REAL2D_MAX_WIDTH / DIO_REAL2D_MIN_WIDTH <= 1 << 15,
               "a pixel's y fits in a signed half");

/* What a draw covers of a tile. */
typedef struct coverage {
    r2d_sheet *uv;
    uint64_t edged;  /* blocks of uv in which a pixel is covered */
    uint64_t inside; /* blocks that lie inside one shape, and went straight to `where` */
    located where;
} coverage;

/* A triangle or a parallelogram: u, v, then the edges. */
typedef struct shape {
    r2d_plane planes[2 + MOST_EDGES];
} shape;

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

/* Gives u and v to the pixels of a vector that no edge rules out. Returns whether there are any. */
WIDE_INLINE bool claim(r2d_block *block, int at, const wide_u *values, int count)
{
    wide_u beyond = {0};
#pragma GCC unroll 4
    for (int p = 2; p < count; p++) beyond |= values[p];
    uint32_t *u = block->first + at, *v = block->second + at;
    wide_store(u, wide_select_sign((wide)beyond, wide_load(u), (wide)values[0]));
    wide_store(v, wide_select_sign((wide)beyond, wide_load(v), (wide)values[1]));
    return wide_bits((wide)beyond) != WIDE_ALL;
}

/* A pixel's x in the low half, and its y in the high one. */
WIDE_INLINE wide lane_places(int columns, int spacing, int x, int y)
{
    wide_u lane = (wide_u)wide_iota();
    return (wide)(lane % columns * spacing + (lane / columns * spacing << 16)) + (x | y << 16);
}

WIDE_INLINE int32_t block_place(size_t block)
{
    return (int32_t)(block * 0x2001 & 0x70007) * R2D_BLOCK;
}

WIDE_INLINE wide_u rise_to(wide places, uint32_t slopes)
{
    return (wide_u)wide_dot_halves(places, wide_splat((int32_t)slopes));
}

/* Of some blocks of the tile at (x, y), those that no edge of a short triangle rules out. */
WIDE_INLINE uint64_t blocks_touched(const r2d_triangle *triangle, int x, int y, uint64_t blocks)
{
    const wide first = lane_places(TILE_SIDE_BLOCKS, R2D_BLOCK, x, y);
#pragma GCC unroll 8
    for (size_t block = 0; block < R2D_TILE_BLOCKS; block += LANES) {
        if (LANES < 8 && !(blocks >> block & WIDE_ALL)) continue;
        wide_u signs = {0};
#pragma GCC unroll 3
        for (int p = 0; p < R2D_EDGES; p++)
            signs |=
                rise_to(first + block_place(block), triangle->low_slopes[p]) + triangle->reach[p];
        blocks &= ~((uint64_t)wide_bits((wide)signs) << block);
    }
    return blocks;
}

/* Short triangles, and the blocks in which each is to be tested. */
typedef struct shortlist {
    const r2d_triangle *triangles[R2D_GROUP + 1];
    uint64_t blocks[R2D_GROUP + 1]; /* none is empty, but for one after the last */
} shortlist;

__attribute__((noinline)) static void cover_listed(const shortlist *list, int x, int y,
                                                   coverage *out)
{
    const wide first = lane_places(R2D_BLOCK, 1, x, y);
    r2d_block *blocks = out->uv->blocks;
    uint64_t edged = 0, left = list->blocks[0];
    for (size_t number = 0; left;) {
        const r2d_triangle *triangle = list->triangles[number];
        uint64_t next = list->blocks[number + 1];
        size_t block = take_lowest(&left);
        __asm__("" : "+r"(next)); /* or the compiler would branch */
        number += !left;
        left = left ? left : next;
        bool any = false;
        EACH_VECTOR(at)
        {
            wide places = first + block_place(block) + (at % R2D_BLOCK | at / R2D_BLOCK << 16);
            wide_u values[R2D_PLANES];
#pragma GCC unroll 5
            for (int p = 0; p < R2D_PLANES; p++) {
                int plane = (p + R2D_U) % R2D_PLANES;
                values[p] =
                    rise_to(places, triangle->low_slopes[plane]) + triangle->planes[plane].base;
                if (p < 2) values[p] += rise_to(places, triangle->high_slopes[p]) << 16;
            }
            any |= claim(&blocks[block], at, values, R2D_PLANES);
        }
        edged |= (uint64_t)any << block;
    }
    out->edged |= edged;
}

/* The blocks in which any edge, raised by `reach` in a block, is negative. */
WIDE_INLINE uint64_t blocks_beyond(const r2d_plane *planes, uint32_t starts[][R2D_TILE_BLOCKS],
                                   int count, int32_t (*reach)(r2d_plane))
{
    uint64_t beyond = 0;
#pragma GCC unroll 8
    for (unsigned block = 0; block < R2D_TILE_BLOCKS; block += LANES) {
        wide_u signs = {0};
#pragma GCC unroll 4
        for (int p = 2; p < count; p++)
            signs |= (wide_u)wide_load(starts[p] + block) + (uint32_t)reach(planes[p]);
        beyond |= (uint64_t)wide_bits((wide)signs) << block;
    }
    return beyond;
}

/* Covers the wanted blocks of the tile at (x, y) with a shape of `count` planes. Returns those that
 * it tested. */
WIDE_INLINE uint64_t cover_shape(const sampler *from, shape outline, int count, int x, int y,
                                 uint64_t wanted, coverage *out)
{
    const r2d_plane *planes = outline.planes;
    /* Every plane at the first pixel of every block, and how it grows from there. */
    _Alignas(64) uint32_t starts[2 + MOST_EDGES][R2D_TILE_BLOCKS];
    wide_u within[2 + MOST_EDGES][R2D_BLOCK_PIXELS / LANES];
#pragma GCC unroll 6
    for (int p = 0; p < count; p++) {
        wide_u first = lane_offsets(planes[p], TILE_SIDE_BLOCKS, R2D_BLOCK) +
                       (uint32_t)r2d_plane_at(planes[p], x, y);
#pragma GCC unroll 8
        for (unsigned block = 0; block < R2D_TILE_BLOCKS; block += LANES)
            wide_store(starts[p] + block,
                       (wide)(first + (block % TILE_SIDE_BLOCKS * R2D_BLOCK * planes[p].x +
                                       block / TILE_SIDE_BLOCKS * R2D_BLOCK * planes[p].y)));
        EACH_VECTOR(at)
        within[p][at / LANES] = lane_offsets(planes[p], R2D_BLOCK, 1) +
                                (at % R2D_BLOCK * planes[p].x + at / R2D_BLOCK * planes[p].y);
    }
    wanted &= ~blocks_beyond(planes, starts, count, r2d_most_in_block);

    uint64_t left = wanted, edged = 0;
    if ((count > R2D_PLANES || __builtin_popcountll(wanted) >= MANY_BLOCKS) &&
        is_moderate(planes[0]) && is_moderate(planes[1])) {
        uint64_t inside = wanted & ~blocks_beyond(planes, starts, count, r2d_least_in_block);
        left &= ~survey_planes(from, planes, starts[0], starts[1], wanted, &inside, &out->where);
        locate_inside(from, planes, starts[0], starts[1], within, inside, &out->where);
        out->inside |= inside;
        left &= ~inside;
    }
    while (left) {
        size_t block = take_lowest(&left);
        bool any = false;
        EACH_VECTOR(at)
        {
            wide_u values[2 + MOST_EDGES];
#pragma GCC unroll 6
            for (int p = 0; p < count; p++) values[p] = within[p][at / LANES] + starts[p][block];
            any |= claim(&out->uv->blocks[block], at, values, count);
        }
        edged |= (uint64_t)any << block;
    }
    out->edged |= edged;
    return wanted;
}

/* These two return how many blocks they tested. */
WIDE_INLINE int cover_pair(const r2d_triangle pair[2], const sampler *from, int x, int y,
                           uint64_t wanted, coverage *out)
{
    const r2d_plane *first = pair[0].planes, *second = pair[1].planes;
    shape whole = {{first[R2D_U], first[R2D_V], first[1], first[2], second[1], second[2]}};
    return __builtin_popcountll(cover_shape(from, whole, 2 + MOST_EDGES, x, y, wanted, out));
}

WIDE_INLINE int cover_mesh(const r2d_plan *plan, const r2d_draw *draw, const sampler *from,
                           int column, int row, uint64_t wanted, coverage *out)
{
    int x = column * R2D_TILE, y = row * R2D_TILE, tested = 0;
    const int many = from->small ? R2D_TILE_BLOCKS + 1 : MANY_BLOCKS;
    for (uint32_t done = 0; done < draw->triangle_count; done += R2D_GROUP) {
        uint32_t group = draw->first_group + done / R2D_GROUP;
        const uint64_t *bins = r2d_bins_of(plan, group);
        const r2d_triangle *triangles = &plan->triangles[(size_t)group * R2D_GROUP];
        uint64_t here = bins[column] & bins[plan->tile_columns + row];
        /* A fine mesh's plan has left the cache by now. */
        for (uint64_t ahead = from->small ? 0 : here; ahead;) {
            const r2d_triangle *triangle = &triangles[take_lowest(&ahead)];
            __builtin_prefetch(triangle);
            __builtin_prefetch(&triangle->left);
            __builtin_prefetch(&triangle->is_short);
        }
        shortlist list;
        size_t listed = 0;
        while (here) {
            const r2d_triangle *triangle = &triangles[take_lowest(&here)];
            const r2d_plane *own = triangle->planes;
            uint64_t blocks = blocks_in_bounds(triangle, x, y) & wanted;
            if (triangle->is_short) blocks = blocks_touched(triangle, x, y, blocks);
            if (triangle->is_short && __builtin_popcountll(blocks) < many) {
                list.triangles[listed] = triangle, list.blocks[listed] = blocks;
                listed += blocks != 0;
            } else {
                blocks =
                    cover_shape(from, (shape){{own[R2D_U], own[R2D_V], own[0], own[1], own[2]}},
                                R2D_PLANES, x, y, blocks, out);
            }
            tested += __builtin_popcountll(blocks);
        }
        list.blocks[listed] = 0;
        cover_listed(&list, x, y, out);
    }
    return tested;
}

static void cover_draw(const r2d_plan *plan, const r2d_draw *draw, const sampler *from, int column,
                       int row, uint64_t wanted, coverage *out, uint64_t *pixels_tested)
{
    const r2d_triangle *first = &plan->triangles[(size_t)draw->first_group * R2D_GROUP];
    int tested = draw->paired
                     ? cover_pair(first, from, column * R2D_TILE, row * R2D_TILE, wanted, out)
                     : cover_mesh(plan, draw, from, column, row, wanted, out);
    *pixels_tested += (uint64_t)tested * R2D_BLOCK_PIXELS;
    locate_blocks(from, out->uv, out->edged & ~out->inside, &out->where);
    /* Only triangles that overlap leave any of these. */
    for (uint64_t left = out->edged & out->inside; left;) {
        r2d_block *block = &out->uv->blocks[take_lowest(&left)];
        EACH_VECTOR(at) wide_store(block->first + at, wide_splat(UNCOVERED));
    }
}

#endif
