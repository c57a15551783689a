#include "assets/image_formats.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef struct png_source {
    const unsigned char *bytes;
    size_t size, offset;
    const char *name;
    dio_error *err;
} png_source;

static void on_error(png_structp png, png_const_charp message)
{
    const png_source *source = png_get_error_ptr(png);
    dio_fail(source->err, source->name, 0, "damaged PNG at byte %zu: %s", source->offset, message);
    png_longjmp(png, 1);
}

/* Warnings are about metadata, which we do not use, and libpng would print them. */
static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void on_read(png_structp png, png_bytep into, size_t count)
{
    png_source *source = png_get_io_ptr(png);
    if (count > source->size - source->offset) png_error(png, "the file ends early");
    memcpy(into, source->bytes + source->offset, count);
    source->offset += count;
}

/* libpng's one-call reader cannot be told to leave gamma alone. */
static bool read_pixels(png_structp png, png_infop info, png_source *source, dio_image *image)
{
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_read_fn(png, source, on_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);     /* ours give a better message */
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_QUIET_USE); /* in metadata, as browsers */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* all metadata but tRNS */
    png_read_info(png, info);
    if (!dio_image_allocate(image, png_get_image_width(png, info), png_get_image_height(png, info),
                            source->name, source->err))
        return false;

    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < image->height; y++)
            png_read_row(png, (png_bytep)(image->pixels + (size_t)y * image->width), NULL);
    png_read_end(png, NULL);
    return true;
}

bool dio_png_decode(const void *bytes, size_t size, const char *name, dio_image *image,
                    dio_error *err)
{
    png_source source = {bytes, size, 0, name, err};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &source, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    bool decoded =
        info ? read_pixels(png, info, &source, image) : dio_fail(err, name, 0, "out of memory");
    png_destroy_read_struct(&png, &info, NULL);
    return decoded;
}

bool dio_png_check(const void *bytes, size_t size, const char *name, dio_error *err)
{
    enum { SIGNATURE = 8, FRAME = 12 }; /* a chunk's length, type and checksum */
    if (size < SIGNATURE || png_sig_cmp(bytes, 0, SIGNATURE))
        return dio_fail(err, name, 0, "is not a PNG");
    bool has_pixels = false;
    for (size_t at = SIGNATURE; size - at >= FRAME;) {
        const unsigned char *chunk = (const unsigned char *)bytes + at, *type = chunk + 4;
        png_uint_32 length = png_get_uint_32(chunk);
        if (length > size - at - FRAME) break;
        if (crc32_z(0, type, (size_t)length + 4) != png_get_uint_32(type + 4 + length))
            return dio_fail(err, name, 0, "damaged PNG at byte %zu: CRC error", at);
        has_pixels |= !memcmp(type, "IDAT", 4);
        if (!memcmp(type, "IEND", 4))
            return has_pixels || dio_fail(err, name, 0, "holds no picture");
        at += FRAME + length;
    }
    return dio_fail(err, name, 0, "damaged PNG at byte %zu: the file ends early", size);
}

void *dio_image_encode(const dio_image *image, size_t *size, dio_error *err)
{
    if (!image->pixels || image->width < 1 || image->height < 1 ||
        image->width > DIO_MAX_IMAGE_SIDE || image->height > DIO_MAX_IMAGE_SIDE) {
        dio_fail(err, NULL, 0, "a picture needs pixels and sides from 1 to %d, not %dx%d",
                 DIO_MAX_IMAGE_SIDE, image->width, image->height);
        return NULL;
    }
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = PNG_FORMAT_RGBA};
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(png);
    void *bytes = malloc(length);
    if (bytes && png_image_write_to_memory(&png, bytes, &length, 0, image->pixels, 0, NULL)) {
        *size = length;
        return bytes;
    }
    dio_fail(err, NULL, 0, "cannot make a PNG: %s", bytes ? png.message : "out of memory");
    free(bytes);
    return NULL;
}
