/* A step of the bodies. Each in turn sweeps its whole way against the others where they are. */
#include "world/mover.h"

#define MAX_SLIDES 8
#define MAX_RIDERS 64 /* in a stack, that are sure to move after what they stand on */
#define MAX_SPEED 1e9
#define FLOOR_COSINE 0.6 /* 53 degrees */
#define FLOOR_TANGENT (4.0 / 3)
/* A body that is put farther away than this and its size has not travelled. */
#define MIN_LEAP 64.0
#define LIP                                                                                        \
    0.99 /* shapes drawn by hand leave steps in a floor, and a walker takes those up to this */
#define USUAL_STEP (1.0 / 60)

static dio_point velocity_of(const dio_world *world, dio_node node)
{
    return (dio_point){world->columns[DIO_NODE_VELOCITY_X][dio_slot(node)],
                       world->columns[DIO_NODE_VELOCITY_Y][dio_slot(node)]};
}

static void set_velocity(dio_world *world, dio_node node, dio_point velocity)
{
    world->columns[DIO_NODE_VELOCITY_X][dio_slot(node)] = velocity.x;
    world->columns[DIO_NODE_VELOCITY_Y][dio_slot(node)] = velocity.y;
}

static bool is_floor(const mover *job, dio_point normal)
{
    return dio_point_dot(normal, job->down) < -FLOOR_COSINE;
}

static bool is_slanted(const mover *job, dio_point normal)
{
    return dio_point_dot(normal, job->down) > -1 + 1e-9;
}

static void go_to_impact(dio_body_state *body, dio_point way, const dio_impact *impact)
{
    if (impact->time == 0) return;
    body->centre = dio_point_along(body->centre, way, impact->time);
    /* Exactly, so that it rests on a whole number if the surface does. */
    dio_plane plane = impact->plane;
    if (fabs(dio_point_dot(plane.normal, body->centre) - plane.distance) > DIO_SKIN) return;
    if (fabs(plane.normal.x) == 1) body->centre.x = plane.distance * plane.normal.x;
    if (fabs(plane.normal.y) == 1) body->centre.y = plane.distance * plane.normal.y;
}

static void touch(mover *job, const dio_solid *solid, dio_point normal)
{
    dio_body_state *body = job->body;
    if (is_floor(job, normal)) {
        body->touches |= DIO_ON_FLOOR;
        body->floor = solid->node;
        body->sloped |= is_slanted(job, normal);
    } else {
        body->touches |=
            dio_point_dot(normal, job->down) > FLOOR_COSINE ? DIO_ON_CEILING : DIO_ON_WALL;
    }
    /* What a sensor passed on its way here comes first. */
    double time = body->desc.sensor ? 1 : job->elapsed;
    dio_contact_add(job->probe.physics,
                    (dio_contact){body->node, solid->node, normal, .time = time});
}

/* Along a wall, but under gravity never up it: steep slopes cannot be climbed. */
static dio_point deflect(const mover *job, dio_point way, dio_point normal)
{
    if (dio_point_dot(way, normal) >= 0) return way;
    dio_point slid = without(way, normal);
    double sinking = dio_point_dot(way, job->down);
    if (job->fall == 0 || dio_point_dot(slid, job->down) >= DIO_MIN(sinking, 0) - 1e-9) return slid;
    return sinking > 0 ? without(dio_point_scale(job->down, sinking), normal)
                       : dio_point_scale(job->down, sinking);
}

/* Along a floor with the same sideways speed, so that gravity does not drag it down a slope. */
static dio_point follow_floor(const mover *job, dio_point way, dio_point normal)
{
    dio_point sideways = without(way, job->down);
    return dio_point_along(sideways, job->down,
                           -dio_point_dot(normal, sideways) / dio_point_dot(normal, job->down));
}

static void exchange_momentum(mover *job, const dio_body_state *other, dio_point normal)
{
    const dio_body *own = &job->body->desc;
    dio_point theirs = velocity_of(job->world, other->node);
    double closing = dio_point_dot(theirs, normal) - dio_point_dot(job->velocity, normal);
    if (closing <= 0) return;
    closing *= 1 + DIO_MAX(own->bounce, other->desc.bounce);
    double share = other->desc.mass / (own->mass + other->desc.mass);
    job->velocity = dio_point_along(job->velocity, normal, closing * share);
    set_velocity(job->world, other->node, dio_point_along(theirs, normal, -closing * (1 - share)));
}

