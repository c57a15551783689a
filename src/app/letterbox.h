/* Copying the software renderer's frame into a window's pixels. */
#ifndef DIO_APP_LETTERBOX_H
#define DIO_APP_LETTERBOX_H

#include "gfx/surface.h"

#include <SDL3/SDL_surface.h>

/* Stretches the frame over the area, with black around it. On failure, see SDL_GetError. */
bool dio_letterbox(const dio_surface *frame, SDL_Surface *target, SDL_Rect area);

#endif
