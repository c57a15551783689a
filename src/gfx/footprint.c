/* Footprints from outlines. Between two columns that hold a corner, every edge is straight, so the
 * outlines are sampled just inside each such strip. */
#include "gfx/footprint.h"

#include "base/array.h"

#include <diorama/math.h>

#include <stdlib.h>

#define FIT 0.004F /* of the width: how far knots may stray from the outlines */
#define GAP 0.04F  /* of the width: parts of a column that are closer than this are one */
enum { MAX_STRIPS = 256 };

static dio_footprint_knot between(dio_footprint_knot a, dio_footprint_knot b, float x)
{
    float share = b.x > a.x ? (x - a.x) / (b.x - a.x) : 0;
    return (dio_footprint_knot){x, dio_lerp(a.front, b.front, share),
                                dio_lerp(a.back, b.back, share)};
}

dio_footprint_knot dio_footprint_at(const dio_footprint *footprint, float x)
{
    const dio_footprint_knot *knot = footprint->knots, *last = knot + footprint->count - 1;
    if (!(x > knot->x)) return *knot;
    if (x >= last->x) return *last;
    while (knot[1].x < x) knot++;
    return between(knot[0], knot[1], x);
}

/* The sample between two that is farthest from the line that joins them. */
static float farthest(const dio_footprint_knot *samples, size_t from, size_t to, size_t *found)
{
    float most = 0;
    for (size_t i = from + 1; i < to; i++) {
        dio_footprint_knot line = between(samples[from], samples[to], samples[i].x);
        float error =
            fmaxf(fabsf(line.front - samples[i].front), fabsf(line.back - samples[i].back));
        if (error > most) *found = i;
        most = fmaxf(most, error);
    }
    return most;
}

dio_footprint dio_footprint_fit(const dio_footprint_knot *samples, size_t count, float tolerance)
{
    if (count < 2) return (dio_footprint){0};
    size_t kept[DIO_FOOTPRINT_KNOTS] = {0, count - 1};
    dio_footprint footprint = {.count = 2};
    while (footprint.count < DIO_FOOTPRINT_KNOTS) {
        float worst = tolerance;
        size_t added = 0;
        for (int i = 1; i < footprint.count; i++) {
            size_t found = 0;
            float error = farthest(samples, kept[i - 1], kept[i], &found);
            if (error > worst) added = found;
            worst = fmaxf(worst, error);
        }
        if (!added) break;
        int place = footprint.count++;
        for (; kept[place - 1] > added; place--) kept[place] = kept[place - 1];
        kept[place] = added;
    }
    for (int i = 0; i < footprint.count; i++) footprint.knots[i] = samples[kept[i]];
    return footprint;
}

