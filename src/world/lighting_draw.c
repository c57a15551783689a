/* Lights a world's frame: each node and each piece of a map gets its light as it is drawn. */
#include "light/state.h"
#include "world/lighting.h"

#define GROUND_FROM 3       /* tiles: a thing that is wider lies on the floor */
#define ENGAGED_LEVEL 0.35F /* of a threat that is fought in the dark */
#define MARGIN 24           /* cells round the view in which walls can shade it */
#define ROUNDING 1.5F       /* how far from its cell a tile may be drawn */

static dio_light *light_of(const dio_frame *frame)
{
    return frame->lighting->map->light;
}

/* Where a node takes its light, and gives it, in the light's cells. */
static dio_vec2 place_of(const dio_frame *frame, uint32_t slot)
{
    const dio_world *world = frame->world;
    const dio_lit_map *map = frame->lighting->map;
    const dio_placement *placed = dio_placement_of(world, slot);
    dio_point root = dio_drawn_position(world, placed->root), foot = dio_drawn_foot(frame, placed);
    const dio_record *record = &world->records[slot];
    if (!isfinite(placed->left)) {
        if (placed->stander == slot) foot = dio_point_add(root, record->drawn.offset);
        return dio_light_place(map, foot);
    }
    if (!dio_stands_inside(record, world->columns[DIO_NODE_PIVOT_X][slot]) &&
        !placed->has_footprint)
        foot.x = root.x + (placed->left + placed->right) / 2;
    if (map->grid.kind == DIO_SIDE_VIEW)
        return dio_light_place(map,
                               (dio_point){foot.x, root.y + (placed->top + placed->bottom) / 2});
    const dio_placement *stander = &world->placements[placed->stander];
    bool is_inside = stander->has_footprint ||
                     dio_stands_inside(&world->records[placed->stander],
                                       world->columns[DIO_NODE_PIVOT_Y][placed->stander]);
    /* A pivot on the top edge is where it sorts, but all of it lies below that. */
    if (!is_inside && stander->pivoted && stander->sprite.angle == 0)
        foot.y = root.y + stander->bottom + stander->lift;
    return dio_light_place(map,
                           dio_light_point(map, foot, stander->bottom - stander->top, is_inside));
}

/* A node that is hidden neither sees, shines nor threatens. */
static bool takes_part(const dio_world *world, dio_node node, const dio_light_role *role)
{
    if (!role->is_viewer && !role->is_lamp && !role->is_threat) return false;
    return !dio_placement_of(world, dio_slot(node))->fixed &&
           world->records[dio_slot(node)].drawn.visible;
}

static bool gather(const dio_frame *frame)
{
    dio_lighting *lighting = frame->lighting;
    dio_members members = dio_component_members(frame->world, &dio_lighting_component);
    lighting->viewers.count = lighting->lamps.count = lighting->threats.count = 0;
    for (size_t i = 0; i < members.count; i++) {
        dio_light_role role = ((const dio_light_role *)members.data)[i];
        if (!takes_part(frame->world, members.nodes[i], &role)) continue;
        dio_vec2 at = role.viewer.position = role.lamp.position =
            place_of(frame, dio_slot(members.nodes[i]));
        role.viewer.facing = dio_light_direction(lighting->map, role.viewer.facing);
        role.lamp.facing = dio_light_direction(lighting->map, role.lamp.facing);
        float reach = dio_or_default(role.viewer.radius, 9) + 1;
        if (role.is_viewer)
            dio_lit_map_follow(lighting->map,
                               (dio_rect){at.x - reach, at.y - reach, reach * 2, reach * 2});
        if ((role.is_viewer && !DIO_PUSH(lighting->viewers, role.viewer)) ||
            (role.is_lamp && !DIO_PUSH(lighting->lamps, role.lamp)) ||
            (role.is_threat && !DIO_PUSH(lighting->threats, at)))
            return false;
    }
    return true;
}