/* Changes the velocity, and returns the way that is left. */
static dio_point respond(mover *job, const dio_impact *impact, dio_point way, bool stood)
{
    const dio_body *own = &job->body->desc;
    const dio_body_state *other = impact->solid.body;
    dio_point normal = impact->plane.normal;
    bool lands = job->fall > 0 && is_floor(job, normal);
    if (other && other->desc.type == DIO_BODY_DYNAMIC &&
        !(lands && other->touches & DIO_ON_FLOOR)) {
        exchange_momentum(job, other, normal);
        return without(way, normal);
    }
    double closing = -dio_point_dot(job->velocity, normal);
    /* A rebound that gravity would undo at once is a tremor. */
    if (closing * own->bounce > (lands ? 2 * job->fall : 0) &&
        (!lands || closing > 3 * job->fall)) {
        double kept = lands ? closing - job->fall : closing;
        job->velocity = dio_point_along(job->velocity, normal, closing + kept * own->bounce);
        return lands
                   ? without(way, normal)
                   : dio_point_along(way, normal, -dio_point_dot(way, normal) * (1 + own->bounce));
    }
    if (own->sensor) return job->velocity = (dio_point){0};
    if (lands) {
        if (dio_point_dot(job->velocity, job->down) > 0)
            job->velocity = without(job->velocity, job->down);
        return follow_floor(job, way, normal);
    }
    if (stood && job->fall > 0 && dio_point_dot(job->velocity, job->down) >= 0)
        return job->velocity = (dio_point){0};
    job->velocity = deflect(job, job->velocity, normal);
    return deflect(job, way, normal);
}

/* Puts it just onto a lip that it has walked into, if that is all that is in the way. */
static bool climb_lip(mover *job, dio_point way, const dio_impact *impact)
{
    dio_body_state *body = job->body;
    dio_point sideways = without(way, job->down), up = dio_point_scale(job->down, -LIP);
    if (impact->solid.body || is_floor(job, impact->plane.normal) || is_zero(sideways))
        return false;
    sideways = dio_point_scale(sideways, 4 * DIO_SKIN / dio_point_length(sideways));
    dio_point raised = dio_point_add(body->centre, up), over = dio_point_add(raised, sideways);
    dio_impact next;
    if (dio_solid_overlaps(&impact->solid, over, body->half, 0) ||
        dio_trace(&job->probe, body->centre, up, &next) ||
        dio_trace(&job->probe, raised, sideways, &next) ||
        !dio_trace(&job->probe, over, dio_point_scale(up, -1), &next) ||
        !is_floor(job, next.plane.normal))
        return false;
    body->centre = over;
    go_to_impact(body, dio_point_scale(up, -1), &next);
    return body->sloped = true;
}

static void slide(mover *job, dio_point way)
{
    dio_body_state *body = job->body;
    dio_impact impact;
    for (int i = 0; i < MAX_SLIDES && !is_zero(way); i++) {
        if (!dio_trace(&job->probe, body->centre, way, &impact)) {
            body->centre = dio_point_add(body->centre, way);
            return;
        }
        go_to_impact(body, way, &impact);
        job->elapsed += (1 - job->elapsed) * impact.time;
        bool stood = body->touches & DIO_ON_FLOOR;
        way = dio_point_scale(way, 1 - impact.time);
        if (stood && job->fall > 0 && !body->desc.sensor && climb_lip(job, way, &impact)) continue;
        touch(job, &impact.solid, impact.plane.normal);
        /* What is left may be nothing, but the velocity must still change. */
        way = respond(job, &impact, way, stood);
    }
}

/* Moves it for another body, with its velocity unchanged. If a platform or a wall is behind that,
 * dynamic bodies do not stop it, but give way in their turn. */
