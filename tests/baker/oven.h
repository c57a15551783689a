/* Bakes, and looks at what comes out. Whatever goes wrong fails the test. */
#ifndef TESTS_BAKER_OVEN_H
#define TESTS_BAKER_OVEN_H

#include "baker/baker.h"
#include "real2d/studio.h"

#define DEGREES(angle) ((angle)*RADIANS_PER_DEGREE)

bake_result oven_bake(bake_desc desc);
dio_real2d *oven_character(bake_desc desc);
/* At the width of the canvas, if that is 0. No patch may be rejected. */
dio_image oven_draw(dio_real2d *character, dio_real2d_pose pose, int width);
/* All those of `diorama real2d check` that need no GPU or withheld views. */
void oven_check(dio_real2d *character, int width);

/* The pixels that are about this colour; positions are from the middle of the picture. */
typedef struct stain {
    int area;
    double x, y;
} stain;

stain oven_find(dio_real2d *character, dio_real2d_pose pose, dio_color color);

#endif
