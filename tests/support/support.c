#include "support/support.h"

#include <diorama/file.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *join(const char *folder, const char *relative)
{
    static char paths[8][4096];
    static unsigned turn;
    const char *root = getenv("DIO_SOURCE_DIR");
    char *path = paths[turn++ % 8];
    snprintf(path, sizeof paths[0], "%s/%s%s", root ? root : ".", folder, relative);
    return path;
}

const char *source_path(const char *relative)
{
    return join("", relative);
}

const char *shared_path(const char *relative)
{
    const char *path = join("../shared/", relative);
    if (dio_path_kind_of(join("../shared", "")) != DIO_PATH_FOLDER)
        skip_program("there is no ../shared beside the checkout");
    return path;
}

void skip_program(const char *reason)
{
    printf("skipped: %s\n", reason);
    fflush(stdout);
    _Exit(77);
}

void assert_error_has(const dio_error *err, const char *text)
{
    if (!strstr(err->message, text)) fail_msg("\"%s\" lacks \"%s\"", err->message, text);
}

void write_text(const char *path, const char *text)
{
    dio_error err;
    if (!dio_file_write(path, text, strlen(text), &err)) fail_msg("%s", err.message);
}
