/* Turns one list of (KIND, name, modifiers...) into both a struct and its description. table.h and
 * binding.h say how to use these. A list has at most 32 entries. */
#ifndef DIO_SCRIPT_TABLE_MACROS_H
#define DIO_SCRIPT_TABLE_MACROS_H

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names */

#define DIO_UNUSED __attribute__((unused))

#define DIO_SHARED_KIND(kind, type)                                                                \
    typedef type dio_arg_##kind;                                                                   \
    extern const dio_kind dio_kind_##kind

#define DIO_DEFINE_KIND(kind, reader, writer)                                                      \
    const dio_kind dio_kind_##kind = {reader, writer, .size = sizeof(dio_arg_##kind)}

#define DIO_KIND(kind, type, reader)                                                               \
    typedef type dio_arg_##kind;                                                                   \
    DIO_UNUSED static const dio_kind dio_kind_##kind = {.read = reader, .size = sizeof(type)}

#define DIO_WORDS(kind, ...)                                                                       \
    typedef int dio_arg_##kind;                                                                    \
    static const char *const kind##_words[] = {__VA_ARGS__};                                       \
    DIO_UNUSED static const dio_kind dio_kind_##kind = {                                           \
        dio_read_word, dio_write_word, sizeof(int), .words = kind##_words,                         \
        .count = sizeof kind##_words / sizeof(char *)}

#define DIO_LIST(kind, item_kind, most)                                                            \
    typedef struct kind {                                                                          \
        int count;                                                                                 \
        dio_arg_##item_kind items[most];                                                           \
    } kind, dio_arg_##kind;                                                                        \
    DIO_UNUSED static const dio_kind dio_kind_##kind = {                                           \
        dio_read_list, dio_write_list,                                                             \
        sizeof(kind),  .item = &dio_kind_##item_kind,                                              \
        .count = most, .offset = offsetof(kind, items)}

#define DIO_OPTIONS(kind, ...) DIO_RECORD(dio_read_options, kind, kind, __VA_ARGS__)
#define DIO_TUPLE(kind, ...) DIO_RECORD(dio_read_tuple, kind, kind, __VA_ARGS__)

#define DIO_BINDING(...) DIO_BINDING_AS(static, DIO_FIRST(__VA_ARGS__, ), __VA_ARGS__)
/* One that other modules' tables use. */
#define DIO_SHARED_BINDING(...) DIO_BINDING_AS(, DIO_FIRST(__VA_ARGS__, ), __VA_ARGS__)
/* The function gets each argument as DIO_WRITE gives it, and `this`. */
#define DIO_SCRIPTED(...) DIO_SCRIPTED_AS(DIO_FIRST(__VA_ARGS__, ), __VA_ARGS__)

/* Lists go on with their name first, so that they are never empty. */
#define DIO_RECORD(reader, kind, ...)                                                              \
    typedef struct kind {                                                                          \
        DIO_MAP(DIO_DECLARE, kind, __VA_ARGS__)                                                    \
        struct {                                                                                   \
            uint8_t DIO_MAP(DIO_DECLARE_HAS, kind, __VA_ARGS__) end_;                              \
        } has;                                                                                     \
    } kind, dio_arg_##kind;                                                                        \
    static const dio_param kind##_params[] = {DIO_MAP(DIO_DESCRIBE, kind, __VA_ARGS__){0}};        \
    DIO_UNUSED static const dio_kind dio_kind_##kind = {reader,                                    \
                                                        dio_write_record,                          \
                                                        sizeof(kind),                              \
                                                        kind##_params,                             \
                                                        .count = DIO_LENGTH(__VA_ARGS__),          \
                                                        .offset = offsetof(kind, has)}

