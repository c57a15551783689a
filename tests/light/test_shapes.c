/* Walls as shapes: shadows, sight and what is explored, at the resolution of pixels. */
#include "light/room.h"

enum { MAX_SHAPES = 24, CELL = 20 };

static struct {
    dio_vec2 points[4];
    size_t count;
} shapes[MAX_SHAPES];
static int shape_count;
static dio_lamp lamp;

static void list_shapes(void *data, dio_light *to, dio_rect area)
{
    (void)data;
    (void)area;
    for (int i = 0; i < shape_count; i++)
        dio_light_add_shape(to, shapes[i].points, shapes[i].count);
}

static void add_bar(dio_vec2 from, dio_vec2 to, float thickness)
{
    dio_vec2 way = dio_vec2_toward(from, to), side = {-way.y * thickness, way.x * thickness};
    memcpy(shapes[shape_count].points,
           (dio_vec2[]){from, to, dio_vec2_add(to, side), dio_vec2_add(from, side)},
           sizeof shapes->points);
    shapes[shape_count++].count = thickness != 0 ? 4 : 2;
    assert_true(dio_light_set_shapes(light, list_shapes, NULL, NULL));
}

static void open_room(dio_projection_kind kind)
{
    room_open();
    shape_count = 0;
    assert_true(dio_light_set_shapes(light, list_shapes, NULL, NULL));
    scene.projection =
        (dio_projection){kind, .tile = {kind == DIO_ISOMETRIC ? 2 * CELL : CELL, CELL}};
    dio_projection_aim(&scene.projection, (dio_vec2){12, 12}, (dio_vec2){240, 135});
}

static void light_only_by(dio_vec2 place)
{
    SET_LOOK(fog, false);
    SET_LOOK(memory_level, 0);
    lamp = (dio_lamp){.position = place, .radius = 60, .strength = 0.7F};
    scene.lamps = &lamp;
    scene.lamp_count = 1;
}

static void draw_ground(void)
{
    room_update(0);
    room_begin();
    dio_light_apply_ground(light, gfx);
    dio_draw_rect(gfx, (dio_rect){0, 0, ROOM_WIDTH, ROOM_HEIGHT}, DIO_WHITE);
    room_end();
}

static int green_at(float x, float y)
{
    return channel(room_pixel_at((dio_vec2){x, y}, 0), 1);
}

static bool crosses(dio_vec2 from, dio_vec2 to, dio_vec2 a, dio_vec2 b)
{
    dio_vec2 way = dio_vec2_sub(to, from), along = dio_vec2_sub(b, a);
    return dio_vec2_cross(way, dio_vec2_sub(a, from)) * dio_vec2_cross(way, dio_vec2_sub(b, from)) <
               0 &&
           dio_vec2_cross(along, dio_vec2_sub(from, a)) *
                   dio_vec2_cross(along, dio_vec2_sub(to, a)) <
               0;
}

/* The most edges of one shape that a line crosses, counting a line twice; 1 if it ends inside a
 * shape. */
static int crossings(dio_vec2 from, dio_vec2 to)
{
    int most = 0;
    for (int i = 0; i < shape_count; i++) {
        int count = 0;
        for (size_t k = 0; k < shapes[i].count; k++)
            count +=
                crosses(from, to, shapes[i].points[k], shapes[i].points[(k + 1) % shapes[i].count]);
        if (count % 2) return 1;
        most = count > most ? count : most;
    }
    return most;
}

/* 0 or 2 if that is so all round a place, and otherwise 1. */
static int crossings_round(dio_vec2 from, dio_vec2 to, float radius)
{
    int own = crossings(from, to);
    dio_vec2 way = dio_vec2_toward(from, to);
    for (int i = 0; i < shape_count && own == 0;
         i++) { /* a shadow may be thinner than the samples */
        dio_vec2 corner = dio_vec2_sub(shapes[i].points[0], from);
        float ahead = dio_vec2_dot(way, corner);
        if (ahead > 0 && ahead < dio_vec2_distance(from, to) + 2.5F &&
            fabsf(dio_vec2_cross(way, corner)) < radius)
            return 1;
    }
    for (int i = 0; i < 24; i++)
        if (crossings(from, dio_vec2_along(to, dio_direction((float)i * 0.785F),
                                           radius * (float)(i % 3 + 1) / 3)) != own)
            return 1;
    return own;
}

