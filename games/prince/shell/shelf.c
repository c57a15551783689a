#include "shell/shelf.h"

#include <diorama/file.h>

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool pr_usual_shelf_folder(pr_path *folder)
{
#ifdef __APPLE__
    static const char below_home[] = "/Library/Application Support";
#else
    static const char below_home[] = "/.local/share";
#endif
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    bool named = data && *data;
    if (!named && !(home && *home)) return false;
    snprintf(folder->text, sizeof folder->text, "%s%s/diorama/prince", named ? data : home,
             named ? "" : below_home);
    return true;
}

pr_path pr_shelf_path(const pr_shelf *shelf, const char *format, ...)
{
    pr_path path = {""};
    char name[256];
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): started on the line above */
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    if (shelf->folder)
        snprintf(path.text, sizeof path.text, "%s/%s/%s", shelf->folder, shelf->campaign, name);
    return path;
}

pr_path pr_settings_path(const pr_shelf *shelf)
{
    pr_path path = {""};
    if (shelf->folder) snprintf(path.text, sizeof path.text, "%s/settings.txt", shelf->folder);
    return path;
}

bool pr_exists(const char *path)
{
    return *path && dio_path_kind_of(path) != DIO_PATH_MISSING;
}

bool pr_prepare_shelf(const pr_shelf *shelf, dio_error *err)
{
    if (!shelf->folder)
        return dio_fail(err, NULL, 0, "there is no folder to save in; name one with --saves");
    pr_path path = pr_shelf_path(shelf, "%s", "");
    for (char *slash = strchr(path.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (dio_path_kind_of(path.text) != DIO_PATH_FOLDER && mkdir(path.text, 0777) != 0)
            return dio_fail(err, path.text, 0,
                            "cannot make this folder (%s); name another with --saves",
                            strerror(errno));
        *slash = '/';
    }
    return true;
}
