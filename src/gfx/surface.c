#include "gfx/surface.h"

#include "base/array.h"

#include <stdlib.h>

enum { LINE_BYTES = 64, LINE_PIXELS = 16 };

dio_surface *dio_surface_create(int width, int height)
{
    /* An odd number of cache lines in a row keeps a column out of any one cache set. A vector
     * that starts at a row's last pixel stays in that row, and so in its thread's band. */
    int stride = ((width + 2 * LINE_PIXELS - 2) / LINE_PIXELS | 1) * LINE_PIXELS;
    size_t count = (size_t)stride * (size_t)(height + 1) + 2 * DIO_SURFACE_MARGIN + LINE_PIXELS;
    dio_surface *surface = malloc(sizeof *surface);
    uint32_t *block = calloc(count, sizeof(uint32_t));
    if (!surface || !block) {
        free(surface);
        free(block);
        return NULL;
    }
    uint32_t *aligned = block + -(uintptr_t)block % LINE_BYTES / sizeof *block;
    *surface = (dio_surface){.width = width,
                             .height = height,
                             .stride = stride,
                             .pixels = aligned + DIO_SURFACE_MARGIN,
                             .changed_bottom = height,
                             .block = block};
    return surface;
}

void dio_surface_destroy(dio_surface *surface)
{
    if (!surface) return;
    free(surface->block);
    free(surface);
}

void dio_surface_swap(dio_surface *a, dio_surface *b)
{
    dio_surface was_a = *a, was_b = *b;
    *a = was_b;
    *b = was_a;
    a->readers = was_a.readers, a->is_target = was_a.is_target;
    b->readers = was_b.readers, b->is_target = was_b.is_target;
}

void dio_surface_mark_changed(dio_surface *surface, int top, int bottom)
{
    surface->drawing = 0;
    bool had_changes = surface->changed_top < surface->changed_bottom;
    surface->changed_top = had_changes ? DIO_MIN(surface->changed_top, top) : top;
    surface->changed_bottom = had_changes ? DIO_MAX(surface->changed_bottom, bottom) : bottom;
}

void dio_surface_write(dio_surface *surface, int x, int y, int width, int height,
                       const dio_color *pixels)
{
    for (int row = 0; row < height; row++, pixels += width) {
        uint32_t *out = surface->pixels + (size_t)(y + row) * (size_t)surface->stride + x;
        for (int i = 0; i < width; i++) out[i] = dio_premultiply(pixels[i]);
    }
    dio_surface_mark_changed(surface, y, y + height);
}

static dio_color unpremultiply(uint32_t pixel)
{
    uint32_t alpha = pixel >> 24;
    if (alpha == 255 || alpha == 0) return pixel;
    dio_color color = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8)
        color |= DIO_MIN(((pixel >> shift & 255) * 255 + alpha / 2) / alpha, 255) << shift;
    return color;
}

void dio_surface_read(const dio_surface *surface, dio_color *pixels)
{
    for (int y = 0; y < surface->height; y++) {
        const uint32_t *row = surface->pixels + (size_t)y * (size_t)surface->stride;
        for (int x = 0; x < surface->width; x++) *pixels++ = unpremultiply(row[x]);
    }
}
