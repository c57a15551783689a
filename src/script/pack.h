/* A game in one file: a ZIP archive with a pack.json, and the game's files under game/.
 * docs/shipping.md gives the format. Paths here are clean, as dio_folder_resolve leaves them. */
#ifndef DIO_SCRIPT_PACK_H
#define DIO_SCRIPT_PACK_H

#include <diorama/file.h>

#define DIO_PACK_EXTENSION ".pack"
#define DIO_PACK_FILE "game" DIO_PACK_EXTENSION /* beside a packed program */
#define DIO_PACK_FORMAT "diorama-pack"
#define DIO_PACK_VERSION 1
#define DIO_PACK_MANIFEST "pack.json"
#define DIO_PACK_FOLDER "game/"
#define DIO_MAX_NAME_BYTES 100

typedef struct dio_pack {
    struct zip *zip;
    struct json_t *manifest;
    const char *name, *main; /* the game's, and its main script's path */
} dio_pack;

/* Whether a game may have this name, which also names its program and its save folder. */
bool dio_pack_check_name(const char *name, dio_error *err);

/* Close it after a failure too. */
bool dio_pack_open(dio_pack *pack, const char *path, dio_error *err);
void dio_pack_close(dio_pack *pack);

/* As their likes in file.h. */
void *dio_pack_read(dio_pack *pack, const char *path, size_t max_size, size_t *size,
                    dio_error *err);
dio_path_kind dio_pack_kind_of(dio_pack *pack, const char *path);
bool dio_pack_names(dio_pack *pack, const char *path, dio_listing *listing, dio_error *err);

#endif
