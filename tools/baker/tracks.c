#include "baker/tracks.h"

#include <float.h>

#define BLEND 0.2F /* half the share of the way between two views in which both show */
#define SMOOTHING 1e-8F
#define DEGREES (180 / DIO_PI)

enum { FIT_SAMPLES = 12 }; /* on each side of the view */

static const bake_drawing *neighbour(const bake_turnaround *turnaround, const bake_series *series,
                                     int view, bake_axis axis, int steps)
{
    int other = view == R2D_NONE ? R2D_NONE : bake_step(turnaround, view, axis, steps);
    return other == R2D_NONE ? NULL : series->in_view[other];
}

/* The share of the way to the next view at which a drawing that is not in it has gone. Its area is
 * taken to fall as the cosine through this view and the one before. */
static double vanishing_share(const bake_turnaround *turnaround, const bake_series *series,
                              const bake_drawing *drawing, bake_axis axis, int steps)
{
    const bake_drawing *before = neighbour(turnaround, series, drawing->view, axis, -steps);
    if (!before) return 0.5 + BLEND;
    dio_vec2 turn = direction_of(fabs(bake_span(turnaround, drawing->view, axis, -steps)));
    double degrees = dio_atan2(turn.y, before->area / drawing->area - turn.x) * DEGREES;
    return dio_clamp(
        (float)(0.9F * degrees / fabs(bake_span(turnaround, drawing->view, axis, steps))), 0.15F,
        0.5F + BLEND);
}

void bake_set_windows(const bake_turnaround *turnaround, const bake_series *series,
                      bake_drawing *drawing)
{
    for (bake_axis axis = BAKE_YAW; axis <= BAKE_PITCH; axis++)
        for (int side = 0, steps = -1; side < 2; side++, steps += 2) {
            int next = bake_step(turnaround, drawing->view, axis, steps);
            if (next == R2D_NONE) continue;
            double gone = 0.5 + BLEND, full = 0.5 - BLEND,
                   span = bake_span(turnaround, drawing->view, axis, steps);
            /* Weights must not add up to more than 1 with those of the drawings that go on. */
            const bake_drawing *plain =
                bake_find_drawing(turnaround, series->part, R2D_NONE, BAKE_PLAIN, next);
            if (!series->in_view[next] && !plain) {
                bool alone = !neighbour(turnaround, series, next, !axis, -1) &&
                             !neighbour(turnaround, series, next, !axis, 1);
                gone = vanishing_share(turnaround, series, drawing, axis, steps);
                full = alone ? 0.6 * gone : fmin(0.6 * gone, full);
            }
            drawing->windows[axis].gone[side] = gone * span;
            drawing->windows[axis].full[side] = full * span;
        }
}

/* The shares of the stops in a curve through those around the angle. The curve is exact for a
 * point on a circle, for the edge of a ball that goes round one, and for a steady drift. */
static void interpolate(const bake_tracker *self, bake_axis axis, double degrees, double *shares)
{
    const bake_route *route = &self->routes[axis];
    int first = DIO_MAX(degrees < 0 ? -2 : -1, route->first);
    int count = DIO_MIN(degrees < 0 ? 1 : 2, route->first + route->count - 1) - first + 1;
    bake_row matrix[4], wanted[4], solution[1];
    for (int i = 0; i <= count; i++) {
        double at =
            i < count ? bake_span(self->turnaround, self->drawing->view, axis, first + i) : degrees;
        dio_vec2 turn = direction_of(at);
        double terms[4] = {1, count == 2 ? at : turn.y, turn.x, at / DEGREES};
        for (int k = 0; k < count; k++) *(i < count ? &matrix[k][i] : &wanted[k][0]) = terms[k];
    }
    bake_solve(matrix, count, count, wanted, 1, solution);
    for (int i = 0; i < route->count; i++) {
        int at = route->first + i - first;
        shares[i] = at >= 0 && at < count ? solution[0][at] : 0;
    }
}

/* Fits the terms to those shares over the window: exactly at the view, and most closely where
 * another drawing shows too. */
