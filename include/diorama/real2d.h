/* real2d: characters that turn. Every picture is computed from the parts; none is stored. */
#ifndef DIORAMA_REAL2D_H
#define DIORAMA_REAL2D_H

#include <diorama/gfx.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A side of a character's canvas, in pixels. A picture can be as wide, and much narrower. */
#define DIO_REAL2D_MIN_WIDTH 128
#define DIO_REAL2D_MAX_WIDTH 1024
#define DIO_REAL2D_MIN_PICTURE_WIDTH 8

/* A loaded character. It holds no pose, so any number of threads and sprites can share one. */
typedef struct dio_real2d dio_real2d;

/* Reads an .r2d4 file. Returns NULL and fills err on failure. */
dio_real2d *dio_real2d_load(const char *path, dio_error *err);
/* The same from memory. name stands for the file in errors. */
dio_real2d *dio_real2d_decode(const void *bytes, size_t size, const char *name, dio_error *err);
void dio_real2d_destroy(dio_real2d *character);
/* A file of version 6 is unpacked a little at a time, as pictures need its texels. This unpacks all
 * that pictures of one width can need, and keeps it; 0 means the full size. */
bool dio_real2d_unpack(const dio_real2d *character, int width, dio_error *err);
/* The same if they fit the character's limit on memory, so that no frame has to wait for a new
 * view. If not, it takes the views of a level turn, which may be dropped later. */
bool dio_real2d_prepare(const dio_real2d *character, int width, dio_error *err);

/* The pointers last as long as the character. */
typedef struct dio_real2d_info {
    int version;       /* of the file's format */
    int width, height; /* of the canvas, in pixels */
    float max_pitch;   /* radians up and down; 0 for a character that only turns */
    int patches, rings, triangles;
    int parameters, rank, features, yaw_order; /* of the manifold */
    int atlas_width, atlas_height;
    const dio_color *atlas; /* the one in use; whole only after dio_real2d_unpack with width 0 */
    bool atlas_replaced;
    const char *warning; /* something suspect in the file, or "" */
    int expressions, joints;
    int parts, clips, skins, springs, landmarks;
    double first_yaw,
        arc; /* radians: it turns from the one through the other, which is 2 pi if all round */
    int drawn_frames; /* 1 unless it has clips of drawn frames */
    int levels;       /* the sizes at which it is stored, each half of the one before */
    int pixel_width;  /* of the canvas in the art's own pixels; 0 unless it is pixel art */
    dio_rect figure;  /* round its views at rest, in canvas pixels; the canvas for stage A */
} dio_real2d_info;

dio_real2d_info dio_real2d_get_info(const dio_real2d *character);
/* The names that a pose can use. NULL for a number beyond the last. */
const char *dio_real2d_expression_name(const dio_real2d *character, int number);
const char *dio_real2d_joint_name(const dio_real2d *character, int number);
const char *dio_real2d_part_name(const dio_real2d *character, int number);
const char *dio_real2d_clip_name(const dio_real2d *character, int number);
const char *dio_real2d_skin_name(const dio_real2d *character, int number);
const char *dio_real2d_landmark_name(const dio_real2d *character, int number);
/* The height of a picture of this width: it has the shape of the canvas. */
int dio_real2d_height(const dio_real2d *character, int width);

/* Clips. One shows drawn frames, or moves parts by keys, or does both. */

typedef struct dio_real2d_event {
    const char *name;
    int frame; /* it happens as this begins */
} dio_real2d_event;

typedef struct dio_real2d_clip {
    const char *name;
    int frames;
    int steps_per_frame;  /* more than 1 where in-betweens follow each drawn frame */
    const double *starts; /* seconds at which each frame begins, and then the clip's length */
    bool loops, drawn, keyed;
    const dio_real2d_event *events; /* by ascending frame */
    int event_count;
} dio_real2d_clip;

/* It lasts as long as the character. NULL, with err listing the clips, if there is no such clip. */
const dio_real2d_clip *dio_real2d_find_clip(const dio_real2d *character, const char *name,
                                            dio_error *err);
/* The frame, with its fraction, that shows so long after the start. */
float dio_real2d_clip_frame(const dio_real2d_clip *clip, double seconds);

/* Poses. */

#define DIO_REAL2D_MAX_SWING 0.5235988F /* radians: 30 degrees */

/* Turns a part, and all that hangs from it, about its joint. */
typedef struct dio_real2d_swing {
    const char *joint; /* the part's name */
    float angle;       /* radians, clockwise in the picture; clamped to DIO_REAL2D_MAX_SWING */
} dio_real2d_swing;

