#include <diorama/options.h>

#include "base/array.h"

#include "base/system.h"

#include <diorama/strings.h>

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Common flags that are not stored in dio_options as they are typed. */
typedef struct raw_values {
    const char *size, *backend, *simd;
    int64_t threads;
    bool help, version;
} raw_values;

typedef struct flag_set {
    const dio_command *command;
    dio_flag common[13];
    size_t count; /* the command's own flags and then the common ones */
} flag_set;

static flag_set gather_flags(const dio_command *command, dio_options *options, raw_values *raw)
{
    const struct {
        unsigned group; /* 0: every command has it */
        dio_flag flag;
    } all[] = {
        {DIO_FLAGS_SIZE, {"--size", NULL, "WxH", "the picture's size", .text = &raw->size}},
        {DIO_FLAGS_RUN,
         {"--headless", NULL, NULL, "open no window; run one tick a frame at full speed",
          .given = &options->headless}},
        {DIO_FLAGS_RUN,
         {"--frames", NULL, "N", "stop after N frames", .integer = &options->frames, .low = 1,
          .high = 1e15}},
        {DIO_FLAGS_RUN,
         {"--screenshot", NULL, "FILE.png", "save the last frame", .text = &options->screenshot}},
        {DIO_FLAGS_RUN,
         {"--profile", NULL, "FILE.json", "print what takes the time, and write a trace of it",
          .text = &options->profile}},
        {DIO_FLAGS_RUN | DIO_FLAGS_TIMES,
         {"--frame-times", NULL, "FILE.tsv", "write each frame's processor time, and the memory",
          .text = &options->frame_times}},
        {DIO_FLAGS_REPLAY,
         {"--record", NULL, "FILE", "save the run's input", .text = &options->record}},
        {DIO_FLAGS_REPLAY,
         {"--replay", NULL, "FILE", "play a recording to its end", .text = &options->replay}},
        {DIO_FLAGS_BACKEND,
         {"--backend", NULL, "NAME", "the renderer: auto, soft or gpu", .text = &raw->backend}},
        {DIO_FLAGS_CPU,
         {"--threads", NULL, "N", "threads to use (default: one for each core)",
          .integer = &raw->threads, .low = 1, .high = DIO_MAX_THREADS}},
        {DIO_FLAGS_CPU,
         {"--simd", NULL, "LEVEL", "auto, scalar, sse4, avx2, avx512 or neon", .text = &raw->simd}},
        {0, {"--help", "-h", NULL, "print this help", .given = &raw->help}},
        {0, {"--version", NULL, NULL, "print the version", .given = &raw->version}},
    };
    flag_set set = {.command = command, .count = command->flag_count};
    _Static_assert(DIO_COUNT(all) <= DIO_COUNT(set.common), "the common flags must fit");
    for (size_t i = 0; i < DIO_COUNT(all); i++)
        if (!all[i].group || all[i].group & command->common)
            set.common[set.count++ - command->flag_count] = all[i].flag;
    return set;
}

static const dio_flag *flag_at(const flag_set *set, size_t index)
{
    size_t own = set->command->flag_count;
    return index < own ? &set->command->flags[index] : &set->common[index - own];
}

static bool takes_value(const dio_flag *flag)
{
    return flag->text || flag->integer || flag->number || flag->read;
}

static bool spells(const char *name, const char *word, size_t length)
{
    return name && strlen(name) == length && !memcmp(name, word, length);
}

/* word may go on with "=value". */
static const dio_flag *find_flag(const flag_set *set, const char *word)
{
    size_t length = strcspn(word, "=");
    for (size_t i = 0; i < set->count; i++) {
        const dio_flag *flag = flag_at(set, i);
        if (spells(flag->name, word, length) || spells(flag->alias, word, length)) return flag;
    }
    return NULL;
}

static void print_help(const flag_set *set)
{
    const dio_command *command = set->command;
    printf("Usage: %s%s%s [OPTION...]\n\n", command->name, command->operands ? " " : "",
           command->operands ? command->operands : "");
    if (command->summary) printf("%s\n\n", command->summary);
    puts("Options:");
    for (size_t i = 0; i < set->count; i++) {
        const dio_flag *flag = flag_at(set, i);
        int used =
            printf("  %s%s%s", flag->alias ? flag->alias : "", flag->alias ? ", " : "", flag->name);
        if (takes_value(flag)) used += printf(" %s", flag->value ? flag->value : "VALUE");
        printf("%*s%s\n", DIO_MAX(26 - used, 2), "", flag->help ? flag->help : "");
    }
}

static bool store_number(const dio_flag *flag, const char *value, dio_error *err)
{
    char *end;
    errno = 0;
    long long integer = flag->integer ? strtoll(value, &end, 10) : 0;
    double number = flag->integer ? (double)integer : strtod(value, &end);
    bool readable = !*end && !errno && isfinite(number);
    const char *kind = flag->integer ? "a whole number" : "a number";

    if (flag->low == 0 && flag->high == 0) {
        if (!readable)
            return dio_fail(err, NULL, 0, "%s takes %s, not \"%s\"", flag->name, kind, value);
    } else if (!readable || number < flag->low || number > flag->high) {
        return dio_fail(err, NULL, 0, "%s takes %s from %.16g to %.16g, not \"%s\"", flag->name,
                        kind, flag->low, flag->high, value);
    }
    if (flag->integer)
        *flag->integer = integer;
    else
        *flag->number = number;
    return true;
}