static void fit_route(bake_tracker *self, bake_axis axis)
{
    bake_route *route = &self->routes[axis];
    const bake_window *window = &self->drawing->windows[axis];
    bake_row at_view, solutions[BAKE_STOPS];
    bake_row matrix[2 * FIT_SAMPLES + BAKE_MAX_HARMONICS] = {0},
                                      wanted[2 * FIT_SAMPLES + BAKE_MAX_HARMONICS] = {0};
    int terms = bake_terms(self->turnaround, axis, route->angle, at_view), rows = 0;
    for (int i = 0; i < 2 * FIT_SAMPLES; i++, rows++) {
        int step = i / 2 + 1;
        double degrees = window->gone[i % 2] * step / FIT_SAMPLES;
        double weight = fabs(degrees) > fabs(window->full[i % 2]) ? 1 : 0.2;
        bake_row here;
        bake_terms(self->turnaround, axis, route->angle + degrees, here);
        interpolate(self, axis, degrees, wanted[rows]);
        wanted[rows][-route->first] -= 1;
        for (int k = 1; k < terms; k++) matrix[rows][k - 1] = (here[k] - at_view[k]) * weight;
        for (int k = 0; k < route->count; k++) wanted[rows][k] *= weight;
    }
    for (int k = 1; k < terms; k++)
        matrix[rows++][k - 1] = sqrt(SMOOTHING * bake_roughness(axis, k));
    bake_solve(matrix, rows, terms - 1, wanted, route->count, solutions);
    for (int i = 0; i < route->count; i++) {
        route->curves[i][0] = route->first + i == 0;
        for (int k = 1; k < terms; k++) {
            route->curves[i][k] = solutions[i][k - 1];
            route->curves[i][0] -= solutions[i][k - 1] * at_view[k];
        }
    }
}

/* How the part that clips the drawing, or else the nearest one that is in both views, moves. */
static dio_vec2 carried_shift(const bake_tracker *self, int to)
{
    const bake_part *parts = self->turnaround->parts.items;
    int from = self->drawing->view, own = self->series->part;
    dio_vec2 shift = {0};
    float nearest = FLT_MAX;
    for (int i = 0; i < (int)self->turnaround->parts.count && to != R2D_NONE; i++) {
        const bake_drawing *here = parts[i].in_view[from], *there = parts[i].in_view[to];
        if (!here || !there) continue;
        dio_vec2 apart = minus(here->centre, self->drawing->centre);
        float distance = i == own ? -2 : i == parts[own].clip ? -1 : dot(apart, apart);
        if (distance < nearest) nearest = distance, shift = minus(there->centre, here->centre);
    }
    return shift;
}

void bake_start_tracker(bake_tracker *self, const bake_turnaround *turnaround,
                        const bake_series *series, const bake_sketch *sketches, int view)
{
    const r2d_views *views = &turnaround->views;
    int row = view / views->yaw_count, below = DIO_MIN(row, BAKE_REACH),
        above = DIO_MIN(views->pitch_count - 1 - row, BAKE_REACH);
    *self =
        (bake_tracker){turnaround,
                       series,
                       sketches,
                       series->in_view[view],
                       {{-BAKE_REACH, BAKE_STOPS, .angle = views->yaws[view % views->yaw_count]},
                        {-below, below + above + 1, .angle = views->pitches[row]}},
                       .stops = BAKE_STOPS * (below + above + 1)};
    for (bake_axis axis = BAKE_YAW; axis <= BAKE_PITCH; axis++) {
        fit_route(self, axis);
        for (int side = 0; side < 2; side++)
            self->leaps[axis][side].carried =
                carried_shift(self, bake_step(turnaround, view, axis, 2 * side - 1));
    }
}

/* Where a point gets to, `onward` degrees after `last`, if it goes on circling the canvas's middle
 * as it did in the `behind` degrees from `previous`. */
static dio_vec2 circle_on(const bake_tracker *self, bake_axis axis, int view, dio_vec2 previous,
                          dio_vec2 last, double behind, double onward)
{
    dio_vec2 middle = times(self->turnaround->size, 0.5F), a = minus(previous, middle),
             b = minus(last, middle);
    float back = direction_of(behind).y, of_last = direction_of(behind + onward).y / back,
          of_previous = direction_of(onward).y / back;
    dio_vec2 round = minus(times(b, of_last), times(a, of_previous)),
             straight = plus_times(b, minus(b, a), (float)(onward / behind));
    if (axis == BAKE_PITCH) return plus(middle, (dio_vec2){straight.x, round.y});
    /* Seen from above or below, the circle is an ellipse. */
    const r2d_views *views = &self->turnaround->views;
    float bend = direction_of(views->pitches[view / views->yaw_count]).y * (round.x - a.x) *
                 (float)(onward / (2 * DEGREES));
    return plus(middle, (dio_vec2){round.x, straight.y - bend});
}

/* Fills in a line of places along an axis, from the one at step 0. `seen` counts, for each, the
 * guesses that it took to get there. */
