/* The parts of value.h that are the same on every host: lifetimes, objects and errors. */
#include "script/bridge.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_WARNINGS 1000
#define FEW_PAIRS 16

dio_call dio_call_in(dio_script *script, const dio_loaded *module)
{
    return (dio_call){script, script->world, script->gfx, .state = module ? module->state : NULL};
}

bool dio_hold_until_return(dio_script *script, void (*release)(dio_script *, dio_value),
                           dio_value what)
{
    dio_bridge *bridge = script->bridge;
    if (DIO_RESERVE(bridge->held, 1)) {
        dio_held *held = &bridge->held.items[bridge->held.count++];
        held->release = release;
        held->what.bits = what.bits, held->what.type = what.type, held->what.tag = what.tag;
        return true;
    }
    release(script, what);
    dio_host_throw(script, DIO_ERROR, "out of memory");
    return false;
}

size_t dio_mark(const dio_call *call)
{
    return call->script->bridge->held.count;
}

void dio_release(dio_call *call, size_t mark)
{
    dio_bridge *bridge = call->script->bridge;
    while (bridge->held.count > mark) {
        dio_held last = bridge->held.items[--bridge->held.count];
        last.release(call->script, last.what);
    }
}

dio_value dio_borrow(dio_call *call, dio_value value)
{
    if (!dio_is_counted(value)) return value;
    dio_host_retain(call->script, value);
    return dio_hold(call->script, (dio_held){dio_host_release, value}) ? value : DIO_UNDEFINED;
}

static void free_scratch(dio_script *script, dio_value what)
{
    (void)script;
    free(what.pointer);
}

void *dio_scratch(dio_call *call, size_t size)
{
    void *block = size <= call->script->memory_limit ? malloc(DIO_MAX(size, 1)) : NULL;
    if (!block) dio_throw_no_memory(call);
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): dio_hold takes it, even when it fails */
    if (block && !dio_hold(call->script, (dio_held){free_scratch, {.pointer = block}})) return NULL;
    return block;
}

dio_value dio_string(dio_call *call, const char *text)
{
    return text ? dio_string_of(call, text, strlen(text)) : DIO_UNDEFINED;
}

static inline void split(dio_call *call, const dio_pair *pairs, size_t count, dio_atom *keys,
                         dio_value *values)
{
    for (size_t i = 0; i < count; i++) {
        keys[i] = dio_static_atom(call, pairs[i].name);
        /* As it was stored, since a wider load would wait for that to finish. */
        const volatile dio_value *value = &pairs[i].value;
        values[i].bits = value->bits, values[i].type = value->type, values[i].tag = value->tag;
    }
}

dio_value dio_object_with_points(dio_call *call, const dio_pair *pairs, size_t count,
                                 const dio_point points[DIO_MAX_LAZY_POINTS])
{
    dio_atom keys[FEW_PAIRS];
    dio_value values[FEW_PAIRS];
    split(call, pairs, count, keys, values);
    if (dio_failed(call)) return DIO_UNDEFINED;
    return dio_host_record_with_points(call, keys, values, count, points);
}

dio_value dio_object(dio_call *call, const dio_pair *pairs, size_t count)
{
    if (!count) return dio_host_object(call, DIO_UNDEFINED);
    dio_atom keys[FEW_PAIRS];
    dio_value values[FEW_PAIRS];
    size_t few = DIO_MIN(count, FEW_PAIRS);
    split(call, pairs, few, keys, values);
    dio_value object = dio_host_record(call, keys, values, few);
    for (size_t i = few; i < count; i++)
        dio_host_set(call, object, dio_static_atom(call, pairs[i].name), pairs[i].value);
    return object;
}

dio_value dio_get(dio_call *call, dio_value object, const char *name)
{
    if (object.type != DIO_TYPE_OBJECT) return DIO_UNDEFINED;
    return dio_host_get(call, object, dio_host_atom(call, name));
}

void dio_set(dio_call *call, dio_value object, const char *name, dio_value value)
{
    dio_host_set(call, object, dio_host_atom(call, name), value);
}

