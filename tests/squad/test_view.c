#include "squad/rig.h"
#include "support/allocations.h"

#include "view/view.h"

#define PIXELS (SCREEN_WIDTH * SCREEN_HEIGHT)
#define GALLERY "###########\n#.........#\n#....S..N.#\n#.........#\n###########\n"

static dio_gfx *gfx;
static dio_font *font;
static squad_view view;

static int set_up(void **state)
{
    (void)state;
    gfx = dio_gfx_create(
        &(dio_gfx_desc){SCREEN_WIDTH, SCREEN_HEIGHT, DIO_BACKEND_SOFT, .threads = 1}, NULL);
    return !gfx || !(font = glyphs_font(gfx, NULL)) || !view_open(&view, gfx, font, NULL);
}

static int tear_down(void **state)
{
    (void)state;
    view_close(&view);
    dio_font_destroy(font);
    dio_gfx_destroy(gfx);
    return 0;
}

static game_rig *open_in_view(const char *rows)
{
    view.attempt = view.ticks = 0;
    game_rig *rig = rig_open(rows);
    dio_theme theme = dio_ui_theme(rig->game.menu.ui);
    theme.font = view.pen.font;
    assert_true(dio_ui_set_theme(rig->game.menu.ui, &theme, NULL));
    return rig;
}

/* Returns the picture, which lasts until the next call. */
static const dio_color *draw(const game_rig *rig)
{
    static dio_color pixels[PIXELS];
    dio_gfx_begin(gfx, &(dio_frame_desc){.clear = DIO_BLACK});
    assert_true(view_draw(&view, &rig->game, 60, NULL));
    assert_true(dio_gfx_end(gfx, NULL));
    assert_true(dio_gfx_read(gfx, pixels, NULL));
    return pixels;
}

static uint64_t picture_hash(const game_rig *rig)
{
    return dio_hash(DIO_HASH_START, draw(rig), PIXELS * sizeof(dio_color));
}

static void calm_the_post_pass(game_rig *rig)
{
    rig->game.profile.options[OPTION_GRAIN] = rig->game.profile.options[OPTION_SHAKE] = 0;
    dio_light_look look = dio_light_get_look(view.scene->light);
    look.vignette = look.grain = look.heartbeat = look.kick = 0;
    dio_light_set_look(view.scene->light, &look);
}

/* The scene alone, with no time passing and no interface. */
static uint64_t scene_hash(void)
{
    static dio_color pixels[PIXELS];
    dio_gfx_begin(gfx, &(dio_frame_desc){.clear = DIO_BLACK});
    scene_draw_ground(view.scene, gfx);
    scene_draw_rest(view.scene, gfx);
    assert_true(dio_gfx_end(gfx, NULL) && dio_gfx_read(gfx, pixels, NULL));
    return dio_hash(DIO_HASH_START, pixels, sizeof pixels);
}

static bool changes_the_picture(actor *enemy)
{
    int health = enemy->health;
    uint64_t with = scene_hash();
    enemy->health = 0;
    uint64_t without = scene_hash();
    enemy->health = health;
    return with != without;
}

TEST(an_enemy_is_drawn_only_in_light_or_while_it_is_fought)
{
    game_rig *rig = open_in_view("##########\n#S.....C.#\n##########\n");
    actor *soldier = &rig->game.sim->actors[0], *enemy = soldier + 1;
    soldier->facing = (dio_vec2){1, 0};
    enemy->facing = (dio_vec2){0, 1};
    rig->game.ticks += 120;
    draw(rig);
    assert_true(changes_the_picture(enemy));

    soldier->facing = (dio_vec2){-1, 0};
    rig->game.ticks += 120;
    draw(rig);
    assert_true(dio_light_get_cell(view.scene->light, 7, 1).seen);
    assert_false(changes_the_picture(enemy));
    soldier->target = 1;
    assert_true(changes_the_picture(enemy));
    rig_close(rig);
}

