/* Where tiles land, and what drawing them costs. */
#include "files.h"
#include "support/allocations.h"

#include <diorama/camera.h>
#include <diorama/math.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const dio_map_view plain = {.size = {CANVAS_SIDE, CANVAS_SIDE}};

static void show(const char *text, dio_map_view view, double seconds)
{
    dio_tilemap *tilemap = tilemap_from(canvas_open(DIO_BLACK), text);
    dio_tilemap_set_time(tilemap, seconds);
    dio_tilemap_draw(tilemap, &view);
    canvas_show();
    dio_tilemap_destroy(tilemap);
}

/* The colours of a tile's quarters, by their initials. */
static void assert_quarters(int left, int top, const char *expected)
{
    const dio_color colors[] = {RED, GREEN, BLUE, DIO_WHITE};
    for (int i = 0; i < 4; i++) {
        int x = left + i % 2 * 8, y = top + i / 2 * 8;
        assert_fills(colors[strcspn("rgbw", (char[]){expected[i], 0})],
                     (dio_irect){x, y, x + 8, y + 8});
    }
}

TEST(all_eight_flips_stay_in_their_cell)
{
    const char *const quarters[] = {"rgbw", "rbgw", "bwrg", "gwrb", "grwb", "brwg", "wbgr", "wgbr"};
    for (uint32_t flags = 0; flags < 8; flags++) {
        char text[512];
        snprintf(text, sizeof text, MAP(TILESET LAYER("0,0,0,%u")), flags << 29 | 1);
        show(text, plain, 0);
        assert_quarters(16, 16, quarters[flags]);
    }
}

TEST(a_flipped_tile_object_keeps_its_box)
{
    show(MAP(TILESET "<objectgroup><object gid='2147483649' x='5' y='30' width='16' height='16'/>"
                     "</objectgroup>"),
         plain, 0);
    assert_quarters(5, 14, "grwb");
    show("{'width': 2, 'height': 2, 'tilewidth': 16, 'tileheight': 16, 'tilesets': [{'firstgid': 1,"
         "'tilewidth': 16, 'tileheight': 16, 'image': 'tiles.png'}], 'layers': [{'type': "
         "'objectgroup', 'objects': [{'gid': 2147483649, 'x': 5, 'y': 30}]}]}",
         plain, 0);
    assert_quarters(5, 14, "grwb");
}

static dio_tilemap *green_map(dio_gfx *gfx, int side)
{
    dio_map *map =
        dio_map_create(&(dio_map_desc){side, side, 16, 16, .image = "tiles.png"}, NULL, NULL);
    for (int i = 0; i < side * side; i++)
        assert_true(dio_map_set(map, 0, i % side, i / side, dio_noise(i, 0, 0) << 29 | 5, NULL));
    return dio_tilemap_create(gfx, map, NULL);
}

static dio_node add_map(dio_world *world, dio_tilemap *tilemap)
{
    dio_node node = dio_node_create(world, &(dio_node_desc){0}, NULL);
    assert_true(dio_node_set_tilemap(world, node, tilemap));
    return node;
}

TEST(no_zoom_or_pan_opens_a_seam)
{
    const double zooms[] = {1.075, 1.1985, 1.9393};
    dio_gfx *gfx = canvas_open(RED);
    dio_world *world = dio_world_create(plain.size, NULL);
    add_map(world, green_map(gfx, 64));
    for (int frame = 0; frame < 240; frame++) {
        int step = frame / 12;
        float density = frame % 12 < 6 ? 1 : 1.25F;
        dio_world_set_view(world, (dio_vec2){CANVAS_SIDE / density, CANVAS_SIDE / density});
        dio_world_set_filter(world, frame % 2 ? DIO_FILTER_LINEAR : DIO_FILTER_NEAREST);
        dio_camera_zoom_to(world, zooms[frame % 3], 0);
        dio_camera_move_to(world, (dio_point){step * 0.1, step * -0.1}, 0);
        dio_gfx_begin(gfx, &(dio_frame_desc){RED, density});
        assert_true(dio_world_draw(world, gfx, NULL));
        canvas_show();
        assert_int_equal(canvas_count(GREEN), CANVAS_SIDE * CANVAS_SIDE);
    }
    dio_world_destroy(world);
}

