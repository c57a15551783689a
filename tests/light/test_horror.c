/* Effects, dread and the post pass. */
#include "light/room.h"

static const dio_vec2 middle = {12, 12};

static void show_effects(float seconds)
{
    room_update(seconds);
    room_begin();
    dio_light_draw_effects(light, gfx);
    room_end();
}

TEST(no_event_is_lost_in_a_long_frame)
{
    room_open();
    SET_LOOK(kick, 0);
    for (int i = 0; i < 3000; i++) dio_light_spark(light, DIO_SPARK_SWING, middle, 0, middle);
    for (int i = 0; i < 5; i++)
        dio_light_muzzle(light, (dio_vec2){8.5F + (float)i * 2, 7.5F}, 0, (dio_vec2){0, 1});
    show_effects(5);
    for (int i = 0; i < 5; i++) {
        assert_true(channel(room_pixel_at((dio_vec2){8.5F + (float)i * 2, 7.5F}, 0), 0) > 200);
        assert_true(cell(8 + i * 2, 7).level > 0.3F);
    }
    show_effects(0.06F);
    assert_true(room_brightness() > 0);
    show_effects(0.02F); /* past muzzle_seconds */
    assert_int_equal(room_brightness(), 0);
}

TEST(each_spark_has_its_own_look_and_only_a_friendly_hit_is_magenta)
{
    long brightness[7];
    for (dio_spark kind = DIO_SPARK_WALL; kind <= DIO_SPARK_BLADE_ABORT; kind++) {
        room_open();
        dio_light_spark(light, kind, middle, 0, (dio_vec2){1, 0});
        room_update(0.02F);
        dio_vec2 kick = dio_light_dread(light).kick;
        assert_int_equal(hypotf(kick.x, kick.y) > 2.5F, kind == DIO_SPARK_BLADE_HIT);
        show_effects(0.03F);
        int magenta = 0, coloured = 0;
        for (int i = 0; i < ROOM_WIDTH * ROOM_HEIGHT; i++) {
            dio_color pixel = room_pixel(i % ROOM_WIDTH, i / ROOM_WIDTH);
            magenta += channel(pixel, 2) > channel(pixel, 1) + 8;
            coloured += channel(pixel, 0) != channel(pixel, 2);
        }
        assert_int_equal(magenta > 0, kind == DIO_SPARK_FRIENDLY);
        if (kind == DIO_SPARK_BLADE_ABORT) assert_int_equal(coloured, 0);
        assert_true(cell(12, 12).level > 0);
        brightness[kind] = room_brightness();
        assert_int_equal(brightness[kind] == 0, kind == DIO_SPARK_SWING);
        for (dio_spark other = 0; other < kind; other++)
            assert_true(brightness[other] != brightness[kind]);
    }
}

/* The first lit column of a tracer that flies to the right from column 240. */
static int tracer_tail(float flown)
{
    room_begin();
    dio_light_draw_tracer(light, gfx, middle, (dio_vec2){12 + flown, 12 - flown}, 0, 0);
    room_end();
    int x = 0;
    while (room_pixel(x, 134) == DIO_BLACK && room_pixel(x, 135) == DIO_BLACK) x++;
    return x;
}

TEST(a_tracer_is_graded_and_never_passes_the_muzzle)
{
    room_open();
    SET_LOOK(tracer_length, 2 * sqrtf(2));
    room_update(0);
    assert_int_in_range(tracer_tail(0.05F), 240, 241);
    assert_int_in_range(tracer_tail(1), 240, 241);
    assert_int_in_range(tracer_tail(5), 240 + 3 * 32, 241 + 3 * 32);
    assert_true(channel(room_pixel(398, 134), 1) > 3 * channel(room_pixel(345, 134), 1));
    assert_true(room_pixel(380, 136) != DIO_BLACK && room_pixel(380, 140) == DIO_BLACK);
}

static long show_blade(dio_blade_phase phase, float progress)
{
    room_begin();
    dio_light_draw_blade(light, gfx, &(dio_blade){middle, {1, 0}, 0, 5, 120, phase, progress});
    room_end();
    return room_brightness();
}

