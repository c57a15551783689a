/* `diorama run`: plays a JavaScript game. */
#include "commands.h"

#include "base/array.h"
#include "script/folder.h"
#include "script/runtime.h"

#include <time.h>

static bool tick(dio_app *app, const dio_input *input, void *user, dio_error *err)
{
    (void)app, (void)input;
    return dio_script_tick(*(dio_script **)user, err);
}

static bool draw(dio_app *app, dio_gfx *gfx, void *user, dio_error *err)
{
    (void)app, (void)gfx;
    return dio_script_draw(*(dio_script **)user, err);
}

static uint64_t hash(void *user)
{
    return dio_script_hash(*(dio_script **)user);
}

/* A game's Date starts at its seed, so this one gives a played game the true time. */
static int64_t milliseconds_since_1970(void)
{
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* So that a mistyped path opens no window. */
static bool check_game(const char *path, dio_error *err)
{
    dio_folder folder;
    bool found = dio_folder_open(&folder, path, err);
    dio_folder_close(&folder);
    return found;
}

int run_main(int argc, char **argv)
{
    dio_script_desc game = {0};
    int64_t seed = -1, megabytes = 0;
    const dio_flag flags[] = {
        {"--seed", .value = "N", .integer = &seed, .high = 8e15,
         .help = "start Math.random and Date from N (default: the time, or 0 if headless)"},
        {"--save-dir", .value = "DIR", .text = &game.save_dir,
         .help = "keep the game's saves in DIR (default: its own folder in the user's data)"},
        {"--time-limit", .value = "SECONDS", .number = &game.seconds, .low = 0.01, .high = 1e6,
         .help = "stop a script that computes this long without a break (default: 10)"},
        {"--memory-limit", .value = "MB", .integer = &megabytes, .low = 8, .high = 1 << 20,
         .help = "stop a script whose values, or textures, take more than this (default: 1024)"},
    };
    const dio_command command = {
        .name = "diorama run",
        .operands = "FILE.js|DIR",
        .summary = "Plays a JavaScript game: a script, or a folder with a main.js.",
        .min_operands = 1,
        .max_operands = 1,
        .common = DIO_FLAGS_ALL,
        .flags = flags,
        .flag_count = DIO_COUNT(flags),
    };
    dio_script *script = NULL;
    dio_app_desc desc = {
        .always_draw = true, .user = (void *)&script, .tick = tick, .draw = draw, .hash = hash};
    int status;
    if (!dio_options_parse(&command, argc, argv, &desc.options, &status)) return status;
    game.path = desc.options.operands[0];
    game.megabytes = (size_t)megabytes;
    desc.seed = seed >= 0 ? seed : desc.options.headless ? 0 : milliseconds_since_1970();

    dio_error err;
    dio_app *app = check_game(game.path, &err) ? dio_app_create(&desc, &err) : NULL;
    if (app) script = dio_script_create(app, &game, &err);
    bool played = script && dio_script_start(script, &err) && dio_app_run(app, &err) &&
                  dio_script_finish(script, &err);
    status = played ? dio_script_exit_status(script) : dio_report_error(&command, &err);
    dio_script_destroy(script);
    dio_app_destroy(app);
    return status;
}
