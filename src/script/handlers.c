/* The game's functions and promises, and the scenes that own them. */
#include "script/bridge.h"

#include <diorama/scene.h>

#include <stdlib.h>

#define FEW_HANDLERS 8

static bool has_ended(const dio_script *script, dio_owner owner)
{
    return owner && !dio_scene_is_open(script->world, (dio_scene){owner});
}

dio_owner dio_set_owner(dio_script *script, dio_owner owner)
{
    dio_owner outer = script->owner;
    if (owner != outer) dio_host_hand_over(script);
    script->owner = owner;
    return outer;
}

static void run_as_owner(dio_call *call, dio_kept_value function, dio_value self,
                         const dio_value *args, int count)
{
    dio_script *script = call->script;
    if (function.owner && (has_ended(script, function.owner) ||
                           dio_scene_is_covered(script->world, (dio_scene){function.owner})))
        return;
    dio_owner outer = dio_set_owner(script, function.owner);
    dio_apply(call, function.value, self, args, count);
    dio_set_owner(script, outer);
}

/* It may be dropped while it runs. */
static dio_kept_value borrow(dio_call *call, dio_ref ref)
{
    return (dio_kept_value){dio_kept(call, ref), {dio_owner_of(call->script, ref)}};
}

void dio_run(dio_call *call, dio_ref function, dio_value self, const dio_value *args, int count)
{
    size_t mark = dio_mark(call);
    if (function) run_as_owner(call, borrow(call, function), self, args, count);
    dio_release(call, mark);
}

/* A search for each removal would make emptying a long list cost its square. */
typedef struct dio_removals {
    dio_lookup ends; /* by a function's identity: how long the list was when it was last removed */
} dio_removals;

static void forget_removals(dio_handlers *handlers)
{
    if (handlers->removals) free(handlers->removals->ends.slots);
    free(handlers->removals);
    handlers->removals = NULL;
}

static bool was_removed(dio_script *script, const dio_handlers *handlers, size_t index,
                        dio_value function)
{
    return handlers->removals &&
           index < (uintptr_t)dio_lookup_find(&handlers->removals->ends,
                                              dio_host_identity(script, function));
}

/* False if memory ran out. */
static bool note_removal(dio_script *script, dio_handlers *handlers, dio_value function)
{
    if (!handlers->removals) handlers->removals = calloc(1, sizeof(dio_removals));
    if (!handlers->removals) return false;
    dio_lookup *ends = &handlers->removals->ends;
    uint64_t identity = dio_host_identity(script, function);
    void *end = (void *)(uintptr_t)handlers->count; /* NOLINT(performance-no-int-to-ptr) */
    if (!dio_lookup_find(ends, identity)) return dio_lookup_add(ends, identity, end);
    dio_lookup_slot(ends, identity)->value = end;
    return true;
}

/* Drops those that were removed or whose scenes have ended, and `function` unless it is undefined.
 */
static void sweep(dio_script *script, dio_handlers *handlers, dio_value function)
{
    size_t count = 0;
    for (size_t i = 0; i < handlers->count; i++) {
        dio_ref ref = handlers->items[i];
        dio_kept_value kept = script->bridge->kept.items[ref - 1];
        if (has_ended(script, kept.owner) || was_removed(script, handlers, i, kept.value) ||
            (function.type == DIO_TYPE_OBJECT && dio_host_same(script, kept.value, function)))
            dio_drop(script, ref);
        else
            handlers->items[count++] = ref;
    }
    handlers->count = handlers->swept = count;
    forget_removals(handlers);
}

void dio_handlers_add(dio_call *call, dio_handlers *handlers, dio_value function)
{
    if (handlers->count > 2 * handlers->swept) sweep(call->script, handlers, DIO_UNDEFINED);
    dio_ref ref = dio_keep(call, function);
    if (!ref || DIO_PUSH(*handlers, ref)) return;
    dio_drop(call->script, ref);
    dio_throw_no_memory(call);
}

void dio_handlers_remove(dio_call *call, dio_handlers *handlers, dio_value function)
{
    if (function.type == DIO_TYPE_UNDEFINED)
        dio_handlers_free(call->script, handlers);
    else if (handlers->count <= FEW_HANDLERS || function.type != DIO_TYPE_OBJECT ||
             !note_removal(call->script, handlers, function) ||
             2 * handlers->removals->ends.count > handlers->count)
        sweep(call->script, handlers, function);
}

