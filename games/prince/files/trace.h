/* Traces: a run of the game as text, one row for each tick. docs/prince-rules.md has the format. */
#ifndef PRINCE_FILES_TRACE_H
#define PRINCE_FILES_TRACE_H

#include "files/level_set.h"
#include "files/text.h"

#include <stdio.h>

enum { PR_TRACE_UNSET = -1, PR_MAX_TRACE_BYTES = 256 << 20, PR_KEYS_TEXT_SIZE = 8 };

/* The header, and the first two columns. */
typedef struct pr_trace {
    const char *path;
    void *file;      /* the bytes that the texts point into, if the trace owns them */
    pr_text header;  /* its lines as they were given */
    pr_reader table; /* at the line of column names */
    /* The header's values. Those that it leaves out are PR_TRACE_UNSET. */
    int64_t level, seed, minutes, ticks, entry_hit_points, riddle, right_potion;
    int64_t start_room, start_tile, start_facing, hit_points, sword, exit_progress;
    struct {
        bool set;
        uint8_t type, modifier;
    } tiles[PR_PLACES];
    uint8_t *keys; /* a set of pr_key for each row; row 0 is the start and not a tick */
    size_t row_count;
} pr_trace;

/* Both borrow the path, and the first the bytes. After a success, call pr_free_trace. */
bool pr_parse_trace(pr_trace *trace, const char *path, const void *bytes, size_t size,
                    dio_error *err);
bool pr_read_trace(pr_trace *trace, const char *path, dio_error *err);
void pr_free_trace(pr_trace *trace);

const char *pr_keys_text(uint8_t keys, char text[PR_KEYS_TEXT_SIZE]);

/* Plays a trace one row at a time. */
typedef struct pr_playback {
    pr_game game; /* as the row shows it */
    const pr_trace *trace;
    const pr_level_set *set;
    size_t row;
    pr_outcome outcome; /* of the row's tick; a level that it asks for has been started */
    pr_map before;      /* what the row's tiles are compared with */
} pr_playback;

/* Makes row 0. These two fail only if a level is missing. */
bool pr_start_playback(pr_playback *playback, const pr_trace *trace, const pr_level_set *set,
                       dio_error *err);
bool pr_play_row(pr_playback *playback, dio_error *err);
/* Whether the input or the game has ended with this row. */
bool pr_playback_ended(const pr_playback *playback);

/* Prints the trace with all of its columns. */
bool pr_print_trace(const pr_trace *trace, const pr_level_set *set, FILE *out, dio_error *err);
/* Fails with the first tick and column in which the file differs from the game. */
bool pr_verify_trace(const pr_trace *trace, const pr_level_set *set, dio_error *err);

#endif