static int compare_floats(const void *a, const void *b)
{
    float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

static int nearest_first(const void *a, const void *b)
{
    return compare_floats(&((const dio_footprint_knot *)b)->front,
                          &((const dio_footprint_knot *)a)->front);
}

typedef struct survey {
    const dio_outline *outlines;
    size_t count;
    float gap;
    float *crossings;          /* room for every point */
    dio_footprint_knot *parts; /* the same */
} survey;

/* Finds the parts of a column that are inside the outlines, nearest first. */
static size_t parts_at(const survey *s, float x)
{
    size_t parts = 0;
    for (const dio_outline *it = s->outlines; it < s->outlines + s->count; it++) {
        size_t crossed = 0;
        for (size_t i = 0; i < it->count; i++) {
            dio_vec2 a = it->points[i], b = it->points[(i + 1) % it->count];
            if ((a.x < x) != (b.x < x))
                s->crossings[crossed++] = dio_lerp(a.y, b.y, (x - a.x) / (b.x - a.x));
        }
        qsort(s->crossings, crossed, sizeof(float), compare_floats);
        for (size_t i = 0; i + 1 < crossed; i += 2)
            s->parts[parts++] = (dio_footprint_knot){x, s->crossings[i + 1], s->crossings[i]};
    }
    qsort(s->parts, parts, sizeof *s->parts, nearest_first);
    return parts;
}

/* Gives a column's nearest part and all the rest, and returns how many of those there are. */
static int sample(const survey *s, float x, dio_footprint_knot layers[2])
{
    int found = 0;
    for (size_t i = 0, count = parts_at(s, x); i < count; i++) {
        if (found == 0 || (found == 1 && s->parts[i].front < layers[0].back - s->gap))
            layers[found++] = s->parts[i];
        else
            layers[found - 1].back = fminf(layers[found - 1].back, s->parts[i].back);
    }
    return found;
}

/* The columns of the corners, in order, and of no more than MAX_STRIPS strips. */
static size_t list_columns(const survey *s, float *columns)
{
    size_t count = 0;
    for (const dio_outline *it = s->outlines; it < s->outlines + s->count; it++) {
        for (size_t i = 0; i < it->count; i++) {
            if (!isfinite(it->points[i].x + it->points[i].y)) return 0;
            columns[count++] = it->points[i].x;
        }
    }
    qsort(columns, count, sizeof *columns, compare_floats);
    if (count <= MAX_STRIPS) return count;
    for (size_t i = 0; i <= MAX_STRIPS; i++) columns[i] = columns[i * (count - 1) / MAX_STRIPS];
    return MAX_STRIPS + 1;
}

/* An arch's lintel is flush with its piers. So gaps are bridged with the hull, if that is not much
 * thicker than they are, which it would be round a corner. */
static void bridge_gaps(dio_footprint *footprint, float tolerance)
{
    const dio_footprint_knot *knots = footprint->knots;
    dio_footprint_knot hull[DIO_FOOTPRINT_KNOTS] = {0};
    float thickest = 0, thickest_hull = 0;
    for (int i = 0; i < footprint->count; i++) {
        hull[i] = knots[i];
        for (int left = 0; left < i; left++) {
            for (int right = i + 1; right < footprint->count; right++) {
                dio_footprint_knot chord = between(knots[left], knots[right], knots[i].x);
                hull[i].front = fmaxf(hull[i].front, chord.front);
                hull[i].back = fminf(hull[i].back, chord.back);
            }
        }
        thickest = fmaxf(thickest, knots[i].front - knots[i].back);
        thickest_hull = fmaxf(thickest_hull, hull[i].front - hull[i].back);
    }
    if (thickest_hull < 2 * thickest)
        *footprint = dio_footprint_fit(hull, (size_t)footprint->count, tolerance);
}

static void trace(survey *s, float *columns, dio_footprint *footprint, dio_footprint *rear)
{
    size_t count = list_columns(s, columns), found[2] = {0};
    if (count < 2) return;
    float width = columns[count - 1] - columns[0];
    s->gap = rear ? GAP * width : INFINITY;
    /* With a rear, long strips are sampled along their length too, to find where it parts. */
    dio_footprint_knot samples[2][2 * MAX_STRIPS + 64];
    float gap_left = INFINITY, gap_right = -INFINITY;
    for (size_t i = 1; i < count; i++) {
        float strip = columns[i] - columns[i - 1], inset = width / 4096;
        if (!(strip > 2 * inset)) continue;
        int steps = 1 + (int)(rear ? strip / width * 63 : 0);
        for (int step = 0; step <= steps; step++) {
            dio_footprint_knot layers[2];
            float x = columns[i - 1] + inset + (strip - 2 * inset) * (float)step / (float)steps;
            int layer = sample(s, x, layers);
            if (layer == 0) gap_left = fminf(gap_left, x), gap_right = x;
            while (layer-- > 0) samples[layer][found[layer]++] = layers[layer];
        }
    }
    *footprint = dio_footprint_fit(samples[0], found[0], FIT * width);
    if (gap_left < gap_right && !found[1]) {
        bridge_gaps(footprint, FIT * width);
        footprint->gap_left = gap_left;
        footprint->gap_right = gap_right;
    }
    if (rear) *rear = dio_footprint_fit(samples[1], found[1], FIT * width);
}

static dio_vec2 span_of(const dio_outline *outline)
{
    dio_vec2 span = {INFINITY, -INFINITY};
    for (size_t i = 0; i < outline->count; i++)
        span = (dio_vec2){fminf(span.x, outline->points[i].x), fmaxf(span.y, outline->points[i].x)};
    return span;
}

/* Leaves out what is slight and stands between larger outlines, as the bars of a grille do between
 * its piers: the picture above them is as thick as those. Returns how many are kept. */
static size_t keep_main(const dio_outline *outlines, size_t count, dio_outline *kept)
{
    float widest = 0, left = INFINITY, right = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        dio_vec2 span = span_of(outlines + i);
        widest = fmaxf(widest, span.y - span.x);
        left = fminf(left, span.x);
        right = fmaxf(right, span.y);
    }
    float slight = fminf(widest * 0.4F, (right - left) / 8);
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        dio_vec2 span = span_of(outlines + i);
        bool is_between = span.x > left + slight && span.y < right - slight;
        if (outlines[i].count == 2 || !is_between || !(span.y - span.x < slight))
            kept[found++] = outlines[i];
    }
    return found;
}

bool dio_footprint_of(const dio_outline *outlines, size_t count, dio_footprint *footprint,
                      dio_footprint *rear)
{
    enum { FEW = 16 };
    size_t points = 0;
    for (size_t i = 0; i < count; i++) points += outlines[i].count;
    float few[5 * FEW], *memory = points <= FEW ? few : calloc(points, 5 * sizeof(float));
    footprint->count = 0;
    footprint->gap_left = footprint->gap_right = 0;
    if (rear) rear->count = 0;
    if (!memory) return false;
    dio_outline *kept = count > 2 ? calloc(count, sizeof *kept) : NULL;
    survey s = {.outlines = kept ? kept : outlines,
                .count = kept ? keep_main(outlines, count, kept) : count,
                .crossings = memory + points,
                .parts = (dio_footprint_knot *)(memory + 2 * points)};
    trace(&s, memory, footprint, rear);
    free(kept);
    if (memory != few) free(memory);
    return footprint->count > 0;
}
