/* A character with all that it takes to draw it: where each subcommand starts. */
#ifndef DIO_TOOL_REAL2D_STUDIO_H
#define DIO_TOOL_REAL2D_STUDIO_H

#include <diorama/image.h>
#include <diorama/math.h>
#include <diorama/options.h>
#include <diorama/real2d.h>

#define RADIANS_PER_DEGREE (DIO_PI / 180)

typedef struct studio {
    dio_real2d *character;
    dio_gfx *gfx; /* only on the GPU */
    dio_real2d_renderer *renderer;
} studio;

/* Loads a character, and prints its warning if it has one. */
dio_real2d *studio_load(const char *path, dio_error *err);
/* Draws on the GPU only if the options name it. The character, which may be NULL after a failed
 * load, is borrowed. Close the studio after a failure too. */
bool studio_open(studio *self, dio_real2d *character, const dio_options *options, dio_error *err);
void studio_close(studio *self);

/* A transparent picture of the character's shape; width 0 means the canvas's. Release it with
 * dio_image_free. */
bool studio_new_picture(const dio_real2d *character, int width, dio_image *picture, dio_error *err);
/* Fills such a picture. report may be NULL. */
bool studio_draw(const studio *self, const dio_real2d_pose *pose, dio_image *picture,
                 dio_real2d_report *report, dio_error *err);

#endif
