/* The inside of a dio_light, and what its files offer each other. */
#ifndef DIO_LIGHT_STATE_H
#define DIO_LIGHT_STATE_H

#include "base/order.h"
#include "light/cast.h"
#include "light/kernels.h"

#include <diorama/depth.h>
#include <diorama/horror.h>
#include <diorama/math.h>

#include <math.h>

/* A cell is one word: these flags, and above them its slot among the live cells, or 0. The map has
 * a border of outside cells, so neighbours need no checks. */
enum { CELL_WALL = 1, CELL_SEEN = 2, CELL_OUTSIDE = 4, CELL_FLAGS = 7, CELL_SLOT_SHIFT = 3 };

typedef struct dio_rays {
    float of[RAY_COUNT];
} dio_rays;

/* A cell as it is drawn, in four fields of 16 bits that can be summed at once: red, green and blue
 * up to DIO_SHADE_FULL, and how far it has come out of the unexplored dark, up to DIO_REVEALED. */
typedef uint64_t dio_shown;
enum { DIO_REVEALED = 256 };

/* A cell that is lit, or still fading. Every other one is black or remembered, and costs nothing.
 */
typedef struct dio_live_cell {
    dio_rays rays;
    float base, lamp[3], revealed; /* smoothed over time */
    uint32_t cell;
    uint32_t wave; /* the last pass of wall light that raised it */
    dio_shown shown;
} dio_live_cell;

typedef struct dio_wall_light {
    uint32_t cell;
    dio_rays rays;
} dio_wall_light;

enum { EVENT_MUZZLE = DIO_SPARK_BLADE_ABORT + 1, EVENT_FLASH };

typedef struct dio_light_event {
    int kind;      /* a dio_spark, or one of the two above */
    dio_lamp lamp; /* its place and its flash */
    dio_vec2 direction;
    float height;
    float age_seconds, life_seconds, flash_seconds;
    uint32_t seed;
    bool is_new; /* no update has met it yet */
} dio_light_event;

typedef struct dio_bounds {
    float left, top, right, bottom;
} dio_bounds;

typedef struct dio_queued_piece {
    dio_piece piece; /* its sprite is in place */
    dio_bounds bounds;
} dio_queued_piece;

/* A side of a shape, with what is solid on its right. A line has one each way. */
typedef struct dio_edge {
    dio_vec2 from, to;
    bool is_line;
} dio_edge;

typedef struct dio_chunk {
    DIO_ARRAY(dio_edge) edges;
    DIO_ARRAY(dio_edge_pack) packs; /* the same */
    uint64_t version;               /* one more than that of the shapes, unless it is stale */
} dio_chunk;

typedef struct dio_listed_shape {
    dio_bounds bounds;
    size_t first, count; /* of its points */
} dio_listed_shape;

typedef struct dio_crossing {
    float share;
    int turn; /* 1 enters a shape, and -1 leaves it */
} dio_crossing;

typedef struct dio_keyed_edge {
    dio_edge edge;
    int64_t key;
    float start, end;
    size_t order;
} dio_keyed_edge;

typedef struct dio_shapes {
    dio_shape_lister *list; /* NULL: a plain grid */
    void *data;
    dio_chunk *chunks; /* NULL until one is needed */
    uint64_t version;
    dio_chunk loose;          /* shapes that may move, wherever they are: neither cut nor joined */
    DIO_ARRAY(dio_edge) near; /* what dio_shapes_find found */
    DIO_ARRAY(uint32_t) found;
    /* While a chunk is built: */
    bool is_listing;
    dio_bounds area;
    DIO_ARRAY(dio_listed_shape) listed, touching; /* the second, of the one being cut */
    DIO_ARRAY(dio_vec2) points;
    DIO_ARRAY(dio_crossing) crossings;
    DIO_ARRAY(dio_keyed_edge) keyed;
} dio_shapes;

typedef struct dio_light_field {
    dio_lattice lattice;
    dio_field_map map;
    dio_vec2 first; /* the first texel, counted from the map's origin */
    DIO_ARRAY(dio_shade) levels;
    DIO_ARRAY(uint32_t) words; /* what draws read: the gains, and the directions if it has any */
    DIO_ARRAY(int32_t) history;
    bool has_history, has_fog, has_directions;
    float scale;   /* the pixels per unit that it was made for; 0 if it is stale */
    float seconds; /* since then */
} dio_light_field;

/* How near a glow is, from where it stands in the frame. */
typedef struct dio_glow_depth {
    bool is_on; /* otherwise glows show through everything */
    float at_top, per_y;
} dio_glow_depth;

struct dio_light {
    int columns, rows, stride;
    uint32_t *cells;
    DIO_ARRAY(dio_live_cell) live; /* slot 0 is never used */
    DIO_ARRAY(dio_wall_light) front;
    DIO_ARRAY(uint32_t) raised;
    bool out_of_memory;