static void scatter(dio_random *random)
{
    while (shape_count < 16) {
        dio_vec2 from, way = dio_direction(dio_random_range(random, 0, 7));
        from.x = dio_random_range(random, 4, 20);
        from.y = dio_random_range(random, 4, 20);
        if (dio_vec2_distance(from, (dio_vec2){12, 12}) > 3.5F)
            add_bar(from, dio_vec2_along(from, way, dio_random_range(random, 1, 2.5F)),
                    (float)(shape_count % 3 - 1) * 0.3F);
    }
}

TEST(shadows_and_sight_are_those_of_the_geometry)
{
    int lit = 0, shaded = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        dio_random random = {seed};
        open_room(seed % 2 ? DIO_ISOMETRIC : DIO_TOP_DOWN);
        scatter(&random);
        light_only_by((dio_vec2){12.2F, 11.7F});
        SET_LOOK(softness, 0);
        draw_ground();
        for (int i = 0; i < 1500; i++) {
            int x = (int)dio_random_below(&random, ROOM_WIDTH),
                y = (int)dio_random_below(&random, ROOM_HEIGHT);
            dio_vec2 place =
                dio_unproject(&scene.projection, (dio_vec2){(float)x + 0.5F, (float)y + 0.5F});
            int crossed = crossings_round(lamp.position, place,
                                          seed % 2 ? 0.42F : 0.3F); /* 6 pixels up or down */
            if (crossed == 1 ||
                !(place.x > 0 && place.y > 0 && place.x < ROOM_SIDE && place.y < ROOM_SIDE))
                continue;
            assert_int_equal(dio_light_line_of_sight(light, lamp.position, place), !crossed);
            assert_int_equal(dio_light_line_of_sight(light, place, lamp.position), !crossed);
            assert_int_in_range(channel(room_pixel(x, y), 1), crossed ? 0 : 150, crossed ? 0 : 255);
            ++*(crossed ? &shaded : &lit);
        }
    }
    assert_true(lit > 3000 && shaded > 2000);
}

TEST(a_wall_of_many_pieces_leaks_nothing_at_its_joints_or_corners)
{
    open_room(DIO_TOP_DOWN);
    for (int i = 0; i < 5; i++) {
        float at = 10 + 0.8F * (float)i, next = at + (i % 2 ? 0.8F : 0.797F);
        add_bar((dio_vec2){at, 10}, (dio_vec2){next, 10}, 0.05F);
        add_bar((dio_vec2){at, 14}, (dio_vec2){next, 14}, -0.1F);
        add_bar((dio_vec2){10, at}, (dio_vec2){10, at + 0.8F}, 0);
        add_bar((dio_vec2){14, at}, (dio_vec2){14, next}, 0.2F);
    }
    light_only_by((dio_vec2){11, 12.6F});
    draw_ground();
    for (int y = 0; y < ROOM_HEIGHT; y++)
        for (int x = 0; x < ROOM_WIDTH; x++)
            if (abs(x - 240) > 43 || abs(y - 135) > 43)
                assert_int_equal(room_pixel(x, y), DIO_BLACK);
    assert_true(green_at(13.5F, 10.4F) > 200);
}

static int penumbra_at(float x)
{
    int count = 0;
    for (int i = -40; i < 40; i++)
        count += green_at(x, 12 + (float)i / CELL) > 20 && green_at(x, 12 + (float)i / CELL) < 170;
    return count;
}

