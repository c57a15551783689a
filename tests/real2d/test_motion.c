/* Version 6: clips, bends, springs, skins, landmarks, levels and pixel art, on baked characters.
 * With the argument "write" it saves the two that are kept beside it. */
#include "baker/art.h"
#include "baker/oven.h"
#include "baker/shelf.h"
#include "real2d/compare.h"
#include "real2d/model.h"

#include <diorama/file.h>
#include <diorama/strings.h>

#include <stdlib.h>
#include <string.h>

#define YELLOW 0xff20e0e0
#define PURPLE 0xffc020c0
#define GREY 0xff808080

enum { HIP = 20, APART = 26, LEG = 70, CELL = 32 };

static const char walker_rig[] =
    "'clips': {'walk': {'length': 4, 'ms': 100, 'events': {'0': 'step', '2': ['step', 'dust']},"
    "                   'keys': {'leg.L': {'swing': [30, -30]}, 'Leg.R': {'swing': {'0': -30, '2': "
    "30}}}},"
    "          'hop': {'length': 2, 'fps': 10, 'loop': false, 'keys': {'body': {'up': [0, 20]}}}},"
    "'springs': {'tail': {'frequency': 2}},"
    "'skins': {'dim': {'tint': {'body': '#00ff00'}, 'hide': ['tail']}}";

static dio_real2d *walker, *sprite;

/* A body with a nose that goes round it, two legs and a tail, from level. */
static void paint_walker(double degrees)
{
    double c = cos(DEGREES(degrees)), s = sin(DEGREES(degrees));
    if (c > -0.1) {
        LAYER("nose [mark tip]", HIDDEN, {36 * s, -50, 2, 2, BLACK});
        LAYER("nose [mouth]", HIDDEN, {36 * s, -50, 8, 14, YELLOW});
        LAYER("nose [joint body]", "", {36 * s, -50, 8, 8, YELLOW});
    }
    LAYER("hat [skin party] [joint body]", HIDDEN, {0, -95, 14, 12, WHITE});
    LAYER("tail [pivot]", HIDDEN, {0, -70, 2, 2, BLACK});
    LAYER("tail [joint body]", "", {0, -30, 5, 40, PURPLE});
    LAYER("body", "", {0, -30, 44, 56, GREY});
    for (int side = -1; side <= 1; side += 2) {
        double x = side * APART * c;
        LAYER(side > 0 ? "leg.L [pivot]" : "leg.R [pivot]", HIDDEN, {x, HIP, 2, 2, BLACK});
        LAYER(side > 0 ? "leg.L [mark left foot]" : "leg.R [mark right foot]", HIDDEN,
              {x, HIP + LEG, 2, 2, BLACK});
        LAYER(side > 0 ? "leg.L [joint body]" : "leg.R [joint body]", "",
              {x, HIP + LEG / 2.0, 8, LEG / 2.0 + 6, side > 0 ? RED : BLUE});
    }
}

static bake_desc walker_with(const char *rig)
{
    char *text = dio_format("{'source': 'walker.ora', 'pitch': 0, %s}", rig);
    shelf_put_text("walker.json", text);
    free(text);
    return (bake_desc){.path = "walker.json", .source = &shelf, .threads = 1};
}

/* Two clips of a box that steps to the right, with a mark that goes round it. */
static bake_desc sprite_recipe(void)
{
    dio_image sheet = new_picture(3 * CELL, 8 * CELL, 0);
    for (int i = 0; i < 3 * 8; i++) {
        int row = i / 3, x = i % 3 * (CELL + 2) + 14, y = row * CELL;
        fill_box(&sheet, x - 6, y + 6, 12, 20, RED);
        if (cos(DEGREES(45 * row)) > 0.1)
            fill_box(&sheet, x - 1 + (int)lround(4 * sin(DEGREES(45 * row))), y + 10, 2, 2, BLUE);
    }
    shelf_put_picture("sprite.png", sheet);
    shelf_put_text("sprite.json", "{'source': 'sprite.png', 'cell': [32, 32], 'pitch': 0, 'yaws': "
                                  "[0, 45, 90, 135, 180, 225, 270, 315],"
                                  " 'clips': {'stand': '0', 'run': {'frames': '1-2', 'ms': [50, "
                                  "100], 'events': {'1': 'step'}}}}");
    return (bake_desc){.path = "sprite.json", .source = &shelf, .threads = 1};
}

