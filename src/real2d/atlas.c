/* Smaller copies of drawings, and giving a character another atlas at every level. */
#include "real2d/bands.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* It is never quite transparent if any of the square has ink, so no drawing vanishes. */
static dio_color average(const dio_image *image, int stride, int left, int top, int side)
{
    const float *linear = dio_r2d_linear_levels();
    float sum[3] = {0}, alpha = 0;
    for (int y = DIO_MAX(top, 0); y < DIO_MIN(top + side, image->height); y++)
        for (int x = DIO_MAX(left, 0); x < DIO_MIN(left + side, image->width); x++) {
            dio_color color = image->pixels[(size_t)y * stride + x];
            alpha += (float)(color >> 24);
            for (int i = 0; i < 3; i++)
                sum[i] += linear[color >> 8 * i & 255] * (float)(color >> 24);
        }
    if (alpha == 0) return 0;
    dio_color result = (dio_color)DIO_MAX(lroundf(alpha / (float)(side * side)), 1) << 24;
    for (int i = 0; i < 3; i++) result |= r2d_to_level(sum[i] / alpha, linear) << 8 * i;
    return result;
}

void dio_r2d_reduce(const dio_image *from, int from_stride, int left, int top, int side,
                    const dio_image *to, int to_stride)
{
    for (int y = 0; y < to->height; y++)
        for (int x = 0; x < to->width; x++)
            to->pixels[(size_t)y * to_stride + x] =
                average(from, from_stride, x * side - left, y * side - top, side);
}

static dio_image texels_of(const dio_real2d *level, const r2d_patch *patch)
{
    const int *rect = patch->rect;
    return (dio_image){rect[2] - rect[0], rect[3] - rect[1],
                       level->replacement + (size_t)rect[1] * level->atlas_width + rect[0]};
}

/* Makes a smaller level's replacement from the first level's, as the baker would. */
static void reduce_replacement(const dio_real2d *first, const dio_real2d *level)
{
    for (size_t i = 0; i < first->patches.count; i++) {
        const r2d_patch *large = &first->patches.items[i], *small = &level->patches.items[i];
        dio_image from = texels_of(first, large), to = texels_of(level, small);
        int side = 1 << level->level;
        dio_r2d_reduce(&from, first->atlas_width, r2d_lead(large, 0, side),
                       r2d_lead(large, 1, side), side, &to, level->atlas_width);
    }
}

/* What a level needs for a new atlas, all of which is made before anything changes. */
typedef struct renewal {
    dio_color *block; /* NULL for the file's own */
    r2d_lease *lease;
} renewal;

/* Leaves in `next` what the level had. */
static void renew(const dio_real2d *first, dio_real2d *level, const dio_color *pixels,
                  renewal *next)
{
    renewal old = {level->replacement_block, level->lease};
    level->lease = next->lease;
    level->replacement_block = next->block;
    level->replacement = next->block ? next->block + R2D_BLANK_ROWS * level->atlas_width : NULL;
    *next = old;
    if (level->replacement && pixels && level == first)
        memcpy(level->replacement, pixels,
               sizeof *pixels * level->atlas_width * level->atlas_height);
    else if (level->replacement)
        reduce_replacement(first, level);
    for (int band = 0; band < r2d_bands_in(level->atlas_height); band++) {
        level->bands[band].surveyed = false;
        dio_r2d_derive_band(level, band);
    }
}

static bool replace_bands(dio_real2d *first, const dio_color *pixels, dio_error *err)
{
    renewal all[R2D_MAX_LEVELS] = {0}, *next = all;
    bool ready = true;
    for (const dio_real2d *level = first; level && ready; level = level->smaller, next++) {
        *next = (renewal){pixels ? calloc(r2d_texels_with_margins(level), sizeof *pixels) : NULL,
                          dio_r2d_lease_create()};
        ready = next->lease && (next->block || !pixels) ? dio_real2d_unpack(level, 0, err)
                                                        : dio_fail(err, NULL, 0, "out of memory");
    }
    dio_real2d *level = first;
    for (renewal *it = all; it < next; it++, level = level->smaller) {
        if (ready) renew(first, level, pixels, it);
        free(it->block);
        dio_r2d_lease_release(it->lease);
    }
    return ready;
}

bool dio_real2d_set_atlas(dio_real2d *character, const dio_color *pixels, dio_error *err)
{
    if (character->bands) return replace_bands(character, pixels, err);
    size_t size = (size_t)character->atlas_width * character->atlas_height * sizeof *pixels;
    dio_color *before = character->replacement, *copy = pixels ? malloc(size) : NULL;
    if (copy) memcpy(copy, pixels, size);
    character->replacement = copy;
    if ((copy || !pixels) && dio_r2d_prepare_texels(character)) {
        free(before);
        character->replacement_block = copy;
        return true;
    }
    character->replacement = before;
    free(copy);
    return dio_fail(err, NULL, 0, "out of memory");
}
