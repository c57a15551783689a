#include <diorama/gfx.h>
#include <diorama/image.h>

dio_texture dio_texture_load(dio_gfx *gfx, const char *path, dio_error *err)
{
    dio_image image;
    if (!dio_image_load(path, &image, err)) return (dio_texture){0};
    dio_texture texture =
        dio_texture_create(gfx, &(dio_texture_desc){image.width, image.height, image.pixels}, err);
    dio_image_free(&image);
    if (!texture.id && err) dio_fail(err, path, 0, "%s", err->message);
    return texture;
}
