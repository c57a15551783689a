/* The description of arguments, from which their checks and messages come. See binding.h.
 *
 * An argument, or a field of an options object, is written (KIND, name, modifiers...). A value of
 * the wrong type is a TypeError, and one out of range a RangeError. */
#ifndef DIO_SCRIPT_TABLE_H
#define DIO_SCRIPT_TABLE_H

#include "script/table_macros.h"
#include "script/value.h"

#include <diorama/node.h>

/* Modifiers. Arguments and the fields of tuples are required unless they say otherwise, and options
 * are not. What is left out, undefined or null has its default, or else is zeroed. */
#define DIO_OPTIONAL .optional = true
#define DIO_REQUIRED .required = true
/* For numbers as the game would write them, flags, packed colours and the indices of words. */
#define DIO_DEFAULT(value) .optional = true, .has_default = true, .initial = (value)
/* A string, which is read as if the game had given it. */
#define DIO_DEFAULT_TEXT(text) .optional = true, .has_default = true, .initial_text = (text)
/* Of a number as the game writes it, or of each number of a list. */
#define DIO_RANGE(from, to) .bounded = true, .low = (from), .high = (to)
#define DIO_AT_LEAST(from) DIO_RANGE(from, __builtin_inf())
/* null is an answer: `has` is then DIO_GIVEN_NULL. */
#define DIO_NULLABLE .nullable = true
/* A tuple may also be given as separate arguments: .at(x, y) beside .at(point). */
#define DIO_SPREAD .spread = true
/* For a name that C reserves. */
#define DIO_NAMED(text) .alias = (text)

enum { DIO_LEFT_OUT, DIO_GIVEN, DIO_GIVEN_NULL }; /* the values of `has` */

typedef struct dio_kind dio_kind;
typedef struct dio_member dio_member;

typedef struct dio_param {
    const char *name, *alias;
    const dio_kind *kind;
    uint32_t offset, size; /* in a record */
    bool optional, required, nullable, spread, bounded, has_default;
    double low, high, initial;
    const char *initial_text;
} dio_param;

/* Fills `out`, which is zeroed, or throws and returns false. */
typedef bool dio_reader(dio_call *call, const dio_param *param, dio_value value, void *out);
typedef dio_value dio_writer(dio_call *call, const dio_kind *kind, const void *in);

struct dio_kind {
    dio_reader *read;
    dio_writer *write;
    size_t size;
    const dio_param *params; /* of options, a tuple or a binding */
    const char *const *words;
    const dio_kind *item;
    int count;     /* of params or words; the most items */
    size_t offset; /* of `has`, or of a list's items */
};

typedef struct dio_binding {
    dio_value (*run)(dio_call *call);
    const dio_kind *arguments;
} dio_binding;

/* The contents of a typed array, aligned for its elements. They are only for reading, and any of
 * the game's code that runs may free them. */
typedef struct dio_bytes {
    const void *data;
    size_t size;
    dio_element element;
} dio_bytes;

typedef struct dio_numbers {
    const double *items;
    size_t count;
} dio_numbers;

typedef struct dio_place {
    bool found; /* false if it was a selection with no node */
    dio_point at;
} dio_place;

