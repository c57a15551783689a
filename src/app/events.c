#include "app/events.h"

#include <diorama/gfx.h>

#include <math.h>
#include <string.h>

static bool is_side(float length)
{
    return length >= 1 && length <= DIO_MAX_SIDE;
}

bool dio_event_valid(const dio_event *event)
{
    if ((unsigned)event->key >= DIO_KEY_LIMIT || (unsigned)event->player >= DIO_MAX_PADS ||
        (unsigned)event->axis >= DIO_AXIS_COUNT || event->character > 0x10ffff ||
        !isfinite(event->x) || !isfinite(event->y))
        return false;

    switch (event->kind) {
    case DIO_EVENT_KEY_DOWN:
    case DIO_EVENT_KEY_UP:
    case DIO_EVENT_KEY_REPEAT:
        return dio_key_name(event->key) &&
               (event->key < DIO_KEY_CTRL || event->key > DIO_KEY_SUPER);
    case DIO_EVENT_TEXT: return event->character && (event->character & ~0x7ffU) != 0xd800;
    case DIO_EVENT_PAD_AXIS: return fabsf(event->x) <= 1;
    case DIO_EVENT_RESIZE: return is_side(event->x) && is_side(event->y);
    default: return event->kind >= DIO_EVENT_KEY_DOWN && event->kind <= DIO_EVENT_FOCUS_GAINED;
    }
}

static bool is_movement(dio_event_kind kind)
{
    return kind == DIO_EVENT_MOUSE_MOVE || kind == DIO_EVENT_PAD_AXIS || kind == DIO_EVENT_RESIZE;
}

bool dio_event_push(dio_event_queue *queue, dio_event event)
{
    if (!dio_event_valid(&event)) return false;
    for (size_t i = queue->count; i > 0 && is_movement(queue->items[i - 1].kind); i--) {
        dio_event *earlier = &queue->items[i - 1];
        if (earlier->kind == event.kind && earlier->player == event.player &&
            earlier->axis == event.axis) {
            *earlier = event;
            return true;
        }
    }
    return DIO_PUSH(*queue, event);
}

void dio_event_deliver(dio_event_queue *queue, dio_input *input)
{
    size_t taken = 0;
    while (taken < queue->count && dio_input_apply(input, &queue->items[taken])) taken++;
    queue->count -= taken;
    if (taken) memmove(queue->items, queue->items + taken, queue->count * sizeof *queue->items);
}
