/* The artist's work, sorted into views, parts and drawings, and what the baker adds to it.
 * Positions are in pixels of the working canvas, and angles in degrees. */
#ifndef BAKER_TURNAROUND_H
#define BAKER_TURNAROUND_H

#include "baker/baker.h"
#include "baker/cutouts.h"
#include "baker/labels.h"
#include "base/arena.h"

typedef enum bake_axis { BAKE_YAW, BAKE_PITCH } bake_axis;

/* Where a drawing shows along one axis, in degrees from its own view: not at all at `gone`, and
 * fully from `full` to the view. Index 0 is below the view, and 1 above. */
typedef struct bake_window {
    double gone[2], full[2];
} bake_window;

/* A drawing's mesh and its motion, as in r2d_motion. */
typedef struct bake_cage {
    int vertex_count, triangle_count, rank;
    dio_vec2 *vertices, *modes;
    r2d_corners *triangles;
    float *coefficients;
    dio_arena arena;
} bake_cage;

typedef enum bake_method {
    BAKE_BY_PARTS, /* each part is matched alone, and comes out clean */
    BAKE_BY_WHOLE, /* the parts follow the whole picture, in one of the next two ways */
    BAKE_AS_RIGID, /* the views agree as renders of one model do */
    BAKE_AS_DRAWN,
} bake_method;

/* What all views share, and all frames. */
typedef struct bake_camera {
    bool known;
    float pitch;  /* added to that of every view */
    float axis_x; /* of the upright line about which the character turns */
    /* How many times better the views agree at this pitch than with a level camera; infinite if
     * their outlines agree exactly. */
    float coherence;
    bool inked;    /* the art has a dark line around it, which belongs to no point of what turns */
    float strayed; /* the share of the ink that no turn at this pitch keeps inside all outlines */
    bake_method method;
    /* For each yaw, how much more it has to show than the next, from -1 to 1. The first frame sets
     * them, so that all frames hand over at the same angles and none flickers between two views. */
    bool has_leads;
    float leads[R2D_MAX_YAWS];
} bake_camera;

/* One layer of one view. */
typedef struct bake_drawing {
    bake_label label;
    const char *layer_name, *view_name;
    double yaw, pitch;
    int view, part;
    int stacking;      /* larger is nearer */
    int original;      /* the drawing that it mirrors, or R2D_NONE */
    dio_cutout cutout; /* owned */
    /* Where the point (0, 0) of the artist's picture is now, and how far its pixels are apart. */
    dio_vec2 origin, unit;
    bool is_pin; /* a mark that was set in the viewer: it has no pixels, and is no landmark */
    /* Of a mark: the same one in the views below and above on each axis, if they are to meet; and a
     * mark that it would run into on its way to the view above, so that they are not. */
    const struct bake_drawing *twins[2][2], *rivals[2];

    dio_vec2 centre; /* of its ink */
    float area;
    bake_window windows[2]; /* by axis */
    float mismatch[2];      /* with the next view on each axis: 0 is a perfect match */
    int piece; /* as in r2d_patch; only a view's farthest piece is in the lists by view */
    bake_cage cage;
    int atlas_x, atlas_y; /* of its first pixel */
} bake_drawing;

/* The drawings of one part in one state, which are matched with each other. */
typedef struct bake_series {
    int part;
    int expression; /* or R2D_NONE */
    bake_state state;
    bake_drawing **in_view; /* NULL where it is not drawn */
} bake_series;

typedef struct bake_part {
    r2d_name name;
    r2d_blend blend;
    int clip, joint; /* parts, or R2D_NONE */
    bool pupil;
    bool shadow; /* cast on the ground: it is matched alone, and tells nothing of the turn */
    bake_drawing **in_view; /* its plainest drawing, or NULL */
} bake_part;

