/* The matching of art that is not made of clean layers: flat renders from above, and drawings whose
 * views disagree. */
#include "art.h"
#include "baker/source/source.h"
#include "base/array.h"
#include "oven.h"
#include "real2d/compare.h"
#include "shelf.h"
#include "turns.h"

#include <diorama/file.h>
#include <diorama/math.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static dio_image true_view(void (*paint)(double yaw), double yaw)
{
    art_begin("truth.ora", SIDE, SIDE);
    paint(yaw);
    art_end();
    return art_flatten("truth.ora");
}

#define CAST 0x90000000

/* A model made of balls, which is drawn flat from above. */
typedef struct ball {
    double right, up, forward, radius;
    dio_color color;
} ball;

static struct {
    ball balls[64];
    int count;
    double pitch, ink; /* the width of a line around it all */
    bool has_shadow;
} model;

static void paint_model(double yaw)
{
    oval all[2 * DIO_COUNT(model.balls)], *ovals = all + model.count;
    double nearness[DIO_COUNT(model.balls)], turn = DEGREES(yaw), tilt = DEGREES(model.pitch);
    for (int i = 0; i < model.count; i++) {
        const ball *own = &model.balls[i];
        double forward = own->forward * cos(turn) - own->right * sin(turn),
               near = forward * cos(tilt) + own->up * sin(tilt);
        int at = i;
        for (; at > 0 && nearness[at - 1] > near; at--)
            ovals[at] = ovals[at - 1], nearness[at] = nearness[at - 1];
        nearness[at] = near;
        ovals[at] =
            (oval){own->right * cos(turn) + own->forward * sin(turn),
                   forward * sin(tilt) - own->up * cos(tilt), own->radius, own->radius, own->color};
    }
    for (int i = 0; i < model.count; i++)
        all[i] = (oval){ovals[i].x, ovals[i].y, ovals[i].across + model.ink,
                        ovals[i].down + model.ink, BLACK};
    if (model.has_shadow) all[model.count - 1] = (oval){45, 55, 60, 22, CAST};
    int beneath = model.ink > 0 ? model.count : model.has_shadow;
    art_layer("body", "", ovals - beneath, beneath + model.count);
}

static double error_at(const baked *made, double yaw, double true_yaw)
{
    dio_image truth = true_view(paint_model, true_yaw),
              ours = oven_draw(made->character, (dio_real2d_pose){.yaw = DEGREES(yaw)}, 0);
    double error = covered_error(&truth, &ours);
    dio_image_free(&truth);
    dio_image_free(&ours);
    return error;
}

TEST(the_pitch_of_a_render_is_found_and_its_turn_is_true)
{
    static const double pitches[] = {0, 27, 52};
    dio_random chance = {5};
    for (size_t n = 0; n < DIO_COUNT(pitches); n++) {
        model.pitch = pitches[n];
        for (model.count = 0; model.count < 48; model.count++)
            model.balls[model.count] = (ball){
                dio_random_range(&chance, -24, 24), dio_random_range(&chance, -24, 24),
                dio_random_range(&chance, -44, 44), 11, dio_random_next(&chance) | 0xff000000};
        baked made = bake_turn(paint_model, 45);
        if (model.pitch == 0)
            assert_null(strstr(made.report, "looks down"));
        else
            assert_float_equal(number_after(made.report, "looks down by"), model.pitch, 2);
        double error = 0, unturned = 0;
        for (int yaw = 0; yaw < 360; yaw += 45) {
            assert_true(error_at(&made, yaw, yaw) < 1);
            error += error_at(&made, yaw + 22.5, yaw + 22.5);
            unturned += error_at(&made, yaw, yaw + 22.5);
        }
        print_message("pitch %g: error %.1f, against %.1f unturned\n", model.pitch, error / 8,
                      unturned / 8);
        assert_true(error < 0.4 * unturned);
        dio_real2d_destroy(made.character);
    }
}

static void build_waver(void)
{
    model.pitch = 25, model.count = 0;
    for (int i = 0; i < 8; i++)
        model.balls[model.count++] = (ball){0, 16 * i - 56, 0, 24, i % 2 ? BLUE : WHITE};
    for (int i = 1; i < 8; i++) model.balls[model.count++] = (ball){0, 30, 16 + 6 * i, 6, GREEN};
    model.balls[model.count++] = (ball){0, 30, 70, 11, RED};
}

