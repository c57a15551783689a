#include "script/modules/queue.h"

#include "base/order.h"

#include <math.h>
#include <stdlib.h>

#define MAX_DRAWINGS 1000000
#define MAX_VERTICES 12000000
#define MAX_TEXT_BYTES 16000000
#define FLOATS_PER_VERTEX 8

/* What holds for the draws that follow. */
typedef struct pen_state {
    float layer;
    bool clipped, makes_mask, mask_outside, masked;
    dio_rect clip;
    size_t mask_first, mask_end; /* the entries that make up the mask */
} pen_state;

typedef struct entry {
    dio_drawing drawing;
    pen_state pen;
    size_t offset; /* of its vertices or its text */
    const struct queue *owner;
} entry;

typedef struct mark {
    size_t entries, vertices, characters;
} mark;

typedef struct queue {
    DIO_ARRAY(entry) entries;
    DIO_ARRAY(dio_vertex) vertices;
    DIO_ARRAY(char) characters;
    dio_order order;
    pen_state pen;
    mark frame_start;
    bool foggy;
    dio_fog fog;
    struct {
        double pending, batches, frame_vertices, frame_batches, frames, built, peak, blocked;
    } meshes;
} queue;

extern const dio_module dio_draw_module;

static mark end_of(const queue *q)
{
    return (mark){q->entries.count, q->vertices.count, q->characters.count};
}

static void cut_to(queue *q, mark end)
{
    q->entries.count = end.entries;
    q->vertices.count = end.vertices;
    q->characters.count = end.characters;
}

dio_style dio_style_of(const dio_call *call)
{
    const dio_argument *args = call->args;
    dio_depth_mode depth = args[1].integer == DIO_ABOVE_SCENE ? DIO_DEPTH_IGNORE : DIO_DEPTH_WRITE;
    /* A zero colour would mean white. */
    return (dio_style){args[0].bits ? args[0].bits : DIO_RGBA(1, 0, 0, 0), args[1].integer,
                       (float)args[2].number, (float)args[4].number,
                       (dio_paint){.blend = args[3].integer, .depth = depth}};
}

static JSValue throw_full(const dio_call *call)
{
    return dio_throw(call->js, "RangeError",
                     "a frame holds at most %d draws, %d vertices and %d bytes of text",
                     MAX_DRAWINGS, MAX_VERTICES, MAX_TEXT_BYTES);
}

JSValue dio_queue_add(const dio_call *call, const dio_drawing *drawing)
{
    queue *q = dio_script_state(call->script, &dio_draw_module);
    bool is_text = drawing->kind == DIO_DRAWING_TEXT;
    size_t length = is_text ? strlen(drawing->text.string) + 1 : 0;
    entry added = {*drawing, q->pen, is_text ? q->characters.count : q->vertices.count, q};
    if (q->entries.count == MAX_DRAWINGS || q->characters.count + length > MAX_TEXT_BYTES ||
        !DIO_RESERVE(q->characters, length) || !DIO_PUSH(q->entries, added))
        return throw_full(call);
    if (is_text) memcpy(q->characters.items + q->characters.count, drawing->text.string, length);
    q->characters.count += length;
    return JS_UNDEFINED;
}

static void paint(const entry *it, dio_gfx *gfx)
{
    const dio_drawing *drawing = &it->drawing;
    if (drawing->kind == DIO_DRAWING_SPRITE) {
        dio_draw_sprite(gfx, &drawing->sprite);
    } else if (drawing->kind == DIO_DRAWING_SHAPE) {
        dio_draw_shape(gfx, &drawing->shape);
    } else if (drawing->kind == DIO_DRAWING_TEXT) {
        dio_text text = drawing->text;
        text.string = it->owner->characters.items + it->offset;
        dio_draw_text(drawing->font, &text);
    } else if (dio_gfx_get_info(gfx).depth) {
        dio_triangles mesh = drawing->mesh;
        mesh.vertices = it->owner->vertices.items + it->offset;
        dio_draw_triangles(gfx, &mesh);
    }
}

