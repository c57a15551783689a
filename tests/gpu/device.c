/* What must hold exactly on any card, and the services that device.h gives other folders. */
#include "gpu/gpu_tests.h"

#include "gfx/gpu/device.h"
#include "gfx/inside.h"
#include "support/allocations.h"
#include "support/support.h"

#include <diorama/effects.h>
#include <diorama/math.h>

#include <string.h>

#define RED DIO_RGB(255, 0, 0)
#define GREEN DIO_RGB(0, 255, 0)
#define BLUE DIO_RGB(0, 0, 255)

enum { SIDE = 200 };
static const dio_rect everything = {0, 0, SIDE, SIDE};

static void begin(dio_color clear)
{
    assert_true(dio_gfx_resize(gpu.gfx, SIDE, SIDE, NULL));
    dio_gfx_begin(gpu.gfx, &(dio_frame_desc){.clear = clear});
}

static void assert_frame_is(dio_color color)
{
    fetch_frame(&gpu);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if (frame_pixel(&gpu, x, y) != color)
                fail_msg("(%d, %d) is %08x, not %08x", x, y, frame_pixel(&gpu, x, y), color);
}

static dio_texture texture_of(int width, int height, const dio_color *pixels)
{
    dio_texture texture =
        dio_texture_create(gpu.gfx, &(dio_texture_desc){width, height, pixels}, NULL);
    assert_int_not_equal(texture.id, 0);
    return texture;
}

/* Covers the frame at one depth: with an upright quad, a turned one or a triangle. */
static void cover(int way, float z, dio_color color)
{
    dio_vertex corners[] = {{-7.3F, -9.1F, z, .color = color},
                            {2000.7F, -3.3F, z, .color = color},
                            {-1.9F, 70000.2F, z, .color = color}};
    dio_sprite sprite = {.position = {93.3F, 101.7F},
                         .size = {411.1F, 377.7F},
                         .pivot = {0.5F, 0.5F},
                         .angle = way * 0.7F,
                         .z = z,
                         .tint = color};
    if (way == 2)
        dio_draw_triangles(gpu.gfx, &(dio_triangles){.vertices = corners, .vertex_count = 3});
    else
        dio_draw_sprite(gpu.gfx, &sprite);
}

TEST(equal_depths_pass_and_the_next_behind_fails)
{
    const float depths[] = {0, 0.1F, 1.0F / 3, 0.7654321F, 0.99999F, 1};
    for (size_t i = 0; i < DIO_COUNT(depths); i++)
        for (int ways = 0; ways < 18; ways++) {
            begin(BLUE);
            /* A mask brings in the other depth format. */
            if (ways >= 9) dio_draw_mask(gpu.gfx, DIO_MASK_OUTSIDE);
            /* Something hidden, without which the frame would need no depth buffer. */
            dio_draw_shape(gpu.gfx, &(dio_shape){.size = {1, 1}, .color = GREEN});
            cover(ways % 3, depths[i], RED);
            cover(ways / 3 % 3, depths[i], GREEN);
            if (depths[i] < 1) cover(ways % 3, depths[i] + 2e-7F, RED);
            assert_frame_is(GREEN);
        }
}

TEST(triangles_that_share_edges_cover_each_pixel_once)
{
    enum { CELLS = 12 };
    dio_vertex grid[CELLS + 1][CELLS + 1];
    for (int y = 0; y <= CELLS; y++)
        for (int x = 0; x <= CELLS; x++) /* on half pixels, so that many edges cross centres */
            grid[y][x] = (dio_vertex){20 * x - 20 + dio_noise(x, y, 0) % 16 * 0.5F,
                                      20 * y - 20 + dio_noise(x, y, 1) % 16 * 0.5F,
                                      .color = DIO_RGB(100, 0, 0)};
    begin(DIO_BLACK);
    for (int y = 0; y < CELLS; y++)
        for (int x = 0; x < CELLS; x++) {
            dio_vertex pair[] = {grid[y][x],     grid[y][x + 1], grid[y + 1][x],
                                 grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]};
            dio_draw_triangles(
                gpu.gfx, &(dio_triangles){pair, 6, .id = 1 + x, .paint.blend = DIO_BLEND_ADD});
        }
    assert_frame_is(DIO_RGB(100, 0, 0));
}

