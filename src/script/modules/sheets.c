/* Sprite sheets: loaded once each, and kept until the script ends. */
#include "script/module.h"

#include <diorama/atlas.h>

#include <stdlib.h>

typedef struct loaded_sheet {
    dio_atlas *atlas;
    uint64_t path_hash;
} loaded_sheet;

typedef DIO_ARRAY(loaded_sheet) sheet_list;

/* Throws and returns NULL on failure. */
static const dio_atlas *atlas_at(const dio_call *call, const char *path)
{
    sheet_list *loaded = call->state;
    dio_folder *folder = &call->script->folder;
    dio_error err = {"out of memory for a sheet"};
    dio_game_path clean;
    if (dio_folder_resolve(folder, NULL, path, &clean, &err) && DIO_RESERVE(*loaded, 1)) {
        uint64_t hash = dio_hash(DIO_HASH_START, clean.text, strlen(clean.text));
        for (size_t i = 0; i < loaded->count; i++)
            if (loaded->items[i].path_hash == hash) return loaded->items[i].atlas;
        dio_source source = dio_folder_source(folder);
        dio_sheet *sheet = dio_sheet_load(clean.text, &source, &err);
        dio_atlas *atlas = sheet ? dio_atlas_create(call->gfx, sheet, &err) : NULL;
        if (atlas) loaded->items[loaded->count++] = (loaded_sheet){atlas, hash};
        if (atlas) return atlas;
    }
    dio_throw(call->js, "Error", "%s", err.message);
    return NULL;
}

/* nodes, path */
static JSValue show(const dio_call *call)
{
    const dio_atlas *atlas = atlas_at(call, call->args[1].text);
    if (!atlas) return JS_EXCEPTION;
    dio_nodes nodes = call->args[0].nodes;
    for (size_t i = 0; i < nodes.count; i++) dio_node_set_atlas(call->world, nodes.items[i], atlas);
    return JS_UNDEFINED;
}

static const dio_sheet *sheet_on(const dio_call *call, dio_node node)
{
    const dio_atlas *atlas = dio_node_picture(call->world, node).atlas;
    return atlas ? dio_atlas_sheet(atlas) : NULL;
}

static JSValue lacks(const dio_call *call, const char *method, const dio_sheet *sheet, bool tag)
{
    const char *name = call->args[1].text;
    if (!sheet)
        return dio_throw(call->js, "TypeError",
                         "%s: \"%s\" needs a sheet; give the node one with .sprite('NAME.json')",
                         method, name);
    size_t count = tag ? sheet->tag_count : sheet->frame_count;
    dio_error names = {""};
    for (size_t i = 0; i < DIO_MIN(count, 12); i++)
        dio_fail(&names, NULL, 0, "%s%s\"%.40s\"", names.message, i ? ", " : "",
                 tag ? sheet->tags[i].name : sheet->frames[i].name);
    return dio_throw(call->js, "RangeError", "%s: the sheet has no %s \"%s\"; it has %s%s", method,
                     tag ? "tag" : "frame", name, count ? names.message : "none",
                     count > 12 ? " and more" : "");
}

/* nodes, name */
static JSValue show_frame(const dio_call *call)
{
    dio_nodes nodes = call->args[0].nodes;
    for (size_t i = 0; i < nodes.count; i++) {
        if (!dio_node_exists(call->world, nodes.items[i])) continue;
        const dio_sheet *sheet = sheet_on(call, nodes.items[i]);
        int frame = sheet ? dio_sheet_find_frame(sheet, call->args[1].text) : -1;
        if (frame < 0) return lacks(call, ".frame", sheet, false);
        dio_node_set(call->world, nodes.items[i], DIO_NODE_FRAME, frame);
    }
    return JS_UNDEFINED;
}

/* nodes, tag, speed, whether loop was given, loop */
static JSValue play(const dio_call *call)
{
    const dio_argument *args = call->args;
    for (size_t i = 0; i < args[0].nodes.count; i++) {
        dio_node node = args[0].nodes.items[i];
        if (!dio_node_exists(call->world, node)) continue;
        const dio_sheet *sheet = sheet_on(call, node);
        const dio_sheet_tag *tag = sheet ? dio_sheet_find_tag(sheet, args[1].text) : NULL;
        if (!tag) return lacks(call, ".play", sheet, true);
        int passes = tag->passes;
        if (args[3].flag && args[4].flag) passes = 0;
        if (args[3].flag && !args[4].flag && !passes) passes = tag->ping_pong ? 2 : 1;
        dio_node_play(call->world, node, &(dio_playback){tag, args[2].number, passes});
    }
    return JS_UNDEFINED;
}

/* path, frame's name. Its index, or -1. */
static JSValue find_frame(const dio_call *call)
{
    const dio_atlas *atlas = atlas_at(call, call->args[0].text);
    if (!atlas) return JS_EXCEPTION;
    return JS_NewInt32(call->js, dio_sheet_find_frame(dio_atlas_sheet(atlas), call->args[1].text));
}

/* path, slice's name, frame. The part of the slice that trimming kept, from its pivot, and the
 * texture coordinates of its top-left, top-right and bottom-left corners; or null. */
static JSValue slice(const dio_call *call)
{
    const dio_atlas *atlas = atlas_at(call, call->args[0].text);
    if (!atlas) return JS_EXCEPTION;
    const dio_sheet *sheet = dio_atlas_sheet(atlas);
    int index = call->args[2].integer;
    dio_texture texture = dio_atlas_texture(atlas, index);
    const dio_slice_key *key = dio_sheet_find_slice(sheet, call->args[1].text, index);
    if (!texture.id || !key) return JS_NULL;

    const dio_sheet_frame *frame = &sheet->frames[index];
    dio_rect kept = frame->kept, bounds = key->bounds, source = frame->source;
    const float xs[] = {dio_clamp(bounds.x - kept.x, 0, kept.w),
                        dio_clamp(bounds.x + bounds.w - kept.x, 0, kept.w)};
    const float ys[] = {dio_clamp(bounds.y - kept.y, 0, kept.h),
                        dio_clamp(bounds.y + bounds.h - kept.y, 0, kept.h)};
    double x = kept.x - bounds.x - key->pivot.x, y = kept.y - bounds.y - key->pivot.y;
    double values[] = {texture.id,
                       key->pivot.x,
                       key->pivot.y,
                       x + xs[0],
                       y + ys[0],
                       x + xs[1],
                       y + ys[1],
                       0,
                       0,
                       0,
                       0,
                       0,
                       0};
    dio_vec2 size = dio_texture_size(call->gfx, texture);
    for (int corner = 0; corner < 3; corner++) {
        double across = xs[corner == 1], down = ys[corner == 2];
        values[7 + corner * 2] = (source.x + (frame->rotated ? kept.h - down : across)) / size.x;
        values[8 + corner * 2] = (source.y + (frame->rotated ? across : down)) / size.y;
    }
    return dio_js_numbers(call->js, "texture x y left top right bottom u0 v0 u1 v1 u2 v2", values);
}

static void close_sheets(dio_script *script, void *state)
{
    (void)script;
    sheet_list *loaded = state;
    for (size_t i = 0; i < loaded->count; i++) dio_atlas_destroy(loaded->items[i].atlas);
    free(loaded->items);
}

static const dio_native natives[] = {
    {"show", "Ns", show},    {"showFrame", "Ns", show_frame},
    {"play", "Nsnbb", play}, {"findFrame", "ss", find_frame},
    {"slice", "ssi", slice}, {0},
};

const dio_module dio_sheets_module = {natives, sizeof(sheet_list), .close = close_sheets};
