/* Pins hold exactly, and meshes never fold. */
#include "art.h"
#include "baker/proof.h"
#include "base/array.h"
#include "turns.h"

#include <diorama/math.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { PINS = 4, MOST_VIEWS = 8 };

static dio_vec2 spots[MOST_VIEWS][PINS];
static int step_now;
static bool has_club; /* which changes sides, so that the views must be cut */

static void paint_pinned(double yaw)
{
    int view = (int)yaw / step_now;
    for (int i = 0; i < PINS; i++) {
        char name[32];
        snprintf(name, sizeof name, "face [mark %c]", 'a' + i);
        LAYER(name, HIDDEN, {spots[view][i].x, spots[view][i].y, 2, 2, GREEN});
    }
    bool odd = has_club && view % 2;
    LAYER("face", "", {0, 0, odd ? 70 : 80, 90, SKIN},
          {odd ? -60 : 75, odd ? -50 : 40, has_club ? 25 : 0.1, has_club ? 9 : 0.1, GREEN});
}

static dio_vec2 landmark_at(const baked *made, double yaw, int number)
{
    dio_real2d_point point;
    assert_true(dio_real2d_get_point(made->character, &(dio_real2d_pose){.yaw = DEGREES(yaw)},
                                     (char[]){(char)('a' + number), 0}, &point, NULL));
    return point.position;
}

/* The runtime gives a landmark's mean over the drawings that show. If they disagreed, it would
 * leave its smooth path as they hand over. */
static void assert_smooth(const baked *made, int number, int round)
{
    const double each = 0.25;
    dio_vec2 last[3] = {0};
    for (int i = 0; i * each < step_now; i++) {
        last[0] = last[1], last[1] = last[2], last[2] = landmark_at(made, i * each + 0.1, number);
        float jump = 2 * dio_vec2_distance(dio_vec2_lerp(last[0], last[2], 0.5F), last[1]);
        if (i > 1 && jump > 0.1F)
            fail_msg("in round %d, landmark %d jumps by %.2f pixels at yaw %g", round, number, jump,
                     i * each);
    }
}

/* Each pin has a corner of the face to itself, so all can hold. */
TEST(pins_that_do_not_cross_hold_to_a_tenth_of_a_pixel)
{
    dio_random chance = {11};
    for (int round = 0; round < 6; round++) {
        step_now = round % 3 ? 90 : 45, has_club = round % 2 == 0;
        for (int i = 0; i < MOST_VIEWS * PINS; i++)
            spots[i / PINS][i % PINS] =
                (dio_vec2){dio_random_range(&chance, 6, 40) * (i & 1 ? 1.0F : -1.0F),
                           dio_random_range(&chance, 12, 50) * (i & 2 ? 1.0F : -1.0F)};
        baked made = bake_turn(paint_pinned, step_now);
        if (strstr(made.report, "landmark")) fail_msg("in round %d:\n%s", round, made.report);
        for (int i = 0; i < PINS; i++) assert_smooth(&made, i, round);
        dio_real2d_destroy(made.character);
    }
}

static void paint_crossed(double yaw)
{
    double way = fmod(yaw, 180) == 0 ? 1 : -1;
    LAYER("face [mark a]", HIDDEN, {0, -30 - 15 * way, 2, 2, GREEN});
    LAYER("face [mark b]", HIDDEN, {0, -30 + 15 * way, 2, 2, GREEN});
    LAYER("face [mark c]", HIDDEN, {-15, -30, 2, 2, GREEN});
    LAYER("face [mark d]", HIDDEN, {15, -30, 2, 2, GREEN});
    LAYER("face [mark apart]", HIDDEN, {10 * way, 50, 2, 2, GREEN});
    LAYER("face", "", {0, 0, 70, 70, SKIN});
}

TEST(pins_that_cross_are_named_and_the_others_hold)
{
    baked made = bake_turn(paint_crossed, 90);
    assert_non_null(strstr(made.report, "\"a\" is left out, since it crosses landmark \"b\""));
    assert_non_null(strstr(made.report, "\"b\" is left out, since it crosses landmark \"a\""));
    assert_null(strstr(made.report, " miss"));
    for (int yaw = 0; yaw < 360; yaw += 2) assert_true(find_at(&made, yaw, SKIN).area > 5000);
    dio_real2d_destroy(made.character);
}

