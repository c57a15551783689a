/* Nodes' lives, families, fields and labels, a selection at a time. */
#include "script/module.h"

#include <math.h>
#include <stdlib.h>

typedef DIO_ARRAY(dio_node) node_list;

static JSValue create(const dio_call *call)
{
    dio_error err;
    dio_node_desc desc = {.tag = call->args[0].text, .shape = call->args[1].integer};
    dio_node node = dio_node_create(call->world, &desc, &err);
    if (!node.id) return dio_throw(call->js, "RangeError", "%s", err.message);
    return JS_NewUint32(call->js, node.id);
}

static JSValue remove_nodes(const dio_call *call)
{
    dio_nodes nodes = call->args[0].nodes;
    for (size_t i = 0; i < nodes.count; i++) dio_node_remove(call->world, nodes.items[i]);
    return JS_UNDEFINED;
}

static JSValue exists(const dio_call *call)
{
    return JS_NewBool(call->js, dio_node_exists(call->world, call->args[0].node));
}

static JSValue search(const dio_call *call, const dio_nodes *among)
{
    dio_error err;
    dio_nodes found;
    if (!dio_world_select(call->world, call->args[0].text, among, &found, &err))
        return dio_throw(call->js, "SyntaxError", "%s", err.message);
    return dio_js_nodes(call->js, found);
}

static JSValue select_all(const dio_call *call)
{
    return search(call, NULL);
}

static JSValue select_among(const dio_call *call)
{
    return search(call, &call->args[1].nodes);
}

static int by_id(const void *a, const void *b)
{
    uint32_t first = ((const dio_node *)a)->id, second = ((const dio_node *)b)->id;
    return (first > second) - (first < second);
}

/* Fills the list with the nodes, sorted for `holds`. */
static bool sort_into(node_list *list, dio_nodes nodes)
{
    list->count = 0;
    if (!DIO_RESERVE(*list, nodes.count + 1)) return false;
    for (size_t i = 0; i < nodes.count; i++) list->items[list->count++] = nodes.items[i];
    qsort(list->items, list->count, sizeof(dio_node), by_id);
    return true;
}

static const dio_node *holds(const node_list *sorted, dio_node node)
{
    return bsearch(&node, sorted->items, sorted->count, sizeof node, by_id);
}

typedef struct lists {
    node_list result, sorted;
} lists;

static JSValue result_of(const dio_call *call, bool complete)
{
    node_list *result = &((lists *)call->state)->result;
    dio_nodes nodes = {result->items, result->count};
    result->count = 0;
    return complete ? dio_js_nodes(call->js, nodes) : JS_ThrowOutOfMemory(call->js);
}

/* nodes, others, whether to keep those among the others or the rest */
static JSValue compare(const dio_call *call)
{
    lists *work = call->state;
    dio_nodes nodes = call->args[0].nodes;
    bool complete = sort_into(&work->sorted, call->args[1].nodes);
    for (size_t i = 0; complete && i < nodes.count; i++)
        if (dio_node_exists(call->world, nodes.items[i]) &&
            (holds(&work->sorted, nodes.items[i]) != NULL) == call->args[2].flag)
            complete = DIO_PUSH(work->result, nodes.items[i]);
    return result_of(call, complete);
}

/* Stops below a node that is selected itself, so that none is listed twice. */
static bool add_below(const dio_world *world, lists *work, dio_node node, bool deep)
{
    for (dio_node child = dio_node_first_child(world, node); child.id;
         child = dio_node_next_sibling(world, child)) {
        if (!DIO_PUSH(work->result, child)) return false;
        if (deep && !holds(&work->sorted, child) && !add_below(world, work, child, true))
            return false;
    }
    return true;
}

/* nodes, whether to go on below their children */
static JSValue below(const dio_call *call)
{
    lists *work = call->state;
    dio_nodes nodes = call->args[0].nodes;
    bool complete = sort_into(&work->sorted, nodes);
    for (size_t i = 0; complete && i < nodes.count; i++)
        complete = add_below(call->world, work, nodes.items[i], call->args[1].flag);
    return result_of(call, complete);
}

static JSValue parents(const dio_call *call)
{
    lists *work = call->state;
    dio_nodes nodes = call->args[0].nodes;
    bool complete = true;
    for (size_t i = 0; complete && i < nodes.count; i++) {
        dio_node parent = dio_node_parent(call->world, nodes.items[i]);
        if (parent.id) complete = DIO_PUSH(work->result, parent);
    }
    complete =
        complete && sort_into(&work->sorted, (dio_nodes){work->result.items, work->result.count});
    work->result.count = 0;
    for (size_t i = 0; complete && i < work->sorted.count; i++)
        if (!i || work->sorted.items[i].id != work->sorted.items[i - 1].id)
            work->result.items[work->result.count++] = work->sorted.items[i];
    return result_of(call, complete);
}

