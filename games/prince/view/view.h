/* How the game looks and sounds. The shell decides what is shown and when, and asks a view to draw
 * or play it; a view reads the rules' state and never changes it.
 *
 * A view's frame is the screen of 320 by 200 pixels that the rules measure in, times its scale. In
 * a window the frame is drawn at the display's resolution, so shapes and text come out sharp at any
 * scale. Depth is off. The shell owns the clip, and may have the light layer applied. */
#ifndef PRINCE_VIEW_VIEW_H
#define PRINCE_VIEW_VIEW_H

#include "files/level_set.h"
#include "view/film.h"

#include <diorama/audio.h>
#include <diorama/draw.h>

enum {
    PR_SCREEN_WIDTH = 320,
    PR_SCREEN_HEIGHT = 200,
    PR_SCENE_HEIGHT = 192, /* the status line is below */
    PR_CELL_WIDTH = 32     /* of a tile on the screen; its bottom is line 63 * row + 65 */
};

/* A level at one moment. For a room beside the prince's, the shell passes a copy of the game in
 * which that room is the shown one, with its guard in place and its torches burning. */
typedef struct pr_moment {
    const pr_game *game;
    const pr_level_texts *texts; /* of its level */
    float left;         /* where the room or the status line begins, in the frame's units */
    uint32_t sixtieths; /* a clock for animation that is the view's own */
    uint32_t deal;      /* a seed for the riddle that lasts the whole game; 0 in a trace */
    uint8_t flash;      /* a pr_flash to show in this frame */
    /* For a view that moves figures between ticks: how they were a tick ago, or NULL, and how much
     * of the way from there they have yet to go, from 1 to 0. */
    const pr_figure *prince_before, *opponent_before;
    float lag;
} pr_moment;

typedef struct pr_riddle_text {
    char line[40];    /* for the status line */
    char dialog[240]; /* shown until a key is pressed as the level starts; lines end in \n */
} pr_riddle_text;

/* Put it first in a struct of your own. Every function but ask_riddle is required. */
typedef struct pr_view pr_view;
struct pr_view {
    const char *title; /* of the window */
    int scale;         /* the frame's units to a pixel */
    dio_color accent;  /* for headings and the chosen line of a menu */
    /* Where light comes from, in pixels from the bottom left corner of the tile. */
    dio_vec2 flame, potion;
    /* Sixtieths of a second, which rules and films wait for; 0 means as in the campaign. */
    uint16_t sound_lengths[PR_SOUND_COUNT];
    const pr_film_step *films[PR_FILM_COUNT]; /* NULL: the one in pr_usual_films */

    /* Called once, before all else. Both arguments outlive the view; the mixer may be offline. */
    bool (*start)(pr_view *view, dio_gfx *gfx, dio_mixer *mixer, dio_error *err);
    /* Also for a view that was never started. */
    void (*destroy)(pr_view *view);

    /* game->shown_room with its figures, turned over if game->upside_down. Up to three a frame. */
    void (*draw_room)(pr_view *view, const pr_moment *moment);
    /* Both meters and a message, which may be empty. */
    void (*draw_status)(pr_view *view, const pr_moment *moment, const char *message);
    /* A level's story or riddle, over the frame drawn so far. The view wraps it. */
    void (*draw_dialog)(pr_view *view, const pr_moment *moment, const char *text);
    /* A whole screen of a film. There are two in a frame during a wipe. */
    void (*draw_slide)(pr_view *view, const pr_slide *slide);
    /* For a campaign with no texts of its own. */
    void (*ask_riddle)(pr_view *view, const pr_moment *moment, pr_riddle_text *text);
    /* Whether a name has room in the hall of fame. */
    bool (*name_fits)(pr_view *view, const char *name);

    /* Starts a pr_sound. The shell pauses the voice returned, and stops it before the next sound;
     * to let an effect ring on, return the zero voice. */
    dio_voice (*play)(pr_view *view, uint8_t sound);
};

#endif
