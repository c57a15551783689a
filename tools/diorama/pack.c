/* `diorama pack`: makes a folder that plays a game where the engine is not installed. */
#include "commands.h"
#include "pack_job.h"

#include "base/array.h"

#include <diorama/strings.h>
#include <diorama/watch.h>

#include <stdlib.h>
#include <string.h>

/* See cmake/Bundle.cmake. */
#define RUNTIME_LIST "files.txt"
#define LICENCE_INDEX "licenses/INDEX.txt"
#define MISSING_LICENCES "licenses/MISSING.txt"
#define MAX_LIST_BYTES (1 << 20)

static bool finish_linux(pack_job *job, dio_error *err)
{
    job->start = dio_path_format("%s", job->name);
    return draft_copy(&job->out, job->name, dio_path_join(job->runtime.text, "diorama-player").text,
                      true, err);
}

static const pack_target targets[] = {
    {"linux", "runtime", "make", finish_linux, .program_ending = ""},
    {"windows", "windows-runtime", "make windows", finish_windows, .program_ending = ".exe"},
    {"web", "web-runtime", "make web", finish_web, .script_folder = WEB_SCRIPT_FOLDER},
};

typedef struct packer {
    pack_job job;
    const pack_target *target;
    bool keep_id, zips;
    dio_disk_path zip; /* empty if there is to be none */
    bool only_zips;
    dio_disk_path stem; /* of a lone script's name */
    dio_pack_contents contents;
    dio_release_id id;
    DIO_ARRAY(char *) outdated; /* what the earlier pack put in the output */
} packer;

static bool find_runtime(packer *it, dio_error *err)
{
    dio_disk_path home = dio_program_folder(), *runtime = &it->job.runtime;
    const char *name = it->target->runtime;
    /* An installation keeps its own system's runtime at the top, for its programs use that too. */
    const dio_disk_path places[] = {
        dio_path_join(home.text, name),
        dio_path_format("%s/../lib/diorama/%s", home.text, strcmp(name, "runtime") ? name : ".")};
    for (size_t i = 0; i < DIO_COUNT(places); i++) {
        *runtime = places[i];
        if (dio_path_kind_of(dio_path_join(runtime->text, RUNTIME_LIST).text)) return true;
    }
    return dio_fail(
        err, NULL, 0,
        "the files that go with a game for %s are missing: run `%s`, and `make install` "
        "again if Diorama is installed",
        it->target->name, it->target->builder);
}

/* Ends the line, and gives the next. */
static char *cut_line(char *line)
{
    char *end = line + strcspn(line, "\r\n"), *next = end + strspn(end, "\r\n");
    *end = 0;
    return next;
}

static bool copy_runtime(const pack_job *job, dio_error *err)
{
    char *list = dio_file_read(dio_path_join(job->runtime.text, RUNTIME_LIST).text, MAX_LIST_BYTES,
                               NULL, err);
    bool copied = list;
    for (char *name = list, *next; copied && *name && !dio_interrupted(); name = next) {
        next = cut_line(name);
        copied =
            draft_copy(&job->out, name, dio_path_join(job->runtime.text, name).text, false, err);
        if (!strcmp(name, MISSING_LICENCES))
            fputs("Warning: some licences were not found; see " MISSING_LICENCES "\n", stderr);
    }
    free(list);
    return copied;
}

static bool check_name(pack_job *job, dio_error *err)
{
    static const char *const reserved[] = {"lib", "licenses", DIO_PACK_FILE};
    bool usable = dio_pack_check_name(job->name, err);
    for (size_t i = 0; usable && i < DIO_COUNT(reserved); i++)
        usable = dio_compare_folded(job->name, reserved[i]) ||
                 dio_fail(err, NULL, 0, "a pack has a \"%s\" of its own", job->name);
    return usable || dio_fail(err, NULL, 0, "%s; give another name with --name", err->message);
}

static void note_outdated(packer *it, const char *folder, const char *name, const char *ending)
{
    char *path = dio_format("%s%s%s", folder, name, ending);
    bool renewed = path && dio_path_kind_of(dio_path_join(it->job.out.path.text, path).text);
    if (!path || renewed || !dio_pack_check_name(name, NULL) || !DIO_PUSH(it->outdated, path))
        free(path);
}

static dio_visit note_script(void *user, const char *path, dio_path_kind kind, dio_error *err)
{
    (void)err;
    packer *it = user;
    char *copy = dio_format("%s/%s", it->target->script_folder, path);
    bool renewed = copy && dio_path_kind_of(dio_path_join(it->job.out.path.text, copy).text);
    if (!copy || kind != DIO_PATH_FILE || renewed || !DIO_PUSH(it->outdated, copy)) free(copy);
    return DIO_VISIT_ENTER;
}

/* The earlier pack's program and libraries, which its index of licences names. All else in the
 * output may be the user's. */
