/* Finds what a layer has in view, and turns it into sprites. */
#include "assets/map_store.h"
#include "world/lens.h"
#include "world/tilemap.h"

#include <diorama/math.h>

#define SPRITES_AT_ONCE 128
/* With linear filtering, edges keep to this many steps a pixel. It is odd so that no edge lies on a
 * pixel's centre, where two neighbours could round apart and leave a seam. */
#define SMOOTH_STEPS 15
/* In pixels: more than the renderer's rounding of a corner. */
#define OVERLAP (1.0 / 32)

/* pixel = origin + (point + offset) * scale */
typedef struct axis {
    double origin, offset, scale;
} axis;

typedef struct painting {
    const dio_tilemap *tilemap;
    const dio_map_layer *layer;
    const dio_traits *traits;
    axis across, down;
    double steps, units_per_step, units_per_pixel;
    bool as_export;
    bool interlocks; /* what interlocks() gives */
    dio_edges area;  /* in view, in the layer's own pixels */
    dio_map_piece piece;
    void (*visit)(void *data, const dio_map_piece *piece);
    void *data;
} painting;

static inline double unrounded(const painting *job, const axis *along, double point)
{
    return (along->origin + (point + along->offset) * along->scale) * job->units_per_pixel;
}

/* Neighbours round the edge that they share alike, so that no seam opens at any zoom. */
static inline double edge(const painting *job, const axis *along, double point)
{
    double pixels = along->origin + (point + along->offset) * along->scale;
    return dio_whole_pixel(pixels * job->steps) * job->units_per_step;
}

static inline bool in_view(const painting *job, dio_edges box)
{
    return box.right > job->area.left && box.left < job->area.right && box.bottom > job->area.top &&
           box.top < job->area.bottom;
}

static inline void set_upright(painting *job, dio_edges box)
{
    dio_sprite *sprite = &job->piece.sprite;
    double left = edge(job, &job->across, box.left), top = edge(job, &job->down, box.top);
    sprite->position = (dio_vec2){left, top};
    sprite->size = (dio_vec2){edge(job, &job->across, box.right) - left,
                              edge(job, &job->down, box.bottom) - top};
    sprite->pivot = (dio_vec2){0};
    sprite->angle = 0;
    sprite->unrounded = false;
}

static void set_unrounded(painting *job, dio_edges box)
{
    dio_sprite *sprite = &job->piece.sprite;
    double left = unrounded(job, &job->across, box.left), top = unrounded(job, &job->down, box.top);
    sprite->position = (dio_vec2){left, top};
    sprite->size = (dio_vec2){unrounded(job, &job->across, box.right) - left,
                              unrounded(job, &job->down, box.bottom) - top};
    sprite->pivot = (dio_vec2){0};
    sprite->angle = 0;
    sprite->unrounded = true;
}

/* Diamonds and hexagons meet along steps of texels inside their boxes. Where a texel is no whole
 * number of pixels, rounding each box would move those steps apart. So the boxes are left where
 * they are, and grow by a hair for the steps that fall on a pixel's centre. */
static bool interlocks(const painting *job)
{
    return job->tilemap->map->orientation != DIO_MAP_ORTHOGONAL && job->steps == 1 &&
           !job->as_export && (fmod(job->across.scale, 1) != 0 || fmod(job->down.scale, 1) != 0);
}

static void set_interlocking(painting *job, dio_edges box)
{
    double across = OVERLAP / job->across.scale, down = OVERLAP / job->down.scale;
    set_unrounded(
        job, (dio_edges){box.left - across, box.top - down, box.right + across, box.bottom + down});
}

/* Returns whether it is a scaled picture in an export. */
static inline bool set_box(painting *job, dio_edges box, dio_rect source)
{
    double area = (box.right - box.left) * (box.bottom - box.top);
    bool loose =
        job->as_export && (job->across.scale != 1 || fabs(area - source.w * source.h) > 0.01);
    if (loose)
        set_unrounded(job, box);
    else
        set_upright(job, box);
    return loose;
}

static void turn_about_centre(dio_sprite *sprite, double degrees)
{
    sprite->position.x += sprite->size.x / 2;
    sprite->position.y += sprite->size.y / 2;
    sprite->pivot = (dio_vec2){0.5F, 0.5F};
    sprite->angle = (float)(degrees * DIO_PI / 180);
}

