#include "baker/tracks.h"

#include <float.h>

enum { OWN = BAKE_REACH }; /* the index of the drawing's own view, and of its stop */

/* Places in the views along one axis, from the turn's middle, and how many guesses each took. */
typedef struct line {
    dio_vec2 places[BAKE_STOPS];
    int guesses[BAKE_STOPS];
} line;

enum { NO_VIEW = 1000, HOPELESS = 100 }; /* as counts of guesses */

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
        dio_vec2 apart = dio_vec2_sub(here->centre, self->drawing->centre);
        float distance = i == own ? -2 : i == parts[own].clip ? -1 : dio_vec2_dot(apart, apart);
        if (distance < nearest)
            nearest = distance, shift = dio_vec2_sub(there->centre, here->centre);
    }
    return shift;
}

static void make_legs(bake_tracker *self, bake_axis axis, int side)
{
    const bake_turnaround *turnaround = self->turnaround;
    int view = self->drawing->view, next = bake_step(turnaround, view, axis, side ? 1 : -1);
    if (next == R2D_NONE) return;
    self->carried[axis][side] = carried_shift(self, next);
    const bake_drawing *other =
        self->series->in_view[next] ? self->series->in_view[next] : self->drawing;
    dio_vec2 centre =
        dio_vec2_sub(dio_vec2_lerp(self->drawing->centre, other->centre, 0.5F), turnaround->middle);
    for (int i = 0; i < BAKE_STOPS; i++) {
        int start = bake_step(turnaround, side ? view : next, BAKE_PITCH, i - OWN);
        if (start != R2D_NONE && (axis == BAKE_YAW || i == OWN))
            self->legs[axis][side][i] = bake_make_leg(turnaround, start, axis, centre);
    }
}

void bake_start_tracker(bake_tracker *self, const bake_turnaround *turnaround,
                        const bake_series *series, const bake_sketch *sketches, int view)
{
    *self = (bake_tracker){turnaround, series, sketches, series->in_view[view], .stops = 1};
    for (bake_axis axis = BAKE_YAW; axis <= BAKE_PITCH; axis++) {
        self->routes[axis] = bake_fit_route(turnaround, self->drawing, axis);
        self->stops *= self->routes[axis].count;
        for (int side = 0; side < 2; side++) make_legs(self, axis, side);
    }
}

static dio_vec2 shifted(const bake_tracker *self, const bake_sketch *sketch, const dio_vec2 *shifts,
                        dio_vec2 place)
{
    dio_vec2 on_lattice = bake_to_lattice(sketch, dio_vec2_add(place, self->turnaround->middle));
    return dio_vec2_add(
        place, bake_vector_at(shifts, sketch->picture.width, sketch->picture.height, on_lattice));
}

/* Goes by the flows as far as the series has drawings, and then guesses. */
static line follow(const bake_tracker *self, bake_axis axis, int view, dio_vec2 start)
{
    const bake_turnaround *turnaround = self->turnaround;
    line out = {.places[OWN] = start, .guesses = {NO_VIEW, NO_VIEW, 0, NO_VIEW, NO_VIEW}};
    dio_vec2 *places = out.places + OWN;
    int known[2] = {0};
    for (int side = 0, step = -1; side < 2; side++, step += 2)
        for (int at = 0; at != step * BAKE_REACH; at += step) {
            const bake_sketch *sketch = &self->sketches[bake_step(turnaround, view, axis, at)];
            const dio_vec2 *flow = sketch->flows[axis][side];
            if (!flow) break;
            places[at + step] = shifted(self, sketch, flow, places[at]);
            out.guesses[OWN + at + step] = 0;
            known[side] = at + step;
        }
    for (int side = 0, step = -1; side < 2; side++, step += 2) {
        if (known[side] || bake_step(turnaround, view, axis, step) == R2D_NONE) continue;
        double pitch = bake_true_pitch(turnaround, view);
        out.guesses[OWN + step] = 1;
        places[step] = !known[!side] ? dio_vec2_add(start, self->carried[axis][side])
                                     : bake_go_on(axis, pitch, places[-step], start,
                                                  -bake_span(turnaround, view, axis, -step),
                                                  bake_span(turnaround, view, axis, step));
    }
    return out;
}

