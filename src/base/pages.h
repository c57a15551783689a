/* Memory for pixels, which are read all over: large pages save many misses of the TLB. */
#ifndef DIO_BASE_PAGES_H
#define DIO_BASE_PAGES_H

#include <stdint.h>
#include <stdlib.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

/* A hint that the system is free to ignore. */
static inline void dio_prefer_large_pages(void *memory, size_t size)
{
#ifdef MADV_HUGEPAGE
    const size_t page = (size_t)2 << 20, lead = -(uintptr_t)memory % page;
    if (memory && size >= lead + page)
        madvise((char *)memory + lead, (size - lead) / page * page, MADV_HUGEPAGE);
#else
    (void)memory, (void)size;
#endif
}

static inline void *dio_large_calloc(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    dio_prefer_large_pages(memory, count * size);
    return memory;
}

#endif
