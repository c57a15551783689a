/* Showing the GPU renderer's frames in a window. Start SDL's video before creating the renderer:
 * where there is no display, the renderer starts a driver whose windows are invisible. */
#ifndef DIO_GFX_GPU_PRESENT_H
#define DIO_GFX_GPU_PRESENT_H

#include "gfx/renderer.h"

#include <SDL3/SDL_video.h>

/* Without vsync, frames are shown as fast as the display's driver allows. Fails if the renderer is
 * the software one. Detach the window before destroying either. */
bool dio_gpu_attach(dio_renderer *renderer, SDL_Window *window, bool vsync, dio_error *err);
void dio_gpu_detach(dio_renderer *renderer, SDL_Window *window);

/* Stretches the surface over an area of an attached window, given in pixels, with black around it.
 * What lies outside the window is cut off. With vsync it waits for the display; for a minimised
 * window it returns true at once. */
bool dio_gpu_present(dio_renderer *renderer, SDL_Window *window, dio_surface *surface,
                     dio_irect area, dio_filter filter, dio_error *err);

#endif