TEST(tiles_of_an_unpadded_atlas_leave_no_seams)
{
    dio_color texels[48 * 48];
    for (int i = 0; i < 48 * 48; i++)
        texels[i] = i % 48 / 16 == 1 && i / 48 / 16 == 1 ? GREEN : DIO_RGB(255, 0, 255);
    dio_texture atlas = texture_of(48, 48, texels);
    const float zooms[] = {1.075F, 1.1985F, 1.9393F};
    for (int step = 0; step < 60; step++) {
        float side = 16 * zooms[step % 3], pan = -0.1F * (step % 10) - 1;
        begin(RED);
        for (int y = 0; y < 13; y++)
            for (int x = 0; x < 13; x++)
                dio_draw_sprite(gpu.gfx, &(dio_sprite){atlas,
                                                       {16, 16, 16, 16},
                                                       {pan + x * side, pan + y * side},
                                                       {side, side},
                                                       .paint.filter = (dio_filter)(step / 30)});
        assert_frame_is(GREEN);
    }
    dio_texture_destroy(gpu.gfx, atlas);
}

TEST(a_texture_that_stops_being_opaque_is_blended)
{
    dio_texture texture = texture_of(1, 2, (dio_color[]){RED, RED});
    dio_sprite lower = {texture, .source = {0, 1, 1, 1}, .size = {SIDE, SIDE}};
    dio_color transparent = 0;
    for (int way = 0; way < 2; way++) {
        assert_true(dio_texture_update(gpu.gfx, texture, 0, 0, 1, 2, (dio_color[]){RED, RED}));
        begin(BLUE);
        dio_draw_sprite(gpu.gfx, &lower);
        assert_frame_is(RED);
        if (way == 0) {
            assert_true(dio_texture_update(gpu.gfx, texture, 0, 1, 1, 1, &transparent));
        } else {
            assert_true(dio_gfx_begin_target(gpu.gfx, texture, &transparent, NULL));
            assert_true(dio_gfx_end_target(gpu.gfx, NULL));
        }
        for (int frame = 0; frame < 2; frame++) {
            begin(BLUE);
            dio_draw_sprite(gpu.gfx, &lower);
            assert_frame_is(BLUE);
            assert_true(dio_texture_update(gpu.gfx, texture, 0, 0, 1, 1, &(dio_color){GREEN}));
        }
    }
    dio_texture_destroy(gpu.gfx, texture);
}

TEST(only_changed_rows_are_uploaded)
{
    dio_renderer *renderer = dio_gfx_renderer(gpu.gfx);
    dio_gpu *device = dio_gpu_of(renderer);
    dio_surface *surface = dio_surface_create(1, 3);
    dio_surface_write(surface, 0, 0, 1, 3, (dio_color[]){RED, RED, RED});
    assert_non_null(dio_gpu_texture(device, surface, NULL));
    for (int y = 0; y < 3; y++) surface->pixels[y * surface->stride] = GREEN;
    dio_surface_mark_changed(surface, 1, 2);
    assert_non_null(dio_gpu_target(device, surface, true, NULL));
    assert_true(renderer->download(renderer, surface, NULL));

    dio_color rows[3];
    dio_surface_read(surface, rows);
    assert_memory_equal(rows, ((dio_color[]){RED, GREEN, RED}), sizeof rows);
    renderer->release(renderer, surface);
    dio_surface_destroy(surface);
}

/* Far more passes than may be in flight, with buffers that grow while earlier ones still run. */
TEST(passes_in_flight_keep_their_own_data)
{
    dio_texture sum = texture_of(SIDE, SIDE, NULL), term = texture_of(300, 300, NULL);
    static dio_color texels[300 * 300];
    for (int pass = 0; pass < 60; pass++) {
        for (size_t i = 0; i < DIO_COUNT(texels); i++) texels[i] = DIO_RGB(pass % 4, 0, 0);
        assert_true(dio_texture_update(gpu.gfx, term, 0, 0, 300, 300, texels));
        assert_true(
            dio_gfx_begin_target(gpu.gfx, sum, pass ? NULL : &(dio_color){DIO_BLACK}, NULL));
        for (int i = 0; i < (pass % 20 == 19 ? pass * 300 : 0); i++)
            dio_draw_shape(gpu.gfx, &(dio_shape){.size = {1, 1},
                                                 .color = DIO_WHITE,
                                                 .paint.blend = DIO_BLEND_MULTIPLY});
        dio_draw_sprite(gpu.gfx, &(dio_sprite){term, .paint.blend = DIO_BLEND_ADD});
        dio_draw_shape(gpu.gfx, &(dio_shape){.size = {SIDE, SIDE},
                                             .color = DIO_RGB(0, pass % 3, 0),
                                             .paint.blend = DIO_BLEND_ADD});
        assert_true(dio_gfx_end_target(gpu.gfx, NULL));
    }
    begin(BLUE);
    dio_draw_sprite(gpu.gfx, &(dio_sprite){.texture = sum});
    assert_frame_is(DIO_RGB(90, 60, 0));
    dio_texture_destroy(gpu.gfx, sum);
    dio_texture_destroy(gpu.gfx, term);
}

