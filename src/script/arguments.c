/* Reads argument lists, options, tuples and lists as the table describes them, and writes them. */
#include "script/bridge.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_FIELDS 32

static const char *name_at(const dio_kind *kind, int index)
{
    if (kind->words) return kind->words[index];
    return kind->params[index].alias ? kind->params[index].alias : kind->params[index].name;
}

static const dio_atom *atoms_of(dio_call *call, const dio_kind *kind)
{
    dio_lookup *lookup = &call->script->bridge->kind_atoms;
    dio_atom *atoms = dio_lookup_find(lookup, (uintptr_t)kind);
    if (atoms) return atoms;
    atoms = calloc((size_t)kind->count + 1, sizeof *atoms);
    for (int i = 0; atoms && i < kind->count; i++)
        atoms[i] = dio_static_atom(call, name_at(kind, i));
    if (atoms && !dio_failed(call) && dio_lookup_add(lookup, (uintptr_t)kind, atoms)) return atoms;
    free(atoms);
    dio_throw_no_memory(call);
    return NULL;
}

int dio_kind_index(dio_call *call, const dio_kind *kind, dio_atom atom)
{
    const dio_atom *atoms = atoms_of(call, kind);
    for (int i = 0; atoms && i < kind->count; i++)
        if (atoms[i] == atom) return i;
    return -1;
}

/* `out` is zeroed. */
static bool read_default(dio_call *call, const dio_param *param, void *out)
{
    const dio_kind *kind = param->kind;
    if (!param->has_default)
        return kind->read != dio_read_options || kind->read(call, param, DIO_UNDEFINED, out);
    if (param->initial_text)
        return kind->read(call, param, dio_string(call, param->initial_text), out);
    if (kind == &dio_kind_color)
        *(dio_color *)out = (dio_color)param->initial;
    else if (kind->words)
        *(int *)out = (int)param->initial;
    else if (kind == &dio_kind_number || kind == &dio_kind_any_number)
        *(double *)out = param->initial;
    else
        return kind->read(call, param, dio_number(param->initial), out);
    return true;
}

/* Into a zeroed record. */
static inline bool read_field(dio_call *call, const dio_kind *record, int index, bool optional,
                              dio_value value, char *out)
{
    const dio_param *param = &record->params[index];
    const dio_kind *kind = param->kind;
    char unused, *has = record->offset ? out + record->offset + index : &unused;
    out += param->offset;
    if (dio_is_plain_number(param, value)) {
        *has = DIO_GIVEN;
        *(double *)out = value.number;
        return true;
    }
    optional = (optional || param->optional || kind->read == dio_read_options) && !param->required;
    bool is_null = value.type == DIO_TYPE_NULL;
    if (is_null && param->nullable) {
        *has = DIO_GIVEN_NULL;
        return read_default(call, param, out);
    }
    if (optional && (value.type == DIO_TYPE_UNDEFINED || (is_null && kind != &dio_kind_value)))
        return read_default(call, param, out);
    *has = DIO_GIVEN;
    return kind->read(call, param, value, out);
}

bool dio_read(dio_call *call, const dio_param *param, dio_value value, void *out)
{
    memset(out, 0, param->kind->size);
    if (dio_failed(call)) return false;
    if (value.type == DIO_TYPE_NULL ? param->nullable || param->optional
                                    : value.type == DIO_TYPE_UNDEFINED && param->optional)
        return read_default(call, param, out);
    return param->kind->read(call, param, value, out);
}

static inline dio_value argument(const dio_call *call, int index)
{
    return index < call->count ? call->args[index] : DIO_UNDEFINED;
}

int dio_read_argument(dio_call *call, const dio_kind *arguments, int index, int next, void *out)
{
    const dio_param *param = &arguments->params[index];
    dio_value value = argument(call, next++);
    bool absent = value.type == DIO_TYPE_UNDEFINED
                      ? param->optional
                      : value.type == DIO_TYPE_NULL && (param->optional || param->nullable);
    if (!param->spread || value.type == DIO_TYPE_OBJECT || absent)
        return read_field(call, arguments, index, false, value, out) ? next : -1;
    ((char *)out)[arguments->offset + (size_t)index] = DIO_GIVEN;
    for (int k = 0; k < param->kind->count; k++)
        if (!read_field(call, param->kind, k, false, k ? argument(call, next++) : value,
                        (char *)out + param->offset))
            return -1;
    return next;
}

static bool refuse_option(dio_call *call, const dio_kind *kind, dio_atom key)
{
    const char *names[MAX_FIELDS];
    for (int i = 0; i < kind->count; i++) names[i] = name_at(kind, i);
    return dio_refuse_name(call, DIO_RANGE_ERROR, "option", dio_atom_text(call, key), names,
                           (size_t)kind->count);
}

