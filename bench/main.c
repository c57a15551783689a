/* diorama-bench: the command line, and the table of scenes. */
#include "base/system.h"
#include "race.h"

#include "base/array.h"
#include "base/simd.h"
#include "gfx/renderer.h"

#include <diorama/system.h>

#include <limits.h>
#include <stdio.h>
#include <string.h>

/* Each is a bench_scene, defined in scenes/. The web build has only those that draw. */
#define DRAWING_SCENES(X)                                                                          \
    X(bench_sprites)                                                                               \
    X(bench_sprites_turned)                                                                        \
    X(bench_sprites_100k)                                                                          \
    X(bench_mesh)                                                                                  \
    X(bench_real2d)                                                                                \
    X(bench_real2d_crowd)                                                                          \
    X(bench_real2d_walk)                                                                           \
    X(bench_lamps)                                                                                 \
    X(bench_lamps_normals)                                                                         \
    X(bench_tilemap_fit)                                                                           \
    X(bench_horror)                                                                                \
    X(bench_horror_1080p)                                                                          \
    X(bench_tilemap)                                                                               \
    X(bench_tilemap_1000)                                                                          \
    X(bench_long_text)
#define OTHER_SCENES(X)                                                                            \
    X(bench_script_sprites)                                                                        \
    X(bench_script_property)                                                                       \
    X(bench_script_at)                                                                             \
    X(bench_script_each)                                                                           \
    X(bench_script_draw)                                                                           \
    X(bench_script_create)                                                                         \
    X(bench_script_tween)                                                                          \
    X(bench_script_emit)                                                                           \
    X(bench_script_listen)                                                                         \
    X(bench_script_save)                                                                           \
    X(bench_world_rays)                                                                            \
    X(bench_world_path_edit)                                                                       \
    X(bench_world_path_wall)                                                                       \
    X(bench_world_overlapping)                                                                     \
    X(bench_world_bounce)                                                                          \
    X(bench_world_pile)                                                                            \
    X(bench_world_rooms)                                                                           \
    X(bench_world_timers)                                                                          \
    X(bench_world_particles)                                                                       \
    X(bench_world_emitters)                                                                        \
    X(bench_mixing)                                                                                \
    X(bench_squad_tick)                                                                            \
    X(bench_prince_tick)                                                                           \
    X(bench_memory)
#ifdef __EMSCRIPTEN__
#define SCENES DRAWING_SCENES
#else
#define SCENES(X) DRAWING_SCENES(X) OTHER_SCENES(X)
#endif

#define DECLARE(scene) extern const bench_scene scene;
SCENES(DECLARE)
#define ADDRESS(scene) &(scene),
static const bench_scene *const scenes[] = {SCENES(ADDRESS)};

extern const bench_scene bench_canvas_scenes[], bench_feature_scenes[], bench_c_scenes[];
extern const size_t bench_canvas_scene_count, bench_feature_scene_count, bench_c_scene_count;

/* NULL past the last. */
static const bench_scene *known_scene(size_t index)
{
    if (index < bench_canvas_scene_count) return &bench_canvas_scenes[index];
    index -= bench_canvas_scene_count;
    if (index < DIO_COUNT(scenes)) return scenes[index];
    index -= DIO_COUNT(scenes);
    if (index < bench_feature_scene_count) return &bench_feature_scenes[index];
    index -= bench_feature_scene_count;
    return index < bench_c_scene_count ? &bench_c_scenes[index] : NULL;
}

typedef struct session {
    dio_command command;
    bench_rules rules;
    const char *only; /* contenders, between commas; NULL for all */
    bool tsv, list;
    bool sought_gpu;
} session;

static const bench_scene *find_scene(const char *name)
{
    for (size_t i = 0; known_scene(i); i++)
        if (!strcmp(known_scene(i)->name, name)) return known_scene(i);
    return NULL;
}

static int scene_count(const dio_options *options)
{
    return options->operand_count ? options->operand_count
                                  : (int)(DIO_COUNT(scenes) + bench_canvas_scene_count +
                                          bench_feature_scene_count + bench_c_scene_count);
}

static const bench_scene *scene_at(const dio_options *options, int index)
{
    return options->operand_count ? find_scene(options->operands[index])
                                  : known_scene((size_t)index);
}

static int contender_count(const bench_scene *scene)
{
    int count = 0;
    while (count < BENCH_MAX_CONTENDERS && scene->contenders[count].name) count++;
    return count;
}

/* The rest of a list after its first word, or NULL. */
static const char *after_word(const char *list)
{
    const char *comma = strchr(list, ',');
    return comma ? comma + 1 : NULL;
}

static bool starts_with_word(const char *list, const char *word)
{
    size_t length = strcspn(list, ",");
    return length == strlen(word) && !strncmp(list, word, length);
}

static bool any_scene_has(const dio_options *options, const char *list)
{
    for (int i = 0; i < scene_count(options); i++) {
        const bench_scene *scene = scene_at(options, i);
        for (int j = 0; j < contender_count(scene); j++)
            if (starts_with_word(list, scene->contenders[j].name)) return true;
    }
    return false;
}

