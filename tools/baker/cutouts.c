#include "baker/cutouts.h"

#include "real2d/model.h"

#include <math.h>
#include <stdlib.h>

bool bake_new_cutout(bake_bounds bounds, dio_cutout *cutout)
{
    int width = bounds.right - bounds.left, height = bounds.bottom - bounds.top;
    *cutout = (dio_cutout){0};
    if (width <= 0 || height <= 0) return true;
    dio_color *pixels = calloc((size_t)width * height, sizeof *pixels);
    if (pixels) *cutout = (dio_cutout){bounds.left, bounds.top, {width, height, pixels}};
    return pixels != NULL;
}

bool bake_mirror_cutout(dio_cutout *cutout, int canvas_width)
{
    const dio_image from = cutout->image;
    dio_color *out = cutout->image.pixels = malloc((size_t)from.width * from.height * sizeof *out);
    cutout->x = canvas_width - cutout->x - from.width;
    for (int y = 0; out && y < from.height; y++)
        for (int x = from.width - 1; x >= 0; x--) *out++ = from.pixels[(size_t)y * from.width + x];
    return out != NULL;
}

bool bake_enlarge_cutout(dio_cutout *cutout, int factor)
{
    const dio_image from = cutout->image;
    dio_image to = {from.width * factor, from.height * factor, NULL};
    dio_color *out = to.pixels = malloc((size_t)to.width * to.height * sizeof *out);
    if (!out) return false;
    for (int y = 0; y < to.height; y++)
        for (int x = 0; x < to.width; x++)
            *out++ = from.pixels[y / factor * from.width + x / factor];
    free(from.pixels);
    *cutout = (dio_cutout){cutout->x * factor, cutout->y * factor, to};
    return true;
}

/* How much of a pixel lies in a stretch. */
static float share_in(int pixel, float from, float side)
{
    return fmaxf(fminf((float)pixel + 1, from + side) - fmaxf((float)pixel, from), 0);
}

static dio_color average(const dio_image *image, dio_vec2 corner, float side)
{
    const float *linear = dio_r2d_linear_levels();
    float sum[3] = {0}, alpha = 0;
    int right = DIO_MIN((int)ceilf(corner.x + side), image->width);
    int bottom = DIO_MIN((int)ceilf(corner.y + side), image->height);
    for (int y = DIO_MAX((int)corner.y, 0); y < bottom; y++)
        for (int x = DIO_MAX((int)corner.x, 0); x < right; x++) {
            dio_color color = image->pixels[(size_t)y * image->width + x];
            float weight =
                (float)(color >> 24) * share_in(x, corner.x, side) * share_in(y, corner.y, side);
            alpha += weight;
            for (int i = 0; i < 3; i++) sum[i] += linear[color >> 8 * i & 255] * weight;
        }
    if (alpha == 0) return 0;
    dio_color result = (dio_color)DIO_MIN(DIO_MAX(lroundf(alpha / (side * side)), 1), 255) << 24;
    for (int i = 0; i < 3; i++) result |= r2d_to_level(sum[i] / alpha, linear) << 8 * i;
    return result;
}

bool bake_scale_cutout(dio_cutout *cutout, float scale, dio_vec2 shift)
{
    bake_bounds old = bake_bounds_of(cutout);
    dio_cutout scaled;
    if (!bake_new_cutout((bake_bounds){(int)floorf((float)old.left * scale + shift.x),
                                       (int)floorf((float)old.top * scale + shift.y),
                                       (int)ceilf((float)old.right * scale + shift.x),
                                       (int)ceilf((float)old.bottom * scale + shift.y)},
                         &scaled))
        return false;
    float side = fmaxf(1 / scale, 1); /* a whole pixel makes an enlargement bilinear */
    dio_color *out = scaled.image.pixels;
    for (int y = scaled.y; y < scaled.y + scaled.image.height; y++)
        for (int x = scaled.x; x < scaled.x + scaled.image.width; x++) {
            dio_vec2 corner = {((float)x + 0.5F - shift.x) / scale - side / 2 - (float)old.left,
                               ((float)y + 0.5F - shift.y) / scale - side / 2 - (float)old.top};
            *out++ = average(&cutout->image, corner, side);
        }
    dio_image_free(&cutout->image);
    *cutout = scaled;
    return true;
}
