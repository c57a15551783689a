#include "real2d/studio.h"

#include <stdio.h>
#include <stdlib.h>

dio_real2d *studio_load(const char *path, dio_error *err)
{
    dio_real2d *character = dio_real2d_load(path, err);
    const char *warning = character ? dio_real2d_get_info(character).warning : "";
    if (*warning) fprintf(stderr, "%s: warning: %s\n", path, warning);
    return character;
}

bool studio_open(studio *self, dio_real2d *character, const dio_options *options, dio_error *err)
{
    *self = (studio){.character = character};
    if (!character) return false;
    if (options->backend == DIO_BACKEND_GPU) {
        self->gfx = dio_gfx_create(&(dio_gfx_desc){1, 1, DIO_BACKEND_GPU, .threads = 1}, err);
        if (!self->gfx) return false;
    }
    dio_real2d_renderer_desc desc = {self->gfx, options->threads, options->simd};
    self->renderer = dio_real2d_renderer_create(&desc, err);
    return self->renderer != NULL;
}

void studio_close(studio *self)
{
    dio_real2d_renderer_destroy(self->renderer);
    dio_gfx_destroy(self->gfx);
}

bool studio_new_picture(const dio_real2d *character, int width, dio_image *picture, dio_error *err)
{
    picture->width = width ? width : dio_real2d_get_info(character).width;
    picture->height = dio_real2d_height(character, picture->width);
    picture->pixels = calloc((size_t)picture->width * picture->height, sizeof *picture->pixels);
    return picture->pixels || dio_fail(err, NULL, 0, "out of memory");
}

bool studio_draw(const studio *self, const dio_real2d_pose *pose, dio_image *picture,
                 dio_real2d_report *report, dio_error *err)
{
    dio_real2d_frame frame = {self->character, *pose, picture->width, .report = report};
    if (!self->gfx) {
        frame.pixels = picture->pixels;
        return dio_real2d_render(self->renderer, &frame, 1, err);
    }
    dio_texture_desc desc = {.width = picture->width, .height = picture->height};
    frame.texture = dio_texture_create(self->gfx, &desc, err);
    bool drawn = frame.texture.id && dio_real2d_render(self->renderer, &frame, 1, err) &&
                 dio_texture_read(self->gfx, frame.texture, picture->pixels, err);
    dio_texture_destroy(self->gfx, frame.texture);
    return drawn;
}
