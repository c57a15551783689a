/* The files that a map refers to: tilesets, templates and pictures. */
#include "assets/tiled/reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_xml(const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (bytes[i] > ' ' && bytes[i] < 128) return bytes[i] == '<';
    return false;
}

#define CELLS_MARK "\x7f" /* starts a string that stands for cells, with their number after it */

enum { FEWEST_CUT_BYTES = 32 }; /* which has room for such a string */

static char *find_cells(char *text, size_t *length)
{
    while ((text = strstr(text, "\"data\""))) {
        text += strlen("\"data\"");
        text += strspn(text, " :");
        if (*text != '[') continue;
        *length = 1 + strspn(text + 1, "0123456789, \t\r\n");
        if (text[*length] == ']' && ++*length >= FEWEST_CUT_BYTES) return text;
        text += *length;
    }
    return NULL;
}

/* Moves the long arrays of cells out of a text, into strings of `cells`. Each leaves a mark, and
 * its line breaks, for the sake of errors. Returns the text's new size. */
static size_t cut_cells(char *text, size_t size, json_t *cells)
{
    char *out = text, *rest = text;
    size_t length;
    for (char *array; (array = find_cells(rest, &length)); rest = array + length) {
        size_t number = json_array_size(cells), lines = 0;
        for (size_t i = 0; i < length; i++) lines += array[i] == '\n';
        bool cut = lines + FEWEST_CUT_BYTES <= length &&
                   !json_array_append_new(cells, json_stringn_nocheck(array + 1, length - 2));
        size_t kept = (size_t)(array - rest) + (cut ? 0 : length);
        out = (char *)memmove(out, rest, kept) + kept;
        if (!cut) continue;
        out += snprintf(out, FEWEST_CUT_BYTES, "\"" CELLS_MARK "%zu\"", number);
        out = (char *)memset(out, '\n', lines) + lines;
    }
    size -= (size_t)(rest - text);
    memmove(out, rest, size);
    return (size_t)(out - text) + size;
}

static void paste_cells(json_t *at, const json_t *cells)
{
    const char *key, *mark = json_string_value(json_object_get(at, "data"));
    json_t *own =
        mark && *mark == *CELLS_MARK ? json_array_get(cells, strtoul(mark + 1, NULL, 10)) : NULL;
    if (own) json_object_set(at, "data", own);
    json_t *value;
    json_object_foreach(at, key, value) paste_cells(value, cells);
    for (size_t i = 0; i < json_array_size(at); i++) paste_cells(json_array_get(at, i), cells);
}

/* The parser would spend most of the time and memory on the cells, so those are read as CSV. */
static json_t *parse_json(const void *bytes, size_t size, const char *name, dio_error *err)
{
    char *text = malloc(size + 1);
    json_t *cells = json_array(), *root = NULL;
    if (text && cells) {
        if (size) memcpy(text, bytes, size);
        text[size] = 0;
        root = dio_json_parse(text, cut_cells(text, size, cells), name, err);
    } else {
        dio_fail(err, name, 0, "out of memory");
    }
    if (json_array_size(cells)) paste_cells(root, cells);
    json_decref(cells);
    free(text);
    return root;
}

json_t *dio_tiled_parse(dio_tiled *in, const void *bytes, size_t size, const char *type)
{
    dio_document *file = &in->file;
    if (size > in->bytes_left)
        dio_document_fail(file, NULL, "a map with its tilesets and templates is at most %d MiB",
                          DIO_MAX_MAP_BYTES >> 20);
    if (file->failed) return NULL;
    in->bytes_left -= size;
    json_t *root =
        (is_xml(bytes, size) ? dio_tmx_parse : parse_json)(bytes, size, file->path, &file->why);
    file->failed = !root;
    if (!type && (json_object_get(root, "maps") || json_object_get(root, "patterns"))) return root;
    if (!type) type = "map";
    /* Old JSON files do not say what they are. */
    bool plausible = json_object_get(root, strcmp(type, "template") ? "tilewidth" : "object");
    const char *found = dio_field_text(file, root, "type", plausible ? type : "");
    if (!*found)
        dio_document_fail(file, root, "is not a %s from Tiled", type);
    else if (strcmp(found, type) != 0)
        dio_document_fail(file, root, "is a %.20s, not a %s", found, type);
    if (!file->failed) return root;
    json_decref(root);
    return NULL;
}

