#include "baker/morph.h"

#include <float.h>

#define JUDGED_SIDE 150.0F     /* pixels */
#define PIN_SLACK 2.0F         /* pixels of the sketches */
#define PLAIN_DIFFERENCE 0.12F /* in the channel that differs most */

bake_morph bake_new_morph(dio_arena *arena, int columns, int rows)
{
    bake_morph morph = {.columns = columns, .rows = rows};
    dio_vec2 *places = DIO_TAKE(arena, BAKE_PLACES * columns * rows, dio_vec2);
    for (int i = 0; places && i < BAKE_PLACES; i++) morph.places[i] = places + i * columns * rows;
    return morph;
}

static int triangle_count(const bake_morph *morph)
{
    return 2 * (morph->columns - 1) * (morph->rows - 1);
}

static void corners_of(const bake_morph *morph, int place, int triangle, dio_vec2 corners[3])
{
    int square = triangle / 2, first = square + square / (morph->columns - 1);
    const dio_vec2 *upper = morph->places[place] + first, *lower = upper + morph->columns;
    corners[0] = upper[0];
    corners[1] = triangle % 2 ? lower[1] : upper[1];
    corners[2] = triangle % 2 ? lower[0] : lower[1];
}

typedef struct painter {
    const bake_sketch *onto, *drawing;
    dio_vec2 values[3];
    dio_vec2 *shifts;
    bool *known;
} painter;

static void paint_shift(void *context, int x, int y, const float weights[3])
{
    const painter *self = context;
    int at = y * self->onto->picture.width + x;
    self->known[at] = true;
    self->shifts[at] = bake_mix_corners(self->values, weights);
}

/* Gives the unknown points of a line the shift of a known one before them, or else after. */
static void spread(const painter *self, int first, int stride, int count)
{
    for (int pass = 0; pass < 2; pass++, first += (count - 1) * stride, stride = -stride)
        for (int i = 1, at = first + stride; i < count; i++, at += stride)
            if (!self->known[at] && self->known[at - stride])
                self->shifts[at] = self->shifts[at - stride], self->known[at] = true;
}

bool bake_paint_shifts(const bake_morph *morph, int from, int to, const bake_sketch *sketch,
                       dio_vec2 *shifts)
{
    dio_arena arena = {0};
    int width = sketch->picture.width, height = sketch->picture.height;
    painter out = {sketch, .shifts = shifts, .known = DIO_TAKE(&arena, width * height, bool)};
    if (!out.known) return false;
    for (int n = 0; n < triangle_count(morph); n++) {
        dio_vec2 corners[3];
        corners_of(morph, from, n, corners);
        corners_of(morph, to, n, out.values);
        for (int i = 0; i < 3; i++) {
            out.values[i] = dio_vec2_sub(out.values[i], corners[i]);
            corners[i] = bake_to_lattice(sketch, corners[i]);
        }
        bake_each_point(corners, width, height, paint_shift, &out);
    }
    for (int y = 0; y < height; y++) spread(&out, y * width, 1, width);
    for (int x = 0; x < width; x++) spread(&out, x, width, height);
    return dio_arena_release(&arena);
}

static void paint_shade(void *context, int x, int y, const float weights[3])
{
    const painter *self = context;
    self->onto->picture.pixels[y * self->onto->picture.width + x] =
        bake_sample_at(&self->drawing->picture, bake_mix_corners(self->values, weights)).value;
}

void bake_draw_halfway(const bake_morph *morph, int side, const bake_sketch *drawing,
                       const bake_sketch *onto)
{
    painter out = {.onto = onto, .drawing = drawing};
    for (int n = 0; n < triangle_count(morph); n++) {
        dio_vec2 corners[3];
        corners_of(morph, BAKE_HALFWAY, n, corners);
        corners_of(morph, side, n, out.values);
        for (int i = 0; i < 3; i++) {
            out.values[i] = bake_to_lattice(drawing, out.values[i]);
            corners[i] = bake_to_lattice(onto, corners[i]);
        }
        bake_each_point(corners, onto->picture.width, onto->picture.height, paint_shade, &out);
    }
}

dio_vec2 bake_follow(const bake_morph *morph, int from, int to, dio_vec2 point)
{
    dio_vec2 found = point;
    float most_inward = -FLT_MAX;
    for (int n = 0; n < triangle_count(morph) && most_inward < 0; n++) {
        dio_vec2 corners[3];
        corners_of(morph, from, n, corners);
        float weights[3] = {0}, inward = bake_weigh_corners(corners, point, weights);
        if (inward <= most_inward) continue;
        most_inward = inward;
        corners_of(morph, to, n, corners);
        found = bake_mix_corners(corners, weights);
    }
    return found;
}

