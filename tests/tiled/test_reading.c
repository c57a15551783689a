/* Tiled's formats, and what is said of a damaged file. */
#include "files.h"

#include <diorama/file.h>
#include <diorama/math.h>

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define JSON_MAP(more)                                                                             \
    "{'width': 2, 'height': 2, 'tilewidth': 16, 'tileheight': 16, 'tilesets': [{'firstgid': 1,"    \
    "'name': 'floors', 'tilewidth': 16, 'tileheight': 16, 'image': 'tiles.png'}], " more "}"

static void assert_cells(const char *text)
{
    const uint32_t expected[] = {1, 0, 9, DIO_GID_FLIP_X | 5};
    dio_map *map = map_from(text);
    for (int i = 0; i < 4; i++) assert_int_equal(dio_map_get(map, 0, i % 2, i / 2), expected[i]);
    dio_map_destroy(map);
}

TEST(every_encoding_gives_the_same_cells)
{
    assert_cells(MAP(TILESET LAYER("\n1,0,\r\n9, 2147483653\n")));
    assert_cells("\xef\xbb\xbf" MAP(TILESET LAYER("1,0,9,-2147483643,")));
    assert_cells(MAP(TILESET "<layer><data>\n<tile gid='1'/> <tile/> <tile gid='9'/>"
                             "<tile gid='2147483653'/></data></layer>"));
    assert_cells(JSON_MAP("'layers': [{'type': 'tilelayer', 'data': [1, 0, 9, 2147483653]}]"));
    assert_cells(JSON_MAP("'layers': [{'type': 'tilelayer', 'encoding': 'base64', 'compression': "
                          "'', 'data': 'AQAAAAAAAAAJAAAABQAAgA=='}]"));
    const uint8_t raw[] = {1, 0, 0, 0, 0, 0, 0, 0, 9, 0, 0, 0, 5, 0, 0, 128};
    const char *const compressions[] = {"zlib", "gzip", "zstd"};
    for (int i = 0; i < 3; i++) {
        uint8_t packed[256];
        size_t size = pack(compressions[i], raw, sizeof raw, packed, sizeof packed);
        char *whole = packed_map(2, compressions[i], packed, size);
        char *cut = packed_map(2, compressions[i], packed, size - 3);
        char *sparse = packed_map(3, compressions[i], packed, size);
        assert_cells(whole);
        assert_refused(cut, "layer \"Ground\": the compressed data is damaged");
        assert_refused(sparse, "ends after 4 of its 3 x 3 cells");
        free(whole);
        free(cut);
        free(sparse);
    }
}

TEST(an_infinite_map_reaches_far_in_every_direction)
{
    dio_map *map = map_from(MAP_WITH("infinite='1'", TILESET
                                     "<layer><data encoding='csv'>"
                                     "<chunk x='-60001' y='-3' width='2' height='1'>1,2</chunk>"
                                     "<chunk x='60000' y='60000' width='1' height='1'>3</chunk>"
                                     "</data></layer><layer><data encoding='csv'/></layer>"));
    assert_int_equal(dio_map_get(map, 0, -60000, -3), 2);
    assert_int_equal(dio_map_get(map, 0, 60000, 60000), 3);
    assert_memory_equal(&((dio_cell_box[]){dio_map_cells(map)}),
                        &((dio_cell_box){-60016, -16, 60016, 60016}), sizeof(dio_cell_box));
    assert_true(dio_map_set(map, 1, -7, 900, 4, NULL));
    assert_int_equal(dio_map_get(map, 1, -7, 900), 4);
    assert_false(dio_map_set(map, 1, INT32_MAX, 0, 4, NULL));
    assert_false(dio_map_fill(map, 1, 4, NULL));
    dio_map_destroy(map);
}

static void assert_properties(const char *text)
{
    dio_map *map = map_from(text);
    const dio_properties *all = &map->properties;
    assert_true(dio_property_find(all, "hp")->number == -3.5);
    assert_int_equal(dio_property_find(all, "on")->kind, DIO_PROPERTY_BOOL);
    assert_true(dio_property_find(all, "on")->number == 1);
    assert_string_equal(dio_property_find(all, "note")->text, "two\nlinés");
    assert_string_equal(dio_property_find(all, "tint")->text, "#10203080");
    assert_string_equal(dio_property_find(all, "next")->text, "../b.tmx");
    assert_true(dio_property_find(&dio_property_find(all, "loot")->members, "gold")->number == 7);
    assert_null(dio_property_find(all, "gold"));
    dio_map_destroy(map);
}

