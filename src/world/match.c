/* Searches a world with a selector. */
#include "world/selector.h"

#include <math.h>

static bool is_visible(const dio_world *world, dio_node node)
{
    for (; node.id; node = world->records[dio_slot(node)].parent)
        if (world->columns[DIO_NODE_VISIBLE][dio_slot(node)] == 0) return false;
    return true;
}

static int outcome(double value, double number)
{
    return (value < number) * DIO_LESS | (value == number) * DIO_EQUAL |
           (value > number) * DIO_GREATER;
}

static bool passes(const dio_world *world, const dio_test *test, dio_node node)
{
    const dio_record *record = &world->records[dio_slot(node)];
    switch (test->kind) {
    case DIO_TEST_ANY: return true;
    case DIO_TEST_LABEL: return dio_labels_have(record, test->label);
    case DIO_TEST_PRESENT:
        return !isnan(dio_node_get(world, node, test->field)) ||
               dio_labels_have(record, test->label);
    case DIO_TEST_COMPARE:
        return outcome(dio_node_get(world, node, test->field), test->number) & test->outcomes ||
               (test->label && dio_labels_have(record, test->label));
    case DIO_TEST_VISIBLE: return is_visible(world, node);
    default: return !test->is_chosen || test->chosen.id == node.id;
    }
}

static inline bool fits(const dio_world *world, const dio_selector *selector, int index,
                        dio_node node)
{
    const dio_compound *compound = &selector->compounds[index];
    if (compound->label_bits & ~world->label_bits[dio_slot(node)]) return false;
    for (int i = compound->first_test; i < compound->end_test; i++)
        if (passes(world, &selector->tests[i], node) == selector->tests[i].negated) return false;
    return true;
}

/* Whether the node fits one of the compounds whose bits are given, with ancestors that fit those
 * before it. Every way of doing so is followed in one walk up, so nothing is tried twice. */
static inline bool matches(const dio_world *world, const dio_selector *selector, uint64_t compounds,
                           dio_node node)
{
    uint64_t anywhere_above = 0;
    for (;;) {
        uint64_t next_above = 0;
        for (; compounds; compounds &= compounds - 1) {
            int index = __builtin_ctzll(compounds);
            if (!fits(world, selector, index, node)) continue;
            dio_link link = selector->compounds[index].link;
            if (link == DIO_LINK_NONE) return true;
            *(link == DIO_LINK_CHILD ? &next_above : &anywhere_above) |= UINT64_C(1) << index >> 1;
        }
        compounds = next_above | anywhere_above;
        if (!compounds) return false;
        node = world->records[dio_slot(node)].parent;
        if (!node.id) return false;
    }
}

/* Finds the node that a :first or :last stands for. */
static void choose(const dio_world *world, dio_selector *selector, int compound, dio_test *test,
                   dio_nodes among)
{
    for (size_t i = 0; i < among.count && !test->chosen.id; i++) {
        dio_node node = among.items[test->kind == DIO_TEST_FIRST ? i : among.count - 1 - i];
        if (dio_is_live(world, node) && matches(world, selector, UINT64_C(1) << compound, node))
            test->chosen = node;
    }
    test->is_chosen = true;
}

/* The only node that can match, or none, if the selector ends in an id that is not shared. */
static bool narrow_by_id(const dio_world *world, const dio_selector *selector, dio_node *only)
{
    for (int i = 1; i < selector->compound_count; i++)
        if (selector->compounds[i].link == DIO_LINK_NONE) return false;
    /* A :first or :last is chosen from all nodes. */
    for (int i = 0; i < selector->test_count; i++)
        if (selector->tests[i].kind >= DIO_TEST_FIRST) return false;
    uint64_t id = selector->compounds[selector->compound_count - 1].id;
    return id && dio_id_index_find(world, id, only);
}

/* The one for that key, or else the one that was used longest ago. */
static dio_known_selection *known_for(dio_world *world, uint64_t key)
{
    dio_known_selection *oldest = world->known;
    for (dio_known_selection *it = world->known; it < world->known + DIO_COUNT(world->known);
         it++) {
        if (it->key == key) return it;
        if (it->last_use < oldest->last_use) oldest = it;
    }
    return oldest;
}

static bool asks_only_labels(const dio_selector *selector)
{
    for (int i = 0; i < selector->test_count; i++)
        if (selector->tests[i].kind > DIO_TEST_LABEL) return false;
    return true;
}

bool dio_world_select(dio_world *world, const char *selector, const dio_nodes *among,
                      dio_nodes *found, dio_error *err)
{
    world->search_stamp = 0;
    uint64_t key = among ? 0 : dio_label_key(selector, strlen(selector));
    dio_known_selection *known = among ? NULL : known_for(world, key);
    if (known && known->key == key && known->label_edits == world->label_edits) {
        known->last_use = ++world->searches;
        world->search_stamp = known->stamp;
        *found = (dio_nodes){known->nodes.items, known->nodes.count};
        return true;
    }
    dio_selector parsed;
    if (!dio_selector_parse(&parsed, world, selector, err)) return false;
    dio_node only;
    dio_nodes all = !among && narrow_by_id(world, &parsed, &only) ? (dio_nodes){&only, only.id != 0}
                                                                  : dio_world_nodes(world);
    dio_nodes candidates = among ? *among : all;

    uint64_t endings = 0, needed_bits = UINT64_MAX; /* of the labels that every match has */
    for (int i = 0; i < parsed.compound_count; i++) {
        bool ends = i + 1 == parsed.compound_count || parsed.compounds[i + 1].link == DIO_LINK_NONE;
        endings |= (uint64_t)ends << i;
        if (ends) needed_bits &= parsed.compounds[i].label_bits;
        for (int t = parsed.compounds[i].first_test; t < parsed.compounds[i].end_test; t++)
            if (parsed.tests[t].kind >= DIO_TEST_FIRST)
                choose(world, &parsed, i, &parsed.tests[t], ends ? candidates : all);
    }

    /* The candidates may be the last result, which is then narrowed in place. */
    bool keeps = known && all.items != &only && asks_only_labels(&parsed);
    dio_node_array *result = keeps ? &known->nodes : &world->found;
    if (keeps) *known = (dio_known_selection){.nodes = known->nodes};
    result->count = 0;
    if (!DIO_RESERVE(*result, candidates.count))
        return dio_fail(err, NULL, 0, "out of memory for a selection");
    size_t count = 0;
    for (size_t i = 0; i < candidates.count; i++) {
        dio_node node = candidates.items[i];
        if (among && !dio_is_live(world, node)) continue;
        if (needed_bits & ~world->label_bits[dio_slot(node)]) continue;
        if (matches(world, &parsed, endings, node)) result->items[count++] = node;
    }
    result->count = count;
    if (keeps) {
        uint64_t now = world->search_stamp = ++world->searches;
        *known = (dio_known_selection){key, world->label_edits, now, now, *result};
    }
    *found = (dio_nodes){result->items, count};
    return true;
}

uint64_t dio_world_search_stamp(const dio_world *world)
{
    return world->search_stamp;
}
