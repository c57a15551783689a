/* A character in memory. Every file version is read into this one model, and the evaluator and
 * both renderers know nothing else.
 *
 * To build one: dio_r2d_create, fill in the public half with arrays from malloc, dio_r2d_prepare.
 *
 * A pose becomes a picture in these steps:
 *   inputs -> features -> parameters      (the manifold)
 *   inputs -> a weight for each patch     (its gates)
 *   parameters -> cage points -> vertices (each patch of stage A)
 *   features -> modes -> vertices         (each baked patch; then its squash, gaze, joints,
 * springs) patches, far to near -> layers        (neighbours of one part are summed into one layer)
 *   layers -> picture                     (each with its part's blend mode, in linear light) */
#ifndef DIO_REAL2D_MODEL_H
#define DIO_REAL2D_MODEL_H

#include "base/arena.h"
#include "real2d/lease.h"

#include <diorama/image.h>
#include <diorama/real2d.h>

enum {
    R2D_NONE = -1,
    R2D_ID_BYTES = 48,
    R2D_MAX_PATCHES = 8192,
    R2D_MAX_PATCH_ROWS = 16384, /* vertices, triangles or cage points of one patch */
    R2D_MAX_TRIANGLES = 1 << 21,
    R2D_MAX_RANK = 256,
    R2D_MAX_FEATURES = 256,
    R2D_MAX_MODES = 16,       /* of one patch */
    R2D_MAX_EXPRESSIONS = 32, /* with the skins that have drawings */
    R2D_MAX_FRAMES = 1024,    /* drawn ones; and those of one clip */
    R2D_MAX_CLIPS = 256,
    R2D_MAX_SKINS = 64,
    R2D_MAX_SPRINGS = DIO_REAL2D_MAX_SPRINGS,
    R2D_MAX_LANDMARKS = 1024,
    R2D_MAX_DOTS = 1 << 17,
    R2D_MAX_LEVELS = 5,
    R2D_MAX_PALETTE = 256,
    R2D_MAX_RIGS = 256,
    R2D_MAX_PIECES = 15, /* of one drawing */
    R2D_MAX_YAWS = 72,
    R2D_MAX_PITCHES = 9,
    R2D_MAX_MASKS = 16, /* parts that clip others */
    R2D_MAX_ATLAS_SIDE = 8192,
    R2D_MAX_ATLAS_TEXELS = 1 << 25,
};

/* What gates and features are functions of. Angles are degrees; states run from 0 to 1. */
typedef enum r2d_input {
    R2D_YAW,
    R2D_PITCH,
    R2D_BLINK,
    R2D_MOUTH,
    R2D_BLINK_LEFT,
    R2D_BLINK_RIGHT,
    R2D_FIRST_EXPRESSION, /* one for each of the model's, and then for each skin with drawings */
    R2D_INPUT_COUNT = R2D_FIRST_EXPRESSION + R2D_MAX_EXPRESSIONS,
    R2D_FIRST_STATE = R2D_BLINK,
} r2d_input;

/* A trapezium over one input: 0 up to rise[0], 1 from rise[1] to fall[0], 0 beyond fall[1]. A side
 * whose two ends are equal is a step, and the end itself is inside. */
typedef struct r2d_gate {
    r2d_input input;
    bool smooth;      /* the sides are smoothsteps, not straight */
    double wrap_from; /* yaw is first brought into [wrap_from, wrap_from + 360) */
    double rise[2], fall[2];
} r2d_gate;

#define R2D_CUT_DEGREES 0.1 /* a side of an angle's gate that is narrower is meant as a cut */
#define R2D_UNBOUNDED 1e30  /* for a side that a gate or a box does not have */

typedef enum r2d_blend { R2D_NORMAL, R2D_MULTIPLY, R2D_ADD } r2d_blend;

/* Patches of one part that follow each other in depth are added up, by weight, before they meet
 * the picture, so two views at 0.5 are opaque together. */
typedef struct r2d_part {
    r2d_blend blend;
    int mask; /* set by dio_r2d_prepare: its number among the parts that clip, or R2D_NONE */
} r2d_part;

typedef struct r2d_name {
    char text[R2D_ID_BYTES];
} r2d_name;

/* How a part of a baked character answers gaze and swings. Part n has the manifold's parameters
 * from (frame * parts + n) * R2D_RIG_PARAMETERS on. */
typedef struct r2d_rig {
    r2d_name name;
    int parent; /* the part that carries it, or R2D_NONE */
    bool swings, gazes;
} r2d_rig;

/* Where its joint is; and how far a full gaze moves it or, if it does not gaze, where its middle
 * is.
 */
enum { R2D_PIVOT_X, R2D_PIVOT_Y, R2D_REACH_X, R2D_REACH_Y, R2D_RIG_PARAMETERS };

