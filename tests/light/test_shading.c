/* The ramp, the dither and the patches, in pixels. */
#include "light/room.h"

static const int bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};

/* What a colour becomes at an even level of light. */
static void fill_at_level(float level, dio_color color)
{
    SET_LOOK(fog, false);
    SET_LOOK(memory_level, level);
    room_begin();
    dio_light_apply(light, gfx, &(dio_footing){.area = {5, 5, 0, 0}});
    dio_draw_rect(gfx, (dio_rect){0, 0, 8, 8}, color);
    room_end();
}

static dio_color at_step(int step, dio_color color)
{
    fill_at_level((float)step / 31, color);
    return room_pixel(0, 0);
}

TEST(the_ramp_runs_from_black_through_cold_and_neutral_to_warm)
{
    const dio_color grey = DIO_RGB(120, 120, 120);
    room_open();
    assert_int_equal(at_step(0, DIO_WHITE), DIO_BLACK);
    for (int step = 1; step < 32; step++) {
        dio_color before = at_step(step - 1, grey), now = at_step(step, grey);
        for (int c = 0; c < 3; c++) assert_true(channel(now, c) > channel(before, c));
        int warmth = channel(now, 0) - channel(now, 2);
        assert_true(step < 22 ? warmth < 0 : step > 22 ? warmth > 0 : warmth == 0);
    }
    assert_int_equal(at_step(31, DIO_RGB(250, 250, 250)), DIO_WHITE);
    /* Just under the step, so that it is computed rather than skipped. */
    for (int sight = 1; sight < 32; sight += 3) {
        SET_LOOK(sight_brightness, (float)sight / 31);
        for (int value = 255; value > 0; value -= 51) {
            fill_at_level(((float)sight - 0.2F) / 31, DIO_RGB(value, 255 - value, value / 2));
            assert_int_equal(room_pixel(0, 3), DIO_RGB(value, 255 - value, value / 2));
        }
    }
}

TEST(levels_between_steps_are_dithered_by_bayers_matrix)
{
    room_open();
    dio_color low = at_step(12, DIO_WHITE), high = at_step(13, DIO_WHITE);
    for (int sixteenths = 0; sixteenths <= 16; sixteenths++) {
        fill_at_level((12 + (float)sixteenths / 16) / 31, DIO_WHITE);
        for (int i = 0; i < 64; i++)
            assert_int_equal(room_pixel(i % 8, i / 8),
                             bayer[i / 8 % 4][i % 4] + sixteenths >= 16 ? high : low);
    }
}

TEST(overexposure_keeps_alpha)
{
    room_open();
    fill_at_level(1, DIO_RGBA(255, 255, 255, 100));
    assert_int_equal(room_pixel(0, 0), DIO_RGB(100, 100, 100));
}

static void light_unevenly(void)
{
    dio_light_set_seen(light, NULL, true);
    dio_light_flash(light, &(dio_lamp){{13.2F, 11.4F}, .radius = 2.5F, .strength = 0.6F}, 1);
    room_watch((dio_viewer){{9.5F, 12.5F}, {1, 0.3F}, 7, 50, 2});
}

static double corner(int x, int y)
{
    return (cell(x - 1, y - 1).level + cell(x, y - 1).level + cell(x - 1, y).level +
            cell(x, y).level) /
           4;
}

/* The level at a point of a cell's picture, W by H, as a polynomial. */
static double patch_level(int cell_x, int cell_y, double x, double y, double w, double h)
{
    double c00 = corner(cell_x, cell_y), c10 = corner(cell_x + 1, cell_y),
           c01 = corner(cell_x, cell_y + 1);
    double bu = c10 - c00, bv = c01 - c00, k = c00 - c10 - c01 + corner(cell_x + 1, cell_y + 1);
    return c00 - (bu - bv) / 2 - k / 4 + (bu - bv + k) / w * x + (bu + bv) / h * y -
           k / (w * w) * x * x + k / (h * h) * y * y;
}

TEST(inside_a_tile_light_is_the_bilinear_patch_of_its_corners)
{
    room_open();
    int step_of[256] = {0};
    for (int step = 0; step < 32; step++)
        step_of[channel(at_step(step, DIO_RGB(120, 120, 120)), 0)] = step;
    const dio_vec2 tiles[] = {{32, 16}, {100, 50}, {48, 36}};
    for (int i = 0; i < 3; i++) {
        room_open();
        scene.projection.tile = tiles[i];
        dio_projection_aim(&scene.projection, (dio_vec2){12, 12}, (dio_vec2){240, 135});
        light_unevenly();
        dio_sprite block = room_block(0, 120);
        room_begin();
        room_draw_floor(&block);
        room_end();
        for (int y = 80; y < 190; y++) {
            for (int x = 130; x < 350; x++) {
                dio_vec2 point = {(float)x + 0.5F, (float)y + 0.5F},
                         place = dio_unproject(&scene.projection, point);
                dio_vec2 top =
                    dio_project(&scene.projection, (dio_vec2){floorf(place.x), floorf(place.y)}, 0);
                double steps =
                    31 * patch_level((int)place.x, (int)place.y, point.x - top.x + tiles[i].x / 2,
                                     point.y - top.y, tiles[i].x, tiles[i].y) +
                    (bayer[y % 4][x % 4] + 0.5) / 16;
                /* Corners are kept to a 32nd of a step. */
                assert_int_in_range(step_of[channel(room_pixel(x, y), 0)], (int)(steps - 0.06),
                                    (int)(steps + 0.06));
            }
        }
    }
}

