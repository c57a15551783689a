#include "baker/windows.h"

#include "baker/vector.h"

/* Shares of the way from one view to the next: */
#define BLEND 0.16F      /* half of that in which both drawings show */
#define LATEST_END 0.96F /* by which a drawing has gone */
#define LEANING 0.65F
#define EARLIEST_CUT 0.02 /* from halfway */
#define LATEST_CUT 0.1F
#define LAST_SHOWN 0.8 /* of the way to where a drawing with no neighbour would have no area */

#define LONGEST_BLEND                                                                              \
    7.5 /* degrees; views that are far apart agree less, so mixing them shows more */

/* The most ghosting with which a part that is matched alone is cross-faded. */
#define CLEAN_PART 0.6F

enum { PROBES = 16, MOST_EASINGS = 24 };

static bake_drawing *neighbour(const bake_turnaround *turnaround, const bake_part *part, int view,
                               bake_axis axis, int steps)
{
    int other = view == R2D_NONE ? R2D_NONE : bake_step(turnaround, view, axis, steps);
    return other == R2D_NONE ? NULL : part->in_view[other];
}

/* How many degrees a drawing that moves outwards must at least turn, if it lies on something round,
 * for its inner edge to get where its outer edge is. */
static double degrees_to_rim(const bake_turnaround *turnaround, const bake_drawing *drawing,
                             float way)
{
    const dio_cutout *cutout = &drawing->cutout;
    float inner = 0, outer = 0, start = (float)cutout->x - turnaround->middle.x;
    for (int y = 0; y < cutout->image.height; y++) {
        const dio_color *row = cutout->image.pixels + (size_t)y * cutout->image.width;
        int left = 0, right = cutout->image.width;
        while (left < right && !(row[left] >> 31)) left++;
        while (left < right && !(row[right - 1] >> 31)) right--;
        inner += (float)(right - left) * way * (start + (float)(way > 0 ? left : right));
        outer += (float)(right - left) * way * (start + (float)(way > 0 ? right : left));
    }
    if (inner <= 0) return 0;
    return dio_atan2(sqrtf(fmaxf(outer * outer - inner * inner, 0)), inner) * (180 / DIO_PI);
}

/* The share of the way to the next view at which a drawing that is not in it has gone. Its area is
 * taken to fall as the cosine through this view and the one before, as a flat mark's does. One that
 * wraps round lasts longer. */
static double vanishing_share(const bake_turnaround *turnaround, const bake_part *part,
                              const bake_drawing *drawing, bake_axis axis, int steps)
{
    const bake_drawing *before = neighbour(turnaround, part, drawing->view, axis, -steps);
    if (!before) return LAST_SHOWN * 0.5;
    dio_vec2 turn = direction_of(fabs(bake_span(turnaround, drawing->view, axis, -steps)));
    double degrees = dio_atan2(turn.y, before->area / drawing->area - turn.x) * (180 / DIO_PI);
    if (axis == BAKE_YAW)
        degrees = fmax(degrees, degrees_to_rim(turnaround, drawing,
                                               drawing->centre.x > before->centre.x ? 1 : -1));
    return LAST_SHOWN * dio_clamp((float)(0.9F * degrees /
                                          fabs(bake_span(turnaround, drawing->view, axis, steps))),
                                  0.15F, 0.7F);
}

/* The drawing that has more to show looks better squeezed than the other does stretched, so it is
 * kept for more of the way. These return the shares of the way from the first to the second at
 * which their hand-over begins and ends. */
static dio_point time_fade(double lead, double span)
{
    double middle = 0.5 + fmax(-0.38, fmin(LEANING * lead, 0.38));
    double blend = fmin(fmin(BLEND, LONGEST_BLEND / span), LATEST_END - fmax(middle, 1 - middle));
    return (dio_point){middle - blend, middle + blend};
}

static dio_point cut_at(double share, double span)
{
    return (dio_point){share - BAKE_CUT / 2 / span, share + BAKE_CUT / 2 / span};
}

/* Games show the angle that is exactly halfway, so no cut is there. */
static dio_point time_cut(double lead, double span)
{
    return cut_at(0.5 + copysign(fmin(fmax(fabs(LEANING * lead), EARLIEST_CUT), LATEST_CUT), lead),
                  span);
}

static void set_side(const bake_turnaround *turnaround, const bake_part *part,
                     const bake_guide_leg *guide, bake_drawing *drawing, bake_axis axis, int side)
{
    int steps = side ? 1 : -1, next = bake_step(turnaround, drawing->view, axis, steps);
    if (next == R2D_NONE) return;
    const bake_drawing *first = side ? drawing : part->in_view[next],
                       *second = side ? part->in_view[next] : drawing;
    const bake_guide_leg *leg = guide ? &guide[2 * (side ? drawing->view : next) + axis] : NULL;
    double span = bake_span(turnaround, drawing->view, axis, steps);
    dio_point shares;
    /* Cuts must meet those of other parts, frames and pitches, so most take no lead. */
    if (leg && leg->morph.places[0]) {
        shares = leg->clean
                     ? time_fade(dio_clamp(leg->lead, -LATEST_CUT / LEANING, LATEST_CUT / LEANING),
                                 fabs(span))
                     : time_cut(turnaround->views.pitch_count == 1 ? leg->lead : 0, fabs(span));
    } else if (first && second) {
        shares =
            first->mismatch[axis] <= CLEAN_PART
                ? time_fade((first->area - second->area) / (first->area + second->area), fabs(span))
                : time_cut(0, fabs(span));
    } else {
        double gone = vanishing_share(turnaround, part, drawing, axis, steps);
        shares = cut_at(side ? gone : 1 - gone, fabs(span));
    }
    drawing->windows[axis].gone[side] = (side ? shares.y : 1 - shares.x) * span;
    drawing->windows[axis].full[side] = (side ? shares.x : 1 - shares.y) * span;
}