/* value is NULL if none was given. */
static bool store(const dio_flag *flag, const char *value, dio_error *err)
{
    if (flag->given) *flag->given = true;
    if (!takes_value(flag))
        return !value || dio_fail(err, NULL, 0, "%s takes no value", flag->name);
    if (!value || !*value) return dio_fail(err, NULL, 0, "%s needs a value", flag->name);
    if (flag->read) return flag->read(flag->user, value, err);
    if (!flag->text) return store_number(flag, value, err);
    *flag->text = value;
    return true;
}

static bool read_arguments(const flag_set *set, int argc, char **argv, dio_options *options,
                           dio_error *err)
{
    bool flags_ended = false;
    options->operands = argv + 1;
    for (int i = 1; i < argc; i++) {
        char *word = argv[i];
        if (flags_ended || word[0] != '-' || !word[1]) {
            argv[i] = options->operands[options->operand_count];
            options->operands[options->operand_count++] = word;
        } else if (!strcmp(word, "--")) {
            flags_ended = true;
        } else {
            const dio_flag *flag = find_flag(set, word);
            if (!flag) return dio_fail(err, NULL, 0, "unknown option %s", word);
            const char *equals = strchr(word, '='), *value = equals ? equals + 1 : NULL;
            /* A flag is never taken as a value, or "--record --headless" would name a file. */
            if (!value && takes_value(flag) && i + 1 < argc && !find_flag(set, argv[i + 1]))
                value = argv[++i];
            if (!store(flag, value, err)) return false;
        }
    }
    return true;
}

static bool read_size(const char *text, dio_options *options, dio_error *err)
{
    char *end;
    long width = strtol(text, &end, 10);
    long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < 1 || height < 1 || width > DIO_MAX_SIDE || height > DIO_MAX_SIDE)
        return dio_fail(err, NULL, 0, "--size takes WxH, each from 1 to %d, not \"%s\"",
                        DIO_MAX_SIDE, text);
    options->width = (int)width;
    options->height = (int)height;
    return true;
}

static bool read_backend(const char *text, dio_options *options, dio_error *err)
{
    static const char *const names[] = {
        [DIO_BACKEND_AUTO] = "auto", [DIO_BACKEND_SOFT] = "soft", [DIO_BACKEND_GPU] = "gpu"};
    for (options->backend = 0; options->backend < DIO_COUNT(names); options->backend++)
        if (!dio_compare_folded(text, names[options->backend])) return true;
    return dio_fail(err, NULL, 0, "--backend takes auto, soft or gpu, not \"%s\"", text);
}

static bool read_simd(const char *text, dio_options *options, dio_error *err)
{
    for (options->simd = 0; dio_simd_name(options->simd); options->simd++)
        if (!dio_compare_folded(text, dio_simd_name(options->simd))) return true;
    return dio_fail(err, NULL, 0,
                    "--simd takes auto, scalar, sse4, avx2, avx512 or neon, not \"%s\"", text);
}

static bool finish(const dio_command *command, const raw_values *raw, dio_options *options,
                   dio_error *err)
{
    options->threads = (int)raw->threads;
    if (raw->size && !read_size(raw->size, options, err)) return false;
    if (raw->backend && !read_backend(raw->backend, options, err)) return false;
    if (raw->simd && !read_simd(raw->simd, options, err)) return false;
    if (options->record && options->replay)
        return dio_fail(err, NULL, 0, "--record and --replay cannot be used together");
    if (options->operand_count < command->min_operands)
        return dio_fail(err, NULL, 0, "expected %s",
                        command->operands ? command->operands : "more arguments");
    if (options->operand_count > command->max_operands)
        return dio_fail(err, NULL, 0, "unexpected argument \"%s\"",
                        options->operands[command->max_operands]);
    return true;
}

bool dio_options_parse(const dio_command *command, int argc, char **argv, dio_options *options,
                       int *status)
{
    *options = (dio_options){0};
    *status = DIO_EXIT_OK;
    raw_values raw = {0};
    flag_set set = gather_flags(command, options, &raw);
    dio_error err;
    bool understood = read_arguments(&set, argc, argv, options, &err);

    if (raw.help)
        print_help(&set);
    else if (raw.version)
        printf("%.*s %s\n", (int)strcspn(command->name, " "), command->name, dio_version());
    else if (understood && finish(command, &raw, options, &err))
        return true;
    else
        *status = dio_usage_error(command, "%s", err.message);
    return false;
}

int dio_usage_error(const dio_command *command, const char *format, ...)
{
    fprintf(stderr, "%s: ", command->name);
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): started on the line above */
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nTry '%s --help'.\n", command->name);
    return DIO_EXIT_USAGE;
}

int dio_report_error(const dio_command *command, const dio_error *err)
{
    fprintf(stderr, "%s: %s\n", command->name, err->message);
    dio_system_alert(command->name, err->message);
    return DIO_EXIT_FAILED;
}
