/* Draws a world: culls it, orders what is left, and hands that to the renderer in bulk. */
#include "world/effects.h"
#include "world/lighting.h"

#include <stdlib.h>

#define SPRITES_AT_ONCE 128

dio_stage *dio_stage_create(dio_world *world)
{
    dio_stage *stage = calloc(1, sizeof *stage);
    if (stage) world->lenses = stage->lenses;
    return stage;
}

void dio_stage_destroy(dio_stage *stage)
{
    if (!stage) return;
    void *owned[] = {stage->guests.items,    stage->props.items,   stage->heroes.items,
                     stage->standings.items, stage->reliefs.items, stage->relief_table,
                     stage->figures.items,   stage->turns.items,   stage->spans.items};
    for (size_t i = 0; i < DIO_COUNT(owned); i++) free(owned[i]);
    dio_order_free(&stage->order);
    dio_sorter_destroy(stage->sorter);
    free(stage);
}

void dio_world_set_sort(dio_world *world, dio_sort sort)
{
    world->sort = sort;
}

void dio_world_set_filter(dio_world *world, dio_filter filter)
{
    world->filter = filter;
}

bool dio_world_add_mesh(dio_world *world, const dio_triangles *mesh)
{
    dio_guest guest = {.mesh = *mesh};
    for (size_t i = 0; i < mesh->vertex_count; i++)
        if (mesh->vertices[i].z > guest.z) guest.z = mesh->vertices[i].z;
    return DIO_PUSH(world->stage->guests, guest);
}

bool dio_world_add_drawing(dio_world *world, float z, void (*draw)(const void *data, dio_gfx *gfx),
                           const void *data)
{
    return DIO_PUSH(world->stage->guests,
                    (dio_guest){.z = z > 0 ? z : 0, .draw = draw, .data = data});
}

static inline float z_of(const dio_frame *frame, const dio_placement *placed)
{
    if (placed->fixed) return 0;
    if (placed->has_z || frame->world->sort != DIO_SORT_DEPTH) return placed->sprite.z;
    if (placed->layer != 0) return placed->layer < 0 ? 1 : 0;
    return dio_z_in_world(frame, placed->lies ? -INFINITY : dio_drawn_foot(frame, placed).y);
}

static inline bool in_view(const dio_frame *frame, const dio_placement *placed)
{
    const double margin = 3; /* pixels, for rounding and smoothed edges */
    const dio_lens *lens = &frame->stage->lenses[placed->fixed];
    dio_point root = dio_drawn_position(frame->world, placed->root);
    dio_vec2 view = frame->world->view;
    return (root.x + placed->right) * lens->scale > lens->corner.x - margin &&
           (root.y + placed->bottom) * lens->scale > lens->corner.y - margin &&
           (root.x + placed->left) * lens->scale <
               lens->corner.x + view.x * frame->density + margin &&
           (root.y + placed->top) * lens->scale < lens->corner.y + view.y * frame->density + margin;
}

static float rank_by_parent(const dio_world *world, const dio_placement *placed, float y)
{
    dio_node parent = world->records[placed - world->placements].parent;
    if (!world->records[dio_slot(parent)].painter.orders_children) return y;
    float over = placed->depth - world->placements[dio_slot(parent)].depth;
    return over == 0 ? y : nextafterf(y, over * INFINITY);
}

static inline float rank_of(const dio_frame *frame, const dio_placement *placed)
{
    const dio_world *world = frame->world;
    if (world->sort == DIO_SORT_LAYER || placed->fixed) return placed->depth;
    if (placed->lies) return placed->stand_y; /* tile maps, and then nodes on the ground */
    float y = (float)(world->sort == DIO_SORT_DEPTH
                          ? dio_drawn_foot(frame, placed).y
                          : dio_drawn_position(world, placed->root).y + placed->stand_y);
    if (placed->is_flat) return nextafterf(y, -INFINITY);
    bool is_carried = placed != &world->placements[placed->stander];
    return is_carried ? rank_by_parent(world, placed, y) : y;
}