TEST(properties_are_typed_alike_in_both_formats)
{
    assert_properties(MAP(
        "<properties><property name='hp' type='float' value='-3.5'/>"
        "<property name='on' type='bool' value='true'/><property name='note'>two\nlinés</property>"
        "<property name='tint' type='color' value='#80102030'/>"
        "<property name='next' type='file' value='a/../../b.tmx'/>"
        "<property name='loot' type='class'>\n<properties>"
        "<property name='gold' type='int' value='7'/></properties>\n</property></properties>"));
    assert_properties(JSON_MAP(
        "'properties': [{'name': 'hp', 'type': 'float', 'value': -3.5}, {'name': 'on', 'type': "
        "'bool', 'value': true}, {'name': 'note', 'value': 'two\\nlinés'}, {'name': 'tint', "
        "'type': 'color', 'value': '#80102030'}, {'name': 'next', 'type': 'file', 'value': "
        "'a/../../b.tmx'}, {'name': 'loot', 'type': 'class', 'value': {'gold': 7}}]"));
}

static void *read_noting(void *count, const char *path, size_t most, size_t *size, dio_error *err)
{
    ++*(int *)count;
    return dio_file_read(path, most, size, err);
}

TEST(templates_bring_their_tiles_and_can_be_overridden)
{
    mkdir("наборы 游戏", 0777);
    write_quoted("наборы 游戏/set.tsj",
                 "{'type': 'tileset', 'name': 'props', 'tiles': [{'id': 7, 'type': 'crate', "
                 "'image': '..\\\\tall.png', 'y': 8, 'height': 10, 'properties': [{'name': 'a', "
                 "'value': 1}, {'name': 'b', 'value': 1}, {'name': 'c', 'value': 1}]}, "
                 "{'id': 9, 'image': 'lost.png'}]}");
    write_quoted(
        "наборы 游戏/crate.tx",
        "<template><tileset firstgid='100' source='set.tsj'/>"
        "<object name='box' gid='1073741931' rotation='90'><properties>"
        "<property name='b' type='int' value='2'/><property name='c' type='int' value='2'/>"
        "</properties></object></template>");
    write_quoted("карта.tmx",
                 MAP(TILESET
                     "<objectgroup><object template='наборы 游戏/crate.tx' y='9' width='40'>"
                     "<properties><property name='c' type='int' value='3'/></properties>"
                     "</object><object template='./наборы 游戏/crate.tx' y='2' name='top'/>"
                     "<object y='20'><polyline points='0,0 4.5,-2'/></object></objectgroup>"));
    int reads = 0;
    dio_map *map =
        dio_map_load("карта.tmx", &(dio_source){.read = read_noting, .data = &reads}, NULL);
    assert_non_null(map);
    assert_int_equal(reads, 6);
    const dio_map_object *objects = map->layers[0].objects.items, *crate = &objects[1];
    assert_string_equal(objects[0].name, "top");
    assert_string_equal(crate->name, "box");
    assert_string_equal(crate->class_name, "crate");
    assert_int_equal(crate->gid, DIO_GID_FLIP_Y | 17);
    assert_true(crate->size.x == 40 && crate->size.y == 10 && crate->degrees == 90);
    for (int i = 0; i < 3; i++)
        assert_true(dio_property_find(&crate->properties, (char[]){'a' + i, 0})->number == i + 1);
    assert_true(objects[2].point_count == 2 && objects[2].points[1].x == 4.5F);
    dio_map_destroy(map);
    assert_refused(MAP("<tileset firstgid='1' source='наборы 游戏/set.tsj'/>" LAYER("10,0,0,0")),
                   "tile 10: picture наборы 游戏/lost.png");
}

TEST(groups_pass_their_look_down)
{
    dio_map *map = map_from(MAP("<group offsetx='3' opacity='0.5' parallaxx='0.5' "
                                "tintcolor='#ff8000'><imagelayer offsetx='4' opacity='0.5' "
                                "parallaxx='0.5' tintcolor='#80ffff'/></group>"));
    const dio_map_layer *inner = &map->layers[1];
    assert_true(inner->offset.x == 7 && inner->opacity == 0.25F && inner->parallax.x == 0.25F);
    assert_int_equal(inner->tint, DIO_RGB(128, 128, 0));
    dio_map_destroy(map);
}

