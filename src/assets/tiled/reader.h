/* The parts of the reader of Tiled's files. They all read the shape of its JSON. */
#ifndef DIO_ASSETS_TILED_READER_H
#define DIO_ASSETS_TILED_READER_H

#include "assets/document.h"
#include "assets/map_store.h"

typedef struct dio_tiled {
    dio_document file;
    dio_map *map;
    size_t bytes_left, pixels_left;
    json_t *images, *tilesets, *templates; /* from a path to an index, or a first gid */
    json_t *lost_images;                   /* from the gid of a tile to why it has no picture */
    DIO_ARRAY(dio_map_object) template_objects;
} dio_tiled;

/* tmx.c */
json_t *dio_tmx_parse(const void *bytes, size_t size, const char *name, dio_error *err);

/* files.c */

/* XML or JSON whose type is `type`. NULL on failure. */
json_t *dio_tiled_parse(dio_tiled *in, const void *bytes, size_t size, const char *type);

/* A file that is read in the middle of another. */
typedef struct dio_tiled_visit {
    json_t *root; /* NULL on failure */
    const char *path, *part, *part_name;
} dio_tiled_visit;

dio_tiled_visit dio_tiled_enter(dio_tiled *in, const json_t *at, const char *path,
                                const char *type);
void dio_tiled_leave(dio_tiled *in, const dio_tiled_visit *visit);
/* The index of the picture that a tileset, tile or layer names, or -1 if it names none. One that
 * cannot be read fails the map, unless `why` is given. */
int dio_tiled_image(dio_tiled *in, const json_t *at, dio_error *why);
/* Takes the pixels over. -1 on failure. */
int dio_tiled_add_image(dio_tiled *in, const json_t *at, dio_image *image);
/* Of `known`, one of the reader's tables; -1 if the key is not in it. */
int64_t dio_tiled_recall(const json_t *known, const char *key);
void dio_tiled_remember(dio_tiled *in, json_t *known, const char *key, int64_t value);

/* properties.c */
dio_properties dio_tiled_properties(dio_tiled *in, const json_t *at);
const char *dio_tiled_class(dio_tiled *in, const json_t *at, const char *fallback);
/* "#rrggbb" or "#aarrggbb". */
dio_color dio_tiled_color(const char *text, dio_color fallback);

/* tilesets.c */

/* Adds the tileset that an entry of a map or a template holds or names. A first_gid of 0 puts it
 * after the others, unless the map has it already. Returns the first gid that it has. */
uint32_t dio_tiled_tileset(dio_tiled *in, const json_t *entry, uint32_t first_gid);
/* Fails unless the gid is 0 or a tile's. */
bool dio_tiled_check_gid(dio_tiled *in, const json_t *at, uint32_t gid);

/* objects.c: those of a layer, or the collision shapes of a tile, which are never tiles. */
dio_map_objects dio_tiled_objects(dio_tiled *in, const json_t *group, bool as_shapes);

/* cells.c */
void dio_tiled_cells(dio_tiled *in, const json_t *at, size_t layer);
/* In the data of a map or a layer, by what the file states, before any of it is unpacked. */
double dio_tiled_count_cells(dio_tiled *in, const json_t *at);
/* Release it with free. NULL on failure. */
uint8_t *dio_tiled_base64(dio_tiled *in, const json_t *at, const char *text, size_t *size);

#endif
