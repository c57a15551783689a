/* How a world is stored. A node is a slot: the same index into several flat arrays. */
#ifndef DIO_WORLD_INSIDE_H
#define DIO_WORLD_INSIDE_H

#include "base/array.h"
#include "base/order.h"
#include "world/component.h"

#include <diorama/atlas.h>
#include <diorama/camera.h>
#include <diorama/math.h>
#include <diorama/timer.h>

/* A handle is generation << DIO_SLOT_BITS | slot, and generations start at 1. */
#define DIO_SLOT_BITS 20
#define DIO_BUILT_IN_FIELDS (DIO_NODE_DISSOLVE + 1)

#define DIO_TIMED(world, name, call)                                                               \
    do {                                                                                           \
        if ((world)->profile) dio_profile_begin((world)->profile, name);                           \
        call;                                                                                      \
        if ((world)->profile) dio_profile_end((world)->profile);                                   \
    } while (0)

/* Sums of ticks fall just short of the times that they stand for. */
#define DIO_SLACK_SECONDS 1e-7

enum { DIO_ORDER_SCENES = -300, DIO_ORDER_TWEENS = -200, DIO_ORDER_TIMERS = -100 };

/* Words are compared by their 64-bit hashes. */
typedef struct dio_label {
    uint64_t key, pair;
    char *value;
} dio_label;

/* A node's frame, measured from its root's position so that it holds while the root moves. */
typedef struct dio_transform {
    dio_point offset, scale;
    double angle, alpha, elevation;
    uint32_t root;
    bool visible, fixed, ground;
    bool fresh; /* never true below a stale parent */
} dio_transform;

/* A node's place among those whose id labels share a bucket. */
typedef struct dio_id_link {
    uint64_t pair; /* 0: it has no id */
    dio_node previous, next;
} dio_id_link;

/* What a frame rarely needs. */
typedef struct dio_record {
    dio_node parent, first_child, last_child, previous, next;
    struct {
        dio_label *items;
        size_t count;
    } labels;
    dio_id_link id;
    dio_node_shape shape;
    dio_vec2 placeholder_size;
    dio_color placeholder_color; /* zero: it has no placeholder */
    dio_picture picture;
    dio_painter painter;
    bool boundless; /* its painter draws beyond its box, so it is never culled */
    dio_animation animation;
    dio_playback playback; /* if it has a tag, it stands in for the animation */
    double frames_played;  /* or a tag's milliseconds */
    bool animated, listed; /* it has an animation; it is in the world's list of those */
    uint32_t body;         /* see physics.h; 0: it has none */
    dio_node mask;
    bool mask_outside;
    bool is_map;             /* bodies have taken it for a tile map */
    bool pivoted;            /* its pivot's y was given */
    uint64_t components;     /* a bit for each of the world's systems */
    dio_transform transform; /* read it through dio_transform_of */
    /* Only for drawing: */
    dio_transform drawn; /* as fresh as the placement */
    dio_vec2 draw_offset;
    dio_color draw_tint, fill;
} dio_record;

/* All that drawing needs, worked out again only after a change other than its root's position. */
typedef struct dio_placement {
    bool fresh; /* never true below a stale parent */
    bool shown, fixed, has_z;
    bool sprite_like, masked; /* sprites with no mask are drawn in bulk */
    bool styled;              /* it or an ancestor has effects, so it is not */
    bool lies;                /* it is a tile map, or flat on the ground */
    bool is_flat;             /* it lies on the ground or on a raised floor */
    bool pivoted;             /* it stands on its pivot */
    bool studied;             /* the next three take its picture into account: see stand.c */
    bool has_footprint;
    uint32_t relief;
    dio_vec2 foot;
    uint32_t root, stander; /* the second is itself, or the ancestor that it stands with */
    /* Measured from the root's position, as the foot is: */
    float left, top, right, bottom;
    float stand_y;
    dio_vec2 box_foot;    /* its pivot, or the middle of its bottom edge */
    float lift;           /* its elevation, which only the bounds and the sprite include */
    dio_vec2 root_anchor; /* the point that is rounded to a pixel for the whole family */
    float layer, depth;
    /* In world units, from root_anchor. Unless it is turned, its pivot is its top-left corner. */
    dio_sprite sprite;
} dio_placement;

