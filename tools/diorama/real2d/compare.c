#include "real2d/compare.h"

#include "base/array.h"
#include "gfx/surface.h"

#include <stdlib.h>

enum { EDGE_CONTRAST = 32 }; /* neighbours further apart than this make an edge */

static size_t area(const dio_image *image)
{
    return (size_t)image->width * image->height;
}

static int channel_error(uint32_t a, uint32_t b, int channel)
{
    return abs((int)(a >> 8 * channel & 255) - (int)(b >> 8 * channel & 255));
}

int pixel_error(dio_color a, dio_color b)
{
    int worst = 0;
    for (int channel = 0; channel < 4; channel++)
        worst = DIO_MAX(worst, channel_error(dio_premultiply(a), dio_premultiply(b), channel));
    return worst;
}

static double total_error(const dio_image *a, const dio_image *b)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < area(a); i++) {
        if (a->pixels[i] == b->pixels[i]) continue;
        uint32_t first = dio_premultiply(a->pixels[i]), second = dio_premultiply(b->pixels[i]);
        for (int channel = 0; channel < 4; channel++) sum += channel_error(first, second, channel);
    }
    return (double)sum / 4;
}

double mean_error(const dio_image *a, const dio_image *b)
{
    return total_error(a, b) / (double)area(a);
}

double covered_error(const dio_image *a, const dio_image *b)
{
    size_t covered = 0;
    for (size_t i = 0; i < area(a); i++) covered += (a->pixels[i] | b->pixels[i]) >> 24 != 0;
    return covered ? total_error(a, b) / (double)covered : 0;
}

static bool is_at_edge(const dio_image *image, int x, int y)
{
    for (int j = DIO_MAX(y - 1, 0); j <= DIO_MIN(y + 1, image->height - 1); j++)
        for (int i = DIO_MAX(x - 1, 0); i <= DIO_MIN(x + 1, image->width - 1); i++)
            if (pixel_error(image->pixels[y * image->width + x],
                            image->pixels[j * image->width + i]) > EDGE_CONTRAST)
                return true;
    return false;
}

int error_off_edges(const dio_image *a, const dio_image *b)
{
    int worst = 0;
    for (int y = 0, i = 0; y < a->height; y++)
        for (int x = 0; x < a->width; x++, i++) {
            int error = pixel_error(a->pixels[i], b->pixels[i]);
            if (error > worst && !is_at_edge(a, x, y)) worst = error;
        }
    return worst;
}

double silhouette_overlap(const dio_image *a, const dio_image *b)
{
    size_t both = 0, either = 0;
    for (size_t i = 0; i < area(a); i++) {
        both += (a->pixels[i] & b->pixels[i]) >> 31;
        either += (a->pixels[i] | b->pixels[i]) >> 31;
    }
    return either ? (double)both / (double)either : 1;
}
