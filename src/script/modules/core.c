#include "script/module.h"

#include <SDL3/SDL_timer.h>
#include <stdio.h>

static JSValue connect_lifecycle(const dio_call *call)
{
    JS_FreeValue(call->js, call->script->lifecycle);
    call->script->lifecycle = JS_DupValue(call->js, call->args[0].value);
    return JS_UNDEFINED;
}

static JSValue print(const dio_call *call)
{
    FILE *stream = call->args[1].flag ? stderr : stdout;
    fprintf(stream, "%s\n", call->args[0].text);
    fflush(stream);
    return JS_UNDEFINED;
}

static JSValue quit(const dio_call *call)
{
    if (call->args[0].integer) call->script->exit_status = call->args[0].integer;
    dio_app_quit(call->script->app);
    return JS_UNDEFINED;
}

static JSValue next_random(const dio_call *call)
{
    dio_random *random = &call->script->random[call->script->drawing];
    uint64_t high = dio_random_next(random), low = dio_random_next(random);
    return JS_NewFloat64(call->js, (double)(high << 21 | low >> 11) * 0x1p-53);
}

static JSValue seed(const dio_call *call)
{
    return JS_NewFloat64(call->js, (double)dio_app_seed(call->script->app));
}

static JSValue real_milliseconds(const dio_call *call)
{
    return JS_NewFloat64(call->js, (double)SDL_GetTicksNS() * 1e-6);
}

static JSValue fps(const dio_call *call)
{
    return JS_NewFloat64(call->js, dio_app_get_info(call->script->app).fps);
}

static const dio_native natives[] = {
    {"connect", "v", connect_lifecycle},
    {"print", "sb", print},
    {"quit", "i", quit},
    {"random", "", next_random},
    {"seed", "", seed},
    {"realMilliseconds", "", real_milliseconds},
    {"fps", "", fps},
    {0},
};

const dio_module dio_core_module = {.natives = natives};
