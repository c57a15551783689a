/* Where the last frame drew, if it left most of the target clear. The next, if it clears to the
 * same colour, need only erase those places. */
#ifndef DIO_GFX_SOFT_TRACES_H
#define DIO_GFX_SOFT_TRACES_H

#include "gfx/list.h"

enum { DIO_MOST_TRACES = 2048 };

typedef struct dio_traces {
    uint64_t drawing; /* as in the surface that they are on */
    uint32_t clear;
    int count;
    uint32_t columns[DIO_MOST_TRACES + 16], rows[DIO_MOST_TRACES + 16]; /* as in a list */
} dio_traces;

/* NULL unless erasing them would clear the target as the list asks. */
const dio_traces *dio_traces_for(const dio_traces *traces, const dio_list *list,
                                 const dio_surface *target);
/* Takes those of a list that has just been drawn, if they are few. */
void dio_traces_keep(dio_traces *traces, const dio_list *list, dio_surface *target);

#endif
