/* Layered art for the baker's tests, drawn with ellipses. */
#ifndef TESTS_BAKER_ART_H
#define TESTS_BAKER_ART_H

#include "support/support.h"

#include <diorama/image.h>

#define RED 0xff2020e0
#define GREEN 0xff20c020
#define BLUE 0xffe02020
#define BLACK 0xff101010
#define WHITE 0xffffffff
#define SKIN 0xffa0c0f0
#define HIDDEN "visibility='hidden'"

enum { SIDE = 256 }; /* of the usual canvas */

/* In pixels, from the middle of the canvas. */
typedef struct oval {
    double x, y, across, down;
    dio_color color;
} oval;

/* One piece of art is drawn at a time. A path that does not end in ".ora" becomes a folder. */
void art_begin(const char *path, int width, int height);
/* Attributes are written as in stack.xml. Groups and layers go from near to far. */
void art_open(const char *name, const char *attributes);
void art_open_view(double yaw, double pitch);
void art_close(void);
/* Later ovals cover earlier ones. */
void art_layer(const char *name, const char *attributes, const oval *ovals, size_t count);
void art_end(void);

#define LAYER(name, attributes, ...)                                                               \
    art_layer(name, attributes, (oval[]){__VA_ARGS__}, sizeof((oval[]){__VA_ARGS__}) / sizeof(oval))

/* A ball with an eye on each side and a nose, as it truly looks from these angles. */
void art_doll(double yaw, double pitch);
/* What a painting program would show of the file. */
dio_image art_flatten(const char *path);

#endif
