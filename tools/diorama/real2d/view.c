/* `diorama real2d view`: the command line of the viewer. */
#include "real2d/subcommands.h"
#include "viewer/viewer.h"

int real2d_view_main(int argc, char **argv)
{
    bool mirror = false;
    const dio_flag flag = {"--mirror", NULL, NULL, "fill in each missing yaw from its mirror image",
                           .given = &mirror};
    const dio_command command = {
        .name = "diorama real2d view",
        .operands = "FILE.r2d4|FILE.ora|FOLDER",
        .summary = "Shows a character in a window, to turn and pose. Layered views are baked "
                   "first.\nIt is loaded or baked again whenever it is saved.",
        .min_operands = 1,
        .max_operands = 1,
        .common = DIO_FLAGS_RUN | DIO_FLAGS_SIZE | DIO_FLAGS_BACKEND | DIO_FLAGS_CPU,
        .flags = &flag,
        .flag_count = 1,
    };
    dio_options options;
    int status;
    if (!dio_options_parse(&command, argc, argv, &options, &status)) return status;

    dio_error err;
    viewer *shown = viewer_open(options.operands[0], mirror, &options, &err);
    bool done = shown && dio_app_run(shown->app, &err);
    viewer_close(shown);
    return done ? DIO_EXIT_OK : dio_report_error(&command, &err);
}