static void list_round_shape(void *data, dio_light *to, dio_rect area)
{
    (void)area;
    dio_vec2 points[96];
    const int count = *(const int *)data;
    for (int i = 0; i < count; i++)
        points[i] = dio_vec2_along((dio_vec2){12, 12},
                                   dio_direction((float)(i * 2 * DIO_PI / count)), 1.5F);
    dio_light_add_shape(to, points, (size_t)count);
}

TEST(a_round_shape_of_short_edges_keeps_its_whole_shadow_and_its_lit_top)
{
    for (int count = 12; count <= 96; count *= 2) {
        open_room(DIO_TOP_DOWN);
        assert_true(dio_light_set_shapes(light, list_round_shape, &count, NULL));
        SET_LOOK(softness, 0);
        dio_vec2 way = dio_direction((float)count), side = {-way.y, way.x};
        light_only_by(dio_vec2_along((dio_vec2){12, 12}, way, -6));
        draw_ground();
        /* Three cells behind its centre, the shadow reaches 2.32 to each side. */
        for (int tenths = -28; tenths <= 28; tenths++) {
            dio_vec2 at = dio_vec2_along(dio_vec2_along((dio_vec2){12, 12}, way, 3), side,
                                         (float)tenths / 10);
            if (abs(tenths) <= 20) assert_int_equal(green_at(at.x, at.y), 0);
            if (abs(tenths) >= 26) assert_true(green_at(at.x, at.y) > 100);
        }
        dio_vec2 top = dio_vec2_along((dio_vec2){12, 12}, way, 1.1F);
        assert_true(green_at(top.x, top.y) > 100);
    }
}

TEST(a_shadow_is_sharp_at_the_wall_and_soft_far_from_it)
{
    open_room(DIO_TOP_DOWN);
    add_bar((dio_vec2){8, 12}, (dio_vec2){8, 20}, 0);
    light_only_by((dio_vec2){6, 12});
    draw_ground();
    assert_int_in_range(penumbra_at(8.4F), 0, 4);
    assert_int_in_range(penumbra_at(20), 9, 24);
}

TEST(a_dazzling_lamp_keeps_its_faint_channels)
{
    open_room(DIO_TOP_DOWN);
    int greens[2];
    for (int i = 0; i < 2; i++) {
        light_only_by((dio_vec2){12, 12});
        lamp.radius = 9;
        lamp.color = i ? DIO_RGB(255, 2, 0) : DIO_WHITE;
        lamp.strength = i ? 64 : 64 * 2 / 255.0F;
        draw_ground();
        greens[i] = green_at(15, 12);
    }
    assert_int_in_range(greens[0], 60, 240);
    assert_int_in_range(greens[1], greens[0] - 2, greens[0] + 2);
}

TEST(fog_that_is_switched_on_hides_what_was_never_seen)
{
    open_room(DIO_TOP_DOWN);
    light_only_by((dio_vec2){12, 12});
    draw_ground();
    assert_true(green_at(14, 12) > 100);
    SET_LOOK(fog, true);
    SET_LOOK(fade_rate, 0);
    draw_ground();
    assert_int_equal(green_at(14, 12), 0);
}

TEST(a_lamp_inside_a_wall_shines_from_its_nearer_side)
{
    open_room(DIO_TOP_DOWN);
    add_bar((dio_vec2){2, 12}, (dio_vec2){22, 12}, 0.4F);
    light_only_by((dio_vec2){12, 12.3F});
    draw_ground();
    assert_true(green_at(12, 14) > 200 && green_at(12, 10) == 0);
}

