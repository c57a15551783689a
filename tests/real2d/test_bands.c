/* The atlas's bands: how much memory they take, what dropping them changes, and damage. */
#include "assets/zip.h"
#include "base/system.h"
#include "real2d/model.h"
#include "support/support.h"

#include <diorama/file.h>
#include <diorama/real2d.h>

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { SIDE = 512, POSES = 24, FILE_BYTES = 64 << 20 };

#define KEEPER "examples/showcase/art/keeper.r2d4"

static dio_error err;

/* Between the drawn views, so that all of them are needed. */
static dio_real2d_frame frame_of(const dio_real2d *keeper, int number, int width, dio_color *pixels)
{
    int row = number / 8 - 1;
    dio_real2d_pose pose = {.yaw = 0.785 * (number % 8) + 0.3,
                            .pitch = dio_real2d_get_info(keeper).max_pitch * 0.7F * (float)row};
    return (dio_real2d_frame){keeper, pose, width, .pixels = pixels};
}

TEST(the_keeper_takes_30_megabytes_at_every_view_and_size)
{
    if (SANITIZED) skip();
    size_t before = dio_system_peak_memory();
    dio_real2d *keeper = dio_real2d_load(source_path(KEEPER), &err);
    dio_real2d_renderer *renderer =
        dio_real2d_renderer_create(&(dio_real2d_renderer_desc){.threads = 1}, &err);
    dio_color *pixels = calloc(SIDE * SIDE, sizeof *pixels);
    for (int width = SIDE; width >= 64; width /= 2)
        for (int i = 0; i < POSES; i++) {
            dio_real2d_frame frame = frame_of(keeper, i, width == 256 ? 200 : width, pixels);
            assert_true(dio_real2d_render(renderer, &frame, 1, &err));
        }
    assert_int_in_range(dio_system_peak_memory() - before, 10000000, 30000000);
    free(pixels);
    dio_real2d_renderer_destroy(renderer);
    dio_real2d_destroy(keeper);
}

TEST(bands_that_were_dropped_give_the_same_pictures)
{
    enum { WIDTH = 224, AREA = WIDTH * WIDTH }; /* small, and yet of the first level */
    dio_real2d *keepers[2];
    dio_color *pixels[2];
    dio_real2d_renderer *renderer =
        dio_real2d_renderer_create(&(dio_real2d_renderer_desc){.threads = 3}, &err);
    for (int k = 0; k < 2; k++) {
        keepers[k] = dio_real2d_load(source_path(KEEPER), &err);
        pixels[k] = calloc(POSES * AREA, sizeof(dio_color));
        if (k == 0) assert_true(dio_real2d_unpack(keepers[k], WIDTH, &err));
        dio_real2d_frame frames[POSES];
        for (int i = 0; i < POSES; i++)
            frames[i] = frame_of(keepers[k], i, WIDTH, pixels[k] + i * AREA);
        for (int pass = 0; pass <= 2 * k; pass++)
            assert_true(dio_real2d_render(renderer, frames, POSES, &err));
    }
    assert_true(memcmp(pixels[0], pixels[1], sizeof(dio_color) * POSES * AREA) == 0);
    assert_true(memcmp(pixels[0], pixels[0] + AREA, sizeof(dio_color) * AREA) != 0);
    dio_real2d_renderer_destroy(renderer);
    for (int k = 0; k < 2; k++) dio_real2d_destroy(keepers[k]), free(pixels[k]);
}

/* The archive is made again, so its own checksums are right. */
TEST(a_damaged_band_is_an_error_that_names_the_file)
{
    size_t size;
    void *bytes =
        dio_file_read(source_path("tests/real2d/version-6.r2d4"), FILE_BYTES, &size, &err);
    dio_zip *zip = dio_zip_open(bytes, size, &err);
    dio_zip_file files[64] = {0}, *band = files;
    size_t count = dio_zip_count(zip);
    assert_int_in_range(count, 1, 64);
    for (size_t i = 0; i < count; i++) {
        files[i].name = dio_zip_entry_at(zip, i).name;
        files[i].bytes = dio_zip_read(zip, files[i].name, FILE_BYTES, &files[i].size, &err);
        if (!strcmp(files[i].name, "atlas/1/000.png")) band = &files[i];
    }
    const size_t whole = band->size;
    for (size_t at = 0; at < 2 * whole; at += 97) {
        char *spoilt = (char *)band->bytes + at % whole;
        band->size = at < whole ? whole : at - whole;
        *spoilt ^= 4;
        void *again = dio_zip_store(files, count, &size, &err);
        *spoilt ^= 4;
        assert_null(dio_real2d_decode(again, size, "spoilt.r2d4", &err));
        assert_error_has(&err, "spoilt.r2d4: atlas/1/000.png: ");
        free(again);
    }

    /* The first chunk of pixels gets a bad deflate header, and a checksum to match. */
    uint8_t *chunk = (uint8_t *)band->bytes;
    if (!chunk) abort();
    while (memcmp(chunk + 4, "IDAT", 4) != 0) chunk++;
    size_t length = (size_t)chunk[1] << 16 | (size_t)chunk[2] << 8 | chunk[3];
    chunk[8] ^= 4;
    uLong sum = crc32(0, chunk + 4, (uInt)length + 4);
    for (int i = 0; i < 4; i++) chunk[8 + length + i] = (uint8_t)(sum >> (24 - 8 * i));
    band->size = whole;
    void *again = dio_zip_store(files, count, &size, &err);
    dio_real2d *character = dio_real2d_decode(again, size, "spoilt.r2d4", &err);
    assert_non_null(character);
    assert_true(dio_real2d_unpack(character, 0, &err));
    assert_false(dio_real2d_unpack(character, (int)character->smaller->texel_width * 3 / 4, &err));
    assert_error_has(&err, "spoilt.r2d4: atlas/1/000.png: ");
    dio_real2d_destroy(character);
    free(again);
    for (size_t i = 0; i < count; i++) free((void *)files[i].bytes);
    dio_zip_close(zip);
    free(bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_keeper_takes_30_megabytes_at_every_view_and_size),
        cmocka_unit_test(bands_that_were_dropped_give_the_same_pictures),
        cmocka_unit_test(a_damaged_band_is_an_error_that_names_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
