/* Where nodes stand: on their pivots, at the feet of their pictures, or on footprints. */
#include "world/stage.h"

#include <diorama/component.h>
#include <diorama/standing.h>

#include <stdlib.h>

#define USUAL_SLOPE 0.5F
#define EMITTER_REACH 32 /* units of the world round an emitter, in which it is put in order */
enum { MOST_RELIEFS = 8192, TABLE_SIZE = 2 * MOST_RELIEFS };

static void free_outlines(dio_world *world, void *state, dio_node node, void *data)
{
    (void)world, (void)state, (void)node;
    free(((dio_given_footprint *)data)->outlines);
}

const dio_component dio_footprints = {.name = "footprints",
                                      .state_size = sizeof(uint32_t),
                                      .node_size = sizeof(dio_given_footprint),
                                      .remove = free_outlines};

/* In one block. NULL if memory ran out. */
static dio_outline *copy_outlines(const dio_outline *outlines, size_t count)
{
    size_t total = 0;
    for (size_t i = 0; i < count; i++) total += outlines[i].count;
    dio_outline *copy = malloc(count * sizeof *copy + total * sizeof(dio_vec2));
    if (!copy) return NULL;
    dio_vec2 *points = (dio_vec2 *)(copy + count);
    for (size_t i = 0; i < count; points += outlines[i++].count) {
        copy[i] = (dio_outline){points, outlines[i].count};
        if (outlines[i].count)
            memcpy(points, outlines[i].points, outlines[i].count * sizeof *points);
    }
    return copy;
}

bool dio_node_set_footprint(dio_world *world, dio_node node, const dio_outline *outlines,
                            size_t count, dio_error *err)
{
    dio_given_footprint given = {.relief.is_slanted = true, .count = count};
    if (count && !dio_footprint_of(outlines, count, &given.relief.footprint, &given.relief.rear))
        return dio_fail(err, NULL, 0, "a footprint needs finite points, and some width");
    given.outlines = count ? copy_outlines(outlines, count) : NULL;
    if (count && !given.outlines) return dio_fail(err, NULL, 0, "out of memory for a footprint");
    dio_given_footprint *kept = dio_node_attach(world, node, &dio_footprints, err);
    free(kept ? kept->outlines : given.outlines);
    if (!kept) return false;
    given.number = ++*(uint32_t *)dio_component_state(world, &dio_footprints);
    *kept = given;
    if (!count) dio_node_detach(world, node, &dio_footprints);
    dio_drawn_expire(world, dio_slot(node));
    return true;
}

/* The index of a picture's relief, plus one; 0 if there is no room. */
static uint32_t find_relief(const dio_frame *frame, dio_texture texture, dio_rect source)
{
    dio_stage *stage = frame->stage;
    if (!stage->relief_table) stage->relief_table = calloc(TABLE_SIZE, sizeof(uint32_t));
    if (!stage->relief_table) return 0;
    uint32_t version = dio_relief_version(frame->gfx, texture);
    uint32_t hash = dio_noise(dio_order_key(source.x), dio_order_key(source.y), texture.id);
    for (;; hash++) {
        uint32_t *entry = &stage->relief_table[hash % TABLE_SIZE];
        if (!*entry) {
            if (stage->reliefs.count == MOST_RELIEFS ||
                !DIO_PUSH(stage->reliefs,
                          (dio_known_relief){texture, UINT32_MAX, .source = source}))
                return 0;
            *entry = (uint32_t)stage->reliefs.count;
        }
        dio_known_relief *known = &stage->reliefs.items[*entry - 1];
        if (known->texture.id != texture.id || known->source.x != source.x ||
            known->source.y != source.y || known->source.w != source.w ||
            known->source.h != source.h)
            continue;
        if (known->version != version)
            known->relief = dio_relief_of(frame->gfx, texture, source, USUAL_SLOPE, NULL, 0);
        known->version = version;
        return *entry;
    }
}

void dio_reliefs_trim(const dio_frame *frame)
{
    dio_stage *stage = frame->stage;
    bool is_full = stage->reliefs.count == MOST_RELIEFS;
    uint64_t changes = dio_relief_changes(frame->gfx);
    if (!is_full && (changes == stage->relief_changes || !stage->reliefs.count)) {
        stage->relief_changes = changes;
        return;
    }
    stage->relief_changes = changes;
    for (size_t slot = 0; slot < frame->world->slot_count; slot++)
        frame->world->placements[slot].studied = false;
    if (!is_full) return;
    stage->reliefs.count = 0;
    memset(stage->relief_table, 0, TABLE_SIZE * sizeof(uint32_t));
}

/* From a sprite's texels to its root's frame. */
static dio_base texels_of(const dio_placement *placed)
{
    const dio_sprite *sprite = &placed->sprite;
    dio_vec2 corner = dio_vec2_add(sprite->position, placed->root_anchor);
    return (dio_base){
        .origin = {corner.x + (sprite->flip_x ? sprite->size.x : 0), corner.y + placed->lift},
        .scale = {(sprite->flip_x ? -sprite->size.x : sprite->size.x) / sprite->source.w,
                  sprite->size.y / sprite->source.h}};
}

