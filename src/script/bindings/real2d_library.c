/* The Real2D characters that a game has loaded: who uses each, and when it is freed. */
#include "script/bindings/real2d.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_FILE_BYTES = 64,
    MOST_RETIRED = 8,
    RETIRED_SECONDS = 10,
};

/* A character whose last node has gone is kept for a while, since a scene may be starting again. */
typedef struct retired {
    char *path;
    dio_real2d *character;
    double until;
} retired;

typedef struct library {
    DIO_ARRAY(r2d_asset *) assets; /* by id; NULL where one is free */
    retired retired[MOST_RETIRED];
} library;

extern const dio_module dio_real2d_library_module;

static library *library_of(const dio_script *script)
{
    return dio_script_state(script, &dio_real2d_library_module);
}

static void forget_retired(retired *old)
{
    free(old->path);
    dio_real2d_destroy(old->character);
    *old = (retired){0};
}

static dio_real2d *read_character(dio_call *call, const char *path)
{
    size_t size = 0;
    dio_error err;
    void *bytes = dio_folder_read(&call->script->folder, path, &size, &err);
    dio_real2d *character = bytes ? dio_real2d_decode(bytes, size, path, &err) : NULL;
    free(bytes);
    if (!character)
        dio_throw(call, size < LEAST_FILE_BYTES ? DIO_TYPE_ERROR : DIO_RANGE_ERROR, "%s",
                  err.message);
    else if (*dio_real2d_get_info(character).warning)
        dio_warn(call, "%s: %s", path, dio_real2d_get_info(character).warning);
    return character;
}

static dio_real2d *recall(library *self, const char *path)
{
    for (retired *old = self->retired; old < self->retired + MOST_RETIRED; old++) {
        if (!old->path || strcmp(old->path, path) != 0) continue;
        dio_real2d *character = old->character;
        old->character = NULL;
        forget_retired(old);
        return character;
    }
    return NULL;
}

static void destroy_asset(dio_script *script, r2d_asset *asset)
{
    if (!asset) return;
    dio_texture_destroy(script->gfx, asset->texture);
    r2d_forget_answers(&asset->last);
    free(asset->last.pose), free(asset->path);
    dio_real2d_destroy(asset->character);
    free(asset);
}

r2d_asset *dio_r2d_acquire(dio_call *call, const char *path)
{
    library *self = library_of(call->script);
    size_t id = self->assets.count;
    for (size_t i = id; i-- > 0;) {
        r2d_asset *asset = self->assets.items[i];
        if (!asset) id = i;
        if (!asset || strcmp(asset->path, path) != 0) continue;
        asset->users++;
        return asset;
    }
    if (!*path) dio_throw(call, DIO_TYPE_ERROR, "the path is empty");
    dio_real2d *character = recall(self, path);
    if (*path && !character) character = read_character(call, path);
    if (!character) return NULL;
    r2d_asset *asset = calloc(1, sizeof *asset);
    if (asset)
        *asset = (r2d_asset){(int)id, 1, strdup(path), character,
                             .last.pose = dio_real2d_new_pose(character)};
    if (asset && asset->path && asset->last.pose &&
        (id < self->assets.count || DIO_PUSH(self->assets, NULL)))
        return self->assets.items[id] = asset;
    if (!asset) dio_real2d_destroy(character);
    destroy_asset(call->script, asset);
    dio_throw_no_memory(call);
    return NULL;
}

void dio_r2d_release(dio_script *script, r2d_asset *asset)
{
    if (--asset->users) return;
    library *self = library_of(script);
    self->assets.items[asset->id] = NULL;
    if (!dio_real2d_get_info(asset->character).atlas_replaced) {
        retired *oldest = self->retired;
        for (retired *old = oldest; old < self->retired + MOST_RETIRED; old++)
            if (old->until < oldest->until) oldest = old;
        forget_retired(oldest);
        *oldest = (retired){asset->path, asset->character, script->clock.ticked + RETIRED_SECONDS};
        asset->path = NULL, asset->character = NULL;
    }
    destroy_asset(script, asset);
}

