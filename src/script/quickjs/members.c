/* The table's members as QuickJS objects.
 *
 * Functions are objects of callable classes and not C functions, as QuickJS then builds no stack
 * frame for a call, and the entry is at hand with no look-up. */
#include "script/quickjs/quickjs_host.h"

#include <math.h>
#include <stdlib.h>

#define FEW_ARGUMENTS 12
/* QuickJS looks at the clock every 10,000 steps, which is too seldom for slow bindings. */
#define CALLS_BETWEEN_LOOKS 1024

enum {
    WRAPPER = DIO_CLASS_POINTS + 1, /* holds a dio_payload */
    MISSING,                        /* ends a chain of prototypes */
    CONSTANT,                       /* a getter that holds the object that it gives */
    INVOKER,                        /* these hold a dio_entry */
    ASSIGNER,
    FIELD_GETTER,
    FIELD_SETTER,
};

static JSValue finish(dio_script *script, dio_value result)
{
    if (!script->failed) return dio_js_of(result);
    script->failed = false;
    return JS_EXCEPTION;
}

static JSValue invoke(JSContext *js, JSValueConst function, JSValueConst self, int count,
                      JSValueConst *argv, int flags)
{
    (void)flags;
    const dio_entry *entry = JS_GetOpaque(function, INVOKER);
    dio_script *script = entry->script;
    if (++script->host->calls % CALLS_BETWEEN_LOOKS == 0 && dio_host_must_stop(script)) {
        JS_ThrowInternalError(js, "interrupted");
        JS_SetUncatchableException(js, true);
        return JS_EXCEPTION;
    }
    dio_value few[FEW_ARGUMENTS];
    dio_value *args = count <= FEW_ARGUMENTS ? few : js_malloc(js, (size_t)count * sizeof *args);
    if (!args) return JS_EXCEPTION;
    for (int i = 0; i < count; i++) args[i] = dio_value_of(argv[i]);
    const dio_payload *payload = entry->class_index < 0 ? NULL : JS_GetOpaque(self, WRAPPER);
    if (script->host->in_script) dio_sampler_look(script, NULL);
    dio_value result = dio_invoke(entry, dio_value_of(self), payload, args, count);
    if (script->host->in_script) dio_sampler_look(script, entry->member->name);
    if (args != few) js_free(js, args);
    return finish(script, result);
}

static JSValue assign_to(const dio_entry *entry, JSValueConst self, JSValueConst value)
{
    dio_assign(entry, dio_value_of(self), JS_GetOpaque(self, WRAPPER), dio_value_of(value));
    return finish(entry->script, DIO_UNDEFINED);
}

static JSValue assign(JSContext *js, JSValueConst function, JSValueConst self, int count,
                      JSValueConst *argv, int flags)
{
    (void)js, (void)flags;
    return assign_to(JS_GetOpaque(function, ASSIGNER), self, count ? argv[0] : JS_UNDEFINED);
}

static inline JSValue field_of(const dio_entry *entry, const dio_payload *payload)
{
    if (!payload || payload->class_index || !payload->count) return JS_UNDEFINED;
    double value = dio_node_get(entry->script->world, payload->nodes[0], entry->member->data);
    return isnan(value) ? JS_UNDEFINED : dio_js_number(value);
}

static JSValue get_field(JSContext *js, JSValueConst function, JSValueConst self, int count,
                         JSValueConst *argv, int flags)
{
    (void)js, (void)count, (void)argv, (void)flags;
    return field_of(JS_GetOpaque(function, FIELD_GETTER), JS_GetOpaque(self, WRAPPER));
}

/* False unless it is a finite number for one node. */
static inline bool put_field(const dio_entry *entry, const dio_payload *payload, JSValueConst given)
{
    dio_value value = dio_value_of(given);
    if (!payload || payload->class_index || payload->count != 1 || value.type != DIO_TYPE_NUMBER ||
        !isfinite(value.number))
        return false;
    dio_node_set(entry->script->world, payload->nodes[0], entry->member->data, value.number);
    return true;
}

static JSValue set_field(JSContext *js, JSValueConst function, JSValueConst self, int count,
                         JSValueConst *argv, int flags)
{
    (void)js, (void)flags;
    const dio_entry *entry = JS_GetOpaque(function, FIELD_SETTER);
    JSValueConst given = count ? argv[0] : JS_UNDEFINED;
    return put_field(entry, JS_GetOpaque(self, WRAPPER), given) ? JS_UNDEFINED
                                                                : assign_to(entry, self, given);
}

/* A wrapper answers for the fields of nodes itself, which spares a walk up its prototypes and a
 * call. Any other name goes on up. */