TEST(only_the_near_side_of_a_thin_wall_is_explored_and_that_can_be_saved)
{
    open_room(DIO_TOP_DOWN);
    add_bar((dio_vec2){12.4F, 0}, (dio_vec2){12.4F, 24}, -0.1F);
    room_watch((dio_viewer){.position = {10, 12}});
    room_update(0);
    scene.viewer_count = 0;
    draw_ground();
    long remembered = room_brightness();
    assert_true(green_at(12.2F, 12) > 20 && green_at(12.8F, 12) == 0);
    assert_true(cell(11, 12).seen && cell(12, 12).wall && !cell(13, 12).seen);

    size_t size;
    uint8_t *saved = dio_light_save_seen(light, &size, NULL);
    dio_light_set_seen(light, NULL, false);
    draw_ground();
    assert_int_equal(room_brightness(), 0);
    assert_true(dio_light_load_seen(light, saved, size, NULL));
    draw_ground();
    assert_int_equal(room_brightness(), remembered);

    for (size_t i = 0; i < size; i++) {
        assert_false(dio_light_load_seen(light, saved, i, NULL));
        saved[i] ^= 0x10;
        dio_light_load_seen(light, saved, size,
                            NULL); /* a few bits of a zlib stream mean nothing */
        saved[i] ^= 0x10;
    }
    draw_ground();
    assert_int_equal(room_brightness(), remembered);

    room_open(); /* a plain grid takes it too */
    assert_true(dio_light_load_seen(light, saved, size, NULL));
    assert_true(cell(11, 12).seen && !cell(13, 12).seen);
    free(saved);
}

/* A wall along the map's x, 60 pixels high, and its colours on its face and on its top. */
static void draw_face(dio_vec2 from, int *on_face, int *on_top)
{
    light_only_by(from);
    room_update(0);
    room_begin();
    dio_vec2 left = dio_project(&scene.projection, (dio_vec2){11, 12.5F}, 0);
    dio_light_apply_face(
        light, gfx,
        &(dio_face){{left.x, left.y, left.y - 10}, {left.x + 40, left.y + 20, left.y + 10}, 60});
    dio_draw_rect(gfx, (dio_rect){left.x, 0, 40, ROOM_HEIGHT}, DIO_WHITE);
    room_end();
    *on_face = channel(room_pixel((int)left.x + 20, (int)left.y - 20), 1);
    *on_top = channel(room_pixel((int)left.x + 20, (int)left.y - 55), 1);
}

TEST(a_face_is_bright_from_the_front_and_dim_from_behind_and_its_top_is_lit_from_both)
{
    open_room(DIO_ISOMETRIC);
    add_bar((dio_vec2){2, 12}, (dio_vec2){22, 12}, 0.5F);
    int face, top;
    draw_face((dio_vec2){12, 14}, &face, &top);
    assert_true(face > 230 && top > 230);
    draw_face((dio_vec2){12, 10}, &face, &top);
    assert_true(face > 40 && face < 140 && top > 230);
}

static dio_texture two_texels(dio_color left, dio_color right)
{
    return dio_texture_create(
        gfx, &(dio_texture_desc){.width = 2, .height = 1, .pixels = (dio_color[]){left, right}},
        NULL);
}

/* How much brighter the right half of a ridge is than its left. */
static int lean_of(dio_sprite ridge, dio_vec2 from)
{
    light_only_by(from);
    room_update(0);
    room_begin();
    dio_light_apply(light, gfx, &(dio_footing){.area = {12, 12, 0, 0}});
    dio_draw_sprite(gfx, &ridge);
    room_end();
    return channel(room_pixel(245, 135), 1) - channel(room_pixel(235, 135), 1);
}

TEST(a_normal_map_turns_to_the_lamp_with_shapes_or_without_and_follows_flips_and_turns)
{
    for (int has_shapes = 0; has_shapes < 2; has_shapes++) {
        open_room(DIO_TOP_DOWN);
        if (!has_shapes) assert_true(dio_light_set_shapes(light, NULL, NULL, NULL));
        dio_sprite ridge = {two_texels(DIO_RGB(99, 99, 99), DIO_RGB(99, 99, 99)),
                            .position = {240, 135}, .size = {20, 20}, .pivot = {0.5F, 0.5F}};
        assert_int_equal(lean_of(ridge, (dio_vec2){16, 12}) / 12, 0);
        assert_true(dio_texture_set_normals(
            gfx, ridge.texture, two_texels(DIO_RGB(37, 128, 218), DIO_RGB(218, 128, 218)), NULL));
        for (int turn = 0; turn < 3; turn++) {
            ridge.flip_x = turn == 1;
            ridge.angle = turn == 2 ? (float)DIO_PI : 0;
            assert_true(lean_of(ridge, (dio_vec2){16, 12}) > 100);
            assert_true(lean_of(ridge, (dio_vec2){8, 12}) < -100);
        }
    }
}

