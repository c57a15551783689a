/* diorama-prince: reads the command line and does what it asks. */
#include "files/campaign.h"
#include "files/trace.h"
#include "solver/solver.h"

#include <diorama/options.h>
#include <stdlib.h>

typedef struct arguments {
    const char *data, *mod, *campaign, *trace;
    int64_t solve; /* a level, or -1 */
    bool verify;
} arguments;

static pr_level_set *read_levels(const arguments *given, dio_error *err)
{
    if (given->campaign) return pr_read_campaign(given->campaign, err);
    if (!given->data) return pr_built_in_campaign(err);
    pr_resources *resources = pr_resources_open(given->data, given->mod, err);
    pr_level_set *set = resources ? pr_read_original_levels(resources, err) : NULL;
    pr_resources_close(resources);
    return set;
}

static int print_trace(const dio_command *command, const char *path, const pr_level_set *set)
{
    dio_error err;
    pr_trace trace;
    if (!pr_read_trace(&trace, path, &err)) return dio_report_error(command, &err);
    bool printed = pr_print_trace(&trace, set, stdout, &err);
    pr_free_trace(&trace);
    return printed ? DIO_EXIT_OK : dio_report_error(command, &err);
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

int main(int argc, char **argv)
{
    arguments given = {.solve = -1};
    const dio_flag flags[] = {
        {.name = "--data",
         .value = "DIR",
         .text = &given.data,
         .help = "the folder of your copy of the original game"},
        {.name = "--mod",
         .value = "DIR",
         .text = &given.mod,
         .help = "a folder whose files replace those of --data"},
        {.name = "--campaign",
         .value = "FILE",
         .text = &given.campaign,
         .help = "the levels to play, in the text format"},
        {.name = "--solve",
         .value = "LEVEL",
         .integer = &given.solve,
         .high = PR_MAX_LEVELS - 1,
         .help = "search for a way through a level, and print it as a trace's input"},
        {.name = "--trace",
         .value = "FILE",
         .text = &given.trace,
         .help = "play a trace's input and print the whole trace"},
        {.name = "--verify",
         .given = &given.verify,
         .help = "name the first tick and column in which each FILE differs from the game"},
    };
    const dio_command command = {.name = "diorama-prince",
                                 .operands = "[FILE...]",
                                 .summary = "Plays Prince of Persia.",
                                 .max_operands = argc,
                                 .flags = flags,
                                 .flag_count = sizeof flags / sizeof *flags};
    dio_options options;
    int status;
    if (!dio_options_parse(&command, argc, argv, &options, &status)) return status;
    if (given.verify != (options.operand_count > 0))
        return dio_usage_error(&command, "--verify and the traces to verify go together");
    if (given.verify + (given.trace != NULL) + (given.solve >= 0) != 1)
        return dio_usage_error(&command, "give one of --trace, --verify and --solve");
    if (given.mod && !given.data) return dio_usage_error(&command, "--mod needs --data");

    dio_error err;
    pr_level_set *set = read_levels(&given, &err);
    if (!set) return dio_report_error(&command, &err);
    if (given.verify)
        status = verify_traces(&command, &options, set);
    else if (given.trace)
        status = print_trace(&command, given.trace, set);
    else if (pr_solve(set, (unsigned)given.solve, stdout, &err))
        status = DIO_EXIT_OK;
    else
        status = dio_report_error(&command, &err);
    free(set);
    return status;
}
