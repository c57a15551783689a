/* The order of a frame's draws. It is sorted again only when a key or an item has changed. */
#ifndef DIO_BASE_ORDER_H
#define DIO_BASE_ORDER_H

#include "base/array.h"

#include <string.h>

#define DIO_ORDER_KEYS 3

typedef struct dio_turn {
    uint32_t keys[DIO_ORDER_KEYS]; /* ascending, the first weighing most */
    uint32_t item;
} dio_turn;

/* A zeroed one is empty. */
typedef struct dio_order {
    DIO_ARRAY(dio_turn) given, sorted, spare;
    const dio_turn *result; /* one of the three */
    size_t count;
    bool changed;
    uint64_t sorts; /* so far */
} dio_order;

/* An integer that sorts as the number does. */
static inline uint32_t dio_order_key(float number)
{
    uint32_t bits;
    number += 0.0F; /* -0 becomes 0 */
    memcpy(&bits, &number, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1U << 31;
}

/* Starts a list of at most `most` turns. False if memory ran out. */
bool dio_order_begin(dio_order *order, size_t most);

static inline void dio_order_add(dio_order *order, dio_turn turn)
{
    dio_turn *place = &order->given.items[order->count];
    if (order->count++ < order->given.count && memcmp(place, &turn, sizeof turn) == 0) return;
    *place = turn;
    order->changed = true;
}

/* The order->count turns, by their keys; equal ones stay as they were added. */
const dio_turn *dio_order_end(dio_order *order);
void dio_order_free(dio_order *order);

#endif
