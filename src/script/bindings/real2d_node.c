/* The <real2d> node. */
#include "script/bindings/real2d.h"
#include "script/bindings/sound.h"
#include "script/bindings/textures.h"

#include <diorama/strings.h>

#include <string.h>

/* A node that is a user of a character. */
typedef struct user {
    r2d_asset *asset;
    bool gave_sprite; /* the game may read its texture at any time */
} user;

static void let_go(dio_world *world, void *state, dio_node node, void *data)
{
    dio_node_set_real2d(world, node, NULL, NULL);
    if (((user *)data)->asset) dio_r2d_release(*(dio_script **)state, ((user *)data)->asset);
}

static const dio_component users = {.name = "real2d users",
                                    .state_size = sizeof(dio_script *),
                                    .node_size = sizeof(user),
                                    .remove = let_go};

static void paint_nothing(void *data, dio_gfx *gfx, const dio_sprite *box, dio_vec2 scale)
{
    (void)data, (void)gfx, (void)box, (void)scale;
}

static void empty(dio_world *world, dio_node node)
{
    dio_node_detach(world, node, &users);
    dio_node_set_painter(
        world, node,
        &(dio_painter){paint_nothing, .size = {DIO_REAL2D_NODE_WIDTH, DIO_REAL2D_NODE_WIDTH}});
}

static user *user_of(const dio_call *call, dio_node node)
{
    return dio_node_data(call->world, node, &users);
}

bool dio_r2d_swap_nodes(dio_call *call, const r2d_asset *asset, const dio_real2d *character)
{
    dio_members all = dio_component_members(call->world, &users);
    for (size_t i = all.count; i-- > 0;) {
        dio_error err;
        if (((user *)all.data)[i].asset != asset ||
            (character && dio_node_swap_real2d(call->world, all.nodes[i], character, &err)))
            continue;
        if (character) dio_throw(call, DIO_ERROR, "%s", err.message);
        empty(call->world, all.nodes[i]);
    }
    return !dio_failed(call);
}

/* Every node is checked before any is changed. */
static bool have_characters(dio_call *call)
{
    DIO_EACH(node)
    if (dio_node_exists(call->world, node) && !user_of(call, node)) {
        dio_throw(call, DIO_TYPE_ERROR, "the node has no character; call .real2dSrc(path) first");
        return false;
    }
    return true;
}

/* Runs a statement for each node that has a character, if all of them have. */
#define EACH_CHARACTER(node)                                                                       \
    if (have_characters(call)) DIO_EACH(node)                                                      \
    if (user_of(call, node) && !dio_failed(call))

/* Follows a call that changes a node's picture. */
static void changed(dio_call *call, dio_node node, bool done, const dio_error *err)
{
    const user *it = user_of(call, node);
    dio_error why;
    if (!done) {
        dio_throw(call, DIO_RANGE_ERROR, "%s", err->message);
        return;
    }
    dio_r2d_note(call, it->asset, node);
    if (it->gave_sprite && !dio_node_real2d_texture(call->world, node, call->gfx, NULL, &why).id)
        dio_throw(call, DIO_ERROR, "%s", why.message);
}

static void set_source(dio_call *call, dio_node node, const char *path)
{
    r2d_asset *asset = dio_node_exists(call->world, node) ? dio_r2d_acquire(call, path) : NULL;
    if (!asset) return;
    empty(call->world, node);
    dio_error err;
    user *it = dio_node_attach(call->world, node, &users, &err);
    if (it)
        it->asset = asset;
    else
        dio_r2d_release(call->script, asset);
    bool shown = it && dio_node_set_real2d(call->world, node, asset->character, &err);
    changed(call, node, shown, &err);
    if (!shown) empty(call->world, node);
}

DIO_BINDING(source, (text, path))
{
    DIO_EACH(node) if (!dio_failed(call)) set_source(call, node, a->path);
    return call->self;
}

DIO_OPTIONS(own_attributes, (text, src), (flag, pixelArt));

