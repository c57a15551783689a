/* From the atlas to the texels that are sampled, and which triangles would sample none. */
#include "real2d/model.h"

#include "base/array.h"
#include "base/pages.h"
#include "real2d/rectangle.h"
#include "real2d/terrain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CELL = 4 }; /* texels on a side of the squares in which ink is counted */

/* A summed-area table: at (x, y), the number of inked cells to the left and above. */
typedef struct ink_table {
    uint32_t *sums;
    int stride;
} ink_table;

/* The fifth root by Newton's method, since pow differs between C libraries. */
static double to_linear(double encoded)
{
    if (encoded <= 0.04045) return encoded / 12.92;
    double base = (encoded + 0.055) / 1.055, square = base * base, root = 1;
    for (int step = 0; step < 16; step++)
        root = (4 * root + square / (root * root * root * root)) / 5;
    return square * root;
}

const float *dio_r2d_linear_levels(void)
{
    static _Thread_local float linear[256];
    for (int i = linear[255] == 0 ? 0 : 256; i < 256; i++) linear[i] = (float)to_linear(i / 255.0);
    return linear;
}

void dio_r2d_convert_rows(const dio_real2d *model, int top, int bottom)
{
    const float *linear = dio_r2d_linear_levels();
    const dio_color *atlas = r2d_atlas_in_use(model);
    r2d_texel *texels = model->texels + R2D_BLANK_ROWS * model->atlas_width;
    for (size_t i = (size_t)top * model->atlas_width; i < (size_t)bottom * model->atlas_width; i++)
        texels[i] = r2d_to_texel(atlas[i], linear);
}

static void find_ink(const dio_real2d *model, const dio_color *atlas, ink_table ink)
{
    for (int y = 0; y < model->atlas_height; y++)
        for (int x = 0; x < model->atlas_width; x++)
            if (*atlas++ >> 24) ink.sums[(y / CELL + 1) * ink.stride + x / CELL + 1] = 1;
}

static void sum_up(ink_table ink, int rows)
{
    for (int y = 1; y < rows; y++) {
        uint32_t *row = ink.sums + y * ink.stride, running = 0;
        for (int x = 1; x < ink.stride; x++) {
            running += row[x];
            row[x] = row[x - ink.stride] + running;
        }
    }
}

/* The cells, as [span[0], span[1]), that bilinear samples between three coordinates can touch. */
static void reach(float a, float b, float c, int size, int low, int high, int span[2])
{
    int first = (int)floorf(fminf(a, fminf(b, c)) * size - 0.75F);
    int last = (int)floorf(fmaxf(a, fmaxf(b, c)) * size + 0.75F);
    span[0] = DIO_MIN(DIO_MAX(first, low), high - 1) / CELL;
    span[1] = DIO_MIN(DIO_MAX(last, low), high - 1) / CELL + 1;
}

static void find_blanks(dio_real2d *model, const r2d_patch *patch, ink_table ink)
{
    const dio_vec2 *uv = model->uvs.items + patch->first_uv;
    for (uint32_t i = 0; i < patch->triangle_count; i++) {
        const uint32_t *corner = model->triangles.items[patch->first_triangle + i].vertex;
        dio_vec2 a = uv[corner[0]], b = uv[corner[1]], c = uv[corner[2]];
        int x[2], y[2];
        reach(a.x, b.x, c.x, model->atlas_width, patch->rect[0], patch->rect[2], x);
        reach(a.y, b.y, c.y, model->atlas_height, patch->rect[1], patch->rect[3], y);
        const uint32_t *top = ink.sums + y[0] * ink.stride, *bottom = ink.sums + y[1] * ink.stride;
        model->facets.items[patch->first_facet + i].blank =
            bottom[x[1]] - bottom[x[0]] == top[x[1]] - top[x[0]];
    }
}

bool dio_r2d_prepare_texels(dio_real2d *model)
{
    int rows = (model->atlas_height + CELL - 1) / CELL + 1;
    ink_table ink = {.stride = (model->atlas_width + CELL - 1) / CELL + 1};
    ink.sums = calloc((size_t)rows * ink.stride, sizeof *ink.sums);
    r2d_texel *texels = dio_large_calloc(r2d_texels_with_margins(model), sizeof *texels);
    r2d_lease *lease = dio_r2d_lease_create();
    const dio_color *atlas = r2d_atlas_in_use(model);
    uint8_t *cells = dio_r2d_new_cells(model->atlas_width, model->atlas_height);
    bool allocated = ink.sums && texels && lease && cells;
    free(allocated ? model->cells : cells);
    dio_r2d_lease_release(allocated ? model->lease : lease);
    free(allocated ? model->texels : texels);
    if (allocated) {
        model->texels = texels;
        model->cells = cells;
        model->lease = lease;
        dio_r2d_convert_rows(model, 0, model->atlas_height);
        /* This atlas has no blank rows, so its last cells stay at 0, and no window reads beyond. */
        dio_r2d_survey(cells, atlas, model->atlas_width, 0,
                       model->atlas_height - (R2D_BLANK_ROWS - 1));
        find_ink(model, atlas, ink);
        sum_up(ink, rows);
        for (uint32_t i = 0; i < model->patches.count; i++) {
            find_blanks(model, &model->patches.items[i], ink);
            dio_r2d_find_rectangle(model, &model->patches.items[i]);
        }
    }
    free(ink.sums);
    return allocated;
}
