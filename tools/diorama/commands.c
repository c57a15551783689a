#include "commands.h"

#include <diorama/options.h>

#include <stdio.h>
#include <string.h>

static void print_help(FILE *stream, const char *name, const char *summary, const subcommand *table)
{
    fprintf(stream, "Usage: %s COMMAND [ARGUMENT...]\n\n%s\n\nCommands:\n", name, summary);
    for (; table->name; table++) fprintf(stream, "  %-10s %s\n", table->name, table->summary);
    fprintf(stream,
            "\n'%s COMMAND --help' describes a command; 'diorama --version' prints the version.\n",
            name);
}

int run_subcommand(const char *name, const char *summary, const subcommand *table, int argc,
                   char **argv)
{
    if (argc < 2) {
        print_help(stderr, name, summary, table);
        return DIO_EXIT_USAGE;
    }
    if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h")) {
        print_help(stdout, name, summary, table);
        return DIO_EXIT_OK;
    }
    if (!strcmp(argv[1], "--version")) {
        printf("diorama %s\n", dio_version());
        return DIO_EXIT_OK;
    }
    for (; table->name; table++)
        if (!strcmp(argv[1], table->name)) return table->main(argc - 1, argv + 1);
    return dio_usage_error(&(dio_command){.name = name}, "\"%s\" is not a command", argv[1]);
}