void dio_handlers_run_until(dio_call *call, dio_handlers *handlers, dio_value self,
                            const dio_value *args, int count, const bool *stopped)
{
    if (handlers->removals) sweep(call->script, handlers, DIO_UNDEFINED);
    size_t mark = dio_mark(call), length = handlers->count;
    dio_kept_value few[FEW_HANDLERS];
    dio_kept_value *copy = length <= FEW_HANDLERS ? few : dio_scratch(call, length * sizeof *copy);
    for (size_t i = 0; copy && i < length; i++) copy[i] = borrow(call, handlers->items[i]);
    for (size_t i = 0; copy && i < length && !*stopped && !dio_failed(call); i++)
        run_as_owner(call, copy[i], self, args, count);
    dio_release(call, mark);
}

void dio_handlers_run(dio_call *call, dio_handlers *handlers, dio_value self, const dio_value *args,
                      int count)
{
    dio_handlers_run_until(call, handlers, self, args, count, &(bool){false});
}

void dio_handlers_free(dio_script *script, dio_handlers *handlers)
{
    for (size_t i = 0; i < handlers->count; i++) dio_drop(script, handlers->items[i]);
    free(handlers->items);
    forget_removals(handlers);
    *handlers = (dio_handlers){0};
}

dio_value dio_promise(dio_call *call, dio_ref *resolver)
{
    dio_value resolve = DIO_UNDEFINED, promise = dio_host_promise(call, &resolve);
    *resolver = dio_keep(call, resolve);
    return promise;
}

void dio_resolve_late(dio_call *call, dio_ref resolver, dio_value value, double late)
{
    if (!resolver) return;
    dio_resolution resolution = {resolver, dio_keep(call, value), late};
    if (!DIO_PUSH(call->script->bridge->resolutions, resolution)) dio_throw_no_memory(call);
}

void dio_resolve(dio_call *call, dio_ref resolver, dio_value value)
{
    dio_resolve_late(call, resolver, value, 0);
}

static void fulfil(dio_call *call, dio_resolution it)
{
    dio_script *script = call->script;
    bool ended = has_ended(script, script->owner);
    if (!ended && dio_scene_is_covered(script->world, (dio_scene){script->owner})) {
        it.late = 0;
        if (!DIO_PUSH(script->bridge->parked, it)) dio_throw_no_memory(call);
        return;
    }
    size_t mark = dio_mark(call);
    dio_value value = dio_kept(call, it.value);
    if (!ended) dio_apply(call, dio_kept(call, it.resolver), DIO_UNDEFINED, &value, 1);
    dio_drop(script, it.resolver);
    dio_drop(script, it.value);
    dio_release(call, mark);
}

/* The parked ones are tried again whenever another scene is on top. */
static void unpark(dio_call *call)
{
    dio_bridge *bridge = call->script->bridge;
    uint32_t top = dio_world_scene(call->world).id;
    for (size_t i = 0; top != bridge->parked_under && i < bridge->parked.count; i++)
        if (!DIO_PUSH(bridge->resolutions, bridge->parked.items[i])) dio_throw_no_memory(call);
    if (top != bridge->parked_under) bridge->parked.count = 0;
    bridge->parked_under = top;
}

bool dio_script_resume(dio_script *script)
{
    dio_bridge *bridge = script->bridge;
    dio_call call = dio_call_in(script, NULL);
    script->owner = 0;
    script->late = 0;
    unpark(&call);
    if (bridge->resolved == bridge->resolutions.count) {
        bridge->resolved = bridge->resolutions.count = 0;
        return false;
    }
    script->owner = dio_owner_of(script, bridge->resolutions.items[bridge->resolved].resolver);
    script->late = bridge->resolutions.items[bridge->resolved].late;
    for (; bridge->resolved < bridge->resolutions.count; bridge->resolved++) {
        dio_resolution next = bridge->resolutions.items[bridge->resolved];
        if (dio_owner_of(script, next.resolver) != script->owner || next.late != script->late)
            break;
        fulfil(&call, next);
    }
    return true;
}
