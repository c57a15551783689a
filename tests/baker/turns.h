/* Paints a turn view by view, bakes it, and looks at it. */
#ifndef TESTS_BAKER_TURNS_H
#define TESTS_BAKER_TURNS_H

#include "oven.h"

#define SOURCE "source.ora"

typedef struct baked {
    dio_real2d *character;
    char report[4096];
} baked;

baked bake_desc_of(bake_desc desc);
/* Into SOURCE, with views so many degrees apart. */
void paint_turn(void (*paint)(double yaw), int step);
baked bake_turn(void (*paint)(double yaw), int step);
double number_after(const char *report, const char *words);
stain find_at(const baked *made, double yaw, dio_color color);

#endif
