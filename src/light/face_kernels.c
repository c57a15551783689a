/* The light of a wall among shapes. A column of its face has that of the ground just before it, and
 * its top that of the ground under it. Light from behind shows on the face at half strength, so
 * that the wall between a hero and the camera is dim, and not black. */
#include "light/cast_wide.h"

#include <string.h>

#define THIN_ROWS 5 /* a top that is no thicker has one level across it */
enum { FACE, NEAR, FAR, STRIPS };
enum { COLUMNS_AT_ONCE = 62, COLUMN_ROOM = COLUMNS_AT_ONCE + 2 + LANES };

typedef struct levels {
    wide_f of[3];
} levels;

WIDE_INLINE levels read_field(const dio_face_job *job, wide columns, wide_f y)
{
    const dio_field_map *map = job->map;
    wide_f down = wide_clampf(y - 0.5F - (float)map->top, 0, (float)map->last_y) *
                  (1 / (float)(1 << map->shift));
    wide rows = wide_to_int(down), places = rows * map->columns + columns;
    wide above = wide_gather(job->levels, places);
    wide below = wide_gather(job->levels + map->columns, places);
    levels found;
#pragma GCC unroll 3
    for (int c = 0; c < 3; c++)
        found.of[c] = level_in(above, c) +
                      (level_in(below, c) - level_in(above, c)) * (down - wide_to_float(rows));
    return found;
}

/* Puts the levels of a vector of the field's columns at `at` in each strip and channel. */
WIDE_INLINE void light_columns(const dio_face_job *job, int first, int at,
                               float strips[STRIPS][3][COLUMN_ROOM])
{
    const dio_field_map *map = job->map;
    const dio_footprint_knot left = job->left, right = job->right;
    float step = (float)(1 << map->shift), per_width = 1 / DIO_MAX(right.x - left.x, 1e-3F);
    wide columns = wide_iota() + first;
    wide_f x = wide_to_float(columns) * step + ((float)map->left + 0.5F - left.x);
    wide_f share = wide_clampf(x * per_width, -2 * step * per_width, 1 + 2 * step * per_width);
    wide_f front = left.front + (right.front - left.front) * share;
    wide_f back = wide_minf(left.back + (right.back - left.back) * share, front);
    columns = wide_min(wide_max(columns, (wide){0}), wide_splat(map->columns - 1));
    levels before = read_field(job, columns, front + DIO_CLEAR_ROWS * step);
    levels inside = read_field(job, columns, (front + back) * 0.5F);
    levels behind = read_field(job, columns, back - DIO_CLEAR_ROWS * step);
    wide is_thin = front - back < THIN_ROWS * step;
    wide_f reach = job->thickness / wide_at_least(front - back, 1);
#pragma GCC unroll 3
    for (int c = 0; c < 3; c++) {
        wide_f near = wide_maxf(before.of[c], inside.of[c]);
        wide_f far = wide_maxf(behind.of[c], inside.of[c]);
        wide both = (wide)wide_maxf(near, far);
        wide_store(strips[FACE][c] + at, (wide)wide_maxf(before.of[c], far * 0.5F));
        wide_store(strips[NEAR][c] + at, wide_select(is_thin, both, (wide)near));
        wide_store(strips[FAR][c] + at,
                   wide_select(is_thin, both, (wide)saturate(near + (far - near) * reach)));
    }
}

/* Columns are smoothed, since a slanted wall meets the lattice differently in every other one. */
WIDE_INLINE wide_f smoothed(const float *columns)
{
    return (load(columns) + load(columns + 2)) * 0.25F + load(columns + 1) * 0.5F;
}

void KERNEL(dio_fill_face)(const dio_face_job *job, dio_gain *strips)
{
    float raw[STRIPS][3][COLUMN_ROOM];
    dio_gain gains[COLUMN_ROOM];
    for (int done = 0; done < job->count; done += COLUMNS_AT_ONCE) {
        int count = DIO_MIN(job->count - done, COLUMNS_AT_ONCE), lit = 0;
        for (; lit < count + 2; lit += LANES)
            light_columns(job, job->first + done + lit - 1, lit, raw);
        for (int k = 0; k < STRIPS; k++) {
            for (int c = 0; c < 3; c++) wide_store(raw[k][c] + lit, (wide){0});
            for (int i = 0; i < count; i += LANES) {
                wide made = {0};
#pragma GCC unroll 3
                for (int c = 0; c < 3; c++)
                    made |= gains_for(job->curve, c,
                                      wide_to_int(smoothed(raw[k][c] + i) * DIO_SHADE_FULL + 0.5F))
                            << 10 * c;
                wide_store(gains + i, made);
            }
            memcpy(strips + k * job->count + done, gains, (size_t)count * sizeof *gains);
        }
    }
}
