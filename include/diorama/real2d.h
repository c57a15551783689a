/* real2d: characters that turn. Every picture is computed from the parts; none is stored. */
#ifndef DIORAMA_REAL2D_H
#define DIORAMA_REAL2D_H

#include <diorama/gfx.h>

/* The width of a picture, in pixels. */
#define DIO_REAL2D_MIN_WIDTH 128
#define DIO_REAL2D_MAX_WIDTH 1024

/* A loaded character. It holds no pose, so any number of threads and sprites can share one. */
typedef struct dio_real2d dio_real2d;

/* Reads an .r2d4 file. Returns NULL and fills err on failure. */
dio_real2d *dio_real2d_load(const char *path, dio_error *err);
/* The same from memory. name stands for the file in errors. */
dio_real2d *dio_real2d_decode(const void *bytes, size_t size, const char *name, dio_error *err);
void dio_real2d_destroy(dio_real2d *character);

/* The pointers last as long as the character. */
typedef struct dio_real2d_info {
    int version;       /* of the file's format */
    int width, height; /* of the canvas, in pixels */
    float max_pitch;   /* radians up and down; 0 for a character that only turns */
    int patches, rings, triangles;
    int parameters, rank, features, yaw_order; /* of the manifold */
    int atlas_width, atlas_height;
    const dio_color *atlas; /* the one in use */
    bool atlas_replaced;
    const char *warning; /* something suspect in the file, or "" */
    int expressions, joints;
} dio_real2d_info;

dio_real2d_info dio_real2d_get_info(const dio_real2d *character);
/* The names that a pose can use. NULL for a number beyond the last. */
const char *dio_real2d_expression_name(const dio_real2d *character, int number);
const char *dio_real2d_joint_name(const dio_real2d *character, int number);
/* The height of a picture of this width: it has the shape of the canvas. */
int dio_real2d_height(const dio_real2d *character, int width);

#define DIO_REAL2D_MAX_SWING 0.5235988F /* radians: 30 degrees */

/* Turns a part, and all that hangs from it, about its joint. */
typedef struct dio_real2d_swing {
    const char *joint; /* the part's name */
    float angle;       /* radians, clockwise in the picture; clamped to DIO_REAL2D_MAX_SWING */
} dio_real2d_swing;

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
} dio_real2d_pose;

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
    int width; /* 0 means the canvas's */
    /* Where the picture goes. Give one of the two. */
    dio_color *pixels;   /* width * height, always computed on the CPU */
    dio_texture texture; /* of exactly that size; draw it as a sprite, with DIO_FILTER_LINEAR */
    dio_real2d_report *report; /* filled in, unless NULL */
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

#endif
