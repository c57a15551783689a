#include "script/bindings/lists.h"

#include "script/bridge.h"

#include <stdlib.h>

#define SHORT_LIST 32

typedef struct recent_list {
    dio_ref selection;      /* which holds the nodes, and never changes */
    uint64_t identity;      /* of that */
    uint64_t search, stamp; /* the stamp of the search that found it, or 0; and its own */
    int looks;              /* through it for one node */
    dio_lookup members;
} recent_list;

typedef struct lists {
    recent_list recent[8];
    uint64_t stamps;
} lists;

extern const dio_module dio_lists_module;

static recent_list *remember(dio_call *call, lists *all, dio_value selection, uint64_t search)
{
    dio_ref kept = dio_keep(call, selection);
    if (!kept) return NULL;
    recent_list *it = &all->recent[++all->stamps % DIO_COUNT(all->recent)];
    dio_drop(call->script, it->selection);
    free(it->members.slots);
    *it = (recent_list){kept, dio_host_identity(call->script, selection), search,
                        .stamp = all->stamps};
    return it;
}

static bool read_listed(dio_call *call, const dio_param *param, dio_value value, void *out)
{
    dio_listed *list = out;
    const dio_payload *payload = dio_selection_in(call, value);
    const char *selector;
    uint64_t search = 0;
    if (value.type == DIO_TYPE_STRING) {
        if (!DIO_READ(call, value, &selector, text, "the selector") ||
            !dio_select(call, selector, NULL, &list->nodes))
            return false;
        if (list->nodes.count > SHORT_LIST) search = dio_world_search_stamp(call->world);
        if (!search) list->nodes = dio_lasting_nodes(call, list->nodes);
        if (!search) return !dio_failed(call);
    } else if (!payload || payload->count <= SHORT_LIST) {
        return dio_kind_nodes.read(call, param, value, &list->nodes);
    }
    lists *all = dio_script_state(call->script, &dio_lists_module);
    recent_list *it = all->recent, *end = it + DIO_COUNT(all->recent);
    uint64_t identity = search ? 0 : dio_host_identity(call->script, value);
    while (it < end && (search ? it->search != search : it->identity != identity)) it++;
    if (it == end)
        it = remember(call, all, search ? dio_selection(call, list->nodes) : value, search);
    if (it && search) payload = dio_selection_in(call, dio_kept(call, it->selection));
    if (it && payload) *list = (dio_listed){{payload->nodes, payload->count}, it->stamp};
    return !dio_failed(call);
}

DIO_DEFINE_KIND(listed, read_listed, NULL);

/* NULL if it has none, or too few have asked for one to pay. */
static const dio_lookup *members_of(dio_call *call, const dio_listed *list)
{
    enum { LOOKS_TO_PAY = 32 };
    lists *all = dio_script_state(call->script, &dio_lists_module);
    recent_list *it = &all->recent[list->stamp % DIO_COUNT(all->recent)];
    if (it->stamp != list->stamp) return NULL;
    if (it->looks < LOOKS_TO_PAY) {
        it->looks++;
        return NULL;
    }
    for (size_t i = it->members.count; i < list->nodes.count; i++)
        if (!dio_lookup_add(&it->members, list->nodes.items[i].id, it)) return NULL;
    return &it->members;
}

bool dio_listed_holds(dio_call *call, const dio_listed *list, dio_node node)
{
    const dio_lookup *members = list->stamp ? members_of(call, list) : NULL;
    if (members) return dio_lookup_find(members, node.id) != NULL;
    for (size_t i = 0; i < list->nodes.count; i++)
        if (list->nodes.items[i].id == node.id) return true;
    return false;
}

static void close_lists(dio_call *call)
{
    lists *all = call->state;
    for (size_t i = 0; i < DIO_COUNT(all->recent); i++) free(all->recent[i].members.slots);
}

const dio_module dio_lists_module = {.state_size = sizeof(lists), .close = close_lists};