TEST(a_ring_of_lamps_leans_no_way_however_many_they_are)
{
    open_room(DIO_TOP_DOWN);
    light_only_by((dio_vec2){0});
    dio_sprite ridge = {two_texels(DIO_RGB(60, 60, 60), DIO_RGB(60, 60, 60)),
                        .position = {240, 135}, .size = {20, 20}, .pivot = {0.5F, 0.5F}};
    assert_true(dio_texture_set_normals(
        gfx, ridge.texture, two_texels(DIO_RGB(37, 128, 218), DIO_RGB(218, 128, 218)), NULL));
    static dio_lamp ring[64];
    scene.lamps = ring;
    for (scene.lamp_count = 4; scene.lamp_count <= 64; scene.lamp_count *= 2) {
        for (size_t i = 0; i < scene.lamp_count; i++) {
            dio_vec2 way = dio_direction((float)(2 * DIO_PI * i / scene.lamp_count));
            ring[i] =
                (dio_lamp){dio_vec2_along((dio_vec2){12, 12}, way, 6), .radius = 40, .strength = 2};
        }
        room_update(0);
        room_begin();
        dio_light_apply_ground(light, gfx);
        dio_draw_sprite(gfx, &ridge);
        room_end();
        assert_int_in_range(channel(room_pixel(245, 135), 1) - channel(room_pixel(235, 135), 1),
                            -12, 12);
    }
}

TEST(another_projection_shows_nothing_that_was_not_explored)
{
    open_room(DIO_TOP_DOWN);
    viewer = (dio_viewer){.position = {8, 10}, .radius = 6};
    scene.viewers = &viewer;
    scene.viewer_count = 1;
    SET_LOOK(fade_rate, 0);
    for (int turn = 0; turn < 2; turn++) {
        scene.projection =
            (dio_projection){turn ? DIO_ISOMETRIC : DIO_TOP_DOWN, {32, 16}, {100, 0}};
        draw_ground();
    }
    assert_false(dio_light_get_place(light, (dio_vec2){18, 2}).seen);
    assert_int_equal(green_at(18, 2), 0);
}

TEST(a_viewer_that_stands_still_explores_what_is_opened_or_forgotten)
{
    open_room(DIO_TOP_DOWN);
    add_bar((dio_vec2){12.4F, 0}, (dio_vec2){12.4F, 12}, -0.1F);
    for (int y = 12; y < ROOM_SIDE; y++) dio_light_set_wall(light, 12, y, true);
    room_watch((dio_viewer){.position = {10, 12}});
    room_update(0);
    room_update(0);
    assert_true(cell(11, 12).seen && !cell(13, 13).seen && !cell(13, 10).seen);
    for (int y = 12; y < ROOM_SIDE; y++) dio_light_set_wall(light, 12, y, false);
    room_update(0);
    assert_true(cell(13, 13).seen && !cell(13, 10).seen);
    dio_light_set_seen(light, NULL, false);
    room_update(0);
    assert_true(cell(13, 13).seen);
    shape_count = 0;
    assert_true(dio_light_set_shapes(light, list_shapes, NULL, NULL));
    room_update(0);
    assert_true(cell(13, 10).seen);
}

enum { LARGE_WIDTH = 1101, LARGE_HEIGHT = 500 };

/* With the mask OFF it is drawn in bands. After DEFINE it is drawn in tiles, which a post pass
 * sends out itself in a frame this large. INSIDE puts that pass on spots. */