/* Fills an upright sprite's box with a tile, as its flags say. */
static inline void set_tile(painting *job, const dio_map_tile *shown, uint32_t gid)
{
    dio_sprite *sprite = &job->piece.sprite;
    job->piece.gid = gid;
    sprite->texture = job->tilemap->textures[shown->image];
    sprite->source = shown->source;
    sprite->flip_x = gid & DIO_GID_FLIP_X;
    sprite->flip_y = gid & DIO_GID_FLIP_Y;
    if (!(gid & (DIO_GID_DIAGONAL | DIO_GID_TURN_120))) return;
    if (dio_is_hexagonal(job->tilemap->map)) {
        turn_about_centre(sprite,
                          (gid & DIO_GID_DIAGONAL ? 60 : 0) + (gid & DIO_GID_TURN_120 ? 120 : 0));
    } else if (gid & DIO_GID_DIAGONAL) {
        turn_about_centre(sprite, 90);
        sprite->size = (dio_vec2){sprite->size.y, sprite->size.x};
        sprite->flip_x = gid & DIO_GID_FLIP_Y;
        sprite->flip_y = !(gid & DIO_GID_FLIP_X);
    }
}

static inline dio_stance stance_of(const dio_traits *own, const dio_traits *layer, bool tall)
{
    if ((own->overhead ? own->overhead : layer->overhead) == DIO_YES) return DIO_STANCE_OVERHEAD;
    dio_answer stands = own->stands ? own->stands : layer->stands;
    return (stands ? stands == DIO_YES : tall) ? DIO_STANCE_STANDING : DIO_STANCE_FLAT;
}

static inline dio_stance stance_in(const dio_tilemap *tilemap, const dio_traits *layer,
                                   const dio_map_tile *tile)
{
    const dio_tile_state *state = &tilemap->tiles[tile->index];
    bool is_tall = state->tall;
    if (!is_tall && tilemap->map->orientation != DIO_MAP_ORTHOGONAL) {
        const dio_tile_relief *relief =
            state->relief ? state->relief : dio_tile_relief_of(tilemap, tile);
        is_tall = relief && relief->is_upright;
    }
    return stance_of(&state->traits, layer, is_tall);
}

dio_stance dio_tile_stance(const dio_tilemap *tilemap, size_t layer, const dio_map_tile *tile)
{
    return stance_in(tilemap, &tilemap->layers[layer].merged, tile);
}

static inline void hand_over(painting *job, bool loose)
{
    /* Where a pixel falls between two texels, Tiled takes the first. */
    if (loose) job->piece.sprite.source.x -= 1.0F / 128;
    if (loose) job->piece.sprite.source.y -= 1.0F / 128;
    if (job->piece.sprite.size.x != 0 && job->piece.sprite.size.y != 0)
        job->visit(job->data, &job->piece);
}

static void paint_cell(void *data, int x, int y, uint32_t gid)
{
    painting *job = data;
    const dio_tilemap *tilemap = job->tilemap;
    const dio_grid *grid = &tilemap->grid;
    const dio_map_tile *tile = dio_map_tile_of(tilemap->map, gid);
    const dio_tile_state *state = &tilemap->tiles[tile->index];
    dio_rect within = gid & DIO_GID_DIAGONAL ? dio_tile_box(tilemap, tile, gid) : state->box;
    double left = dio_grid_left(grid, x, y), top = dio_grid_top(grid, x, y);
    dio_edges box = {left + within.x, top + within.y, left + within.x + within.w,
                     top + within.y + within.h};
    if (!in_view(job, box) && !dio_is_hexagonal(tilemap->map)) return;
    bool loose = !job->interlocks && set_box(job, box, state->shown->source);
    if (job->interlocks) set_interlocking(job, box);
    set_tile(job, state->shown, gid);
    /* What is lowest in a square cell is its bottom edge, but a diamond is level at its middle. */
    double depth = tilemap->map->orientation == DIO_MAP_ORTHOGONAL ? 1 : 0.5;
    job->piece.foot = (dio_vec2){unrounded(job, &job->across, left + grid->width / 2),
                                 unrounded(job, &job->down, top + grid->height * depth)};
    job->piece.x = x;
    job->piece.y = y;
    job->piece.stance = stance_in(tilemap, job->traits, tile);
    hand_over(job, loose);
}

/* Turns an upright or centred sprite about a point of the frame. */
static void turn_about(dio_sprite *sprite, dio_vec2 point, float degrees)
{
    float radians = (float)(fmodf(degrees, 360) * DIO_PI / 180);
    dio_vec2 turn = dio_direction(radians);
    float x = sprite->position.x - point.x, y = sprite->position.y - point.y;
    sprite->position =
        (dio_vec2){point.x + x * turn.x - y * turn.y, point.y + x * turn.y + y * turn.x};
    sprite->angle += radians;
}

