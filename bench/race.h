/* Timing a scene's contenders against each other. */
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include "bench.h"

#include <diorama/options.h>

typedef struct bench_rules {
    dio_options options; /* frames is 0 to fit a scene into a few seconds */
    const char *asset;
    struct dio_renderer *renderer;
} bench_rules;

typedef struct bench_result {
    const bench_contender *contender;
    int frames;
    double median_ms, p95_ms;
    /* Against the first picture: the least tolerance that it would pass, or -1 if not compared. */
    int difference;
    bool disagrees;
} bench_result;

/* Runs the contenders that results name, and fills in the rest of each. Pictures that disagree are
 * a result, not a failure. */
bool bench_race(const bench_scene *scene, const bench_rules *rules, bench_result *results,
                int count, dio_error *err);

/* Prints one scene's results to standard output. */
void bench_print_table(const bench_scene *scene, const bench_result *results, int count);
void bench_print_rows(const bench_scene *scene, const bench_result *results, int count);

#endif
