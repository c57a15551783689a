/* All the original game's images, by their resource numbers. */
#ifndef PRINCE_ORIGINAL_ART_H
#define PRINCE_ORIGINAL_ART_H

#include "files/pictures.h"
#include "rules/figure.h"

enum pr_album_name {
    /* The first five are those of pr_look, and each pair is in the order of pr_scenery. */
    PR_ALBUM_SCENERY = PR_LOOK_NONE + 1,
    PR_ALBUM_WALLS = PR_ALBUM_SCENERY + 2,
    PR_ALBUM_THINGS = PR_ALBUM_WALLS + 2,
    PR_ALBUM_SWORDS,
    PR_ALBUM_PRINCE,
    PR_ALBUM_STORY,
    PR_ALBUM_TITLE,
    PR_ALBUM_PRINCESS,
    PR_ALBUM_VIZIER,
    PR_ALBUM_PRINCESS_LATER,
    PR_ALBUM_CHAMBER,
    PR_ALBUM_BED,
    PR_ALBUM_FONT, /* a glyph's number is 1000 plus its character */
    PR_ALBUM_COUNT
};

enum { PR_ALBUM_SIZE = 220, PR_GUARD_COLORS = 7, PR_FONT_BASE = 1000 };

/* A set of images with one palette. */
typedef struct pr_album {
    int base; /* the number of pictures[0], which is never there */
    pr_palette palette;
    pr_picture pictures[PR_ALBUM_SIZE];
} pr_album;

/* Starts zeroed. */
typedef struct pr_art {
    pr_album albums[PR_ALBUM_COUNT];
    pr_palette guard_palettes[PR_GUARD_COLORS];
} pr_art;

/* An image that is not there has no width, and draws nothing. */
typedef struct pr_image {
    pr_picture picture;
    const pr_palette *palette;
} pr_image;

/* Free the art after a failure too. */
bool pr_load_art(pr_art *art, pr_resources *resources, dio_error *err);
void pr_free_art(pr_art *art);
pr_image pr_image_of(const pr_art *art, int album, int number);

/* Fills the album with a font of our own: the original's was not in its data files. */
bool pr_make_spare_font(pr_album *font);

#endif