static dio_edges object_box(const dio_map *map, const dio_map_object *object,
                            const dio_map_tile *tile, dio_vec2 at)
{
    const dio_tileset *set = tile->tileset;
    dio_vec2 room = object->size, scale = {room.x / tile->source.w, room.y / tile->source.h};
    if (set->keeps_aspect) scale.x = scale.y = fminf(scale.x, scale.y);
    double width = tile->source.w * (double)scale.x, height = tile->source.h * (double)scale.y;
    double left = at.x - set->object_pivot.x * room.x + (room.x - width) / 2;
    double bottom = at.y + (1 - set->object_pivot.y) * room.y - (room.y - height) / 2;
    left += set->offset.x * scale.x;
    bottom += set->offset.y * scale.y;
    bool swapped = object->gid & DIO_GID_DIAGONAL && !dio_is_hexagonal(map);
    return (dio_edges){left, bottom - (swapped ? width : height), left + (swapped ? height : width),
                       bottom};
}

static void paint_object(painting *job, const dio_map_object *object, dio_color tint)
{
    const dio_tilemap *tilemap = job->tilemap;
    const dio_map_tile *tile = dio_map_tile_of(tilemap->map, object->gid);
    if (!tile || !object->visible) return;
    dio_vec2 at = dio_map_project(tilemap->map, object->position);
    dio_edges box = object_box(tilemap->map, object, tile, at);
    double radius = fmax(fabs(box.left - at.x), fabs(box.right - at.x)) +
                    fmax(fabs(box.top - at.y), fabs(box.bottom - at.y));
    if (!in_view(job, (dio_edges){at.x - radius, at.y - radius, at.x + radius, at.y + radius}))
        return;

    dio_sprite *sprite = &job->piece.sprite;
    dio_vec2 anchor = {unrounded(job, &job->across, at.x), unrounded(job, &job->down, at.y)};
    bool loose = set_box(job, box, tile->source);
    if (object->degrees != 0) set_unrounded(job, box);
    set_tile(job, tilemap->tiles[tile->index].shown, object->gid);
    if (object->degrees != 0) turn_about(sprite, anchor, object->degrees);
    sprite->tint = dio_tint(tint, DIO_WHITE, dio_clamp(object->opacity, 0, 1));

    dio_traits traits = dio_traits_of(&object->properties);
    bool in_scene = job->layer->parallax.x == 1 && job->layer->parallax.y == 1;
    double foot = at.y + (1 - tile->tileset->object_pivot.y) * object->size.y;
    if (tilemap->map->orientation == DIO_MAP_ISOMETRIC) foot = at.y;
    job->piece.foot = (dio_vec2){unrounded(job, &job->across, (box.left + box.right) / 2),
                                 unrounded(job, &job->down, foot)};
    job->piece.object = object;
    job->piece.stance = stance_of(&traits, job->traits, in_scene);
    if (sprite->tint >> 24) hand_over(job, loose);
}

/* The copies of a picture along one axis. */
typedef struct copies {
    double first, length;
    int count;
} copies;

static copies copies_along(bool repeats, int length, double from, double to, double scale)
{
    if (!repeats) return (copies){0, length, 1};
    /* Copies too thin to tell apart, such as those of a gradient, are drawn as one. */
    if (length == 1 || length * scale < 2) return (copies){from, to - from, 1};
    double first = floor(from / length);
    return (copies){first * length, length, dio_grid_index(ceil(to / length) - first)};
}

static void paint_picture(painting *job)
{
    const dio_map_layer *layer = job->layer;
    const dio_image *image = &job->tilemap->map->images[layer->image];
    dio_edges area = job->area;
    copies across =
        copies_along(layer->repeat_x, image->width, area.left, area.right, job->across.scale);
    copies down =
        copies_along(layer->repeat_y, image->height, area.top, area.bottom, job->down.scale);
    job->piece.sprite.texture = job->tilemap->textures[layer->image];
    job->piece.stance = stance_of(job->traits, job->traits, false);
    for (int row = 0; row < down.count; row++)
        for (int column = 0; column < across.count; column++) {
            double left = across.first + column * across.length;
            double top = down.first + row * down.length;
            dio_edges box = {left, top, left + across.length, top + down.length};
            if (!in_view(job, box)) continue;
            dio_sprite *sprite = &job->piece.sprite;
            sprite->source = (dio_rect){0, 0, image->width, image->height};
            bool loose = set_box(job, box, sprite->source);
            job->piece.foot = (dio_vec2){sprite->position.x + sprite->size.x / 2,
                                         sprite->position.y + sprite->size.y};
            hand_over(job, loose);
        }
}

