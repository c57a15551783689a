/* A cast shadow stays on one side as the figure turns, so together they are no rigid thing, and no
 * match fits both. The shadow is the shade that is clear of the figure. It is continued beneath
 * that, and taken out of the pixels along its edge, so that stacked they are the drawing again. */
#include "baker/source/shadows.h"

#include "baker/blur.h"

#define LEAST_SHADOW 0.03F /* of the figure's ink */
#define SPREAD 1.0F        /* in widths of the fringe */

enum {
    BRIGHTEST = 48,
    COLOR_SLACK = 12, /* by which a pixel of a shadow may be brighter than most */
    DENSEST = 215,
    FAINTEST = 24,     /* a pixel with less alpha has no colour to speak of */
    FRINGE_SIDE = 160, /* for each so many pixels of a figure, its soft edge may be one wider */
};

static uint32_t brightness(dio_color color)
{
    return DIO_MAX(DIO_MAX(color & 255, color >> 8 & 255), color >> 16 & 255);
}

static bool is_shade(dio_color color, uint32_t brightest)
{
    uint32_t alpha = color >> 24;
    return alpha && alpha <= DENSEST && (brightness(color) <= brightest || alpha < FAINTEST);
}

bool bake_is_shade(dio_color color)
{
    return is_shade(color, BRIGHTEST);
}

/* A shadow has one colour, which tells it from a dark blade that is too thin to be opaque. */
static uint32_t find_brightest(const dio_image *image)
{
    uint64_t inks[BRIGHTEST + 1] = {0}, total = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        dio_color color = image->pixels[i];
        if (color >> 24 <= DENSEST && brightness(color) <= BRIGHTEST)
            inks[brightness(color)] += color >> 24, total += color >> 24;
    }
    uint32_t median = 0;
    for (uint64_t below = inks[0]; 2 * below < total;) below += inks[++median];
    return median + COLOR_SLACK;
}

/* The pixels of a cutout, with a margin. */
typedef struct ground {
    int width, count, fringe, margin;
    float *clear;  /* 1 where the figure is not near, or else 0 */
    float *shadow; /* the alpha there */
    float figure_ink, shadow_ink;
} ground;

static int point_of(const ground *self, const dio_image *image, int pixel)
{
    return (pixel / image->width + self->margin) * self->width + pixel % image->width +
           self->margin;
}

static ground find_ground(const dio_image *image, dio_arena *arena)
{
    int fringe = 1 + DIO_MAX(image->width, image->height) / FRINGE_SIDE, margin = fringe + 1,
        width = image->width + 2 * margin, count = width * (image->height + 2 * margin);
    ground self = {width,
                   count,
                   fringe,
                   margin,
                   .clear = DIO_TAKE(arena, count, float),
                   .shadow = DIO_TAKE(arena, count, float)};
    if (arena->failed) return self;
    uint32_t brightest = find_brightest(image);
    for (int at = 0; at < count; at++) self.clear[at] = 1;
    for (int i = 0; i < image->width * image->height; i++) {
        if (!(image->pixels[i] >> 24) || is_shade(image->pixels[i], brightest)) continue;
        self.figure_ink += (float)(image->pixels[i] >> 24) / 255;
        float *middle = self.clear + point_of(&self, image, i);
        for (int step = -fringe; step <= fringe; step++) middle[step] = middle[step * width] = 0;
    }
    for (int i = 0; i < image->width * image->height; i++) {
        int at = point_of(&self, image, i);
        self.shadow_ink += self.shadow[at] = self.clear[at] * (float)(image->pixels[i] >> 24) / 255;
    }
    return self;
}

/* Takes as much of a shadow's alpha out of a pixel as its colour allows, and returns that. */
static float take_shadow(dio_color *pixel, float shadow)
{
    float alpha = (float)(*pixel >> 24) / 255, light[3], most = 0;
    if (alpha == 1) return shadow;
    const float *linear = dio_r2d_linear_levels();
    for (int i = 0; i < 3; i++) {
        light[i] = alpha * linear[*pixel >> 8 * i & 255];
        most = fmaxf(most, light[i]);
    }
    shadow = floorf(255 * fminf(shadow, (alpha - most) / (1 - most))) / 255;
    if (shadow <= 0) return 0;
    alpha = (alpha - shadow) / (1 - shadow);
    *pixel = (dio_color)lroundf(255 * alpha) << 24;
    for (int i = 0; i < 3 && *pixel; i++) *pixel |= r2d_to_level(light[i] / alpha, linear) << 8 * i;
    return shadow;
}

