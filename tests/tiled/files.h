/* Small maps, sheets and pictures for tests, written into the scratch folder. */
#ifndef TESTS_TILED_FILES_H
#define TESTS_TILED_FILES_H

#include "../gfx/canvas.h"

#include <diorama/tilemap.h>

#define MAGENTA DIO_RGB(255, 0, 255)

/* tiles.png has three tiles of 16 pixels across and three down. The first has red, green, blue and
 * white quarters, the middle one (gid 5) is green, and the rest are magenta. */
#define TILESET_WITH(tiles)                                                                        \
    "<tileset firstgid='1' name='floors' tilewidth='16' tileheight='16'>"                          \
    "<image source='tiles.png'/>" tiles "</tileset>"
#define TILESET TILESET_WITH("")
#define MAP_WITH(attributes, body)                                                                 \
    "<map tilewidth='16' tileheight='16' " attributes ">" body "</map>"
#define MAP(body) MAP_WITH("width='2' height='2'", body)
#define LAYER(csv) "<layer name='Ground'><data encoding='csv'>" csv "</data></layer>"

/* A cmocka group's setup: writes tiles.png, and tall.png, which is blue and 16 by 48. */
int write_pictures(void **state);

/* Writes text with each ' turned into ". */
void write_quoted(const char *path, const char *text);
/* Each writes it so as "test.map" and loads it. */
dio_map *map_from(const char *text);
dio_tilemap *tilemap_from(dio_gfx *gfx, const char *text);
void assert_refused(const char *text, const char *message);

/* A map of one layer, whose data are those bytes in base64. Release it with free. */
char *packed_map(int side, const char *compression, const void *bytes, size_t size);
/* "zlib", "gzip" or "zstd". Returns the packed size. */
size_t pack(const char *compression, const void *bytes, size_t size, void *packed, size_t room);

#endif
