/* Pictures made by other programs: PngSuite, and four JPEG files. */
#include "support/support.h"

#include <diorama/file.h>
#include <diorama/image.h>

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static dio_image load(const char *folder, const char *name)
{
    char path[256];
    snprintf(path, sizeof path, "samples/%s/%s", folder, name);
    dio_image image;
    dio_error err;
    if (!dio_image_load(shared_path(path), &image, &err)) fail_msg("%s", err.message);
    return image;
}

static void check_png(const char *name, int stem_length)
{
    char path[256];
    snprintf(path, sizeof path, "samples/png/%.*s.rgba.json", stem_length, name);
    json_t *samples = json_load_file(shared_path(path), 0, NULL);
    dio_image image = load("png", name);
    size_t count = (size_t)image.width * image.height * 4;
    assert_int_equal(json_array_size(samples), count);

    double full = strstr(name, "16.png") ? 65535 : 255;
    const uint8_t *decoded = (const uint8_t *)image.pixels;
    for (size_t i = 0; i < count; i++) {
        long expected = lround(json_number_value(json_array_get(samples, i)) * 255 / full);
        bool hidden = i % 4 < 3 && !decoded[i | 3];
        if (!hidden && decoded[i] != expected)
            fail_msg("%s: sample %zu is %d, not %ld", name, i, decoded[i], expected);
    }
    dio_image_free(&image);
    json_decref(samples);
}

TEST(every_png_matches_its_reference)
{
    dio_listing listing;
    assert_true(dio_folder_list(shared_path("samples/png"), &listing, NULL));
    int checked = 0;
    for (size_t i = 0; i < listing.count; i++) {
        const char *extension = strstr(listing.names[i], ".png");
        if (!extension) continue;
        check_png(listing.names[i], (int)(extension - listing.names[i]));
        checked++;
    }
    assert_true(checked >= 109);
    dio_listing_free(&listing);
}

TEST(every_jpeg_has_the_colours_that_another_decoder_finds)
{
    static const struct {
        const char *name;
        int width, height;
        double means[4][3]; /* of each quarter, from jpeg-js, which rounds down */
    } files[] = {
        {"butterfly.jpg", 800, 600, {{124, 100, 105}, {106, 94, 54}, {96, 88, 48}, {135, 110, 60}}},
        {"platformer.jpg", 800, 600, {{57, 81, 95}, {55, 84, 100}, {59, 61, 53}, {61, 79, 79}}},
        {"testorig.jpg", 227, 149, {{126, 67, 66}, {173, 99, 90}, {167, 116, 110}, {118, 79, 58}}},
        {"toon.jpg",
         300,
         400,
         {{253, 254, 254}, {219, 230, 237}, {252, 252, 252}, {212, 219, 226}}},
    };
    for (int f = 0; f < 4; f++) {
        dio_image image = load("jpeg", files[f].name);
        assert_int_equal(image.width, files[f].width);
        assert_int_equal(image.height, files[f].height);
        double sums[4][3] = {0}, counts[4] = {0};
        for (int i = 0; i < image.width * image.height; i++) {
            int quarter =
                (i % image.width * 2 >= image.width) + 2 * (i / image.width * 2 >= image.height);
            assert_int_equal(image.pixels[i] >> 24, 255);
            for (int c = 0; c < 3; c++) sums[quarter][c] += image.pixels[i] >> 8 * c & 255;
            counts[quarter]++;
        }
        for (int q = 0; q < 4; q++)
            for (int c = 0; c < 3; c++)
                assert_true(fabs(sums[q][c] / counts[q] - files[f].means[q][c]) < 1.5);
        dio_image_free(&image);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_png_matches_its_reference),
        cmocka_unit_test(every_jpeg_has_the_colours_that_another_decoder_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