static int set_up(void **state)
{
    (void)state;
    art_begin("walker.ora", SIDE, SIDE);
    for (int yaw = 0; yaw < 360; yaw += 45) {
        art_open_view(yaw, 0);
        paint_walker(yaw);
        art_close();
    }
    art_end();
    size_t size;
    void *bytes = dio_file_read("walker.ora", SIZE_MAX / 2, &size, NULL);
    shelf_put("walker.ora", bytes, size);
    free(bytes);
    walker = oven_character(walker_with(walker_rig));
    sprite = oven_character(sprite_recipe());
    return 0;
}

static int tear_down(void **state)
{
    dio_real2d_destroy(walker);
    dio_real2d_destroy(sprite);
    return shelf_clear(state);
}

/* From the middle of the canvas. */
static dio_real2d_point point_of(const dio_real2d *character, dio_real2d_pose pose,
                                 const char *name)
{
    dio_real2d_point point;
    dio_error err;
    if (!dio_real2d_get_point(character, &pose, name, &point, &err)) fail_msg("%s", err.message);
    point.position = dio_vec2_sub(point.position, (dio_vec2){SIDE / 2.0F, SIDE / 2.0F});
    return point;
}

#define assert_near(value, expected, slack) assert_float_equal(value, expected, slack)

TEST(a_limb_goes_where_its_bend_takes_it_from_every_side)
{
    dio_random random = {7};
    for (int i = 0; i < 100; i++) {
        double yaw = dio_random_range(&random, 0, 2 * DIO_PI);
        dio_real2d_bend bend = {"leg.L", dio_random_range(&random, -0.9F, 0.9F),
                                dio_random_range(&random, -0.5F, 0.5F),
                                .forward = dio_random_range(&random, -9, 9)};
        double left = APART + LEG * sinf(bend.tilt),
               down = LEG * cosf(bend.tilt) * cosf(bend.swing);
        double forward = LEG * cosf(bend.tilt) * sinf(bend.swing) + bend.forward;
        dio_real2d_pose pose = {yaw, .bends = &bend, .bend_count = 1};
        dio_vec2 foot = point_of(walker, pose, "left foot").position;
        assert_near(foot.x, left * cos(yaw) + forward * sin(yaw), 2);
        assert_near(foot.y, HIP + down, 2);
    }
}

TEST(a_walk_strides_from_the_side_and_stays_narrow_from_the_front)
{
    dio_real2d_pose pose = {DEGREES(90), .clip = "walk"};
    assert_true(oven_find(walker, pose, RED).x > 15 && oven_find(walker, pose, BLUE).x < -15);
    pose.frame = 2;
    assert_true(oven_find(walker, pose, RED).x < -15);
    pose.frame = 4 + 1; /* round the loop, to where the legs pass */
    assert_near(point_of(walker, pose, "left foot").position.x, 0, 1);
    pose = (dio_real2d_pose){.clip = "walk"};
    assert_near(oven_find(walker, pose, RED).x, APART, 1);
    assert_near(point_of(walker, pose, "left foot").position.y, HIP + LEG * cos(DEGREES(30)), 1);
}

