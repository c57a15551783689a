#include "world/box_tree.h"

#include <stdlib.h>
#include <string.h>

#define BRANCHES 4

bool dio_box_tree_reserve(dio_box_tree *tree, size_t count)
{
    return DIO_RESERVE(tree->leaves, 2 * count) &&
           DIO_RESERVE(tree->boxes, 2 * count + DIO_COUNT(tree->starts));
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

void dio_box_tree_build(dio_box_tree *tree, size_t count,
                        bool (*box_of)(const void *data, size_t index, dio_edges *box),
                        const void *data)
{
    dio_tree_leaf *leaves = tree->leaves.items;
    dio_edges *boxes = tree->boxes.items, box;
    size_t end = 0;
    for (size_t i = 0; i < count; i++)
        if (box_of(data, i, &box))
            leaves[end++] = (dio_tree_leaf){
                spread(box.left, box.right) | spread(box.top, box.bottom) << 1, (uint32_t)i};
    tree->levels = 0;
    if (!end) return;
    sort(leaves, end);
    for (size_t i = 0; i < end; i++) box_of(data, leaves[i].index, &boxes[i]);
    for (size_t start = 0;; start = tree->starts[tree->levels]) {
        size_t stop = tree->starts[++tree->levels] = end;
        if (stop - start <= BRANCHES) return;
        for (size_t i = start; i < stop; i += BRANCHES) {
            box = boxes[i];
            for (size_t k = i + 1; k < DIO_MIN(i + BRANCHES, stop); k++)
                box = dio_edges_union(box, boxes[k]);
            boxes[end++] = box;
        }
    }
}

static void descend(const dio_box_tree *tree, int level, size_t first, const dio_edges *area,
                    void (*visit)(void *data, size_t index), void *data)
{
    const dio_edges *boxes = tree->boxes.items + tree->starts[level];
    size_t end = DIO_MIN(first + BRANCHES, tree->starts[level + 1] - tree->starts[level]);
    for (size_t i = first; i < end; i++) {
        if (!dio_edges_touch(&boxes[i], area)) continue;
        if (level)
            descend(tree, level - 1, i * BRANCHES, area, visit, data);
        else
            visit(data, tree->leaves.items[i].index);
    }
}

void dio_box_tree_search(const dio_box_tree *tree, dio_edges area,
                         void (*visit)(void *data, size_t index), void *data)
{
    if (tree->levels) descend(tree, tree->levels - 1, 0, &area, visit, data);
}

void dio_box_tree_free(dio_box_tree *tree)
{
    free(tree->leaves.items);
    free(tree->boxes.items);
}