/* Whether every triangle that has one end of a pin leads to the other. */
static bool leads_only_to(const bake_morph *morph, int side, const bake_pin *pin, float slack)
{
    for (int n = 0; n < triangle_count(morph); n++) {
        dio_vec2 corners[3];
        float weights[3] = {0};
        corners_of(morph, side, n, corners);
        if (bake_weigh_corners(corners, pin->at[side], weights) < 0) continue;
        corners_of(morph, !side, n, corners);
        if (dio_vec2_distance(bake_mix_corners(corners, weights), pin->at[!side]) > slack)
            return false;
    }
    return true;
}

bool bake_keeps_pins(const bake_pair *pair, const bake_morph *morph)
{
    for (int i = 0; i < 2 * pair->pin_count; i++)
        if (!leads_only_to(morph, i % 2, &pair->pins[i / 2],
                           PIN_SLACK * pair->sketches[0]->spacing))
            return false;
    return true;
}

/* A pixel is a ghost if its colour lies plainly outside all that the other picture has around it.
 * Ghosts are counted against the pixels that have any detail to show. */
static void compare(const bake_picture pictures[2], bake_morph *morph)
{
    int width = pictures[0].width, count = width * pictures[0].height;
    double difference = 0, ink = 1e-6, ghosts = 0, veil = 0, detail = 1;
    for (int at = width; at < count - width; at++) {
        shade own[2] = {pictures[0].pixels[at], pictures[1].pixels[at]};
        if (own[0][3] + own[1][3] == 0) continue;
        ink += (own[0][3] + own[1][3]) / 2;
        difference += sqrtf(shade_dot(own[0] - own[1], own[0] - own[1]));
        for (int side = 0; side < 2; side++) {
            const shade *other = pictures[!side].pixels + at;
            const shade around[4] = {other[-1], other[1], other[-width], other[width]};
            shade low = *other, high = *other;
            for (int i = 0; i < 4; i++)
                low = shade_min(low, around[i]), high = shade_max(high, around[i]);
            float beyond = shade_largest(shade_max(own[side] - high, low - own[side]));
            ghosts += dio_clamp(beyond / PLAIN_DIFFERENCE - 0.5F, 0, 1);
            veil += dio_clamp(2 * (own[side][3] - high[3]) - 0.5F, 0, 1);
            detail += dio_clamp(shade_largest(high - low) / PLAIN_DIFFERENCE - 0.5F, 0, 1);
        }
    }
    morph->difference = (float)(difference / ink);
    morph->veil = (float)(veil / ink);
    morph->ghosting = (float)(ghosts / detail);
}

/* The mean square of a drawing's shear, and of the share by which it is stretched or squeezed. A
 * turn is expected to change widths, so they count less. */
static float strain_of(const bake_morph *morph, int side, const bake_sketch *drawing)
{
    const dio_vec2 *drawn = morph->places[side], *halfway = morph->places[BAKE_HALFWAY];
    double sum = 0, total = 1e-9;
    for (int at = 0, below = morph->columns; below < morph->columns * morph->rows; at++, below++) {
        if ((at + 1) % morph->columns == 0) continue;
        dio_vec2 across = dio_vec2_sub(drawn[at + 1], drawn[at]),
                 down = dio_vec2_sub(drawn[below], drawn[at]),
                 middle = dio_vec2_lerp(drawn[at + 1], drawn[below], 0.5F),
                 widened = dio_vec2_sub(dio_vec2_sub(halfway[at + 1], halfway[at]), across),
                 raised = dio_vec2_sub(dio_vec2_sub(halfway[below], halfway[at]), down);
        float area = fmaxf(dio_vec2_cross(across, down), 0),
              alpha = bake_shade_at(drawing, middle)[3];
        sum += alpha *
               (widened.x * widened.x / 2 + widened.y * widened.y + dio_vec2_dot(raised, raised));
        total += alpha * area;
    }
    return (float)(sum / total);
}

static bool measure(const bake_pair *pair, bake_morph *morph)
{
    dio_arena arena = {0};
    dio_vec2 low = {FLT_MAX, FLT_MAX}, high = {-FLT_MAX, -FLT_MAX};
    for (int i = 0; i < morph->columns * morph->rows; i++)
        bake_widen(&low, &high, morph->places[BAKE_HALFWAY][i]);
    float spacing = fmaxf(pair->sketches[0]->spacing, bake_side(pair->sketches, 2) / JUDGED_SIDE);
    bake_picture pictures[2];
    for (int side = 0; side < 2; side++) {
        bake_sketch drawing = bake_shrink(&arena, pair->sketches[side], spacing),
                    onto = bake_blank_sketch(&arena, low, high, spacing);
        if (!arena.failed) bake_draw_halfway(morph, side, &drawing, &onto);
        pictures[side] = onto.picture;
        if (!arena.failed) morph->strains[side] = strain_of(morph, side, &drawing);
    }
    if (!arena.failed) compare(pictures, morph);
    return dio_arena_release(&arena);
}

bake_morph bake_judge(const bake_pair *pair, bake_morph morph, dio_arena *arena)
{
    arena->failed |= !morph.places[0] || !measure(pair, &morph);
    return morph;
}
