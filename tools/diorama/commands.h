/* The subcommands of `diorama`, each in a file of its own and listed in main.c. */
#ifndef DIO_TOOL_COMMANDS_H
#define DIO_TOOL_COMMANDS_H

#include <diorama/options.h>

/* argv[0] is the subcommand's name. Returns the exit status. */
typedef int command_main(int argc, char **argv);

typedef struct subcommand {
    const char *name, *summary;
    command_main *main;
} subcommand;

/* Runs the one that argv[1] names, or prints the help or the version. name is what was typed
 * before it. The table ends with a zeroed row. */
int run_subcommand(const char *name, const char *summary, const subcommand *table, int argc,
                   char **argv);

command_main new_main;
command_main run_main;
command_main test_main;
command_main pack_main;
command_main real2d_main;
command_main map_main;

/* run.c. Adds a game's flags to the command, and plays the pack, or if that is NULL the operand. */
int run_game(dio_command command, const char *pack, int argc, char **argv);
/* test.c. Runs a new game's tests in silence, to make the pictures that they expect. */
bool accept_first_pictures(const char *game, dio_error *err);

#endif
