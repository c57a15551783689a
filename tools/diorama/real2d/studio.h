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

/* The flags that `render` and `sheet` share: all of a pose but its yaw, the size and the output. */
typedef struct picture_flags {
    double pitch_degrees, blink, mouth;
    int64_t size;
    const char *output;
} picture_flags;

/* As dio_options_parse, for a command that has one flag of its own beside those. */
bool picture_flags_parse(const dio_command *command, dio_flag own, int argc, char **argv,
                         picture_flags *flags, dio_options *options, int *status);
bool picture_flags_pose(const picture_flags *flags, const dio_real2d *character,
                        dio_real2d_pose *pose, dio_error *err);

#endif
