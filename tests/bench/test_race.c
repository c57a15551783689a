/* The benchmark's harness, on a scene that only pretends to draw. */
#include "race.h"

#include "support/support.h"

enum { SIDE = 100 };

typedef struct pretender {
    dio_gfx_desc gfx;
    int next_frame;
} pretender;

static int posed, still_open, turns;
static const pretender *last_to_draw;

static void pose(void *shared, int number)
{
    (void)shared;
    posed = number;
}

static bool open_pretender(void *self, const bench_setup *setup, dio_error *err)
{
    ((pretender *)self)->gfx = setup->gfx;
    still_open++;
    return !setup->asset || dio_fail(err, setup->asset, 0, "no such file");
}

static bool draw(void *self, int number, dio_error *err)
{
    (void)err;
    pretender *p = self;
    assert_int_equal(number, p->next_frame++);
    assert_int_equal(number, posed);
    turns += p != last_to_draw;
    last_to_draw = p;
    return true;
}

/* One thread gets 10 pixels in 10,000 wrong, and the scalar path 11. */
static bool read_frame(void *self, dio_color *pixels, dio_error *err)
{
    (void)err;
    const dio_gfx_desc *gfx = &((pretender *)self)->gfx;
    int wrong = gfx->simd == DIO_SIMD_SCALAR ? 11 : gfx->threads == 1 ? 10 : 0;
    for (int i = 0; i < SIDE * SIDE; i++) pixels[i] = DIO_RGB(0, 0, i < wrong ? 30 : 0);
    return true;
}

static void close_pretender(void *self)
{
    (void)self;
    still_open--;
}

static const bench_player seen = {sizeof(pretender), open_pretender, draw, read_frame,
                                  close_pretender};
static const bench_player unseen = {sizeof(pretender), open_pretender, draw, NULL, close_pretender};

static const bench_scene scene = {
    .width = SIDE,
    .height = SIDE,
    .pose = pose,
    .contenders = {BENCH_ENGINE_CPU(&seen),
                   {"forgiven", &seen, BENCH_SCALAR, .tolerance = 30},
                   {.name = "not compared", .player = &unseen}},
};

enum { COUNT = 5 };
static bench_result results[COUNT];

static bool race(const bench_rules *rules, dio_error *err)
{
    for (int i = 0; i < COUNT; i++) results[i] = (bench_result){.contender = &scene.contenders[i]};
    turns = 0;
    bool ran = bench_race(&scene, rules, results, COUNT, err);
    assert_int_equal(still_open, 0);
    return ran;
}

TEST(a_picture_that_differs_is_found_out)
{
    assert_true(race(&(bench_rules){.options.frames = 1}, NULL));
    const int differences[COUNT] = {0, 0, 30, 30, -1};
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(results[i].difference, differences[i]);
        assert_int_equal(results[i].disagrees, i == 2);
    }
}

TEST(contenders_take_turns_until_each_has_its_frames)
{
    assert_true(race(&(bench_rules){.options.frames = 37}, NULL));
    for (int i = 0; i < COUNT; i++) assert_int_equal(results[i].frames, 37);
    assert_true(turns >= 10 * COUNT);
}

TEST(a_failure_names_the_contender)
{
    dio_error err;
    assert_false(race(&(bench_rules){.asset = "hero.r2d4"}, &err));
    assert_error_has(&err, "diorama: hero.r2d4: no such file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_that_differs_is_found_out),
        cmocka_unit_test(contenders_take_turns_until_each_has_its_frames),
        cmocka_unit_test(a_failure_names_the_contender),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
