/* The browser's own engine as the host. web/engine/script.js is the other half.
 *
 * A counted value is an index into a table there. A call that gives false has thrown, and what it
 * threw waits there too. The page runs the phases and settles promises itself, as only it can. */
#include "script/host.h"

#include "platform/web/imports.h"
#include "script/bridge.h"
#include "storage/json_text.h"

#include <stdlib.h>

DIO_IMPORT(void, openHost, dio_script *script);
DIO_IMPORT(void, retain, uint32_t handle);
DIO_IMPORT(void, release, uint32_t handle);
DIO_IMPORT(bool, same, uint32_t a, uint32_t b);
DIO_IMPORT(double, identity, uint32_t object);
DIO_IMPORT(dio_atom, atom, const char *text);
DIO_IMPORT(dio_atom, atomOf, const dio_value *string);
DIO_IMPORT(void, pin, dio_atom atom);
DIO_IMPORT(bool, isTruthy, const dio_value *value);
DIO_IMPORT(bool, isArray, const dio_value *value);
DIO_IMPORT(bool, isFunction, const dio_value *value);
DIO_IMPORT(void, raise, int kind, const char *message);
/* Each of these three gives memory from malloc, or NULL. */
DIO_IMPORT(char *, locate, const char *message);
DIO_IMPORT(char *, failure, void);
DIO_IMPORT(dio_payload *, unwrap, const dio_value *value);

/* What follows may throw. Results go to the first argument, and blocks are from malloc. */
DIO_IMPORT(bool, atomValue, dio_value *out, dio_atom atom);
DIO_IMPORT(bool, string, dio_value *out, const char *bytes, size_t size);
DIO_IMPORT(bool, global, dio_value *out);
DIO_IMPORT(bool, object, dio_value *out, const dio_value *prototype);
DIO_IMPORT(bool, record, dio_value *out, const dio_atom *keys, const dio_value *values,
           size_t count);
DIO_IMPORT(bool, array, dio_value *out, const dio_value *items, size_t count);
DIO_IMPORT(bool, typedArray, dio_value *out, int element, const void *items, size_t count);
DIO_IMPORT(bool, parseJson, dio_value *out, const char *text, size_t size, const char *name);
DIO_IMPORT(bool, get, dio_value *out, const dio_value *object, dio_atom key);
DIO_IMPORT(bool, item, dio_value *out, const dio_value *array, size_t index);
DIO_IMPORT(bool, apply, dio_value *out, const dio_value *callee, const dio_value *self,
           const dio_value *args, int count);
DIO_IMPORT(bool, promise, dio_value *out, dio_value *resolve);
DIO_IMPORT(bool, library, dio_value *out, const char *source);
DIO_IMPORT(bool, wrap, dio_value *out, const dio_value *prototype, uint32_t class_index,
           const dio_node *nodes, size_t count);
DIO_IMPORT(bool, callable, dio_value *out, const dio_entry *entry);
DIO_IMPORT(bool, set, const dio_value *object, dio_atom key, const dio_value *value);
DIO_IMPORT(bool, setItem, const dio_value *array, size_t index, const dio_value *value);
DIO_IMPORT(bool, remove, const dio_value *object, dio_atom key);
DIO_IMPORT(bool, define, const dio_value *object, dio_atom key, const dio_entry *entry, int form,
           bool of_class, int field);
DIO_IMPORT(bool, catchMissing, const dio_value *object);

typedef struct block {
    void *bytes;
    size_t size;
    int detail;
} block;

DIO_IMPORT(bool, text, block *out, const dio_value *value);
DIO_IMPORT(bool, keys, block *out, const dio_value *object);
/* detail is the dio_element. There are no bytes unless it is a typed array. */
DIO_IMPORT(bool, bytes, block *out, const dio_value *value);
/* If detail is set, the text is the flaw. */
DIO_IMPORT(bool, json, block *out, const dio_value *value, size_t max_size, int max_nesting);

static bool survives(dio_call *call, bool done)
{
    call->script->failed |= !done;
    return done;
}

