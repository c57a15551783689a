/* Real2D characters, and pictures of them. The JavaScript half numbers both and checks the poses.
 *
 * A picture is computed only when it is needed: those that were in view in the last frame all
 * together before the next, and any other when it comes into view or is read. */
#include "real2d/model.h"
#include "script/module.h"

#include <stdlib.h>

/* A pose arrives as doubles in this order, followed by an angle for each joint. */
enum { YAW, PITCH, BLINK, MOUTH, LEFT, RIGHT, GAZE_X, GAZE_Y, EXPRESSION, AMOUNT, JOINTS };

enum { LEAST_FILE_BYTES = 64 };

typedef DIO_ARRAY(dio_real2d_swing) swing_list;

typedef struct picture {
    struct cast *cast;
    dio_real2d_frame frame; /* with no character, the picture is unused */
    dio_real2d_report report;
    swing_list swings;
    bool stale, in_view;
} picture;

typedef struct cast {
    dio_real2d_renderer *renderer;
    DIO_ARRAY(dio_real2d *) characters;
    DIO_ARRAY(picture *) pictures; /* painters point at them, so they stay until the end */
    DIO_ARRAY(dio_real2d_frame) batch;
    swing_list swings; /* of a pose that is being inspected */
    bool paint_failed;
    dio_error paint_error;
} cast;

static JSValue throw_error(const dio_call *call, const char *kind, const dio_error *err)
{
    return dio_throw(call->js, kind, "%s", err->message);
}

static JSValue out_of_memory(const dio_call *call)
{
    return dio_throw(call->js, "Error", "out of memory for a character");
}

static dio_real2d *character_at(const dio_call *call, int argument)
{
    return ((cast *)call->state)->characters.items[call->args[argument].integer];
}

static picture *picture_of(const dio_call *call)
{
    return ((cast *)call->state)->pictures.items[call->args[0].integer];
}

/* From three arguments: the character, the width and the pose. False if memory ran out. */
static bool read_frame(const dio_call *call, int first, swing_list *swings, dio_real2d_frame *frame)
{
    const dio_real2d *character = character_at(call, first);
    const double *values = call->args[first + 2].bytes;
    int joints = (int)(call->args[first + 2].size / sizeof *values) - JOINTS;
    swings->count = 0;
    if (!DIO_RESERVE(*swings, (size_t)joints)) return false;
    for (int i = 0; i < joints; i++)
        if (values[JOINTS + i] != 0)
            swings->items[swings->count++] =
                (dio_real2d_swing){dio_real2d_joint_name(character, i), (float)values[JOINTS + i]};
    frame->character = character;
    frame->width = call->args[first + 1].integer;
    frame->pose = (dio_real2d_pose){
        .yaw = values[YAW],
        .pitch = (float)values[PITCH],
        .clamp_pitch = true,
        .blink = (float)values[BLINK],
        .mouth = (float)values[MOUTH],
        .blink_left = (float)values[LEFT],
        .blink_right = (float)values[RIGHT],
        .gaze = {(float)values[GAZE_X], (float)values[GAZE_Y]},
        .expression = dio_real2d_expression_name(character, (int)values[EXPRESSION]),
        .expression_fade = (float)(1 - values[AMOUNT]),
        .swings = swings->items,
        .swing_count = (int)swings->count,
    };
    return true;
}

/* Characters. */

/* path. Returns its number. */
static JSValue load(const dio_call *call)
{
    cast *self = call->state;
    dio_error err;
    if (!self->renderer)
        self->renderer =
            dio_real2d_renderer_create(&(dio_real2d_renderer_desc){.gfx = call->gfx}, &err);
    if (!self->renderer) return throw_error(call, "Error", &err);
    size_t slot = 0, size;
    while (slot < self->characters.count && self->characters.items[slot]) slot++;
    if (slot == self->characters.count && !DIO_PUSH(self->characters, NULL))
        return out_of_memory(call);

    const char *path = call->args[0].text;
    void *bytes = dio_folder_read(&call->script->folder, path, &size, &err);
    if (!bytes) return throw_error(call, "TypeError", &err);
    self->characters.items[slot] = dio_real2d_decode(bytes, size, path, &err);
    free(bytes);
    if (self->characters.items[slot]) return JS_NewInt32(call->js, (int)slot);
    return throw_error(call, size < LEAST_FILE_BYTES ? "TypeError" : "RangeError", &err);
}

