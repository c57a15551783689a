#include "script/module.h"

#include <stdlib.h>

static JSValue list(const dio_call *call)
{
    dio_error err;
    dio_listing listing;
    if (!dio_folder_names(&call->script->folder, call->args[0].text, &listing, &err))
        return dio_throw(call->js, "Error", "%s", err.message);
    JSValue names = JS_NewArray(call->js);
    for (uint32_t i = 0; i < listing.count && !JS_IsException(names); i++)
        JS_SetPropertyUint32(call->js, names, i, JS_NewString(call->js, listing.names[i]));
    dio_listing_free(&listing);
    return names;
}

static JSValue exists(const dio_call *call)
{
    dio_path_kind kind = dio_folder_kind_of(&call->script->folder, call->args[0].text);
    return JS_NewBool(call->js, kind != DIO_PATH_MISSING);
}

static JSValue read_bytes(const dio_call *call)
{
    dio_error err;
    size_t size;
    void *bytes = dio_folder_read(&call->script->folder, call->args[0].text, &size, &err);
    if (!bytes) return dio_throw(call->js, "Error", "%s", err.message);
    JSValue array = dio_js_array(call->js, JS_TYPED_ARRAY_UINT8, bytes, size);
    free(bytes);
    return array;
}

/* path, whether to parse it as JSON */
static JSValue read_text(const dio_call *call)
{
    dio_error err;
    size_t size;
    const char *path = call->args[0].text;
    char *text = dio_folder_read_text(&call->script->folder, path, &size, &err);
    if (!text) return dio_throw(call->js, "Error", "%s", err.message);
    JSValue value = call->args[1].flag ? JS_ParseJSON(call->js, text, size, path)
                                       : JS_NewStringLen(call->js, text, size);
    free(text);
    return value;
}

static const dio_native natives[] = {
    {"list", "s", list},
    {"exists", "s", exists},
    {"bytes", "s", read_bytes},
    {"text", "sb", read_text},
    {0},
};

const dio_module dio_files_module = {.natives = natives};
