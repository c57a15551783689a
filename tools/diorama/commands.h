/* The subcommands of `diorama`, each in a file of its own and listed in main.c. */
#ifndef DIO_TOOL_COMMANDS_H
#define DIO_TOOL_COMMANDS_H

/* argv[0] is the subcommand's name. Returns the exit status. */
typedef int command_main(int argc, char **argv);

#endif
