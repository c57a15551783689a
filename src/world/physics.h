/* How bodies are stored, and the convex solids that everything in their way is turned into. */
#ifndef DIO_WORLD_PHYSICS_H
#define DIO_WORLD_PHYSICS_H

#include "world/inside.h"
#include "world/tilemap.h"

#include <diorama/body.h>

#include <math.h>

/* An overlap no deeper than this is only a touch. Bodies rest exactly on surfaces, and so slide
 * over the seams between tiles, even where those were rounded to floats. */
#define DIO_SKIN (1.0 / 128)
#define DIO_LEAST_HALF (4 * DIO_SKIN) /* anything thinner would slip between tiles */
#define DIO_MAX_PLANES 8
#define DIO_FAR 1e18
#define DIO_MAX_STALE_BODIES 256
/* A body that is inside this many others gathers no more, or a pile would cost its square. */
#define DIO_CROWD 16

static inline dio_edges dio_box_at(dio_point centre, dio_point half)
{
    return (dio_edges){centre.x - half.x, centre.y - half.y, centre.x + half.x, centre.y + half.y};
}

static inline dio_edges dio_box_swept(dio_point centre, dio_point half, dio_point way)
{
    return dio_edges_union(dio_box_at(centre, half), dio_box_at(dio_point_add(centre, way), half));
}

typedef struct dio_body_state {
    dio_body desc;
    dio_node node;
    dio_point centre, half; /* of its upright box in the world */
    dio_point anchor;       /* from its node to that centre */
    dio_point turn, sides;  /* of a turned wall: its direction, and half its own size; or zero */
    dio_point start, local; /* its centre and its node's x and y when the step began */
    dio_point from;         /* `start`, less its travel */
    dio_point rested;       /* its centre when the last step ended */
    dio_point motion;       /* in this step: planned, and once it has stepped, made */
    dio_point travel;       /* from dio_node_move, which holds while x and y are `moved_to` */
    dio_point moved_to;
    dio_edges clear;   /* its box, from its node, when it last overlapped no wall */
    dio_point pressed; /* the way that a wall has pushed it since then, or zero */
    dio_edges listed;  /* its box in the tree */
    dio_node floor;
    double footing, urge; /* seconds for which it counts as on a floor, and as told to jump */
    unsigned touches;
    bool has_rested, stepped, sloped, dropping;
    bool waiting; /* it is dynamic, and has yet to move in this step */
    bool forced;  /* a platform or a wall has moved it, or what it stands on, in this step */
    bool still;   /* it lies under a pushed scene, and takes no part in this step */
    bool stale;   /* it has changed since the tree was built */
} dio_body_state;

/* The points p with normal . p <= distance. */
typedef struct dio_plane {
    dio_point normal;
    double distance;
} dio_plane;

/* A box, perhaps with corners cut off. */
typedef struct dio_solid {
    dio_edges box;
    dio_plane cuts[4];
    int cut_count;
    bool one_way, in_cell;
    int x, y;
    dio_node node;
    dio_body_state *body; /* or NULL */
} dio_solid;

typedef struct dio_placed_map {
    dio_node node;
    dio_tilemap *tilemap;
    dio_map_place place;
} dio_placed_map;

static inline dio_edges dio_edges_in_world(const dio_placed_map *map, dio_edges box)
{
    dio_point origin = map->place.origin, scale = map->place.scale;
    return (dio_edges){origin.x + box.left * scale.x, origin.y + box.top * scale.y,
                       origin.x + box.right * scale.x, origin.y + box.bottom * scale.y};
}

typedef DIO_ARRAY(dio_contact) dio_contact_array;

typedef struct dio_physics {
    const dio_world *world;
    DIO_ARRAY(dio_body_state) bodies; /* a record's `body` is an index here, plus 1 */
    dio_point gravity, down;
    bool bounded;
    dio_edges bounds;

    dio_box_tree walls, movers; /* of the solid bodies: the second has the dynamic ones */
    bool indexed;               /* the trees are right but for those in `stale` */
    uint32_t stale[DIO_MAX_STALE_BODIES];
    size_t stale_count;
    double slack; /* how far any body has strayed from its box in the tree, in this step */
    uint32_t barriers[64][4]; /* bodies that lately barred a way out of a crowd; only a guess */

    DIO_ARRAY(dio_placed_map) maps;
    dio_box_tree map_tree;
    bool maps_placed;
    DIO_ARRAY(dio_solid) near; /* what dio_gather found */

    dio_contact_array touching, touched, events; /* in this step; in the last; the difference */
    struct dio_path_search *search;

    struct dio_overlaps *overlaps;
    bool has_overlaps; /* some index of those is up to date */
} dio_physics;