TEST(clips_mix_by_weight_and_stop_at_their_end)
{
    dio_real2d_mix hop = {"hop", 99, 0.25F};
    dio_real2d_pose pose = {DEGREES(90), .clip = "walk", .mixes = &hop, .mix_count = 1};
    dio_real2d_point foot = point_of(walker, pose, "left foot");
    assert_near(foot.angle, -DEGREES(22.5), 0.01);
    assert_near(point_of(walker, pose, "leg.L").position.y, HIP - 5, 0.5);

    const dio_real2d_clip *walk = dio_real2d_find_clip(walker, "walk", NULL);
    assert_near(dio_real2d_clip_frame(walk, 0.65), 2.5, 1e-4);
    assert_int_equal(walk->event_count, 3);
    assert_string_equal(walk->events[2].name, "dust");
    dio_error err;
    assert_null(dio_real2d_find_clip(walker, "wlak", &err));
    assert_non_null(strstr(err.message, "\"walk\", \"hop\""));
}

TEST(a_hand_is_near_or_far_as_it_is_before_or_behind_the_body)
{
    dio_real2d *keeper = dio_real2d_load(source_path("examples/showcase/art/keeper.r2d4"), NULL);
    for (int yaw = 50; yaw <= 130; yaw += 20) {
        assert_true(point_of(keeper, (dio_real2d_pose){.yaw = DEGREES(yaw)}, "hand.L").depth < 0);
        assert_true(point_of(keeper, (dio_real2d_pose){.yaw = DEGREES(-yaw)}, "hand.L").depth > 0);
    }
    dio_real2d_destroy(keeper);
}

TEST(a_landmark_follows_its_drawing_and_says_when_it_has_none)
{
    for (int yaw = -80; yaw <= 80; yaw += 16) {
        dio_real2d_pose pose = {.yaw = DEGREES(yaw)};
        dio_real2d_point tip = point_of(walker, pose, "tip");
        assert_true(tip.drawn && tip.depth > 0);
        assert_near(tip.position.x, oven_find(walker, pose, YELLOW).x, 1);
    }
    assert_false(point_of(walker, (dio_real2d_pose){.yaw = DIO_PI}, "tip").drawn);
    dio_real2d_bend turn = {"body", .turn = 0.5F};
    assert_near(
        point_of(walker, (dio_real2d_pose){.bends = &turn, .bend_count = 1}, "tip").position.x,
        36 * sin(0.5), 1.5);
}

TEST(a_spring_trails_swings_back_and_comes_to_rest)
{
    dio_real2d_spring tail = {0};
    dio_real2d_pose pose = {.springs = &tail};
    double least = 0, most = 0;
    for (int tick = 0; tick < 400; tick++) {
        dio_vec2 travel = {tick >= 5 && tick < 20 ? 6 : 0, 0};
        assert_true(dio_real2d_step_springs(walker, &pose, travel, 1.0F / 60, &tail, NULL));
        double x = tick < 40 ? oven_find(walker, pose, PURPLE).x : 0;
        least = fmin(least, tick < 20 ? x : 0), most = fmax(most, x);
        assert_near(point_of(walker, pose, "tail").position.x, 0, 0.1);
    }
    assert_true(least < -2 && most > 2);
    assert_true(tail.sway.x == 0 && tail.velocity.x == 0);
}

TEST(skins_swap_hide_and_tint)
{
    assert_int_equal(oven_find(walker, (dio_real2d_pose){0}, WHITE).area, 0);
    dio_real2d_pose pose = {.skins = (const char *[]){"party", "dim"}, .skin_count = 2};
    assert_near(oven_find(walker, pose, WHITE).y, -95, 1);
    assert_int_equal(oven_find(walker, pose, PURPLE).area + oven_find(walker, pose, GREY).area, 0);
    assert_true(oven_find(walker, pose, 0xff008000).area > 5000);
    assert_null(dio_real2d_expression_name(walker, 0));
    pose = (dio_real2d_pose){.tints = &(dio_real2d_tint){"leg.L", 0}, .tint_count = 1};
    assert_int_equal(oven_find(walker, pose, RED).area, 0);
}

