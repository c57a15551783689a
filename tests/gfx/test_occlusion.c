/* The software renderer leaves out hidden pixels and needless depth tests. None of that may show.
 */
#include "gfx/canvas.h"
#include "gfx/jumble.h"

#include <math.h>
#include <string.h>

static dio_color together[JUMBLE_WIDTH * JUMBLE_HEIGHT], apart[JUMBLE_WIDTH * JUMBLE_HEIGHT];

static void draw_in_passes(uint32_t seed, int count, int per_pass, dio_color *pixels)
{
    dio_gfx *gfx = canvas_open(0);
    jumble j = jumble_start(gfx, seed);
    dio_texture target = canvas_texture(JUMBLE_WIDTH, JUMBLE_HEIGHT, NULL);
    for (int done = 0; done < count; done += per_pass) {
        assert_true(dio_gfx_begin_target(gfx, target, done ? NULL : &(dio_color){BLUE}, NULL));
        for (int i = 0; i < per_pass; i++) jumble_draw(&j);
        assert_true(dio_gfx_end_target(gfx, NULL));
    }
    assert_true(dio_texture_read(gfx, target, pixels, NULL));
}

TEST(one_pass_gives_the_bytes_of_a_pass_for_each_draw)
{
    for (uint32_t seed = 0; seed < 24; seed += 2) {
        int count = 10 << seed / 4 * 3 / 2;
        draw_in_passes(seed, count, count, together);
        draw_in_passes(seed, count, 1, apart);
        assert_memory_equal(together, apart, sizeof apart);
    }
}

static dio_texture begin_target(dio_gfx *gfx)
{
    dio_texture target = canvas_texture(JUMBLE_WIDTH, JUMBLE_HEIGHT, NULL);
    assert_true(dio_gfx_begin_target(gfx, target, &(dio_color){BLUE}, NULL));
    return target;
}

static void end_target(dio_gfx *gfx, dio_texture target, dio_color *pixels)
{
    assert_true(dio_gfx_end_target(gfx, NULL));
    assert_true(dio_texture_read(gfx, target, pixels, NULL));
}

/* Bands have no mask. */
static void force_tiles(dio_gfx *gfx)
{
    dio_draw_mask(gfx, DIO_MASK_DEFINE);
    dio_draw_sprite(gfx, &(dio_sprite){.size = {1, 1}});
    dio_draw_mask(gfx, DIO_MASK_OFF);
}

static void draw_upright(uint32_t seed, bool in_tiles, dio_color *pixels)
{
    dio_gfx *gfx = canvas_open(0);
    jumble j = jumble_start(gfx, seed);
    dio_texture target = begin_target(gfx);
    if (in_tiles) force_tiles(gfx);
    for (int cell = 0; seed & 4 && cell < 13 * 6; cell++) { /* ground, as a tile map lays it */
        int row = cell / 13;
        dio_draw_sprite(
            gfx, &(dio_sprite){.texture = j.textures[cell == 40 ? 2 : 1],
                               .source = {(float)(cell % 40), 3, 24, 24},
                               .position = {(float)(cell % 13 * 24 - 5), (float)(row * 24 - 7)}});
    }
    for (uint32_t i = 0; i < 4 + seed; i++) {
        dio_sprite s = jumble_sprite(&j);
        s.angle = 0;
        dio_shape shape = {.kind = (dio_shape_kind)(i % 2),
                           .position = s.position,
                           .size = s.size,
                           .color = s.tint,
                           .corner_radius = (float)(i % 3 * 7),
                           .outline = i % 5 ? 0 : 3,
                           .paint = s.paint};
        if (s.texture.id)
            dio_draw_sprite(gfx, &s);
        else
            dio_draw_shape(gfx, &shape);
    }
    end_target(gfx, target, pixels);
}

TEST(bands_give_the_bytes_of_tiles)
{
    for (uint32_t seed = 0; seed < 160; seed += 2) {
        draw_upright(seed, true, together);
        draw_upright(seed, false, apart);
        assert_memory_equal(together, apart, sizeof apart);
    }
}

static void draw_shapes(uint32_t seed, bool by_spots, dio_color *pixels)
{
    static const float angles[] = {0, 0, 0, 0.0001F, 0.02F, 1.5708F, 3.1416F, 0.7F, -2.3F};
    dio_gfx *gfx = canvas_open(0);
    jumble j = {.gfx = gfx, .random = {seed}};
    dio_texture target = begin_target(gfx);
    if (by_spots) dio_draw_mask(gfx, DIO_MASK_OUTSIDE); /* of a mask that is empty */
    for (int i = 0; i < 6; i++) {
        dio_shape shape = {.kind = (dio_shape_kind)jumble_below(&j, 2), .pivot = {0.5F, 0.5F}};
        shape.position = jumble_point(&j, 0, JUMBLE_WIDTH, JUMBLE_HEIGHT);
        shape.size = jumble_point(&j, -60, 400, 300);
        if (!jumble_below(&j, 4)) shape.size.y /= 100;
        shape.angle = angles[jumble_below(&j, DIO_COUNT(angles))];
        shape.color = jumble_color(&j);
        shape.corner_radius = jumble_below(&j, 2) ? 0.2F : dio_random_range(&j.random, 0, 50);
        shape.outline = jumble_below(&j, 2) ? 0 : dio_random_range(&j.random, 0, 30);
        shape.paint.blend = (dio_blend)(jumble_below(&j, 2) ? 0 : jumble_below(&j, 3));
        dio_draw_shape(gfx, &shape);
    }
    end_target(gfx, target, pixels);
}