/* The brightest pixel near a place, given from the blade on the map. */
static dio_color blade_at(float degrees, float radius)
{
    dio_vec2 way = dio_direction(degrees * (float)DIO_PI / 180);
    dio_color best = 0;
    for (int up = -1; up <= 1; up++) {
        dio_color pixel =
            room_pixel_at((dio_vec2){12 + way.x * radius, 12 + way.y * radius}, (float)up);
        if (channel(pixel, 1) >= channel(best, 1)) best = pixel;
    }
    return best;
}

TEST(a_blade_winds_up_strikes_and_recovers)
{
    room_open();
    room_update(0);
    long early = show_blade(DIO_BLADE_WIND_UP, 0);
    assert_true(early > 0 && show_blade(DIO_BLADE_WIND_UP, 1) > 2 * early);
    dio_color steel = blade_at(-95, 5 * 0.85F); /* past the sector's edge */
    assert_true(channel(steel, 2) > channel(steel, 0) + 40);

    long struck = show_blade(DIO_BLADE_STRIKE, 1);
    int heat = 256;
    for (int ring = 0; ring < 4; ring++) {
        float radius = 5 * (1 - 0.11F * (float)ring);
        assert_int_in_range(channel(blade_at(50, radius), 1), 1, heat - 1);
        heat = channel(blade_at(50, radius), 1);
        assert_int_equal(blade_at(50, radius - 0.275F), DIO_BLACK);
    }
    assert_int_not_equal(blade_at(-10, 5), DIO_BLACK);
    assert_int_equal(blade_at(-50, 5), DIO_BLACK); /* the tail is only part of the sweep */
    assert_int_equal(show_blade(DIO_BLADE_RECOVERY, 0), struck);
    assert_int_in_range(show_blade(DIO_BLADE_RECOVERY, 0.5F), 1, struck / 4);
}

TEST(eyes_glow_in_the_dark_and_blink)
{
    room_open();
    int open = 0;
    for (int i = 0; i < 200; i++) {
        room_update(0.125F);
        room_begin();
        dio_light_draw_eyes(light, gfx, &(dio_eyes){middle, .height = 20, .gap = 8});
        room_end();
        open += channel(room_pixel(236, 115), 0) > 200 && channel(room_pixel(240, 115), 0) < 120;
    }
    assert_int_in_range(open, 180, 199);
}

static float dread_under(const dio_vec2 *threats, size_t count, float helpless)
{
    room_open();
    scene.threats = threats;
    scene.threat_count = count;
    scene.helpless = helpless;
    room_watch((dio_viewer){middle, .facing = {1, 0}});
    room_update(100);
    return dio_light_dread(light).level;
}

TEST(dread_sums_nearness_the_unseen_the_crowd_and_helplessness)
{
    const dio_vec2 ahead[] = {{16, 12}, {16, 12}, {16, 12}}, far = {19, 12}, behind = {8, 12};
    assert_float_equal(dread_under(NULL, 0, 1), 0, 0);
    float one = dread_under(ahead, 1, 0), unseen = dread_under(&behind, 1, 0);
    float crowd = dread_under(ahead, 3, 0), helpless = dread_under(ahead, 1, 1);
    assert_true(dread_under(&far, 1, 0) < one && crowd > one && helpless > one);
    assert_true(unseen > 2 * one && unseen > crowd && unseen > helpless);
}

TEST(dread_rises_fast_falls_slowly_and_drives_the_heart_and_the_kick)
{
    float full = dread_under(&(dio_vec2){8, 12}, 1, 1);
    assert_true(dio_light_dread(light).heart_rate > 110);
    uint32_t beats = dio_light_dread(light).beats;
    for (int i = 0; i < 600; i++) room_update(0.1F);
    assert_float_equal(dio_light_dread(light).beats - beats, dio_light_dread(light).heart_rate, 1);

    dio_light_kick(light, 20);
    room_update(0.02F);
    dio_vec2 kick = dio_light_dread(light).kick, origin = dio_light_projection(light).origin;
    assert_float_equal(hypotf(kick.x, kick.y), 20 * (1 + full), 1);
    assert_float_equal(origin.x, scene.projection.origin.x + kick.x, 0);
    assert_float_equal(origin.y, scene.projection.origin.y + kick.y, 0);

    scene.threat_count = 0;
    room_update(1);
    assert_float_equal(dio_light_dread(light).level, full * expf(-0.35F), 0.01);
    assert_float_equal(dio_light_projection(light).origin.x, scene.projection.origin.x, 0);
    room_update(1000);
    scene.threat_count = 1;
    room_update(0.25F);
    assert_float_equal(dio_light_dread(light).level, full * (1 - expf(-0.75F)), 0.01);
}