static void shove(mover *job, dio_point way, const dio_body_state *by)
{
    dio_probe *probe = &job->probe;
    dio_body_state *body = job->body;
    dio_probe walls = *probe;
    if (by->desc.type != DIO_BODY_DYNAMIC || by->forced) {
        body->forced = true;
        if (!is_zero(way)) body->pressed = dio_point_scale(way, 1 / dio_point_length(way));
        walls.passes = by;
        walls.up_to = DIO_BODY_KINEMATIC;
    }
    dio_impact impact;
    for (int i = 0; i < MAX_SLIDES && !is_zero(way); i++) {
        if (!dio_trace(&walls, body->centre, way, &impact)) {
            body->centre = dio_point_add(body->centre, way);
            break;
        }
        go_to_impact(body, way, &impact);
        way = without(dio_point_scale(way, 1 - impact.time), impact.plane.normal);
    }
    probe->has_gathered = false;
}

/* Lets the platform or wall that reached it first in this step push it. */
static void give_way(mover *job, const dio_body_state *carrier)
{
    dio_body_state *body = job->body;
    const dio_physics *physics = job->probe.physics;
    dio_impact first = {.order = INFINITY};
    for (size_t i = 0; i < physics->near.count; i++) {
        dio_body_state *other = physics->near.items[i].body;
        if (!other || other == carrier || other->desc.type == DIO_BODY_DYNAMIC ||
            is_zero(other->motion) || !dio_probe_sees(&job->probe, &physics->near.items[i]))
            continue;
        dio_solid before;
        dio_body_solid(other, dio_point_sub(other->centre, other->motion), &before);
        if (!dio_solid_overlaps(&before, body->centre, body->half, DIO_SKIN))
            dio_solid_sweep(&before, body->centre, body->half, dio_point_scale(other->motion, -1),
                            DIO_SKIN, &first);
    }
    if (!first.solid.body) return;
    dio_point normal = first.plane.normal;
    double depth = dio_point_dot(first.solid.body->motion, normal) * (1 - first.time);
    dio_contact_add(job->probe.physics,
                    (dio_contact){body->node, first.solid.node, normal, .time = first.time});
    shove(job, dio_point_scale(normal, depth), first.solid.body);
}

/* Keeps a walker on the ground over a crest and down a slope, and notes when it has left it. */
static void keep_footing(mover *job, dio_point from, bool was_sloped)
{
    dio_body_state *body = job->body;
    dio_point sideways = without(dio_point_sub(body->centre, from), job->down);
    double reach = 2 * (FLOOR_TANGENT * sqrt(dio_point_dot(sideways, sideways)) + DIO_SKIN);
    if (is_zero(sideways) && body->touches & DIO_ON_FLOOR) return;
    dio_point way = dio_point_scale(job->down, reach);
    dio_impact impact;
    bool found = dio_trace(&job->probe, body->centre, way, &impact) &&
                 is_floor(job, impact.plane.normal) &&
                 (was_sloped || body->sloped || is_slanted(job, impact.plane.normal) ||
                  impact.time * reach <= DIO_SKIN);
    if (!found) {
        body->touches &= ~(unsigned)DIO_ON_FLOOR;
        return;
    }
    go_to_impact(body, way, &impact);
    if (!(body->touches & DIO_ON_FLOOR)) job->velocity = without(job->velocity, job->down);
    if (!(body->touches & DIO_ON_FLOOR) || body->floor.id != impact.solid.node.id)
        touch(job, &impact.solid, impact.plane.normal);
    body->sloped = is_slanted(job, impact.plane.normal);
}

static void stay_in_bounds(const dio_physics *physics, dio_body_state *body)
{
    if (!physics->bounded || body->desc.ignores & 1) return;
    dio_edges room = dio_edges_grown(physics->bounds, -body->half.x, -body->half.y);
    body->centre.x = DIO_MAX(DIO_MIN(body->centre.x, room.right), room.left);
    body->centre.y = DIO_MIN(DIO_MAX(body->centre.y, room.top), room.bottom);
}

