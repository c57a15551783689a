/* world: nodes that show a Real2D character, turn it and play its clips.
 *
 * A node's picture is computed at the size at which it is drawn, and only while it is in view and
 * its pose has changed. The gfx that such a world is drawn into must outlive the world. Given a
 * node with no character, a call fails. */
#ifndef DIORAMA_REAL2D_NODE_H
#define DIORAMA_REAL2D_NODE_H

#include <diorama/component.h>
#include <diorama/real2d.h>
#include <diorama/soundscape.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_REAL2D_NODE_WIDTH 512 /* of a node that has no size of its own */
#define DIO_REAL2D_MAX_ATTACHED 16

/* For dio_component_events. An event's `value` is the number of its clip. */
extern const dio_component dio_real2d_component;

enum {
    DIO_REAL2D_CLIP_EVENT, /* `id` is its place among the clip's events */
    DIO_REAL2D_CLIP_ENDED,
};

/* Gives the node a character at rest, which must outlive its use there; NULL takes it away. */
bool dio_node_set_real2d(dio_world *world, dio_node node, const dio_real2d *character,
                         dio_error *err);
/* Changes the character and keeps the pose and the clip, but for names that the new one lacks.
 * Given the same character, it has the picture computed again. */
bool dio_node_swap_real2d(dio_world *world, dio_node node, const dio_real2d *character,
                          dio_error *err);

typedef struct dio_real2d_node {
    const dio_real2d *character; /* NULL if the node has none */
    dio_real2d_pose pose;        /* whole; what it points to lasts until the node next changes */
    double spin;
    int width;         /* as it was set */
    int drawn_width;   /* of the picture that it has now, or 0 */
    uint64_t poses;    /* how often its pose was set, by a call or by its spin */
    uint64_t pictures; /* how many have been computed */
} dio_real2d_node;

dio_real2d_node dio_node_real2d(const dio_world *world, dio_node node);

/* The pose is copied, but for its clip, frame, mixes and springs, which the node sees to. A new yaw
 * ends a turn that dio_node_real2d_face began. */
bool dio_node_real2d_pose(dio_world *world, dio_node node, const dio_real2d_pose *pose,
                          dio_error *err);
bool dio_node_real2d_spin(dio_world *world, dio_node node, double radians_per_second,
                          dio_error *err);
/* Faces along a direction on the screen, such as a velocity; zero changes nothing. It turns the
 * shorter way at that speed, or at once if the speed is 0. */
bool dio_node_real2d_face(dio_world *world, dio_node node, dio_point direction,
                          double radians_per_second, dio_error *err);
/* Fixes the picture's width. 0 makes it that at which the node is drawn. */
bool dio_node_real2d_width(dio_world *world, dio_node node, int width, dio_error *err);

typedef enum dio_real2d_loop {
    DIO_REAL2D_AS_BAKED,
    DIO_REAL2D_LOOP,
    DIO_REAL2D_ONCE
} dio_real2d_loop;

typedef struct dio_real2d_playback {
    const char *clip; /* NULL goes back to rest */
    double speed;     /* 1 is as baked; 0 holds it still */
    dio_real2d_loop loop;
    double fade_seconds; /* over which its keys take over from those before */
    bool seek;           /* goes to `frame`, even if it is playing */
    float frame;
} dio_real2d_playback;

/* A clip that is already playing goes on, at the new speed. One that ends holds its last frame.
 * DIO_NODE_PLAYING tells whether it runs, and pauses it. */
bool dio_node_real2d_play(dio_world *world, dio_node node, const dio_real2d_playback *playback,
                          dio_error *err);
/* Goes to a frame of the node's clip, which plays on or stays paused as it was. False if it has no
 * clip. */
bool dio_node_real2d_seek(dio_world *world, dio_node node, float frame, dio_error *err);
/* Mixes a second clip in, in step with the one that plays: a run with a walk. NULL takes it out. */
bool dio_node_real2d_blend(dio_world *world, dio_node node, const char *clip, float weight,
                           dio_error *err);
/* The mouth follows a cue until that ends; the zero cue stops it. The soundscape must last as long.
 */
bool dio_node_real2d_speak(dio_world *world, dio_node node, const dio_soundscape *sounds,
                           dio_cue cue, dio_error *err);

/* As dio_real2d_get_point, with the position in the frame of the node's children. */
bool dio_node_real2d_point(const dio_world *world, dio_node node, const char *name,
                           dio_real2d_point *point, dio_error *err);
/* Makes `child` a child of the node, and after each step sets its position, angle and depth to
 * those of a point. A name of NULL, or another parent, lets it go. */
bool dio_node_real2d_attach(dio_world *world, dio_node node, dio_node child, const char *name,
                            dio_error *err);

/* Computes the picture now if it is out of date, wherever the node is. report may be NULL. The
 * texture is the node's, and lasts until its width changes; zero on failure. */
dio_texture dio_node_real2d_texture(dio_world *world, dio_node node, dio_gfx *gfx,
                                    dio_real2d_report *report, dio_error *err);
/* Has it computed before every frame, in view or not, for a game that draws that texture itself. */
bool dio_node_real2d_keep_fresh(dio_world *world, dio_node node, bool fresh, dio_error *err);

/* Makes the nodes' textures in place of dio_texture_create, to count them against a limit. */
typedef dio_texture dio_texture_maker(void *user, const dio_texture_desc *desc, dio_error *err);
bool dio_world_set_real2d_textures(dio_world *world, dio_texture_maker *make, void *user,
                                   dio_error *err);

#ifdef __cplusplus
}
#endif

#endif