static dio_projection through_lens(const dio_frame *frame, dio_projection grid)
{
    const dio_lens *lens = &frame->stage->lenses[0];
    dio_point origin = {grid.origin.x * lens->scale, grid.origin.y * lens->scale};
    if (lens->whole) origin = (dio_point){dio_whole_pixel(origin.x), dio_whole_pixel(origin.y)};
    grid.tile = dio_vec2_scale(grid.tile, (float)frame->zoom);
    grid.origin = (dio_vec2){(origin.x - lens->corner.x) / frame->density,
                             (origin.y - lens->corner.y) / frame->density};
    return dio_projection_sound(&grid);
}

bool dio_lighting_begin(dio_frame *frame)
{
    dio_lighting *lighting = frame->lighting = dio_lighting_of(frame->world);
    if (!lighting) return true;
    dio_lit_map *map = lighting->map;
    dio_light *light = map->light;
    dio_vec2 view = frame->world->view;
    dio_lit_map_follow(map, (dio_rect){0});
    dio_lit_map_follow_nodes(map);
    light->projection = through_lens(frame, map->grid);
    dio_irect seen = dio_cells_under(light, (dio_rect){0, 0, view.x, view.y});
    dio_lit_map_follow(map, (dio_rect){seen.left - MARGIN, seen.top - MARGIN,
                                       seen.right - seen.left + 2 * MARGIN,
                                       seen.bottom - seen.top + 2 * MARGIN});
    if (!gather(frame)) return false;
    dio_light_scene scene = {.seconds = (float)lighting->seconds,
                             .projection = light->projection,
                             .view = view,
                             .viewers = lighting->viewers.items,
                             .viewer_count = lighting->viewers.count,
                             .lamps = lighting->lamps.items,
                             .lamp_count = lighting->lamps.count,
                             .threats = lighting->threats.items,
                             .threat_count = lighting->threats.count,
                             .helpless = lighting->helpless};
    lighting->seconds = 0;
    lighting->steps = 0;
    if (!dio_light_update(light, &scene, NULL)) return false;

    /* The lens takes the kick, so that the nodes move with the light. */
    dio_lens *lens = &frame->stage->lenses[0];
    lens->corner.x -= dio_whole_pixel(light->dread.kick.x * frame->density);
    lens->corner.y -= dio_whole_pixel(light->dread.kick.y * frame->density);
    dio_frame_aim(frame);
    light->projection = through_lens(frame, map->grid);
    float top = dio_z_in_frame(frame, 0);
    light->glow_depth = (dio_glow_depth){frame->world->sort == DIO_SORT_DEPTH, top,
                                         (dio_z_in_frame(frame, view.y) - top) / view.y};
    return true;
}

void dio_lighting_survey(const dio_frame *frame)
{
    float lowest = frame->lowest;
    for (size_t turn = 0; dio_has_shapes(light_of(frame)) && turn < frame->count; turn++) {
        uint32_t item = frame->turns[turn].item;
        const dio_placement *placed =
            item > DIO_ITEM_INDEX ? NULL : &frame->world->placements[item];
        if (placed && !placed->fixed && !placed->lies)
            lowest = fmaxf(lowest, dio_frame_point(frame, dio_drawn_foot(frame, placed)).y);
    }
    light_of(frame)->overhang = lowest - frame->world->view.y + 8;
}

bool dio_lighting_has_cells(const dio_frame *frame, dio_orientation orientation, dio_vec2 cell)
{
    const dio_projection *p = &light_of(frame)->projection;
    bool has_diamonds = orientation == DIO_MAP_ISOMETRIC || orientation == DIO_MAP_STAGGERED;
    return orientation != DIO_MAP_HEXAGONAL && has_diamonds == (p->kind == DIO_ISOMETRIC) &&
           fabsf(cell.x / p->tile.x - 1) < 0.01F && fabsf(cell.y / p->tile.y - 1) < 0.01F;
}

/* The nearest of a node and its ancestors to say how it is lit, and the nearest threat. */
typedef struct inheritance {
    dio_lit_mode mode;
    const dio_threat *threat;
    uint32_t threat_slot;
} inheritance;

