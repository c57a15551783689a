#include "script/module.h"

static JSValue size_of(const dio_call *call)
{
    dio_app_info info = dio_app_get_info(call->script->app);
    return dio_js_numbers(call->js, "w h", (double[]){info.width, info.height});
}

static JSValue set_size(const dio_call *call)
{
    dio_app_set_size(call->script->app, call->args[0].integer, call->args[1].integer);
    dio_world_set_view(call->world, (dio_vec2){call->args[0].integer, call->args[1].integer});
    return JS_UNDEFINED;
}

static JSValue set_title(const dio_call *call)
{
    dio_app_set_title(call->script->app, call->args[0].text);
    return JS_UNDEFINED;
}

static JSValue set_scaling(const dio_call *call)
{
    dio_app_set_scaling(call->script->app, call->args[0].integer);
    return JS_UNDEFINED;
}

/* whether to set it, on */
static JSValue fullscreen(const dio_call *call)
{
    if (call->args[0].flag) dio_app_set_fullscreen(call->script->app, call->args[1].flag);
    return JS_NewBool(call->js, dio_app_get_info(call->script->app).fullscreen);
}

static const dio_native natives[] = {
    {"size", "", size_of},
    {"setSize", "ii", set_size},
    {"setTitle", "s", set_title},
    {"setScaling", "i", set_scaling},
    {"fullscreen", "bb", fullscreen},
    {0},
};

const dio_module dio_window_module = {.natives = natives};
