/* app: the command line that every program shares. It can be parsed without opening an app. */
#ifndef DIORAMA_OPTIONS_H
#define DIORAMA_OPTIONS_H

#include <diorama/gfx.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    DIO_EXIT_OK,
    DIO_EXIT_FAILED, /* bad input or a failed check */
    DIO_EXIT_USAGE,
};

/* The common flags that a command takes. Every command takes --help and --version. */
enum {
    DIO_FLAGS_RUN = 1,     /* --headless, --frames, --screenshot, --profile */
    DIO_FLAGS_REPLAY = 2,  /* --record, --replay */
    DIO_FLAGS_SIZE = 4,    /* --size */
    DIO_FLAGS_BACKEND = 8, /* --backend */
    DIO_FLAGS_CPU = 16,    /* --threads, --simd */
    DIO_FLAGS_TIMES = 32,  /* --frame-times, which DIO_FLAGS_RUN has too */
    DIO_FLAGS_ALL = 63,
};

/* A flag of the program's own. Its value goes to whichever of text, integer, number and read is
 * set; with none of them it takes no value. What was not given is left as it was. */
typedef struct dio_flag {
    const char *name;  /* "--seed" */
    const char *alias; /* "-s", or NULL */
    const char *value; /* what --help calls its value: "N" */
    const char *help;
    bool *given; /* set to true, if not NULL */
    const char **text;
    int64_t *integer;
    double *number;   /* always finite */
    double low, high; /* the range of an integer or number; both 0 allows any */
    /* Or a function that is given the value, each time that the flag is. It may refuse it. */
    bool (*read)(void *user, const char *value, dio_error *err);
    void *user;
} dio_flag;

typedef struct dio_command {
    const char *name;     /* as it is typed: "diorama run" */
    const char *operands; /* for --help: "FILE.js|DIR" */
    const char *summary;  /* for --help */
    int min_operands, max_operands;
    unsigned common; /* DIO_FLAGS_ values, or-ed */
    const dio_flag *flags;
    size_t flag_count;
} dio_command;

/* Zero is each flag's default. Strings point into argv. */
typedef struct dio_options {
    bool headless;
    int64_t frames; /* 0: no limit */
    const char *screenshot, *record, *replay, *profile;
    int width, height;
    dio_backend backend;
    int threads;
    dio_simd simd;
    char **operands; /* the arguments that are not flags, in order */
    int operand_count;
    const char *frame_times;
} dio_options;

/* Reads argv[1] onwards, and moves the operands to the front of those. A value follows its flag
 * after a space or "=", and "--" ends the flags. Returns true if the program should go on.
 * Otherwise it has printed the help, the version or what is wrong, and the program should exit
 * with *status. */
bool dio_options_parse(const dio_command *command, int argc, char **argv, dio_options *options,
                       int *status);

/* For a misuse that the program finds itself: prints it as the parser would, and returns
 * DIO_EXIT_USAGE. */
int dio_usage_error(const dio_command *command, const char *format, ...) DIO_PRINTF(2, 3);
/* Prints "name: message" to standard error, and returns DIO_EXIT_FAILED. */
int dio_report_error(const dio_command *command, const dio_error *err);

#ifdef __cplusplus
}
#endif

#endif
