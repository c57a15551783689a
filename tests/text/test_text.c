#include "support/allocations.h"
#include "support/support.h"

#include <diorama/math.h>
#include <diorama/text.h>

#include <math.h>

DIO_EMBEDDED(dio_default_font);

enum { SIDE = 256 };

typedef struct picture {
    dio_color pixels[SIDE * SIDE];
} picture;

static dio_gfx *gfx;
static dio_font *font;
static picture first, second;

static void begin(float scale)
{
    dio_gfx_begin(gfx, &(dio_frame_desc){DIO_BLACK, scale});
}

static void end(picture *into)
{
    assert_true(dio_gfx_end(gfx, NULL) && dio_gfx_read(gfx, into->pixels, NULL));
}

static void render(dio_text text, float scale, picture *into)
{
    begin(scale);
    dio_draw_text(font, &text);
    end(into);
}

/* The box round everything that was drawn; its width is negative if nothing was. */
static dio_rect ink(const picture *drawn)
{
    int left = SIDE, top = SIDE, right = 0, bottom = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (drawn->pixels[i] == DIO_BLACK) continue;
        int x = i % SIDE, y = i / SIDE;
        if (x < left) left = x;
        if (y < top) top = y;
        if (x >= right) right = x + 1;
        bottom = y + 1;
    }
    return (dio_rect){left, top, right - left, bottom - top};
}

static void assert_same_pictures(void)
{
    assert_true(ink(&first).w > 0);
    assert_memory_equal(&first, &second, sizeof first);
}

static dio_vec2 measure(const char *string, float wrap_width)
{
    return dio_text_measure(font, &(dio_text){.string = string, .wrap_width = wrap_width});
}

TEST(measures_follow_the_font_and_its_kerning)
{
    /* In DejaVu Sans, of 2048 units to the em, H advances 1540 and a line is 2384 high. */
    assert_float_equal(measure("HH", 0).x, 20 * 2 * 1540 / 2048.0F, 1e-3);
    assert_float_equal(measure("H\nH\n", 0).y, 20 * 3 * 2384 / 2048.0F, 1e-3);
    assert_float_equal(measure("", 0).x, 0, 0);
    assert_true(measure("AV", 0).x < measure("A", 0).x + measure("V", 0).x - 1);
    assert_float_equal(measure("i\tH", 0).x, measure("m\tH", 0).x, 1e-4);
}

TEST(cyrillic_has_glyphs_and_bad_bytes_are_replaced)
{
    render((dio_text){.string = "Ж"}, 1, &first);
    render((dio_text){.string = "\xf4\x8f\xbf\xbd"}, 1, &second); /* one that the font lacks */
    assert_memory_not_equal(&first, &second, sizeof first);

    render((dio_text){.string = "x\xffy\xd0"}, 1, &first);
    render((dio_text){.string = "x\uFFFDy\uFFFD"}, 1, &second);
    assert_same_pictures();

    render((dio_text){.string = "\uFEFFcafé\r\nкафе"}, 1, &first);
    render((dio_text){.string = "café\nкафе"}, 1, &second);
    assert_same_pictures();
}

TEST(lines_break_between_words_after_hyphens_or_else_inside)
{
    const char *cases[][3] = {{"one two   three", "one two t", "one two\nthree"},
                              {"well-known", "well-kno", "well-\nknown"},
                              {"ЖЖЖЖЖ", "ЖЖ", "ЖЖ\nЖЖ\nЖ"},
                              {"go -100", "go -10", "go\n-100"},
                              {"WW", "i", "W\nW"}};
    for (int i = 0; i < 5; i++) {
        dio_text text = {cases[i][0], .align = DIO_ALIGN_CENTER,
                         .wrap_width = measure(cases[i][1], 0).x};
        render(text, 1, &first);
        render((dio_text){cases[i][2], .align = DIO_ALIGN_CENTER}, 1, &second);
        assert_same_pictures();
    }
}

TEST(any_text_keeps_to_its_wrap_width_and_fits_its_own_measure)
{
    dio_random random = {4};
    for (int round = 0; round < 2000; round++) {
        char string[60] = {0};
        for (int i = 0; i < 59; i++)
            string[i] = "AVWil.-  \n\xd0\x96"[dio_random_below(&random, 12)];
        float limit = dio_random_range(&random, 25, 200);
        assert_true(measure(string, limit).x <= limit + 0.01F);
        dio_vec2 whole = measure(string, 0);
        assert_float_equal(measure(string, whole.x).y, whole.y, 0);
    }
}

