/* Finds a footprint in a picture.
 *
 * The lowest opaque texel of a column is on the ground, unless the outline rises to it more steeply
 * than the ground's axes do: then it hangs in the air, as the vault of an arch and the crown of a
 * tree do. That gives the front edge. The back edge closes it along those axes, but is no farther
 * than the picture's top edge allows, which mirrors it at the thing's height. */
#include "gfx/relief.h"

#include "gfx/footprint.h"
#include "gfx/state.h"

#include <diorama/math.h>

#include <stdlib.h>

enum { SOLID_ALPHA = 176 };

typedef struct column {
    int top, bottom; /* of its solid texels; bottom is 0 if there are none */
    float ground;    /* the lowest that the ground can be, going by the other columns */
} column;

typedef struct picture {
    column *columns;
    dio_footprint_knot *samples;
    int left, right; /* of the solid columns */
    float slope, tolerance;
} picture;

uint32_t dio_relief_version(const dio_gfx *gfx, dio_texture texture)
{
    return dio_texture_edits(gfx, texture);
}

uint64_t dio_relief_changes(const dio_gfx *gfx)
{
    return gfx->textures.edits;
}

/* Finds the columns' ends, and returns the box round them. */
static dio_rect scan(const dio_surface *surface, dio_irect area, uint32_t least, column *columns)
{
    int width = area.right - area.left;
    memset(columns, 0, (size_t)width * sizeof *columns);
    for (int y = 0; y < area.bottom - area.top; y++) {
        const uint32_t *row =
            surface->pixels + (size_t)(area.top + y) * surface->stride + area.left;
        for (int x = 0; x < width; x++) {
            if (row[x] >> 24 < least) continue;
            if (!columns[x].bottom) columns[x].top = y;
            columns[x].bottom = y + 1;
        }
    }
    dio_irect box = {width, DIO_MAX_SIDE, 0, 0};
    for (int x = 0; x < width; x++)
        if (columns[x].bottom)
            box = (dio_irect){DIO_MIN(box.left, x), DIO_MIN(box.top, columns[x].top), x + 1,
                              DIO_MAX(box.bottom, columns[x].bottom)};
    if (!box.right) return (dio_rect){0};
    return (dio_rect){box.left, box.top, box.right - box.left, box.bottom - box.top};
}

/* Samples the columns that touch the ground, and returns how many do. */
static size_t find_front(picture *p)
{
    float steepest = p->slope * 1.08F, ground = 0;
    for (int x = p->left; x < p->right; x++)
        p->columns[x].ground = ground = fmaxf(ground - steepest, (float)p->columns[x].bottom);
    for (int x = p->right - 1; x >= p->left; x--)
        p->columns[x].ground = ground = fmaxf(ground - steepest, p->columns[x].ground);
    size_t count = 0;
    for (int x = p->left; x < p->right; x++) {
        float bottom = (float)p->columns[x].bottom;
        if (bottom > 0 && bottom >= p->columns[x].ground - p->tolerance)
            p->samples[count++] = (dio_footprint_knot){(float)x + 0.5F, bottom, bottom};
    }
    return count;
}

static float top_at(const picture *p, float x)
{
    return (float)p->columns[(int)dio_clamp(x, (float)p->left, (float)p->right - 1)].top;
}

/* Closes the footprint at the back, and returns the height. */
static float find_back(picture *p, size_t count)
{
    dio_footprint_knot *samples = p->samples, first = samples[0], last = samples[count - 1];
    for (dio_footprint_knot *it = samples; it < samples + count; it++)
        it->back = fminf(it->front, fmaxf(first.front - (it->x - first.x) * p->slope,
                                          last.front - (last.x - it->x) * p->slope));
    /* A little inside the ends, past any plinth. */
    dio_footprint_knot left = samples[count / 12], right = samples[count - 1 - count / 12];
    float height = fmaxf(fminf(left.back - top_at(p, left.x), right.back - top_at(p, right.x)), 0);
    for (dio_footprint_knot *it = samples; it < samples + count; it++) {
        float mirrored = fminf(top_at(p, it->x) + height, it->front);
        if (mirrored > it->back + 3 * p->tolerance) it->back = mirrored;
    }
    return height;
}

/* Whether a good part of the base is straight and has the ground's slope. */
static bool is_slanted(const picture *p, const dio_footprint *footprint, size_t grounded)
{
    const dio_footprint_knot *knots = footprint->knots;
    float width = (float)(p->right - p->left), along = 0;
    float reach = knots[footprint->count - 1].x - knots[0].x;
    for (int i = 1; i < footprint->count; i++) {
        float run = knots[i].x - knots[i - 1].x, rise = fabsf(knots[i].front - knots[i - 1].front);
        if (fabsf(rise - run * p->slope) <= run * p->slope / 5 + 0.5F && rise >= 2) along += run;
    }
    return width >= 16 && reach >= width * 0.75F && along >= reach * 0.7F &&
           (float)grounded >= reach * 0.3F;
}

/* A corner that opens sideways shows only its near arm's base. The far arm gives itself away by a
 * top edge that leaves one end of the near arm with the opposite slope. */