static bool find_outdated(packer *it, dio_error *err)
{
    pack_job *job = &it->job;
    const char *ending = it->target->program_ending;
    if (job->earlier.pack && it->target->script_folder)
        return dio_folder_walk(&job->earlier, note_script, it, err);
    if (!job->earlier.pack || !ending) return true;
    const char *before = dio_pack_name(job->earlier.pack);
    dio_disk_path program = dio_path_join(job->out.target.text, job->start.text);
    if (strcmp(before, job->name) != 0 && dio_path_kind_of(program.text))
        return dio_fail(err, program.text, 0, "is not part of the earlier pack, and is in the way");
    note_outdated(it, "", before, ending);
    char *index = dio_file_read(dio_path_join(job->out.target.text, LICENCE_INDEX).text,
                                MAX_LIST_BYTES, NULL, NULL);
    for (char *name = index, *next; name && *name; name = next) {
        next = cut_line(name);
        name[strcspn(name, ":")] = 0;
        note_outdated(it, "lib/", name, "");
    }
    free(index);
    return true;
}

static bool publish_folder(packer *it, dio_error *err)
{
    if (!find_outdated(it, err)) return false;
    dio_folder_close(&it->job.earlier); /* some systems cannot replace a file that is open */
    if (!draft_publish(&it->job.out, err)) return false;
    for (size_t i = 0; i < it->outdated.count; i++) {
        dio_disk_path path = dio_path_join(it->job.out.target.text, it->outdated.items[i]);
        if (dio_path_kind_of(path.text) == DIO_PATH_FILE) dio_path_remove(path.text, NULL);
    }
    return true;
}

/* The archive takes its name last, so that a pack which fails or is interrupted leaves none. */
static bool publish(packer *it, dio_error *err)
{
    if (!it->zips) return publish_folder(it, err);
    dio_disk_path hidden = dio_path_format("%s/%s.zip", dio_path_parent(it->zip.text).text,
                                           dio_path_name(it->job.out.path.text));
    bool published = write_zip(&it->job, hidden.text, err) &&
                     (it->only_zips ? !dio_interrupted() || dio_fail(err, NULL, 0, "interrupted")
                                    : publish_folder(it, err)) &&
                     dio_path_rename(hidden.text, it->zip.text, err);
    dio_path_remove(hidden.text, NULL);
    return published;
}

static bool open_output(packer *it, const char *out, dio_error *err)
{
    pack_job *job = &it->job;
    int length = (int)strlen(out);
    while (length > 1 && strchr(DIO_SLASHES, out[length - 1])) length--;
    it->only_zips = it->zips && dio_ends_with(out, ".zip");
    if (it->zips) it->zip = dio_path_format("%.*s%s", length, out, it->only_zips ? "" : ".zip");
    if (it->zips && !check_zip_output(it->zip.text, err)) return false;
    if (it->only_zips) return true;
    static const char *const archives[] = {".zip", ".pack", ".exe", ".gz", ".tgz", ".7z", ".html"};
    for (size_t i = 0; i < DIO_COUNT(archives); i++)
        if (dio_ends_with(out, archives[i]))
            return dio_fail(err, out, 0,
                            "cannot be written as %s: the output is a folder, or with --zip a .zip",
                            archives[i]);
    dio_disk_path earlier = dio_path_join(out, DIO_PACK_FILE), real;
    if (dio_path_real(out, &real, NULL) && !strcmp(real.text, job->game.root))
        return dio_fail(err, out, 0, "is the game's own folder; give a new one, such as dist");
    if (!is_vacant(out) && dio_path_kind_of(earlier.text) != DIO_PATH_FILE)
        return dio_fail(err, out, 0, "exists, and holds something other than a packed game");
    if (!dio_folder_open(&job->earlier, earlier.text, NULL)) dio_folder_close(&job->earlier);
    return true;
}

static bool choose_contents(packer *it, const char *game, dio_error *err)
{
    dio_watch seen = {0};
    bool chosen = (try_game(game, &seen, err) ||
                   (!dio_interrupted() &&
                    dio_fail(err, NULL, 0, "the game does not start, so it is not packed: %s",
                             err->message))) &&
                  dio_pack_choose(&it->job.game, &seen, &it->contents, err);
    dio_watch_clear(&seen);
    return chosen;
}

/* A game that never saves needs no id, so its folder is left alone. */
static bool choose_id(packer *it, dio_error *err)
{
    const pack_job *job = &it->job;
    dio_identity own;
    if (!dio_identity_of(&job->game, &own, err)) return false;
    return (!*own.id && !it->contents.saves) ||
           dio_release_id_choose(&job->game, job->name, job->earlier.pack ? &job->earlier : NULL,
                                 it->keep_id, &it->id, err);
}

static void keep_id(const packer *it)
{
    const dio_release_id *id = &it->id;
    dio_game_path settings = dio_settings_path(&it->job.game);
    dio_error err;
    if (*id->text && !dio_release_id_keep(&it->job.game, id->text, &err))
        fprintf(stderr,
                "Warning: %s\nSo that players keep their saves from a release made on another "
                "machine, put \"saveId\": \"%s\" in %s\n",
                err.message, id->text, settings.text);
    if (id->parted)
        printf("This began as a copy of %s and is another game now, so %s has a new saveId.\nIf it "
               "is the same game, put the old one back and pack with --keep-id.\n",
               id->original.text, settings.text);
    else if (*id->original.text && !it->keep_id)
        printf("This is a copy of %s, and shares players' saves with it.\nIf it is another game, "
               "give it its own \"title\" in %s.\n",
               id->original.text, settings.text);
}