static inheritance inherit(const dio_world *world, uint32_t slot)
{
    inheritance found = {0};
    for (dio_node node = {world->ids[slot]}; node.id;
         node = world->records[dio_slot(node)].parent) {
        const dio_light_role *role = world->records[dio_slot(node)].components
                                         ? dio_node_data(world, node, &dio_lighting_component)
                                         : NULL;
        if (role && !found.mode) found.mode = role->mode;
        if (role && !found.threat && role->is_threat) {
            found.threat = &role->threat;
            found.threat_slot = dio_slot(node);
        }
    }
    if (!found.mode) found.mode = DIO_LIT_AUTO;
    return found;
}

bool dio_lights_pieces(const dio_frame *frame, uint32_t slot)
{
    return light_of(frame)->look.enabled && inherit(frame->world, slot).mode == DIO_LIT_AUTO;
}

static bool is_unseen_threat(const dio_frame *frame, inheritance is)
{
    return is.threat && !is.threat->engaged &&
           !dio_light_shows(light_of(frame), place_of(frame, is.threat_slot));
}

static bool is_unexplored(const dio_light *light, const dio_footing *footing)
{
    return light->look.fog && !dio_footing_is_lit(light, footing);
}

bool dio_is_in_dark(const dio_frame *frame, uint32_t slot)
{
    if (!frame->lighting) return false;
    inheritance is = inherit(frame->world, slot);
    dio_vec2 at = place_of(frame, slot);
    return is_unseen_threat(frame, is) ||
           (is.mode != DIO_LIT_NONE && !is.threat &&
            is_unexplored(light_of(frame), &(dio_footing){.area = {at.x, at.y, 0, 0}}));
}

static dio_lit_as apply(const dio_frame *frame, dio_footing footing)
{
    if (is_unexplored(light_of(frame), &footing)) return DIO_LIT_HIDDEN;
    dio_light_apply(light_of(frame), frame->gfx, &footing);
    return DIO_LIT_WHOLE;
}

static dio_lit_as as_ground(const dio_frame *frame)
{
    dio_light_apply_ground(light_of(frame), frame->gfx);
    return DIO_LIT_WHOLE;
}

static dio_lit_as unlit(const dio_frame *frame)
{
    dio_light_lift(frame->gfx);
    return DIO_LIT_WHOLE;
}

/* A wall's top is that of its picture, unless the game has said otherwise. A picture that hardly
 * rises is the floor under the wall. */
static dio_lit_as on_cell(const dio_frame *frame, dio_vec2 place, float top)
{
    const dio_light *light = light_of(frame);
    dio_vec2 cell = {floorf(place.x), floorf(place.y)};
    float height = 0;
    if (dio_on_map(light, cell) &&
        light->cells[dio_cell_index(light, (int)cell.x, (int)cell.y)] & CELL_WALL)
        height = dio_project_sound(&light->projection, cell, 0).y - top;
    if (height < light->projection.tile.y / 5)
        height = 0;
    else if (frame->lighting->map->wall_height >= 0)
        height = frame->lighting->map->wall_height * (float)frame->zoom;
    return apply(frame, (dio_footing){{cell.x, cell.y, 1, 1}, height, 0});
}

/* For what has a footprint, among shapes. Their insides are lit from any side. */
static dio_lit_as on_footprint(const dio_frame *frame, const dio_base *base)
{
    const dio_light *light = light_of(frame);
    dio_vec2 centre = dio_unproject(&light->projection, dio_base_centre(base));
    if (!dio_has_parts(base))
        return apply(frame, (dio_footing){.area = {centre.x, centre.y, 0, 0}});
    float reach = base->relief->solid.w * fabsf(base->scale.x) / light->projection.tile.x * 0.7F;
    dio_footing around = {.area = {centre.x - reach, centre.y - reach, 2 * reach, 2 * reach}};
    return is_unexplored(light, &around) ? DIO_LIT_HIDDEN : DIO_LIT_FACES;
}

