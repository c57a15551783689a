/* The stonework's textures, which are worked out as the game starts. */
#ifndef PRINCE_SALT_MASONRY_H
#define PRINCE_SALT_MASONRY_H

#include <diorama/gfx.h>

enum pr_masonry { PR_MASONRY_CELLAR, PR_MASONRY_PALACE, PR_MASONRY_ROCK, PR_MASONRY_COUNT };
/* In pixels of the rules' screen. Each texture repeats in both directions. */
enum { PR_MASONRY_WIDTH = 160, PR_MASONRY_HEIGHT = 63 };

/* Returns the zero handle and fills err on failure. */
dio_texture pr_make_masonry(dio_gfx *gfx, int kind, dio_error *err);

#endif
