/* The status line, and framed texts. */
#ifndef PRINCE_SALT_PANELS_H
#define PRINCE_SALT_PANELS_H

#include "salt/letters.h"
#include "view/view.h"

void pr_draw_status_line(const pr_letters *letters, const pr_pen *pen, const pr_moment *moment,
                         const char *message);
/* A dark panel in the middle of the screen. Returns the y at which its content begins. */
float pr_draw_frame(const pr_letters *letters, const pr_pen *pen, const char *heading,
                    float content_height);
/* A frame around a text, which shrinks until it fits. The heading and the foot may be empty. */
void pr_draw_scroll(const pr_letters *letters, const pr_pen *pen, const char *heading,
                    const char *text, const char *foot);
/* Writes one centred line, smaller if it would be wider than `width`. */
void pr_inscribe_line(const pr_letters *letters, const pr_pen *pen, pr_words words, float width);

#endif