static JSValue set_parent(const dio_call *call)
{
    dio_error err;
    dio_nodes nodes = call->args[0].nodes;
    for (size_t i = 0; i < nodes.count; i++)
        if (dio_node_exists(call->world, nodes.items[i]) &&
            !dio_node_set_parent(call->world, nodes.items[i], call->args[1].node, &err))
            return dio_throw(call->js, "RangeError", "%s", err.message);
    return JS_UNDEFINED;
}

static JSValue find_field(const dio_call *call)
{
    dio_error err;
    dio_field field = dio_world_field(call->world, call->args[0].text, &err);
    if (field < 0) return dio_throw(call->js, "RangeError", "%s", err.message);
    return JS_NewInt32(call->js, field);
}

static dio_node first_of(const dio_call *call)
{
    return call->args[0].nodes.count ? call->args[0].nodes.items[0] : (dio_node){0};
}

static JSValue get(const dio_call *call)
{
    double value = dio_node_get(call->world, first_of(call), call->args[1].integer);
    return isnan(value) ? JS_UNDEFINED : JS_NewFloat64(call->js, value);
}

/* nodes, field, and `count` values for it and the fields after it */
static inline JSValue change(const dio_call *call, int count, bool adds)
{
    dio_nodes nodes = call->args[0].nodes;
    for (int k = 0; k < count; k++) {
        dio_field field = call->args[1].integer + k;
        for (size_t i = 0; i < nodes.count; i++) {
            double base = adds ? dio_node_get(call->world, nodes.items[i], field) : 0;
            dio_node_set(call->world, nodes.items[i], field, base + call->args[2 + k].number);
        }
    }
    return JS_UNDEFINED;
}

static JSValue set(const dio_call *call)
{
    return change(call, 1, false);
}

static JSValue set_pair(const dio_call *call)
{
    return change(call, 2, false);
}

static JSValue add(const dio_call *call)
{
    return change(call, 1, true);
}

static JSValue add_pair(const dio_call *call)
{
    return change(call, 2, true);
}

/* nodes, key, value, whether to set or remove it */
static JSValue set_label(const dio_call *call)
{
    dio_nodes nodes = call->args[0].nodes;
    const char *value = call->args[3].flag ? call->args[2].text : NULL;
    for (size_t i = 0; i < nodes.count; i++)
        dio_node_set_label(call->world, nodes.items[i], call->args[1].text, value);
    return JS_UNDEFINED;
}

static JSValue label(const dio_call *call)
{
    const char *value = dio_node_label(call->world, first_of(call), call->args[1].text,
                                       (size_t)call->args[2].integer);
    return value ? JS_NewString(call->js, value) : JS_UNDEFINED;
}

static JSValue set_class(const dio_call *call)
{
    dio_nodes nodes = call->args[0].nodes;
    for (size_t i = 0; i < nodes.count; i++)
        dio_node_set_class(call->world, nodes.items[i], call->args[1].text, call->args[2].flag);
    return JS_UNDEFINED;
}

static JSValue has_class(const dio_call *call)
{
    dio_nodes nodes = call->args[0].nodes;
    for (size_t i = 0; i < nodes.count; i++)
        if (dio_node_has_class(call->world, nodes.items[i], call->args[1].text)) return JS_TRUE;
    return JS_FALSE;
}

static void close_lists(dio_script *script, void *state)
{
    (void)script;
    lists *work = state;
    free(work->result.items);
    free(work->sorted.items);
}

static const dio_native natives[] = {
    {"create", "si", create},
    {"remove", "N", remove_nodes},
    {"exists", "o", exists},
    {"select", "s", select_all},
    {"selectAmong", "sN", select_among},
    {"compare", "NNb", compare},
    {"below", "Nb", below},
    {"parents", "N", parents},
    {"setParent", "No", set_parent},
    {"field", "s", find_field},
    {"get", "Ni", get},
    {"set", "Nin", set},
    {"setPair", "Ninn", set_pair},
    {"add", "Nin", add},
    {"addPair", "Ninn", add_pair},
    {"setLabel", "Nssb", set_label},
    {"label", "Nsi", label},
    {"setClass", "Nsb", set_class},
    {"hasClass", "Ns", has_class},
    {0},
};

const dio_module dio_nodes_module = {natives, sizeof(lists), .close = close_lists};