static inline void add_node(dio_frame *frame, uint32_t slot)
{
    const dio_placement *placed = dio_placement_of(frame->world, slot);
    if (!placed->shown || !in_view(frame, placed)) return;
    uint32_t nearness = placed->fixed ? UINT32_MAX : ~dio_order_key(z_of(frame, placed));
    dio_turn turn = {
        {nearness, dio_order_key(placed->layer), dio_order_key(rank_of(frame, placed))}, slot};
    if (dio_sorts_by_depth(frame->world, placed) && !placed->lies &&
        frame->world->placements[placed->stander].has_footprint) {
        frame->has_footprints = true;
        dio_base base = dio_node_base(frame, slot);
        if (placed->stander == slot && placed->sprite_like && placed->sprite.angle == 0 &&
            dio_has_parts(&base) && base.relief->rear.count) {
            dio_turn rear = turn;
            rear.item |= DIO_REAR;
            dio_order_add(&frame->stage->order, rear);
        }
    }
    dio_order_add(&frame->stage->order, turn);
}

static bool lies_under_parent(const dio_world *world, dio_node node)
{
    return world->records[dio_slot(node)].parent.id &&
           dio_placement_of(world, dio_slot(node))->is_flat;
}

/* Where nothing but age decides, what lies on the ground goes just before its parent. */
static void add_after_its_ground(dio_frame *frame, dio_node node)
{
    const dio_world *world = frame->world;
    bool lies = dio_placement_of(world, dio_slot(node))->is_flat;
    if (lies) add_node(frame, dio_slot(node));
    for (dio_node child = world->records[dio_slot(node)].first_child; child.id;
         child = world->records[dio_slot(child)].next)
        if (lies_under_parent(world, child)) add_after_its_ground(frame, child);
    if (!lies) add_node(frame, dio_slot(node));
}

static void add_prop(dio_frame *frame, uint32_t index)
{
    const dio_prop *prop = &frame->stage->props.items[index];
    dio_turn turn = {
        {~dio_order_key(prop->piece.sprite.z), dio_order_key(0), dio_order_key(prop->rank)},
        DIO_PROP | DIO_REAR | index};
    if (dio_has_parts(&prop->base) && prop->base.relief->rear.count)
        dio_order_add(&frame->stage->order, turn);
    turn.item &= ~DIO_REAR;
    dio_order_add(&frame->stage->order, turn);
}

static bool gather(dio_frame *frame)
{
    const dio_world *world = frame->world;
    dio_stage *stage = frame->stage;
    size_t most = stage->guests.count + 2 * (world->by_age.count + stage->props.count);
    if (most > DIO_ITEM_INDEX || !dio_order_begin(&stage->order, most)) return false;
    for (uint32_t i = 0; i < stage->guests.count; i++) {
        float z = DIO_MIN(stage->guests.items[i].z, 1);
        dio_order_add(&stage->order, (dio_turn){{~dio_order_key(z)}, DIO_GUEST | i});
    }
    for (uint32_t i = 0; i < stage->props.count; i++) add_prop(frame, i);
    bool by_age = world->sort == DIO_SORT_LAYER && world->has_ground;
    for (size_t i = 0; i < world->by_age.count; i++) {
        dio_node node = world->by_age.items[i];
        if (world->removed_count && !dio_is_live(world, node)) continue;
        if (!by_age)
            add_node(frame, dio_slot(node));
        else if (!lies_under_parent(world, node))
            add_after_its_ground(frame, node);
    }
    frame->turns = dio_order_end(&stage->order);
    frame->count = stage->order.count;
    return true;
}

/* Rounds up, so that a picture keeps one size as it moves and neighbours leave no gap. */
static inline double whole_size(double pixels)
{
    return pixels > 1 ? dio_whole_pixel(pixels + 0.49) : 1;
}

static inline void project(const dio_frame *frame, const dio_placement *placed, dio_sprite *sprite)
{
    const dio_lens *lens = &frame->stage->lenses[placed->fixed];
    dio_point at = dio_lens_project(lens, frame->world, placed);
    double width = placed->sprite.size.x * lens->scale;
    double height = placed->sprite.size.y * lens->scale;
    if (lens->whole && placed->sprite_like && placed->sprite.angle == 0) {
        width = whole_size(width);
        height = whole_size(height);
    }
    double unit = frame->units_per_pixel;
    *sprite = placed->sprite;
    sprite->position = (dio_vec2){(at.x - lens->corner.x) * unit, (at.y - lens->corner.y) * unit};
    sprite->size = (dio_vec2){width * unit, height * unit};
    sprite->z = z_of(frame, placed);
    sprite->paint.filter = frame->world->filter;
}

