/* Tweens: one flat list of tracks, each of which moves one number of one node. */
#include "script/module.h"

#include "world/inside.h"

#include <math.h>
#include <stdlib.h>

/* Sums of ticks fall just short of the times that they stand for. */
#define SLACK_SECONDS 1e-7

/* A channel is a field, or one of these. They hold only while a frame is drawn, so the game never
 * reads a shaken position or a flashing colour, and cannot be left with one. */
enum { SHAKE = DIO_MAX_FIELDS, FLASH, CHANNELS };

/* An ease is curve * 3 + side, in the order of tweens.js. */
enum { LINEAR, QUAD, CUBIC, QUART, QUINT, SINE, EXPO, CIRC, BACK, ELASTIC, BOUNCE };
enum { EASE_IN, EASE_OUT, EASE_IN_OUT };

typedef struct track {
    dio_node node; /* zero: it has ended */
    int channel, ease;
    uint32_t ticket;
    double from, to, elapsed, seconds;
    double kept[2]; /* what a shake or a flash puts back after a frame */
} track;

typedef DIO_ARRAY(uint32_t) number_array;

typedef struct tween_state {
    DIO_ARRAY(track) tracks;
    number_array by_slot[CHANNELS]; /* where a node's track was last put; it may have left */
    /* A ticket stands for one promise. Ticket 0 is for tracks that have none. */
    number_array holders, settled;
} tween_state;

static double bounce_out(double t)
{
    /* A fall and three hops, each half as long as the one before, under one gravity. */
    double x = t * 2.75;
    if (x < 1) return x * x;
    double half = x < 2 ? 0.5 : x < 2.5 ? 0.25 : 0.125, from_top = x - (3 - 3 * half);
    return 1 - half * half + from_top * from_top;
}

static double ease_in(int curve, double t)
{
    const double overshoot = 1.70158; /* by a tenth */
    switch (curve) {
    case QUAD: return t * t;
    case CUBIC: return t * t * t;
    case QUART: return t * t * t * t;
    case QUINT: return t * t * t * t * t;
    case SINE: return 1 - dio_direction((float)(t * DIO_PI / 2)).x;
    case EXPO: return t > 0 ? exp2(10 * t - 10) : 0;
    case CIRC: return 1 - sqrt(1 - t * t);
    case BACK: return t * t * (t + overshoot * (t - 1));
    case ELASTIC:
        return t > 0 ? exp2(10 * t - 10) * dio_direction((float)((1 - t) * DIO_PI / 0.15)).x : 0;
    case BOUNCE: return 1 - bounce_out(1 - t);
    default: return t;
    }
}

static double eased(int ease, double t)
{
    int curve = ease / 3, side = ease % 3;
    if (side == EASE_IN) return ease_in(curve, t);
    if (side == EASE_OUT) return 1 - ease_in(curve, 1 - t);
    return t < 0.5 ? ease_in(curve, 2 * t) / 2 : 1 - ease_in(curve, 2 - 2 * t) / 2;
}

static double mix_colors(double from, double to, double share)
{
    dio_color mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        double a = (dio_color)from >> shift & 255, b = (dio_color)to >> shift & 255;
        mixed |= (dio_color)(dio_clamp((float)(a + (b - a) * share), 0, 255) + 0.5F) << shift;
    }
    return mixed;
}

static bool lengthen(number_array *array, size_t count)
{
    if (count > array->count && !DIO_RESERVE(*array, count - array->count)) return false;
    while (array->count < count) array->items[array->count++] = 0;
    return true;
}

static track *track_of(tween_state *state, dio_node node, int channel)
{
    const number_array *places = &state->by_slot[channel];
    size_t at = dio_slot(node) < places->count ? places->items[dio_slot(node)] : SIZE_MAX;
    track *it = at < state->tracks.count ? &state->tracks.items[at] : NULL;
    return it && node.id && it->node.id == node.id && it->channel == channel ? it : NULL;
}

/* `settled` always has room for every ticket. */
static void release(tween_state *state, uint32_t ticket)
{
    if (ticket && --state->holders.items[ticket] == 0)
        state->settled.items[state->settled.count++] = ticket;
}

static void end_track(tween_state *state, track *it)
{
    if (!it) return;
    it->node.id = 0;
    release(state, it->ticket);
}

/* A ticket is held from here until `issue`, so that it settles once, however its tracks end. */
static JSValue hold(const dio_call *call)
{
    tween_state *state = call->state;
    uint32_t ticket = call->args[0].bits;
    if (!lengthen(&state->holders, (size_t)ticket + 1) ||
        !DIO_RESERVE(state->settled, state->holders.count))
        return JS_ThrowOutOfMemory(call->js);
    state->holders.items[ticket] = 1;
    return JS_UNDEFINED;
}

static JSValue issue(const dio_call *call)
{
    release(call->state, call->args[0].bits);
    return JS_UNDEFINED;
}

