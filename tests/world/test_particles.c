#include "support/support.h"

#include "base/simd.h"
#include "world/particle_kernels.h"

#include <diorama/math.h>
#include <diorama/particles.h>

#include <math.h>
#include <string.h>

enum { MOST = 70 };
typedef float table[PARTICLE_COLUMNS][MOST + PARTICLE_SLACK];

static int run(dio_simd level, table values, int count)
{
    float *columns[PARTICLE_COLUMNS];
    for (int column = 0; column < PARTICLE_COLUMNS; column++) {
        columns[column] = values[column];
        for (int i = 0; i < MOST + PARTICLE_SLACK; i++)
            values[column][i] = (float)dio_noise(column, i, count) * 0x1p-32F;
    }
    for (int step = 0; step < 3; step++)
        count = DIO_KERNEL_PICK(dio_particle_kernels, level)
                    ->step(columns, count, (particle_step){0.1F, 0.9F, {0.5F, -2}});
    return count;
}

TEST(every_instruction_set_gives_the_same_particles)
{
    int deaths = 0;
    for (dio_simd level = DIO_SIMD_SCALAR; level <= DIO_SIMD_NEON; level++) {
        if (!dio_simd_resolve(&level, NULL)) continue;
        for (int count = 0; count <= MOST; count++) {
            table expected, actual;
            int left = run(DIO_SIMD_SCALAR, expected, count);
            assert_int_equal(run(level, actual, count), left);
            for (int column = 0; column < PARTICLE_COLUMNS; column++)
                assert_memory_equal(actual[column], expected[column], left * sizeof(float));
            deaths += count - left;
        }
    }
    assert_true(deaths > 100);
}

TEST(a_world_runs_its_emitters)
{
    dio_error err;
    dio_world *world = dio_world_create((dio_vec2){100, 100}, NULL);
    dio_node node = dio_node_create(world, &(dio_node_desc){0}, NULL);
    assert_false(dio_node_burst(world, node, 1));
    assert_false(dio_node_set_particles(world, node, &(dio_particles_desc){.drag = NAN}, &err));
    assert_error_has(&err, "nan");
    assert_true(dio_node_set_particles(world, node, &(dio_particles_desc){.rate = 8}, &err));
    dio_node_burst(world, node, 500);
    dio_world_step(world, 0.5);
    assert_int_equal(dio_node_particle_count(world, node), 504);
    dio_world_step(world, 0.5);
    assert_int_equal(dio_node_particle_count(world, node), 8);
    dio_node_remove(world, node);
    dio_world_step(world, 0.5);
    assert_int_equal(dio_node_particle_count(world, node), 0);
    dio_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_gives_the_same_particles),
        cmocka_unit_test(a_world_runs_its_emitters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
