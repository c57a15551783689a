#include "baker/route.h"

#include "baker/vector.h"
#include "baker/windows.h"

#define SMOOTHING 1e-8F
#define CUT_WEIGHT 10
#define DEGREES (180 / DIO_PI)

enum { FIT_SAMPLES = 12 }; /* on each side of the view */

void bake_interpolate(const double angles[3], double at, double shares[3])
{
    for (int i = 0; i < 3; i++) {
        shares[i] = 1;
        for (int k = 0; k < 3; k++)
            if (k != i)
                shares[i] *= (double)direction_of((at - angles[k]) / 2).y /
                             direction_of((angles[i] - angles[k]) / 2).y;
    }
}

/* Fits the terms to those shares over the window: exactly at the view, and most closely where
 * another drawing shows too. */
bake_route bake_fit_route(const bake_turnaround *turnaround, const bake_drawing *drawing,
                          bake_axis axis)
{
    const bake_window *window = &drawing->windows[axis];
    /* Yaw keeps all its stops at the end of an open arc, though some then have no share. */
    int below = axis == BAKE_YAW || window->gone[0] != 0 ? BAKE_REACH : 0,
        above = axis == BAKE_YAW || window->gone[1] != 0 ? BAKE_REACH : 0;
    bake_route route = {-below, below + above + 1,
                        .angle = bake_angle(turnaround, drawing->view, axis)};
    bake_row at_view, solutions[BAKE_STOPS];
    bake_row matrix[2 * FIT_SAMPLES + BAKE_MAX_HARMONICS] = {0},
                                      wanted[2 * FIT_SAMPLES + BAKE_MAX_HARMONICS] = {0};
    int terms = bake_terms(turnaround, axis, route.angle, at_view), rows = 0;
    for (int i = 0; i < 2 * FIT_SAMPLES; i++) {
        int side = i % 2, way = side ? 1 : -1, sample = i / 2 + 1;
        if (window->gone[side] == 0) continue;
        double span = bake_span(turnaround, drawing->view, axis, way),
               degrees = window->gone[side] * sample / FIT_SAMPLES;
        double weight = fabs(degrees) > fabs(window->full[side]) ? 1 : 0.3F, shares[3];
        if (sample == FIT_SAMPLES && bake_is_cut(window, side)) weight = CUT_WEIGHT;
        bake_row here;
        bake_terms(turnaround, axis, route.angle + degrees, here);
        bake_interpolate((double[]){0, span / 2, span}, degrees, shares);
        for (int k = 1; k < terms; k++) matrix[rows][k - 1] = (here[k] - at_view[k]) * weight;
        for (int k = 0; k < 3; k++) wanted[rows][below + way * k] = (shares[k] - (k == 0)) * weight;
        rows++;
    }
    for (int k = 1; k < terms; k++)
        matrix[rows++][k - 1] = sqrt(SMOOTHING * bake_roughness(axis, k));
    bake_solve(matrix, rows, terms - 1, wanted, route.count, solutions);
    for (int i = 0; i < route.count; i++) {
        route.curves[i][0] = i == below;
        for (int k = 1; k < terms; k++) {
            route.curves[i][k] = solutions[i][k - 1];
            route.curves[i][0] -= solutions[i][k - 1] * at_view[k];
        }
    }
    return route;
}

bake_leg bake_make_leg(const bake_turnaround *turnaround, int view, bake_axis axis, dio_vec2 centre)
{
    double span = bake_span(turnaround, view, axis, 1);
    bake_leg leg = {axis, .cosine = direction_of(span).x,
                    .swell = 1 / direction_of(span / 2).x - 1};
    leg.carried = leg.swell * (axis == BAKE_YAW ? centre.x : centre.y);
    /* Seen from above or below, the circle of a turn is an ellipse. */
    dio_vec2 quarter = direction_of(span / 4);
    if (axis == BAKE_YAW)
        leg.lean = direction_of(bake_true_pitch(turnaround, view)).y * quarter.y / (2 * quarter.x);
    for (int late = 0; late < 2; late++) {
        if (bake_step(turnaround, view, axis, late ? 2 : -1) == R2D_NONE) continue;
        double angles[3], shares[3];
        for (int i = 0; i < 3; i++) angles[i] = bake_span(turnaround, view, axis, i - 1 + late);
        bake_interpolate(angles, span / 2, shares);
        leg.cosines_beside[late] = direction_of(angles[late + 1] - angles[late]).x;
        for (int i = 0; i < 3; i++) (late ? leg.late : leg.early)[i] = (float)shares[i];
    }
    return leg;
}