/* Moves a part, and all that hangs from it, about the body's own axes. So the same bend looks right
 * from every side. It is added to what the clips do. */
typedef struct dio_real2d_bend {
    const char *part;
    /* Radians. A swing takes what hangs below the joint forward, a tilt takes it to the character's
     * left, and a turn goes the way of the yaw. */
    float swing, tilt, turn;
    float left, up, forward; /* a shift, in canvas pixels */
} dio_real2d_bend;

/* A clip that is mixed with the pose's own, which has what weight the others leave of 1. Keys are
 * added up by weight; drawn frames come from the heaviest clip that has any. */
typedef struct dio_real2d_mix {
    const char *clip; /* NULL is the rest pose */
    float frame, weight;
} dio_real2d_mix;

typedef struct dio_real2d_tint {
    const char *part;
    dio_color color; /* multiplies the part; an alpha of 0 hides it */
} dio_real2d_tint;

#define DIO_REAL2D_MAX_SPRINGS 32

/* The end of a part that is on a spring, in canvas pixels. A zeroed one starts at rest. */
typedef struct dio_real2d_spring {
    dio_vec2 sway, velocity; /* away from where it would hang */
    dio_vec2 anchor, anchor_velocity;
    int steps; /* counted up to 2 */
} dio_real2d_spring;

/* Zero faces the viewer, with eyes open and mouth closed. A name that the character does not have
 * is an error. Nothing that a pose points to is kept after the call that takes it. */
typedef struct dio_real2d_pose {
    double yaw;         /* radians, of any size; pi/2 has the nose to the right */
    float pitch;        /* radians; positive is seen from above */
    float blink, mouth; /* clamped to 0...1 */
    bool clamp_pitch;   /* otherwise a pitch beyond the character's max_pitch is an error */
    /* The character's own left and right. Each eye closes by the greater of this and blink. */
    float blink_left, blink_right;
    dio_vec2 gaze;          /* to the right and down in the picture; clamped to a length of 1 */
    const char *expression; /* NULL or "" for none */
    float expression_fade;  /* 0 shows the expression in full, 1 not at all */
    const dio_real2d_swing *swings;
    int swing_count;

    const char *clip; /* NULL or "" for none */
    float frame; /* from the clip's start; beyond its end it wraps, or stops if it has no loop */
    const dio_real2d_mix *mixes;
    int mix_count;
    const dio_real2d_bend *bends;
    int bend_count;
    const char *const *skins; /* all are worn at once */
    int skin_count;
    const dio_real2d_tint *tints;
    int tint_count;
    const dio_real2d_spring *springs; /* one for each of the character's, or NULL */
    /* Keeps to the art's palette, and cuts from view to view. The picture is then pixel_width wide
     * by default. It is an error for a character that is not pixel art. */
    bool pixel_art;
} dio_real2d_pose;

/* Fails as drawing the pose would: for a number that is not finite, or a pitch or name that the
 * character does not have. */
bool dio_real2d_check_pose(const dio_real2d *character, const dio_real2d_pose *pose,
                           dio_error *err);

#define DIO_REAL2D_MAX_KEPT_MIXES 8

/* A pose at rest with room for all that a pose of this character can point to. Release it with
 * free. NULL if memory ran out. */
dio_real2d_pose *dio_real2d_new_pose(const dio_real2d *character);
/* Fills such a pose, which then points only to itself and the character. What the character does
 * not have is left out, and the pitch and swings are clamped. */
void dio_real2d_copy_pose(const dio_real2d *character, dio_real2d_pose *to,
                          const dio_real2d_pose *from);
/* Continues a dio_hash with all of a pose that shows. */
uint64_t dio_real2d_hash_pose(const dio_real2d *character, const dio_real2d_pose *pose,
                              uint64_t hash);

/* A place in a pose, to hang something on. */
typedef struct dio_real2d_point {
    dio_vec2 position; /* in canvas pixels */
    float angle;       /* radians clockwise by which its part has turned in the picture */
    float depth;       /* of its part: from -1 for the farthest to 1 for the nearest */
    bool drawn;        /* false if the views nearby lack it, and the place is a guess */
} dio_real2d_point;

/* name is a landmark's, or else a part's, which gives its joint or, without one, its middle. */
bool dio_real2d_get_point(const dio_real2d *character, const dio_real2d_pose *pose,
                          const char *name, dio_real2d_point *point, dio_error *err);

/* Moves the character's springs on by one tick, with the same result on every machine. `travel` is
 * how far the whole character has moved in the tick, in canvas pixels. */
