#include "app/pads.h"

#include <diorama/math.h>

#include <math.h>

#define DEAD_ZONE 0.15F
/* Apart, so that a trigger held near the middle does not chatter. */
#define TRIGGER_PRESS 0.5F
#define TRIGGER_RELEASE 0.35F

_Static_assert(DIO_PAD_RIGHT - DIO_PAD_A == SDL_GAMEPAD_BUTTON_DPAD_RIGHT &&
                   (int)DIO_AXIS_COUNT == SDL_GAMEPAD_AXIS_COUNT,
               "buttons and axes are in SDL's order");

/* -1 if no player has it. NULL finds the first player without a pad. */
static int player_with(const dio_pads *pads, const SDL_Gamepad *gamepad)
{
    for (int player = 0; player < DIO_MAX_PADS; player++)
        if (pads->players[player] == gamepad) return player;
    return -1;
}

static int player_of(const dio_pads *pads, SDL_JoystickID id)
{
    const SDL_Gamepad *gamepad = SDL_GetGamepadFromID(id);
    return gamepad ? player_with(pads, gamepad) : -1;
}

static void attach(dio_pads *pads, SDL_JoystickID id, dio_event_queue *queue)
{
    int player = player_with(pads, NULL);
    if (player < 0 || player_of(pads, id) >= 0) return;
    pads->players[player] = SDL_OpenGamepad(id);
    if (!pads->players[player]) return;
    SDL_SetGamepadPlayerIndex(pads->players[player], player); /* lights the pad's own number */
    pads->triggers_down[player][0] = pads->triggers_down[player][1] = false;
    dio_event_push(queue, (dio_event){DIO_EVENT_PAD_CONNECTED, .player = player});
}

static void detach(dio_pads *pads, int player, dio_event_queue *queue)
{
    if (player < 0) return;
    SDL_CloseGamepad(pads->players[player]);
    pads->players[player] = NULL;
    dio_event_push(queue, (dio_event){DIO_EVENT_PAD_DISCONNECTED, .player = player});
}

static void set_key(int player, dio_key key, bool down, dio_event_queue *queue)
{
    dio_event_push(
        queue, (dio_event){down ? DIO_EVENT_KEY_DOWN : DIO_EVENT_KEY_UP, key, .player = player});
}

static void move_axis(dio_pads *pads, const SDL_GamepadAxisEvent *event, dio_event_queue *queue)
{
    int player = player_of(pads, event->which);
    if (player < 0 || event->axis >= DIO_AXIS_COUNT) return;
    float travel = fabsf((float)event->value / SDL_JOYSTICK_AXIS_MAX);
    float value = dio_clamp((travel - DEAD_ZONE) / (1 - DEAD_ZONE), 0, 1);
    dio_event_push(queue, (dio_event){DIO_EVENT_PAD_AXIS, .player = player, .axis = event->axis,
                                      .x = event->value < 0 ? 0 - value : value});

    int trigger = event->axis - DIO_AXIS_LEFT_TRIGGER;
    if (trigger < 0) return;
    bool *down = &pads->triggers_down[player][trigger];
    if (*down == (travel > (*down ? TRIGGER_RELEASE : TRIGGER_PRESS))) return;
    *down = !*down;
    set_key(player, DIO_PAD_LEFT_TRIGGER + trigger, *down, queue);
}

void dio_pads_handle(dio_pads *pads, const SDL_Event *event, dio_event_queue *queue)
{
    switch (event->type) {
    case SDL_EVENT_GAMEPAD_ADDED: attach(pads, event->gdevice.which, queue); break;
    case SDL_EVENT_GAMEPAD_REMOVED:
        detach(pads, player_of(pads, event->gdevice.which), queue);
        break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION: move_axis(pads, &event->gaxis, queue); break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        /* The queue refuses an event from a pad that has no player. */
        if (event->gbutton.button <= SDL_GAMEPAD_BUTTON_DPAD_RIGHT)
            set_key(player_of(pads, event->gbutton.which), DIO_PAD_A + event->gbutton.button,
                    event->gbutton.down, queue);
        break;
    default: break;
    }
}

void dio_pads_close(dio_pads *pads)
{
    for (int player = 0; player < DIO_MAX_PADS; player++)
        if (pads->players[player]) SDL_CloseGamepad(pads->players[player]);
}
