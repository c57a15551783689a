/* Keeping a node in view: a hole in what is in front of it, and its silhouette over what hides it.
 * Both go by the order of the turns, so they work under every dio_sort. */
#include "world/lighting.h"

#include <diorama/effects.h>
#include <diorama/standing.h>

#define HOLE_SIZE 0.95F /* of a node's longer side: the radius, unless one is given */
#define TALL_FROM 1.25F /* of its height: a node that is taller is scenery, and opens */

typedef struct kept_in_view {
    dio_color silhouette;
    bool has_cutaway;
    dio_cutaway cutaway;
    float size; /* only for drawing: see hole_of */
} kept_in_view;

static const dio_component heroes = {.name = "heroes", .node_size = sizeof(kept_in_view)};

static bool change(dio_world *world, dio_node node, kept_in_view wanted, dio_error *err)
{
    kept_in_view *kept = dio_node_attach(world, node, &heroes, err);
    if (!kept) return false;
    *kept = wanted;
    if (!wanted.silhouette && !wanted.has_cutaway) dio_node_detach(world, node, &heroes);
    return true;
}

static kept_in_view settings_of(const dio_world *world, dio_node node)
{
    const kept_in_view *kept = dio_node_data(world, node, &heroes);
    return kept ? *kept : (kept_in_view){0};
}

bool dio_node_set_silhouette(dio_world *world, dio_node node, dio_color color, dio_error *err)
{
    kept_in_view wanted = settings_of(world, node);
    wanted.silhouette = color;
    return change(world, node, wanted, err);
}

dio_color dio_node_silhouette(const dio_world *world, dio_node node)
{
    return settings_of(world, node).silhouette;
}

bool dio_node_set_cutaway(dio_world *world, dio_node node, const dio_cutaway *cutaway,
                          dio_error *err)
{
    if (cutaway && !(cutaway->radius >= 0 && cutaway->radius < INFINITY && cutaway->alpha >= 0 &&
                     cutaway->alpha <= 1))
        return dio_fail(err, NULL, 0, "a cutaway's radius must be 0 or more, and its alpha 0 to 1");
    kept_in_view wanted = settings_of(world, node);
    wanted.has_cutaway = cutaway != NULL;
    if (cutaway) wanted.cutaway = *cutaway;
    return change(world, node, wanted, err);
}

bool dio_node_has_cutaway(const dio_world *world, dio_node node)
{
    return settings_of(world, node).has_cutaway;
}

/* Glows, particles and what lies on the ground neither hide nor need to be seen. */
static bool is_solid(const dio_world *world, uint32_t slot)
{
    const dio_record *record = &world->records[slot];
    const dio_placement *placed = dio_placement_of(world, slot);
    dio_blend blend = placed->sprite.paint.blend;
    return placed->shown && !placed->fixed && !record->boundless && !record->drawn.ground &&
           record->shape != DIO_NODE_GLOW && blend != DIO_BLEND_ADD && blend != DIO_BLEND_MULTIPLY;
}

static dio_rect figure_in(const dio_world *world, uint32_t slot, dio_rect box)
{
    dio_rect part = world->records[slot].painter.figure;
    const dio_sprite *sprite = &world->placements[slot].sprite;
    if (!(part.h > 0)) return box;
    return (dio_rect){box.x + (sprite->flip_x ? 1 - part.x - part.w : part.x) * box.w,
                      box.y + (sprite->flip_y ? 1 - part.y - part.h : part.y) * box.h,
                      part.w * box.w, part.h * box.h};
}

static void add_bounds(const dio_frame *frame, dio_node node, dio_hero *hero)
{
    const dio_world *world = frame->world;
    if (is_solid(world, dio_slot(node))) {
        dio_rect own = dio_item_bounds(frame, dio_slot(node)),
                 figure = figure_in(world, dio_slot(node), own);
        hero->figure = hero->bounds.w > 0 ? dio_rect_union(hero->figure, figure) : figure;
        hero->bounds = hero->bounds.w > 0 ? dio_rect_union(hero->bounds, own) : own;
    }
    for (dio_node child = world->records[dio_slot(node)].first_child; child.id;
         child = world->records[dio_slot(child)].next)
        add_bounds(frame, child, hero);
}

