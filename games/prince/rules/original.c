/* The original game as a campaign. Fan-made level sets keep these events at these places. */
#include "rules/campaign.h"
#include "rules/figure.h"

/* clang-format off */
/* The door potion and the vizier's death press the same two tiles in whichever level they occur. */
#define RIDDLE_BUTTON .button = PR_AT(8, 0, 0)
#define VICTORY_BUTTON .exit_button = PR_AT(24, 0, 0), .exit_side = PR_SIDE_LEFT
#define USUAL_BUTTONS .vizier = {VICTORY_BUTTON}, .riddle = {RIDDLE_BUTTON}
#define LEVEL(number, guard_points) \
    USUAL_BUTTONS, .next = (number) + 1, .announced_number = (number), \
    .guard_hit_points = (guard_points), .can_skip = (number) <= 3, .can_save = (number) >= 3
#define CUE(time, move) {time, PR_MOVE_##move}

static const pr_level levels[] = {
    { /* 0: the demo */
        USUAL_BUTTONS, .next = 1, .guard_hit_points = 4, .prince_hit_points = 4,
        .demo = {.last_room = 24, .prince_skill = 10, .guard_skill = 11},
        .cue_count = 25,
        .cues = {
            CUE(0, RELEASE), CUE(1, FORWARD), CUE(13, RELEASE), CUE(30, FORWARD), CUE(37, JUMP),
            CUE(47, RELEASE), CUE(48, FORWARD), CUE(65, RELEASE), CUE(73, BACKWARD),
            CUE(75, RELEASE), CUE(99, BACKWARD), CUE(100, RELEASE), CUE(115, JUMP),
            CUE(128, ACTION), CUE(136, UP), CUE(157, END_ACTION), CUE(158, RELEASE),
            CUE(159, FORWARD), CUE(171, DOWN), CUE(177, RELEASE), CUE(178, FORWARD),
            CUE(188, RELEASE), CUE(193, FORWARD), CUE(205, RELEASE), CUE(233, NONE)},
    }, {
        LEVEL(1, 3), .entrance = PR_ENTRANCE_FALL, .starts_unarmed = true, .opening_music = true,
        .opening_button = PR_AT(5, 2, 0),
    }, {
        LEVEL(2, 3), .cutscene = PR_CUTSCENE_PRINCESS_STANDS,
    }, {
        LEVEL(3, 3), .look = PR_LOOK_SKELETON, .loud_gate_room = 2,
        .checkpoint = {.border = {7, PR_SIDE_LEFT}, .start = PR_AT(2, 6, 0),
                       .removed = PR_AT(7, 4, 0), .facing = PR_FACING_LEFT},
        .skeleton = {.bones = PR_AT(1, 5, 1), .first_column = 2, .last_column = 3, .skill = 2,
                     .hit_points = 3, .landing_room = 3, .landing_row = 1, .landing_x = 133,
                     .landing_facing = PR_FACING_RIGHT},
    }, {
        LEVEL(4, 3), .scenery = PR_SCENERY_PALACE, .cutscene = PR_CUTSCENE_PRINCESS_RECLINES,
        .exit_music = PR_EXIT_MUSIC_SHADOW,
        .mirror = {.place = PR_AT(4, 4, 0), .music_border = {11, PR_SIDE_LEFT}, .music_row = 0,
                   .misplaces_door = true},
        .shadow = {.role = PR_SHADOW_REFLECTION, .room = 4, .trigger_x = 80},
    }, {
        LEVEL(5, 4), .scenery = PR_SCENERY_PALACE,
        .shadow = {.item = PR_AT(24, 3, 0), .gate = PR_AT(24, 1, 0), .role = PR_SHADOW_THIEF,
                   .room = 24, .row = 0, .x = 55, .column = -1},
        .cue_count = 7,
        .cues = {CUE(0, RELEASE), CUE(1, FORWARD), CUE(14, RELEASE), CUE(18, ACTION),
                 CUE(29, END_ACTION), CUE(45, BACKWARD), CUE(49, FORWARD)},
    }, {
        LEVEL(6, 5), .scenery = PR_SCENERY_PALACE, .look = PR_LOOK_FAT_GUARD,
        .cutscene = PR_CUTSCENE_PRINCESS_STANDS, .falling_exit_room = 1,
        .shadow = {.role = PR_SHADOW_GATEKEEPER, .room = 1, .row = 1, .x = 81, .trigger_x = 128},
    }, {
        LEVEL(7, 4), .drop_in_room = 17,
    }, {
        LEVEL(8, 4), .cutscene = PR_CUTSCENE_MOUSE_LEAVES,
        .mouse = {.room = 16, .row = 0, .turning_x = 166, .exit_count = 150},
    }, {
        LEVEL(9, 5), .cutscene = PR_CUTSCENE_MOUSE_RETURNS,
    }, {
        LEVEL(10, 5), .scenery = PR_SCENERY_PALACE,
    }, {
        LEVEL(11, 5), .scenery = PR_SCENERY_PALACE,
    }, {
        LEVEL(12, 4), .look = PR_LOOK_SHADOW, .seamless_exit_room = 23,
        .cutscene = PR_CUTSCENE_PRINCESS_STANDS, .late_cutscene = PR_CUTSCENE_PRINCESS_STARTLED,
        .shadow = {.item = PR_AT(15, 1, 0), .role = PR_SHADOW_RIVAL, .room = 15, .row = 0, .x = 81,
                   .trigger_x = 150},
        .vanishing_sword = {.place = PR_AT(15, 1, 0), .border = {18, PR_SIDE_RIGHT}},
        .bridges = {{2, 0, 0, 9}, {13, 0, 6, 9}},
    }, { /* 13: the vizier, announced as the second half of 12 */
        .next = 14, .announced_number = 12, .guard_hit_points = 6, .can_save = true,
        .look = PR_LOOK_VIZIER, .entrance = PR_ENTRANCE_RUN, .exit_music = PR_EXIT_MUSIC_NONE,
        .clock = PR_CLOCK_UNTIL_VICTORY, .riddle = {RIDDLE_BUTTON},
        .vizier = {.meeting = {3, PR_SIDE_RIGHT}, VICTORY_BUTTON, .present = true},
        .ceilings = {{23, 2, 2, 7}, {16, 2, 2, 7}},
    }, { /* 14: the princess */
        USUAL_BUTTONS, .next = 15, .scenery = PR_SCENERY_PALACE, .look = PR_LOOK_NONE,
        .clock = PR_CLOCK_STOPPED, .princess_room = 5,
    }, { /* 15: the potions */
        .next = 2, .look = PR_LOOK_NONE, .clock = PR_CLOCK_STOPPED,
        .exit_music = PR_EXIT_MUSIC_NONE, .vizier = {VICTORY_BUTTON},
        .riddle = {
            .potions = {PR_AT(3, 1, 0), PR_AT(3, 5, 0), PR_AT(3, 7, 0), PR_AT(3, 9, 0),
                        PR_AT(3, 1, 1), PR_AT(3, 1, 2), PR_AT(4, 1, 0), PR_AT(4, 3, 0),
                        PR_AT(4, 7, 0), PR_AT(4, 1, 1), PR_AT(4, 7, 1), PR_AT(4, 1, 2),
                        PR_AT(4, 5, 2), PR_AT(4, 7, 2)},
            RIDDLE_BUTTON, .potion_count = 14},
    },
};

const pr_campaign pr_original_campaign = {
    .levels = levels, .level_count = sizeof levels / sizeof *levels, .first_level = 1,
    .demo_level = 0, .riddle_level = 15, .riddle_before = 2, .minutes = 60, .hit_points = 3,
};
/* clang-format on */