/* How far the game's own assignments moved something in the last step. */
typedef struct dio_pace {
    dio_point last;
    bool jumped;
} dio_pace;

enum {
    DIO_MOTION_X,
    DIO_MOTION_Y,
    DIO_MOTION_ANGLE,
    DIO_MOTION_SCALE_X,
    DIO_MOTION_SCALE_Y,
    DIO_MOTION_ELEVATION,
    DIO_MOTION_FIELDS
};

/* See motion.c. */
typedef struct dio_motion {
    double last[DIO_MOTION_FIELDS], travel[DIO_MOTION_FIELDS];
    dio_point tweened; /* since the last step */
    dio_pace pace;
    bool reshaped; /* its placement depends on the fraction */
} dio_motion;

typedef struct dio_glide {
    double from, to, elapsed, seconds;
} dio_glide;

typedef struct dio_camera {
    bool moved, limited;
    dio_glide x, y, zoom;
    dio_glide shake; /* its strength */
    uint32_t steps;
    dio_follow follow;
    dio_rect limits;
    /* Only for drawing: */
    dio_point last, travel; /* of its centre, in the last step */
    double last_zoom, zoom_travel;
    dio_pace pace;
    struct dio_drawn_corner {
        dio_point exact, whole; /* in the last frame, in pixels: see dio_camera_lens */
        double scale;
    } * drawn;
} dio_camera;

typedef DIO_ARRAY(dio_node) dio_node_array;

/* What a selector of labels alone has found, which holds while `label_edits` does. */
typedef struct dio_known_selection {
    uint64_t key, label_edits, last_use, stamp;
    dio_node_array nodes;
} dio_known_selection;

typedef struct dio_world_clock {
    double scale;
    bool paused;
    int paused_level; /* pushed scenes above it run through the pause */
    uint64_t steps;   /* begun so far */
    /* Of this step: */
    double real, scaled;
    bool stopped;
} dio_world_clock;

typedef struct dio_scene_record {
    dio_scene scene;
    bool pushed;
    bool entering;     /* it opened in this step */
    double delta, now; /* its clock, for timers */
    double node_time;  /* the seconds that its nodes have been stepped */
} dio_scene_record;

typedef struct dio_scene_stack {
    dio_scene_record open[DIO_MAX_SCENES + 1]; /* by level; level 0 is no scene */
    uint8_t depth;
    uint8_t awake; /* the levels below this one stand still */
    uint32_t last_id;
} dio_scene_stack;

/* What the pointers reach includes caches, which calls that take a const world fill in. */
struct dio_world {
    size_t slot_count, capacity; /* which is a power of two */
    size_t child_count;          /* nodes that have a parent */
    uint32_t *ids;               /* of the node in each slot, or 0 */
    uint8_t *levels;             /* of the scene of each node */
    uint64_t *label_bits; /* dio_label_bit of each of its labels, to reject most nodes quickly */
    dio_node *id_buckets;
    dio_record *records;
    dio_placement *placements;
    dio_motion *motions; /* NULL until it is drawn between steps */
    double lag;          /* the share of the last step that frames do not yet show */
    double *columns[DIO_MAX_FIELDS];
    uint64_t field_keys[DIO_MAX_FIELDS];
    int field_count;

    dio_node_array unused;   /* the next handles of free slots, with room for every slot */
    dio_node_array by_age;   /* holds removed nodes until dio_world_nodes drops them */
    size_t removed_count;    /* how many of those */
    dio_node_array animated; /* may hold removed nodes too */
    dio_node_array tilemaps; /* so may this */
    dio_node_array emitters; /* and this */
    dio_node_array ended, found;
    uint64_t label_edits, searches; /* the first counts changes to nodes, labels and parents */
    uint64_t search_stamp;
    dio_known_selection known[8];
    dio_world_clock clock;
    dio_profile *profile; /* or NULL */
    bool begun;           /* a step has begun, and not ended */
    dio_systems systems;
    dio_scene_stack scenes;