static void follow(const bake_tracker *self, bake_axis axis, int view, dio_vec2 *places,
                   int *guesses)
{
    const bake_turnaround *turnaround = self->turnaround;
    const bake_route *route = &self->routes[axis];
    int last = route->first + route->count - 1, known[2] = {0};
    for (int side = 0, step = -1; side < 2; side++, step += 2)
        for (int at = 0; at + step >= route->first && at + step <= last; at += step) {
            const bake_sketch *sketch = &self->sketches[bake_step(turnaround, view, axis, at)];
            const dio_vec2 *flow = sketch->flows[axis][side];
            if (!flow) break;
            places[at + step] =
                plus(places[at], bake_vector_at(flow, sketch->picture.width, sketch->picture.height,
                                                bake_to_lattice(sketch, places[at])));
            guesses[at + step] = guesses[0];
            known[side] = at + step;
        }
    for (int side = 0, step = -1; side < 2; side++, step += 2)
        for (int at = known[side]; at + step >= route->first && at + step <= last; at += step) {
            guesses[at + step] = guesses[at] + 1;
            if (known[0] == known[1]) {
                places[at + step] = plus(places[at], self->leaps[axis][side].carried);
                continue;
            }
            double here = bake_span(turnaround, view, axis, at);
            places[at + step] = circle_on(self, axis, view, places[at - step], places[at],
                                          here - bake_span(turnaround, view, axis, at - step),
                                          bake_span(turnaround, view, axis, at + step) - here);
        }
}

void bake_track(const bake_tracker *self, dio_vec2 start, dio_vec2 *shifts)
{
    /* Each stop is reached two ways: [a] goes along axis a first. Steps are counted from the
     * middle. */
    enum { OWN = BAKE_REACH, HOPELESS = 100 };
    dio_vec2 firsts[2][BAKE_STOPS] = {0}, places[2][BAKE_STOPS][BAKE_STOPS] = {0};
    int first_guesses[2][BAKE_STOPS] = {0}, guesses[2][BAKE_STOPS][BAKE_STOPS] = {0};
    for (bake_axis axis = BAKE_YAW; axis <= BAKE_PITCH; axis++) {
        firsts[axis][OWN] = start;
        follow(self, axis, self->drawing->view, firsts[axis] + OWN, first_guesses[axis] + OWN);
    }
    for (bake_axis axis = BAKE_YAW; axis <= BAKE_PITCH; axis++)
        for (int step = self->routes[axis].first;
             step < self->routes[axis].first + self->routes[axis].count; step++) {
            dio_vec2 *line = places[axis][OWN + step];
            bool lost = first_guesses[axis][OWN + step] > 0;
            for (int i = 0; i < BAKE_STOPS; i++) {
                line[i] = plus(firsts[!axis][i], minus(firsts[axis][OWN + step], start));
                guesses[axis][OWN + step][i] = lost ? HOPELESS : first_guesses[!axis][i];
            }
            if (step && !lost)
                follow(self, !axis, bake_step(self->turnaround, self->drawing->view, axis, step),
                       line + OWN, guesses[axis][OWN + step] + OWN);
        }
    const bake_route *pitches = &self->routes[BAKE_PITCH];
    for (int row = OWN + pitches->first; row < OWN + pitches->first + pitches->count; row++)
        for (int column = 0; column < BAKE_STOPS; column++) {
            int doubt = guesses[BAKE_YAW][column][row] - guesses[BAKE_PITCH][row][column];
            float share = doubt < 0 ? 0 : doubt > 0 ? 1 : 0.5F;
            *shifts++ = minus(
                between(places[BAKE_YAW][column][row], places[BAKE_PITCH][row][column], share),
                start);
        }
}

void bake_shares(const bake_tracker *self, double yaw, double pitch, double *shares)
{
    double along[2][BAKE_STOPS] = {0};
    for (bake_axis axis = BAKE_YAW; axis <= BAKE_PITCH; axis++) {
        const bake_route *route = &self->routes[axis];
        bake_row terms;
        int count = bake_terms(self->turnaround, axis,
                               route->angle + (axis == BAKE_YAW ? yaw : pitch), terms);
        for (int i = 0; i < route->count; i++)
            for (int k = 0; k < count; k++) along[axis][i] += route->curves[i][k] * terms[k];
    }
    for (int i = 0; i < self->stops; i++)
        shares[i] = along[BAKE_YAW][i % BAKE_STOPS] * along[BAKE_PITCH][i / BAKE_STOPS];
}