TEST(no_zoom_opens_a_seam_between_diamonds)
{
    enum { WIDTH = 16, HEIGHT = 8, SIDE = 200 };
    dio_color diamond[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int across = abs(2 * (i % WIDTH) + 1 - WIDTH), down = abs(2 * (i / WIDTH) + 1 - HEIGHT);
        diamond[i] = across + 2 * down <= WIDTH ? GREEN : 0;
    }
    assert_true(dio_image_save("diamond.png", &(dio_image){WIDTH, HEIGHT, diamond}, NULL));
    dio_map *map = map_from(
        "<map orientation='isometric' infinite='1' width='200' height='200' tilewidth='16' "
        "tileheight='8'>"
        "<tileset firstgid='1' tilewidth='16' tileheight='8'><image source='diamond.png'/>"
        "</tileset><layer><data encoding='csv'/></layer></map>");
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_true(dio_map_set(map, 0, i % SIDE, i / SIDE, 1, NULL));
    dio_gfx *gfx = canvas_open(RED);
    dio_world *world = dio_world_create(plain.size, NULL);
    add_map(world, dio_tilemap_create(gfx, map, NULL));
    for (int frame = 0; frame < 200; frame++) {
        dio_camera_zoom_to(world, 0.8 + frame * (frame % 2 ? 0.0137 : 0.02), 0);
        dio_camera_move_to(world, (dio_point){frame * 0.1, frame * -0.03}, 0);
        dio_gfx_begin(gfx, &(dio_frame_desc){.clear = RED});
        assert_true(dio_world_draw(world, gfx, NULL));
        canvas_show();
        assert_int_equal(canvas_count(GREEN), CANVAS_SIDE * CANVAS_SIDE);
    }
    dio_world_destroy(world);
}

TEST(a_large_map_costs_its_visible_tiles_and_no_memory)
{
    dio_gfx *gfx = canvas_open(RED);
    dio_world *world = dio_world_create(plain.size, NULL);
    add_map(world, green_map(gfx, 1000));
    dio_world_set_sort(world, DIO_SORT_DEPTH);
    dio_camera_move_to(world, (dio_point){3001, -5003}, 0);
    size_t before = 0;
    for (int frame = 0; frame < 6; frame++) {
        before = allocation_count();
        dio_gfx_begin(gfx, &(dio_frame_desc){0});
        assert_true(dio_world_draw(world, gfx, NULL) && dio_gfx_end(gfx, NULL));
    }
    assert_int_equal(allocation_count(), before);
    assert_int_equal(dio_gfx_get_info(gfx).quads, 26 * 26);
    dio_world_destroy(world);
}

static const char *const grids[] = {
    "orientation='orthogonal' renderorder='left-up'",
    "orientation='isometric'",
    "orientation='staggered' staggeraxis='x'",
    "orientation='staggered' staggerindex='even'",
    "orientation='hexagonal' hexsidelength='6'",
    "orientation='hexagonal' hexsidelength='8' staggeraxis='x' staggerindex='even'",
};

static dio_tilemap *scattered(dio_gfx *gfx, const char *grid, dio_random *random)
{
    char text[1024];
    snprintf(text, sizeof text,
             MAP_WITH("infinite='1' height='7' %s",
                      TILESET "<tileset firstgid='10'><tileoffset x='-9' y='5'/><tile id='0'>"
                              "<image source='tall.png'/></tile></tileset><layer/>"),
             grid);
    dio_tilemap *tilemap = tilemap_from(gfx, text);
    for (int i = 0; i < 6000; i++) {
        uint32_t bits = dio_random_next(random);
        dio_map_set(dio_tilemap_map(tilemap), 0, (int)(bits & 127) - 64,
                    (int)(bits >> 7 & 127) - 64, (bits & 0xc0000000) | (bits >> 14 & 3 ? 1 : 10),
                    NULL);
    }
    return tilemap;
}

static void draw_moved_back(void *gfx, const dio_map_piece *piece)
{
    dio_sprite sprite = piece->sprite;
    sprite.position = (dio_vec2){sprite.position.x - 4000, sprite.position.y - 4000};
    dio_draw_sprite(gfx, &sprite);
}

static void draw_piece(void *gfx, const dio_map_piece *piece)
{
    dio_draw_sprite(gfx, &piece->sprite);
}

/* Against each cell drawn by itself, at a scale that pages have. */
static void assert_pages_are_right(dio_gfx *gfx, dio_tilemap *tilemap, const dio_map_view *view)
{
    static dio_color paged[CANVAS_SIDE * CANVAS_SIDE], expected[CANVAS_SIDE * CANVAS_SIDE];
    dio_gfx_begin(gfx, &(dio_frame_desc){.clear = RED});
    dio_tilemap_draw(tilemap, view);
    assert_true(dio_gfx_end(gfx, NULL) && dio_gfx_read(gfx, paged, NULL));
    dio_gfx_begin(gfx, &(dio_frame_desc){.clear = RED});
    dio_tilemap_walk(tilemap, 0, view, draw_piece, gfx);
    assert_true(dio_gfx_end(gfx, NULL) && dio_gfx_read(gfx, expected, NULL));
    assert_memory_equal(paged, expected, sizeof paged);
}