static bool is_wide(const dio_frame *frame, float width)
{
    return width > GROUND_FROM * light_of(frame)->projection.tile.x;
}

/* Particles that add keep their colours, but not in the unexplored dark. An upright flame goes by
 * where it stands, since the floor behind it may be unexplored. */
static dio_lit_as light_emitter(const dio_frame *frame, uint32_t slot)
{
    dio_light *light = light_of(frame);
    const dio_sprite *sprite = &frame->world->placements[slot].sprite;
    dio_vec2 at = place_of(frame, slot);
    dio_footing footing = {.area = {at.x, at.y, 0, 0}};
    bool is_upright = light->projection.kind == DIO_ISOMETRIC &&
                      !is_wide(frame, sprite->size.x * (float)frame->zoom);
    if (is_upright) return apply(frame, footing);
    if (sprite->paint.blend != DIO_BLEND_ADD) return as_ground(frame);
    dio_apply_explored(light, frame->gfx);
    return DIO_LIT_WHOLE;
}

dio_lit_as dio_light_node(const dio_frame *frame, uint32_t slot, const dio_base *base)
{
    const dio_world *world = frame->world;
    const dio_light *light = light_of(frame);
    if (!light->look.enabled) return DIO_LIT_WHOLE;
    const dio_placement *placed = &world->placements[slot];
    const dio_record *record = &world->records[slot];
    inheritance is = inherit(world, slot);
    if (is_unseen_threat(frame, is)) return DIO_LIT_HIDDEN;
    if (is.mode == DIO_LIT_NONE) return unlit(frame);
    if (record->boundless && is.mode == DIO_LIT_AUTO && !is.threat)
        return light_emitter(frame, slot);
    dio_blend blend = placed->sprite.paint.blend;
    if (blend == DIO_BLEND_ADD || blend == DIO_BLEND_MULTIPLY) return unlit(frame);
    if (is.mode == DIO_LIT_GROUND || record->painter.ground) return as_ground(frame);
    if (is.mode != DIO_LIT_POINT && !is.threat && base->relief && dio_has_shapes(light))
        return on_footprint(frame, base);
    if (is.mode == DIO_LIT_AUTO && !is.threat && !base->relief &&
        is_wide(frame, (placed->right - placed->left) * (float)frame->zoom))
        return as_ground(frame);
    if (is.mode == DIO_LIT_CELL) {
        dio_point root = dio_drawn_position(world, placed->root);
        return on_cell(
            frame, dio_light_place(frame->lighting->map, dio_point_add(root, record->drawn.offset)),
            dio_frame_point(frame, (dio_point){0, root.y + placed->top}).y);
    }
    dio_vec2 at = place_of(frame, is.threat ? is.threat_slot : slot);
    return apply(
        frame,
        (dio_footing){{at.x, at.y, 0, 0}, 0, is.threat && is.threat->engaged ? ENGAGED_LEVEL : 0});
}

dio_lit_as dio_light_prop(const dio_frame *frame, const dio_prop *prop)
{
    const dio_light *light = light_of(frame);
    const dio_projection *p = &light->projection;
    if (!prop->is_lit)
        return dio_light_node(frame, dio_slot((dio_node){prop->piece.sprite.id}), &prop->base);
    bool stands = prop->piece.stance == DIO_STANCE_STANDING;
    if (prop->base.relief && dio_has_shapes(light)) return on_footprint(frame, &prop->base);
    if (!prop->piece.gid || (is_wide(frame, prop->bounds.w) && !prop->base.relief))
        return as_ground(frame);
    dio_vec2 centre = {prop->cell.x, prop->cell.y + prop->base.elevation},
             place = dio_unproject(p, centre);
    dio_vec2 exact =
        dio_project_sound(p, (dio_vec2){floorf(place.x) + 0.5F, floorf(place.y) + 0.5F}, 0);
    if (prop->on_grid && fabsf(exact.x - centre.x) < ROUNDING &&
        fabsf(exact.y - centre.y) < ROUNDING)
        return on_cell(frame, place, prop->top);
    if (!stands || p->kind == DIO_SIDE_VIEW) return as_ground(frame);
    dio_vec2 foot = prop->base.relief ? dio_base_centre(&prop->base) : prop->piece.foot;
    if (p->kind == DIO_TOP_DOWN && !prop->base.relief) foot.y -= p->tile.y / 4;
    place = dio_unproject(p, foot);
    return apply(frame, (dio_footing){.area = {place.x, place.y, 0, 0}});
}