    dio_vec2 view;
    dio_camera camera;
    dio_sort sort;
    dio_filter filter;
    bool has_ground;               /* some node has been laid on the ground */
    struct dio_stage *stage;       /* all that drawing changes */
    const struct dio_lens *lenses; /* the stage's: the camera's, and that of fixed nodes */
    struct dio_physics *physics;   /* NULL until it is needed */
};

static inline uint32_t dio_slot(dio_node node)
{
    return node.id & ((1U << DIO_SLOT_BITS) - 1);
}

static inline bool dio_is_live(const dio_world *world, dio_node node)
{
    return node.id && dio_slot(node) < world->slot_count && world->ids[dio_slot(node)] == node.id;
}

/* NULL for a removed node. */
static inline dio_record *dio_record_of(const dio_world *world, dio_node node)
{
    return dio_is_live(world, node) ? &world->records[dio_slot(node)] : NULL;
}

/* world.c: every node, oldest first. */
dio_nodes dio_world_nodes(dio_world *world);

/* scene.c. -1 if it has ended. */
int dio_scene_level(const dio_world *world, dio_scene scene);

static inline bool dio_is_still(const dio_world *world, uint32_t slot)
{
    return world->levels[slot] < world->scenes.awake;
}

/* time.c. Advances the clocks. */
void dio_time_begin(dio_world *world, double seconds);
/* The seconds of this step for nodes that do not stand still. */
double dio_node_seconds(const dio_world *world);

/* The seconds that a node's scene has run, for what plays by itself. */
static inline double dio_node_time(const dio_world *world, uint32_t slot)
{
    return world->scenes.open[world->levels[slot]].node_time;
}

/* What is carried over is at most a step, so that waits shorter than one pile up no debt. */
static inline double dio_lateness(double overdue, double step_seconds)
{
    return overdue > DIO_SLACK_SECONDS ? DIO_MIN(overdue, step_seconds) : 0;
}

/* motion.c. Whether an assigned displacement is a jump. Call it once in each step. */
bool dio_is_jump(dio_pace *pace, dio_point put);
/* Its next change is a jump. */
void dio_motion_reset(dio_world *world, uint32_t slot);
/* A tween is about to set a field. */
void dio_motion_expect(dio_world *world, uint32_t slot, dio_field field, double value);
/* Before nodes are moved by their velocities, and at the end of a step. */
void dio_motions_begin(dio_world *world);
void dio_motions_end(dio_world *world);

/* What to take from a field to draw it. */
static inline double dio_motion_behind(const dio_world *world, uint32_t slot, int field)
{
    return world->lag > 0 ? world->motions[slot].travel[field] * world->lag : 0;
}

/* family.c */
void dio_node_unlink(dio_world *world, dio_node node);

/* field.c */
void dio_fields_init(dio_world *world);
void dio_fields_reset(dio_world *world, uint32_t slot);
/* -1 if there is none. */
dio_field dio_field_find(const dio_world *world, uint64_t key);

/* id_index.c. A pair of 0 takes the node out. */
void dio_id_index_set(dio_world *world, uint32_t slot, uint64_t pair);
/* After the capacity has changed. */
void dio_id_index_rebuild(dio_world *world);
/* Gives the node with that id, or the null node. False if several have it. */
bool dio_id_index_find(const dio_world *world, uint64_t pair, dio_node *only);

/* label.c */
uint64_t dio_label_key(const char *key, size_t length);
uint64_t dio_label_pair(uint64_t key, const char *value, size_t length);
static inline uint64_t dio_label_bit(uint64_t pair)
{
    return UINT64_C(1) << (pair & 63);
}
bool dio_labels_have(const dio_record *record, uint64_t key_or_pair);
void dio_labels_free(dio_record *record);