TEST(faults_are_named_with_their_place)
{
    assert_refused(MAP(TILESET "\n\n" LAYER("1,1,1,212")),
                   "test.map:3: layer \"Ground\": tile 212 is not in \"floors\", which has 9 tiles "
                   "from 1, in cell (1, 1)");
    assert_refused(MAP(TILESET LAYER("1,1,x,1")), "cell (0, 1) is not a tile's number");
    assert_refused(MAP(TILESET LAYER("1,1,1,1,1")), "more than its 2 x 2 cells");
    assert_refused(MAP("\n<tileset firstgid='1' source='gone.tsx'/>"),
                   "test.map:2: tileset gone.tsx");
    assert_refused(MAP("<tileset firstgid='1' source='test.map'/>"), "is a map, not a tileset");
    assert_refused(MAP("<imagelayer><image source='test.map'/></imagelayer>"), "picture test.map");
    assert_refused(MAP_WITH("orientation='round'", ""),
                   "orientation is \"round\", but must be one");
    assert_refused(MAP_WITH("width='wide'", ""), "width is \"wide\", which is not a number");
    assert_refused("<map>\n<layer>\n</map>", "test.map:3: is not valid XML");
    assert_refused("{'frames': []}", "is not a map from Tiled");
    assert_refused(JSON_MAP("'layers': [3]"), "layers is not an array of objects");
}

TEST(an_animation_leaves_out_tiles_that_are_gone)
{
    dio_map *map = map_from(
        MAP(TILESET_WITH("<tile id='0'><animation><frame tileid='40' duration='9'/>"
                         "<frame tileid='4' duration='7'/></animation></tile>") LAYER("1,0,0,0")));
    const dio_map_tile *tile = dio_map_tile_of(map, 1);
    assert_int_equal(tile->frame_count, 1);
    assert_ptr_equal(tile->frames[0].tile, dio_map_tile_of(map, 5));
    dio_map_destroy(map);
}

TEST(tiles_stay_in_place_when_their_picture_changes_size)
{
    /* The picture has three columns now. The tile is the second of its second row. */
    const struct {
        const char *set;
        uint32_t gid;
    } cases[] = {{"columns='2'><image source='tiles.png'/>", 4},
                 {"><image source='tiles.png' width='32' height='32'/>", 4},
                 {"><image source='tiles.png' width='80' height='80'/>", 7},
                 {"><image source='tiles.png' width='32' height='16'/>", 5}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[400];
        snprintf(text, sizeof text,
                 MAP("<tileset firstgid='1' tilewidth='16' tileheight='16' %s</tileset>"),
                 cases[i].set);
        dio_map *map = map_from(text);
        assert_memory_equal(&dio_map_tile_of(map, cases[i].gid)->source,
                            &((dio_rect){16, 16, 16, 16}), sizeof(dio_rect));
        dio_map_destroy(map);
    }
}

TEST(an_isometric_tilesets_shapes_lie_at_the_foot_of_the_tile)
{
    dio_map *map = map_from(
        MAP("<tileset firstgid='1' tilewidth='16' tileheight='48'>"
            "<grid orientation='isometric' width='16' height='8'/><image source='tall.png'/>"
            "<tile id='0'><objectgroup><object x='4' y='0' width='4' "
            "height='8'/></objectgroup></tile></tileset>"));
    const dio_map_object *shape = dio_map_tile_of(map, 1)->shapes.items;
    const dio_vec2 corners[] = {{12, 42}, {16, 44}, {8, 48}, {4, 46}};
    assert_int_equal(shape->shape, DIO_OBJECT_POLYGON);
    for (int i = 0; i < 4; i++)
        assert_true(shape->position.x + shape->points[i].x == corners[i].x &&
                    shape->position.y + shape->points[i].y == corners[i].y);
    dio_map_destroy(map);
}

TEST(a_classs_members_are_the_same_in_both_formats)
{
    const char *const texts[] = {
        MAP("<properties><property name='door' type='class'><properties>"
            "<property name='art' type='file' value='../tiles.png'/><property name='glow' "
            "type='color' value='#80112233'/>"
            "<property name='says' value='../a.b'/></properties></property></properties>"),
        "{'width': 2, 'height': 2, 'tilewidth': 16, 'tileheight': 16, 'properties': [{'name': "
        "'door', "
        "'type': 'class', 'value': {'art': '../tiles.png', 'glow': '#80112233', 'says': "
        "'../a.b'}}]}"};
    mkdir("maps", 0777);
    for (int i = 0; i < 2; i++) {
        write_quoted("maps/door.map", texts[i]);
        dio_map *map = dio_map_load("maps/door.map", NULL, NULL);
        const dio_property *members = map->properties.items[0].members.items;
        assert_string_equal(members[0].text, "tiles.png");
        assert_string_equal(members[1].text, "#11223380");
        assert_string_equal(members[2].text, "../a.b");
        dio_map_destroy(map);
    }
}

