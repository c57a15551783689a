#include "salt/tunes.h"

#include "rules/sounds.h"

#include <stddef.h>

/* The city's scale, the vizier's, the morning's, and one that floats. */
static const signed char dusk[] = {0, 2, 3, 5, 7, 8, 10}, salt[] = {0, 1, 4, 5, 7, 8, 10},
                         dawn[] = {0, 2, 4, 5, 7, 9, 11}, air[] = {0, 2, 4, 6, 7, 9, 11};

/* clang-format off */
#define TUNE(name, tonic, scale, ...) [PR_SOUND_TUNE_##name] = {tonic, scale, {__VA_ARGS__}}
/* The theme of the spring, over its chords. It comes back in the major at the end. */
#define CALL   "5--a--ba 7-6-5--- 4--6--a6 5-------"
#define ANSWER "5--a--bc d-c-b-a- 6-a-b-7- a-------"
#define UNDER_CALL   "A1351351 G2472472 F1461461 E2572572"
#define UNDER_ANSWER "A1351351 D1461461 F136E257 A135a---"
#define BASS_CALL   "1------- G------- D------- E-------"
#define BASS_ANSWER "1------- D------- F---E--- 1-------"

static const pr_tune tunes[PR_SOUND_COUNT] = {
    TUNE(TITLE, 62, dusk, "........ ........" CALL ANSWER, "A1351351 A1351351" UNDER_CALL UNDER_ANSWER,
         "1------- 1-------" BASS_CALL BASS_ANSWER, "o..x..x."),
    TUNE(ENDING, 62, dawn, CALL ANSWER "................ ................ c--b--a5 6-a-d--- c--b--a6 b-------" CALL ANSWER,
         UNDER_CALL UNDER_ANSWER "5.5a.aba 7.6.5.55 4.46.6a6 5.4.3.2. A1351351 D1461461 F1361361 E2572572" UNDER_CALL UNDER_ANSWER,
         BASS_CALL BASS_ANSWER BASS_CALL "1------- D------- F------- E-------" BASS_CALL BASS_ANSWER, "o..xo.x."),
    TUNE(REUNION, 62, dawn, "........" ANSWER, "A1351357" UNDER_ANSWER, "1-------" BASS_ANSWER, NULL),
    TUNE(PRINCESS_WAITS, 64, dusk, CALL, "A.3.5.3. G.2.4.2. F.1.4.1. E.2.5---", BASS_CALL, NULL),
    TUNE(MOUSE, 67, dawn, "........ ........ 5---3-5- a---6--- 5-3-2-3- 1-------",
         "1.35.3a. 6.53.2.. 1.35.3a. 4.64.6a. 5.3.2.G. 1.5.a---", "A...E... D...E...", "..x...xx"),
    TUNE(LITTLE_TIME, 62, salt, "5-6-5-6- 7-6-5-4- 3-2-1---", "1212 1212", "1---", "o.x."),
    TUNE(TIME_UP, 57, dusk, "a---7-6- 5------- 6---5-4- 3---2--- 1-------",
         "1...3... G...2... F...1... E...G... A-------", "1------- G------- F------- E------- A-------", "o......."),
    TUNE(VIZIER_ENTERS, 57, salt, "........ 1--23-2- 1---G-1- 3--45-6- 5-6-7-a- b---a--- 6-5-3-2- 1-------",
         "A..A..B. A..A..B. A..A..B. A..C..D. E.F.G.1. 21212121 F..E..B. A-------", "1-------", "o..o..x."),
    TUNE(VIZIER, 57, salt, "1--23-2- 5-6-5-32 1---", "A.AB A.AB A.AB E.CB A---", "1---", "o.xx"),
    TUNE(VIZIER_DEFEATED, 62, dawn, "5-a-c-e-----", "135a5acea---", "1-----------", "o.o.o.o....."),
    TUNE(DEATH, 57, dusk, "5-4-3-2-1---", "3...F...A---", "1---D---A---", "o..........."),
    TUNE(DUEL_DEATH, 57, salt, "a--76-5- 4-3-2--- 1---", "1...F... D...B... A---", "1------- D------- A---", "o......."),
    TUNE(SUSPENSE, 57, salt, "5--6--5-", "A.B.A.2-", "1-------", "o..o...."),
    TUNE(SHADOW, 60, salt, "a--b--a- 6--5--3- 2---1---", "..1..2.. 1..F..E. .C..B.A-", "1-------", NULL),
    TUNE(HEALING, 74, dawn, NULL, "135a5a--", NULL, NULL),
    TUNE(LIFE, 67, dawn, "....5-a-c---", "A135135ace--", "1-----------", NULL),
    TUNE(TRIUMPH, 62, dawn, "5--a--bac---", "135146257a--", "1--D--E--1--", "o..o..o.xo.."),
    TUNE(LEVEL_DONE, 62, dawn, "5--a--bc d-c-b-a- 6-a-b-7- a-------", UNDER_ANSWER, BASS_ANSWER, "o..x..x."),
    /* It sinks all the way through, so that the ear knows how much is left. */
    TUNE(SLOW_FALL, 65, air, "e------- d---c--- c------- b---a--- 7------- 6---5--- 4---3--- 2---1---",
         "eca5eca5 db74db74 ca53ca53 b642b642 753G753G 642F642F 531E531E 2GEG1---",
         "1------- 2------- 1------- 2------- 3------- 2------- 1------- E---1---", NULL),
};
/* clang-format on */

const pr_tune *pr_tune_of(int sound)
{
    return tunes[sound].scale ? &tunes[sound] : NULL;
}