TEST(shapes_give_the_same_bytes_by_spans_as_with_each_pixel_shaded)
{
    for (uint32_t seed = 0; seed < 400; seed++) {
        draw_shapes(seed, true, together);
        draw_shapes(seed, false, apart);
        assert_true(memcmp(together, apart, sizeof apart) == 0);
    }
}

/* Layers of a patchy picture at one scale, as a map is drawn under a zoom. */
static void draw_layers(uint32_t seed, bool in_tiles, dio_color *pixels)
{
    static const float scales[] = {1, 1, 1.02F, 1.04F, 1.5F, 2, 3, 7.3F, 40, 0.8F};
    dio_gfx *gfx = canvas_open(0);
    jumble j = jumble_start(gfx, seed);
    dio_texture target = canvas_texture(JUMBLE_WIDTH, JUMBLE_HEIGHT, NULL);
    float scale = scales[seed % (sizeof scales / sizeof *scales)];
    for (int i = 0; i < 24; i++) {
        if (i == 0 || !in_tiles)
            assert_true(dio_gfx_begin_target(gfx, target, i ? NULL : &(dio_color){BLUE}, NULL));
        if (i == 0 && in_tiles) force_tiles(gfx);
        float cut = i % 2 ? (float)jumble_below(&j, 20) : 0, side = JUMBLE_SIDE - cut;
        dio_sprite s = {.texture = j.textures[2],
                        .source = {cut, cut, side, side},
                        .position = jumble_point(&j, 0, JUMBLE_WIDTH, JUMBLE_HEIGHT),
                        .size = {side * scale, side * scale},
                        .pivot = {0.5F, 0.5F},
                        .paint.filter = i % 5 ? DIO_FILTER_LINEAR : DIO_FILTER_NEAREST};
        if (seed >= 40) s.angle = (float)i;
        if (i % 3 == 0) s.position.x = floorf(s.position.x) + 0.5F;
        dio_draw_sprite(gfx, &s);
        if (i == 23 || !in_tiles) assert_true(dio_gfx_end_target(gfx, NULL));
    }
    assert_true(dio_texture_read(gfx, target, pixels, NULL));
}

TEST(shifted_enlarged_and_turned_pictures_lose_only_what_is_empty_or_hidden)
{
    for (uint32_t seed = 0; seed < 70; seed++) {
        draw_layers(seed, true, together);
        draw_layers(seed, false, apart);
        assert_memory_equal(together, apart, sizeof apart);
    }
}

typedef enum route { QUICKEST, BY_SPOTS, THE_LONG_WAY } route;

/* Copies, rectangles and borders, mostly of whole sizes. */
static void draw_stamps(uint32_t seed, route way, dio_color *pixels)
{
    dio_gfx *gfx = canvas_open(0);
    jumble j = jumble_start(gfx, seed);
    dio_texture target = begin_target(gfx);
    if (way != QUICKEST) dio_draw_mask(gfx, DIO_MASK_OUTSIDE);
    /* No stamp is made under a slice, and no short cut is taken for a z that must be clamped. */
    if (way == THE_LONG_WAY) dio_draw_slice(gfx, &(dio_quad_slice){0, JUMBLE_WIDTH, 0, 0});
    for (int i = 0; i < 60; i++) {
        dio_sprite s = {.texture = j.textures[(seed + (uint32_t)i / 9) % 4],
                        .z = way == THE_LONG_WAY ? -1 : 0};
        s.position = jumble_point(&j, -40, JUMBLE_WIDTH, JUMBLE_HEIGHT);
        s.source.x = (float)jumble_below(&j, 9);
        s.source.w = (float)(1 + jumble_below(&j, i % 2 ? 62 : 9));
        s.source.h = (float)(1 + jumble_below(&j, 40));
        s.pivot = (dio_vec2){(float)(i % 3) / 2, (float)(i % 2)};
        s.tint = jumble_color(&j);
        s.flip_x = !jumble_below(&j, 3);
        s.paint = (dio_paint){(dio_blend)(i / 20 ? 0 : seed / 4 % 4), .depth = DIO_DEPTH_IGNORE};
        dio_shape shape = {.position = s.position,
                           .size = {s.source.w * 2, s.source.h},
                           .pivot = s.pivot,
                           .z = s.z,
                           .color = s.tint,
                           .paint = s.paint};
        if (s.flip_x) {
            shape.position = (dio_vec2){floorf(s.position.x), floorf(s.position.y)};
            shape.outline = (float)(1 + i % 3);
            shape.corner_radius = way == THE_LONG_WAY ? 1e-9F : 0;
        }
        if (s.texture.id)
            dio_draw_sprite(gfx, &s);
        else
            dio_draw_shape(gfx, &shape);
    }
    end_target(gfx, target, pixels);
}