TEST(a_hand_passes_over_the_body_and_keeps_its_shape)
{
    build_waver();
    baked made = bake_turn(paint_model, 45);
    assert_non_null(strstr(made.report, "split into pieces"));
    for (int yaw = -60; yaw <= 60; yaw += 4) {
        stain hand = find_at(&made, yaw, RED);
        double x = 70 * sin(DEGREES(yaw)),
               y = 70 * cos(DEGREES(yaw)) * sin(DEGREES(25)) - 30 * cos(DEGREES(25));
        if (hypot(hand.x - x, hand.y - y) > 2.5 ||
            fabs(hand.area / (DIO_PI * 11 * 11) - 0.95) > 0.25)
            fail_msg("at yaw %d the hand is %d pixels at %.1f, %.1f, not %.1f, %.1f", yaw,
                     hand.area, hand.x, hand.y, x, y);
    }
    oven_check(made.character, 128);
    dio_real2d_destroy(made.character);
}

TEST(a_pin_on_a_render_holds_and_leaves_it_in_pieces)
{
    build_waver();
    paint_turn(paint_model, 45);
    /* From the middle of the hand to 4 pixels above it. */
    const char *pins =
        "{\"pins\": [{\"part\": \"body\", \"ends\": [{\"yaw\": 0, \"x\": 128, \"y\": 130.4},"
        "{\"yaw\": 45, \"x\": 177.5, \"y\": 117.7}]}]}";
    baked plain = bake_desc_of((bake_desc){.path = SOURCE});
    assert_true(dio_file_write(SOURCE ".pins.json", pins, strlen(pins), NULL));
    baked pinned = bake_desc_of((bake_desc){.path = SOURCE});
    assert_int_equal(remove(SOURCE ".pins.json"), 0);
    assert_non_null(strstr(pinned.report, "split into pieces"));
    assert_null(strstr(pinned.report, "pin 1"));
    assert_true(find_at(&pinned, 18, RED).y < find_at(&plain, 18, RED).y - 0.4);
    dio_real2d_destroy(plain.character);
    dio_real2d_destroy(pinned.character);
}

static void paint_backwards(double yaw)
{
    paint_model(-yaw);
}

TEST(yaws_that_run_the_wrong_way_round_are_noticed)
{
    build_waver();
    model.balls[model.count++] = (ball){50, -60, 0, 12, RED};
    model.balls[model.count++] = (ball){-20, 70, -40, 12, RED};
    for (int backwards = 0; backwards < 2; backwards++) {
        baked made = bake_turn(backwards ? paint_backwards : paint_model, 90);
        assert_int_equal(strstr(made.report, "wrong way round") != NULL, backwards);
        dio_real2d_destroy(made.character);
    }
}

static void paint_over_shadow(double yaw)
{
    paint_model(yaw);
    LAYER("ground", "", {45, 55, 60, 22, CAST});
}

TEST(a_shadow_on_a_layer_of_its_own_leaves_the_render_in_pieces)
{
    build_waver();
    baked made = bake_turn(paint_over_shadow, 45);
    assert_non_null(strstr(made.report, "split into pieces"));
    assert_float_equal(find_at(&made, 20, RED).x, 70 * sin(DEGREES(20)), 2.5);
    assert_float_equal(find_at(&made, 20, CAST).x, find_at(&made, 0, CAST).x, 2);
    dio_real2d_destroy(made.character);
}

TEST(a_cast_shadow_stays_behind_while_the_figure_turns)
{
    build_waver();
    model.has_shadow = true;
    baked made = bake_turn(paint_model, 45);
    assert_non_null(strstr(made.report, "split into pieces"));
    assert_float_equal(number_after(made.report, "looks down by"), model.pitch, 2);
    stain drawn = find_at(&made, 0, CAST);
    for (int yaw = -45; yaw <= 45; yaw += 15) {
        stain shadow = find_at(&made, yaw, CAST);
        assert_true(hypot(shadow.x - drawn.x, shadow.y - drawn.y) < 2);
        assert_float_equal(shadow.area, drawn.area, 0.1 * drawn.area);
        assert_float_equal(find_at(&made, yaw, RED).x, 70 * sin(DEGREES(yaw)), 2.5);
        if (yaw % 45 == 0) assert_true(error_at(&made, yaw, yaw) < 1);
    }
    model.has_shadow = false;
    oven_check(made.character, 128);
    dio_real2d_destroy(made.character);
}

