/* A tile map as a node. Under DIO_SORT_DEPTH its standing pieces take turns among the nodes. */
#include "world/lighting.h"
#include "world/tilemap.h"

#include <stdlib.h>

#define OVERHEAD_Z 0.0005F /* nearer than any node in layer 0 */
#define HAIR 0.002F        /* a piece is behind an actor on its own line, however the sums round */
enum { LAYERS_BELOW = 8 }; /* how far down a tile looks for what it rests on */

typedef struct map_node {
    dio_tilemap *tilemap;
    dio_rect extent;
    /* For the frame being drawn: */
    dio_frame *frame; /* NULL unless it is sorted or lit */
    dio_map_view view;
    bool is_sorted, is_lit;
    DIO_ARRAY(dio_sprite) sprites; /* what it draws in its own turn, unless it is lit */
    DIO_ARRAY(dio_prop) props;     /* and if it is */
} map_node;

static void draw_whole(dio_frame *frame, const dio_prop *prop, const dio_parts *parts)
{
    dio_lit_as lit = frame->lighting ? dio_light_prop(frame, prop) : DIO_LIT_WHOLE;
    if (lit == DIO_LIT_HIDDEN) return;
    dio_parts lit_parts = *parts;
    lit_parts.as_faces = lit == DIO_LIT_FACES;
    if ((parts->in_depth || lit_parts.as_faces) && dio_has_parts(&prop->base)) {
        dio_draw_parts(frame, &lit_parts);
        return;
    }
    if (parts->hole) dio_draw_cutout(frame->gfx, parts->hole);
    dio_draw_sprite(frame->gfx, parts->sprite);
    if (parts->hole) dio_draw_cutout(frame->gfx, NULL);
}

void dio_draw_prop(dio_frame *frame, const dio_prop *prop, bool is_rear, const dio_cutout *hole)
{
    dio_sprite sprite = prop->piece.sprite;
    bool stands = prop->piece.stance == DIO_STANCE_STANDING;
    if (stands && prop->base.relief)
        sprite.z = dio_z_in_frame(frame, dio_base_centre(&prop->base).y);
    if (stands) sprite.paint.depth = dio_depth_for(frame, sprite.z);
    if (!frame->places) sprite.z = prop->piece.sprite.z;
    draw_whole(frame, prop,
               &(dio_parts){&sprite, &prop->base, prop->bounds, hole, is_rear,
                            stands && frame->places, false});
}

static void draw(void *data, dio_gfx *gfx, const dio_sprite *box, dio_vec2 scale)
{
    (void)scale;
    map_node *shown = data;
    shown->view.z = box->z;
    if (!shown->frame) {
        dio_tilemap_draw(shown->tilemap, &shown->view);
        return;
    }
    for (size_t i = 0; i < shown->sprites.count; i++) shown->sprites.items[i].z = box->z;
    if (shown->sprites.count) dio_draw_sprites(gfx, shown->sprites.items, shown->sprites.count);
    for (dio_prop *prop = shown->props.items; prop < shown->props.items + shown->props.count;
         prop++) {
        prop->piece.sprite.z = box->z;
        draw_whole(shown->frame, prop,
                   &(dio_parts){.sprite = &prop->piece.sprite,
                                .base = &prop->base,
                                .bounds = prop->bounds,
                                .hole = shown->frame->hole});
    }
}

static void release(void *data)
{
    map_node *shown = data;
    dio_tilemap_destroy(shown->tilemap);
    free(shown->sprites.items);
    free(shown->props.items);
    free(shown);
}

static map_node *map_node_of(const dio_world *world, dio_node node)
{
    const dio_record *record = dio_record_of(world, node);
    return record && record->painter.draw == draw ? record->painter.data : NULL;
}

dio_nodes dio_world_tilemaps(dio_world *world)
{
    size_t kept = 0;
    for (size_t i = 0; i < world->tilemaps.count; i++)
        if (map_node_of(world, world->tilemaps.items[i]))
            world->tilemaps.items[kept++] = world->tilemaps.items[i];
    world->tilemaps.count = kept;
    return (dio_nodes){world->tilemaps.items, kept};
}

bool dio_node_set_tilemap(dio_world *world, dio_node node, dio_tilemap *tilemap)
{
    dio_world_tilemaps(world);
    map_node *shown = dio_is_live(world, node) ? calloc(1, sizeof *shown) : NULL;
    if (!shown || (!map_node_of(world, node) && !DIO_PUSH(world->tilemaps, node))) {
        free(shown);
        dio_tilemap_destroy(tilemap);
        return false;
    }
    shown->tilemap = tilemap;
    shown->extent = dio_map_extent(tilemap->map, dio_map_cells(tilemap->map));
    dio_painter painter = {.draw = draw,
                           .release = release,
                           .data = shown,
                           .size = {shown->extent.w, shown->extent.h},
                           .ground = true};
    return dio_node_set_painter(world, node, &painter);
}

