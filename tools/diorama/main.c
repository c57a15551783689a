/* `diorama`: hands the command line to a subcommand. */
#include "commands.h"

#include <diorama/options.h>

#include <stdio.h>
#include <string.h>

static const struct subcommand {
    const char *name, *summary;
    command_main *main;
} subcommands[] = {
    {NULL, NULL, NULL},
};

static void print_help(FILE *stream)
{
    fputs("Usage: diorama COMMAND [ARGUMENT...]\n\n"
          "Diorama is a 2.5D game engine.\n\nCommands:\n",
          stream);
    for (const struct subcommand *command = subcommands; command->name; command++)
        fprintf(stream, "  %-10s %s\n", command->name, command->summary);
    fputs("\n'diorama COMMAND --help' describes a command; 'diorama --version' prints the "
          "version.\n",
          stream);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return DIO_EXIT_USAGE;
    }
    if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h")) {
        print_help(stdout);
        return DIO_EXIT_OK;
    }
    if (!strcmp(argv[1], "--version")) {
        printf("diorama %s\n", dio_version());
        return DIO_EXIT_OK;
    }
    for (const struct subcommand *command = subcommands; command->name; command++)
        if (!strcmp(argv[1], command->name)) return command->main(argc - 1, argv + 1);
    return dio_usage_error(&(dio_command){.name = "diorama"}, "\"%s\" is not a command", argv[1]);
}
