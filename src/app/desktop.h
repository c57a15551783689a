/* SDL's keyboard, mouse and focus events turned into ours. */
#ifndef DIO_APP_DESKTOP_H
#define DIO_APP_DESKTOP_H

#include "app/events.h"
#include "app/viewport.h"

#include <SDL3/SDL_events.h>

bool dio_toggles_fullscreen(const SDL_Event *event);
/* density is the window's pixels per window coordinate. Ignores other kinds of event. */
void dio_desktop_handle(const SDL_Event *event, const dio_viewport *view, float density,
                        dio_event_queue *queue);

#endif
