/* Saves, packs, and the scan of a script for the files that it names. */
#include "fuzz/storage.h"

#include "diorama/pack_scripts.h"
#include "storage/literals.h"
#include "storage/save_file.h"
#include "storage/source_map.h"

#include <diorama/pack.h>
#include <diorama/system.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *text_of(const uint8_t *bytes, size_t size)
{
    char *text = memcpy(malloc(size + 1), bytes, size);
    text[size] = 0;
    return text;
}

static void check_key(dio_span key)
{
    dio_text_buffer quoted = {0};
    char *text = dio_json_unquote(key);
    dio_json_quote(&quoted, text, strlen(text));
    dio_span again;
    if (!dio_json_skip(&(dio_json_scan){.at = quoted.items}, &again) || again.size != quoted.count)
        abort();
    free(dio_json_unquote(again));
    free(quoted.items);
    free(text);
}

/* What a save holds must be fit to be saved again. */
bool fuzz_save(const uint8_t *bytes, size_t size, dio_error *err)
{
    char *text = text_of(bytes, size);
    dio_save_file file;
    bool whole = dio_save_parse(text, size, "case", &file, err) == DIO_SAVE_WHOLE;
    for (size_t i = 0; whole && i < file.members.count; i++) {
        dio_span value = file.members.items[i].value, again;
        check_key(file.members.items[i].key);
        if (!dio_json_skip(&(dio_json_scan){.at = value.start}, &again) || again.size != value.size)
            abort();
    }
    free(file.members.items);
    free(text);
    return whole;
}

static void count_string(void *total, const char *text, bool listed)
{
    *(size_t *)total += strlen(text) + listed;
}

static size_t line_count(const char *text)
{
    size_t count = 1;
    for (; *text; text++) count += *text == '\n';
    return count;
}

bool fuzz_script(const uint8_t *bytes, size_t size, dio_error *err)
{
    char *text = text_of(bytes, size);
    size_t total = 0;
    dio_scan_literals(text, &(dio_literal_handler){.string = count_string, .user = &total});
    char *rewritten = script_for_browsers(text, &(bool){false});
    if (rewritten && line_count(rewritten) != line_count(text)) abort();
    free(rewritten);
    free(text);
    return total || dio_fail(err, "case", 0, "has no strings");
}

static dio_visit read_packed(void *game, const char *path, dio_path_kind kind, dio_error *err)
{
    if (kind != DIO_PATH_FILE) return DIO_VISIT_ENTER;
    size_t size;
    void *bytes = dio_folder_read(game, path, &size, err);
    dio_visit next = bytes ? DIO_VISIT_SKIP : DIO_VISIT_FAILED;
    free(bytes);
    return next;
}

bool fuzz_pack(const uint8_t *bytes, size_t size, dio_error *err)
{
    static dio_disk_path path;
    if (!*path.text)
        path = dio_path_format("%s/diorama-fuzz-%" PRIx64 DIO_PACK_EXTENSION,
                               dio_temporary_folder().text, dio_unique_number());
    FILE *file = fopen(path.text, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file)) abort();
    dio_folder game;
    bool read =
        dio_folder_open(&game, path.text, err) && dio_folder_walk(&game, read_packed, &game, err);
    dio_folder_close(&game);
    if (remove(path.text)) abort();
    return read;
}

bool fuzz_source_map(const uint8_t *bytes, size_t size, dio_error *err)
{
    dio_source_map *map = dio_source_map_parse((const char *)bytes, size, "out/main.js.map", err);
    for (int line = 1; map && line < 9; line++) {
        dio_source_place place = {.line = line, .column = (int)(size % 40)};
        if (dio_source_map_find(map, &place) && (place.line < 1 || place.column < 1)) abort();
    }
    dio_source_map_destroy(map);
    return map != NULL;
}