/* No picture may be using it. */
static JSValue unload(const dio_call *call)
{
    dio_real2d_destroy(character_at(call, 0));
    ((cast *)call->state)->characters.items[call->args[0].integer] = NULL;
    return JS_UNDEFINED;
}

static JSValue list_names(JSContext *js, const dio_real2d *character,
                          const char *(*name_of)(const dio_real2d *, int))
{
    JSValue names = JS_NewArray(js);
    for (int i = 0; name_of(character, i); i++)
        JS_SetPropertyUint32(js, names, (uint32_t)i, JS_NewString(js, name_of(character, i)));
    return names;
}

/* character, path */
static JSValue describe(const dio_call *call)
{
    JSContext *js = call->js;
    const dio_real2d *character = character_at(call, 0);
    dio_real2d_info info = dio_real2d_get_info(character);
    dio_game_path clean;
    dio_error err;
    if (!dio_folder_resolve(&call->script->folder, NULL, call->args[1].text, &clean, &err))
        return throw_error(call, "TypeError", &err);
    JSValue facts = dio_js_numbers(
        js,
        "version canvas_w canvas_h max_pitch atlas_w atlas_h dim rank features yaw_K patches rings "
        "triangles",
        (double[]){info.version, info.width, info.height,
                   character->max_pitch_degrees * DIO_PI / 180, info.atlas_width, info.atlas_height,
                   info.parameters, info.rank, info.features, info.yaw_order, info.patches,
                   info.rings, info.triangles});
    JS_SetPropertyStr(js, facts, "path", JS_NewString(js, clean.text));
    JS_SetPropertyStr(js, facts, "warning", JS_NewString(js, info.warning));
    JS_SetPropertyStr(js, facts, "expressions",
                      list_names(js, character, dio_real2d_expression_name));
    JS_SetPropertyStr(js, facts, "joints", list_names(js, character, dio_real2d_joint_name));
    return facts;
}

static JSValue atlas(const dio_call *call)
{
    dio_real2d_info info = dio_real2d_get_info(character_at(call, 0));
    return dio_js_array(call->js, JS_TYPED_ARRAY_UINT8, info.atlas,
                        sizeof *info.atlas * info.atlas_width * info.atlas_height);
}

/* character, pixels: none, or enough */
static JSValue set_atlas(const dio_call *call)
{
    const dio_color *pixels = call->args[1].size ? call->args[1].bytes : NULL;
    return dio_real2d_set_atlas(character_at(call, 0), pixels, NULL) ? JS_TRUE
                                                                     : out_of_memory(call);
}

/* Inspection. Each takes a character, a width and a pose. */

static JSValue list_patches(const dio_call *call)
{
    JSContext *js = call->js;
    int count = dio_real2d_get_info(character_at(call, 0)).patches;
    dio_real2d_patch *patches = malloc((size_t)count * sizeof *patches);
    dio_real2d_frame frame;
    dio_error err = {"out of memory"};
    bool got = patches && read_frame(call, 0, &((cast *)call->state)->swings, &frame) &&
               dio_real2d_get_patches(frame.character, &frame.pose, patches, &err);
    JSValue list = got ? JS_NewArray(js) : throw_error(call, "Error", &err);
    for (int i = 0; got && i < count; i++) {
        const dio_real2d_patch *p = &patches[i];
        JSValue item = dio_js_numbers(js, "ring gate depth dx dy sx sy left top right bottom",
                                      (double[]){p->ring, p->gate, p->depth, p->shift.x, p->shift.y,
                                                 p->scale.x, p->scale.y, p->rect[0], p->rect[1],
                                                 p->rect[2], p->rect[3]});
        JS_SetPropertyStr(js, item, "id", JS_NewString(js, p->id));
        JS_SetPropertyUint32(js, list, (uint32_t)i, item);
    }
    free(patches);
    return list;
}

