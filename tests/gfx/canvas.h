/* A software renderer for a test to draw on and look at. */
#ifndef TESTS_GFX_CANVAS_H
#define TESTS_GFX_CANVAS_H

#include "support/support.h"

#include "gfx/list.h"

#define RED DIO_RGB(255, 0, 0)
#define GREEN DIO_RGB(0, 255, 0)
#define BLUE DIO_RGB(0, 0, 255)

enum { CANVAS_SIDE = 400 };

/* Replaces the previous canvas, and opens a frame on the new one. */
dio_gfx *canvas_open(dio_color clear);
/* Ends the frame and returns its pixels, which the calls below look at. */
const dio_color *canvas_show(void);
dio_color canvas_at(int x, int y);
int canvas_count(dio_color color);
/* Fails unless the colour fills exactly that rectangle. */
void assert_fills(dio_color color, dio_irect box);
void assert_color_near(dio_color got, dio_color expected, int tolerance);

dio_texture canvas_texture(int width, int height, const dio_color *pixels);
/* A square of two triangles. */
void canvas_square(float from, float to, float z, dio_color color, uint32_t id);

#endif