dio_tilemap *dio_node_take_tilemap(dio_world *world, dio_node node)
{
    map_node *shown = map_node_of(world, node);
    if (!shown) return NULL;
    dio_tilemap *tilemap = shown->tilemap;
    shown->tilemap = NULL;
    dio_node_set_painter(world, node, NULL);
    return tilemap;
}

dio_tilemap *dio_node_tilemap(const dio_world *world, dio_node node)
{
    const map_node *shown = map_node_of(world, node);
    return shown ? shown->tilemap : NULL;
}

/* Given where the sprite's pivot is, and the units there are to one of the world. */
static dio_map_place place_at(const map_node *shown, const dio_sprite *box, dio_point at,
                              double zoom)
{
    dio_point size = {box->size.x * zoom, box->size.y * zoom};
    dio_point scale = {size.x / shown->extent.w, size.y / shown->extent.h};
    return (dio_map_place){{at.x - box->pivot.x * size.x - shown->extent.x * scale.x,
                            at.y - box->pivot.y * size.y - shown->extent.y * scale.y},
                           scale};
}

dio_map_place dio_node_map_place(const dio_world *world, dio_node node)
{
    const map_node *shown = map_node_of(world, node);
    if (!shown) return (dio_map_place){{NAN, NAN}, {NAN, NAN}};
    dio_point scale = dio_transform_of(world, dio_slot(node))->scale;
    dio_vec2 pivot = {dio_node_get(world, node, DIO_NODE_PIVOT_X),
                      dio_node_get(world, node, DIO_NODE_PIVOT_Y)};
    dio_sprite box = {
        .size = {dio_node_get(world, node, DIO_NODE_WIDTH) * fabs(scale.x),
                 dio_node_get(world, node, DIO_NODE_HEIGHT) * fabs(scale.y)},
        .pivot = {scale.x < 0 ? 1 - pivot.x : pivot.x, scale.y < 0 ? 1 - pivot.y : pivot.y}};
    return place_at(shown, &box, dio_node_world_position(world, node), 1);
}

typedef struct spreading {
    map_node *shown;
    size_t layer;
    size_t first_standing; /* the lowest layer with a tile that stands, or SIZE_MAX */
    float elevation;       /* that the layer says it has */
    dio_vec2 unrounding;   /* from where the map is drawn to where it is */
    bool is_raised;        /* it is moved up from that one */
    bool on_grid, failed;
} spreading;

static dio_base tile_base(const spreading *job, const dio_prop *prop, const dio_map_tile *tile,
                          uint32_t gid, const dio_relief *relief)
{
    const dio_tilemap *tilemap = job->shown->tilemap;
    dio_vec2 scale = job->shown->view.scale;
    dio_rect box = tilemap->tiles[tile->index].box;
    bool is_flipped = gid & DIO_GID_FLIP_X;
    return (dio_base){
        relief,
        {prop->cell.x + (box.x + (is_flipped ? box.w : 0) - tilemap->grid.width / 2) * scale.x,
         prop->cell.y + (box.y - tilemap->grid.height / 2) * scale.y},
        {(is_flipped ? -box.w : box.w) / tile->source.w * scale.x,
         box.h / tile->source.h * scale.y},
        0};
}

static bool is_unturned(uint32_t gid)
{
    return !(gid & (DIO_GID_FLIP_Y | DIO_GID_DIAGONAL | DIO_GID_TURN_120));
}

/* A tile over a standing one in its cell is stacked on that if its layer is moved up. If it is not,
 * but seems to stand behind the other, it hangs on it. */
static void rest_on_support(const spreading *job, dio_prop *prop)
{
    const dio_tilemap *tilemap = job->shown->tilemap;
    const dio_map *map = tilemap->map;
    dio_vec2 offset = map->layers[job->layer].offset;
    for (size_t layer = DIO_MAX(job->first_standing + LAYERS_BELOW, job->layer) - LAYERS_BELOW;
         layer < job->layer; layer++) {
        uint32_t gid = tilemap->layers[layer].shown
                           ? dio_map_get(map, layer, prop->piece.x, prop->piece.y)
                           : 0;
        const dio_map_tile *tile = dio_map_tile_of(map, gid);
        float lift = (map->layers[layer].offset.y - offset.y) * job->shown->view.scale.y;
        if (!tile || map->layers[layer].offset.x != offset.x || lift < 0 ||
            dio_tile_stance(tilemap, layer, tile) != DIO_STANCE_STANDING)
            continue;
        const dio_tile_relief *support = dio_tile_relief_of(tilemap, tile);
        if (lift > 0) {
            prop->base.elevation = lift;
            prop->piece.stance = DIO_STANCE_STANDING;
        } else if (support && is_unturned(gid) && prop->piece.stance == DIO_STANCE_STANDING &&
                   !dio_map_tile_of(map, prop->piece.gid)->shapes.count) {
            dio_base under = tile_base(job, prop, tile, gid, &support->in_cell);
            if (dio_base_is_behind(&prop->base, &under)) prop->base = under, prop->hangs = true;
        }
        return;
    }
}

