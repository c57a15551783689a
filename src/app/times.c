/* How long frames take: the chart of the last ones, and the file of them all. */
#include "app/app.h"

#include "base/system.h"

#include <diorama/file.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    dio_color color;
} stages[DIO_STAGE_COUNT] = {
    [DIO_STAGE_TICK] = {"tick", DIO_RGB(110, 220, 130)},
    [DIO_STAGE_DRAW] = {"draw", DIO_RGB(100, 180, 255)},
    [DIO_STAGE_RENDER] = {"renderer", DIO_RGB(255, 180, 80)},
};

void dio_app_begin_stage(dio_app *app, dio_app_stage stage)
{
    dio_profile_begin(app->profile, stages[stage].name);
    app->stage_start_ns = dio_clock_ns();
}

void dio_app_end_stage(dio_app *app, dio_app_stage stage)
{
    app->times[app->frames % DIO_TIMED_FRAMES][stage] +=
        (float)(dio_clock_ns() - app->stage_start_ns) * 1e-6F;
    dio_profile_end(app->profile);
}

dio_profile *dio_app_profile(dio_app *app)
{
    return app->profile;
}

void dio_app_note_cost(dio_app *app)
{
    double now = dio_thread_seconds();
    dio_frame_cost cost = {(float)((now - app->cost_seconds) * 1e3),
                           (float)dio_system_peak_memory() * 1e-6F};
    app->cost_seconds = now;
    if (DIO_RESERVE(app->costs, 1)) app->costs.items[app->costs.count++] = cost;
}

/* As whole numbers, which no locale changes. */
bool dio_app_save_costs(const dio_app *app, dio_error *err)
{
    const char *path = app->desc.options.frame_times;
    if (!path) return true;
    dio_text_stream stream;
    FILE *out = dio_text_stream_open(&stream);
    if (out) fputs("frame\tprocessor_us\tpeak_kb\n", out);
    for (size_t i = 0; out && i < app->costs.count; i++)
        fprintf(out, "%zu\t%.0f\t%.0f\n", i + 1, app->costs.items[i].processor_ms * 1e3,
                app->costs.items[i].peak_megabytes * 1e3);
    char *text = out ? dio_text_stream_close(&stream) : NULL;
    bool saved = text ? dio_file_write(path, text, strlen(text), err)
                      : dio_fail(err, path, 0, "out of memory");
    free(text);
    return saved;
}

static void write_line(dio_app *app, dio_vec2 at, float size, dio_color color, const char *string)
{
    dio_draw_text(app->font,
                  &(dio_text){.string = string, .position = at, .size = size, .color = color});
}

void dio_app_draw_times(dio_app *app)
{
    enum { SHOWN = DIO_TIMED_FRAMES - 1 }; /* the other is this one */
    float em = roundf(fmaxf((float)app->size.height / 50, 8)), step = roundf(1.3F * em),
          width = 16 * em;
    float left = (float)app->size.width - width - em, floor = em + 3 * em, bar = width / SHOWN;
    dio_draw_rect(app->gfx,
                  (dio_rect){left - em / 2, em / 2, width + em, floor + 5 * step + em / 2},
                  DIO_RGBA(10, 12, 20, 215));

    /* The chart's top is a tick's length. */
    float per_ms = 3 * em * (float)app->clock.tick_rate / 1000, sums[DIO_STAGE_COUNT] = {0},
          worst = 0;
    int count = (int)DIO_MIN(app->frames, SHOWN);
    for (int age = 1; age <= count; age++) {
        const float *times = app->times[(app->frames - (uint64_t)age) % DIO_TIMED_FRAMES];
        float total = 0;
        for (int stage = 0; stage < DIO_STAGE_COUNT; stage++) {
            float low = fminf(total * per_ms, 3 * em),
                  high = fminf((total += times[stage]) * per_ms, 3 * em);
            sums[stage] += times[stage];
            if (high > low)
                dio_draw_rect(
                    app->gfx,
                    (dio_rect){left + width - (float)age * bar, floor - high, bar, high - low},
                    stages[stage].color);
        }
        worst = fmaxf(worst, total);
    }
    dio_draw_rect(app->gfx, (dio_rect){left, em, width, 1}, DIO_RGBA(255, 255, 255, 90));

    char line[96];
    dio_vec2 at = {left, floor + em / 2};
    for (int stage = 0; stage < DIO_STAGE_COUNT; stage++, at.y += step) {
        snprintf(line, sizeof line, "%.2f ms  %s", sums[stage] / (float)DIO_MAX(count, 1),
                 stages[stage].name);
        write_line(app, at, em, stages[stage].color, line);
    }
    snprintf(line, sizeof line, "%.2f ms  at worst, %.0f fps", worst, dio_app_get_info(app).fps);
    write_line(app, at, em, DIO_WHITE, line);
    dio_gfx_info gfx = dio_gfx_get_info(app->gfx);
    snprintf(line, sizeof line, "%u quads, %u batches", gfx.quads, gfx.batches);
    write_line(app, (dio_vec2){at.x, at.y + step}, em, DIO_WHITE, line);
}
