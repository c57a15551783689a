/* The depth buffer's switch, what it holds, and facts about the renderer. */
#include "script/module.h"

static JSValue set_enabled(const dio_call *call)
{
    dio_gfx_set_depth(call->gfx, call->args[0].flag);
    return JS_NewBool(call->js, call->args[0].flag);
}

static JSValue enabled(const dio_call *call)
{
    return JS_NewBool(call->js, dio_gfx_get_info(call->gfx).depth);
}

static JSValue pick(const dio_call *call)
{
    dio_hit hit = dio_gfx_pick(call->gfx, (float)call->args[0].number, (float)call->args[1].number);
    return dio_js_numbers(call->js, "z id", (double[]){hit.z, hit.id});
}

static JSValue renderer(const dio_call *call)
{
    dio_gfx_info info = dio_gfx_get_info(call->gfx);
    JSValue facts =
        dio_js_numbers(call->js, "scene_w scene_h frames passes draws quads triangles threads",
                       (double[]){info.width, info.height, (double)info.frames, info.passes,
                                  info.batches, info.quads, info.triangles, info.threads});
    if (JS_IsException(facts)) return facts;
    const char *backend = info.backend == DIO_BACKEND_GPU ? "gpu" : "soft";
    JS_SetPropertyStr(call->js, facts, "backend", JS_NewString(call->js, backend));
    JS_SetPropertyStr(call->js, facts, "device", JS_NewString(call->js, info.device));
    JS_SetPropertyStr(call->js, facts, "simd", JS_NewString(call->js, dio_simd_name(info.simd)));
    return facts;
}

/* The renderer outlives the script, and the next one starts with depth on. */
static void restore(dio_script *script, void *state)
{
    (void)state;
    dio_gfx_set_depth(script->gfx, true);
}

static const dio_native natives[] = {
    {"setEnabled", "b", set_enabled},
    {"enabled", "", enabled},
    {"pick", "nn", pick},
    {"renderer", "", renderer},
    {0},
};

const dio_module dio_depth_module = {.natives = natives, .close = restore};