static void stand_tile(const spreading *job, dio_prop *prop, const dio_map_tile *tile,
                       const dio_tile_relief *relief)
{
    prop->base = tile_base(job, prop, tile, prop->piece.gid, &relief->in_cell);
    prop->bounds = dio_base_rect(prop->base, relief->alone.shown);
    prop->base.elevation = job->elevation;
    prop->is_deck = prop->piece.stance == DIO_STANCE_FLAT;
    if (job->elevation > 0)
        prop->piece.stance = DIO_STANCE_STANDING;
    else if (job->first_standing < job->layer)
        rest_on_support(job, prop);
    prop->base.origin.y += prop->base.elevation;
    prop->in_order = relief->keeps_to_cell || relief->is_level || prop->hangs;
    if (relief->keeps_to_cell || prop->hangs)
        prop->piece.foot.y += prop->base.elevation;
    else if (relief->is_level)
        prop->piece.foot.y = prop->base.origin.y + relief->lowest * prop->base.scale.y;
    else
        prop->piece.foot = dio_base_centre(&prop->base);
}

static void stand_object(dio_prop *prop, const dio_relief *relief, float elevation)
{
    const dio_sprite *sprite = &prop->piece.sprite;
    dio_base base = {
        relief,
        {sprite->position.x + (sprite->flip_x ? sprite->size.x : 0), sprite->position.y},
        {(sprite->flip_x ? -sprite->size.x : sprite->size.x) / sprite->source.w,
         sprite->size.y / sprite->source.h},
        elevation};
    prop->bounds = dio_base_rect(base, relief->shown);
    base.origin.y += elevation;
    if (relief->is_slanted) {
        prop->base = base;
        prop->piece.foot = dio_base_centre(&base);
    } else {
        /* An isometric object is placed by the middle of its base, which may be above the foot. */
        prop->piece.foot.y =
            fminf(prop->piece.foot.y + elevation, base.origin.y + relief->foot.y * base.scale.y);
        prop->base = (dio_base){.origin = prop->piece.foot, .elevation = elevation};
    }
}

static dio_rect bounds_of(const dio_sprite *sprite)
{
    if (sprite->angle == 0)
        return (dio_rect){sprite->position.x, sprite->position.y, sprite->size.x, sprite->size.y};
    float reach = dio_vec2_length(sprite->size) * (sprite->pivot.x == 0 ? 1 : 0.5F);
    return (dio_rect){sprite->position.x - reach, sprite->position.y - reach, 2 * reach, 2 * reach};
}

static dio_prop prop_of(const spreading *job, const dio_map_piece *piece, bool may_stand)
{
    const dio_tilemap *tilemap = job->shown->tilemap;
    const dio_map_tile *tile = dio_map_tile_of(tilemap->map, piece->gid);
    dio_prop prop = {.piece = *piece,
                     .base.origin = piece->foot,
                     .bounds = bounds_of(&piece->sprite),
                     .cell = piece->foot};
    if (!tile) return prop;
    if (tilemap->map->orientation == DIO_MAP_ORTHOGONAL)
        prop.cell.y -= tilemap->grid.height / 2 * job->shown->view.scale.y;
    prop.top = prop.bounds.y + prop.bounds.h * tilemap->tiles[tile->index].shown->headroom;
    prop.on_grid = job->on_grid && !piece->object;
    const dio_tile_relief *relief = may_stand && piece->sprite.angle == 0 && !piece->sprite.flip_y
                                        ? dio_tile_relief_of(tilemap, tile)
                                        : NULL;
    if (relief && piece->object) stand_object(&prop, &relief->alone, job->elevation);
    if (relief && !piece->object) stand_tile(job, &prop, tile, relief);
    if (tile->frame_count) prop.bounds = bounds_of(&piece->sprite);
    if (prop.piece.stance != DIO_STANCE_STANDING)
        prop.base = (dio_base){.origin = piece->foot};
    else if (prop.base.relief && job->shown->is_sorted)
        job->shown->frame->has_footprints |= !relief->is_level || prop.base.elevation > 0;
    return prop;
}