/* It goes by where the node stands, and not by its bounds, which change from frame to frame of a
 * walk. Its size changes in steps that such a walk rarely crosses. */
static dio_cutout hole_of(const dio_frame *frame, dio_hero *hero, kept_in_view *kept)
{
    float zoom = (float)frame->zoom, size = fmaxf(hero->figure.w, hero->figure.h) / zoom;
    if (size > kept->size * 1.2F || size < kept->size / 1.2F) kept->size = size;
    const dio_placement *placed = &frame->world->placements[hero->slot];
    dio_vec2 centre = dio_frame_point(frame, dio_drawn_foot(frame, placed));
    centre.y -= (placed->lift + kept->size / 2) * zoom;
    dio_rect box = hero->figure;
    centre = (dio_vec2){dio_clamp(centre.x, box.x + box.w / 4, box.x + box.w * 3 / 4),
                        dio_clamp(centre.y, box.y + box.h / 3, box.y + box.h * 2 / 3)};
    float radius =
        (kept->cutaway.radius > 0 ? kept->cutaway.radius : kept->size * HOLE_SIZE) * zoom;
    return (dio_cutout){
        .centre = centre, .radii = {radius, radius}, .strength = 1 - kept->cutaway.alpha};
}

bool dio_heroes_find(const dio_frame *frame)
{
    const dio_world *world = frame->world;
    dio_members members = dio_component_members(world, &heroes);
    frame->stage->heroes.count = 0;
    for (size_t i = 0; i < members.count; i++) {
        kept_in_view *kept = (kept_in_view *)members.data + i;
        uint32_t slot = dio_slot(members.nodes[i]);
        dio_hero hero = {.slot = slot,
                         .root = dio_placement_of(world, slot)->root,
                         .silhouette = kept->silhouette,
                         .first = SIZE_MAX};
        add_bounds(frame, members.nodes[i], &hero);
        if (!(hero.bounds.w > 0) ||
            !dio_rects_overlap(hero.bounds, (dio_rect){0, 0, world->view.x, world->view.y}))
            continue;
        if (kept->has_cutaway) hero.hole = hole_of(frame, &hero, kept);
        if (!DIO_PUSH(frame->stage->heroes, hero)) return false;
    }
    return true;
}

static bool is_in_family(const dio_world *world, const dio_hero *hero, uint32_t item)
{
    uint32_t slot = item & DIO_ITEM_INDEX;
    if (item & (DIO_GUEST | DIO_PROP) || world->placements[slot].root != hero->root) return false;
    while (slot != hero->slot && world->records[slot].parent.id)
        slot = dio_slot(world->records[slot].parent);
    return slot == hero->slot;
}

bool dio_hero_has(const dio_frame *frame, const dio_hero *hero, uint32_t item)
{
    return is_in_family(frame->world, hero, item) && is_solid(frame->world, item & DIO_ITEM_INDEX);
}

static bool can_hide(const dio_frame *frame, const dio_hero *hero, uint32_t item)
{
    if (item & (DIO_GUEST | DIO_PROP)) return item & DIO_PROP;
    return is_solid(frame->world, item & DIO_ITEM_INDEX) && !is_in_family(frame->world, hero, item);
}

