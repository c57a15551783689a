/* Gamepads: which player each is, and their SDL events turned into ours. */
#ifndef DIO_APP_PADS_H
#define DIO_APP_PADS_H

#include "app/events.h"

#include <SDL3/SDL.h>

/* Zeroed, it has none. */
typedef struct dio_pads {
    SDL_Gamepad *players[DIO_MAX_PADS];
    bool triggers_down[DIO_MAX_PADS][2];
} dio_pads;

/* Ignores an event that is not a gamepad's. */
void dio_pads_handle(dio_pads *pads, const SDL_Event *event, dio_event_queue *queue);
void dio_pads_close(dio_pads *pads);

#endif
