/* The order of pieces. */
#include "light/room.h"

#define WALL DIO_RGB(200, 200, 200)
#define FLOOR DIO_RGB(40, 40, 40)
#define FRONT DIO_RGB(255, 0, 0)
#define BACK DIO_RGB(0, 0, 255)

static void add_standing(dio_rect area, dio_vec2 size, dio_color color)
{
    dio_sprite sprite = {
        .size = size, .pivot = {0.5F, 1}, .position.y = (area.w + area.h) * 8, .tint = color};
    dio_light_add_piece(light, gfx, &(dio_piece){{.area = area}, sprite, .unlit = true});
}

static uint64_t draw_long_wall(float shift)
{
    room_open();
    scene.projection.tile = (dio_vec2){64, 32};
    dio_projection_aim(&scene.projection, (dio_vec2){3.5F + shift, 2.5F + shift},
                       (dio_vec2){240, 170});
    room_update(0);
    dio_vec2 a = {2.7F + shift, 3.2F + shift}, b = {4.5F + shift, 1.8F + shift};
    room_begin();
    dio_draw_rect(gfx, (dio_rect){0, 0, ROOM_WIDTH, ROOM_HEIGHT}, FLOOR);
    /* By its centre, a is behind the wall and b is in front. */
    add_standing((dio_rect){a.x, a.y, 0, 0}, (dio_vec2){24, 48}, FRONT);
    add_standing((dio_rect){2 + shift, 2 + shift, 3, 1}, (dio_vec2){128, 160}, WALL);
    add_standing((dio_rect){b.x, b.y, 0, 0}, (dio_vec2){24, 48}, BACK);
    dio_light_draw_pieces(light, gfx);
    const dio_color *pixels = room_end();
    assert_int_equal(room_pixel_at(a, 30), FRONT);
    assert_int_equal(room_pixel_at(b, 30), WALL);
    assert_int_equal(room_pixel_at((dio_vec2){b.x + 0.16F, b.y - 0.16F}, 30), BACK);
    return dio_hash(DIO_HASH_START, pixels, sizeof *pixels * ROOM_WIDTH * ROOM_HEIGHT);
}

TEST(actors_go_round_a_wall_of_several_cells_anywhere)
{
    assert_int_equal(draw_long_wall(0), draw_long_wall(-20));
}

static int turns[400], drawn;

static void note_turn(void *data, dio_gfx *target, const dio_sprite *placed)
{
    assert_true(target == gfx && placed->size.x > 0);
    *(int *)data = drawn++;
}

static void add_noted(dio_rect area, int *turn)
{
    float span = area.w + area.h;
    dio_sprite sprite = {.size = {fmaxf(span * 16, 1), span * 8 + 400}, .pivot = {0.5F, 0.5F}};
    dio_light_add_piece(light, gfx, &(dio_piece){{.area = area}, sprite, true, note_turn, turn});
}

static int scatter(dio_random *random, dio_rect *areas)
{
    int count = 0;
    for (int tries = 0; tries < 400; tries++) {
        dio_rect a = {(float)(6 + dio_random_below(random, 10)),
                      (float)(6 + dio_random_below(random, 10)),
                      (float)(1 + dio_random_below(random, 5)), 1};
        if (tries % 2) a = (dio_rect){a.x, a.y, a.h, a.w};
        if (tries % 3 == 0) a = (dio_rect){a.x + 0.3F, a.y + 0.6F, 0, 0};
        bool is_free = true;
        for (const dio_rect *b = areas; b < areas + count; b++)
            is_free &=
                a.x >= b->x + b->w || b->x >= a.x + a.w || a.y >= b->y + b->h || b->y >= a.y + a.h;
        if (is_free) areas[count++] = a;
    }
    return count;
}

TEST(whatever_stands_behind_another_is_drawn_before_it)
{
    room_open();
    room_update(0);
    for (uint64_t seed = 0; seed < 60; seed++) {
        dio_rect areas[400];
        int count = scatter(&(dio_random){seed}, areas);
        drawn = 0;
        for (int i = 0; i < count; i++) add_noted(areas[i], &turns[i]);
        dio_light_draw_pieces(light, gfx);
        assert_int_equal(drawn, count);
        for (int i = 0; i < count * count; i++) {
            dio_rect a = areas[i / count], b = areas[i % count];
            bool share_columns =
                a.x - a.y - a.h < b.x + b.w - b.y && b.x - b.y - b.h < a.x + a.w - a.y;
            if (share_columns && (a.x + a.w <= b.x || a.y + a.h <= b.y))
                assert_true(turns[i / count] < turns[i % count]);
        }
    }
}

TEST(top_down_goes_by_the_lower_edge_and_side_view_as_added)
{
    for (dio_projection_kind kind = DIO_TOP_DOWN; kind <= DIO_SIDE_VIEW; kind++) {
        room_open();
        scene.projection = (dio_projection){kind, .tile = {16, 16}};
        room_update(0);
        drawn = 0;
        add_noted((dio_rect){1, 1, 1, 5}, &turns[0]);
        add_noted((dio_rect){9, 5, 0, 0}, &turns[1]);
        add_noted((dio_rect){3, 5, 0, 0}, &turns[2]);
        dio_light_draw_pieces(light, gfx);
        assert_int_equal(turns[0], kind == DIO_TOP_DOWN ? 2 : 0);
        assert_int_equal(turns[2], turns[1] + 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(actors_go_round_a_wall_of_several_cells_anywhere),
        cmocka_unit_test(whatever_stands_behind_another_is_drawn_before_it),
        cmocka_unit_test(top_down_goes_by_the_lower_edge_and_side_view_as_added),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