bool dio_r2d_reload(dio_call *call, r2d_asset *asset)
{
    dio_real2d *fresh = read_character(call, asset->path), *old = asset->character;
    dio_real2d_pose *pose = fresh ? dio_real2d_new_pose(fresh) : NULL;
    if (!pose) {
        if (fresh) dio_throw_no_memory(call);
        dio_real2d_destroy(fresh);
        return false;
    }
    asset->last.pose->springs = NULL;
    dio_real2d_copy_pose(fresh, pose, asset->last.pose);
    free(asset->last.pose);
    r2d_forget_answers(&asset->last);
    asset->last.pose = pose;
    asset->character = fresh;
    asset->users++; /* a node that cannot change lets go of it */
    bool swapped = dio_r2d_swap_nodes(call, asset, fresh);
    dio_real2d_destroy(old);
    dio_r2d_release(call->script, asset);
    return swapped;
}

static r2d_asset *find_asset(const dio_script *script, dio_value id)
{
    const library *self = library_of(script);
    bool valid = id.type == DIO_TYPE_NUMBER && id.number >= 0 &&
                 id.number < (double)self->assets.count && id.number == floor(id.number);
    return valid ? self->assets.items[(size_t)id.number] : NULL;
}

r2d_asset *dio_r2d_loaded(dio_call *call, dio_value id)
{
    r2d_asset *asset = find_asset(call->script, id);
    if (!asset)
        dio_refuse(call, DIO_RANGE_ERROR, &(dio_param){.name = "the id"},
                   "that of a loaded character", id);
    return asset;
}

DIO_OPTIONS(load_options, (number, width, DIO_RANGE(1, 1e6)));

DIO_BINDING(load, (text, path), (load_options, options))
{
    r2d_asset *asset = dio_r2d_acquire(call, a->path);
    if (!asset) return DIO_UNDEFINED;
    dio_error err;
    double pixels = ceil(a->options.width * fmax(dio_gfx_get_info(call->gfx).scale, 1));
    if (!a->options.has.width || dio_real2d_prepare(asset->character, (int)pixels, &err))
        return dio_number(asset->id);
    dio_r2d_release(call->script, asset);
    return dio_throw(call, DIO_ERROR, "%s", err.message);
}

DIO_BINDING(dispose, R2D_ID)
{
    r2d_asset *asset = find_asset(call->script, a->id);
    if (!asset) return dio_bool(false);
    asset->users++; /* so that the nodes do not free it */
    dio_r2d_swap_nodes(call, asset, NULL);
    library_of(call->script)->assets.items[asset->id] = NULL;
    destroy_asset(call->script, asset);
    return dio_bool(true);
}

DIO_BINDING(handles)
{
    const library *self = call->state;
    dio_value entries = dio_array(call, NULL, 0);
    for (size_t i = 0; i < self->assets.count; i++) {
        const r2d_asset *asset = self->assets.items[i];
        if (!asset) continue;
        dio_value entry[] = {
            dio_string(call, asset->path),
            DIO_OBJECT(call, {"id", dio_number(asset->id)}, {"users", dio_number(asset->users)})};
        dio_set_item(call, entries, dio_length(call, entries), dio_array(call, entry, 2));
    }
    return dio_call_script(call, "toMap", &entries, 1);
}

static void free_retired(dio_call *call)
{
    library *self = call->state;
    for (retired *old = self->retired; old < self->retired + MOST_RETIRED; old++)
        if (old->path && old->until < call->script->clock.ticked) forget_retired(old);
}

static void close_library(dio_call *call)
{
    library *self = call->state;
    for (size_t i = 0; i < self->assets.count; i++)
        destroy_asset(call->script, self->assets.items[i]);
    for (int i = 0; i < MOST_RETIRED; i++) forget_retired(&self->retired[i]);
    free((void *)self->assets.items);
}

static const dio_member members[] = {
    {"$.real2d.load", .call = &load},
    {"$.real2d.dispose", .call = &dispose},
    {"$.real2d.handles", .call = &handles},
    {0},
};

const dio_module dio_real2d_library_module = {members, .state_size = sizeof(library),
                                              .tick = free_retired, .close = close_library};
