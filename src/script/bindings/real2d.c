/* `$.real2d`: pictures of a character that are no node's, and what can be asked about them. */
#include "script/bindings/real2d.h"
#include "script/bindings/textures.h"

#include <stdlib.h>
#include <string.h>

typedef struct studio {
    dio_real2d_renderer *renderer; /* made at first use */
} studio;

extern const dio_module dio_real2d_module;

void dio_r2d_note(dio_call *call, r2d_asset *asset, dio_node node)
{
    dio_real2d_node shown = dio_node_real2d(call->world, node);
    r2d_shot *last = &asset->last;
    r2d_forget_answers(last);
    dio_real2d_copy_pose(asset->character, last->pose, &shown.pose);
    last->node = node, last->width = r2d_width_of(&shown);
}

/* The last picture. If it is a node's, that may have moved on by itself. */
static r2d_shot *last_shot(dio_call *call, r2d_asset *asset)
{
    r2d_shot *last = &asset->last;
    dio_real2d_node shown = dio_node_real2d(call->world, last->node);
    if (shown.character == asset->character &&
        dio_real2d_hash_pose(asset->character, &shown.pose, 0) !=
            dio_real2d_hash_pose(asset->character, last->pose, 0))
        dio_r2d_note(call, asset, last->node);
    return last;
}

static size_t area_of(const r2d_asset *asset, int width)
{
    return (size_t)width * (size_t)dio_real2d_height(asset->character, width);
}

static dio_real2d_renderer *renderer_of(dio_call *call, dio_error *err)
{
    studio *self = dio_script_state(call->script, &dio_real2d_module);
    if (!self->renderer)
        self->renderer =
            dio_real2d_renderer_create(&(dio_real2d_renderer_desc){.gfx = call->gfx}, err);
    return self->renderer;
}

static bool done_or_throw(dio_call *call, bool done, const dio_error *err)
{
    if (!done) dio_throw(call, DIO_ERROR, "%s", err->message);
    return done;
}

static bool find_pixels(dio_call *call, const r2d_asset *asset, r2d_shot *shot)
{
    if (shot->pixels) return true;
    dio_error err = {"out of memory"};
    dio_real2d_frame frame = {asset->character, *shot->pose, shot->width,
                              malloc(area_of(asset, shot->width) * sizeof(dio_color)),
                              .report = shot->reported ? NULL : &shot->report};
    dio_real2d_renderer *renderer = frame.pixels ? renderer_of(call, &err) : NULL;
    bool drawn = renderer && dio_real2d_render(renderer, &frame, 1, &err);
    if (drawn)
        shot->pixels = frame.pixels, shot->reported = true;
    else
        free(frame.pixels);
    return done_or_throw(call, drawn, &err);
}

static bool find_origins(dio_call *call, const r2d_asset *asset, r2d_shot *shot)
{
    if (shot->origins) return true;
    dio_error err = {"out of memory"};
    dio_real2d_frame frame = {asset->character, *shot->pose, .width = shot->width};
    dio_real2d_origin *origins = malloc(area_of(asset, shot->width) * sizeof *origins);
    dio_real2d_renderer *renderer = origins ? renderer_of(call, &err) : NULL;
    bool traced = renderer && dio_real2d_trace(renderer, &frame, origins, &shot->coverage, &err);
    if (traced)
        shot->origins = origins;
    else
        free(origins);
    return done_or_throw(call, traced, &err);
}

/* NULL on failure. */
static const dio_real2d_patch *patches_at(dio_call *call, const r2d_asset *asset, double yaw)
{
    dio_real2d_patch *patches =
        dio_scratch(call, (size_t)dio_real2d_get_info(asset->character).patches * sizeof *patches);
    if (patches)
        dio_real2d_get_patches(asset->character, &(dio_real2d_pose){.yaw = yaw}, patches, NULL);
    return patches;
}

static dio_value list_names(dio_call *call, const dio_real2d *character,
                            const char *(*name_of)(const dio_real2d *, int))
{
    dio_value list = dio_array(call, NULL, 0);
    for (int i = 0; name_of(character, i); i++)
        dio_set_item(call, list, (size_t)i, dio_string(call, name_of(character, i)));
    return list;
}

