/* Gravity and bounds, what a node's body is like, and the events of its contacts. */
#include "script/bindings/lists.h"

#include <diorama/body.h>

#include <stdlib.h>
#include <string.h>

#define MAX_GROUPS 32
#define AMOUNT DIO_RANGE(-1e9, 1e9)
#define LENGTH DIO_RANGE(0, 1e9)

DIO_TUPLE(pull, (number, x, AMOUNT), (number, y, AMOUNT));
DIO_TUPLE(area, (number, x, AMOUNT), (number, y, AMOUNT), (number, w, LENGTH), (number, h, LENGTH));

typedef struct body_state {
    area bounds; /* as the game gave them, which floats would round */
    bool bounded;
    char *groups[MAX_GROUPS]; /* by their bits; the first is "world" */
} body_state;

static dio_value self_if(dio_call *call, bool had_memory)
{
    return had_memory ? call->self : dio_throw_no_memory(call);
}

DIO_BINDING(set_gravity, (pull, gravity, DIO_SPREAD))
{
    return self_if(call,
                   dio_world_set_gravity(call->world, (dio_point){a->gravity.x, a->gravity.y}));
}

DIO_BINDING(get_gravity)
{
    dio_point gravity = dio_world_gravity(call->world);
    return DIO_WRITE(call, point, &gravity);
}

DIO_BINDING(set_bounds, (area, bounds, DIO_SPREAD, DIO_NULLABLE))
{
    body_state *state = call->state;
    state->bounds = a->bounds;
    state->bounded = a->has.bounds == DIO_GIVEN;
    dio_rect box = {a->bounds.x, a->bounds.y, a->bounds.w, a->bounds.h};
    return self_if(call, dio_world_set_bounds(call->world, state->bounded ? &box : NULL));
}

DIO_BINDING(get_bounds)
{
    const body_state *state = call->state;
    return state->bounded ? DIO_WRITE(call, area, &state->bounds) : DIO_NULL;
}

/* -1 if it has thrown. */
static int bit_of(dio_call *call, const char *name)
{
    char **groups = ((body_state *)call->state)->groups;
    if (!strcmp(name, "world")) return 0;
    for (int bit = 1; bit < MAX_GROUPS; bit++) {
        if (!groups[bit]) groups[bit] = strdup(name);
        if (groups[bit] && !strcmp(groups[bit], name)) return bit;
    }
    dio_throw(call, DIO_RANGE_ERROR, "there are at most %d groups", MAX_GROUPS);
    return -1;
}

DIO_LIST(names, text, MAX_GROUPS);

static bool read_groups(dio_call *call, const dio_param *param, dio_value value, void *out)
{
    names given;
    if (!DIO_READ(call, value, &given, names, param->name)) return false;
    for (int i = 0; i < given.count; i++) {
        int bit = bit_of(call, given.items[i]);
        if (bit < 0) return false;
        *(uint32_t *)out |= 1U << bit;
    }
    return true;
}

/* In the order of dio_body_type. */
DIO_WORDS(type_word, "none", "static", "kinematic", "dynamic");

static bool read_type(dio_call *call, const dio_param *param, dio_value value, void *out)
{
    if (dio_is_truthy(call, value) && value.type != DIO_TYPE_FLAG)
        return DIO_READ(call, value, out, type_word, param->name);
    *(int *)out = dio_is_truthy(call, value) ? DIO_BODY_DYNAMIC : DIO_BODY_NONE;
    return true;
}

static bool read_share(dio_call *call, const dio_param *param, dio_value value, void *out)
{
    if (value.type == DIO_TYPE_FLAG) value = dio_number(value.number);
    return DIO_READ(call, value, out, number, param->name, AMOUNT);
}

DIO_KIND(groups, uint32_t, read_groups);
DIO_KIND(type, int, read_type);
DIO_KIND(share, double, read_share);
DIO_OPTIONS(changes, (type, type, DIO_NULLABLE), (share, gravity),
            (number, bounce, DIO_RANGE(0, 1)), (number, drag, LENGTH),
            (number, mass, DIO_RANGE(1e-9, 1e9)), (flag, sensor), (flag, oneWay), (groups, group),
            (groups, ignores));

static dio_value change(dio_call *call, const changes *to)
{
    DIO_EACH(node)
    {
        if (dio_failed(call) || !dio_node_exists(call->world, node)) continue;
        dio_body body = dio_node_body(call->world, node);
        if (to->has.type) body.type = to->type;
        if (to->has.gravity) body.lift = 1 - to->gravity;
        if (to->has.bounce) body.bounce = to->bounce;
        if (to->has.drag) body.drag = to->drag;
        if (to->has.mass) body.mass = to->mass;
        if (to->has.sensor) body.sensor = to->sensor;
        if (to->has.oneWay) body.one_way = to->oneWay;
        if (to->has.group) body.groups = to->group;
        if (to->has.ignores) body.ignores = to->ignores;
        self_if(call, dio_node_set_body(call->world, node, &body));
    }
    return call->self;
}

DIO_BINDING(set_body, (value, type), (changes, options))
{
    changes to = a->options;
    if (a->type.type == DIO_TYPE_OBJECT)
        DIO_READ(call, a->type, &to, changes, "options");
    else if (a->type.type)
        to.has.type = DIO_READ(call, a->type, &to.type, type, "the type");
    return change(call, &to);
}

DIO_BINDING(get_body)
{
    if (!dio_node_exists(call->world, call->node)) return DIO_UNDEFINED;
    int type = (int)dio_node_body(call->world, call->node).type;
    return type ? DIO_WRITE(call, type_word, &type) : DIO_NULL;
}

enum { SENSOR, ONE_WAY };