/* Changes the renderer's clip and mask from those of one pen to another's. */
static void change_pen(const queue *q, dio_gfx *gfx, const pen_state *from, const pen_state *to)
{
    bool same_mask = from->masked && to->masked && from->mask_first == to->mask_first &&
                     from->mask_end == to->mask_end && from->mask_outside == to->mask_outside;
    if (to->masked && !same_mask) {
        dio_draw_clip(gfx, NULL);
        dio_draw_mask(gfx, DIO_MASK_DEFINE);
        for (size_t i = to->mask_first; i < DIO_MIN(to->mask_end, q->entries.count); i++)
            paint(&q->entries.items[i], gfx);
        dio_draw_mask(gfx, to->mask_outside ? DIO_MASK_OUTSIDE : DIO_MASK_INSIDE);
    } else if (from->masked && !to->masked) {
        dio_draw_mask(gfx, DIO_MASK_OFF);
    }
    if (from->clipped || to->clipped) dio_draw_clip(gfx, to->clipped ? &to->clip : NULL);
}

static const pen_state plain_pen;

static void paint_among_nodes(const void *data, dio_gfx *gfx)
{
    const entry *it = data;
    change_pen(it->owner, gfx, &plain_pen, &it->pen);
    paint(it, gfx);
    change_pen(it->owner, gfx, &it->pen, &plain_pen);
}

/* Paints the entries from `first` on that are above the scene, after the others if asked to. */
static bool paint_in_order(queue *q, dio_gfx *gfx, size_t first, bool with_scene, dio_error *err)
{
    if (!dio_order_begin(&q->order, q->entries.count - first))
        return dio_fail(err, NULL, 0, "out of memory while drawing");
    for (uint32_t i = (uint32_t)first; i < q->entries.count; i++) {
        const entry *it = &q->entries.items[i];
        if (it->pen.makes_mask) continue;
        if (it->drawing.stratum != DIO_IN_SCENE)
            dio_order_add(&q->order, (dio_turn){{1, dio_order_key(it->pen.layer)}, i});
        else if (with_scene)
            dio_order_add(&q->order, (dio_turn){{0, ~dio_order_key(it->drawing.z)}, i});
    }
    const dio_turn *turns = dio_order_end(&q->order);
    const pen_state *pen = &plain_pen;
    for (size_t i = 0; i < q->order.count; i++) {
        const entry *it = &q->entries.items[turns[i].item];
        change_pen(q, gfx, pen, &it->pen);
        pen = &it->pen;
        paint(it, gfx);
    }
    change_pen(q, gfx, pen, &plain_pen);
    return true;
}

/* The scene is drawn far to near, a mesh by its farthest vertex. But the later of two equal depths
 * must win, so a mesh is brought forward with any later, sloping one that could tie with it. */
static void keep_ties_in_order(queue *q, size_t first)
{
    float nearest = INFINITY, farthest = 0;
    for (size_t i = q->entries.count; i-- > first;) {
        dio_drawing *it = &q->entries.items[i].drawing;
        if (it->kind != DIO_DRAWING_MESH) continue;
        if (it->z >= nearest) it->z = fmaxf(it->z, farthest);
        if (it->nearest_z == it->z) continue;
        nearest = fminf(nearest, it->nearest_z);
        farthest = fmaxf(farthest, it->z);
    }
}

static void count_meshes(queue *q, bool drawn)
{
    double vertices = 0, batches = 0;
    for (size_t i = 0; i < q->entries.count; i++) {
        if (q->entries.items[i].drawing.kind != DIO_DRAWING_MESH) continue;
        vertices += (double)q->entries.items[i].drawing.mesh.vertex_count;
        batches++;
    }
    q->meshes.pending = q->meshes.batches = 0;
    q->meshes.frame_vertices = drawn ? vertices : 0;
    q->meshes.frame_batches = drawn ? batches : 0;
    q->meshes.peak = fmax(q->meshes.peak, q->meshes.frame_vertices);
    if (batches > 0) ++*(drawn ? &q->meshes.frames : &q->meshes.blocked);
}

static bool join_scene(dio_script *script, void *state, dio_error *err)
{
    queue *q = state;
    if (q->foggy) dio_draw_fog(script->gfx, &q->fog);
    count_meshes(q, dio_gfx_get_info(script->gfx).depth);
    keep_ties_in_order(q, 0);
    for (size_t i = 0; i < q->entries.count; i++) {
        const entry *it = &q->entries.items[i];
        if (it->drawing.stratum == DIO_IN_SCENE && !it->pen.makes_mask &&
            !dio_world_add_drawing(script->world, it->drawing.z, paint_among_nodes, it))
            return dio_fail(err, NULL, 0, "out of memory while drawing");
    }
    return true;
}

static bool paint_overlay(dio_script *script, void *state, dio_error *err)
{
    queue *q = state;
    bool painted = paint_in_order(q, script->gfx, 0, false, err);
    cut_to(q, q->frame_start);
    return painted;
}