/* No two views are opposite, and their bounds change in every way. */
TEST(renders_from_above_are_never_lined_up)
{
    dio_random chance = {8};
    for (int round = 0; round < 12; round++) {
        model.pitch = dio_random_range(&chance, 25, 55);
        for (model.count = 0; model.count < 6; model.count++)
            model.balls[model.count] =
                (ball){dio_random_range(&chance, -50, 50), dio_random_range(&chance, -40, 40),
                       dio_random_range(&chance, -60, 60), 22, BLUE};
        paint_turn(paint_model, 47);
        bake_character read;
        assert_true(bake_read_character(&read, &(bake_desc){.path = SOURCE}, NULL));
        assert_int_equal(read.frames.items->warnings.count, 0);
        bake_character_free(&read);
    }
}

TEST(an_inked_outline_is_not_broken_up)
{
    build_waver();
    model.ink = 3;
    baked made = bake_turn(paint_model, 45);
    model.ink = 0;
    for (int yaw = 5; yaw < 180; yaw += 10) {
        dio_image picture = oven_draw(made.character, (dio_real2d_pose){.yaw = DEGREES(yaw)}, 0);
        int gaps = 0;
        for (int i = 1; i < SIDE * SIDE; i++)
            gaps += (picture.pixels[i] >> 24 == 0 && picture.pixels[i - 1] == WHITE) ||
                    (picture.pixels[i] == WHITE && picture.pixels[i - 1] >> 24 == 0);
        assert_int_equal(gaps, 0);
        dio_image_free(&picture);
    }
    assert_null(strstr(made.report, "pieces"));
    dio_real2d_destroy(made.character);
}

/* A strider with a club held out in front, which is a dot from there. */
static void build_strider(double pitch)
{
    model.pitch = pitch, model.count = 0;
    for (int i = 0; i < 6; i++) model.balls[model.count++] = (ball){0, 11 * i, 0, 26, BLUE};
    for (int i = 0; i < 20; i++) {
        int down = i / 2, way = i % 2 ? 1 : -1;
        model.balls[model.count++] =
            (ball){way * (14 + down), -20 - 6 * down, way * 5 * down, 11, GREEN};
    }
    for (int i = 0; i < 9; i++) model.balls[model.count++] = (ball){0, 30, 24 + 7 * i, 11, RED};
}

/* No two of its views quite agree in height or in colour. */
static void paint_strider_by_hand(double yaw)
{
    dio_random hand = {(uint32_t)yaw + 1};
    build_strider(12);
    for (ball *own = model.balls; own < model.balls + model.count; own++) {
        own->up = own->up * (fmod(yaw, 180) == 0 ? 1.04 : 0.96) + dio_random_range(&hand, -3, 3);
        own->radius += dio_random_range(&hand, -2, 2);
        own->color ^= dio_random_next(&hand) & 0x3f3f3f;
    }
    paint_model(yaw);
}

/* The error on the diagonals, to that of the better of the two views beside each. */
static double diagonal_error(const baked *made)
{
    double error = 0, unturned = 0;
    for (int yaw = 45; yaw < 360; yaw += 90) {
        error += error_at(made, yaw, yaw);
        unturned += fmin(error_at(made, yaw - 45, yaw), error_at(made, yaw + 45, yaw));
    }
    print_message("error %.1f, against %.1f unturned\n", error / 4, unturned / 4);
    return error / unturned;
}

TEST(four_drawings_give_three_quarter_views)
{
    baked made = bake_turn(paint_strider_by_hand, 90);
    assert_non_null(strstr(made.report, "as whole drawings"));
    build_strider(12);
    assert_true(diagonal_error(&made) < 0.7);
    oven_check(made.character, 128);
    dio_real2d_destroy(made.character);
}

