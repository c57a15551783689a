/* Our own lettering: each letter is a few strokes of a broad nib. */
#ifndef PRINCE_SALT_LETTERS_H
#define PRINCE_SALT_LETTERS_H

#include "salt/pen.h"

#include <diorama/text.h>

typedef struct pr_letters {
    dio_texture sheet;
    dio_font *spare; /* the engine's, for a text with more than ASCII in it */
} pr_letters;

typedef struct pr_words {
    const char *text; /* "\n" ends a paragraph */
    dio_vec2 at;      /* on the first baseline */
    float size;       /* from one line to the next */
    dio_color color;
    float align; /* 0 starts each line at the point, 0.5 centres it there, 1 ends it there */
    float wrap;  /* longer lines break between words; 0 never breaks */
} pr_words;

/* After a failure too, call pr_free_letters. */
bool pr_make_letters(pr_letters *letters, dio_gfx *gfx, dio_error *err);
void pr_free_letters(pr_letters *letters, dio_gfx *gfx);

/* Both return the size of the block. */
dio_vec2 pr_measure_words(const pr_letters *letters, const pr_words *words);
dio_vec2 pr_inscribe(const pr_letters *letters, const pr_pen *pen, const pr_words *words);

#endif
