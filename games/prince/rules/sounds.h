/* The sounds and tunes that the game asks for. It plays one at a time. */
#ifndef PRINCE_RULES_SOUNDS_H
#define PRINCE_RULES_SOUNDS_H

/* X(name, rank, interruptible, length in sixtieths of a second), in the order of their numbers in
 * the game's files. The smaller rank wins. */
#define PR_SOUNDS(X)                                                                               \
    X(FATAL_LANDING, 20, false, 9)                                                                 \
    X(SCREAM, 30, true, 65)                                                                        \
    X(FLOOR_SHATTERS, 35, true, 34)                                                                \
    X(BUTTON, 102, true, 7)                                                                        \
    X(GATE_LOWERS, 50, true, 6)                                                                    \
    X(GATE_RISES, 55, true, 7)                                                                     \
    X(GATE_SLAMS, 48, false, 30)                                                                   \
    X(GATE_STOPS, 48, true, 4)                                                                     \
    X(BUMP, 75, true, 9)                                                                           \
    X(GRAB, 80, true, 15)                                                                          \
    X(CLASH, 10, true, 19)                                                                         \
    X(SWISH, 18, true, 7)                                                                          \
    X(OPPONENT_HURT, 12, true, 7)                                                                  \
    X(PRINCE_HURT, 11, true, 20)                                                                   \
    X(DOOR_SLAMS, 105, false, 41)                                                                  \
    X(DOOR_GRINDS, 110, false, 97)                                                                 \
    X(HARD_LANDING, 115, true, 26)                                                                 \
    X(SOFT_LANDING, 120, true, 23)                                                                 \
    X(GULP, 125, false, 38)                                                                        \
    X(UNSHEATHE, 130, true, 15)                                                                    \
    X(RATTLE_1, 145, true, 7)                                                                      \
    X(RATTLE_2, 150, true, 6)                                                                      \
    X(RATTLE_3, 155, true, 7)                                                                      \
    X(FOOTSTEP, 160, true, 7)                                                                      \
    X(TUNE_DEATH, 1, false, 216)                                                                   \
    X(TUNE_SUSPENSE, 1, false, 148)                                                                \
    X(TUNE_REUNION, 1, false, 840)                                                                 \
    X(TUNE_PRINCESS_WAITS, 1, false, 720)                                                          \
    X(TUNE_DUEL_DEATH, 1, false, 432)                                                              \
    X(TUNE_VIZIER, 19, true, 317)                                                                  \
    X(TUNE_LIFE, 1, false, 212)                                                                    \
    X(UNUSED_31, 1, false, 0)                                                                      \
    X(TUNE_SHADOW, 1, false, 435)                                                                  \
    X(TUNE_HEALING, 1, false, 140)                                                                 \
    X(UNUSED_34, 1, false, 0)                                                                      \
    X(TUNE_MOUSE, 1, false, 818)                                                                   \
    X(TUNE_TIME_UP, 1, false, 944)                                                                 \
    X(TUNE_TRIUMPH, 1, false, 247)                                                                 \
    X(BEEP, 1, false, 4)                                                                           \
    X(TUNE_SLOW_FALL, 0, false, 1120)                                                              \
    X(TUNE_LITTLE_TIME, 1, false, 412)                                                             \
    X(TUNE_LEVEL_DONE, 1, false, 765)                                                              \
    X(UNUSED_42, 1, false, 0)                                                                      \
    X(TUNE_VIZIER_DEFEATED, 1, false, 230)                                                         \
    X(SKELETON_RISES, 135, false, 14)                                                              \
    X(MIRROR, 140, false, 23)                                                                      \
    X(CHOMPED, 15, false, 25)                                                                      \
    X(CHOMPER, 16, true, 28)                                                                       \
    X(IMPALED, 25, false, 10)                                                                      \
    X(SPIKES, 22, false, 24)                                                                       \
    X(TUNE_PRINCESS_ALONE, 1, false, 870)                                                          \
    X(DOOR_CREAKS, 0, false, 26)                                                                   \
    X(TUNE_VIZIER_LEAVES, 1, false, 1733)                                                          \
    X(TUNE_VIZIER_ENTERS, 1, false, 1036)                                                          \
    X(TUNE_TITLE, 1, false, 1457)                                                                  \
    X(TUNE_STORY, 1, false, 945)                                                                   \
    X(TUNE_ENDING, 1, false, 7482)

#define PR_SOUND_CONSTANT(name, rank, interruptible, length) PR_SOUND_##name,
enum pr_sound { PR_SOUNDS(PR_SOUND_CONSTANT) PR_SOUND_COUNT, PR_SOUND_NONE = 255 };

#endif
