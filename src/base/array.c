#include "base/array.h"

#include <stdlib.h>
#include <string.h>

bool dio_array_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (needed > SIZE_MAX / 2 / item_size) return false;
    size_t grown = DIO_MAX(needed + needed / 2, 16);
    void *block;
    memcpy(&block, items, sizeof block);
    block = realloc(block, grown * item_size);
    if (!block) return false;
    memcpy(items, &block, sizeof block);
    *capacity = grown;
    return true;
}
