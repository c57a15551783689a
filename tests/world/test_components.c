/* Components, through the public headers alone. */
#include "support/support.h"

#include <diorama/component.h>
#include <diorama/math.h>

#include <string.h>

#define SIDE 32
enum { BURNT_OUT = 1 };

static dio_world *world;

typedef struct fuse_state {
    int removed, drawn;
    char changes[16];
} fuse_state;

static const dio_component fuse;

static void step_fuses(dio_world *in, void *state, double seconds)
{
    (void)state;
    dio_members members = dio_component_members(in, &fuse);
    for (size_t i = members.count; i-- > 0;) {
        dio_node node = members.nodes[i];
        double *left = (double *)members.data + i;
        if (dio_node_is_still(in, node) || (*left -= seconds) > 0) continue;
        dio_component_post(in, &fuse, (dio_world_event){BURNT_OUT, .node = node});
        dio_node_remove(in, node);
    }
}

static void remove_fuse(dio_world *in, void *state, dio_node node, void *data)
{
    (void)data;
    assert_true(dio_node_exists(in, node));
    ((fuse_state *)state)->removed++;
}

static bool draw_fuses(const dio_world *in, void *state, dio_gfx *gfx, dio_error *err)
{
    (void)in, (void)gfx, (void)err;
    ((fuse_state *)state)->drawn++;
    return true;
}

static void note_change(dio_world *in, void *state, dio_scene scene, dio_scene_change change)
{
    (void)in;
    char *end = strchr(((fuse_state *)state)->changes, 0);
    end[0] = "coeu"[change];
    end[1] = (char)('0' + scene.id);
}

static const dio_component fuse = {.name = "fuse",
                                   .state_size = sizeof(fuse_state),
                                   .node_size = sizeof(double),
                                   .step = step_fuses,
                                   .after_draw = draw_fuses,
                                   .remove = remove_fuse,
                                   .scene_changed = note_change};

static int set_up(void **state)
{
    (void)state;
    world = dio_world_create((dio_vec2){SIDE, SIDE}, NULL);
    return !world;
}

static int tear_down(void **state)
{
    (void)state;
    dio_world_destroy(world);
    return 0;
}

static dio_node add_fuse(double seconds)
{
    dio_node node = dio_node_create(world, &(dio_node_desc){0}, NULL);
    *(double *)dio_node_attach(world, node, &fuse, NULL) = seconds;
    return node;
}

TEST(members_keep_their_data)
{
    enum { COUNT = 300 };
    dio_node nodes[COUNT] = {0};
    dio_random random = {1};
    for (int turn = 0; turn < 5000; turn++) {
        uint32_t i = dio_random_below(&random, COUNT);
        if (!nodes[i].id) {
            nodes[i] = add_fuse(i);
            continue;
        }
        assert_true(*(double *)dio_node_data(world, nodes[i], &fuse) == i);
        assert_true(turn % 2 ? dio_node_detach(world, nodes[i], &fuse)
                             : dio_node_remove(world, nodes[i]));
        assert_null(dio_node_data(world, nodes[i], &fuse));
        nodes[i].id = 0;
    }
    size_t left = 0;
    for (int i = 0; i < COUNT; i++) left += nodes[i].id != 0;
    assert_int_equal(dio_component_members(world, &fuse).count, left);
    assert_int_equal(((fuse_state *)dio_component_state(world, &fuse))->removed, (5000 - left) / 2);
}

TEST(events_last_for_one_step)
{
    dio_node soon = add_fuse(1);
    add_fuse(5);
    dio_world_step(world, 2);
    dio_world_events events = dio_component_events(world, &fuse);
    assert_int_equal(events.count, 1);
    assert_int_equal(events.items[0].node.id, soon.id);
    dio_world_step(world, 2);
    assert_int_equal(dio_component_events(world, &fuse).count, 0);
}

TEST(nodes_stand_still_under_a_pushed_scene)
{
    dio_component_use(world, &fuse, NULL);
    dio_scene level = dio_scene_open(world, false, NULL);
    dio_node under = add_fuse(1);
    dio_node_set(world, under, DIO_NODE_VELOCITY_X, 1);
    dio_scene_open(world, true, NULL);
    dio_node over = add_fuse(9);
    dio_node_set(world, over, DIO_NODE_VELOCITY_X, 1);
    dio_world_step(world, 2);
    assert_true(dio_scene_is_covered(world, level));
    assert_true(dio_node_get(world, under, DIO_NODE_X) == 0);
    assert_true(dio_node_get(world, over, DIO_NODE_X) == 2);
    dio_scene_close(world);
    assert_false(dio_node_exists(world, over));
    dio_world_step(world, 0.5);
    assert_true(dio_node_get(world, under, DIO_NODE_X) == 0.5);
    assert_string_equal(((fuse_state *)dio_component_state(world, &fuse))->changes, "c0o1c1o2e2u1");
}

TEST(offset_and_tint_are_only_drawn)
{
    dio_gfx *gfx =
        dio_gfx_create(&(dio_gfx_desc){SIDE, SIDE, DIO_BACKEND_SOFT, .threads = 1}, NULL);
    dio_node parent = dio_node_create(world, &(dio_node_desc){.shape = DIO_NODE_GROUP}, NULL);
    dio_node node = add_fuse(1);
    dio_node_set_parent(world, node, parent, NULL);
    dio_node_set_draw_offset(world, parent, (dio_vec2){SIDE, SIDE});
    dio_node_set_draw_tint(world, node, DIO_RGB(255, 0, 0));
    static dio_color pixels[SIDE * SIDE];
    dio_gfx_begin(gfx, &(dio_frame_desc){.clear = DIO_BLACK});
    assert_true(dio_world_draw(world, gfx, NULL));
    dio_gfx_end(gfx, NULL);
    dio_gfx_read(gfx, pixels, NULL);
    assert_int_equal(pixels[0], DIO_BLACK);
    assert_int_equal(pixels[SIDE * SIDE - 1], DIO_RGB(255, 0, 0));
    assert_true(dio_node_world_position(world, node).x == 0);
    assert_true(dio_node_get(world, node, DIO_NODE_COLOR) == DIO_WHITE);
    assert_int_equal(((fuse_state *)dio_component_state(world, &fuse))->drawn, 1);
    dio_gfx_destroy(gfx);
}

static int drawings;

static void count_drawing(const void *data, dio_gfx *gfx)
{
    (void)data, (void)gfx;
    drawings++;
}

TEST(a_skipped_frame_drops_its_drawings)
{
    dio_gfx *gfx = dio_gfx_create(&(dio_gfx_desc){SIDE, SIDE, .backend = DIO_BACKEND_SOFT}, NULL);
    for (int frame = 0; frame < 2; frame++) {
        dio_gfx_begin(gfx, &(dio_frame_desc){0});
        assert_true(dio_world_add_drawing(world, 0.5F, count_drawing, NULL));
        assert_true((frame ? dio_world_draw : dio_world_skip_draw)(world, gfx, NULL));
        assert_true(dio_gfx_end(gfx, NULL));
    }
    assert_int_equal(drawings, 1);
    dio_gfx_destroy(gfx);
}

#define IN_A_WORLD(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(members_keep_their_data),
        IN_A_WORLD(events_last_for_one_step),
        IN_A_WORLD(nodes_stand_still_under_a_pushed_scene),
        IN_A_WORLD(offset_and_tint_are_only_drawn),
        IN_A_WORLD(a_skipped_frame_drops_its_drawings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
