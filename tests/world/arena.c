#include "arena.h"

#include <diorama/image.h>

#include <math.h>
#include <stdio.h>

#define TILE_WITH(id, name, value)                                                                 \
    "<tile id='" id "'><properties><property name='" name "' value='" value "'/></properties>"     \
    "</tile>"

arena arena_open(int columns, int rows, uint64_t seed)
{
    static dio_color pixels[4 * TILE * TILE];
    assert_true(dio_image_save("tiles.png", &(dio_image){4 * TILE, TILE, pixels}, NULL));
    char text[1024];
    int size =
        snprintf(text, sizeof text,
                 "<map tilewidth='16' tileheight='16' width='%d' height='%d' infinite='1'>"
                 "<tileset firstgid='1' tilewidth='16' tileheight='16'>"
                 "<image source='tiles.png'/>%s%s%s%s</tileset>"
                 "<layer><data encoding='csv'/></layer></map>",
                 columns, rows, TILE_WITH("0", "solid", "true"), TILE_WITH("1", "oneWay", "true"),
                 TILE_WITH("2", "slope", "up"), TILE_WITH("3", "slope", "down"));
    dio_error err;
    arena room = {
        .gfx = dio_gfx_create(&(dio_gfx_desc){64, 64, DIO_BACKEND_SOFT, .threads = 1}, NULL),
        .world = dio_world_create((dio_vec2){64, 64}, NULL),
        .map = dio_map_decode(text, (size_t)size, "arena.tmx", NULL, &err),
        .columns = columns,
        .rows = rows,
        .random = {seed},
    };
    if (!room.map) fail_msg("%s", err.message);
    room.node = dio_node_create(room.world, &(dio_node_desc){0}, NULL);
    assert_true(
        dio_node_set_tilemap(room.world, room.node, dio_tilemap_create(room.gfx, room.map, NULL)));
    dio_point origin = dio_node_map_place(room.world, room.node).origin;
    dio_node_move(room.world, room.node, (dio_point){-origin.x, -origin.y});
    return room;
}

void arena_close(arena *room)
{
    dio_world_destroy(room->world);
    dio_gfx_destroy(room->gfx);
}

void arena_put(arena *room, int x, int y, uint32_t tile)
{
    assert_true(dio_map_set(room->map, 0, x, y, tile, NULL));
}

void arena_scatter(arena *room, uint32_t percent)
{
    for (int y = 0; y < room->rows; y++)
        for (int x = 0; x < room->columns; x++)
            if (!x || !y || x == room->columns - 1 || y == room->rows - 1 ||
                dio_random_below(&room->random, 100) < percent)
                arena_put(room, x, y, ROCK);
}

bool arena_is_rock(const arena *room, int x, int y)
{
    return dio_map_get(room->map, 0, x, y) == ROCK;
}

dio_point arena_free_place(arena *room)
{
    for (;;) {
        int x = (int)dio_random_below(&room->random, (uint32_t)room->columns);
        int y = (int)dio_random_below(&room->random, (uint32_t)room->rows);
        if (!dio_map_get(room->map, 0, x, y))
            return (dio_point){(x + 0.5) * TILE, (y + 0.5) * TILE};
    }
}

double arena_random(arena *room, double low, double high)
{
    return low + (high - low) * dio_random_next(&room->random) / 0x1p32;
}

dio_node arena_add(arena *room, dio_point at, dio_body body)
{
    dio_node node = dio_node_create(room->world, &(dio_node_desc){.x = at.x, .y = at.y}, NULL);
    assert_true(dio_node_set_body(room->world, node, &body));
    return node;
}

dio_point arena_place(const arena *room, dio_node node)
{
    return dio_node_world_position(room->world, node);
}

void arena_throw(arena *room, dio_node node, dio_point velocity)
{
    dio_node_set(room->world, node, DIO_NODE_VELOCITY_X, velocity.x);
    dio_node_set(room->world, node, DIO_NODE_VELOCITY_Y, velocity.y);
}

bool arena_in_rock(const arena *room, dio_point centre, dio_point size)
{
    dio_point half = {size.x / 2 - 0.01, size.y / 2 - 0.01};
    for (int y = (int)floor((centre.y - half.y) / TILE); y * TILE < centre.y + half.y; y++)
        for (int x = (int)floor((centre.x - half.x) / TILE); x * TILE < centre.x + half.x; x++)
            if (arena_is_rock(room, x, y)) return true;
    return false;
}
