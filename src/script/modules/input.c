/* The tick's input. */
#include "script/module.h"

static const dio_input *input_of(const dio_call *call)
{
    return dio_app_input(call->script->app);
}

static JSValue key_from_name(const dio_call *call)
{
    return JS_NewInt32(call->js, (int)dio_key_from_name(call->args[0].text));
}

static JSValue key_name(const dio_call *call)
{
    const char *name = dio_key_name(call->args[0].integer);
    return name ? JS_NewString(call->js, name) : JS_UNDEFINED;
}

/* key, player (negative for any). Gives 1 if it is down, plus 2 if pressed, plus 4 if released. */
static JSValue key_state(const dio_call *call)
{
    const dio_input *input = input_of(call);
    dio_key key = call->args[0].integer;
    int player = call->args[1].integer;
    if (player >= 0 && key >= DIO_PAD_A)
        return JS_NewInt32(call->js, dio_pad_down(input, player, key) +
                                         2 * dio_pad_pressed(input, player, key) +
                                         4 * dio_pad_released(input, player, key));
    return JS_NewInt32(call->js, dio_key_down(input, key) + 2 * dio_key_pressed(input, key) +
                                     4 * dio_key_released(input, key));
}

static JSValue mouse(const dio_call *call)
{
    dio_vec2 at = input_of(call)->mouse;
    return dio_js_numbers(call->js, "x y", (double[]){at.x, at.y});
}

static JSValue wheel(const dio_call *call)
{
    dio_vec2 turn = input_of(call)->wheel;
    return dio_js_numbers(call->js, "x y", (double[]){turn.x, turn.y});
}

static JSValue text(const dio_call *call)
{
    return JS_NewString(call->js, input_of(call)->text);
}

/* player. Gives its axes, or null if it has no pad. */
static JSValue pad_axes(const dio_call *call)
{
    int player = call->args[0].integer;
    if (player < 0 || player >= DIO_MAX_PADS || !input_of(call)->pads[player].connected)
        return JS_NULL;
    const float *axes = input_of(call)->pads[player].axes;
    return dio_js_numbers(call->js, "leftX leftY rightX rightY leftTrigger rightTrigger",
                          (double[]){axes[0], axes[1], axes[2], axes[3], axes[4], axes[5]});
}

/* index. Gives null after the last. */
static JSValue event_at(const dio_call *call)
{
    int index = call->args[0].integer;
    if (index < 0 || index >= input_of(call)->event_count) return JS_NULL;
    const dio_event *it = &input_of(call)->events[index];
    return dio_js_numbers(call->js, "kind key player character x y",
                          (double[]){it->kind, it->key, it->player, it->character, it->x, it->y});
}

static const dio_native natives[] = {
    {"keyFromName", "s", key_from_name},
    {"keyName", "i", key_name},
    {"keyState", "ii", key_state},
    {"mouse", "", mouse},
    {"wheel", "", wheel},
    {"text", "", text},
    {"padAxes", "i", pad_axes},
    {"eventAt", "i", event_at},
    {0},
};

const dio_module dio_input_module = {.natives = natives};
