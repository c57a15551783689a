#include "gfx/soft/traces.h"

#include <string.h>

enum { LEAST_PIXELS = 1 << 18, CACHED_PIXELS = 1 << 22, LINE_PIXELS = 16 };
enum { TRACE_PIXELS = 300 }; /* what starting on one costs */

const dio_traces *dio_traces_for(const dio_traces *traces, const dio_list *list,
                                 const dio_surface *target)
{
    bool holds = target->drawing && target->drawing == traces->drawing;
    return holds && list->clears && list->clear == traces->clear ? traces : NULL;
}

void dio_traces_keep(dio_traces *traces, const dio_list *list, dio_surface *target)
{
    const size_t count = list->rows.count - list->rendered;
    const int64_t pixels = (int64_t)target->width * target->height;
    /* A target that stays in the cache is cleared far faster than it is erased. */
    int64_t left = pixels / (pixels < CACHED_PIXELS ? 4 : 2);
    if (!list->clears || count > DIO_MOST_TRACES || pixels < LEAST_PIXELS) return;
    for (size_t i = list->rendered; i < list->rows.count && left >= 0; i++) {
        const dio_irect box = dio_box_at(list, i);
        left -=
            TRACE_PIXELS + (int64_t)(box.right - box.left + LINE_PIXELS) * (box.bottom - box.top);
    }
    if (left < 0) return;
    traces->count = (int)count;
    traces->clear = list->clear;
    target->drawing = ++traces->drawing;
    if (count == 0) return;
    memcpy(traces->columns, list->columns.items + list->rendered, count * sizeof(uint32_t));
    memcpy(traces->rows, list->rows.items + list->rendered, count * sizeof(uint32_t));
}
