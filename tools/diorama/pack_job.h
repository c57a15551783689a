/* `diorama pack`: what its targets share. */
#ifndef DIO_TOOL_PACK_JOB_H
#define DIO_TOOL_PACK_JOB_H

#include "draft.h"

#include <diorama/pack.h>

typedef struct pack_job {
    dio_folder game;
    const char *name;
    bool is_named;            /* by --name */
    const char *id;           /* of its saves, or NULL */
    const dio_listing *paths; /* that are packed */
    dio_folder earlier;       /* the pack that the output holds now; zeroed if there is none */
    dio_disk_path runtime;    /* the target's own files */
    draft out;                /* has DIO_PACK_FILE by the time that a target is called */
    dio_disk_path start;      /* set by the target: what a player opens, inside `out` */
} pack_job;

typedef struct pack_target {
    const char *name;    /* for --target */
    const char *runtime; /* a folder with a files.txt, in the build folder or in lib/diorama */
    const char *builder; /* the command that makes that */
    /* Adds what the target needs beyond the files that files.txt lists. */
    bool (*finish)(pack_job *job, dio_error *err);
    const char *program_ending; /* of the program that is named after the game, or NULL */
    const char *script_folder;  /* where it puts copies of the game's scripts, or NULL */
} pack_target;

/* pack_windows.c */
bool finish_windows(pack_job *job, dio_error *err);

/* pack_web.c */
#define WEB_SCRIPT_FOLDER "game"
bool finish_web(pack_job *job, dio_error *err);

/* pack_sounds.c */
#define WEB_SOUND_NOTES "sounds.json"
#define WEB_SOUND_SAMPLES "sounds.bin"
bool write_web_sounds(pack_job *job, dio_error *err);

/* pack_zip.c. Fails if something other than an earlier archive of a game is there. */
bool check_zip_output(const char *path, dio_error *err);
bool write_zip(const pack_job *job, const char *path, dio_error *err);

/* pack_trial.c. Plays a game's first moments headless, in silence and with no saves. `seen`, which
 * may be NULL, learns what it used. */
bool try_game(const char *path, dio_watch *seen, dio_error *err);

#endif
