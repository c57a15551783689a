#include "app/desktop.h"

bool dio_toggles_fullscreen(const SDL_Event *event)
{
    return event->type == SDL_EVENT_KEY_DOWN &&
           (event->key.scancode == SDL_SCANCODE_F11 ||
            (event->key.scancode == SDL_SCANCODE_RETURN && event->key.mod & SDL_KMOD_ALT));
}

/* SDL's scancodes are USB usages too. The queue refuses those that have no name. */
static void handle_key(const SDL_KeyboardEvent *key, dio_event_queue *queue)
{
    if (key->scancode > SDL_SCANCODE_RGUI) return;
    dio_event_kind kind = key->repeat ? DIO_EVENT_KEY_REPEAT
                          : key->down ? DIO_EVENT_KEY_DOWN
                                      : DIO_EVENT_KEY_UP;
    dio_event_push(queue, (dio_event){.kind = kind, .key = (dio_key)key->scancode});
}

static void move_mouse(const dio_viewport *view, float pixel_x, float pixel_y,
                       dio_event_queue *queue)
{
    dio_vec2 point = dio_viewport_point(view, (dio_vec2){pixel_x, pixel_y});
    dio_event_push(queue, (dio_event){DIO_EVENT_MOUSE_MOVE, .x = point.x, .y = point.y});
}

void dio_desktop_handle(const SDL_Event *event, const dio_viewport *view, float density,
                        dio_event_queue *queue)
{
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP: handle_key(&event->key, queue); break;
    case SDL_EVENT_TEXT_INPUT:
        for (const char *text = event->text.text; *text;)
            dio_event_push(queue,
                           (dio_event){DIO_EVENT_TEXT, .character = SDL_StepUTF8(&text, NULL)});
        break;
    case SDL_EVENT_MOUSE_MOTION:
        move_mouse(view, event->motion.x * density, event->motion.y * density, queue);
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        if (event->button.button > SDL_BUTTON_X2) break;
        /* The picture may have moved under a resting pointer. */
        move_mouse(view, event->button.x * density, event->button.y * density, queue);
        dio_event_push(
            queue, (dio_event){.kind = event->button.down ? DIO_EVENT_KEY_DOWN : DIO_EVENT_KEY_UP,
                               .key = DIO_MOUSE_LEFT + event->button.button - SDL_BUTTON_LEFT});
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        dio_event_push(queue,
                       (dio_event){DIO_EVENT_WHEEL, .x = event->wheel.x, .y = event->wheel.y});
        break;
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        dio_event_push(queue, (dio_event){.kind = DIO_EVENT_FOCUS_LOST});
        break;
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
        dio_event_push(queue, (dio_event){.kind = DIO_EVENT_FOCUS_GAINED});
        break;
    default: break;
    }
}
