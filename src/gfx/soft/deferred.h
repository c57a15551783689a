/* Opaque primitives that have passed the depth test and wait for their colour. A pixel belongs to
 * the last one that passed there, so taking them from the last back shades each pixel once. */
#ifndef DIO_GFX_SOFT_DEFERRED_H
#define DIO_GFX_SOFT_DEFERRED_H

#include "gfx/soft/piece.h"

#include <string.h>

enum { MAX_DEFERRED = 2048, MAX_DEFERRED_SPOTS = 12 * TILE_SPOTS };

typedef struct deferred_run {
    int entry; /* in the bin */
    int first, count;
} deferred_run;

typedef struct deferred {
    deferred_run runs[MAX_DEFERRED];
    uint32_t spots[MAX_DEFERRED_SPOTS];
    uint8_t taken[PLANE_PIXELS / 8 + sizeof(uint32_t)]; /* a bit for each pixel */
    int run_count, spot_count;
} deferred;

static inline bool deferred_is_full(const deferred *d)
{
    return d->run_count == MAX_DEFERRED || d->spot_count > MAX_DEFERRED_SPOTS - TILE_SPOTS;
}

static inline void defer(deferred *d, int entry, const uint32_t *spots, int count)
{
    if (d->run_count == 0) memset(d->taken, 0, sizeof d->taken);
    for (int i = 0; i < count; i += LANES)
        wide_store(d->spots + d->spot_count + i, wide_load(spots + i));
    d->runs[d->run_count++] = (deferred_run){entry, d->spot_count, count};
    d->spot_count += count;
}

/* Cuts each run down to the pixels that no later one has. */
static inline void settle_deferred(deferred *d)
{
    for (int i = d->run_count - 1; i >= 0; i--) {
        deferred_run *run = &d->runs[i];
        uint32_t *spots = d->spots + run->first;
        int kept = 0;
        for (int left = run->count, next = 0; next < left; next++) {
            uint32_t spot = spots[next], shift = spot % 8, taken;
            uint8_t *at = d->taken + spot_offset(spot) / 8;
            memcpy(&taken, at, sizeof taken);
            spots[kept] = spot &= ~(taken >> shift << 16);
            kept += spot_bits(spot) != 0;
            taken |= spot_bits(spot) << shift;
            memcpy(at, &taken, sizeof taken);
        }
        run->count = kept;
    }
}

#endif
