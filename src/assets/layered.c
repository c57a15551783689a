#include "assets/layered.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void dio_layered_free(dio_layered *art)
{
    for (size_t i = 0; i < art->layers.count; i++) {
        free(art->layers.items[i].name);
        dio_image_free(&art->layers.items[i].cutout.image);
    }
    free(art->layers.items);
    *art = (dio_layered){0};
}

void dio_cutout_trim(dio_cutout *cutout, int width, int height)
{
    dio_image *image = &cutout->image;
    int left = image->width, top = image->height, right = 0, bottom = 0;
    int first = DIO_MAX(0, -cutout->x), end = DIO_MIN(image->width, width - cutout->x);
    for (int y = DIO_MAX(0, -cutout->y); y < DIO_MIN(image->height, height - cutout->y); y++) {
        const dio_color *row = image->pixels + (size_t)y * image->width;
        int from = first, to = end;
        while (from < to && !(row[from] >> 24)) from++;
        while (from < to && !(row[to - 1] >> 24)) to--;
        if (from >= to) continue;
        left = DIO_MIN(left, from);
        right = DIO_MAX(right, to);
        top = DIO_MIN(top, y);
        bottom = y + 1;
    }
    if (left >= right || top >= bottom) {
        dio_image_free(image);
        return;
    }
    dio_color *out = image->pixels;
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++) {
            dio_color color = image->pixels[(size_t)y * image->width + x];
            *out++ = color >> 24 ? color : 0;
        }
    dio_color *smaller =
        realloc(image->pixels, (size_t)(right - left) * (bottom - top) * sizeof *smaller);
    *image = (dio_image){right - left, bottom - top, smaller ? smaller : image->pixels};
    cutout->x += left;
    cutout->y += top;
}

bool dio_layered_add(dio_layered *art, dio_layer layer, const char *name, dio_error *err)
{
    dio_cutout_trim(&layer.cutout, art->width, art->height);
    art->pixels += (size_t)layer.cutout.image.width * layer.cutout.image.height;
    layer.end = art->layers.count + 1;
    layer.name = strdup(name);
    if (art->layers.count == DIO_MAX_LAYERS)
        dio_fail(err, NULL, 0, "has more than %d layers", DIO_MAX_LAYERS);
    else if (art->pixels > DIO_MAX_LAYERED_PIXELS)
        dio_fail(err, NULL, 0, "its layers hold more than %d pixels", DIO_MAX_LAYERED_PIXELS);
    else if (!layer.name || !DIO_PUSH(art->layers, layer))
        dio_fail(err, NULL, 0, "out of memory");
    else
        return true;
    free(layer.name);
    dio_image_free(&layer.cutout.image);
    return false;
}

static dio_color blend_pixel(dio_color near, dio_color far, dio_layer_blend mode, float opacity)
{
    float near_alpha = (float)(near >> 24) / 255 * opacity, far_alpha = (float)(far >> 24) / 255;
    float both = near_alpha * far_alpha;
    float alpha = mode == DIO_LAYER_ERASE ? far_alpha - both
                  : mode == DIO_LAYER_ADD ? fminf(near_alpha + far_alpha, 1)
                                          : near_alpha + far_alpha - both;
    dio_color result = (dio_color)(alpha * 255 + 0.5F) << 24;
    if (!result) return 0;
    for (int shift = 0; shift < 24; shift += 8) {
        float top = (float)(near >> shift & 255), below = (float)(far >> shift & 255);
        float sum = below * (far_alpha - both);
        if (mode != DIO_LAYER_ERASE) sum += top * near_alpha;
        if (mode == DIO_LAYER_ADD) sum += below * both;
        if (mode == DIO_LAYER_MULTIPLY) sum += (below / 255 - 1) * top * both;
        result |= (dio_color)(fminf(sum / alpha, 255) + 0.5F) << shift;
    }
    return result;
}

/* The sheet holds all of the cutout. */
static void blend_cutout(dio_cutout *sheet, const dio_cutout *cutout, const dio_layer *style)
{
    const dio_color *near = cutout->image.pixels;
    for (int y = 0; y < cutout->image.height; y++) {
        dio_color *far = sheet->image.pixels + (cutout->x - sheet->x) +
                         (size_t)(cutout->y - sheet->y + y) * sheet->image.width;
        for (int x = 0; x < cutout->image.width; x++, near++)
            if (*near) far[x] = blend_pixel(*near, far[x], style->blend, style->opacity);
    }
}

static bool blend_layer(const dio_layered *art, size_t number, dio_cutout *sheet, dio_error *err);

/* Far to near, which is backwards through the list. */
static bool blend_range(const dio_layered *art, size_t first, size_t end, dio_cutout *sheet,
                        dio_error *err)
{
    DIO_ARRAY(size_t) members = {0};
    bool done = true;
    for (size_t i = first; done && i < end; i = art->layers.items[i].end)
        done = DIO_PUSH(members, i) || dio_fail(err, NULL, 0, "out of memory");
    while (done && members.count)
        done = blend_layer(art, members.items[--members.count], sheet, err);
    free(members.items);
    return done;
}

static bool blend_layer(const dio_layered *art, size_t number, dio_cutout *sheet, dio_error *err)
{
    const dio_layer *layer = &art->layers.items[number];
    if (!layer->visible) return true;
    if (layer->blend == DIO_LAYER_OTHER)
        return dio_fail(err, NULL, 0,
                        "layer \"%s\" has the blend mode \"%s\", which is not supported",
                        layer->name, layer->blend_name);
    if (layer->pass_through) return blend_range(art, number + 1, layer->end, sheet, err);
    dio_cutout group = {0};
    if (layer->group && !dio_layered_flatten(art, number + 1, layer->end, &group, err))
        return false;
    blend_cutout(sheet, layer->group ? &group : &layer->cutout, layer);
    dio_image_free(&group.image);
    return true;
}

bool dio_layered_flatten(const dio_layered *art, size_t first, size_t end, dio_cutout *flat,
                         dio_error *err)
{
    int left = art->width, top = art->height, right = 0, bottom = 0;
    for (size_t i = first; i < end; i++) {
        const dio_cutout *cutout = &art->layers.items[i].cutout;
        if (!cutout->image.width) continue;
        left = DIO_MIN(left, cutout->x);
        top = DIO_MIN(top, cutout->y);
        right = DIO_MAX(right, cutout->x + cutout->image.width);
        bottom = DIO_MAX(bottom, cutout->y + cutout->image.height);
    }
    *flat = (dio_cutout){0};
    if (left >= right) return true;
    dio_color *pixels = calloc((size_t)(right - left) * (bottom - top), sizeof *pixels);
    if (!pixels) return dio_fail(err, NULL, 0, "out of memory");
    *flat = (dio_cutout){left, top, {right - left, bottom - top, pixels}};
    if (!blend_range(art, first, end, flat, err)) {
        dio_image_free(&flat->image);
        return false;
    }
    dio_cutout_trim(flat, art->width, art->height);
    return true;
}