DIO_BINDING(create, (own_attributes, attributes))
{
    empty(call->world, call->node);
    if (a->attributes.has.src) set_source(call, call->node, a->attributes.src);
    if (!a->attributes.pixelArt || dio_failed(call) || !have_characters(call)) return DIO_UNDEFINED;
    dio_error err;
    changed(
        call, call->node,
        dio_node_real2d_pose(call->world, call->node, &(dio_real2d_pose){.pixel_art = true}, &err),
        &err);
    return DIO_UNDEFINED;
}

static void set_pose(dio_call *call, dio_node node, const dio_real2d_pose *pose,
                     const r2d_changes *given)
{
    dio_error err;
    dio_real2d_playback held = {pose->clip, .seek = true, .frame = pose->frame};
    bool done = dio_node_real2d_pose(call->world, node, pose, &err) &&
                (!(given->has.clip || given->has.frame) ||
                 dio_node_real2d_play(call->world, node, &held, &err));
    changed(call, node, done, &err);
}

/* .real2dPose(yaw, state), or .real2dPose(state), which keeps the yaw. */
DIO_BINDING(change, (value, yaw, DIO_OPTIONAL), (r2d_changes, state))
{
    r2d_changes given = a->state;
    double yaw = 0;
    bool keeps_yaw = a->yaw.type == DIO_TYPE_OBJECT && call->count == 1;
    if (keeps_yaw ? !DIO_READ(call, a->yaw, &given, r2d_changes, "the state")
                  : !DIO_READ(call, a->yaw, &yaw, finite, "yaw", DIO_OPTIONAL))
        return DIO_UNDEFINED;
    r2d_lists lists;
    if (!dio_r2d_read_lists(call, &given, &lists)) return DIO_UNDEFINED;
    for (int pass = call->nodes.count == 1; pass < 2; pass++) {
        EACH_CHARACTER(node)
        {
            size_t mark = dio_mark(call);
            dio_real2d_node shown = dio_node_real2d(call->world, node);
            if (!keeps_yaw) shown.pose.yaw = yaw;
            if (dio_r2d_change_pose(call, shown.character, &given, &lists, &shown.pose) && pass)
                set_pose(call, node, &shown.pose, &given);
            dio_release(call, mark);
        }
    }
    return call->self;
}

DIO_BINDING(set_yaw, (finite, yaw, DIO_OPTIONAL))
{
    EACH_CHARACTER(node)
    {
        dio_real2d_pose pose = dio_node_real2d(call->world, node).pose;
        pose.yaw = a->yaw;
        set_pose(call, node, &pose, &(r2d_changes){0});
    }
    return call->self;
}

DIO_BINDING(spin, (any_number, speed, DIO_OPTIONAL))
{
    EACH_CHARACTER(node)
    dio_node_real2d_spin(call->world, node, isfinite(a->speed) ? a->speed : 0, NULL);
    return call->self;
}

DIO_OPTIONS(face_options, (number, speed, DIO_AT_LEAST(0)));

DIO_BINDING(face, (point, direction, DIO_SPREAD), (face_options, options))
{
    dio_error err;
    EACH_CHARACTER(node)
    changed(call, node,
            dio_node_real2d_face(call->world, node, a->direction, a->options.speed, &err), &err);
    return call->self;
}

DIO_BINDING(set_width, (finite, pixels, DIO_NULLABLE))
{
    double width = floor(a->pixels + 0.5);
    if (a->has.pixels == DIO_GIVEN &&
        (width < DIO_REAL2D_MIN_WIDTH || width > DIO_REAL2D_MAX_WIDTH) && have_characters(call))
        return dio_throw(call, DIO_RANGE_ERROR, "the size must be from %d to %d, or null, not %g",
                         DIO_REAL2D_MIN_WIDTH, DIO_REAL2D_MAX_WIDTH, width);
    dio_error err;
    EACH_CHARACTER(node)
    changed(call, node, dio_node_real2d_width(call->world, node, (int)width, &err), &err);
    return call->self;
}