/* Makes a call unless something has been thrown. */
#define TRY(call, import) (!dio_failed(call) && survives(call, import))

static dio_value hold(dio_call *call, dio_value value)
{
    bool held =
        !dio_is_counted(value) || dio_hold(call->script, (dio_held){dio_host_release, value});
    return held ? value : DIO_UNDEFINED;
}

/* The body of a function that gives the value `out`. */
#define GIVE(call, import)                                                                         \
    dio_value out = DIO_UNDEFINED;                                                                 \
    return TRY(call, import) ? hold(call, out) : DIO_UNDEFINED

static void free_block(dio_script *script, dio_value what)
{
    (void)script;
    free(what.pointer);
}

static void *hold_block(dio_call *call, void *bytes)
{
    return bytes && dio_hold(call->script, (dio_held){free_block, {.pointer = bytes}}) ? bytes
                                                                                       : NULL;
}

bool dio_host_open(dio_script *script, const dio_script_desc *desc, dio_error *err)
{
    (void)desc, (void)err;
    web_openHost(script);
    return true;
}

/* A worker runs one script, and takes all its values with it. */
void dio_host_close(dio_script *script)
{
    (void)script;
}

void dio_host_enter(dio_script *script)
{
    (void)script;
}

/* A browser's queue of jobs is out of reach. */
void dio_host_hand_over(dio_script *script)
{
    (void)script;
}

/* Only the failure: the jobs are the page's to run. */
bool dio_host_settle(dio_script *script, dio_error *err)
{
    if (!script->failed) return true;
    script->failed = false;
    char *message = web_failure();
    dio_fail(err, NULL, 0, "%s", message ? message : "out of memory");
    free(message);
    return false;
}

dio_value dio_host_import(dio_call *call, const char *path)
{
    return dio_throw(call, DIO_ERROR, "%s: only the page can load a script", path);
}

dio_value dio_host_library(dio_call *call, const char *name, const char *source)
{
    (void)name;
    GIVE(call, web_library(&out, source));
}

void dio_host_retain(dio_script *script, dio_value value)
{
    (void)script;
    if (dio_is_counted(value)) web_retain((uint32_t)value.bits);
}

void dio_host_release(dio_script *script, dio_value value)
{
    (void)script;
    if (dio_is_counted(value)) web_release((uint32_t)value.bits);
}

bool dio_host_same(dio_script *script, dio_value a, dio_value b)
{
    (void)script;
    return dio_is_counted(a) && dio_is_counted(b) && web_same((uint32_t)a.bits, (uint32_t)b.bits);
}

uint64_t dio_host_identity(dio_script *script, dio_value object)
{
    (void)script;
    return (uint64_t)web_identity((uint32_t)object.bits);
}

dio_atom dio_host_atom(dio_call *call, const char *text)
{
    return dio_failed(call) ? 0 : web_atom(text);
}

dio_atom dio_host_atom_of(dio_call *call, dio_value string)
{
    return dio_failed(call) ? 0 : web_atomOf(&string);
}

void dio_host_pin(dio_script *script, dio_atom atom)
{
    (void)script;
    web_pin(atom);
}

dio_value dio_host_atom_value(dio_call *call, dio_atom atom)
{
    GIVE(call, web_atomValue(&out, atom));
}

dio_value dio_string_of(dio_call *call, const char *bytes, size_t size)
{
    GIVE(call, web_string(&out, bytes, size));
}

const char *dio_to_text(dio_call *call, dio_value value, size_t *size)
{
    block text = {0};
    bool held = TRY(call, web_text(&text, &value)) && hold_block(call, text.bytes);
    if (size) *size = held ? text.size : 0;
    return held ? text.bytes : "";
}

const char *dio_to_json(dio_call *call, dio_value value, size_t max_size, dio_error *flaw)
{
    block text = {0};
    if (!TRY(call, web_json(&text, &value, max_size, DIO_MAX_JSON_NESTING)) ||
        !hold_block(call, text.bytes))
        return NULL;
    if (text.detail) dio_fail(flaw, NULL, 0, "%s", (const char *)text.bytes);
    return text.detail ? NULL : text.bytes;
}

