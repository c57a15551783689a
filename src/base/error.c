#include <diorama/base.h>

#include <stdarg.h>
#include <stdio.h>

bool dio_fail(dio_error *err, const char *path, int line, const char *format, ...)
{
    if (!err) return false;

    /* A very long path is cut short so that the cause always fits. */
    dio_error made;
    int used = 0;
    if (path && line > 0)
        used = snprintf(made.message, sizeof made.message, "%.600s:%d: ", path, line);
    else if (path)
        used = snprintf(made.message, sizeof made.message, "%.600s: ", path);

    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): started on the line above */
    vsnprintf(made.message + used, sizeof made.message - (size_t)used, format, arguments);
    va_end(arguments);
    *err = made;
    return false;
}