static JSValue describe_report(const dio_call *call, const dio_real2d_report *report)
{
    JSValue object = dio_js_numbers(
        call->js,
        "patches_drawn triangles_drawn fold_rejects pixels_tested pixels_written evaluate raster",
        (double[]){report->patches_drawn, report->triangles_drawn, report->fold_rejects,
                   (double)report->pixels_tested, (double)report->samples, report->evaluate_ms,
                   report->raster_ms});
    if (report->rejected)
        JS_SetPropertyStr(call->js, object, "rejected", JS_NewString(call->js, report->rejected));
    return object;
}

/* A fourth argument is room for the pixels. Returns the report. */
static JSValue fill_pixels(const dio_call *call)
{
    cast *self = call->state;
    dio_real2d_report report;
    dio_real2d_frame frame = {.pixels = call->args[3].bytes, .report = &report};
    dio_error err = {"out of memory"};
    bool drawn = read_frame(call, 0, &self->swings, &frame) &&
                 dio_real2d_render(self->renderer, &frame, 1, &err);
    return drawn ? describe_report(call, &report) : throw_error(call, "Error", &err);
}

/* Two more are room for the origins, and for their patches alone. Returns the greatest coverage. */
static JSValue fill_origins(const dio_call *call)
{
    _Static_assert(sizeof(dio_real2d_origin) == 12, "real2d.js reads this layout");
    cast *self = call->state;
    dio_real2d_origin *origins = call->args[3].bytes;
    uint16_t *patches = call->args[4].bytes;
    dio_real2d_frame frame = {0};
    dio_error err = {"out of memory"};
    int coverage;
    if (!read_frame(call, 0, &self->swings, &frame) ||
        !dio_real2d_trace(self->renderer, &frame, origins, &coverage, &err))
        return throw_error(call, "Error", &err);
    for (size_t i = 0; i < call->args[4].size / sizeof *patches; i++) patches[i] = origins[i].patch;
    return JS_NewInt32(call->js, coverage);
}

/* Pictures. */

static JSValue add_picture(const dio_call *call)
{
    cast *self = call->state;
    picture *fresh = DIO_RESERVE(self->pictures, 1) ? calloc(1, sizeof *fresh) : NULL;
    if (!fresh) return out_of_memory(call);
    fresh->cast = self;
    self->pictures.items[self->pictures.count] = fresh;
    return JS_NewInt32(call->js, (int)self->pictures.count++);
}

static JSValue clear_picture(const dio_call *call)
{
    picture *self = picture_of(call);
    dio_texture_destroy(call->gfx, self->frame.texture);
    *self = (picture){self->cast, .swings = self->swings};
    return JS_UNDEFINED;
}

/* picture, character, width, pose. Returns its texture. */
static JSValue pose_picture(const dio_call *call)
{
    picture *self = picture_of(call);
    int width = call->args[2].integer, height = dio_real2d_height(character_at(call, 1), width);
    dio_vec2 size = dio_texture_size(call->gfx, self->frame.texture);
    dio_texture old = self->frame.texture, texture = old;
    dio_error err;
    if (size.x != (float)width || size.y != (float)height)
        texture = dio_texture_create(call->gfx, &(dio_texture_desc){width, height, NULL}, &err);
    if (!texture.id) return throw_error(call, "Error", &err);
    bool read = read_frame(call, 1, &self->swings, &self->frame);
    if (texture.id != old.id) dio_texture_destroy(call->gfx, read ? old : texture);
    if (!read) return out_of_memory(call);
    self->frame.texture = texture;
    self->frame.report = &self->report;
    self->stale = true;
    self->in_view |= !old.id;
    return JS_NewUint32(call->js, texture.id);
}

