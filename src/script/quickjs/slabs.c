#include "script/quickjs/slabs.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

#define SLAB_BYTES 16384

/* The address sanitizer has to see each block. */
#ifdef __SANITIZE_ADDRESS__
#define LARGEST_SMALL 0
#else
#define LARGEST_SMALL (DIO_SLAB_CLASSES * DIO_SLAB_STEP - sizeof(dio_block_head))
#endif

static dio_slab **class_of(dio_slabs *slabs, size_t size)
{
    return &slabs->roomy[(size + sizeof(dio_block_head) - 1) / DIO_SLAB_STEP];
}

static void link_slab(dio_slab **first, dio_slab *slab)
{
    slab->before = NULL;
    slab->after = *first;
    if (*first) (*first)->before = slab;
    *first = slab;
}

static void unlink_slab(dio_slab **first, const dio_slab *slab)
{
    *(slab->before ? &slab->before->after : first) = slab->after;
    if (slab->after) slab->after->before = slab->before;
}

static bool add_slab(dio_slab **first, size_t size)
{
    dio_slab *slab = malloc(SLAB_BYTES);
    if (!slab) return false;
    size_t stride = ((size + sizeof(dio_block_head) - 1) / DIO_SLAB_STEP + 1) * DIO_SLAB_STEP;
    *slab = (dio_slab){.size = (uint32_t)(stride - sizeof(dio_block_head))};
    size_t at = SLAB_BYTES - stride;
    for (;; at -= stride) {
        dio_block_head *head = (dio_block_head *)((char *)slab + at);
        head->next_free = slab->free;
        slab->free = head;
        if (at < sizeof *slab + stride) break;
    }
    link_slab(first, slab);
    return true;
}

static void *resize_large(dio_block_head *old, size_t size)
{
    dio_block_head *head = realloc(old, sizeof *head + size);
    if (!head) return NULL;
    head->size_twice_and_1 = (uint64_t)size << 1 | 1;
    return head + 1;
}

void *dio_slabs_take(dio_slabs *slabs, size_t size)
{
    if (size > LARGEST_SMALL) return resize_large(NULL, size);
    dio_slab **first = class_of(slabs, size);
    if (!*first && !add_slab(first, size)) return NULL;
    dio_slab *slab = *first;
    dio_block_head *head = slab->free;
    slab->free = head->next_free;
    slab->used++;
    if (!slab->free) {
        unlink_slab(first, slab);
        slab->returns_at = slab->used * 2 / 3;
    }
    head->slab = slab;
    return head + 1;
}

void dio_slabs_give_back(dio_slabs *slabs, void *block)
{
    dio_block_head *head = (dio_block_head *)block - 1;
    if (head->size_twice_and_1 & 1) {
        free(head);
        return;
    }
    dio_slab *slab = head->slab;
    if (slab->used == slab->returns_at) {
        link_slab(class_of(slabs, slab->size), slab);
        slab->returns_at = 0;
    }
    head->next_free = slab->free;
    slab->free = head;
    /* The last one with room stays, or a block that comes and goes would make a slab each time. */
    if (--slab->used || (!slab->before && !slab->after)) return;
    unlink_slab(class_of(slabs, slab->size), slab);
    free(slab);
}

void *dio_slabs_resize(dio_slabs *slabs, void *block, size_t size)
{
    size_t held = dio_slabs_size_of(block);
    if (held > LARGEST_SMALL && size > LARGEST_SMALL)
        return resize_large((dio_block_head *)block - 1, size);
    if (size <= held && 2 * size + DIO_SLAB_STEP > held) return block;
    /* An object grows a property at a time. */
    bool grows = size > held && 2 * held <= LARGEST_SMALL;
    void *moved = dio_slabs_take(slabs, grows ? DIO_MAX(size, 2 * held) : size);
    if (!moved) return NULL;
    memcpy(moved, block, DIO_MIN(held, size));
    dio_slabs_give_back(slabs, block);
    return moved;
}

void dio_slabs_free(dio_slabs *slabs)
{
    for (int i = 0; i < DIO_SLAB_CLASSES; i++)
        for (dio_slab *next; slabs->roomy[i]; slabs->roomy[i] = next) {
            next = slabs->roomy[i]->after;
            free(slabs->roomy[i]);
        }
}
