#include "baker/picture.h"

#include <float.h>

bake_picture bake_new_picture(dio_arena *arena, int width, int height)
{
    return (bake_picture){width, height, DIO_TAKE(arena, (size_t)width * height, shade)};
}

float bake_densest(const bake_picture *picture)
{
    float densest = 0;
    for (int at = 0; at < picture->width * picture->height; at++)
        densest = DIO_MAX(densest, picture->pixels[at][3]);
    return densest;
}

bake_sketch bake_make_sketch(dio_arena *arena, const dio_cutout *cutout, int spacing)
{
    const dio_image *image = &cutout->image;
    float back = (BAKE_SKETCH_MARGIN - 0.5F) * (float)spacing;
    bake_sketch sketch = {
        .picture =
            bake_new_picture(arena, (image->width + spacing - 1) / spacing + 2 * BAKE_SKETCH_MARGIN,
                             (image->height + spacing - 1) / spacing + 2 * BAKE_SKETCH_MARGIN),
        .origin = {(float)cutout->x - back, (float)cutout->y - back},
        .spacing = (float)spacing,
    };
    const dio_color *pixel = image->pixels;
    float scale = 1 / (255.0F * 255 * (float)(spacing * spacing));
    for (int y = 0; y < image->height && sketch.picture.pixels && pixel; y++) {
        shade *row = sketch.picture.pixels +
                     (y / spacing + BAKE_SKETCH_MARGIN) * sketch.picture.width + BAKE_SKETCH_MARGIN;
        for (int x = 0; x < image->width; x++, pixel++)
            if (*pixel)
                row[x / spacing] +=
                    (shade){*pixel & 255, *pixel >> 8 & 255, *pixel >> 16 & 255, 255} *
                    ((float)(*pixel >> 24) * scale);
    }
    return sketch;
}

bake_sketch bake_blank_sketch(dio_arena *arena, dio_vec2 low, dio_vec2 high, float spacing)
{
    return (bake_sketch){
        .picture =
            bake_new_picture(arena, (int)((high.x - low.x) / spacing) + 2 * BAKE_SKETCH_MARGIN + 2,
                             (int)((high.y - low.y) / spacing) + 2 * BAKE_SKETCH_MARGIN + 2),
        .origin = dio_vec2_along(low, (dio_vec2){1, 1}, -BAKE_SKETCH_MARGIN * spacing),
        .spacing = spacing};
}

void bake_resample(const bake_sketch *from, const bake_sketch *onto)
{
    float ratio = onto->spacing / from->spacing;
    int taps = (int)(ratio + 0.7F); /* on each side of a pixel */
    /* Each tap is a pixel wide already, so they spread over only what that leaves. */
    float apart = taps > 1 ? (ratio - 1) / (float)(taps - 1) : 0,
          back = -apart * (float)(taps - 1) / 2;
    shade *out = onto->picture.pixels;
    for (int y = 0; y < onto->picture.height; y++)
        for (int x = 0; x < onto->picture.width; x++) {
            dio_vec2 at = bake_to_lattice(from, bake_to_canvas(onto, x, y));
            shade sum = {0};
            for (int down = 0; down < taps; down++)
                for (int right = 0; right < taps; right++)
                    sum += bake_sample_at(&from->picture,
                                          (dio_vec2){at.x + back + apart * (float)right,
                                                     at.y + back + apart * (float)down})
                               .value;
            *out++ = sum / (float)(taps * taps);
        }
}

void bake_widen_to_ink(dio_vec2 *low, dio_vec2 *high, const bake_sketch *sketch)
{
    int margin = BAKE_SKETCH_MARGIN;
    bake_widen(low, high, bake_to_canvas(sketch, margin, margin));
    bake_widen(low, high,
               bake_to_canvas(sketch, sketch->picture.width - 1 - margin,
                              sketch->picture.height - 1 - margin));
}

bake_sketch bake_shrink(dio_arena *arena, const bake_sketch *sketch, float spacing)
{
    if (spacing <= sketch->spacing) return *sketch;
    dio_vec2 low = {FLT_MAX, FLT_MAX}, high = {-FLT_MAX, -FLT_MAX};
    bake_widen_to_ink(&low, &high, sketch);
    bake_sketch coarse = bake_blank_sketch(arena, low, high, spacing);
    if (coarse.picture.pixels) bake_resample(sketch, &coarse);
    return coarse;
}

float bake_side(const bake_sketch *const *sketches, int count)
{
    float side = 0;
    for (int i = 0; i < count; i++) {
        const bake_picture *picture = &sketches[i]->picture;
        side =
            fmaxf(side, (float)(DIO_MAX(picture->width, picture->height) - 2 * BAKE_SKETCH_MARGIN) *
                            sketches[i]->spacing);
    }
    return side;
}

bake_picture bake_halve(dio_arena *arena, const bake_picture *from)
{
    bake_picture to = bake_new_picture(arena, from->width / 2 + 1, from->height / 2 + 1);
    shade *row = DIO_TAKE(arena, from->width + 6, shade); /* with two blank pixels before it */
    static const float weights[] = {1 / 16.0F, 4 / 16.0F, 6 / 16.0F, 4 / 16.0F, 1 / 16.0F};
    for (int y = 0; y < to.height && !arena->failed; y++) {
        for (int x = 0; x < from->width; x++) row[x + 2] = (shade){0};
        for (int source = DIO_MAX(2 * y - 2, 0); source <= DIO_MIN(2 * y + 2, from->height - 1);
             source++)
            for (int x = 0; x < from->width; x++)
                row[x + 2] += from->pixels[source * from->width + x] * weights[source - 2 * y + 2];
        for (int x = 0; x < to.width; x++)
            for (int k = 0; k < 5; k++) to.pixels[y * to.width + x] += row[2 * x + k] * weights[k];
    }
    return to;
}
