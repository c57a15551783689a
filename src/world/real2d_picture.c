/* The pictures of Real2D nodes. Those that were in view in the last frame are computed together
 * before the next, at the width that they had. One that comes into view, or changes its size, is
 * computed as it is drawn. */
#include "world/real2d.h"

#include <diorama/math.h>

enum { FRAMES_UNTIL_FREED = 300 }; /* out of view */

static bool open_stage(r2d_stage *self, dio_gfx *gfx, dio_error *err)
{
    if (self->renderer)
        return gfx == self->gfx ||
               dio_fail(err, NULL, 0, "a world with characters is always drawn into one gfx");
    self->gfx = gfx;
    self->renderer = dio_real2d_renderer_create(&(dio_real2d_renderer_desc){.gfx = gfx}, err);
    return self->renderer != NULL;
}

static int width_of(const r2d_actor *actor)
{
    if (actor->pose->pixel_art) return dio_real2d_get_info(actor->character).pixel_width;
    if (actor->width) return actor->width;
    const r2d_picture *self = &actor->picture;
    return self->wanted_width && !self->kept_fresh ? self->wanted_width : DIO_REAL2D_NODE_WIDTH;
}

/* Makes sure of the texture, and finds out whether the picture is stale. */
static bool prepare(r2d_actor *actor, dio_error *err)
{
    r2d_picture *self = &actor->picture;
    r2d_stage *stage = actor->stage;
    if (self->changed) {
        uint64_t signature = dio_real2d_hash_pose(actor->character, actor->pose, DIO_HASH_START);
        self->stale |= signature != self->signature;
        self->signature = signature, self->changed = false;
    }
    r2d_room *room = &self->room;
    int width = width_of(actor), height = dio_real2d_height(actor->character, width);
    if (width == room->width && height == room->height && !(room->shared && self->alone) &&
        dio_texture_size(stage->gfx, room->texture).x > 0)
        return true;
    dio_r2d_give_up_room(stage, room);
    self->stale = true;
    return dio_r2d_take_room(stage, width, height, self->alone, room, err);
}

static dio_real2d_frame take_frame(r2d_actor *actor)
{
    r2d_picture *self = &actor->picture;
    self->stale = false;
    self->computed++;
    const r2d_room *room = &self->room;
    return (dio_real2d_frame){actor->character,
                              *actor->pose,
                              room->width,
                              .texture = room->texture,
                              .report = &self->report,
                              .shares_texture = room->shared,
                              .x = room->x,
                              .y = room->y};
}

static bool refresh(r2d_actor *actor, dio_gfx *gfx, dio_error *err)
{
    if (!open_stage(actor->stage, gfx, err) || !prepare(actor, err)) return false;
    if (!actor->picture.stale) return true;
    dio_real2d_frame frame = take_frame(actor);
    actor->picture.stale = !dio_real2d_render(actor->stage->renderer, &frame, 1, err);
    return !actor->picture.stale;
}

static void paint(void *data, dio_gfx *gfx, const dio_sprite *box, dio_vec2 scale)
{
    (void)scale;
    r2d_actor *actor = data;
    r2d_picture *self = &actor->picture;
    float tall =
        (float)dio_real2d_height(actor->character, DIO_REAL2D_MAX_WIDTH) / DIO_REAL2D_MAX_WIDTH;
    float pixels =
        fmaxf(fabsf(box->size.x), fabsf(box->size.y) / tall) * dio_gfx_get_info(gfx).scale;
    int width = (int)dio_clamp(pixels + 0.5F, DIO_REAL2D_MIN_PICTURE_WIDTH, DIO_REAL2D_MAX_WIDTH);
    /* It may be drawn twice in a frame, as a mask too. */
    if (self->unseen_frames) self->resizing = self->wanted_width && width != self->wanted_width;
    self->wanted_width = width;
    self->unseen_frames = 0;
    if (actor->stage->failed || !refresh(actor, gfx, &actor->stage->why)) {
        actor->stage->failed = true;
        return;
    }
    dio_sprite sprite = *box;
    sprite.texture = self->room.texture;
    sprite.source = (dio_rect){self->room.x, self->room.y, self->room.width, self->room.height};
    sprite.angle = 0;
    sprite.paint.filter = actor->pose->pixel_art ? DIO_FILTER_NEAREST : DIO_FILTER_LINEAR;
    dio_draw_sprite(gfx, &sprite);
}

