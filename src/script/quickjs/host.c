/* QuickJS's life, its promise jobs, and the limit on a script's time. */
#include "script/quickjs/quickjs_host.h"

#include "base/system.h"

#include <stdlib.h>
#include <string.h>

/* A call takes 1.6 KB of it, and one through a callback such as forEach's 5.4 KB. */
#define STACK_BYTES ((size_t)64 << 20)
/* For the program below the script, and for bindings above it. */
#define STACK_MARGIN_BYTES ((size_t)1 << 20)
#define GRACE_SECONDS 0.1

/* Not by the wall clock, so that a busy or sleeping machine stops no script. */
static bool is_overdue(dio_script *script)
{
    dio_host *host = script->host;
    host->out_of_time = host->deadline > 0 && dio_thread_seconds() > host->deadline;
    dio_heap_check(script);
    return host->out_of_time || host->out_of_memory;
}

bool dio_host_must_stop(dio_script *script)
{
    dio_host *host = script->host;
    if (!is_overdue(script)) return false;
    if (host->stopped) return true;
    JS_FreeValue(host->js, host->stop_site);
    size_t allowed = host->collect_at;
    if (host->out_of_memory) host->collect_at = SIZE_MAX;
    host->stop_site = JS_CallConstructor(host->js, host->errors[DIO_ERROR], 0, NULL);
    if (host->out_of_memory) host->collect_at = allowed;
    /* Between two turns of a loop that awaits there is no line, so that gets a moment longer. */
    return host->stopped = host->out_of_memory || dio_has_line(script, host->stop_site) ||
                           dio_thread_seconds() > host->deadline + GRACE_SECONDS;
}

static int must_stop(JSRuntime *runtime, void *opaque)
{
    (void)runtime;
    dio_script *script = opaque;
    if (script->host->in_script) dio_sampler_interrupt(script);
    return dio_host_must_stop(script);
}

void dio_host_enter(dio_script *script)
{
    dio_host *host = script->host;
    dio_time_zone_enter(script);
    host->deadline = dio_thread_seconds() + host->seconds;
    JS_UpdateStackTop(host->runtime);
}

static JSValue end_stretch(JSContext *js, int count, JSValueConst *arguments)
{
    (void)count, (void)arguments;
    dio_host *host = ((dio_script *)JS_GetContextOpaque(js))->host;
    size_t left = host->owners.count - ++host->first_owner;
    if (host->first_owner >= left) {
        memmove(host->owners.items, host->owners.items + host->first_owner,
                left * sizeof(dio_owner));
        host->owners.count = left;
        host->first_owner = 0;
    }
    host->stretch_ended = true;
    return JS_UNDEFINED;
}

void dio_host_hand_over(dio_script *script)
{
    dio_host *host = script->host;
    if (JS_IsJobPending(host->runtime) && DIO_RESERVE(host->owners, 1) &&
        JS_EnqueueJob(host->js, end_stretch, 0, NULL) == 0)
        host->owners.items[host->owners.count++] = script->owner;
}

static void run_jobs(dio_script *script)
{
    dio_host *host = script->host;
    JSContext *js;
    bool sampled = JS_IsJobPending(host->runtime) && dio_sampler_enter(script, JS_UNDEFINED);
    bool may_have_queued = true; /* since the last stretch was closed */
    for (int ran = 1; ran > 0 && !script->failed && !host->stopped;) {
        if (host->owners.count && !script->owns_next_job &&
            host->owners.items[host->first_owner] != script->owner) {
            if (may_have_queued) dio_host_hand_over(script);
            may_have_queued = false;
            script->owner = host->owners.items[host->first_owner];
        }
        host->importing = host->stretch_ended = script->owns_next_job = false;
        ran = JS_ExecutePendingJob(host->runtime, &js);
        may_have_queued |= !host->stretch_ended;
        script->failed = ran < 0;
    }
    if (sampled) dio_sampler_leave(script, "(after an await)");
}

bool dio_host_settle(dio_script *script, dio_error *err)
{
    dio_host *host = script->host;
    do run_jobs(script);
    while (!script->failed && !host->out_of_time && dio_script_resume(script));
    script->owner = 0;
    if (script->failed) return dio_script_fail(script, err);
    if (!dio_rejections_check(script, err)) return false;
    if (!host->out_of_time && !host->out_of_memory) return true;
    JS_Throw(host->js, JS_NULL); /* the game caught it, and is stopped all the same */
    return dio_script_fail(script, err);
}

bool dio_host_open(dio_script *script, const dio_script_desc *desc, dio_error *err)
{
    dio_host *host = script->host = malloc(sizeof *host);
    if (!host) return dio_fail(err, NULL, 0, "out of memory for a script");
    *host = (dio_host){.seconds = desc->seconds > 0 ? desc->seconds : DIO_SCRIPT_SECONDS,
                       .profile = dio_app_profile(script->app),
                       .handler = JS_UNDEFINED,
                       .stop_site = JS_UNDEFINED,
                       .thrower = JS_UNDEFINED,
                       .thrown = JS_UNINITIALIZED,
                       .missed_in = JS_UNDEFINED};
    if (!dio_heap_open(script)) return dio_fail(err, NULL, 0, "out of memory for a script");
    JS_SetContextOpaque(host->js, script);
    size_t stack = dio_system_stack(STACK_BYTES);
    stack = DIO_MIN(stack, STACK_BYTES);
    JS_SetMaxStackSize(host->runtime, stack - DIO_MIN(stack / 2, STACK_MARGIN_BYTES));
    JS_SetHostPromiseRejectionTracker(host->runtime, dio_rejection_track, script);
    JS_SetInterruptHandler(host->runtime, must_stop, script);
    dio_loader_open(script);

    static const char *const names[] = {"Error", "TypeError", "RangeError", "SyntaxError"};
    JSValue global = JS_GetGlobalObject(host->js);
    for (size_t i = 0; i < DIO_COUNT(names); i++)
        host->errors[i] = JS_GetPropertyStr(host->js, global, names[i]);
    JS_FreeValue(host->js, global);
    return (dio_values_open(script) && dio_records_open(script) && dio_classes_open(script)) ||
           dio_fail(err, NULL, 0, "out of memory for a script");
}

void dio_host_close(dio_script *script)
{
    dio_host *host = script->host;
    if (!host) return;
    dio_time_zone_enter(NULL);
    free(host->zone);
    free(host->owners.items);
    dio_source_maps_free(&host->source_maps);
    if (host->js) {
        dio_rejections_clear(script);
        const JSValue values[] = {host->stop_site, host->thrower, host->thrown, host->missed_in,
                                  host->witness};
        for (size_t i = 0; i < DIO_COUNT(values); i++) JS_FreeValue(host->js, values[i]);
        for (size_t i = 0; i < DIO_COUNT(host->errors); i++)
            JS_FreeValue(host->js, host->errors[i]);
        for (size_t i = 0; i < DIO_COUNT(host->point_accessors); i++)
            JS_FreeValue(host->js, host->point_accessors[i]);
        for (size_t i = 0; i < host->pinned.count; i++)
            JS_FreeAtom(host->js, host->pinned.items[i]);
        JS_FreeAtom(host->js, host->missed);
        JS_FreeContext(host->js);
    }
    if (host->runtime) JS_FreeRuntime(host->runtime);
    dio_slabs_free(&host->slabs);
    free(host->pinned.items);
    free(host->rejections.items);
    free(host);
}
