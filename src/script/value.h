/* JavaScript's values, as bindings see them on any host.
 *
 * Values, texts and bytes last until the binding or hook returns, and are never freed by hand. Only
 * dio_keep holds one for longer. */
#ifndef DIO_SCRIPT_VALUE_H
#define DIO_SCRIPT_VALUE_H

#include <diorama/base.h>

typedef struct dio_script dio_script;
typedef struct dio_call dio_call;

typedef enum dio_type {
    DIO_TYPE_UNDEFINED,
    DIO_TYPE_NULL,
    DIO_TYPE_FLAG,
    DIO_TYPE_NUMBER,
    DIO_TYPE_STRING,
    DIO_TYPE_OBJECT, /* arrays and functions too */
    DIO_TYPE_OTHER,  /* a symbol or a BigInt */
} dio_type;

/* A zeroed one is undefined. */
typedef struct dio_value {
    union {
        double number; /* of a flag, 0 or 1 */
        uint64_t bits; /* the host's, like the next */
        void *pointer;
    };
    dio_type type;
    int32_t tag; /* the host's */
} dio_value;

#define DIO_UNDEFINED ((dio_value){.type = DIO_TYPE_UNDEFINED})
#define DIO_NULL ((dio_value){.type = DIO_TYPE_NULL})

static inline dio_value dio_number(double number)
{
    return (dio_value){.number = number, .type = DIO_TYPE_NUMBER};
}

/* NaN, which is how the C API says "unset", gives undefined. */
static inline dio_value dio_number_if_set(double number)
{
    return __builtin_isnan(number) ? DIO_UNDEFINED : dio_number(number);
}

static inline dio_value dio_bool(bool on)
{
    return (dio_value){.number = on, .type = DIO_TYPE_FLAG};
}

/* From UTF-8. NULL gives undefined. */
dio_value dio_string(dio_call *call, const char *text);
dio_value dio_string_of(dio_call *call, const char *bytes, size_t size);
/* String(value) as UTF-8, or "" after a failure. size may be NULL. */
const char *dio_to_text(dio_call *call, dio_value value, size_t *size);
bool dio_is_truthy(dio_call *call, dio_value value);
bool dio_is_array(dio_call *call, dio_value value);
bool dio_is_function(dio_call *call, dio_value value);

/* DIO_OBJECT(call, {"w", dio_number(w)}, {"h", dio_number(h)}). The names must be static. */
#define DIO_OBJECT(call, ...)                                                                      \
    dio_object(call, (const dio_pair[]){__VA_ARGS__},                                              \
               sizeof((const dio_pair[]){__VA_ARGS__}) / sizeof(dio_pair))
typedef struct dio_pair {
    const char *name;
    dio_value value;
} dio_pair;
dio_value dio_object(dio_call *call, const dio_pair *pairs, size_t count);
/* The same for up to 16 pairs, of which the undefined ones stand in turn for the {x, y} of
 * `points`. A host may put off making those until the game reads them. */
#define DIO_MAX_LAZY_POINTS 3
dio_value dio_object_with_points(dio_call *call, const dio_pair *pairs, size_t count,
                                 const dio_point points[DIO_MAX_LAZY_POINTS]);
/* Undefined if `object` is not one. */
dio_value dio_get(dio_call *call, dio_value object, const char *name);
void dio_set(dio_call *call, dio_value object, const char *name, dio_value value);
/* Its own enumerable properties. */
const dio_pair *dio_pairs(dio_call *call, dio_value object, size_t *count);

dio_value dio_array(dio_call *call, const dio_value *items, size_t count);
size_t dio_length(dio_call *call, dio_value array);
dio_value dio_item(dio_call *call, dio_value array, size_t index);
void dio_set_item(dio_call *call, dio_value array, size_t index, dio_value value);

typedef enum dio_element {
    DIO_UINT8,
    DIO_UINT16,
    DIO_INT32,
    DIO_UINT32,
    DIO_FLOAT32,
    DIO_FLOAT64,
    DIO_OTHER_ELEMENT,
} dio_element;

static inline size_t dio_element_size(dio_element element)
{
    return (const uint8_t[]){1, 2, 4, 4, 4, 8, 1}[element];
}

