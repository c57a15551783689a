/* For scenes that run a script. */
#ifndef BENCH_SCRIPTED_H
#define BENCH_SCRIPTED_H

#include "bench.h"
#include "script/runtime.h"

#include <diorama/system.h>

typedef struct bench_file {
    const char *name;
    const void *bytes;
    size_t size;
} bench_file;

/* Starts a game made of these files, which last only as long as that takes. NULL on failure. */
dio_script *bench_start_script(dio_app *app, const bench_file *files, size_t count, dio_error *err);
/* Where those scripts save. Whoever makes one do so removes it. */
const char *bench_save_folder(void);

/* A game on one thread that calls `loops[name](count)` of its loops.js, and then what that gives
 * in each tick. It is drawn if the scene has a size. */
typedef struct bench_loop {
    dio_app *app;
    dio_script *script;
    dio_disk_path folder;
} bench_loop;

typedef struct bench_loop_desc {
    const char *name;
    int count;               /* 0 gives no argument */
    const bench_file *files; /* at most 15 */
    size_t file_count;
} bench_loop_desc;

bool bench_open_loop(bench_loop *loop, const bench_setup *setup, const bench_loop_desc *desc,
                     dio_error *err);
bool bench_step_loop(void *loop, int number, dio_error *err);
void bench_close_loop(void *loop);

#define BENCH_LOOP_PLAYER(open)                                                                    \
    {                                                                                              \
        sizeof(bench_loop), open, bench_step_loop, NULL, bench_close_loop                          \
    }

#endif
