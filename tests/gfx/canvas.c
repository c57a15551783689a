#include "gfx/canvas.h"

#include <stdlib.h>

static dio_gfx *gfx;
static dio_color shown[CANVAS_SIDE * CANVAS_SIDE];

dio_gfx *canvas_open(dio_color clear)
{
    dio_gfx_destroy(gfx);
    gfx = dio_gfx_create(
        &(dio_gfx_desc){.width = CANVAS_SIDE, .height = CANVAS_SIDE, .backend = DIO_BACKEND_SOFT},
        NULL);
    assert_non_null(gfx);
    dio_gfx_begin(gfx, &(dio_frame_desc){.clear = clear});
    return gfx;
}

const dio_color *canvas_show(void)
{
    assert_true(dio_gfx_end(gfx, NULL) && dio_gfx_read(gfx, shown, NULL));
    return shown;
}

dio_color canvas_at(int x, int y)
{
    return shown[y * CANVAS_SIDE + x];
}

int canvas_count(dio_color color)
{
    int count = 0;
    for (size_t i = 0; i < DIO_COUNT(shown); i++) count += shown[i] == color;
    return count;
}

void assert_fills(dio_color color, dio_irect box)
{
    assert_int_equal(canvas_count(color), (box.right - box.left) * (box.bottom - box.top));
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++) assert_int_equal(canvas_at(x, y), color);
}

void assert_color_near(dio_color got, dio_color expected, int tolerance)
{
    for (int shift = 0; shift < 32; shift += 8)
        if (abs((int)(got >> shift & 255) - (int)(expected >> shift & 255)) > tolerance)
            fail_msg("%08x is not within %d of %08x", got, tolerance, expected);
}

dio_texture canvas_texture(int width, int height, const dio_color *pixels)
{
    dio_texture texture = dio_texture_create(gfx, &(dio_texture_desc){width, height, pixels}, NULL);
    assert_int_not_equal(texture.id, 0);
    return texture;
}

void canvas_square(float from, float to, float z, dio_color color, uint32_t id)
{
    dio_vertex a = {from, from, z, 0, 0, color}, b = {to, from, z, 1, 0, color};
    dio_vertex c = {to, to, z, 1, 1, color}, d = {from, to, z, 0, 1, color};
    dio_vertex corners[] = {a, b, c, a, d, c};
    dio_draw_triangles(gfx, &(dio_triangles){.vertices = corners, .vertex_count = 6, .id = id});
}
