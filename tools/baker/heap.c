#include "baker/heap.h"

#include <stdlib.h>

void *bake_adopt(bake_heap *heap, void *block)
{
    if (block && DIO_PUSH(heap->blocks, block)) return block;
    free(block);
    heap->failed = true;
    return NULL;
}

void *bake_take(bake_heap *heap, size_t count, size_t size)
{
    return bake_adopt(heap, heap->failed ? NULL : calloc(count + 1, size));
}

bool bake_release(bake_heap *heap)
{
    bool sound = !heap->failed;
    for (size_t i = 0; i < heap->blocks.count; i++) free(heap->blocks.items[i]);
    free((void *)heap->blocks.items);
    *heap = (bake_heap){0};
    return sound;
}