/* All in pixels but `anchor`, the point of the map where parallax moves nothing. */
static axis axis_of(double origin, double scale, double size, double parallax, double anchor,
                    double steps)
{
    origin += (size / 2 - origin - anchor * scale) * (1 - parallax);
    /* A whole origin keeps the size of each tile the same while the camera pans. */
    return (axis){.origin = round(origin * steps) / steps, .scale = scale};
}

static void paint_pages(painting *job)
{
    const dio_tilemap *tilemap = job->tilemap;
    for (size_t i = 0; i < tilemap->pages.count; i++) {
        const dio_map_page *page = &tilemap->pages.items[i];
        if (!page->in_view) continue;
        set_upright(job, page->box);
        job->piece.sprite.texture = page->texture;
        hand_over(job, false);
    }
}

typedef struct batch {
    dio_gfx *gfx;
    size_t count;
    dio_sprite sprites[SPRITES_AT_ONCE];
} batch;

static void flush(batch *waiting)
{
    dio_draw_sprites(waiting->gfx, waiting->sprites, waiting->count);
    waiting->count = 0;
}

static void add_to_batch(void *data, const dio_map_piece *piece)
{
    batch *waiting = data;
    waiting->sprites[waiting->count++] = piece->sprite;
    if (waiting->count == SPRITES_AT_ONCE) flush(waiting);
}

static double pixel_of(const painting *job, const axis *along, double point)
{
    return dio_whole_pixel((along->origin + along->offset + point) * job->steps) / job->steps;
}

/* Whether its cells go straight to a batch, texel for pixel. */
static bool draws_runs(const painting *job)
{
    const dio_map *map = job->tilemap->map;
    dio_point corner = {pixel_of(job, &job->across, 0), pixel_of(job, &job->down, 0)};
    return job->visit == add_to_batch && map->orientation == DIO_MAP_ORTHOGONAL &&
           !map->draws_leftward && job->across.scale == 1 && job->down.scale == 1 &&
           corner.x == floor(corner.x) && corner.y == floor(corner.y);
}

static void paint_run(void *data, const dio_cell_run *run)
{
    const painting *job = data;
    const dio_grid *grid = &job->tilemap->grid;
    const dio_sprite *own = &job->piece.sprite;
    int first = DIO_MAX(dio_grid_index(job->area.left / grid->width), run->x);
    int end = DIO_MIN(dio_grid_index(ceil(job->area.right / grid->width)), run->x + run->count);
    dio_edges box = {first * grid->width, run->y * grid->height, end * grid->width,
                     (run->y + 1) * grid->height};
    if (first >= end || !in_view(job, box)) return;
    flush(job->data);
    dio_draw_cells(job->tilemap->gfx,
                   &(dio_sprite){.texture = job->tilemap->textures[run->image],
                                 .z = own->z,
                                 .tint = own->tint,
                                 .id = own->id,
                                 .paint = own->paint},
                   &(dio_cells){dio_grid_index(pixel_of(job, &job->across, box.left)),
                                dio_grid_index(pixel_of(job, &job->down, box.top)),
                                (int)grid->width, (int)grid->height,
                                run->sources + (first - run->x), end - first});
}

void dio_tilemap_walk(dio_tilemap *tilemap, size_t layer, const dio_map_view *view,
                      void (*visit)(void *data, const dio_map_piece *piece), void *data)
{
    dio_tilemap_walk_pages(tilemap, layer, view, DIO_PAGE_NONE, visit, data);
}

