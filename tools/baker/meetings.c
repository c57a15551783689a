/* A match goes through its pins, but the series, the dropped modes and the mesh each lose a little.
 * So the two drawings agree on one path for each pin, and each is bent onto it at the angles where
 * they hand over. That is a linear demand on its modes. */
#include "baker/meetings.h"

#include "baker/pairs.h"
#include "baker/windows.h"

#define NEAR_ENOUGH 0.005F /* canvas pixels */
#define LEAST_NEWS 0.04F   /* in a pose's amounts; with less, it follows from the poses before */
#define FARTHEST 2.0F      /* outside the mesh, in heights of the nearest triangle */
#define GENTLENESS 20.0F   /* the reach of the first bend, to its height */

enum { STATIONS = 3, BENDING_ROUNDS = 40 };

/* The degrees from a view at which a pin is held: in the middle of the hand-over, and then a little
 * before and after it, so that it keeps its speed too. */
static double station(const bake_tracker *tracker, bake_axis axis, int side, int number)
{
    static const double steps[STATIONS] = {0, -1, 1};
    const bake_drawing *drawing = tracker->drawing;
    double middle = bake_handover(tracker->turnaround, drawing, axis, side),
           blend = drawing->piece ? 0 : drawing->windows[axis].gone[side] / middle - 1;
    return middle * (1 + steps[number] * fmax(0.6 * blend, 0.12));
}

static const bake_drawing *twin_of(const bake_tracker *tracker, const bake_drawing *mark,
                                   bake_axis axis, int side)
{
    const bake_drawing *twin = mark->twins[axis][side];
    if (!twin || !bake_is_mark_of(mark, tracker->drawing)) return NULL;
    return tracker->drawing->piece || tracker->series->in_view[twin->view] ? twin : NULL;
}

bool bake_meets(const bake_tracker *tracker, bake_axis axis, int side)
{
    for (size_t i = 0; i < tracker->turnaround->marks.count; i++)
        if (twin_of(tracker, &tracker->turnaround->marks.items[i], axis, side)) return true;
    return false;
}

static dio_vec2 halfway_of(const bake_tracker *tracker, dio_vec2 place, bake_axis axis, int steps)
{
    dio_vec2 shifts[BAKE_STOPS * BAKE_STOPS];
    bake_track(tracker, place, shifts);
    return dio_vec2_add(place, shifts[bake_stop(tracker, axis, steps)]);
}

static bool locate(const bake_mesh *mesh, bake_meeting *meeting)
{
    float most_inward = -FARTHEST;
    for (int n = 0; n < mesh->triangle_count; n++) {
        const uint32_t *corner = mesh->triangles[n].vertex;
        dio_vec2 at[3];
        for (int i = 0; i < 3; i++) at[i] = bake_vertex_position(mesh, corner[i]);
        float weights[3] = {0}, inward = bake_weigh_corners(at, meeting->place, weights);
        if (!mesh->inked[n] || inward <= most_inward) continue;
        most_inward = inward;
        for (int i = 0; i < 3; i++)
            meeting->corners[i] = corner[i], meeting->weights[i] = weights[i];
    }
    return most_inward > -FARTHEST;
}

static float dot(const float *a, const float *b)
{
    float sum = 0;
    for (int n = 0; n < R2D_MAX_MODES; n++) sum += a[n] * b[n];
    return sum;
}

/* Adds what the point's earlier meetings, from `first` on, have not asked already. */
static void add_meeting(bake_meetings *self, int first, bake_meeting next)
{
    for (const bake_meeting *old = self->items + first; old < self->items + self->count; old++) {
        float common = dot(old->amounts, next.amounts);
        for (int n = 0; n < R2D_MAX_MODES; n++) next.amounts[n] -= common * old->amounts[n];
        next.shift = dio_vec2_along(next.shift, old->shift, -common);
    }
    float length = sqrtf(dot(next.amounts, next.amounts));
    if (length < LEAST_NEWS) return;
    for (int n = 0; n < R2D_MAX_MODES; n++) next.amounts[n] /= length;
    next.shift = dio_vec2_scale(next.shift, 1 / length);
    self->items[self->count++] = next;
}

/* Where both drawings can agree that a mark is halfway to its twin. Pieces know nothing of their
 * neighbours, so there it goes round as a point of a rigid thing does. */
static dio_vec2 agree_halfway(const bake_tracker *tracker, const bake_drawing *mark,
                              const bake_drawing *twin, bake_axis axis, int way)
{
    const bake_turnaround *turnaround = tracker->turnaround;
    if (tracker->drawing->piece) {
        bake_orbit orbit = bake_orbit_in(turnaround, mark->view);
        dio_vec2 half = direction_of(bake_span(turnaround, mark->view, axis, way) / 2),
                 middle = dio_vec2_lerp(mark->centre, twin->centre, 0.5F);
        float speed = (twin->centre.x - mark->centre.x) / (2 * half.y);
        return (dio_vec2){orbit.axis_x + (middle.x - orbit.axis_x) / half.x,
                          middle.y + (1 - half.x) * speed * orbit.flatness};
    }
    bake_tracker other;
    bake_start_tracker(&other, turnaround, tracker->series, tracker->sketches, twin->view);
    return dio_vec2_lerp(halfway_of(tracker, mark->centre, axis, way),
                         halfway_of(&other, twin->centre, axis, -way), 0.5F);
}