/* A typed array with a copy of `count` elements. */
dio_value dio_typed_array(dio_call *call, dio_element element, const void *items, size_t count);
/* An object with the members named "CLASS.NAME", which get the handle back as call->handle. */
dio_value dio_instance(dio_call *call, const char *class_name, uint32_t handle);
/* False unless the value is such an object. */
bool dio_instance_handle(dio_call *call, dio_value value, const char *class_name, uint32_t *handle);
bool dio_is_selection(dio_call *call, dio_value value);
/* Errors give the name and the line. */
dio_value dio_parse_json(dio_call *call, const char *text, size_t size, const char *name);

/* As JSON.stringify. Gives NULL if that would lose or change something, or be longer than max_size,
 * and says what in `flaw`: "NaN", "a Map", "a node". It throws only what the game's code does. */
const char *dio_to_json(dio_call *call, dio_value value, size_t max_size, dio_error *flaw);

/* Memory that lasts as values do. Throws and gives NULL if there is none. */
void *dio_scratch(dio_call *call, size_t size);
/* A long loop lets go of what each turn made: mark = dio_mark(call); ...; dio_release(call, mark).
 */
size_t dio_mark(const dio_call *call);
void dio_release(dio_call *call, size_t mark);

typedef enum dio_error_kind {
    DIO_ERROR,
    DIO_TYPE_ERROR,
    DIO_RANGE_ERROR,
    DIO_SYNTAX_ERROR,
} dio_error_kind;

/* The message is put after the member's name. Returns undefined, for `return dio_throw(...)`. */
dio_value dio_throw(dio_call *call, dio_error_kind kind, const char *format, ...) DIO_PRINTF(3, 4);
/* call->self if `done`, and otherwise it throws err's message. */
dio_value dio_self_or_throw(dio_call *call, bool done, dio_error_kind kind, const dio_error *err);
/* An Error with a message that starts with its file, and so without the member's name. */
dio_value dio_throw_file_error(dio_call *call, const dio_error *err);
dio_value dio_throw_no_memory(dio_call *call);
/* Prints "file:line: warning: ..." the first time that it is given this message. */
void dio_warn(dio_call *call, const char *format, ...) DIO_PRINTF(2, 3);

/* The name of `names` that `given` is most likely a slip for, or NULL. */
const char *dio_nearest_name(const char *given, const char *const *names, size_t count);

/* Calls one of the game's functions. */
dio_value dio_apply(dio_call *call, dio_value function, dio_value self, const dio_value *args,
                    int count);

/* Whose handlers they are: the id of a dio_scene, or zero for the game itself. Set script->owner
 * around a scene's code, and all that it keeps is that scene's. */
typedef uint32_t dio_owner;

/* A value that is held until it is dropped or the script ends. Zero holds undefined. */
typedef uint32_t dio_ref;
dio_ref dio_keep(dio_call *call, dio_value value);
dio_value dio_kept(dio_call *call, dio_ref ref);
dio_owner dio_owner_of(const dio_script *script, dio_ref ref);
void dio_drop(dio_script *script, dio_ref ref);
/* Calls a kept function as its owner, unless that is covered or has ended. */
void dio_run(dio_call *call, dio_ref function, dio_value self, const dio_value *args, int count);

/* A new promise. dio_resolve fulfils it when promises next settle, and drops the resolver. What
 * waits for it goes on as the resolver's owner, once that is uncovered, or never if it has ended.
 */
dio_value dio_promise(dio_call *call, dio_ref *resolver);
void dio_resolve(dio_call *call, dio_ref resolver, dio_value value);
/* The same, with script->late set to that many seconds while what waits for it goes on. */
void dio_resolve_late(dio_call *call, dio_ref resolver, dio_value value, double late);

/* Functions that the game has registered. A zeroed list is empty. A run calls those that the list
 * had when it began. */
typedef struct dio_handlers {
    dio_ref *items;
    size_t count, capacity, swept;
    struct dio_removals *removals; /* that a long list has yet to carry out */
} dio_handlers;

void dio_handlers_add(dio_call *call, dio_handlers *handlers, dio_value function);
/* Undefined removes all. */
void dio_handlers_remove(dio_call *call, dio_handlers *handlers, dio_value function);
void dio_handlers_run(dio_call *call, dio_handlers *handlers, dio_value self, const dio_value *args,
                      int count);
void dio_handlers_free(dio_script *script, dio_handlers *handlers);

#endif
