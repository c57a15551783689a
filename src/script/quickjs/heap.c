/* The JavaScript heap, and the limit on it.
 *
 * Only what survives a collection counts. QuickJS cannot collect in the middle of an allocation, so
 * the heap may pass the limit: that asks for a collection, and the size after it is judged. */
#include "script/quickjs/quickjs_host.h"

#include "base/system.h"

#include <stdlib.h>

/* Opened when memory is refused, for the error that says where. QuickJS ignores some refusals, and
 * a game may catch them, so a little is opened at each later one too. */
#define RESERVE_BYTES ((size_t)4 << 20)
#define LATER_RESERVE_BYTES ((size_t)32 << 10)
/* Maps, texts and sounds are not counted one by one. Instead the process may grow by the limit this
 * many times, and by this much for the renderer and its driver. */
#define SHARES 4
#define ENGINE_BYTES ((size_t)256 << 20)

static size_t size_of(const void *block)
{
    return block ? dio_slabs_size_of(block) : 0;
}

static size_t cost_of(const void *block)
{
    return block ? dio_slabs_size_of(block) + sizeof(dio_block_head) : 0;
}

static dio_host *host_of(const JSMallocState *heap)
{
    return ((dio_script *)heap->opaque)->host;
}

static void release(JSMallocState *heap, void *block)
{
    if (!block) return;
    heap->malloc_count--;
    heap->malloc_size -= cost_of(block);
    dio_slabs_give_back(&host_of(heap)->slabs, block);
}

/* Whether the heap may grow from `before` to `after` bytes. */
static bool may_grow(dio_script *script, size_t before, size_t after)
{
    dio_host *host = script->host;
    size_t limit = script->memory_limit;
    if (host->out_of_memory) return after <= host->collect_at;
    if (host->collected) {
        host->collected = host->wants_collection = false;
        host->collect_at = DIO_MAX(limit, before + limit / 16);
        if (before > limit) return false;
    }
    if (after > host->collect_at && !host->wants_collection) {
        host->wants_collection = true;
        JS_SetGCThreshold(host->runtime, 0);
    }
    return after <= 2 * limit + limit / 8;
}

static void *resize(JSMallocState *heap, void *block, size_t size)
{
    if (!size) { /* QuickJS never frees the result of resizing to nothing */
        release(heap, block);
        return NULL;
    }
    dio_script *script = heap->opaque;
    dio_slabs *slabs = &script->host->slabs;
    size_t others = heap->malloc_size - cost_of(block);
    bool allowed =
        size <= script->memory_limit && may_grow(script, heap->malloc_size, others + size);
    void *resized = !allowed ? NULL
                    : block  ? dio_slabs_resize(slabs, block, size)
                             : dio_slabs_take(slabs, size);
    if (!resized) {
        script->host->collect_at =
            heap->malloc_size + (script->host->out_of_memory ? LATER_RESERVE_BYTES : RESERVE_BYTES);
        script->host->out_of_memory = true;
        return NULL;
    }
    heap->malloc_count += !block;
    heap->malloc_size = others + cost_of(resized);
    return resized;
}

__attribute__((flatten)) static void *allocate(JSMallocState *heap, size_t size)
{
    return resize(heap, NULL, DIO_MAX(size, 1));
}

/* Every collection visits the one object of this class. */
static void note_collection(JSRuntime *runtime, JSValueConst witness, JS_MarkFunc *mark)
{
    (void)runtime, (void)mark;
    dio_host *host = JS_GetOpaque(witness, DIO_CLASS_WITNESS);
    if (host) host->collected = true;
}

bool dio_heap_open(dio_script *script)
{
    dio_host *host = script->host;
    host->collect_at = script->memory_limit;
    host->process_limit = dio_system_peak_memory() + SHARES * script->memory_limit + ENGINE_BYTES;
    host->runtime =
        JS_NewRuntime2(&(JSMallocFunctions){allocate, release, resize, size_of}, script);
    host->js = host->runtime ? JS_NewContext(host->runtime) : NULL;
    if (!host->js || JS_NewClass(host->runtime, DIO_CLASS_WITNESS,
                                 &(JSClassDef){"Object", .gc_mark = note_collection}))
        return false;
    host->witness = JS_NewObjectClass(host->js, DIO_CLASS_WITNESS);
    JS_SetOpaque(host->witness, host);
    return !JS_IsException(host->witness);
}

void dio_heap_check(dio_script *script)
{
    dio_host *host = script->host;
    if (host->wants_collection && !host->collected) JS_RunGC(host->runtime);
    host->out_of_memory |= dio_system_peak_memory() > host->process_limit;
}
