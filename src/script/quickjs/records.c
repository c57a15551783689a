/* Objects whose keys come again and again, as those that bindings return do. */
#include "script/quickjs/quickjs_host.h"

/* Few games read the points of a record, and making them is half of its cost. So each is a
 * property of its own whose getter makes it the first time. */
typedef struct points {
    dio_point places[DIO_MAX_LAZY_POINTS];
    JSValue made[DIO_MAX_LAZY_POINTS]; /* uninitialized until it is read or set */
} points;

static JSValue accessor(JSContext *js, JSValueConst self, int count, JSValueConst *argv, int index)
{
    points *own = JS_GetOpaque(self, DIO_CLASS_POINTS);
    if (!own) return JS_UNDEFINED;
    JSValue before = own->made[index];
    if (count) {
        own->made[index] = JS_DupValue(js, argv[0]);
        JS_FreeValue(js, before);
        return JS_UNDEFINED;
    }
    if (!JS_IsUninitialized(before)) return JS_DupValue(js, before);
    dio_script *script = JS_GetContextOpaque(js);
    dio_call call = {.script = script};
    size_t mark = dio_mark(&call);
    dio_value point = DIO_WRITE(&call, point, &own->places[index]);
    bool failed = script->failed;
    script->failed = false;
    if (!failed) own->made[index] = JS_DupValue(js, dio_js_of(point));
    dio_release(&call, mark);
    return failed ? JS_EXCEPTION : JS_DupValue(js, own->made[index]);
}

static void mark_points(JSRuntime *runtime, JSValueConst record, JS_MarkFunc *mark)
{
    const points *own = JS_GetOpaque(record, DIO_CLASS_POINTS);
    for (int i = 0; own && i < DIO_MAX_LAZY_POINTS; i++) JS_MarkValue(runtime, own->made[i], mark);
}

static void free_points(JSRuntime *runtime, JSValue record)
{
    points *own = JS_GetOpaque(record, DIO_CLASS_POINTS);
    for (int i = 0; own && i < DIO_MAX_LAZY_POINTS; i++) JS_FreeValueRT(runtime, own->made[i]);
    js_free_rt(runtime, own);
}

bool dio_records_open(dio_script *script)
{
    dio_host *host = script->host;
    JSContext *js = host->js;
    JSValue plain = JS_NewObject(js);
    if (JS_IsException(plain) ||
        JS_NewClass(host->runtime, DIO_CLASS_POINTS,
                    &(JSClassDef){"Object", free_points, .gc_mark = mark_points})) {
        JS_FreeValue(js, plain);
        return false;
    }
    JS_SetClassProto(js, DIO_CLASS_POINTS, JS_GetPrototype(js, plain));
    JS_FreeValue(js, plain);
    for (int i = 0; i < DIO_MAX_LAZY_POINTS; i++) {
        host->point_accessors[i] =
            JS_NewCFunctionMagic(js, accessor, "", 0, JS_CFUNC_generic_magic, i);
        if (JS_IsException(host->point_accessors[i])) return false;
    }
    return true;
}

/* `lazy` has a bit for each key that is a point. Without `values` the others are undefined. */
static JSValue new_record(const dio_host *host, const dio_atom *keys, const dio_value *values,
                          size_t count, uint32_t lazy)
{
    enum {
        FLAGS = JS_PROP_HAS_CONFIGURABLE | JS_PROP_CONFIGURABLE | JS_PROP_HAS_ENUMERABLE |
                JS_PROP_ENUMERABLE
    };
    JSContext *js = host->js;
    JSValue object = lazy ? JS_NewObjectClass(js, DIO_CLASS_POINTS) : JS_NewObject(js);
    const JSValue *point = host->point_accessors;
    for (size_t i = 0; i < count && !JS_IsException(object); i++, lazy >>= 1) {
        int done = lazy & 1
                       ? JS_DefineProperty(js, object, keys[i], JS_UNDEFINED, *point, *point,
                                           FLAGS | JS_PROP_HAS_GET | JS_PROP_HAS_SET)
                       : JS_DefineProperty(
                             js, object, keys[i], values ? dio_js_of(values[i]) : JS_UNDEFINED,
                             JS_UNDEFINED, JS_UNDEFINED,
                             FLAGS | JS_PROP_HAS_VALUE | JS_PROP_HAS_WRITABLE | JS_PROP_WRITABLE);
        point += lazy & 1;
        if (done >= 0) continue;
        JS_FreeValue(js, object);
        object = JS_EXCEPTION;
    }
    return object;
}

/* QuickJS builds an object's shape anew, key by key, unless live objects have each of those shapes.
 * So one of each is kept. */
static dio_value make(dio_call *call, const dio_atom *keys, const dio_value *values, size_t count,
                      uint32_t lazy)
{
    dio_host *host = call->script->host;
    uint64_t hash = lazy;
    for (size_t i = 0; i < count; i++) hash = hash * 33 + keys[i];
    hash *= UINT64_C(0x9e3779b97f4a7c15);
    bool *is_kept = &host->has_shapes[(hash >> 32) % DIO_COUNT(host->has_shapes)];
    for (size_t length = 0; !*is_kept && length <= count && !dio_failed(call); length++)
        dio_keep(call, dio_take(call->script, new_record(host, keys, NULL, length, lazy)));
    *is_kept = true;
    if (dio_failed(call)) return DIO_UNDEFINED;
    return dio_take(call->script, new_record(host, keys, values, count, lazy));
}

dio_value dio_host_record(dio_call *call, const dio_atom *keys, const dio_value *values,
                          size_t count)
{
    return make(call, keys, values, count, 0);
}

dio_value dio_host_record_with_points(dio_call *call, const dio_atom *keys, dio_value *values,
                                      size_t count, const dio_point places[DIO_MAX_LAZY_POINTS])
{
    uint32_t lazy = 0;
    for (size_t i = 0; i < count; i++)
        lazy |= (uint32_t)(values[i].type == DIO_TYPE_UNDEFINED) << i;
    dio_value record = make(call, keys, values, count, lazy);
    if (!lazy || dio_failed(call)) return record;
    points *own = js_malloc(call->script->host->js, sizeof *own);
    call->script->failed = !own;
    if (!own) return DIO_UNDEFINED;
    for (int i = 0; i < DIO_MAX_LAZY_POINTS; i++)
        own->places[i] = places[i], own->made[i] = JS_UNINITIALIZED;
    JS_SetOpaque(dio_js_of(record), own);
    return record;
}
