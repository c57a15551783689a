/* A script reloads a character whose file changes while it runs. */
#include "real2d/draft.h"
#include "script/runtime.h"

#include <diorama/file.h>
#include <stdlib.h>

static dio_error err;

static void save_square(dio_color color, size_t bytes_lost)
{
    draft made =
        draft_make((draft_patch[]){{"a", "face", {0, 0, 128, 128}, .color = color}, {0}}, NULL);
    size_t size;
    char *bytes = draft_pack(&made, &size);
    assert_true(dio_file_write("head.r2d4", bytes, size - bytes_lost, NULL));
    free(bytes);
    draft_free(&made);
}

/* The first node is on the left, and the second, which is never told to reload, on the right. */
static void assert_next_frame(dio_script *script, dio_gfx *gfx, dio_color color)
{
    dio_color pixels[2] = {0};
    dio_gfx_begin(gfx, &(dio_frame_desc){.clear = DIO_BLACK});
    if (!dio_script_tick(script, &err) || !dio_script_draw(script, &err))
        fail_msg("%s", err.message);
    assert_true(dio_gfx_end(gfx, NULL) && dio_gfx_read(gfx, pixels, NULL));
    assert_int_equal(pixels[0], color);
    assert_int_equal(pixels[1], color);
}

TEST(a_reload_takes_the_new_file_or_keeps_the_old)
{
    const dio_color red = DIO_RGB(255, 0, 0), green = DIO_RGB(0, 255, 0);
    save_square(red, 0);
    write_text(
        "main.js",
        "const [node] = [0.5, 1.5].map((x) =>"
        "    $('<real2d>', { src: 'head.r2d4', x, y: 0.5, w: 1, h: 1 }).real2dYaw(1));"
        "const errors = [];"
        "$.update(() => { try { node.real2dReload(); } catch (e) { errors.push(e.name); } });"
        "$.exit(() => {"
        "    if (`${errors} ${node.real2d.yaw}` !== 'RangeError 1') throw new Error(errors);"
        "});");
    dio_app *app =
        dio_app_create(&(dio_app_desc){.width = 2, .height = 1, .options.headless = true}, &err);
    dio_script *script = app ? dio_script_create(app, &(dio_script_desc){.path = "."}, &err) : NULL;
    if (!script || !dio_script_start(script, &err)) fail_msg("%s", err.message);
    assert_next_frame(script, dio_app_gfx(app), red);
    save_square(green, 100);
    assert_next_frame(script, dio_app_gfx(app), red);
    save_square(green, 0);
    assert_next_frame(script, dio_app_gfx(app), green);
    if (!dio_script_finish(script, &err)) fail_msg("%s", err.message);
    dio_script_destroy(script);
    dio_app_destroy(app);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reload_takes_the_new_file_or_keeps_the_old),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
