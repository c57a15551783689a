#include "assets/zip.h"

#include <stdlib.h>
#include <string.h>
#include <zip.h>

static zip_t *open_bytes(const void *bytes, size_t size, int flags, zip_error_t *why)
{
    zip_error_init(why);
    zip_source_t *source = zip_source_buffer_create(bytes, size, 0, why);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_RDONLY | flags, why) : NULL;
    if (!zip) zip_source_free(source);
    return zip;
}

dio_zip *dio_zip_open(const void *bytes, size_t size, dio_error *err)
{
    zip_error_t why;
    zip_t *zip = open_bytes(bytes, size, 0, &why);
    if (!zip)
        dio_fail(err, NULL, 0, "is not a ZIP archive, or is cut short or damaged (%s)",
                 zip_error_strerror(&why));
    zip_error_fini(&why);
    return zip;
}

void dio_zip_close(dio_zip *zip)
{
    zip_discard(zip);
}

bool dio_zip_check_headers(const void *bytes, size_t size, dio_error *err)
{
    zip_error_t why;
    zip_t *strict = open_bytes(bytes, size, ZIP_CHECKCONS, &why);
    /* libzip gives the entry only as "entry N: cause". What it says of the archive as a whole,
     * such as bytes after its end, does no harm. */
    const char *entry = strict ? NULL : strstr(zip_error_strerror(&why), "entry ");
    zip_t *lenient = entry ? dio_zip_open(bytes, size, err) : NULL;
    if (lenient) {
        char *cause;
        size_t index = strtoul(entry + strlen("entry "), &cause, 10);
        dio_fail(err, NULL, 0, "%s%s", dio_zip_entry_at(lenient, index).name, cause);
    }
    bool agree = !entry;
    if (lenient) zip_discard(lenient);
    if (strict) zip_discard(strict);
    zip_error_fini(&why);
    return agree;
}

size_t dio_zip_count(dio_zip *zip)
{
    return (size_t)zip_get_num_entries(zip, 0);
}

dio_zip_entry dio_zip_entry_at(dio_zip *zip, size_t index)
{
    zip_stat_t stat;
    if (zip_stat_index(zip, index, 0, &stat) != 0 || !stat.name) return (dio_zip_entry){.name = ""};
    return (dio_zip_entry){stat.name, stat.size, stat.comp_size, stat.comp_method == ZIP_CM_STORE};
}

/* Asks for a byte too many: libzip checks the CRC only once it has seen the end. */
static bool read_exactly(zip_t *zip, zip_uint64_t index, dio_zip_entry entry, char *bytes,
                         dio_error *err)
{
    zip_file_t *file = zip_fopen_index(zip, index, 0);
    if (!file) return dio_fail(err, entry.name, 0, "cannot be read: %s", zip_strerror(zip));
    bool whole = zip_fread(file, bytes, entry.size) == (zip_int64_t)entry.size &&
                 zip_fread(file, bytes + entry.size, 1) == 0;
    if (!whole)
        dio_fail(err, entry.name, 0, "is damaged: %s",
                 zip_error_code_zip(zip_file_get_error(file)) != ZIP_ER_OK
                     ? zip_file_strerror(file)
                     : "its size is not the one in the directory");
    zip_fclose(file);
    return whole;
}

void *dio_zip_read(dio_zip *zip, const char *name, size_t max_size, size_t *size, dio_error *err)
{
    zip_int64_t index = zip_name_locate(zip, name, 0);
    if (index < 0) {
        dio_fail(err, name, 0, "is missing from the archive");
        return NULL;
    }
    dio_zip_entry entry = dio_zip_entry_at(zip, (size_t)index);
    if (entry.size > max_size) {
        dio_fail(err, name, 0, "has %llu bytes, and the limit is %zu",
                 (unsigned long long)entry.size, max_size);
        return NULL;
    }
    char *bytes = malloc(entry.size + 1);
    if (!bytes) {
        dio_fail(err, name, 0, "out of memory");
        return NULL;
    }
    if (!read_exactly(zip, (zip_uint64_t)index, entry, bytes, err)) {
        free(bytes);
        return NULL;
    }
    bytes[entry.size] = 0;
    *size = entry.size;
    return bytes;
}

static bool store_file(zip_t *zip, const dio_zip_file *file)
{
    enum { FIRST_DOS_DATE = 1 << 5 | 1 }; /* 1 January 1980 */
    zip_source_t *source = zip_source_buffer(zip, file->bytes, file->size, 0);
    zip_int64_t index = source ? zip_file_add(zip, file->name, source, ZIP_FL_ENC_UTF_8) : -1;
    if (index < 0) zip_source_free(source);
    return index >= 0 && zip_set_file_compression(zip, index, ZIP_CM_STORE, 0) == 0 &&
           zip_file_set_dostime(zip, index, 0, FIRST_DOS_DATE, 0) == 0;
}

static void *read_source(zip_source_t *source, size_t *size)
{
    zip_stat_t status;
    if (zip_source_stat(source, &status) != 0 || zip_source_open(source) != 0) return NULL;
    void *bytes = malloc(status.size + 1);
    *size = status.size;
    bool whole = bytes && zip_source_read(source, bytes, status.size) == (zip_int64_t)status.size;
    zip_source_close(source);
    if (whole) return bytes;
    free(bytes);
    return NULL;
}

void *dio_zip_store(const dio_zip_file *files, size_t count, size_t *size, dio_error *err)
{
    zip_source_t *source = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_TRUNCATE, NULL) : NULL;
    if (zip) zip_source_keep(source);
    bool stored = zip != NULL;
    for (size_t i = 0; i < count && stored; i++) stored = store_file(zip, &files[i]);
    stored = stored && zip_close(zip) == 0;
    void *bytes = stored ? read_source(source, size) : NULL;
    if (!bytes)
        dio_fail(err, NULL, 0, "cannot make a ZIP archive: %s",
                 zip && !stored ? zip_strerror(zip) : "out of memory");
    if (zip && !stored) zip_discard(zip);
    zip_source_free(source);
    return bytes;
}
