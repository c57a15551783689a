#include "pack_draft.h"

#include <diorama/file.h>

#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_timer.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

disk_path path_in(const char *folder, const char *name)
{
    disk_path path;
    if (snprintf(path.text, sizeof path.text, "%s/%s", folder, name) >= (int)sizeof path.text)
        path.text[0] = 0;
    return path;
}

bool ends_with(const char *path, const char *ending)
{
    size_t length = strlen(path), tail = strlen(ending);
    return length >= tail && !strcmp(path + length - tail, ending);
}

bool is_vacant(const char *path)
{
    dio_listing listing;
    struct stat info;
    if (lstat(path, &info)) return true;
    if (!dio_folder_list(path, &listing, NULL)) return false;
    bool empty = !listing.count;
    dio_listing_free(&listing);
    return empty;
}

void remove_tree(const char *path)
{
    struct stat info;
    dio_listing listing;
    if (!lstat(path, &info) && S_ISDIR(info.st_mode) && dio_folder_list(path, &listing, NULL)) {
        for (size_t i = 0; i < listing.count; i++)
            remove_tree(path_in(path, listing.names[i]).text);
        dio_listing_free(&listing);
    }
    remove(path);
}

static bool make_parents(disk_path path, dio_error *err)
{
    char *slash = strrchr(path.text, '/');
    if (!slash || slash == path.text) return true;
    *slash = 0;
    return SDL_CreateDirectory(path.text) ||
           dio_fail(err, path.text, 0, "cannot make the folder: %s", SDL_GetError());
}

static bool make_absolute(const char *typed, disk_path *target, dio_error *err)
{
    disk_path path = path_in(typed[0] == '/' ? "" : ".", typed);
    size_t length = typed[0] ? strlen(path.text) : 0;
    while (length > 2 && path.text[length - 1] == '/') path.text[--length] = 0;
    if (!length) return dio_fail(err, NULL, 0, "the path is empty or too long");
    if (!make_parents(path, err)) return false;
    if (realpath(path.text, target->text)) return true;

    char *slash = strrchr(path.text, '/');
    *slash = 0;
    disk_path parent;
    if (!realpath(path.text, parent.text))
        return dio_fail(err, typed, 0, "cannot write: %s", strerror(errno));
    *target = path_in(parent.text, slash + 1);
    return target->text[0] || dio_fail(err, NULL, 0, "the path is too long");
}

bool draft_open(draft *it, const char *target, dio_error *err)
{
    *it = (draft){0};
    if (!make_absolute(target, &it->target, err)) return false;
    it->name = strrchr(it->target.text, '/') + 1;
    disk_path parent = it->target;
    parent.text[it->name - it->target.text - 1] = 0;
    char name[64];
    snprintf(name, sizeof name, ".diorama-%d-%llx", (int)getpid(),
             (unsigned long long)SDL_GetPerformanceCounter());
    disk_path path = path_in(parent.text, name);
    if (mkdir(path.text, 0777))
        return dio_fail(err, target, 0, "cannot write: %s", strerror(errno));
    it->path = path;
    return true;
}

void draft_close(draft *it)
{
    if (it->path.text[0]) remove_tree(it->path.text);
}

bool draft_write(const draft *it, const char *name, const void *bytes, size_t size, dio_error *err)
{
    disk_path path = path_in(it->path.text, name);
    return make_parents(path, err) && dio_file_write(path.text, bytes, size, err);
}

bool draft_copy(const draft *it, const char *name, const char *from, dio_error *err)
{
    disk_path path = path_in(it->path.text, name);
    struct stat info;
    if (stat(from, &info)) return dio_fail(err, from, 0, "cannot open: %s", strerror(errno));
    if (!make_parents(path, err)) return false;
    if (!SDL_CopyFile(from, path.text))
        return dio_fail(err, from, 0, "cannot copy: %s", SDL_GetError());
    return !chmod(path.text, (info.st_mode & 0777) | S_IWUSR) ||
           dio_fail(err, path.text, 0, "cannot set its permissions: %s", strerror(errno));
}

bool draft_publish(const draft *it, bool replace, dio_error *err)
{
    /* A kill between the two renames leaves no target, but never half of one. */
    disk_path old = it->path;
    SDL_strlcat(old.text, "-old", sizeof old.text);
    bool moved = replace && !rename(it->target.text, old.text);
    bool placed = !rename(it->path.text, it->target.text) ||
                  dio_fail(err, it->target.text, 0, "cannot write: %s", strerror(errno));
    if (moved && placed) remove_tree(old.text);
    if (moved && !placed) rename(old.text, it->target.text);
    return placed;
}