/* A point that would have to swing out and back between two views is more likely the edge of
 * something round, which stays where it is. From 0 to 1. */
static float edginess(float from, float to, float cosine)
{
    float setting_off = to - from * cosine, arriving = to * cosine - from;
    if (setting_off * arriving >= 0) return 0;
    return fminf(1, 3 * fminf(fabsf(setting_off), fabsf(arriving)) / fabsf(setting_off - arriving));
}

/* Of the circle on which a point goes from one place to another, unless it is an edge. */
static float radius_of(float from, float to, float cosine)
{
    float square = (from * from + to * to - 2 * from * to * cosine) / (1 - cosine * cosine + 1e-6F);
    float edge = edginess(from, to, cosine);
    return sqrtf(fmaxf(square, 0)) * (1 - edge) + fmaxf(fabsf(from), fabsf(to)) * edge;
}

static float median(float a, float b, float c)
{
    return DIO_MAX(DIO_MIN(a, b), DIO_MIN(DIO_MAX(a, b), c));
}

static dio_vec2 mix_three(const dio_vec2 *places, const float shares[3])
{
    return dio_vec2_along(
        dio_vec2_along(dio_vec2_scale(places[0], shares[0]), places[1], shares[1]), places[2],
        shares[2]);
}

/* The view before and the view after each tell how the way bows, and either can be wrong, where the
 * point is out of sight or badly matched. The middle one of those two and a plain guess is taken.
 */
dio_vec2 bake_halfway(const bake_leg *leg, const dio_vec2 *places, bool before_known,
                      bool after_known)
{
    dio_vec2 middle = dio_vec2_lerp(places[0], places[1], 0.5F), guess = {0, leg->swell * middle.y},
             carried = {0, leg->carried};
    if (leg->axis == BAKE_YAW) {
        guess = (dio_vec2){leg->swell * middle.x *
                               (1 - edginess(places[0].x, places[1].x, leg->cosine)),
                           leg->lean * (places[1].x - places[0].x)};
        carried = (dio_vec2){leg->carried, guess.y};
    }
    dio_vec2 early =
        before_known ? dio_vec2_sub(mix_three(places - 1, leg->early), middle) : carried;
    /* Only the guess in yaw can tell the edge of a ball, so only that may stand alone. */
    dio_vec2 unknown = before_known || leg->axis == BAKE_PITCH ? carried : guess;
    dio_vec2 late = after_known ? dio_vec2_sub(mix_three(places, leg->late), middle) : unknown;
    dio_vec2 halfway = dio_vec2_add(
        middle, (dio_vec2){median(early.x, late.x, guess.x), median(early.y, late.y, guess.y)});
    /* A part that is about to turn out of sight has already lost some of its points over its rim,
     * and they match whatever is there. None gets further out than its circle on the other leg. */
    if (leg->axis == BAKE_YAW && before_known != after_known) {
        const dio_vec2 *other = before_known ? places - 1 : places + 1;
        float most = fmaxf(radius_of(other[0].x, other[1].x, leg->cosines_beside[after_known]),
                           fmaxf(fabsf(places[0].x), fabsf(places[1].x)));
        halfway.x = dio_clamp(halfway.x, -most, most);
    }
    return halfway;
}

dio_vec2 bake_go_on(bake_axis axis, double pitch, dio_vec2 previous, dio_vec2 last, double behind,
                    double onward)
{
    dio_vec2 back = direction_of(behind);
    dio_vec2 round =
        dio_vec2_scale(dio_vec2_sub(dio_vec2_scale(last, direction_of(behind + onward).y),
                                    dio_vec2_scale(previous, direction_of(onward).y)),
                       1 / back.y);
    dio_vec2 straight =
        dio_vec2_along(last, dio_vec2_sub(last, previous), (float)(onward / behind));
    if (axis == BAKE_PITCH) return (dio_vec2){straight.x, round.y};
    float x = round.x + (last.x - round.x) * edginess(previous.x, last.x, back.x);
    return (dio_vec2){x, straight.y - direction_of(pitch).y * (x - previous.x) *
                                          (float)(onward / (2 * DEGREES))};
}