/* look.c */
dio_vec2 dio_natural_size(const dio_record *record);
int dio_frame_count(const dio_picture *picture);
void dio_animations_step(dio_world *world, double seconds);

/* atlas.c */
void dio_atlas_change_frame(dio_world *world, dio_node node, int frame);
void dio_atlas_step(dio_world *world, dio_node node, double seconds);

/* transform.c. A change to a node expires its transform and its placement, and its descendants'. */
void dio_placement_expire(dio_world *world, uint32_t slot);
/* For a change that is only drawn. */
void dio_drawn_expire(dio_world *world, uint32_t slot);
void dio_transform_refresh(const dio_world *world, uint32_t slot);
/* The parent, if there is one, has a fresh placement. */
dio_transform dio_drawn_transform(const dio_world *world, uint32_t slot, const dio_record *parent);

/* The frame that the simulation goes by. It never reads a placement. */
static inline const dio_transform *dio_transform_of(const dio_world *world, uint32_t slot)
{
    if (!world->records[slot].transform.fresh) dio_transform_refresh(world, slot);
    return &world->records[slot].transform;
}

/* Where a root is drawn. */
static inline dio_point dio_drawn_position(const dio_world *world, uint32_t root)
{
    return (dio_point){
        world->columns[DIO_NODE_X][root] - dio_motion_behind(world, root, DIO_MOTION_X),
        world->columns[DIO_NODE_Y][root] - dio_motion_behind(world, root, DIO_MOTION_Y)};
}

/* draw.c. NULL if memory ran out. */
struct dio_stage *dio_stage_create(dio_world *world);
void dio_stage_destroy(struct dio_stage *stage);

/* Whether its descendants stand where it does. */
static inline bool dio_carries(const dio_record *record)
{
    if (record->painter.draw) return !record->painter.ground;
    return record->shape != DIO_NODE_GROUP || record->picture.texture.id;
}

/* Whether a coordinate of its pivot was given, and is not on an edge. */
static inline bool dio_stands_inside(const dio_record *record, double pivot)
{
    return record->pivoted && pivot != 0 && pivot != 1;
}

/* place.c. A sheet's pivot marks a point of its picture; any other picture flips in place. */
bool dio_flips_about_pivot(const dio_world *world, uint32_t slot);
void dio_placement_refresh(const dio_world *world, uint32_t slot);
/* The nearest of the node and its ancestors that has a mask, or NULL. */
const dio_record *dio_masked_ancestor(const dio_world *world, uint32_t slot);

static inline const dio_placement *dio_placement_of(const dio_world *world, uint32_t slot)
{
    if (!world->placements[slot].fresh) dio_placement_refresh(world, slot);
    return &world->placements[slot];
}

/* particles.c */
void dio_particles_begin(dio_world *world);
void dio_particles_step(dio_world *world, double seconds);
uint64_t dio_particles_hash(const dio_world *world, uint64_t hash);

/* body.c and body_move.c, for a world that has physics. A step begins before nodes are moved by
 * their velocities, and then puts dynamic bodies where they really get to. */
void dio_bodies_begin(dio_world *world);
void dio_bodies_step(dio_world *world, double seconds);
/* Says that the boxes of a node and its descendants may have changed. */
void dio_bodies_expire(dio_world *world, uint32_t slot);
/* The same for one node. */
void dio_box_expire(dio_world *world, uint32_t slot);
/* A node may have gained or lost a tile map. This one is for any world. */
void dio_maps_expire(dio_world *world);
/* Empties the list of events. */
void dio_contacts_forget(struct dio_physics *physics);
/* With the tile maps. */
uint64_t dio_physics_hash(const dio_world *world, uint64_t hash);
void dio_physics_free(struct dio_physics *physics);

/* camera.c */
void dio_camera_begin(dio_world *world);
void dio_camera_step(dio_world *world, double seconds);
uint64_t dio_camera_hash(const dio_world *world, uint64_t hash);

#endif