static void find_rear(const picture *p, dio_relief *relief)
{
    const dio_footprint *near = &relief->footprint;
    dio_footprint_knot first = near->knots[0], last = near->knots[near->count - 1];
    dio_footprint_knot joint = first.front < last.front ? first : last;
    float reach = first.front < last.front ? last.x - first.x : first.x - last.x;
    dio_footprint_knot middle = dio_footprint_at(near, joint.x + reach / 2);
    float thickness = middle.front - middle.back, rise = fabsf(reach) * p->slope;
    if (thickness > rise / 2) return;
    for (int i = 2; i <= 7; i++) {
        float expected = joint.front - rise * (float)i / 10 - relief->height;
        if (fabsf(top_at(p, joint.x + reach * (float)i / 10) - expected) > rise / 6) return;
    }
    /* Its arms are equally thick, so they part where the far one's front meets the near's back. */
    float parting = thickness / rise, turn = 1 - parting / 2;
    const float shares[] = {parting, turn, 1};
    relief->rear.count = 3;
    for (int i = 0; i < 3; i++) {
        float line = joint.front - rise * shares[i];
        relief->rear.knots[reach > 0 ? i : 2 - i] = (dio_footprint_knot){
            joint.x + reach * shares[i], line + thickness, i == 2 ? line + thickness : line};
    }
}

/* The columns between the first and the last wide stretch that does not touch the ground. */
static void find_gap(const picture *p, size_t count, dio_footprint *footprint)
{
    for (const dio_footprint_knot *it = p->samples + 1; it < p->samples + count; it++) {
        if (it->x - it[-1].x < (float)(p->right - p->left) / 8) continue;
        if (footprint->gap_right == 0) footprint->gap_left = it[-1].x;
        footprint->gap_right = it->x;
    }
}

static void infer(picture *p, dio_relief *relief)
{
    size_t count = find_front(p);
    float first = p->samples[0].x, last = p->samples[count - 1].x;
    relief->foot.x = (first + last) / 2;
    if (count < 2) return;
    relief->height = find_back(p, count);
    relief->footprint = dio_footprint_fit(p->samples, count, p->tolerance);
    relief->is_slanted = is_slanted(p, &relief->footprint, count);
    if (!relief->is_slanted) return;
    find_rear(p, relief);
    find_gap(p, count, &relief->footprint);
}

static int compare_heights(const void *a, const void *b)
{
    float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

/* The middle one of the heights at which the picture's top is above the footprint's back. */
static float height_over(const picture *p, const dio_relief *relief)
{
    enum { SAMPLES = 9 };
    const dio_footprint *near = &relief->footprint, *rear = &relief->rear;
    float heights[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        float x =
            dio_lerp(near->knots[0].x, near->knots[near->count - 1].x, ((float)i + 0.5F) / SAMPLES);
        bool has_rear = rear->count && x > rear->knots[0].x && x < rear->knots[rear->count - 1].x;
        heights[i] = dio_footprint_at(has_rear ? rear : near, x).back - top_at(p, x);
    }
    qsort(heights, SAMPLES, sizeof *heights, compare_heights);
    return fmaxf(heights[SAMPLES / 2], 0);
}

static void study(const dio_surface *surface, dio_irect area, picture *p, dio_relief *relief)
{
    relief->shown = scan(surface, area, 1, p->columns);
    relief->solid = scan(surface, area, SOLID_ALPHA, p->columns);
    /* A ghost, or a glow with a hard core, is as large as it looks. */
    if (relief->solid.h < relief->shown.h / 3) relief->solid = scan(surface, area, 16, p->columns);
    if (relief->solid.w == 0) return;
    p->left = (int)relief->solid.x;
    p->right = p->left + (int)relief->solid.w;
    p->tolerance = 1 + relief->solid.w / 64;
    relief->foot.y = relief->solid.y + relief->solid.h;
    relief->height = relief->solid.h;
    if (relief->footprint.count)
        relief->height = height_over(p, relief);
    else
        infer(p, relief);
}

dio_relief dio_relief_of(dio_gfx *gfx, dio_texture texture, dio_rect source, float slope,
                         const dio_outline *outlines, size_t outline_count)
{
    dio_rect whole = {0, 0, source.w, source.h};
    dio_relief relief = {
        .shown = whole, .solid = whole, .foot = {source.w / 2, source.h}, .height = source.h};
    relief.is_slanted = dio_footprint_of(outlines, outline_count, &relief.footprint, &relief.rear);

    dio_surface *surface = dio_texture_surface(gfx, texture);
    if (!surface || surface->is_target || dio_relief_version(gfx, texture) == DIO_MAX_EDITS ||
        !(source.x >= 0 && source.y >= 0 && source.w >= 1 && source.h >= 1) ||
        source.x + source.w > (float)surface->width ||
        source.y + source.h > (float)surface->height || !dio_gfx_fetch(gfx, surface, NULL))
        return relief;
    dio_irect area = {(int)source.x, (int)source.y, (int)source.x + (int)source.w,
                      (int)source.y + (int)source.h};
    picture p = {.columns = malloc((size_t)source.w * sizeof *p.columns),
                 .samples = calloc((size_t)source.w, sizeof *p.samples),
                 .slope = slope};
    if (p.columns && p.samples) study(surface, area, &p, &relief);
    free(p.columns);
    free(p.samples);
    return relief;
}
