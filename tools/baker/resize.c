#include "baker/resize.h"

#include "baker/atlas.h"
#include "baker/vector.h"

#include <stdlib.h>

enum { LEAST_SIDE = 256 }; /* smaller canvases hold pixel art, whose pixels become squares */

bool bake_mirror_cutout(dio_cutout *cutout, int canvas_width)
{
    const dio_image from = cutout->image;
    dio_color *out = cutout->image.pixels = malloc((size_t)from.width * from.height * sizeof *out);
    cutout->x = canvas_width - cutout->x - from.width;
    for (int y = 0; out && y < from.height; y++)
        for (int x = from.width - 1; x >= 0; x--) *out++ = from.pixels[(size_t)y * from.width + x];
    return out != NULL;
}

static bool enlarge(dio_cutout *cutout, int factor)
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

static dio_color encode(const float linear[256], float value)
{
    dio_color level = 0;
    for (dio_color step = 128; step; step /= 2)
        if (2 * value >= linear[level + step - 1] + linear[level + step]) level += step;
    return level;
}

/* The mean, in linear light, of the square whose first pixel is (left, top). It is never quite
 * transparent if any of the square has ink, so no drawing vanishes. */
static dio_color average(const dio_image *image, int left, int top, int side,
                         const float linear[256])
{
    float sum[3] = {0}, alpha = 0;
    for (int y = DIO_MAX(top, 0); y < DIO_MIN(top + side, image->height); y++)
        for (int x = DIO_MAX(left, 0); x < DIO_MIN(left + side, image->width); x++) {
            dio_color color = image->pixels[(size_t)y * image->width + x];
            alpha += (float)(color >> 24);
            for (int i = 0; i < 3; i++)
                sum[i] += linear[color >> 8 * i & 255] * (float)(color >> 24);
        }
    if (alpha == 0) return 0;
    dio_color result = (dio_color)DIO_MAX(lroundf(alpha / (float)(side * side)), 1) << 24;
    for (int i = 0; i < 3; i++) result |= encode(linear, sum[i] / alpha) << 8 * i;
    return result;
}

static bool reduce(dio_cutout *cutout, int factor, const float linear[256])
{
    const dio_image *from = &cutout->image;
    int left = cutout->x % factor, top = cutout->y % factor;
    dio_image to = {(left + from->width + factor - 1) / factor,
                    (top + from->height + factor - 1) / factor, NULL};
    dio_color *out = to.pixels = malloc((size_t)to.width * to.height * sizeof *out);
    if (!out) return false;
    for (int y = 0; y < to.height; y++)
        for (int x = 0; x < to.width; x++)
            *out++ = average(from, x * factor - left, y * factor - top, factor, linear);
    free(from->pixels);
    *cutout = (dio_cutout){cutout->x / factor, cutout->y / factor, to};
    return true;
}

void bake_measure(bake_drawing *drawing)
{
    const dio_image *image = &drawing->cutout.image;
    const dio_color *pixel = image->pixels;
    uint64_t sum = 0, sum_x = 0, sum_y = 0;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            uint64_t alpha = *pixel++ >> 24;
            sum += alpha, sum_x += alpha * x, sum_y += alpha * y;
        }
    drawing->area = (float)sum / 255;
    drawing->centre = (dio_vec2){drawing->cutout.x + 0.5F + (float)sum_x / (float)sum,
                                 drawing->cutout.y + 0.5F + (float)sum_y / (float)sum};
}

/* Detail is halved while the picture still has a texel for each pixel, and then until it fits. */
static int choose_divisor(bake_turnaround *self, int width, int factor)
{
    int wanted =
        self->desc->size ? DIO_MIN(self->desc->size, DIO_REAL2D_MAX_WIDTH) : DIO_REAL2D_MAX_WIDTH;
    int divisor = 1;
    while (width / (2 * divisor) >= wanted) divisor *= 2;
    int enough = divisor;
    while (!bake_atlas_fits(self, (float)factor / (float)divisor) && divisor < width) divisor *= 2;
    if (divisor > enough)
        bake_warn(self,
                  "the drawings do not fit in the atlas at full size, so they keep detail for a "
                  "picture %d pixels wide",
                  width / divisor);
    return divisor;
}

bool bake_resize(bake_turnaround *self, int width, int height, dio_error *err)
{
    int shorter = DIO_MIN(width, height), longer = DIO_MAX(width, height);
    if (shorter * DIO_REAL2D_MAX_WIDTH < longer * DIO_REAL2D_MIN_WIDTH)
        return dio_fail(err, NULL, 0,
                        "the canvas is %d x %d, and neither side may be over %d times the other",
                        width, height, DIO_REAL2D_MAX_WIDTH / DIO_REAL2D_MIN_WIDTH);
    int factor = DIO_MAX(LEAST_SIDE / longer, (DIO_REAL2D_MIN_WIDTH + shorter - 1) / shorter);
    double zoom = fmin(factor, (double)DIO_REAL2D_MAX_WIDTH / longer);
    self->canvas_width = (int)lround(width * zoom);
    self->canvas_height = (int)lround(height * zoom);

    int divisor = choose_divisor(self, width * factor, factor);
    self->scale = (float)factor / (float)divisor;
    self->size = times((dio_vec2){(float)width, (float)height}, self->scale);
    float linear[256];
    for (int i = 0; i < 256; i++) linear[i] = (float)dio_r2d_to_linear(i / 255.0);
    size_t drawings = self->drawings.count;
    for (size_t i = 0; i < drawings + self->marks.count; i++) {
        bake_drawing *drawing =
            i < drawings ? &self->drawings.items[i] : &self->marks.items[i - drawings];
        if ((factor > 1 && !enlarge(&drawing->cutout, factor)) ||
            (divisor > 1 && !reduce(&drawing->cutout, divisor, linear)))
            return dio_fail(err, NULL, 0, "out of memory");
        bake_measure(drawing);
    }
    return true;
}
