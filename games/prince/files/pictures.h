/* The original game's images and palettes. */
#ifndef PRINCE_FILES_PICTURES_H
#define PRINCE_FILES_PICTURES_H

#include "files/resources.h"

enum {
    PR_COLORS = 16,
    PR_MAX_PICTURE_SIDE = 1024,
    PR_PIXEL_HIDDEN = 16, /* added to a colour number that a PNG file makes transparent */
    PR_PALETTE_SIZE = 3 * PR_COLORS
};

/* Colour numbers by rows, a byte each; 0 is transparent. Release the pixels with free. */
typedef struct pr_picture {
    int width, height;
    uint8_t *pixels;
} pr_picture;

typedef struct pr_palette {
    dio_color colors[PR_COLORS];
} pr_palette;

/* The files' red, green and blue run to 63, so white comes out as 252. */
#define PR_VGA(red, green, blue) DIO_RGB((red)*4, (green)*4, (blue)*4)

/* An image packed as in archives, or an indexed PNG file. On failure *picture is zeroed. */
bool pr_decode_picture(const pr_resource *resource, pr_picture *picture, dio_error *err);

/* The palette at an offset in a resource: 4 in the header of a set. Colour 0 is always black. */
bool pr_decode_palette(const pr_resource *resource, size_t offset, pr_palette *palette,
                       dio_error *err);

#endif
