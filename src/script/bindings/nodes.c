/* Calling `$`: making nodes and selecting them, and the objects that stand for them. */
#include "script/bindings/attributes.h"
#include "script/bridge.h"

#include <diorama/component.h>

#include <stdlib.h>
#include <string.h>

#define MAX_NESTED_ARRAYS 32

static void forget(dio_world *world, void *state, dio_node node, void *data)
{
    (void)world, (void)node;
    dio_script *script = *(dio_script **)state;
    dio_node_object *it = data;
    for (struct dio_listeners *next; it->listeners; it->listeners = next) {
        next = it->listeners->next;
        dio_handlers_free(script, &it->listeners->handlers);
        free(it->listeners);
    }
    dio_drop(script, it->attributes);
    dio_drop(script, it->data);
    dio_host_release(script, it->object);
}

static const dio_component objects = {.name = "script objects",
                                      .state_size = sizeof(dio_script *),
                                      .node_size = sizeof(dio_node_object),
                                      .remove = forget};

static void open_nodes(dio_call *call)
{
    dio_error err;
    dio_script **state = (dio_script **)dio_component_use(call->world, &objects, &err);
    if (state)
        *state = call->script;
    else
        dio_throw(call, DIO_ERROR, "%s", err.message);
}

static dio_value wrap(dio_call *call, dio_nodes nodes)
{
    return dio_host_wrap(call, call->script->bridge->classes.items[0].prototype, 0, nodes);
}

dio_node_object *dio_node_object_of(dio_call *call, dio_node node, bool make)
{
    dio_node_object *it = dio_node_data(call->world, node, &objects);
    if (it || !make || !dio_node_exists(call->world, node)) return it;
    dio_value object = wrap(call, (dio_nodes){&node, 1});
    it = dio_failed(call) ? NULL : dio_node_attach(call->world, node, &objects, NULL);
    if (!it) {
        dio_throw_no_memory(call);
        return NULL;
    }
    dio_host_retain(call->script, it->object = object);
    return it;
}

dio_value dio_node_value(dio_call *call, dio_node node)
{
    const dio_node_object *it = dio_node_object_of(call, node, true);
    return it ? dio_borrow(call, it->object) : wrap(call, (dio_nodes){&node, node.id != 0});
}

dio_value dio_selection(dio_call *call, dio_nodes nodes)
{
    return nodes.count == 1 ? dio_node_value(call, nodes.items[0]) : wrap(call, nodes);
}

bool dio_select(dio_call *call, const char *selector, const dio_nodes *among, dio_nodes *found)
{
    dio_error err;
    dio_adopt_selected(call, selector);
    if (dio_world_select(call->world, selector, among, found, &err)) return true;
    dio_throw(call, DIO_SYNTAX_ERROR, "%s", err.message);
    return false;
}

dio_nodes dio_lasting_nodes(dio_call *call, dio_nodes nodes)
{
    dio_node *copy = nodes.count ? dio_scratch(call, nodes.count * sizeof *copy) : NULL;
    if (copy) memcpy(copy, nodes.items, nodes.count * sizeof *copy);
    return (dio_nodes){copy, copy ? nodes.count : 0};
}

/* What it finds by a selector lasts only until the next search. */
static bool find(dio_call *call, const dio_param *param, dio_value value, dio_nodes *found)
{
    const dio_payload *payload = dio_selection_in(call, value);
    const char *selector;
    if (payload) *found = (dio_nodes){payload->nodes, payload->count};
    if (payload) return true;
    if (value.type != DIO_TYPE_STRING)
        return dio_refuse(call, DIO_TYPE_ERROR, param, "a selector or a selection", value);
    return DIO_READ(call, value, &selector, text, "the selector") &&
           dio_select(call, selector, NULL, found);
}

typedef struct gathering {
    DIO_ARRAY(dio_node) nodes;
    dio_lookup seen;
} gathering;

static void gather(dio_call *call, const dio_param *param, dio_value array, int depth,
                   gathering *all)
{
    for (size_t i = 0, count = dio_length(call, array); i < count && !dio_failed(call); i++) {
        size_t mark = dio_mark(call);
        dio_value item = dio_item(call, array, i);
        dio_nodes found = {0};
        if (depth < MAX_NESTED_ARRAYS && dio_is_array(call, item))
            gather(call, param, item, depth + 1, all);
        else
            find(call, param, item, &found);
        for (const dio_node *node = found.items; found.count--; node++)
            if (!dio_lookup_find(&all->seen, node->id) &&
                !(dio_lookup_add(&all->seen, node->id, all) && DIO_PUSH(all->nodes, *node)))
                dio_throw_no_memory(call);
        dio_release(call, mark);
    }
}

static bool read_nodes(dio_call *call, const dio_param *param, dio_value value, void *out)
{
    dio_nodes *nodes = out;
    if (!dio_is_array(call, value)) {
        if (find(call, param, value, nodes) && value.type == DIO_TYPE_STRING)
            *nodes = dio_lasting_nodes(call, *nodes);
        return !dio_failed(call);
    }
    gathering all = {0};
    gather(call, param, value, 0, &all);
    *nodes = dio_lasting_nodes(call, (dio_nodes){all.nodes.items, all.nodes.count});
    free(all.nodes.items);
    free(all.seen.slots);
    return !dio_failed(call);
}

