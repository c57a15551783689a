#include "gfx/soft/traces.h"

#include <string.h>

enum { LEAST_PIXELS = 1 << 18, LINE_PIXELS = 16 };

const dio_traces *dio_traces_for(const dio_traces *traces, const dio_list *list,
                                 const dio_surface *target)
{
    bool holds = target->drawing && target->drawing == traces->drawing;
    return holds && list->clears && list->clear == traces->clear ? traces : NULL;
}

void dio_traces_keep(dio_traces *traces, const dio_list *list, dio_surface *target)
{
    const uint32_t *columns = list->columns.items + list->rendered;
    const uint32_t *rows = list->rows.items + list->rendered;
    const size_t count = list->rows.count - list->rendered;
    int64_t pixels = (int64_t)target->width * target->height, left = pixels / 2;
    if (!list->clears || count > DIO_MOST_TRACES || pixels < LEAST_PIXELS) return;
    for (size_t i = 0; i < count && left >= 0; i++)
        left -= (int64_t)((columns[i] >> 16) - (columns[i] & 0xffff) + LINE_PIXELS) *
                ((rows[i] >> 16) - (rows[i] & 0xffff));
    if (left < 0) return;
    traces->count = (int)count;
    traces->clear = list->clear;
    target->drawing = ++traces->drawing;
    if (count == 0) return;
    memcpy(traces->columns, columns, count * sizeof *columns);
    memcpy(traces->rows, rows, count * sizeof *rows);
}