/* Pixels four apart share a threshold of the dither, so a seam shows as a jump between them. */
static int steepest_jump(void)
{
    int steepest = 0;
    for (int y = 40; y < ROOM_HEIGHT - 44; y++) {
        for (int x = 40; x < ROOM_WIDTH - 44; x++) {
            int here = channel(room_pixel(x, y), 2),
                across = abs(here - channel(room_pixel(x + 4, y), 2));
            int down = abs(here - channel(room_pixel(x, y + 4), 2));
            steepest = across > steepest ? across : steepest;
            steepest = down > steepest ? down : steepest;
        }
    }
    return steepest;
}

TEST(tiles_have_no_seam_and_the_unexplored_is_pure_black)
{
    for (int i = 0; i < 4; i++) {
        bool as_ground = i % 2;
        room_open();
        scene.projection =
            (dio_projection){i < 2 ? DIO_ISOMETRIC : DIO_TOP_DOWN, .tile = {i < 2 ? 128 : 64, 64}};
        dio_projection_aim(&scene.projection, (dio_vec2){12, 12}, (dio_vec2){240, 135});
        room_watch((dio_viewer){{11.5F, 11.5F}, {1, 0}, 9, 10, 1.2F});
        dio_sprite block = room_block(0, 200);
        room_begin();
        if (as_ground) {
            dio_light_apply_ground(light, gfx);
            dio_draw_rect(gfx, (dio_rect){0, 0, ROOM_WIDTH, ROOM_HEIGHT}, DIO_RGB(200, 200, 200));
        } else {
            room_draw_floor(&block);
        }
        const dio_color *pixels = room_end();
        assert_int_in_range(steepest_jump(), 1, 37); /* a cell in full sight has 200 */
        int unexplored = 0;
        for (int at = 0; at < ROOM_WIDTH * ROOM_HEIGHT; at++) {
            int x = at % ROOM_WIDTH, y = at / ROOM_WIDTH;
            dio_vec2 place =
                dio_unproject(&scene.projection, (dio_vec2){(float)x + 0.5F, (float)y + 0.5F});
            if (cell((int)place.x, (int)place.y).seen) continue;
            assert_int_equal(pixels[at], DIO_BLACK);
            unexplored++;
        }
        assert_true(unexplored > 10000 && room_brightness() > 1000000);
    }
}

TEST(a_walls_top_is_lit_from_its_own_tile)
{
    /* The top is drawn over the floor to the north-west, which is lit in turn and not. */
    for (int lit_side = 0; lit_side < 2; lit_side++) {
        room_open();
        for (int y = 0; y < ROOM_SIDE; y++)
            for (int x = 10; x < 16; x++) room_wall(x, y);
        room_watch((dio_viewer){.position = {lit_side ? 16.5F : 9.5F, 12.5F}});
        dio_sprite floor = room_block(0, 90), wall = room_block(48, 200);
        room_begin();
        room_draw_floor(&floor);
        dio_light_add_piece(light, gfx,
                            &(dio_piece){{{lit_side ? 15 : 10, 12, 1, 1}, 48, 0}, .sprite = wall});
        dio_light_draw_pieces(light, gfx);
        room_end();
        dio_vec2 edge = {lit_side ? 15.9F : 10.1F, 12.5F};
        assert_int_in_range(channel(room_pixel_at(edge, 48), 2), 185, 200);
        if (lit_side)
            assert_int_in_range(channel(room_pixel_at(edge, 10), 2), 185, 200); /* its side */
    }
}

TEST(coloured_light_does_not_seep_through_a_thin_wall)
{
    room_open();
    SET_LOOK(fog, false);
    for (int y = 0; y < ROOM_SIDE; y++) room_wall(12, y);
    scene.lamps = &(dio_lamp){{11.5F, 12.5F}, .radius = 6, .color = DIO_RGB(255, 0, 0)};
    scene.lamp_count = 1;
    room_update(0.02F);
    dio_sprite block = room_block(0, 200);
    room_begin();
    room_draw_floor(&block);
    room_end();
    dio_color near = room_pixel_at((dio_vec2){11.5F, 12.5F}, 0),
              far = room_pixel_at((dio_vec2){18, 18}, 0);
    assert_true(channel(near, 0) > 180 && channel(near, 1) == channel(far, 1));
    assert_int_equal(room_pixel_at((dio_vec2){13.1F, 12.5F}, 0), far);
}

