/* Reading depth back by drawing one pixel of a list again. It serves both renderers. */
#ifndef DIO_GFX_SOFT_PICK_H
#define DIO_GFX_SOFT_PICK_H

#include "gfx/renderer.h"

/* The renderer is asked for the pixels of any texture there that only it has. */
dio_hit dio_soft_pick(dio_renderer *renderer, const dio_list *list, int x, int y);

#endif
