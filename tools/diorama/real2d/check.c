/* `diorama real2d check`: prints the acceptance table. */
#include "base/array.h"
#include "real2d/checks.h"
#include "real2d/model.h"
#include "real2d/subcommands.h"

#include <stdio.h>

/* Loading looks only at checksums, and no one picture needs every size. */
static bool unpack_all(const dio_real2d *level, dio_error *err)
{
    return !level || (dio_real2d_unpack(level, 0, err) && unpack_all(level->smaller, err));
}

static int print_table(const check_subject *subject)
{
    static const char *const words[] = {
        [CHECK_FAILED] = "FAIL", [CHECK_PASSED] = "pass", [CHECK_SKIPPED] = "skip"};
    int failures = 0;
    for (int number = 0; check_name(number); number++) {
        dio_error finding;
        check_outcome outcome = check_run(number, subject, &finding);
        printf("%s  %-11s %s\n", words[outcome], check_name(number), finding.message);
        fflush(stdout);
        failures += outcome == CHECK_FAILED;
    }
    return failures;
}

int real2d_check_main(int argc, char **argv)
{
    check_subject subject = {CHECK_THE_ENGINE};
    int64_t size = 256;
    const dio_flag flags[] = {
        {"--truth", NULL, "DIR", "withheld views, named like yaw22.5_pitch-10.png",
         .text = &subject.truth},
        {"--size", NULL, "N", "the width of the pictures checked (default: 256)", .integer = &size,
         .low = DIO_REAL2D_MIN_WIDTH, .high = DIO_REAL2D_MAX_WIDTH},
    };
    const dio_command command = {
        .name = "diorama real2d check",
        .operands = "FILE.r2d4",
        .summary = "Runs the acceptance checks, and exits with 1 if any fails.",
        .min_operands = 1,
        .max_operands = 1,
        .common = DIO_FLAGS_CPU,
        .flags = flags,
        .flag_count = DIO_COUNT(flags),
    };
    dio_options options;
    int status;
    if (!dio_options_parse(&command, argc, argv, &options, &status)) return status;
    subject.width = (int)size;

    dio_error err;
    dio_real2d *character = studio_load(options.operands[0], &err);
    bool passed =
        unpack_all(character, &err) && studio_open(&subject.cpu, character, &options, &err);
    if (passed) {
        options.backend = DIO_BACKEND_GPU;
        passed = studio_open(&subject.gpu, character, &options, &err) || !subject.gpu.gfx;
    }
    int failures = passed ? print_table(&subject) : 0;
    if (failures)
        passed = dio_fail(&err, options.operands[0], 0, "fails %d of the checks", failures);
    studio_close(&subject.gpu);
    studio_close(&subject.cpu);
    dio_real2d_destroy(character);
    return passed ? DIO_EXIT_OK : dio_report_error(&command, &err);
}