TEST(the_longest_targets_have_depth_too)
{
    static dio_color texels[DIO_MAX_SIDE];
    for (int tall = 0; tall < 2; tall++) {
        dio_vec2 size = {tall ? 1 : DIO_MAX_SIDE, tall ? DIO_MAX_SIDE : 1};
        dio_texture strip = texture_of(size.x, size.y, NULL);
        assert_true(dio_gfx_begin_target(gpu.gfx, strip, NULL, NULL));
        dio_draw_shape(gpu.gfx, &(dio_shape){.size = size, .z = 0.2F, .color = GREEN});
        dio_draw_shape(gpu.gfx, &(dio_shape){.size = size, .z = 0.4F, .color = RED});
        assert_true(dio_gfx_end_target(gpu.gfx, NULL));
        assert_true(dio_texture_read(gpu.gfx, strip, texels, NULL));
        for (int i = 0; i < DIO_MAX_SIDE; i++) assert_int_equal(texels[i], GREEN);
        dio_texture_destroy(gpu.gfx, strip);
    }
}

TEST(another_folder_can_draw_a_texture)
{
    dio_texture texture = texture_of(SIDE, SIDE, NULL);
    dio_gpu *device = dio_gpu_of(dio_gfx_renderer(gpu.gfx));
    assert_null(dio_gpu_of(dio_gfx_renderer(soft.gfx)));
    SDL_GPUColorTargetInfo target = {
        .texture = dio_gpu_target(device, dio_texture_overwrite(gpu.gfx, texture), false, NULL),
        .clear_color = {0, 1, 0, 1},
        .load_op = SDL_GPU_LOADOP_CLEAR,
    };
    SDL_EndGPURenderPass(SDL_BeginGPURenderPass(dio_gpu_commands(device, NULL), &target, 1, NULL));
    begin(RED);
    dio_draw_sprite(gpu.gfx, &(dio_sprite){.texture = texture});
    assert_frame_is(GREEN);
    dio_texture_destroy(gpu.gfx, texture);
}

TEST(a_steady_frame_allocates_nothing)
{
    dio_texture target = texture_of(40, 40, NULL);
    size_t settled = 0;
    for (int frame = 0; frame < 24; frame++) {
        if (frame == 4) settled = allocation_count();
        begin(BLUE);
        assert_true(dio_gfx_begin_target(gpu.gfx, target, &(dio_color){RED}, NULL));
        dio_draw_sprite(gpu.gfx, &(dio_sprite){.texture = gpu.patchy});
        assert_true(dio_gfx_end_target(gpu.gfx, NULL));
        dio_draw_sprite(gpu.gfx, &(dio_sprite){target, .position = {frame, 0}});
        dio_draw_mask(gpu.gfx, DIO_MASK_OUTSIDE);
        dio_draw_rect(gpu.gfx, everything, GREEN);
        assert_frame_is(GREEN);
    }
    assert_int_equal(allocation_count(), settled);
    dio_texture_destroy(gpu.gfx, target);
}

TEST(a_driver_that_draws_on_the_cpu_is_not_chosen_unasked)
{
    dio_gfx *gfx = dio_gfx_create(&(dio_gfx_desc){.width = 1, .height = 1}, NULL);
    assert_non_null(gfx);
    assert_null(strstr(dio_gfx_get_info(gfx).device, "llvmpipe"));
    dio_gfx_destroy(gfx);
}