static inline const dio_entry *field_named(JSContext *js, JSAtom atom, const dio_payload *payload)
{
    const dio_host *host = ((dio_script *)JS_GetContextOpaque(js))->host;
    const struct dio_host_field *known = &host->fields[atom % DIO_COUNT(host->fields)];
    return known->atom == atom && payload && !payload->class_index ? known->entry : NULL;
}

static JSValue get_inherited(JSContext *js, JSValueConst object, JSAtom atom, JSValueConst self)
{
    const dio_payload *payload = JS_GetOpaque(self, WRAPPER);
    const dio_entry *field = field_named(js, atom, payload);
    if (field) return field_of(field, payload);
    JSValue above = JS_GetPrototype(js, object);
    JSValue value =
        JS_IsObject(above) ? JS_GetPropertyInternal(js, above, atom, self, false) : JS_UNDEFINED;
    JS_FreeValue(js, above);
    return value;
}

static int define_own(JSContext *js, JSValueConst self, JSAtom atom, JSValueConst value, int flags)
{
    flags &= JS_PROP_THROW | JS_PROP_THROW_STRICT;
    return JS_DefinePropertyValue(js, self, atom, JS_DupValue(js, value), JS_PROP_C_W_E | flags);
}

static int set_inherited(JSContext *js, JSValueConst object, JSAtom atom, JSValueConst value,
                         JSValueConst self, int flags)
{
    const dio_payload *payload = JS_GetOpaque(self, WRAPPER);
    const dio_entry *field = field_named(js, atom, payload);
    if (field && put_field(field, payload, value)) return 1;
    JSValue above = JS_GetPrototype(js, object);
    int done = JS_IsObject(above)
                   ? JS_SetPropertyInternal(js, above, atom, JS_DupValue(js, value), self, flags)
                   : define_own(js, self, atom, value, flags);
    JS_FreeValue(js, above);
    return done;
}

static JSValue get_constant(JSContext *js, JSValueConst function, JSValueConst self, int count,
                            JSValueConst *argv, int flags)
{
    (void)self, (void)count, (void)argv, (void)flags;
    return JS_DupValue(js, JS_MKPTR(JS_TAG_OBJECT, JS_GetOpaque(function, CONSTANT)));
}

static bool is_symbol(JSContext *js, JSAtom atom)
{
    JSValue key = JS_AtomToValue(js, atom);
    bool answer = JS_IsSymbol(key);
    JS_FreeValue(js, key);
    return answer;
}

static JSValue get_missing(JSContext *js, JSValueConst object, JSAtom atom, JSValueConst self)
{
    dio_script *script = JS_GetContextOpaque(js);
    JSValue above = JS_GetPrototype(js, object);
    JSValue value =
        JS_IsObject(above) ? JS_GetPropertyInternal(js, above, atom, self, false) : JS_UNDEFINED;
    JS_FreeValue(js, above);
    if (!JS_IsUndefined(value) || is_symbol(js, atom)) return value;
    value = finish(script, dio_get_missing(script, dio_value_of(self), atom));
    if (!JS_IsUndefined(value)) return value;
    dio_host *host = script->host;
    JS_FreeAtom(js, host->missed);
    JS_FreeValue(js, host->missed_in);
    host->missed = JS_DupAtom(js, atom);
    host->missed_in = JS_DupValue(js, self);
    return value;
}

static int set_missing(JSContext *js, JSValueConst object, JSAtom atom, JSValueConst value,
                       JSValueConst self, int flags)
{
    (void)object;
    dio_script *script = JS_GetContextOpaque(js);
    bool taken = !is_symbol(js, atom) &&
                 dio_set_missing(script, dio_value_of(self), atom, dio_value_of(value));
    if (JS_IsException(finish(script, DIO_UNDEFINED))) return -1;
    return taken ? 1 : define_own(js, self, atom, value, flags);
}

static void free_payload(JSRuntime *runtime, JSValue wrapper)
{
    js_free_rt(runtime, JS_GetOpaque(wrapper, WRAPPER));
}