static JSValue begin_tick(const dio_call *call)
{
    queue *q = call->state;
    q->pen = plain_pen;
    if (call->script->ticks == 1) return JS_UNDEFINED; /* the start's draws go with the first */
    cut_to(q, (mark){0});
    q->meshes.pending = q->meshes.batches = 0;
    return JS_UNDEFINED;
}

static JSValue begin_frame(const dio_call *call)
{
    queue *q = call->state;
    q->pen = plain_pen;
    q->frame_start = end_of(q);
    return JS_UNDEFINED;
}

/* style, kind, x, y, w, h, pivot x and y, corner radius, outline */
static JSValue add_shape(const dio_call *call)
{
    dio_style style = dio_style_of(call);
    const dio_argument *args = call->args + DIO_STYLE_COUNT;
    dio_drawing drawing = {DIO_DRAWING_SHAPE, style.stratum, style.z,
                           .shape = {.kind = args[0].integer,
                                     .position = {args[1].number, args[2].number},
                                     .size = {args[3].number, args[4].number},
                                     .pivot = {args[5].number, args[6].number},
                                     .angle = style.angle,
                                     .z = style.z,
                                     .color = style.color,
                                     .corner_radius = args[7].number,
                                     .outline = args[8].number,
                                     .paint = style.paint}};
    if (drawing.shape.kind == DIO_SHAPE_GLOW && style.stratum == DIO_IN_SCENE)
        drawing.shape.paint.depth = DIO_DEPTH_TEST;
    return dio_queue_add(call, &drawing);
}

/* style, texture, the centre's x and y, w, h, the source's x, y, w and h, flip x and y, linear */
static JSValue add_sprite(const dio_call *call)
{
    dio_style style = dio_style_of(call);
    const dio_argument *args = call->args + DIO_STYLE_COUNT;
    style.paint.filter = args[11].flag ? DIO_FILTER_LINEAR : DIO_FILTER_NEAREST;
    dio_sprite sprite = {.texture = {args[0].bits},
                         .position = {args[1].number, args[2].number},
                         .size = {args[3].number, args[4].number},
                         .source = {args[5].number, args[6].number, args[7].number, args[8].number},
                         .pivot = {0.5F, 0.5F},
                         .angle = style.angle,
                         .z = style.z,
                         .tint = style.color,
                         .flip_x = args[9].flag,
                         .flip_y = args[10].flag,
                         .paint = style.paint};
    if (sprite.size.x == 0 || sprite.size.y == 0) return JS_UNDEFINED;
    return dio_queue_add(
        call, &(dio_drawing){DIO_DRAWING_SPRITE, style.stratum, style.z, .sprite = sprite});
}

static dio_color channel(float value)
{
    return (dio_color)(dio_clamp(value, 0, 255) + 0.5F);
}

/* floats, the count of vertices, texture, linear */
static JSValue add_mesh(const dio_call *call)
{
    queue *q = call->state;
    const dio_argument *args = call->args;
    size_t count = args[0].size / (FLOATS_PER_VERTEX * sizeof(float));
    count = DIO_MIN(count, (size_t)DIO_MAX(args[1].integer, 0)) / 3 * 3;
    if (!count) return JS_NewInt32(call->js, 0);
    if (q->vertices.count + count > MAX_VERTICES || !DIO_RESERVE(q->vertices, count))
        return throw_full(call);

    dio_drawing drawing = {DIO_DRAWING_MESH, DIO_IN_SCENE, .nearest_z = 1,
                           .mesh = {.vertex_count = count, .paint.filter = args[3].flag}};
    dio_texture texture = {args[2].bits};
    if (dio_texture_size(call->gfx, texture).x > 0) drawing.mesh.texture = texture;
    const float *in = args[0].bytes;
    dio_vertex *out = q->vertices.items + q->vertices.count;
    for (size_t i = 0; i < count; i++, in += FLOATS_PER_VERTEX) {
        dio_color color = DIO_RGB(channel(in[5]), channel(in[6]), channel(in[7]));
        out[i] = (dio_vertex){in[0], in[1], in[2], in[3], in[4], color};
        float z = dio_clamp(in[2], 0, 1);
        drawing.z = DIO_MAX(drawing.z, z);
        drawing.nearest_z = DIO_MIN(drawing.nearest_z, z);
    }
    if (JS_IsException(dio_queue_add(call, &drawing))) return JS_EXCEPTION;
    q->vertices.count += count;
    q->meshes.pending += (double)count;
    q->meshes.built += (double)count;
    q->meshes.batches++;
    return JS_NewInt32(call->js, (int)count);
}

