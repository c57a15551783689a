/* A game's save folder, the only place where it can write. */
#ifndef DIO_SCRIPT_SAVES_H
#define DIO_SCRIPT_SAVES_H

#include "script/module.h"

#define DIO_MAX_SAVE_BYTES ((size_t)32 << 20)

/* Paths are relative to that folder, which is made by the first write. */

/* *text is NULL if there is no such file; release it with free. */
bool dio_save_read(dio_script *script, const char *path, char **text, size_t *size, dio_error *err);
/* In one step, as dio_file_write. */
bool dio_save_write(dio_script *script, const char *path, const char *text, size_t size,
                    dio_error *err);

#endif