void dio_light_face(const dio_frame *frame, const dio_face *face)
{
    if (!frame->as_mask) dio_light_apply_face(light_of(frame), frame->gfx, face);
}

void dio_light_guest(const dio_frame *frame)
{
    as_ground(frame);
}

static void draw_eyes(const dio_frame *frame, dio_node node, const dio_threat *threat)
{
    const dio_world *world = frame->world;
    const dio_lighting *lighting = frame->lighting;
    dio_light *light = light_of(frame);
    dio_eyes eyes = {
        .position = place_of(frame, dio_slot(node)), .color = threat->eyes, .seed = node.id};
    bool is_watched = threat->engaged || dio_light_shows(light, eyes.position);
    for (size_t i = 0; i < lighting->viewers.count && !is_watched; i++)
        is_watched =
            dio_light_line_of_sight(light, lighting->viewers.items[i].position, eyes.position);
    if (!is_watched) return;

    const dio_placement *placed = &world->placements[dio_slot(node)];
    dio_vec2 size = {placed->right - placed->left, placed->bottom - placed->top};
    double bottom = placed->bottom;
    if (placed->sprite.angle != 0) { /* its bounds then hold every turn of it */
        size = placed->sprite.size;
        bottom = (placed->top + placed->bottom) / 2 + (1 - placed->sprite.pivot.y) * size.y;
    }
    bottom += dio_drawn_position(world, placed->root).y;
    float stands = dio_project_sound(&lighting->map->grid, eyes.position, 0).y;
    eyes.height = (threat->eye_level * size.y + stands - (float)bottom) * (float)frame->zoom;
    eyes.gap = size.x * (float)frame->zoom * 0.3F;
    /* In a view from above, it takes its light from a little above its foot, and its z from that.
     */
    dio_glow_depth depth = light->glow_depth;
    light->glow_depth.at_top =
        dio_z_in_world(frame, dio_drawn_foot(frame, placed).y) -
        depth.per_y * dio_project_sound(&light->projection, eyes.position, 0).y;
    if (!dio_sorts_by_depth(world, placed)) light->glow_depth.is_on = false;
    dio_light_draw_eyes(light, frame->gfx, &eyes);
    light->glow_depth = depth;
}

void dio_lighting_finish(const dio_frame *frame)
{
    dio_lighting *lighting = frame->lighting;
    dio_light *light = light_of(frame);
    dio_members members = dio_component_members(frame->world, &dio_lighting_component);
    for (size_t i = 0; i < members.count; i++) {
        const dio_light_role *role = (const dio_light_role *)members.data + i;
        if (role->is_threat && role->threat.eyes &&
            takes_part(frame->world, members.nodes[i], role))
            draw_eyes(frame, members.nodes[i], &role->threat);
    }
    size_t kept = 0;
    for (size_t i = 0; i < lighting->marks.count; i++) {
        dio_light_mark mark = lighting->marks.items[i];
        if (!mark.is_of_frame) lighting->marks.items[kept++] = mark;
        mark.blade.height *= (float)frame->zoom;
        if (mark.is_blade)
            dio_light_draw_blade(light, frame->gfx, &mark.blade);
        else
            dio_light_draw_tracer(light, frame->gfx, mark.muzzle, mark.blade.position,
                                  mark.blade.height, mark.color);
    }
    lighting->marks.count = kept;
    dio_light_draw_effects(light, frame->gfx);
    dio_light_draw_post(light, frame->gfx);
}