/* Nothing is near. It stays in its box in the tree. */
static void coast(dio_body_state *body)
{
    body->centre = dio_point_add(body->centre, body->motion);
    body->motion = dio_point_sub(body->centre, body->from);
    body->clear = dio_box_at(body->anchor, body->half);
    body->pressed = (dio_point){0};
    body->dropping = false;
}

static void move(dio_world *world, dio_body_state *body, double seconds, int riders)
{
    dio_physics *physics = world->physics;
    bool stood = body->touches & DIO_ON_FLOOR, was_sloped = body->sloped;
    body->stepped = true;
    dio_body_state *carrier = stood ? dio_body_state_of(world, body->floor) : NULL;
    if (carrier && !carrier->stepped && riders < MAX_RIDERS)
        move(world, carrier, seconds, riders + 1);
    body->waiting = false;

    double fall = dio_point_dot(physics->gravity, physics->down) * (1 - body->desc.lift) * seconds;
    mover job = {
        .world = world,
        .body = body,
        .probe = {physics, body->half, body, .no_one_way = body->dropping,
                  .up_to = body->desc.sensor ? DIO_BODY_KINEMATIC : DIO_BODY_DYNAMIC},
        .velocity = velocity_of(world, body->node),
        .down = dio_point_scale(physics->down, fall < 0 ? -1 : 1),
        .fall = fabs(fall),
    };
    dio_point moved = dio_point_sub(body->from, body->rested), way = body->motion;
    /* One that the game has put elsewhere no longer stands where it did. */
    stood = stood && job.fall > 0 && fabs(moved.x) + fabs(moved.y) < MIN_LEAP;
    body->touches = 0;
    body->sloped = false;

    stay_in_bounds(physics, body);
    if (stood && carrier && carrier->stepped && !is_zero(carrier->motion))
        shove(&job, carrier->motion, carrier);
    double margin = DIO_MIN((job.fall > 0 ? 3 : 1) * (fabs(way.x) + fabs(way.y)), 12);
    dio_gather(&job.probe, dio_edges_grown(dio_box_at(body->centre, body->half), margin, margin));
    if (!physics->near.count && !stood && is_zero(dio_point_sub(body->centre, body->from)) &&
        fabs(way.x) + fabs(way.y) <= margin) {
        coast(body);
        return;
    }
    give_way(&job, stood ? carrier : NULL);
    dio_point half = body->half;
    bool wedged = !body->desc.sensor && !dio_mover_get_clear(&job);
    if (wedged) way = dio_mover_wedge(&job, way);

    dio_point from = body->centre;
    slide(&job, way);
    if (job.fall > 0 && (stood || body->touches & DIO_ON_FLOOR)) {
        if (dio_point_dot(job.velocity, job.down) > -1e-9)
            keep_footing(&job, from, was_sloped);
        else if (body->desc.bounce == 0)
            body->touches &= ~(unsigned)DIO_ON_FLOOR;
    }
    /* It lasts until the body is through the skin, however short the steps are. */
    body->dropping = body->dropping && job.fall > 0 && !(body->touches & DIO_ON_FLOOR) &&
                     dio_point_dot(dio_point_sub(body->centre, from), job.down) < 2 * DIO_SKIN;
    if (wedged) body->centre = dio_point_sub(body->centre, job.core_offset);
    body->half = half;
    set_velocity(world, body->node, job.velocity);
    body->motion = dio_point_sub(body->centre, body->from);
    if (body->desc.sensor) return;
    dio_edges box = dio_box_at(body->centre, body->half), listed = body->listed;
    double strayed = DIO_MAX(DIO_MAX(listed.left - box.left, box.right - listed.right),
                             DIO_MAX(listed.top - box.top, box.bottom - listed.bottom));
    if (strayed > physics->slack) physics->slack = strayed;
}