/* Who is asking, and what it found last. */
typedef struct dio_probe {
    dio_physics *physics;
    dio_point half;
    const dio_body_state *self;   /* NULL: it meets every group, and no bounds */
    const dio_body_state *passes; /* a body to ignore, or NULL */
    dio_body_type up_to;          /* the last type of body that counts */
    bool no_one_way, no_waiting;
    bool in_bounds;     /* it meets the bounds all the same */
    const dio_ray *ray; /* or NULL */
    bool has_gathered;
    bool is_crowded; /* so many bodies overlap its own that it has not looked for all of them */
    dio_edges gathered;
} dio_probe;

typedef struct dio_impact {
    double time;     /* of touching */
    double order;    /* the time at which it would be deeper than the skin */
    dio_plane plane; /* that the centre stops at */
    dio_solid solid;
} dio_impact;

/* body.c. NULL if memory ran out. */
dio_physics *dio_physics_of(dio_world *world);
/* NULL if the node has no state, which a body whose type is none may have. */
dio_body_state *dio_body_state_of(const dio_world *world, dio_node node);
void dio_body_measure(const dio_world *world, dio_body_state *body);
/* As if its centre were there. */
void dio_body_solid(dio_body_state *body, dio_point centre, dio_solid *solid);
dio_point dio_body_travel(const dio_world *world, const dio_body_state *body);
/* Builds the tree from the bodies' `listed`. */
void dio_bodies_index(dio_physics *physics);
/* Brings the tree and the maps up to date between steps. NULL if memory ran out. */
dio_physics *dio_physics_refresh(dio_world *world);

static inline bool dio_body_is_solid(const dio_body_state *body)
{
    return body->desc.type && !body->desc.sensor;
}

static inline bool dio_bodies_meet(const dio_body *a, const dio_body *b)
{
    return (a->groups & ~b->ignores) && (b->groups & ~a->ignores);
}

/* body_contacts.c */
void dio_contact_add(dio_physics *physics, dio_contact contact);
/* Adds what sensors met, and works out the events. */
void dio_contacts_finish(dio_world *world);

/* solid.c. Each takes a box by its centre and half its size. */
/* The planes that the box's centre stops at. The top comes first, and wins ties. */
int dio_solid_planes(const dio_solid *solid, dio_point half, dio_plane planes[DIO_MAX_PLANES]);
bool dio_solid_overlaps(const dio_solid *solid, dio_point centre, dio_point half, double skin);
/* How far the box must go in a direction to be out of it. */
double dio_solid_exit(const dio_solid *solid, dio_point centre, dio_point half, dio_point way);
/* Whether the box, on its way, hits it before `first`, which is then replaced. */
bool dio_solid_sweep(const dio_solid *solid, dio_point centre, dio_point half, dio_point way,
                     double skin, dio_impact *first);

/* gather.c */
void dio_place_maps(dio_world *world);
/* Makes physics->near hold at least the solids that touch the area. */
void dio_gather(dio_probe *probe, dio_edges area);
bool dio_probe_overlaps(dio_probe *probe, dio_point centre);
bool dio_trace(dio_probe *probe, dio_point centre, dio_point way, dio_impact *first);

static inline bool dio_probe_sees(const dio_probe *probe, const dio_solid *solid)
{
    if (solid->one_way && probe->no_one_way) return false;
    const dio_body_state *body = solid->body;
    return !body || (body != probe->passes && body->desc.type <= probe->up_to &&
                     !(probe->no_waiting && body->waiting));
}

/* crowd.c. Whether the asker's centre is in DIO_CROWD others. */
bool dio_is_in_crowd(const dio_probe *probe);
/* How far the asker must go along an axis to be out of all dynamic bodies, given a distance that is
 * no more than that; or infinity if another is in the way. It gives up at `limit`. */
double dio_way_out_of_crowd(const dio_probe *probe, dio_point direction, double least,
                            double limit);

/* occupancy.c. Of its cells, and of what is solid. */
uint64_t dio_tilemap_hash(const dio_tilemap *tilemap, uint64_t hash);

/* overlap.c */
void dio_overlaps_expire(struct dio_overlaps *all, uint32_t slot);
void dio_overlaps_forget(dio_physics *physics);
void dio_overlaps_free(struct dio_overlaps *all);

/* overlay.c */
void dio_overlay_note_path(dio_world *world, const dio_path_desc *desc, dio_path path);

/* path.c */
void dio_path_search_free(struct dio_path_search *job);

#endif
