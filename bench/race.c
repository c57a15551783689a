#include "race.h"

#include "base/array.h"
#include "gfx/inside.h"

#include <diorama/image.h>
#include <diorama/system.h>
#include <stdlib.h>

enum {
    WARM_UP_FRAMES = 2, /* the last of them is the picture that is compared */
    /* Each contender's frames are spread over all rounds, so that a busy moment on the machine
     * slows every one of them alike. */
    ROUNDS = 10,
    LEAST_FRAMES = 3,
    MOST_FRAMES = 400,
    SCENE_MS = 4000, /* shared out among the contenders */
    LATE_MS = 7000,  /* from here on, even the least frames are given up: one must do */
};

typedef struct runner {
    const bench_contender *contender;
    bench_setup setup;
    void *state;
    int drawn;
    DIO_ARRAY(double) times_ms;
    double total_ms;
} runner;

bool bench_end_frame(dio_gfx *gfx, dio_error *err)
{
    if (!dio_gfx_end(gfx, err)) return false;
    dio_renderer *renderer = dio_gfx_renderer(gfx);
    renderer->finish(renderer);
    return true;
}

static bool blame(const runner *r, dio_error *err)
{
    return dio_fail(err, r->contender->name, 0, "%s", err->message);
}

static bool enter(runner *r, const bench_contender *contender, const bench_setup *setup,
                  dio_error *err)
{
    *r = (runner){.contender = contender, .setup = *setup};
    bench_mode mode = contender->mode;
    r->setup.gfx.backend = mode == BENCH_GPU ? DIO_BACKEND_GPU : DIO_BACKEND_SOFT;
    if (mode == BENCH_ONE_THREAD || mode == BENCH_SCALAR) r->setup.gfx.threads = 1;
    if (mode == BENCH_SCALAR) r->setup.gfx.simd = DIO_SIMD_SCALAR;
    r->state = calloc(1, contender->player->size);
    if (!r->state) return dio_fail(err, NULL, 0, "out of memory");
    return contender->player->open(r->state, &r->setup, err) || blame(r, err);
}

static void leave(runner *r)
{
    if (r->state) r->contender->player->close(r->state);
    free(r->state);
    free(r->times_ms.items);
}

static bool run_frame(const bench_scene *scene, runner *r, dio_error *err)
{
    if (scene->pose) scene->pose(r->setup.shared, r->drawn);
    uint64_t start = dio_clock_ns();
    if (!r->contender->player->frame(r->state, r->drawn, err)) return blame(r, err);
    double ms = (double)(dio_clock_ns() - start) / 1e6;
    if (++r->drawn <= WARM_UP_FRAMES) return true;
    r->total_ms += ms;
    return DIO_PUSH(r->times_ms, ms) || dio_fail(err, NULL, 0, "out of memory");
}

/* The difference in a colour channel that at most one pixel in a thousand exceeds. */
static int difference(const dio_color *a, const dio_color *b, size_t count)
{
    size_t with_difference[256] = {0};
    for (size_t i = 0; i < count; i++) {
        int worst = 0;
        for (int shift = 0; shift < 24; shift += 8)
            worst = DIO_MAX(worst, abs((int)(a[i] >> shift & 255) - (int)(b[i] >> shift & 255)));
        with_difference[worst]++;
    }
    int level = 255;
    for (size_t above = 0; level > 0; level--) {
        above += with_difference[level];
        if (above > count / 1000) break;
    }
    return level;
}

static bool compare(const bench_scene *scene, const char *screenshot, const runner *runners,
                    bench_result *results, int count, dio_error *err)
{
    size_t size = (size_t)scene->width * scene->height;
    if (size == 0) return true;
    dio_color *first = malloc(2 * size * sizeof *first);
    if (!first) return dio_fail(err, NULL, 0, "out of memory");
    dio_color *picture = first;
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        const bench_contender *contender = runners[i].contender;
        if (!contender->player->read) continue;
        ok = contender->player->read(runners[i].state, picture, err) || blame(&runners[i], err);
        if (!ok) break;
        results[i].difference = difference(first, picture, size);
        results[i].disagrees =
            results[i].difference > (contender->tolerance ? contender->tolerance : BENCH_TOLERANCE);
        if (picture == first && screenshot)
            ok = dio_image_save(screenshot, &(dio_image){scene->width, scene->height, first}, err);
        picture = first + size;
    }
    free(first);
    return ok;
}

typedef struct schedule {
    int64_t frames; /* for each contender; 0 goes by the clock */
    uint64_t start_ns;
    double share_ms;
} schedule;

/* Whether the runner is behind where it should be at the end of a round, counted from 1. */
static bool owes_a_frame(const runner *r, const schedule *plan, int round)
{
    int64_t done = (int64_t)r->times_ms.count * ROUNDS;
    if (plan->frames) return done < plan->frames * round;
    if ((dio_clock_ns() - plan->start_ns) / 1000000 > LATE_MS) return done == 0;
    return done < LEAST_FRAMES * round ||
           (done < MOST_FRAMES * round && r->total_ms * ROUNDS < plan->share_ms * round);
}

static int by_time(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static void sum_up(runner *r, bench_result *result)
{
    double *times = r->times_ms.items;
    size_t count = r->times_ms.count;
    if (count == 0) return;
    qsort(times, count, sizeof *times, by_time);
    result->frames = (int)count;
    result->median_ms = (times[(count - 1) / 2] + times[count / 2]) / 2;
    result->p95_ms = times[(count * 95 + 99) / 100 - 1];
}

bool bench_race(const bench_scene *scene, const bench_rules *rules, bench_result *results,
                int count, dio_error *err)
{
    const dio_options *options = &rules->options;
    schedule plan = {options->frames, dio_clock_ns(), (double)SCENE_MS / count};
    bench_setup setup = {
        .gfx = {scene->width, scene->height, .threads = options->threads, .simd = options->simd},
        .asset = rules->asset,
        .parameters = scene->parameters,
        .renderer = rules->renderer,
    };
    if (scene->open) {
        setup.shared = scene->open(&setup, err);
        if (!setup.shared) return false;
    }

    runner runners[BENCH_MAX_CONTENDERS] = {0};
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        results[i].difference = -1;
        ok = enter(&runners[i], results[i].contender, &setup, err);
        while (ok && runners[i].drawn < WARM_UP_FRAMES) ok = run_frame(scene, &runners[i], err);
    }
    ok = ok && compare(scene, options->screenshot, runners, results, count, err);
    for (int round = 1; round <= ROUNDS; round++)
        for (int i = 0; i < count; i++)
            while (ok && owes_a_frame(&runners[i], &plan, round))
                ok = run_frame(scene, &runners[i], err);

    for (int i = 0; i < count; i++) {
        sum_up(&runners[i], &results[i]);
        leave(&runners[i]);
    }
    if (scene->close) scene->close(setup.shared);
    return ok;
}