/* nodes, channel, target, seconds, ease, ticket */
static JSValue start(const dio_call *call)
{
    tween_state *state = call->state;
    const dio_argument *args = call->args;
    track fresh = {.channel = args[1].integer,
                   .to = args[2].number,
                   .seconds = args[3].number,
                   .ease = args[4].integer,
                   .ticket = args[5].bits};
    number_array *places = &state->by_slot[fresh.channel];
    if (!lengthen(places, call->world->slot_count) ||
        !DIO_RESERVE(state->tracks, args[0].nodes.count))
        return JS_ThrowOutOfMemory(call->js);
    for (size_t i = 0; i < args[0].nodes.count; i++) {
        fresh.node = args[0].nodes.items[i];
        if (!dio_is_live(call->world, fresh.node)) continue;
        fresh.from = dio_node_get(call->world, fresh.node, fresh.channel);
        if (isnan(fresh.from)) fresh.from = 0;
        if (fresh.ticket) state->holders.items[fresh.ticket]++;
        track *it = track_of(state, fresh.node, fresh.channel);
        end_track(state, it);
        if (!it) it = &state->tracks.items[state->tracks.count++];
        *it = fresh;
        places->items[dio_slot(fresh.node)] = (uint32_t)(it - state->tracks.items);
        if (fresh.seconds == 0) dio_node_set(call->world, fresh.node, fresh.channel, fresh.to);
    }
    return JS_UNDEFINED;
}

static JSValue clear(const dio_call *call)
{
    tween_state *state = call->state;
    dio_nodes nodes = call->args[0].nodes;
    for (int channel = 0; channel < CHANNELS; channel++)
        for (size_t i = 0; i < nodes.count && state->by_slot[channel].count; i++)
            end_track(state, track_of(state, nodes.items[i], channel));
    return JS_UNDEFINED;
}

/* False once it has arrived, or its node has gone. */
static bool advance(dio_world *world, track *it, double seconds)
{
    it->elapsed += seconds;
    bool arrived = it->elapsed + SLACK_SECONDS >= it->seconds;
    if (it->channel >= SHAKE || it->seconds == 0) return !arrived && dio_is_live(world, it->node);
    double value = it->to;
    if (!arrived) {
        double share = eased(it->ease, it->elapsed / it->seconds);
        value = it->channel == DIO_NODE_COLOR ? mix_colors(it->from, it->to, share)
                                              : it->from + (it->to - it->from) * share;
    }
    return dio_node_set(world, it->node, it->channel, value) && !arrived;
}

/* Gives the tickets that have settled, or undefined. */
static JSValue step(const dio_call *call)
{
    tween_state *state = call->state;
    size_t kept = 0;
    for (size_t i = 0; i < state->tracks.count; i++) {
        track *it = &state->tracks.items[i];
        if (it->node.id && !advance(call->world, it, call->args[0].number)) end_track(state, it);
        if (!it->node.id) continue;
        if (kept != i) {
            state->by_slot[it->channel].items[dio_slot(it->node)] = (uint32_t)kept;
            state->tracks.items[kept] = *it;
        }
        kept++;
    }
    state->tracks.count = kept;
    size_t bytes = state->settled.count * sizeof(uint32_t);
    state->settled.count = 0;
    if (!bytes) return JS_UNDEFINED;
    return dio_js_array(call->js, JS_TYPED_ARRAY_UINT32, state->settled.items, bytes);
}

static void disturb(dio_world *world, track *it, bool on)
{
    double strength = it->seconds > 0 ? 1 - it->elapsed / it->seconds : 0;
    if (it->channel == FLASH) {
        if (on) it->kept[0] = dio_node_get(world, it->node, DIO_NODE_COLOR);
        double color = on ? mix_colors(it->kept[0], it->to, strength) : it->kept[0];
        dio_node_set(world, it->node, DIO_NODE_COLOR, color);
        return;
    }
    for (int axis = 0; axis < 2; axis++) {
        if (on) it->kept[axis] = dio_node_get(world, it->node, DIO_NODE_X + axis);
        uint32_t noise = dio_noise(it->node.id, axis, (uint32_t)(it->elapsed * 1000));
        double offset = on ? (noise * 0x1p-31 - 1) * it->to * strength : 0;
        dio_node_set(world, it->node, DIO_NODE_X + axis, it->kept[axis] + offset);
    }
}

static bool disturb_all(dio_world *world, tween_state *state, bool on)
{
    if (!state->by_slot[SHAKE].count && !state->by_slot[FLASH].count) return true;
    for (size_t i = 0; i < state->tracks.count; i++) {
        track *it = &state->tracks.items[i];
        if (it->channel >= SHAKE && dio_is_live(world, it->node)) disturb(world, it, on);
    }
    return true;
}

static bool before_drawing(dio_script *script, void *state, dio_error *err)
{
    (void)err;
    return disturb_all(script->world, state, true);
}

static bool after_drawing(dio_script *script, void *state, dio_error *err)
{
    (void)err;
    return disturb_all(script->world, state, false);
}

static void close_tweens(dio_script *script, void *data)
{
    (void)script;
    tween_state *state = data;
    for (int channel = 0; channel < CHANNELS; channel++) free(state->by_slot[channel].items);
    free(state->tracks.items);
    free(state->holders.items);
    free(state->settled.items);
}

static const dio_native natives[] = {
    {"hold", "u", hold},   {"issue", "u", issue}, {"start", "Ninniu", start},
    {"clear", "N", clear}, {"step", "n", step},   {0},
};

const dio_module dio_tweens_module = {natives, sizeof(tween_state), .frame = before_drawing,
                                      .overlay = after_drawing, .close = close_tweens};
