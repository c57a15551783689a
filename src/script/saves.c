#include "script/saves.h"

#include <SDL3/SDL_filesystem.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Games in folders of the same name must not share their saves, so a hash of the whole path tells
 * them apart. Release it with SDL_free. */
static char *own_folder(const dio_script *script)
{
    char *name = NULL, *base = SDL_GetPrefPath(NULL, "diorama"), *folder = NULL;
    const char *root = script->folder.root, *main = script->folder.main.text;
    uint64_t hash = dio_hash(dio_hash(DIO_HASH_START, root, strlen(root) + 1), main, strlen(main));
    const char *slash = strrchr(root, '/');
    if (script->save_name)
        name = SDL_strdup(script->save_name);
    else
        SDL_asprintf(&name, "%s-%08x", slash ? slash + 1 : root, (unsigned)(hash ^ hash >> 32));
    if (base && name) SDL_asprintf(&folder, "%s%s", base, name);
    SDL_free(base);
    SDL_free(name);
    return folder;
}

/* Checks each name of `path` from `start` on, making the folders if asked to. A symbolic link could
 * lead anywhere, so none is followed. */
static bool walk(char *path, size_t start, bool make_folders, dio_error *err)
{
    for (char *end = path + start;; *end++ = '/') {
        end += strcspn(end, "/");
        bool last = !*end;
        *end = 0;
        struct stat info;
        if (!lstat(path, &info) && S_ISLNK(info.st_mode))
            return dio_fail(err, path, 0, "is a link, and saves stay inside their folder");
        if (last) return true;
        if (make_folders && mkdir(path, 0777) && errno != EEXIST)
            return dio_fail(err, path, 0, "cannot make the folder: %s", strerror(errno));
    }
}

/* Where a save is on the disk. Release it with SDL_free. */
static char *locate(const dio_script *script, const char *path, bool make_folders, dio_error *err)
{
    char *folder = script->save_dir ? SDL_strdup(script->save_dir) : own_folder(script);
    char *whole = NULL;
    dio_game_path clean;
    bool found = false;
    if (path[0] == '/' || !dio_folder_resolve(&script->folder, NULL, path, &clean, NULL))
        dio_fail(err, path, 0, "is outside the save folder");
    else if (!folder || !*folder || SDL_asprintf(&whole, "%s/%s", folder, clean.text) < 0)
        dio_fail(err, path, 0, "there is no folder for saves: name one with --save-dir");
    else if (make_folders && !SDL_CreateDirectory(folder))
        dio_fail(err, folder, 0, "cannot make the save folder: %s", SDL_GetError());
    else
        found = walk(whole, strlen(folder) + 1, make_folders, err);
    SDL_free(folder);
    if (!found) SDL_free(whole);
    return found ? whole : NULL;
}

bool dio_save_read(dio_script *script, const char *path, char **text, size_t *size, dio_error *err)
{
    char *whole = locate(script, path, false, err);
    struct stat info;
    bool absent = whole && stat(whole, &info) && errno == ENOENT;
    *text = whole && !absent ? dio_file_read(whole, DIO_MAX_SAVE_BYTES, size, err) : NULL;
    SDL_free(whole);
    return absent || *text;
}

bool dio_save_write(dio_script *script, const char *path, const char *text, size_t size,
                    dio_error *err)
{
    if (size > DIO_MAX_SAVE_BYTES)
        return dio_fail(err, path, 0, "would have %zu bytes, and the limit is %zu", size,
                        DIO_MAX_SAVE_BYTES);
    char *whole = locate(script, path, true, err);
    bool written = whole && dio_file_write(whole, text, size, err);
    SDL_free(whole);
    return written;
}
