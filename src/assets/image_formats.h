/* The decoders behind dio_image_decode. After a failure the caller frees the image. */
#ifndef DIO_ASSETS_IMAGE_FORMATS_H
#define DIO_ASSETS_IMAGE_FORMATS_H

#include <diorama/image.h>

bool dio_png_decode(const void *bytes, size_t size, const char *name, dio_image *image,
                    dio_error *err);
bool dio_jpeg_decode(const void *bytes, size_t size, const char *name, dio_image *image,
                     dio_error *err);
bool dio_webp_decode(const void *bytes, size_t size, const char *name, dio_image *image,
                     dio_error *err);

/* Whether a PNG is whole, by the checksums of its chunks, in a fraction of the time to decode it.
 */
bool dio_png_check(const void *bytes, size_t size, const char *name, dio_error *err);

/* Gives the image transparent pixels, if the size is within the limits. */
bool dio_image_allocate(dio_image *image, int64_t width, int64_t height, const char *name,
                        dio_error *err);

#endif
