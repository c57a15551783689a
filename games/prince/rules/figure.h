/* A figure (the prince, his opponent, or an actor in a cutscene) and the frames that it shows. */
#ifndef PRINCE_RULES_FIGURE_H
#define PRINCE_RULES_FIGURE_H

#include "rules/map.h"
#include "rules/sequences.h"

enum pr_kind {
    PR_KIND_PRINCE,
    PR_KIND_SHADOW,
    PR_KIND_GUARD, /* the fat guard and the vizier too */
    PR_KIND_SKELETON,
    PR_KIND_MOUSE,
    PR_KIND_ACTOR /* the princess or the vizier in a cutscene */
};

/* Which pictures a level's opponents have. */
enum pr_look {
    PR_LOOK_GUARD,
    PR_LOOK_FAT_GUARD,
    PR_LOOK_SKELETON,
    PR_LOOK_VIZIER,
    PR_LOOK_SHADOW,
    PR_LOOK_NONE
};

/* The class of the present movement. */
enum pr_action {
    PR_ACTION_STAND,
    PR_ACTION_MOVE, /* running, jumping, stepping, fencing */
    PR_ACTION_HANG,
    PR_ACTION_START_FALL, /* the scripted first frames */
    PR_ACTION_FREE_FALL,
    PR_ACTION_RECOVER, /* rebounding, landing, rising: no control */
    PR_ACTION_HANG_STILL,
    PR_ACTION_TURN,
    PR_ACTION_STRUCK = 99
};

typedef struct pr_figure {
    uint8_t kind;
    uint8_t room;       /* x and y count from this room even when they lie beyond its edge */
    uint8_t x, y;       /* of the feet; they wrap */
    int8_t row, column; /* changed only where a rule says so, and so often out of date */
    uint8_t facing;
    uint8_t frame;
    uint8_t sequence, step; /* what the animation does next */
    uint8_t action;
    int8_t speed_x, speed_y; /* forward and downward, while falling */
    bool sword_drawn;
    int8_t death_count; /* PR_ALIVE, or counting from 0 towards the prompt to continue */
    bool tests_edge;    /* the next careful step at a brink only feels for it */
} pr_figure;

enum { PR_ALIVE = -1 };
#define PR_IS_ALIVE(figure) ((figure)->death_count < 0)
#define PR_IS_PRESENT(figure) ((figure)->facing != PR_ABSENT)
#define PR_FACES_LEFT(figure) ((figure)->facing == PR_FACING_LEFT)
#define PR_IS_GUARD(figure) ((figure)->kind == PR_KIND_GUARD || (figure)->kind == PR_KIND_SKELETON)

/* The frames that rules ask for. */
enum {
    PR_FRAME_NONE = 0,
    PR_FRAME_RUN_FIRST_FOOTFALL = 7,
    PR_FRAME_RUN_SECOND_FOOTFALL = 11,
    PR_FRAME_RUN_LONG_STRIDE = 13,
    PR_FRAME_STAND = 15,
    PR_FRAME_JUMP_TOUCHDOWN = 26,
    PR_FRAME_LEAP_COMING_DOWN = 43, /* a leap is a running jump */
    PR_FRAME_LEAP_TOUCHDOWN = 44,
    PR_FRAME_MID_TURN = 48,
    PR_FRAME_TOP_OF_HOP = 79,
    PR_FRAME_FALL = 102,
    PR_FRAME_CROUCH = 109,
    PR_FRAME_PARRY = 150,
    PR_FRAME_THRUST_BEGINS = 151,
    PR_FRAME_THRUST_EXTENDS = 152,
    PR_FRAME_THRUST_ARRIVES = 153,
    PR_FRAME_THRUST_HITS = 154,
    PR_FRAME_STEP_BACK_ENDS = 157,
    PR_FRAME_READY_FIRST = 158,
    PR_FRAME_PARRY_HOLDS = 161,
    PR_FRAME_RIPOSTE = 162,
    PR_FRAME_STEP_FORWARD_ENDS = 165,
    PR_FRAME_GUARD_IDLE = 166,
    PR_FRAME_THRUST_BLOCKED = 167,
    PR_FRAME_WIND_UP = 168,
    PR_FRAME_PARRY_BEGINS = 169,
    PR_FRAME_READY_SECOND = 170,
    PR_FRAME_READY = 171,
    PR_FRAME_IMPALED = 177,
    PR_FRAME_CHOMPED = 178,
    PR_FRAME_DEAD = 185
};

