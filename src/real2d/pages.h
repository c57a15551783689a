/* Memory for texels, which are read all over: large pages save many misses of the TLB. */
#ifndef DIO_REAL2D_PAGES_H
#define DIO_REAL2D_PAGES_H

#include <stdint.h>
#include <stdlib.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

/* As calloc, with a hint that the system is free to ignore. */
static inline void *r2d_large_calloc(size_t count, size_t size)
{
    char *memory = calloc(count, size);
#ifdef MADV_HUGEPAGE
    const size_t page = (size_t)2 << 20, lead = -(uintptr_t)memory % page;
    if (memory && count * size >= lead + page)
        madvise(memory + lead, (count * size - lead) / page * page, MADV_HUGEPAGE);
#endif
    return memory;
}

#endif
