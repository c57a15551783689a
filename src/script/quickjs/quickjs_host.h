/* What the files of the QuickJS host share. Nothing outside this folder knows QuickJS. */
#ifndef DIO_SCRIPT_QUICKJS_HOST_H
#define DIO_SCRIPT_QUICKJS_HOST_H

#include "script/host.h"
#include "script/quickjs/slabs.h"
#include "storage/source_map.h"

#include <quickjs.h>

/* Starts the name of each of the library's files, which errors leave out of their traces. */
#define DIO_LIBRARY_PREFIX "diorama:"

/* The first of our classes, far from QuickJS's own. */
#define DIO_CLASS_WITNESS 128
#define DIO_CLASS_POINTS (DIO_CLASS_WITNESS + 1)

/* A rejected promise with no handler yet. site is an Error made where it was rejected. */
typedef struct dio_rejection {
    JSValue promise, reason, site;
} dio_rejection;

typedef struct dio_host {
    JSRuntime *runtime;
    JSContext *js;
    dio_slabs slabs;
    JSValue errors[DIO_SYNTAX_ERROR + 1]; /* the constructors, before the game can replace them */
    JSClassID array_classes[JS_TYPED_ARRAY_FLOAT64 + 1];
    DIO_ARRAY(JSAtom) pinned;
    struct dio_host_field {
        JSAtom atom;
        const dio_entry *entry;
    } fields[256]; /* of nodes, by their atoms; one that finds its place taken is only slower */
    bool has_shapes[4096]; /* by a hash of a record's keys */
    JSValue point_accessors[DIO_MAX_LAZY_POINTS];

    double seconds, deadline;
    unsigned calls;
    size_t collect_at, process_limit;
    bool wants_collection, collected;
    JSValue witness;
    bool out_of_time, out_of_memory, stopped;
    JSValue stop_site; /* an Error from where it was stopped: a promise may swallow the other */

    /* Whose each stretch of the queue of promise jobs is, from `first_owner` on. A job of ours ends
     * each, and what follows the last is the present owner's. */
    DIO_ARRAY(dio_owner) owners;
    size_t first_owner;
    bool stretch_ended; /* the job that has just run was one of ours */

    /* What errors are explained with. */
    JSValue thrower, thrown; /* the function that a value other than an Error came out of */
    JSValue missed_in;       /* the last name that a part of `$` turned out to lack */
    JSAtom missed;
    DIO_ARRAY(dio_rejection) rejections;
    bool importing;               /* the running job has loaded a module */
    struct dio_zone_change *zone; /* see time_zone.c */
    size_t zone_count;
    dio_source_maps source_maps;

    dio_profile *profile; /* or NULL: see sampler.c */
    JSValueConst handler; /* the outermost function that is running, if it is known */
    bool in_script, sampling;
    bool interrupted; /* the last sample was taken when QuickJS asked whether to go on */
} dio_host;

/* Neither of these changes a count of references. */
static inline dio_value dio_value_of(JSValueConst value)
{
    int tag = JS_VALUE_GET_NORM_TAG(value);
    if (tag == JS_TAG_FLOAT64) return dio_number(JS_VALUE_GET_FLOAT64(value));
    if (tag == JS_TAG_INT) return dio_number(JS_VALUE_GET_INT(value));
    if (tag == JS_TAG_OBJECT)
        return (dio_value){.pointer = JS_VALUE_GET_PTR(value), DIO_TYPE_OBJECT, tag};
    if (tag == JS_TAG_BOOL) return dio_bool(JS_VALUE_GET_BOOL(value));
    if (tag == JS_TAG_NULL) return DIO_NULL;
    if (tag == JS_TAG_SHORT_BIG_INT)
        return (dio_value){
            .bits = (uint64_t)JS_VALUE_GET_SHORT_BIG_INT(value), DIO_TYPE_OTHER, tag};
    if (!JS_VALUE_HAS_REF_COUNT(value)) return DIO_UNDEFINED;
    return (dio_value){.pointer = JS_VALUE_GET_PTR(value),
                       JS_IsString(value) ? DIO_TYPE_STRING : DIO_TYPE_OTHER,
                       tag};
}

/* As JS_NewFloat64, with no branch on whether it is whole, which is often a toss-up. */
static inline JSValue dio_js_number(double number)
{
#ifdef JS_PTR64
    if (!(__builtin_fabs(number) <= INT32_MAX)) return JS_NewFloat64(NULL, number);
    int32_t whole = (int32_t)number;
    union {
        double number;
        uint64_t bits;
    } given = {number}, back = {whole};
    uint64_t is_whole = -(uint64_t)(given.bits == back.bits);
    given.bits ^= (given.bits ^ (uint32_t)whole) & is_whole;
    return (JSValue){{.float64 = given.number},
                     JS_TAG_FLOAT64 ^ ((JS_TAG_FLOAT64 ^ JS_TAG_INT) & (int64_t)is_whole)};
#else
    return JS_NewFloat64(NULL, number);
#endif
}

static inline JSValue dio_js_of(dio_value value)
{
    if (value.type == DIO_TYPE_NUMBER) return dio_js_number(value.number);
    if (value.tag == JS_TAG_SHORT_BIG_INT) return __JS_NewShortBigInt(NULL, (int64_t)value.bits);
    if (dio_is_counted(value)) return JS_MKPTR(value.tag, value.pointer);
    if (value.type == DIO_TYPE_FLAG) return JS_NewBool(NULL, value.number != 0);
    return value.type == DIO_TYPE_NULL ? JS_NULL : JS_UNDEFINED;
}

/* values.c. Takes a result of QuickJS, which may be JS_EXCEPTION, and holds it. */
dio_value dio_take(dio_script *script, JSValue result);
bool dio_values_open(dio_script *script);

/* records.c */
bool dio_records_open(dio_script *script);

/* members.c */
bool dio_classes_open(dio_script *script);

/* host.c. Whether the code that is running has used up its time or its memory. It waits a
 * moment for a line of the game's, and notes that. */
bool dio_host_must_stop(dio_script *script);

/* heap.c. Makes the runtime and its context. */
bool dio_heap_open(dio_script *script);
/* Collects if that is due, and looks at the size of the whole process. */
void dio_heap_check(dio_script *script);

/* loader.c */
void dio_loader_open(dio_script *script);

/* sampler.c, for a host with a profile. Around the game's code: the first is true unless that was
 * running already, and the second then names the time that is left if the handler cannot. */
bool dio_sampler_enter(dio_script *script, JSValueConst handler);
void dio_sampler_leave(dio_script *script, const char *otherwise);
/* `member` is that of `$` which has just returned, or NULL. */
void dio_sampler_look(dio_script *script, const char *member);
void dio_sampler_interrupt(dio_script *script);

typedef struct dio_stack_frame {
    char function[64];
    dio_source_place at;
} dio_stack_frame;

/* failure.c. Reads a line of an Error's stack. False unless it is of the game's code. */
bool dio_stack_frame_parse(const char *line, size_t length, dio_stack_frame *frame);
/* Takes the pending exception, words it as "file:line: message" in err, and returns false. */
bool dio_script_fail(dio_script *script, dio_error *err);
/* Whether an Error was made under some of the game's code. */
bool dio_has_line(dio_script *script, JSValueConst error);
JSHostPromiseRejectionTracker dio_rejection_track;
/* Fails with the oldest rejection that nothing has handled. */
bool dio_rejections_check(dio_script *script, dio_error *err);
void dio_rejections_clear(dio_script *script);

/* time_zone.c. Dates on this thread are that script's from now on. */
void dio_time_zone_enter(dio_script *script);

#endif
