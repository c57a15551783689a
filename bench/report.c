#include "race.h"

#include <stdio.h>
#include <string.h>

static bool is_peer(const bench_result *result)
{
    return strncmp(result->contender->name, "diorama", strlen("diorama")) != 0;
}

void bench_print_table(const bench_scene *scene, const bench_result *results, int count)
{
    printf("\n%s: %s\n", scene->name, scene->summary);
    printf("  %-15s %7s %10s %10s %10s", "contender", "frames", "median ms", "p95 ms",
           "difference");
    for (int peer = 0; peer < count; peer++)
        if (is_peer(&results[peer])) {
            const char *name = results[peer].contender->name;
            printf(" %*s %s", 11 - (int)strlen(name), "vs", name);
        }
    putchar('\n');

    for (const bench_result *row = results; row < results + count; row++) {
        printf("  %-15s %7d %10.3f %10.3f", row->contender->name, row->frames, row->median_ms,
               row->p95_ms);
        if (row->difference < 0)
            printf(" %10s", "-");
        else
            printf(" %10d", row->difference);
        for (int peer = 0; peer < count && !is_peer(row); peer++)
            if (is_peer(&results[peer]))
                printf(" %11.2fx", results[peer].median_ms / row->median_ms);
        putchar('\n');
    }
}

void bench_print_rows(const bench_scene *scene, const bench_result *results, int count)
{
    for (const bench_result *row = results; row < results + count; row++)
        printf("%s\t%s\t%.4f\t%.4f\n", scene->name, row->contender->name, row->median_ms,
               row->p95_ms);
}
