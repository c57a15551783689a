/* world: bodies, which dio_world_step moves among tiles and each other; rays; and paths.
 *
 * A body is an upright box. The same calls give the same bits on every machine. */
#ifndef DIORAMA_BODY_H
#define DIORAMA_BODY_H

#include <diorama/node.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum dio_body_type {
    DIO_BODY_NONE,
    DIO_BODY_STATIC,    /* a wall */
    DIO_BODY_KINEMATIC, /* the same, but paths ignore it and sensors notice it */
    DIO_BODY_DYNAMIC,   /* falls, and is stopped by what is solid */
} dio_body_type;

typedef struct dio_body {
    dio_body_type type;
    dio_point size;   /* before scaling, laid around the pivot; 0: the node's */
    dio_point offset; /* before scaling */
    double lift;      /* the share of gravity that it does not feel */
    double bounce;    /* the share of its speed that it keeps, from 0 to 1 */
    double drag;      /* units a second lost each second; under gravity, sideways only */
    double mass;      /* 0 means 1 */
    bool sensor;      /* it stops nothing; if dynamic, it passes through dynamic bodies */
    bool one_way;     /* it stops only what comes down onto its top */
    uint32_t groups;  /* bits; 0 means 1, which is the group of tiles and bounds */
    uint32_t ignores; /* two bodies meet unless one ignores all the groups of the other */
} dio_body;

/* The body is copied. False if the node is gone or memory ran out. */
bool dio_node_set_body(dio_world *world, dio_node node, const dio_body *body);
dio_body dio_node_body(const dio_world *world, dio_node node);
/* Its body's box in the world, or with no body, its own. False if the node is gone. */
bool dio_node_box(dio_world *world, dio_node node, dio_point *centre, dio_point *size);

/* Units a second, each second; zero at first. False if memory ran out. */
bool dio_world_set_gravity(dio_world *world, dio_point gravity);
dio_point dio_world_gravity(const dio_world *world);
/* Keeps dynamic bodies inside. NULL lifts that. False if memory ran out. */
bool dio_world_set_bounds(dio_world *world, const dio_rect *bounds);

/* Adds to a node's x and y. If it is a dynamic body, the next step makes it travel that way, and
 * stop at what is solid; setting x or y puts it there whatever lies between. */
void dio_node_move(dio_world *world, dio_node node, dio_point way);

enum { DIO_ON_FLOOR = 1, DIO_ON_WALL = 2, DIO_ON_CEILING = 4 };
/* What stopped a body in the last step. Gravity says which way is down. */
unsigned dio_body_touches(const dio_world *world, dio_node node);
/* Sets its speed against gravity. */
void dio_body_jump(dio_world *world, dio_node node, double speed);
/* Its field "jumpSpeed", or 640. */
double dio_body_jump_speed(const dio_world *world, dio_node node);
/* Lets it fall through the one-way platform that it stands on. */
void dio_body_drop(dio_world *world, dio_node node);

typedef struct dio_steering {
    dio_point way;   /* no longer than 1 */
    bool jump, drop; /* pressed in this tick */
} dio_steering;

/* Call it in each tick to move a node as a player asks, at its field "speed", or 250. Under gravity
 * it runs and jumps, also within 90 ms after leaving a ledge or before landing. */
void dio_node_steer(dio_world *world, dio_node node, dio_steering steering);

/* Two things that began or ceased to touch. */
typedef struct dio_contact {
    dio_node node;    /* the sensor, if there is one */
    dio_node other;   /* a body, a tile map, or zero for the bounds */
    dio_point normal; /* from other towards node; zero if sensed */
    double time;      /* the share of the step that had passed */
    bool began, sensed;
    bool by_dynamic; /* the sensor is a dynamic body, such as a bullet */
} dio_contact;

/* Those of the last step, earliest first, until the next. */
const dio_contact *dio_world_contacts(const dio_world *world, size_t *count);

/* Those of `among` whose boxes, with bodies or not, overlap that of one of `nodes`; between solid
 * things, which never do, touching counts. A tile map stands for its solid parts. The world owns
 * the result until the next call. False if memory ran out. */
bool dio_world_overlapping(dio_world *world, dio_nodes nodes, dio_nodes among, dio_nodes *found);
/* The same, with no look through all of `among` when many ask about it in turn. Calls with the same
 * stamp, unless that is 0, must give the same `among`. */
bool dio_world_overlapping_stamped(dio_world *world, dio_nodes nodes, dio_nodes among,
                                   uint64_t stamp, dio_nodes *found);

typedef struct dio_ray {
    dio_point from, to;
    /* Whether a body or a tile map may stop it; NULL: all. It must not change the world. */
    bool (*accepts)(void *data, dio_node node);
    void *data;
} dio_ray;

typedef struct dio_ray_hit {
    dio_node node; /* zero: nothing was hit */
    dio_point point, normal;
    double fraction;
    bool in_cell; /* it is a tile, in this cell: */
    int x, y;
} dio_ray_hit;

/* The first solid thing. Sensors, the bounds and bodies that it starts in do not count. */
dio_ray_hit dio_world_raycast(dio_world *world, const dio_ray *ray);

#define DIO_MAX_PATH_CELLS 16777216

typedef struct dio_path_desc {
    dio_point from, to;
    dio_node map;   /* whose cells to walk; zero: the oldest that blocks and holds `from` */
    double cell;    /* unless 0, squares of this side are walked in place of a map's cells */
    dio_point size; /* of the walker */
    bool no_diagonals;
    bool smooth; /* leaves out the points that a straight line can skip */
} dio_path_desc;

/* The world owns it, until the next search. */
typedef struct dio_path {
    const dio_point *points; /* `from`, centres of cells, and `to` */
    size_t count;            /* 0: there is no way */
} dio_path;

/* A shortest way around tiles and static bodies. Fails if memory ran out or the area has too many
 * cells. */
bool dio_world_find_path(dio_world *world, const dio_path_desc *desc, dio_path *path,
                         dio_error *err);

#ifdef __cplusplus
}
#endif

#endif
