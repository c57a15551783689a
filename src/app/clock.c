#include "app/clock.h"

#include <diorama/math.h>

#include <math.h>

/* After a longer frame the game falls behind the wall clock instead of rushing to catch up. */
#define MAX_FRAME_TIME 0.2
/* A frame within this share of one tick's length counts as exactly one. Otherwise a display at
 * nearly the tick rate would now and then show a run of frames with no tick or two. */
#define SNAP 0.02

dio_clock dio_clock_start(double tick_rate)
{
    /* The extra half keeps frames that come at the tick rate well clear of the moments of ticks. */
    return (dio_clock){tick_rate, 1, 1.5, 1 / tick_rate};
}

void dio_clock_advance(dio_clock *clock, double elapsed)
{
    if (elapsed > 0) clock->frame_time += (elapsed - clock->frame_time) * 0.1;
    double ticks = fmin(elapsed, MAX_FRAME_TIME) * clock->speed * clock->tick_rate;
    clock->owed += fabs(ticks - 1) < SNAP ? 1 : ticks;
}

bool dio_clock_take_tick(dio_clock *clock)
{
    if (clock->owed < 1) return false;
    clock->owed -= 1;
    return true;
}

float dio_clock_fraction(const dio_clock *clock)
{
    return dio_clamp((float)clock->owed, 0, 1);
}