TEST(a_slip_in_a_rig_is_named)
{
    static const char *const cases[][2] = {
        {"'clips': {'a': {'length': 2, 'keys': {'leg': {'swing': 1}}}}",
         "clip \"a\": there is no part \"leg\""},
        {"'clips': {'a': {'length': 2, 'keys': {'body': {'swnig': 1}}}}", "\"swnig\" is unknown"},
        {"'clips': {'a': {'length': 2, 'keys': {'body': {'up': {'2': 1}}}}}",
         "not a frame from 0 to 1"},
        {"'clips': {'a': {'length': 2, 'keys': {'body': {'up': ['x']}}}}", "must be a number"},
        {"'clips': {'a': {'keys': {'body': {'up': 1}}}}", "\"length\" is missing"},
        {"'springs': {'tail': {'frequency': 99}}", "spring \"tail\": \"frequency\" is 99"},
        {"'skins': {'a': {'tint': {'body': 'blurple'}}}", "skin \"a\": a colour"},
    };
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        bake_desc desc = walker_with(cases[i][0]);
        bake_result result;
        dio_error err;
        assert_false(bake(&desc, &result, &err));
        if (!strstr(err.message, cases[i][1])) fail_msg("%s", err.message);
    }
}

TEST(pixel_art_comes_out_on_its_grid_in_its_palette)
{
    for (int yaw = 0; yaw < 360; yaw += 9) {
        dio_image picture = oven_draw(
            sprite, (dio_real2d_pose){DEGREES(yaw), .clip = "run", .frame = 1, .pixel_art = true},
            CELL);
        int inked = 0;
        for (int i = 0; i < CELL * CELL; i++) {
            dio_color color = picture.pixels[i];
            assert_true(!color || color == RED || color == BLUE);
            inked += color != 0;
        }
        assert_int_in_range(inked, 220, 260);
        if (yaw == 0)
            assert_true(inked == 240 && picture.pixels[10 * CELL + 17] == BLUE &&
                        picture.pixels[6 * CELL + 23] == RED);
        dio_image_free(&picture);
    }
    assert_false(dio_real2d_check_pose(walker, &(dio_real2d_pose){.pixel_art = true}, NULL));
}

static dio_real2d_pose busy_pose(int seed)
{
    static const char *const skins[] = {"party"};
    static const dio_real2d_tint tint = {"body", 0xc080ff40};
    static const dio_real2d_spring tail = {.sway = {20, -5}};
    return (dio_real2d_pose){seed * 0.83,     .clip = "walk",  .frame = (float)seed * 0.7F,
                             .skins = skins,  .skin_count = 1, .tints = &tint,
                             .tint_count = 1, .springs = &tail};
}

TEST(a_small_picture_is_the_large_one_reduced)
{
    assert_int_equal(dio_real2d_get_info(walker).levels, 3);
    for (int seed = 0; seed < 8; seed++) {
        dio_image large = oven_draw(walker, busy_pose(seed), SIDE),
                  small = oven_draw(walker, busy_pose(seed), SIDE / 4);
        double error = 0, ink = 0;
        for (int i = 0; i < small.width * small.height; i++) {
            int sum = 0;
            for (int k = 0; k < 16; k++)
                sum += (int)(large.pixels[(i / small.width * 4 + k / 4) * SIDE +
                                          i % small.width * 4 + k % 4] >>
                             24);
            error += fabs(sum / 16.0 - (small.pixels[i] >> 24)), ink += sum / 16.0;
        }
        assert_true(error < 0.08 * ink);
        dio_image_free(&large);
        dio_image_free(&small);
    }
    oven_check(walker, 128);
}

