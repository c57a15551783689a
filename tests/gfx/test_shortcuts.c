/* Each quick way of drawing gives the bytes of the general one. */
#include "gfx/canvas.h"
#include "gfx/jumble.h"

#include <string.h>

enum { WIDTH = 700, HEIGHT = 400 };

static dio_color quick[WIDTH * HEIGHT], general[WIDTH * HEIGHT];

static dio_gfx *open_gfx(void)
{
    dio_gfx *gfx =
        dio_gfx_create(&(dio_gfx_desc){WIDTH, HEIGHT, DIO_BACKEND_SOFT, .threads = 2}, NULL);
    assert_non_null(gfx);
    return gfx;
}

/* Under a mask, even an empty one, every pixel is cleared and then drawn by spots. */
static void begin(dio_gfx *gfx, dio_color clear, const dio_color *pixels)
{
    dio_gfx_begin(gfx, &(dio_frame_desc){.clear = clear});
    if (pixels == general) dio_draw_mask(gfx, DIO_MASK_OUTSIDE);
}

static void end(dio_gfx *gfx, dio_color *pixels)
{
    assert_true(dio_gfx_end(gfx, NULL) && dio_gfx_read(gfx, pixels, NULL));
}

static void compare(void (*draw)(jumble *j, dio_color *pixels), uint32_t seeds)
{
    for (uint32_t seed = 0; seed < seeds; seed++) {
        for (int turn = 0; turn < 2; turn++) {
            jumble j = jumble_start(open_gfx(), seed * 4);
            draw(&j, turn ? quick : general);
            dio_gfx_destroy(j.gfx);
        }
        assert_true(memcmp(quick, general, sizeof quick) == 0);
    }
}

static void draw_few(jumble *j, dio_color *pixels)
{
    begin(j->gfx, BLUE, pixels);
    for (int i = 0; i < 25; i++) jumble_draw(j);
    end(j->gfx, pixels);
}

TEST(turned_quads_and_triangles_are_drawn_by_runs_as_by_spots)
{
    compare(draw_few, 150);
}

static void draw_cut_outs(jumble *j, dio_color *pixels)
{
    static dio_color texels[JUMBLE_SIDE * JUMBLE_SIDE];
    for (uint32_t i = 0; i < DIO_COUNT(texels); i++)
        texels[i] = jumble_below(j, 3) ? dio_random_next(&j->random) | DIO_BLACK : 0;
    if (jumble_below(j, 3) == 0) texels[20 * JUMBLE_SIDE + 29] = DIO_RGBA(200, 0, 0, 200);
    j->textures[2] = j->textures[3] =
        dio_texture_create(j->gfx, &(dio_texture_desc){JUMBLE_SIDE, JUMBLE_SIDE, texels}, NULL);
    begin(j->gfx, BLUE, pixels);
    for (int i = 0; i < 40; i++) {
        j->mostly_plain = i % 2;
        dio_sprite sprite = jumble_sprite(j);
        sprite.angle = 0;
        sprite.flip_x = i % 3 == 0;
        dio_draw_sprite(j->gfx, &sprite);
    }
    end(j->gfx, pixels);
}

TEST(texels_that_are_empty_or_opaque_are_picked_as_they_would_be_blended)
{
    compare(draw_cut_outs, 40);
}

static void draw_slabs(jumble *j, dio_color *pixels)
{
    begin(j->gfx, RED, pixels);
    end(j->gfx, pixels);
    begin(j->gfx, BLUE, pixels);
    for (int i = 0, count = 12 + jumble_below(j, 12); i < count; i++) {
        dio_vec2 at = jumble_point(j, -100, WIDTH - 100, HEIGHT - 100);
        dio_vec2 size = jumble_point(j, 60, 380, 400);
        dio_draw_rect(j->gfx, (dio_rect){at.x, at.y, size.x, size.y},
                      dio_random_next(&j->random) | (i % 7 ? DIO_BLACK : 0));
        if (i % 4 == 0) jumble_draw(j);
    }
    end(j->gfx, pixels);
}

TEST(large_opaque_quads_hide_only_what_is_under_them)
{
    compare(draw_slabs, 60);
}

