/* Memory that is released all at once. A failure sticks, so a step can take all that it needs and
 * test `failed` once. */
#ifndef BAKER_HEAP_H
#define BAKER_HEAP_H

#include "base/array.h"

/* A zeroed one is empty. */
typedef struct bake_heap {
    DIO_ARRAY(void *) blocks;
    bool failed;
} bake_heap;

/* Zeroed memory, or NULL. */
void *bake_take(bake_heap *heap, size_t count, size_t size);
#define BAKE_TAKE(heap, count, type) ((type *)bake_take(heap, (size_t)(count), sizeof(type)))
/* Makes the heap the owner of a block from malloc, and returns it; NULL if it is NULL. */
void *bake_adopt(bake_heap *heap, void *block);
/* Leaves it empty. Returns false if it had failed. */
bool bake_release(bake_heap *heap);

#endif
