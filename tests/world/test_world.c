/* The world from C. tests/script covers it further, through the `$` library. */
#include "support/allocations.h"
#include "support/support.h"

#include <diorama/camera.h>
#include <diorama/math.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SIDE 64
#define RED DIO_RGB(255, 0, 0)

static dio_world *world;
static dio_gfx *gfx;
static dio_color pixels[SIDE * SIDE];

static int set_up(void **state)
{
    (void)state;
    world = dio_world_create((dio_vec2){SIDE, SIDE}, NULL);
    gfx = dio_gfx_create(&(dio_gfx_desc){SIDE, SIDE, DIO_BACKEND_SOFT, .threads = 1}, NULL);
    return !world || !gfx;
}

static int tear_down(void **state)
{
    (void)state;
    dio_world_destroy(world);
    dio_gfx_destroy(gfx);
    return 0;
}

static dio_node add(const char *tag, dio_node parent)
{
    dio_node node = dio_node_create(world, &(dio_node_desc){.tag = tag}, NULL);
    assert_true(dio_node_set_parent(world, node, parent, NULL));
    return node;
}

static dio_node add_box(double x, double y, double side, dio_color color)
{
    dio_node node = dio_node_create(world, &(dio_node_desc){.x = x, .y = y}, NULL);
    dio_node_set(world, node, DIO_NODE_WIDTH, side);
    dio_node_set(world, node, DIO_NODE_HEIGHT, side);
    dio_node_set(world, node, DIO_NODE_COLOR, color);
    return node;
}

static void draw(void)
{
    dio_gfx_begin(gfx, &(dio_frame_desc){.clear = DIO_BLACK});
    assert_true(dio_world_draw(world, gfx, NULL) && dio_gfx_end(gfx, NULL));
    assert_true(dio_gfx_read(gfx, pixels, NULL));
}

/* The first letters of the tags of what matches. */
static void expect(const char *selector, const char *expected)
{
    dio_nodes found;
    char letters[16] = "";
    assert_true(dio_world_select(world, selector, NULL, &found, NULL));
    for (size_t i = 0; i < found.count && i < sizeof letters - 1; i++)
        letters[i] = *dio_node_label(world, found.items[i], "tag", 0);
    assert_string_equal(letters, expected);
}