/* A picture whose base is slanted is a wall or a house, unless it is one frame of a figure's. */
static bool has_own_footprint(const dio_record *record, const dio_placement *placed,
                              const dio_relief *relief)
{
    if (!relief->is_slanted || record->animated || placed->sprite.angle != 0 ||
        placed->sprite.flip_y)
        return false;
    dio_base texels = texels_of(placed);
    float lowest = texels.origin.y + relief->foot.y * texels.scale.y;
    return !placed->pivoted ||
           placed->box_foot.y <= lowest + relief->solid.w * fabsf(texels.scale.x) / 8;
}

void dio_study_node(const dio_frame *frame, uint32_t slot)
{
    const dio_world *world = frame->world;
    const dio_record *record = &world->records[slot];
    dio_placement *placed = &world->placements[slot];
    const dio_sprite *sprite = &placed->sprite;
    bool has_picture = sprite->texture.id && !record->painter.draw && sprite->source.h > 0;
    placed->studied = true;
    placed->foot = placed->box_foot;
    placed->relief = has_picture ? find_relief(frame, sprite->texture, sprite->source) : 0;
    placed->has_footprint =
        record->components && dio_node_data(world, (dio_node){world->ids[slot]}, &dio_footprints);
    placed->has_footprint &= placed->stander == slot;
    if (placed->has_footprint || placed->stander != slot) return;
    dio_rect figure = record->painter.figure;
    if (figure.h > 0 && !placed->pivoted)
        placed->foot.y -=
            (sprite->flip_y ? figure.y : 1 - figure.y - figure.h) * fabsf(sprite->size.y);
    if (!placed->relief) return;

    const dio_relief *relief = &frame->stage->reliefs.items[placed->relief - 1].relief;
    placed->has_footprint = has_own_footprint(record, placed, relief);
    dio_base texels = texels_of(placed);
    if (placed->has_footprint) {
        texels.relief = relief;
        placed->foot = dio_base_centre(&texels);
    } else if (!placed->pivoted && relief->solid.h > 0 &&
               sprite->angle == (float)record->drawn.angle) {
        float under = sprite->flip_y ? relief->solid.y : sprite->source.h - relief->foot.y;
        placed->foot.y -= under * texels.scale.y;
    }
}

static const dio_relief *picture_relief(const dio_frame *frame, const dio_placement *placed)
{
    return placed->studied && placed->relief
               ? &frame->stage->reliefs.items[placed->relief - 1].relief
               : NULL;
}

/* A given footprint is measured from the pivot, and so must be what the picture adds to it. */
static dio_base given_base(const dio_frame *frame, uint32_t slot, dio_relief *relief)
{
    const dio_placement *placed = &frame->world->placements[slot];
    const dio_transform *drawn = &frame->world->records[slot].drawn;
    bool is_flipped = frame->world->columns[DIO_NODE_FLIP_X][slot] != 0;
    dio_base base = {relief,
                     {drawn->offset.x, drawn->offset.y},
                     {is_flipped ? -drawn->scale.x : drawn->scale.x, fabs(drawn->scale.y)},
                     0};
    if (is_flipped && !dio_flips_about_pivot(frame->world, slot))
        base.origin.x = placed->left + placed->right - base.origin.x;
    if (base.scale.x == 0 || base.scale.y == 0) return (dio_base){.origin = base.origin};
    const dio_relief *picture = picture_relief(frame, placed);
    dio_rect box = {placed->left, placed->top + placed->lift, placed->right - placed->left,
                    placed->bottom - placed->top};
    if (picture && placed->sprite.angle == 0)
        box = dio_base_rect(texels_of(placed), picture->solid);
    relief->solid =
        (dio_rect){(box.x - base.origin.x) / base.scale.x, (box.y - base.origin.y) / base.scale.y,
                   box.w / fabsf(base.scale.x), box.h / base.scale.y};
    float back = INFINITY;
    const dio_footprint *farthest = relief->rear.count ? &relief->rear : &relief->footprint;
    for (int i = 0; i < farthest->count; i++) back = fminf(back, farthest->knots[i].back);
    relief->height = fmaxf(back - relief->solid.y, 0);
    return base;
}

dio_base dio_node_base(const dio_frame *frame, uint32_t slot)
{
    const dio_world *world = frame->world;
    const dio_placement *placed = &world->placements[slot],
                        *stander = &world->placements[placed->stander];
    dio_vec2 foot = dio_frame_point(frame, dio_drawn_foot(frame, placed));
    float elevation = placed->lift * (float)frame->zoom;
    if (!stander->has_footprint) return (dio_base){.origin = foot, .elevation = elevation};
    dio_given_footprint *given =
        dio_node_data(world, (dio_node){world->ids[placed->stander]}, &dio_footprints);
    dio_base base = given ? given_base(frame, placed->stander, &given->relief) : texels_of(stander);
    dio_point root = dio_drawn_position(world, placed->root);
    return (dio_base){
        given ? base.relief : picture_relief(frame, stander),
        dio_frame_point(frame, (dio_point){root.x + base.origin.x, root.y + base.origin.y}),
        dio_vec2_scale(base.scale, (float)frame->zoom), elevation};
}

