#include "files/pictures.h"

#include <png.h>
#include <stdlib.h>

enum { HEADER_SIZE = 6, RING_SIZE = 1024, RING_START = 958, SHORTEST_COPY = 3 };
enum method { STORED, RUNS_BY_ROWS, RUNS_BY_COLUMNS, WINDOW_BY_ROWS, WINDOW_BY_COLUMNS };

/* Packed bytes on their way into a picture. */
typedef struct unpacker {
    const uint8_t *next, *end;
    bool starved;
    pr_picture *picture;
    int bits, stride, done, total;
    bool by_columns;
    uint8_t ring[RING_SIZE];
} unpacker;

static uint8_t take(unpacker *in)
{
    if (in->next < in->end) return *in->next++;
    in->starved = true;
    return 0;
}

static bool wants_more(const unpacker *in)
{
    return in->done < in->total && !in->starved;
}

static void put(unpacker *in, uint8_t byte)
{
    if (in->done == in->total) return;
    const pr_picture *picture = in->picture;
    int y = in->by_columns ? in->done % picture->height : in->done / in->stride;
    int column = in->by_columns ? in->done / picture->height : in->done % in->stride;
    int x = column * 8 / in->bits;
    for (int shift = 8 - in->bits; shift >= 0 && x < picture->width; shift -= in->bits)
        picture->pixels[y * picture->width + x++] = byte >> shift & ((1 << in->bits) - 1);
    in->ring[(RING_START + in->done++) % RING_SIZE] = byte;
}

static void unpack_run(unpacker *in)
{
    int count = take(in);
    if (count < 128) {
        for (int i = 0; i <= count && wants_more(in); i++) put(in, take(in));
        return;
    }
    uint8_t byte = take(in);
    for (int i = count; i < 256; i++) put(in, byte);
}

static void unpack_group(unpacker *in)
{
    int flags = take(in);
    for (int item = 0; item < 8 && wants_more(in); item++) {
        uint8_t first = take(in);
        if (flags >> item & 1) {
            put(in, first);
            continue;
        }
        int from = first % 4 * 256 + take(in);
        for (int i = 0; i < first / 4 + SHORTEST_COPY; i++)
            put(in, in->ring[(from + i) % RING_SIZE]);
    }
}

static bool allocate(pr_picture *picture, unsigned width, unsigned height, const char *path,
                     dio_error *err)
{
    if (!width || !height || width > PR_MAX_PICTURE_SIDE || height > PR_MAX_PICTURE_SIDE)
        return dio_fail(err, path, 0, "an image is %ux%u, but sides run from 1 to %d", width,
                        height, PR_MAX_PICTURE_SIDE);
    *picture = (pr_picture){(int)width, (int)height, calloc(width, height)};
    return picture->pixels || dio_fail(err, path, 0, "out of memory");
}

static bool unpack(const pr_resource *resource, pr_picture *picture, dio_error *err)
{
    const uint8_t *bytes = resource->bytes;
    if (resource->size < HEADER_SIZE)
        return dio_fail(err, resource->path, 0, "an image ends inside its header");
    int method = bytes[5] & 15, bits = (bytes[5] >> 4 & 7) + 1;
    if (method > WINDOW_BY_COLUMNS || (bits != 1 && bits != 2 && bits != 4))
        return dio_fail(err, resource->path, 0,
                        "an image has the unknown packing %d with %d bits a pixel", method, bits);
    if (!allocate(picture, pr_read_16(bytes + 2), pr_read_16(bytes), resource->path, err))
        return false;

    int stride = (picture->width * bits + 7) / 8;
    unpacker in = {.next = bytes + HEADER_SIZE,
                   .end = bytes + resource->size,
                   .picture = picture,
                   .bits = bits,
                   .stride = stride,
                   .total = stride * picture->height,
                   .by_columns = method == RUNS_BY_COLUMNS || method == WINDOW_BY_COLUMNS};
    while (wants_more(&in)) {
        if (method == STORED)
            put(&in, take(&in));
        else if (method <= RUNS_BY_COLUMNS)
            unpack_run(&in);
        else
            unpack_group(&in);
    }
    return !in.starved || dio_fail(err, resource->path, 0, "an image's pixels end early");
}

/* The engine's decoder gives colours, but guards are recoloured through the indices. */
static bool read_indices(png_image *png, const pr_resource *resource, pr_picture *picture,
                         dio_error *err)
{
    const char *path = resource->path;
    if (!png_image_begin_read_from_memory(png, resource->bytes, resource->size))
        return dio_fail(err, path, 0, "damaged PNG: %s", png->message);
    if (!(png->format & PNG_FORMAT_FLAG_COLORMAP))
        return dio_fail(err, path, 0, "the PNG must be saved with a palette of 16 colours");
    if (!allocate(picture, png->width, png->height, path, err)) return false;

    uint8_t colors[256][4] = {{0}};
    png->format = PNG_FORMAT_RGBA_COLORMAP;
    if (!png_image_finish_read(png, NULL, picture->pixels, 0, colors))
        return dio_fail(err, path, 0, "damaged PNG: %s", png->message);
    for (int i = 0; i < picture->width * picture->height; i++) {
        uint8_t number = picture->pixels[i];
        if (number >= PR_COLORS)
            return dio_fail(err, path, 0, "pixel (%d, %d) has colour %d, but there are only 16",
                            i % picture->width, i / picture->width, number);
        if (number && !colors[number][3]) picture->pixels[i] += PR_PIXEL_HIDDEN;
    }
    return true;
}

bool pr_decode_picture(const pr_resource *resource, pr_picture *picture, dio_error *err)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    *picture = (pr_picture){0};
    bool decoded = resource->loose ? read_indices(&png, resource, picture, err)
                                   : unpack(resource, picture, err);
    png_image_free(&png);
    if (decoded) return true;
    free(picture->pixels);
    *picture = (pr_picture){0};
    return false;
}

bool pr_decode_palette(const pr_resource *resource, size_t offset, pr_palette *palette,
                       dio_error *err)
{
    if (resource->size < offset + PR_PALETTE_SIZE)
        return dio_fail(err, resource->path, 0, "a palette ends early, after %zu bytes",
                        resource->size);
    palette->colors[0] = DIO_BLACK;
    for (int i = 1; i < PR_COLORS; i++) {
        const uint8_t *color = resource->bytes + offset + 3 * i;
        palette->colors[i] = PR_VGA(color[0] % 64, color[1] % 64, color[2] % 64);
    }
    return true;
}
