/* What nodes are to the light: viewers, lamps and threats, and how they are lit. */
#include "script/bindings/light.h"

/* A role takes options, which change only what they name; or true; or false or null, which end it.
 */
static bool is_on(dio_value given)
{
    return given.type != DIO_TYPE_NULL && (given.type != DIO_TYPE_FLAG || given.number != 0);
}

static dio_value options_in(dio_value given)
{
    return given.type == DIO_TYPE_FLAG || given.type == DIO_TYPE_NULL ? DIO_UNDEFINED : given;
}

DIO_OPTIONS(viewer_options, BEAM_FIELDS, (number, halo, RADIUS));

DIO_BINDING(set_viewer, (value, options))
{
    viewer_options given;
    if (!DIO_READ(call, options_in(a->options), &given, viewer_options, "options"))
        return DIO_UNDEFINED;
    DIO_EACH(node)
    {
        const dio_viewer *old = dio_node_viewer(call->world, node);
        dio_viewer viewer = old ? *old : (dio_viewer){0};
        TAKE_BEAM(given, viewer);
        TAKE_SIZE(given, halo, viewer.halo);
        if (!dio_node_set_viewer(call->world, node, is_on(a->options) ? &viewer : NULL, NULL) &&
            dio_node_exists(call->world, node))
            return dio_throw_no_memory(call);
    }
    return call->self;
}

DIO_OPTIONS(lamp_options, LAMP_FIELDS);

DIO_BINDING(set_lamp, (value, options))
{
    lamp_options given;
    if (!DIO_READ(call, options_in(a->options), &given, lamp_options, "options"))
        return DIO_UNDEFINED;
    DIO_EACH(node)
    {
        const dio_lamp *old = dio_node_lamp(call->world, node);
        dio_lamp lamp = old ? *old : (dio_lamp){0};
        TAKE_LAMP(given, lamp);
        if (!dio_node_set_lamp(call->world, node, is_on(a->options) ? &lamp : NULL, NULL) &&
            dio_node_exists(call->world, node))
            return dio_throw_no_memory(call);
    }
    return call->self;
}

DIO_OPTIONS(threat_options, (flag, engaged), (value, eyes), (number, eyeLevel));

DIO_BINDING(set_threat, (value, options))
{
    threat_options given;
    dio_color eyes = 0;
    if (!DIO_READ(call, options_in(a->options), &given, threat_options, "options") ||
        (dio_is_truthy(call, given.eyes) && !DIO_READ(call, given.eyes, &eyes, color, "eyes")))
        return DIO_UNDEFINED;
    DIO_EACH(node)
    {
        const dio_threat *old = dio_node_threat(call->world, node);
        dio_threat threat = old ? *old : (dio_threat){.eye_level = 0.8F};
        TAKE(given, engaged, threat.engaged);
        TAKE(given, eyeLevel, threat.eye_level);
        if (given.eyes.type != DIO_TYPE_UNDEFINED) threat.eyes = eyes;
        if (!dio_node_set_threat(call->world, node, is_on(a->options) ? &threat : NULL, NULL) &&
            dio_node_exists(call->world, node))
            return dio_throw_no_memory(call);
    }
    return call->self;
}

enum { VIEWER, LAMP, THREAT };

DIO_BINDING(has_role)
{
    return dio_bool(call->data == VIEWER ? dio_node_viewer(call->world, call->node) != NULL
                    : call->data == LAMP ? dio_node_lamp(call->world, call->node) != NULL
                                         : dio_node_threat(call->world, call->node) != NULL);
}

/* In the order of dio_lit_mode, after the first. */
DIO_WORDS(lit_mode, "auto", "point", "cell", "ground", "none");

DIO_BINDING(set_lit, (value, mode))
{
    int mode = (is_on(a->mode) ? DIO_LIT_AUTO : DIO_LIT_NONE) - DIO_LIT_AUTO;
    if (a->mode.type != DIO_TYPE_FLAG && !DIO_READ(call, a->mode, &mode, lit_mode, "the mode"))
        return DIO_UNDEFINED;
    DIO_EACH(node)
    {
        if (!dio_node_set_lit(call->world, node, mode + DIO_LIT_AUTO, NULL) &&
            dio_node_exists(call->world, node))
            return dio_throw_no_memory(call);
    }
    return call->self;
}

DIO_BINDING(get_lit)
{
    int mode = (int)dio_node_lit(call->world, call->node) - DIO_LIT_AUTO;
    return DIO_WRITE(call, lit_mode, &(int){DIO_MAX(mode, 0)});
}

DIO_BINDING(set_see_through, (flag, on))
{
    DIO_EACH(node)
    {
        if (!dio_node_set_see_through(call->world, node, a->on, NULL) &&
            dio_node_exists(call->world, node))
            return dio_throw_no_memory(call);
    }
    return call->self;
}

DIO_BINDING(is_see_through)
{
    return dio_bool(dio_node_is_see_through(call->world, call->node));
}

static const dio_member members[] = {
    {".viewer", &set_viewer, &has_role, DIO_ATTRIBUTE, .data = VIEWER},
    {".lamp", &set_lamp, &has_role, DIO_ATTRIBUTE, .data = LAMP},
    {".threat", &set_threat, &has_role, DIO_ATTRIBUTE, .data = THREAT},
    {".lit", .call = &set_lit, .get = &get_lit, .form = DIO_ATTRIBUTE},
    {".seeThrough", .call = &set_see_through, .get = &is_see_through, .form = DIO_ATTRIBUTE},
    {0},
};

const dio_module dio_light_roles_module = {.members = members};