dio_rect dio_item_bounds(const dio_frame *frame, uint32_t item)
{
    uint32_t index = item & DIO_ITEM_INDEX;
    if (item & DIO_GUEST) return (dio_rect){0};
    if (item & DIO_PROP) return frame->stage->props.items[index].bounds;
    const dio_placement *placed = &frame->world->placements[index];
    const dio_record *record = &frame->world->records[index];
    if (record->painter.ground) return (dio_rect){0, 0, frame->world->view.x, frame->world->view.y};
    dio_rect box = {placed->left, placed->top, placed->right - placed->left,
                    placed->bottom - placed->top};
    if (record->boundless) {
        float reach = fmaxf(placed->sprite.size.x, placed->sprite.size.y) / 2 + EMITTER_REACH;
        box = (dio_rect){record->drawn.offset.x - reach,
                         record->drawn.offset.y - placed->lift - reach, 2 * reach, 2 * reach};
    } else if (placed->sprite.texture.id && placed->sprite.angle == 0 && !placed->sprite.flip_y) {
        if (!placed->studied) dio_study_node(frame, index);
        const dio_relief *relief = picture_relief(frame, placed);
        if (relief) box = dio_base_rect(texels_of(placed), relief->shown), box.y -= placed->lift;
    }
    dio_point root = dio_drawn_position(frame->world, placed->root);
    dio_vec2 corner = dio_frame_point(frame, (dio_point){root.x + box.x, root.y + box.y});
    return (dio_rect){corner.x, corner.y, box.w * frame->zoom, box.h * frame->zoom};
}

/* Whether it is one of those that are put in order. */
static bool stands(const dio_frame *frame, uint32_t item)
{
    uint32_t index = item & DIO_ITEM_INDEX;
    if (item & DIO_GUEST) return false;
    if (item & DIO_PROP)
        return frame->stage->props.items[index].piece.stance == DIO_STANCE_STANDING;
    const dio_placement *placed = &frame->world->placements[index];
    return dio_sorts_by_depth(frame->world, placed) && !placed->lies;
}

static dio_standing standing_of(const dio_frame *frame, uint32_t item, dio_rect bounds)
{
    const dio_prop *prop =
        item & DIO_PROP ? &frame->stage->props.items[item & DIO_ITEM_INDEX] : NULL;
    dio_base base = prop ? prop->base : dio_node_base(frame, item & DIO_ITEM_INDEX);
    dio_standing standing = {.bounds = bounds,
                             .foot = base.origin,
                             .scale = base.scale,
                             .elevation = base.elevation,
                             .height = bounds.h,
                             .in_order = prop && prop->in_order};
    if (base.relief) {
        standing.footprint = item & DIO_REAR ? &base.relief->rear : &base.relief->footprint;
        standing.height = base.relief->height * base.scale.y;
    }
    /* A deck lies under whatever has its elevation. */
    if (prop && prop->is_deck) standing.height = 0, standing.elevation -= 1;
    /* All that is in a hero's hole must be known to be in front of it or behind. */
    for (size_t i = 0; !prop && i < frame->stage->heroes.count; i++) {
        const dio_hero *hero = &frame->stage->heroes.items[i];
        if (hero->hole.strength > 0 && dio_hero_has(frame, hero, item))
            standing.bounds = dio_rect_union(standing.bounds, dio_hole_bounds(&hero->hole));
    }
    return standing;
}

bool dio_order_by_footprints(dio_frame *frame)
{
    dio_stage *stage = frame->stage;
    if (!stage->sorter) stage->sorter = dio_sorter_create();
    if (!stage->sorter || !DIO_RESERVE(stage->standings, frame->count)) return false;
    dio_standing *standings = stage->standings.items;
    /* The bounds come first, since finding them may add reliefs and so move the others. */
    for (size_t i = 0; i < frame->count; i++) {
        uint32_t item = frame->turns[i].item;
        standings[i] = (dio_standing){.bounds = stands(frame, item) ? dio_item_bounds(frame, item)
                                                                    : (dio_rect){0}};
    }
    for (size_t i = 0; i < frame->count; i++)
        if (standings[i].bounds.w > 0)
            standings[i] = standing_of(frame, frame->turns[i].item, standings[i].bounds);
    if (!dio_part_figures_in_doorways(frame)) return false;
    frame->places =
        dio_sorter_order(stage->sorter, stage->standings.items, frame->count, frame->world->view);
    return frame->places != NULL;
}