/* The lines along one axis through each place of a line along the other. Where the series has no
 * drawing to start from, the middle line is only moved there. */
static void follow_all(const bake_tracker *self, bake_axis axis, const line middles[2],
                       line lines[BAKE_STOPS])
{
    const line *starts = &middles[!axis];
    for (int i = 0; i < BAKE_STOPS; i++) {
        if (i != OWN && !starts->guesses[i]) {
            lines[i] =
                follow(self, axis, bake_step(self->turnaround, self->drawing->view, !axis, i - OWN),
                       starts->places[i]);
            continue;
        }
        lines[i] = middles[axis];
        for (int k = 0; k < BAKE_STOPS && i != OWN; k++) {
            lines[i].places[k] = dio_vec2_add(lines[i].places[k],
                                              dio_vec2_sub(starts->places[i], starts->places[OWN]));
            lines[i].guesses[k] += HOPELESS + starts->guesses[i];
        }
    }
}

/* From places in five views to those at the five stops. */
static line find_stops(const bake_tracker *self, bake_axis axis, int across, const line *views)
{
    line stops = *views;
    for (int side = 0, step = -1; side < 2; side++, step += 2) {
        int first = OWN + side - 1, guesses = views->guesses[OWN + step];
        const bake_leg *leg = &self->legs[axis][side][across];
        stops.places[OWN + 2 * step] = views->places[OWN + step];
        stops.guesses[OWN + 2 * step] = stops.guesses[OWN + step] = guesses;
        if (guesses >= NO_VIEW) {
            stops.places[OWN + step] = stops.places[OWN + 2 * step] = views->places[OWN];
            continue;
        }
        int start = bake_step(self->turnaround, self->drawing->view, BAKE_PITCH, across - OWN);
        const bake_sketch *sketch =
            &self->sketches[start == R2D_NONE ? self->drawing->view : start];
        if (axis == BAKE_YAW && sketch->bows[side]) {
            stops.places[OWN + step] =
                shifted(self, sketch, sketch->bows[side], views->places[OWN]);
            continue;
        }
        stops.places[OWN + step] = bake_halfway(
            leg, views->places + first, !views->guesses[first - 1], !views->guesses[first + 2]);
    }
    return stops;
}

void bake_track(const bake_tracker *self, dio_vec2 start, dio_vec2 *shifts)
{
    start = dio_vec2_sub(start, self->turnaround->middle);
    line middles[2], rows[BAKE_STOPS], columns[BAKE_STOPS];
    for (bake_axis axis = BAKE_YAW; axis <= BAKE_PITCH; axis++)
        middles[axis] = follow(self, axis, self->drawing->view, start);
    follow_all(self, BAKE_YAW, middles, rows);
    follow_all(self, BAKE_PITCH, middles, columns);
    /* A view off both axes is reached two ways. The surer one counts, or else their mean. */
    for (int y = 0; y < BAKE_STOPS; y++) {
        for (int x = 0; x < BAKE_STOPS; x++) {
            int doubt = rows[y].guesses[x] - columns[x].guesses[y];
            rows[y].places[x] = dio_vec2_lerp(rows[y].places[x], columns[x].places[y],
                                              doubt < 0   ? 0
                                              : doubt > 0 ? 1
                                                          : 0.5F);
            rows[y].guesses[x] = DIO_MIN(rows[y].guesses[x], columns[x].guesses[y]);
        }
        rows[y] = find_stops(self, BAKE_YAW, y, &rows[y]);
    }
    const bake_route *pitches = &self->routes[BAKE_PITCH];
    for (int x = 0; x < BAKE_STOPS; x++) {
        line column;
        for (int y = 0; y < BAKE_STOPS; y++)
            column.places[y] = rows[y].places[x], column.guesses[y] = rows[y].guesses[x];
        column = find_stops(self, BAKE_PITCH, OWN, &column);
        for (int y = 0; y < pitches->count; y++)
            shifts[y * BAKE_STOPS + x] =
                dio_vec2_sub(column.places[OWN + pitches->first + y], start);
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
