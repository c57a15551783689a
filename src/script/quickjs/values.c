/* The values of host.h and value.h, on QuickJS. */
#include "script/quickjs/quickjs_host.h"

#include <stdlib.h>

#define FEW_ARGUMENTS 8

static const JSTypedArrayEnum array_types[DIO_OTHER_ELEMENT] = {
    JS_TYPED_ARRAY_UINT8,  JS_TYPED_ARRAY_UINT16,  JS_TYPED_ARRAY_INT32,
    JS_TYPED_ARRAY_UINT32, JS_TYPED_ARRAY_FLOAT32, JS_TYPED_ARRAY_FLOAT64,
};

static JSContext *js_of(const dio_call *call)
{
    return call->script->host->js;
}

void dio_host_retain(dio_script *script, dio_value value)
{
    (void)script;
    if (value.tag < 0) JS_DupValue(NULL, JS_MKPTR(value.tag, value.pointer));
}

void dio_host_release(dio_script *script, dio_value value)
{
    if (value.tag < 0) JS_FreeValue(script->host->js, JS_MKPTR(value.tag, value.pointer));
}

bool dio_host_same(dio_script *script, dio_value a, dio_value b)
{
    (void)script;
    return a.pointer == b.pointer;
}

uint64_t dio_host_identity(dio_script *script, dio_value object)
{
    (void)script;
    return (uintptr_t)object.pointer;
}

dio_value dio_take(dio_script *script, JSValue result)
{
    if (JS_IsObject(result)) { /* on its own it stays in registers */
        dio_value object = {.pointer = JS_VALUE_GET_PTR(result), DIO_TYPE_OBJECT, JS_TAG_OBJECT};
        return dio_hold(script, (dio_held){dio_host_release, object}) ? object : DIO_UNDEFINED;
    }
    script->failed |= JS_IsException(result);
    dio_value value = dio_value_of(result);
    if (!dio_is_counted(value) || dio_hold(script, (dio_held){dio_host_release, value}))
        return value;
    return DIO_UNDEFINED;
}

/* Evaluates `make` unless something has been thrown. */
#define TAKE(call, make) (dio_failed(call) ? DIO_UNDEFINED : dio_take((call)->script, make))

static JSValue copy_of(const dio_call *call, dio_value value)
{
    return JS_DupValue(js_of(call), dio_js_of(value));
}

static void free_atom(dio_script *script, dio_value atom)
{
    JS_FreeAtom(script->host->js, (JSAtom)atom.bits);
}

static dio_atom take_atom(dio_script *script, JSAtom atom)
{
    script->failed |= atom == JS_ATOM_NULL;
    return atom && dio_hold(script, (dio_held){free_atom, {.bits = atom}}) ? atom : 0;
}

dio_atom dio_host_atom(dio_call *call, const char *text)
{
    if (dio_failed(call)) return 0;
    return take_atom(call->script, JS_NewAtom(js_of(call), text));
}

dio_atom dio_host_atom_of(dio_call *call, dio_value string)
{
    if (dio_failed(call)) return 0;
    return take_atom(call->script, JS_ValueToAtom(js_of(call), dio_js_of(string)));
}

void dio_host_pin(dio_script *script, dio_atom atom)
{
    if (DIO_PUSH(script->host->pinned, atom))
        JS_DupAtom(script->host->js, atom);
    else
        dio_host_throw(script, DIO_ERROR, "out of memory");
}

dio_value dio_host_atom_value(dio_call *call, dio_atom atom)
{
    return TAKE(call, JS_AtomToString(js_of(call), atom));
}

dio_value dio_string_of(dio_call *call, const char *bytes, size_t size)
{
    return TAKE(call, JS_NewStringLen(js_of(call), bytes, size));
}

static void free_text(dio_script *script, dio_value text)
{
    JS_FreeCString(script->host->js, text.pointer);
}

const char *dio_to_text(dio_call *call, dio_value value, size_t *size)
{
    size_t length = 0;
    const char *text =
        dio_failed(call) ? NULL : JS_ToCStringLen(js_of(call), &length, dio_js_of(value));
    call->script->failed |= !text;
    bool held = text && dio_hold(call->script, (dio_held){free_text, {.pointer = (void *)text}});
    if (size) *size = held ? length : 0;
    return held ? text : "";
}

bool dio_is_truthy(dio_call *call, dio_value value)
{
    return JS_ToBool(js_of(call), dio_js_of(value)) > 0;
}

