/* Films: the title, the cutscenes and the endings. Each is a list of steps that the shell plays,
 * and that a view sees as one slide after another. */
#ifndef PRINCE_VIEW_FILM_H
#define PRINCE_VIEW_FILM_H

#include "rules/game.h"

/* The numbers below these are those of pr_cutscene. */
enum pr_film {
    PR_FILM_TITLE = PR_CUTSCENE_PRINCESS_STARTLED + 1,
    PR_FILM_TIME_UP,
    PR_FILM_ENDING,
    PR_FILM_COUNT
};

enum pr_page {
    PR_PAGE_BLACK,
    PR_PAGE_PALACE, /* the title's picture, and then the same with three captions */
    PR_PAGE_PRESENTS,
    PR_PAGE_AUTHOR,
    PR_PAGE_LOGO,
    PR_PAGE_STORY_BEGINS, /* before the opening scene */
    PR_PAGE_STORY_GOES_ON,
    PR_PAGE_STORY_ENDS,
    PR_PAGE_CREDITS,
    PR_PAGE_FAME,
    PR_PAGE_STAGE /* the princess's room */
};

enum pr_role { PR_VISITOR, PR_PRINCESS, PR_ROLE_COUNT };
enum { PR_STARS = 6, PR_STAR_PHASES = 5, PR_HOURGLASS_EMPTY = 7, PR_FULL_DARKNESS = 64 };

typedef struct pr_stage {
    /* Placed as in a level; off stage in frame 0. The visitor is the vizier, the prince or the
     * mouse; the princess and the vizier have PR_KIND_ACTOR. */
    pr_figure actors[PR_ROLE_COUNT];
    uint8_t hourglass; /* 0: none; from 1, full, to PR_HOURGLASS_EMPTY */
    bool sand_runs;
    uint8_t flames[2];       /* left and right, as a torch's modifier */
    uint8_t stars[PR_STARS]; /* each one's phase */
    uint8_t flash;           /* a pr_flash to show now */
    uint16_t frames;         /* played so far */
} pr_stage;

enum { PR_FAME_ENTRIES = 6, PR_NAME_LENGTH = 24 };

typedef struct pr_fame {
    struct pr_fame_entry {
        char name[PR_NAME_LENGTH + 1]; /* printable ASCII */
        uint16_t minutes, ticks;       /* left on the clock; see pr_fame_time */
    } entries[PR_FAME_ENTRIES];        /* best first */
    int count;
} pr_fame;

/* The time left, as "m:ss". */
void pr_fame_time(const struct pr_fame_entry *entry, char text[static 12]);

typedef struct pr_slide {
    uint8_t film, page;
    uint8_t darkness;   /* of a fade, up to PR_FULL_DARKNESS */
    float left;         /* where the screen begins, in the frame's units */
    uint32_t sixtieths; /* since the film began */
    const pr_stage *stage;
    const pr_fame *fame;
    int typing; /* the entry whose name is being typed, or -1 */
} pr_slide;

enum pr_film_action {
    PR_STEP_END,
    PR_STEP_SHOW,    /* the page `value`, at once */
    PR_STEP_FADE_IN, /* to the page `value` */
    PR_STEP_FADE_OUT,
    PR_STEP_WIPE,       /* to the page `value` */
    PR_STEP_WAIT,       /* `value` sixtieths */
    PR_STEP_LINGER,     /* the same, or until a key is pressed; 0 lasts as long as the sound */
    PR_STEP_WAIT_SOUND, /* until nothing is playing */
    PR_STEP_PLAY,       /* the sound `value`, at once */
    PR_STEP_QUEUE,      /* the sound `value`, in the first frame in which nothing is playing */
    PR_STEP_IF_FAME,    /* skips `value` steps if the hall of fame is empty */
    PR_STEP_IF_PLACED,  /* skips `value` steps unless the game just won has earned a place there */
    PR_STEP_TYPE_NAME,
    /* On the stage: */
    PR_STEP_FRAMES,    /* waits for `value` frames */
    PR_STEP_PACE,      /* a frame now lasts `value` sixtieths; 6 at first */
    PR_STEP_ENTER,     /* `role` is placed, and begins the sequence `value` */
    PR_STEP_ACT,       /* `role` goes on to the sequence `value` */
    PR_STEP_LEAVE,     /* `role` */
    PR_STEP_HOURGLASS, /* the state `value`; 0 shows the time left */
    PR_STEP_SAND,
    PR_STEP_FLASH /* for `value` frames */
};

typedef struct pr_film_step {
    uint16_t action, value;
    uint8_t role, kind, x, y, facing;
} pr_film_step;

/* By pr_film. A key ends the title or a cutscene, but neither of the endings. */
extern const pr_film_step *const pr_usual_films[PR_FILM_COUNT];

#endif
