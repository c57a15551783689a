/* An atlas of version 6 is stored in bands of rows, each a PNG, with the drawings of one view close
 * together. A band is unpacked when a picture first needs it, so a character loads at once and
 * takes memory only for the views and sizes that are shown. Past a limit, the bands that have gone
 * unused for longest make room. Any thread may ask. */
#ifndef DIO_REAL2D_BANDS_H
#define DIO_REAL2D_BANDS_H

#include "real2d/model.h"

/* Of a band's entry in the archive, from its level and its number. */
#define R2D_BAND_PATH "atlas/%d/%03d.png"

enum { R2D_BAND_ROWS = 128 };

typedef struct r2d_band {
    int state; /* see bands.c; it starts as 0 */
    int holders;
    bool kept;         /* for good */
    bool surveyed;     /* its cells outlast its texels */
    uint64_t last_use; /* by the character's count of holds */
    void *png;
    size_t size;
} r2d_band;

static inline int r2d_bands_in(int atlas_height)
{
    return (atlas_height + R2D_BAND_ROWS - 1) / R2D_BAND_ROWS;
}

/* A bit for each band. */
typedef uint64_t r2d_band_set;
_Static_assert(R2D_MAX_ATLAS_SIDE / R2D_BAND_ROWS <= 64, "a set of bands fits in a word");

/* Those of the rows from top to before bottom, and of the rows that kernels read below them. */
static inline r2d_band_set r2d_bands_of(const dio_real2d *level, int top, int bottom)
{
    int last = (DIO_MIN(bottom + R2D_BLANK_ROWS, level->atlas_height) - 1) / R2D_BAND_ROWS;
    return UINT64_MAX << top / R2D_BAND_ROWS & UINT64_MAX >> (63 - last);
}

/* Shared by the levels of a character, before the first reserves its bands. NULL if memory ran out.
 */
struct r2d_band_store *dio_r2d_new_band_store(dio_real2d *first);
/* Room for a level's atlas, with blank rows round it, and for what is derived from that. */
bool dio_r2d_reserve_bands(dio_real2d *level);
/* Unpacks bands, and keeps them until they are released, which follows a failure too. Both do
 * nothing for a level that has no bands. */
bool dio_r2d_hold_bands(const dio_real2d *level, r2d_band_set bands, dio_error *err);
void dio_r2d_release_bands(const dio_real2d *level, r2d_band_set bands);
/* Makes the linear texels and the cells of a band whose atlas rows are there. */
void dio_r2d_derive_band(const dio_real2d *level, int band);

/* Fills `to` with means, in linear light, of squares of `from`. The first square begins `left` and
 * `top` texels before `from` does. Strides are in texels. */
void dio_r2d_reduce(const dio_image *from, int from_stride, int left, int top, int side,
                    const dio_image *to, int to_stride);

#endif
