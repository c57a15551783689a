/* Questions about a pile of bodies that are answered without a look at most of them. */
#include "world/physics.h"

typedef struct census {
    const dio_probe *probe;
    int inside;
    bool done;
} census;

static void count_if_inside(void *data, size_t index)
{
    census *job = data;
    const dio_body_state *body = &job->probe->physics->bodies.items[index],
                         *self = job->probe->self;
    dio_edges box = dio_box_at(body->centre, body->half),
              middle = dio_box_at(self->centre, (dio_point){0});
    job->inside += body != self && dio_edges_touch(&box, &middle);
    job->done = job->inside >= DIO_CROWD;
}

/* A search may come to a pile beside the asker before it comes to the asker's own. */
bool dio_is_in_crowd(const dio_probe *probe)
{
    census job = {.probe = probe};
    double slack = probe->physics->slack;
    dio_box_tree_query(&probe->physics->movers,
                       &(dio_tree_query){dio_box_at(probe->self->centre, (dio_point){slack, slack}),
                                         count_if_inside, &job, .done = &job.done});
    return job.done;
}

typedef struct way_out {
    const dio_probe *probe;
    dio_point direction;
    double distance;
    dio_edges ahead; /* that is being looked at */
    uint32_t *barrier;
    bool done, is_barred;
} way_out;

/* The search ends at the first body that bars the way, or that makes it longer. */
static void meet(void *data, size_t index)
{
    way_out *job = data;
    const dio_body_state *self = job->probe->self;
    dio_body_state *body = &job->probe->physics->bodies.items[index];
    dio_edges box = dio_box_at(body->centre, body->half);
    if (!dio_edges_touch(&box, &job->ahead) || job->done || body == self ||
        body->desc.type != DIO_BODY_DYNAMIC || body->still || !dio_body_is_solid(body) ||
        !dio_bodies_meet(&self->desc, &body->desc))
        return;
    dio_solid solid;
    dio_body_solid(body, body->centre, &solid);
    if (!dio_probe_sees(job->probe, &solid)) return;
    if (dio_solid_overlaps(&solid, self->centre, self->half, DIO_SKIN)) {
        double exit = dio_solid_exit(&solid, self->centre, self->half, job->direction);
        job->done = exit > job->distance;
        if (job->done) job->distance = exit;
        return;
    }
    job->done = job->is_barred = dio_solid_sweep(&solid, self->centre, self->half,
                                                 dio_point_scale(job->direction, job->distance),
                                                 DIO_SKIN, &(dio_impact){.order = 1});
    if (job->is_barred) *job->barrier = (uint32_t)index;
}

/* Bodies of one pile are mostly barred by the same few, so those are kept by place and direction.
 */
static uint32_t *barrier_for(const dio_probe *probe, dio_point direction)
{
    const dio_body_state *self = probe->self;
    uint64_t place = DIO_HASH_NUMBERS(DIO_HASH_START, floor(self->centre.x / self->half.x),
                                      floor(self->centre.y / self->half.y));
    size_t side = 2 * (size_t)(direction.x != 0) + (direction.x + direction.y > 0);
    return &probe->physics->barriers[dio_noise((uint32_t)place, (uint32_t)(place >> 32), 0) %
                                     DIO_COUNT(probe->physics->barriers)][side];
}

/* Looks at what its box would touch, by more than the skin, between two distances along the way. */
static void look(way_out *job, double from, double to)
{
    const dio_physics *physics = job->probe->physics;
    const dio_body_state *self = job->probe->self;
    dio_point half = dio_point_sub(self->half, (dio_point){DIO_SKIN, DIO_SKIN});
    job->done = false;
    job->ahead = dio_box_swept(dio_point_along(self->centre, job->direction, from), half,
                               dio_point_scale(job->direction, to - from));
    if (*job->barrier < physics->bodies.count) meet(job, *job->barrier);
    dio_box_tree_query(
        &physics->movers,
        &(dio_tree_query){dio_edges_grown(job->ahead, physics->slack, physics->slack), meet, job,
                          .done = &job->done});
}

double dio_way_out_of_crowd(const dio_probe *probe, dio_point direction, double least, double limit)
{
    double length = 2 * fabs(dio_point_dot(probe->self->half, direction));
    way_out job = {probe, direction, least, .barrier = barrier_for(probe, direction), .done = true};
    /* All that makes the way longer is at its end, and so is nearly all that bars it. */
    while (job.done && !job.is_barred && job.distance < limit)
        look(&job, job.distance, job.distance);
    if (!job.done && job.distance > length) look(&job, length, job.distance);
    return job.is_barred ? INFINITY : job.distance;
}