dio_tiled_visit dio_tiled_enter(dio_tiled *in, const json_t *at, const char *path, const char *type)
{
    dio_document *file = &in->file;
    dio_tiled_visit visit = {NULL, file->path, file->part, file->part_name};
    if (file->failed) return visit;
    size_t size;
    dio_error why;
    void *bytes = dio_source_read(file->source, path, DIO_MAX_MAP_BYTES, &size, &why);
    if (!bytes) dio_document_fail(file, at, "%s %s", type, why.message);
    file->path = path;
    file->part = NULL;
    if (bytes) visit.root = dio_tiled_parse(in, bytes, size, type);
    free(bytes);
    return visit;
}

void dio_tiled_leave(dio_tiled *in, const dio_tiled_visit *visit)
{
    json_decref(visit->root);
    in->file.path = visit->path;
    in->file.part = visit->part;
    in->file.part_name = visit->part_name;
}

bool dio_tiled_exists(dio_tiled *in, const char *reference)
{
    const char *path = dio_document_path(&in->file, reference), *slash = strrchr(path, '/');
    dio_error folder;
    dio_fail(&folder, NULL, 0, "%.*s", slash ? (int)(slash - path) : 0, path);
    json_t *names = json_object_get(in->folders, folder.message);
    if (!names) {
        dio_listing listing;
        names = json_object();
        dio_source_list(in->file.source, folder.message, &listing, NULL);
        for (size_t i = 0; i < listing.count; i++)
            json_object_set_new_nocheck(names, listing.names[i], json_true());
        dio_listing_free(&listing);
        if (json_object_set_new_nocheck(in->folders, folder.message, names) != 0) return false;
    }
    return json_object_get(names, slash ? slash + 1 : path) != NULL;
}

int64_t dio_tiled_recall(const json_t *known, const char *key)
{
    const json_t *value = json_object_get(known, key);
    return value ? json_integer_value(value) : -1;
}

void dio_tiled_remember(dio_tiled *in, json_t *known, const char *key, int64_t value)
{
    if (json_object_set_new_nocheck(known, key, json_integer(value)) != 0)
        dio_document_fail(&in->file, NULL, "out of memory");
}

int dio_tiled_add_image(dio_tiled *in, const json_t *at, dio_image *image)
{
    size_t pixels = (size_t)image->width * (size_t)image->height;
    dio_map *map = in->map;
    if (pixels > in->pixels_left)
        dio_document_fail(&in->file, at, "a map's pictures have at most %d pixels in all",
                          DIO_MAX_IMAGE_PIXELS);
    else if (!DIO_PUSH(map->store->images, *image))
        dio_document_fail(&in->file, at, "out of memory");
    else {
        in->pixels_left -= pixels;
        map->images = map->store->images.items;
        return (int)map->image_count++;
    }
    dio_image_free(image);
    return -1;
}

/* Opaque, or zero if there is none. Tiled writes it with and without a "#". */
static dio_color key_color(dio_tiled *in, const json_t *at)
{
    const char *text = dio_field_text(&in->file, at, "transparentcolor", "");
    char marked[12];
    snprintf(marked, sizeof marked, "#%.9s", text + (*text == '#'));
    return dio_tiled_color(marked, 0);
}

static bool decode_embedded(dio_tiled *in, const json_t *at, const char *base64, dio_image *image,
                            dio_error *why)
{
    size_t size;
    uint8_t *bytes = dio_tiled_base64(in, at, base64, &size);
    bool decoded = bytes && dio_image_decode(bytes, size, "inside the file", image, why);
    free(bytes);
    return decoded;
}

int dio_tiled_image(dio_tiled *in, const json_t *at, dio_error *why)
{
    dio_document *file = &in->file;
    const char *reference = dio_field_text(file, at, "image", "");
    const char *embedded = dio_field_text(file, at, "imagedata", NULL);
    if (!strncmp(reference, "data:", 5) && strchr(reference, ','))
        embedded = strchr(reference, ',') + 1;
    if (file->failed || (!*reference && !embedded)) return -1;

    dio_color key = key_color(in, at);
    const char *path = embedded ? "" : dio_document_path(file, reference);
    dio_error name, cause = {""};
    dio_fail(&name, NULL, 0, "%08x%s", key, path);
    int64_t index = embedded ? -1 : dio_tiled_recall(in->images, name.message);
    if (index >= 0 || file->failed) return (int)index;

    dio_image image;
    if (embedded ? !decode_embedded(in, at, embedded, &image, &cause)
                 : !dio_source_image(file->source, path, &image, &cause)) {
        if (why)
            *why = cause;
        else
            dio_document_fail(file, at, "picture %s", cause.message);
        return -1;
    }
    for (int i = 0; key && i < image.width * image.height; i++)
        if (image.pixels[i] == key) image.pixels[i] = 0;
    index = dio_tiled_add_image(in, at, &image);
    dio_tiled_remember(in, in->images, name.message, index);
    return (int)index;
}