static dio_value describe_clips(dio_call *call, const dio_real2d *character)
{
    dio_value clips = dio_object(call, NULL, 0);
    for (int i = 0; dio_real2d_clip_name(character, i); i++) {
        const dio_real2d_clip *clip =
            dio_real2d_find_clip(character, dio_real2d_clip_name(character, i), NULL);
        dio_set(call, clips, clip->name,
                DIO_OBJECT(call, {"frames", dio_number(clip->frames)},
                           {"ms", dio_number(clip->starts[clip->frames] * 1000)},
                           {"loop", dio_bool(clip->loops)}));
    }
    return clips;
}

static void describe_patches(dio_call *call, const r2d_asset *asset, dio_value facts)
{
    const dio_real2d_patch *patches = patches_at(call, asset, 0);
    dio_value ids = dio_array(call, NULL, 0), rects = dio_object(call, NULL, 0);
    for (int i = 0, count = dio_real2d_get_info(asset->character).patches; patches && i < count;
         i++) {
        size_t mark = dio_mark(call);
        const int *rect = patches[i].rect;
        dio_value sides[] = {dio_number(rect[0]), dio_number(rect[1]), dio_number(rect[2]),
                             dio_number(rect[3])};
        dio_set_item(call, ids, (size_t)i, dio_string(call, patches[i].id));
        dio_set(call, rects, patches[i].id, dio_array(call, sides, 4));
        dio_release(call, mark);
    }
    dio_set(call, facts, "patch_ids", ids);
    dio_set(call, facts, "patch_rects", rects);
}

static dio_value describe_asset(dio_call *call, const r2d_asset *asset)
{
    const dio_real2d *character = asset->character;
    dio_real2d_info info = dio_real2d_get_info(character);
    dio_game_path clean = {""};
    dio_folder_resolve(&call->script->folder, NULL, asset->path, &clean, NULL);
    dio_value facts = DIO_OBJECT(
        call, {"stage", dio_string(call, info.version == 4 ? "A-head-only" : "baked")},
        {"version", dio_number(info.version)}, {"path", dio_string(call, clean.text)},
        {"warning", dio_string(call, info.warning)}, {"canvas_w", dio_number(info.width)},
        {"canvas_h", dio_number(info.height)}, {"max_pitch", dio_number(info.max_pitch)},
        {"atlas_w", dio_number(info.atlas_width)}, {"atlas_h", dio_number(info.atlas_height)},
        {"atlas_mutated", dio_bool(info.atlas_replaced)}, {"dim", dio_number(info.parameters)},
        {"rank", dio_number(info.rank)}, {"features", dio_number(info.features)},
        {"yaw_K", dio_number(info.yaw_order)}, {"patches", dio_number(info.patches)},
        {"rings", dio_number(info.rings)}, {"triangles", dio_number(info.triangles)},
        {"pixel_w", dio_number(info.pixel_width)},
        {"expressions", list_names(call, character, dio_real2d_expression_name)},
        {"joints", list_names(call, character, dio_real2d_joint_name)},
        {"parts", list_names(call, character, dio_real2d_part_name)},
        {"skins", list_names(call, character, dio_real2d_skin_name)},
        {"landmarks", list_names(call, character, dio_real2d_landmark_name)},
        {"clips", describe_clips(call, character)});
    describe_patches(call, asset, facts);
    return facts;
}