TEST(stamps_give_the_bytes_of_quads)
{
    for (uint32_t seed = 0; seed < 96; seed++) {
        draw_stamps(seed, THE_LONG_WAY, together);
        for (route way = QUICKEST; way < THE_LONG_WAY; way++) {
            draw_stamps(seed, way, apart);
            assert_true(memcmp(together, apart, sizeof apart) == 0);
        }
    }
}

TEST(more_translucent_layers_than_a_tile_can_queue_are_all_drawn)
{
    dio_gfx *gfx = canvas_open(DIO_BLACK);
    dio_paint add = {.blend = DIO_BLEND_ADD};
    for (int i = 0; i < 100; i++)
        dio_draw_sprite(gfx,
                        &(dio_sprite){.size = {400, 400}, .tint = DIO_RGB(1, 2, 0), .paint = add});
    for (int i = 0; i < 5000; i++) {
        int row = i / 100;
        dio_draw_sprite(
            gfx,
            &(dio_sprite){.position = {(float)(i % 100), (float)row}, .tint = BLUE, .paint = add});
    }
    canvas_show();
    assert_fills(DIO_RGB(100, 200, 255), (dio_irect){0, 0, 100, 50});
    assert_int_equal(canvas_count(DIO_RGB(100, 200, 0)), CANVAS_SIDE * CANVAS_SIDE - 5000);
}

/* Picking takes no short cuts, so it says which pixels a last sheet at some depth must cover. */
TEST(the_depth_that_is_drawn_is_the_depth_that_is_picked)
{
    const dio_color sheet = DIO_RGBA(1, 2, 3, 255);
    for (uint32_t seed = 1; seed < 24; seed += 2) {
        dio_gfx *gfx = canvas_open(DIO_WHITE);
        jumble j = jumble_start(gfx, seed);
        for (int i = 0; i < 200; i++) {
            if (seed & 4) jumble_state(&j);
            jumble_draw(&j);
        }
        dio_draw_clip(gfx, NULL);
        dio_draw_mask(gfx, DIO_MASK_OFF);
        dio_draw_fog(gfx, NULL);
        dio_draw_slice(gfx, NULL);
        dio_draw_cutout(gfx, NULL);
        dio_draw_effects(gfx, NULL);
        dio_draw_sprite(
            gfx, &(dio_sprite){
                     .size = {400, 400}, .z = 0.4F, .tint = sheet, .paint.depth = DIO_DEPTH_TEST});
        canvas_show();
        for (int i = 0; i < JUMBLE_WIDTH * JUMBLE_HEIGHT; i += 3) {
            int x = i % JUMBLE_WIDTH, y = i / JUMBLE_WIDTH;
            assert_int_equal(canvas_at(x, y) == sheet,
                             dio_gfx_pick(gfx, (float)x, (float)y).z >= 0.4F);
        }
    }
}

/* There are more of them than a tile can hold back, and many share a depth. */
TEST(opaque_things_show_where_they_are_picked)
{
    dio_gfx *gfx = canvas_open(DIO_BLACK);
    jumble j = jumble_start(gfx, 1);
    for (uint32_t id = 1; id <= 9000; id++) {
        uint32_t step = id / 1000 + dio_random_below(&j.random, 3);
        dio_sprite sprite = {.z = 1 - (float)step / 12, .id = id};
        sprite.position = jumble_point(&j, 0, 140, 140);
        sprite.size = jumble_point(&j, 1, 24, 24);
        sprite.angle = (float)jumble_below(&j, 3);
        sprite.tint = DIO_BLACK | id;
        dio_draw_sprite(gfx, &sprite);
    }
    canvas_show();
    for (int y = 0; y < 140; y += 2)
        for (int x = y % 3; x < 140; x += 3)
            assert_int_equal(canvas_at(x, y), DIO_BLACK | dio_gfx_pick(gfx, (float)x, (float)y).id);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_pass_gives_the_bytes_of_a_pass_for_each_draw),
        cmocka_unit_test(bands_give_the_bytes_of_tiles),
        cmocka_unit_test(shifted_enlarged_and_turned_pictures_lose_only_what_is_empty_or_hidden),
        cmocka_unit_test(stamps_give_the_bytes_of_quads),
        cmocka_unit_test(shapes_give_the_same_bytes_by_spans_as_with_each_pixel_shaded),
        cmocka_unit_test(more_translucent_layers_than_a_tile_can_queue_are_all_drawn),
        cmocka_unit_test(the_depth_that_is_drawn_is_the_depth_that_is_picked),
        cmocka_unit_test(opaque_things_show_where_they_are_picked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
