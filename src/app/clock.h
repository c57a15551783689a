/* Turns the time that frames take into fixed ticks. Times are in seconds. */
#ifndef DIO_APP_CLOCK_H
#define DIO_APP_CLOCK_H

#include <diorama/base.h>

#define DIO_MIN_TICK_RATE 1
#define DIO_MAX_TICK_RATE 1000

static inline bool dio_tick_rate_valid(double rate)
{
    return rate >= DIO_MIN_TICK_RATE && rate <= DIO_MAX_TICK_RATE;
}

typedef struct dio_clock {
    double tick_rate, speed;
    double owed;       /* ticks that are due */
    double frame_time; /* smoothed */
} dio_clock;

/* One tick is due at once. */
dio_clock dio_clock_start(double tick_rate);
void dio_clock_advance(dio_clock *clock, double elapsed);
/* True if a tick was due. */
bool dio_clock_take_tick(dio_clock *clock);
float dio_clock_fraction(const dio_clock *clock);

#endif