static bool write_archive(packer *it, dio_error *err)
{
    pack_job *job = &it->job;
    dio_disk_path path = dio_path_join(job->out.path.text, DIO_PACK_FILE);
    job->id = *it->id.text ? it->id.text : NULL;
    job->paths = &it->contents.packed;
    dio_pack_desc desc = {job->name, job->id, job->paths};
    if (!dio_pack_write(&job->game, &desc, path.text, err)) return false;
    dio_system_share(path.text, false);
    return !it->contents.excludes || try_game(path.text, NULL, err) ||
           dio_fail(err, NULL, 0, "the game does not start without what %s excludes: %s",
                    dio_settings_path(&job->game).text, err->message);
}

static void print_paths(const char *heading, const dio_listing *paths, bool with_folders)
{
    if (paths->count) printf("%s:\n", heading);
    for (size_t i = 0; i < paths->count; i++)
        if (with_folders || !dio_ends_with(paths->names[i], "/")) printf("  %s\n", paths->names[i]);
}

static void report(const packer *it)
{
    const dio_listing *packed = &it->contents.packed;
    size_t files = 0;
    for (size_t i = 0; i < packed->count; i++) files += !dio_ends_with(packed->names[i], "/");
    print_paths("In the pack", packed, false);
    print_paths("Left out", &it->contents.left_out, true);
    if (strcmp(it->job.game.main.text, "main.js") != 0)
        puts("Left out:\n  everything else in the script's folder");
    printf("To change that, put \"pack\": {\"include\": [...], \"exclude\": [...]} in %s\n",
           dio_settings_path(&it->job.game).text);
    keep_id(it);
    printf("Packed %zu file%s.", files, files == 1 ? "" : "s");
    if (!it->only_zips)
        printf(" The %s is %s", it->target->program_ending ? "program" : "page",
               dio_path_join(it->job.out.target.text, it->job.start.text).text);
    if (it->zips) printf("%sThe archive is %s", it->only_zips ? " " : "\n", it->zip.text);
    puts("");
}

static bool pack(packer *it, const char *game, const char *out, dio_error *err)
{
    pack_job *job = &it->job;
    if (!dio_folder_open(&job->game, game, err)) return false;
    if (job->game.pack) return dio_fail(err, game, 0, "is packed already");
    const char *main = job->game.main.text;
    it->stem = dio_path_format("%.*s", (int)(dio_path_extension(main) - main), main);
    job->is_named = job->name;
    if (!job->name)
        job->name = strcmp(main, "main.js") ? it->stem.text : dio_path_name(job->game.root);
    if (!check_name(job, err) || !open_output(it, out, err) || !find_runtime(it, err) ||
        !choose_contents(it, game, err) || !choose_id(it, err))
        return false;
    bool packed = draft_open(&job->out, out, true, err) && write_archive(it, err) &&
                  copy_runtime(job, err) && it->target->finish(job, err) && publish(it, err);
    if (packed) report(it);
    draft_close(&job->out);
    return packed;
}

int pack_main(int argc, char **argv)
{
    packer it = {0};
    const char *out = NULL, *target = targets[0].name;
    const dio_flag flags[] = {
        {"--output", "-o", "OUT", "the folder to make; an earlier pack there is replaced",
         .text = &out},
        {"--name", .value = "NAME", .text = &it.job.name,
         .help = "of the program (default: that of DIR or of the script)"},
        {"--target", .value = "SYSTEM", .text = &target,
         .help = "linux, which is the default, windows or web"},
        {"--zip", .given = &it.zips,
         .help = "also write OUT.zip; or only OUT, if that ends in .zip"},
        {"--keep-id", .given = &it.keep_id,
         .help = "keep players' saves even if the game seems to be another than it was"},
    };
    const dio_command command = {
        .name = "diorama pack",
        .operands = "DIR|FILE.js -o OUT",
        .summary = "Makes a folder that plays the game where Diorama is not installed.",
        .min_operands = 1,
        .max_operands = 1,
        .flags = flags,
        .flag_count = DIO_COUNT(flags),
    };
    dio_options options;
    int status;
    if (!dio_options_parse(&command, argc, argv, &options, &status)) return status;
    if (!out) return dio_usage_error(&command, "expected -o OUT");
    for (size_t i = 0; i < DIO_COUNT(targets); i++)
        if (!dio_compare_folded(target, targets[i].name)) it.target = &targets[i];
    if (!it.target) return dio_usage_error(&command, "\"%s\" is not a target", target);

    dio_error err;
    if (!pack(&it, options.operands[0], out, &err)) status = dio_report_error(&command, &err);
    dio_listing_free(&(dio_listing){it.outdated.items, it.outdated.count});
    dio_pack_contents_free(&it.contents);
    dio_folder_close(&it.job.earlier);
    dio_folder_close(&it.job.game);
    return status;
}