static long post_over(int grey)
{
    room_begin();
    dio_draw_rect(gfx, (dio_rect){0, 0, ROOM_WIDTH, ROOM_HEIGHT}, DIO_RGB(grey, grey, grey));
    dio_light_draw_post(light, gfx);
    room_end();
    return room_brightness() - 3L * grey * ROOM_WIDTH * ROOM_HEIGHT;
}

TEST(the_vignette_deepens_with_dread_and_throbs)
{
    dread_under(NULL, 0, 0);
    SET_LOOK(grain, 0);
    long calm = post_over(200);
    assert_int_equal(room_pixel(240, 135), DIO_RGB(200, 200, 200));
    assert_int_in_range(channel(room_pixel(0, 0), 1), 80, 120);
    assert_int_equal(room_pixel(0, 0), room_pixel(479, 269));

    dread_under(&(dio_vec2){8, 12}, 1, 1);
    SET_LOOK(grain, 0);
    while (dio_light_dread(light).pulse < 0.8F) room_update(0.005F);
    post_over(200);
    dio_color pressed = room_pixel(20, 135);
    SET_LOOK(heartbeat, 0);
    assert_true(post_over(200) < 2 * calm);
    assert_true(channel(pressed, 1) < channel(room_pixel(20, 135), 1) &&
                channel(pressed, 0) > channel(pressed, 1));
}

TEST(grain_is_strongest_in_shadow_clamped_and_new_in_each_frame)
{
    dread_under(NULL, 0, 0);
    SET_LOOK(vignette, 0);
    long in_shadow = post_over(0);
    assert_true(in_shadow > 0 && post_over(200) < in_shadow / 3 && post_over(255) == 0);
    assert_int_equal(post_over(0), in_shadow);
    room_update(0.02F);
    assert_int_not_equal(post_over(0), in_shadow);

    SET_LOOK(grain, 1000);
    post_over(0);
    int brightest = 0;
    for (int i = 0; i < ROOM_WIDTH * ROOM_HEIGHT; i++) {
        int value = channel(room_pixel(i % ROOM_WIDTH, i / ROOM_WIDTH), 0);
        brightest = value > brightest ? value : brightest;
    }
    assert_int_equal(brightest, 127);
}

TEST(sight_discs_outline_what_a_viewer_covers)
{
    room_open();
    SET_LOOK(grain, 0);
    room_watch((dio_viewer){middle, {1, 0}, .radius = 5});
    assert_int_equal(post_over(0), 0);
    SET_LOOK(sight_discs, true);
    post_over(0);
    assert_true(channel(blade_at(30, 5), 1) > channel(blade_at(200, 5), 1));
    assert_true(blade_at(200, 5) != DIO_BLACK && blade_at(200, 4) == DIO_BLACK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_event_is_lost_in_a_long_frame),
        cmocka_unit_test(each_spark_has_its_own_look_and_only_a_friendly_hit_is_magenta),
        cmocka_unit_test(a_tracer_is_graded_and_never_passes_the_muzzle),
        cmocka_unit_test(a_blade_winds_up_strikes_and_recovers),
        cmocka_unit_test(eyes_glow_in_the_dark_and_blink),
        cmocka_unit_test(dread_sums_nearness_the_unseen_the_crowd_and_helplessness),
        cmocka_unit_test(dread_rises_fast_falls_slowly_and_drives_the_heart_and_the_kick),
        cmocka_unit_test(the_vignette_deepens_with_dread_and_throbs),
        cmocka_unit_test(grain_is_strongest_in_shadow_clamped_and_new_in_each_frame),
        cmocka_unit_test(sight_discs_outline_what_a_viewer_covers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