TEST(sprites_that_take_turns_among_textures_need_one_draw_call)
{
    dio_texture textures[50];
    for (int i = 0; i < 50; i++) textures[i] = texture_of(1, 1, &(dio_color){i == 49 ? RED : BLUE});
    for (int frame = 0; frame < 2; frame++) {
        begin(DIO_BLACK);
        for (int i = 0; i < 200; i++)
            dio_draw_sprite(gpu.gfx,
                            &(dio_sprite){.texture = textures[i % 50], .size = {SIDE, SIDE}});
        assert_frame_is(frame ? GREEN : RED);
        assert_int_equal(dio_gfx_get_info(gpu.gfx).batches, 1);
        assert_true(dio_texture_update(gpu.gfx, textures[49], 0, 0, 1, 1, &(dio_color){GREEN}));
    }
    for (int i = 0; i < 50; i++) dio_texture_destroy(gpu.gfx, textures[i]);
}

/* Many sprites, then something that may spoil a start made on them, and then as many again. */
static void draw_crowd(int twist, size_t at_once, dio_color *pixels)
{
    enum { CROWD = 6000 };
    static dio_sprite sprites[CROWD];
    dio_texture target = texture_of(8, 8, NULL);
    begin(RED);
    assert_frame_is(RED);
    begin(BLUE);
    for (uint32_t half = 0; half < 2; half++) {
        for (uint32_t i = 0; i < CROWD; i++) {
            uint32_t bits = dio_noise(i, half, 1);
            bool has_depth = twist > 1 || (twist == 1 && half);
            sprites[i] = (dio_sprite){gpu.patchy,
                                      {(float)(i % 9), 0, 3, 4},
                                      {(float)(bits % SIDE), (float)(bits / SIDE % SIDE)},
                                      .z = has_depth ? (float)(bits >> 24) / 256 : 0.5F,
                                      .flip_x = i & 1};
        }
        for (size_t i = 0; i < CROWD; i += at_once) dio_draw_sprites(gpu.gfx, sprites + i, at_once);
        if (half) break;
        assert_true(dio_gfx_read(gpu.gfx, pixels, NULL));
        assert_int_equal(pixels[SIDE * SIDE / 2], RED); /* the frame before */
        if (twist == 3) {
            assert_true(dio_gfx_begin_target(gpu.gfx, target, &(dio_color){GREEN}, NULL));
            cover(0, 0.1F, RED);
            cover(0, 0.2F, BLUE);
            assert_true(dio_gfx_end_target(gpu.gfx, NULL));
        }
        if (twist == 4) dio_draw_mask(gpu.gfx, DIO_MASK_OUTSIDE);
        if (twist == 5) begin(GREEN);
        if (twist == 6)
            assert_true(dio_draw_screen_effects(gpu.gfx, &(dio_screen_effects){.blur = 2}, NULL));
    }
    assert_true(dio_gfx_end(gpu.gfx, NULL) && dio_gfx_read(gpu.gfx, pixels, NULL));
    dio_texture_destroy(gpu.gfx, target);
}

TEST(a_start_on_a_long_call_changes_no_pixel)
{
    static dio_color started[SIDE * SIDE], whole[SIDE * SIDE];
    for (int twist = 0; twist < 7; twist++) {
        draw_crowd(twist, 6000, started);
        draw_crowd(twist, 100, whole);
        assert_true(memcmp(started, whole, sizeof whole) == 0);
    }
}

int test_device(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_depths_pass_and_the_next_behind_fails),
        cmocka_unit_test(triangles_that_share_edges_cover_each_pixel_once),
        cmocka_unit_test(tiles_of_an_unpadded_atlas_leave_no_seams),
        cmocka_unit_test(a_texture_that_stops_being_opaque_is_blended),
        cmocka_unit_test(sprites_that_take_turns_among_textures_need_one_draw_call),
        cmocka_unit_test(a_start_on_a_long_call_changes_no_pixel),
        cmocka_unit_test(only_changed_rows_are_uploaded),
        cmocka_unit_test(passes_in_flight_keep_their_own_data),
        cmocka_unit_test(the_longest_targets_have_depth_too),
        cmocka_unit_test(another_folder_can_draw_a_texture),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(a_driver_that_draws_on_the_cpu_is_not_chosen_unasked),
    };
    return cmocka_run_group_tests_name("device", tests, NULL, NULL);
}