static void describe_shot(dio_call *call, const r2d_asset *asset, const r2d_shot *shot,
                          dio_texture sprite, dio_value facts)
{
    const dio_real2d_report *report = &shot->report;
    int width = shot->width ? shot->width : dio_real2d_get_info(asset->character).width;
    int coverage = asset->validates && shot->origins ? shot->coverage : 0;
    dio_error fault = {""};
    if (report->rejected)
        dio_fail(&fault, NULL, 0, "patch \"%s\" folds over, and is left out", report->rejected);
    else if (coverage > 1)
        dio_fail(&fault, NULL, 0, "a patch writes a pixel %d times", coverage);
    const dio_value none = dio_number(0); /* one pass does the work of these phases too */
    const dio_pair fields[] = {
        {"ok", dio_bool(!*fault.message)},
        {"last_error", dio_string(call, fault.message)},
        {"canvas", dio_number(width)},
        {"pixels", dio_number((double)area_of(asset, width))},
        {"sprite", dio_number(sprite.id)},
        {"yaw", dio_number(shot->pose->yaw)},
        {"patches_drawn", dio_number(report->patches_drawn)},
        {"triangles_drawn", dio_number(report->triangles_drawn)},
        {"fold_rejects", dio_number(report->fold_rejects)},
        {"pixels_tested", dio_number((double)report->pixels_tested)},
        {"pixels_written", dio_number((double)report->samples)},
        {"max_coverage", dio_number(coverage)},
        {"ms", DIO_OBJECT(call, {"clear", none}, {"evaluate", dio_number(report->evaluate_ms)},
                          {"raster", dio_number(report->raster_ms)}, {"composite", none},
                          {"encode", none}, {"upload", none})},
    };
    for (size_t i = 0; i < DIO_COUNT(fields); i++)
        dio_set(call, facts, fields[i].name, fields[i].value);
}

dio_value dio_r2d_info(dio_call *call, r2d_asset *asset, dio_node node)
{
    r2d_shot own = {0}, *shot = node.id ? &own : last_shot(call, asset);
    dio_real2d_node shown = dio_node_real2d(call->world, node.id ? node : shot->node);
    if (node.id) own = (r2d_shot){&shown.pose, r2d_width_of(&shown), .node = node};
    dio_texture sprite = shot->node.id ? (dio_texture){0} : asset->texture;
    dio_error err;
    if (shown.character == asset->character) {
        sprite = dio_node_real2d_texture(call->world, shot->node, call->gfx, &shot->report, &err);
        done_or_throw(call, sprite.id, &err);
    } else if (shot->width && !shot->reported) {
        find_pixels(call, asset, shot);
    }
    if (shot->width && asset->validates) find_origins(call, asset, shot);
    dio_value facts = describe_asset(call, asset);
    if (!dio_failed(call)) describe_shot(call, asset, shot, sprite, facts);
    r2d_forget_answers(&own);
    return facts;
}

/* It begins as r2d_changes does, but for the kind of its levels. */
DIO_OPTIONS(frame_options, R2D_POSE_FIELDS(finite), (finite, yaw), (finite, scale),
            (flag, provenance), (flag, validate));

static r2d_changes changes_in(const frame_options *options)
{
    _Static_assert(offsetof(r2d_changes, pixelArt) == offsetof(frame_options, pixelArt),
                   "they begin alike");
    r2d_changes changes = {0};
    memcpy(&changes, options, offsetof(r2d_changes, has));
    memcpy(&changes.has, &options->has, sizeof changes.has);
    return changes;
}

static bool draw_frame(dio_call *call, r2d_asset *asset, const dio_real2d_pose *pose, int width)
{
    dio_error err;
    dio_texture_desc desc = {width, dio_real2d_height(asset->character, width), NULL};
    dio_vec2 size = dio_texture_size(call->gfx, asset->texture);
    if (size.x != (float)desc.width || size.y != (float)desc.height) {
        dio_texture_destroy(call->gfx, asset->texture);
        asset->texture = dio_script_new_texture(call->script, &desc, &err);
    }
    r2d_shot *last = &asset->last;
    r2d_forget_answers(last);
    dio_real2d_copy_pose(asset->character, last->pose, pose);
    last->node = (dio_node){0}, last->width = width;
    dio_real2d_frame frame = {asset->character, *last->pose, width, .texture = asset->texture,
                              .report = &last->report};
    dio_real2d_renderer *renderer = asset->texture.id ? renderer_of(call, &err) : NULL;
    last->reported = renderer && dio_real2d_render(renderer, &frame, 1, &err);
    return done_or_throw(call, last->reported, &err);
}

