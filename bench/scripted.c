#include "scripted.h"

#include <diorama/file.h>
#include <diorama/system.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static dio_disk_path new_folder(void)
{
    return dio_path_format("%s/diorama-%" PRIx64, dio_temporary_folder().text, dio_unique_number());
}

const char *bench_save_folder(void)
{
    static dio_disk_path folder;
    if (!*folder.text) folder = new_folder();
    return folder.text;
}

static dio_script *start_in(dio_disk_path folder, dio_app *app, const bench_file *files,
                            size_t count, dio_error *err)
{
    bool written = dio_folder_make(folder.text, err) &&
                   dio_folder_make(dio_path_join(folder.text, "art").text, err);
    for (const bench_file *file = files; written && file < files + count; file++)
        written = dio_file_write(dio_path_join(folder.text, file->name).text, file->bytes,
                                 file->size, err);
    dio_script *script =
        written ? dio_script_create(
                      app, &(dio_script_desc){.path = folder.text, .save_dir = bench_save_folder()},
                      err)
                : NULL;
    bool started = script && dio_script_start(script, err);
    if (!started) dio_script_destroy(script);
    return started ? script : NULL;
}

dio_script *bench_start_script(dio_app *app, const bench_file *files, size_t count, dio_error *err)
{
    dio_disk_path folder = new_folder();
    dio_script *script = start_in(folder, app, files, count, err);
    dio_path_remove(folder.text, NULL);
    return script;
}

static bool tick(dio_app *app, const dio_input *input, void *user, dio_error *err)
{
    (void)app, (void)input;
    return dio_script_tick(((bench_loop *)user)->script, err);
}

static bool draw(dio_app *app, dio_gfx *gfx, void *user, dio_error *err)
{
    (void)app, (void)gfx;
    return dio_script_draw(((bench_loop *)user)->script, err);
}

bool bench_open_loop(bench_loop *loop, const bench_setup *setup, const bench_loop_desc *desc,
                     dio_error *err)
{
    dio_options options = {
        .headless = true, .backend = DIO_BACKEND_SOFT, .threads = 1, .simd = setup->gfx.simd};
    loop->app = dio_app_create(&(dio_app_desc){.width = setup->gfx.width,
                                               .height = setup->gfx.height,
                                               .options = options,
                                               .always_draw = setup->gfx.width > 1,
                                               .user = loop,
                                               .tick = tick,
                                               .draw = draw},
                               err);
    char main[128];
    int size = snprintf(main, sizeof main,
                        "import { loops } from './loops.js'; $.update(loops['%s'](%.0d));",
                        desc->name, desc->count);
    bench_file files[16] = {{"main.js", main, (size_t)size}};
    memcpy(files + 1, desc->files, desc->file_count * sizeof *files);
    loop->folder = new_folder();
    if (loop->app)
        loop->script = start_in(loop->folder, loop->app, files, desc->file_count + 1, err);
    return loop->script;
}

bool bench_step_loop(void *loop, int number, dio_error *err)
{
    (void)number;
    return dio_app_step(((bench_loop *)loop)->app, err);
}

void bench_close_loop(void *loop)
{
    const bench_loop *self = loop;
    dio_script_destroy(self->script);
    dio_app_destroy(self->app);
    dio_path_remove(self->folder.text, NULL);
    dio_path_remove(bench_save_folder(), NULL);
}
