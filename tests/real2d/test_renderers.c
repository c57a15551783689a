/* Drawing characters into textures: on the CPU, or with the argument "gpu", on the GPU. */
#include "real2d/compare.h"
#include "real2d/puppet.h"
#include "real2d/reference.h"
#include "real2d/studio.h"
#include "support/allocations.h"
#include "support/support.h"

#include <diorama/draw.h>
#include <string.h>

#define GREY(level) DIO_RGB(level, level, level)

static studio set;
static dio_color pixels[2][1 << 18];
static dio_image ours = {.pixels = pixels[0]}, theirs = {.pixels = pixels[1]};

static void use(dio_real2d *character, int width)
{
    if (character != set.character) dio_real2d_destroy(set.character);
    set.character = character;
    ours.width = theirs.width = width;
    ours.height = theirs.height = dio_real2d_height(character, width);
}

static void draw(double yaw, dio_image *picture)
{
    dio_error err;
    if (!studio_draw(&set, &(dio_real2d_pose){.yaw = yaw}, picture, NULL, &err))
        fail_msg("%s", err.message);
}

static dio_texture new_texture(int width, int height)
{
    return dio_texture_create(set.gfx, &(dio_texture_desc){width, height, NULL}, NULL);
}

static dio_real2d *square(dio_color color)
{
    dio_real2d *model = puppet_start();
    puppet_add(
        model,
        (puppet_patch){0, R2D_NONE, R2D_NORMAL, {0, 0, 128, 128}, color, .grid = 2, .weight = 1});
    return puppet_finish(model);
}

TEST(seeded_characters_agree_with_the_plain_method)
{
    for (int seed = 0; seed < 40; seed++) {
        use(puppet_jumble(100 + (uint64_t)seed), 128 + seed * seed / 7);
        draw(seed, &ours);
        reference_draw(set.character, &(dio_real2d_pose){.yaw = seed}, &theirs);
        int beyond = 0; /* a pixel centre can lie within rounding of a mesh's border */
        for (int i = 0; i < ours.width * ours.height; i++)
            beyond += pixel_error(ours.pixels[i], theirs.pixels[i]) > 3;
        if (beyond > 16 || covered_error(&ours, &theirs) > 0.3)
            fail_msg("seed %d: %d pixels are wrong, and the mean error is %.3f", seed, beyond,
                     covered_error(&ours, &theirs));
    }
}

TEST(every_grey_comes_back_as_it_went_in)
{
    for (int level = 0; level < 256; level++) {
        use(square(GREY(level)), 128);
        draw(0, &ours);
        assert_int_equal(ours.pixels[level * 61], GREY(level));
    }
}

TEST(a_mask_holds_in_every_blend_mode_while_it_deforms)
{
    const dio_color inside[] = {
        [R2D_NORMAL] = GREY(128), [R2D_MULTIPLY] = GREY(128), [R2D_ADD] = DIO_WHITE};
    for (r2d_blend blend = R2D_NORMAL; blend <= R2D_ADD; blend++) {
        dio_real2d *model = puppet_start();
        puppet_add(
            model,
            (puppet_patch){
                0, R2D_NONE, R2D_NORMAL, {0, 0, 128, 128}, GREY(200), .grid = 2, .weight = 1});
        puppet_add(model, (puppet_patch){1,
                                         R2D_NONE,
                                         R2D_NORMAL,
                                         {32, 32, 64, 64},
                                         DIO_WHITE,
                                         .round = true,
                                         .grid = 4,
                                         .wobble = 0.15F,
                                         .weight = 1});
        puppet_add(model, (puppet_patch){
                              2, 1, blend, {8, 8, 112, 112}, GREY(128), .grid = 3, .weight = 1});
        use(puppet_finish(model), 128);
        for (int yaw = 0; yaw < 6; yaw++) {
            draw(yaw, &ours);
            for (int y = 0; y < 128; y++)
                for (int x = 0; x < 128; x++) {
                    float distance = hypotf(x - 63.5F, y - 63.5F);
                    if (distance < 18) assert_int_equal(ours.pixels[y * 128 + x], inside[blend]);
                    if (distance > 34) assert_int_equal(ours.pixels[y * 128 + x], GREY(200));
                }
        }
    }
}