DIO_BINDING(compute, R2D_ID, (frame_options, options))
{
    const frame_options *options = &a->options;
    r2d_changes changes = changes_in(options);
    dio_real2d_pose pose = {.yaw = options->yaw};
    r2d_lists lists;
    r2d_asset *asset =
        dio_r2d_read_lists(call, &changes, &lists) ? dio_r2d_loaded(call, a->id) : NULL;
    if (!asset || !dio_r2d_change_pose(call, asset->character, &changes, &lists, &pose))
        return DIO_UNDEFINED;
    dio_real2d_info info = dio_real2d_get_info(asset->character);
    double width = options->has.scale ? trunc(options->scale)
                   : pose.pixel_art   ? info.pixel_width
                                      : info.width;
    if (options->has.scale && (width < DIO_REAL2D_MIN_WIDTH || width > DIO_REAL2D_MAX_WIDTH))
        return dio_throw(call, DIO_RANGE_ERROR, "scale must be from %d to %d, not %g",
                         DIO_REAL2D_MIN_WIDTH, DIO_REAL2D_MAX_WIDTH, width);
    asset->traces |= options->provenance;
    asset->validates |= options->validate;
    return draw_frame(call, asset, &pose, (int)width) ? dio_number(asset->texture.id)
                                                      : DIO_UNDEFINED;
}

DIO_BINDING(get_pixels, R2D_ID)
{
    r2d_asset *asset = dio_r2d_loaded(call, a->id);
    if (!asset) return DIO_UNDEFINED;
    r2d_shot *shot = last_shot(call, asset);
    size_t size =
        area_of(asset, shot->width ? shot->width : dio_real2d_get_info(asset->character).width) *
        sizeof(dio_color);
    void *blank = shot->width ? NULL : dio_scratch(call, size);
    if (shot->width ? !find_pixels(call, asset, shot) : !blank) return DIO_UNDEFINED;
    return dio_typed_array(call, DIO_UINT8, blank ? memset(blank, 0, size) : shot->pixels, size);
}

DIO_BINDING(get_info, R2D_ID)
{
    r2d_asset *asset = dio_r2d_loaded(call, a->id);
    return asset ? dio_r2d_info(call, asset, (dio_node){0}) : DIO_UNDEFINED;
}

static r2d_asset *traced(dio_call *call, dio_value id)
{
    r2d_asset *asset = dio_r2d_loaded(call, id);
    if (!asset) return NULL;
    r2d_shot *shot = last_shot(call, asset);
    if (asset->traces && shot->width) return find_origins(call, asset, shot) ? asset : NULL;
    dio_throw(call, DIO_RANGE_ERROR, "no frame has been drawn with {provenance: true}");
    return NULL;
}

DIO_BINDING(provenance, R2D_ID, (any_number, x, DIO_OPTIONAL), (any_number, y, DIO_OPTIONAL))
{
    r2d_asset *asset = traced(call, a->id);
    if (!asset) return DIO_UNDEFINED;
    if (!a->has.x || !a->has.y) return dio_throw(call, DIO_TYPE_ERROR, "it needs an x and a y");
    r2d_shot *shot = &asset->last;
    double x = floor(a->x), y = floor(a->y);
    if (!(x >= 0 && x < shot->width && y >= 0 &&
          y < dio_real2d_height(asset->character, shot->width)))
        return DIO_NULL;
    size_t at = (size_t)y * (size_t)shot->width + (size_t)x;
    dio_real2d_origin origin = shot->origins[at];
    const dio_real2d_patch *patches = origin.patch ? patches_at(call, asset, 0) : NULL;
    if (!patches || !find_pixels(call, asset, shot)) return DIO_NULL;
    dio_value rgba[4];
    for (int i = 0; i < 4; i++) rgba[i] = dio_number(shot->pixels[at] >> 8 * i & 255);
    return DIO_OBJECT(call, {"patch", dio_string(call, patches[origin.patch - 1].id)},
                      {"triangle", dio_number(origin.triangle)}, {"u", dio_number(origin.u)},
                      {"v", dio_number(origin.v)}, {"x", dio_number(x)}, {"y", dio_number(y)},
                      {"rgba", dio_array(call, rgba, 4)});
}