    dio_light_look look;
    float sight_level;    /* sight_brightness, on a step of the ramp */
    dio_shown at_rest[2]; /* of a cell that is not live: unexplored, and explored */
    dio_curve curve;
    dio_lit lit;
    /* The pass that these are of. `lit` is stale if it is not the open one. */
    const dio_gfx *gfx;
    uint64_t pass;
    dio_batch_effect ground, explored; /* no kind until they are made */
    bool spares_glows;                 /* what adds or multiplies keeps its colours */
    dio_glow_depth glow_depth;

    DIO_ARRAY(dio_beam) beams; /* of the last update */
    dio_shapes shapes;
    dio_memory memory; /* only with shapes */
    /* The viewers that have explored all that they can, and those that may not have. */
    DIO_ARRAY(dio_beam) explorers, newcomers;
    dio_light_field field;
    float overhang;
    DIO_ARRAY(dio_cast) casts;
    DIO_ARRAY(dio_edge_group) groups;
    DIO_ARRAY(dio_edge_pack) packs;
    DIO_ARRAY(uint32_t) scratch;
    const dio_cast_kernels *kernels;

    dio_projection projection; /* sound, and kicked */
    dio_vec2 view;
    DIO_ARRAY(dio_viewer) viewers; /* with their defaults */
    bool has_updated;
    uint32_t frame; /* updates in which time passed */
    double seconds;

    DIO_ARRAY(dio_light_event) events;
    dio_dread dread;
    float beat_phase, jolt, new_jolt;

    DIO_ARRAY(dio_queued_piece) pieces;
    dio_order order;
    DIO_ARRAY(dio_standing) standings;
    DIO_ARRAY(dio_footprint) footprints;
    dio_sorter *sorter; /* NULL until it is needed */
};

static inline bool dio_has_shapes(const dio_light *light)
{
    return light->shapes.list != NULL;
}

static inline uint32_t dio_cell_index(const dio_light *light, int x, int y)
{
    return (uint32_t)((y + 1) * light->stride + x + 1);
}

/* False for NaN too. */
static inline bool dio_on_map(const dio_light *light, dio_vec2 place)
{
    return place.x >= 0 && place.y >= 0 && place.x < (float)light->columns &&
           place.y < (float)light->rows;
}

/* The cells of the map that an area touches; there may be none. */
static inline dio_irect dio_cells_touched(const dio_light *light, dio_rect area)
{
    float columns = (float)light->columns, rows = (float)light->rows;
    return (dio_irect){(int)dio_clamp(area.x, 0, columns), (int)dio_clamp(area.y, 0, rows),
                       (int)ceilf(dio_clamp(area.x + area.w, 0, columns)),
                       (int)ceilf(dio_clamp(area.y + area.h, 0, rows))};
}

static inline float dio_or_default(float value, float standard)
{
    return value == 0 ? standard : value;
}

static inline float dio_channel(dio_color color, int channel)
{
    return (float)(color >> channel * 8 & 255) / 255;
}

/* Of length 1, or zero if it has no direction. */
static inline dio_vec2 dio_unit(dio_vec2 v)
{
    float length = sqrtf(v.x * v.x + v.y * v.y);
    if (!(length > 0 && isfinite(length))) return (dio_vec2){0, 0};
    return (dio_vec2){v.x / length, v.y / length};
}

/* The share of a gap that closes in a time: about 1 - exp(-rate * seconds), on every system. */
static inline float dio_approach(float rate, float seconds)
{
    float x = DIO_MIN(rate * seconds, 1000);
    return 1 - 1 / (1 + x * (1 + x * (0.5F + x / 6)));
}

/* 0...1. */
static inline float dio_noise_share(uint32_t x, uint32_t y, uint32_t seed)
{
    return (float)(dio_noise(x, y, seed) >> 8) / (1 << 24);
}

/* projection.c. A sound projection has a tile. */
dio_projection dio_projection_sound(const dio_projection *projection);
dio_irect dio_cells_under(const dio_light *light, dio_rect box);

static inline dio_vec2 dio_project_sound(const dio_projection *p, dio_vec2 place, float height)
{
    if (p->kind == DIO_ISOMETRIC)
        place = (dio_vec2){(place.x - place.y) / 2, (place.x + place.y) / 2};
    return (dio_vec2){place.x * p->tile.x + p->origin.x,
                      place.y * p->tile.y + p->origin.y - height};
}

/* light.c. */
extern const dio_light_look dio_standard_look;

/* ramp.c. */
dio_ramp dio_ramp_of(const dio_light_look *look);
dio_curve dio_curve_of(const dio_ramp *ramp);