TEST(what_was_never_seen_is_black_until_the_layer_is_off)
{
    game_rig *rig = open_in_view(TWO_ROOMS);
    draw(rig);
    calm_the_post_pass(rig);
    rig_run(rig, 60);
    dio_vec2 hidden = rig_project(rig, (dio_vec2){12.5F, 1.5F}, 6);
    dio_vec2 lit = rig_project(rig, (dio_vec2){3.5F, 3.5F}, 0);
    const dio_color *pixels = draw(rig);
    assert_int_equal(pixels[(int)hidden.y * SCREEN_WIDTH + (int)hidden.x], DIO_BLACK);
    assert_int_not_equal(pixels[(int)lit.y * SCREEN_WIDTH + (int)lit.x], DIO_BLACK);
    rig_tap(rig, DIO_KEY_F5);
    assert_int_not_equal(draw(rig)[(int)hidden.y * SCREEN_WIDTH + (int)hidden.x], DIO_BLACK);
    rig_close(rig);
}

TEST(each_switch_changes_the_picture_and_changes_it_back)
{
    static const dio_key keys[] = {DIO_KEY_F1, DIO_KEY_F5, DIO_KEY_F6, DIO_KEY_H};
    game_rig *rig = open_in_view(TWO_ROOMS);
    rig_run(rig, 200);
    draw(rig);
    calm_the_post_pass(rig);
    rig_tap(rig, DIO_KEY_P);
    uint64_t plain = picture_hash(rig), state_before = sim_hash(rig->game.sim);
    for (int i = 0; i < COUNT_OF(keys); i++) {
        rig_tap(rig, keys[i]);
        assert_int_not_equal(picture_hash(rig), plain);
        rig_tap(rig, keys[i]);
        assert_int_equal(picture_hash(rig), plain);
    }
    assert_int_equal(sim_hash(rig->game.sim), state_before);
    rig_close(rig);
}

TEST(a_frame_that_covers_many_ticks_loses_no_event)
{
    uint32_t stains[2];
    for (int slow = 0; slow < 2; slow++) {
        game_rig *rig = open_in_view("##########\n#SS...CCC#\n#SB...CLC#\n##########\n");
        for (int tick = 0; tick < 480; tick += slow ? 240 : 4) {
            rig_run(rig, slow ? 240 : 4);
            draw(rig);
        }
        assert_int_equal(rig->game.sim->counters.kills, 6);
        assert_int_equal(view.scene->corpse_count, 6 + rig->game.sim->counters.losses);
        stains[slow] = view.scene->stain_count;
        rig_close(rig);
    }
    assert_int_equal(stains[0], stains[1]);
}

TEST(a_steady_frame_allocates_nothing)
{
    game_rig *rig = open_in_view(GALLERY);
    size_t allocations = 0;
    for (int frame = 0; frame < 300; frame++) {
        if (frame == 240) allocations = allocation_count();
        rig_run(rig, 1);
        draw(rig);
    }
    assert_int_equal(allocation_count(), allocations);
    rig_close(rig);
}

TEST(a_name_in_any_alphabet_is_written)
{
    static const char *const names[] = {"", "Ward %s", "Палата", "{Ward}"};
    game_rig *rig = open_in_view(TWO_ROOMS);
    rig_tap(rig, DIO_KEY_P);
    draw(rig);
    calm_the_post_pass(rig);
    uint64_t blank = 0;
    for (int i = 0; i < COUNT_OF(names); i++) {
        squad_map *map = &rig->game.maps[MISSION_OWN];
        (void)snprintf(map->name, sizeof map->name, "%s", names[i]);
        if (i == 0) blank = picture_hash(rig);
        assert_int_equal(picture_hash(rig) == blank, i == 0);
    }
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_enemy_is_drawn_only_in_light_or_while_it_is_fought),
        cmocka_unit_test(what_was_never_seen_is_black_until_the_layer_is_off),
        cmocka_unit_test(each_switch_changes_the_picture_and_changes_it_back),
        cmocka_unit_test(a_frame_that_covers_many_ticks_loses_no_event),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(a_name_in_any_alphabet_is_written),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
