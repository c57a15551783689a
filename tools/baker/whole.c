#include "baker/whole.h"

#include <float.h>
#include <string.h>

#define TINT 0.35F

static bool find_bounds(const bake_turnaround *turnaround, int view, dio_vec2 *low, dio_vec2 *high)
{
    *low = (dio_vec2){FLT_MAX, FLT_MAX}, *high = (dio_vec2){-FLT_MAX, -FLT_MAX};
    for (size_t i = 0; i < turnaround->parts.count; i++) {
        const bake_drawing *drawing = turnaround->parts.items[i].in_view[view];
        if (!drawing || drawing->label.shadow) continue;
        const dio_cutout *cutout = &drawing->cutout;
        bake_widen(low, high, (dio_vec2){(float)cutout->x, (float)cutout->y});
        bake_widen(low, high,
                   (dio_vec2){(float)(cutout->x + cutout->image.width),
                              (float)(cutout->y + cutout->image.height)});
    }
    return low->x <= high->x;
}

float bake_whole_side(const bake_turnaround *turnaround)
{
    float side = 1;
    dio_vec2 low, high;
    for (int view = 0; view < turnaround->view_count; view++)
        if (find_bounds(turnaround, view, &low, &high))
            side = fmaxf(side, fmaxf(high.x - low.x, high.y - low.y));
    return side;
}

static float alpha_at(const bake_drawing *drawing, int x, int y)
{
    const dio_image *image = &drawing->cutout.image;
    x -= drawing->cutout.x, y -= drawing->cutout.y;
    if (x < 0 || y < 0 || x >= image->width || y >= image->height) return 0;
    return (float)(image->pixels[(size_t)y * image->width + x] >> 24) / 255;
}

/* Fills `stack` from far to near, and returns its length. Shading and glows are left out, and so is
 * what shows only in some state, unless there is nothing else. */
static int stack_drawings(const bake_turnaround *turnaround, int view, const bake_drawing **stack)
{
    int count = 0;
    for (int pass = 0; pass < 2 && count == 0; pass++)
        for (size_t i = 0; i < turnaround->parts.count; i++) {
            const bake_part *part = &turnaround->parts.items[i];
            const bake_drawing *drawing = part->in_view[view];
            if (!drawing || part->shadow ||
                (pass == 0 && (part->blend != R2D_NORMAL || drawing->label.state ||
                               *drawing->label.expression.text)))
                continue;
            int at = count++;
            for (; at > 0 && stack[at - 1]->stacking > drawing->stacking; at--)
                stack[at] = stack[at - 1];
            stack[at] = drawing;
        }
    return count;
}

/* Puts a drawing over one row of the canvas, which begins at `left`. */
static void paint_row(const bake_turnaround *turnaround, const bake_drawing *drawing, int left,
                      int y, shade *row)
{
    const dio_cutout *cutout = &drawing->cutout;
    if (y < cutout->y || y >= cutout->y + cutout->image.height) return;
    int clip = turnaround->parts.items[drawing->part].clip;
    const bake_drawing *mask =
        clip == R2D_NONE ? NULL : turnaround->parts.items[clip].in_view[drawing->view];
    float strength = turnaround->parts.count > 1 && !bake_is_flat(turnaround) ? TINT : 0;
    const char *name = turnaround->parts.items[drawing->part].name.text;
    uint32_t seed = (uint32_t)dio_hash(0, name, strlen(name));
    shade tint = bake_unpack(dio_noise(seed, 0, 0) | 0xff000000) * strength;
    const dio_color *pixel = cutout->image.pixels + (size_t)(y - cutout->y) * cutout->image.width;
    for (int x = cutout->x; x < cutout->x + cutout->image.width; x++, pixel++) {
        float alpha = (float)(*pixel >> 24) / 255 * (mask ? alpha_at(mask, x, y) : 1);
        shade color = bake_unpack(*pixel | 0xff000000) * (1 - strength) + tint;
        row[x - left] += (color - row[x - left]) * alpha;
    }
}

bake_sketch bake_sketch_whole(const bake_turnaround *turnaround, int view, int spacing,
                              dio_arena *arena)
{
    dio_vec2 low, high;
    if (!find_bounds(turnaround, view, &low, &high)) return (bake_sketch){0};
    dio_cutout bounds = {
        (int)low.x, (int)low.y, {(int)(high.x - low.x), (int)(high.y - low.y), NULL}};
    bake_sketch sketch = bake_make_sketch(arena, &bounds, spacing);
    shade *row = DIO_TAKE(arena, bounds.image.width, shade);
    if (arena->failed) return (bake_sketch){0};
    const bake_drawing *stack[R2D_MAX_RIGS];
    int count = stack_drawings(turnaround, view, stack);
    for (int y = 0; y < bounds.image.height; y++) {
        for (int i = 0; i < count; i++)
            paint_row(turnaround, stack[i], bounds.x, bounds.y + y, row);
        shade *out = sketch.picture.pixels +
                     (y / spacing + BAKE_SKETCH_MARGIN) * sketch.picture.width + BAKE_SKETCH_MARGIN;
        for (int x = 0; x < bounds.image.width; x++) {
            out[x / spacing] += row[x] / (float)(spacing * spacing);
            row[x] = (shade){0};
        }
    }
    return sketch;
}