static int check_usage(const session *s)
{
    const dio_options *options = &s->rules.options;
    for (int i = 0; i < options->operand_count; i++)
        if (!find_scene(options->operands[i]))
            return dio_usage_error(&s->command, "there is no scene \"%s\"; --list names them",
                                   options->operands[i]);
    for (const char *list = s->only; list; list = after_word(list))
        if (!any_scene_has(options, list))
            return dio_usage_error(&s->command,
                                   "no chosen scene has a contender \"%.*s\"; --list names them",
                                   (int)strcspn(list, ","), list);
    if (options->screenshot && (scene_count(options) != 1 || !scene_at(options, 0)->width))
        return dio_usage_error(&s->command, "--screenshot needs one scene, with a picture");
    if (options->frames > INT_MAX / 2)
        return dio_usage_error(&s->command, "--frames takes at most %d", INT_MAX / 2);
    return DIO_EXIT_OK;
}

static void print_list(const dio_options *options)
{
    for (int i = 0; i < scene_count(options); i++) {
        const bench_scene *scene = scene_at(options, i);
        printf("%-25s %s\n%25s", scene->name, scene->summary, "");
        for (int j = 0; j < contender_count(scene); j++) printf(" %s", scene->contenders[j].name);
        putchar('\n');
    }
}

/* Where remarks go: never among tab-separated rows. */
static FILE *notes(const session *s)
{
    return s->tsv ? stderr : stdout;
}

/* A driver costs time and memory, so none is loaded until a contender needs it. */
static bool has_gpu(session *s)
{
    if (!s->sought_gpu) {
        dio_error err;
        s->sought_gpu = true;
        s->rules.renderer = dio_gpu_create(false, &err);
        if (s->rules.renderer)
            fprintf(notes(s), "GPU: %s\n", s->rules.renderer->device);
        else
            fprintf(notes(s), "GPU contenders are left out: %s\n", err.message);
    }
    return s->rules.renderer != NULL;
}

static bool takes_part(session *s, const bench_contender *contender)
{
    bool chosen = !s->only;
    for (const char *list = s->only; list; list = after_word(list))
        chosen |= starts_with_word(list, contender->name);
    return chosen && contender->player->open && (contender->mode != BENCH_GPU || has_gpu(s));
}

static bool run_scene(session *s, const bench_scene *scene)
{
    bench_result results[BENCH_MAX_CONTENDERS] = {0};
    int count = 0;
    for (int i = 0; i < contender_count(scene); i++)
        if (takes_part(s, &scene->contenders[i]))
            results[count++].contender = &scene->contenders[i];
    if (count == 0) return true;

    dio_error err;
    if (!bench_race(scene, &s->rules, results, count, &err)) {
        fprintf(stderr, "%s: %s: %s\n", s->command.name, scene->name, err.message);
        return false;
    }
    (s->tsv ? bench_print_rows : bench_print_table)(scene, results, count);
    fflush(stdout);
    bool agreed = true;
    for (int i = 0; i < count; i++) {
        if (!results[i].disagrees) continue;
        fprintf(stderr, "%s: %s: the picture of %s differs from the first by %d levels\n",
                s->command.name, scene->name, results[i].contender->name, results[i].difference);
        agreed = false;
    }
    return agreed;
}

static double peak_megabytes(void)
{
    return (double)dio_system_peak_memory() / 1e6;
}

static int run(session *s)
{
    dio_options *options = &s->rules.options;
    dio_error err;
    if (!dio_simd_resolve(&options->simd, &err)) return dio_report_error(&s->command, &err);
    fprintf(notes(s), "CPU: %s, %d threads\n", dio_simd_name(options->simd),
            options->threads ? options->threads : dio_core_count());
    if (s->tsv) puts("scene\tcontender\tmedian_ms\tp95_ms");

    bool passed = true;
    for (int i = 0; i < scene_count(options); i++) passed &= run_scene(s, scene_at(options, i));
    if (s->rules.renderer) s->rules.renderer->destroy(s->rules.renderer);
    if (!s->tsv)
        printf("\nvs: times as fast as that peer. difference: from the first picture, of 255.\n"
               "Peak memory, all contenders together: %.0f MB\n",
               peak_megabytes());
    return passed ? DIO_EXIT_OK : DIO_EXIT_FAILED;
}

int main(int argc, char **argv)
{
    session s = {0};
    const dio_flag flags[] = {
        {"--list", .help = "name the scenes and their contenders", .given = &s.list},
        {"--only", NULL, "NAME,...", "run only these contenders", .text = &s.only},
        {"--tsv", .help = "print rows of scene, contender, median_ms, p95_ms", .given = &s.tsv},
        {"--asset", NULL, "FILE", "the character of the Real2D scenes, in place of the keeper",
         .text = &s.rules.asset},
    };
    s.command = (dio_command){
        .name = "diorama-bench",
        .operands = "[SCENE...]",
        .summary = "Times the engine against its peers, on every scene unless some are named.\n"
                   "Exits with 1 if their pictures disagree.",
        .max_operands = INT_MAX,
        .common = DIO_FLAGS_RUN | DIO_FLAGS_CPU,
        .flags = flags,
        .flag_count = DIO_COUNT(flags),
    };
    int status;
    if (!dio_options_parse(&s.command, argc, argv, &s.rules.options, &status)) return status;
    status = check_usage(&s);
    if (status != DIO_EXIT_OK) return status;
    if (!s.list) return run(&s);
    print_list(&s.rules.options);
    return DIO_EXIT_OK;
}