void dio_r2d_show(dio_world *world, dio_node node, r2d_actor *actor)
{
    dio_vec2 size = {DIO_REAL2D_NODE_WIDTH,
                     (float)dio_real2d_height(actor->character, DIO_REAL2D_NODE_WIDTH)};
    dio_real2d_info info = dio_real2d_get_info(actor->character);
    dio_rect figure = {info.figure.x / (float)info.width, info.figure.y / (float)info.height,
                       info.figure.w / (float)info.width, info.figure.h / (float)info.height};
    dio_node_set_painter(world, node,
                         &(dio_painter){paint, .data = actor, .size = size, .figure = figure,
                                        .orders_children = true});
    actor->picture.stale = actor->picture.changed = true;
}

bool dio_r2d_before_draw(const dio_world *world, void *state, dio_gfx *gfx, dio_error *err)
{
    r2d_stage *self = state;
    dio_members members = dio_component_members(world, &dio_real2d_component);
    self->batch.count = 0;
    self->failed = false;
    if (!members.count && !self->renderer) return true;
    if (!open_stage(self, gfx, err)) return false;
    if (!DIO_RESERVE(self->batch, members.count))
        return dio_fail(err, NULL, 0, "out of memory for the characters");
    for (size_t i = 0; i < members.count; i++) {
        r2d_actor *actor = ((r2d_actor **)members.data)[i];
        r2d_picture *picture = &actor->picture;
        bool expected = picture->wanted_width && !picture->unseen_frames &&
                        (actor->width || !picture->resizing);
        picture->unseen_frames += picture->unseen_frames <= FRAMES_UNTIL_FREED;
        if (!expected && !picture->kept_fresh) {
            if (picture->unseen_frames == FRAMES_UNTIL_FREED)
                dio_r2d_give_up_room(self, &picture->room);
            continue;
        }
        if (!prepare(actor, err)) return false;
        if (picture->stale) self->batch.items[self->batch.count++] = take_frame(actor);
    }
    /* Even an empty batch lets the GPU free the characters that are gone. */
    return dio_real2d_render(self->renderer, self->batch.items, self->batch.count, err);
}

bool dio_r2d_after_draw(const dio_world *world, void *state, dio_gfx *gfx, dio_error *err)
{
    (void)world, (void)gfx;
    const r2d_stage *self = state;
    return !self->failed || dio_fail(err, NULL, 0, "%s", self->why.message);
}

dio_texture dio_node_real2d_texture(dio_world *world, dio_node node, dio_gfx *gfx,
                                    dio_real2d_report *report, dio_error *err)
{
    r2d_actor *actor = dio_r2d_actor_of(world, node, err);
    if (actor) actor->picture.alone = true;
    if (!actor || !refresh(actor, gfx, err)) return (dio_texture){0};
    if (report) *report = actor->picture.report;
    return actor->picture.room.texture;
}

bool dio_node_real2d_keep_fresh(dio_world *world, dio_node node, bool fresh, dio_error *err)
{
    r2d_actor *actor = dio_r2d_actor_of(world, node, err);
    if (actor) actor->picture.kept_fresh = fresh;
    return actor != NULL;
}

bool dio_world_set_real2d_textures(dio_world *world, dio_texture_maker *make, void *user,
                                   dio_error *err)
{
    r2d_stage *stage = dio_component_use(world, &dio_real2d_component, err);
    if (stage) stage->make_texture = make, stage->user = user;
    return stage != NULL;
}