const dio_pair *dio_pairs(dio_call *call, dio_value object, size_t *count)
{
    const dio_atom *keys = dio_host_keys(call, object, count);
    dio_pair *pairs = dio_scratch(call, *count * sizeof *pairs);
    for (size_t i = 0; pairs && i < *count; i++)
        pairs[i] = (dio_pair){dio_atom_text(call, keys[i]), dio_host_get(call, object, keys[i])};
    if (dio_failed(call)) *count = 0;
    return pairs;
}

size_t dio_length(dio_call *call, dio_value array)
{
    if (array.type != DIO_TYPE_OBJECT) return 0;
    dio_value length = dio_host_get(call, array, dio_static_atom(call, "length"));
    bool counts = length.type == DIO_TYPE_NUMBER && length.number > 0;
    return counts ? (size_t)DIO_MIN(length.number, UINT32_MAX) : 0;
}

dio_value dio_throw(dio_call *call, dio_error_kind kind, const char *format, ...)
{
    dio_error err;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err.message, sizeof err.message, format, arguments);
    va_end(arguments);
    dio_fail(&err, call->name, 0, "%s", err.message);
    dio_host_throw(call->script, kind, err.message);
    return DIO_UNDEFINED;
}

dio_value dio_self_or_throw(dio_call *call, bool done, dio_error_kind kind, const dio_error *err)
{
    return done ? call->self : dio_throw(call, kind, "%s", err->message);
}

dio_value dio_throw_file_error(dio_call *call, const dio_error *err)
{
    dio_host_throw(call->script, DIO_ERROR, err->message);
    return DIO_UNDEFINED;
}

dio_value dio_throw_no_memory(dio_call *call)
{
    return dio_throw(call, DIO_ERROR, "out of memory");
}

void dio_warn(dio_call *call, const char *format, ...)
{
    dio_error warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    dio_lookup *given = &call->script->bridge->warnings;
    uint64_t key = dio_hash(DIO_HASH_START, warning.message, strlen(warning.message)) | 1;
    if (dio_failed(call) || given->count == MAX_WARNINGS || dio_lookup_find(given, key)) return;
    dio_lookup_add(given, key, given);
    dio_fail(&warning, "warning", 0, "%s", warning.message);
    dio_host_locate(call->script, warning.message, &warning);
    fprintf(stderr, "%s\n", warning.message);
}

dio_ref dio_keep(dio_call *call, dio_value value)
{
    dio_bridge *bridge = call->script->bridge;
    if (value.type == DIO_TYPE_UNDEFINED) return 0;
    dio_ref ref = bridge->first_unused;
    if (ref) {
        bridge->first_unused = bridge->kept.items[ref - 1].next_unused;
    } else if (bridge->kept.count * sizeof(dio_kept_value) < call->script->memory_limit &&
               DIO_RESERVE(bridge->kept, 1)) {
        ref = (dio_ref)++bridge->kept.count;
    } else {
        dio_throw_no_memory(call);
        return 0;
    }
    if (dio_is_counted(value)) dio_host_retain(call->script, value);
    bridge->kept.items[ref - 1] = (dio_kept_value){value, {call->script->owner}};
    return ref;
}

dio_value dio_kept(dio_call *call, dio_ref ref)
{
    return ref ? dio_borrow(call, call->script->bridge->kept.items[ref - 1].value) : DIO_UNDEFINED;
}

dio_owner dio_owner_of(const dio_script *script, dio_ref ref)
{
    return ref ? script->bridge->kept.items[ref - 1].owner : 0;
}

void dio_drop(dio_script *script, dio_ref ref)
{
    if (!ref) return;
    dio_bridge *bridge = script->bridge;
    dio_value value = bridge->kept.items[ref - 1].value;
    bridge->kept.items[ref - 1] = (dio_kept_value){.next_unused = bridge->first_unused};
    bridge->first_unused = ref;
    if (dio_is_counted(value)) dio_host_release(script, value);
}

void dio_values_free(dio_script *script)
{
    dio_bridge *bridge = script->bridge;
    dio_call call = dio_call_in(script, NULL);
    dio_release(&call, 0);
    for (size_t i = 0; i < bridge->kept.count; i++)
        if (dio_is_counted(bridge->kept.items[i].value))
            dio_host_release(script, bridge->kept.items[i].value);
    free(bridge->held.items);
    free(bridge->kept.items);
    free(bridge->resolutions.items);
    free(bridge->parked.items);
    free(bridge->warnings.slots);
}
