/* What the runtime's own files share. */
#ifndef DIO_SCRIPT_INSIDE_H
#define DIO_SCRIPT_INSIDE_H

#include "script/module.h"
#include "script/trial.h"

/* Starts the name of each of the library's files, which errors leave out of their traces. */
#define DIO_LIBRARY_PREFIX "diorama:"

typedef struct dio_instance {
    const dio_module *module;
    void *state;
} dio_instance;

typedef struct dio_binding {
    const dio_native *native;
    void *state;
} dio_binding;

/* A rejected promise with no handler yet. site is an Error made where it was rejected. */
typedef struct dio_rejection {
    JSValue promise, reason, site;
} dio_rejection;

/* runtime.c: whether the code that is running has used up its time or its memory. */
bool dio_script_overdue(dio_script *script);
/* Comes before running any of the game's code, and starts its time. */
void dio_script_enter(dio_script *script);
/* Takes the result of running some code, and then runs the promise jobs that it queued. */
bool dio_script_settle(dio_script *script, JSValue result, dio_error *err);

/* trial.c */
extern const dio_module dio_test_module;
/* NULL unless the script is under test. */
dio_trial *dio_trial_of(const dio_script *script);

/* heap.c */
JSRuntime *dio_heap_create(dio_script *script);
/* Whether the process has grown far more than the script may, as by maps or sounds without end. */
bool dio_heap_overflows(const dio_script *script);

/* loader.c */
bool dio_library_load(dio_script *script, dio_error *err);
/* Runs one of the game's files up to its first await. Returns a promise or JS_EXCEPTION. */
JSValue dio_loader_run(dio_script *script, const char *path);

/* native.c: an object with a function for each native. */
JSValue dio_natives_bind(dio_script *script, const dio_native *natives, void *state);

/* failure.c */
JSHostPromiseRejectionTracker dio_rejection_track;
/* Fails with the oldest rejection that nothing has handled. */
bool dio_rejections_check(dio_script *script, dio_error *err);
void dio_rejections_clear(dio_script *script);

#endif