static void draw_shape(const dio_frame *frame, uint32_t slot, const dio_sprite *box, float scale)
{
    static const dio_shape_kind kinds[] = {[DIO_NODE_BOX] = DIO_SHAPE_RECT,
                                           [DIO_NODE_ELLIPSE] = DIO_SHAPE_ELLIPSE,
                                           [DIO_NODE_GLOW] = DIO_SHAPE_GLOW};
    const dio_world *world = frame->world;
    dio_node_shape kind = world->records[slot].shape;
    if ((size_t)kind >= DIO_COUNT(kinds)) return;
    dio_shape shape = {
        .kind = kinds[kind],
        .position = box->position,
        .size = box->size,
        .pivot = box->pivot,
        .angle = box->angle,
        .z = box->z,
        .color = box->tint,
        .corner_radius = (float)world->columns[DIO_NODE_CORNER_RADIUS][slot] * scale,
        .outline = (float)world->columns[DIO_NODE_OUTLINE][slot] * scale,
        .id = box->id,
        .paint = box->paint,
    };
    if (kind == DIO_NODE_GLOW && shape.paint.depth == DIO_DEPTH_WRITE)
        shape.paint.depth = DIO_DEPTH_TEST;
    dio_draw_shape(frame->gfx, &shape);
}

static void paint(const dio_frame *frame, uint32_t slot, const dio_sprite *box)
{
    const dio_placement *placed = &frame->world->placements[slot];
    const dio_record *record = &frame->world->records[slot];
    double zoom = frame->stage->lenses[placed->fixed].scale * frame->units_per_pixel;
    dio_vec2 scale = {fabs(record->drawn.scale.x) * zoom, fabs(record->drawn.scale.y) * zoom};
    if (record->painter.draw)
        record->painter.draw(record->painter.data, frame->gfx, box, scale);
    else if (placed->sprite_like)
        dio_draw_sprite(frame->gfx, box);
    else
        draw_shape(frame, slot, box, DIO_MIN(scale.x, scale.y));
}

void dio_draw_bare_node(const dio_frame *frame, uint32_t slot, dio_color tint)
{
    const dio_placement *placed = dio_placement_of(frame->world, slot);
    if (!(placed->sprite.size.x > 0 && placed->sprite.size.y > 0)) return;
    dio_sprite box;
    project(frame, placed, &box);
    box.tint = tint;
    box.paint.depth = DIO_DEPTH_IGNORE;
    paint(frame, slot, &box);
}

static void begin_effects(const dio_frame *frame, uint32_t slot)
{
    dio_effects effects;
    const dio_placement *anchor =
        &frame->world->placements[dio_effects_of(frame->world, slot, &effects)];
    dio_sprite box;
    project(frame, anchor, &box);
    float zoom = (float)(frame->stage->lenses[anchor->fixed].scale * frame->units_per_pixel);
    effects.origin = box.position;
    effects.outline.width *= zoom;
    effects.dissolve.size *= zoom;
    effects.wave.amplitude *= zoom;
    effects.wave.wavelength *= zoom;
    dio_draw_effects(frame->gfx, &effects);
}