bool dio_is_array(dio_call *call, dio_value value)
{
    if (value.type != DIO_TYPE_OBJECT || dio_failed(call)) return false;
    int answer = JS_IsArray(js_of(call), dio_js_of(value));
    call->script->failed |= answer < 0;
    return answer > 0;
}

bool dio_is_function(dio_call *call, dio_value value)
{
    return value.type == DIO_TYPE_OBJECT && JS_IsFunction(js_of(call), dio_js_of(value));
}

dio_value dio_host_global(dio_call *call)
{
    return TAKE(call, JS_GetGlobalObject(js_of(call)));
}

dio_value dio_host_object(dio_call *call, dio_value prototype)
{
    return TAKE(call, prototype.type == DIO_TYPE_UNDEFINED
                          ? JS_NewObject(js_of(call))
                          : JS_NewObjectProto(js_of(call), dio_js_of(prototype)));
}

dio_value dio_host_get(dio_call *call, dio_value object, dio_atom key)
{
    if (object.type != DIO_TYPE_OBJECT) return DIO_UNDEFINED;
    return TAKE(call, JS_GetProperty(js_of(call), dio_js_of(object), key));
}

void dio_host_set(dio_call *call, dio_value object, dio_atom key, dio_value value)
{
    if (dio_failed(call)) return;
    call->script->failed |=
        JS_DefinePropertyValue(js_of(call), dio_js_of(object), key, copy_of(call, value),
                               JS_PROP_C_W_E | JS_PROP_THROW) < 0;
}

void dio_host_delete(dio_call *call, dio_value object, dio_atom key)
{
    if (dio_failed(call) || object.type != DIO_TYPE_OBJECT) return;
    call->script->failed |= JS_DeleteProperty(js_of(call), dio_js_of(object), key, 0) < 0;
}

/* They end with a zero. */
static void free_keys(dio_script *script, dio_value keys)
{
    for (const JSAtom *atom = keys.pointer; *atom; atom++) JS_FreeAtom(script->host->js, *atom);
    js_free(script->host->js, keys.pointer);
}

const dio_atom *dio_host_keys(dio_call *call, dio_value object, size_t *count)
{
    *count = 0;
    if (dio_failed(call) || object.type != DIO_TYPE_OBJECT) return NULL;
    JSPropertyEnum *list;
    uint32_t length;
    if (JS_GetOwnPropertyNames(js_of(call), &list, &length, dio_js_of(object),
                               JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY) < 0) {
        call->script->failed = true;
        return NULL;
    }
    /* The list has room for one entry at least, and each is twice the size of its atom. */
    static const JSAtom end = JS_ATOM_NULL;
    for (uint32_t i = 0; i <= length; i++)
        memmove((char *)list + i * sizeof(JSAtom), i < length ? &list[i].atom : &end, sizeof end);
    if (!dio_hold(call->script, (dio_held){free_keys, {.pointer = list}})) return NULL;
    *count = length;
    return (const dio_atom *)list;
}

dio_value dio_array(dio_call *call, const dio_value *items, size_t count)
{
    dio_value array = TAKE(call, JS_NewArray(js_of(call)));
    for (size_t i = 0; i < count; i++) dio_set_item(call, array, i, items[i]);
    return array;
}

dio_value dio_item(dio_call *call, dio_value array, size_t index)
{
    if (array.type != DIO_TYPE_OBJECT) return DIO_UNDEFINED;
    return TAKE(call, JS_GetPropertyUint32(js_of(call), dio_js_of(array), (uint32_t)index));
}

void dio_set_item(dio_call *call, dio_value array, size_t index, dio_value value)
{
    if (dio_failed(call)) return;
    call->script->failed |= JS_SetPropertyUint32(js_of(call), dio_js_of(array), (uint32_t)index,
                                                 copy_of(call, value)) < 0;
}

static JSValue new_typed_array(JSContext *js, JSTypedArrayEnum type, const void *bytes, size_t size)
{
    JSValue buffer = JS_NewArrayBufferCopy(js, size ? bytes : "", size);
    if (JS_IsException(buffer)) return buffer;
    /* The constructor reads three arguments, however many it is told of. */
    JSValue array = JS_NewTypedArray(js, 3, (JSValue[]){buffer, JS_UNDEFINED, JS_UNDEFINED}, type);
    JS_FreeValue(js, buffer);
    return array;
}

dio_value dio_typed_array(dio_call *call, dio_element element, const void *items, size_t count)
{
    return TAKE(call, new_typed_array(js_of(call), array_types[element], items,
                                      count * dio_element_size(element)));
}