typedef struct bake_turnaround {
    const bake_desc *desc;
    const char *name; /* for messages: clip "walk", frame 3; NULL for a pose outside the clips */
    int canvas_width, canvas_height; /* of the baked character */
    dio_vec2 size;                   /* of the working canvas */
    dio_vec2 middle;                 /* what the character turns and tilts about */
    float scale;                     /* working pixels to each of the source's */
    bake_camera camera;
    bool has_room;   /* in the file, for its drawings to be cut into pieces */
    r2d_views views; /* number pitch * yaw_count + yaw */
    bool drawn[R2D_MAX_YAWS * R2D_MAX_PITCHES]; /* by view; the others become in-betweens */
    int missing_views;
    bool open;    /* the yaws are an arc, with nothing drawn behind */
    int last_yaw; /* of an open arc, the column at which it ends; it begins at the next */
    int view_count, yaw_order, pitch_order, feature_count;
    double max_pitch;

    DIO_ARRAY(bake_drawing) drawings;
    DIO_ARRAY(bake_drawing) marks; /* [mark] and [pivot] layers; only their centres count */
    DIO_ARRAY(bake_part) parts;
    DIO_ARRAY(bake_series) series;
    DIO_ARRAY(r2d_name) expressions;
    bool is_skin[R2D_MAX_EXPRESSIONS]; /* which of those are skins */
    DIO_ARRAY(char) warnings;          /* lines */
    dio_image atlas;
    dio_arena arena;
} bake_turnaround;

static inline bake_drawing bake_new_drawing(void)
{
    return (bake_drawing){.original = R2D_NONE, .unit = {1, 1}};
}

static inline bool bake_same_view(const bake_drawing *a, const bake_drawing *b)
{
    return bake_same_yaw(a->yaw, b->yaw) && fabs(a->pitch - b->pitch) < BAKE_SAME_ANGLE;
}

/* Notes that a drawing's cutout has been scaled about the canvas's corner, and then shifted. */
void bake_move_origin(bake_drawing *drawing, dio_vec2 scale, dio_vec2 shift);
/* Puts the drawing's view and layer before the message that is in the error. Returns false. */
bool bake_blame(const bake_drawing *drawing, dio_error *err);

/* Counts through the drawings and then the marks; NULL after the last. */
bake_drawing *bake_layer_at(const bake_turnaround *self, size_t number);
/* A copy that lasts as long as the turnaround. If memory runs out it is "", and the arena fails. */
const char *bake_keep_name(bake_turnaround *self, const char *name);
void bake_turnaround_free(bake_turnaround *self);

/* Sets what follows from the yaws and pitches: the count of views, and the orders of the series. */
void bake_choose_orders(bake_turnaround *self);
/* NULL if the part has no drawing in that state. */
bake_series *bake_find_series(const bake_turnaround *self, int part, int expression,
                              bake_state state);
/* Enters one of the turnaround's drawings in its series and its part. */
void bake_enlist(bake_turnaround *self, const bake_series *series, bake_drawing *drawing);
/* Takes over an in-between. Room has been kept for one in each series and missing view. */
void bake_add_drawing(bake_turnaround *self, const bake_series *series,
                      const bake_drawing *drawing);

void bake_warn(bake_turnaround *self, const char *format, ...) DIO_PRINTF(2, 3);

/* Whether it is one series, with or without a shadow. That is then the first. */
static inline bool bake_is_flat(const bake_turnaround *self)
{
    return self->series.count == 1 || self->parts.items[self->parts.count - 1].shadow;
}

static inline double bake_angle(const bake_turnaround *self, int view, bake_axis axis)
{
    const r2d_views *views = &self->views;
    return axis == BAKE_YAW ? views->yaws[view % views->yaw_count]
                            : views->pitches[view / views->yaw_count];
}

/* How far from above a view is seen. */
static inline double bake_true_pitch(const bake_turnaround *self, int view)
{
    return bake_angle(self, view, BAKE_PITCH) + self->camera.pitch;
}

/* The view that is `steps` further along an axis, or R2D_NONE beyond the last pitch or an end of an
 * open arc. */
int bake_step(const bake_turnaround *self, int view, bake_axis axis, int steps);
/* How far away that view is, with the sign of `steps`. It exists. */
double bake_span(const bake_turnaround *self, int view, bake_axis axis, int steps);
/* The drawing of a part in a state, or NULL. */
bake_drawing *bake_find_drawing(const bake_turnaround *self, int part, int expression,
                                bake_state state, int view);

typedef struct bake_view_name {
    char text[48];
} bake_view_name;

bake_view_name bake_name_view(const bake_turnaround *self, int view);

#endif