DIO_BINDING(set_trait, (flag, value))
{
    return change(
        call, &(changes){.sensor = a->value,
                         .oneWay = a->value,
                         .has = {.sensor = call->data == SENSOR, .oneWay = call->data == ONE_WAY}});
}

DIO_BINDING(get_trait)
{
    dio_body body = dio_node_body(call->world, call->node);
    return dio_bool(call->data == SENSOR ? body.sensor : body.one_way);
}

DIO_TUPLE(box, (number, w, LENGTH), (number, h, LENGTH, DIO_OPTIONAL),
          (number, x, AMOUNT, DIO_DEFAULT(0)), (number, y, AMOUNT, DIO_DEFAULT(0)));

DIO_BINDING(set_collision, (box, box, DIO_SPREAD))
{
    DIO_EACH(node)
    {
        dio_body body = dio_node_body(call->world, node);
        body.size = (dio_point){a->box.w, a->box.has.h ? a->box.h : a->box.w};
        body.offset = (dio_point){a->box.x, a->box.y};
        if (dio_node_exists(call->world, node))
            self_if(call, dio_node_set_body(call->world, node, &body));
    }
    return call->self;
}

DIO_BINDING(get_collision)
{
    if (!dio_node_exists(call->world, call->node)) return DIO_UNDEFINED;
    dio_body body = dio_node_body(call->world, call->node);
    if (body.size.x == 0) body.size.x = dio_node_get(call->world, call->node, DIO_NODE_WIDTH);
    if (body.size.y == 0) body.size.y = dio_node_get(call->world, call->node, DIO_NODE_HEIGHT);
    return DIO_OBJECT(call, {"w", dio_number(body.size.x)}, {"h", dio_number(body.size.y)},
                      {"x", dio_number(body.offset.x)}, {"y", dio_number(body.offset.y)});
}

DIO_BINDING(touches)
{
    return dio_bool(dio_body_touches(call->world, call->node) & (unsigned)call->data);
}

DIO_BINDING(jump, (number, speed, AMOUNT, DIO_OPTIONAL))
{
    DIO_EACH(node)
    dio_body_jump(call->world, node,
                  a->has.speed ? a->speed : dio_body_jump_speed(call->world, node));
    return call->self;
}

DIO_BINDING(drop)
{
    DIO_EACH(node) dio_body_drop(call->world, node);
    return call->self;
}

enum { WHETHER, WHICH };

DIO_BINDING(overlapping, (listed, others))
{
    dio_nodes found;
    if (!dio_world_overlapping_stamped(call->world, call->nodes, a->others.nodes, a->others.stamp,
                                       &found))
        return dio_throw_no_memory(call);
    return call->data == WHICH ? dio_selection(call, found) : dio_bool(found.count);
}

/* Beginnings are even. */
static const char *const events[] = {"collide", "separate", "enter", "leave", NULL};

static void tell(dio_call *call, dio_node node, const char *event, dio_node other, dio_point normal)
{
    if (!dio_node_exists(call->world, node)) return;
    size_t mark = dio_mark(call);
    dio_value source = dio_node_value(call, other);
    normal = dio_point_add(normal, (dio_point){0}); /* no -0 */
    dio_emit(call, node, event,
             DIO_OBJECT(call, {"other", source}, {"normal", DIO_WRITE(call, point, &normal)}),
             source);
    dio_release(call, mark);
}

static void tell_contacts(dio_call *call)
{
    size_t count;
    const dio_contact *contacts = dio_world_contacts(call->world, &count);
    bool heard[4];
    for (size_t i = 0; count && i < DIO_COUNT(heard); i++) heard[i] = dio_is_heard(call, events[i]);
    for (const dio_contact *it = contacts; count-- && !dio_failed(call); it++) {
        int event = 2 * (it->sensed && !it->by_dynamic) + !it->began;
        /* A bullet that an earlier contact removed hits nothing more. */
        if (!heard[event] ||
            (it->began && (!dio_node_exists(call->world, it->node) ||
                           (it->other.id && !dio_node_exists(call->world, it->other)))))
            continue;
        tell(call, it->node, events[event], it->other, it->normal);
        tell(call, it->other, events[event], it->node, dio_point_scale(it->normal, -1));
    }
}

static void close_bodies(dio_call *call)
{
    for (int bit = 0; bit < MAX_GROUPS; bit++) free(((body_state *)call->state)->groups[bit]);
}

static const dio_member members[] = {
    {"$.world.gravity", .call = &set_gravity, .get = &get_gravity},
    {"$.world.bounds", .call = &set_bounds, .get = &get_bounds},
    {".body", .call = &set_body, .get = &get_body, .form = DIO_ATTRIBUTE},
    {".collision", .call = &set_collision, .get = &get_collision, .form = DIO_ATTRIBUTE},
    {".sensor", &set_trait, &get_trait, DIO_PROPERTY, .data = SENSOR},
    {".oneWay", &set_trait, &get_trait, DIO_PROPERTY, .data = ONE_WAY},
    {".onFloor", .call = &touches, .data = DIO_ON_FLOOR},
    {".onWall", .call = &touches, .data = DIO_ON_WALL},
    {".onCeiling", .call = &touches, .data = DIO_ON_CEILING},
    {".jump", .call = &jump},
    {".dropThrough", .call = &drop},
    {".overlaps", .call = &overlapping, .data = WHETHER},
    {".overlapping", .call = &overlapping, .data = WHICH},
    {0},
};

const dio_module dio_bodies_module = {members,
                                      events,
                                      sizeof(body_state),
                                      .order = 35,
                                      .stepped = tell_contacts,
                                      .close = close_bodies};
