/* Drawing a world: what is kept from frame to frame, and what the files that draw one share. */
#ifndef DIO_WORLD_STAGE_H
#define DIO_WORLD_STAGE_H

#include "gfx/cut.h"
#include "gfx/relief.h"
#include "world/lens.h"

#include <diorama/component.h>
#include <diorama/tilemap.h>

/* A turn's item is a node's slot, or with one of the first two an index into the guests or the
 * props. With the third it is the far layer of that node or prop. */
#define DIO_GUEST (1U << 31)
#define DIO_PROP (1U << 30)
#define DIO_REAR (1U << 29)
#define DIO_ITEM_INDEX (DIO_REAR - 1)

/* Either a mesh or a function. */
typedef struct dio_guest {
    float z;
    dio_triangles mesh;
    void (*draw)(const void *data, dio_gfx *gfx);
    const void *data;
} dio_guest;

/* A picture's relief, placed in the frame. */
typedef struct dio_base {
    const dio_relief *relief; /* NULL: it stands on a point */
    dio_vec2 origin;          /* of the relief, down on the ground; or that point */
    dio_vec2 scale;           /* a negative x mirrors it */
    float elevation;
} dio_base;

/* A piece of a tile map. */
typedef struct dio_prop {
    dio_map_piece piece;
    dio_base base;
    dio_rect bounds; /* of what it shows */
    dio_vec2 cell;   /* the centre of a tile's cell in the frame */
    float top;       /* of a tile's opaque texels */
    float rank;      /* the world's y at which it takes its turn */
    bool in_order;   /* as in dio_standing */
    bool hangs;      /* on the tile under it, whose base it has */
    bool is_deck;    /* a flat tile that stands only because it is raised */
    bool is_lit;     /* by itself, and not as its map's node is */
    bool on_grid;    /* it is a tile whose cell has the size of the light's */
} dio_prop;

typedef struct dio_known_relief {
    dio_texture texture;
    uint32_t version;
    dio_rect source;
    dio_relief relief;
} dio_known_relief;

/* A node that must not be lost from view, in this frame. */
typedef struct dio_hero {
    uint32_t slot, root;
    dio_rect bounds, figure; /* the second leaves out the margins of painters */
    dio_color silhouette;
    dio_cutout hole; /* with no strength if it has none */
    size_t first;    /* the turn of its first part, or SIZE_MAX until that is drawn */
} dio_hero;

/* The columns of the frame that a turn draws. */
typedef struct dio_span {
    float left, right;
} dio_span;

/* A node that stands on a point. If that is in a doorway: where it is parted, and the y at which
 * each half stands. */
typedef struct dio_figure {
    uint32_t turn;
    bool is_parted;
    float column, left_y, right_y;
} dio_figure;

typedef struct dio_stage {
    dio_lens lenses[2]; /* the camera's, and that of fixed nodes */
    DIO_ARRAY(dio_guest) guests;
    DIO_ARRAY(dio_prop) props;
    DIO_ARRAY(dio_hero) heroes;
    dio_order order;
    dio_sorter *sorter;
    DIO_ARRAY(dio_standing) standings;
    DIO_ARRAY(dio_figure) figures;
    DIO_ARRAY(dio_turn) turns; /* with the spans, while some figure is parted */
    DIO_ARRAY(dio_span) spans;
    /* The reliefs of nodes' pictures, and a hash table of their indices plus one. */
    DIO_ARRAY(dio_known_relief) reliefs;
    uint32_t *relief_table;
    uint64_t relief_changes; /* dio_relief_changes, in the last frame */
} dio_stage;

/* A frame that is being drawn. */
typedef struct dio_frame {
    const dio_world *world;
    dio_stage *stage;
    dio_gfx *gfx;
    struct dio_lighting *lighting; /* NULL if it is unlit */
    double density, units_per_pixel;
    double zoom;                    /* the frame's units for one of the world */
    dio_point corner;               /* frame = world * zoom - corner */
    double top_y, heights_per_unit; /* of the view in the world, for deriving z */
    bool has_footprints;            /* something in view needs more than its foot to be ordered */
    bool finds_feet;                /* nodes are ordered or lit by where their pictures stand */
    const dio_turn *turns;
    const dio_span *spans;  /* of each, or NULL if all are drawn whole */
    const uint32_t *places; /* if not NULL, the order in which the turns are taken */
    size_t count;
    float nearest_z;        /* written by what was drawn at a z of its own */
    float lowest;           /* the y of the lowest foot of a prop */
    const dio_cutout *hole; /* of the node that is being painted, or NULL */
    bool as_mask;           /* items are drawn again, into the mask */
} dio_frame;

static inline uint32_t dio_item_at(const dio_frame *frame, size_t turn)
{
    return frame->turns[frame->places ? frame->places[turn] : turn].item;
}

static inline dio_span dio_span_at(const dio_frame *frame, size_t turn)
{
    return frame->spans ? frame->spans[frame->places[turn]] : (dio_span){0, frame->world->view.x};
}

static inline dio_vec2 dio_frame_point(const dio_frame *frame, dio_point in_world)
{
    return (dio_vec2){in_world.x * frame->zoom - frame->corner.x,
                      in_world.y * frame->zoom - frame->corner.y};
}

