/* world: nodes, the things in a world.
 *
 * Given a node that was removed, a call changes nothing and returns false, NULL, zero or NaN. */
#ifndef DIORAMA_NODE_H
#define DIORAMA_NODE_H

#include <diorama/world.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_MAX_NODES 1048576
#define DIO_MAX_NODE_NESTING 64
#define DIO_MAX_FIELDS 256

/* What a node shows while it has no picture and no painter. */
typedef enum dio_node_shape {
    DIO_NODE_BOX,
    DIO_NODE_ELLIPSE,
    DIO_NODE_GLOW,
    DIO_NODE_GROUP, /* nothing */
} dio_node_shape;

typedef struct dio_node_desc {
    const char *tag; /* for selectors, copied; may be NULL */
    dio_node_shape shape;
    double x, y;
} dio_node_desc;

/* Returns the zero handle and fills err on failure. */
dio_node dio_node_create(dio_world *world, const dio_node_desc *desc, dio_error *err);
/* Removes its descendants too. */
bool dio_node_remove(dio_world *world, dio_node node);
bool dio_node_exists(const dio_world *world, dio_node node);

/* Fields are a node's numbers. Selectors know them by the names given here. */
typedef int dio_field;
enum {
    DIO_NODE_X,             /* x: where its pivot is, in its parent's frame */
    DIO_NODE_Y,             /* y */
    DIO_NODE_WIDTH,         /* w: before scaling. Unset, it is that of what the node shows. */
    DIO_NODE_HEIGHT,        /* h */
    DIO_NODE_ANGLE,         /* angle: radians, clockwise */
    DIO_NODE_SCALE_X,       /* scaleX: 1; negative mirrors, children included */
    DIO_NODE_SCALE_Y,       /* scaleY */
    DIO_NODE_PIVOT_X,       /* pivotX: a fraction of the size, 0.5 */
    DIO_NODE_PIVOT_Y,       /* pivotY */
    DIO_NODE_FLIP_X,        /* flipX: unless 0, mirrors the picture in place */
    DIO_NODE_FLIP_Y,        /* flipY */
    DIO_NODE_VELOCITY_X,    /* vx: units a second */
    DIO_NODE_VELOCITY_Y,    /* vy */
    DIO_NODE_LAYER,         /* layer: unset, it is the parent's, or 0 */
    DIO_NODE_DEPTH,         /* depth: the order inside a layer */
    DIO_NODE_Z,             /* z: 0 near to 1 far. Unset, it is the parent's, or 0; see dio_sort. */
    DIO_NODE_COLOR,         /* color: a dio_color, white */
    DIO_NODE_ALPHA,         /* alpha: 1; multiplies its children's too */
    DIO_NODE_VISIBLE,       /* visible: 1; 0 hides its children too */
    DIO_NODE_BLEND,         /* blend: a dio_blend */
    DIO_NODE_CORNER_RADIUS, /* cornerRadius: of a box */
    DIO_NODE_OUTLINE,       /* outline: of a box or an ellipse; 0 fills it */
    DIO_NODE_FRAME,         /* frame: the cell of its picture that shows */
    DIO_NODE_PLAYING,       /* playing: 0 holds its animation still */
    DIO_NODE_FIXED,         /* fixed: unless 0, it and its children ignore the camera and are drawn
                               last, as an interface is. Only read on nodes with no parent. */
    DIO_NODE_ELEVATION,     /* elevation: how far above the ground it and its children are drawn */
    DIO_NODE_GROUND, /* ground: unless 0, it and its children lie flat; its parent lifts it no more
                      */
    DIO_NODE_DISSOLVE, /* dissolve: from 0, whole, to 1, gone; see world_effects.h */
};

/* The field of that name. A new name, such as "hp", adds a field that is unset on every node.
 * Returns -1 and fills err on failure. */
dio_field dio_world_field(dio_world *world, const char *name, dio_error *err);
/* The same, but it adds none: -1 if there is no such field. */
dio_field dio_world_find_field(const dio_world *world, const char *name);
/* NaN if it is unset. */
double dio_node_get(const dio_world *world, dio_node node, dio_field field);
/* NaN puts the default back. Values are clamped to the field's range, if it has one. */
bool dio_node_set(dio_world *world, dio_node node, dio_field field, double value);

/* Where its pivot is in the world, with its ancestors' positions, angles and scales applied. */
dio_point dio_node_world_position(const dio_world *world, dio_node node);

