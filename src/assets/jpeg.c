#include "assets/image_formats.h"

#include <turbojpeg.h>

/* Real progressive files have about ten, and each costs a pass over the whole picture. */
#define MAX_SCANS 200

static bool unreadable(tjhandle jpeg, const char *name, dio_error *err)
{
    return dio_fail(err, name, 0, "damaged or unsupported JPEG: %s", tj3GetErrorStr(jpeg));
}

/* The library leaves print colours as they are stored: inverted, so that 255 is no ink. */
static void inks_to_rgb(dio_image *image)
{
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        uint8_t *pixel = (uint8_t *)&image->pixels[i];
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (pixel[channel] * pixel[3] + 127) / 255;
        pixel[3] = 255;
    }
}

static bool read_pixels(tjhandle jpeg, const void *bytes, size_t size, const char *name,
                        dio_image *image, dio_error *err)
{
    /* A file that ends early is only a warning to the library, which fills the rest with grey. */
    tj3Set(jpeg, TJPARAM_STOPONWARNING, 1);
    tj3Set(jpeg, TJPARAM_SCANLIMIT, MAX_SCANS);
    if (tj3DecompressHeader(jpeg, bytes, size)) return unreadable(jpeg, name, err);
    if (!dio_image_allocate(image, tj3Get(jpeg, TJPARAM_JPEGWIDTH),
                            tj3Get(jpeg, TJPARAM_JPEGHEIGHT), name, err))
        return false;

    int space = tj3Get(jpeg, TJPARAM_COLORSPACE);
    bool inks = space == TJCS_CMYK || space == TJCS_YCCK;
    if (tj3Decompress8(jpeg, bytes, size, (unsigned char *)image->pixels, 0,
                       inks ? TJPF_CMYK : TJPF_RGBA))
        return unreadable(jpeg, name, err);
    if (inks) inks_to_rgb(image);
    return true;
}

bool dio_jpeg_decode(const void *bytes, size_t size, const char *name, dio_image *image,
                     dio_error *err)
{
    tjhandle jpeg = tj3Init(TJINIT_DECOMPRESS);
    if (!jpeg) return dio_fail(err, name, 0, "out of memory");
    bool decoded = read_pixels(jpeg, bytes, size, name, image, err);
    tj3Destroy(jpeg);
    return decoded;
}
