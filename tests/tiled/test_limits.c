/* Maps past the limits are refused for the right reason, with little memory. */
#include "files.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

TEST(two_billion_cells_are_refused)
{
    assert_refused(MAP_WITH("width='65536' height='32768'", TILESET LAYER("1")),
                   "has 65536 x 32768 cells, but a map has at most 16777216");
    assert_refused(MAP_WITH("width='4096' height='4096'",
                            LAYER("1") LAYER("1") LAYER("1") "<group>" LAYER("1")
                                LAYER("1") "</group>"),
                   "at most 67108864 cells in all");
    assert_refused(MAP_WITH("width='2147483648' height='1'", ""), "from 1 to 65536");
    assert_refused(MAP("<layer width='65536' height='32768'><data/></layer>"),
                   "a layer has at most");
    assert_refused(MAP_WITH("infinite='1'", "<layer><data><chunk x='-65536' y='0' width='65536' "
                                            "height='32768'/></data></layer>"),
                   "a layer has at most");
    assert_refused(MAP("<tileset firstgid='1'><tile id='200000000'/></tileset>"),
                   "at most 1048576");
}

TEST(files_that_include_themselves_are_refused)
{
    write_quoted("self.tx", "<template>\n<object template='self.tx'/></template>");
    assert_refused(MAP("<objectgroup><object template='self.tx'/></objectgroup>"),
                   "self.tx:2: a template cannot use a template");
    write_quoted("self.tsx", "<tileset source='self.tsx'/>");
    assert_refused(MAP("<tileset firstgid='1' source='self.tsx'/>"), "cannot name another");

    /* A circle through a collision shape is harmless, as shapes take no tile from a template. */
    write_quoted("round.tx", "<template><tileset source='round.tsx'/><object gid='1'/></template>");
    write_quoted("round.tsx", "<tileset><tile id='0'><image source='tall.png'/><objectgroup>"
                              "<object template='round.tx'/></objectgroup></tile></tileset>");
    dio_map *map = map_from(MAP("<objectgroup><object template='round.tx'/></objectgroup>"));
    assert_int_equal(map->tileset_count, 1);
    dio_map_destroy(map);
}

static char *nested(int depth, const char *head, const char *open, const char *close,
                    const char *tail)
{
    char *text = NULL;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    fputs(head, out);
    for (int i = 0; i < depth * 2; i++) fputs(i < depth ? open : close, out);
    fputs(tail, out);
    fclose(out);
    return text;
}

TEST(groups_nest_to_the_limit_and_no_further)
{
    const int depths[] = {DIO_MAX_MAP_NESTING, DIO_MAX_MAP_NESTING + 1, 100000};
    for (int i = 0; i < 6; i++) {
        char *text =
            i < 3 ? nested(depths[i], "<map width='1' height='1' tilewidth='1' tileheight='1'>",
                           "<group>", "</group>", "</map>")
                  : nested(depths[i - 3],
                           "{'width':1,'height':1,'tilewidth':1,'tileheight':1,'layers':[",
                           "{'type':'group','layers':[", "]}", "]}");
        if (i % 3 == 0)
            dio_map_destroy(map_from(text));
        else
            assert_refused(text, i == 5 ? "depth" : "nested more than");
        free(text);
    }
}

TEST(data_that_inflates_past_its_layer_is_refused)
{
    enum { SIZE = 32 << 20, ROOM = 1 << 20 };
    const char *const compressions[] = {"zlib", "gzip", "zstd"};
    uint8_t *zeros = calloc(SIZE, 1), *packed = malloc(ROOM);
    for (int i = 0; i < 3; i++) {
        size_t size = pack(compressions[i], zeros, SIZE, packed, ROOM);
        /* With its end cut off, reading on to there would give another error. */
        char *text = packed_map(100, compressions[i], packed, i < 2 ? size / 2 : size);
        assert_refused(text, "the data has more than its 100 x 100 cells");
        free(text);
    }
    free(zeros);
    free(packed);
}

int main(void)
{
    /* Sanitizers reserve far more address space than this. */
    if (!SANITIZED) setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30});
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_billion_cells_are_refused),
        cmocka_unit_test(files_that_include_themselves_are_refused),
        cmocka_unit_test(groups_nest_to_the_limit_and_no_further),
        cmocka_unit_test(data_that_inflates_past_its_layer_is_refused),
    };
    return cmocka_run_group_tests(tests, write_pictures, NULL);
}
