/* The draws that a game asks for by hand. Those of a tick last until the next tick, so that they
 * show once in every frame whatever the display's rate; those of a frame last for that frame. */
#ifndef DIO_SCRIPT_QUEUE_H
#define DIO_SCRIPT_QUEUE_H

#include "script/module.h"

#include <diorama/text.h>

/* In the order of draw.js's constants. */
typedef enum dio_stratum {
    DIO_ABOVE_SCENE,
    DIO_IN_SCENE, /* among the nodes, by its z */
    DIO_ABOVE_SCENE_WITH_DEPTH,
} dio_stratum;

typedef struct dio_drawing {
    enum { DIO_DRAWING_SPRITE, DIO_DRAWING_SHAPE, DIO_DRAWING_TEXT, DIO_DRAWING_MESH } kind;
    dio_stratum stratum;
    float z, nearest_z; /* they differ in a mesh that slopes */
    union {
        dio_sprite sprite;
        dio_shape shape;
        dio_text text;
        dio_triangles mesh;
    };
    dio_font *font;
} dio_drawing;

/* What every drawing native takes first: colour, stratum, z, blend, angle. */
#define DIO_STYLE_KINDS "uinin"
#define DIO_STYLE_COUNT 5

typedef struct dio_style {
    dio_color color;
    dio_stratum stratum;
    float z, angle;
    dio_paint paint;
} dio_style;

dio_style dio_style_of(const dio_call *call);

/* Queues a copy, with its text. Returns undefined, or throws if the queue is full. */
JSValue dio_queue_add(const dio_call *call, const dio_drawing *drawing);

#endif