/* The kinds that every module has, and the C type that each gives. */
DIO_SHARED_KIND(number, double);         /* finite */
DIO_SHARED_KIND(any_number, double);     /* NaN and the infinities too */
DIO_SHARED_KIND(integer, int);           /* a whole number */
DIO_SHARED_KIND(ms, double);             /* milliseconds, as seconds; a negative time is 0 */
DIO_SHARED_KIND(degrees, double);        /* as radians */
DIO_SHARED_KIND(flag, bool);             /* whether it is truthy */
DIO_SHARED_KIND(text, const char *);     /* a string with no NUL, as UTF-8 */
DIO_SHARED_KIND(any_text, const char *); /* String(value), without its NULs */
DIO_SHARED_KIND(value, dio_value);       /* anything, null too */
DIO_SHARED_KIND(function, dio_value);
DIO_SHARED_KIND(object, dio_value);
DIO_SHARED_KIND(array, dio_value);
DIO_SHARED_KIND(bytes, dio_bytes);
DIO_SHARED_KIND(numbers, dio_numbers);     /* an array or a typed array of any numbers */
DIO_SHARED_KIND(point, dio_point);         /* a tuple of x and y */
DIO_SHARED_KIND(color, dio_color);         /* in any notation */
DIO_SHARED_KIND(blend, int);               /* a dio_blend */
DIO_SHARED_KIND(nodes, dio_nodes);         /* a selector, a selection, or an array of those */
DIO_SHARED_KIND(node, dio_node);           /* the first of those, or zero */
DIO_SHARED_KIND(place, dio_place);         /* a point, or where that node is in the world */
DIO_SHARED_KIND(texture, dio_texture);     /* a path, which is loaded, or the id of a live one */
DIO_SHARED_KIND(any_texture, dio_texture); /* the id may be stale */

/* A module makes more kinds with these:
 *
 * DIO_WORDS(kind, "a", "b")        One of the words, as its index.
 * DIO_OPTIONS(kind, fields...)     An object, as a struct of that name with the fields and `has`.
 *                                  Other names are refused. It may always be left out.
 * DIO_TUPLE(kind, fields...)       The same from an array, or from any object with those names.
 * DIO_LIST(kind, item_kind, most)  An array, or one item alone, as {count, items[most]}.
 * DIO_KIND(kind, type, reader)     Anything else, by a dio_reader.
 *
 * To share one, put it in a header, or DIO_SHARED_KIND(kind, type) there and
 * DIO_DEFINE_KIND(kind, reader, writer) in the module. */

/* Reads a value by hand: DIO_READ(call, value, &speed, number, "speed", DIO_AT_LEAST(0)). */
#define DIO_READ(call, value, out, kind_, ...)                                                     \
    dio_read(call, &(const dio_param){.kind = &dio_kind_##kind_, .name = __VA_ARGS__}, value,      \
             (dio_arg_##kind_ *){out})
/* The other way: DIO_WRITE(call, point, &at). Options leave out what has no value and no default.
 */
#define DIO_WRITE(call, kind_, ...)                                                                \
    dio_write(call, &dio_kind_##kind_, (const dio_arg_##kind_ *){__VA_ARGS__})

bool dio_read(dio_call *call, const dio_param *param, dio_value value, void *out);
dio_value dio_write(dio_call *call, const dio_kind *kind, const void *in);

/* For readers. Throws "NAME must be WANTED, not VALUE", and returns false. */
bool dio_refuse(dio_call *call, dio_error_kind kind, const dio_param *param, const char *wanted,
                dio_value value);
/* Throws that `given` is no `what`, such as "key", with the nearest name or else all of them. */
bool dio_refuse_name(dio_call *call, dio_error_kind kind, const char *what, const char *given,
                     const char *const *names, size_t count);

/* The commonest case, which needs no reader. */
static inline bool dio_is_plain_number(const dio_param *param, dio_value value)
{
    return value.type == DIO_TYPE_NUMBER && !param->bounded &&
           (param->kind == &dio_kind_any_number ||
            (param->kind == &dio_kind_number && __builtin_isfinite(value.number)));
}

/* What the macros are made of. */
dio_reader dio_read_word, dio_read_options, dio_read_tuple, dio_read_list;
dio_writer dio_write_word, dio_write_record, dio_write_list;
/* Reads a parameter that begins at the call's argument `next`. Gives where the following one
 * begins, or -1 after throwing. */
int dio_read_argument(dio_call *call, const dio_kind *arguments, int index, int next, void *out);
dio_value dio_pass_arguments(dio_call *call, const char *function, const dio_kind *arguments,
                             const void *in);

#endif