TEST(the_pivot_alignment_and_angle_place_the_block)
{
    dio_text text = {"HHHH", {128, 128}, {0.5F, 0.5F}, .size = 40};
    render(text, 1, &first);
    dio_rect level = ink(&first);
    assert_float_equal(level.x + level.w / 2, 128, 1);
    assert_float_equal(level.y + level.h / 2, 128, 3);

    text.angle = (float)(DIO_PI / 2);
    text.scale = (dio_vec2){2, 1};
    render(text, 1, &first);
    dio_rect turned = ink(&first);
    assert_float_equal(turned.h, level.w * 2, 4);
    assert_float_equal(turned.w, level.h, 3);
    assert_float_equal(turned.y + turned.h / 2, 128, 1);

    render((dio_text){"H\n          ", .align = DIO_ALIGN_RIGHT}, 1, &first);
    assert_float_equal(ink(&first).x + ink(&first).w, measure("          ", 0).x, 3);
}

TEST(a_dense_frame_gets_glyphs_of_its_own_resolution)
{
    render((dio_text){"Sharp Щит", {4, 8}, .size = 16}, 2.5F, &first);
    render((dio_text){"Sharp Щит", {10, 20}, .size = 40}, 1, &second);
    assert_same_pictures();
}

TEST(text_has_colour_depth_and_an_id)
{
    begin(1);
    dio_draw_shape(gfx, &(dio_shape){.size = {20, SIDE}, .z = 0.2F, .color = DIO_WHITE, .id = 1});
    dio_draw_text(font,
                  &(dio_text){"█", .size = 60, .color = DIO_RGB(9, 200, 0), .z = 0.5F, .id = 2});
    end(&first);
    assert_int_equal(first.pixels[30 * SIDE + 10], DIO_WHITE);
    assert_int_equal(first.pixels[30 * SIDE + 30], DIO_RGB(9, 200, 0));
    assert_int_equal(dio_gfx_pick(gfx, 30, 30).id, 2);
}

TEST(an_atlas_that_fills_in_mid_frame_spoils_nothing)
{
    const dio_text before = {.string = "before"}, after = {.string = "\nafter"};
    begin(1);
    dio_draw_text(font, &before);
    for (int size = 300; size < 500; size += 10) /* more than the atlas holds */
        dio_draw_text(font, &(dio_text){"WM@%", {SIDE * 2, 0}, .size = size});
    dio_draw_text(font, &after);
    end(&first);
    render((dio_text){.string = "before\nafter"}, 1, &second);
    assert_same_pictures();
}

TEST(moving_and_turning_text_allocates_nothing)
{
    size_t before = 0;
    for (int frame = 0; frame < 40; frame++) {
        if (frame == 10) before = allocation_count();
        begin(1.5F);
        dio_draw_text(font,
                      &(dio_text){"Steady текст", {frame * 0.37F, frame * 0.21F}, .size = 15});
        dio_draw_text(font, &(dio_text){"Turning", {80, 80}, .angle = 1 + frame * 0.001F});
        end(&first);
    }
    assert_int_equal(allocation_count(), before);
}

TEST(nonsense_draws_nothing)
{
    const dio_text texts[] = {
        {.string = NULL},         {"x", .size = NAN},       {"x", .size = -3},
        {"x", .size = 1e30F},     {"x", .angle = NAN},      {"x", .position = {INFINITY, 0}},
        {"x", .scale = {1, NAN}}, {"x", .pivot = {NAN, 0}}, {"x", .line_spacing = NAN},
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        render(texts[i], 1, &first);
        assert_true(ink(&first).w < 0);
    }
}

TEST(a_bad_font_file_is_named_with_the_cause)
{
    dio_error err;
    assert_null(dio_font_load(gfx, "absent.ttf", &err));
    assert_error_has(&err, "absent.ttf: cannot open");
    write_text("шрифт.ttf", "not a font");
    assert_null(dio_font_load(gfx, "шрифт.ttf", &err));
    assert_error_has(&err, "шрифт.ttf: is not a TrueType");
    for (size_t size = 0; size < dio_default_font_size * 3 / 4; size += 50021) {
        assert_null(dio_font_decode(gfx, dio_default_font, size, "cut.ttf", &err));
        assert_error_has(&err, "damaged");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(measures_follow_the_font_and_its_kerning),
        cmocka_unit_test(cyrillic_has_glyphs_and_bad_bytes_are_replaced),
        cmocka_unit_test(lines_break_between_words_after_hyphens_or_else_inside),
        cmocka_unit_test(any_text_keeps_to_its_wrap_width_and_fits_its_own_measure),
        cmocka_unit_test(the_pivot_alignment_and_angle_place_the_block),
        cmocka_unit_test(a_dense_frame_gets_glyphs_of_its_own_resolution),
        cmocka_unit_test(text_has_colour_depth_and_an_id),
        cmocka_unit_test(an_atlas_that_fills_in_mid_frame_spoils_nothing),
        cmocka_unit_test(moving_and_turning_text_allocates_nothing),
        cmocka_unit_test(nonsense_draws_nothing),
        cmocka_unit_test(a_bad_font_file_is_named_with_the_cause),
    };
    gfx = dio_gfx_create(&(dio_gfx_desc){SIDE, SIDE, .backend = DIO_BACKEND_SOFT}, NULL);
    font = dio_font_default(gfx, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    dio_font_destroy(font);
    dio_gfx_destroy(gfx);
    return failures;
}