static void accelerate(dio_world *world, dio_body_state *body, double seconds)
{
    const dio_physics *physics = world->physics;
    dio_point velocity = velocity_of(world, body->node);
    dio_point pull = dio_point_scale(physics->gravity, (1 - body->desc.lift) * seconds);
    if (body->desc.drag > 0) {
        dio_point slowed = is_zero(pull) ? velocity : without(velocity, physics->down);
        double speed = sqrt(dio_point_dot(slowed, slowed)), lost = body->desc.drag * seconds;
        velocity = dio_point_along(velocity, slowed, lost < speed ? -lost / speed : -1);
    }
    velocity = dio_point_add(velocity, pull);
    double fastest = DIO_MAX(fabs(velocity.x), fabs(velocity.y));
    if (fastest > MAX_SPEED) velocity = dio_point_scale(velocity, MAX_SPEED / fastest);
    set_velocity(world, body->node, velocity);
    /* It goes back to where dio_node_move took it from, and sweeps that way too. */
    dio_point travel = dio_body_travel(world, body);
    if (!(fabs(travel.x) + fabs(travel.y) < MAX_SPEED)) travel = (dio_point){0};
    body->travel = (dio_point){0};
    body->from = body->centre = dio_point_sub(body->centre, travel);
    /* The last term keeps it on one parabola, whatever the length of the step. */
    body->motion = dio_point_along(dio_point_along(travel, velocity, seconds), pull,
                                   (USUAL_STEP - seconds) / 2);
}

/* A wall or a platform goes where its velocity, its parent or the game has put it. */
static void note_travel(dio_world *world, dio_body_state *body)
{
    dio_body_measure(world, body);
    dio_point put = dio_point_sub(body->start, body->rested);
    bool travelled = body->has_rested && fabs(put.x) <= DIO_MAX(2 * body->half.x, MIN_LEAP) &&
                     fabs(put.y) <= DIO_MAX(2 * body->half.y, MIN_LEAP);
    body->motion = dio_point_along(body->centre, travelled ? body->rested : body->start, -1);
    body->listed = dio_box_swept(body->centre, body->half, dio_point_scale(body->motion, -1));
}

static void place_node(dio_world *world, const dio_body_state *body)
{
    uint32_t slot = dio_slot(body->node);
    dio_node parent = world->records[slot].parent;
    dio_point way = dio_point_sub(body->centre, body->start);
    if (parent.id) {
        const dio_transform *above = dio_transform_of(world, dio_slot(parent));
        dio_vec2 turn = dio_direction((float)above->angle);
        way = (dio_point){(way.x * turn.x + way.y * turn.y) / above->scale.x,
                          (way.y * turn.x - way.x * turn.y) / above->scale.y};
        dio_placement_expire(world, slot);
    }
    if (!isfinite(way.x + way.y)) way = (dio_point){0};
    /* Where the node is its body's centre, no sum may round it. */
    bool centred = !parent.id && is_zero(dio_point_sub(body->local, body->start));
    dio_point at = centred ? body->centre : dio_point_add(body->local, way);
    world->columns[DIO_NODE_X][slot] = at.x;
    world->columns[DIO_NODE_Y][slot] = at.y;
}

void dio_bodies_step(dio_world *world, double seconds)
{
    dio_physics *physics = world->physics;
    dio_body_state *bodies = physics->bodies.items;
    size_t count = physics->bodies.count;
    dio_maps_expire(world);
    dio_place_maps(world);
    dio_overlaps_forget(physics);
    for (size_t i = 0; i < count; i++) {
        dio_body_state *body = &bodies[i];
        body->still = dio_is_still(world, dio_slot(body->node));
        body->stepped = body->still || body->desc.type != DIO_BODY_DYNAMIC;
        body->waiting = !body->stepped;
        body->forced = false;
        if (body->still) {
            body->motion = (dio_point){0};
        } else if (body->stepped) {
            note_travel(world, body);
        } else {
            accelerate(world, body, seconds);
            body->listed = dio_box_swept(body->centre, body->half, body->motion);
        }
    }
    dio_bodies_index(physics);
    for (size_t i = 0; i < count; i++)
        if (!bodies[i].stepped) move(world, &bodies[i], seconds, 0);
    dio_contacts_finish(world);
    for (size_t i = 0; i < count; i++) {
        if (bodies[i].still) continue;
        if (bodies[i].desc.type == DIO_BODY_DYNAMIC) place_node(world, &bodies[i]);
        bodies[i].rested = bodies[i].centre;
        bodies[i].has_rested = true;
    }
}