/* The shift of a mark along the path to its twin, these many degrees from its view. */
static dio_vec2 shift_on_path(const bake_tracker *tracker, const bake_drawing *mark,
                              const bake_drawing *twin, bake_axis axis, double degrees)
{
    int way = degrees > 0 ? 1 : -1;
    dio_vec2 halfway = agree_halfway(tracker, mark, twin, axis, way);
    double span = bake_span(tracker->turnaround, mark->view, axis, way), shares[3];
    bake_interpolate((double[]){0, span / 2, span}, degrees, shares);
    return dio_vec2_along(dio_vec2_scale(dio_vec2_sub(halfway, mark->centre), (float)shares[1]),
                          dio_vec2_sub(twin->centre, mark->centre), (float)shares[2]);
}

bake_meetings bake_find_meetings(const bake_tracker *tracker, const bake_mesh *mesh,
                                 const float *coefficients, dio_arena *arena)
{
    const bake_turnaround *turnaround = tracker->turnaround;
    const bake_drawing *marks = turnaround->marks.items;
    int own = 0;
    for (size_t i = 0; i < turnaround->marks.count; i++)
        own += bake_is_mark_of(&marks[i], tracker->drawing);
    bake_meetings self = {DIO_TAKE(arena, own * 4 * STATIONS, bake_meeting), 0};
    for (size_t i = 0; i < turnaround->marks.count && self.items; i++) {
        bake_meeting next = {.place = marks[i].centre};
        if (!bake_is_mark_of(&marks[i], tracker->drawing) || !locate(mesh, &next)) continue;
        for (int k = 0, first = self.count; k < 4 * STATIONS; k++) {
            int side = k % 2, axis = k / 2 % 2;
            const bake_drawing *twin = twin_of(tracker, &marks[i], axis, side);
            if (!twin) continue;
            double degrees = station(tracker, axis, side, k / 4),
                   angles[2] = {tracker->routes[BAKE_YAW].angle, tracker->routes[BAKE_PITCH].angle};
            angles[axis] += degrees;
            bake_amounts(turnaround, coefficients, mesh->rank, angles[BAKE_YAW], angles[BAKE_PITCH],
                         next.amounts);
            next.shift = shift_on_path(tracker, &marks[i], twin, axis, degrees);
            add_meeting(&self, first, next);
        }
    }
    return self;
}

static dio_vec2 miss_of(const bake_meeting *meeting, const bake_mesh *mesh)
{
    dio_vec2 miss = meeting->shift;
    for (int i = 0; i < 3; i++)
        for (int n = 0; n < mesh->rank; n++)
            miss = dio_vec2_along(miss, mesh->modes[meeting->corners[i] * mesh->rank + n],
                                  -meeting->weights[i] * meeting->amounts[n]);
    return miss;
}

static void push(const bake_meeting *meeting, const bake_mesh *mesh, uint32_t vertex, dio_vec2 by)
{
    dio_vec2 *modes = mesh->modes + vertex * mesh->rank;
    for (int n = 0; n < mesh->rank; n++)
        modes[n] = dio_vec2_along(modes[n], by, meeting->amounts[n]);
}

void bake_keep_meeting(bake_meeting *meeting, const bake_mesh *mesh, float reach)
{
    dio_vec2 miss = miss_of(meeting, mesh);
    meeting->miss =
        meeting->dropped || dio_vec2_length(miss) < NEAR_ENOUGH ? 0 : dio_vec2_length(miss);
    if (meeting->miss == 0) return;
    for (int v = 0; v < mesh->vertex_count && reach > 0; v++)
        push(meeting, mesh, v,
             dio_vec2_scale(miss,
                            bake_closeness(bake_vertex_position(mesh, v), meeting->place, reach)));
    const float *weights = meeting->weights;
    miss = dio_vec2_scale(
        miss_of(meeting, mesh),
        1 / (weights[0] * weights[0] + weights[1] * weights[1] + weights[2] * weights[2]));
    for (int i = 0; i < 3; i++)
        push(meeting, mesh, meeting->corners[i], dio_vec2_scale(miss, weights[i]));
}

/* Later bends are narrower, and so disturb the other meetings ever less. */
void bake_bend_to_meetings(const bake_meetings *meetings, const bake_mesh *mesh)
{
    const bake_picture *picture = &mesh->sketch->picture;
    float reach = 0.3F * (float)DIO_MAX(picture->width, picture->height) * mesh->sketch->spacing;
    for (int i = 0; i < meetings->count; i++)
        reach = fmaxf(reach, GENTLENESS * dio_vec2_length(miss_of(&meetings->items[i], mesh)));
    for (int round = 0; round < BENDING_ROUNDS; round++) {
        for (int i = 0; i < meetings->count; i++)
            bake_keep_meeting(&meetings->items[i], mesh, reach);
        reach *= 0.9F;
    }
}
