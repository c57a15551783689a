/* diorama-prince: reads the command line and does what it asks. */
#include "files/campaign.h"
#include "original/original.h"
#include "salt/salt.h"
#include "shell/still.h"
#include "solver/solver.h"

#include <diorama/saves.h>

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

/* Numbers that were not given are -1. */
typedef struct arguments {
    const char *data, *mod, *campaign, *trace, *saves, *screenshot;
    int64_t solve, level, seed, frames;
    bool verify, headless, switched[PR_SWITCH_COUNT];
    dio_options options;
} arguments;

/* The original game's files, if they were given, and the levels to play. */
typedef struct contents {
    pr_resources *resources;
    pr_level_set *set;
    dio_error warning;
} contents;

static bool read_levels(const arguments *given, contents *game, dio_error *err)
{
    if (given->data) game->resources = pr_resources_open(given->data, given->mod, err);
    if (given->data && !game->resources) return false;
    game->set = given->campaign ? pr_read_campaign(given->campaign, err)
                : given->data   ? pr_read_original_levels(game->resources, err)
                                : pr_built_in_campaign(err);
    if (!game->set && given->data && !given->campaign) pr_advise_copying(err);
    if (game->set && *game->set->unhonoured.message)
        fprintf(stderr, "diorama-prince: %s\n", game->set->unhonoured.message);
    return game->set != NULL;
}

static pr_view *make_view(contents *game, dio_error *err)
{
    if (game->resources) return pr_original_view(game->resources, &game->warning, err);
    return pr_salt_view(game->set, err);
}

static bool describe_shell(const arguments *given, contents *game, pr_shell_desc *desc,
                           dio_error *err)
{
    *desc = (pr_shell_desc){.set = game->set,
                            .view = make_view(game, err),
                            .level = (int)given->level,
                            .options = given->options};
    if (game->warning.message[0]) desc->warning = &game->warning;
    for (int i = 0; i < PR_SWITCH_COUNT; i++) desc->switched[i] = given->switched[i];
    return desc->view != NULL;
}

static bool follow_trace(const arguments *given, contents *game, dio_error *err)
{
    pr_trace trace;
    pr_shell_desc desc;
    if (!pr_read_trace(&trace, given->trace, err)) return false;
    if (!given->screenshot && given->frames >= 0 && (size_t)given->frames < trace.row_count)
        trace.row_count = (size_t)given->frames + 1;
    bool followed = given->screenshot ? describe_shell(given, game, &desc, err) &&
                                            pr_save_still(&desc, &trace, given->frames, err)
                                      : pr_print_trace(&trace, game->set, stdout, err);
    pr_free_trace(&trace);
    return followed;
}

static bool show_traces(const arguments *given, contents *game, dio_error *err)
{
    size_t count = (size_t)given->options.operand_count, read = 0;
    pr_trace *traces = calloc(count, sizeof *traces);
    if (!traces) return dio_fail(err, NULL, 0, "out of memory");
    while (read < count && pr_read_trace(&traces[read], given->options.operands[read], err)) read++;
    pr_shell_desc desc;
    bool shown = read == count && describe_shell(given, game, &desc, err) &&
                 pr_show_traces(&desc, traces, count, err);
    while (read) pr_free_trace(&traces[--read]);
    free(traces);
    return shown;
}

/* Each campaign and each mod has saves of its own. */
static pr_path name_campaign(const arguments *given, const contents *game, const char *home)
{
    const char *path = given->campaign ? given->campaign : given->mod;
    if (!path || !home) return dio_path_format(given->data ? "original" : "built-in");
    return pr_claim_campaign(home, given->campaign ? "campaign-" : "mod-", path, game->set);
}

static bool play(const arguments *given, contents *game, dio_error *err)
{
    pr_shell_desc desc;
    dio_disk_path usual_folder = dio_saves_named("prince");
    if (!describe_shell(given, game, &desc, err)) return false;
    /* A headless run gives the same result for every user, and on every day. */
    desc.seed = (uint32_t)(given->seed >= 0 ? given->seed : given->headless ? 0 : time(NULL));
    desc.shelf = (pr_shelf){.folder = given->saves};
    if (!given->saves && !given->headless && *usual_folder.text)
        desc.shelf.folder = usual_folder.text;
    pr_path name = name_campaign(given, game, desc.shelf.folder);
    desc.shelf.campaign = name.text;
    if (desc.shelf.folder && !given->campaign)
        desc.dos_folder = given->mod ? given->mod : given->data;

    pr_shell *shell = pr_create_shell(&desc, err);
    bool played = shell && pr_run_shell(shell, err);
    if (played && given->headless && given->options.replay)
        printf("%zu of %zu ticks replayed; the state's hash is %016" PRIx64 "\n",
               shell->watched->tick, shell->watched->length,
               dio_hash(DIO_HASH_START, &shell->watched->game, sizeof(pr_game)));
    pr_destroy_shell(shell);
    return played;
}

