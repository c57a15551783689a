/* Bodies that were put inside something, have grown into it, or are being crushed. */
#include "world/mover.h"

/* How far it must go to be out of all that it overlaps, or infinity if something is in the way or
 * that is no less than `limit`. */
static double way_out(mover *job, dio_point direction, double limit)
{
    const dio_physics *physics = job->probe.physics;
    dio_point centre = job->body->centre, half = job->body->half;
    double distance = 0;
    for (size_t i = 0; i < physics->near.count; i++) {
        const dio_solid *solid = &physics->near.items[i];
        if (dio_probe_sees(&job->probe, solid) &&
            dio_solid_overlaps(solid, centre, half, DIO_SKIN)) {
            double exit = dio_solid_exit(solid, centre, half, direction);
            distance = DIO_MAX(exit, distance);
        }
    }
    if (job->probe.is_crowded && job->probe.up_to == DIO_BODY_DYNAMIC)
        distance = dio_way_out_of_crowd(&job->probe, direction, distance, limit);
    if (distance >= limit || distance > DIO_FAR / 2) return INFINITY;
    const dio_body_state *body = job->body;
    /* One that has grown or been crushed goes nowhere far, and not through what crushes it. */
    if ((job->has_core || !is_zero(body->pressed)) &&
        (distance > 2 * fabs(dio_point_dot(half, direction)) + DIO_SKIN ||
         dio_point_dot(direction, body->pressed) < -0.5))
        return INFINITY;
    dio_point way = dio_point_scale(direction, distance),
              core = dio_point_add(centre, job->core_offset);
    dio_gather(&job->probe, dio_box_swept(centre, half, way));
    dio_impact first = {.order = 1};
    for (size_t i = 0; i < physics->near.count; i++) {
        const dio_solid *solid = &physics->near.items[i];
        if (!dio_probe_sees(&job->probe, solid)) continue;
        bool blocked =
            !dio_solid_overlaps(solid, centre, half, DIO_SKIN)
                ? dio_solid_sweep(solid, centre, half, way, DIO_SKIN, &first)
                : (!solid->body || solid->body->desc.type != DIO_BODY_DYNAMIC) &&
                      !dio_solid_overlaps(solid, core, job->core_half, DIO_SKIN) &&
                      dio_solid_sweep(solid, core, job->core_half, way, DIO_SKIN, &first);
        if (blocked) return INFINITY;
    }
    return distance;
}

/* A body that was put inside something leaves by the shortest clear way, if there is one. */
static bool escape(mover *job)
{
    static const dio_point directions[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    if (!dio_probe_overlaps(&job->probe, job->body->centre)) return true;
    double shortest = INFINITY;
    dio_point best = {0};
    for (size_t i = 0; i < DIO_COUNT(directions); i++) {
        double distance = way_out(job, directions[i], shortest);
        if (distance >= shortest) continue;
        shortest = distance;
        best = dio_point_scale(directions[i], distance);
    }
    job->body->centre = dio_point_add(job->body->centre, best);
    return shortest < INFINITY;
}

static void find_core(mover *job)
{
    const dio_body_state *body = job->body;
    dio_edges now = dio_box_at(body->anchor, body->half), was = body->clear;
    job->core_half = (dio_point){DIO_LEAST_HALF, DIO_LEAST_HALF};
    if (dio_edges_hold(&was, &now)) return;
    dio_edges core = {fmax(now.left, was.left), fmax(now.top, was.top), fmin(now.right, was.right),
                      fmin(now.bottom, was.bottom)};
    dio_point half = {(core.right - core.left) / 2, (core.bottom - core.top) / 2};
    if (half.x < DIO_LEAST_HALF || half.y < DIO_LEAST_HALF) return;
    job->has_core = true;
    job->core_half = half;
    job->core_offset =
        (dio_point){core.left + half.x - body->anchor.x, core.top + half.y - body->anchor.y};
}

bool dio_mover_get_clear(mover *job)
{
    dio_body_state *body = job->body;
    bool no_one_way = job->probe.no_one_way;
    dio_body_type up_to = job->probe.up_to;
    job->probe.no_one_way = true;
    job->probe.no_waiting = body->forced;
    find_core(job);
    bool clear = escape(job);
    if (!clear && up_to == DIO_BODY_DYNAMIC) {
        /* Hemmed in by a crowd, it is better off in that than in a wall. */
        job->probe.up_to = DIO_BODY_KINEMATIC;
        clear = escape(job);
        job->probe.up_to = up_to;
        job->probe.has_gathered = false;
    }
    job->probe.no_one_way = no_one_way;
    job->probe.no_waiting = false;
    if (clear) body->clear = dio_box_at(body->anchor, body->half);
    if (clear) body->pressed = (dio_point){0};
    return clear;
}

dio_point dio_mover_wedge(mover *job, dio_point way)
{
    dio_body_state *body = job->body;
    if (job->has_core) {
        body->centre = dio_point_add(body->centre, job->core_offset);
        body->half = job->probe.half = job->core_half;
    }
    if (dio_point_dot(job->velocity, body->pressed) < 0)
        job->velocity = without(job->velocity, body->pressed);
    return dio_point_dot(way, body->pressed) < 0 ? without(way, body->pressed) : way;
}
