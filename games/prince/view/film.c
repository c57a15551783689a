#include "view/film.h"

#include <stdio.h>

enum { TICKS_PER_SECOND = 12 };

void pr_fame_time(const struct pr_fame_entry *entry, char text[static 12])
{
    /* The clock's minutes count the one that is running. */
    unsigned minutes = entry->minutes ? entry->minutes - 1U : 0;
    unsigned seconds = entry->minutes ? entry->ticks / TICKS_PER_SECOND % 60U : 0;
    snprintf(text, 12, "%u:%02u", minutes, seconds);
}

/* clang-format off */
#define STEP(name, number) {.action = PR_STEP_##name, .value = (number)}
#define DO(name) STEP(name, 0)
#define PAGE(name, page) STEP(name, PR_PAGE_##page)
#define SOUND(name, sound) STEP(name, PR_SOUND_##sound)
#define FRAMES(count) STEP(FRAMES, count)
#define ENTER(who, what, x, y, side, sequence) \
    {PR_STEP_ENTER, PR_SEQ_##sequence, PR_##who, PR_KIND_##what, x, y, PR_FACING_##side}
#define ACT(who, sequence) {.action = PR_STEP_ACT, .value = PR_SEQ_##sequence, .role = PR_##who}
#define LEAVE(who) {.action = PR_STEP_LEAVE, .role = PR_##who}
#define CUTSCENE(tune) DO(HOURGLASS), DO(SAND), SOUND(QUEUE, tune)
#define CURTAIN DO(FADE_OUT), DO(WAIT_SOUND), DO(END)

static const pr_film_step stands[] = {
    CUTSCENE(TUNE_PRINCESS_WAITS), ENTER(PRINCESS, ACTOR, 120, 166, RIGHT, PRINCESS_STANDS),
    PAGE(FADE_IN, STAGE), FRAMES(26), CURTAIN,
};

static const pr_film_step reclines[] = {
    CUTSCENE(TUNE_PRINCESS_WAITS), ENTER(PRINCESS, ACTOR, 92, 162, LEFT, PRINCESS_RECLINES),
    PAGE(FADE_IN, STAGE), FRAMES(26), CURTAIN,
};

static const pr_film_step mouse_leaves[] = {
    CUTSCENE(TUNE_MOUSE), ENTER(PRINCESS, ACTOR, 131, 169, LEFT, PRINCESS_KNEELING),
    ENTER(VISITOR, MOUSE, 144, 167, LEFT, MOUSE_WAITS),
    PAGE(FADE_IN, STAGE), FRAMES(20),
    ACT(VISITOR, MOUSE_TURNS_BACK), FRAMES(20),
    ACT(PRINCESS, PRINCESS_GETS_UP), FRAMES(20),
    LEAVE(VISITOR), CURTAIN,
};

static const pr_film_step mouse_returns[] = {
    CUTSCENE(TUNE_MOUSE), ENTER(PRINCESS, ACTOR, 144, 169, RIGHT, PRINCESS_STANDS),
    PAGE(FADE_IN, STAGE),
    ENTER(VISITOR, MOUSE, 199, 167, LEFT, MOUSE_RUNS), FRAMES(5),
    ACT(PRINCESS, PRINCESS_KNEELS), FRAMES(9),
    ACT(VISITOR, MOUSE_UPRIGHT), FRAMES(58), CURTAIN,
};

static const pr_film_step startled[] = {
    CUTSCENE(TUNE_LITTLE_TIME), ENTER(PRINCESS, ACTOR, 156, 166, LEFT, PRINCESS_STANDS),
    PAGE(FADE_IN, STAGE), FRAMES(2),
    ACT(PRINCESS, PRINCESS_STARTLED), FRAMES(24), CURTAIN,
};

static const pr_film_step title[] = {
    PAGE(FADE_IN, PALACE), SOUND(PLAY, TUNE_TITLE), STEP(WAIT, 130),
    PAGE(SHOW, PRESENTS), STEP(WAIT, 205), PAGE(SHOW, PALACE), STEP(WAIT, 65),
    PAGE(SHOW, AUTHOR), STEP(WAIT, 270), PAGE(SHOW, PALACE), STEP(WAIT, 235),
    PAGE(SHOW, LOGO), DO(WAIT_SOUND),
    SOUND(PLAY, TUNE_STORY), PAGE(WIPE, STORY_BEGINS), STEP(WAIT, 600), DO(FADE_OUT),
    DO(WAIT_SOUND),

    ENTER(PRINCESS, ACTOR, 120, 166, LEFT, PRINCESS_STANDS), PAGE(FADE_IN, STAGE),
    ENTER(VISITOR, ACTOR, 198, 166, LEFT, VIZIER_STANDS), FRAMES(2),
    SOUND(QUEUE, TUNE_PRINCESS_ALONE), DO(WAIT_SOUND),
    STEP(PACE, 8), FRAMES(5),
    SOUND(QUEUE, GATE_LOWERS), DO(WAIT_SOUND),
    SOUND(QUEUE, DOOR_CREAKS), FRAMES(3),
    ACT(PRINCESS, PRINCESS_STARTLED), FRAMES(5),
    ACT(VISITOR, VIZIER_WALKS), FRAMES(6),
    SOUND(QUEUE, TUNE_VIZIER_ENTERS), ACT(VISITOR, VIZIER_HALTS), FRAMES(4), FRAMES(18),
    ACT(VISITOR, VIZIER_WALKS), FRAMES(30),
    ACT(VISITOR, VIZIER_HALTS), FRAMES(35),
    ACT(VISITOR, VIZIER_CASTS), STEP(PACE, 7), FRAMES(1),
    ACT(PRINCESS, PRINCESS_RECOILS), FRAMES(17),
    STEP(HOURGLASS, 1), STEP(FLASH, 5), FRAMES(1), DO(WAIT_SOUND),
    ACT(VISITOR, VIZIER_DEPARTS), DO(SAND), FRAMES(6),
    SOUND(QUEUE, TUNE_VIZIER_LEAVES), FRAMES(24),
    STEP(HOURGLASS, 2), FRAMES(9),
    ACT(PRINCESS, PRINCESS_DROOPS), FRAMES(28), DO(FADE_OUT),

    PAGE(FADE_IN, STORY_GOES_ON), DO(WAIT_SOUND),
    PAGE(WIPE, LOGO), STEP(WAIT, 120),
    PAGE(WIPE, CREDITS), STEP(WAIT, 360),
    STEP(IF_FAME, 2), PAGE(WIPE, FAME), STEP(WAIT, 240),
    DO(WAIT_SOUND), DO(FADE_OUT), DO(END),
};

static const pr_film_step time_up[] = {
    STEP(HOURGLASS, PR_HOURGLASS_EMPTY), SOUND(QUEUE, TUNE_TIME_UP),
    PAGE(FADE_IN, STAGE), FRAMES(2), FRAMES(100), CURTAIN,
};

static const pr_film_step ending[] = {
    SOUND(QUEUE, TUNE_REUNION), ENTER(PRINCESS, ACTOR, 136, 164, LEFT, PRINCESS_WAITS),
    ENTER(VISITOR, PRINCE, 198, 164, LEFT, RUN_START), PAGE(SHOW, STAGE), FRAMES(8),
    ACT(PRINCESS, PRINCESS_EMBRACES), FRAMES(5),
    ACT(VISITOR, RUN_HALT), FRAMES(2),
    LEAVE(VISITOR), FRAMES(39), /* he is in the princess's pictures from here on */
    ENTER(VISITOR, MOUSE, 197, 164, LEFT, MOUSE_RUNS), FRAMES(9),
    ACT(VISITOR, MOUSE_SITS_UP), FRAMES(41), DO(FADE_OUT), DO(WAIT_SOUND),

    SOUND(PLAY, TUNE_ENDING), PAGE(FADE_IN, STORY_ENDS), STEP(LINGER, 900),
    PAGE(WIPE, PALACE), STEP(LINGER, 160),
    STEP(IF_PLACED, 5), DO(FADE_OUT), PAGE(FADE_IN, FAME), DO(TYPE_NAME), STEP(WAIT, 120),
    PAGE(WIPE, PALACE),
    DO(LINGER), DO(FADE_OUT), DO(END),
};

const pr_film_step *const pr_usual_films[PR_FILM_COUNT] = {
    [PR_CUTSCENE_PRINCESS_STANDS] = stands,
    [PR_CUTSCENE_PRINCESS_RECLINES] = reclines,
    [PR_CUTSCENE_MOUSE_LEAVES] = mouse_leaves,
    [PR_CUTSCENE_MOUSE_RETURNS] = mouse_returns,
    [PR_CUTSCENE_PRINCESS_STARTLED] = startled,
    [PR_FILM_TITLE] = title,
    [PR_FILM_TIME_UP] = time_up,
    [PR_FILM_ENDING] = ending,
};
/* clang-format on */
