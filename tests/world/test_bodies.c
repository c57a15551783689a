/* What must hold of bodies in any level, at any speed. tests/script has the examples. */
#include "arena.h"
#include "support/allocations.h"

#include <math.h>

#define DYNAMIC(w, h) ((dio_body){.type = DIO_BODY_DYNAMIC, .size = {w, h}})
#define GRAVITY ((dio_point){0, 1500})

static dio_point any_velocity(arena *room, double most_digits)
{
    double speed = pow(10, arena_random(room, 1, most_digits));
    return (dio_point){arena_random(room, -speed, speed), arena_random(room, -speed, speed)};
}

static bool is_on_floor(const arena *room, dio_node node)
{
    return dio_body_touches(room->world, node) & DIO_ON_FLOOR;
}

TEST(no_speed_takes_a_body_into_rock_or_past_a_thin_wall)
{
    enum { SIDE = 24, COUNT = 24 };
    for (uint64_t seed = 0; seed < 30; seed++) {
        arena room = arena_open(SIDE, SIDE, seed);
        arena_scatter(&room, 15);
        for (int i = 0; i < 30; i++) {
            dio_point at = arena_free_place(&room);
            arena_put(&room, (int)at.x / TILE, (int)at.y / TILE, LEDGE + (uint32_t)i % 3);
        }
        const double wall = SIDE * TILE / 2.0;
        arena_add(&room, (dio_point){wall, wall},
                  (dio_body){DIO_BODY_STATIC, .size = {0.1, 2 * wall}});
        if (seed % 2) dio_world_set_gravity(room.world, GRAVITY);
        dio_node nodes[COUNT];
        bool left[COUNT];
        for (int i = 0; i < COUNT; i++) {
            dio_body body = DYNAMIC(arena_random(&room, 0.1, 15), arena_random(&room, 0.1, 15));
            body.bounce = i % 3 * 0.5;
            body.sensor = i % 8 == 0;
            nodes[i] = arena_add(&room, arena_free_place(&room), body);
            left[i] = arena_place(&room, nodes[i]).x < wall;
        }
        for (int tick = 0; tick < 200; tick++) {
            for (int i = tick % 4; i < COUNT; i += 4)
                arena_throw(&room, nodes[i], any_velocity(&room, 7));
            dio_world_step(room.world, TICK);
            for (int i = 0; i < COUNT; i++) {
                dio_point at, size;
                dio_node_box(room.world, nodes[i], &at, &size);
                if (arena_in_rock(&room, at, size) || (at.x < wall) != left[i] ||
                    !(fabs(at.x - wall) < wall && fabs(at.y - wall) < wall))
                    fail_msg("seed %d, tick %d: at %g, %g", (int)seed, tick, at.x, at.y);
            }
        }
        arena_close(&room);
    }
}

TEST(a_body_pressed_on_any_side_of_a_room_slides_over_every_seam)
{
    enum { SIDE = 40 };
    for (uint64_t seed = 0; seed < 80; seed++) {
        arena room = arena_open(SIDE, SIDE, seed);
        arena_scatter(&room, 0);
        /* Nor need the seams be at round numbers. */
        double scale = arena_random(&room, 0.7, 3);
        dio_node_set(room.world, room.node, DIO_NODE_SCALE_X, scale);
        dio_node_set(room.world, room.node, DIO_NODE_SCALE_Y, scale);
        dio_node_move(room.world, room.node, any_velocity(&room, 5));
        dio_point origin = dio_node_map_place(room.world, room.node).origin;
        double middle = SIDE * TILE * scale / 2;
        dio_node node = arena_add(&room, (dio_point){origin.x + middle, origin.y + middle},
                                  DYNAMIC(arena_random(&room, 1, 30), arena_random(&room, 1, 30)));
        dio_point press = (dio_point[]){{1, 0}, {0, 1}, {-1, 0}, {0, -1}}[seed % 4];
        double speed = arena_random(&room, -150, 150), force = arena_random(&room, 1, 3000);
        arena_throw(&room, node, (dio_point){press.x * 1e6, press.y * 1e6});
        dio_world_step(room.world, TICK);
        dio_point from = arena_place(&room, node), along = {press.y * speed, press.x * speed};
        for (int tick = 0; tick < 60; tick++) {
            arena_throw(&room, node,
                        (dio_point){along.x + press.x * force, along.y + press.y * force});
            dio_world_step(room.world, TICK);
        }
        dio_point to = arena_place(&room, node);
        assert_true(hypot(to.x - from.x - along.x, to.y - from.y - along.y) < 1e-6);
        arena_close(&room);
    }
}

