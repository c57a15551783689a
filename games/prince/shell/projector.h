/* Plays a film, a sixtieth of a second at a time. It goes by the lengths of sounds and never by an
 * audio device, so a film takes as long with sound as without. */
#ifndef PRINCE_SHELL_PROJECTOR_H
#define PRINCE_SHELL_PROJECTOR_H

#include "view/view.h"

typedef struct pr_projector {
    pr_slide slide;
    uint8_t wiped_page; /* that a wipe uncovers; slide.page when there is none */
    float wiped;        /* the share of it that shows, from the left */
    uint8_t sound;      /* to start after this sixtieth, or PR_SOUND_NONE */
    int place;          /* that the game has earned in the hall of fame, or -1 */

    const pr_view *view;
    const pr_film_step *step;
    int step_time; /* in sixtieths, or in frames for a step that counts those */
    int pace, frame_time, flash_frames;
    int sound_left;
    uint8_t queued_sound;
    uint16_t minutes_left;
    pr_stage stage;
    pr_game spare; /* for the actors' sequences to write to */
} pr_projector;

/* The view and the hall of fame must outlast the film. */
void pr_start_film(pr_projector *projector, const pr_view *view, int film, uint16_t minutes_left,
                   const pr_fame *fame, int place);
/* Returns false once the film has ended. While slide.typing is not -1 it waits for pr_end_typing.
 */
bool pr_run_film(pr_projector *projector, bool key_pressed);
void pr_end_typing(pr_projector *projector);

#endif