TEST(four_renders_give_three_quarter_views)
{
    build_strider(30);
    baked made = bake_turn(paint_model, 90);
    assert_non_null(strstr(made.report, "split into pieces"));
    assert_true(diagonal_error(&made) < 0.4);
    oven_check(made.character, 128);
    dio_real2d_destroy(made.character);
}

/* The ear is left out of the views in which the head would hide it. */
static void paint_eared(double yaw)
{
    LAYER("head", "", {0, 0, 50, 60, SKIN});
    if (yaw <= 45 || yaw >= 315) LAYER("ear", "", {70 * sin(DEGREES(yaw)), -80, 14, 14, RED});
}

TEST(a_part_that_the_next_view_lacks_is_solid_until_it_is_gone)
{
    baked made = bake_turn(paint_eared, 45);
    int shown = 0;
    for (int yaw = 45; yaw <= 90; yaw++) {
        dio_image picture = oven_draw(made.character, (dio_real2d_pose){.yaw = DEGREES(yaw)}, 0);
        dio_color densest = 0;
        for (int i = 0; i < SIDE * (SIDE / 2 - 70); i++)
            densest = DIO_MAX(densest, picture.pixels[i] >> 24);
        if (densest % 255) fail_msg("at yaw %d the ear's alpha is %u", yaw, densest);
        shown += densest > 0;
        dio_image_free(&picture);
    }
    assert_true(shown > 5 && shown < 35);
    dio_real2d_destroy(made.character);
}

/* No turn takes one of these views to the next: each has a face of its own. */
static void paint_fickle(double yaw)
{
    bool front = fmod(yaw, 180) == 0;
    LAYER("face", "", {0, 0, front ? 70 : 55, 80, SKIN},
          {front ? -30 : 10, front ? -40 : 45, 12, 12, front ? RED : BLUE},
          {front ? 30 : -20, front ? -35 : 10, 10, 10, BLACK},
          {front ? 70 : -55, front ? 40 : -50, 22, 9, GREEN});
}

TEST(views_that_disagree_are_cut_and_the_report_says_where)
{
    baked made = bake_turn(paint_fickle, 90);
    assert_non_null(strstr(made.report, "yaw 0 and yaw 90 "));
    double cut = number_after(made.report, "in \"face\", so the turn cuts at yaw");
    assert_true(fabs(cut - 45) > 1 && fabs(cut - 45) < 10);
    for (int step = 0; step <= 90; step++) {
        double yaw = cut + 0.25 + step - 45;
        int red = find_at(&made, yaw, RED).area, blue = find_at(&made, yaw, BLUE).area;
        if (yaw < cut ? red < 150 || blue : blue < 150 || red)
            fail_msg("at yaw %g there are %d red and %d blue pixels", yaw, red, blue);
    }
    oven_check(made.character, 128);
    dio_real2d_destroy(made.character);
}

/* The legs are wholly inside the trousers, and the strap is over the bag only from the front. */
static void paint_dressed(double yaw)
{
    bool front = fmod(yaw, 180) == 0;
    double left = front ? -26 : -4, right = front ? 26 : 38, lift = front ? 0 : -30;
    if (front) LAYER("strap", "", {0, -60, 12, 12, RED});
    LAYER("bag", "", {0, -60, 34, 30, WHITE}, {front ? -22 : 0, front ? -60 : -80, 7, 7, BLACK});
    if (!front) LAYER("strap", "", {0, -60, 12, 12, RED});
    LAYER("trousers", "", {left, 30, 18, 60, BLUE}, {right, 30 + lift, 18, front ? 60 : 25, BLUE},
          {left, front ? 60 : 0, 9, 9, BLACK});
    LAYER("legs", "", {left, 30, 14, 55, GREEN}, {right, 30 + lift, 14, front ? 55 : 20, GREEN},
          {left, front ? 0 : 60, 9, 9, SKIN});
}

TEST(layers_keep_together_and_change_places_at_the_cut)
{
    baked made = bake_turn(paint_dressed, 90);
    double cut = number_after(made.report, "cuts at yaw");
    for (int yaw = 0; yaw < 360; yaw += 3) assert_int_equal(find_at(&made, yaw, GREEN).area, 0);
    assert_true(find_at(&made, cut - 0.2, RED).area > 150);
    assert_int_equal(find_at(&made, cut + 0.2, RED).area, 0);
    dio_real2d_destroy(made.character);
}