/* The angles at which a baked character was drawn, ascending, and the order of its parts there. */
typedef struct r2d_views {
    int yaw_count, pitch_count; /* 0 for stage A */
    double yaws[R2D_MAX_YAWS], pitches[R2D_MAX_PITCHES];
    struct {
        float *rows; /* [frame][pitch][yaw][part] */
        uint32_t count;
    } depths;
    bool open;    /* the yaws are an arc, at whose ends the character stops turning */
    int last_yaw; /* the column after which its gap lies */
    /* For each column, the share of the way to the next at which all drawings are cut to the next
     * view's, and the parts take its order; or 0. */
    double cuts[R2D_MAX_YAWS];
} r2d_views;

/* What a key moves: the members of dio_real2d_bend, in radians and units. */
typedef enum r2d_channel {
    R2D_SWING,
    R2D_TILT,
    R2D_TURN,
    R2D_LEFT,
    R2D_UP,
    R2D_FORWARD,
    R2D_CHANNELS
} r2d_channel;

typedef struct r2d_key {
    float frame, value, slope; /* the slope is for each frame */
} r2d_key;

typedef struct r2d_track {
    int part;
    r2d_channel channel;
    r2d_key *keys; /* at least one, by ascending frame */
    int key_count;
} r2d_track;

typedef struct r2d_clip {
    dio_real2d_clip shown; /* first, so that its address is the clip's */
    int *steps;            /* the drawn frame of each step, or NULL */
    r2d_track *tracks;
    int track_count;
} r2d_clip;

typedef struct r2d_skin {
    r2d_name name;
    int input;        /* that of its drawings' gates, or R2D_NONE */
    dio_color *tints; /* for each part */
} r2d_skin;

typedef struct r2d_spring {
    int part;
    float frequency, damping, amount; /* hertz; 1 is critical; 1 sways as far as its end lags */
    bool rigid;                       /* it swings whole, and does not flex */
    float length;                     /* from its joint to its farthest vertex, in units */
} r2d_spring;

/* A landmark in one drawing. */
typedef struct r2d_dot {
    uint32_t landmark, patch;
    dio_vec2 at;
} r2d_dot;

typedef struct r2d_pixel_art {
    int width; /* of the canvas in its own pixels; 0 if it is not pixel art */
    int colors;
    dio_color palette[R2D_MAX_PALETTE];
} r2d_pixel_art;

/* vertices = rest + modes' * (coefficients * features): a manifold of the patch's own. */
typedef struct r2d_motion {
    uint32_t rank;
    uint32_t first_mode;        /* [rank][vertex] */
    uint32_t first_coefficient; /* [rank][feature] */
} r2d_motion;

/* Closes an eye or opens a mouth. It has no effect where the input is `rest`, and its full effect
 * where the input is 1 away from that. */
typedef struct r2d_squash {
    r2d_input input; /* R2D_YAW for none */
    float rest;
    dio_vec2 scale, shift; /* about the middle of the patch's bounds */
} r2d_squash;

/* A vertex is a weighted sum of three points of its patch's cage. */
typedef struct r2d_binding {
    uint32_t point[3];
} r2d_binding;

typedef struct r2d_weights {
    float of[3];
} r2d_weights;

typedef struct r2d_corners {
    uint32_t vertex[3];
} r2d_corners;

/* What the angles give a baked part's views is divided by its sum, or by this if the sum is less.
 * So the part stays solid however its views hand over, and fades where it has none to go to. */
#define R2D_FULL_COVER 0.25F

/* One drawing on one mesh. Patches may share any of their rows: the views of a part can have the
 * same mesh, cage and parameters, and differ only in uvs, rect and gates. */
typedef struct r2d_patch {
    char id[R2D_ID_BYTES];
    int part;
    int ring;    /* only reported */
    int rect[4]; /* sampling stays inside these texels: left, top, right, bottom (exclusive) */

    uint32_t first_vertex, first_uv, first_binding, vertex_count;
    uint32_t first_triangle, triangle_count;
    uint32_t first_point, point_count; /* of the cage */
    uint32_t first_gate, gate_count;   /* its weight is their product */

    /* Where its parameters begin, or R2D_NONE: */
    int offsets;   /* x and y for each cage point, added to its rest position */
    int transform; /* then dx, dy, sx, sy, angle for the whole cage */
    int lift;      /* one, added to depth */
    float depth;   /* larger is nearer; of equals, the later patch */

    /* A baked patch has these in place of bindings, a cage, parameters and a depth: */
    int frame, view;
    int phase[2]; /* where on the canvas its drawing begins, which aligns the smaller levels */
    r2d_motion motion;
    r2d_squash squash;
    /* 0, or its place from the back among the pieces into which its drawing was cut. A piece is a
     * layer by itself and has no rivals. Those of the view whose order holds are the nearest. */
    int piece;
    /* A patch of the same part in each neighbouring view that has one; see R2D_FULL_COVER. */
    uint16_t rivals[8], rival_count;

    int clip; /* a part, or R2D_NONE. Multiplies by the greatest alpha of its layers behind. */
    bool boxed;
    double box[4]; /* left, top, right, bottom in units; fades out over 1.5 pixels beyond */

    /* Set by dio_r2d_prepare: */
    uint32_t first_facet;
    bool is_rectangle; /* so that `halves` can stand for its mesh: see rectangle.h */
    r2d_corners halves[2];
} r2d_patch;

