#include "baker/picture.h"

bake_picture bake_new_picture(bake_heap *heap, int width, int height)
{
    return (bake_picture){width, height, BAKE_TAKE(heap, (size_t)width * height, shade)};
}

bake_sketch bake_make_sketch(bake_heap *heap, const dio_cutout *cutout, int spacing)
{
    const dio_image *image = &cutout->image;
    float back = (BAKE_SKETCH_MARGIN - 0.5F) * (float)spacing;
    bake_sketch sketch = {
        .picture =
            bake_new_picture(heap, (image->width + spacing - 1) / spacing + 2 * BAKE_SKETCH_MARGIN,
                             (image->height + spacing - 1) / spacing + 2 * BAKE_SKETCH_MARGIN),
        .origin = {(float)cutout->x - back, (float)cutout->y - back},
        .spacing = (float)spacing,
    };
    const dio_color *pixel = image->pixels;
    float scale = 1 / (255.0F * 255 * (float)(spacing * spacing));
    for (int y = 0; y < image->height && sketch.picture.pixels; y++) {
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

bake_picture bake_halve(bake_heap *heap, const bake_picture *from)
{
    bake_picture to = bake_new_picture(heap, from->width / 2 + 1, from->height / 2 + 1);
    shade *row = BAKE_TAKE(heap, from->width + 6, shade); /* with two blank pixels before it */
    static const float weights[] = {1 / 16.0F, 4 / 16.0F, 6 / 16.0F, 4 / 16.0F, 1 / 16.0F};
    for (int y = 0; y < to.height && !heap->failed; y++) {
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