bool dio_classes_open(dio_script *script)
{
    static const JSClassExoticMethods missing = {.get_property = get_missing,
                                                 .set_property = set_missing};
    static const JSClassExoticMethods inherited = {.get_property = get_inherited,
                                                   .set_property = set_inherited};
    static const JSClassDef classes[] = {
        {"Object", .finalizer = free_payload, .exotic = (JSClassExoticMethods *)&inherited},
        {"Object", .exotic = (JSClassExoticMethods *)&missing},
        {"Function", .call = get_constant},
        {"Function", .call = invoke},
        {"Function", .call = assign},
        {"Function", .call = get_field},
        {"Function", .call = set_field},
    };
    JSContext *js = script->host->js;
    JSValue prototype = JS_GetPrototype(js, script->host->errors[DIO_ERROR]);
    bool made = true;
    for (JSClassID id = WRAPPER; made && id <= FIELD_SETTER; id++) {
        made = !JS_NewClass(script->host->runtime, id, &classes[id - WRAPPER]);
        if (made && id >= CONSTANT) JS_SetClassProto(js, id, JS_DupValue(js, prototype));
    }
    JS_FreeValue(js, prototype);
    return made;
}

dio_value dio_host_wrap(dio_call *call, dio_value prototype, uint32_t class_index, dio_nodes nodes)
{
    if (dio_failed(call)) return DIO_UNDEFINED;
    JSContext *js = call->script->host->js;
    dio_payload *payload = js_malloc(js, sizeof *payload + nodes.count * sizeof(dio_node));
    JSValue wrapper =
        payload ? JS_NewObjectProtoClass(js, dio_js_of(prototype), WRAPPER) : JS_EXCEPTION;
    if (payload && !JS_IsException(wrapper)) {
        *payload = (dio_payload){class_index, (uint32_t)nodes.count};
        if (nodes.count) memcpy(payload->nodes, nodes.items, nodes.count * sizeof(dio_node));
        JS_SetOpaque(wrapper, payload);
    } else {
        js_free(js, payload);
    }
    return dio_take(call->script, wrapper);
}

const dio_payload *dio_host_unwrap(dio_call *call, dio_value value)
{
    (void)call;
    return value.type == DIO_TYPE_OBJECT ? JS_GetOpaque(dio_js_of(value), WRAPPER) : NULL;
}

static dio_value new_callable(dio_call *call, int class_id, const void *opaque)
{
    if (dio_failed(call)) return DIO_UNDEFINED;
    JSValue function = JS_NewObjectClass(call->script->host->js, class_id);
    if (!JS_IsException(function)) JS_SetOpaque(function, (void *)opaque);
    return dio_take(call->script, function);
}

dio_value dio_host_function(dio_call *call, const dio_entry *entry)
{
    return new_callable(call, INVOKER, entry);
}

void dio_host_define(dio_call *call, dio_value object, dio_atom key, const dio_entry *entry)
{
    const dio_member *member = entry->member;
    bool is_field = member->form == DIO_PROPERTY && member->get == &dio_get_field;
    dio_value value = new_callable(call, is_field ? FIELD_GETTER : INVOKER, entry);
    dio_value getter = value, setter = DIO_UNDEFINED;
    int flags = JS_PROP_HAS_CONFIGURABLE | JS_PROP_CONFIGURABLE | JS_PROP_HAS_ENUMERABLE |
                JS_PROP_THROW |
                (member->form == DIO_PROPERTY && !entry->class_index ? 0 : JS_PROP_ENUMERABLE);
    if (member->form == DIO_METHOD) {
        flags |= JS_PROP_HAS_VALUE | JS_PROP_HAS_WRITABLE;
        if (entry->class_index < 0) flags |= JS_PROP_WRITABLE;
    } else {
        flags |= JS_PROP_HAS_GET | JS_PROP_HAS_SET;
        bool sets_field = is_field && member->call == &dio_set_field;
        setter = new_callable(call, sets_field ? FIELD_SETTER : ASSIGNER, entry);
        dio_host *host = call->script->host;
        if (sets_field)
            host->fields[key % DIO_COUNT(host->fields)] = (struct dio_host_field){key, entry};
        if (!member->get) getter = DIO_UNDEFINED;
    }
    if (member->form == DIO_ATTRIBUTE) {
        dio_keep(call, value);
        getter = new_callable(call, CONSTANT, value.pointer);
    }
    if (dio_failed(call)) return;
    call->script->failed |=
        JS_DefineProperty(call->script->host->js, dio_js_of(object), key, dio_js_of(value),
                          dio_js_of(getter), dio_js_of(setter), flags) < 0;
}

void dio_host_catch_missing(dio_call *call, dio_value object)
{
    if (dio_failed(call)) return;
    JSContext *js = call->script->host->js;
    JSValue above = JS_GetPrototype(js, dio_js_of(object));
    JSValue catcher = JS_NewObjectProtoClass(js, above, MISSING);
    call->script->failed |=
        JS_IsException(catcher) || JS_SetPrototype(js, dio_js_of(object), catcher) < 0;
    JS_FreeValue(js, catcher);
    JS_FreeValue(js, above);
}
