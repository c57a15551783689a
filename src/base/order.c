#include "base/order.h"

#include <stdlib.h>

bool dio_order_begin(dio_order *order, size_t most)
{
    order->count = 0;
    order->changed = most > order->spare.capacity; /* growing moves the result */
    size_t more = most > order->given.count ? most - order->given.count : 0;
    return DIO_RESERVE(order->given, more) && DIO_RESERVE(order->sorted, most) &&
           DIO_RESERVE(order->spare, most);
}

/* One stable pass of a radix sort. */
static void sort_by_byte(const dio_turn *from, dio_turn *to, size_t count, int key, int shift)
{
    uint32_t starts[257] = {0};
    for (size_t i = 0; i < count; i++) starts[(from[i].keys[key] >> shift & 255) + 1]++;
    for (int byte = 0; byte < 256; byte++) starts[byte + 1] += starts[byte];
    for (size_t i = 0; i < count; i++) to[starts[from[i].keys[key] >> shift & 255]++] = from[i];
}

static void sort(dio_order *order)
{
    const dio_turn *from = order->given.items;
    uint32_t varying[DIO_ORDER_KEYS] = {0};
    for (size_t i = 1; i < order->count; i++)
        for (int key = 0; key < DIO_ORDER_KEYS; key++)
            varying[key] |= from[i].keys[key] ^ from[0].keys[key];

    for (int key = DIO_ORDER_KEYS - 1; key >= 0; key--) {
        for (int shift = 0; shift < 32; shift += 8) {
            if (!(varying[key] >> shift & 255)) continue;
            dio_turn *to = from == order->sorted.items ? order->spare.items : order->sorted.items;
            sort_by_byte(from, to, order->count, key, shift);
            from = to;
        }
    }
    order->result = from;
    order->sorts++;
}

const dio_turn *dio_order_end(dio_order *order)
{
    if (order->changed || order->count != order->given.count) sort(order);
    order->given.count = order->count;
    return order->result;
}

void dio_order_free(dio_order *order)
{
    free(order->given.items);
    free(order->sorted.items);
    free(order->spare.items);
}