DIO_BINDING(reload)
{
    EACH_CHARACTER(node)
    {
        r2d_asset *asset = user_of(call, node)->asset;
        bool again = false;
        for (const dio_node *before = call->nodes.items; before->id != node.id && !again; before++)
            again = user_of(call, *before) && user_of(call, *before)->asset == asset;
        if (again || dio_r2d_reload(call, asset)) changed(call, node, true, NULL);
    }
    return call->self;
}

bool dio_r2d_play(dio_call *call, dio_node node, const dio_real2d_playback *playback)
{
    dio_error err;
    if (!user_of(call, node)) return false;
    changed(call, node, dio_node_real2d_play(call->world, node, playback, &err), &err);
    return true;
}

void dio_r2d_seek(dio_call *call, dio_node node, double frame)
{
    dio_error err;
    if (user_of(call, node) && dio_node_real2d(call->world, node).pose.clip)
        changed(call, node, dio_node_real2d_seek(call->world, node, (float)frame, &err), &err);
}

DIO_OPTIONS(rest_options, (ms, fade));

DIO_BINDING(rest, (rest_options, options))
{
    EACH_CHARACTER(node)
    dio_r2d_play(call, node, &(dio_real2d_playback){.fade_seconds = a->options.fade});
    return call->self;
}

DIO_BINDING(mix_in, (text, clip, DIO_NULLABLE), (number, weight, DIO_DEFAULT(0.5)))
{
    dio_error err;
    const char *clip = a->has.clip == DIO_GIVEN ? a->clip : NULL;
    EACH_CHARACTER(node)
    changed(
        call, node,
        dio_node_real2d_blend(call->world, node, clip, (float)fmax(0, fmin(a->weight, 1)), &err),
        &err);
    return call->self;
}

DIO_BINDING(speak, (voice, voice, DIO_NULLABLE))
{
    dio_error err;
    const dio_soundscape *sounds = dio_script_soundscape(call->script);
    EACH_CHARACTER(node)
    changed(call, node, dio_node_real2d_speak(call->world, node, sounds, a->voice, &err), &err);
    return call->self;
}

DIO_BINDING(find_point, (text, name))
{
    dio_real2d_point at;
    dio_node_transform frame;
    dio_error err;
    if (!have_characters(call) || !dio_node_world_transform(call->world, call->node, &frame))
        return DIO_NULL;
    if (!dio_node_real2d_point(call->world, call->node, a->name, &at, &err))
        return dio_throw(call, DIO_RANGE_ERROR, "%s", err.message);
    return DIO_OBJECT(call, {"x", dio_number(frame.position.x + at.position.x * frame.scale.x)},
                      {"y", dio_number(frame.position.y + at.position.y * frame.scale.y)},
                      {"local", DIO_OBJECT(call, {"x", dio_number(at.position.x)},
                                           {"y", dio_number(at.position.y)})},
                      {"angle", dio_number(at.angle)}, {"depth", dio_number(at.depth)},
                      {"drawn", dio_bool(at.drawn)});
}

DIO_BINDING(attach, (nodes, children), (text, name, DIO_NULLABLE))
{
    dio_error err;
    const char *name = a->has.name == DIO_GIVEN ? a->name : NULL;
    for (size_t i = 0; i < a->children.count && call->node.id && have_characters(call); i++)
        if (!dio_node_real2d_attach(call->world, call->node, a->children.items[i], name, &err))
            return dio_throw(call, DIO_RANGE_ERROR, "%s", err.message);
    return call->self;
}

static void describe(dio_call *call, dio_value object, const char *count_name)
{
    dio_real2d_node shown = dio_node_real2d(call->world, call->node);
    dio_r2d_write_pose(call, &shown.pose, object);
    dio_set(call, object, "size", dio_number(r2d_width_of(&shown)));
    dio_set(call, object, "drawnSize", dio_number(shown.drawn_width));
    dio_set(call, object, "computed", dio_number((double)shown.pictures));
    dio_set(call, object, count_name, dio_number((double)shown.poses));
}

