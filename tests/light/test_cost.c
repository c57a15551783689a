/* What a frame costs, in work that can be counted. */
#include "light/fight.h"
#include "light/state.h"
#include "support/allocations.h"
#include "support/support.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static dio_gfx *open_gfx(void)
{
    return dio_gfx_create(&(dio_gfx_desc){FIGHT_WIDTH, FIGHT_HEIGHT, .backend = DIO_BACKEND_SOFT},
                          NULL);
}

TEST(a_steady_frame_allocates_nothing)
{
    static fight f;
    fight_start(&f, open_gfx(), 0);
    for (int i = 0; i < 150; i++) fight_draw(&f);
    size_t before = allocation_count();
    for (int i = 0; i < 70; i++) fight_draw(&f);
    assert_int_equal(allocation_count(), before);
    dio_light_destroy(f.light);
    dio_gfx_destroy(f.gfx);
}

static void protect(void *from, size_t size, int access)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE), skipped = -(uintptr_t)from % page;
    if (size < skipped + page) return;
    assert_int_equal(mprotect((char *)from + skipped, (size - skipped) / page * page, access), 0);
}

/* Closes or opens the rows that a 48 by 48 map would not have. */
static void protect_far_rows(dio_light *light, uint16_t *tiles, int access)
{
    size_t rows = (size_t)light->rows - 48;
    protect(light->cells + dio_cell_index(light, 0, 48), rows * light->stride * 4, access);
    protect(tiles + 48 * light->columns, rows * light->columns * 2, access);
}

typedef struct cost {
    size_t live_cells, quads;
} cost;

static cost cost_on(int side)
{
    dio_gfx *gfx = open_gfx();
    dio_light *light = dio_light_create(&(dio_light_desc){side, side, NULL}, NULL);
    uint16_t *tiles = malloc(sizeof *tiles * side * side);
    for (int i = 0; i < side * side; i++) tiles[i] = 1;
    dio_light_set_seen(light, NULL, true);
    dio_lamp lamps[] = {{.position = {20, 24}}, {.position = {400, 400}}};
    dio_light_scene scene = {.seconds = 0.02F,
                             .view = {FIGHT_WIDTH, FIGHT_HEIGHT},
                             .viewers = &(dio_viewer){.position = {24, 24}},
                             .viewer_count = 1,
                             .lamps = lamps,
                             .lamp_count = 2};
    dio_projection_aim(&scene.projection, (dio_vec2){24, 24}, (dio_vec2){240, 135});
    dio_light_tiles floor = {tiles, &(dio_sprite){.size = {32, 16}, .pivot = {0.5F, 0.5F}}, 1, 0};

    protect_far_rows(light, tiles, PROT_NONE);
    assert_true(dio_light_update(light, &scene, NULL));
    dio_gfx_begin(gfx, &(dio_frame_desc){.clear = DIO_BLACK});
    dio_light_apply_ground(light, gfx);
    dio_light_draw_tiles(light, gfx, &floor);
    dio_light_add_tiles(light, gfx, &floor);
    dio_light_draw_pieces(light, gfx);
    assert_true(dio_gfx_end(gfx, NULL));
    protect_far_rows(light, tiles, PROT_READ | PROT_WRITE);

    cost spent = {light->live.count, dio_gfx_get_info(gfx).quads};
    assert_int_in_range(dio_gfx_get_info(gfx).batches, 1, 2);
    scene.viewer_count = scene.lamp_count = 0;
    for (int i = 0; i < 100; i++) dio_light_update(light, &scene, NULL);
    assert_int_equal(light->live.count, 1); /* only the unused slot: all have come to rest */
    free(tiles);
    dio_light_destroy(light);
    dio_gfx_destroy(gfx);
    return spent;
}

TEST(a_large_map_costs_only_the_cells_in_range)
{
    cost small = cost_on(48), large = cost_on(480);
    assert_int_in_range(small.live_cells, 200, 300);
    assert_int_equal(large.live_cells, small.live_cells);
    assert_int_in_range(small.quads, 1000, 1200);
    assert_int_equal(large.quads, small.quads);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(a_large_map_costs_only_the_cells_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
