/* `diorama pack --target web`: the page, and the scripts as files that a browser can import. */
#include "pack_job.h"
#include "pack_scripts.h"

#include "assets/json.h"
#include "base/array.h"
#include "storage/file_kinds.h"
#include "storage/json_text.h"
#include "storage/settings.h"

#include <diorama/strings.h>

#include <stdlib.h>
#include <string.h>

#define PAGE "index.html"
#define MAX_PAGE_BYTES 65536

/* Scripts are rewritten. */
static bool write_served(pack_job *job, const char *path, bool *imports_data, dio_error *err)
{
    size_t size;
    char *source = dio_folder_read_text(&job->game, path, &size, err);
    if (!source) return false;
    char *script = imports_data ? script_for_browsers(source, imports_data) : NULL;
    const char *text = imports_data ? script : source;
    bool written = text ? draft_write(&job->out, dio_path_join(WEB_SCRIPT_FOLDER, path).text, text,
                                      strlen(text), err)
                        : dio_fail(err, path, 0, "out of memory");
    free(script);
    free(source);
    return written;
}

static bool write_scripts(pack_job *job, dio_error *err)
{
    bool written = true, imports_data = false;
    for (size_t i = 0; written && i < job->paths->count; i++)
        if (dio_file_kind_of(job->paths->names[i]) == DIO_FILE_SCRIPT ||
            !strcmp(job->paths->names[i], job->game.main.text))
            written = write_served(job, job->paths->names[i], &imports_data, err);
    for (size_t i = 0; written && imports_data && i < job->paths->count; i++)
        if (dio_ends_with(job->paths->names[i], ".json"))
            written = write_served(job, job->paths->names[i], NULL, err);
    return written;
}

/* The Settings of web/engine/page.js. */
static char *settings_of(pack_job *job, const char *title)
{
    static const char *const loaded[] = {DIO_PACK_FILE, WEB_SOUND_NOTES, WEB_SOUND_SAMPLES,
                                         "engine/diorama.wasm"};
    json_t *sizes = json_object();
    for (size_t i = 0; i < DIO_COUNT(loaded); i++) {
        dio_path_info info = dio_path_get_info(dio_path_join(job->out.path.text, loaded[i]).text);
        json_object_set_new(sizes, dio_path_name(loaded[i]), json_integer((json_int_t)info.size));
    }
    json_t *settings = json_pack("{ss ss* so}", "name", title, "id", job->id, "sizes", sizes);
    char *text = json_dumps(settings, JSON_COMPACT);
    json_decref(settings);
    return text;
}

/* So that no text can end its element or begin another. */
static void put_escaped(dio_text_buffer *page, const char *text, bool in_json)
{
    for (; *text; text++) {
        char escaped[8] = {*text};
        if (strchr("<>&", *text))
            snprintf(escaped, sizeof escaped, in_json ? "\\u%04x" : "&#%d;", *text);
        dio_text_append(page, escaped, strlen(escaped));
    }
}

static bool write_page(pack_job *job, const char *title, dio_error *err)
{
    char *template =
        dio_file_read(dio_path_join(job->runtime.text, PAGE).text, MAX_PAGE_BYTES, NULL, err);
    if (!template) return false;
    char *settings = settings_of(job, title);
    dio_text_buffer page = {0};
    for (const char *at = template; settings && *at;) {
        bool is_title = dio_starts_with(at, "{{title}}");
        if (!is_title && !dio_starts_with(at, "{{settings}}")) {
            dio_text_append(&page, at++, 1);
            continue;
        }
        put_escaped(&page, is_title ? title : settings, !is_title);
        at = strstr(at, "}}") + 2;
    }
    bool written = settings && !page.failed
                       ? draft_write(&job->out, PAGE, page.items, page.count, err)
                       : dio_fail(err, PAGE, 0, "out of memory");
    free(page.items);
    free(settings);
    free(template);
    return written;
}

bool finish_web(pack_job *job, dio_error *err)
{
    job->start = dio_path_format(PAGE);
    json_t *own = NULL;
    if (!dio_settings_read(&job->game, &own, err)) return false;
    const char *title = json_string_value(json_object_get(own, "title"));
    bool written = write_scripts(job, err) && write_web_sounds(job, err) &&
                   write_page(job, title && *title && !job->is_named ? title : job->name, err);
    json_decref(own);
    return written;
}