#define DIO_BINDING_AS(...) DIO_BINDING_NAMED(__VA_ARGS__)
#define DIO_BINDING_NAMED(storage, name, ...)                                                      \
    DIO_RECORD(NULL, name##_arguments, __VA_ARGS__);                                               \
    static inline dio_value name##_body(dio_call *call, const name##_arguments *a);                \
    static dio_value name##_run(dio_call *call)                                                    \
    {                                                                                              \
        name##_arguments a;                                                                        \
        if (!dio_read_arguments(call, &dio_kind_##name##_arguments, (char *)&a))                   \
            return DIO_UNDEFINED;                                                                  \
        return name##_body(call, &a);                                                              \
    }                                                                                              \
    storage const dio_binding name = {name##_run, &dio_kind_##name##_arguments};                   \
    static inline dio_value name##_body(DIO_UNUSED dio_call *call,                                 \
                                        DIO_UNUSED const name##_arguments *a)

#define DIO_SCRIPTED_AS(...) DIO_SCRIPTED_NAMED(__VA_ARGS__)
#define DIO_SCRIPTED_NAMED(name, ...)                                                              \
    DIO_BINDING_NAMED(static, name, __VA_ARGS__)                                                   \
    {                                                                                              \
        return dio_pass_arguments(call, #name, &dio_kind_##name##_arguments, a);                   \
    }                                                                                              \
    struct name##_arguments

#define DIO_DECLARE(type, kind, name, ...) dio_arg_##kind name;
#define DIO_DECLARE_HAS(type, kind, name, ...) name,
#define DIO_DESCRIBE(type, kind_, name, ...)                                                       \
    {#name, .kind = &dio_kind_##kind_, .offset = offsetof(type, name),                             \
     .size = sizeof(dio_arg_##kind_), __VA_ARGS__},

/* DIO_MAP(f, t, name, (a, b), (c, d)) is f(t, a, b, ) f(t, c, d, ). */
#define DIO_MAP(f, t, ...) DIO_MAP_OF(DIO_LENGTH(__VA_ARGS__), f, t, __VA_ARGS__, )
#define DIO_MAP_OF(...) DIO_MAP_COUNTED(__VA_ARGS__)
#define DIO_MAP_COUNTED(count, f, t, name, ...) DIO_MAP_##count(f, t, __VA_ARGS__)
#define DIO_FIELD_OF(f, t, ...) f(t, __VA_ARGS__, )
#define DIO_OPEN(...) __VA_ARGS__
#define DIO_FIRST(first, ...) first
#define DIO_LENGTH(...)                                                                            \
    DIO_PICK(__VA_ARGS__, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15,  \
             14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, )
#define DIO_PICK(a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16, a17,   \
                 a18, a19, a20, a21, a22, a23, a24, a25, a26, a27, a28, a29, a30, a31, a32, count, \
                 ...)                                                                              \
    count
#define DIO_MAP_0(...)
#define DIO_MAP_1(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_0(f, t, __VA_ARGS__)
#define DIO_MAP_2(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_1(f, t, __VA_ARGS__)
#define DIO_MAP_3(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_2(f, t, __VA_ARGS__)
#define DIO_MAP_4(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_3(f, t, __VA_ARGS__)
#define DIO_MAP_5(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_4(f, t, __VA_ARGS__)
#define DIO_MAP_6(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_5(f, t, __VA_ARGS__)
#define DIO_MAP_7(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_6(f, t, __VA_ARGS__)
#define DIO_MAP_8(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_7(f, t, __VA_ARGS__)
#define DIO_MAP_9(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_8(f, t, __VA_ARGS__)
#define DIO_MAP_10(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_9(f, t, __VA_ARGS__)
#define DIO_MAP_11(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_10(f, t, __VA_ARGS__)
#define DIO_MAP_12(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_11(f, t, __VA_ARGS__)
#define DIO_MAP_13(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_12(f, t, __VA_ARGS__)
#define DIO_MAP_14(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_13(f, t, __VA_ARGS__)
#define DIO_MAP_15(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_14(f, t, __VA_ARGS__)
#define DIO_MAP_16(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_15(f, t, __VA_ARGS__)
#define DIO_MAP_17(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_16(f, t, __VA_ARGS__)
#define DIO_MAP_18(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_17(f, t, __VA_ARGS__)
#define DIO_MAP_19(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_18(f, t, __VA_ARGS__)
#define DIO_MAP_20(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_19(f, t, __VA_ARGS__)
#define DIO_MAP_21(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_20(f, t, __VA_ARGS__)
#define DIO_MAP_22(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_21(f, t, __VA_ARGS__)
#define DIO_MAP_23(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_22(f, t, __VA_ARGS__)
#define DIO_MAP_24(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_23(f, t, __VA_ARGS__)
#define DIO_MAP_25(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_24(f, t, __VA_ARGS__)
#define DIO_MAP_26(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_25(f, t, __VA_ARGS__)
#define DIO_MAP_27(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_26(f, t, __VA_ARGS__)
#define DIO_MAP_28(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_27(f, t, __VA_ARGS__)
#define DIO_MAP_29(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_28(f, t, __VA_ARGS__)
#define DIO_MAP_30(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_29(f, t, __VA_ARGS__)
#define DIO_MAP_31(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_30(f, t, __VA_ARGS__)
#define DIO_MAP_32(f, t, x, ...) DIO_FIELD_OF(f, t, DIO_OPEN x) DIO_MAP_31(f, t, __VA_ARGS__)

/* NOLINTEND(bugprone-macro-parentheses) */

#endif
