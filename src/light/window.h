/* A window: the blocks of a row that are cast together. See cast.h. */
#ifndef DIO_LIGHT_WINDOW_H
#define DIO_LIGHT_WINDOW_H

#include "light/cast_wide.h"

enum { ROW_VECTORS = DIO_BLOCK_WIDTH / LANES, VECTORS = DIO_BLOCK_TEXELS / LANES };

/* Strengths have 15 bits, and two rows share a vector: the upper is in the low halves. */
enum { PAIRS = VECTORS / 2, COLUMN_PAIRS = DIO_BLOCK_HEIGHT / 2, WHOLE = 32767 };

/* A block's vectors go down its columns, so that one can be stepped from the last. These loops give
 * the column as `part`, the row in it as `row`, and the vector as `i`. */
#define FOR_COLUMNS for (int part = 0; part < ROW_VECTORS; part++)
#define FOR_ROWS                                                                                   \
    _Pragma("GCC unroll 8") for (int row = 0, i = part * DIO_BLOCK_HEIGHT; row < DIO_BLOCK_HEIGHT; \
                                 row++, i++)
#define FOR_VECTORS FOR_COLUMNS FOR_ROWS
#define FOR_PAIRS _Pragma("GCC unroll 8") for (int i = 0; i < PAIRS; i++)

WIDE_INLINE wide_f columns_of(int x, int part)
{
    return wide_to_float(wide_iota() + (x + part * LANES));
}

/* Neither is negative, and above WHOLE counts as that. */
WIDE_INLINE wide pair_of(wide_f upper, wide_f lower)
{
    return wide_to_int(wide_at_most(upper, WHOLE)) | wide_to_int(wide_at_most(lower, WHOLE)) << 16;
}

/* A plane's values, as it goes down a block. */
typedef struct slope {
    wide_f value, per_row;
} slope;

WIDE_INLINE wide_f next_row(slope *it)
{
    wide_f value = it->value;
    it->value += it->per_row;
    return value;
}

/* A beam in the window whose first texel is (x, y). The masks have a bit for each block. */
typedef struct window {
    const dio_casting *casting;
    const dio_cast *cast;
    int x, y;
    uint32_t shaded;                           /* that some edge touches */
    wide (*shade)[PAIRS];                      /* in each of those, with 2^14 for one whole edge */
    uint32_t *touched, *first, *last, *behind; /* for each edge; the last three hold throughout */
} window;

static inline window window_of(const dio_casting *casting, int worker, int x, int y)
{
    uint32_t *shade = casting->scratch + (size_t)worker * casting->room + DIO_SUM_WORDS;
    uint32_t *lists = shade + DIO_PLANE_WORDS;
    size_t most = casting->most_edges;
    return (window){.casting = casting,
                    .x = x,
                    .y = y,
                    .shade = (void *)shade,
                    .touched = lists,
                    .first = lists + most,
                    .last = lists + 2 * most,
                    .behind = lists + 3 * most};
}

/* shadow_kernels.c. Finds the beam's shade in some blocks, and returns those that it may light. */
uint32_t KERNEL(dio_cast_shadows)(window *at, uint32_t wanted);

#endif
