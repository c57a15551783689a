/* What the bindings of Real2D share: loaded characters, and poses as a game writes them. */
#ifndef DIO_SCRIPT_REAL2D_H
#define DIO_SCRIPT_REAL2D_H

#include "script/binding.h"

#include <diorama/real2d_node.h>

#include <stdlib.h>

/* A character's last picture. What is asked about it is worked out then, and kept. */
typedef struct r2d_shot {
    dio_real2d_pose *pose;
    int width;     /* 0 before the first */
    dio_node node; /* whose picture it is, or zero for that of $.real2d.frame */
    dio_color *pixels;
    dio_real2d_origin *origins;
    int coverage;
    dio_real2d_report report;
    bool reported;
} r2d_shot;

typedef struct r2d_asset {
    int id, users;
    char *path; /* as the game gave it */
    dio_real2d *character;
    dio_texture texture; /* that $.real2d.frame draws into */
    r2d_shot last;
    bool traces, validates;
} r2d_asset;

static inline void r2d_forget_answers(r2d_shot *shot)
{
    free(shot->pixels), free(shot->origins);
    shot->pixels = NULL, shot->origins = NULL, shot->reported = false;
}

/* real2d_library.c. Those that take a call throw on failure. */

/* Adds a user, and loads the character if it is the first. */
r2d_asset *dio_r2d_acquire(dio_call *call, const char *path);
void dio_r2d_release(dio_script *script, r2d_asset *asset);
/* If the file cannot be read, nothing changes. */
bool dio_r2d_reload(dio_call *call, r2d_asset *asset);
/* Call it after the other arguments are read, since a getter among those could free the asset. */
r2d_asset *dio_r2d_loaded(dio_call *call, dio_value id);
#define R2D_ID (value, id, DIO_OPTIONAL)

/* real2d.c */

/* Makes a node's picture the last one. */
void dio_r2d_note(dio_call *call, r2d_asset *asset, dio_node node);
/* The facts of $.real2d.info, about a node's picture or, given zero, the last. */
dio_value dio_r2d_info(dio_call *call, r2d_asset *asset, dio_node node);

/* real2d_node.c */

/* Has the nodes that show the asset's character change to another, or with NULL to none. */
bool dio_r2d_swap_nodes(dio_call *call, const r2d_asset *asset, const dio_real2d *character);

/* For .play. False if the node shows no character. */
bool dio_r2d_play(dio_call *call, dio_node node, const dio_real2d_playback *playback);
/* For .frame. It does nothing unless the node shows a clip. */
void dio_r2d_seek(dio_call *call, dio_node node, double frame);

static inline int r2d_width_of(const dio_real2d_node *node)
{
    if (node->pose.pixel_art) return dio_real2d_get_info(node->character).pixel_width;
    return node->width ? node->width : DIO_REAL2D_NODE_WIDTH;
}

/* real2d_pose.c */

DIO_SHARED_KIND(finite, double); /* anything else is a RangeError */

/* `level` is the kind of those that run from 0 to 1. */
#define R2D_POSE_FIELDS(level)                                                                     \
    (finite, pitch), (flag, clampPitch), (level, blink), (level, blinkL), (level, blinkR),         \
        (level, mouth), (level, expressionAmount), (point, gaze, DIO_NULLABLE),                    \
        (text, expression, DIO_NULLABLE), (object, pose, DIO_NULLABLE),                            \
        (object, bend, DIO_NULLABLE), (value, skin), (object, tint, DIO_NULLABLE), (value, hide),  \
        (text, clip, DIO_NULLABLE), (number, frame, DIO_RANGE(0, 1e6)), (flag, pixelArt)

DIO_OPTIONS(r2d_changes, R2D_POSE_FIELDS(any_number));

/* The swings, bends, skins and tints that a game gave, in scratch memory. */
typedef dio_real2d_pose r2d_lists;

/* It may run the game's getters, so it comes before any character or node is looked up. */
bool dio_r2d_read_lists(dio_call *call, const r2d_changes *given, r2d_lists *lists);
/* Changes what the game gave, and checks the result. */
bool dio_r2d_change_pose(dio_call *call, const dio_real2d *character, const r2d_changes *given,
                         const r2d_lists *lists, dio_real2d_pose *pose);
/* Sets the fields of a pose on an object. */
void dio_r2d_write_pose(dio_call *call, const dio_real2d_pose *pose, dio_value object);

#endif
