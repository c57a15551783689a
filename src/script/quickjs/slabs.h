/* The memory of one JavaScript heap. Nearly all of its blocks are small and die young, and taking
 * those from slabs of one size is several times as fast as malloc, which also pauses to merge them.
 * A slab that empties goes back to malloc. */
#ifndef DIO_SCRIPT_QUICKJS_SLABS_H
#define DIO_SCRIPT_QUICKJS_SLABS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DIO_SLAB_STEP = 16, DIO_SLAB_CLASSES = 32 };

/* Comes before each block, which is aligned as this is: QuickJS needs no more. */
typedef union dio_block_head {
    uint64_t size_twice_and_1; /* of one from malloc */
    struct dio_slab *slab;
    union dio_block_head *next_free;
} dio_block_head;

typedef struct dio_slab {
    struct dio_slab *before, *after; /* among those of its class that have room */
    dio_block_head *free;
    uint32_t used, size; /* blocks; and the bytes of one, without its head */
    /* Once it has been full, it is passed over until only this many are used, so that new blocks
     * lie together. It is 0 while the slab is among those with room. */
    uint32_t returns_at;
} dio_slab;

/* A zeroed one is empty. */
typedef struct dio_slabs {
    dio_slab *roomy[DIO_SLAB_CLASSES];
} dio_slabs;

/* What a block can hold, which may be more than was asked for. */
static inline size_t dio_slabs_size_of(const void *block)
{
    const dio_block_head *head = (const dio_block_head *)block - 1;
    return head->size_twice_and_1 & 1 ? (size_t)(head->size_twice_and_1 >> 1) : head->slab->size;
}

/* As malloc, realloc and free, but never given NULL or a size of 0. */
void *dio_slabs_take(dio_slabs *slabs, size_t size);
void *dio_slabs_resize(dio_slabs *slabs, void *block, size_t size);
void dio_slabs_give_back(dio_slabs *slabs, void *block);
/* After every block has been given back. */
void dio_slabs_free(dio_slabs *slabs);

#endif