/* Runs of frames, as "first, last", for PR_FRAME_IN. */
#define PR_FRAMES_SETTING_OFF 0, 3
#define PR_FRAMES_RUN 4, 14
#define PR_FRAMES_FULL_RUN 7, 14
#define PR_FRAMES_JUMP_FLIGHT 24, 25
#define PR_FRAMES_LEAP 34, 43
#define PR_FRAMES_LEAP_RUN_UP 34, 39
#define PR_FRAMES_LEAP_FLIGHT 39, 43
#define PR_FRAMES_LEAP_PEAK 40, 42
#define PR_FRAMES_SETTLING 50, 52
#define PR_FRAMES_HOP_WIND_UP 67, 69
#define PR_FRAMES_DROP 81, 85
#define PR_FRAMES_HANG 87, 99
#define PR_FRAMES_START_FALL 102, 105
#define PR_FRAMES_FALL 102, 106
#define PR_FRAMES_FALL_AND_LANDING 102, 117
#define PR_FRAMES_LANDING 107, 117
#define PR_FRAMES_LOW_CROUCH 108, 110
#define PR_FRAMES_RISE 110, 119
#define PR_FRAMES_STEP_ENDS 127, 132
#define PR_FRAMES_CLIMB_BEGINS 135, 140
#define PR_FRAMES_CLIMB 135, 148
#define PR_FRAMES_FENCING 150, 179
#define PR_FRAMES_STAIRS 219, 228
#define PR_BETWEEN(value, first, last) ((value) >= (first) && (value) <= (last))
#define PR_FRAME_IN(frame, ...) pr_frame_between(frame, __VA_ARGS__)

static inline bool pr_frame_between(uint8_t frame, uint8_t first, uint8_t last)
{
    return PR_BETWEEN(frame, first, last);
}

enum pr_image_set {
    PR_IMAGES_NONE,
    PR_IMAGES_PRINCE,
    PR_IMAGES_OPPONENT, /* by the level's pr_look */
    PR_IMAGES_PRINCESS, /* the pictures that every cutscene has */
    PR_IMAGES_SCENE     /* the second set that a cutscene loads */
};

enum {
    PR_FRAME_IS_NARROW = 1,   /* the body collides as if 4 shorter at each end */
    PR_FRAME_NEEDS_FLOOR = 2, /* it presses the floor, and falls without one */
    PR_FRAME_IS_ODD = 4 /* half a unit further right when facing left; else when facing right */
};

typedef struct pr_frame {
    uint8_t image_set, image;
    uint8_t sword_pose;   /* index in pr_sword_poses */
    int8_t forward, down; /* from the figure's position to the picture's front and bottom */
    uint8_t foot;         /* from that front back to where the weight rests */
    uint8_t flags;
} pr_frame;

typedef struct pr_size {
    uint8_t width, height; /* pixels */
} pr_size;

typedef struct pr_sword_pose {
    int8_t image;         /* -1: none */
    int8_t forward, down; /* pixels from the figure's picture */
} pr_sword_pose;

typedef struct pr_body {
    int16_t left, right;                 /* of the whole picture, in the units of x */
    int16_t contact_left, contact_right; /* of the part that collides */
    int16_t height;                      /* pixels */
} pr_body;

extern const pr_sword_pose pr_sword_poses[];

const pr_frame *pr_frame_of(const pr_figure *figure);
const pr_size *pr_image_size(const pr_frame *frame, uint8_t look);
void pr_body_of(const pr_figure *figure, const pr_frame *frame, uint8_t look, pr_body *body);
/* The x that lies a distance in front of the figure. It does not wrap. */
int pr_x_ahead(const pr_figure *figure, int distance);
/* The x at which the figure's weight rests in a frame. */
int pr_foot_x(const pr_figure *figure, const pr_frame *frame);
/* Makes a sequence the next thing that the figure does. Nothing moves yet. */
void pr_select(pr_figure *figure, uint8_t sequence);

#endif
