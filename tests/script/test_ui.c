/* Buttons, worked by the mouse, the keyboard and a gamepad. */
#include "support/support.h"

#include "script/module.h"

static dio_app *app;
static dio_script *script;

static bool tick(dio_app *owner, const dio_input *input, void *user, dio_error *err)
{
    (void)owner, (void)input, (void)user;
    return dio_script_tick(script, err);
}

/* A menu of three buttons, 60 apart, with the second disabled. `clicks` lists those clicked. */
static int open_menu(void **state)
{
    (void)state;
    write_text("main.js",
               "globalThis.clicks = '';\n"
               "$.on('click', (e) => { clicks += e.target.id; });\n"
               "const menu = $('<ui.panel>', { x: 200, y: 200, w: 300, h: 300 });\n"
               "['a', 'b', 'c'].forEach((id, i) =>\n"
               "    $('<ui.button>', { id, y: 60 * i - 60, disabled: i === 1 }).appendTo(menu));\n"
               "$.camera.at(900, 900).zoom(3);\n");
    app = dio_app_create(&(dio_app_desc){.options.headless = true, .tick = tick}, NULL);
    script = dio_script_create(app, &(dio_script_desc){.path = "."}, NULL);
    return !script || !dio_script_start(script, NULL);
}

static int close_menu(void **state)
{
    (void)state;
    dio_script_destroy(script);
    dio_app_destroy(app);
    return 0;
}

static void gives(const char *source, const char *expected)
{
    JSValue value = JS_Eval(script->js, source, strlen(source), "test", JS_EVAL_TYPE_GLOBAL);
    const char *text = JS_ToCString(script->js, value);
    assert_non_null(text);
    assert_string_equal(text, expected);
    JS_FreeCString(script->js, text);
    JS_FreeValue(script->js, value);
}

static void send(dio_event event)
{
    dio_error err;
    assert_true(dio_app_inject(app, &event));
    if (!dio_app_step(app, &err)) fail_msg("%s", err.message);
}

static void tap(dio_key key)
{
    send((dio_event){DIO_EVENT_KEY_DOWN, .key = key});
    send((dio_event){DIO_EVENT_KEY_UP, .key = key});
}

static void drag(float from_y, float to_y)
{
    send((dio_event){DIO_EVENT_MOUSE_MOVE, .x = 200, .y = from_y});
    send((dio_event){DIO_EVENT_KEY_DOWN, DIO_MOUSE_LEFT, .x = 200, .y = from_y});
    send((dio_event){DIO_EVENT_MOUSE_MOVE, .x = 200, .y = to_y});
    send((dio_event){DIO_EVENT_KEY_UP, DIO_MOUSE_LEFT, .x = 200, .y = to_y});
}

TEST(a_click_begins_and_ends_on_one_usable_button)
{
    drag(140, 150);
    drag(200, 200);
    drag(140, 260);
    drag(170, 170);
    drag(260, 260);
    gives("clicks + $('ui.button').length + $.ui.hovered().id", "ac3c");
    gives("$('#c').hide().length", "1");
    drag(260, 260);
    gives("$('<ui.panel>', { x: 200, y: 140 }).tag", "ui.panel");
    drag(140, 140);
    gives("clicks", "ac");
}

TEST(a_click_may_be_shorter_than_a_tick)
{
    send((dio_event){DIO_EVENT_MOUSE_MOVE, .x = 200, .y = 140});
    dio_app_inject(app, &(dio_event){DIO_EVENT_KEY_DOWN, DIO_MOUSE_LEFT, .x = 200, .y = 140});
    send((dio_event){DIO_EVENT_KEY_UP, DIO_MOUSE_LEFT, .x = 200, .y = 140});
    send((dio_event){DIO_EVENT_MOUSE_MOVE, .x = 200, .y = 141});
    gives("clicks", "a");
}

TEST(keys_move_the_focus_round_the_usable_buttons)
{
    static const dio_key keys[] = {DIO_KEY_ENTER, DIO_KEY_DOWN, DIO_KEY_ENTER, DIO_KEY_DOWN,
                                   DIO_KEY_SPACE, DIO_KEY_DOWN, DIO_KEY_ENTER, DIO_KEY_TAB,
                                   DIO_KEY_RIGHT, DIO_KEY_ENTER};
    for (size_t i = 0; i < DIO_COUNT(keys); i++) tap(keys[i]);
    gives("clicks", "acac");
    gives("$('#c').remove(), $('#a').appendTo($.ui).at(600, 50).length", "1");
    tap(DIO_KEY_DOWN);
    gives("$.ui.focused().length", "0");
}

TEST(a_gamepad_does_the_same)
{
    send((dio_event){.kind = DIO_EVENT_PAD_CONNECTED});
    tap(DIO_PAD_DOWN);
    tap(DIO_PAD_A);
    send((dio_event){DIO_EVENT_PAD_AXIS, .axis = DIO_AXIS_LEFT_Y, .x = 1});
    tap(DIO_PAD_A); /* a stick that is held moves once */
    gives("clicks", "ac");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_click_begins_and_ends_on_one_usable_button, open_menu,
                                        close_menu),
        cmocka_unit_test_setup_teardown(a_click_may_be_shorter_than_a_tick, open_menu, close_menu),
        cmocka_unit_test_setup_teardown(keys_move_the_focus_round_the_usable_buttons, open_menu,
                                        close_menu),
        cmocka_unit_test_setup_teardown(a_gamepad_does_the_same, open_menu, close_menu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