TEST(a_walker_keeps_its_speed_and_its_footing_over_any_hills_and_rests_on_them)
{
    enum { COLUMNS = 100, ROWS = 40 };
    for (uint64_t seed = 0; seed < 100; seed++) {
        arena room = arena_open(COLUMNS, ROWS, seed);
        for (int x = 0, top = ROWS / 2; x < COLUMNS; x++) {
            uint32_t turn = dio_random_below(&room.random, 3);
            int rock = top;
            if (turn == 1 && top > 8) arena_put(&room, x, --top, RAMP_UP);
            if (turn == 2 && top < ROWS - 2) {
                arena_put(&room, x, top, RAMP_DOWN);
                rock = ++top;
            }
            while (rock < ROWS) arena_put(&room, x, rock++, ROCK);
        }
        dio_world_set_gravity(room.world, GRAVITY);
        dio_node node = arena_add(&room, (dio_point){COLUMNS * TILE / 2.0, 0},
                                  DYNAMIC(arena_random(&room, 1, 40), arena_random(&room, 4, 40)));
        for (int tick = 0; tick < 60; tick++) dio_world_step(room.world, TICK);
        for (int leg = 0; leg < 8; leg++) {
            double speed = leg % 4 == 3 ? 0 : arena_random(&room, 5, 700) * (leg % 2 ? -1 : 1);
            for (int tick = 0; tick < 15; tick++) {
                dio_point from = arena_place(&room, node);
                dio_node_set(room.world, node, DIO_NODE_VELOCITY_X, speed);
                dio_world_step(room.world, TICK);
                dio_point to = arena_place(&room, node);
                if (!is_on_floor(&room, node) || fabs(to.x - from.x - speed * TICK) > 1e-6 ||
                    (speed == 0 && fabs(to.y - from.y) > 0.01))
                    fail_msg("seed %d at speed %g: from %g, %g to %g, %g", (int)seed, speed, from.x,
                             from.y, to.x, to.y);
            }
        }
        arena_close(&room);
    }
}

TEST(a_ledge_lets_anything_up_and_catches_any_fall)
{
    arena room = arena_open(64, 64, 1);
    for (int x = 0; x < 64; x++) arena_put(&room, x, 10, LEDGE);
    dio_world_set_gravity(room.world, GRAVITY);
    for (int round = 0; round < 50; round++) {
        double height = arena_random(&room, 1, 40), rest = 10 * TILE - height / 2;
        dio_node node = arena_add(&room, (dio_point){500, 220}, DYNAMIC(9, height));
        arena_throw(&room, node, (dio_point){arena_random(&room, -99, 99), -900});
        for (int tick = 0; tick < 20; tick++) dio_world_step(room.world, TICK);
        assert_true(arena_place(&room, node).y < rest);
        dio_node_set(room.world, node, DIO_NODE_VELOCITY_Y, pow(10, arena_random(&room, 1, 7)));
        for (int tick = 0; tick < 60; tick++) dio_world_step(room.world, TICK);
        assert_true(fabs(arena_place(&room, node).y - rest) < 1e-9);
        dio_body_drop(room.world, node);
        for (int tick = 0; tick < 30; tick++) dio_world_step(room.world, TICK);
        assert_true(arena_place(&room, node).y > rest + TILE);
        dio_node_remove(room.world, node);
    }
    arena_close(&room);
}

TEST(bodies_that_start_apart_never_overlap)
{
    enum { COUNT = 64 };
    for (uint64_t seed = 0; seed < 10; seed++) {
        arena room = arena_open(14, 14, seed);
        arena_scatter(&room, 0);
        if (seed % 2) dio_world_set_gravity(room.world, GRAVITY);
        dio_node nodes[COUNT];
        for (int i = 0; i < COUNT; i++) {
            int column = i % 8, row = i / 8;
            dio_body body = DYNAMIC(arena_random(&room, 2, 20), arena_random(&room, 2, 20));
            body.mass = arena_random(&room, 0.1, 10);
            body.bounce = i % 3 * 0.4;
            nodes[i] = arena_add(&room, (dio_point){30 + column * 22, 30 + row * 22}, body);
        }
        for (int tick = 0; tick < 200; tick++) {
            arena_throw(&room, nodes[tick % COUNT], any_velocity(&room, 5));
            dio_world_step(room.world, TICK);
            dio_point at[COUNT], size[COUNT];
            for (int i = 0; i < COUNT; i++) {
                dio_node_box(room.world, nodes[i], &at[i], &size[i]);
                for (int k = 0; k < i; k++)
                    if (fabs(at[i].x - at[k].x) < (size[i].x + size[k].x) / 2 - 0.01 &&
                        fabs(at[i].y - at[k].y) < (size[i].y + size[k].y) / 2 - 0.01)
                        fail_msg("seed %d, tick %d: %d is in %d", (int)seed, tick, i, k);
            }
        }
        arena_close(&room);
    }
}