static uint64_t hash_large_frame(dio_mask_mode mask, dio_simd simd)
{
    static dio_color pixels[LARGE_WIDTH * LARGE_HEIGHT];
    const dio_rect all = {0, 0, LARGE_WIDTH, LARGE_HEIGHT};
    dio_gfx *large =
        dio_gfx_create(&(dio_gfx_desc){LARGE_WIDTH, LARGE_HEIGHT, DIO_BACKEND_SOFT, 1, simd}, NULL);
    assert_true(dio_light_update(light, &scene, NULL));
    dio_gfx_begin(large, &(dio_frame_desc){.clear = DIO_BLACK});
    if (mask != DIO_MASK_OFF) {
        dio_draw_mask(large, DIO_MASK_DEFINE);
        dio_draw_rect(large, all, DIO_WHITE);
        dio_draw_mask(large, mask == DIO_MASK_INSIDE ? mask : DIO_MASK_OFF);
    }
    dio_light_apply_ground(light, large);
    dio_draw_rect(large, all, DIO_RGB(200, 180, 160));
    dio_light_draw_post(light, large);
    assert_true(dio_gfx_end(large, NULL) && dio_gfx_read(large, pixels, NULL));
    dio_gfx_destroy(large);
    /* The lamp is whole on both sides of x = 960, where a row of the field is cast in two parts. */
    for (int x = 900; x < 1020; x++) assert_true(channel(pixels[250 * LARGE_WIDTH + x], 1) > 60);
    return dio_hash(DIO_HASH_START, pixels, sizeof pixels);
}

TEST(a_large_frame_has_the_same_bytes_in_bands_in_tiles_and_under_a_mask)
{
    dio_random random = {1};
    open_room(DIO_TOP_DOWN);
    scatter(&random);
    light_only_by((dio_vec2){12, 12});
    SET_LOOK(vignette, 1);
    SET_LOOK(grain, 1);
    scene.view = (dio_vec2){LARGE_WIDTH, LARGE_HEIGHT};
    scene.seconds = 0;
    scene.projection.tile = (dio_vec2){70, 70};
    dio_projection_aim(&scene.projection, (dio_vec2){12, 12}, (dio_vec2){960, 250});
    uint64_t expected = hash_large_frame(DIO_MASK_OFF, DIO_SIMD_SCALAR);
    for (dio_simd simd = DIO_SIMD_SCALAR; simd <= DIO_SIMD_NEON; simd++) {
        if (!dio_simd_supported(simd)) continue;
        assert_true(hash_large_frame(DIO_MASK_OFF, simd) == expected);
        assert_true(hash_large_frame(DIO_MASK_DEFINE, simd) == expected);
        assert_true(hash_large_frame(DIO_MASK_INSIDE, simd) == expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shadows_and_sight_are_those_of_the_geometry),
        cmocka_unit_test(a_wall_of_many_pieces_leaks_nothing_at_its_joints_or_corners),
        cmocka_unit_test(a_round_shape_of_short_edges_keeps_its_whole_shadow_and_its_lit_top),
        cmocka_unit_test(a_shadow_is_sharp_at_the_wall_and_soft_far_from_it),
        cmocka_unit_test(a_dazzling_lamp_keeps_its_faint_channels),
        cmocka_unit_test(fog_that_is_switched_on_hides_what_was_never_seen),
        cmocka_unit_test(a_lamp_inside_a_wall_shines_from_its_nearer_side),
        cmocka_unit_test(only_the_near_side_of_a_thin_wall_is_explored_and_that_can_be_saved),
        cmocka_unit_test(
            a_face_is_bright_from_the_front_and_dim_from_behind_and_its_top_is_lit_from_both),
        cmocka_unit_test(
            a_normal_map_turns_to_the_lamp_with_shapes_or_without_and_follows_flips_and_turns),
        cmocka_unit_test(a_ring_of_lamps_leans_no_way_however_many_they_are),
        cmocka_unit_test(another_projection_shows_nothing_that_was_not_explored),
        cmocka_unit_test(a_viewer_that_stands_still_explores_what_is_opened_or_forgotten),
        cmocka_unit_test(a_large_frame_has_the_same_bytes_in_bands_in_tiles_and_under_a_mask),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
