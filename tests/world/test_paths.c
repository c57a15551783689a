/* Rays and paths in random mazes, against the plainest way to get the same answer. */
#include "arena.h"

#include <math.h>
#include <stdlib.h>

#define SIDE 32
#define NO_WAY 1000000

static int step_cost(const arena *room, int x, int y, int dx, int dy, bool diagonals)
{
    if (abs(dx) > 1 || abs(dy) > 1 || arena_is_rock(room, x + dx, y + dy)) return NO_WAY;
    if (!dx || !dy) return dx || dy ? 70 : 0;
    bool clear = !arena_is_rock(room, x + dx, y) && !arena_is_rock(room, x, y + dy);
    return diagonals && clear ? 99 : NO_WAY;
}

/* Relaxes every step until nothing changes. */
static void flood(const arena *room, dio_point from, bool diagonals, int costs[SIDE][SIDE])
{
    for (int i = 0; i < SIDE * SIDE; i++) costs[i / SIDE][i % SIDE] = NO_WAY;
    costs[(int)from.y / TILE][(int)from.x / TILE] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < SIDE * SIDE * 9; i++) {
            int x = i / 9 % SIDE, y = i / 9 / SIDE, dx = i % 3 - 1, dy = i / 3 % 3 - 1;
            if (costs[y][x] == NO_WAY) continue;
            int cost = costs[y][x] + step_cost(room, x, y, dx, dy, diagonals);
            if (cost >= costs[y + dy][x + dx]) continue;
            costs[y + dy][x + dx] = cost;
            changed = true;
        }
    }
}

static int cost_of(const arena *room, dio_path path, bool diagonals)
{
    int cost = path.count ? 0 : NO_WAY;
    for (size_t i = 1; i < path.count; i++) {
        int x = (int)path.points[i - 1].x / TILE, y = (int)path.points[i - 1].y / TILE;
        cost += step_cost(room, x, y, (int)path.points[i].x / TILE - x,
                          (int)path.points[i].y / TILE - y, diagonals);
    }
    return cost;
}

TEST(a_path_is_as_short_as_any_also_after_the_map_changes)
{
    int found = 0, missing = 0, costs[SIDE][SIDE];
    for (uint64_t seed = 0; seed < 24; seed++) {
        arena room = arena_open(SIDE, SIDE, seed);
        for (int round = 0; round < 3; round++) {
            arena_scatter(&room, 15);
            dio_path_desc desc = {arena_free_place(&room), .no_diagonals = seed % 2};
            flood(&room, desc.from, !desc.no_diagonals, costs);
            for (int i = 0; i < 20; i++) {
                dio_path path;
                desc.to = arena_free_place(&room);
                assert_true(dio_world_find_path(room.world, &desc, &path, NULL));
                assert_int_equal(cost_of(&room, path, !desc.no_diagonals),
                                 costs[(int)desc.to.y / TILE][(int)desc.to.x / TILE]);
                ++*(path.count ? &found : &missing);
                if (!path.count) continue;
                assert_memory_equal(&path.points[0], &desc.from, sizeof desc.from);
                assert_memory_equal(&path.points[path.count - 1], &desc.to, sizeof desc.to);
            }
        }
        arena_close(&room);
    }
    assert_true(found > 500 && missing > 50);
}

TEST(a_body_can_walk_each_leg_of_its_smoothed_path)
{
    int legs = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        arena room = arena_open(SIDE, SIDE, seed);
        arena_scatter(&room, seed % 2 ? 4 : 20);
        double most = seed % 2 ? 40 : TILE;
        dio_path_desc desc = {arena_free_place(&room), arena_free_place(&room), .smooth = true,
                              .size = {arena_random(&room, 1, most), arena_random(&room, 1, most)}};
        dio_path path = {0};
        if (!arena_in_rock(&room, desc.from, desc.size) &&
            !arena_in_rock(&room, desc.to, desc.size))
            assert_true(dio_world_find_path(room.world, &desc, &path, NULL));
        dio_node walker =
            arena_add(&room, desc.from, (dio_body){DIO_BODY_DYNAMIC, .size = desc.size});
        for (size_t i = 1; i < path.count; i++, legs++) {
            dio_point at = arena_place(&room, walker), to = path.points[i];
            dio_node_move(room.world, walker, (dio_point){to.x - at.x, to.y - at.y});
            dio_world_step(room.world, TICK);
            at = arena_place(&room, walker);
            assert_true(hypot(at.x - to.x, at.y - to.y) < 0.02);
        }
        arena_close(&room);
    }
    assert_true(legs > 300);
}

/* The share of the ray before it enters a box, or infinity. */
static double entry(const dio_ray *ray, dio_point centre, dio_point size)
{
    dio_point way = {ray->to.x - ray->from.x, ray->to.y - ray->from.y};
    dio_point middle = {(centre.x - ray->from.x) / way.x, (centre.y - ray->from.y) / way.y};
    dio_point half = {fabs(size.x / 2 / way.x), fabs(size.y / 2 / way.y)};
    double enter = fmax(middle.x - half.x, middle.y - half.y);
    double leave = fmin(middle.x + half.x, middle.y + half.y);
    return enter >= 0 && enter <= fmin(leave, 1) ? enter : INFINITY;
}

TEST(a_ray_hits_the_nearest_of_all_tiles_and_bodies)
{
    enum { COUNT = 20 };
    int hits = 0, misses = 0;
    for (uint64_t seed = 0; seed < 10; seed++) {
        arena room = arena_open(SIDE, SIDE, seed);
        arena_scatter(&room, 3);
        dio_node nodes[COUNT];
        for (int i = 0; i < COUNT; i++)
            nodes[i] = arena_add(&room, arena_free_place(&room),
                                 (dio_body){DIO_BODY_STATIC + i % 3, .size = {1 + i, 30 - i}});
        for (int round = 0; round < 200; round++) {
            dio_node_move(room.world, nodes[round % COUNT], (dio_point){5, -3});
            dio_ray ray = {arena_free_place(&room),
                           .to = {arena_random(&room, -99, 600), arena_random(&room, -99, 600)}};
            double nearest = INFINITY;
            for (int y = 0; y < SIDE; y++)
                for (int x = 0; x < SIDE; x++)
                    if (arena_is_rock(&room, x, y))
                        nearest = fmin(nearest,
                                       entry(&ray, (dio_point){(x + 0.5) * TILE, (y + 0.5) * TILE},
                                             (dio_point){TILE, TILE}));
            for (int i = 0; i < COUNT; i++) {
                dio_point centre, size;
                dio_node_box(room.world, nodes[i], &centre, &size);
                nearest = fmin(nearest, entry(&ray, centre, size));
            }
            dio_ray_hit hit = dio_world_raycast(room.world, &ray);
            ++*(hit.node.id ? &hits : &misses);
            if (hit.node.id ? fabs(hit.fraction - nearest) > 1e-9 : nearest < INFINITY)
                fail_msg("seed %d, ray %d: %g, not %g", (int)seed, round, hit.fraction, nearest);
        }
        arena_close(&room);
    }
    assert_true(hits > 500 && misses > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_is_as_short_as_any_also_after_the_map_changes),
        cmocka_unit_test(a_body_can_walk_each_leg_of_its_smoothed_path),
        cmocka_unit_test(a_ray_hits_the_nearest_of_all_tiles_and_bodies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