/* cells.c. An update clears the rays, casts new ones, and settles the cells under them. */
void dio_cells_clear_rays(dio_light *light);
/* Makes a cell live. NULL if memory ran out. The pointer lasts until the next call. */
dio_live_cell *dio_cell_wake(dio_light *light, uint32_t cell);
void dio_cells_dim_lamps(dio_light *light);
void dio_cells_settle(dio_light *light, float seconds);
void dio_cells_restyle(dio_light *light);
/* Leaves no cell live. */
void dio_cells_sleep(dio_light *light);
void dio_cell_mark_seen(dio_light *light, uint32_t cell, bool seen);

static inline dio_live_cell *dio_cell_live(dio_light *light, uint32_t cell)
{
    uint32_t slot = light->cells[cell] >> CELL_SLOT_SHIFT;
    return slot ? &light->live.items[slot] : dio_cell_wake(light, cell);
}

/* sight.c. ray is RAY_LAMP or RAY_FLASH. */
void dio_cast_sight(dio_light *light, const dio_viewer *viewer);
void dio_cast_glimpses(dio_light *light);
void dio_cast_lamp(dio_light *light, const dio_lamp *lamp, int ray, float strength, uint32_t seed);
void dio_cast_on_walls(dio_light *light);
/* At an offset from it, with nothing in the way. */
float dio_beam_strength(const dio_beam *beam, dio_vec2 offset);

/* shapes.c. Wall cells count as shapes. Asking about them may list more, and so change the light.
 */
void dio_shapes_find(dio_light *light, dio_vec2 place, float radius, bool only_casting);
/* Fills count / DIO_EDGE_GROUP + 1 packs, with places that count from an origin. */
void dio_pack_edges(const dio_edge *edges, size_t count, dio_vec2 origin, dio_edge_pack *packs);
/* Moves a place that is inside a shape to just outside it, and returns whether it was. */
bool dio_shapes_leave(dio_light *light, dio_vec2 *place);
/* Whether the line between two places passes through no shape. Its ends may be inside one. */
bool dio_shapes_are_clear(dio_light *light, dio_vec2 from, dio_vec2 to);
void dio_shapes_expire_cell(dio_light *light, int x, int y);
void dio_shapes_free(dio_light *light);
/* A loose shape is added by filling the room for its points, which is NULL if memory ran out. */
void dio_loose_shapes_clear(dio_light *light);
dio_vec2 *dio_loose_shape_room(dio_light *light, size_t count);
void dio_loose_shape_add(dio_light *light, size_t count);

/* cast.c. The casting lasts until the next call. False if memory ran out. */
bool dio_casting_of(dio_light *light, dio_lattice lattice, const dio_beam *beams, size_t count,
                    int threads, dio_casting *casting);
dio_rays dio_rays_at(dio_light *light, dio_vec2 place);

/* memory.c. Opening it takes over from the cells' flags, and closing it hands back. */
bool dio_memory_open(dio_light *light);
void dio_memory_close(dio_light *light);
void dio_memory_explore(dio_light *light);
void dio_memory_set(dio_light *light, dio_rect area, bool seen);
/* After the bytes of those cells have changed. */
void dio_memory_mark_cells(dio_light *light, dio_irect cells);
bool dio_memory_holds(const dio_light *light, dio_vec2 place);

/* field.c. Makes it if need be, and puts it into the open pass. The other takes pixels. */
bool dio_field_ready(dio_light *light, dio_gfx *gfx);
dio_shade dio_field_at(const dio_light_field *field, dio_vec2 pixel);

/* patch.c. The second is dio_light_apply for one cell of the map. */
bool dio_footing_is_lit(const dio_light *light, const dio_footing *footing);
bool dio_apply_cell(dio_light *light, dio_gfx *gfx, int x, int y, float height);
/* Keeps the colours of what is drawn over explored cells, and blacks out the rest. */
void dio_apply_explored(dio_light *light, dio_gfx *gfx);
/* Brings `lit` up to date for the open pass. False if there is none, or memory ran out. */
bool dio_patches_ready(dio_light *light, dio_gfx *gfx);
/* Then gives room for a patch of that size, with its head filled in; or NULL. */
void *dio_patch_begin(dio_light *light, dio_gfx *gfx, dio_patch_head head, size_t size);

/* tiles.c. What a sprite can cover, wherever it is turned. */
dio_bounds dio_sprite_bounds(const dio_gfx *gfx, const dio_sprite *sprite);

/* events.c and dread.c. */
void dio_events_age(dio_light *light, float seconds);
void dio_events_cast(dio_light *light);
void dio_kick_update(dio_light *light, float seconds);
void dio_dread_update(dio_light *light, const dio_light_scene *scene, float seconds);

#endif