TEST(numbers_are_read_alike_under_a_locale_with_a_decimal_comma)
{
    /* localedef makes one from these few lines, as a bare system has none. */
    write_quoted("comma.def",
                 "LC_NUMERIC\ndecimal_point ','\nthousands_sep ''\ngrouping -1\nEND LC_NUMERIC\n");
    /* NOLINTNEXTLINE(cert-env33-c): a fixed command. It reports the other categories as missing. */
    int status = system("localedef -c -i comma.def ./comma 2>/dev/null");
    setenv("LOCPATH", ".", 1);
    if (status < 0 || !setlocale(LC_NUMERIC, "comma")) skip();
    assert_string_equal(localeconv()->decimal_point, ",");
    const char *const texts[] = {
        MAP("<objectgroup opacity='0.5'><object x='1.25'><polygon points='0,0 2.5,7.75 "
            "1,3'/></object></objectgroup>"),
        JSON_MAP("'layers': [{'type': 'objectgroup', 'opacity': 0.5, 'objects': [{'x': 1.25, "
                 "'polygon': [{'x': 0, 'y': 0}, {'x': 2.5, 'y': 7.75}, {'x': 1, 'y': 3}]}]}]")};
    for (int i = 0; i < 2; i++) {
        dio_map *map = map_from(texts[i]);
        const dio_map_object *object = map->layers[0].objects.items;
        assert_true(map->layers[0].opacity == 0.5F && object->position.x == 1.25F);
        assert_true(object->points[1].x == 2.5F && object->points[1].y == 7.75F &&
                    object->points[2].x == 1);
        dio_map_destroy(map);
    }
    setlocale(LC_NUMERIC, "C");
}

TEST(damage_anywhere_gives_a_map_or_an_error)
{
    static const char sound[] =
        MAP(TILESET_WITH("<tile id='1'><animation><frame tileid='2' duration='9'/></animation>"
                         "<objectgroup><object><polygon points='0,0 9,9 0,9'/></object>"
                         "</objectgroup></tile>")
                LAYER("1,2,3,4") "<group><objectgroup><object gid='2' rotation='11' width='33'/>"
                                 "</objectgroup></group>");
    dio_random random = {8};
    int loaded = 0;
    for (int round = 0; round < 2000; round++) {
        char text[sizeof sound];
        memcpy(text, sound, sizeof sound);
        text[dio_random_below(&random, sizeof sound - 1)] =
            "09-e,x <'"[dio_random_below(&random, 9)];
        dio_error err = {""};
        dio_map *map = dio_map_decode(text, sizeof text - 1, "m.tmx", NULL, &err);
        if (!map) assert_error_has(&err, "m.tmx");
        loaded += map != NULL;
        dio_map_destroy(map);
    }
    assert_true(loaded > 20 && loaded < 1900);
}

#define ROWS_IN_JSON "[1, 2, 3, 4, 5, 6, 7, 8,\n 9, 8, 7, 6, 5, 4, 3, 2,\n 1, 0, 0, 0, 0, 0, 0, "
#define LONG_JSON(rest)                                                                            \
    "{'type': 'map', 'width': 8, 'height': 3, 'tilewidth': 16, 'tileheight': 16, 'tilesets': "     \
    "[{'firstgid': 1, 'tilewidth': 16, 'tileheight': 16, 'image': 'tiles.png'}], 'layers': ["      \
    "{'type': 'tilelayer', 'data': " ROWS_IN_JSON "5]}, {'type': 'group', 'layers': ["             \
    "{'type': 'tilelayer', 'data': " ROWS_IN_JSON "7]}]}]" rest

TEST(long_arrays_of_cells_keep_their_layers_and_their_lines)
{
    dio_map *map = map_from(LONG_JSON("}"));
    assert_int_equal(dio_map_get(map, 0, 0, 1), 9);
    assert_int_equal(dio_map_get(map, 0, 7, 2), 5);
    assert_int_equal(dio_map_get(map, 2, 7, 2), 7);
    dio_map_destroy(map);
    assert_refused(LONG_JSON(", ]"), "test.map:5: is not valid JSON");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(an_infinite_map_reaches_far_in_every_direction),
        cmocka_unit_test(properties_are_typed_alike_in_both_formats),
        cmocka_unit_test(templates_bring_their_tiles_and_can_be_overridden),
        cmocka_unit_test(long_arrays_of_cells_keep_their_layers_and_their_lines),
        cmocka_unit_test(groups_pass_their_look_down),
        cmocka_unit_test(faults_are_named_with_their_place),
        cmocka_unit_test(an_animation_leaves_out_tiles_that_are_gone),
        cmocka_unit_test(tiles_stay_in_place_when_their_picture_changes_size),
        cmocka_unit_test(an_isometric_tilesets_shapes_lie_at_the_foot_of_the_tile),
        cmocka_unit_test(a_classs_members_are_the_same_in_both_formats),
        cmocka_unit_test(numbers_are_read_alike_under_a_locale_with_a_decimal_comma),
        cmocka_unit_test(damage_anywhere_gives_a_map_or_an_error),
    };
    return cmocka_run_group_tests(tests, write_pictures, NULL);
}