TEST(selectors)
{
    dio_node a = add("a", (dio_node){0}), b = add("b", a), c = add("c", b);
    add("ui.label", a);
    dio_node_set_class(world, a, "враг", true);
    dio_node_set_class(world, c, "враг", true);
    dio_node_set(world, b, dio_world_field(world, "hp", NULL), 0);
    dio_node_set(world, c, dio_world_field(world, "hp", NULL), 20);
    dio_node_set(world, b, DIO_NODE_VISIBLE, 0);
    dio_node_set_label(world, c, "id", "x");
    static const char *const cases[][2] = {
        {"a #x", "c"},     {"a > #x", ""},    {"b, #x", "bc"},     {":first #x", "c"},
        {"*", "abcu"},     {"c, a", "ac"},    {"a c", "c"},        {"a > c", ""},
        {"a>*", "bu"},     {"c.враг", "c"},   {"ui.label", "u"},   {"[hp]", "bc"},
        {"[hp<20]", "b"},  {"[hp>=20]", "c"}, {"[mana<1]", ""},    {":dead", "b"},
        {":alive", "acu"}, {":hidden", "bc"}, {".враг:last", "c"}, {"a :first", "b"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) expect(cases[i][0], cases[i][1]);

    static const char *const bad[] = {"", "a,", "#", "[hp<", "[hp<x]", "[a='b]", ":odd", "a+b"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        dio_error err;
        dio_nodes found;
        assert_false(dio_world_select(world, bad[i], NULL, &found, &err));
        assert_error_has(&err, "column");
    }
}

/* "[id=...]" looks at every node, and "#..." uses the index. */
TEST(an_id_finds_what_a_search_finds)
{
    enum { NODES = 300, NAMES = 200 };
    dio_node nodes[NODES] = {0}, searched[NODES];
    dio_random random = {7};
    size_t times_found[3] = {0};
    for (int step = 0; step < 20000; step++) {
        char id[16], selector[32];
        dio_node *node = &nodes[dio_random_below(&random, NODES)];
        uint32_t action = dio_random_below(&random, 8);
        snprintf(id, sizeof id, "n%u", dio_random_below(&random, NAMES));
        if (!dio_node_exists(world, *node)) *node = add("a", (dio_node){0});
        dio_node_set_label(world, *node, "id", action == 0 ? NULL : id);
        if (action == 1) dio_node_remove(world, *node);

        dio_nodes found;
        snprintf(selector, sizeof selector, "[id=%s]", id);
        assert_true(dio_world_select(world, selector, NULL, &found, NULL));
        size_t count = found.count;
        for (size_t i = 0; i < count; i++) searched[i] = found.items[i];
        snprintf(selector, sizeof selector, "a#%s", id);
        assert_true(dio_world_select(world, selector, NULL, &found, NULL));
        assert_int_equal(found.count, count);
        for (size_t i = 0; i < count; i++) assert_int_equal(found.items[i].id, searched[i].id);
        times_found[count < 2 ? count : 2]++;
    }
    for (int count = 0; count < 3; count++) assert_true(times_found[count] > 100);
}

TEST(a_handle_never_comes_back)
{
    dio_node first = add("a", (dio_node){0}), child = add("b", first);
    assert_true(dio_node_remove(world, first));
    for (int i = 0; i < 5000; i++) {
        dio_node node = add("c", (dio_node){0});
        assert_false(dio_node_exists(world, first) || dio_node_set(world, child, DIO_NODE_X, 1));
        assert_true(node.id <= INT32_MAX && dio_node_remove(world, node));
    }
    expect("*", "");
}

TEST(nesting_is_limited)
{
    dio_node last = {0};
    for (int i = 0; i < DIO_MAX_NODE_NESTING; i++) last = add("a", last);
    dio_error err;
    assert_false(dio_node_set_parent(world, add("b", (dio_node){0}), last, &err));
    assert_error_has(&err, "nest");
}

TEST(children_follow_any_change_above_them)
{
    dio_node chain[4] = {0};
    for (int i = 0; i < 4; i++) chain[i] = add("a", chain[i ? i - 1 : 0]);
    static const dio_field fields[] = {DIO_NODE_X, DIO_NODE_Y, DIO_NODE_ANGLE, DIO_NODE_VELOCITY_X};
    dio_random random = {1};
    for (int round = 0; round < 500; round++) {
        dio_node node = chain[dio_random_below(&random, 4)];
        dio_field field = fields[dio_random_below(&random, 4)];
        dio_node_set(world, node, field, dio_random_range(&random, -9, 9));
        if (round % 3 == 0) dio_world_step(world, 0.1);
        dio_point at = {0};
        for (int i = 3; i >= 0; i--) {
            double turn = dio_node_get(world, chain[i], DIO_NODE_ANGLE);
            at = (dio_point){
                dio_node_get(world, chain[i], DIO_NODE_X) + at.x * cos(turn) - at.y * sin(turn),
                dio_node_get(world, chain[i], DIO_NODE_Y) + at.x * sin(turn) + at.y * cos(turn)};
        }
        dio_point got = dio_node_world_position(world, chain[3]);
        assert_true(hypot(got.x - at.x, got.y - at.y) < 1e-2);
    }
}

TEST(a_followed_node_does_not_shiver)
{
    dio_node hero = add_box(0.3, -0.2, 7, RED);
    dio_node_set(world, hero, DIO_NODE_VELOCITY_X, 13.7);
    dio_node_set(world, hero, DIO_NODE_VELOCITY_Y, -41.3);
    dio_camera_follow(world, &(dio_follow){.target = hero});
    static const double zooms[] = {1, 1.075, 1.9393, 3};
    static dio_color first[SIDE * SIDE];
    for (int i = 0; i < 4 * 60; i++) {
        dio_camera_zoom_to(world, zooms[i / 60], 0);
        dio_world_step(world, 1.0 / 60);
        draw();
        if (i % 60 == 0) memcpy(first, pixels, sizeof first);
        assert_int_equal(pixels[SIDE / 2 * SIDE + SIDE / 2], RED);
        assert_memory_equal(first, pixels, sizeof first);
    }
}

TEST(neighbours_leave_no_gap_and_a_steady_frame_allocates_nothing)
{
    for (int y = -4; y < 5; y++)
        for (int x = -4; x < 5; x++) add_box(x * 16, y * 16, 16, RED);
    size_t before = 0;
    for (int i = 0; i < 120; i++) {
        if (i == 60) before = allocation_count();
        dio_camera_zoom_to(world, i % 2 ? 1.075 : 1.1985, 0);
        dio_camera_move_to(world, (dio_point){i % 60 * 0.1, i % 60 * -0.1}, 0);
        dio_world_step(world, 1.0 / 60);
        draw();
        for (int at = 0; at < SIDE * SIDE; at++) assert_int_equal(pixels[at], RED);
    }
    assert_int_equal(allocation_count(), before);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(selectors),
        CASE(an_id_finds_what_a_search_finds),
        CASE(a_handle_never_comes_back),
        CASE(nesting_is_limited),
        CASE(children_follow_any_change_above_them),
        CASE(a_followed_node_does_not_shiver),
        CASE(neighbours_leave_no_gap_and_a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