/* The landmarks stay where they are, while the spots of a ball pass by them. */
static void paint_spotted(double yaw)
{
    oval ovals[13] = {{0, 0, 100, 70, BLUE}};
    int count = 1;
    for (int i = 0; i < 12; i++) {
        double turn = DEGREES(yaw + 30 * i);
        if (cos(turn) > 0.1)
            ovals[count++] =
                (oval){80 * sin(turn), i % 3 * 16 - 30, 9 * cos(turn), 9, i % 2 ? WHITE : RED};
    }
    LAYER("ball [mark left]", HIDDEN, {-60, 30, 2, 2, GREEN});
    LAYER("ball [mark right]", HIDDEN, {60, 30, 2, 2, GREEN});
    art_layer("ball", "", ovals, count);
    LAYER("stand", "", {0, 90, 60, 20, SKIN});
}

TEST(a_landmark_holds_against_all_around_it)
{
    paint_turn(paint_spotted, 45);
    baked made = bake_desc_of((bake_desc){.path = SOURCE, .has_pitch = true, .pitch = 40});
    assert_non_null(strstr(made.report, "part by part"));
    assert_null(strstr(made.report, " miss"));
    dio_real2d_destroy(made.character);
}

static dio_random scribbler;

static void paint_scribbles(double yaw)
{
    (void)yaw;
    for (int layer = 0; layer < 2; layer++) {
        oval ovals[8];
        for (size_t i = 0; i < DIO_COUNT(ovals); i++)
            ovals[i] =
                (oval){dio_random_range(&scribbler, -70, 70), dio_random_range(&scribbler, -70, 70),
                       dio_random_range(&scribbler, 1, 30), dio_random_range(&scribbler, 1, 30),
                       dio_random_next(&scribbler) | 0xff000000};
        art_layer(layer ? "back" : "front", "", ovals,
                  1 + dio_random_below(&scribbler, DIO_COUNT(ovals)));
    }
}

TEST(no_mesh_folds_however_unlike_the_views_are)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        scribbler = (dio_random){seed};
        baked made = bake_turn(paint_scribbles, seed % 2 ? 90 : 60);
        for (int step = 0; step < 1440; step++) {
            dio_image picture =
                oven_draw(made.character, (dio_real2d_pose){.yaw = DEGREES(step * 0.25)},
                          step % 2 ? SIDE : SIDE / 4);
            dio_image_free(&picture);
        }
        dio_real2d_destroy(made.character);
    }
}

/* One corner of a triangle comes towards the far side by depth * cos(yaw - at) * (1 - u * u). */
static bool is_proved(float depth, float at, bool tilts)
{
    bake_turnaround turn = {.views = {.yaw_count = 1, .pitch_count = 1, .yaws = {350}},
                            .yaw_order = 3,
                            .pitch_order = tilts ? 2 : 0,
                            .max_pitch = 20};
    bake_drawing drawing = {.windows = {{.gone = {-50, 40}}, {.gone = {-7, 13}}}};
    dio_vec2 wave = dio_direction(DEGREES(at));
    float coefficients[21] = {[1] = wave.x, [2] = wave.y};
    for (int k = 1; k <= 2 && tilts; k++) coefficients[14 + k] = -(coefficients[k] /= 2);
    bake_cage cage = {3,
                      1,
                      1,
                      (dio_vec2[]){{0, 0}, {10, 0}, {3, 10}},
                      (dio_vec2[]){{0, 0}, {0, 0}, {0, -10 * depth}},
                      &(r2d_corners){{0, 1, 2}},
                      .coefficients = coefficients};
    return bake_never_folds(&turn, &drawing, &cage);
}

/* The limit is at a depth of 0.94, and one of 0.9401 is beyond it for under two degrees. */
TEST(the_proof_finds_a_fold_between_any_samples)
{
    dio_random chance = {5};
    for (int round = 0; round < 100; round++) {
        float at = dio_random_range(&chance, 300, 390);
        assert_true(is_proved(0.935F, at, round % 2));
        assert_false(is_proved(0.9401F, at, round % 2));
        assert_true(is_proved(1, 60, round % 2));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pins_that_do_not_cross_hold_to_a_tenth_of_a_pixel),
        cmocka_unit_test(pins_that_cross_are_named_and_the_others_hold),
        cmocka_unit_test(a_landmark_holds_against_all_around_it),
        cmocka_unit_test(no_mesh_folds_however_unlike_the_views_are),
        cmocka_unit_test(the_proof_finds_a_fold_between_any_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