DIO_BINDING(get_info)
{
    const user *it = user_of(call, call->node);
    if (!it) return DIO_NULL;
    dio_value facts = dio_r2d_info(call, it->asset, call->node);
    dio_set(call, facts, "asset_id", dio_number(it->asset->id));
    describe(call, facts, "frames");
    return facts;
}

DIO_BINDING(get_state)
{
    const user *it = user_of(call, call->node);
    if (!it) return DIO_NULL;
    dio_value state = DIO_OBJECT(
        call, {"id", dio_number(it->asset->id)}, {"path", dio_string(call, it->asset->path)},
        {"spin", dio_number(dio_node_real2d(call->world, call->node).spin)});
    describe(call, state, "frame");
    return dio_call_script(call, "withSprite",
                           (dio_value[]){state, dio_node_value(call, call->node)}, 2);
}

DIO_BINDING(get_sprite, (node, node))
{
    user *it = user_of(call, a->node);
    if (!it) return dio_number(0);
    it->gave_sprite = true;
    dio_error err;
    dio_node_real2d_keep_fresh(call->world, a->node, true, NULL);
    dio_texture texture = dio_node_real2d_texture(call->world, a->node, call->gfx, NULL, &err);
    return texture.id ? dio_number(texture.id) : dio_throw(call, DIO_ERROR, "%s", err.message);
}

static dio_texture make_texture(void *script, const dio_texture_desc *desc, dio_error *err)
{
    return dio_script_new_texture(script, desc, err);
}

static void open_nodes(dio_call *call)
{
    dio_error err;
    dio_script **state = (dio_script **)dio_component_use(call->world, &users, &err);
    if (state) *state = call->script;
    if (!state || !dio_world_set_real2d_textures(call->world, make_texture, call->script, &err))
        dio_throw(call, DIO_ERROR, "%s", err.message);
}

static void emit_events(dio_call *call)
{
    dio_world_events events = dio_component_events(call->world, &dio_real2d_component);
    for (size_t i = 0; i < events.count && !dio_failed(call); i++) {
        /* A handler may have changed the node's character since. */
        dio_world_event event = events.items[i];
        const dio_real2d *character = dio_node_real2d(call->world, event.node).character;
        const dio_real2d_clip *clip =
            character ? dio_real2d_find_clip(
                            character, dio_real2d_clip_name(character, (int)event.value), NULL)
                      : NULL;
        bool ended = event.kind == DIO_REAL2D_CLIP_ENDED;
        if (!clip || (!ended && event.id >= (uint32_t)clip->event_count)) continue;
        char name[64];
        dio_utf8_copy(name, ended ? "animEnd" : clip->events[event.id].name, sizeof name);
        if (!dio_is_heard(call, name)) continue;
        size_t mark = dio_mark(call);
        dio_value data = DIO_OBJECT(
            call, {"clip", dio_string(call, clip->name)},
            {"frame", dio_number(ended ? clip->frames - 1 : clip->events[event.id].frame)});
        dio_emit(call, event.node, name, data, DIO_UNDEFINED);
        dio_release(call, mark);
    }
}

static const dio_member members[] = {
    {"<real2d>", .call = &create},
    {".real2dSrc", .call = &source, .tag = "real2d"},
    {".real2dPose", .call = &change},
    {".real2dYaw", .call = &set_yaw},
    {".real2dSpin", .call = &spin},
    {".real2dFace", .call = &face},
    {".real2dSize", .call = &set_width},
    {".real2dReload", .call = &reload},
    {".real2dRest", .call = &rest},
    {".real2dBlend", .call = &mix_in},
    {".real2dSpeak", .call = &speak},
    {".real2dPoint", .call = &find_point},
    {".real2dAttach", .call = &attach},
    {".real2dInfo", .call = &get_info},
    {".real2d", .get = &get_state, .form = DIO_PROPERTY, .instead = ".real2dPose"},
    {"native.real2dSprite", .call = &get_sprite},
    {0},
};

const dio_module dio_real2d_node_module = {members, .open = open_nodes, .stepped = emit_events};