static void draw_frames(dio_gfx *gfx, dio_tilemap *tilemap, const dio_map_view *view, int count)
{
    while (count-- > 0) {
        dio_gfx_begin(gfx, &(dio_frame_desc){.clear = RED});
        dio_tilemap_draw(tilemap, view);
        assert_true(dio_gfx_end(gfx, NULL));
    }
}

TEST(a_map_seen_from_afar_is_a_few_pages_that_follow_its_edits_and_animations)
{
    const char *const kinds[] = {"orthogonal", "isometric", "staggered"};
    dio_gfx *gfx = canvas_open(RED);
    dio_random chance = {5};
    for (size_t kind = 0; kind < DIO_COUNT(kinds); kind++) {
        char text[1024];
        snprintf(
            text, sizeof text,
            MAP_WITH("orientation='%s' infinite='1' width='1' height='1'",
                     TILESET_WITH(
                         "<tile id='1'><animation><frame tileid='4' duration='100'/>"
                         "<frame tileid='2' duration='100'/></animation></tile>") "<layer><data "
                                                                                  "encoding='csv'/"
                                                                                  "></layer>"),
            kinds[kind]);
        dio_tilemap *tilemap = tilemap_from(gfx, text);
        dio_map *map = dio_tilemap_map(tilemap);
        dio_map_view view = {{133, 91}, {1.0F / 16, 1.0F / 16}, .size = plain.size};
        /* The first edits are too many to be followed one by one. */
        for (int edits = 60000; edits > 0; edits = edits > 20 ? 20 : edits - 7) {
            for (int i = 0; i < edits; i++) {
                int x = (int)dio_random_below(&chance, 380),
                    y = (int)dio_random_below(&chance, 380);
                uint32_t gid = edits > 20 ? 1 + dio_random_below(&chance, 5) : (uint32_t)i % 2 * 5;
                assert_true(dio_map_set(map, 0, x - 120, y - 100, gid, NULL));
            }
            assert_pages_are_right(gfx, tilemap, &view);
        }
        dio_tilemap_set_time(tilemap, 0.15);
        draw_frames(gfx, tilemap, &view, 32);
        assert_uint_in_range(dio_gfx_get_info(gfx).quads, 1, 8000);
        assert_pages_are_right(gfx, tilemap, &view);
        dio_tilemap_destroy(tilemap);
    }
}

TEST(pages_open_no_seam_at_any_zoom)
{
    dio_gfx *gfx = canvas_open(RED);
    dio_tilemap *tilemap = green_map(gfx, 700);
    for (int i = 0; i < 12; i++) {
        float scale = 0.04F + 0.007F * (float)i;
        dio_map_view view = {{-0.37 * i, -1.1 * i},
                             {scale, scale},
                             plain.size,
                             .paint.filter = i % 2 ? DIO_FILTER_LINEAR : DIO_FILTER_NEAREST};
        view.origin = dio_point_sub(view.origin, (dio_point){2, 2});
        dio_gfx_begin(gfx, &(dio_frame_desc){.clear = RED});
        dio_tilemap_draw(tilemap, &view);
        canvas_show();
        assert_int_equal(canvas_count(GREEN), CANVAS_SIDE * CANVAS_SIDE);
    }
    dio_tilemap_destroy(tilemap);
}

TEST(culling_changes_no_pixel)
{
    dio_random random = {3};
    for (size_t i = 0; i < sizeof grids / sizeof *grids; i++) {
        dio_gfx *gfx = canvas_open(DIO_BLACK);
        dio_tilemap *tilemap = scattered(gfx, grids[i], &random);
        dio_map_view view = {.origin = {dio_random_below(&random, 300), 170}, .size = plain.size};
        dio_tilemap_draw(tilemap, &view);
        const size_t bytes = sizeof(dio_color) * CANVAS_SIDE * CANVAS_SIDE;
        uint64_t culled = dio_hash(DIO_HASH_START, canvas_show(), bytes);
        assert_true(canvas_count(RED) > 1000);

        /* Drawn from a view that holds the whole map, and moved back. */
        view.origin = (dio_point){view.origin.x + 4000, view.origin.y + 4000};
        view.size = (dio_vec2){9000, 9000};
        dio_gfx_begin(gfx, &(dio_frame_desc){.clear = DIO_BLACK});
        dio_tilemap_walk(tilemap, 0, &view, draw_moved_back, gfx);
        assert_int_equal(dio_hash(DIO_HASH_START, canvas_show(), bytes), culled);
        dio_tilemap_destroy(tilemap);
    }
}