static void paint_juggler(double yaw)
{
    oval hand = {60 * sin(DEGREES(yaw + 45)), 0, 16, 16, WHITE};
    if (cos(DEGREES(yaw + 45)) > 0) LAYER("hand [joint face]", "", hand);
    paint_fickle(yaw);
    if (cos(DEGREES(yaw + 45)) <= 0) LAYER("hand [joint face]", "", hand);
}

TEST(a_jointed_limb_still_crosses_drawings_that_disagree)
{
    baked made = bake_turn(paint_juggler, 90);
    assert_non_null(strstr(made.report, "as whole drawings"));
    for (int yaw = -80; yaw < 0; yaw += 10) {
        stain hand = find_at(&made, yaw, WHITE);
        assert_float_equal(hand.x, 60 * sin(DEGREES(yaw + 45)), 3);
        assert_float_equal(hand.area, DIO_PI * 16 * 16, 160);
    }
    dio_real2d_destroy(made.character);
}

/* In the first frame the front has more to show, and in the second the side has. */
TEST(all_frames_are_cut_at_one_angle)
{
    enum { CELL = 64 };
    dio_image sheet = new_picture(2 * CELL, 4 * CELL, 0);
    for (int i = 0; i < 8; i++) {
        int x = i % 2 * CELL, y = i / 2 * CELL, side = i / 2 % 2;
        fill_box(&sheet, x + 14, y + 8, 36, 48, SKIN);
        fill_box(&sheet, x + 26, y + (side ? 44 : 12), 10, 8, side ? BLUE : RED);
        for (int stripe = 0; stripe < 4 && side == i % 2; stripe++)
            fill_box(&sheet, x + 18 + 8 * stripe, y + 24, 3, 16, BLACK);
    }
    shelf_put_picture("walk.png", sheet);
    shelf_put_text(
        "walk.json",
        "{'source': 'walk.png', 'cell': 64, 'yaws': [0, 90, 180, 270], 'clips': {'walk': {}}}");
    baked made = bake_desc_of((bake_desc){.path = "walk.json", .source = &shelf});
    for (int yaw = 30; yaw < 60; yaw++) {
        bool front[2];
        for (int frame = 0; frame < 2; frame++) {
            dio_real2d_pose pose = {
                .yaw = DEGREES(yaw + 0.3), .clip = "walk", .frame = (float)frame};
            front[frame] = oven_find(made.character, pose, RED).area > 0;
            assert_true(front[frame] != (oven_find(made.character, pose, BLUE).area > 0));
        }
        assert_int_equal(front[0], front[1]);
    }
    dio_real2d_destroy(made.character);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pitch_of_a_render_is_found_and_its_turn_is_true),
        cmocka_unit_test(a_hand_passes_over_the_body_and_keeps_its_shape),
        cmocka_unit_test(views_that_disagree_are_cut_and_the_report_says_where),
        cmocka_unit_test(layers_keep_together_and_change_places_at_the_cut),
        cmocka_unit_test(a_pin_on_a_render_holds_and_leaves_it_in_pieces),
        cmocka_unit_test(yaws_that_run_the_wrong_way_round_are_noticed),
        cmocka_unit_test(a_shadow_on_a_layer_of_its_own_leaves_the_render_in_pieces),
        cmocka_unit_test(a_cast_shadow_stays_behind_while_the_figure_turns),
        cmocka_unit_test(renders_from_above_are_never_lined_up),
        cmocka_unit_test(an_inked_outline_is_not_broken_up),
        cmocka_unit_test(a_jointed_limb_still_crosses_drawings_that_disagree),
        cmocka_unit_test_teardown(all_frames_are_cut_at_one_angle, shelf_clear),
        cmocka_unit_test(four_drawings_give_three_quarter_views),
        cmocka_unit_test(four_renders_give_three_quarter_views),
        cmocka_unit_test(a_part_that_the_next_view_lacks_is_solid_until_it_is_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