dio_value dio_parse_json(dio_call *call, const char *text, size_t size, const char *name)
{
    GIVE(call, web_parseJson(&out, text, size, name));
}

bool dio_is_truthy(dio_call *call, dio_value value)
{
    (void)call;
    return web_isTruthy(&value);
}

bool dio_is_array(dio_call *call, dio_value value)
{
    return value.type == DIO_TYPE_OBJECT && !dio_failed(call) && web_isArray(&value);
}

bool dio_is_function(dio_call *call, dio_value value)
{
    (void)call;
    return value.type == DIO_TYPE_OBJECT && web_isFunction(&value);
}

dio_value dio_host_global(dio_call *call)
{
    GIVE(call, web_global(&out));
}

dio_value dio_host_object(dio_call *call, dio_value prototype)
{
    GIVE(call, web_object(&out, &prototype));
}

dio_value dio_host_record(dio_call *call, const dio_atom *keys, const dio_value *values,
                          size_t count)
{
    GIVE(call, web_record(&out, keys, values, count));
}

dio_value dio_host_record_with_points(dio_call *call, const dio_atom *keys, dio_value *values,
                                      size_t count, const dio_point places[DIO_MAX_LAZY_POINTS])
{
    for (size_t i = 0; i < count; i++)
        if (values[i].type == DIO_TYPE_UNDEFINED) values[i] = DIO_WRITE(call, point, places++);
    return dio_host_record(call, keys, values, count);
}

dio_value dio_host_get(dio_call *call, dio_value object, dio_atom key)
{
    if (object.type != DIO_TYPE_OBJECT) return DIO_UNDEFINED;
    GIVE(call, web_get(&out, &object, key));
}

void dio_host_set(dio_call *call, dio_value object, dio_atom key, dio_value value)
{
    (void)TRY(call, web_set(&object, key, &value));
}

void dio_host_delete(dio_call *call, dio_value object, dio_atom key)
{
    if (object.type == DIO_TYPE_OBJECT) (void)TRY(call, web_remove(&object, key));
}

const dio_atom *dio_host_keys(dio_call *call, dio_value object, size_t *count)
{
    block keys = {0};
    bool held = object.type == DIO_TYPE_OBJECT && TRY(call, web_keys(&keys, &object)) &&
                hold_block(call, keys.bytes);
    *count = held ? keys.size / sizeof(dio_atom) : 0;
    return held ? keys.bytes : NULL;
}

bool dio_host_bytes(dio_call *call, dio_value value, dio_bytes *bytes)
{
    block copy = {0};
    if (!TRY(call, web_bytes(&copy, &value)) || !hold_block(call, copy.bytes)) return false;
    *bytes = (dio_bytes){copy.bytes, copy.size, copy.detail};
    return true;
}

dio_value dio_array(dio_call *call, const dio_value *items, size_t count)
{
    GIVE(call, web_array(&out, items, count));
}

dio_value dio_item(dio_call *call, dio_value array, size_t index)
{
    if (array.type != DIO_TYPE_OBJECT) return DIO_UNDEFINED;
    GIVE(call, web_item(&out, &array, index));
}

void dio_set_item(dio_call *call, dio_value array, size_t index, dio_value value)
{
    (void)TRY(call, web_setItem(&array, index, &value));
}

dio_value dio_typed_array(dio_call *call, dio_element element, const void *items, size_t count)
{
    GIVE(call, web_typedArray(&out, element, items, count));
}

dio_value dio_host_promise(dio_call *call, dio_value *resolve)
{
    dio_value out = DIO_UNDEFINED;
    if (!TRY(call, web_promise(&out, resolve))) return DIO_UNDEFINED;
    *resolve = hold(call, *resolve);
    return hold(call, out);
}

dio_value dio_apply(dio_call *call, dio_value function, dio_value self, const dio_value *args,
                    int count)
{
    GIVE(call, web_apply(&out, &function, &self, args, count));
}

