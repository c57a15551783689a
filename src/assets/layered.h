/* Layered art: a tree of groups and pictures, from an OpenRaster file or a folder. */
#ifndef DIO_ASSETS_LAYERED_H
#define DIO_ASSETS_LAYERED_H

#include "base/array.h"

#include <diorama/image.h>

enum {
    DIO_MAX_LAYERS = 16384,
    DIO_MAX_LAYER_NESTING = 32,
    DIO_MAX_LAYERED_PIXELS = 1 << 28, /* of all the layers, once trimmed */
};

typedef enum dio_layer_blend {
    DIO_LAYER_NORMAL,
    DIO_LAYER_MULTIPLY,
    DIO_LAYER_ADD,
    DIO_LAYER_ERASE,
    DIO_LAYER_OTHER,
} dio_layer_blend;

/* Pixels at a place on a canvas. One with nothing in it has a width of 0. */
typedef struct dio_cutout {
    int x, y;
    dio_image image;
} dio_cutout;

typedef struct dio_layer {
    char *name;
    bool group, visible;
    bool pass_through; /* a group whose layers blend straight into what is behind it */
    float opacity;
    dio_layer_blend blend;
    char blend_name[40]; /* as the file has it */
    size_t end;          /* the number of the first layer after this one and all that it holds */
    dio_cutout cutout;   /* trimmed to the canvas and to its alpha */
} dio_layer;

/* Layers are listed nearest first, each group before what it holds. */
typedef struct dio_layered {
    int width, height;
    DIO_ARRAY(dio_layer) layers;
    size_t pixels; /* held by all the layers */
} dio_layered;

/* On failure *art is zeroed. */
bool dio_openraster_load(const char *path, dio_layered *art, dio_error *err);
/* The same from memory. name stands for the file in errors. */
bool dio_openraster_decode(const void *bytes, size_t size, const char *name, dio_layered *art,
                           dio_error *err);
/* Each folder inside becomes a group, and each ORDER-NAME.png in that a layer. A larger ORDER is
 * nearer. Every picture is the size of the canvas. */
bool dio_layer_folder_load(const char *path, dio_layered *art, dio_error *err);
void dio_layered_free(dio_layered *art);

/* Blends the visible layers numbered first to end - 1 as painting programs do, in sRGB. Fails on a
 * blend mode that is DIO_LAYER_OTHER. */
bool dio_layered_flatten(const dio_layered *art, size_t first, size_t end, dio_cutout *flat,
                         dio_error *err);

/* Drops what is transparent all round or off a canvas of this size. */
void dio_cutout_trim(dio_cutout *cutout, int width, int height);

/* For the readers. Appends a layer with a copy of the name, and takes over its pixels even on
 * failure. */
bool dio_layered_add(dio_layered *art, dio_layer layer, const char *name, dio_error *err);

#endif
