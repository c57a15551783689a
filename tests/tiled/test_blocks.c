/* What a tile map says is solid. */
#include "files.h"

#define PROPERTY(name, value)                                                                      \
    "<properties><property name='" name "' value='" value "'/></properties>"
#define SHAPE(object) "<objectgroup>" object "</objectgroup>"

static const char rules[] = MAP(TILESET_WITH("<tile id='0'>" PROPERTY(
    "Collides",
    "true") "</tile>"
            "<tile id='1'>" PROPERTY(
                "one_way",
                "true") "</tile>"
                        "<tile id='2'>" PROPERTY(
                            "slope",
                            "up") "</tile>"
                                  "<tile id='3'>" SHAPE(
                                      "<object x='2' y='8' width='10' "
                                      "height='8'/>") "</tile>"
                                                      "<tile id='4'>" SHAPE(
                                                          "<object "
                                                          "y='16'><polygon "
                                                          "points='0,0 0,-4 "
                                                          "16,-12 16,0'/>"
                                                          "</object>") "</tile>"
                                                                       "<tile "
                                                                       "id='5'"
                                                                       ">" SHAPE(
                                                                           "<objec"
                                                                           "t><"
                                                                           "polygo"
                                                                           "n "
                                                                           "points"
                                                                           "='8,0 "
                                                                           "16,8 "
                                                                           "8,16 "
                                                                           "0,8'/"
                                                                           "></"
                                                                           "object"
                                                                           ">") "<"
                                                                                "/"
                                                                                "t"
                                                                                "i"
                                                                                "l"
                                                                                "e"
                                                                                ">"
                                                                                "<"
                                                                                "t"
                                                                                "i"
                                                                                "l"
                                                                                "e"
                                                                                " "
                                                                                "i"
                                                                                "d"
                                                                                "="
                                                                                "'"
                                                                                "6"
                                                                                "'"
                                                                                ">" PROPERTY(
                                                                                    "solid",
                                                                                    "false") "</"
                                                                                             "tile"
                                                                                             ">")
                                    LAYER("0,0,0,0") "<objectgroup offsety='100'><object x='1' "
                                                     "y='2' width='30' height='4'/>"
                                                     "</objectgroup>");

typedef struct found {
    int count;
    dio_block last;
} found;

static void note(void *data, const dio_block *block)
{
    found *all = data;
    all->count++;
    all->last = *block;
}

static found search(const dio_tilemap *tilemap, dio_rect area)
{
    found all = {0};
    dio_tilemap_blocks(tilemap, area, note, &all);
    return all;
}

TEST(properties_and_shapes_make_blocks_that_follow_flips)
{
    const struct {
        uint32_t gid;
        dio_block_kind kind;
        dio_rect box;
        float left_y, right_y;
    } cases[] = {
        {1, DIO_BLOCK_SOLID, {16, 16, 16, 16}, 16, 16},
        {2, DIO_BLOCK_ONE_WAY, {16, 16, 16, 16}, 16, 16},
        {3, DIO_BLOCK_SLOPE, {16, 16, 16, 16}, 32, 16},
        {3 | DIO_GID_FLIP_X, DIO_BLOCK_SLOPE, {16, 16, 16, 16}, 16, 32},
        {3 | DIO_GID_FLIP_Y, DIO_BLOCK_CEILING, {16, 16, 16, 16}, 16, 32},
        {4, DIO_BLOCK_SOLID, {18, 24, 10, 8}, 24, 24},
        {4 | DIO_GID_DIAGONAL | DIO_GID_FLIP_X, DIO_BLOCK_SOLID, {16, 18, 8, 10}, 18, 18},
        {5, DIO_BLOCK_SLOPE, {16, 20, 16, 12}, 28, 20},
        {6, DIO_BLOCK_SOLID, {16, 16, 16, 16}, 16, 16},
    };
    dio_tilemap *tilemap = tilemap_from(canvas_open(0), rules);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_true(dio_map_set(dio_tilemap_map(tilemap), 0, 1, 1, cases[i].gid, NULL));
        found all = search(tilemap, (dio_rect){22, 25, 1, 1});
        assert_int_equal(all.count, 1);
        assert_int_equal(all.last.kind, cases[i].kind);
        assert_int_equal(dio_tilemap_cell_kind(tilemap, 1, 1), cases[i].kind);
        assert_memory_equal(&all.last.box, &cases[i].box, sizeof(dio_rect));
        assert_true(all.last.left_y == cases[i].left_y && all.last.right_y == cases[i].right_y);
        assert_int_equal(search(tilemap, (dio_rect){0, 0, 15, 40}).count, 0);
    }
    dio_tilemap_destroy(tilemap);
}

TEST(a_game_can_make_layers_and_tiles_solid)
{
    dio_tilemap *tilemap = tilemap_from(canvas_open(0), rules);
    const dio_rect everywhere = {-1000, -1000, 2000, 2000};
    for (int i = 0; i < 3; i++) dio_map_set(dio_tilemap_map(tilemap), 0, i % 2, i / 2, 7 + i, NULL);
    assert_int_equal(search(tilemap, everywhere).count, 0);
    dio_tilemap_set_tile_solid(tilemap, 9, true);
    assert_int_equal(search(tilemap, everywhere).count, 1);
    dio_tilemap_set_layer_solid(tilemap, 0, true);
    assert_int_equal(search(tilemap, everywhere).count, 2);
    dio_tilemap_set_layer_solid(tilemap, 0, false);
    dio_tilemap_set_layer_solid(tilemap, 1, true);
    found all = search(tilemap, everywhere);
    assert_int_equal(all.count, 1);
    assert_memory_equal(&all.last.box, &((dio_rect){1, 102, 30, 4}), sizeof(dio_rect));
    dio_tilemap_set_blocking(tilemap, false);
    assert_int_equal(search(tilemap, everywhere).count, 0);
    dio_tilemap_destroy(tilemap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(properties_and_shapes_make_blocks_that_follow_flips),
        cmocka_unit_test(a_game_can_make_layers_and_tiles_solid),
    };
    return cmocka_run_group_tests(tests, write_pictures, NULL);
}
