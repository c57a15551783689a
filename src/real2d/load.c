/* Opens an .r2d4 archive and hands it to the reader of its version. */
#include "base/array.h"
#include "real2d/container.h"

#include <diorama/file.h>

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FILE_BYTES = 320 << 20,
    MAX_NAME_BYTES = 159,
    MAX_MANIFEST_BYTES = 8 << 20, /* parsed, it can take forty times as much */
};

static const struct reader {
    int version;
    void (*read)(r2d_container *in, dio_real2d *model);
} readers[] = {
    {4, dio_r2d_read_stage_a},
    {5, dio_r2d_read_baked},
    {6, dio_r2d_read_baked},
};

static bool add_entry(r2d_container *in, dio_zip_entry entry)
{
    const char *name = entry.name;
    if (!*name || strlen(name) > MAX_NAME_BYTES)
        return dio_fail(in->err, NULL, 0, "the name of entry %zu must have 1 to %d bytes",
                        in->entry_count, MAX_NAME_BYTES);
    if (*name == '/' || strstr(name, "..") || strchr(name, '\\'))
        return dio_fail(in->err, name, 0, "a name must not start with / or hold .. or \\");
    for (size_t other = 0; other < in->entry_count; other++)
        if (!strcmp(name, in->entries[other].name))
            return dio_fail(in->err, name, 0, "is in the archive twice");
    if (entry.stored && entry.size != entry.packed_size)
        return dio_fail(in->err, name, 0, "is stored, but its two sizes differ");
    in->entries[in->entry_count++].name = name;
    return true;
}

static bool list_entries(r2d_container *in)
{
    size_t count = dio_zip_count(in->zip);
    if (count < 1 || count > R2D_MAX_ENTRIES)
        return dio_fail(in->err, NULL, 0, "has %zu entries, and must have 1 to %d", count,
                        R2D_MAX_ENTRIES);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        dio_zip_entry entry = dio_zip_entry_at(in->zip, i);
        if (!add_entry(in, entry)) return false;
        total += DIO_MIN(entry.size, (uint64_t)R2D_MAX_ENTRY_BYTES);
    }
    return total <= MAX_FILE_BYTES ||
           dio_fail(in->err, NULL, 0, "unpacks to more than %d bytes", MAX_FILE_BYTES);
}

static bool check_unread(r2d_container *in)
{
    bool sound = true;
    for (size_t i = 0, size; i < in->entry_count && sound; i++) {
        if (in->entries[i].read) continue;
        void *bytes = dio_r2d_entry(in, in->entries[i].name, R2D_MAX_ENTRY_BYTES, &size);
        sound = bytes != NULL;
        free(bytes);
    }
    return sound;
}

/* Some manifests have a bare NaN, which is not JSON, in a field that nobody reads. An empty array
 * is as long, and is refused wherever a number is needed. */
static void hide_nans(char *text, size_t size)
{
    bool quoted = false;
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '"')
            quoted = !quoted;
        else if (quoted)
            i += text[i] == '\\';
        else if (!strncmp(text + i, "NaN", 3))
            text[i] = '[', text[i + 1] = ' ', text[i + 2] = ']';
    }
}

static json_t *read_manifest(r2d_container *in)
{
    size_t size;
    char *text = dio_r2d_entry(in, R2D_MANIFEST, MAX_MANIFEST_BYTES, &size);
    if (!text) return NULL;
    hide_nans(text, size);
    json_t *manifest = dio_json_parse(text, size, R2D_MANIFEST, in->err);
    free(text);
    return manifest;
}

static bool read_model(r2d_container *in, dio_real2d *model)
{
    const char *format = dio_r2d_text(in, in->manifest, "format", true);
    if (strcmp(format, "r2d4") != 0)
        dio_r2d_reject(in, "\"format\" is \"%.40s\", and must be \"r2d4\"", format);
    model->version = dio_r2d_integer(in, in->manifest, "version", 0, INT_MAX);
    const struct reader *reader = readers;
    while (reader < readers + DIO_COUNT(readers) && reader->version != model->version) reader++;
    if (reader == readers + DIO_COUNT(readers))
        dio_r2d_reject(in, "\"version\" is %d, which this release cannot read", model->version);
    else if (!in->failed)
        reader->read(in, model);
    dio_error why;
    if (!in->failed && !dio_r2d_prepare(model, &why)) {
        dio_r2d_enter(in, "%s", "");
        dio_r2d_reject(in, "%s", why.message);
    }
    return !in->failed;
}

dio_real2d *dio_real2d_decode(const void *bytes, size_t size, const char *name, dio_error *err)
{
    dio_error why = {"out of memory"};
    dio_real2d *model = dio_r2d_create();
    r2d_container in = {.zip = model ? dio_zip_open(bytes, size, &why) : NULL, .err = &why};
    if (in.zip && list_entries(&in) && dio_zip_check_headers(bytes, size, &why))
        in.manifest = read_manifest(&in);
    bool loaded = in.manifest && read_model(&in, model) && check_unread(&in);
    json_decref(in.manifest);
    dio_zip_close(in.zip);
    if (loaded && name) model->name = dio_arena_adopt(&model->arena, strdup(name));
    if (loaded) return model;
    dio_real2d_destroy(model);
    dio_fail(err, name, 0, "%s", why.message);
    return NULL;
}

dio_real2d *dio_real2d_load(const char *path, dio_error *err)
{
    size_t size;
    void *bytes = dio_file_read(path, MAX_FILE_BYTES, &size, err);
    dio_real2d *model = bytes ? dio_real2d_decode(bytes, size, path, err) : NULL;
    free(bytes);
    return model;
}