static int verify_traces(const dio_command *command, const dio_options *options,
                         const pr_level_set *set)
{
    int matches = 0;
    for (int i = 0; i < options->operand_count; i++) {
        dio_error err;
        pr_trace trace;
        bool matched = pr_read_trace(&trace, options->operands[i], &err);
        if (matched) {
            matched = pr_verify_trace(&trace, set, &err);
            pr_free_trace(&trace);
        }
        if (!matched) dio_report_error(command, &err);
        matches += matched;
    }
    printf("%d of %d traces match\n", matches, options->operand_count);
    return matches == options->operand_count ? DIO_EXIT_OK : DIO_EXIT_FAILED;
}

static const char *find_misuse(const arguments *given)
{
    bool has_files = given->options.operand_count > 0;
    bool shows = has_files && given->options.frame_times;
    int tools = given->verify + shows + (given->trace != NULL) + (given->solve >= 0);
    if (!shows && given->verify != has_files)
        return "--verify and the traces to verify go together";
    if (tools > 1) return "give only one of --trace, --verify, --solve and traces to time";
    if (given->mod && !given->data) return "--mod needs --data";
    if (given->frames == 0 && !given->trace) return "--frames counts from 1, except in a trace";
    if (given->saves && !*given->saves) return "--saves needs a folder";
    if (tools && (given->options.record || given->options.replay))
        return "--record and --replay are for playing";
    if ((tools || given->options.replay) && (given->level >= 0 || given->seed >= 0))
        return "--level and --seed are for a new game";
    return NULL;
}

static int run(const dio_command *command, arguments *given)
{
    const char *misuse = find_misuse(given);
    if (misuse) return dio_usage_error(command, "%s", misuse);
    given->options.headless = given->headless;
    given->options.frames = given->frames < 0 ? 0 : given->frames;
    given->options.screenshot = given->screenshot;

    dio_error err;
    contents game = {0};
    int status = DIO_EXIT_OK;
    bool done = read_levels(given, &game, &err);
    if (done && given->verify)
        status = verify_traces(command, &given->options, game.set);
    else if (done && given->options.operand_count)
        done = show_traces(given, &game, &err);
    else if (done)
        done = given->trace        ? follow_trace(given, &game, &err)
               : given->solve >= 0 ? pr_solve(game.set, (unsigned)given->solve, stdout, &err)
                                   : play(given, &game, &err);
    free(game.set);
    pr_resources_close(game.resources);
    return done ? status : dio_report_error(command, &err);
}

int main(int argc, char **argv)
{
    arguments given = {.solve = -1, .level = -1, .seed = -1, .frames = -1};
    /* The last three are not the common ones, because a trace has a tick 0. */
    const dio_flag flags[] = {
        {"--data", NULL, "DIR", "the folder of your copy of the original game",
         .text = &given.data},
        {"--mod", NULL, "DIR", "a folder whose files replace those of --data", .text = &given.mod},
        {"--campaign", NULL, "FILE", "the levels to play, in the text format",
         .text = &given.campaign},
        {"--level", NULL, "N", "start a game on this level", .integer = &given.level,
         .high = PR_MAX_LEVELS - 1},
        {"--seed", NULL, "N", "seed the random numbers", .integer = &given.seed,
         .high = UINT32_MAX},
        {"--saves", NULL, "DIR", "keep settings, saves and replays in this folder",
         .text = &given.saves},
        {"--widescreen", NULL, NULL, "show the rooms on either side",
         .given = &given.switched[PR_WIDESCREEN]},
        {"--torchlight", NULL, NULL, "light the rooms by their torches",
         .given = &given.switched[PR_TORCHLIGHT]},
        {"--potions", NULL, NULL, "play the potions level too",
         .given = &given.switched[PR_POTIONS]},
        {"--solve", NULL, "LEVEL",
         "search for a way through a level, and print it as a trace's input",
         .integer = &given.solve, .high = PR_MAX_LEVELS - 1},
        {"--trace", NULL, "FILE",
         "play a trace's input, and print the trace or save a --screenshot", .text = &given.trace},
        {"--verify", NULL, NULL,
         "name the first tick and column in which each FILE differs from the game",
         .given = &given.verify},
        {"--headless", NULL, NULL, "run with no window, one tick a frame",
         .given = &given.headless},
        {"--frames", NULL, "N", "stop after N frames, or at tick N of a trace",
         .integer = &given.frames, .high = 1e15},
        {"--screenshot", NULL, "FILE.png", "save the last frame", .text = &given.screenshot},
    };
    const dio_command command = {
        .name = "diorama-prince",
        .operands = "[FILE...]",
        .summary = "Plays its own campaign, or Prince of Persia from your copy of its files.",
        .max_operands = argc,
        .common = DIO_FLAGS_TIMES | DIO_FLAGS_REPLAY | DIO_FLAGS_BACKEND | DIO_FLAGS_CPU,
        .flags = flags,
        .flag_count = sizeof flags / sizeof *flags};
    int status;
    if (!dio_options_parse(&command, argc, argv, &given.options, &status)) return status;
    return run(&command, &given);
}