/* The z of what stands at a y of the world, and of the frame. */
static inline float dio_z_in_world(const dio_frame *frame, double y)
{
    return dio_z_at_height((y - frame->top_y) * frame->heights_per_unit);
}

static inline float dio_z_in_frame(const dio_frame *frame, float y)
{
    return dio_z_in_world(frame, (y + frame->corner.y) / frame->zoom);
}

static inline bool dio_rects_overlap(dio_rect a, dio_rect b)
{
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

/* Whether it takes its z and its turn from where it stands. */
static inline bool dio_sorts_by_depth(const dio_world *world, const dio_placement *placed)
{
    return world->sort == DIO_SORT_DEPTH && !placed->fixed && !placed->has_z && placed->layer == 0;
}

/* draw.c */
void dio_draw_item(dio_frame *frame, uint32_t item, const dio_cutout *hole);
/* With this tint for its own, and no light, mask or depth. */
void dio_draw_bare_node(const dio_frame *frame, uint32_t slot, dio_color tint);
/* After the camera's lens has changed. */
void dio_frame_aim(dio_frame *frame);

typedef struct dio_given_footprint {
    dio_relief relief;
    dio_outline *outlines;
    size_t count;
    uint32_t number; /* tells it from every other that its world has had */
} dio_given_footprint;

extern const dio_component dio_footprints;

/* stand.c. A node's placement, with what its picture says of where it stands. */
void dio_study_node(const dio_frame *frame, uint32_t slot);
/* Has nodes studied again if textures have changed, or if there are too many reliefs. */
void dio_reliefs_trim(const dio_frame *frame);

/* Where a node stands in the world. */
static inline dio_point dio_drawn_foot(const dio_frame *frame, const dio_placement *placed)
{
    const dio_placement *stander = &frame->world->placements[placed->stander];
    if (frame->finds_feet && !stander->studied) dio_study_node(frame, placed->stander);
    dio_point root = dio_drawn_position(frame->world, placed->root);
    return (dio_point){root.x + stander->foot.x, root.y + stander->foot.y};
}

dio_base dio_node_base(const dio_frame *frame, uint32_t slot);
/* Round what an item shows, in the frame. With no size for a guest. */
dio_rect dio_item_bounds(const dio_frame *frame, uint32_t item);
/* Sets the frame's places. False if memory ran out. */
bool dio_order_by_footprints(dio_frame *frame);

/* doorways.c. Given the standings, adds to them and to the turns. False if memory ran out. */
bool dio_part_figures_in_doorways(dio_frame *frame);
/* Returns the clip as it was. */
dio_rect dio_clip_to_span(const dio_frame *frame, dio_span span);

/* parts.c */
/* Whether its footprint runs along its picture, so that each column has a depth and a light. */
bool dio_has_parts(const dio_base *base);
/* Where the middle of its footprint is in the frame. */
dio_vec2 dio_base_centre(const dio_base *base);
/* Whether the middle of one is no nearer than the front of the other. Both have footprints. */
bool dio_base_is_behind(const dio_base *base, const dio_base *other);

/* Where a rectangle of its picture is drawn. */
static inline dio_rect dio_base_rect(dio_base base, dio_rect texels)
{
    return (dio_rect){base.origin.x + (texels.x + (base.scale.x < 0 ? texels.w : 0)) * base.scale.x,
                      base.origin.y + texels.y * base.scale.y - base.elevation,
                      texels.w * fabsf(base.scale.x), texels.h * base.scale.y};
}

typedef struct dio_parts {
    const dio_sprite *sprite;
    const dio_base *base;
    dio_rect bounds;        /* of what it shows */
    const dio_cutout *hole; /* or NULL */
    bool is_rear;           /* it is the far layer's turn */
    bool in_depth;          /* it has a turn for each layer, and a z for each column */
    bool as_faces;          /* each part is lit as a wall */
} dio_parts;

void dio_draw_parts(const dio_frame *frame, const dio_parts *parts);

/* The mode for something in order whose farthest z is this. */
static inline dio_depth_mode dio_depth_for(const dio_frame *frame, float far_z)
{
    return frame->places && far_z <= frame->nearest_z ? DIO_DEPTH_OVER : DIO_DEPTH_WRITE;
}

static inline dio_rect dio_hole_bounds(const dio_cutout *hole)
{
    return (dio_rect){hole->centre.x - hole->radii.x, hole->centre.y - hole->radii.y,
                      2 * hole->radii.x, 2 * hole->radii.y};
}

/* heroes.c. False if memory ran out. */
bool dio_heroes_find(const dio_frame *frame);
bool dio_hero_has(const dio_frame *frame, const dio_hero *hero, uint32_t item);
/* Notes that an item's turn has come, and gives the hole that it has, or NULL. */
const dio_cutout *dio_heroes_pass(const dio_frame *frame, size_t turn);
/* For the items before that turn. */
void dio_heroes_draw_silhouettes(dio_frame *frame, size_t end);

/* tilemap_node.c. Readies the maps, and lists the props that take turns. False if memory ran out.
 */
bool dio_tilemaps_prepare(dio_frame *frame);
void dio_draw_prop(dio_frame *frame, const dio_prop *prop, bool is_rear, const dio_cutout *hole);

#endif