bool dio_real2d_step_springs(const dio_real2d *character, const dio_real2d_pose *pose,
                             dio_vec2 travel, float seconds, dio_real2d_spring *springs,
                             dio_error *err);

/* Drawing. */

/* Threads and working memory, for any number of characters. One thread at a time uses it. */
typedef struct dio_real2d_renderer dio_real2d_renderer;

typedef struct dio_real2d_renderer_desc {
    /* Needed to draw into textures, and must outlive the renderer, which then shares its threads,
     * instruction set and GPU. */
    dio_gfx *gfx;
    /* Without gfx, 0 means one for each core; with it, only 1 has an effect. R2D_ROT_THREADS=1 in
     * the environment also means one thread. */
    int threads;
    dio_simd simd; /* without gfx */
} dio_real2d_renderer_desc;

/* Returns NULL and fills err on failure. */
dio_real2d_renderer *dio_real2d_renderer_create(const dio_real2d_renderer_desc *desc,
                                                dio_error *err);
void dio_real2d_renderer_destroy(dio_real2d_renderer *renderer);

/* What one picture took. */
typedef struct dio_real2d_report {
    int patches_drawn;    /* those that covered a pixel */
    int triangles_drawn;  /* of the patches that were neither faded out nor rejected */
    int fold_rejects;     /* patches left out because their mesh folded over or collapsed */
    const char *rejected; /* the id of the last of those, or NULL */
    uint64_t pixels_tested, samples; /* coverage tests and texture samples made on the CPU */
    float evaluate_ms, raster_ms;
} dio_real2d_report;

typedef struct dio_real2d_frame {
    const dio_real2d *character;
    dio_real2d_pose pose;
    int width; /* 0 means the canvas's; a smaller one takes smaller texels and coarser meshes */
    /* Where the picture goes. Give one of the two. */
    dio_color *pixels;   /* width * height, always computed on the CPU */
    dio_texture texture; /* of exactly that size; draw it as a sprite, with DIO_FILTER_LINEAR */
    dio_real2d_report *report; /* filled in, unless NULL */
    /* The texture may then be larger, and the picture goes at (x, y) in it. That is much faster for
     * a crowd on the GPU. Draws made earlier in the same frame show the new picture too. */
    bool shares_texture;
    int x, y;
} dio_real2d_frame;

/* Computes the pictures. A crowd is faster in one call than in many. If a frame is wrong, none is
 * drawn. A rejected patch is not an error: see the report. */
bool dio_real2d_render(dio_real2d_renderer *renderer, const dio_real2d_frame *frames, size_t count,
                       dio_error *err);

/* Inspection, for tools and tests. Rendering pays nothing for any of it. */

/* A patch is one textured mesh: a view of the face, an eye, a lock of hair. */
typedef struct dio_real2d_patch {
    const char *id;
    int rect[4]; /* its texels in the atlas: left, top, right, bottom, the last two exclusive */
    int ring;    /* the number of the ring of views that it belongs to, or -1 */
    /* In the pose: */
    float gate;   /* how visible the angles make it, 0...1 */
    float weight; /* the same with blink and mouth */
    float depth;  /* larger is nearer */
    dio_vec2 shift, scale;
    float angle;
} dio_real2d_patch;

/* A patch this faint is not drawn. */
#define DIO_REAL2D_FAINT (1.0F / 1024)

/* Fills in one for each of the character's patches, in the file's order. */
bool dio_real2d_get_patches(const dio_real2d *character, const dio_real2d_pose *pose,
                            dio_real2d_patch *patches, dio_error *err);

/* Where a pixel comes from: the last patch drawn whose texels there have an alpha above 1/255,
 * before fading and clipping. */
typedef struct dio_real2d_origin {
    uint16_t patch;    /* its number plus 1; 0 if there is none */
    uint16_t triangle; /* within the patch */
    float u, v;        /* 0...1 across the atlas */
} dio_real2d_origin;

/* Fills in width * height origins for a frame, without drawing it. *max_coverage becomes the most
 * samples that any one patch puts on a pixel: above 1, its triangles overlap. */
bool dio_real2d_trace(dio_real2d_renderer *renderer, const dio_real2d_frame *frame,
                      dio_real2d_origin *origins, int *max_coverage, dio_error *err);

/* Copies in an atlas of the same size, or with NULL brings back the file's own. Nothing may be
 * rendering the character meanwhile. */
bool dio_real2d_set_atlas(dio_real2d *character, const dio_color *pixels, dio_error *err);

#ifdef __cplusplus
}
#endif

#endif