static bool split(dio_cutout *figure, dio_cutout *shadow)
{
    dio_arena arena = {0};
    const dio_image *image = &figure->image;
    ground under = find_ground(image, &arena);
    arena.failed |= !bake_new_cutout(bake_bounds_of(figure), shadow);
    dio_color *out = shadow->image.pixels;
    int count = image->width * image->height;
    for (int i = 0; i < count && !arena.failed && under.figure_ink > 0; i++)
        if (under.clear[point_of(&under, image, i)] > 0)
            out[i] = image->pixels[i], image->pixels[i] = 0;
    if (!arena.failed)
        bake_spread(under.shadow, under.clear, under.width, under.count,
                    SPREAD * (float)under.fringe, &arena);
    for (int i = 0; i < count && !arena.failed; i++)
        if (image->pixels[i])
            out[i] = (dio_color)lroundf(255 * take_shadow(&image->pixels[i],
                                                          under.shadow[point_of(&under, image, i)]))
                     << 24;
    return dio_arena_release(&arena);
}

static bool is_plain(const bake_label *label)
{
    return !label->state && !*label->expression.text && !*label->clip.text && !*label->joint.text &&
           label->blend == R2D_NORMAL && !bake_side_of(&label->part);
}

/* How many drawings there are, if all are plain ones of these parts; or else 0. */
static size_t count_if_only(const bake_character *character, const r2d_name *one,
                            const r2d_name *other)
{
    const bake_turnaround *frames = character->frames.items;
    size_t count = 0;
    for (size_t i = 0; i < character->frames.count; i++)
        for (size_t k = 0; k < frames[i].drawings.count; k++, count++) {
            const bake_label *label = &frames[i].drawings.items[k].label;
            if (!is_plain(label) ||
                (!bake_same_name(&label->part, one) && !bake_same_name(&label->part, other)))
                return 0;
        }
    return count;
}

static bool is_all_shade(const dio_image *image)
{
    for (int i = 0; i < image->width * image->height; i++)
        if (image->pixels[i] >> 24 && !bake_is_shade(image->pixels[i])) return false;
    return true;
}

/* Of art in two layers, the farther may be the shadow already. The figure is put first. */
static void adopt_layer(bake_character *character)
{
    bake_turnaround *frames = character->frames.items;
    const bake_drawing *near = frames->drawings.items, *far = near;
    for (const bake_drawing *each = near; each < frames->drawings.items + frames->drawings.count;
         each++) {
        if (!bake_same_view(each, near)) continue;
        if (each->stacking > near->stacking) near = each;
        if (each->stacking < far->stacking) far = each;
    }
    r2d_name name = far->label.part;
    if (!is_all_shade(&far->cutout.image) || is_all_shade(&near->cutout.image) ||
        !count_if_only(character, &name, &near->label.part))
        return;
    for (bake_turnaround *frame = frames; frame < frames + character->frames.count; frame++)
        for (size_t k = 0; k < frame->drawings.count; k++) {
            bake_drawing *list = frame->drawings.items;
            list[k].label.shadow = bake_same_name(&list[k].label.part, &name);
            if (list[k].label.shadow || !list->label.shadow) continue;
            bake_drawing figure = list[k];
            list[k] = *list, *list = figure;
        }
}

static bool may_split(const bake_character *character, const r2d_name *reserved)
{
    const bake_turnaround *frames = character->frames.items;
    const r2d_name *name = &frames->drawings.items->label.part;
    size_t count = count_if_only(character, name, name);
    if (!count || bake_same_name(name, reserved)) return false;
    /* There must be room for the shadows, also with mirrored views and in-betweens. */
    for (size_t i = 0; i < character->intervals.count; i++)
        count += character->intervals.items[i].count * frames->drawings.count;
    return count * (character->desc->mirror ? 4 : 2) <= R2D_MAX_PATCHES;
}

static bool split_frame(bake_turnaround *frame, const bake_label *label, int width, int height)
{
    size_t count = frame->drawings.count;
    if (!DIO_RESERVE(frame->drawings, count)) return false;
    for (bake_drawing *figure = frame->drawings.items; figure < frame->drawings.items + count;
         figure++) {
        bake_drawing *shadow = &frame->drawings.items[frame->drawings.count++];
        *shadow = *figure;
        shadow->label = *label, shadow->stacking--;
        if (!split(&figure->cutout, &shadow->cutout)) return false;
        dio_cutout_trim(&figure->cutout, width, height);
        dio_cutout_trim(&shadow->cutout, width, height);
        frame->drawings.count -= !shadow->cutout.image.width;
    }
    return true;
}

bool bake_find_shadows(bake_character *character)
{
    const bake_label label = {.part = {"shadow"}, .shadow = true};
    bake_turnaround *frames = character->frames.items;
    if (frames->views.pitch_count > 1) return true;
    adopt_layer(character);
    if (!may_split(character, &label.part)) return true;
    float figure = 0, shadow = 0;
    for (size_t i = 0; i < frames->drawings.count; i++) {
        dio_arena arena = {0};
        ground under = find_ground(&frames->drawings.items[i].cutout.image, &arena);
        figure += under.figure_ink, shadow += under.shadow_ink;
        if (!dio_arena_release(&arena)) return false;
    }
    for (size_t i = 0;
         i < character->frames.count && shadow > LEAST_SHADOW * figure && shadow < 2 * figure; i++)
        if (!split_frame(&frames[i], &label, character->source_width, character->source_height))
            return false;
    return true;
}
