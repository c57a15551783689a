#include "script/module.h"

#include <diorama/particles.h>

/* What particles.js packs into a Float64Array. */
typedef struct settings {
    double rate, max, life[2], speed[2], direction[2], scale[2], spin[2], gravity[2], drag;
    double texture, smooth, seed, size_count, color_count;
    double sizes[DIO_MAX_PARTICLE_KEYS], colors[DIO_MAX_PARTICLE_KEYS];
} settings;

static dio_spread spread(const double ends[2])
{
    return (dio_spread){ends[0], ends[1]};
}

/* node, settings */
static JSValue configure(const dio_call *call)
{
    if (call->args[1].size != sizeof(settings))
        return dio_throw(call->js, "TypeError", "these are not the settings of particles");
    const settings *given = call->args[1].bytes;
    dio_particles_desc desc = {
        .rate = given->rate,
        .max = (size_t)given->max,
        .life = spread(given->life),
        .speed = spread(given->speed),
        .direction = spread(given->direction),
        .scale = spread(given->scale),
        .spin = spread(given->spin),
        .gravity = {given->gravity[0], given->gravity[1]},
        .drag = given->drag,
        .size_count = (int)given->size_count,
        .color_count = (int)given->color_count,
        .texture = {(uint32_t)given->texture},
        .smooth = given->smooth != 0,
        .seed = (uint64_t)given->seed,
        .simd = dio_gfx_get_info(call->gfx).simd,
    };
    for (int i = 0; i < DIO_MAX_PARTICLE_KEYS; i++) {
        desc.sizes[i] = (float)given->sizes[i];
        desc.colors[i] = (dio_color)given->colors[i];
    }
    dio_error err;
    if (dio_node_set_particles(call->world, call->args[0].node, &desc, &err)) return JS_UNDEFINED;
    return dio_throw(call->js, "RangeError", "%s", err.message);
}

static JSValue burst(const dio_call *call)
{
    dio_nodes nodes = call->args[0].nodes;
    for (size_t i = 0; i < nodes.count; i++)
        dio_node_burst(call->world, nodes.items[i], call->args[1].bits);
    return JS_UNDEFINED;
}

static JSValue count(const dio_call *call)
{
    dio_nodes nodes = call->args[0].nodes;
    size_t sum = 0;
    for (size_t i = 0; i < nodes.count; i++)
        sum += dio_node_particle_count(call->world, nodes.items[i]);
    return JS_NewInt64(call->js, (int64_t)sum);
}

static const dio_native natives[] = {
    {"configure", "oB", configure},
    {"burst", "Nu", burst},
    {"count", "N", count},
    {0},
};

const dio_module dio_particles_module = {.natives = natives};