TEST(a_point_near_a_centre_is_in_that_cell)
{
    dio_random random = {4};
    for (size_t i = 0; i < sizeof grids / sizeof *grids; i++) {
        char text[256];
        snprintf(text, sizeof text, MAP_WITH("width='5' height='7' %s", ""), grids[i]);
        dio_map *map = map_from(text);
        for (int round = 0; round < 500; round++) {
            int x = round % 23 - 11, y = round / 23 - 11, found_x, found_y;
            dio_rect cell = dio_map_cell_rect(map, x, y);
            dio_vec2 turn = dio_direction(dio_random_range(&random, 0, 7));
            dio_map_cell_at(map, (dio_vec2){cell.x + 8 + turn.x * 5.6F, cell.y + 8 + turn.y * 5.6F},
                            &found_x, &found_y);
            assert_true(found_x == x && found_y == y);
        }
        dio_map_destroy(map);
    }
}

TEST(animations_follow_the_time)
{
    static const char text[] =
        MAP(TILESET_WITH("<tile id='0'><animation><frame tileid='4' duration='100'/>"
                         "<frame tileid='1' duration='150'/></animation></tile>") LAYER("1,0,0,0"));
    const double seconds[] = {0, 0.1, 0.101, 0.25, 0.251, 2500.2};
    const dio_color colors[] = {GREEN, GREEN, MAGENTA, MAGENTA, GREEN, MAGENTA};
    for (int i = 0; i < 6; i++) {
        show(text, plain, seconds[i]);
        assert_fills(colors[i], (dio_irect){0, 0, 16, 16});
    }
}

TEST(parallax_is_measured_from_its_origin_and_pictures_repeat)
{
    static const char text[] =
        MAP_WITH("width='1' height='1' parallaxoriginx='40' parallaxoriginy='200'",
                 "<imagelayer parallaxx='0.5' repeaty='1'><image source='tall.png'/></imagelayer>");
    show(text, plain, 0);
    assert_fills(BLUE, (dio_irect){80, 0, 96, CANVAS_SIDE});
    show(text, (dio_map_view){.origin = {-20, 7}, .size = plain.size}, 0);
    assert_fills(BLUE, (dio_irect){70, 0, 86, CANVAS_SIDE});
}

TEST(actors_pass_behind_and_in_front_of_tall_tiles)
{
    for (int round = 0; round < 4; round++) {
        char text[1024];
        snprintf(text, sizeof text,
                 MAP_WITH("width='2' height='2' %s",
                          TILESET "<tileset firstgid='10'><tile id='0'><image source='tall.png'/>"
                                  "</tile></tileset>" LAYER("5,5,5,10")),
                 grids[round / 2]);
        dio_gfx *gfx = canvas_open(DIO_BLACK);
        dio_world *world = dio_world_create(plain.size, NULL);
        dio_world_set_sort(world, DIO_SORT_DEPTH);
        dio_camera_move_to(world, (dio_point){0}, 0);
        /* The map is centred on the origin. In either grid, the picture's base is at 16. */
        double foot = 16 + (round % 2 ? 1 : -1);
        dio_node actor = dio_node_create(world, &(dio_node_desc){.y = foot - 16}, NULL);
        add_map(world, tilemap_from(gfx, text));
        dio_node_set(world, actor, DIO_NODE_COLOR, RED);
        assert_true(dio_world_draw(world, gfx, NULL));
        canvas_show();
        assert_int_equal(canvas_at(204, 200), round % 2 ? RED : BLUE);
        assert_int_equal(canvas_at(188, 200), RED);
        dio_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_eight_flips_stay_in_their_cell),
        cmocka_unit_test(a_flipped_tile_object_keeps_its_box),
        cmocka_unit_test(no_zoom_or_pan_opens_a_seam),
        cmocka_unit_test(no_zoom_opens_a_seam_between_diamonds),
        cmocka_unit_test(a_large_map_costs_its_visible_tiles_and_no_memory),
        cmocka_unit_test(a_map_seen_from_afar_is_a_few_pages_that_follow_its_edits_and_animations),
        cmocka_unit_test(pages_open_no_seam_at_any_zoom),
        cmocka_unit_test(culling_changes_no_pixel),
        cmocka_unit_test(a_point_near_a_centre_is_in_that_cell),
        cmocka_unit_test(animations_follow_the_time),
        cmocka_unit_test(parallax_is_measured_from_its_origin_and_pictures_repeat),
        cmocka_unit_test(actors_pass_behind_and_in_front_of_tall_tiles),
    };
    return cmocka_run_group_tests(tests, write_pictures, NULL);
}
