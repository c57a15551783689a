/* A map, its light and a software renderer, for a test to arrange and look at. */
#ifndef TESTS_LIGHT_ROOM_H
#define TESTS_LIGHT_ROOM_H

#include "support/support.h"

#include <diorama/horror.h>
#include <diorama/math.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROOM_WIDTH = 480, ROOM_HEIGHT = 270, ROOM_SIDE = 24 };

extern dio_gfx *gfx;
extern dio_light *light;
extern dio_light_scene scene; /* with no viewer at first, and the map's middle in the view's */
extern dio_viewer viewer;     /* the one that room_watch puts in the scene */
extern uint8_t walls[ROOM_SIDE][ROOM_SIDE];

/* Changes one field of the look. */
#define SET_LOOK(field, value)                                                                     \
    do {                                                                                           \
        dio_light_look look = dio_light_get_look(light);                                           \
        look.field = (value);                                                                      \
        dio_light_set_look(light, &look);                                                          \
    } while (0)

/* Starts again with no walls, and with light that does not fade in. */
void room_open(void);
void room_wall(int x, int y);
void room_watch(dio_viewer from);
void room_update(float seconds);
dio_light_cell cell(int x, int y);

/* A frame is black at first. Ending it returns its pixels, which the calls below look at. */
void room_begin(void);
const dio_color *room_end(void);
dio_color room_pixel(int x, int y);
dio_color room_pixel_at(dio_vec2 place, float height);
/* The sum of every channel of every pixel but alpha. */
long room_brightness(void);

static inline int channel(dio_color color, int index)
{
    return (int)(color >> index * 8 & 255);
}

/* A grey picture of a cell in the scene's projection, raised by a height. */
dio_sprite room_block(int height, int grey);
/* Draws it on every floor. */
void room_draw_floor(const dio_sprite *block);

#endif
