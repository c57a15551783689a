#include "art.h"

#include "assets/layered.h"
#include "assets/zip.h"

#include <diorama/file.h>
#include <diorama/math.h>

#include <SDL3/SDL_filesystem.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_BYTES = 512, SAMPLES = 4, FIRST_ORDER = 12 };

static struct drawing_board {
    const char *path;
    int width, height;
    bool is_folder;
    char group[PATH_BYTES];
    int order;
    FILE *stack;
    char *text;
    size_t length;
    DIO_ARRAY(dio_zip_file) files;
} board;

void art_begin(const char *path, int width, int height)
{
    board = (struct drawing_board){path, width, height, .is_folder = !strstr(path, ".ora")};
    assert_true(DIO_PUSH(board.files, (dio_zip_file){0})); /* for the stack */
    board.stack = open_memstream(&board.text, &board.length);
    fprintf(board.stack, "<image w='%d' h='%d'><stack>\n", width, height);
}

void art_open(const char *name, const char *attributes)
{
    fprintf(board.stack, "<stack name='%s' %s>\n", name, attributes);
    snprintf(board.group, sizeof board.group, "%s/%s", board.path, name);
    board.order = FIRST_ORDER;
    if (board.is_folder) assert_true(SDL_CreateDirectory(board.group));
}

void art_open_view(double yaw, double pitch)
{
    char name[64];
    snprintf(name, sizeof name, "yaw %g pitch %g", yaw, pitch);
    art_open(name, "");
}

void art_close(void)
{
    fputs("</stack>\n", board.stack);
}

static dio_color color_at(const oval *ovals, size_t count, double x, double y)
{
    for (size_t i = count; i-- > 0;) {
        double across = (x - ovals[i].x) / ovals[i].across, down = (y - ovals[i].y) / ovals[i].down;
        if (across * across + down * down < 1) return ovals[i].color;
    }
    return 0;
}

static dio_color paint_pixel(const oval *ovals, size_t count, double left, double top)
{
    uint32_t sums[3] = {0}, alpha = 0;
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        int column = i % SAMPLES, row = i / SAMPLES;
        dio_color color =
            color_at(ovals, count, left + (column + 0.5) / SAMPLES, top + (row + 0.5) / SAMPLES);
        alpha += color >> 24;
        for (int k = 0; k < 3; k++) sums[k] += (color >> 8 * k & 255) * (color >> 24);
    }
    if (!alpha) return 0;
    return alpha / (SAMPLES * SAMPLES) << 24 | sums[2] / alpha << 16 | sums[1] / alpha << 8 |
           sums[0] / alpha;
}

static dio_cutout paint(const oval *ovals, size_t count)
{
    double x = board.width / 2.0, y = board.height / 2.0;
    int left = board.width, top = board.height, right = 0, bottom = 0;
    for (const oval *at = ovals; at < ovals + count; at++) {
        left = DIO_MIN(left, (int)floor(x + at->x - at->across));
        top = DIO_MIN(top, (int)floor(y + at->y - at->down));
        right = DIO_MAX(right, (int)(x + at->x + at->across) + 1);
        bottom = DIO_MAX(bottom, (int)(y + at->y + at->down) + 1);
    }
    if (board.is_folder) left = top = 0, right = board.width, bottom = board.height;
    dio_image image = {right - left, bottom - top, NULL};
    dio_color *out = image.pixels = calloc((size_t)image.width * image.height + 1, sizeof *out);
    for (int row = top; row < bottom; row++)
        for (int column = left; column < right; column++)
            *out++ = paint_pixel(ovals, count, column - x, row - y);
    return (dio_cutout){left, top, image};
}

void art_layer(const char *name, const char *attributes, const oval *ovals, size_t count)
{
    dio_cutout cutout = paint(ovals, count);
    char path[2 * PATH_BYTES];
    if (board.is_folder) {
        snprintf(path, sizeof path, "%s/%d-%s.png", board.group, board.order--, name);
        assert_true(dio_image_save(path, &cutout.image, NULL));
    } else {
        snprintf(path, sizeof path, "data/%zu.png", board.files.count);
        dio_zip_file file = {.name = strdup(path)};
        file.bytes = dio_image_encode(&cutout.image, &file.size, NULL);
        assert_true(DIO_PUSH(board.files, file));
        fprintf(board.stack, "<layer name='%s' src='%s' x='%d' y='%d' %s/>\n", name, path, cutout.x,
                cutout.y, attributes);
    }
    dio_image_free(&cutout.image);
}

void art_end(void)
{
    fputs("</stack></image>\n", board.stack);
    fclose(board.stack);
    board.files.items[0] = (dio_zip_file){strdup("stack.xml"), board.text, board.length};
    size_t size;
    void *bytes = dio_zip_store(board.files.items, board.files.count, &size, NULL);
    assert_true(board.is_folder || dio_file_write(board.path, bytes, size, NULL));
    free(bytes);
    for (size_t i = 0; i < board.files.count; i++) {
        free((void *)board.files.items[i].name);
        free((void *)board.files.items[i].bytes);
    }
    free(board.files.items);
}

typedef struct spot {
    double x, y, nearness;
} spot;

static spot on_ball(double longitude, double latitude, double yaw, double pitch)
{
    double turn = (longitude + yaw) * DIO_PI / 180, up = latitude * DIO_PI / 180,
           tilt = pitch * DIO_PI / 180, forward = cos(turn) * cos(up);
    return (spot){sin(turn) * cos(up), forward * sin(tilt) - sin(up) * cos(tilt),
                  forward * cos(tilt) + sin(up) * sin(tilt)};
}

static void draw_eye(const char *name, spot at)
{
    if (at.nearness < 0.1) return;
    LAYER(name, "", {60 * at.x, 60 * at.y, 12 * at.nearness, 12, WHITE},
          {60 * at.x, 60 * at.y, 6 * at.nearness, 6, BLUE});
}

void art_doll(double yaw, double pitch)
{
    spot nose = on_ball(0, -20, yaw, pitch);
    oval tip = {66 * nose.x, 66 * nose.y, 11, 11, RED};
    if (nose.nearness > -0.01) LAYER("nose", "", tip);
    draw_eye("eye.L [clip head]", on_ball(25, 15, yaw, pitch));
    draw_eye("eye.R [clip head]", on_ball(-25, 15, yaw, pitch));
    LAYER("head", "", {0, 0, 62, 62, BLACK}, {0, 0, 59, 59, SKIN});
    if (nose.nearness <= -0.01) LAYER("nose", "", tip);
}

dio_image art_flatten(const char *path)
{
    dio_error err;
    dio_layered art;
    dio_cutout flat = {0};
    if (!dio_openraster_load(path, &art, &err) ||
        !dio_layered_flatten(&art, 0, art.layers.count, &flat, &err))
        fail_msg("%s", err.message);
    dio_image whole = {art.width, art.height,
                       calloc((size_t)art.width * art.height, sizeof(dio_color))};
    for (int y = 0; y < flat.image.height; y++)
        memcpy(whole.pixels + (size_t)(flat.y + y) * whole.width + flat.x,
               flat.image.pixels + (size_t)y * flat.image.width,
               flat.image.width * sizeof(dio_color));
    dio_image_free(&flat.image);
    dio_layered_free(&art);
    return whole;
}