/* parameters = mean + basis' * (coefficients * features). The features are
 * (1, cos yaw, sin yaw, ... cos K yaw, sin K yaw) times T0(u), the same times T1(u), and so on to
 * TL(u), with u = pitch / max_pitch; then the first state_terms states themselves. */
typedef struct r2d_manifold {
    int parameters, rank;
    int yaw_order, pitch_order, state_terms; /* K, L */
    float *mean;                             /* [parameters] */
    float *basis;                            /* [rank][parameters] */
    float *coefficients;                     /* [rank][features]; NULL stands for the identity */
} r2d_manifold;

static inline int r2d_feature_count(const r2d_manifold *manifold)
{
    return (2 * manifold->yaw_order + 1) * (manifold->pitch_order + 1) + manifold->state_terms;
}

/* What is known ahead about one triangle of one patch. */
typedef struct r2d_facet {
    float rest_area; /* twice the signed area, in square units */
    bool blank;      /* it can sample only transparent texels */
} r2d_facet;

/* Linear light, premultiplied, 0...R2D_ONE. */
typedef struct r2d_texel {
    uint16_t r, g, b, a;
} r2d_texel;

enum {
    R2D_ONE = 32767,
    R2D_PADDING = 2,   /* transparent texels that the baker leaves round each drawing */
    R2D_BLANK_ROWS = 5 /* transparent, above the texels and below: kernels read that far */
};

struct dio_real2d {
    int version;
    int width, height; /* of the canvas, in pixels */
    double unit;       /* canvas pixels in a unit of the geometry */
    double origin[2];  /* the canvas position of (0, 0) */
    double max_pitch_degrees;
    int rings;
    dio_rect figure; /* see dio_real2d_info */
    char warning[256];
    const char *name; /* of its file, or NULL; only the first level has it */

    r2d_manifold manifold;
    DIO_ARRAY(r2d_part) parts;
    DIO_ARRAY(r2d_patch) patches;
    DIO_ARRAY(r2d_gate) gates;
    DIO_ARRAY(dio_vec2) vertices; /* at rest; they say only which way a triangle should wind */
    DIO_ARRAY(dio_vec2) uvs;      /* 0...1 across the whole atlas */
    DIO_ARRAY(r2d_corners) triangles;
    DIO_ARRAY(r2d_binding) bindings;
    DIO_ARRAY(r2d_weights) weights; /* one for each binding */
    DIO_ARRAY(dio_vec2) points;     /* of the cages, at rest */

    /* Of a baked character only: */
    r2d_views views;
    DIO_ARRAY(r2d_rig) rigs; /* one for each part */
    DIO_ARRAY(r2d_name) expressions;
    DIO_ARRAY(dio_vec2) modes;
    DIO_ARRAY(float) coefficients;
    int frame_count;     /* drawn frames; 0 means 1 */
    double camera_pitch; /* degrees above the level from which the views at pitch 0 were drawn */
    DIO_ARRAY(r2d_clip) clips;
    DIO_ARRAY(r2d_skin) skins;
    DIO_ARRAY(r2d_spring) springs;
    DIO_ARRAY(r2d_name) landmarks;
    DIO_ARRAY(r2d_dot) dots;
    r2d_pixel_art pixel_art;
    dio_arena arena; /* holds the five arrays above, what they point to, and the bands */

    /* A level is a copy of the model with patches, facets, sectors and an atlas of its own. Its
     * patches are the same ones, with half as many texels on a side and coarser meshes. */
    dio_real2d *smaller; /* the next, or NULL */
    int level;
    double texel_width; /* of a picture that has a pixel for each texel */

    int atlas_width, atlas_height;
    dio_color *atlas;
    struct r2d_band *bands; /* if the atlas is unpacked as it is needed; see bands.h */
    struct r2d_band_store *band_store;

