/* The runtime as a host sees it: input, frames apart from ticks, and a second life. */
#include "support/support.h"

#include "script/runtime.h"

#include <stdlib.h>
#include <string.h>

typedef struct host {
    dio_app *app;
    dio_script *script;
    dio_error err;
} host;

static bool tick(dio_app *app, const dio_input *input, void *user, dio_error *err)
{
    (void)app, (void)input;
    return dio_script_tick(((host *)user)->script, err);
}

static void open_app(host *h)
{
    dio_app_desc desc = {
        .width = 32, .height = 32, .options.headless = true, .user = h, .tick = tick};
    h->app = dio_app_create(&desc, NULL);
    assert_non_null(h->app);
}

static void succeeds(const host *h, bool done)
{
    if (!done) fail_msg("%s", h->err.message);
}

static void start(host *h, const char *source)
{
    write_text("main.js", source);
    h->script = dio_script_create(h->app, &(dio_script_desc){.path = "."}, &h->err);
    succeeds(h, h->script && dio_script_start(h->script, &h->err));
}

static void step(host *h, dio_event event)
{
    if (event.kind) assert_true(dio_app_inject(h->app, &event));
    succeeds(h, dio_app_step(h->app, &h->err));
}

static dio_color draw_corner(host *h)
{
    dio_gfx *gfx = dio_app_gfx(h->app);
    dio_color pixels[32 * 32] = {0};
    dio_gfx_begin(gfx, &(dio_frame_desc){.clear = DIO_BLACK});
    succeeds(h, dio_script_draw(h->script, &h->err) && dio_gfx_end(gfx, &h->err) &&
                    dio_gfx_read(gfx, pixels, &h->err));
    return pixels[0];
}

static void close_host(host *h)
{
    dio_script_destroy(h->script);
    dio_app_destroy(h->app);
}

TEST(input_reaches_the_game)
{
    host h;
    open_app(&h);
    start(&h, "const seen = [], { input } = $;"
              "input.bind('jump', ['space', 'gamepad.a']);"
              "input.on('connect', (e) => seen.push('pad' + e.player));"
              "input.on('mousedown', (e) => seen.push(e.button, input.mouseDown(3)));"
              "$.update(() => seen.push([+input.pressed('jump'), +input.down('jump', 0),"
              "    input.vec().x, input.mouse().x].join('')));"
              "$.exit(() => { throw new Error(seen.join(' ')); });");
    step(&h, (dio_event){DIO_EVENT_PAD_CONNECTED, .player = 1});
    step(&h, (dio_event){DIO_EVENT_KEY_DOWN, DIO_PAD_A, .player = 1});
    step(&h, (dio_event){DIO_EVENT_PAD_AXIS, .player = 1, .axis = DIO_AXIS_LEFT_X, .x = 1});
    step(&h, (dio_event){DIO_EVENT_KEY_DOWN, .key = DIO_KEY_SPACE});
    step(&h, (dio_event){DIO_EVENT_MOUSE_MOVE, .x = 7});
    step(&h, (dio_event){DIO_EVENT_KEY_DOWN, DIO_MOUSE_RIGHT, .x = 7});
    assert_false(dio_script_finish(h.script, &h.err));
    assert_error_has(&h.err, "pad1 0000 1000 0010 1110 0117 right true 0117");
    close_host(&h);
}

TEST(a_draw_shows_once_however_ticks_and_frames_interleave)
{
    host h;
    open_app(&h);
    start(&h, "const add = (color) => $.gfx.draw.rect(0, 0, 9, 9, color, { blend: 'add' });"
              "$.update(() => add([10, 0, 0])).render(() => add([0, 10, 0]));");
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 3; i++) step(&h, (dio_event){0});
        for (int i = 0; i < 3; i++) assert_int_equal(draw_corner(&h), DIO_RGB(10, 10, 0));
    }
    close_host(&h);
}

/* QuickJS aborts if a value outlives its runtime, and the sanitizer build finds other leaks. */
TEST(an_app_serves_one_script_after_another)
{
    host h;
    open_app(&h);
    for (int life = 0; life < 3; life++) {
        start(&h, "if (globalThis.used || $('*').length || !$.gfx.depth()) throw new Error('old');"
                  "globalThis.used = $('<text>', { text: 'a' }).on('e', () => used);"
                  "$.gfx.depth(false); $.time.wait(1e6);"
                  "const id = $.gfx.createTexture(1, 1, [0, 0, 255, 255]);"
                  "$('<sprite>', { src: id, w: 9, h: 9 });"
                  "$.exit(() => { Promise.reject(1); throw new Error('id ' + id); });");
        step(&h, (dio_event){0});
        assert_int_equal(draw_corner(&h), DIO_RGB(0, 0, 255));
        assert_false(dio_script_finish(h.script, &h.err));
        dio_texture texture = {(uint32_t)strtoul(strstr(h.err.message, "id ") + 3, NULL, 10)};
        assert_true(dio_texture_size(dio_app_gfx(h.app), texture).x == 1);
        dio_script_destroy(h.script);
        assert_true(dio_texture_size(dio_app_gfx(h.app), texture).x == 0);
    }
    dio_app_destroy(h.app);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(input_reaches_the_game),
        cmocka_unit_test(a_draw_shows_once_however_ticks_and_frames_interleave),
        cmocka_unit_test(an_app_serves_one_script_after_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
