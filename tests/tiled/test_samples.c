/* Other people's maps against Tiled's pictures of them, and other people's sheets. */
#include "files.h"

#include <diorama/atlas.h>
#include <diorama/file.h>

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

extern char **environ;

/* Pictures that cannot match whole, and the thousandths of their pixels that may differ. */
static const struct {
    const char *name;
    int allowed;
} exceptions[] = {
    /* Tiled 1.8.2's rasteriser cannot read XML templates, and draws grey boxes for their tiles. */
    {"tiled_object_template.tmx", 560},
    {"sandbox.tmx", 14},
    /* It also does not read an image layer's repeats from JSON. */
    {"all_layer_types/map.json", 250},
    /* Scaled objects, and one that lies on exactly half a pixel. */
    {"title.json", 1},
    {"finite_diamond.tmx", 1},
};

static bool differs(dio_color a, dio_color b)
{
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)((a >> shift & 255) * (a >> 24)) - (int)((b >> shift & 255) * (b >> 24))) >
            4 * 255)
            return true;
    return abs((int)(a >> 24) - (int)(b >> 24)) > 3;
}

static void compare(const char *picture)
{
    char map[1024], program[1024];
    const char *timed = strstr(picture, ".at-650ms");
    snprintf(map, sizeof map, "%.*s",
             (int)((timed ? timed : strstr(picture, ".expected")) - picture), picture);
    snprintf(program, sizeof program, "%s/diorama", getenv("DIO_BUILD_DIR"));
    char *arguments[] = {
        program, "map", "render", map, "-o", "out.png", "--at", timed ? "650" : "0", NULL};
    pid_t child;
    int status;
    assert_int_equal(posix_spawn(&child, program, NULL, NULL, arguments, environ), 0);
    assert_true(waitpid(child, &status, 0) == child && status == 0);

    dio_image ours, theirs;
    assert_true(dio_image_load("out.png", &ours, NULL));
    assert_true(dio_image_load(picture, &theirs, NULL));
    assert_true(ours.width == theirs.width && ours.height == theirs.height);
    long wrong = 0, allowed = 0, count = (long)ours.width * ours.height;
    for (long i = 0; i < count; i++) wrong += differs(ours.pixels[i], theirs.pixels[i]);
    for (size_t i = 0; i < sizeof exceptions / sizeof *exceptions; i++)
        if (strstr(picture, exceptions[i].name)) allowed = count * exceptions[i].allowed / 1000;
    if (wrong > allowed) fail_msg("%s: %ld pixels differ", picture, wrong);
    dio_image_free(&ours);
    dio_image_free(&theirs);
}

static int visit_all(const char *path, const char *ending, void (*visit)(const char *path))
{
    dio_listing names;
    if (dio_path_kind_of(path) == DIO_PATH_FILE) {
        if (!strstr(path, ending)) return 0;
        visit(path);
        return 1;
    }
    assert_true(dio_folder_list(path, &names, NULL));
    int count = 0;
    for (size_t i = 0; i < names.count; i++) {
        char inner[1024];
        snprintf(inner, sizeof inner, "%s/%s", path, names.names[i]);
        count += visit_all(inner, ending, visit);
    }
    dio_listing_free(&names);
    return count;
}

TEST(maps_match_tileds_pictures)
{
    assert_true(visit_all(shared_path("samples/tiled"), ".expected.png", compare) >= 35);
}

TEST(tiles_can_be_parts_of_a_picture)
{
    dio_map *map =
        dio_map_load(shared_path("samples/tiled/tiled-examples/forest/forest.tmx"), NULL, NULL);
    assert_int_equal(map->image_count, 1);
    assert_memory_equal(&dio_map_tile_of(map, 14)->frames[1].tile->source,
                        &((dio_rect){116, 850, 25, 25}), sizeof(dio_rect));
    dio_map_destroy(map);
}

static void load_sheet(const char *path)
{
    dio_error err;
    dio_sheet *sheet = dio_sheet_load(path, NULL, &err);
    if (!sheet) fail_msg("%s", err.message);
    dio_sheet_destroy(sheet);
}

TEST(sheets_load)
{
    assert_int_equal(visit_all(shared_path("samples/aseprite"), ".json", load_sheet), 6);
    assert_int_equal(visit_all(shared_path("samples/texturepacker"), ".json", load_sheet), 5);
}

TEST(a_picture_is_the_same_however_it_was_packed)
{
    const char *const paths[] = {"samples/texturepacker/flixel/test-trim.json",
                                 "samples/texturepacker/flixel/test-trim-rotation.json"};
    static dio_color first[CANVAS_SIDE * CANVAS_SIDE];
    for (int i = 0; i < 2; i++) {
        dio_gfx *gfx = canvas_open(DIO_BLACK);
        dio_atlas *atlas =
            dio_atlas_create(gfx, dio_sheet_load(shared_path(paths[i]), NULL, NULL), NULL);
        dio_sprite sprite = {.position = {10, 20}};
        assert_true(dio_atlas_fit(atlas, 0, &sprite));
        dio_draw_sprite(gfx, &sprite);
        const dio_color *pixels = canvas_show();
        if (i == 0) memcpy(first, pixels, sizeof first);
        assert_int_equal(memcmp(pixels, first, sizeof first), 0);
        assert_true(canvas_count(DIO_BLACK) < CANVAS_SIDE * CANVAS_SIDE - 500);
        dio_atlas_destroy(atlas);
    }
}

int main(void)
{
    shared_path("samples/tiled");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_match_tileds_pictures),
        cmocka_unit_test(tiles_can_be_parts_of_a_picture),
        cmocka_unit_test(sheets_load),
        cmocka_unit_test(a_picture_is_the_same_however_it_was_packed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