    /* Derived by dio_r2d_prepare and dio_real2d_set_atlas: */
    DIO_ARRAY(r2d_facet) facets;
    uint64_t *sectors;        /* for each patch, those in which it can show: see r2d_sector_bits */
    uint64_t *sector_patches; /* the same transposed, 64 patches at a time; in the same block */
    dio_color *replacement;   /* used in place of the atlas, or NULL */
    void *replacement_block;
    r2d_texel *texels; /* atlas_width to a row, beginning with the blank rows; may be NULL */
    uint8_t *cells;    /* see terrain.h */
    r2d_lease *lease;  /* on the texels; new texels get a new one */
};

static inline bool r2d_is_baked(const dio_real2d *model)
{
    return model->views.yaw_count > 0;
}

static inline const dio_color *r2d_atlas_in_use(const dio_real2d *model)
{
    return model->replacement ? model->replacement : model->atlas;
}

/* How many texels before a first-level patch's rectangle that of a level `side` times coarser
 * begins, along an axis. */
static inline int r2d_lead(const r2d_patch *patch, int axis, int side)
{
    return patch->phase[axis] % side + R2D_PADDING * (side - 1);
}

/* Yaws and pitches are divided into sectors, so that most patches are passed over at a glance. */
enum { R2D_YAW_SECTORS = 48, R2D_PITCH_SECTORS = 16 };

/* A bit for the sector of a yaw in [0, 360), and one for that of a pitch. */
static inline uint64_t r2d_sector_bits(const double angles[2])
{
    int column = DIO_MIN((int)(angles[R2D_YAW] * R2D_YAW_SECTORS / 360), R2D_YAW_SECTORS - 1);
    double row = (angles[R2D_PITCH] + 90) * R2D_PITCH_SECTORS / 180;
    int pitch = row < 1 ? 0 : row < R2D_PITCH_SECTORS ? (int)row : R2D_PITCH_SECTORS - 1;
    return UINT64_C(1) << column | UINT64_C(1) << (R2D_YAW_SECTORS + pitch);
}

/* The pictures of a small level are nearly all edges, and its texels stay in the cache. So it takes
 * coarser meshes, and none of the short cuts that look for large even areas. */
enum { R2D_SMALL_WIDTH = 192 };

static inline bool r2d_is_small(const dio_real2d *level)
{
    return level->level > 0 && level->texel_width <= R2D_SMALL_WIDTH;
}

/* The smallest level that has a texel for each pixel of a picture. Filtering blurs it at just that
 * size, which a picture that is large enough to be looked at closely is spared. */
static inline const dio_real2d *r2d_level_for(const dio_real2d *model, int width)
{
    double wanted = width > R2D_SMALL_WIDTH ? 1.25 * width : width;
    while (model->smaller && model->smaller->texel_width >= wanted) model = model->smaller;
    return model;
}

/* An empty model; dio_real2d_destroy frees it and its arrays. NULL if memory ran out. */
dio_real2d *dio_r2d_create(void);
/* A patch with no clip, ring or parameters. */
r2d_patch dio_r2d_default_patch(void);
/* Checks every index and limit, so that drawing need not, and derives the rest. The arrays must
 * be as long as their counts say, and their numbers finite. */
bool dio_r2d_prepare(dio_real2d *model, dio_error *err);

static inline size_t r2d_texels_with_margins(const dio_real2d *level)
{
    return (size_t)level->atlas_width * (level->atlas_height + 2 * R2D_BLANK_ROWS) + 8;
}

const float *dio_r2d_linear_levels(void);
/* The sRGB level that is nearest to so much linear light. */
static inline dio_color r2d_to_level(float value, const float linear[256])
{
    dio_color level = 0;
    for (dio_color step = 128; step; step /= 2)
        if (2 * value >= linear[level + step - 1] + linear[level + step]) level += step;
    return level;
}

static inline r2d_texel r2d_to_texel(dio_color color, const float linear[256])
{
    float alpha = (float)(color >> 24) * (R2D_ONE / 255.0F);
    return (r2d_texel){(uint16_t)(linear[color & 255] * alpha + 0.5F),
                       (uint16_t)(linear[color >> 8 & 255] * alpha + 0.5F),
                       (uint16_t)(linear[color >> 16 & 255] * alpha + 0.5F),
                       (uint16_t)(alpha + 0.5F)};
}

/* Fills in the texels of some rows of the atlas in use. */
void dio_r2d_convert_rows(const dio_real2d *model, int top, int bottom);
/* Converts the atlas in use, and finds the blank facets. Changes nothing if memory runs out. */
bool dio_r2d_prepare_texels(dio_real2d *model);

/* Twice the signed area of a triangle: positive if it winds clockwise on screen. */
static inline double r2d_cross(dio_vec2 a, dio_vec2 b, dio_vec2 c)
{
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

#endif
