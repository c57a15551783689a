/* ZIP archives that are in memory. Errors name the entry but not the archive. */
#ifndef DIO_ASSETS_ZIP_H
#define DIO_ASSETS_ZIP_H

#include <diorama/base.h>

typedef struct zip dio_zip;

/* The bytes must outlive the archive. */
dio_zip *dio_zip_open(const void *bytes, size_t size, dio_error *err);
void dio_zip_close(dio_zip *zip);
/* Fails if an entry's own header disagrees with the archive's directory. */
bool dio_zip_check_headers(const void *bytes, size_t size, dio_error *err);

typedef struct dio_zip_entry {
    const char *name; /* lasts as long as the archive */
    uint64_t size, packed_size;
    bool stored; /* not compressed */
} dio_zip_entry;

size_t dio_zip_count(dio_zip *zip);
dio_zip_entry dio_zip_entry_at(dio_zip *zip, size_t index);

/* Reads an entry of at most max_size bytes and verifies its checksum. The result ends in an extra
 * zero byte that *size does not count; release it with free. */
void *dio_zip_read(dio_zip *zip, const char *name, size_t max_size, size_t *size, dio_error *err);

typedef struct dio_zip_file {
    const char *name;
    const void *bytes;
    size_t size;
} dio_zip_file;

/* An archive of uncompressed entries, whose bytes depend on the files alone. Release it with free.
 */
void *dio_zip_store(const dio_zip_file *files, size_t count, size_t *size, dio_error *err);

#endif