void dio_tilemap_walk_pages(dio_tilemap *tilemap, size_t layer, const dio_map_view *view,
                            dio_paging paging,
                            void (*visit)(void *data, const dio_map_piece *piece), void *data)
{
    const dio_map *map = tilemap->map;
    if (layer >= map->layer_count || !tilemap->layers[layer].shown) return;
    const dio_layer_state *state = &tilemap->layers[layer];
    painting job = {.tilemap = tilemap,
                    .layer = &map->layers[layer],
                    .traits = &state->merged,
                    .as_export = view->as_export,
                    .visit = visit,
                    .data = data};
    dio_color tint =
        dio_tint(view->tint ? view->tint : DIO_WHITE, job.layer->tint, job.layer->opacity);
    dio_vec2 scale = view->scale.x == 0 && view->scale.y == 0 ? (dio_vec2){1, 1} : view->scale;
    if (!(tint >> 24 && scale.x > 0 && scale.y > 0)) return;
    job.piece.sprite =
        (dio_sprite){.z = view->z, .tint = tint, .id = view->id, .paint = view->paint};
    if (state->blend) job.piece.sprite.paint.blend = state->blend;

    double density = dio_gfx_get_info(tilemap->gfx).scale;
    dio_point size = {view->size.x * density, view->size.y * density};
    dio_vec2 parallax = view->as_export ? (dio_vec2){1, 1} : job.layer->parallax;
    job.steps = view->paint.filter == DIO_FILTER_NEAREST ? 1 : SMOOTH_STEPS;
    job.units_per_pixel = 1 / density;
    job.units_per_step = job.units_per_pixel / job.steps;
    job.across = axis_of(view->origin.x * density, scale.x * density, size.x, parallax.x,
                         map->parallax_origin.x, job.steps);
    job.down = axis_of(view->origin.y * density, scale.y * density, size.y, parallax.y,
                       map->parallax_origin.y, job.steps);
    if (view->as_export) job.across.origin = view->origin.x * density;
    if (view->as_export) job.down.origin = view->origin.y * density;
    job.interlocks = interlocks(&job);
    job.across.offset = job.layer->offset.x;
    job.down.offset = job.layer->offset.y;
    job.area.left = -job.across.origin / job.across.scale - job.across.offset;
    job.area.top = -job.down.origin / job.down.scale - job.down.offset;
    job.area.right = job.area.left + size.x / job.across.scale;
    job.area.bottom = job.area.top + size.y / job.down.scale;
    if (!isfinite(job.area.right + job.area.bottom)) return;

    if (paging && !view->as_export &&
        dio_tilemap_ready_pages(tilemap, layer, job.area, fmax(job.across.scale, job.down.scale),
                                paging == DIO_PAGE_FLAT))
        paint_pages(&job);
    else if (draws_runs(&job))
        dio_tilemap_each_run(tilemap, layer, job.area,
                             &(dio_row_visitor){paint_run, paint_cell, &job});
    else
        dio_tilemap_each_cell(tilemap, layer, job.area, tilemap->reach, paint_cell, &job);
    for (size_t i = 0; i < job.layer->objects.count; i++)
        paint_object(&job, &job.layer->objects.items[i], tint);
    if (job.layer->image >= 0) paint_picture(&job);
}

void dio_tilemap_draw(dio_tilemap *tilemap, const dio_map_view *view)
{
    batch waiting = {.gfx = tilemap->gfx};
    for (size_t layer = 0; layer < tilemap->map->layer_count; layer++)
        dio_tilemap_walk_pages(tilemap, layer, view, DIO_PAGE_ALL, add_to_batch, &waiting);
    flush(&waiting);
}

typedef struct page_batch {
    batch waiting;
    const dio_map *map;
    dio_map_page *page;
} page_batch;

static void add_to_page(void *data, const dio_map_piece *piece)
{
    page_batch *it = data;
    it->page->has_standing |= piece->stance != DIO_STANCE_FLAT;
    it->page->is_animated |= dio_map_tile_of(it->map, piece->gid)->frame_count > 0;
    add_to_batch(&it->waiting, piece);
}

void dio_tilemap_paint_page(const dio_tilemap *tilemap, dio_map_page *page)
{
    page_batch all = {.waiting.gfx = tilemap->gfx, .map = tilemap->map, .page = page};
    dio_edges texels = dio_edges_moved(page->spoilt, page->corner.x, page->corner.y);
    double scale = page->scale;
    painting job = {.tilemap = tilemap,
                    .traits = &tilemap->layers[page->layer].merged,
                    .across = {.origin = -page->corner.x, .scale = scale},
                    .down = {.origin = -page->corner.y, .scale = scale},
                    .steps = 1,
                    .units_per_step = 1,
                    .units_per_pixel = 1,
                    .area = {texels.left / scale, texels.top / scale, texels.right / scale,
                             texels.bottom / scale},
                    .piece.sprite.paint.depth = DIO_DEPTH_IGNORE,
                    .visit = add_to_page,
                    .data = &all};
    job.interlocks = interlocks(&job);
    dio_tilemap_each_cell(tilemap, page->layer, job.area, tilemap->reach, paint_cell, &job);
    flush(&all.waiting);
}