static const dio_cutout *hole_in(const dio_frame *frame, size_t turn)
{
    uint32_t item = dio_item_at(frame, turn);
    const dio_cutout *nearest = NULL;
    float least = INFINITY;
    for (size_t i = 0; i < frame->stage->heroes.count; i++) {
        const dio_hero *hero = &frame->stage->heroes.items[i];
        if (hero->first >= turn || !(hero->hole.strength > 0) || !can_hide(frame, hero, item))
            continue;
        dio_rect box = dio_item_bounds(frame, item);
        const dio_placement *placed =
            item & DIO_PROP ? NULL : &frame->world->placements[item & DIO_ITEM_INDEX];
        bool is_scenery =
            !placed || placed->has_footprint ||
            figure_in(frame->world, item & DIO_ITEM_INDEX, box).h > hero->figure.h * TALL_FROM ||
            placed->layer > frame->world->placements[hero->slot].layer;
        float away =
            dio_vec2_distance(hero->hole.centre, (dio_vec2){box.x + box.w / 2, box.y + box.h / 2});
        if (!is_scenery || away >= least || !dio_rects_overlap(box, dio_hole_bounds(&hero->hole)))
            continue;
        nearest = &hero->hole;
        least = away;
    }
    return nearest;
}

const dio_cutout *dio_heroes_pass(const dio_frame *frame, size_t turn)
{
    for (size_t i = 0; i < frame->stage->heroes.count; i++) {
        dio_hero *hero = &frame->stage->heroes.items[i];
        if (hero->first == SIZE_MAX && dio_hero_has(frame, hero, dio_item_at(frame, turn)) &&
            !dio_is_in_dark(frame, dio_item_at(frame, turn) & DIO_ITEM_INDEX))
            hero->first = turn;
    }
    return hole_in(frame, turn);
}

/* Makes a mask of what was drawn over a hero from one of its turns on. False if there is none. */
static bool mask_what_hides(dio_frame *frame, const dio_hero *hero, size_t first, size_t end)
{
    frame->as_mask = false;
    for (size_t turn = first; turn < end; turn++) {
        uint32_t item = dio_item_at(frame, turn);
        if (!can_hide(frame, hero, item) ||
            !dio_rects_overlap(dio_item_bounds(frame, item), hero->bounds))
            continue;
        if (!frame->as_mask) {
            dio_rect box = hero->bounds;
            dio_draw_clip(frame->gfx, &(dio_rect){box.x - 2, box.y - 2, box.w + 4, box.h + 4});
            dio_clip_to_span(frame, dio_span_at(frame, first));
            dio_draw_mask(frame->gfx, DIO_MASK_DEFINE);
        }
        frame->as_mask = true;
        dio_draw_item(frame, item, hole_in(frame, turn));
    }
    return frame->as_mask;
}

static bool share_span(const dio_frame *frame, size_t turn, size_t other)
{
    dio_span a = dio_span_at(frame, turn), b = dio_span_at(frame, other);
    return a.left == b.left && a.right == b.right;
}

static void draw_silhouette(dio_frame *frame, const dio_hero *hero, size_t first, size_t end)
{
    if (!mask_what_hides(frame, hero, first, end)) return;
    dio_light_lift(frame->gfx);
    dio_draw_mask(frame->gfx, DIO_MASK_INSIDE);
    dio_draw_effects(frame->gfx, &(dio_effects){.fill = hero->silhouette | DIO_BLACK});
    for (size_t turn = first; turn < end; turn++) {
        uint32_t item = dio_item_at(frame, turn);
        if (!(item & DIO_REAR) && dio_hero_has(frame, hero, item) && share_span(frame, turn, first))
            dio_draw_bare_node(frame, item, hero->silhouette | 0xffffff);
    }
    dio_draw_effects(frame->gfx, NULL);
    dio_draw_mask(frame->gfx, DIO_MASK_OFF);
    dio_draw_clip(frame->gfx, NULL);
}

void dio_heroes_draw_silhouettes(dio_frame *frame, size_t end)
{
    for (size_t i = 0; i < frame->stage->heroes.count; i++) {
        const dio_hero *hero = &frame->stage->heroes.items[i];
        if (!hero->silhouette) continue;
        draw_silhouette(frame, hero, hero->first, end);
        /* In a doorway it has another half, which less is drawn over. */
        for (size_t turn = hero->first; frame->spans && turn < end; turn++) {
            if (share_span(frame, turn, hero->first) ||
                !dio_hero_has(frame, hero, dio_item_at(frame, turn)))
                continue;
            draw_silhouette(frame, hero, turn, end);
            break;
        }
    }
    frame->as_mask = false;
}