/* The views at the corners of a cell: bit 0 of the number is a step in yaw, and bit 1 in pitch. */
static bool find_corners(const bake_turnaround *turnaround, const bake_part *part, int view,
                         bake_drawing *corners[4])
{
    for (int i = 0; i < 4; i++) {
        corners[i] = neighbour(turnaround, part, bake_step(turnaround, view, BAKE_YAW, i % 2),
                               BAKE_PITCH, i / 2);
        if (!corners[i]) return false;
    }
    return true;
}

static double least_cover(bake_drawing *const corners[4], const double spans[2])
{
    double least = 1;
    for (int probe = 0; probe < PROBES * PROBES; probe++) {
        int at[2] = {probe % PROBES, probe / PROBES};
        double sum = 0;
        for (int i = 0; i < 4; i++) {
            double weight = 1;
            for (int axis = 0; axis < 2; axis++) {
                int far = i >> axis & 1;
                const bake_window *window = &corners[i]->windows[axis];
                double degrees = ((at[axis] + 0.5) / PROBES - far) * spans[axis];
                double t = dio_clamp((float)((window->gone[!far] - degrees) /
                                             (window->gone[!far] - window->full[!far])),
                                     0, 1);
                weight *= t * t * (3 - 2 * t);
            }
            sum += weight;
        }
        least = fmin(least, sum);
    }
    return least;
}

/* Four hand-overs that lean different ways can leave a hole in the middle of their cell. Returns
 * whether these did, and had to be eased towards even ones. */
static bool ease_cell(const bake_turnaround *turnaround, const bake_part *part, int view)
{
    bake_drawing *corners[4];
    if (!find_corners(turnaround, part, view, corners)) return false;
    double spans[2] = {bake_span(turnaround, view, BAKE_YAW, 1),
                       bake_span(turnaround, view, BAKE_PITCH, 1)};
    if (least_cover(corners, spans) > 1.5 * R2D_FULL_COVER) return false;
    for (int i = 0; i < 8; i++) {
        int axis = i / 4, far = i % 4 >> axis & 1;
        bake_window *window = &corners[i % 4]->windows[axis];
        double span = far ? -spans[axis] : spans[axis];
        window->gone[!far] += 0.2 * ((0.5 + BLEND) * span - window->gone[!far]);
        window->full[!far] += 0.2 * ((0.5 - BLEND) * span - window->full[!far]);
    }
    return true;
}

void bake_set_windows(const bake_turnaround *turnaround, int part, const bake_guide_leg *guide)
{
    const bake_part *own = &turnaround->parts.items[part];
    for (int view = 0; view < turnaround->view_count; view++)
        for (int i = 0; i < 4 && own->in_view[view]; i++)
            set_side(turnaround, own, guide, own->in_view[view], i / 2, i % 2);
    bool eased = true;
    for (int round = 0; round < MOST_EASINGS && eased; round++) {
        eased = false;
        for (int view = 0; view < turnaround->view_count; view++)
            eased |= ease_cell(turnaround, own, view);
    }
    for (size_t i = 0; i < turnaround->series.count; i++) {
        const bake_series *series = &turnaround->series.items[i];
        for (int n = 0; n < 2 * turnaround->view_count && series->part == part; n++)
            if (series->in_view[n / 2] && own->in_view[n / 2])
                series->in_view[n / 2]->windows[n % 2] = own->in_view[n / 2]->windows[n % 2];
    }
}

void bake_set_cuts(bake_turnaround *turnaround, const bake_guide_leg *guide, bool everywhere)
{
    for (int view = 0; view < turnaround->view_count && turnaround->views.pitch_count == 1;
         view++) {
        const bake_guide_leg *leg = &guide[2 * view + BAKE_YAW];
        if (!leg->morph.places[0] || (!everywhere && leg->clean)) continue;
        dio_point shares = time_cut(leg->lead, bake_span(turnaround, view, BAKE_YAW, 1));
        turnaround->views.cuts[view] = (shares.x + shares.y) / 2;
    }
}

double bake_handover(const bake_turnaround *turnaround, const bake_drawing *drawing, bake_axis axis,
                     int side)
{
    const bake_window *window = &drawing->windows[axis];
    if (!drawing->piece) return (window->full[side] + window->gone[side]) / 2;
    double cut = turnaround->views.cuts[bake_step(turnaround, drawing->view, axis, side - 1)];
    return (side ? cut : 1 - cut) * bake_span(turnaround, drawing->view, axis, side ? 1 : -1);
}

const bake_drawing *bake_leading_drawing(const bake_turnaround *turnaround, int part, int view,
                                         bake_axis axis, double degrees)
{
    const bake_part *own = &turnaround->parts.items[part];
    const bake_drawing *first = own->in_view[view],
                       *next = neighbour(turnaround, own, view, axis, 1);
    if (first && next)
        return 2 * degrees <= first->windows[axis].full[1] + first->windows[axis].gone[1] ? first
                                                                                          : next;
    if (first) return degrees < first->windows[axis].gone[1] ? first : NULL;
    degrees -= bake_span(turnaround, view, axis, 1);
    return next && degrees > next->windows[axis].gone[0] ? next : NULL;
}