TEST(a_beam_one_cell_wide_shows_and_so_does_the_floor_round_a_pillar)
{
    room_open();
    for (int i = 0; i < ROOM_SIDE * 3; i++)
        if (i / 3 != 12) room_wall(10 + i % 3, i / 3);
    room_watch((dio_viewer){{8.5F, 12.5F}, .radius = 20});
    assert_false(dio_light_shows(light, (dio_vec2){14.5F, 13.5F}));
    dio_sprite block = room_block(0, 200);
    room_begin();
    room_draw_floor(&block);
    room_end();
    assert_true(channel(room_pixel_at((dio_vec2){14.5F, 12.5F}, 0), 2) > 120);

    room_open();
    room_wall(12, 12);
    dio_light_set_seen(light, NULL, true);
    room_watch((dio_viewer){.position = {10.5F, 12.5F}});
    room_begin();
    dio_light_apply_ground(light, gfx);
    dio_draw_rect(gfx, (dio_rect){0, 0, ROOM_WIDTH, ROOM_HEIGHT}, DIO_RGB(200, 200, 200));
    room_end();
    assert_true(abs(channel(room_pixel_at((dio_vec2){12.9F, 12.5F}, 0), 2) -
                    channel(room_pixel_at((dio_vec2){13.1F, 12.5F}, 0), 2)) < 25);
}

static int actor_brightness(dio_vec2 place, float least_level)
{
    room_begin();
    dio_light_add_piece(light, gfx,
                        &(dio_piece){{{place.x, place.y, 0, 0}, 0, least_level},
                                     .sprite = {.size = {8, 8}, .pivot = {0.5F, 0.5F}}});
    dio_light_draw_pieces(light, gfx);
    room_end();
    return channel(room_pixel_at(place, 0), 2);
}

TEST(light_follows_sight_at_the_fade_rate)
{
    room_open();
    SET_LOOK(fade_rate, 5);
    room_update(0);
    viewer = (dio_viewer){.position = {12, 12}};
    scene.viewers = &viewer;
    scene.viewer_count = 1;
    for (int i = 0; i < 10; i++) room_update(0.02F);
    assert_int_in_range(actor_brightness(viewer.position, 0), 255 * 0.58,
                        255 * 0.68); /* 1 - 1 / e */
    room_update(10);
    assert_int_equal(actor_brightness(viewer.position, 0), 255);
}

TEST(what_is_in_the_dark_is_drawn_only_if_it_is_engaged_or_the_layer_is_off)
{
    room_open();
    room_update(0);
    assert_int_equal(actor_brightness((dio_vec2){12, 12}, 0), 0);
    assert_int_equal(dio_gfx_get_info(gfx).quads, 0);
    assert_int_in_range(actor_brightness((dio_vec2){12, 12}, 11.0F / 31), 126, 129);

    SET_LOOK(enabled, false);
    dio_light_kick(light, 20);
    room_update(0.02F);
    assert_true(dio_light_shows(light, (dio_vec2){12, 12}));
    assert_float_equal(dio_light_projection(light).origin.x, scene.projection.origin.x, 0);
    dio_sprite block = room_block(0, 77);
    room_begin();
    room_draw_floor(&block);
    dio_light_draw_post(light, gfx);
    room_end();
    for (int x = 0; x < ROOM_WIDTH; x++) assert_int_equal(room_pixel(x, 135), DIO_RGB(77, 77, 77));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ramp_runs_from_black_through_cold_and_neutral_to_warm),
        cmocka_unit_test(levels_between_steps_are_dithered_by_bayers_matrix),
        cmocka_unit_test(overexposure_keeps_alpha),
        cmocka_unit_test(inside_a_tile_light_is_the_bilinear_patch_of_its_corners),
        cmocka_unit_test(tiles_have_no_seam_and_the_unexplored_is_pure_black),
        cmocka_unit_test(a_walls_top_is_lit_from_its_own_tile),
        cmocka_unit_test(coloured_light_does_not_seep_through_a_thin_wall),
        cmocka_unit_test(a_beam_one_cell_wide_shows_and_so_does_the_floor_round_a_pillar),
        cmocka_unit_test(light_follows_sight_at_the_fade_rate),
        cmocka_unit_test(what_is_in_the_dark_is_drawn_only_if_it_is_engaged_or_the_layer_is_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