static void draw_node(dio_frame *frame, uint32_t slot, bool is_rear, const dio_cutout *hole)
{
    const dio_world *world = frame->world;
    const dio_placement *placed = &world->placements[slot];
    dio_sprite box;
    project(frame, placed, &box);
    dio_base base = {0};
    if (frame->lighting && !placed->studied && !placed->fixed) dio_study_node(frame, slot);
    if (placed->has_footprint && placed->sprite_like && !placed->lies && box.angle == 0)
        base = dio_node_base(frame, slot);
    dio_lit_as lit =
        frame->lighting && !placed->fixed ? dio_light_node(frame, slot, &base) : DIO_LIT_WHOLE;
    if (lit == DIO_LIT_HIDDEN) return;

    const dio_record *masked =
        placed->masked && !frame->as_mask ? dio_masked_ancestor(world, slot) : NULL;
    if (masked) {
        dio_draw_mask(frame->gfx, DIO_MASK_DEFINE);
        dio_draw_bare_node(frame, dio_slot(masked->mask), DIO_WHITE);
        dio_draw_mask(frame->gfx, masked->mask_outside ? DIO_MASK_OUTSIDE : DIO_MASK_INSIDE);
    }
    bool in_depth = dio_sorts_by_depth(world, placed) && !placed->lies;
    if (in_depth) box.paint.depth = dio_depth_for(frame, box.z);
    if (placed->styled) begin_effects(frame, slot);
    if (dio_has_parts(&base)) {
        dio_draw_parts(frame, &(dio_parts){&box, &base, dio_item_bounds(frame, slot), hole, is_rear,
                                           in_depth, lit == DIO_LIT_FACES});
    } else {
        dio_draw_cutout(frame->gfx, frame->hole = hole);
        paint(frame, slot, &box);
        frame->hole = NULL;
        dio_draw_cutout(frame->gfx, NULL);
    }
    if (placed->styled) dio_draw_effects(frame->gfx, NULL);
    if (masked) dio_draw_mask(frame->gfx, DIO_MASK_OFF);
}

static void draw_clipped(dio_frame *frame, uint32_t slot, bool is_rear, const dio_cutout *hole)
{
    const dio_world *world = frame->world;
    const float most = DIO_MAX_COORDINATE;
    dio_rect before = dio_draw_narrow_clip(frame->gfx, (dio_rect){0, 0, most, most});
    for (dio_node node = world->records[slot].parent; node.id;
         node = dio_node_parent(world, node)) {
        const dio_placement *placed = dio_placement_of(world, dio_slot(node));
        if (!world->records[dio_slot(node)].painter.clips_children || placed->sprite.angle != 0)
            continue;
        dio_sprite box;
        project(frame, placed, &box);
        dio_draw_narrow_clip(frame->gfx,
                             (dio_rect){box.position.x, box.position.y, box.size.x, box.size.y});
    }
    draw_node(frame, slot, is_rear, hole);
    dio_draw_clip(frame->gfx, &before);
}

static void draw_guest(const dio_frame *frame, const dio_guest *guest)
{
    if (frame->lighting) dio_light_guest(frame);
    if (guest->draw)
        guest->draw(guest->data, frame->gfx);
    else
        dio_draw_triangles(frame->gfx, &guest->mesh);
}

void dio_draw_item(dio_frame *frame, uint32_t item, const dio_cutout *hole)
{
    uint32_t index = item & DIO_ITEM_INDEX;
    if (item & DIO_GUEST)
        draw_guest(frame, &frame->stage->guests.items[index]);
    else if (item & DIO_PROP)
        dio_draw_prop(frame, &frame->stage->props.items[index], item & DIO_REAR, hole);
    else if (dio_placement_of(frame->world, index)->masked)
        draw_clipped(frame, index, item & DIO_REAR, hole);
    else
        draw_node(frame, index, item & DIO_REAR, hole);
}

/* Draws turns that need nothing but their own z. Plain sprites go in bulk. */
static void emit_plainly(dio_frame *frame, size_t from, size_t to)
{
    dio_sprite sprites[SPRITES_AT_ONCE];
    size_t waiting = 0;
    for (size_t turn = from; turn < to; turn++) {
        uint32_t item = dio_item_at(frame, turn);
        const dio_placement *all = frame->world->placements;
        bool is_plain = item <= DIO_ITEM_INDEX && all[item].sprite_like && !all[item].masked &&
                        !all[item].styled;
        if (is_plain) project(frame, &all[item], &sprites[waiting++]);
        if (is_plain && waiting < SPRITES_AT_ONCE) continue;
        if (waiting) dio_draw_sprites(frame->gfx, sprites, waiting);
        waiting = 0;
        if (!is_plain) dio_draw_item(frame, item, NULL);
    }
    if (waiting) dio_draw_sprites(frame->gfx, sprites, waiting);
}

static bool has_own_z(const dio_frame *frame, uint32_t item)
{
    if (item & (DIO_GUEST | DIO_PROP)) return item & DIO_GUEST;
    return !dio_sorts_by_depth(frame->world, &frame->world->placements[item & DIO_ITEM_INDEX]);
}

