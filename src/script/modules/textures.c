/* The textures that a script owns: pictures from its files, and those it makes. */
#include "script/module.h"

#include <diorama/image.h>

#include <stdlib.h>

typedef struct owned_texture {
    dio_texture texture;
    uint64_t path_hash; /* 0 if it is not from a file */
} owned_texture;

typedef struct texture_list {
    owned_texture *items;
    size_t count, capacity;
    size_t bytes; /* of the items, some of which may have been destroyed */
} texture_list;

extern const dio_module dio_textures_module;

static bool is_live(const dio_gfx *gfx, dio_texture texture)
{
    return texture.id && dio_texture_size(gfx, texture).x > 0;
}

static size_t bytes_of(dio_vec2 size)
{
    return (size_t)size.x * (size_t)size.y * sizeof(dio_color);
}

/* Other modules destroy textures without telling this one. */
static void forget_destroyed(const dio_gfx *gfx, texture_list *owned)
{
    size_t kept = 0;
    owned->bytes = 0;
    for (size_t i = 0; i < owned->count; i++) {
        if (!is_live(gfx, owned->items[i].texture)) continue;
        owned->bytes += bytes_of(dio_texture_size(gfx, owned->items[i].texture));
        owned->items[kept++] = owned->items[i];
    }
    owned->count = kept;
}

dio_texture dio_script_new_texture(dio_script *script, const dio_texture_desc *desc, dio_error *err)
{
    texture_list *owned = dio_script_state(script, &dio_textures_module);
    size_t bytes = bytes_of((dio_vec2){DIO_MAX(desc->width, 0), DIO_MAX(desc->height, 0)});
    if (owned->count == owned->capacity || owned->bytes + bytes > script->heap_limit)
        forget_destroyed(script->gfx, owned);
    if (owned->bytes + bytes > script->heap_limit || !DIO_RESERVE(*owned, 1)) {
        dio_fail(err, NULL, 0, "out of memory: a script's textures may take %zu MB",
                 script->heap_limit >> 20);
        return (dio_texture){0};
    }
    dio_texture texture = dio_texture_create(script->gfx, desc, err);
    if (texture.id) owned->items[owned->count++] = (owned_texture){.texture = texture};
    owned->bytes += bytes;
    return texture;
}

dio_texture dio_script_texture(dio_script *script, const char *path, dio_error *err)
{
    texture_list *owned = dio_script_state(script, &dio_textures_module);
    dio_game_path clean;
    if (!dio_folder_resolve(&script->folder, NULL, path, &clean, err)) return (dio_texture){0};
    uint64_t hash = dio_hash(DIO_HASH_START, clean.text, strlen(clean.text));
    for (size_t i = 0; i < owned->count; i++)
        if (owned->items[i].path_hash == hash && is_live(script->gfx, owned->items[i].texture))
            return owned->items[i].texture;

    size_t size;
    dio_image image;
    void *bytes = dio_folder_read(&script->folder, clean.text, &size, err);
    bool decoded = bytes && dio_image_decode(bytes, size, clean.text, &image, err);
    free(bytes);
    if (!decoded) return (dio_texture){0};
    dio_texture_desc desc = {image.width, image.height, image.pixels};
    dio_texture texture = dio_script_new_texture(script, &desc, err);
    dio_image_free(&image);
    if (texture.id) owned->items[owned->count - 1].path_hash = hash;
    return texture;
}

static JSValue id_or_error(const dio_call *call, dio_texture texture, const dio_error *err)
{
    if (!texture.id) return dio_throw(call->js, "Error", "%s", err->message);
    return JS_NewUint32(call->js, texture.id);
}

static JSValue load(const dio_call *call)
{
    dio_error err;
    return id_or_error(call, dio_script_texture(call->script, call->args[0].text, &err), &err);
}

/* width, height, pixels: none, or all of them */
static JSValue create(const dio_call *call)
{
    dio_error err;
    dio_texture_desc desc = {.width = call->args[0].integer, .height = call->args[1].integer};
    if (call->args[2].size == (size_t)desc.width * desc.height * sizeof(dio_color))
        desc.pixels = call->args[2].bytes;
    return id_or_error(call, dio_script_new_texture(call->script, &desc, &err), &err);
}

/* The font's textures, for one, are not the script's to destroy. */
static JSValue destroy(const dio_call *call)
{
    const texture_list *owned = call->state;
    for (size_t i = 0; i < owned->count; i++)
        if (owned->items[i].texture.id == call->args[0].bits)
            return JS_NewBool(call->js, dio_texture_destroy(call->gfx, owned->items[i].texture));
    return JS_FALSE;
}

static JSValue size_of(const dio_call *call)
{
    dio_texture texture = {call->args[0].bits};
    if (!is_live(call->gfx, texture)) return JS_NULL;
    dio_vec2 size = dio_texture_size(call->gfx, texture);
    return dio_js_numbers(call->js, "w h", (double[]){size.x, size.y});
}

/* Of a texture, or of the last frame for 0. */
static JSValue read_pixels(const dio_call *call)
{
    dio_texture texture = {call->args[0].bits};
    dio_gfx_info info = dio_gfx_get_info(call->gfx);
    if (!texture.id && !info.frames) return JS_NULL;
    dio_vec2 size =
        texture.id ? dio_texture_size(call->gfx, texture) : (dio_vec2){info.width, info.height};
    size_t bytes = bytes_of(size);
    dio_color *pixels = malloc(DIO_MAX(bytes, 1));
    dio_error err = {"out of memory"};
    bool read = pixels && (texture.id ? dio_texture_read(call->gfx, texture, pixels, &err)
                                      : dio_gfx_read(call->gfx, pixels, &err));
    JSValue array = read ? dio_js_array(call->js, JS_TYPED_ARRAY_UINT8, pixels, bytes)
                         : dio_throw(call->js, "Error", "%s", err.message);
    free(pixels);
    return array;
}

static void close_textures(dio_script *script, void *state)
{
    texture_list *owned = state;
    for (size_t i = 0; i < owned->count; i++)
        dio_texture_destroy(script->gfx, owned->items[i].texture);
    free(owned->items);
}

static const dio_native natives[] = {
    {"load", "s", load},    {"create", "iiB", create},    {"destroy", "u", destroy},
    {"size", "u", size_of}, {"pixels", "u", read_pixels}, {0},
};

const dio_module dio_textures_module = {natives, sizeof(texture_list), .close = close_textures};
