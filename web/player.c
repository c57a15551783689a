/* Opens a packed game. web/engine/worker.js then runs its frames, a part at a time, as promises can
 * settle only while the page has control. */
#include "platform/web/imports.h"
#include "script/host.h"

#include <diorama/pack.h>
#include <diorama/system.h>

#include <stdlib.h>

typedef struct player {
    dio_error err; /* first, so that its address is the player's */
    dio_app *app;
    dio_script *script;
    dio_script_desc game;
} player;

static uint64_t hash(void *user)
{
    return dio_script_hash(((player *)user)->script);
}

static bool open_game(player *it, int argc, char **argv)
{
    int64_t seed = -1;
    const dio_flag flags[] = {
        {"--seed", .value = "N", .integer = &seed, .high = 8e15, .help = "as for diorama run"},
        {"--save-dir", .value = "DIR", .text = &it->game.save_dir, .help = "as for diorama run"},
    };
    const dio_command command = {"diorama",
                                 .operands = "FILE.pack",
                                 .summary = "Plays a game.",
                                 .min_operands = 1,
                                 .max_operands = 1,
                                 .common = DIO_FLAGS_ALL,
                                 .flags = flags,
                                 .flag_count = DIO_COUNT(flags)};
    dio_app_desc desc = {
        .always_draw = true, .content = DIO_SCRIPT_CONTENT, .user = it, .hash = hash};
    int status;
    if (!dio_options_parse(&command, argc, argv, &desc.options, &status))
        return dio_fail(&it->err, NULL, 0, "the game was given arguments that it does not take");
    desc.seed = seed >= 0 ? seed : desc.options.headless ? 0 : dio_wall_clock_ms();
    desc.real_clock = seed < 0 && !desc.options.headless;
    it->game.path = desc.options.operands[0];
    it->app = dio_app_create(&desc, &it->err);
    it->script = it->app ? dio_script_create(it->app, &it->game, &it->err) : NULL;
    if (it->script) dio_app_set_title(it->app, dio_pack_name(it->script->folder.pack));
    return it->script;
}

/* The arguments must last. It has failed if the player has no script. */
DIO_EXPORT(player *dio_web_open(int argc, char **argv))
{
    player *it = calloc(1, sizeof *it);
    if (it) open_game(it, argc, argv);
    return it;
}

DIO_EXPORT(dio_app *dio_web_app(const player *it))
{
    return it->app;
}

DIO_EXPORT(dio_script *dio_web_script(const player *it))
{
    return it->script;
}

DIO_EXPORT(bool dio_web_is_headless(const player *it))
{
    return dio_app_get_info(it->app).headless;
}

DIO_EXPORT(const char *dio_web_main_script(const player *it))
{
    return it->script->folder.main.text;
}

/* A file of the game, as dio_folder_read gives it. */
DIO_EXPORT(void *dio_web_read(player *it, const char *path, size_t *size))
{
    return dio_folder_read(&it->script->folder, path, size, &it->err);
}
