/* A script's life, and the order of a tick and of a frame. */
#include "script/bridge.h"

#include <diorama/timer.h>

#include <stdlib.h>

static dio_vec2 view_of(const dio_script *script)
{
    dio_app_info info = dio_app_get_info(script->app);
    return (dio_vec2){info.width, info.height};
}

#define RUN_HOOKS(script, hook) run_hooks(script, offsetof(dio_module, hook))

static void run_hooks(dio_script *script, size_t offset)
{
    for (size_t i = 0; i < script->bridge->modules.count && !script->failed; i++) {
        const dio_loaded *loaded = &script->bridge->modules.items[i];
        dio_hook *hook = *(dio_hook *const *)((const char *)loaded->module + offset);
        if (!hook) continue;
        dio_call call = dio_call_in(script, loaded);
        size_t mark = dio_mark(&call);
        hook(&call);
        dio_release(&call, mark);
    }
}

static void run_handlers(dio_script *script, int which)
{
    dio_call call = dio_call_in(script, NULL);
    dio_value args[] = {dio_number(script->clock.delta), script->bridge->dollar};
    int count = which == DIO_ON_UPDATE ? 2 : 1;
    dio_handlers_run(&call, &script->bridge->lifecycle[which], DIO_UNDEFINED, args + 2 - count,
                     count);
}

static void advance_clock(dio_script *script)
{
    script->ticks++;
    script->clock.step = 1 / dio_app_get_info(script->app).tick_rate;
    script->clock.ticked += script->clock.step;
    dio_time time = dio_world_time(script->world, (dio_scene){0});
    script->clock.delta = time.paused ? 0 : script->clock.step * time.scale;
    script->clock.now = time.now + script->clock.delta;
}

static void draw(dio_script *script)
{
    dio_error err;
    dio_world_set_fraction(script->world, dio_app_get_info(script->app).fraction);
    RUN_HOOKS(script, frame);
    bool hidden = dio_scene_fade_is_full(script->world);
    if (!hidden) RUN_HOOKS(script, draw);
    if (!script->failed &&
        !(hidden ? dio_world_skip_draw : dio_world_draw)(script->world, script->gfx, &err))
        dio_host_throw(script, DIO_ERROR, err.message);
    RUN_HOOKS(script, overlay);
    dio_scene_draw_fade(script->world, script->gfx);
}

void dio_script_run(dio_script *script, dio_phase phase)
{
    dio_world_set_view(script->world, view_of(script));
    script->drawing = phase == DIO_PHASE_RENDER || phase == DIO_PHASE_DRAW;
    script->owner = 0; /* a browser also runs promise jobs between phases */
    switch (phase) {
    case DIO_PHASE_START:
        RUN_HOOKS(script, start);
        script->bridge->started = true;
        run_handlers(script, DIO_ON_READY);
        break;
    case DIO_PHASE_TICK:
        advance_clock(script);
        RUN_HOOKS(script, tick);
        break;
    case DIO_PHASE_UPDATE:
        RUN_HOOKS(script, update);
        run_handlers(script, DIO_ON_UPDATE);
        break;
    case DIO_PHASE_STEP:
        script->bridge->ended = dio_world_step(script->world, script->clock.step);
        RUN_HOOKS(script, stepped);
        break;
    case DIO_PHASE_RENDER:
        dio_replay_hash_watch(script, false);
        RUN_HOOKS(script, render);
        run_handlers(script, DIO_ON_RENDER);
        break;
    case DIO_PHASE_DRAW:
        draw(script);
        dio_replay_hash_watch(script, true);
        script->drawing = false;
        break;
    case DIO_PHASE_EXIT:
        run_handlers(script, DIO_ON_EXIT);
        RUN_HOOKS(script, exit);
        break;
    }
}

static bool run_phases(dio_script *script, dio_phase first, dio_phase last, dio_error *err)
{
    static const char *const names[] = {
        [DIO_PHASE_START] = "$.ready",   [DIO_PHASE_TICK] = "input and waits",
        [DIO_PHASE_UPDATE] = "$.update", [DIO_PHASE_STEP] = "motion and events",
        [DIO_PHASE_RENDER] = "$.render", [DIO_PHASE_DRAW] = "sorting, light and text",
        [DIO_PHASE_EXIT] = "$.exit"};
    bool going = true;
    dio_host_enter(script);
    for (dio_phase phase = first; going && phase <= last; phase++) {
        dio_profile_begin(dio_app_profile(script->app), names[phase]);
        dio_script_run(script, phase);
        going = dio_host_settle(script, err);
        dio_profile_end(dio_app_profile(script->app));
    }
    script->drawing = false;
    return going;
}

static bool open_script(dio_script *script, const dio_script_desc *desc, dio_error *err)
{
    if (!dio_folder_open(&script->folder, desc->path, err) ||
        dio_is_typescript(script->folder.main.text, err))
        return false;
    script->world = dio_world_create(view_of(script), err);
    if (!script->world || !dio_host_open(script, desc, err)) return false;
    dio_world_set_profile(script->world, dio_app_profile(script->app));
    dio_table_open(script);
    return dio_host_settle(script, err);
}

dio_script *dio_script_create(dio_app *app, const dio_script_desc *desc, dio_error *err)
{
    dio_script *script = malloc(sizeof *script);
    dio_bridge *bridge = calloc(1, sizeof *bridge);
    if (!script || !bridge) {
        free(script);
        free(bridge);
        dio_fail(err, NULL, 0, "out of memory for a script");
        return NULL;
    }
    *script = (dio_script){
        .app = app,
        .gfx = dio_app_gfx(app),
        .save_dir = desc->save_dir,
        .memory_limit = (desc->megabytes ? desc->megabytes : DIO_SCRIPT_MEGABYTES) << 20,
        .random = {{dio_app_seed(app)}, {~dio_app_seed(app)}},
        .background = DIO_BLACK,
        .bridge = bridge,
    };
    if (open_script(script, desc, err)) return script;
    dio_script_destroy(script);
    return NULL;
}

void dio_script_destroy(dio_script *script)
{
    if (!script) return;
    dio_world_destroy(script->world);
    script->world = NULL;
    dio_table_close(script);
    for (int i = 0; i < DIO_ON_COUNT; i++) dio_handlers_free(script, &script->bridge->lifecycle[i]);
    dio_names_free(script);
    dio_values_free(script);
    dio_host_close(script);
    dio_folder_close(&script->folder);
    free(script->bridge);
    free(script);
}

bool dio_script_start(dio_script *script, dio_error *err)
{
    dio_call call = dio_call_in(script, NULL);
    dio_host_enter(script);
    dio_world_set_view(script->world, view_of(script));
    dio_host_import(&call, script->folder.main.text);
    dio_release(&call, 0);
    return dio_host_settle(script, err) &&
           run_phases(script, DIO_PHASE_START, DIO_PHASE_START, err);
}

bool dio_script_tick(dio_script *script, dio_error *err)
{
    return run_phases(script, DIO_PHASE_TICK, DIO_PHASE_STEP, err);
}

bool dio_script_draw(dio_script *script, dio_error *err)
{
    return run_phases(script, DIO_PHASE_RENDER, DIO_PHASE_DRAW, err);
}

bool dio_script_finish(dio_script *script, dio_error *err)
{
    return run_phases(script, DIO_PHASE_EXIT, DIO_PHASE_EXIT, err);
}

int dio_script_exit_status(const dio_script *script)
{
    return script->exit_status;
}
