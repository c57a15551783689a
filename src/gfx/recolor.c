/* A cell of a texture in another palette, and its outline. */
#include "gfx/derived.h"

#include <diorama/color.h>
#include <diorama/math.h>

#include <math.h>
#include <stdlib.h>

/* Of 255: for the rounding of translucent texels, and of a colour that was picked from a screen. */
#define SWAP_TOLERANCE 2

static bool is_near(uint32_t a, uint32_t b)
{
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)(a >> shift & 255) - (int)(b >> shift & 255)) > SWAP_TOLERANCE) return false;
    return true;
}

static uint32_t swapped(uint32_t texel, const dio_color_swap *swaps, size_t count)
{
    uint32_t alpha = texel >> 24, result = texel;
    for (size_t i = 0; i < count; i++) {
        uint32_t from = dio_premultiply((swaps[i].from & 0xffffff) | alpha << 24);
        if (from != texel && (result != texel || !is_near(from, texel))) continue;
        result = dio_premultiply((swaps[i].to & 0xffffff) |
                                 (alpha * (swaps[i].to >> 24) + 127) / 255 << 24);
        if (from == texel) break;
    }
    return result;
}

dio_color dio_swap_color(dio_color color, const dio_color_swap *swaps, size_t count)
{
    const dio_color_swap *found = NULL;
    for (const dio_color_swap *it = swaps; it < swaps + count; it++) {
        bool is_exact = ((it->from ^ color) & 0xffffff) == 0;
        if (is_exact || (!found && is_near(it->from, color))) found = it;
        if (is_exact) break;
    }
    return found ? dio_color_multiply(found->to, color | 0xffffff) : color;
}

void dio_swap_colors(const dio_surface *from, dio_irect cell, const dio_color_swap *swaps,
                     size_t count, dio_surface *to)
{
    uint32_t last = 0, result = 0;
    for (int y = 0; y < to->height; y++) {
        const uint32_t *row = from->pixels + (size_t)(cell.top + y) * from->stride + cell.left;
        for (int x = 0; x < to->width; x++) {
            if (row[x] != last) result = swapped(last = row[x], swaps, count);
            to->pixels[(size_t)y * to->stride + x] = result;
        }
    }
}

static bool is_solid(const dio_surface *from, dio_irect cell, int x, int y)
{
    x += cell.left;
    y += cell.top;
    return x >= cell.left && x < cell.right && y >= cell.top && y < cell.bottom &&
           from->pixels[(size_t)y * from->stride + x] >> 31;
}

/* How far above or below each texel of the outline's picture the nearest solid one is, up to a
 * little over the margin. */
static void measure_columns(const dio_surface *from, dio_irect cell, int margin, int width,
                            int height, uint8_t *gaps)
{
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            int above = y ? DIO_MIN(gaps[(y - 1) * width + x] + 1, margin) : margin;
            gaps[y * width + x] = is_solid(from, cell, x - margin, y - margin) ? 0 : (uint8_t)above;
        }
    for (int i = (height - 1) * width; i-- > 0;)
        gaps[i] = (uint8_t)DIO_MIN(gaps[i], gaps[i + width] + 1);
}

bool dio_trace_outline(const dio_surface *from, dio_irect cell, float radius, bool smooth,
                       dio_surface *to, dio_scratch_bytes *scratch)
{
    int margin = dio_outline_margin(radius), width = to->width;
    if (!DIO_RESERVE(*scratch, (size_t)width * (size_t)to->height)) return false;
    uint8_t *gaps = scratch->items;
    measure_columns(from, cell, margin, width, to->height, gaps);
    for (int y = 0; y < to->height; y++) {
        const uint8_t *row = gaps + (size_t)y * width;
        for (int x = 0; x < width; x++) {
            int squared = row[x] * row[x];
            for (int dx = 1; dx * dx < squared; dx++) {
                int gap =
                    DIO_MIN(x >= dx ? row[x - dx] : margin, x + dx < width ? row[x + dx] : margin);
                squared = DIO_MIN(squared, dx * dx + gap * gap);
            }
            float distance = sqrtf((float)squared);
            float coverage = smooth ? dio_clamp(radius + 1 - distance, 0, 1)
                                    : (float)(distance <= radius + 0.3F);
            /* A smooth one goes a texel under the picture, so that no gap shows between them. */
            if (!squared)
                coverage = (float)(smooth &&
                                   (row[x - 1] || row[x + 1] || row[x - width] || row[x + width]));
            to->pixels[(size_t)y * to->stride + x] = (uint32_t)(coverage * 255 + 0.5F) * 0x01010101;
        }
    }
    return true;
}
