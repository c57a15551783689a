#include "light/state.h"

dio_vec2 dio_project(const dio_projection *projection, dio_vec2 place, float height)
{
    dio_projection sound = dio_projection_sound(projection);
    return dio_project_sound(&sound, place, height);
}

dio_vec2 dio_unproject(const dio_projection *projection, dio_vec2 point)
{
    dio_projection sound = dio_projection_sound(projection);
    float across = (point.x - sound.origin.x) / sound.tile.x;
    float down = (point.y - sound.origin.y) / sound.tile.y;
    if (sound.kind != DIO_ISOMETRIC) return (dio_vec2){across, down};
    return (dio_vec2){down + across, down - across};
}

void dio_projection_aim(dio_projection *projection, dio_vec2 place, dio_vec2 point)
{
    projection->origin = (dio_vec2){0, 0};
    dio_vec2 offset = dio_project(projection, place, 0);
    projection->origin =
        (dio_vec2){floorf(point.x - offset.x + 0.5F), floorf(point.y - offset.y + 0.5F)};
}

dio_projection dio_projection_sound(const dio_projection *projection)
{
    dio_projection sound = *projection;
    if (!(sound.tile.x > 0 && sound.tile.y > 0)) sound.tile = (dio_vec2){32, 16};
    return sound;
}

dio_irect dio_cells_under(const dio_light *light, dio_rect box)
{
    dio_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        dio_vec2 place = dio_unproject(&light->projection, (dio_vec2){box.x + (i & 1 ? box.w : 0),
                                                                      box.y + (i & 2 ? box.h : 0)});
        low = (dio_vec2){DIO_MIN(low.x, place.x), DIO_MIN(low.y, place.y)};
        high = (dio_vec2){DIO_MAX(high.x, place.x), DIO_MAX(high.y, place.y)};
    }
    return dio_cells_touched(light, (dio_rect){low.x, low.y, high.x - low.x, high.y - low.y});
}