static dio_image draw_with(dio_real2d *character, dio_options options, dio_real2d_pose pose,
                           int width)
{
    studio set;
    dio_image picture = {0};
    dio_error err;
    bool opened = studio_open(&set, character, &options, &err);
    if (opened && !(studio_new_picture(character, width, &picture, &err) &&
                    studio_draw(&set, &pose, &picture, NULL, &err)))
        fail_msg("%s", err.message);
    studio_close(&set);
    return picture;
}

/* A large level keeps no linear texels. This one is made to do without. */
TEST(texels_decoded_as_they_are_sampled_give_the_same_picture_on_every_instruction_set)
{
    dio_real2d *twin = oven_character(walker_with(walker_rig));
    free(twin->texels);
    twin->texels = NULL;
    for (int seed = 0; seed < 6; seed++) {
        int width = seed % 3 ? 200 + 30 * seed : 90;
        dio_image kept = oven_draw(walker, busy_pose(seed), width);
        dio_image plain = draw_with(twin, (dio_options){.threads = 1, .simd = DIO_SIMD_SCALAR},
                                    busy_pose(seed), width);
        assert_non_null(plain.pixels);
        for (int i = 0; plain.pixels && i < width * width; i++)
            if (kept.pixels[i] >> 24 > 16)
                assert_int_in_range(pixel_error(kept.pixels[i], plain.pixels[i]), 0, 1);
        for (dio_simd simd = DIO_SIMD_SCALAR + 1; simd <= DIO_SIMD_NEON; simd++) {
            dio_image wide = dio_simd_supported(simd)
                                 ? draw_with(twin, (dio_options){.threads = 2, .simd = simd},
                                             busy_pose(seed), width)
                                 : (dio_image){0};
            if (wide.pixels)
                assert_memory_equal(wide.pixels, plain.pixels, sizeof(dio_color) * width * width);
            dio_image_free(&wide);
        }
        dio_image_free(&kept);
        dio_image_free(&plain);
    }
    dio_real2d_destroy(twin);
}

TEST(the_same_atlas_put_back_changes_no_level)
{
    dio_image before = oven_draw(walker, busy_pose(1), 64);
    assert_true(dio_real2d_unpack(walker, 0, NULL) &&
                dio_real2d_set_atlas(walker, dio_real2d_get_info(walker).atlas, NULL));
    dio_image after = oven_draw(walker, busy_pose(1), 64);
    assert_memory_equal(before.pixels, after.pixels, sizeof(dio_color) * 64 * 64);
    assert_true(dio_real2d_set_atlas(walker, NULL, NULL));
    dio_image_free(&before);
    dio_image_free(&after);
}

/* Three rows of three, of which the middle one is left out. */
static void assert_crowd_shares_a_texture(dio_backend backend)
{
    enum { EACH = 40, ALL = 3 * EACH };
    dio_gfx *gfx = dio_gfx_create(&(dio_gfx_desc){1, 1, backend, .threads = 2}, NULL);
    if (!gfx) skip();
    dio_real2d_renderer *renderer =
        dio_real2d_renderer_create(&(dio_real2d_renderer_desc){.gfx = gfx}, NULL);
    dio_image sheet = new_picture(ALL, ALL, GREEN);
    dio_texture texture =
        dio_texture_create(gfx, &(dio_texture_desc){ALL, ALL, sheet.pixels}, NULL);
    dio_real2d_frame frames[8];
    for (int i = 0; i < 8; i++) {
        int cell = i + (i >= 4);
        frames[i] = (dio_real2d_frame){walker,
                                       busy_pose(i),
                                       EACH,
                                       .texture = texture,
                                       .shares_texture = true,
                                       .x = cell % 3 * EACH,
                                       .y = cell / 3 * EACH};
    }
    assert_true(dio_real2d_render(renderer, frames, 8, NULL) &&
                dio_texture_read(gfx, texture, sheet.pixels, NULL));
    assert_int_equal(sheet.pixels[ALL / 2 * ALL + ALL / 2], GREEN);
    for (const dio_real2d_frame *frame = frames; frame < frames + 8; frame++) {
        dio_image alone = oven_draw(walker, frame->pose, EACH);
        for (int i = 0; i < EACH * EACH; i++) {
            dio_color shared = sheet.pixels[(frame->y + i / EACH) * ALL + frame->x + i % EACH];
            dio_color only_alpha = alone.pixels[i] >> 31 ? DIO_WHITE : DIO_BLACK;
            assert_int_in_range(pixel_error(shared & only_alpha, alone.pixels[i] & only_alpha), 0,
                                3);
        }
        dio_image_free(&alone);
    }
    frames->x = ALL - EACH + 1;
    assert_false(dio_real2d_render(renderer, frames, 1, NULL));
    dio_image_free(&sheet);
    dio_real2d_renderer_destroy(renderer);
    dio_gfx_destroy(gfx);
}