static void emit_scene(dio_frame *frame, size_t end)
{
    frame->nearest_z = dio_draw_take_nearest(frame->gfx);
    for (size_t turn = 0; turn < end; turn++) {
        uint32_t item = dio_item_at(frame, turn);
        bool own_z = frame->places && has_own_z(frame, item);
        if (own_z) dio_draw_take_nearest(frame->gfx);
        dio_span span = dio_span_at(frame, turn);
        bool is_half = span.left != 0 || span.right != frame->world->view.x;
        dio_rect before = is_half ? dio_clip_to_span(frame, span) : (dio_rect){0};
        dio_draw_item(frame, item,
                      frame->stage->heroes.count ? dio_heroes_pass(frame, turn) : NULL);
        if (is_half) dio_draw_clip(frame->gfx, &before);
        if (own_z) frame->nearest_z = fminf(frame->nearest_z, dio_draw_take_nearest(frame->gfx));
    }
    dio_heroes_draw_silhouettes(frame, end);
    if (frame->lighting) dio_lighting_finish(frame);
}

/* Draws all but the fixed nodes. *end becomes the first turn of those. */
static bool draw_scene(dio_frame *frame, size_t *end)
{
    if (!dio_tilemaps_prepare(frame) || !gather(frame) || !dio_heroes_find(frame) ||
        (frame->has_footprints && !dio_order_by_footprints(frame)))
        return false;
    for (*end = frame->count; *end > 0 && frame->turns[*end - 1].keys[0] == UINT32_MAX;) --*end;
    if (frame->lighting) dio_lighting_survey(frame);
    if (frame->lighting || frame->places || frame->stage->heroes.count)
        emit_scene(frame, *end);
    else
        emit_plainly(frame, 0, *end);
    return true;
}

void dio_frame_aim(dio_frame *frame)
{
    const dio_lens *lens = &frame->stage->lenses[0];
    frame->zoom = lens->scale * frame->units_per_pixel;
    frame->corner = dio_point_scale(lens->corner, frame->units_per_pixel);
}

static dio_frame start_frame(const dio_world *world, dio_gfx *gfx)
{
    double density = dio_gfx_get_info(gfx).scale;
    dio_stage *stage = world->stage;
    stage->lenses[0] = dio_camera_lens(world, density);
    stage->lenses[1] = (dio_lens){.scale = density, .whole = world->filter == DIO_FILTER_NEAREST};
    dio_frame frame = {
        .world = world,
        .stage = stage,
        .gfx = gfx,
        .density = density,
        .units_per_pixel = 1 / density,
        .top_y = dio_camera_to_world(world, (dio_point){0}).y,
        .heights_per_unit = dio_camera_zoom(world) / world->view.y,
        .finds_feet = world->sort == DIO_SORT_DEPTH || dio_world_light(world),
    };
    dio_frame_aim(&frame);
    dio_reliefs_trim(&frame);
    return frame;
}

bool dio_world_skip_draw(const dio_world *world, dio_gfx *gfx, dio_error *err)
{
    dio_frame frame = start_frame(world, gfx);
    frame.stage->guests.count = 0;
    return dio_lighting_begin(&frame) || dio_fail(err, NULL, 0, "out of memory for light");
}

bool dio_world_draw(const dio_world *world, dio_gfx *gfx, dio_error *err)
{
    if (!dio_components_before_draw(world, gfx, err)) return false;
    dio_frame frame = start_frame(world, gfx);
    size_t scene = 0;
    bool drawn = dio_lighting_begin(&frame) && draw_scene(&frame, &scene);
    frame.stage->guests.count = 0;
    if (!drawn) return dio_fail(err, NULL, 0, "out of memory while drawing the world");
    dio_screen_effects effects = dio_world_screen_effects(world);
    if (!dio_texture_size(gfx, effects.table).x) effects.table_strength = 0; /* it was destroyed */
    if (!dio_draw_screen_effects(gfx, &effects, err)) return false;
    emit_plainly(&frame, scene, frame.count);
    return dio_components_after_draw(world, gfx, err);
}