TEST(a_crowd_in_one_call_is_the_same_as_one_at_a_time)
{
    enum { COUNT = 60 }; /* more than the GPU computes in one pass */
    dio_real2d *characters[] = {puppet_jumble(1), puppet_jumble(2)};
    dio_real2d_frame frames[COUNT];
    for (int i = 0; i < COUNT; i++) {
        int width = 128 + i * 97 % 300;
        dio_real2d *character = characters[i / 3 % 2];
        frames[i] = (dio_real2d_frame){character, {.yaw = i}, width, .pixels = NULL};
        frames[i].texture = new_texture(width, dio_real2d_height(character, width));
    }
    assert_true(dio_real2d_render(set.renderer, frames, COUNT, NULL));
    dio_real2d_destroy(set.character);
    for (int i = 0; i < COUNT; i++) {
        use(set.character = characters[i / 3 % 2], frames[i].width);
        if (i % 5 == 4) {
            draw(i, &ours);
            assert_true(dio_texture_read(set.gfx, frames[i].texture, theirs.pixels, NULL));
            assert_memory_equal(ours.pixels, theirs.pixels, 4UL * ours.width * ours.height);
        }
        dio_texture_destroy(set.gfx, frames[i].texture);
    }
    dio_real2d_destroy(characters[0]);
}

TEST(every_thread_count_gives_the_same_bytes)
{
    use(puppet_jumble(3), 301);
    for (int threads = 1; threads <= 7; threads += 2) {
        studio alone;
        assert_true(studio_open(&alone, set.character, &(dio_options){.threads = threads}, NULL));
        dio_real2d_pose pose = {.yaw = 1};
        assert_true(studio_draw(&alone, &pose, threads == 1 ? &theirs : &ours, NULL, NULL));
        if (threads > 1)
            assert_memory_equal(ours.pixels, theirs.pixels, 4UL * ours.width * ours.height);
        studio_close(&alone);
    }
}

TEST(a_sprite_keeps_the_picture_that_it_was_drawn_with)
{
    dio_real2d_frame frame = {.texture = new_texture(128, 128)};
    dio_gfx_begin(set.gfx, &(dio_frame_desc){.clear = DIO_BLACK});
    for (int i = 0; i < 2; i++) {
        use(square(GREY(100 + i)), 128);
        frame.character = set.character;
        assert_true(dio_real2d_render(set.renderer, &frame, 1, NULL));
        dio_draw_sprite(set.gfx, &(dio_sprite){frame.texture, .position = {i, 0}, .size = {1, 1}});
    }
    assert_true(dio_gfx_end(set.gfx, NULL) && dio_gfx_read(set.gfx, ours.pixels, NULL));
    assert_int_equal(ours.pixels[0], GREY(100));
    assert_int_equal(ours.pixels[1], GREY(101));
}

TEST(a_replaced_atlas_shows_until_it_is_taken_back)
{
    use(square(GREY(10)), 128);
    draw(0, &ours);
    for (int i = 0; i < PUPPET_PATCHES * PUPPET_CELL * PUPPET_CELL; i++)
        theirs.pixels[i] = GREY(90);
    for (int back = 0; back < 2; back++) {
        assert_true(dio_real2d_set_atlas(set.character, back ? NULL : theirs.pixels, NULL));
        draw(0, &ours);
        assert_int_equal(ours.pixels[500], back ? GREY(10) : GREY(90));
    }
}

TEST(a_steady_turn_allocates_nothing)
{
    use(puppet_jumble(4), 200);
    dio_real2d_frame frame = {set.character, .width = 200,
                              .texture = new_texture(200, ours.height)};
    size_t before = 0;
    for (int i = 0; i < 12; i++) {
        if (i == 2) before = allocation_count();
        frame.pose.yaw = i;
        assert_true(dio_real2d_render(set.renderer, &frame, 1, NULL));
    }
    assert_int_equal(allocation_count(), before);
}

int main(int argc, char **argv)
{
    dio_error err;
    bool on_gpu = argc > 1 && !strcmp(argv[1], "gpu");
    dio_gfx_desc desc = {2, 1, on_gpu ? DIO_BACKEND_GPU : DIO_BACKEND_SOFT, .threads = 3};
    set.gfx = dio_gfx_create(&desc, &err);
    if (!set.gfx && on_gpu) skip_program(err.message);
    set.renderer = dio_real2d_renderer_create(&(dio_real2d_renderer_desc){.gfx = set.gfx}, &err);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeded_characters_agree_with_the_plain_method),
        cmocka_unit_test(every_grey_comes_back_as_it_went_in),
        cmocka_unit_test(a_mask_holds_in_every_blend_mode_while_it_deforms),
        cmocka_unit_test(a_crowd_in_one_call_is_the_same_as_one_at_a_time),
        cmocka_unit_test(every_thread_count_gives_the_same_bytes),
        cmocka_unit_test(a_sprite_keeps_the_picture_that_it_was_drawn_with),
        cmocka_unit_test(a_replaced_atlas_shows_until_it_is_taken_back),
        cmocka_unit_test(a_steady_turn_allocates_nothing),
    };
    int failed = !set.gfx || !set.renderer || cmocka_run_group_tests(tests, NULL, NULL);
    studio_close(&set);
    dio_real2d_destroy(set.character);
    return failed;
}
