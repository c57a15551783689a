/* The rows of a shape whose outline slants, cut into short runs. Each stage of drawing them is then
 * a flat loop with no branch to guess, and short enough for the CPU to overlap its turns. */
#ifndef DIO_GFX_SOFT_RUNS_H
#define DIO_GFX_SOFT_RUNS_H

#include "gfx/soft/plane.h"
#include "gfx/soft/rows.h"

enum {
    VECTOR_RUNS = LANES / 16 + 1,
    RUN = LANES / VECTOR_RUNS,
    MOST_VECTORS = 128,
    MOST_RUNS = MOST_VECTORS * VECTOR_RUNS
};

/* A run is its x, its y shifted up by 16, and its length shifted up by 24. */
typedef struct run_list {
    uint32_t runs[MOST_RUNS + LANES];
    uint32_t offsets[MOST_RUNS + LANES], masks[MOST_RUNS + LANES]; /* for put_runs */
    int count;
    soft_canvas canvas;
} run_list;

/* Calls `draw` whenever the list is full. No pixel may be in two runs. */
WIDE_INLINE void add_runs(run_list *list, spans rows, int top, void (*draw)(run_list *list))
{
    wide runs = rows.left + ((wide_iota() + top) << 16), left = rows.right - rows.left;
    int count = list->count;
    for (uint32_t going; (going = wide_bits(left > 0)); runs += RUN, left -= RUN) {
        wide lengths = wide_max(wide_min(left, wide_splat(RUN)), (wide){0});
        count += wide_compress(list->runs + count, runs | lengths << 24, going);
        if (count <= MOST_RUNS - LANES) continue;
        list->count = count;
        draw(list);
        count = 0;
    }
    list->count = count;
}

/* Of LANES runs from `first` on. */
WIDE_INLINE wide run_columns(const run_list *list, int first)
{
    return wide_load(list->runs + first) & 0xffff;
}

WIDE_INLINE wide run_rows(const run_list *list, int first)
{
    return wide_load(list->runs + first) >> 16 & 0xff;
}

/* Readies a list that is not empty to be drawn, and returns the number of its vectors. */
WIDE_INLINE int close_runs(run_list *list)
{
    const int count = list->count;
    wide_store(list->runs + count, wide_splat((int32_t)list->runs[count - 1] & 0xffffff));
    for (int i = 0; i < count + VECTOR_RUNS - 1; i += LANES) {
        wide lengths = wide_load(list->runs + i) >> 24;
        wide_store(list->offsets + i,
                   run_rows(list, i) * list->canvas.stride + run_columns(list, i));
        wide_store(list->masks + i, LANES == 16 ? wide_bit(lengths) - 1 : lengths);
    }
    list->count = 0;
    return (count + VECTOR_RUNS - 1) / VECTOR_RUNS;
}

/* Gives each pixel of a vector of runs the value of its own run. */
WIDE_INLINE wide_f by_run(const float *values, int vector)
{
    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): it misses the vector stores
    const wide_f first = wide_splatf(values[vector * VECTOR_RUNS]);
#if LANES == 16
    return _mm512_mask_broadcastss_ps(first, 0xff00, _mm_load_ss(values + 2 * vector + 1));
#else
    return first;
#endif
}

/* Two planes over a list, with the terms of each run's row worked out once. */
typedef struct run_planes {
    float columns[MOST_RUNS], first[MOST_RUNS], second[MOST_RUNS];
    float left, first_per_x, second_per_x;
} run_planes;

WIDE_INLINE void plan_planes(run_planes *it, const run_list *list, int vectors,
                             const soft_axes *axes, soft_plane first, soft_plane second)
{
    for (int i = 0; i < vectors * VECTOR_RUNS; i += LANES) {
        wide_f y = wide_to_float(run_rows(list, i)) + axes->y;
        wide_store(it->columns + i, (wide)wide_to_float(run_columns(list, i)));
        wide_store(it->first + i, (wide)(y * first.per_y + first.at_corner));
        wide_store(it->second + i, (wide)(y * second.per_y + second.at_corner));
    }
    it->left = axes->x;
    it->first_per_x = first.per_x;
    it->second_per_x = second.per_x;
}

/* What plane_at gives for each, as x and y. */
WIDE_INLINE places planes_at(const run_planes *it, int vector)
{
    wide_f x = by_run(it->columns, vector) + wide_to_float(wide_iota() % RUN) + it->left;
    return (places){x * it->first_per_x + by_run(it->first, vector),
                    x * it->second_per_x + by_run(it->second, vector)};
}

WIDE_INLINE void put_runs(dio_blend blend, const run_list *list, uint32_t *pixels, int vector,
                          wide source)
{
    const uint32_t *offsets = list->offsets + vector * VECTOR_RUNS;
    const uint32_t *masks = list->masks + vector * VECTOR_RUNS;
#if LANES == 16
    uint32_t *first = pixels + offsets[0], *second = pixels + offsets[1];
    __m512i both = (__m512i)blended(blend, source, load_halves(first, second), wide_splat(-1));
    _mm256_mask_storeu_epi32(first, (__mmask8)masks[0], _mm512_castsi512_si256(both));
    _mm256_mask_storeu_epi32(second, (__mmask8)masks[1], _mm512_extracti64x4_epi64(both, 1));
#else
    const wide mask = wide_iota() < (int32_t)masks[0];
    put(blend, pixels + offsets[0], source & mask, mask);
#endif
}

#endif