static JSValue layer(const dio_call *call)
{
    queue *q = call->state;
    if (!isnan(call->args[0].number)) q->pen.layer = (float)call->args[0].number;
    return JS_NewFloat64(call->js, q->pen.layer);
}

static JSValue set_clip(const dio_call *call)
{
    queue *q = call->state;
    const dio_argument *args = call->args;
    q->pen.clipped = args[0].flag;
    q->pen.clip = (dio_rect){args[1].number, args[2].number, args[3].number, args[4].number};
    return JS_UNDEFINED;
}

static bool run(const dio_call *call, JSValueConst function)
{
    JSValue result = JS_Call(call->js, function, JS_UNDEFINED, 0, NULL);
    JS_FreeValue(call->js, result);
    return !JS_IsException(result);
}

/* the function that draws the mask, the one that draws through it, outside */
static JSValue with_mask(const dio_call *call)
{
    queue *q = call->state;
    pen_state before = q->pen;
    if (before.masked || before.makes_mask)
        return dio_throw(call->js, "RangeError", "$.gfx.mask: masks do not nest");
    q->pen = (pen_state){.makes_mask = true};
    size_t first = q->entries.count;
    bool drawn = run(call, call->args[0].value);
    q->pen = before;
    q->pen.masked = true;
    q->pen.mask_first = first;
    q->pen.mask_end = q->entries.count;
    q->pen.mask_outside = call->args[2].flag;
    drawn = drawn && run(call, call->args[1].value);
    q->pen = before;
    return drawn ? JS_UNDEFINED : JS_EXCEPTION;
}

/* texture, the function that draws, whether to clear, the colour */
static JSValue draw_to(const dio_call *call)
{
    queue *q = call->state;
    const dio_argument *args = call->args;
    queue before = *q;
    q->pen = plain_pen;
    bool queued = run(call, args[1].value);
    keep_ties_in_order(q, before.entries.count);
    dio_error err;
    bool drawn = queued && dio_gfx_begin_target(call->gfx, (dio_texture){args[0].bits},
                                                args[2].flag ? &args[3].bits : NULL, &err);
    if (drawn) {
        bool painted = paint_in_order(q, call->gfx, before.entries.count, true, &err);
        drawn = dio_gfx_end_target(call->gfx, &err) && painted;
    }
    cut_to(q, end_of(&before));
    q->pen = before.pen;
    q->meshes = before.meshes;
    if (!queued) return JS_EXCEPTION;
    return drawn ? JS_UNDEFINED : dio_throw(call->js, "Error", "$.gfx.drawTo: %s", err.message);
}

static JSValue set_fog(const dio_call *call)
{
    queue *q = call->state;
    q->foggy = call->args[0].flag;
    q->fog = (dio_fog){call->args[1].bits, call->args[2].number, call->args[3].number};
    return JS_UNDEFINED;
}

static JSValue mesh_counts(const dio_call *call)
{
    const queue *q = call->state;
    return dio_js_numbers(
        call->js, "pending meshBatches meshVerts meshCmds meshFrames meshBuilt peak blocked",
        (double[]){q->meshes.pending, q->meshes.batches, q->meshes.frame_vertices,
                   q->meshes.frame_batches, q->meshes.frames, q->meshes.built, q->meshes.peak,
                   q->meshes.blocked});
}

static void close_queue(dio_script *script, void *state)
{
    (void)script;
    queue *q = state;
    free(q->entries.items);
    free(q->vertices.items);
    free(q->characters.items);
    dio_order_free(&q->order);
}

static const dio_native natives[] = {
    {"beginTick", "", begin_tick},
    {"beginFrame", "", begin_frame},
    {"shape", DIO_STYLE_KINDS "innnnnnnn", add_shape},
    {"sprite", DIO_STYLE_KINDS "unnnnnnnnbbb", add_sprite},
    {"mesh", "Biub", add_mesh},
    {"layer", "n", layer},
    {"setClip", "bnnnn", set_clip},
    {"withMask", "vvb", with_mask},
    {"drawTo", "uvbu", draw_to},
    {"setFog", "bunn", set_fog},
    {"meshCounts", "", mesh_counts},
    {0},
};

const dio_module dio_draw_module = {natives, sizeof(queue), .frame = join_scene,
                                    .overlay = paint_overlay, .close = close_queue};