TEST(a_crowd_shares_a_texture)
{
    assert_crowd_shares_a_texture(DIO_BACKEND_SOFT);
}

TEST(a_crowd_shares_a_texture_on_the_gpu)
{
    assert_crowd_shares_a_texture(DIO_BACKEND_GPU);
}

TEST(a_stored_file_of_version_6_still_works)
{
    char *path = dio_format("%s/tests/real2d/version-6.r2d4", getenv("DIO_SOURCE_DIR"));
    dio_real2d *stored = dio_real2d_load(path, NULL);
    assert_non_null(stored);
    dio_real2d_pose pose = {DEGREES(70), .clip = "walk", .skins = (const char *[]){"party"},
                            .skin_count = 1};
    assert_near(point_of(stored, pose, "left foot").position.x,
                APART * cos(pose.yaw) + LEG / 2.0 * sin(pose.yaw), 2);
    assert_near(oven_find(stored, pose, WHITE).y, -95, 1);
    dio_real2d_destroy(stored);
    free(path);
}

TEST(write_the_stored_files)
{
    const char *names[] = {"version-6.r2d4", "sprite.r2d4"};
    for (int i = 0; i < 2; i++) {
        bake_result result = oven_bake(i ? sprite_recipe() : walker_with(walker_rig));
        assert_true(dio_file_write(names[i], result.bytes, result.size, NULL));
        bake_result_free(&result);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest writing[] = {cmocka_unit_test(write_the_stored_files)};
    const struct CMUnitTest on_gpu[] = {cmocka_unit_test(a_crowd_shares_a_texture_on_the_gpu)};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_limb_goes_where_its_bend_takes_it_from_every_side),
        cmocka_unit_test(a_walk_strides_from_the_side_and_stays_narrow_from_the_front),
        cmocka_unit_test(clips_mix_by_weight_and_stop_at_their_end),
        cmocka_unit_test(a_hand_is_near_or_far_as_it_is_before_or_behind_the_body),
        cmocka_unit_test(a_landmark_follows_its_drawing_and_says_when_it_has_none),
        cmocka_unit_test(a_spring_trails_swings_back_and_comes_to_rest),
        cmocka_unit_test(skins_swap_hide_and_tint),
        cmocka_unit_test(a_slip_in_a_rig_is_named),
        cmocka_unit_test(pixel_art_comes_out_on_its_grid_in_its_palette),
        cmocka_unit_test(a_small_picture_is_the_large_one_reduced),
        cmocka_unit_test(
            texels_decoded_as_they_are_sampled_give_the_same_picture_on_every_instruction_set),
        cmocka_unit_test(the_same_atlas_put_back_changes_no_level),
        cmocka_unit_test(a_crowd_shares_a_texture),
        cmocka_unit_test(a_stored_file_of_version_6_still_works),
    };
    if (argc < 2) return cmocka_run_group_tests(tests, set_up, tear_down);
    if (!strcmp(argv[1], "write")) return cmocka_run_group_tests(writing, set_up, tear_down);
    return cmocka_run_group_tests(on_gpu, set_up, tear_down);
}
