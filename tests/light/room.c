#include "light/room.h"

dio_gfx *gfx;
dio_light *light;
dio_light_scene scene;
dio_viewer viewer;
uint8_t walls[ROOM_SIDE][ROOM_SIDE];

static dio_color pixels[ROOM_WIDTH * ROOM_HEIGHT];

void room_open(void)
{
    if (!gfx)
        gfx = dio_gfx_create(
            &(dio_gfx_desc){ROOM_WIDTH, ROOM_HEIGHT, DIO_BACKEND_SOFT, .threads = 1}, NULL);
    dio_light_destroy(light);
    memset(walls, 0, sizeof walls);
    light = dio_light_create(&(dio_light_desc){ROOM_SIDE, ROOM_SIDE, NULL}, NULL);
    assert_true(gfx && light);
    SET_LOOK(fade_rate, 0);
    scene = (dio_light_scene){.projection.tile = {32, 16}, .view = {ROOM_WIDTH, ROOM_HEIGHT}};
    dio_projection_aim(&scene.projection, (dio_vec2){12, 12}, (dio_vec2){240, 135});
}

void room_wall(int x, int y)
{
    walls[y][x] = 1;
    assert_true(dio_light_set_wall(light, x, y, true));
}

void room_watch(dio_viewer from)
{
    viewer = from;
    scene.viewers = &viewer;
    scene.viewer_count = 1;
    room_update(0.02F);
}

void room_update(float seconds)
{
    scene.seconds = seconds;
    assert_true(dio_light_update(light, &scene, NULL));
}

dio_light_cell cell(int x, int y)
{
    return dio_light_get_cell(light, x, y);
}

void room_begin(void)
{
    dio_gfx_begin(gfx, &(dio_frame_desc){.clear = DIO_BLACK});
}

const dio_color *room_end(void)
{
    assert_true(dio_gfx_end(gfx, NULL) && dio_gfx_read(gfx, pixels, NULL));
    return pixels;
}

dio_color room_pixel(int x, int y)
{
    assert_true(x >= 0 && y >= 0 && x < ROOM_WIDTH && y < ROOM_HEIGHT);
    return pixels[y * ROOM_WIDTH + x];
}

dio_color room_pixel_at(dio_vec2 place, float height)
{
    dio_projection projection = dio_light_projection(light);
    dio_vec2 at = dio_project(&projection, place, height);
    return room_pixel((int)at.x, (int)at.y);
}

long room_brightness(void)
{
    long sum = 0;
    for (int i = 0; i < ROOM_WIDTH * ROOM_HEIGHT; i++)
        sum += channel(pixels[i], 0) + channel(pixels[i], 1) + channel(pixels[i], 2);
    return sum;
}

dio_sprite room_block(int height, int grey)
{
    static dio_color texels[128 * 128];
    dio_vec2 tile = scene.projection.tile;
    int width = (int)tile.x, rows = (int)tile.y + height;
    for (int i = 0; i < width * rows; i++) {
        int x = i % width, y = i / width;
        float half = tile.y / 2, down = (float)y + 0.5F - half;
        if (scene.projection.kind == DIO_ISOMETRIC)
            half -= fabsf((float)x + 0.5F - tile.x / 2) * tile.y / tile.x;
        texels[i] = down >= -half && down <= half + (float)height ? DIO_RGB(grey, grey, grey) : 0;
    }
    return (dio_sprite){.texture =
                            dio_texture_create(gfx, &(dio_texture_desc){width, rows, texels}, NULL),
                        .position = {-tile.x / 2, -tile.y / 2 - (float)height}};
}

void room_draw_floor(const dio_sprite *block)
{
    uint16_t floors[ROOM_SIDE * ROOM_SIDE];
    for (int i = 0; i < ROOM_SIDE * ROOM_SIDE; i++)
        floors[i] = !walls[i / ROOM_SIDE][i % ROOM_SIDE];
    dio_light_draw_tiles(light, gfx, &(dio_light_tiles){floors, block, 1, 0});
}
