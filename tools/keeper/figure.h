/* The keeper, as the layers of one view. */
#ifndef KEEPER_FIGURE_H
#define KEEPER_FIGURE_H

#include "solids.h"

#define BOLD 2.7F /* an outline, in canvas pixels */
#define THIN 1.7F

/* Where parts lie in a view's stack, from far to near. Equals lie in the order of their making. */
enum {
    FAR_LANTERN,
    FAR_HAND, /* when it is behind its sleeve */
    FAR_ARM,
    LINING,
    FAR_LEG,
    NEAR_LEG,
    COAT,
    NEAR_LANTERN,
    NEAR_HAND,
    NEAR_ARM,
    FAR_FACE, /* what sticks out of the face, from behind */
    HEAD,
};

typedef struct layer {
    char name[64];
    int level;
    dio_layer_blend blend;
    bool hidden;
    dio_cutout cutout;
} layer;

typedef struct view {
    char name[32];
    DIO_ARRAY(layer) layers; /* nearest first */
    easel *easel;
    bool out_of_memory;
} view;

/* Lifts what is on the easel as a layer, unless it is only a sliver. A '?' in the name becomes L
 * if side is 1, and R if it is -1. Returns whether there is now such a layer. */
bool keep(view *self, const char *name, float side, int level, float outline);
/* The same for another state of a part, which is kept however small it is. */
void keep_state(view *self, const char *name, float side, int level, float outline);

/* How squarely the side so many degrees round from the front faces the viewer, from -1 to 1. */
static inline float facing(const view *self, float degrees)
{
    dio_vec2 way = direction_of(degrees), yaw = self->easel->yaw;
    return way.x * yaw.x - way.y * yaw.y;
}

/* Whether a point of a pattern is inside an ellipse. */
static inline bool in_oval(point at, float x, float y, float half_width, float half_height)
{
    float across = (at.x - x) / half_width, up = (at.y - y) / half_height;
    return across * across + up * up < 1;
}

extern const vase skull, chin;

void draw_body(view *self);
void draw_head(view *self);
/* For draw_head, which stacks these among its own parts. */
void draw_scarf(view *self);
void draw_eyes(view *self);
void draw_mouth(view *self);
void draw_brows(view *self);
/* These put a solid on the easel, to hide what is behind it. */
void mask_with_shoulders(easel *on);
void mask_with_skull(easel *on);

#endif
