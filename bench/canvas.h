/* What games draw, one kind of thing to a scene: sprites, layers, shapes and text. A canvas is
 * posed outside the timing; turning it into draw calls is timed. */
#ifndef BENCH_CANVAS_H
#define BENCH_CANVAS_H

#include "bench.h"

#include <diorama/draw.h>
#include <diorama/image.h>

typedef enum canvas_kind {
    CANVAS_DISCS,   /* opaque, with a soft edge */
    CANVAS_SMOKE,   /* translucent all over */
    CANVAS_FIGURES, /* pixel art: every texel is opaque or empty */
    CANVAS_BLOCKS,  /* wholly opaque */
    CANVAS_LAYERS,  /* as wide as the screen: an opaque sky, and then hills with nothing above them
                     */
    CANVAS_RECTANGLES,
    CANVAS_PANELS, /* with round corners */
    CANVAS_FRAMES, /* borders of 2 pixels */
    CANVAS_BARS,   /* level and upright lines of a pixel */
    CANVAS_TRIANGLES,
    CANVAS_CIRCLES,
    CANVAS_RINGS,
    CANVAS_LINES,
    CANVAS_TEXT,
} canvas_kind;

enum { CANVAS_CELLS = 4, CANVAS_TINTS = 8 }; /* cells lie side by side in a texture */
#define CANVAS_CLEAR DIO_RGB(24, 28, 40)
#define CANVAS_TEXT_SIZE 16

/* A scene's parameters. */
typedef struct canvas_plan {
    canvas_kind kind;
    int count;
    int side;     /* of a cell, or of a shape; 0 is the whole screen */
    int textures; /* 0 means 1. With several, the draws come in no order of texture. */
    float zoom;   /* 0 means 1 */
    int alpha;    /* 0 means 255 */
    dio_blend blend;
    bool tinted, turned, mirrored;
    bool in_grid; /* side by side, from the top left */
    bool smooth;  /* bilinear, at fractions of a pixel */
} canvas_plan;

/* A sprite, whose texture is not filled in; or a shape, a line or a text in a sprite's place. */
typedef struct canvas_item {
    dio_sprite sprite;
    int texture, tint; /* indices */
} canvas_item;

typedef struct bench_canvas {
    canvas_plan plan;
    int width, height;
    dio_image *pictures;
    int picture_count;
    canvas_item *items;
    bool needs_clear;
} bench_canvas;

dio_color canvas_tint(int index);
const char *canvas_words(int index);

void *canvas_open(const bench_setup *setup, dio_error *err);
void canvas_pose(void *shared, int number);
void canvas_close(void *shared);

extern const bench_player canvas_engine;
/* With no `open` where Blend2D is not installed. The second has no picture to compare. */
extern const bench_player canvas_blend2d, canvas_blend2d_unread;

#endif