/* QuickJS keeps the numbers of its classes to itself, so they are read off an array of each. */
bool dio_values_open(dio_script *script)
{
    dio_host *host = script->host;
    for (int i = 0; i <= JS_TYPED_ARRAY_FLOAT64; i++) {
        JSValue array = new_typed_array(host->js, i, NULL, 0);
        if (JS_IsException(array)) return false;
        host->array_classes[i] = JS_GetClassID(array);
        JS_FreeValue(host->js, array);
    }
    return true;
}

bool dio_host_bytes(dio_call *call, dio_value value, dio_bytes *bytes)
{
    const dio_host *host = call->script->host;
    if (dio_failed(call) || value.type != DIO_TYPE_OBJECT) return false;
    JSClassID class_id = JS_GetClassID(dio_js_of(value));
    int type = JS_TYPED_ARRAY_FLOAT64;
    while (type >= 0 && host->array_classes[type] != class_id) type--;
    if (type < 0) return false;
    size_t offset, size, capacity = 0;
    JSValue buffer = JS_GetTypedArrayBuffer(host->js, dio_js_of(value), &offset, &size, NULL);
    const uint8_t *data =
        JS_IsException(buffer) ? NULL : JS_GetArrayBuffer(host->js, &capacity, buffer);
    JS_FreeValue(host->js, buffer);
    call->script->failed |= !data;
    if (!data) return false;
    offset = DIO_MIN(offset, capacity);
    *bytes = (dio_bytes){data + offset, DIO_MIN(size, capacity - offset), DIO_UINT8};
    while (type != JS_TYPED_ARRAY_UINT8C && bytes->element < DIO_OTHER_ELEMENT &&
           (int)array_types[bytes->element] != type)
        bytes->element++;
    return true;
}

dio_value dio_parse_json(dio_call *call, const char *text, size_t size, const char *name)
{
    char *ended = dio_scratch(call, size + 1); /* the parser needs the zero */
    if (!ended) return DIO_UNDEFINED;
    memcpy(ended, text, size);
    ended[size] = 0;
    return TAKE(call, JS_ParseJSON(js_of(call), ended, size, name));
}

dio_value dio_host_promise(dio_call *call, dio_value *resolve)
{
    JSValue functions[2];
    dio_value promise = TAKE(call, JS_NewPromiseCapability(js_of(call), functions));
    if (promise.type != DIO_TYPE_OBJECT) return promise;
    JS_FreeValue(js_of(call), functions[1]);
    *resolve = dio_take(call->script, functions[0]);
    return promise;
}

/* A thrown value that is no Error has no stack, so it is given the place of the function. */
static void note_thrower(dio_host *host, JSValueConst function)
{
    if (host->out_of_time || host->out_of_memory) return;
    JSValue thrown = JS_GetException(host->js);
    if (!JS_IsError(host->js, thrown) && !JS_SameValue(host->js, thrown, host->thrown)) {
        JS_FreeValue(host->js, host->thrower);
        JS_FreeValue(host->js, host->thrown);
        host->thrower = JS_DupValue(host->js, function);
        host->thrown = JS_DupValue(host->js, thrown);
    }
    JS_Throw(host->js, thrown);
}

dio_value dio_apply(dio_call *call, dio_value function, dio_value self, const dio_value *args,
                    int count)
{
    JSValue few[FEW_ARGUMENTS];
    JSValue *argv = count <= FEW_ARGUMENTS ? few : dio_scratch(call, (size_t)count * sizeof *argv);
    if (!argv || dio_failed(call)) return DIO_UNDEFINED;
    for (int i = 0; i < count; i++) argv[i] = dio_js_of(args[i]);
    bool sampled =
        call->script->host->profile && dio_sampler_enter(call->script, dio_js_of(function));
    JSValue result = JS_Call(js_of(call), dio_js_of(function), dio_js_of(self), count, argv);
    if (sampled && !JS_IsException(result)) dio_sampler_leave(call->script, NULL);
    if (sampled) call->script->host->in_script = false;
    if (JS_IsException(result)) note_thrower(call->script->host, dio_js_of(function));
    return dio_take(call->script, result);
}

void dio_host_throw(dio_script *script, dio_error_kind kind, const char *message)
{
    if (script->failed) return;
    JSContext *js = script->host->js;
    JSValue text = JS_NewString(js, message);
    JSValue error =
        JS_IsException(text) ? text : JS_CallConstructor(js, script->host->errors[kind], 1, &text);
    JS_FreeValue(js, text);
    if (!JS_IsException(error)) JS_Throw(js, error);
    script->failed = true;
}