static bool refresh(picture *self, dio_error *err)
{
    if (self->stale) self->stale = !dio_real2d_render(self->cast->renderer, &self->frame, 1, err);
    return !self->stale;
}

/* Makes sure that it has been computed. */
static JSValue finish_picture(const dio_call *call)
{
    dio_error err;
    return refresh(picture_of(call), &err) ? JS_UNDEFINED : throw_error(call, "Error", &err);
}

static JSValue report_of(const dio_call *call)
{
    return describe_report(call, &picture_of(call)->report);
}

static void paint(void *data, dio_gfx *gfx, const dio_sprite *box, dio_vec2 scale)
{
    (void)scale;
    picture *self = data;
    if (!self->frame.character) return;
    self->in_view = true;
    self->cast->paint_failed |= !refresh(self, &self->cast->paint_error);
    dio_sprite sprite = *box;
    sprite.texture = self->frame.texture;
    sprite.source = (dio_rect){0};
    sprite.angle = 0;
    sprite.paint.filter = DIO_FILTER_LINEAR;
    dio_draw_sprite(gfx, &sprite);
}

/* picture, node, the node's own width and height */
static JSValue show_picture(const dio_call *call)
{
    dio_painter painter = {paint, .data = picture_of(call),
                           .size = {call->args[2].number, call->args[3].number}};
    dio_node_set_painter(call->world, call->args[1].node, &painter);
    return JS_UNDEFINED;
}

static bool refresh_those_in_view(dio_script *script, void *state, dio_error *err)
{
    (void)script;
    cast *self = state;
    self->batch.count = 0;
    if (!DIO_RESERVE(self->batch, self->pictures.count))
        return dio_fail(err, NULL, 0, "out of memory for the characters");
    for (size_t i = 0; i < self->pictures.count; i++) {
        picture *next = self->pictures.items[i];
        if (next->stale && next->in_view) self->batch.items[self->batch.count++] = next->frame;
        next->stale &= !next->in_view;
        next->in_view = false;
    }
    /* Even an empty batch lets the GPU free the characters that are gone. */
    return !self->renderer ||
           dio_real2d_render(self->renderer, self->batch.items, self->batch.count, err);
}

static bool pass_on_failure(dio_script *script, void *state, dio_error *err)
{
    (void)script;
    const cast *self = state;
    return !self->paint_failed || dio_fail(err, NULL, 0, "%s", self->paint_error.message);
}

static void close_cast(dio_script *script, void *state)
{
    cast *self = state;
    for (size_t i = 0; i < self->pictures.count; i++) {
        dio_texture_destroy(script->gfx, self->pictures.items[i]->frame.texture);
        free(self->pictures.items[i]->swings.items);
        free(self->pictures.items[i]);
    }
    for (size_t i = 0; i < self->characters.count; i++)
        dio_real2d_destroy(self->characters.items[i]);
    dio_real2d_renderer_destroy(self->renderer);
    free(self->characters.items);
    free(self->pictures.items);
    free(self->batch.items);
    free(self->swings.items);
}

static const dio_native natives[] = {
    {"load", "s", load},
    {"unload", "i", unload},
    {"describe", "is", describe},
    {"atlas", "i", atlas},
    {"setAtlas", "iB", set_atlas},
    {"patches", "iiB", list_patches},
    {"pixels", "iiBB", fill_pixels},
    {"origins", "iiBBB", fill_origins},
    {"addPicture", "", add_picture},
    {"clear", "i", clear_picture},
    {"pose", "iiiB", pose_picture},
    {"finish", "i", finish_picture},
    {"report", "i", report_of},
    {"show", "ionn", show_picture},
    {0},
};

const dio_module dio_real2d_module = {natives, sizeof(cast), .frame = refresh_those_in_view,
                                      .overlay = pass_on_failure, .close = close_cast};