TEST(a_stack_comes_to_rest_and_rides_a_lift)
{
    enum { COUNT = 12 };
    arena room = arena_open(4, 4, 1);
    dio_world_set_gravity(room.world, GRAVITY);
    dio_node boxes[COUNT];
    /* In no order, as each must move after the one below it. */
    for (int i = 0; i < COUNT; i++)
        boxes[i * 5 % COUNT] =
            arena_add(&room, (dio_point){0, -20 - i * 5 % COUNT * 15}, DYNAMIC(10, 10));
    dio_node lift =
        arena_add(&room, (dio_point){0, 0}, (dio_body){DIO_BODY_KINEMATIC, .size = {50, 10}});
    for (int tick = 0; tick < 120; tick++) dio_world_step(room.world, TICK);
    for (int leg = 0; leg < 20; leg++) {
        arena_throw(&room, lift, any_velocity(&room, 2.5));
        for (int tick = 0; tick < 10; tick++) dio_world_step(room.world, TICK);
        dio_point base = arena_place(&room, lift);
        for (int i = 0; i < COUNT; i++) {
            dio_point at = arena_place(&room, boxes[i]);
            assert_true(hypot(at.x - base.x, at.y - base.y + 10 * (i + 1)) < 1e-6);
            assert_true(is_on_floor(&room, boxes[i]));
        }
    }
    arena_close(&room);
}

static bool count_asked(void *data, dio_node node)
{
    (void)node;
    ++*(int *)data;
    return false;
}

TEST(in_a_crowd_only_neighbours_are_looked_at_and_a_steady_step_allocates_nothing)
{
    enum { SIDE = 200 };
    arena room = arena_open(4, 4, 1);
    dio_node_remove(room.world, room.node);
    dio_world_set_gravity(room.world, GRAVITY);
    dio_node last = {0};
    for (int y = 0; y < SIDE; y++) {
        arena_add(&room, (dio_point){0, y * 40 + 10},
                  (dio_body){DIO_BODY_STATIC, .size = {1e5, 10}});
        for (int x = 0; x < SIDE; x++) {
            last = arena_add(&room, (dio_point){x * 40, y * 40}, DYNAMIC(10, 10));
            arena_throw(&room, last, (dio_point){60, 0});
        }
    }
    for (int tick = 0; tick < 3; tick++) dio_world_step(room.world, TICK);
    size_t before = allocation_count();
    for (int tick = 0; tick < 3; tick++) dio_world_step(room.world, TICK);
    assert_int_equal(allocation_count(), before);
    assert_true(is_on_floor(&room, last));
    assert_true(fabs(arena_place(&room, last).x - (SIDE - 1) * 40 - 6) < 1e-9);
    int asked = 0;
    dio_world_raycast(room.world, &(dio_ray){{3990, 4000}, {4100, 4000}, count_asked, &asked});
    assert_int_equal(asked, 3);
    arena_close(&room);
}

TEST(a_pile_in_a_wall_leaves_it_at_once)
{
    enum { COUNT = 200 };
    arena room = arena_open(40, 40, 1);
    arena_put(&room, 20, 20, ROCK);
    dio_node nodes[COUNT];
    for (int i = 0; i < COUNT; i++)
        nodes[i] = arena_add(&room, (dio_point){20.5 * TILE, 20.5 * TILE}, DYNAMIC(8, 8));
    for (int tick = 0; tick < 40; tick++) {
        dio_world_step(room.world, TICK);
        for (int i = 0; i < COUNT; i++)
            assert_false(arena_in_rock(&room, arena_place(&room, nodes[i]), (dio_point){8, 8}));
    }
    arena_close(&room);
}

/* With one on each side, the rest have no clear way. */
TEST(a_pile_sheds_a_body_in_the_step_that_a_side_is_clear)
{
    enum { COUNT = 200 };
    arena room = arena_open(40, 40, 1);
    const dio_point middle = {20.5 * TILE, 20.5 * TILE};
    dio_node nodes[COUNT];
    for (int i = 0; i < COUNT; i++) nodes[i] = arena_add(&room, middle, DYNAMIC(8, 8));
    for (int left = COUNT; left > 4; left -= 4) {
        dio_world_step(room.world, TICK);
        int out = 0;
        for (int i = 0; i < COUNT; i++) {
            if (!dio_node_exists(room.world, nodes[i])) continue;
            double away = dio_point_length(dio_point_sub(arena_place(&room, nodes[i]), middle));
            if (away == 0) continue;
            assert_true(away == 8);
            dio_node_remove(room.world, nodes[i]);
            out++;
        }
        assert_int_equal(out, 4);
    }
    arena_close(&room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_speed_takes_a_body_into_rock_or_past_a_thin_wall),
        cmocka_unit_test(a_body_pressed_on_any_side_of_a_room_slides_over_every_seam),
        cmocka_unit_test(a_walker_keeps_its_speed_and_its_footing_over_any_hills_and_rests_on_them),
        cmocka_unit_test(a_ledge_lets_anything_up_and_catches_any_fall),
        cmocka_unit_test(bodies_that_start_apart_never_overlap),
        cmocka_unit_test(a_pile_in_a_wall_leaves_it_at_once),
        cmocka_unit_test(a_pile_sheds_a_body_in_the_step_that_a_side_is_clear),
        cmocka_unit_test(a_stack_comes_to_rest_and_rides_a_lift),
        cmocka_unit_test(
            in_a_crowd_only_neighbours_are_looked_at_and_a_steady_step_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