/* A node's fields with those of its ancestors applied. */
typedef struct dio_node_transform {
    dio_point position, scale;
    double angle, alpha;
    bool visible, fixed;
} dio_node_transform;

bool dio_node_world_transform(const dio_world *world, dio_node node, dio_node_transform *frame);

/* Labels are a node's words, such as "tag" and "id". Setting one copies the value and replaces the
 * old; NULL removes it. False also if memory ran out. */
bool dio_node_set_label(dio_world *world, dio_node node, const char *key, const char *value);
/* Only "class" has more than one value, so index is 0 for other keys. NULL if there is none. */
const char *dio_node_label(const dio_world *world, dio_node node, const char *key, size_t index);
bool dio_node_set_class(dio_world *world, dio_node node, const char *name, bool present);
bool dio_node_has_class(const dio_world *world, dio_node node, const char *name);

/* Makes it the last child of parent, or a root if that is zero. Its fields stay as they are, so
 * its position becomes an offset. Fails if that would make a loop or nest too deeply. */
bool dio_node_set_parent(dio_world *world, dio_node node, dio_node parent, dio_error *err);
dio_node dio_node_parent(const dio_world *world, dio_node node);
dio_node dio_node_first_child(const dio_world *world, dio_node node);
dio_node dio_node_next_sibling(const dio_world *world, dio_node node);

/* Gives it a size and a colour for as long as it has no picture or painter. What the game sets in
 * their place stays. */
bool dio_node_set_placeholder(dio_world *world, dio_node node, dio_vec2 size, dio_color color);

/* A grid of frames, numbered from 0 along the rows. */
typedef struct dio_picture {
    dio_texture texture;           /* zero: no picture */
    dio_rect cell;                 /* frame 0, in texels */
    int columns, rows;             /* 0 means 1 */
    const struct dio_atlas *atlas; /* set by dio_node_set_atlas, in place of the grid */
} dio_picture;

/* Shows frame 0 and ends any animation. */
bool dio_node_set_picture(dio_world *world, dio_node node, const dio_picture *picture);
dio_picture dio_node_picture(const dio_world *world, dio_node node);

typedef struct dio_animation {
    int from, to; /* both shown; backwards if to is less */
    double frames_per_second;
    bool loop;
} dio_animation;

/* Starts it, unless the same one is already playing. NULL ends it at the frame that shows. False
 * also if a frame is not in the picture or the speed is negative. */
bool dio_node_animate(dio_world *world, dio_node node, const dio_animation *animation);

/* Shows it and its children only inside what `mask` shows, or only outside. The mask may be
 * hidden. Zero, or a mask that has been removed, lifts it. */
bool dio_node_set_mask(dio_world *world, dio_node node, dio_node mask, bool outside);

/* These change only how it is drawn: no field, body or hash knows of them. The offset is in its
 * parent's frame, and moves its children too. The tint multiplies its colour; white lifts it. */
bool dio_node_set_draw_offset(dio_world *world, dio_node node, dio_vec2 offset);
bool dio_node_set_draw_tint(dio_world *world, dio_node node, dio_color tint);
/* Covers it with a colour, as strongly as the colour's alpha says. Zero lifts it. */
bool dio_node_set_fill(dio_world *world, dio_node node, dio_color fill);

/* Draws a new kind of node. */
typedef struct dio_painter {
    /* box is the node as a sprite in the frame; scale is the frame's units per unit of the node. */
    void (*draw)(void *data, dio_gfx *gfx, const dio_sprite *box, dio_vec2 scale);
    void (*release)(void *data); /* when the node or the painter goes; may be NULL */
    void *data;
    dio_vec2 size; /* the node's, unless that is set. It is not drawn while that is out of view. */
    dio_rect figure; /* the part that is usually filled, in shares of the size; zero: all. The node
                        stands at the foot of that, and a cutaway goes by it. */
    bool ground; /* it is drawn wherever it is, and sorts as if it stood above all other nodes */
    bool has_own_colors; /* it is drawn even while the node's colour is transparent */
    /* The node's descendants show only inside its box, unless that is turned. */
    bool clips_children;
    bool orders_children; /* a child of less depth is drawn behind it, however the world sorts */
} dio_painter;

/* The painter is copied. NULL takes it away. */
bool dio_node_set_painter(dio_world *world, dio_node node, const dio_painter *painter);

#ifdef __cplusplus
}
#endif

#endif