DIO_BINDING(provenance_map, R2D_ID)
{
    const r2d_asset *asset = traced(call, a->id);
    size_t area = asset ? area_of(asset, asset->last.width) : 0;
    uint16_t *owners = asset ? dio_scratch(call, area * sizeof *owners) : NULL;
    if (!owners) return DIO_UNDEFINED;
    for (size_t i = 0; i < area; i++) owners[i] = asset->last.origins[i].patch;
    return dio_typed_array(call, DIO_UINT16, owners, area);
}

DIO_BINDING(patch_weights, R2D_ID, (finite, yaw, DIO_OPTIONAL))
{
    const r2d_asset *asset = dio_r2d_loaded(call, a->id);
    const dio_real2d_patch *it = asset ? patches_at(call, asset, a->yaw) : NULL;
    if (!it) return DIO_UNDEFINED;
    dio_value list = dio_array(call, NULL, 0);
    for (const dio_real2d_patch *end = it + dio_real2d_get_info(asset->character).patches; it < end;
         it++)
        if (it->gate > DIO_REAL2D_FAINT)
            dio_set_item(
                call, list, dio_length(call, list),
                DIO_OBJECT(call, {"id", dio_string(call, it->id)}, {"ring", dio_number(it->ring)},
                           {"gate", dio_number(it->gate)}, {"depth", dio_number(it->depth)},
                           {"dx", dio_number(it->shift.x)}, {"dy", dio_number(it->shift.y)},
                           {"sx", dio_number(it->scale.x)}, {"sy", dio_number(it->scale.y)}));
    return list;
}

static size_t atlas_bytes(const r2d_asset *asset)
{
    dio_real2d_info info = dio_real2d_get_info(asset->character);
    return sizeof(dio_color) * (size_t)info.atlas_width * (size_t)info.atlas_height;
}

DIO_BINDING(get_atlas, R2D_ID)
{
    const r2d_asset *asset = dio_r2d_loaded(call, a->id);
    dio_error err;
    if (!asset || !done_or_throw(call, dio_real2d_unpack(asset->character, 0, &err), &err))
        return DIO_UNDEFINED;
    return dio_typed_array(call, DIO_UINT8, dio_real2d_get_info(asset->character).atlas,
                           atlas_bytes(asset));
}

DIO_BINDING(set_atlas, R2D_ID, (value, pixels, DIO_OPTIONAL))
{
    r2d_asset *asset = dio_r2d_loaded(call, a->id);
    dio_bytes bytes = {0};
    bool given = dio_is_truthy(call, a->pixels);
    if (!asset || (given && !DIO_READ(call, a->pixels, &bytes, bytes, "the atlas")))
        return DIO_UNDEFINED;
    if (given && bytes.size < atlas_bytes(asset))
        return dio_throw(call, DIO_TYPE_ERROR, "the atlas must have %zu bytes, not %zu",
                         atlas_bytes(asset), bytes.size);
    /* The frame that was asked for before belongs to the old atlas. */
    r2d_shot *last = last_shot(call, asset);
    if (last->width) find_pixels(call, asset, last);
    if (last->width && (asset->traces || asset->validates)) find_origins(call, asset, last);
    dio_error err;
    if (!dio_failed(call) &&
        done_or_throw(call, dio_real2d_set_atlas(asset->character, given ? bytes.data : NULL, &err),
                      &err))
        dio_r2d_swap_nodes(call, asset, asset->character);
    return dio_bool(true);
}

static void close_studio(dio_call *call)
{
    const studio *self = call->state;
    dio_real2d_renderer_destroy(self->renderer);
}

static const dio_member members[] = {
    {"$.real2d.frame", .call = &compute},
    {"$.real2d.pixels", .call = &get_pixels},
    {"$.real2d.info", .call = &get_info},
    {"$.real2d.provenance", .call = &provenance},
    {"$.real2d.provenanceMap", .call = &provenance_map},
    {"$.real2d.patchWeights", .call = &patch_weights},
    {"$.real2d.atlasPixels", .call = &get_atlas},
    {"$.real2d.debugSetAtlas", .call = &set_atlas},
    {0},
};

const dio_module dio_real2d_module = {members, .state_size = sizeof(studio), .close = close_studio};