bool dio_read_options(dio_call *call, const dio_param *param, dio_value value, void *out)
{
    const dio_kind *kind = param->kind;
    uint32_t seen = 0;
    if (value.type > DIO_TYPE_NULL) {
        if (value.type != DIO_TYPE_OBJECT || dio_is_array(call, value) ||
            dio_is_function(call, value))
            return dio_refuse(call, DIO_TYPE_ERROR, param, "an object", value);
        bool shared =
            dio_is_tag(call->entry) && param == call->entry->member->call->arguments->params;
        size_t count;
        const dio_atom *keys = dio_host_keys(call, value, &count);
        for (size_t i = 0; i < count; i++) {
            int index = dio_kind_index(call, kind, keys[i]);
            if (index < 0 && shared) continue;
            if (index < 0) return refuse_option(call, kind, keys[i]);
            seen |= 1U << index;
            if (!read_field(call, kind, index, true, dio_host_get(call, value, keys[i]), out))
                return false;
        }
    }
    for (int i = 0; i < kind->count; i++) {
        const dio_param *field = &kind->params[i];
        bool matters =
            field->has_default || field->required || field->kind->read == dio_read_options;
        if (matters && !(seen >> i & 1) && !read_field(call, kind, i, true, DIO_UNDEFINED, out))
            return false;
    }
    return !dio_failed(call);
}

static bool refuse_tuple(dio_call *call, const dio_param *param, dio_value value)
{
    dio_error wanted = {"{"};
    for (int i = 0; i < param->kind->count; i++)
        dio_fail(&wanted, NULL, 0, "%s%s%s", wanted.message, name_at(param->kind, i),
                 i + 1 < param->kind->count ? ", " : "}");
    if (param->kind == &dio_kind_point) dio_fail(&wanted, NULL, 0, "a point, %s", wanted.message);
    return dio_refuse(call, DIO_TYPE_ERROR, param, wanted.message, value);
}

bool dio_read_tuple(dio_call *call, const dio_param *param, dio_value value, void *out)
{
    const dio_kind *kind = param->kind;
    if (value.type != DIO_TYPE_OBJECT) return refuse_tuple(call, param, value);
    const dio_atom *atoms = atoms_of(call, kind);
    const char *outer = call->within;
    call->within = param->alias ? param->alias : param->name;
    bool is_array = dio_is_array(call, value), read = atoms != NULL;
    for (int i = 0; read && i < kind->count; i++) {
        dio_value item =
            is_array ? dio_item(call, value, (size_t)i) : dio_host_get(call, value, atoms[i]);
        read = read_field(call, kind, i, false, item, out);
    }
    call->within = outer;
    return read;
}

/* What is neither given nor has a default gives undefined. */
static dio_value write_field(dio_call *call, const dio_kind *record, int index, const char *in)
{
    const dio_param *param = &record->params[index];
    int has = record->offset ? in[record->offset + (size_t)index] : DIO_GIVEN;
    if (has == DIO_GIVEN_NULL) return DIO_NULL;
    bool always = param->has_default || param->kind->read == dio_read_options ||
                  (record->read == dio_read_tuple && !param->optional);
    return has || always ? dio_write(call, param->kind, in + param->offset) : DIO_UNDEFINED;
}

dio_value dio_write_record(dio_call *call, const dio_kind *kind, const void *in)
{
    const dio_atom *atoms = atoms_of(call, kind);
    dio_atom keys[MAX_FIELDS];
    dio_value values[MAX_FIELDS];
    size_t count = 0;
    for (int i = 0; atoms && i < kind->count; i++) {
        keys[count] = atoms[i];
        values[count] = write_field(call, kind, i, in);
        count += values[count].type != DIO_TYPE_UNDEFINED;
    }
    return dio_host_record(call, keys, values, count);
}

bool dio_read_list(dio_call *call, const dio_param *param, dio_value value, void *out)
{
    const dio_kind *kind = param->kind;
    dio_param item = *param;
    item.kind = kind->item;
    bool is_array = dio_is_array(call, value);
    size_t count = is_array ? dio_length(call, value) : 1;
    if (count > (size_t)kind->count) {
        char wanted[48];
        snprintf(wanted, sizeof wanted, "at most %d values", kind->count);
        return dio_refuse(call, DIO_RANGE_ERROR, param, wanted, dio_number((double)count));
    }
    *(int *)out = (int)count;
    for (size_t i = 0; i < count; i++)
        if (!item.kind->read(call, &item, is_array ? dio_item(call, value, i) : value,
                             (char *)out + kind->offset + i * item.kind->size))
            return false;
    return true;
}

dio_value dio_write_list(dio_call *call, const dio_kind *kind, const void *in)
{
    dio_value array = dio_array(call, NULL, 0);
    const char *items = (const char *)in + kind->offset;
    for (size_t i = 0; i < (size_t) * (const int *)in; i++)
        dio_set_item(call, array, i, dio_write(call, kind->item, items + i * kind->item->size));
    return array;
}

dio_value dio_write(dio_call *call, const dio_kind *kind, const void *in)
{
    return kind->write ? kind->write(call, kind, in) : DIO_UNDEFINED;
}

dio_value dio_pass_arguments(dio_call *call, const char *function, const dio_kind *arguments,
                             const void *in)
{
    dio_value args[MAX_FIELDS];
    for (int i = 0; i < arguments->count; i++) args[i] = write_field(call, arguments, i, in);
    return dio_call_script(call, function, args, arguments->count);
}

static const dio_param point_params[] = {
    {"x", .kind = &dio_kind_number, .offset = offsetof(dio_point, x)},
    {"y", .kind = &dio_kind_number, .offset = offsetof(dio_point, y)},
};
/* A dio_point has no `has`. */
const dio_kind dio_kind_point = {dio_read_tuple, dio_write_record, sizeof(dio_point), point_params,
                                 .count = 2};
