/* `diorama`: hands the command line to a subcommand. */
#include "commands.h"

#include <stddef.h>

static const subcommand subcommands[] = {
    {"run", "play a JavaScript game", run_main},
    {"real2d", "render, inspect and check characters that turn", real2d_main},
    {"map", "draw a Tiled map into a picture", map_main},
    {NULL, NULL, NULL},
};

int main(int argc, char **argv)
{
    return run_subcommand("diorama", "Diorama is a 2.5D game engine.", subcommands, argc, argv);
}
