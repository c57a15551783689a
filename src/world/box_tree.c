#include "world/box_tree.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool dio_box_tree_reserve(dio_box_tree *tree, size_t count)
{
    if (!count) return true;
    return DIO_RESERVE(tree->leaves, 2 * count) &&
           DIO_RESERVE(tree->nodes, count / (DIO_BRANCHES - 1) +
                                        (count > DIO_BRANCHES ? DIO_COUNT(tree->starts) : 1));
}

/* The middle of a side in steps of 4 units, with a zero after each bit. The scale is fixed so that
 * one box far away does not crowd the rest into one key. */
static uint64_t spread(double low, double high)
{
    double steps = (low + high) / 8 + 0x55555555;
    uint64_t bits = steps > 0 ? (uint64_t)DIO_MIN(steps, UINT32_MAX) : 0;
    bits = (bits | bits << 16) & UINT64_C(0x0000ffff0000ffff);
    bits = (bits | bits << 8) & UINT64_C(0x00ff00ff00ff00ff);
    bits = (bits | bits << 4) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    bits = (bits | bits << 2) & UINT64_C(0x3333333333333333);
    return (bits | bits << 1) & UINT64_C(0x5555555555555555);
}

static void sort(dio_tree_leaf *leaves, size_t count)
{
    if (count <= DIO_BRANCHES) return;
    uint64_t differing = 0;
    for (size_t i = 0; i < count; i++) differing |= leaves[i].key ^ leaves[0].key;
    dio_tree_leaf *from = leaves, *to = leaves + count;
    for (int shift = 0; shift < 64; shift += 8) {
        if (!(differing >> shift & 255)) continue;
        uint32_t places[257] = {0};
        for (size_t i = 0; i < count; i++) places[(from[i].key >> shift & 255) + 1]++;
        for (int digit = 0; digit < 256; digit++) places[digit + 1] += places[digit];
        for (size_t i = 0; i < count; i++) to[places[from[i].key >> shift & 255]++] = from[i];
        dio_tree_leaf *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != leaves) memcpy(leaves, from, count * sizeof *leaves);
}

static void put(dio_tree_node *level, size_t index, dio_edges box)
{
    dio_tree_node *node = &level[index / DIO_BRANCHES];
    index %= DIO_BRANCHES;
    node->left[index] = (float)box.left;
    node->top[index] = (float)box.top;
    node->right[index] = (float)box.right;
    node->bottom[index] = (float)box.bottom;
}

static dio_edges box_in(const dio_tree_node *node, size_t index)
{
    return (dio_edges){node->left[index], node->top[index], node->right[index],
                       node->bottom[index]};
}

void dio_box_tree_build(dio_box_tree *tree, size_t count,
                        bool (*box_of)(const void *data, size_t index, dio_edges *box),
                        const void *data)
{
    dio_tree_leaf *leaves = tree->leaves.items;
    dio_edges box;
    size_t end = 0;
    for (size_t i = 0; i < count; i++)
        if (box_of(data, i, &box))
            leaves[end++] = (dio_tree_leaf){
                spread(box.left, box.right) | spread(box.top, box.bottom) << 1, (uint32_t)i};
    tree->levels = 0;
    if (!end) return;
    sort(leaves, end);
    dio_tree_node *level = tree->nodes.items;
    for (size_t i = 0; i < end; i++) {
        box_of(data, leaves[i].index, &box);
        put(level, i, box);
    }
    for (;;) {
        size_t nodes = (end + DIO_BRANCHES - 1) / DIO_BRANCHES;
        for (size_t i = end; i % DIO_BRANCHES; i++) put(level, i, (dio_edges){NAN, NAN, NAN, NAN});
        tree->starts[tree->levels++] = (size_t)(level - tree->nodes.items);
        if (nodes == 1) return;
        for (size_t i = 0; i < nodes; i++) {
            box = box_in(&level[i], 0);
            for (size_t k = 1; k < DIO_MIN(end - i * DIO_BRANCHES, DIO_BRANCHES); k++)
                box = dio_edges_union(box, box_in(&level[i], k));
            put(level + nodes, i, box);
        }
        level += nodes;
        end = nodes;
    }
}

static bool is_in_band(dio_edges box, const dio_tree_query *query)
{
    dio_point across = query->across;
    double x = across.x * (box.left + box.right), y = across.y * (box.top + box.bottom);
    double reach =
        fabs(across.x) * (box.right - box.left) + fabs(across.y) * (box.bottom - box.top);
    double rounding = (fabs(x) + fabs(y) + reach) * FLT_EPSILON;
    return !(fabs((x + y) / 2 - query->middle) > reach / 2 + query->reach + rounding);
}

typedef float four_floats __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t four_masks __attribute__((vector_size(16)));

/* A bit for each box. Rounding to floats keeps the order of two numbers, or makes them equal. */
static inline unsigned touched_in(const dio_tree_node *node, const four_floats area[4])
{
    four_masks bits = {0};
#pragma GCC unroll 4
    for (int i = 0; i < DIO_BRANCHES; i += 4)
        bits |= (*(const four_floats *)(node->left + i) <= area[2]) &
                (*(const four_floats *)(node->right + i) >= area[0]) &
                (*(const four_floats *)(node->top + i) <= area[3]) &
                (*(const four_floats *)(node->bottom + i) >= area[1]) &
                (four_masks){1, 2, 4, 8} << i;
    bits |= __builtin_shufflevector(bits, bits, 2, 3, 0, 1);
    bits |= __builtin_shufflevector(bits, bits, 1, 0, 3, 2);
    return (unsigned)bits[0];
}

void dio_box_tree_query(const dio_box_tree *tree, const dio_tree_query *query)
{
    const four_floats none = {0};
    const four_floats area[] = {(float)query->area.left - none, (float)query->area.top - none,
                                (float)query->area.right - none, (float)query->area.bottom - none};
    const bool banded = query->across.x != 0 || query->across.y != 0;
    struct {
        uint32_t level, index;
    } waiting[DIO_COUNT(tree->starts) * DIO_BRANCHES];
    /* A root with two branches would rule out little, and each level waits for the one above. */
    int top = tree->levels - 1;
    size_t count = top >= 0;
    if (top > 0 && tree->starts[top] - tree->starts[top - 1] == 2) top--, count = 2;
    for (uint32_t i = 0; i < 2; i++) waiting[i].level = (uint32_t)top, waiting[i].index = i;
    while (count && !(query->done && *query->done)) {
        uint32_t level = waiting[--count].level, first = waiting[count].index * DIO_BRANCHES;
        const dio_tree_node *node = &tree->nodes.items[tree->starts[level] + waiting[count].index];
        for (unsigned touched = touched_in(node, area); touched; touched &= touched - 1) {
            uint32_t branch = (uint32_t)__builtin_ctz(touched);
            if (banded && !is_in_band(box_in(node, branch), query)) continue;
            if (!level) {
                query->visit(query->data, tree->leaves.items[first + branch].index);
                continue;
            }
            waiting[count].level = level - 1;
            waiting[count++].index = first + branch;
        }
    }
}

void dio_box_tree_search(const dio_box_tree *tree, dio_edges area,
                         void (*visit)(void *data, size_t index), void *data)
{
    if (tree->levels) dio_box_tree_query(tree, &(dio_tree_query){area, visit, .data = data});
}

void dio_box_tree_free(dio_box_tree *tree)
{
    free(tree->leaves.items);
    free(tree->nodes.items);
}
