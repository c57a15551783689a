/* How a body is held in each frame of the rules, and where that puts its joints. */
#ifndef PRINCE_SALT_POSES_H
#define PRINCE_SALT_POSES_H

#include "rules/figure.h"
#include "salt/pen.h"

/* Lengths, in pixels of the rules' screen. */
#define PR_LEG 19.8F
#define PR_ARM 15.0F
#define PR_SPINE 12.0F
#define PR_ANKLE 1.5F
#define PR_BLADE 20.0F
#define PR_UNIT (32.0F / PR_TILE_WIDTH) /* of a figure's x */

/* Poses that only the films use, after the frames of the rules. */
enum {
    PR_POSE_WAITING = 241,
    PR_POSE_SEATED,
    PR_POSE_KNEELING,
    PR_POSE_STARTLED,
    PR_POSE_EMBRACING,
    PR_POSE_CONJURING,
    PR_POSE_GRIEVING
};

enum pr_hold { PR_HOLD_NONE, PR_HOLD_LEDGE, PR_HOLD_LEDGE_BEHIND, PR_HOLD_TILE };

/* Facing right, from the figure's position, with y upwards. Index 0 is the limb nearer the viewer,
 * and the sword's. */
typedef struct pr_key_pose {
    float travel;      /* of the figure since its move began; every x below counts from there */
    dio_vec2 hip;      /* x in units, y in pixels */
    float lean;        /* degrees forward */
    dio_vec2 feet[2];  /* as the hip. One that is planted keeps its x from frame to frame. */
    dio_vec2 hands[2]; /* pixels from the shoulder, or from the ledge that is held */
    float blade;       /* degrees up from ahead; 0 means that the sword is put away */
    float turned;      /* 2 faces the other way */
    int hold;          /* what the pose counts from, in place of the figure's position */
} pr_key_pose;

/* False for a frame that shows nobody. */
bool pr_key_pose_of(int frame, pr_key_pose *key);

/* On the screen, in pixels. */
typedef struct pr_pose {
    dio_vec2 hip, feet[2], hands[2];
    float lean;     /* radians clockwise */
    float facing;   /* from -1, left, to 1 */
    float ground;   /* the y that toes stay above */
    dio_vec2 blade; /* from the hand to the point; zero if there is none */
    dio_vec2 wind;  /* how far it came in the last tick, which cloth trails behind */
} pr_pose;

float pr_screen_x(int x);
/* A frame or a film's pose, at a point. */
bool pr_pose_at(int frame, dio_vec2 at, float facing, pr_pose *pose);
bool pr_pose_of(const pr_figure *figure, pr_pose *pose);
void pr_shift_pose(pr_pose *pose, float x);
pr_pose pr_blend_poses(const pr_pose *from, const pr_pose *to, float share);
/* Turns both blades so that they cross, and returns where. */
dio_vec2 pr_meet_blades(pr_pose *parrying, pr_pose *thrusting);

dio_vec2 pr_shoulder_of(const pr_pose *pose);
/* The knee or elbow of a limb of two equal parts. It bends to the side that `bend` gives. */
dio_vec2 pr_joint(dio_vec2 root, dio_vec2 end, float length, float bend);

#endif