void dio_host_throw(dio_script *script, dio_error_kind kind, const char *message)
{
    if (!script->failed) web_raise(kind, message);
    script->failed = true;
}

void dio_host_locate(dio_script *script, const char *message, dio_error *located)
{
    (void)script;
    char *text = web_locate(message);
    dio_fail(located, NULL, 0, "%s", text ? text : message);
    free(text);
}

dio_value dio_host_wrap(dio_call *call, dio_value prototype, uint32_t class_index, dio_nodes nodes)
{
    GIVE(call, web_wrap(&out, &prototype, class_index, nodes.items, nodes.count));
}

const dio_payload *dio_host_unwrap(dio_call *call, dio_value value)
{
    return value.type == DIO_TYPE_OBJECT ? hold_block(call, web_unwrap(&value)) : NULL;
}

dio_value dio_host_function(dio_call *call, const dio_entry *entry)
{
    GIVE(call, web_callable(&out, entry));
}

void dio_host_define(dio_call *call, dio_value object, dio_atom key, const dio_entry *entry)
{
    const dio_member *member = entry->member;
    enum { WRITE_ONLY = DIO_PROPERTY + 1 };
    bool is_field = member->get == &dio_get_field && member->call == &dio_set_field;
    int form = member->form == DIO_PROPERTY && !member->get ? WRITE_ONLY : (int)member->form;
    (void)TRY(call, web_define(&object, key, entry, form, entry->class_index >= 0,
                               is_field ? member->data : -1));
}

void dio_host_catch_missing(dio_call *call, dio_value object)
{
    (void)TRY(call, web_catchMissing(&object));
}

/* What script.js calls. `values` are the result, `this` and the arguments. Each that gives false
 * has thrown. */

static bool ended_well(dio_script *script)
{
    bool failed = script->failed;
    script->failed = false;
    return !failed;
}

DIO_EXPORT(bool dio_web_invoke(const dio_entry *entry, dio_value *values, int count,
                               const dio_payload *payload))
{
    values[0] = dio_invoke(entry, values[1], payload, values + 2, count);
    return ended_well(entry->script);
}

DIO_EXPORT(bool dio_web_assign(const dio_entry *entry, dio_value *values, int count,
                               const dio_payload *payload))
{
    (void)count;
    dio_assign(entry, values[1], payload, values[2]);
    return ended_well(entry->script);
}

DIO_EXPORT(bool dio_web_get_missing(dio_script *script, dio_value *values, int count,
                                    const void *payload))
{
    (void)count, (void)payload;
    values[0] = dio_get_missing(script, values[1], web_atomOf(&values[2]));
    return ended_well(script);
}

DIO_EXPORT(bool dio_web_set_missing(dio_script *script, dio_value *values, int count,
                                    const void *payload))
{
    (void)count, (void)payload;
    values[0] = dio_bool(dio_set_missing(script, values[1], web_atomOf(&values[2]), values[3]));
    return ended_well(script);
}

/* The arguments are the name and the verdict. */
DIO_EXPORT(bool dio_web_explain(dio_script *script, dio_value *values, int count,
                                const void *payload))
{
    (void)count, (void)payload;
    dio_call call = dio_call_in(script, NULL);
    size_t mark = dio_mark(&call);
    dio_error why;
    if (dio_explain_missing(script, values[1], dio_to_text(&call, values[2], NULL),
                            dio_to_text(&call, values[3], NULL), &why))
        dio_host_retain(script, values[0] = dio_string(&call, why.message));
    dio_release(&call, mark);
    return ended_well(script);
}

DIO_EXPORT(double dio_web_get_field(const dio_script *script, uint32_t node, dio_field field))
{
    return dio_node_get(script->world, (dio_node){node}, field);
}

DIO_EXPORT(void dio_web_set_field(dio_script *script, uint32_t node, dio_field field, double value))
{
    dio_node_set(script->world, (dio_node){node}, field, value);
}