static void sort_piece(void *data, const dio_map_piece *piece)
{
    spreading *job = data;
    map_node *shown = job->shown;
    bool may_stand = piece->stance == DIO_STANCE_STANDING ||
                     (piece->stance == DIO_STANCE_FLAT && (job->elevation > 0 || job->is_raised));
    if (piece->stance == DIO_STANCE_FLAT && !may_stand && !shown->is_lit) {
        job->failed |= !DIO_PUSH(shown->sprites, piece->sprite);
        return;
    }
    if (piece->stance == DIO_STANCE_STANDING && !piece->object)
        job->first_standing = DIO_MIN(job->first_standing, job->layer);
    dio_prop prop = prop_of(job, piece, may_stand);
    dio_frame *frame = shown->frame;
    prop.is_lit = shown->is_lit;
    if (prop.piece.stance == DIO_STANCE_STANDING)
        frame->lowest = fmaxf(frame->lowest, prop.bounds.y + prop.bounds.h + prop.base.elevation);
    if (shown->is_sorted && prop.piece.stance != DIO_STANCE_FLAT) {
        bool stands = prop.piece.stance == DIO_STANCE_STANDING;
        double y = (prop.piece.foot.y + job->unrounding.y + frame->corner.y) / frame->zoom - HAIR;
        prop.rank = stands ? (float)y : 0;
        prop.piece.sprite.z = stands ? dio_z_in_world(frame, y) : OVERHEAD_Z;
        prop.base.origin = dio_vec2_add(prop.base.origin, job->unrounding);
        prop.base.origin.y -= HAIR;
        job->failed |= !DIO_PUSH(frame->stage->props, prop);
    } else if (shown->is_lit) {
        job->failed |= !DIO_PUSH(shown->props, prop);
    } else {
        job->failed |= !DIO_PUSH(shown->sprites, piece->sprite);
    }
}

static bool spread(map_node *shown, dio_point exact)
{
    const dio_frame *frame = shown->frame;
    const dio_map *map = shown->tilemap->map;
    dio_point drawn = shown->view.origin;
    if (frame->stage->lenses[0].whole)
        drawn = (dio_point){round(drawn.x * frame->density) / frame->density,
                            round(drawn.y * frame->density) / frame->density};
    dio_vec2 cell = {shown->tilemap->grid.width * shown->view.scale.x,
                     shown->tilemap->grid.height * shown->view.scale.y};
    spreading job = {.shown = shown,
                     .first_standing = SIZE_MAX,
                     .unrounding = {exact.x - drawn.x, exact.y - drawn.y},
                     .on_grid =
                         shown->is_lit && dio_lighting_has_cells(frame, map->orientation, cell)};
    for (; job.layer < map->layer_count; job.layer++) {
        const dio_map_layer *layer = &map->layers[job.layer];
        job.elevation = shown->tilemap->layers[job.layer].merged.elevation * shown->view.scale.y;
        job.is_raised = job.first_standing < job.layer &&
                        layer->offset.y < map->layers[job.first_standing].offset.y;
        bool needs_cells = shown->is_lit || job.elevation > 0 || job.is_raised;
        dio_tilemap_walk_pages(shown->tilemap, job.layer, &shown->view,
                               needs_cells ? DIO_PAGE_NONE : DIO_PAGE_FLAT, sort_piece, &job);
    }
    return !job.failed;
}

bool dio_tilemaps_prepare(dio_frame *frame)
{
    const dio_world *world = frame->world;
    frame->stage->props.count = 0;
    for (size_t i = 0; i < world->tilemaps.count; i++) {
        map_node *shown = map_node_of(world, world->tilemaps.items[i]);
        if (!shown) continue;
        uint32_t slot = dio_slot(world->tilemaps.items[i]);
        const dio_placement *placed = dio_placement_of(world, slot);
        dio_lens lens = frame->stage->lenses[placed->fixed];
        dio_map_place pixels =
            place_at(shown, &placed->sprite, dio_lens_project(&lens, world, placed), lens.scale);
        dio_tilemap_set_time(shown->tilemap, dio_node_time(world, slot));
        shown->view = (dio_map_view){
            .origin =
                dio_point_scale(dio_point_sub(pixels.origin, lens.corner), frame->units_per_pixel),
            .scale = {pixels.scale.x / frame->density, pixels.scale.y / frame->density},
            .size = world->view,
            .tint = placed->sprite.tint,
            .id = placed->sprite.id,
            .paint = {.blend = placed->sprite.paint.blend, .filter = world->filter},
        };
        shown->is_sorted = placed->shown && dio_sorts_by_depth(world, placed) && !placed->masked;
        shown->is_lit =
            placed->shown && frame->lighting && !placed->fixed && dio_lights_pieces(frame, slot);
        shown->frame = shown->is_sorted || shown->is_lit ? frame : NULL;
        shown->sprites.count = shown->props.count = 0;
        lens.whole = false;
        pixels =
            place_at(shown, &placed->sprite, dio_lens_project(&lens, world, placed), lens.scale);
        if (shown->frame &&
            !spread(shown, dio_point_scale(dio_point_sub(pixels.origin, lens.corner),
                                           frame->units_per_pixel)))
            return false;
    }
    return true;
}