static dio_value write_nodes(dio_call *call, const dio_kind *kind, const void *in)
{
    (void)kind;
    return dio_selection(call, *(const dio_nodes *)in);
}

static bool read_node(dio_call *call, const dio_param *param, dio_value value, void *out)
{
    dio_nodes nodes = {0};
    bool read = dio_is_array(call, value) ? read_nodes(call, param, value, &nodes)
                                          : find(call, param, value, &nodes);
    if (read && nodes.count) *(dio_node *)out = nodes.items[0];
    return read;
}

static dio_value write_node(dio_call *call, const dio_kind *kind, const void *in)
{
    (void)kind;
    return dio_node_value(call, *(const dio_node *)in);
}

DIO_DEFINE_KIND(nodes, read_nodes, write_nodes);
DIO_DEFINE_KIND(node, read_node, write_node);

static bool is_tag(const dio_name *name)
{
    return name->tag != NULL;
}

/* Takes "< Rect />" for "<rect>". */
static const dio_entry *tag_written(dio_call *call, const char *text)
{
    dio_error plain;
    text += strspn(text, "< \t\r\n");
    dio_fail(&plain, NULL, 0, "<%.*s>", (int)DIO_MIN(strcspn(text, "/> \t\r\n"), 80), text);
    const char *rest = text + strlen(plain.message) - 2;
    if (rest[strspn(rest, "/> \t\r\n")]) dio_fail(&plain, NULL, 0, "<%.80s", text);
    for (char *at = plain.message; *at; at++)
        if (*at >= 'A' && *at <= 'Z') *at += 'a' - 'A';
    const dio_name *name = dio_name_find(call->script, dio_host_atom(call, plain.message));
    if (name && name->tag) return name->tag;
    size_t count;
    const char **tags = dio_names_that(call, is_tag, &count);
    dio_refuse_name(call, DIO_RANGE_ERROR, "tag", plain.message, tags, count);
    return NULL;
}

static void set_attributes(dio_call *call, const dio_entry *tag, dio_value node,
                           dio_value attributes)
{
    const dio_payload *payload = dio_host_unwrap(call, node);
    const dio_binding *binding = tag->member->call;
    const dio_kind *own =
        binding && binding->arguments->count ? binding->arguments->params->kind : NULL;
    dio_atom src = dio_static_atom(call, "src"), sprite = dio_static_atom(call, "sprite");
    size_t count;
    const dio_atom *keys = dio_host_keys(call, attributes, &count);
    /* The picture comes first, as setting it undoes a frame or a region. */
    for (int pictures = 1; pictures >= 0; pictures--)
        for (size_t i = 0; i < count; i++)
            if ((keys[i] == src || keys[i] == sprite) == pictures &&
                (!own || dio_kind_index(call, own, keys[i]) < 0))
                dio_set_attribute_at(call, node, payload, keys[i],
                                     dio_host_get(call, attributes, keys[i]), own);
}

static dio_value create(dio_call *call, const dio_entry *tag, dio_value attributes)
{
    if (!tag) return DIO_UNDEFINED;
    char name[32] = {0};
    memcpy(name, tag->member->name + 1, DIO_MIN(strlen(tag->member->name) - 2, sizeof name - 1));
    dio_error err;
    dio_node node =
        dio_node_create(call->world, &(dio_node_desc){name, .shape = tag->member->data}, &err);
    if (!node.id) return dio_throw(call, DIO_RANGE_ERROR, "%s", err.message);
    dio_value object = dio_node_value(call, node);
    if (tag->member->call)
        dio_call_member(tag, object, dio_host_unwrap(call, object), &attributes, 1);
    if (attributes.type == DIO_TYPE_OBJECT) set_attributes(call, tag, object, attributes);
    if (dio_failed(call)) dio_node_remove(call->world, node);
    return object;
}

dio_value dio_create(dio_call *call, const char *tag, dio_value attributes)
{
    return create(call, tag_written(call, tag), attributes);
}

DIO_BINDING(dollar, (value, target, DIO_OPTIONAL), (value, attributes, DIO_OPTIONAL))
{
    if (a->target.type <= DIO_TYPE_NULL) return dio_selection(call, (dio_nodes){0});
    if (dio_selection_in(call, a->target)) return a->target;
    if (dio_is_function(call, a->target))
        return dio_apply(call, dio_get(call, call->self, "ready"), call->self, &a->target, 1);
    dio_nodes found = {0};
    const char *text;
    if (a->target.type != DIO_TYPE_STRING) {
        DIO_READ(call, a->target, &found, nodes, "the target");
        return dio_selection(call, found);
    }
    if (!DIO_READ(call, a->target, &text, text, "the target")) return DIO_UNDEFINED;
    if (*text != '<')
        return dio_select(call, text, NULL, &found) ? dio_selection(call, found) : DIO_UNDEFINED;
    dio_value attributes;
    const dio_name *name = dio_name_find(call->script, dio_host_atom_of(call, a->target));
    if (!DIO_READ(call, a->attributes, &attributes, object, "the attributes", DIO_OPTIONAL))
        return DIO_UNDEFINED;
    return create(call, name && name->tag ? name->tag : tag_written(call, text), attributes);
}

static const dio_member members[] = {
    {"$", .call = &dollar},
    {"<group>", .data = DIO_NODE_GROUP},
    {0},
};

const dio_module dio_nodes_module = {.members = members, .order = -100, .open = open_nodes};
