#include "files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

int write_pictures(void **state)
{
    (void)state;
    static const dio_color quarters[] = {RED, GREEN, BLUE, DIO_WHITE};
    static dio_color tiles[48 * 48], tall[16 * 48];
    for (int i = 0; i < 48 * 48; i++) {
        int x = i % 48, y = i / 48;
        tiles[i] = x / 16 == 1 && y / 16 == 1 ? GREEN : MAGENTA;
        if (x < 16 && y < 16) tiles[i] = quarters[y / 8 * 2 + x / 8];
        tall[i / 3] = BLUE;
    }
    return !dio_image_save("tiles.png", &(dio_image){48, 48, tiles}, NULL) ||
           !dio_image_save("tall.png", &(dio_image){16, 48, tall}, NULL);
}

void write_quoted(const char *path, const char *text)
{
    char *copy = strdup(text);
    for (char *letter = copy; letter && *letter; letter++)
        if (*letter == '\'') *letter = '"';
    write_text(path, copy);
    free(copy);
}

dio_map *map_from(const char *text)
{
    dio_error err;
    write_quoted("test.map", text);
    dio_map *map = dio_map_load("test.map", NULL, &err);
    if (!map) fail_msg("%s", err.message);
    return map;
}

dio_tilemap *tilemap_from(dio_gfx *gfx, const char *text)
{
    dio_tilemap *tilemap = dio_tilemap_create(gfx, map_from(text), NULL);
    assert_non_null(tilemap);
    return tilemap;
}

void assert_refused(const char *text, const char *message)
{
    dio_error err;
    write_quoted("test.map", text);
    assert_null(dio_map_load("test.map", NULL, &err));
    assert_error_has(&err, message);
}

char *packed_map(int side, const char *compression, const void *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *data = bytes;
    char *text = NULL;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    fprintf(out,
            "<map tilewidth='16' tileheight='16' width='%d' height='%d'>" TILESET
            "<layer name='Ground'><data encoding='base64' compression='%s'>\n   ",
            side, side, compression);
    for (size_t bit = 0; bit < size * 8; bit += 6) {
        unsigned pair = data[bit / 8] << 8 | (bit / 8 + 1 < size ? data[bit / 8 + 1] : 0);
        fputc(digits[pair >> (10 - bit % 8) & 63], out);
    }
    fprintf(out, "%s\n</data></layer></map>", size % 3 ? &"=="[size % 3 - 1] : "");
    fclose(out);
    return text;
}

size_t pack(const char *compression, const void *bytes, size_t size, void *packed, size_t room)
{
    if (!strcmp(compression, "zstd")) return ZSTD_compress(packed, room, bytes, size, 1);
    z_stream stream = {
        .next_in = (Bytef *)bytes, .avail_in = size, .next_out = packed, .avail_out = room};
    deflateInit2(&stream, 1, Z_DEFLATED, strcmp(compression, "gzip") ? 15 : 31, 8, Z_RLE);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return stream.total_out;
}
