/* Reads a trace's header and its input. */
#include "files/trace.h"

#include <ctype.h>
#include <diorama/file.h>
#include <stdlib.h>
#include <string.h>

static const char key_letters[] = "LRUDSX"; /* in the order of the bits of pr_key */

typedef struct setting {
    const char *name;
    size_t offset;
    int64_t low, high;
    const char *choices; /* instead of a number */
} setting;

#define AT(field) offsetof(pr_trace, field)
static const setting settings[] = {
    {"level", AT(level), 0, PR_MAX_LEVELS - 1, NULL},
    {"seed", AT(seed), 0, UINT32_MAX, NULL},
    {"minutes", AT(minutes), 0, INT16_MAX, NULL},
    {"ticks", AT(ticks), 1, PR_TICKS_PER_MINUTE, NULL},
    {"max_hp", AT(entry_hit_points), 0, UINT8_MAX, NULL},
    {"copy_protection", AT(riddle), 0, 1, NULL},
    {"right_potion", AT(right_potion), 0, PR_MAX_RIDDLE_POTIONS - 1, NULL},
    {"start_room", AT(start_room), 1, PR_MAX_ROOM, NULL},
    {"start_tile", AT(start_tile), 0, PR_ROOM_TILES - 1, NULL},
    {"start_dir", AT(start_facing), 0, 0, "right|left"},
    {"hp", AT(hit_points), 0, UINT8_MAX, NULL},
    {"sword", AT(sword), 0, 1, NULL},
    {"exit_open", AT(exit_progress), 0, UINT16_MAX, NULL},
};
enum { SETTING_COUNT = sizeof settings / sizeof *settings };

static int64_t *value_of(pr_trace *trace, const setting *it)
{
    return (int64_t *)((char *)trace + it->offset);
}

/* Keys as the input column has them: "." or letters of "LRUDSX". */
static bool to_keys(const pr_reader *in, pr_text text, uint8_t *keys)
{
    *keys = 0;
    if (pr_is_word(text, ".")) return true;
    bool valid = PR_LENGTH(text) > 0;
    for (const char *at = text.start; valid && at < text.end; at++) {
        const char *letter = strchr(key_letters, toupper((unsigned char)*at));
        valid = letter != NULL;
        if (valid) *keys |= 1U << (letter - key_letters);
    }
    return valid || PR_REJECT(in, "the input must be \".\" or letters of %s, not \"%.*s\"",
                              key_letters, PR_SHOW(text));
}

const char *pr_keys_text(uint8_t keys, char text[PR_KEYS_TEXT_SIZE])
{
    char *at = text;
    for (int bit = 0; key_letters[bit]; bit++)
        if (keys >> bit & 1) *at++ = key_letters[bit];
    if (at == text) *at++ = '.';
    *at = '\0';
    return text;
}

static bool read_tiles(pr_trace *trace, pr_reader *in)
{
    do {
        pr_text tile = pr_take_until(&in->line, ',');
        int64_t room, index, type, modifier;
        if (!pr_to_number(in, pr_take_until(&tile, ':'), "a tile's room", 1, PR_MAX_ROOM, &room) ||
            !pr_to_number(in, pr_take_until(&tile, ':'), "a tile's index", 0, PR_ROOM_TILES - 1,
                          &index) ||
            !pr_to_number(in, pr_take_until(&tile, ':'), "a tile's type", 0, UINT8_MAX, &type) ||
            !pr_to_number(in, tile, "a tile's modifier", 0, UINT8_MAX, &modifier))
            return false;
        pr_place place = PR_PLACE(room, index);
        trace->tiles[place].set = true;
        trace->tiles[place].type = (uint8_t)type;
        trace->tiles[place].modifier = (uint8_t)modifier;
    } while (PR_LENGTH(in->line) > 0);
    return true;
}

static bool read_setting(pr_trace *trace, pr_reader *in, pr_text key)
{
    if (pr_is_word(key, "set_tiles")) return read_tiles(trace, in);
    for (const setting *it = settings; it < settings + SETTING_COUNT; it++) {
        if (!pr_is_word(key, it->name)) continue;
        int64_t *value = value_of(trace, it);
        pr_text given = pr_trimmed(in->line);
        if (*value != PR_TRACE_UNSET) return PR_REJECT(in, "%s is given twice", it->name);
        return it->choices ? pr_to_choice(in, given, it->name, it->choices, value)
                           : pr_to_number(in, given, it->name, it->low, it->high, value);
    }
    return PR_REJECT(in, "\"%.*s\" is not a key of a trace's header", PR_SHOW(key));
}

static bool read_header(pr_trace *trace, pr_reader *in)
{
    for (int i = 0; i < SETTING_COUNT; i++) *value_of(trace, &settings[i]) = PR_TRACE_UNSET;
    trace->header = (pr_text){in->unread.start, in->unread.start};
    while (pr_next_line(in)) {
        trace->table = *in;
        pr_text key = pr_take_word(&in->line);
        if (pr_is_word(key, "tick")) {
            if (trace->level == PR_TRACE_UNSET || trace->seed == PR_TRACE_UNSET)
                return PR_REJECT(in, "the header above must give the level and the seed");
            return pr_is_word(pr_take_word(&in->line), "input") ||
                   PR_REJECT(in, "the first two columns must be tick and input");
        }
        if (PR_LENGTH(key) > 0 && !read_setting(trace, in, key)) return false;
        trace->header.end = in->unread.start;
    }
    return PR_REJECT(in, "the table is missing: no line begins with \"tick\"");
}

static bool read_rows(pr_trace *trace, pr_reader *in)
{
    /* The shortest row has four bytes. */
    trace->keys = malloc(PR_LENGTH(in->unread) / 4 + 2);
    if (!trace->keys) return PR_REJECT(in, "out of memory");
    while (pr_next_line(in)) {
        pr_text word = pr_take_word(&in->line);
        int64_t tick;
        if (PR_LENGTH(word) == 0) continue;
        if (!pr_to_number(in, word, "the tick", 0, INT32_MAX, &tick)) return false;
        if ((size_t)tick != trace->row_count)
            return PR_REJECT(in, "this row should be tick %zu, not %.*s", trace->row_count,
                             PR_SHOW(word));
        if (!to_keys(in, pr_take_word(&in->line), &trace->keys[trace->row_count++])) return false;
    }
    return trace->row_count > 0 || PR_REJECT(in, "the table has no rows");
}

bool pr_parse_trace(pr_trace *trace, const char *path, const void *bytes, size_t size,
                    dio_error *err)
{
    pr_reader in;
    *trace = (pr_trace){.path = path};
    if (pr_reader_open(&in, path, bytes, size, err) && read_header(trace, &in) &&
        read_rows(trace, &in))
        return true;
    pr_free_trace(trace);
    return false;
}

bool pr_read_trace(pr_trace *trace, const char *path, dio_error *err)
{
    size_t size;
    void *file = dio_file_read(path, PR_MAX_TRACE_BYTES, &size, err);
    if (!file || !pr_parse_trace(trace, path, file, size, err)) {
        free(file);
        return false;
    }
    trace->file = file;
    return true;
}

void pr_free_trace(pr_trace *trace)
{
    free(trace->file);
    free(trace->keys);
    trace->file = trace->keys = NULL;
}
