/* What the original paints besides rooms. */
#ifndef PRINCE_ORIGINAL_SCREENS_H
#define PRINCE_ORIGINAL_SCREENS_H

#include "original/canvas.h"

/* Only the lines below the scene. */
void pr_paint_status(pr_canvas *canvas, const pr_game *game, const char *message);
/* On a transparent screen. */
void pr_paint_dialog(pr_canvas *canvas, const char *text);
/* Without its fade or flash. */
void pr_paint_slide(pr_canvas *canvas, const pr_slide *slide);
bool pr_name_fits(const pr_art *art, const char *name);

#endif