TEST(a_sparse_frame_keeps_nothing_of_the_frames_before_it)
{
    jumble sparse = jumble_start(open_gfx(), 4), masked = jumble_start(open_gfx(), 4);
    for (uint32_t frame = 0; frame < 150; frame++) {
        for (int turn = 0; turn < 2; turn++) {
            jumble *j = turn ? &sparse : &masked;
            begin(j->gfx, frame / 20 % 2 ? RED : BLUE, turn ? quick : general);
            for (uint32_t i = 0; i < (frame % 11 == 10 ? 300 : frame % 5); i++) jumble_draw(j);
            if (frame % 13 == 12)
                assert_true(
                    dio_draw_screen_effects(j->gfx, &(dio_screen_effects){.blur = 3}, NULL));
            end(j->gfx, turn ? quick : general);
        }
        assert_true(memcmp(quick, general, sizeof quick) == 0);
    }
    dio_gfx_destroy(sparse.gfx);
    dio_gfx_destroy(masked.gfx);
}

/* A slice, which a turned quad ignores, and a depth out of range each take the long way in. */
static void draw_snapped(jumble *j, dio_color *pixels)
{
    const bool is_general = pixels == general;
    begin(j->gfx, BLUE, quick);
    for (int i = 0; i < 30; i++) {
        dio_sprite sprite = jumble_sprite(j);
        sprite.angle = 0.3F + (float)i;
        dio_draw_slice(j->gfx, is_general ? &(dio_quad_slice){0, WIDTH, 0, 0} : NULL);
        dio_draw_sprite(j->gfx, &sprite);
        dio_draw_slice(j->gfx, NULL);
        dio_vertex corners[3];
        for (int k = 0; k < 3; k++) {
            dio_vec2 at = jumble_point(j, -50, WIDTH, HEIGHT), uv = jumble_point(j, 0, 1, 1);
            corners[k] = (dio_vertex){at.x, at.y, is_general ? -1 : 0, uv.x, uv.y, DIO_WHITE};
        }
        dio_draw_triangles(j->gfx, &(dio_triangles){corners, 3, .texture = j->textures[3]});
    }
    end(j->gfx, pixels);
}

TEST(near_quads_and_triangles_are_snapped_as_any_others)
{
    compare(draw_snapped, 20);
}

/* In one call, or else in a call for each. */
static void draw_crowd(jumble *j, dio_color *pixels)
{
    static dio_sprite crowd[12000];
    const int odd_one = jumble_below(j, 2 * DIO_COUNT(crowd)), spread = jumble_below(j, 3) * 300;
    const int step = 1 + jumble_below(j, 2 * DIO_COUNT(crowd));
    for (int i = 0; i < (int)DIO_COUNT(crowd); i++)
        crowd[i] = (dio_sprite){j->textures[2],
                                {(float)(i % 50), 3, 9, 9},
                                jumble_point(j, (float)-spread, WIDTH - 1, HEIGHT - 1),
                                .z = i < step ? 0.25F : 0.5F,
                                .flip_y = i == odd_one};
    begin(j->gfx, BLUE, quick);
    if (pixels == quick) dio_draw_sprites(j->gfx, crowd, DIO_COUNT(crowd));
    for (size_t i = 0; pixels == general && i < DIO_COUNT(crowd); i++)
        dio_draw_sprite(j->gfx, &crowd[i]);
    end(j->gfx, pixels);
}

TEST(a_crowd_that_the_threads_add_is_as_if_added_one_by_one)
{
    compare(draw_crowd, 24);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turned_quads_and_triangles_are_drawn_by_runs_as_by_spots),
        cmocka_unit_test(texels_that_are_empty_or_opaque_are_picked_as_they_would_be_blended),
        cmocka_unit_test(large_opaque_quads_hide_only_what_is_under_them),
        cmocka_unit_test(a_sparse_frame_keeps_nothing_of_the_frames_before_it),
        cmocka_unit_test(a_crowd_that_the_threads_add_is_as_if_added_one_by_one),
        cmocka_unit_test(near_quads_and_triangles_are_snapped_as_any_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
