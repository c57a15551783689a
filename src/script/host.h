/* What a JavaScript engine gives the bindings. quickjs/ is one such host.
 *
 * Besides what is here, a host defines these of value.h: dio_string_of, dio_to_text, dio_is_truthy,
 * dio_is_array, dio_is_function, dio_array, dio_item, dio_set_item, dio_typed_array,
 * dio_parse_json, dio_to_json and dio_apply. Whatever they make they hand to dio_hold. When the
 * engine throws, the host keeps what was thrown and sets script->failed; while that is set it does
 * nothing and gives zeros. */
#ifndef DIO_SCRIPT_HOST_H
#define DIO_SCRIPT_HOST_H

#include "script/binding.h"

bool dio_host_open(dio_script *script, const dio_script_desc *desc, dio_error *err);
void dio_host_close(dio_script *script);
/* Comes before running any of the game's code. */
void dio_host_enter(dio_script *script);
/* Comes before the owner changes. The promise jobs queued so far are to run as the present one. */
void dio_host_hand_over(dio_script *script);
/* Runs the promise jobs that are due. Fails with the file and line of anything that was thrown. */
bool dio_host_settle(dio_script *script, dio_error *err);
/* Runs one of the game's files up to its first await, and gives the promise of its end. */
dio_value dio_host_import(dio_call *call, const char *path);
/* The default export of a module's JavaScript. */
dio_value dio_host_library(dio_call *call, const char *name, const char *source);

/* Of strings, objects and the like, which are counted. */
void dio_host_retain(dio_script *script, dio_value value);
void dio_host_release(dio_script *script, dio_value value);
/* Whether two objects are one. */
bool dio_host_same(dio_script *script, dio_value a, dio_value b);
/* A number other than 0 that no other object has while this one lasts. */
uint64_t dio_host_identity(dio_script *script, dio_value object);

static inline bool dio_is_counted(dio_value value)
{
    return value.type >= DIO_TYPE_STRING;
}

/* A property's name. Equal names have equal atoms, and none is zero. */
typedef uint32_t dio_atom;
/* These last as values do, or for good once they are pinned. */
dio_atom dio_host_atom(dio_call *call, const char *text);
dio_atom dio_host_atom_of(dio_call *call, dio_value string);
void dio_host_pin(dio_script *script, dio_atom atom);
dio_value dio_host_atom_value(dio_call *call, dio_atom atom);

dio_value dio_host_global(dio_call *call);
/* With Object's prototype if `prototype` is undefined. */
dio_value dio_host_object(dio_call *call, dio_value prototype);
/* A plain object with those properties. The same keys come again and again. */
dio_value dio_host_record(dio_call *call, const dio_atom *keys, const dio_value *values,
                          size_t count);
/* See dio_object_with_points. It may change `values`. */
dio_value dio_host_record_with_points(dio_call *call, const dio_atom *keys, dio_value *values,
                                      size_t count, const dio_point places[DIO_MAX_LAZY_POINTS]);
dio_value dio_host_get(dio_call *call, dio_value object, dio_atom key);
/* Defines a plain property, and runs no setter. */
void dio_host_set(dio_call *call, dio_value object, dio_atom key, dio_value value);
void dio_host_delete(dio_call *call, dio_value object, dio_atom key);
const dio_atom *dio_host_keys(dio_call *call, dio_value object, size_t *count);
/* False unless it is a typed array. */
bool dio_host_bytes(dio_call *call, dio_value value, dio_bytes *bytes);
dio_value dio_host_promise(dio_call *call, dio_value *resolve);

void dio_host_throw(dio_script *script, dio_error_kind kind, const char *message);
/* Words a message as "file:line: message", for the game's code that is running. */
void dio_host_locate(dio_script *script, const char *message, dio_error *located);

/* What a selection or an instance holds. */
typedef struct dio_payload {
    uint32_t class_index; /* 0: a selection */
    uint32_t count;
    dio_node nodes[]; /* of an instance, one whose id is its handle */
} dio_payload;

dio_value dio_host_wrap(dio_call *call, dio_value prototype, uint32_t class_index, dio_nodes nodes);
/* NULL for any other value. It lasts as the value does. */
const dio_payload *dio_host_unwrap(dio_call *call, dio_value value);

/* A row of the table, as one script has it. */
typedef struct dio_entry {
    const dio_member *member;
    dio_script *script;
    void *state;
    size_t module;
    int class_index; /* that `this` must have, or -1 */
    dio_value home;  /* the object that has it */
} dio_entry;

/* A function that passes its calls to dio_invoke. */
dio_value dio_host_function(dio_call *call, const dio_entry *entry);
/* Defines a member as its form says. Assigning to a method of a class is an error. */
void dio_host_define(dio_call *call, dio_value object, dio_atom key, const dio_entry *entry);
/* Makes names that an object and its prototypes lack go to dio_get_missing and dio_set_missing. */
void dio_host_catch_missing(dio_call *call, dio_value object);

/* What the bindings give a host. Values that these return are the host's to release. */

dio_value dio_invoke(const dio_entry *entry, dio_value self, const dio_payload *payload,
                     const dio_value *args, int count);
/* node.name = value, for a member. */
void dio_assign(const dio_entry *entry, dio_value self, const dio_payload *payload,
                dio_value value);
dio_value dio_get_missing(dio_script *script, dio_value self, dio_atom key);
/* False if it is to be a plain property. */
bool dio_set_missing(dio_script *script, dio_value self, dio_atom key, dio_value value);
/* The object that holds a module's exports, and their names. It is not the host's to release. */
dio_value dio_library_exports(dio_call *call, const char *module, const char ***names,
                              size_t *count);
/* Words ".colr VERDICT; did you mean .color?". False if `self` is not part of `$`. */
bool dio_explain_missing(dio_script *script, dio_value self, const char *name, const char *verdict,
                         dio_error *why);

/* Something to let go of when the running binding returns. */
typedef struct dio_held {
    void (*release)(dio_script *script, dio_value what);
    dio_value what;
} dio_held;

/* False if memory ran out: it has then been released, and that has been thrown. */
bool dio_hold_until_return(dio_script *script, void (*release)(dio_script *, dio_value),
                           dio_value what);

/* In two parts it travels in registers. */
static inline bool dio_hold(dio_script *script, dio_held held)
{
    return dio_hold_until_return(script, held.release, held.what);
}

/* The parts of a script's life. Promises must settle after each. */
typedef enum dio_phase {
    DIO_PHASE_START,
    DIO_PHASE_TICK,
    DIO_PHASE_UPDATE,
    DIO_PHASE_STEP,
    DIO_PHASE_RENDER,
    DIO_PHASE_DRAW,
    DIO_PHASE_EXIT,
} dio_phase;

void dio_script_run(dio_script *script, dio_phase phase);
/* Fulfils the next promises that are due. To settle, run the jobs and call this until it is false.
 */
bool dio_script_resume(dio_script *script);

/* imports.c, for any host. If a script is TypeScript, it says so in err. */
bool dio_is_typescript(const char *path, dio_error *err);
/* `name` was imported, and there is no file at its path. Replaces err if it has better advice. */
void dio_advise_on_import(dio_script *script, const char *name, const char *path, dio_error *err);

#endif
